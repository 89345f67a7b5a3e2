"""What players do at a table besides plain moves: come back, watch, take back, play again, and script the dice."""
import pytest

from harness.moves import (GRAND_SLAM, MISS, RABBIT, SWEEP, begin, guests, local_game, private_game, ranked_game,
                           recorded, throw, timeless)
from verify import Stream


async def test_resume_gives_exactly_what_was_missed_and_a_retry_does_not_throw_twice(lab):
    server = await lab.server()
    away, other = await private_game(server, script=dict(order=[0, 1], throws=[RABBIT, MISS]))
    table, epoch, after = away.table["table"], away.table["epoch"], away.events()[-1]["seq"]
    await away.send("roll", turn=1)
    await other.expect("rolled", turn=1)
    away.drop()
    while (await other.expect("seats"))["seats"][0]["connected"]:
        pass

    back = await server.again(away)
    await other.ask("roll", turn=2)
    assert back.welcome["table"] == table and await back.settle() == []
    resumed = await back.ask("resume", table=table, epoch=epoch, after=after)
    assert resumed["type"] == "resumed" and 0 < resumed["timeout_ms"] <= 600_000
    await back.refused("stale_turn", "roll", turn=1)
    await other.expect("seats", seq=resumed["seq"])
    assert back.events() == [event for event in other.events() if event["seq"] > after]
    assert (await back.snapshot())["state"]["columns"] == [2, 0]

    for stale in [dict(epoch=epoch + 1, after=after), dict(epoch=epoch, after=999), dict(after=after)]:
        assert (await back.ask("resume", table=table, **stale))["type"] == "table"
    await (await server.guest()).refused("not_at_table", "resume", table=table)


async def test_everyone_hears_the_same_events_with_no_gap(lab):
    server = await lab.server()
    clients, spectator = await private_game(server, script=dict(throws=[RABBIT] * 5)), await server.guest()
    seen = await spectator.ask("watch", table=clients[0].table["table"])
    assert seen["you"] == [] and timeless(seen["state"]) == timeless((await clients[0].snapshot())["state"])
    for emote in clients[0].welcome["server"]["emotes"]:
        await clients[1].ask("emote", emote=emote)
        await spectator.expect("emoted", seat=1, emote=emote)
    await clients[1].refused("bad_request", "emote", emote="free text")
    for kind, fields in [("emote", dict(emote="wow")), ("roll", {}), ("leave", {})]:
        await spectator.refused("not_at_table", kind, **fields)
    last = (await throw(clients, 5))[-1]
    await spectator.expect("rolled", seq=last["seq"])
    assert [event["seq"] for event in clients[0].events()] == list(range(1, last["seq"] + 1))
    for later in (clients[1], spectator):
        assert later.events() == clients[0].events()[later.table["seq"]:]

    await spectator.ask("unwatch")
    spectator.unread.clear()
    await clients[0].ask("emote", emote="wow")
    assert await spectator.settle() == []


async def test_a_private_table_is_found_by_its_code_as_people_type_it(lab):
    host, *friends = await guests(await lab.server(), 4)
    code = (await host.ask("create", mode="private", bots=1))["code"]
    for friend, typed in zip(friends, [f" {code.lower()}\n", f"{code[:3]}-{code[3:]}", " ".join(code)]):
        assert (await friend.ask("join", code=typed))["table"] == host.table["table"]
    await friends[0].ask("leave")
    assert (await friends[2].expect("table"))["you"] == [3]
    await friends[1].refused("not_allowed", "start")
    await host.ask("start", bots=2)
    await friends[0].refused("not_allowed", "join", code=code)
    assert len((await begin(host, *friends[1:]))["order"]) == 6


async def test_a_rematch_is_a_new_unranked_table_that_the_leader_opens(lab):
    server = await lab.server()
    host, friend = await private_game(server, ruleset="short", script=dict(order=[0, 1], throws=[MISS, GRAND_SLAM]))
    await throw([host, friend], 2)
    await host.expect("game_over", reason="grand_slam", leader=1)
    old, new = host.table, await host.ask("rematch")
    await friend.expect("rematch_offered", table=old["table"], name="Guest 0")
    assert (await friend.ask("rematch"))["table"] == new["table"] != old["table"]
    assert new["commitment"] != old["commitment"] and new["ruleset"] == old["ruleset"]
    assert (new["ranked"], new["scripted"]) == (False, False)
    assert (await begin(host, friend))["order"] == [1, 0]
    await host.refused("not_at_table", "leave", table=old["table"])


@pytest.mark.parametrize("dice, outcome", [(GRAND_SLAM, "grand_slam"), (SWEEP, "sweep")])
async def test_a_solo_player_takes_back_or_keeps_a_throw_that_ends_the_game(lab, dice, outcome):
    client = await (await lab.server()).guest()
    await client.ask("create", mode="solo", bots=1, script=dict(order=[0, 1], throws=[RABBIT, dice, dice]))
    assert (await begin(client))["next"] == dict(seat=0, turn=1, timeout_ms=None)
    await client.refused("not_allowed", "undo")
    await client.ask("roll")
    await client.expect("rolled", turn=2, seat=1, outcome=outcome, takeback=True, next=None)
    await client.refused("not_allowed", "stake", multiplier=1)
    assert (await client.snapshot())["state"]["takeback"]

    await client.ask("undo", turn=2)
    state = (await client.expect("undone"))["state"]
    assert (state["columns"], state["next"]["seat"], state["next"]["turn"]) == ([2, 0], 1, 3)
    await client.expect("rolled", turn=3, takeback=True)
    await client.refused("stale_turn", "undo", turn=2)
    await client.ask("keep")
    ending = await client.expect("game_over", reason=outcome)
    assert [standing["score"] for standing in ending["standings"]] == ([526, 2] if dice == SWEEP else [528, 0])


async def test_the_stream_takes_over_unspent_when_a_script_runs_out(lab):
    client = await (await lab.server()).guest()
    await local_game(client, script=dict(order=[1, 0], throws=[MISS]))
    assert (client.table["scripted"], client.table["ranked"]) == (True, False)
    throws = await throw([client], 2)
    await client.request("leave")  # Refused if that throw swept the table.
    ending = await client.expect("game_over")
    stream = Stream(bytes.fromhex(ending["secret"]), ["luck-0", "luck-0"])
    assert [(event["seat"], event["dice"]) for event in throws] == [(1, MISS), (0, stream.dice(6))]


async def test_leaving_a_local_game_ends_it_with_no_result(lab):
    client = await (await lab.server()).guest()
    await local_game(client)
    await client.ask("leave")
    await client.expect("game_over", reason="abandoned", standings=[], leader=None)
    assert client.events("left") == []


async def test_a_script_reaches_the_split_phase_and_the_lions_straight(lab):
    client = await (await lab.server()).guest()
    chick, straight = [4, 2, 3, 6, 1, 2], [1, 2, 3, 4, 5, 6]
    await local_game(client, script=dict(order=[0, 1], throws=[RABBIT] * 32 + [chick] * 64 + [straight] * 2))
    *_, before, split, chance = await throw([client], 97)
    assert (before["phase"], split["phase"]) == ("main", "split")
    assert (chance["outcome"], chance["animal"], chance["next"]["seat"]) == ("chance", "lion", chance["seat"])
    assert (await client.snapshot())["state"]["chance"] == dict(seat=0, animal="lion")
    await client.ask("roll")
    await client.expect("rolled", outcome="grand_slam", second=True, columns=528)
    await recorded(client)


async def test_a_table_that_cannot_be_made_is_refused_with_the_field_at_fault(lab):
    client = await (await lab.server()).guest()
    for field, request in [
        ("mode", {}), ("mode", dict(mode="online")), ("game", dict(mode="solo", game="chess")),
        ("bots", dict(mode="solo", bots=0)), ("bots", dict(mode="solo", bots=11)),
        ("bots", dict(mode="private", bots=10)), ("bots", dict(mode="solo", game="thirteen", bots=4)),
        ("names", dict(mode="local", names=["A"])), ("names", dict(mode="local", names=list("ABCDEFGHIJK"))),
        ("names[1]", dict(mode="local", names=["A", ""])), ("ruleset", dict(mode="solo", ruleset="nowhere")),
        ("mode", dict(mode="local", game="thirteen", names=["A", "B"])),
        ("speed", dict(mode="solo", options=dict(speed=2))),
        ("tie", dict(mode="solo", game="thirteen", options=dict(tie="suit"))),
        ("ties", dict(mode="solo", game="thirteen", options=dict(ties="banker"))),
        ("script.order", dict(mode="solo", script=dict(order=[0, 0]))),
        ("script.throws[1]", dict(mode="solo", script=dict(throws=[MISS, [7] * 6]))),
        ("deals[0]", dict(mode="solo", game="thirteen", script=dict(deals=[[["As"]]]))),
    ]:
        assert field in (await client.refused("bad_request", "create", **request))["message"]
    await client.ask("create", mode="solo")


async def test_a_seat_bars_the_same_requests_on_every_connection(lab):
    server = await lab.server()
    player, _ = await private_game(server)
    host = await server.guest()
    other = await host.ask("create", mode="private")
    for _ in range(3):
        player = await server.again(player)
        for kind, fields in [("watch", dict(table=other["table"])), ("join", dict(code=other["code"])), ("queue", {}),
                             ("cancel", {}), ("create", dict(mode="solo")), ("delete_account", {}),
                             ("login", dict(username="Anybody", password="any password"))]:
            assert (await player.refused("already_playing", kind, **fields))["table"] == player.welcome["table"], kind


async def test_a_forfeit_bars_the_queue_on_a_connection_that_never_came_to_the_table(lab):
    server = await lab.server(idle_timeout="2s", forfeit_cooldown="10m")
    clients = await ranked_game(server)
    first = clients[0].events("started")[0]["next"]["seat"]
    idler, other = clients[first], clients[1 - first]
    idler = await server.again(idler)
    while idler.socket.remote_address == other.socket.remote_address and lab.on_cluster:
        idler = await server.again(idler)
    await other.expect("game_over", reason="last_seat")
    await idler.refused("cooldown", "queue")
