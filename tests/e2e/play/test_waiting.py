"""Tables that wait for people: rematches, absent hosts and solo games that are put aside, on real processes."""
import asyncio

import pytest

from harness.cluster import Cluster
from harness.moves import GRAND_SLAM, PASSWORD, RABBIT, account, begin, guests, private_game, recorded, throw


async def played(server, count=2, **fields):
    """The players of a private game that is over and stored, and its id."""
    clients = await private_game(server, count, script=dict(throws=[GRAND_SLAM]), **fields)
    await throw(clients)
    await recorded(*clients)
    return clients, clients[0].table["table"]


async def put_aside(server, client):
    """Throws once in a new local game, and goes. Returns the last snapshot once the game has left memory."""
    dormant = await server.metric("dormant_tables")
    await client.ask("create", mode="local", names=["金花", "阿鹏"], script=dict(throws=[RABBIT] * 2))
    await begin(client)
    await throw([client])
    table = await client.snapshot()
    client.drop()
    await server.metric_reaches(dormant + 1, "dormant_tables")
    return table


async def sit_again(cluster, client, finished):
    """Asks for a rematch as a client does, following `moved`. Returns the connection at the new table."""
    while (reply := await client.insist("rematch", table=finished))["type"] == "moved":
        client = await cluster.follow(client, reply)
    return client


async def test_a_rematch_and_its_offer_outlive_restarts(each_lab):
    server = await each_lab.server()
    (host, friend), finished = await played(server, idle_timeout_ms=0)
    await server.crash_and_restart()
    host = await server.again(host)
    table = await host.ask("rematch")
    assert (table["expected"], table["idle_timeout_ms"]) == ([dict(player=friend.id, name="Guest 1")], None)

    await server.crash_and_restart()
    friend = await server.again(friend)
    await friend.expect("rematch_offered", table=finished, name="Guest 0")
    assert (await friend.ask("rematch", table=finished))["table"] == table["table"]
    assert dict(seating="closed", expected=[]).items() <= (await friend.snapshot()).items()


@pytest.mark.own_setup("it builds its own cluster")
async def test_all_who_ask_at_once_on_different_nodes_sit_at_one_table(lab):
    cluster = await Cluster(lab).start()
    clients, finished = await played(cluster.nodes[0], 3)
    clients = [await node.again(client) for node, client in zip(cluster.nodes, clients)]
    clients = await asyncio.gather(*(sit_again(cluster, client, finished) for client in clients))
    assert {client.table["table"] for client in clients} == set(await cluster.owners()) != {finished}
    assert len(await cluster.owners()) == 1
    assert (await clients[0].snapshot())["seating"] == "closed"


@pytest.mark.own_setup("it builds its own cluster")
async def test_an_offer_reaches_every_node_and_follows_a_hand_over(lab):
    cluster = await Cluster(lab).start()
    first, second, third = cluster.nodes
    (host, friend, late), finished = await played(first, 3)
    friend = await second.again(friend)
    table = await host.ask("rematch")
    await friend.expect("rematch_offered", table=finished)

    await first.stop()
    host = await cluster.at_table(await second.again(host), table["table"])
    late = await third.again(late)
    await late.expect("rematch_offered", table=finished)
    assert (await sit_again(cluster, friend, finished)).table["table"] == table["table"]
    await late.settle()
    await host.ask("start")
    await late.expect("rematch_withdrawn", table=finished)


@pytest.mark.own_setup("it builds its own cluster")
async def test_a_late_friend_on_another_node_may_watch_or_play_elsewhere_at_once(lab):
    cluster = await Cluster(lab).start()
    host, _ = await private_game(cluster.nodes[0])
    late = await cluster.nodes[1].guest()
    late = await cluster.follow(late, await late.ask("join", code=host.table["code"]))
    refusal = await late.refused("not_allowed", "join", code=host.table["code"])
    assert (refusal["reason"], refusal["table"]) == ("seating_closed", host.table["table"])
    assert (await late.ask("watch", table=refusal["table"]))["you"] == []
    await late.ask("create", mode="solo")


async def test_hosting_passes_on_and_an_absent_seat_yields(lab):
    server = await lab.server(idle_timeout="300ms")
    host, friend, newcomer = await guests(server, 3)
    table = await host.ask("create", game="thirteen", mode="private", bots=2)
    await friend.ask("join", code=table["code"])
    host.drop()
    while not (await friend.expect("seats"))["seats"][3]["host"]:
        pass
    await newcomer.ask("join", code=table["code"])
    await friend.expect("left", seat=0, reason="idle")
    await friend.ask("kick", seat=3, name="Guest 2")
    await newcomer.expect("left", seat=3, reason="kicked")
    await friend.ask("start")


async def test_a_game_that_is_put_aside_stays_out_of_memory_and_comes_back_whole(each_lab):
    server = await each_lab.server(idle_timeout="100ms")
    client = await server.guest()
    for restart in (False, True):
        before = await put_aside(server, client)
        if restart:
            await server.crash_and_restart()
            await server.metric_reaches(1, "dormant_tables")
        assert await server.metric("tables") == 0
        client = await server.again(client)
        assert client.welcome["table"] == before["table"]
        await client.refused("already_playing", "create", mode="solo")
        assert (await client.snapshot())["state"] == before["state"]
        await throw([client])
        await client.ask("leave")
        await server.metric_reaches(0, "dormant_tables")
        client.unread.clear()


async def test_the_operators_orders_reach_a_game_that_is_put_aside(lab):
    server = await lab.server(idle_timeout="100ms")
    ended, banned, spared = await server.guest(), await account(server, "Peng"), await server.guest()
    tables = [(await put_aside(server, client))["table"] for client in (ended, banned, spared)]
    await server.command("admin", "end-table", tables[0])
    await server.command("admin", "ban", "Peng")
    await server.metric_reaches(1, "dormant_tables")
    await server.command("prune", "--guests", "0s")
    assert (await server.again(spared)).welcome["table"] == tables[2]
    await server.command("admin", "unban", "Peng")
    visitor = await server.connect()
    assert (await visitor.ask("login", username="Peng", password=PASSWORD))["table"] is None


async def test_a_game_that_is_put_aside_expires(lab):
    server = await lab.server(idle_timeout="100ms")
    client = await server.guest()
    table = await put_aside(server, client)
    server.settings["solo_life"] = "100ms"
    await server.crash_and_restart()
    await server.limit_reached("solo-life")
    client = await server.again(client)
    assert (await client.insist("resume", table=table["table"]))["result"]["reason"] == "expired"


@pytest.mark.own_setup("it builds its own cluster")
async def test_a_game_that_is_put_aside_follows_a_hand_over_and_keeps_its_seat(lab):
    cluster = await Cluster(lab).start(idle_timeout="100ms")
    client = await cluster.nodes[0].guest()
    before = await put_aside(cluster.nodes[0], client)
    await cluster.nodes[0].stop()
    owner = (await cluster.owners())[before["table"]]
    await owner.metric_reaches(1, "dormant_tables")

    client = await next(node for node in cluster.nodes[1:] if node is not owner).again(client)
    await client.refused("already_playing", "create", mode="solo")
    client = await cluster.at_table(client, client.welcome["table"])
    assert client.table["state"] == before["state"]
    await throw([client])
