"""Three healthy nodes behave as one server."""
import asyncio

import pytest

from harness.basics import ROOT, program, until
from harness.cluster import Cluster
from harness.moves import PASSWORD, RABBIT, account, begin, finish, guests, logged, recorded, throw, totals
from harness.swarm import GAMES

pytestmark = pytest.mark.own_setup("each builds its own cluster")


async def spread(cluster, count=3):
    """New guests, one to a node."""
    return [await node.guest() for node in cluster.nodes[:count]]


async def test_one_queue_and_one_node_for_each_table(lab):
    cluster = await Cluster(lab).start()
    tables = []
    for game in GAMES:
        clients = await spread(cluster)
        tables.append(await cluster.match(clients, game))
        owner = (await cluster.owners())[tables[-1][0].table["table"]]
        sent_to = [{message["url"] for message in client.seen if message["type"] == "moved"} for client in clients]
        assert sent_to == [set() if node is owner else {owner.settings["public_url"]} for node in cluster.nodes]
        await begin(*tables[-1])

    for clients in tables:
        over = await finish(clients)
        await recorded(*clients)
        for node, standing in zip(cluster.nodes, over["standings"]):
            client, won = await node.again(clients[standing["seat"]]), standing["won"]
            assert await totals(client, game=client.table["game"]) == (won, not won)


async def test_tables_go_to_the_least_loaded_node(lab):
    cluster = await Cluster(lab).start()
    for node in cluster.nodes[:2]:
        await cluster.burden(node)
    clients = await cluster.match(await spread(cluster, 2))
    assert (await cluster.owners())[clients[0].table["table"]] is cluster.nodes[2]


async def test_the_queue_window_holds_across_nodes(lab):
    cluster = await Cluster(lab).start(queue_window="3s")
    first, second, alone = await spread(cluster)
    await asyncio.gather(first.ask("queue", seats=5), second.ask("queue", seats=4), alone.ask("queue", game="thirteen"))
    [table] = {(await client.expect("table", "moved"))["table"] for client in (first, second)}
    assert len((await cluster.at_table(first, table)).table["seats"]) == 2
    await alone.expect("no_match", game="thirteen")

    await alone.ask("queue")
    await alone.ask("cancel")
    assert await cluster.database.rows("SELECT 1 FROM places WHERE kind = 'ticket'") == []


async def test_codes_and_spectators_are_sent_to_the_table(lab):
    cluster = await Cluster(lab).start()
    host, friend, onlooker = await spread(cluster)
    table = await host.ask("create", mode="private", script=dict(throws=[RABBIT]))
    await friend.refused("no_such_table", "join", code="ZZZZZZ" if table["code"] != "ZZZZZZ" else "YYYYYY")
    friend = await cluster.follow(friend, await friend.ask("join", code=table["code"].lower()))
    assert (await friend.ask("join", code=table["code"]))["you"] == [1]
    onlooker = await cluster.follow(onlooker, await onlooker.ask("watch", table=table["table"]))
    assert (await onlooker.ask("watch", table=table["table"]))["you"] == []

    await host.ask("start")
    await begin(host, friend)
    [rolled] = await throw([host, friend])
    assert await onlooker.expect("rolled") == rolled
    await friend.ask("leave")
    await host.expect("game_over")
    stranger = await cluster.nodes[2].guest()
    assert (await stranger.ask("watch", table=table["table"]))["result"]["reason"] == "last_seat"
    await (await cluster.nodes[1].again(host)).ask("create", mode="solo")


async def test_a_player_has_one_connection_and_one_place(lab):
    cluster = await Cluster(lab).start()
    first, second, third = cluster.nodes
    player = await account(first, "jinhua")
    await player.ask("queue")
    elsewhere = await second.connect()
    await elsewhere.ask("login", username="jinhua", password=PASSWORD)
    assert await player.close_code() == 4001
    table = await elsewhere.ask("create", mode="private")

    player = await third.again(player)
    assert await elsewhere.close_code() == 4001
    assert player.welcome["table"] == table["table"]
    other = await (await third.guest()).ask("create", mode="private")
    await player.refused("already_playing", "queue")
    await player.refused("already_playing", "create", mode="solo")
    await player.refused("already_playing", "join", code=other["code"])

    await player.ask("logout")
    await (await first.connect()).refused("bad_token", "hello", token=player.token)


async def test_the_operator_reaches_every_node(lab):
    cluster = await Cluster(lab).start()
    idlers = await spread(cluster)
    await cluster.nodes[0].command("admin", "notice", "Tea at four")
    for idler in idlers:
        await idler.expect("notice", text="Tea at four")

    cheat, honest = await cluster.match(idlers[:2])
    await begin(cheat, honest)
    await cluster.nodes[2].command("admin", "ban", cheat.id)
    assert await cheat.close_code() == 1008
    assert (await honest.expect("game_over"))["reason"] == "last_seat"
    for node in cluster.nodes:
        await (await node.connect()).refused("banned", "hello", token=cheat.token)


async def test_the_proxy_passes_over_a_full_node_and_keeps_its_players(lab):
    cluster = await Cluster(lab).start(max_tables=1)
    player = await cluster.guest()
    await player.ask("create", mode="private")
    full = await cluster.busiest()
    name = f"Server any/node{cluster.nodes.index(full) + 1}"
    await logged(cluster, f"{name} is stopping")
    for client in await guests(cluster, 6):
        await client.refused("not_allowed", "cancel")
    assert await full.metric("refusals_total") == 0
    assert (await player.snapshot())["you"] == [0]
    await player.ask("leave")
    await logged(cluster, f"{name} is UP")


async def test_two_nodes_at_one_url_say_so(lab):
    database = await lab.postgres.new_database()
    for _ in range(2):
        node = await lab.prepare(database, public_url="ws://127.0.0.1:1/ws").start()
    await logged(node, "give each node its own --public-url")


async def test_the_load_test_follows_moved(lab):
    cluster = await Cluster(lab).start()
    run = lab.spawn(program("weiqian-loadtest"), f"--server={cluster.nodes[0].url}", "--players=12", "--seats=2",
                    "--think=5ms", "--warmup=0s", "--duration=2s", "--quiet")
    await until(lambda: run.poll() is not None, "the load test")
    assert run.returncode == 0
    for node in cluster.nodes:
        assert await node.metric("moves_total") > 0


async def test_the_example_bots_and_the_terminal_client_follow_moved(lab):
    cluster = await Cluster(lab).start()
    home = cluster.nodes[0]
    await cluster.burden(home, tables=4)

    url = home.settings["public_url"]
    programs = [lab.spawn(*words, stdout=(lab.folder / f"out{number}").open("w"), environment={"HOME": str(lab.folder)})
                for number, words in enumerate([
                    ["/usr/bin/python3", ROOT / "examples/bot.py", url], ["node", ROOT / "examples/bot.mjs", url],
                    *([program("weiqian"), "play", "--auto", "--seats=2", f"--name={name}", f"--profile={name}",
                       f"--server={url}"] for name in ("one", "two"))])]
    await until(lambda: all(process.poll() is not None for process in programs), "the programs to finish", 120)
    assert [process.returncode for process in programs] == [0] * 4
    results = "FROM results WHERE mode = 'online'"
    await until(lambda: cluster.database.rows(f"SELECT 1 {results} HAVING count(*) >= 4"), "both games to be stored")
    assert await cluster.database.rows(f"SELECT played_to_end {results}") == [{"played_to_end": 1}] * 4
    assert await home.metric("moves_total") == 0
