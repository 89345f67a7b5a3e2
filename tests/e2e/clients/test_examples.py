"""The programs in examples/, run as the client guide says."""
import asyncio
import json
import subprocess
import sys

import pytest

from harness.basics import PATIENCE_S, ROOT, until
from harness.cluster import Cluster
from harness.faults.faulty_link import FaultyLink
from harness.moves import begin, finish, logged, private_game, recorded

BOTS = {"python": [sys.executable, ROOT / "examples/bot.py"], "javascript": ["node", ROOT / "examples/bot.mjs"]}


async def result_of(bot):
    printed, _ = await asyncio.to_thread(bot.communicate, timeout=3 * PATIENCE_S)
    assert bot.returncode == 0
    return json.loads(printed)


def run_verify(file, replay):
    file.write_text(json.dumps(replay))
    return subprocess.run([sys.executable, ROOT / "examples/verify.py", file], capture_output=True, text=True)


async def test_the_two_bots_play_each_other_within_the_default_limits(lab):
    server = await lab.server(no_rate_limit=None, queue_window="10m")
    bots = [lab.spawn(*words, server.url, stdout=subprocess.PIPE) for words in BOTS.values()]
    first, second = [await result_of(bot) for bot in bots]
    assert first["standings"] == second["standings"] and sorted(first["you"] + second["you"]) == [0, 1]
    assert sum(standing["score"] for standing in first["standings"]) == 528
    assert await server.metric("refusals_total") == 0


@pytest.mark.own_setup("it builds its own cluster")
async def test_both_bots_follow_their_table_to_another_node(lab):
    cluster = await Cluster(lab).start(queue_window="10m")
    *busy, free = cluster.nodes
    for node in busy:
        await cluster.burden(node)
    bots = [lab.spawn(*words, node.url, stdout=subprocess.PIPE) for words, node in zip(BOTS.values(), busy)]
    first, second = [await result_of(bot) for bot in bots]
    assert first["standings"] == second["standings"] and first["reason"] != "last_seat"
    await free.metric_reaches(1, "endings_total")


@pytest.mark.parametrize("language", BOTS)
async def test_a_bot_that_finds_nobody_plays_solo_and_comes_back_after_a_crash(lab, language):
    server = await lab.server(queue_window="50ms", bot_delay="10m")
    bot = lab.spawn(*BOTS[language], server.url, stdout=subprocess.PIPE)
    await until(lambda: server.rows("SELECT id FROM live_tables UNION SELECT id FROM replays"), "the bot's table")
    await logged(server, "table opened")
    server.settings["bot_delay"] = "0"
    await server.crash_and_restart()
    result = await result_of(bot)
    assert result["you"] == [0] and len(result["standings"]) == 2
    assert server.log.count("table opened") == 1


@pytest.mark.parametrize("language", BOTS)
@pytest.mark.parametrize("away", [False, True])
async def test_a_bot_that_has_forfeited_stops_though_the_game_goes_on(lab, language, away):
    server = await lab.server(queue_window="10m", idle_timeout="1s", bot_delay="10m")
    other = await server.guest()
    table = await other.ask("create", mode="private", game="thirteen", bots=1)
    await other.ask("auto", on=True)
    async with FaultyLink(server) as link:
        # The bot is seated at a game that it cannot play, and so runs out of time.
        link.replace = {"queue": {"type": "join", "code": table["code"]}}
        bot = lab.spawn(*BOTS[language], link.url, stdout=subprocess.PIPE)
        while len((await other.expect("seats"))["seats"]) < 3:
            pass
        await other.ask("start")
        await begin(other)
        if away:
            link.open.clear()
            link.cut()
        await other.expect("left")
        link.open.set()
        assert (await result_of(bot))["you"] == [2]


@pytest.mark.parametrize("game, ruleset", [("weiqian", "short"), ("thirteen", None)])
async def test_verify_passes_a_real_replay_and_fails_an_altered_one(lab, game, ruleset):
    clients = await private_game(await lab.server(), game=game, ruleset=ruleset)
    await finish(clients)
    await recorded(*clients)
    replay, file = await clients[0].ask("replay", table=clients[0].table["table"]), lab.folder / "replay.json"
    checked = len(clients[0].events("rolled" if game == "weiqian" else "showdown"))
    assert run_verify(file, replay).stdout == f"{checked} throws or hands follow from the secret\n"

    events = json.loads(json.dumps(replay["events"]))
    last = events[-2]
    if game == "weiqian":
        last["dice"][0] = last["dice"][0] % 6 + 1
    else:
        last["seats"][0]["back"] = last["seats"][1]["back"]
    for alteration in [dict(events=events), dict(secret="0" * 64), dict(entropy=["luck-0", "other"])]:
        done = run_verify(file, replay | alteration)
        assert done.returncode == 1 and "but should be" in done.stderr
