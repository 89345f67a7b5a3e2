"""A primary and its standby: promotions, a standby that is missing, and a server that is read-only."""
import asyncio

import pytest

from harness.audit import check_nothing_lost, spooled
from harness.basics import until
from harness.cluster import Cluster
from harness.moves import finish, logged, ranked_game, recorded, totals
from harness.swarm import Swarm

pytestmark = pytest.mark.own_setup("each builds its own single server or cluster, on a primary and a standby")

PROMISED_S = 10


async def start(lab, setup):
    """With the default timeouts. Returns the address for players."""
    await lab.postgres.replicate()
    return await (Cluster(lab).start if setup == "cluster" else lab.server)(database_timeout=None)


@pytest.mark.parametrize("setup", ["alone", "cluster"])
@pytest.mark.parametrize("end", ["kill", "freeze"])
async def test_play_follows_a_promotion(replicated_lab, setup, end):
    lab, postgres = replicated_lab, replicated_lab.postgres
    entrance = await start(lab, setup)
    async with Swarm(entrance.url, tables=4, pace_s=0.01) as swarm:
        await until(lambda: swarm.seen.results, "a result")
        await getattr(postgres.primary, end)()
        await postgres.promote()
        async with asyncio.timeout(PROMISED_S):
            for server in lab.servers:
                await logged(server, f"PostgreSQL is answering again, at 127.0.0.1:{postgres.port}")
                await server.guest()
            await swarm.plays_on()

        await lab.servers[0].crash_and_restart()  # It has to find its way past the first host again.
        await lab.servers[0].guest()
    await check_nothing_lost(swarm, lab.servers[0])
    await lab.servers[0].command("admin", "notice", "So has a command.")


async def test_a_game_whose_ending_a_lagging_standby_missed_locks_nobody_out(replicated_lab):
    lab, postgres = replicated_lab, replicated_lab.postgres
    node = lab.prepare(await postgres.new_database(), database_timeout=None)
    node.settings["public_url"] = node.url
    clients = await ranked_game(await node.start(), game="thirteen")
    await postgres.standby.follow(postgres.primary)
    await postgres.standby.kill()
    await clients[0].ask("leave")
    await recorded(*clients)

    await postgres.primary.kill()
    await postgres.standby.revive()
    await postgres.promote()
    await logged(node, "PostgreSQL has lost commits")
    winner = await node.again(clients[1])
    assert await totals(winner, game="thirteen") == (1, 0)
    await winner.insist("create", mode="solo")


@pytest.mark.parametrize("setup", ["alone", "cluster"])
async def test_an_old_primary_that_comes_back_writable_is_refused(replicated_lab, setup):
    lab, postgres = replicated_lab, replicated_lab.postgres
    await start(lab, setup)
    first, old, new = lab.servers[0], postgres.primary, postgres.standby
    await old.configure("synchronous_standby_names", "")
    await old.kill()
    await postgres.promote()
    known = [await server.guest() for server in lab.servers]

    await new.stop()
    await old.revive()
    for server in lab.servers:
        await logged(server, f"PostgreSQL at 127.0.0.1:{old.port} is behind what this server has seen")
        await (await server.connect()).refused("unavailable", "hello", name="Late")
        assert not await server.is_ready()

    await new.revive()
    for server, client in zip(lab.servers, known):
        await server.again(client)
    # These two have seen nothing, and find the old primary first in the address.
    await first.crash_and_restart()
    await first.again(known[0])
    await first.command("admin", "rename", known[0].id, "Found")


async def test_a_new_node_cannot_use_an_old_primary_that_still_waits_for_its_standby(replicated_lab):
    lab, postgres = replicated_lab, replicated_lab.postgres
    await postgres.replicate()
    old, new = postgres.primary, postgres.standby
    node = lab.prepare(await postgres.new_database(), database_timeout=None)
    node.settings["public_url"] = node.url
    await node.start()
    await old.kill()
    await postgres.promote()
    known = await node.guest()
    await node.kill()

    await new.stop()
    await old.revive()
    node.launch()
    await logged(node, f"PostgreSQL at 127.0.0.1:{old.port} cannot commit without its synchronous standby")
    await new.revive()
    await until(node.is_ready, "the node to find the new primary")
    await node.again(known)


async def test_a_node_refuses_a_copy_of_the_files_from_earlier(replicated_lab):
    lab, primary, copy = replicated_lab, replicated_lab.postgres.primary, replicated_lab.postgres.standby
    node = lab.prepare(await lab.postgres.new_database(), database_timeout=None)
    node.settings["public_url"] = node.url
    await node.start()
    await copy.follow(primary)
    await copy.stop()
    (copy.folder / "data/standby.signal").unlink()  # So it starts as a primary, on the same timeline.
    await node.execute("SELECT pg_switch_wal(); CREATE TABLE later (); SELECT pg_switch_wal(); DROP TABLE later")
    await node.crash_and_restart()

    await primary.stop()
    await copy.revive()
    await logged(node, f"PostgreSQL at 127.0.0.1:{copy.port} is behind what this server has seen")
    assert not await node.is_ready()


async def test_a_standby_that_is_first_in_the_address_is_passed_over(replicated_lab):
    postgres = replicated_lab.postgres
    postgres.primary, postgres.standby = postgres.standby, postgres.primary
    server = await start(replicated_lab, "alone")
    clients = await ranked_game(server, game="thirteen")
    await finish(clients)
    await recorded(*clients)
    assert "read-only" not in server.log


@pytest.mark.parametrize("setup, end", [("alone", "kill"), ("alone", "freeze"), ("cluster", "freeze")])
async def test_a_missing_standby_is_named_and_leaves_no_pile_of_backends(replicated_lab, setup, end):
    lab, postgres = replicated_lab, replicated_lab.postgres
    entrance = await start(lab, setup)
    server = lab.servers[0]

    async def stuck():
        return await server.rows("SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep' ORDER BY pid")

    async with Swarm(entrance.url, tables=2, pace_s=0.005) as swarm:
        await getattr(postgres.standby, end)()
        for node in lab.servers:
            await logged(node, "cannot commit without its synchronous standby")
        before = await stuck()
        stranger = await server.connect()
        for _ in range(15):
            assert (await stranger.refused("unavailable", "hello", name="Late"))["reason"] == "database_away"
            assert not await server.is_ready()
            await asyncio.sleep(0.2)
        assert await stuck() == before
        assert "synchronous standby" in await server.command("admin", "notice", "hello", status=1)

        await postgres.standby.revive()
        # A node that has been without its lease for long closes each new connection.
        await until(server.is_ready, "the server to be ready")
        await server.guest()
        await swarm.plays_on()
    await check_nothing_lost(swarm, server)


async def test_read_only_is_an_outage_and_a_restart_goes_on_from_the_spool(replicated_lab):
    server, postgres = await replicated_lab.server(), replicated_lab.postgres.primary
    ended, playing = [await ranked_game(server, game="thirteen") for _ in range(2)]
    await postgres.configure("default_transaction_read_only", "on")
    await logged(server, "is read-only")  # With nothing to write.
    assert not await server.is_ready()
    await server.metric_reaches(0, "database_up")
    over = await finish(ended)

    await server.stop()
    await server.start()
    assert spooled(server) == 1 and not await server.is_ready()
    playing = [await server.again(client) for client in playing]
    for client in playing:
        await client.snapshot()
    await finish(playing)
    assert "answering again" not in server.log

    await postgres.configure("default_transaction_read_only", "off")
    await recorded(*playing)
    assert await server.is_ready()
    won = next(standing["won"] for standing in over["standings"] if standing["seat"] == 0)
    assert await totals(await server.again(ended[0]), game="thirteen") == (won, not won)
