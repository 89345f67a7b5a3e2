"""The Python SDK's examples, and whole games played through it."""
import asyncio
import contextlib
import os
import re

import pytest

from harness.actors.python_sdk import any_move, host, site_with_api, solo
from harness.basics import ROOT, until
from harness.moves import GRAND_SLAM, PASSWORD, RABBIT, SWEEP, account, guests, timeless
from harness.players import pass_conformance, play_across_nodes, play_through_a_crash, run

EXAMPLES = ROOT / "examples/sdk"
GAMES = ["weiqian", "thirteen"]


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
    program = (EXAMPLES / "solo.py").read_text()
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


async def test_the_manuals_backend_works_and_is_typed(lab, python, backend):
    _, server, key, _ = await site_with_api(lab, backend)
    program = (EXAMPLES / "club.py").read_text()
    (lab.folder / "club.py").write_text(program.replace(":8080", f":{server.port}"))
    printed = await asyncio.to_thread(run, python, "club.py", cwd=lab.folder, env=os.environ | dict(KEY=key))
    assert printed.startswith("t_")
    (lab.folder / "mistaken.py").write_text(program.replace('"metadata"', '"metdata"'))
    report = run(python, "-m", "mypy", "--strict", "club.py", "mistaken.py", cwd=lab.folder, status=1)
    assert set(re.findall(r"(\S+):\d+: error", report)) == {"mistaken.py"}, report


async def test_the_manuals_member_plays_whether_seated_before_or_after_signing_in(lab, python, backend):
    site, server, _, api = await site_with_api(lab, backend)
    program = (EXAMPLES / "member.py").read_text()
    (lab.folder / "member.py").write_text(program.replace("ws://127.0.0.1:8080/ws", server.url))

    def play(member):
        env = os.environ | dict(JWT=site.jwt(sub=member))
        return asyncio.create_task(asyncio.to_thread(run, python, "member.py", cwd=lab.folder, env=env))

    async def has_signed_in():
        with contextlib.suppress(backend.ApiRefusal):
            return await api.get_player("external:7")

    early = play("7")
    await until(has_signed_in, "the first member to sign in")
    await api.create_table({"players": [{"external_id": member, "name": "Mei"} for member in "79"], "ruleset": "short"})
    for printed in await asyncio.gather(early, play("9")):
        assert "Verdict(fair=True" in printed
    run(python, "-m", "mypy", "--strict", "member.py", cwd=lab.folder)
