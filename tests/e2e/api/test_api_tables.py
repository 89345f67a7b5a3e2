"""Tables with reserved seats, and requests that may be repeated."""
import asyncio

import pytest

from harness.actors.backend import Backend
from harness.api import Api, ids, member
from harness.basics import program, until
from harness.cluster import Cluster
from harness.moves import begin, finish, guests, local_game, private_game, recorded, throw, totals
from harness.players import run
from harness.swarm import Swarm

PAIR = [member("ana"), member("bo")]
ONCE = {"Idempotency-Key": "match-1"}


async def arrive(clients, table):
    for client in clients:
        await client.expect("table", table=table)


async def absent_guests(server, count):
    clients = await guests(server, count)
    for client in clients:
        await client.socket.close()
    return clients


async def come(server, client):
    successor = await server.again(client)
    await successor.ask("resume", table=successor.welcome["table"])
    return successor


async def verify_replay(lab, site, table):
    (lab.folder / "replay.json").write_bytes((await site.request("GET", f"/tables/{table}/replay")).content)
    run(program("weiqian"), "verify", lab.folder / "replay.json")


def departures(result):
    return [(standing["left"], standing["won"]) for standing in result["standings"]]


async def test_a_reserved_game_from_start_to_result(each_lab):
    server = await each_lab.server()
    site, [late], present = await Api.of(server), await absent_guests(server, 1), await server.guest("Here")
    metadata = {"match": "秘密", "nested": [1, None, "\0"]}
    opened = await site.table(ids(late, present), game="thirteen", ranked=True, idle_timeout_ms=0, metadata=metadata)
    assert opened["players"] == [dict(id=late.id, name="Guest 0"), dict(id=present.id, name="Here")]
    table = await present.expect("table", table=opened["table"])
    assert (table["mode"], table["seating"], table["you"], table["ranked"]) == ("private", "closed", [1], True)
    assert "code" not in table and table["idle_timeout_ms"] is None

    await server.crash_and_restart()
    clients = [await come(server, client) for client in (late, present)]
    await begin(*clients)
    await finish(clients)
    await recorded(*clients)
    result = await site.result_of(opened["table"])
    assert (result["metadata"], result["ranked"], result["reason"]) == (metadata, True, "finished")
    assert sum(await totals(clients[0], game="thirteen")) == 1
    await clients[0].ask("replay", table=opened["table"])
    assert "秘密" not in str([client.seen for client in (present, *clients)])
    assert (await clients[0].ask("rematch"))["ranked"] is False


async def test_play_begins_without_whoever_has_not_come(lab):
    server = await lab.server()
    site, clients = await Api.of(server), await guests(server)
    table = (await site.table([*ids(*clients), member("absent")], start_within_ms=3000))["table"]
    await arrive(clients, table)
    assert (await clients[0].expect("left"))["reason"] == "no_show"
    await clients[0].expect("started")  # Though neither got ready.
    await clients[0].ask("leave")
    result = await site.result_of(table)
    assert departures(result) == [("quit", False), (None, True), ("no_show", False)]
    assert (await site.get("/players/external:absent/history"))["entries"][0]["reason"] == "no_show"
    assert (await site.get(f"/tables/{table}/replay"))["moves"][0] == "left 2 no_show"
    await verify_replay(lab, site, table)


@pytest.mark.parametrize("game", ["weiqian", "thirteen"])
async def test_the_only_one_to_come_wins(lab, game):
    server = await lab.server()
    site, client = await Api.of(server), await server.guest()
    opened = await site.table([*ids(client), member("absent")], game=game, ranked=True, start_within_ms=1000)
    result = await site.result_of(opened["table"])
    assert (result["reason"], departures(result)) == ("last_seat", [(None, True), ("no_show", False)])
    assert await totals(client, game=game) == (1, 0)


async def test_a_game_that_nobody_comes_to_is_abandoned(each_lab):
    site = await Api.of(await each_lab.server())
    for players, bots, left in [(PAIR, 0, ["no_show"] * 2), (PAIR[:1], 1, ["no_show", None])]:
        table = (await site.table(players, bots=bots, ranked=True, start_within_ms=1000))["table"]
        result = await site.result_of(table)
        assert (result["reason"], departures(result)) == ("abandoned", [(each, None) for each in left])
        await verify_replay(each_lab, site, table)
    assert (await site.get("/players/external:ana"))["stats"]["weiqian"]["games"] == 0


async def test_a_seat_ends_a_ticket_a_game_alone_and_watching(each_lab):
    server = await each_lab.server(queue_window="10m")
    site, [shown, _] = await Api.of(server), await private_game(server)
    queued, alone, watcher = clients = await guests(server, 3)
    await queued.ask("queue", seats=2)
    await local_game(alone)
    await throw([alone])
    own = alone.table["table"]
    await watcher.ask("watch", table=shown.table["table"])

    await arrive(clients, (await site.table(ids(*clients)))["table"])
    assert (await alone.expect("game_over", table=own))["reason"] == "abandoned"
    assert (await (await server.guest()).ask("queue", seats=2))["waiting"] == 1
    await begin(*clients)
    assert "no_match" not in [message["type"] for message in queued.seen]


async def test_a_seat_ends_a_game_that_has_left_memory(each_lab):
    server = await each_lab.server(idle_timeout="100ms")
    site, _, alone = await Api.of(server), *await guests(server)
    await local_game(alone)
    alone.drop()
    await server.metric_reaches(1, "dormant_tables")
    opened = await site.table(ids(alone), bots=1)
    assert (await server.again(alone)).welcome["table"] == opened["table"]
    await server.metric_reaches(0, "dormant_tables")
    await server.metric_reaches(1, "endings_total", reason="abandoned")


async def test_nothing_is_made_if_anybody_is_busy(each_lab):
    server = await each_lab.server(queue_window="10m")
    site, busy, [alone, queued] = await Api.of(server), await private_game(server), await guests(server)
    await local_game(alone)
    await queued.ask("queue")
    problem = await site.refused(409, "POST", "/tables", dict(players=[member("new"), *ids(alone, queued, *busy)]))
    assert problem["code"] == "already_playing"
    assert sorted(problem["busy"], key=str) == sorted(
        (dict(player=client.id, table=client.table["table"]) for client in busy), key=str)
    await site.refused(404, "GET", "/players/external:new")
    assert (await alone.snapshot())["status"] == "playing"
    await queued.ask("cancel")


async def test_bad_orders_name_their_field_and_change_nothing(lab):
    server = await lab.server()
    site, [guest, banned] = await Api.of(server), await guests(server)
    await server.command("admin", "ban", banned.id)
    for status, field, order in [
            (400, "colour", dict(colour="red")), (400, "players", dict(players=None)),
            (400, "players", dict(players=[])),
            (400, "players", dict(players=PAIR[:1])), (400, "bots", dict(bots=99)), (400, "game", dict(game="go")),
            (400, "ruleset", dict(ruleset="none")), (400, "options", dict(options=dict(colour="red"))),
            (400, "ranked", dict(ranked="yes")), (400, "idle_timeout_ms", dict(idle_timeout_ms=1)),
            (400, "start_within_ms", dict(start_within_ms=999)), (400, "metadata", dict(metadata=[1])),
            (400, "metadata", dict(metadata=dict(text="x" * 2048))), (400, "players[1]", dict(players=PAIR[:1] * 2)),
            (400, "players[2]", dict(players=[*PAIR, "p"])),
            (400, "players[3]", dict(players=PAIR + ids(guest, guest))),
            (400, "players[2].name", dict(players=[*PAIR, dict(external_id="c", name=7)])),
            (400, "players[2].name", dict(players=[*PAIR, dict(id=guest.id, name="x")])),
            (400, "players[2].external_id", dict(players=[*PAIR, member("", "Cy")])),
            (404, "players[2].id", dict(players=[*PAIR, dict(id="nobody")])),
            (403, "players[2]", dict(players=PAIR + ids(banned)))]:
        assert (await site.refused(status, "POST", "/tables", dict(players=PAIR) | order))["field"] == field
    await site.refused(404, "GET", "/players/external:ana")
    assert "table opened" not in server.log


async def test_a_name_is_made_to_fit_as_that_of_a_jwt_is(lab):
    site = await Api.of(await lab.server())
    players = [member("a", "长" * 30), member("b", " a\n\u202eb\x00 "), member("c", "\u200b ")]
    for _ in ("new", "known"):
        opened = await site.table(players)
        assert [player["name"] for player in opened["players"]] == ["长" * 24, "a b", "Player"]
        await site.ask("DELETE", f"/tables/{opened['table']}")


async def test_ending_a_table(each_lab):
    server = await each_lab.server()
    site = await Api.of(server)
    for _ in range(2):  # In a cluster, one of these is on another node.
        player, _ = await private_game(server)
        path = f"/tables/{player.table['table']}"
        assert (await site.request("DELETE", path)).status == 204
        assert (await site.refused(409, "DELETE", path))["reason"] == "game_over"
        assert (await player.expect("game_over"))["reason"] == "abandoned"
    await site.refused(404, "DELETE", "/tables/none")
    table = (await site.table(PAIR))["table"]
    await site.ask("DELETE", f"/tables/{table}")
    await site.table(PAIR)
    assert departures(await site.result_of(table)) == [(None, None)] * 2


async def test_a_repeat_gets_the_first_answer(each_lab):
    server = await each_lab.server()
    site, order = await Api.of(server), dict(players=PAIR, ranked=True)
    await site.refused(400, "POST", "/tables", dict(players=[]), ONCE)  # A refusal does not use the key up.
    first, *repeats = await asyncio.gather(*(site.ask("POST", "/tables", order, ONCE) for _ in range(5)))
    assert repeats == [first] * 4
    await server.crash_and_restart()
    await site.insist("DELETE", f"/tables/{first['table']}")
    repeat = await site.request("POST", "/tables", dict(reversed(order.items())), ONCE)
    assert (repeat.status, repeat.json, repeat.headers["Idempotent-Replayed"]) == (201, first, "true")
    assert (await site.refused(422, "POST", "/tables", dict(players=PAIR), ONCE))["field"] == "Idempotency-Key"
    assert server.log.count("table opened") == 1
    await site.result_of(first["table"])
    assert (await (await Api.of(server, "other")).ask("POST", "/tables", order, ONCE))["table"] != first["table"]


@pytest.mark.own_setup("it builds its own cluster")
async def test_nodes_that_are_asked_at_once_make_one_table(lab):
    cluster = await Cluster(lab).start()
    site = await Api.of(cluster.nodes[0])
    nodes = [site.through(node) for node in cluster.nodes] * 2
    answers = await asyncio.gather(*(node.ask("POST", "/tables", dict(players=PAIR), ONCE) for node in nodes))
    assert answers == [answers[0]] * 6
    rivals = await asyncio.gather(*(node.request("POST", "/tables", dict(players=[member("cy"), member(f"m{number}")]))
                                    for number, node in enumerate(nodes)))
    assert sorted(response.status for response in rivals) == [201] + [409] * 5
    assert len(await cluster.owners()) == 2


@pytest.mark.own_setup("it is about SQLite")
async def test_keys_receipts_and_results_move_with_an_installation(lab):
    first = await lab.server()
    site = await Api.of(first)
    order = dict(players=PAIR, metadata=dict(round=1))
    opened = await site.ask("POST", "/tables", order, ONCE)
    await site.ask("DELETE", f"/tables/{opened['table']}")
    feed = await site.results()
    await first.stop()
    second = lab.prepare(await lab.postgres.new_database(), data_dir=first.data_dir)
    await second.command("import")
    for as_node in (False, True):
        second.settings |= dict(public_url=second.url) if as_node else {}
        await second.start()
        assert await site.through(second).ask("POST", "/tables", order, ONCE) == opened
        assert await site.through(second).results() == feed
        await second.stop()


async def test_a_restore_ends_ranked_tables(each_lab, tmp_path):
    server = await each_lab.server()
    site = await Api.of(server)
    ranked = await site.table(PAIR, ranked=True)
    friendly = await site.table([member("cy")], bots=1, metadata=dict(policy=dict(ranked=True)))
    await server.stop()
    if server.settings["database"]:
        await server.command("restore")
    else:
        await server.command("backup", str(tmp_path / "copy.db"))
        await server.command("restore", str(tmp_path / "copy.db"))
    await server.start()
    assert (await site.result_of(ranked["table"]))["reason"] == "abandoned"
    assert (await site.get(f"/tables/{friendly['table']}"))["status"] == "waiting"


async def test_a_poller_gets_each_result_once_through_crashes(each_lab):
    server = await each_lab.server(queue_window="10m")
    backend = Backend(await Api.of(server))
    async with backend, Swarm(server.url, 2) as swarm:
        for crash in range(1, 3):
            await until(lambda: len(backend.opened) >= 3 * crash, "more tables")
            await server.crash_and_restart()
    assert not any((await backend.audit(server, swarm.seen.results)).values())
    assert len(backend.fed) >= 8
