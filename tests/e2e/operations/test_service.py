"""The server's side of packaging/weiqian.service. tests/vm/stages/package tries the unit under systemd itself."""
import asyncio
import os
import pwd
import re
import socket
import subprocess

import pytest

from harness.basics import PATIENCE_S, ROOT, clean_environment, program, run_server
from harness.moves import logged

pytestmark = pytest.mark.own_setup("they are about how one process starts")

UNIT = (ROOT / "packaging/weiqian.service").read_text()
VILLAGE = (ROOT / "games/weiqian/rulesets/short.toml").read_text().replace('id = "short"', 'id = "xizhou"')


class Manager:
    """Listens as systemd does for a unit of Type=notify."""

    def __init__(self, lab):
        assert "\nType=notify\n" in UNIT
        name = f"weiqian-test-notify-{os.getpid()}"
        self.prefix = ["env", f"NOTIFY_SOCKET=@{name}"]
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(f"\0{name}")
        self.socket.setblocking(False)
        lab.closing.append(self.socket)

    async def told_ready(self):
        assert await asyncio.wait_for(asyncio.get_running_loop().sock_recv(self.socket, 99), PATIENCE_S) == b"READY=1"

    def told_nothing(self):
        with pytest.raises(BlockingIOError):
            self.socket.recv(99)


async def test_doctor_finds_no_fault_as_soon_as_the_start_is_over(each_lab):
    manager = Manager(each_lab)
    database = await each_lab.postgres.new_database() if each_lab.on_postgres else None
    server = each_lab.prepare(database, backup_interval="24h", max_connections=100)
    server.launch(manager.prefix)
    await manager.told_ready()
    assert (await server.command("doctor", backup_interval="24h")).endswith("no faults\n")
    await server.stop()
    manager.told_nothing()


async def test_doctor_waits_for_a_first_backup_only_if_one_is_scheduled(lab):
    manager, server = Manager(lab), lab.prepare(max_connections=100)
    server.launch(manager.prefix)
    await manager.told_ready()
    assert "about to take the first" in await server.command("doctor", backup_interval="24h")
    assert "there has been no backup" in await server.command("doctor", status=1)


async def test_a_start_that_fails_is_not_called_ready(lab):
    manager = Manager(lab)
    server = lab.prepare(data_dir=(await lab.server()).data_dir)
    server.launch(manager.prefix)
    assert await server.exit_status() == 1 and "in use by another server" in server.log
    manager.told_nothing()


async def test_a_first_start_waits_for_its_database_and_a_later_one_does_not(postgres_lab):
    manager, postgres = Manager(postgres_lab), postgres_lab.postgres
    server = postgres_lab.prepare(await postgres.new_database(), database_wait="1m")
    await postgres.stop()
    server.launch(manager.prefix)
    await logged(server, "PostgreSQL")
    manager.told_nothing()
    await postgres.revive()
    await manager.told_ready()

    await server.stop()
    await postgres.stop()
    server.launch(manager.prefix)
    await manager.told_ready()
    await server.command("healthcheck")


@pytest.mark.parametrize("setting, rules, status, said", [
    ("", VILLAGE, 0, "are valid"),
    ("max-tabels = 2", VILLAGE, 2, "line 3: max-tabels"),
    ('prune-replays = "6m"', VILLAGE, 2, "line 3: prune-replays"),
    ("", VILLAGE + "[", 1, "village.toml"),
    ('jwt-secret-file = "missing"', VILLAGE, 1, "cannot read the secret file"),
    ('database-password-file = "missing"', VILLAGE, 1, "cannot read the password file"),
], ids=["sound", "key", "value", "ruleset", "secret", "password"])
def test_a_reload_begins_with_a_check_that_can_fail(tmp_path, setting, rules, status, said):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/village.toml").write_text(rules)
    (tmp_path / "server.toml").write_text(f'data-dir = "data"\nrulesets = "rules"\n{setting}')
    words = re.search(r"^ExecReload=(.*)", UNIT, re.MULTILINE)[1].split()
    assert words[0] == "/usr/bin/weiqian-server"
    assert said in run_server(*(word.replace("/etc/weiqian", str(tmp_path)) for word in words[1:]), status=status)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("words", [["restore"], ["check-ruleset"], ["check-config", "--config"], ["backup"],
                                   ["check-config", "--rulesets"], ["restore", "--database=postgresql:///unused"]])
def test_a_file_in_another_users_folder_is_named_with_the_user(tmp_path, words):
    file = tmp_path / "home/copied"
    file.parent.mkdir()
    file.write_text(VILLAGE)
    file.parent.chmod(0)
    bound_by_modes = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    done = subprocess.run([*bound_by_modes, program("weiqian-server"), "--data-dir", tmp_path / "data", *words, file],
                          capture_output=True, text=True, env=clean_environment(), timeout=PATIENCE_S)
    file.parent.chmod(0o700)
    assert done.returncode != 0 and f"{file}: " in done.stderr
    assert f"the user {pwd.getpwuid(os.geteuid()).pw_name} may not" in done.stderr
    assert not (tmp_path / "data").exists()
