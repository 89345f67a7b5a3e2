"""Whole games of both kinds in every mode, and what is kept of them, on both databases."""
import math
from datetime import datetime, timedelta, timezone

import pytest

from harness.moves import (account, begin, finish, guests, local_game, match, private_game, ranked_game, recorded,
                           set_hands, throw, timeless, totals)
from verify import verify

GAMES = ["weiqian", "thirteen"]


def unnumbered(events):
    return [{key: value for key, value in timeless(event).items() if key not in ("seq", "cards", "rows")}
            for event in events if event["type"] not in ("seats", "emoted")]


async def checked_replay(client):
    """The replay of the client's game, once it is known to be the game that the client saw and to be fair."""
    table = client.table["table"]
    replay = await client.ask("replay", table=table)
    seen = [event for event in client.events() if event["table"] == table]
    assert unnumbered(replay["events"]) == unnumbered(seen)
    assert replay["commitment"] == client.table["commitment"]
    assert verify(replay) == sum(event["type"] in ("rolled", "showdown") for event in seen)
    return replay


@pytest.mark.parametrize("game", GAMES)
async def test_a_ranked_game_counts_and_outlives_a_restart(each_lab, game):
    server = await each_lab.server()
    clients = await ranked_game(server, 3, game)
    assert (clients[0].table["mode"], clients[0].table["ranked"]) == ("online", True)
    ending = await finish(clients)
    await recorded(*clients)
    replay = await checked_replay(clients[0])
    assert replay["entropy"] == ["luck-0", "luck-1", "luck-2"]
    total, threshold = (528, 176) if game == "weiqian" else (0, 0)
    assert sum(standing["score"] for standing in ending["standings"]) == total

    await server.stop()
    assert await clients[0].close_code() == 1001
    await server.start()
    for standing in ending["standings"]:
        client, won = await server.again(clients[standing["seat"]]), standing["score"] > threshold
        assert (client.id, client.welcome["table"]) == (clients[standing["seat"]].id, None)
        stats = await client.ask("stats", game=game)
        assert [stats[key] for key in ("games", "wins", "losses", "win_rate")] == [1, won, not won, won]
        assert await totals(client, game=GAMES[game == "weiqian"]) == (0, 0)
        [entry] = (await client.ask("history"))["entries"]
        assert (standing | dict(table=ending["table"], game=game, seats=3, replay=True)).items() <= entry.items()
        assert abs(datetime.fromisoformat(entry["ended_at"]) - datetime.now(timezone.utc)) < timedelta(minutes=10)
    assert timeless(await client.ask("replay", table=ending["table"])) == timeless(replay)
    assert (await client.snapshot())["result"] == replay["result"]


async def test_games_in_the_other_modes_are_in_the_history_but_not_the_totals(each_lab):
    server = await each_lab.server()
    host, friend = await private_game(server, ruleset="short")
    await finish([host, friend])
    played = [("weiqian", "private")]

    async def close(game, mode):
        await host.expect("game_over", table=host.table["table"])
        await recorded(host)
        assert not (await checked_replay(host))["ranked"]
        played.append((game, mode))

    await local_game(host, ruleset="short")
    assert host.table["you"] == [0, 1] and [seat["name"] for seat in host.table["seats"]] == ["金花", "阿鹏"]
    await throw([host], 10_000)
    await close("weiqian", "local")

    for game, mode, bots in [("weiqian", "solo", 10), ("thirteen", "solo", 3), ("thirteen", "private", 1)]:
        await host.ask("create", game=game, mode=mode, bots=bots, ruleset="short" if game == "weiqian" else None)
        assert [seat["bot"] for seat in host.table["seats"]] == [False] + [True] * bots
        if mode == "private":
            await host.ask("start")
        await begin(host)
        await host.ask("auto", on=True)
        while (last := [event for event in host.events() if event["type"] != "seats"][-1])["type"] != "game_over":
            if last.get("takeback"):
                await host.ask("keep")
            else:
                host.unread.append(await host.receive())
        await close(game, mode)

    assert [await totals(host, game=game) for game in GAMES] == [(0, 0), (0, 0)]
    pages = await host.pages("history", limit=2)
    assert [len(page) for page in pages] == [2, 2, 1]
    assert [(entry["game"], entry["mode"]) for entry in sum(pages, [])] == played[::-1]
    assert len((await host.ask("history", game="thirteen"))["entries"]) == 2
    await host.refused("bad_request", "history", cursor="page 2")


async def ranked_game_under_way(server, seats, throws):
    """Ranked dice cannot be scripted, so a game that an early sweep ends is passed over."""
    while True:
        clients = await ranked_game(server, seats)
        if (await throw(clients, throws))[-1]["next"]:
            return clients


async def test_a_forfeit_is_a_loss_and_returns_the_sticks(each_lab):
    server = await each_lab.server()
    leaver, *others = await ranked_game_under_way(server, seats=3, throws=12)
    before = (await leaver.snapshot())["state"]
    await leaver.ask("leave")
    left = await others[0].expect("left", seat=0, reason="quit", returned=before["sticks"][0], threshold=264)
    await recorded(leaver)
    assert await totals(leaver) == (0, 1) and leaver.events()[-1] == left
    assert (await leaver.refused("cooldown", "queue"))["retry_in_ms"] > 0

    await others[0].ask("leave")
    ending = await others[1].expect("game_over", reason="last_seat")
    assert [standing["seat"] for standing in ending["standings"] if standing["won"]] == [2]
    await recorded(*others)
    assert [await totals(client) for client in others] == [(0, 1), (1, 0)]
    await checked_replay(others[1])


async def test_the_dice_follow_from_the_secret_after_an_early_leaver_and_in_a_rematch(lab):
    leaver, *others = await match(await guests(await lab.server(), 3))
    await leaver.ask("leave")
    started = await begin(*others)
    assert (started["entropy"][0], len(started["opening"]), sorted(started["order"])) == ("", 3, [1, 2])
    await finish(others)
    await recorded(*others)
    await checked_replay(others[0])

    for client in others:
        await client.ask("rematch")
    started = await begin(*others)
    assert started["order"][0] == started["opener"] and not others[0].table["ranked"]
    await others[1].ask("leave")
    await recorded(others[0])
    await checked_replay(others[0])


async def test_a_seat_that_leaves_thirteen_fouls_that_hand_and_is_dealt_no_more(lab):
    leaver, *others = await ranked_game(await lab.server(), 3, "thirteen")
    await leaver.ask("leave")
    shown = (await set_hands(others))["seats"]
    assert (shown[0]["forfeit"], shown[0]["foul"]) == (True, True)
    assert [seat["seat"] for seat in (await set_hands(others))["seats"]] == [1, 2]
    assert (await finish(others))["standings"][-1]["seat"] == 0
    await recorded(*others)
    await checked_replay(others[0])


async def test_the_servers_own_clocks_end_a_wait_begin_a_game_and_kick_the_idle(lab):
    server = await lab.server(queue_window="100ms", ready_timeout="100ms", idle_timeout="200ms")
    clients = await guests(server)
    left_ms = (await clients[0].ask("queue"))["starts_in_ms"]
    assert left_ms <= 100 if lab.on_cluster else left_ms == 100  # A node answers once it has stored the ticket.
    await clients[0].expect("no_match")

    table = await clients[0].ask("create", mode="private")
    await clients[1].ask("join", code=table["code"])
    await clients[0].ask("start")
    started = await clients[0].expect("started", entropy=["", ""])
    assert started["next"]["timeout_ms"] == 200
    first, second = started["order"]
    await clients[second].expect("left", seat=first, reason="idle")
    await clients[second].expect("game_over", reason="last_seat", leader=second)


def wilson(wins, games, z=1.96):
    share = wins / games
    spread = z * math.sqrt(share * (1 - share) / games + z * z / (4 * games * games))
    return (share + z * z / (2 * games) - spread) / (1 + z * z / games)


async def test_the_leaderboard_lists_accounts_with_ten_games_by_their_wilson_bound(each_lab):
    server = await each_lab.server()
    accounts, guest = [await account(server, name) for name in ("金花", "Peng")], await server.guest()
    for _ in range(10):
        assert (await guest.ask("leaderboard", game="thirteen"))["entries"] == []
        clients = await match([*accounts, guest], "thirteen")
        await begin(*clients)
        await finish(clients)
        await recorded(*clients)

    visitor = await server.connect()
    entries = sum(await visitor.pages("leaderboard", game="thirteen", limit=1), [])
    assert {entry["player"] for entry in entries} == {client.id for client in accounts}
    assert entries[0]["rank"] == 1 and entries[0]["rating"] >= entries[1]["rating"]
    for entry in entries:
        wins, _ = await totals(visitor, game="thirteen", player=entry["player"])
        assert (entry["games"], entry["wins"], entry["win_rate"]) == (10, wins, wins / 10)
        assert entry["rating"] == pytest.approx(wilson(wins, 10), abs=1e-3)
    assert (await visitor.ask("leaderboard"))["entries"] == []

    await guest.ask("register", username="Latecomer", password="long enough")
    assert guest.id in [entry["player"] for entry in (await visitor.ask("leaderboard", game="thirteen"))["entries"]]
