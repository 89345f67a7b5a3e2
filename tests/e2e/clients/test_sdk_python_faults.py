"""The Python SDK over a link that breaks, with a server that lies, and with listeners that raise."""
import asyncio

import pytest

from harness.actors.python_sdk import any_move, host, site_with_api, solo
from harness.basics import reserve_port, until
from harness.faults.faulty_link import FaultyLink
from harness.moves import guests


@pytest.mark.parametrize("fault", ["lose", "lose_answer", {"code": "unavailable", "retry_in_ms": 10}], ids=str)
async def test_a_request_that_meets_a_fault_acts_once(lab, sdk, fault):
    server, turns = await lab.server(), []
    async with FaultyLink(server) as link:
        link.faults = dict.fromkeys(["hello", "create", "ready", "resume", "stake", "arrange", "stats"], fault)
        async with sdk.connect(link.url, name="Mei") as client:
            session = await solo(sdk, client, "thirteen", bots=1)
            outcome = await session.play(lambda turn: turns.append(turn) or any_move(turn))
            assert (await client.request({"type": "stats"}))["games"] == 0
    assert outcome.verdict == sdk.Verdict(True, draws=2, own_entropy=True)
    assert len(turns) == 3 and link.faults.keys() <= {"resume"} and server.log.count("table opened") == 1


async def test_a_request_that_could_act_twice_is_not_repeated(lab, sdk):
    async with FaultyLink(await lab.server()) as link, sdk.connect(link.url, name="Mei") as client:
        session = await solo(sdk, client, "weiqian")
        for request in [{"type": "emote", "emote": "wow"}, {"type": "roll"}]:
            link.faults = {request["type"]: "lose"}
            with pytest.raises(sdk.Refusal) as raised:
                await session.request(request)
            assert raised.value.code == "offline"
        link.faults = {"leave": "lose_answer"}
        assert (await session.leave()).result["reason"] == "abandoned"


async def test_the_queue_is_entered_again_after_a_cut_and_left_on_cancelling(lab, sdk):
    server = await lab.server(queue_window="10m")
    other, queued = await server.guest(), asyncio.Queue()

    def note(message):
        if message["type"] == "queued" and "re" in message:
            queued.put_nowait(message)

    async with FaultyLink(server) as link, sdk.connect(link.url, name="Mei", on_message=note) as client:
        waiting = asyncio.create_task(client.queue(sdk.games.THIRTEEN))
        await queued.get()
        waiting.cancel()
        await asyncio.wait([waiting])
        waiting = asyncio.create_task(client.queue(sdk.games.WEIQIAN, seats=2))
        await queued.get()
        link.cut()
        await queued.get()
        await other.ask("queue", seats=2)
        assert (await waiting).table["table"] == (await other.expect("table"))["table"]


async def test_a_seat_that_was_won_as_the_link_went_is_found(lab, sdk):
    server = await lab.server(queue_window="10m")
    other = await server.guest()
    await other.ask("queue", seats=2)
    async with FaultyLink(server) as link, sdk.connect(link.url, name="Mei") as client:
        link.faults = {"queue": "lose_answer"}
        link.alter = lambda message: message["type"] == "welcome" and message.update(table=None)
        session = await client.queue(sdk.games.WEIQIAN, seats=2)
        assert session.table["table"] == (await other.expect("table"))["table"]


@pytest.mark.parametrize("people, why", [(2, None), (3, "no_secret")])
@pytest.mark.parametrize("away", [False, True])
async def test_timing_out_finishes_the_session(lab, sdk, people, why, away):
    # The others are on `auto`, whose pause keeps their game going after the player's time is up.
    server = await lab.server(idle_timeout="1s", bot_delay="10m")
    others = await guests(server, people - 1)
    async with FaultyLink(server) as link, sdk.connect(link.url, name="Mei") as client:
        session = await host(sdk, client, "thirteen", others)
        for other in others:
            await other.ask("auto", on=True)
        await session.request({"type": "start"})
        for other in others:
            await other.ask("ready")
        await others[0].expect("started")
        if away:
            link.open.clear()
            link.cut()
        playing = asyncio.create_task(session.play(lambda turn: asyncio.Event().wait()))
        await others[0].expect("left")
        link.open.set()
        outcome = await playing
        assert (outcome.end, outcome.won, outcome.verdict.why, client.session) == ("forfeit", False, why, None)


async def test_seats_that_move_up_and_a_kick_while_away(lab, sdk):
    server = await lab.server()
    owner, other = await guests(server)
    code = (await owner.ask("create", mode="private"))["code"]
    await other.ask("join", code=code)
    async with FaultyLink(server) as link, sdk.connect(link.url, name="Mei") as client:
        session = await client.join(code)
        link.alter = lambda message: message["type"] == "table" and message.update(type="never_came", seq=None)
        await other.ask("leave")
        await until(lambda: session.table["you"] == [1], "the seat to move up")
        link.open.clear()
        link.cut()
        await owner.ask("kick", seat=1)
        link.open.set()
        unchecked = sdk.Verdict(None, why="not_started")
        assert await session.finished() == sdk.TableOutcome("unseated", None, False, unchecked)


FORGERIES = [
    ("weiqian", "commitment", "game_over", lambda message: message.update(secret="0" * 64)),
    ("weiqian", "entropy", "started", lambda message: message.update(entropy=["theirs", ""])),
    ("weiqian", "order", "started", lambda message: message["order"].reverse()),
    ("weiqian", "draw", "rolled", lambda message: message.update(dice=[7 - die for die in message["dice"]])),
    ("thirteen", "draw", "showdown", lambda message: message["seats"][0].update(back=message["seats"][1]["back"])),
    ("thirteen", "record", "table", lambda message: message["state"].update(hand=9, cards=["2c"])),
]


async def test_each_forgery_is_named(lab, sdk):
    async with FaultyLink(await lab.server()) as link, sdk.connect(link.url, name="Mei") as client:
        for game, fault, kind, forge in FORGERIES:
            link.alter = lambda message: message["type"] == kind and forge(message)
            outcome = await (await solo(sdk, client, game, bots=1)).play(any_move)
            assert outcome.verdict == sdk.Verdict(False, fault)


async def test_a_link_that_goes_silent_is_replaced(lab, sdk, monkeypatch):
    monkeypatch.setattr(sdk.transport.link, "QUIET_S", 0.05)
    async with FaultyLink(await lab.server()) as link, sdk.connect(link.url, name="Mei") as client:
        def sent(kind):
            return [request["type"] for request in link.requests].count(kind)

        await until(lambda: sent("ping") > 1, "two pings")
        assert sent("hello") == 1
        monkeypatch.setattr(sdk.transport.link, "ANSWER_S", 0.5)
        link.faults = {"stats": "silence"}
        assert (await client.request({"type": "stats"}))["games"] == 0
        assert sent("hello") > 1


async def test_a_failure_to_sign_in_names_its_cause(lab, sdk):
    url, nowhere = (await lab.server()).url, f"ws://127.0.0.1:{reserve_port()}/ws"
    for address, options, error, words in [
        (nowhere, dict(name="Mei", patience_s=0), sdk.Unreachable, f"cannot reach a Weiqian server at {nowhere}"),
        (url.replace("ws:", "http:"), dict(name="Mei"), ValueError, "not an address"),
        (url, dict(name="Mei", token="forgotten"), sdk.Refusal, "token"),
        (url, dict(name=" "), sdk.Refusal, "name"),
        (url, dict(username="mei"), TypeError, "password"),
    ]:
        with pytest.raises(error, match=words):
            async with sdk.connect(address, **options):
                pass


@pytest.mark.parametrize("at", ["rolled", "game_over"])
async def test_what_a_listener_raises_comes_out_of_play_and_stops_the_client(lab, sdk, at):
    async with sdk.connect((await lab.server()).url, name="Mei") as client:
        session = await solo(sdk, client, "weiqian")
        session.subscribe(lambda table, event: event and event["type"] == at and 1 / 0)
        for wait in session.play(any_move), client.request({"type": "stats"}):
            with pytest.raises(ZeroDivisionError):
                await wait


async def test_an_async_listener_runs_to_its_end_and_what_it_raises_is_not_lost(lab, sdk):
    url, heard, awaited = (await lab.server()).url, [], []

    async def note(message):
        await asyncio.sleep(0.01)
        awaited.append(message["type"])

    async with sdk.connect(url, name="Mei", on_message=note) as client:
        session = await solo(sdk, client, "weiqian")

        async def ask(table, event):
            if event and event["type"] == "started":
                heard.append((await client.request({"type": "ping"}))["type"])
        session.subscribe(ask)
        await session.play(any_move)
    assert heard == ["pong"] and "game_over" in awaited

    for at in "rolled", "game_over":
        async def fail(table, event):
            await asyncio.sleep(0.01)
            assert not event or event["type"] != at, "my bug"

        with pytest.raises(AssertionError, match="my bug"):
            async with sdk.connect(url, name="Mei") as client:
                session = await solo(sdk, client, "weiqian")
                session.subscribe(fail)
                await session.play(any_move)


async def test_a_fresh_jwt_is_asked_for_when_the_token_is_refused_and_not_before(lab, sdk, backend):
    site, server, _, api = await site_with_api(lab, backend)
    jwts = [site.jwt(), site.jwt(), site.jwt(exp=1)]

    async def fresh_jwt():
        return jwts.pop(0)

    async with FaultyLink(server) as link, sdk.connect(link.url, jwt=fresh_jwt) as client:
        async def reconnect(revoked):
            link.open.clear()
            link.cut()
            if revoked:
                await api.sign_player_out(player)
            link.open.set()
            await client.request({"type": "stats"})
            return client.player["id"], len(jwts)

        player = client.player["id"]
        assert await reconnect(revoked=False) == (player, 2)
        assert await reconnect(revoked=True) == (player, 1)
        with pytest.raises(sdk.Refusal, match="expired"):
            await reconnect(revoked=True)
