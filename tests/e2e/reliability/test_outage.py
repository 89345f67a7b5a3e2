"""A single server whose PostgreSQL is down, frozen or restarting."""
import asyncio

import pytest

from harness.audit import check_nothing_lost, spool_drained, spooled
from harness.basics import until
from harness.moves import finish, lasting_game, logged, ranked_game, recorded, throw, totals
from harness.swarm import GAMES, Swarm

pytestmark = pytest.mark.own_setup("a single server plays on from its spool, where a cluster pauses")


async def check_counted_once(server, clients, over):
    await spool_drained(server)
    asker = await server.connect()
    for standing in over["standings"]:
        client, won = clients[standing["seat"]], standing["won"]
        assert await totals(asker, player=client.id, game=client.table["game"]) == (won, not won)
    assert await server.rows(f"SELECT 1 FROM replays WHERE id = '{over['table']}'")


@pytest.mark.parametrize("outage", ["stop", "kill", "freeze"])
async def test_games_finish_while_the_database_is_away(postgres_lab, outage):
    server = await postgres_lab.server(database_timeout="2s")
    tables = [await ranked_game(server, game=game) for game in GAMES]
    await getattr(postgres_lab.postgres, outage)()

    stranger = await server.connect()
    assert (await stranger.refused("unavailable", "hello", name="Late"))["retry_in_ms"] > 0
    await tables[0][0].refused("unavailable", "stats")
    await server.metric_reaches(0, "database_up")
    assert not await server.is_ready()
    tables = [[await server.again(client) for client in clients] for clients in tables]

    await server.crash_and_restart()
    tables = [[await server.again(client) for client in clients] for clients in tables]
    for client in sum(tables, []):
        await client.snapshot()
    endings = [await finish(clients) for clients in tables]
    await server.metric_reaches(2, "spool_entries")
    assert not any(message["type"] == "recorded" for clients in tables for message in clients[0].seen)

    await server.crash_and_restart()
    assert spooled(server) == 2
    await postgres_lab.postgres.revive()
    for clients, over in zip(tables, endings):
        await check_counted_once(server, clients, over)


async def test_sigterm_does_not_wait_for_a_frozen_database(postgres_lab):
    server = await postgres_lab.server(database_timeout="1m")
    clients = await lasting_game(server)
    await postgres_lab.postgres.freeze()
    await clients[0].send("stats")
    [last] = await throw(clients)
    await server.stop()
    assert server.log.endswith("stopped\n")

    await postgres_lab.postgres.revive()
    await server.start()
    assert (await (await server.again(clients[0])).snapshot())["state"]["last"]["turn"] == last["turn"]


async def test_a_full_spool_refuses_new_tables_and_keeps_the_old(postgres_lab):
    server = await postgres_lab.server(max_spool_size="1KiB")
    tables = [await ranked_game(server, game=game) for game in reversed(GAMES)]
    await postgres_lab.postgres.kill()
    endings = [await finish(clients) for clients in tables]
    await logged(server, "the spool is full")
    await server.metric_reaches(0, "ready")
    await tables[0][0].refused("unavailable", "create", mode="solo")
    assert await server.metric("limits_reached_total", limit="max-spool-size") == 1

    await postgres_lab.postgres.revive()
    for clients, over in zip(tables, endings):
        await recorded(*clients)
        await check_counted_once(server, clients, over)
    await tables[0][0].insist("create", mode="solo")


async def relayed_server(lab):
    database, relay = await lab.postgres.new_database(), await lab.relay()
    return await lab.prepare(database, database=database.url_through(relay.port)).start(), relay


async def test_a_commit_of_unknown_outcome_counts_once(lab):
    server, relay = await relayed_server(lab)
    lost = relay.lose_answers_to_commits_of(b"INSERT INTO results")
    for count, game in enumerate(GAMES, 1):
        clients = await ranked_game(server, game=game)
        over = await finish(clients)
        await recorded(*clients)
        assert len(lost) == count
        await check_counted_once(server, clients, over)


async def test_a_kill_between_the_commit_and_the_spool_counts_once(lab):
    server, relay = await relayed_server(lab)
    clients = await ranked_game(server, game="thirteen")
    held = asyncio.create_task(relay.strike_at(b"INSERT INTO results", relay.open.clear))
    over = await finish(clients)
    await held
    # The link holds the answer back. A SIGSTOP could arrive after the server had read it.
    committing = asyncio.create_task(relay.strike_at(b"COMMIT", relay.open.clear))
    await asyncio.sleep(0)
    relay.open.set()
    await committing
    await until(lambda: server.rows("SELECT 1 FROM results"), "the commit")
    await server.kill()
    assert spooled(server) == 1
    relay.open.set()
    await server.start()
    await check_counted_once(server, clients, over)


async def test_play_goes_on_through_restarts_of_the_database(postgres_lab):
    server, postgres = await postgres_lab.server(), postgres_lab.postgres
    async with Swarm(server.url, tables=6, pace_s=0.005) as swarm:
        for outage in (postgres.stop, postgres.kill):
            await outage()
            finished = len(swarm.seen.results)
            await until(lambda: len(swarm.seen.results) > finished + 2, "games to finish without the database")
            await postgres.revive()
            await swarm.plays_on()
    assert swarm.seen.rebuilt_tables == 0
    await check_nothing_lost(swarm, server)
