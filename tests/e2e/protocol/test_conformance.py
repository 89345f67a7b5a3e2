"""`weiqian conformance`: our own clients pass it, and a client with a planted fault is told what it got wrong."""
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from harness.basics import PATIENCE_S, ROOT, clean_environment, program

FAULTY = [sys.executable, ROOT / "tests/e2e/harness/faults/faulty_client.py"]
# Each is what follows `weiqian conformance`. The programs that we build are on the PATH.
CLIENTS = {
    "terminal": ["--verifies", "--", "weiqian", "play", "--auto"],
    "C++ dice": ["--verifies", "--", "dice-player"],
    "C++ cards": ["--verifies", "--", "cards-player"],
    "Python, with no SDK": ["--", sys.executable, ROOT / "examples/bot.py", "{url}"],
    "JavaScript, with no SDK": ["--", "node", ROOT / "examples/bot.mjs", "{url}"],
    "the faulty client, with no fault": ["--", *FAULTY, "none"],
}


def conformance(*words, status=0, **environment):
    path = os.pathsep.join([os.path.dirname(program("weiqian")), os.environ["PATH"]])
    done = subprocess.run([program("weiqian"), "conformance", *map(str, words)], capture_output=True, text=True,
                          env=clean_environment() | dict(PATH=path, LC_ALL="C.UTF-8") | environment,
                          timeout=5 * PATIENCE_S)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("client", CLIENTS)
def test_our_clients_pass(client):
    count = 15 if "--verifies" in CLIENTS[client] else 14
    assert conformance("--patience", PATIENCE_S, *CLIENTS[client]).endswith(f"Passed {count} of {count}.\n")


@pytest.mark.parametrize("fault, scenario, complaint", [
    ("misspeaks", "plain", "refused a request of it: `turn`"),
    ("is strict", "unknown-fields", r"exited with status 1 before .*\n.*Skip fields.*\n +\| unknown field: novelty"),
    ("skips unknown events", "unknown-event", "though it had missed nothing"),
    ("forgets its token", "move-lost", "without the token"),
    ("never reconnects", "restart", "exited with status 1 before"),
    ("has no backoff", "outage", "hardly a wait"),
    ("ignores moved", "moved", "kept to its first address"),
    ("retries at once", "refusal", "again and again at once"),
    ("fails on a forfeit", "forfeit", "finished, but it exited with status 1"),
    ("fights for its place", "replaced", "It connected again"),
    ("has no entropy", "forged", "had no `entropy`"),
    ("none", "forged", "as if all were well"),
    # These do nothing, and so are found only when the patience ends.
    ("queues once", "cut-in-queue", "did not `queue`"),
    ("moves once", "move-lost", "did not move"),
    ("miscounts", "plain", "did not move in a way that the server accepts. It was last refused with `stale_turn`: ."),
    ("never resumes", "answer-lost", "did not `resume`"),
    ("keeps its old seq", "restart", "did not move"),
    ("waits for game_over", "forfeit-away", "did not exit when it was out"),
])
def test_a_planted_fault_is_named(fault, scenario, complaint):
    patience = 5 if complaint.startswith("did not") else PATIENCE_S
    said = conformance("--scenario", scenario, "--patience", patience, "--", *FAULTY, fault, status=1)
    assert re.search(rf"FAILED +{scenario} .*\n.*{complaint}", said)


def test_a_client_that_never_plays_is_tried_once_and_is_told_the_address():
    said = conformance("--", "echo", "{url}", status=1)
    assert said.count("FAILED") == 1 and re.search(r"\| ws://127\.0\.0\.1:\d+/ws", said)
    assert "它一直没有连接" in conformance("--patience", 0.1, "--lang", "zh", "--", "sleep", 60, status=1)
    assert "cannot start no-such-client" in conformance("--", "no-such-client", status=1)
    assert "did not start" in conformance("--server-program", "false", "--", "true", status=1)
    assert "--scenario" in conformance("--scenario", "flood", "--", "true", status=2)


def test_the_users_own_settings_do_not_reach_its_server(tmp_path):
    conformance("--scenario", "plain", "--", *FAULTY, "none", WEIQIAN_CONFIG=str(tmp_path / "missing.toml"))


def test_ctrl_c_leaves_nothing_behind(tmp_path):
    with subprocess.Popen([program("weiqian"), "conformance", "--", "sh", "-c", "echo $$ > id; exec sleep 600"],
                          cwd=tmp_path, env=clean_environment() | dict(TMPDIR=str(tmp_path))) as run:
        while run.poll() is None and not ((tmp_path / "id").exists() and (tmp_path / "id").read_text()):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE_S) == 1
    assert [file.name for file in tmp_path.iterdir()] == ["id"]
    assert not os.path.exists(f"/proc/{int((tmp_path / 'id').read_text())}")


def test_the_manual_lists_every_scenario():
    names = re.search(r"--scenario TEXT:\{(.*?)\}", conformance("--help"))[1].split(",")
    assert re.findall(r"^\| `([a-z][a-z-]+)` \|", (ROOT / "docs/developers/conformance.md").read_text(), re.M) == names
