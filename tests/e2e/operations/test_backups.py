"""Backups into the backup folder, by command, by schedule and by route; and pruning."""
import asyncio
import fcntl
import os
import pty
import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

from harness.api import AdminApi
from harness.basics import program, run_server, until
from harness.cluster import Cluster
from harness.moves import logged, ranked_game, recorded

pytestmark = pytest.mark.own_setup("each node has a folder of its own; one test here shares it between three")


def folder_of(server):
    return server.data_dir / "backups"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != ".lock"}


def names(folder):
    return sorted(file.name for file in folder.glob("weiqian-*Z.*") if file.suffix in (".db", ".dump"))


def with_program(lab, name, script):
    """A PATH on which that program is a shell script, where `real` runs the real one."""
    (lab.folder / "bin").mkdir(exist_ok=True)
    (lab.folder / "bin" / name).write_text(f'#!/bin/sh\nreal() {{ {shutil.which(name)} "$@"; }}\n{script}\n')
    (lab.folder / "bin" / name).chmod(0o755)
    return f"{lab.folder / 'bin'}:{os.environ['PATH']}"


async def back_up(server, status=0, url=None, **environment):
    return await asyncio.to_thread(run_server, "backup", f"--data-dir={server.data_dir}",
                                   f"--database={url or server.database.url}", status=status, **environment)


async def finished(api):
    async def listing():
        found = await api.get("/admin/backups")
        return not found["running"] and found
    return await until(listing, "the backup")


async def finish_a_game(server):
    clients = await ranked_game(server)
    await clients[0].ask("leave")
    await recorded(*clients)


async def test_a_backup_is_taken_downloaded_and_restored(each_lab):
    server = await each_lab.server(admin_port=0)
    api, client = await AdminApi.of(server), await server.guest("阿花")
    assert (await api.get("/admin/backups"))["status"]["state"] == "none"
    await api.ask("POST", "/admin/backups")
    listing = await finished(api)
    [backup] = listing["backups"]
    assert listing["status"] == dict(state="good", last_good=backup, last_failure=None, interval_ms=None)
    file = folder_of(server) / backup["name"]
    assert file.stat().st_mode & 0o077 == 0 and file.parent.stat().st_mode & 0o077 == 0
    assert await server.metric("backup_failed") == 0
    await server.metric_reaches(datetime.fromisoformat(backup["taken_at"]).timestamp(),
                                "backup_last_success_timestamp_seconds")

    download = await api.request("GET", f"/admin/backups/{backup['name']}")
    assert download.content == file.read_bytes() and len(download.content) == backup["bytes"]
    assert backup["name"] in download.headers["Content-Disposition"]
    for other in (".lock", "..%2Flock", "weiqian-20200101T000000Z.db"):
        assert (await api.refused(404, "GET", f"/admin/backups/{other}"))["reason"] == "no_such_backup"
    assert await api.audited("actor", "action", "details") == [
        ("staff", action, dict(name=backup["name"])) for action in ("backup_taken", "backup_downloaded")]

    (each_lab.folder / "download").write_bytes(download.content)
    elsewhere = each_lab.prepare(server.database and await each_lab.postgres.new_database())
    await elsewhere.command("restore", each_lab.folder / "download")
    assert (await (await elsewhere.start()).again(client)).welcome["player"]["name"] == "阿花"


async def test_a_dump_is_not_loaded_over_an_installation(postgres_lab):
    server, dump = await postgres_lab.server(), postgres_lab.folder / "dump"
    await server.command("backup", dump)
    late = await server.guest()
    await server.stop()
    assert "is not empty" in await server.command("restore", dump, status=1)
    await (await server.start()).again(late)


async def test_rotation_keeps_the_newest_and_a_backup_a_day_and_no_other_file_goes(lab):
    server = await lab.server()
    folder_of(server).mkdir()
    now = datetime.now(timezone.utc).replace(hour=12)
    old = [f"weiqian-{now - timedelta(days=days, hours=hours):%Y%m%dT%H%M%SZ}.db"
           for days, hours in [(9, 0), (5, 0), (3, 2), (3, 1), (3, 0)]]
    for name in old + ["weiqian-before-the-upgrade.db", old[0] + ".keep", old[0] + ".123.partial"]:
        (folder_of(server) / name).touch()
    said = await server.command("backup", backup_keep=3)
    [new] = set(names(folder_of(server))) - set(old)
    assert said.startswith(f"backed up to {folder_of(server) / new}")
    assert set(contents(folder_of(server))) == {new, old[4], old[3], old[1], "weiqian-before-the-upgrade.db",
                                                old[0] + ".keep"}


async def test_a_full_disk_leaves_the_last_good_backup_and_is_seen_everywhere(each_lab):
    server = await each_lab.server(admin_port=0)
    api = await AdminApi.of(server)
    await server.command("backup", backup_keep=1)
    before = contents(folder_of(server))
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (10_000, resource.RLIM_INFINITY))
    await api.ask("POST", "/admin/backups")
    status = (await finished(api))["status"]
    assert (status["state"], status["last_failure"]["reason"]) == ("failed", "disk_full")
    assert [status["last_good"]["name"]] == list(before) and contents(folder_of(server)) == before
    await server.metric_reaches(1, "backup_failed")
    await logged(server, "the backup failed: cannot write")

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await until(lambda: server.rows("SELECT 1 FROM last_backup_failure"), "the failure to be stored")
    assert "the latest backup failed" in await server.command("doctor", status=1)
    await server.command("backup", backup_keep=1)
    await server.metric_reaches(0, "backup_failed")
    assert (await api.get("/admin/health"))["backups"]["state"] == "good"
    assert len(contents(folder_of(server))) == 1 and contents(folder_of(server)).keys() != before.keys()


async def test_a_file_in_place_of_the_folder_is_no_outage(lab):
    server = await lab.server(admin_port=0)
    api = await AdminApi.of(server)
    folder_of(server).touch()
    await api.ask("POST", "/admin/backups")
    listing = await finished(api)
    assert listing["status"]["state"] == "failed" and "Not a directory" in listing["folder_fault"]
    said = await server.command("doctor", status=1)
    assert "Not a directory" in said and "Permission denied" not in said


async def test_a_restore_leaves_the_newest_backup_the_latest(lab):
    server = await lab.server(admin_port=0)
    for _ in range(2):
        await server.command("backup")
    await server.stop()
    older, newer = names(folder_of(server))
    await server.command("restore", folder_of(server) / older)
    api = await AdminApi.of(await server.start())
    assert (await api.get("/admin/backups"))["status"]["last_good"]["name"] == newer


async def test_a_dump_that_fails_or_is_cut_short_replaces_nothing(postgres_lab):
    server = await postgres_lab.server(admin_port=0)
    api = await AdminApi.of(server)
    await back_up(server, WEIQIAN_BACKUP_KEEP=1)
    before = contents(folder_of(server))
    for script, cause, reason in [('real "$@" | head -c 99; echo "no\nluck" >&2; exit 3', "status 3: no luck", "other"),
                                  ('real "$@" | head -c -20', "pg_restore failed", "other"),
                                  (None, "install PostgreSQL's client", "no_client")]:
        path = with_program(postgres_lab, "pg_dump", script) if script else postgres_lab.folder
        said = await back_up(server, status=1, WEIQIAN_BACKUP_KEEP=1, PATH=path)
        assert cause in said and said.count("\n") == 1 and contents(folder_of(server)) == before
        failure = (await api.get("/admin/backups"))["status"]["last_failure"]
        assert cause in failure["detail"] and failure["reason"] == reason


async def test_a_damaged_database_replaces_no_backup(lab):
    server = await lab.server()
    await server.command("backup", backup_keep=1)
    await server.stop()
    before = contents(folder_of(server))
    with closing(sqlite3.connect(server.data_dir / "weiqian.db")) as database:
        database.executescript("CREATE TABLE spoilt (value); INSERT INTO spoilt VALUES (NULL); "
                               "PRAGMA writable_schema = ON; "
                               "UPDATE sqlite_master SET sql = 'CREATE TABLE spoilt (value NOT NULL)' "
                               "WHERE name = 'spoilt'")
    assert "is damaged" in await server.command("backup", backup_keep=1, status=1)
    assert contents(folder_of(server)) == before
    assert "restore" in await server.command("doctor", status=1)


async def test_the_password_is_in_no_command_line_and_no_shell_reads_the_address(postgres_lab):
    server, seen = await postgres_lab.server(), postgres_lab.folder / "seen"
    path = with_program(postgres_lab, "pg_dump", f'echo "$*" "|$PGPASSWORD" >{seen}; real "$@"')
    url = server.database.url.replace("weiqian@", "weiqian:s3cret%27%20x@") + "?application_name=%24(exit)%20%27"
    await back_up(server, url=url, PATH=path, PGPASSWORD="another")
    arguments, password = seen.read_text().split("|")
    assert "s3cret" not in arguments and "$(exit)" in arguments and password == "s3cret' x\n"


async def test_play_and_other_requests_go_on_while_a_backup_waits_and_the_server_still_stops(lab):
    server = await lab.server(admin_port=0)
    api = await AdminApi.of(server)
    folder_of(server).mkdir()
    with open(folder_of(server) / ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for _ in range(2):
            await api.ask("POST", "/admin/backups")
        await finish_a_game(server)
        assert (await api.get("/admin/backups"))["running"]
        fcntl.flock(lock, fcntl.LOCK_UN)
        assert len((await finished(api))["backups"]) == 1

        fcntl.flock(lock, fcntl.LOCK_EX)
        await api.ask("POST", "/admin/backups")
        await server.stop()
    assert await server.rows("SELECT 1 FROM last_backup_failure") == []


async def test_a_server_backs_up_and_prunes_by_itself_and_a_restart_adds_no_backup(each_lab):
    server = await each_lab.server()
    await finish_a_game(server)
    await server.stop()
    await server.execute("UPDATE replays SET ended_at = ended_at - 200 * CAST(86400000 AS bigint)")
    await server.command("admin", "notice", "--pin", "Long ago")
    await server.execute("UPDATE audit_log SET at = 0")
    server.settings |= dict(backup_interval="24h", prune_replays="6mo", prune_guests="1y", prune_audit="1y")
    await server.start()
    await logged(server, "pruned 1 replays, 0 guests and 1 audit entries")
    assert server.log.index("backed up to") < server.log.index("pruned 1"), "what is pruned is in a backup"
    await server.stop()
    await server.start()
    await server.metric_reaches(86400, "backup_interval_seconds")
    await server.stop()
    assert len(names(folder_of(server))) == 1

    server.settings["backup_interval"] = "1m"
    await server.start()
    await until(lambda: len(names(folder_of(server))) == 2, "the shorter interval to count")


async def test_three_nodes_take_one_backup_between_them_and_all_know_of_it(lab):
    cluster = await Cluster(lab).start(backup_interval="24h", backup_dir=lab.folder / "backups")
    [name] = await until(lambda: names(lab.folder / "backups"), "a backup")
    taken = datetime.strptime(name, "weiqian-%Y%m%dT%H%M%S%z.dump")
    for node in cluster.nodes:
        await node.metric_reaches(taken.timestamp(), "backup_last_success_timestamp_seconds")
    for node in cluster.nodes:
        await node.stop()
    assert sum(node.log.count("backed up to") for node in cluster.nodes) == 1


async def test_a_dry_run_counts_what_prune_would_delete_and_months_are_not_minutes(each_lab):
    server = await each_lab.server()
    await finish_a_game(server)
    await server.guest()
    await server.stop_and_disconnect()
    await server.execute("UPDATE replays SET ended_at = ended_at - 200 * CAST(86400000 AS bigint)")
    for age, count in [("1y", 0), ("7 months", 0), ("6mo", 1), ("2w", 1)]:
        assert await server.command("prune", "--replays", age, "--dry-run") == f"would prune {count} replays\n"
    assert await server.command("prune", "--guests", "0s", "--dry-run") == "would prune 1 guests\n"
    assert await server.command("prune", "--replays=6mo", "--guests=0s") == "pruned 1 replays\npruned 1 guests\n"
    assert "6mo" in run_server("config", "--prune-replays=6m", status=2)


@pytest.mark.parametrize("words, answer, left", [(["6m"], "\n", 1), (["6M"], "no\n", 1), (["6m"], "\x04", 1),
                                                 (["6m"], "y\n", 0), (["6m", "--yes"], "", 0), (["1d"], "", 0)])
async def test_prune_asks_at_a_terminal_before_it_deletes_what_is_under_a_day_old(lab, words, answer, left):
    server = await lab.server()
    await finish_a_game(server)
    await server.execute("UPDATE replays SET ended_at = ended_at - 2 * 86400000")
    keyboard, terminal = pty.openpty()
    prune = lab.spawn(program("weiqian-server"), "prune", f"--data-dir={server.data_dir}", "--replays", *words,
                      stdin=terminal, stderr=subprocess.PIPE)
    os.write(keyboard, answer.encode())
    _, asked = await asyncio.to_thread(prune.communicate)
    for descriptor in (keyboard, terminal):
        os.close(descriptor)
    assert ("1 replays older than 6 minutes" in asked) == bool(answer), asked
    assert prune.returncode == left and len(await server.rows("SELECT 1 FROM replays")) == left
