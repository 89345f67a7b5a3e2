"""The Python SDK, built as a wheel and installed outside the checkout."""
import asyncio
import importlib
import json
import os
import re
import shutil
import sys
from contextlib import AsyncExitStack
from datetime import datetime
from types import SimpleNamespace

import pytest

from harness.basics import ROOT, reserve_port, until
from harness.faulty_link import FaultyLink
from harness.moves import GRAND_SLAM, PASSWORD, RABBIT, SWEEP, account, guests, rows_of, timeless
from harness.players import pass_conformance, play_across_nodes, play_through_a_crash, run
from harness.site import Site

EXAMPLES = ROOT / "examples/sdk"
GAMES = ["weiqian", "thirteen"]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter of a virtual environment that has the wheel."""
    folder = tmp_path_factory.mktemp("python")
    shutil.copytree(ROOT / "sdk/python", folder / "source", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    run(sys.executable, "-m", "pip", "wheel", "--no-index", "--no-deps", "--no-build-isolation", "./source", cwd=folder)
    shutil.rmtree(folder / "source")
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "venv")
    run(folder / "venv/bin/python", "-m", "pip", "install", "--no-index", *folder.glob("*.whl"))
    return folder / "venv/bin/python"


@pytest.fixture(scope="module")
def sdk(python):
    sys.path.insert(0, str(next(python.parents[1].glob("lib/*/site-packages"))))
    return importlib.import_module("weiqian")


@pytest.fixture(scope="module")
def backend(sdk):
    return importlib.import_module("weiqian.backend")


def any_move(turn):
    if hasattr(turn, "cards"):
        return turn.arrange(**rows_of(turn.cards))
    return turn.stake(2) if hasattr(turn, "stake") else turn.roll() if hasattr(turn, "roll") else turn.keep()


def solo(sdk, client, game, **fields):
    fields |= dict(ruleset="short") if game == "weiqian" else dict(options={"scoring": "banker"})
    return client.create(sdk.games.MODELS[game], "solo", **fields)


async def host(sdk, client, game, others, **fields):
    """A private table with these other people, whose seating is still open."""
    session = await client.create(sdk.games.MODELS[game], "private", **fields)
    for other in others:
        await other.ask("join", code=session.table["code"])
    return session


def compare_with_snapshots(session):
    """A growing list of each snapshot that differs from what the events had made of the table."""
    differences, folded = [], session.table

    def compare(table, event):
        nonlocal folded
        if event is None and timeless(table) != timeless(folded):
            differences.append((folded, table))
        folded = table
    session.subscribe(compare)
    return differences


async def test_the_manuals_player_works_and_is_typed_and_a_misspelt_field_is_not(lab, python):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.S)[1]
    assert program in (ROOT / "sdk/python/README.md").read_text()
    (lab.folder / "player.py").write_text(program.replace("ws://127.0.0.1:8080/ws", (await lab.server()).url))
    assert "Verdict(fair=True" in await asyncio.to_thread(run, python, "player.py", cwd=lab.folder)

    mistakes = ['await client.request({"type": "roll", "trun": 3})', 'session.table["state"]["cards"]',
                '(await client.request({"type": "stats"}))["win"]', "await session.play(lambda turn: turn.roll())"]
    right = ['await client.request({"type": "roll", "turn": 3})', '(await client.request({"type": "stats"}))["wins"]']
    lines = program.replace("print(outcome.won, outcome.verdict)", "\n        ".join(right + mistakes)).splitlines()
    (lab.folder / "mistaken.py").write_text("\n".join(lines))
    report = run(python, "-m", "mypy", "--strict", "player.py", "mistaken.py", cwd=lab.folder, status=1)
    faulted = {(file, lines[int(number) - 1].strip()) for file, number in re.findall(r"(\S+):(\d+): error", report)}
    assert faulted == {("mistaken.py", mistake) for mistake in mistakes}, report


@pytest.mark.parametrize("example", ["dice.py", "cards.py"])
def test_the_examples_pass_conformance(python, example):
    pass_conformance(python, EXAMPLES / example)


@pytest.mark.own_setup("it builds its own cluster")
async def test_the_example_follows_its_table_to_another_node(lab, python):
    for printed in await play_across_nodes(lab, [python, EXAMPLES / "dice.py"]):
        assert "end='game_over'" in printed and "fair=True" in printed and "own_entropy=True" in printed


async def test_the_example_plays_on_after_a_crash(lab, python):
    assert "fair=True" in await play_through_a_crash(lab, [python, EXAMPLES / "cards.py"])


@pytest.mark.parametrize("game", GAMES)
async def test_the_state_is_the_servers_and_the_luck_is_fair_though_people_leave(lab, sdk, game):
    server = await lab.server()
    early, late = others = await guests(server)
    async with sdk.connect(server.url, name="Mei") as client:
        fields = dict(ruleset="short") if game == "weiqian" else dict(options={"scoring": "banker"})
        session = await host(sdk, client, game, others, bots=1, **fields)
        await session.request({"type": "start"})
        await early.ask("leave")  # Before `started`, which changes the order of play.
        await late.ask("auto", on=True)
        await late.ask("ready")
        differences, turns = compare_with_snapshots(session), []

        async def decide(turn):
            turns.append(turn)
            assert 500 < session.time_left_s <= 600
            if len(turns) == 2:
                await late.request("leave")
            await session.request({"type": "resume"})
            return any_move(turn)

        outcome = await session.play(decide)
        assert outcome.end == "game_over" and outcome.verdict.fair and outcome.verdict.own_entropy
        assert differences == []


async def test_a_throw_is_taken_back_and_a_later_one_kept(lab, sdk):
    async with sdk.connect((await lab.server()).url, name="Mei") as client:
        script = {"order": [0, 1], "throws": [RABBIT, RABBIT, SWEEP, GRAND_SLAM]}
        session = await client.create(sdk.games.WEIQIAN, "solo", script=script)
        differences = compare_with_snapshots(session)

        async def decide(turn):
            await session.request({"type": "resume"})
            return turn.undo() if hasattr(turn, "undo") and turn.last["outcome"] == "sweep" else any_move(turn)

        outcome = await session.play(decide)
        assert (outcome.result["reason"], outcome.won, outcome.verdict.why) == ("grand_slam", True, "scripted")
        assert differences == []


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


async def test_a_game_is_watched_left_to_another_process_and_played_again(lab, sdk):
    server = await lab.server()
    await account(server, "mei")
    async with sdk.connect(server.url, username="mei", password=PASSWORD) as first:
        session = await solo(sdk, first, "thirteen", bots=1)
        with pytest.raises(sdk.Refusal) as raised:
            await session.play(lambda turn: turn.arrange(["2c"] * 3, ["2c"] * 5, ["2c"] * 5))
        assert raised.value.code == "bad_request" and first.session is session
        async with sdk.connect(server.url, token=first.token) as second, sdk.connect(server.url, name="Ana") as ana:
            with pytest.raises(sdk.Closed, match="elsewhere"):
                await session.finished()
            watched = await ana.watch(session.table["table"])
            with pytest.raises(ValueError, match="plays thirteen"):
                watched.of(sdk.games.WEIQIAN)
            outcome = await second.session.play(any_move)
            assert (await watched.finished()).result == outcome.result and outcome.verdict.fair
            assert (await (await second.rematch(session)).play(any_move)).verdict.own_entropy


async def test_a_link_that_goes_silent_is_replaced(lab, sdk, monkeypatch):
    monkeypatch.setattr(sdk.link, "QUIET_S", 0.05)
    async with FaultyLink(await lab.server()) as link, sdk.connect(link.url, name="Mei") as client:
        def sent(kind):
            return [request["type"] for request in link.requests].count(kind)

        await until(lambda: sent("ping") > 1, "two pings")
        assert sent("hello") == 1
        monkeypatch.setattr(sdk.link, "ANSWER_S", 0.5)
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


async def test_a_host_waits_for_a_guest_and_starts_and_gives_up_a_rematch_to_which_nobody_comes(lab, sdk):
    url = (await lab.server()).url
    async with sdk.connect(url, name="Mei") as client:
        session = await host(sdk, client, "weiqian", [], ruleset="short")
        has_guest = asyncio.create_task(session.until(lambda table: len(table["seats"]) == 2))
        async with sdk.connect(url, name="Ana") as other:
            joined = await other.join(session.table["code"])
            assert await has_guest and joined.id == session.table["table"]
            await session.request({"type": "start"})
            await asyncio.gather(session.play(any_move), joined.play(any_move))
        assert not await session.until(lambda table: False)

        again = await client.rematch(session)
        assert not await again.until(lambda table: table["seating"] == "closed", timeout_s=0.01)
        assert (await again.leave()).end == "unseated"
        assert (await (await solo(sdk, client, "weiqian")).leave()).end == "game_over"
        with pytest.raises(TypeError, match="weiqian.games"):
            await client.create("thirteen", "solo")


async def site_with_api(lab, backend):
    site = await Site(lab).start()
    server = await lab.server(**site.secret_settings(), **site.webhook_settings())
    key = await server.command("admin", "key", "create", "site")
    return site, server, key, backend.Api(f"http://127.0.0.1:{server.port}", key=key)


async def test_a_site_seats_a_member_learns_the_result_both_ways_and_erases_them(lab, sdk, backend):
    site, server, _, api = await site_with_api(lab, backend)
    member, player = "a/b ?7", "external:a/b ?7"
    order = dict(players=[dict(external_id=member, name="金花")], bots=1, ruleset="short", metadata={"match": "第一"})
    opened = await api.create_table(order, idempotency_key="第一")
    assert await api.create_table(order, idempotency_key="第一") == opened
    table = opened["table"]
    with pytest.raises(backend.ApiRefusal) as raised:
        await api.create_table(order)
    assert (raised.value.status, raised.value.busy) == (409, [dict(player=opened["players"][0]["id"], table=table)])
    assert (await api.get_table(table))["status"] == "waiting"

    async with sdk.connect(server.url, jwt=site.jwt(sub=member)) as client:
        outcome = await client.session.play(any_move)
    await site.accepts(table)
    hook = backend.verify_webhook(site.webhook_secret, site.requests[0]["headers"], site.requests[0]["body"])
    page = await api.list_results(since=datetime(2020, 1, 1))
    assert (hook["id"], [hook["data"]]) == (site.requests[0]["headers"]["webhook-id"], page["entries"])
    assert (hook["data"]["reason"], hook["data"]["metadata"]) == (outcome.result["reason"], order["metadata"])
    assert (await api.list_results(cursor=page["next"]))["entries"] == []

    assert (await api.get_replay(table))["table"] == table
    assert (await api.get_history(player, limit=1))["entries"][0]["table"] == table
    assert (await api.get_player(player))["id"] == client.player["id"]
    assert (await api.get_leaderboard(game="thirteen"))["game"] == "thirteen"
    assert len((await backend.Api(f"http://127.0.0.1:{server.port}/").list_games())["games"]) == len(GAMES)
    await api.sign_player_out(player)
    await (await server.connect()).refused("bad_token", "hello", token=client.token)
    await api.delete_player(player)
    with pytest.raises(sdk.Refusal) as raised:
        await api.get_player(player)
    assert raised.value.code == "no_such_player"


async def test_an_organiser_runs_a_tournament_that_programs_play(lab, sdk, backend):
    site, server, _, api = await site_with_api(lab, backend)
    settings = dict(name="中秋", ruleset="short", table_size=2, break_ms=0)
    assert (await api.estimate_tournament(settings | dict(entrants=4)))["tables"] == [2, 1]
    created = await api.create_tournament(settings, idempotency_key="中秋")
    tournament, code = created["tournament"], created["code"]
    async with sdk.connect(server.url, name="Stopped") as stopped:
        await stopped.enter(code)
    async with AsyncExitStack() as stack:
        link = await stack.enter_async_context(FaultyLink(server))
        sleeper = await stack.enter_async_context(sdk.connect(link.url, name="Sleeper"))
        link.faults["enter_tournament"] = "lose_answer"
        asleep = await sleeper.enter(code)
        quitter, *others = [await stack.enter_async_context(sdk.connect(server.url, name=name)) for name in "ABC"]
        await (given_up := await quitter.enter(code)).leave()
        assert (await given_up.next_table(), quitter.entry) == (None, None)
        entries = [await other.enter(code) for other in others]
        entries.append((await stack.enter_async_context(sdk.connect(server.url, token=stopped.token))).entry)

        await api.add_entrants(code, dict(players=[dict(external_id="late", name="金花")]))
        assert (await api.rename_entrant(code, "external:late", dict(name="Late")))["name"] == "Late"
        await api.remove_entrant(tournament, "external:late")
        assert len((await api.list_entrants(tournament, limit=1))["entries"]) == 1
        assert (await api.get_tournament_estimate(tournament, entrants=8))["rounds"] == 3
        assert await api.start_round(tournament) == dict(tournament=tournament, round=1)
        assert len((await api.list_tournament_tables(tournament, round=1))["entries"]) == 2

        # The sleeper forfeits, and hears nothing more until all is over.
        await (await asleep.next_table()).leave()
        link.open.clear()
        link.cut()
        ends = await asyncio.gather(*(entry.of(sdk.games.WEIQIAN).play(any_move) for entry in entries))
        link.open.set()
        ends.append(await asleep.play(any_move))
    standings = (await api.get_standings(tournament))["entries"]
    assert sorted(end["you"]["rank"] for end in ends) == [each["rank"] for each in standings]
    assert (await api.get_tournament_progress(code))["champions"] == ends[-1]["champions"] == [standings[0]["name"]]
    assert len((await api.get_tournament(tournament))["draw"]) == 2
    assert (await api.list_tournaments(limit=1))["entries"][0]["tournament"] == tournament

    def results():
        hooks = [backend.verify_webhook(site.webhook_secret, each["headers"], each["body"]) for each in site.requests]
        return [hook["data"] for hook in hooks if hook["type"] == "tournament.finished"]
    await until(results, "the webhook")
    assert results()[0]["standings"] == standings


async def test_an_entry_ends_when_its_tournament_is_called_off(lab, sdk, backend):
    _, server, _, api = await site_with_api(lab, backend)
    code = (await api.create_tournament(dict(name="Cup", game="thirteen", format="swiss")))["code"]
    async with sdk.connect(server.url, name="Mei") as mei, sdk.connect(server.url, name="Ana") as ana:
        entry, _ = await mei.enter(code), await ana.enter(code)
        with pytest.raises(ValueError, match="plays thirteen"):
            entry.of(sdk.games.WEIQIAN)
        await api.start_round(code, dict(round=1))
        table = await entry.next_table()
        await api.adjudicate_table(table.id)
        assert (await table.finished()).result["reason"] == "adjudicated"
        assert await entry.until(lambda tournament: tournament["next_round_in_ms"])
        await api.cancel_tournament(code)
        assert (await entry.play(any_move))["status"] == "cancelled"


async def test_the_manuals_backend_works_and_is_typed(lab, python, backend):
    _, server, key, _ = await site_with_api(lab, backend)
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/sdk-backend.md").read_text(), re.S)[1]
    (lab.folder / "club.py").write_text(program.replace(":8080", f":{server.port}"))
    printed = await asyncio.to_thread(run, python, "club.py", cwd=lab.folder, env=os.environ | dict(KEY=key))
    assert printed.startswith("t_")
    (lab.folder / "mistaken.py").write_text(program.replace('"metadata"', '"metdata"'))
    report = run(python, "-m", "mypy", "--strict", "club.py", "mistaken.py", cwd=lab.folder, status=1)
    assert set(re.findall(r"(\S+):\d+: error", report)) == {"mistaken.py"}, report


async def test_a_webhook_that_is_altered_or_old_is_refused(lab, backend, monkeypatch):
    site, _, _, api = await site_with_api(lab, backend)
    table = (await api.create_table(dict(players=[dict(external_id="7", name="金花")], bots=1)))["table"]
    await api.end_table(table)
    await site.accepts(table)
    secret, headers, body = site.webhook_secret, site.requests[0]["headers"], site.requests[0]["body"]
    rotated = headers | {"webhook-signature": "v1,b2xk " + headers["webhook-signature"]}
    capitals = {name.title(): value for name, value in rotated.items()}
    assert backend.verify_webhook(secret + "\n", capitals, body.encode())["data"]["table"] == table
    for error, words, given in [
        (backend.BadWebhook, "signature", (secret, headers, body + " ")),
        (backend.BadWebhook, "signature", ("whsec_b3RoZXI=", headers, body)),
        (backend.BadWebhook, "signature", (secret, headers | {"webhook-id": "别的"}, body)),
        (backend.BadWebhook, "webhook-id", (secret, {}, body)),
        (TypeError, "not parsed", (secret, headers, json.loads(body))),
        (ValueError, "whsec_", ("", headers, body)),
    ]:
        with pytest.raises(error, match=words):
            backend.verify_webhook(*given)
    monkeypatch.setattr(backend.webhook, "time", SimpleNamespace(time=lambda: int(headers["webhook-timestamp"]) + 301))
    with pytest.raises(backend.BadWebhook, match="five minutes"):
        backend.verify_webhook(secret, headers, body)


async def test_a_call_whose_answer_is_lost_acts_once_and_one_that_cannot_work_names_its_cause(lab, backend):
    site, server, key, api = await site_with_api(lab, backend)
    calls = []

    async def lose_every_other_answer(near, to_near):
        calls.append(await near.readuntil(b"\r\n\r\n"))
        far, to_far = await asyncio.open_connection("127.0.0.1", server.port)
        body = await near.readexactly(int((re.findall(rb"Content-Length: (\d+)", calls[-1]) or [0])[0]))
        to_far.write(calls[-1][:-2] + b"Connection: close\r\n\r\n" + body)
        answer = await far.read()
        to_near.write(b"" if len(calls) % 2 else answer)
        to_near.close()
        to_far.close()

    port = reserve_port()
    async with await asyncio.start_server(lose_every_other_answer, "127.0.0.1", port):
        shaky = backend.Api(f"http://127.0.0.1:{port}", key=key)
        table = (await shaky.create_table(dict(players=[dict(external_id="7", name="Mei")], bots=1)))["table"]
        await shaky.end_table(table)
    assert (len(calls), (await api.get_table(table))["status"]) == (4, "over")
    await site.accepts(table)

    site.usual = 307
    for error, words, call in [
        (backend.ApiRefusal, "over", api.end_table(table)),
        (backend.ApiRefusal, "key", backend.Api(f"http://127.0.0.1:{server.port}", key="wrong").list_results()),
        (backend.Unreachable, f":{port}", backend.Api(f"http://127.0.0.1:{port}", patience_s=0).list_games()),
        (ValueError, "HTTP status 307", backend.Api(f"http://127.0.0.1:{site.port}", key=key).list_games()),
    ]:
        with pytest.raises(error, match=words):
            await call
    with pytest.raises(ValueError, match="not an address such as http"):
        backend.Api(server.url)


def test_the_backend_has_a_method_for_each_operation_of_the_api(backend):
    paths = json.loads((ROOT / "protocol/openapi.json").read_text())["paths"]
    operations = re.findall(r'"operationId": "(\w+)"', json.dumps(paths))
    methods = {name for name in vars(backend.Api) if not name.startswith("_")}
    assert methods == {re.sub("([A-Z])", r"_\1", operation).lower() for operation in operations}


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
