"""The protocol's conventions, its routes, and a tour in which every message and error code comes up."""
import asyncio
import json
import re

import pytest

from compatibility.documents import misfits
from harness import schema, sockets
from harness.basics import ROOT
from harness.moves import (GRAND_SLAM, PASSWORD, account, begin, guests, local_game, match, private_game, recorded,
                           set_hands, throw)
from harness.server import http_get


async def test_the_subprotocol_is_echoed_when_offered_and_not_required(lab):
    server = await lab.server()
    assert (await server.guest(subprotocols=["chat", "weiqian.v1"])).socket.subprotocol == "weiqian.v1"
    assert (await server.guest()).socket.subprotocol is None


async def test_the_routes(lab):
    server = await lab.server()
    pages = [await asyncio.to_thread(http_get, server.port, path)
             for path in ("/", "/healthz", "/readyz?probe=1", "/ws", "/metrics")]
    assert [status for status, _ in pages] == [200, 200, 200, 426, 404]
    for name in ("schema.json", "schema.strict.json", "asyncapi.json"):
        served = await asyncio.to_thread(http_get, server.port, f"/{name}")
        assert served == (200, (ROOT / "protocol" / name).read_text())
    with pytest.raises(sockets.InvalidStatusCode, match="404"):
        await sockets.connect(server.url.removesuffix("ws") + "socket")


async def test_the_defaults_that_a_client_is_told(lab):
    server = await lab.server(no_rate_limit=None, bot_delay=None, sandbox=None, idle_timeout=None, ready_timeout=None)
    client = await server.guest()
    told = client.welcome["server"]
    assert (told["games"], told["sandbox"]) == (["weiqian", "thirteen"], False)
    assert told["limits"] == dict(message_bytes=8192, name_chars=24, messages_per_second=50, queue_window_ms=30_000,
                                  idle_timeout_ms=60_000, ready_timeout_ms=10_000, bot_delay_ms=1000,
                                  table_life_ms=7_200_000, solo_life_ms=604_800_000)
    assert "--sandbox" in (await client.refused("not_allowed", "create", mode="solo", script={}))["message"]
    # A node answers once it has stored the ticket.
    wait_ms = pytest.approx(25_000, abs=5000) if lab.on_cluster else 30_000
    assert await client.ask("queue", id=1) == dict(type="queued", re=1, game="weiqian", waiting=1, starts_in_ms=wait_ms)


async def test_an_id_comes_back_as_it_was_sent_and_only_it_earns_an_ok(lab):
    client = await (await lab.server()).guest()
    for given in [0, -1, 2**53 - 1, "", "7", '签"\\\n', "x" * 64]:
        assert await client.ask("ping", id=given) == dict(type="pong", re=given)
    for given in [2**53, 1.5, True, [1], "x" * 65]:
        await client.socket.send(json.dumps(dict(type="ping", id=given)))
        assert "`id`" in (await client.expect("error", code="bad_request"))["message"]

    await client.ask("create", mode="solo")
    await client.send("emote", emote="wow")
    await client.send("emote", emote="wow", id=None)
    await client.send("emote", emote="wow", id="third")
    await client.send("undo")
    await client.expect("error")
    assert [message["type"] for message in await client.settle()] == ["emoted"] * 3 + ["ok"]


async def test_unknown_fields_are_skipped_and_null_means_absent(lab):
    client = await (await lab.server()).connect()
    nulls = dict.fromkeys("token game bots names ruleset options script entropy turn table epoch after player".split())
    for request in [dict(type="hello", name="Peng"), dict(type="stats"),
                    dict(type="create", mode="local", names=["A", "B"]), dict(type="ready"), dict(type="roll")]:
        await client.socket.send(json.dumps(nulls | request | dict(id=request["type"], colour={"later": [1]})))
    # They were all sent behind the sign-in.
    for kind, reply in dict(hello="welcome", stats="stats", create="table", ready="ok", roll="ok").items():
        assert (await client.expect(re=kind))["type"] == reply


async def test_a_refused_request_changes_nothing_and_leaves_the_connection_open(lab):
    waiting, due = await private_game(await lab.server(), script=dict(order=[1, 0]))
    before = await due.snapshot()
    for text, code in [("", "bad_json"), ('{"type":"roll"', "bad_json"), ('{"type":"roll"} {}', "bad_json"),
                       ('{"type":"roll","turn":1e999}', "bad_json"), ('{"type":"\\ud800"}', "bad_json"),
                       ("[" * 4000 + "]" * 4000, "bad_request"), ("null", "bad_request"), ("{}", "bad_request"),
                       ('{"type":7}', "bad_request"), ('{"type":"ROLL"}', "unknown_type"),
                       ('{"type":"roll","turn":"1"}', "bad_request"), ('{"type":"auto"}', "bad_request")]:
        await due.socket.send(text)
        assert (await due.expect("error"))["code"] == code, text
    for turn in (0, 2, 2**53 - 1):
        await due.refused("stale_turn", "roll", turn=turn)
        await waiting.refused("stale_turn", "roll", turn=turn)
    await waiting.refused("not_your_turn", "roll", turn=1)
    await waiting.refused("not_your_turn", "roll")
    for kind, fields in [("roll", {}), ("leave", {}), ("auto", dict(on=True)), ("ready", {}), ("start", {}),
                         ("undo", {}), ("keep", {}), ("hint", {}), ("stake", dict(multiplier=1))]:
        await due.refused("not_at_table", kind, table="t_another", **fields)
    for kind, fields in [("queue", {}), ("cancel", {}), ("create", dict(mode="solo")), ("join", dict(code="AAAAAA"))]:
        await due.refused("already_playing", kind, **fields)
    assert (await due.snapshot())["seq"] == before["seq"]
    await due.ask("roll", turn=1.0, table=before["table"])


async def test_a_refusal_gives_its_reason_and_the_field_or_table_that_it_is_about(lab):
    host, late = await guests(await lab.server())
    error = await host.refused("bad_request", "create", mode="local", names=["A", " "])
    assert (error["reason"], error["field"]) == ("name_blank", "names[1]")
    table = await host.ask("create", game="thirteen", mode="private", bots=3)
    error = await late.refused("table_full", "join", code=table["code"])
    assert (error["reason"], error["table"]) == ("seats_taken", table["table"])
    await host.ask("start")
    error = await late.refused("not_allowed", "join", code=table["code"])
    assert (error["reason"], error["table"]) == ("seating_closed", table["table"])
    await host.ask("ready")
    assert (await host.refused("not_allowed", "stake", multiplier=1))["reason"] == "no_banker"


async def test_entropy_is_up_to_64_plain_characters(lab):
    client = await (await lab.server()).guest()
    await client.ask("create", mode="solo")
    for entropy in ["x" * 65, "a b", "签", "a+b="]:
        assert "`entropy`" in (await client.refused("bad_request", "ready", entropy=entropy))["message"]
    await client.ask("ready", entropy="Az09_-xx" * 8)
    await client.expect("started", entropy=["Az09_-xx" * 8, ""])


async def tour_of_accounts(server):
    visitor, owner = await server.connect(), await account(server, "Peng")
    await visitor.refused("not_signed_in", "queue")
    await visitor.refused("bad_token", "hello", token="guess")
    await visitor.refused("bad_login", "login", username="Nobody", password=PASSWORD)
    await visitor.refused("no_such_player", "stats", player="p_nobody")
    await visitor.refused("unknown_type", "dance")
    await visitor.refused("bad_request", "hello")
    await visitor.refused("bad_json", "ping", deep=[[[[[[[[]]]]]]]])
    await visitor.ask("hello", name="Hua")
    await visitor.refused("username_taken", "register", username="peng", password=PASSWORD)
    for kind in ("ping", "stats", "history", "leaderboard", "rules", "delete_account"):
        await visitor.ask(kind)
    await owner.ask("rename", name="阿鹏")
    await owner.ask("change_password", password=PASSWORD, new_password=PASSWORD)
    await owner.ask("logout")
    await owner.ask("login", username="Peng", password=PASSWORD)
    await server.command("admin", "notice", "Back soon")
    await owner.expect("notice", text="Back soon")
    await server.command("admin", "notice", "--pin", "Closing at ten")
    await owner.expect("notice", pinned=True)
    await server.command("admin", "unpin")
    await owner.expect("notice_withdrawn")
    await server.command("admin", "ban", "Peng")
    assert await owner.close_code() == 1008
    await visitor.refused("banned", "hello", token=owner.token)


async def tour_of_weiqian(server):
    first, second, third = await guests(server, 3)
    await first.ask("queue")
    await first.ask("cancel")
    await first.refused("not_at_table", "roll")
    await first.refused("not_allowed", "cancel")
    await first.refused("no_such_table", "join", code="AAAAAA")
    clients = await match([first, second])
    due = (await begin(*clients))["next"]["seat"]
    await third.ask("watch", table=first.table["table"], epoch=1, after=0)
    await third.ask("unwatch")
    await clients[due].refused("stale_turn", "roll", turn=9)
    await clients[1 - due].refused("not_your_turn", "roll")
    await first.refused("already_playing", "queue")
    await first.ask("emote", emote="oops")
    await first.ask("leave")
    await first.refused("cooldown", "queue")
    await recorded(first)
    await first.ask("replay", table=first.table["table"])

    await third.ask("create", mode="solo", script=dict(order=[0, 1], throws=[GRAND_SLAM] * 2))
    await begin(third)
    for kind, fields in [("roll", {}), ("undo", {}), ("roll", {}), ("auto", dict(on=True)), ("keep", {})]:
        await third.ask(kind, **fields)
    host, _ = clients = await private_game(server, script=dict(throws=[GRAND_SLAM]))
    await throw(clients)
    await host.ask("rematch")
    await clients[1].expect("rematch_offered")
    await host.ask("set_clock", idle_timeout_ms=0)
    await third.ask("join", code=host.table["code"])
    await host.ask("kick", seat=1)
    await host.ask("leave")
    await clients[1].expect("rematch_withdrawn")


async def tour_of_thirteen(server):
    banker, other = await private_game(server, game="thirteen", options=dict(scoring="banker"))
    await other.ask("stake", multiplier=2)
    await other.ask("hint")
    await other.ask("overview")
    await set_hands([banker, other])
    host, late = await guests(server)
    table = await host.ask("create", game="thirteen", mode="private", bots=3)
    await late.refused("table_full", "join", code=table["code"])


async def tour_of_a_tournament(server):
    [code] = re.findall(r"#enter/(\w+)", await server.command("admin", "tournament", "create", "Cup"))
    entrant = await server.guest()
    await entrant.refused("no_such_tournament", "enter_tournament", code="22222222")
    await entrant.ask("enter_tournament", code=code)
    await entrant.ask("leave_tournament")


async def tour_of_a_cluster(lab):
    database, nodes = await lab.postgres.new_database(), []
    for _ in range(2):
        node = lab.prepare(database, max_tables=1, queue_window="100ms", no_rate_limit=None, code_guess_rate="1/1h")
        node.settings["public_url"] = node.url
        nodes.append(await node.start())
    host, beside, afar = *await guests(nodes[0]), await nodes[1].guest()
    await beside.insist("queue")
    await beside.expect("no_match")
    await local_game(host)
    await beside.refused("unavailable", "create", mode="solo")
    assert (await afar.ask("watch", table=host.table["table"]))["url"] == nodes[0].url
    await afar.refused("no_such_table", "join", code="AAAAAA")
    await afar.refused("rate_limited", "join", code="AAAAAB")


async def test_every_message_and_error_code_of_the_schema_is_real(lab):
    server = await lab.server()
    await tour_of_accounts(server)
    await tour_of_weiqian(server)
    await tour_of_thirteen(server)
    await tour_of_a_tournament(server)
    await tour_of_a_cluster(lab)
    clients = [client for each in lab.servers + lab.proxies for client in each.clients]
    seen = [message for client in clients for message in client.seen]
    assert {kind for client in clients for kind in client.granted} == set(schema.REQUESTS)
    assert {message["type"] for message in seen} == set(schema.SERVER_MESSAGES)
    assert misfits(seen) == []
    errors = [message for message in seen if message["type"] == "error"]
    assert {error["code"] for error in errors} == set(schema.ERROR_CODES)
    assert {error["code"] for error in errors if "retry_in_ms" in error} == {"cooldown", "rate_limited", "unavailable"}
