"""Nodes die, freeze, lose the database and are replaced while games are in play. Most have the default lease."""
import asyncio
import json
import time

import pytest

from harness import sockets
from harness.audit import check_nothing_lost
from harness.basics import until
from harness.cluster import Cluster
from harness.moves import begin, charged_s, finish, guests, lasting_game, logged, private_game, throw
from harness.swarm import Swarm

pytestmark = pytest.mark.own_setup("each builds its own cluster")

TABLES = 6
RESULTS = b"INSERT INTO results"  # By then its transaction holds the node's lock and the players' rows.
PLACING = b"FOR KEY SHARE SKIP LOCKED"  # And this one's holds the queue and a match's tickets.
ALL_STEADY = "SELECT 1 FROM nodes HAVING bool_and(renewed_at - steady_since > lease_until - renewed_at)"


async def test_a_killed_nodes_tables_are_taken_over(lab):
    cluster = await Cluster(lab).start()
    async with Swarm(cluster.url, TABLES) as swarm:
        victim = await cluster.busiest()
        clients = await private_game(victim, game="thirteen")
        before = await clients[0].snapshot()
        await victim.kill()
        await cluster.left_by(victim)

        clients = [await cluster.at_table(await cluster.again(client), before["table"]) for client in clients]
        after = clients[0].table
        assert after["epoch"] > before["epoch"] and after["state"]["cards"] == before["state"]["cards"]
        await finish(clients)
        await swarm.plays_on()
    await check_nothing_lost(swarm, victim)


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "pgbouncer"])
async def test_a_killed_nodes_tables_do_not_wait_for_its_lease(lab, pooled):
    cluster = await Cluster(lab).start(pooled=pooled)
    victim = cluster.nodes[0]
    [client, _] = await private_game(victim)
    await cluster.skip_probation()
    await victim.kill()
    await cluster.database.execute("UPDATE nodes SET lease_until = lease_until + 3600000")
    await cluster.left_by(victim)
    client = await cluster.at_table(await cluster.again(client), client.table["table"])
    assert client.table["epoch"] == 2


async def test_a_living_node_whose_sessions_have_ended_shows_nothing_more_and_sends_players_on(lab):
    cluster = await Cluster(lab).start(relayed=True, lease="15s")
    victim, link = cluster.nodes[0], cluster.relays[0]
    throwing, idle = await private_game(victim), await private_game(victim)
    await cluster.skip_probation()
    link.open.clear()  # So it does not even learn that they have ended.
    await cluster.end_sessions(victim)
    await cluster.database.execute("UPDATE nodes SET lease_until = lease_until + 3600000")
    await cluster.left_by(victim)

    for client in throwing:
        await client.send("roll")
        await client.ask("ping")
    link.open.set()
    await until(lambda: victim.log.count("another node has taken a table") == 2, "both tables to be missed")
    for client in throwing + idle:
        assert cluster.node_at((await client.expect("moved"))["url"]) is not victim
        assert client.events("rolled") == []


async def test_a_resume_does_not_wait_for_ever_for_a_takeover(lab):
    cluster = await Cluster(lab).start(lease="10m")
    victim, other, _ = cluster.nodes
    [client, _] = await private_game(victim)
    victim.freeze()
    overdue = "SELECT 1 FROM nodes HAVING max(renewed_at) - min(renewed_at) > 1000"
    await until(lambda: cluster.database.rows(overdue), "the others to miss it")
    moved = await (await other.again(client)).ask("resume", table=client.table["table"])
    assert cluster.node_at(moved["url"]) is victim


async def test_sessions_that_are_ended_under_load_lose_nothing(lab):
    cluster = await Cluster(lab).start()
    async with Swarm(cluster.url, TABLES) as swarm:
        await cluster.skip_probation()
        for victims in (cluster.nodes[:1], cluster.nodes):
            await asyncio.gather(*map(cluster.end_sessions, victims))
            await swarm.plays_on()
    assert swarm.seen.setbacks == []
    await check_nothing_lost(swarm, cluster.nodes[0])


async def test_a_node_frozen_in_mid_transaction_loses_its_tables_and_sends_players_on(lab):
    cluster = await Cluster(lab).start(relayed=True)
    victim = cluster.nodes[0]
    clients = await private_game(victim)  # Not through the proxy, which would cut their connections.
    frozen = asyncio.create_task(cluster.relays[0].strike_at(RESULTS, victim.freeze))
    async with Swarm(cluster.url, TABLES) as swarm:
        await frozen
        await cluster.left_by(victim)
        await swarm.plays_on()

        for client in clients:
            await client.send("roll")
        victim.thaw()
        for client in clients:
            moved = await client.expect("moved")
            assert cluster.node_at(moved["url"]) is (await cluster.owners())[moved["table"]] is not victim
            assert client.events("rolled") == []
        await until(victim.is_ready, "the node to join again")
        await swarm.plays_on()
    await check_nothing_lost(swarm, victim)


async def test_a_frozen_node_keeps_neither_the_queue_nor_its_players_tickets(lab):
    cluster = await Cluster(lab).start(relayed=True)
    victim, *others = cluster.nodes
    await cluster.burden(victim)
    stranded, partner = await guests(victim)
    await partner.ask("queue", seats=2)
    await stranded.send("queue", seats=2)
    await cluster.relays[0].strike_at(PLACING, victim.freeze)
    stranded, _ = [await others[0].again(client) for client in (stranded, partner)]

    clients = await cluster.match([await node.guest() for node in others])
    assert clients[0].table["table"] == clients[1].table["table"]
    # A sign-in drops the ticket, unless a living node has been quicker to make the match.
    if table := stranded.welcome["table"]:
        assert (await cluster.at_table(stranded, table)).table["mode"] == "online"
    else:
        await stranded.ask("create", mode="solo")


async def test_a_node_that_is_cut_off_pauses_and_lets_its_players_go(lab):
    cluster = await Cluster(lab).start(relayed=True)
    victim, link = cluster.nodes[0], cluster.relays[0]
    clients = await private_game(victim)

    async def cut_off_and_throw():
        await link.strike_at(RESULTS, link.open.clear)
        await logged(victim, "the lease has run out")
        for client in clients:
            await client.send("roll")
    # If the cut comes before all of the swarm is in play, the swarm's start waits until the node lets its players go.
    thrown = asyncio.create_task(cut_off_and_throw())
    async with Swarm(cluster.url, TABLES) as swarm:
        await thrown
        assert [await client.close_code() for client in clients] == [1013, 1013]
        assert clients[0].events("rolled") == []
        await swarm.plays_on()

        link.open.set()  # What it had sent now arrives, late.
        await until(victim.is_ready, "the node to join again")
        await swarm.plays_on()
    await check_nothing_lost(swarm, victim)


async def test_a_restart_of_the_database_stops_the_clocks_and_moves_no_table(lab):
    cluster = await Cluster(lab).start()
    async with Swarm(cluster.url, TABLES) as swarm:
        await lab.postgres.kill()
        for node in cluster.nodes:
            await logged(node, "the lease has run out")
        # Were it to judge at once, the first node back would find that this one's lease had run out.
        cluster.nodes[0].freeze()
        await lab.postgres.revive()
        await until(cluster.nodes[1].is_ready, "a node to renew its lease")
        cluster.nodes[0].thaw()
        await swarm.plays_on()
        await until(lambda: cluster.database.rows(ALL_STEADY), "every node to judge the others again")
    assert swarm.seen.rebuilt_tables == 0 and swarm.seen.setbacks == []
    assert not any("shared out" in node.log for node in cluster.nodes)
    await check_nothing_lost(swarm, cluster.nodes[0])


async def test_a_clock_stands_still_while_the_database_is_away(lab):
    cluster = await Cluster(lab).start()
    node, began = cluster.nodes[0], time.monotonic()
    clients = await private_game(node)
    await lab.postgres.freeze()
    await logged(node, "the lease has run out")
    await asyncio.sleep(3)
    await lab.postgres.revive()
    client = await cluster.at_table(await node.again(clients[0]), clients[0].table["table"])
    assert await charged_s(client) < time.monotonic() - began - 3


async def test_commits_of_unknown_outcome_count_once(lab):
    cluster = await Cluster(lab).start(relayed=True)
    statements = RESULTS, RESULTS, b"INSERT INTO assignments"
    losses = [relay.lose_answers_to_commits_of(statement) for relay, statement in zip(cluster.relays, statements)]
    async with Swarm(cluster.url, TABLES, pace_s=0.005) as swarm:
        await until(lambda: all(losses) and sum(map(len, losses)) >= 8, "answers to be lost")
    await check_nothing_lost(swarm, cluster.nodes[0])


@pytest.mark.parametrize("way", ["create", "join"])
async def test_a_write_that_outlasts_its_claim_gives_nobody_a_second_seat(lab, way):
    cluster = await Cluster(lab).start()
    slow, other, _ = cluster.nodes
    host, player = await guests(slow)
    code = (await host.ask("create", mode="private"))["code"]
    database, url = cluster.database, slow.settings["public_url"]
    lock = f"SELECT pg_advisory_lock(id), pg_sleep(300) FROM nodes WHERE url = '{url}'"
    lab.spawn("psql", "-Xqc", lock, database.url)
    sleeper = "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()"
    await until(lambda: database.rows(f"SELECT 1 {sleeper}"), "its writes to be held")

    await (player.send("create", mode="solo") if way == "create" else player.send("join", code=code))
    await player.ask("ping")
    await database.execute("UPDATE places SET since = 0 WHERE kind = 'claim'")
    player = await other.again(player)
    table = await player.ask("create", mode="solo")
    await database.execute(f"SELECT pg_cancel_backend(pid) {sleeper}")

    await logged(slow, "another node has taken a table")
    seats = await database.rows(f"SELECT id FROM live_tables WHERE strpos(seated, '{player.id}') > 0")
    assert seats == [{"id": table["table"]}]
    host = await cluster.at_table(await slow.again(host), host.table["table"])
    assert [seat["player"] for seat in host.table["seats"]] == [host.id]


async def test_a_rolling_upgrade_loses_no_throw(lab):
    cluster = await Cluster(lab).start()
    clients = await lasting_game(cluster.nodes[0], throws=len(cluster.nodes))
    async with Swarm(cluster.url, TABLES, pace_s=0.01) as swarm:
        for node in cluster.nodes:
            [last] = await throw(clients)
            at_home = (await cluster.owners())[last["table"]] is node
            await node.stop()
            assert node.log.endswith("stopped\n")
            if at_home:
                clients = [await cluster.follow(client, await client.expect("moved")) for client in clients]
            for client in clients:
                assert (await client.insist("resume", table=last["table"]))["state"]["last"]["turn"] == last["turn"]
            await node.start()
            await swarm.plays_on()
    assert swarm.seen.rebuilt_tables > 0 and swarm.seen.setbacks == []
    assert not any("shared out" in node.log for node in cluster.nodes)
    await check_nothing_lost(swarm, cluster.nodes[0])


async def test_more_tables_than_one_sync_brings_are_all_taken_up(lab):
    database, count = await lab.postgres.new_database(), 1100
    single = await lab.prepare(database).start()

    async def open_tables(share):
        async with sockets.connect(single.url, max_queue=None) as socket:
            for request in [dict(type="hello", name="Guest"), dict(type="create", mode="private"),
                            dict(type="logout", id=0)] * share:
                await socket.send(json.dumps(request))
            await until(lambda: sum('"type":"ok"' in text for text in socket.messages) == share, "the tables")
    await asyncio.gather(*(open_tables(count // 50) for _ in range(50)))
    await single.stop()

    node = await lab.prepare(database, data_dir=single.data_dir, public_url="ws://127.0.0.1:1/ws").start()
    await node.metric_reaches(count, "tables")
    await until(lambda: database.rows("SELECT 1 FROM assignments HAVING count(*) = 0"), "every table to be written")
    assert await database.rows("SELECT epoch, count(*) FROM live_tables GROUP BY 1") == [dict(epoch=2, count=count)]


async def test_tables_outlive_a_stop_of_every_node(lab):
    cluster = await Cluster(lab).start()
    async with Swarm(cluster.url, TABLES, pace_s=0.01) as swarm:
        await asyncio.gather(*(node.stop() for node in cluster.nodes))
        await cluster.nodes[0].start()
        await swarm.plays_on()
    assert swarm.seen.setbacks == []
    await check_nothing_lost(swarm, cluster.nodes[0])


async def test_orders_given_while_a_tables_node_is_down_reach_the_node_that_takes_it(lab):
    cluster = await Cluster(lab).start(lease="2s")
    clients = await cluster.match([await node.guest() for node in cluster.nodes], "thirteen")
    await begin(*clients)
    cheat, renamed, other = clients
    owner = await cluster.busiest()
    await owner.kill()
    await owner.command("admin", "ban", cheat.id)
    await owner.command("admin", "rename", renamed.id, "阿鹏")
    await cluster.left_by(owner)
    [result] = await until(lambda: cluster.database.rows("SELECT player, reason, won FROM results"), "the forfeit")
    assert result == dict(player=cheat.id, reason="quit", won=0)
    other = await cluster.at_table(await (await cluster.busiest()).again(other), other.table["table"])
    assert other.table["seats"][renamed.seat]["name"] == "阿鹏"
