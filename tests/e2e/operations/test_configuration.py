"""Settings from flags, the environment and a file; and what the server says when it cannot start."""
import asyncio
import re
import socket
import subprocess
import tomllib

import pytest

from harness.basics import ROOT, program, reserve_port, run_server, until

pytestmark = pytest.mark.own_setup("they are about how one process reads its settings")

SECRET = "hunter2-secret"


def settings(*words, **environment):
    return tomllib.loads(run_server("config", *words, **environment))


def complaint(*words, status=2, **environment):
    [line] = run_server(*words, status=status, **environment).splitlines()
    assert SECRET not in line
    return line


@pytest.fixture
def file(tmp_path):
    return tmp_path / "server.toml"


def test_a_flag_beats_the_environment_which_beats_the_file(file):
    file.write_text('port = 1\nbot_delay = "1s"\nqueue-window = "1s"\nsandbox = true\nno-rate-limit = true\n')
    found = settings("--port", 3, "--sandbox=false", WEIQIAN_CONFIG=file, WEIQIAN_PORT=2, WEIQIAN_BOT_DELAY="2s",
                     WEIQIAN_QUEUE_WINDOW="", WEIQIAN_NO_RATE_LIMIT=0)
    assert [found[key] for key in ("port", "bot-delay", "queue-window", "sandbox", "no-rate-limit")] == [
        3, "2s", "1s", False, False]


def test_the_protocols_own_flags_and_variables():
    given = {"bind": "0.0.0.0", "port": 9000, "data-dir": "/var/lib/围签", "database": "postgres://db/weiqian",
             "queue-window": "250ms", "idle-timeout": "2m", "bot-delay": "30s", "metrics-port": 9100,
             "public-url": "wss://games.example.org/ws"}
    wanted = given | {"sandbox": True, "no-rate-limit": True}
    words = [word for name, value in given.items() for word in (f"--{name}", value)]
    assert wanted.items() <= settings(*words, "--sandbox", "--no-rate-limit").items()
    variables = {"WEIQIAN_" + name.upper().replace("-", "_"): value for name, value in wanted.items()}
    assert wanted.items() <= settings(**variables).items()


def test_the_help_and_config_list_the_same_settings():
    shown = run_server("config", HOME="/home/peng")
    names = set(re.findall(r"^(?:# )?([a-z-]+) (?:=|is not set)", shown, re.M))
    helped = set(re.findall(r"^  (?:-\w,)?--([a-z-]+)", run_server("--help"), re.M))
    assert helped == names | {"help", "version", "config"}
    assert tomllib.loads(shown)["data-dir"] == "/home/peng/.local/share/weiqian"


def test_the_version():
    version = re.search(r"project\(weiqian VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    assert run_server("--version") == f"weiqian-server {version}\n"


@pytest.mark.parametrize("name, typed, meant", [
    ("idle-timeout", " 90 s ", "90s"), ("idle-timeout", "1.5m", "90s"), ("idle-timeout", "1h30m", "90m"),
    ("idle-timeout", "2 Minutes", "2m"), ("bot-delay", "0", "0s"), ("max-send-queue", "2 mb", "2000000B"),
    ("max-send-queue", "65536", "64KiB"), ("guest-rate", "10 / min", "10/1m"), ("port", '"81"\r', 81),
    ("bind", "localhost", "127.0.0.1"), ("bind", "[::1]", "::1"), ("sandbox", "Yes", True),
    ("log-level", "WARN", "warning"), ("data-dir", "~/a b", "/home/peng/a b"),
    ("trusted-proxy", "10.0.0.0/8, fd00::/8", ["10.0.0.0/8", "fd00::/8"]),
    ("database", " postgresql://db/weiqian\n", "postgresql://db/weiqian")])
def test_a_value_as_people_type_it(name, typed, meant):
    assert settings(HOME="/home/peng", **{"WEIQIAN_" + name.upper().replace("-", "_"): typed})[name] == meant


@pytest.mark.parametrize("name, typed", [
    ("port", "65536"), ("port", "80a"), ("port", "-1"), ("idle-timeout", "60"), ("idle-timeout", "0s"),
    ("idle-timeout", "-1s"), ("idle-timeout", "1,5s"), ("idle-timeout", "9999999999999999999d"), ("max-tables", "0"),
    ("max-message-size", "big"), ("message-rate", "100"), ("bind", "127.0.0.1:80"), ("sandbox", "maybe"),
    ("trusted-proxy", "10.0.0.0/33"), ("allowed-origin", "games.example.org"), ("log-format", "xml"),
    ("public-url", "https://games.example.org/ws"), ("database", f"mysql://root:{SECRET}@db/weiqian")])
def test_a_bad_value_is_named_with_what_was_expected(name, typed):
    assert complaint("config", f"--{name}={typed}").startswith(f"weiqian-server: --{name}: expected ")


def test_a_file_as_windows_saves_it_and_as_config_prints_it(file):
    text = ' port=81 \ndata_dir = "数据"  # here\nidle-timeout = " 2m "\ntrusted-proxy = ["10.0.0.1", "::1"]'
    file.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    found = settings("--config", file)
    assert [found[key] for key in ("port", "data-dir", "idle-timeout")] == [81, str(file.parent / "数据"), "2m"]
    file.write_text(run_server("config", "--config", file))
    assert settings("--config", file) == found


@pytest.mark.parametrize("text, said", [
    ('\nidle-timout = "2m"', "line 2: idle-timout: no such setting; did you mean idle-timeout?"),
    ("[server]\nport = 1", "line 1: server: this file has no sections"),
    ('bot-delay = "1s"\nbot_delay = "2s"', "set twice"), ("idle-timeout = 60", "line 1: idle-timeout: expected"),
    (f'\n\ndatabase = "postgres://u:{SECRET}@db', "line 3"), (f"database = postgres://u:{SECRET}@db", "line 1"),
    ("port = 1".encode("utf-16").decode("latin-1"), "save it as UTF-8")])
def test_a_mistake_in_the_file_is_named_with_its_line(file, text, said):
    file.write_text(text, encoding="latin-1")
    line = complaint("config", "--config", file)
    assert str(file) in line and said in line


@pytest.mark.parametrize("words, said", [
    (["--idle-timout", "2m"], "did you mean --idle-timeout?"), (["--data_dir=x"], "did you mean --data-dir?"),
    ([f"--databse=postgres://u:{SECRET}@db"], "did you mean --database?"), ([f"postgres://u:{SECRET}@db"], "--help"),
    (["confg"], "did you mean config?"), (["admin", "tabels"], "did you mean tables?"), (["--port"], "--port"),
    (["--config", "/nowhere.toml"], "/nowhere.toml"), (["--port=81", "--metrics-port=81"], "--metrics-port"),
    (["--public-url", "ws://127.0.0.1/ws"], "--database")])
def test_a_mistake_on_the_command_line_is_one_line(words, said):
    assert said in complaint(*words)


@pytest.mark.parametrize("database", [
    f"postgres://u:{SECRET}@db/w", f"postgresql://db/w?sslmode=require&password={SECRET}",
    f"host=db password='a {SECRET}'", f"postgres://u:a@{SECRET}@db/w", f"postgres://u:a/{SECRET}@db/w"])
def test_config_hides_the_database_password(database):
    shown = run_server("config", WEIQIAN_DATABASE=database)
    assert "***" in tomllib.loads(shown)["database"] and SECRET not in shown


@pytest.mark.parametrize("flag", ["--port", "--metrics-port"])
def test_a_port_in_use_is_one_line(tmp_path, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint("--port=0", f"{flag}={port}", "--data-dir", tmp_path, status=1)
    assert f"127.0.0.1:{port}" in line and flag in line


def test_a_data_directory_that_cannot_be_made_is_one_line(file):
    file.touch()
    assert f"cannot write {file}/data" in complaint("--port=0", "--data-dir", file / "data", status=1)


@pytest.mark.parametrize("content, said", [(None, "No such file"), ("\r\n", "is empty")])
def test_a_password_file_with_no_password_is_one_line(file, content, said):
    if content:
        file.write_text(content)
    line = complaint("--port=0", "--data-dir", file.parent, "--database-password-file", file, status=1)
    assert str(file) in line and said in line


def test_a_database_that_stays_unreachable_is_one_line(tmp_path):
    port = reserve_port()
    line = complaint("--port=0", "--data-dir", tmp_path, "--database-wait=0",
                     f"--database=postgres://u:{SECRET}@127.0.0.1:{port}/w", status=1)
    assert f"127.0.0.1:{port}" in line and "check that it is running" in line


async def test_a_server_set_up_by_its_environment_alone(lab):
    log = lab.folder / "log"
    with log.open("w") as output:
        process = lab.spawn(program("weiqian-server"), stderr=output, stdout=subprocess.DEVNULL, environment=dict(
            HOME=str(lab.folder), XDG_DATA_HOME="", WEIQIAN_PORT="0", WEIQIAN_IDLE_TIMOUT="2m"))
    port = (await until(lambda: re.search(r"listening on http://127.0.0.1:(\d+)\n", log.read_text()), "the start"))[1]
    assert "WEIQIAN_IDLE_TIMOUT is not a setting; did you mean WEIQIAN_IDLE_TIMEOUT?" in log.read_text()
    assert (lab.folder / ".local/share/weiqian/weiqian.db").exists()
    assert run_server("healthcheck", "--ready", WEIQIAN_PORT=port) == "ok\n"
    process.terminate()
    assert await asyncio.to_thread(process.wait) == 0
    assert str(port) in complaint("healthcheck", WEIQIAN_PORT=port, status=1)
