"""Quitting moves nobody else's rating, and a game that nobody played is not kept."""
from harness.moves import RABBIT, account, begin, local_game, match, recorded, throw, totals


async def test_games_that_the_rival_quits_are_rated_as_they_play_out(each_lab):
    server = await each_lab.server()
    stayer = await account(server, "Stayer")
    for _ in range(40):
        rival = await server.guest()
        await begin(*await match([stayer, rival]))
        await rival.ask("leave")
        await recorded(stayer)
    assert await totals(stayer) == (40, 0)
    [entry] = (await stayer.ask("leaderboard"))["entries"]
    assert entry["games"] == 40 and 0 < entry["wins"] < 40  # Fair dice fail this once in 10^11 runs.


async def test_a_local_game_is_kept_only_once_somebody_has_moved(each_lab):
    server = await each_lab.server()
    client = await server.guest()
    for _ in range(3):
        await local_game(client)
        await client.ask("leave")
        await recorded(client)
        await client.refused("no_such_table", "replay", table=client.table["table"])

    await local_game(client, ruleset="short", script=dict(throws=[RABBIT]))
    await throw([client])
    await client.ask("leave")
    await recorded(client)
    assert [entry["table"] for entry in (await client.ask("history"))["entries"]] == [client.table["table"]]
    assert await server.rows("SELECT id FROM replays") == [{"id": client.table["table"]}]
    assert await server.rows("SELECT id FROM live_tables") == []
