"""`recorded` means stored, and a result that cannot be stored yet is kept."""
import pytest

from harness.basics import until
from harness.databases.postgres import Postgres
from harness.databases.refusing import refusing
from harness.faults.drills import logins_that_outlive_a_reset
from harness.moves import begin, finish, guests, logged, match, ranked_game, recorded, totals

SETUPS = ["sqlite", "spool", "cluster"]


async def server_of(lab, setup, database=None):
    database = database or (None if setup == "sqlite" else await lab.postgres.new_database())
    server = lab.prepare(database)
    if setup == "cluster":
        server.settings["public_url"] = server.url
    return await server.start()


async def heard_recorded(client):
    await client.ask("ping")
    return any(message["type"] == "recorded" for message in client.seen)


async def check_counted(clients, over):
    for standing in over["standings"]:
        assert await totals(clients[standing["seat"]], game="thirteen") == (standing["won"], not standing["won"])


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("restart", [False, True])
async def test_a_refused_result_is_kept_and_lands_once_the_cause_is_gone(lab, setup, restart):
    server = await server_of(lab, setup)
    clients = await ranked_game(server, game="thirteen")
    async with refusing(server, "results"):
        over = await finish(clients)
        await server.metric_reaches(1, "spool_rejected")
        await until(lambda: any(over["table"] in line and "closed for audit" in line
                                for line in server.log.splitlines()), "the log to name the table and the cause")
        assert not any([await heard_recorded(client) for client in clients])
        if restart:
            await server.crash_and_restart()
            await server.metric_reaches(1, "spool_rejected")
            clients = [await server.again(client) for client in clients]
        assert await totals(clients[0], game="thirteen") == (0, 0)
        assert (await clients[0].ask("replay", table=over["table"]))["table"] == over["table"]
        assert await server.is_ready()

    await recorded(*clients)
    await check_counted(clients, over)
    await server.metric_reaches(0, "spool_rejected")
    assert await server.rows("SELECT table_id FROM game_results") == [dict(table_id=over["table"])]
    if not restart:
        await logged(server, "a result that was refused is stored")


@pytest.mark.own_setup("it builds its own cluster")
async def test_another_node_lands_a_refused_result_and_each_player_hears_once(lab):
    first = await server_of(lab, "cluster")
    clients = await ranked_game(first, game="thirteen")
    others = [await server_of(lab, "cluster", first.database) for _ in clients]
    async with refusing(first, "results"):
        over = await finish(clients)
        await first.kill()
        clients = [await node.again(client) for node, client in zip(others, clients)]
    await recorded(*clients)
    await check_counted(clients, over)
    for node, client in zip(others, clients):
        await node.metric_reaches(0, "spool_rejected")
        assert await client.settle() == []


@pytest.mark.own_setup("it is about SQLite")
async def test_a_refused_result_goes_along_with_an_import(lab):
    old = await lab.server()
    clients = await ranked_game(old, game="thirteen")
    async with refusing(old, "results"):
        over = await finish(clients)
        await old.stop()
    new = lab.prepare(await lab.postgres.new_database(), data_dir=old.data_dir)
    await new.command("import")
    await new.start()
    await until(lambda: new.rows("SELECT 1 FROM results"), "the result")
    await check_counted([await new.again(client) for client in clients], over)


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", ["sqlite", "cluster"])
async def test_an_ending_that_can_be_kept_nowhere_is_not_shown(lab, setup):
    server = await server_of(lab, setup)
    clients = await ranked_game(server)
    async with refusing(server, "live_tables", "DELETE"):
        await clients[0].send("leave")
        await logged(server, "closed for audit")
        await server.metric_reaches(0, "ready")
        assert not await heard_recorded(clients[1]) and clients[1].events("game_over") == []
    await recorded(*clients)
    assert await totals(clients[1]) == (1, 0)


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", ["spool", "cluster"])
async def test_a_recorded_result_outlives_a_crash_with_synchronous_commit_off(lab, setup):
    with Postgres(["fsync=off", "synchronous_commit=off", "wal_writer_delay=10s"]) as lab.postgres:
        server = await server_of(lab, setup)
        assert "PostgreSQL has fsync off" in server.log
        for _ in range(3):
            clients = await ranked_game(server)
            await clients[0].ask("leave")
            await recorded(*clients)
        await lab.postgres.kill()
        await server.kill()
        await lab.postgres.revive()
        assert len(await server.rows("SELECT 1 FROM results")) == 6


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", SETUPS)
async def test_prune_spares_a_guest_who_is_connected(lab, setup):
    server = await server_of(lab, setup)
    other = await server_of(lab, setup, server.database) if setup == "cluster" else server
    clients, elsewhere, gone = await guests(server), await other.guest(), await server.guest()
    await gone.ask("logout")
    assert await server.command("prune", "--guests", "0s") == "pruned 1 guests\n"
    assert await totals(elsewhere) == (0, 0)
    if other is not server:
        await other.stop()

    clients = await match(clients, "thirteen")
    await begin(*clients)
    over = await finish(clients)
    await recorded(*clients)
    await check_counted(clients, over)


async def test_prune_spares_a_guest_whose_result_waits(each_lab):
    server = await each_lab.server()
    clients = await ranked_game(server, game="thirteen")
    async with refusing(server, "results"):
        await finish(clients)
        await server.stop_and_disconnect()
        assert await server.command("prune", "--guests", "0s") == "pruned 0 guests\n"


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", SETUPS)
async def test_a_player_who_is_gone_from_the_database_is_not_told_recorded(lab, setup):
    server = await server_of(lab, setup)
    gone, stayer = await ranked_game(server, game="thirteen")
    await server.execute(f"DELETE FROM players WHERE id = '{gone.id}'")
    await finish([gone, stayer])
    await recorded(stayer)
    assert not await heard_recorded(gone)
    await server.command("prune", "--guests", "1d")
    assert await gone.close_code() == 1008


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", SETUPS)
async def test_no_login_in_flight_outlives_a_reset_of_the_password(lab, setup):
    server = await server_of(lab, setup)
    assert await logins_that_outlive_a_reset(lab, [server]) == []
    await server.metric_reaches(0, "players")
