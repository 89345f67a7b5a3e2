"""A full disk, a torn write, a damaged file and a second server: a clear error, and no corruption."""
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from harness.audit import check_nothing_lost
from harness.basics import program
from harness.faults.scarcity import limit_files
from harness.moves import finish, logged, ranked_game, rows_of
from harness.swarm import Swarm

pytestmark = pytest.mark.own_setup("a node keeps nothing on its own disk")


def own_file(server, suffix=""):
    return server.data_dir / (("spool.db" if server.database else "weiqian.db") + suffix)


def check_sound(server):
    with closing(sqlite3.connect(own_file(server))) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def fill_disk(server):
    limit_files(server, own_file(server, "-wal").stat().st_size + 1000)


async def test_play_waits_for_a_full_disk_and_then_goes_on(each_lab):
    server = await each_lab.server()
    async with Swarm(server.url, tables=4, pace_s=0.01) as swarm:
        bystander = await server.guest()
        fill_disk(server)
        await logged(server, "tables cannot be stored")
        await logged(server, f"{own_file(server)}: ")
        assert "disk has space" in server.log
        assert (await bystander.refused("unavailable", "create", mode="solo"))["reason"] == "storage_full"
        assert not await server.is_ready()

        limit_files(server, resource.RLIM_INFINITY)
        await logged(server, "tables are being stored again")
        await swarm.plays_on()
    assert swarm.seen.setbacks == []
    await check_nothing_lost(swarm, server)
    check_sound(server)


async def test_a_guest_is_told_of_a_full_disk_and_an_idle_server_finds_when_it_has_room(lab):
    server = await lab.server()
    stranger = await server.connect()
    fill_disk(server)
    refusal = await stranger.refused("unavailable", "hello", name="Late")
    assert (refusal["reason"], refusal["message"]) == ("storage_full", "the server's disk is full")
    await server.metric_reaches(0, "ready")
    limit_files(server, resource.RLIM_INFINITY)
    await server.metric_reaches(1, "ready")


async def test_a_backup_that_does_not_fit_blames_its_own_disk(lab):
    server, copy = await lab.server(), lab.folder / "copy.db"
    backup = lab.spawn("prlimit", "--fsize=50000", program("weiqian-server"), "backup", copy,
                       f"--data-dir={server.data_dir}", stderr=subprocess.PIPE)
    _, complaint = backup.communicate()
    assert backup.returncode == 1 and f"cannot write {copy}: No space left" in complaint, complaint
    assert str(server.data_dir) not in complaint and list(lab.folder.glob("copy*")) == []


async def test_a_kill_on_a_full_disk_loses_nothing_that_was_seen(each_lab):
    server = await each_lab.server()
    async with Swarm(server.url, tables=4, pace_s=0.01) as swarm:
        fill_disk(server)
        await logged(server, "tables cannot be stored")
        await server.kill()

        server.launch(["prlimit", "--fsize=1000"])
        assert await server.exit_status() == 1
        assert str(own_file(server)) in server.log.splitlines()[-1]
        await server.start()
        await swarm.plays_on()
    await check_nothing_lost(swarm, server)
    check_sound(server)


async def test_a_stop_on_a_full_disk_says_so_and_loses_no_more_than_a_kill(each_lab):
    server = await each_lab.server()
    async with Swarm(server.url, tables=4, pace_s=0.01) as swarm:
        fill_disk(server)
        await logged(server, "tables cannot be stored")
        server.process.terminate()
        assert await server.exit_status() == 1
        assert "stopped with changes unstored" in server.log
        await server.start()
        await swarm.plays_on()
    await check_nothing_lost(swarm, server)
    check_sound(server)


async def test_a_torn_last_write_is_dropped_whole(each_lab):
    server = await each_lab.server()
    clients = await ranked_game(server, game="thirteen")
    before = (await clients[0].snapshot())["state"]
    await clients[0].ask("arrange", **rows_of(before["cards"]))
    await server.kill()
    # As if the power had failed in mid-write, in which case the player would not have had an answer.
    log = own_file(server, "-wal")
    log.write_bytes(log.read_bytes()[:-2000] + bytes(1000))

    await server.start()
    clients = [await server.again(client) for client in clients]
    after = (await clients[0].snapshot())["state"]
    assert (after["cards"], after["rows"]) == (before["cards"], None)
    await clients[1].snapshot()
    assert (await finish(clients))["reason"] == "finished"
    check_sound(server)


async def test_a_damaged_file_stops_the_start_and_is_left_alone(each_lab):
    server = await each_lab.server()
    await server.stop()
    damaged = b"not a database" * 100 + own_file(server).read_bytes()[1400:]
    own_file(server).write_bytes(damaged)
    server.launch()
    assert await server.exit_status() == 1
    assert f"{own_file(server)}: " in server.log and "the file is damaged" in server.log
    assert own_file(server).read_bytes() == damaged


async def test_a_second_server_on_the_data_directory_is_turned_away(each_lab):
    server = await each_lab.server()
    clients = await ranked_game(server, game="thirteen")
    second = each_lab.prepare(server.database, data_dir=server.data_dir)
    second.launch()
    assert await second.exit_status() == 1
    assert f"{server.data_dir} is in use by another server" in second.log
    assert (await finish(clients))["reason"] == "finished"
