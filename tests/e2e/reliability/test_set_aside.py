"""A table that no server can read, and orders that were given while its server was down."""
import pytest

from harness import moves
from harness.basics import until

pytestmark = pytest.mark.own_setup("each tries every kind of server by itself")

SETUPS = ["sqlite", "postgres", "cluster"]


async def server_of(lab, setup):
    """A cluster of one has the same takeover as any other, and spares the wait for a lease."""
    server = lab.prepare(None if setup == "sqlite" else await lab.postgres.new_database())
    if setup == "cluster":
        server.settings["public_url"] = server.url
    return await server.start()


async def spoiled_game(server):
    """The players of a ranked game whose ruleset has gone missing from the store, and the statement that mends it."""
    clients = await moves.ranked_game(server, game="thirteen")
    await server.stop()
    await server.execute("UPDATE live_tables SET rules_hash = 'x' || rules_hash", on_live_tables=True)
    await server.start()
    await server.metric_reaches(1, "set_aside_tables")
    return clients, "UPDATE set_aside_tables SET rules_hash = substr(rules_hash, 2)"


@pytest.mark.parametrize("setup", SETUPS)
async def test_an_unreadable_table_frees_its_players_and_waits_for_the_operator(lab, setup):
    server = await server_of(lab, setup)
    clients, mend = await spoiled_game(server)
    table = clients[0].table["table"]
    assert f"table={table} a table cannot be played, and is set aside" in server.log
    assert f"set aside: {table}: its ruleset" in await server.command("admin", "tables")
    clients = [await server.again(client) for client in clients]
    assert [client.welcome["table"] for client in clients] == [None, None]
    await clients[0].refused("no_such_table", "resume", table=table)
    await moves.match(clients)

    await server.execute(mend, on_live_tables=True)
    await server.crash_and_restart()
    await server.metric_reaches(1, "tables")
    assert (await server.again(clients[0])).welcome["table"] == clients[0].table["table"] != table
    await server.metric_reaches(1, "set_aside_tables")
    assert "is set aside for good" in await server.command("admin", "end-table", table)
    await server.metric_reaches(0, "set_aside_tables")
    assert table not in await server.command("admin", "tables")
    assert "no live table" in await server.command("admin", "end-table", table, status=1)


@pytest.mark.parametrize("setup", SETUPS)
async def test_a_table_that_has_been_mended_plays_on_after_a_restart(lab, setup):
    server = await server_of(lab, setup)
    clients, mend = await spoiled_game(server)
    await server.execute(mend, on_live_tables=True)
    await server.crash_and_restart()
    await server.metric_reaches(1, "tables")
    clients = [await server.again(client) for client in clients]
    await clients[0].refused("already_playing", "create", mode="solo")
    assert (await moves.finish(clients))["reason"] == "finished"
    await server.metric_reaches(0, "set_aside_tables")


@pytest.mark.parametrize("setup", SETUPS)
async def test_a_ban_that_the_tables_server_never_acted_on_forfeits_the_seat(lab, setup):
    server = await server_of(lab, setup)
    cheat, honest = await moves.ranked_game(server, game="thirteen")
    await server.kill()
    await server.command("admin", "ban", cheat.id)
    await server.execute("UPDATE bulletins SET heard = 1")  # By another node, or by this server as it died.
    await server.start()
    results = await until(lambda: server.rows("SELECT player, reason, won FROM results ORDER BY won"), "the result")
    assert results == [dict(player=cheat.id, reason="quit", won=0), dict(player=honest.id, reason="last_seat", won=1)]
