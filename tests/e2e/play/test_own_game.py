"""examples/own-game, built against the installed package, gets all that the server does for a game."""
import asyncio
import itertools
import json

from harness import moves
from harness.actors.evening import Evening
from harness.api import Api, Contract
from harness.moves import play_by_overview
from harness.server import http_get
from verify import Stream

NEW, OLD = "own-game-server", "own-game-server-engine1"


async def all_show_palms(clients):
    """Plays a round that nobody takes, and returns the pot of the next."""
    playing = (await clients[0].snapshot())["state"]["round"]
    for client in clients:
        await client.ask("show", side="palm", round=playing)
    return (await clients[0].snapshot())["state"]["pot"]


async def come_back(server, clients):
    returned = [await server.again(client) for client in clients]
    for client in returned:
        await client.snapshot()
    return returned


async def tie_to_the_end(clients):
    """Returns the replay."""
    while (await clients[0].snapshot())["status"] != "over":
        await all_show_palms(clients)
    await moves.recorded(*clients)
    return await clients[0].ask("replay", table=clients[0].table["table"])


def pots_in(replay):
    return [event["pot"] for event in replay["events"] if event["type"] == "round_began"]


def dice_of(replay):
    """Each round's die, worked out from the secret. The three bots' coins are drawn after it."""
    stream = Stream(bytes.fromhex(replay["secret"]), replay["entropy"])
    return [[stream.below(n) for n in (6, 2, 2, 2)][0] + 1 for _ in range(5)]


async def test_the_server_offers_and_describes_its_own_game_alone(lab):
    server = await lab.server(program=NEW)
    player = await server.guest()
    assert [game["id"] for game in player.welcome["server"]["catalog"]] == ["palms"]
    assert (await player.ask("rules"))["sections"][0]["title"]["zh"] == "玩法"
    await player.refused("unknown_type", "roll")
    await player.refused("bad_request", "create", mode="solo", bots=1)
    operations = json.loads((await asyncio.to_thread(http_get, server.port, "/asyncapi.json"))[1])["operations"]
    assert "show" in operations and "roll" not in operations


async def test_bots_fill_a_solo_table(lab):
    player = await (await lab.server(program=NEW)).guest()
    table = await player.ask("create", mode="solo", options={"odd": "pays"})
    assert [seat["bot"] for seat in table["seats"]] == [False, True, True]
    await player.ask("ready")
    over = await play_by_overview(player)
    assert over["reason"] == "finished" and all(each["score"] <= 0 for each in over["standings"])
    assert len(player.events("revealed")) == 5


async def test_a_ranked_game_survives_a_crash_with_its_secret_and_counts(each_lab):
    server = await each_lab.server(program=NEW)
    clients = await moves.ranked_game(server, 3, "palms")
    await clients[0].ask("show", side="back")
    assert (await clients[1].expect("chosen"))["side"] is None

    await server.crash_and_restart()
    clients = await come_back(server, clients)
    assert [client.table["state"]["side"] for client in clients] == ["back", None, None]
    await clients[0].refused("not_your_turn", "show", side="palm")
    pot = clients[0].table["state"]["pot"]
    over, *_ = await asyncio.gather(*map(play_by_overview, clients))
    assert over["standings"][0] == {"seat": 0, "score": pot, "rank": 1, "won": True}

    await moves.recorded(*clients)
    assert [await moves.totals(client, game="palms") for client in clients] == [(1, 0), (0, 1), (0, 1)]
    replay = await clients[1].ask("replay", table=over["table"])
    assert (replay["engine"], replay["result"]["standings"]) == (2, over["standings"])
    await server.metric_reaches(1, "endings_total", game="palms", reason="finished")


async def test_an_upgrade_leaves_old_games_to_the_old_engine(lab):
    server = await lab.server(program=OLD)
    archivists = await moves.ranked_game(server, 3, "palms")
    archived = await tie_to_the_end(archivists)
    clients = await moves.ranked_game(server, 3, "palms")
    await all_show_palms(clients)
    await server.stop()

    server.program = NEW
    await server.start()
    clients = await come_back(server, clients)
    assert moves.timeless(await clients[0].ask("replay", table=archived["table"])) == moves.timeless(archived)
    # The new server stores the table, and must still mark it as the old engine's.
    await all_show_palms(clients)
    await server.crash_and_restart()
    upgraded = await tie_to_the_end(await come_back(server, clients))
    fresh = await tie_to_the_end(await moves.ranked_game(server, 3, "palms"))
    assert [replay["engine"] for replay in (archived, upgraded, fresh)] == [1, 1, 2]
    assert pots_in(upgraded) == dice_of(upgraded)
    assert pots_in(fresh) == list(itertools.accumulate(dice_of(fresh)))


async def test_an_old_server_refuses_a_newer_engines_games_and_leaves_them_whole(lab):
    server = await lab.server(program=NEW)
    archived = await tie_to_the_end(await moves.ranked_game(server, 3, "palms"))
    clients = await moves.ranked_game(server, 3, "palms")
    pot = await all_show_palms(clients)
    await server.stop()

    server.program = OLD
    await server.start()
    await moves.logged(server, "newer release")
    refusal = await (await server.guest()).refused("unavailable", "replay", table=archived["table"])
    assert "newer release" in refusal["message"]
    await server.stop()

    server.program = NEW
    await server.start()
    assert (await come_back(server, clients))[0].table["state"]["pot"] == pot


async def test_a_tournament_has_byes_and_a_full_final_where_every_table_seats_three(lab):
    server = await lab.server(program=NEW)
    api = await Api.of(server)
    api.contract = Contract(json.loads((await asyncio.to_thread(http_get, server.port, "/openapi.json"))[1]))
    async with Evening(api, [server], 4) as evening:
        assert (await api.get(f"{evening.path}/estimate"))["tables"] == [1, 1]
        await evening.start()
    draw = (await evening.audit())["draw"]
    assert [(len(each["tables"][0]["players"]), len(each["byes"])) for each in draw] == [(3, 1), (3, 0)]
