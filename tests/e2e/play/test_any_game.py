"""The catalog and `overview` are enough to play a game that a client knows nothing of."""
import asyncio

import pytest

from harness.moves import play_by_overview


async def test_the_catalog_agrees_with_the_lists_of_games_and_rulesets(lab):
    offered = (await (await lab.server()).guest()).welcome["server"]
    assert [game["id"] for game in offered["catalog"]] == offered["games"]
    listed = [{"game": game["id"], **ruleset} for game in offered["catalog"] for ruleset in game["rulesets"]]
    assert listed == offered["rulesets"]
    weiqian, thirteen = offered["catalog"]
    assert weiqian["modes"]["solo"] == {"min_seats": 2, "max_seats": 11} and weiqian["options"] == []
    assert set(thirteen["modes"]) == {"online", "private", "solo"}
    assert {option["id"]: option["default"] for option in thirteen["options"]} == {
        "ties": "push", "scoring": "all", "horse": "none"}


@pytest.mark.parametrize("table", [dict(game="weiqian", ruleset="short"),
                                   dict(game="thirteen", options={"scoring": "banker"})])
async def test_a_game_is_played_to_its_end_by_its_choices(lab, table):
    player = await (await lab.server()).guest()
    await player.ask("create", mode="solo", **table)
    waiting = await player.ask("overview")
    assert (waiting["awaited"], waiting["summary"], waiting["choices"]) == ([], [], [])
    await player.ask("ready")
    over = await play_by_overview(player)
    last = await player.ask("overview", table=over["table"])
    assert last["scores"] == [each["score"] for each in sorted(over["standings"], key=lambda each: each["seat"])]
    assert (last["seq"], last["awaited"], last["choices"]) == (over["seq"], [], [])


async def test_a_spectator_gets_no_cards_and_a_stranger_nothing(lab):
    server = await lab.server()
    player, other = await asyncio.gather(server.guest(), server.guest())
    table = (await player.ask("create", mode="solo", game="thirteen"))["table"]
    await player.ask("ready")
    cards = (await player.expect("dealt"))["cards"]
    assert " ".join(cards) in (await player.ask("overview"))["summary"][-1]["en"]
    await other.refused("not_at_table", "overview")
    await other.refused("not_at_table", "overview", table=table)
    await other.ask("watch", table=table)
    seen = await other.ask("overview")
    assert player.seat in seen["awaited"] and seen["choices"] == []
    assert [line["en"] for line in seen["summary"]] == ["Hand 1 of 4"]
