"""Thirteen over the wire: scripted deals, the options, refused arrangements, and who may see which card."""
import json
import re

from compatibility import documents
from harness.basics import ROOT
from harness.moves import begin, guests, logged, private_game, rows_of, set_hands, timeless
from verify import DECK

# Seat 0 wins the back row and loses the other two.
ROWS = [dict(front="2c 3d 5h", middle="7c 7d 9h Js Kc", back="Ac Ad Ah 4s 4c"),
        dict(front="6c 6d 2h", middle="8c 8d 8h 3s Qc", back="Tc Td Th 9s 9c")]
ROWS = [{row: cards.split() for row, cards in rows.items()} for rows in ROWS]
DEAL = [sum(rows.values(), []) for rows in ROWS]
# It beats seat 0 in every row, each with a bonus under `fujian`.
LOADED = dict(front="3c 3h 3s".split(), middle="8c 8d 8h 6c 6d".split(), back="Tc Td Th Ts 9c".split())
UNDEALT = [card for card in DECK if card not in DEAL[0] + DEAL[1]]


def cards_in(text):
    return set(re.findall(r"\b[2-9TJQKA][cdhs]\b", text))


async def test_a_banker_game_pays_each_row_times_the_multiplier(lab):
    banker, other = await private_game(await lab.server(), game="thirteen", script=dict(deals=[DEAL, DEAL]),
                                       options=dict(scoring="banker", ties="banker"))
    await other.expect("staking", hand=1, banker=0)
    await banker.refused("not_your_turn", "stake", multiplier=2)
    await other.refused("bad_request", "stake", multiplier=6)
    await other.ask("stake", multiplier=3, hand=1)
    await banker.expect("staked", seat=1, multiplier=3)
    for client, cards, rows in zip([banker, other], DEAL, ROWS):
        await client.expect("dealt", hand=1, cards=cards)
        await client.ask("arrange", **rows)
    payments = (await banker.expect("showdown", hand=1))["payments"]
    assert [(paid["row"], paid["from"], paid["points"]) for paid in payments] == [
        ("front", 0, 3), ("middle", 0, 6), ("back", 1, 9)]

    await banker.expect("staking", hand=2, banker=1)
    await banker.refused("stale_turn", "stake", multiplier=1, hand=1)
    await banker.ask("stake", multiplier=2)
    await banker.ask("arrange", front=ROWS[0]["front"], middle=ROWS[0]["back"], back=ROWS[0]["middle"])
    await other.ask("arrange", **ROWS[1])
    shown = (await banker.expect("showdown", hand=2))["seats"]
    assert [(seat["foul"], seat["points"]) for seat in shown] == [(True, -12), (False, 12)]
    await banker.expect("game_over", reason="finished", standings=[dict(seat=1, score=12, rank=1, won=True),
                                                                   dict(seat=0, score=-12, rank=2, won=False)])


async def test_a_natural_wins_however_it_is_set(lab):
    hearts = [card for card in DECK if card[1] == "h"]
    plain = "2c 3d 5s 7c 7d 9d Js Kc Ac Ad As 4s 4c".split()
    clients = await private_game(await lab.server(), game="thirteen", script=dict(deals=[[hearts, plain]]))
    shown = (await set_hands(clients))["seats"]
    assert [(seat["natural"], seat["points"]) for seat in shown] == [("suited_dragon", 26), (None, -26)]


async def test_fujian_with_a_horse_pays_in_parts_that_a_released_client_can_read(lab):
    clients = await private_game(await lab.server(), game="thirteen", ruleset="fujian", options=dict(horse="8h"),
                                 script=dict(deals=[[DEAL[0], sum(LOADED.values(), [])]]))
    hint = await clients[1].ask("hint")
    assert hint["settings"][0] == {row: hint[row] for row in LOADED} | dict(good_for="points")
    for client, rows in zip(clients, [ROWS[0], LOADED]):
        await client.ask("arrange", **rows)
    showdown = await clients[0].expect("showdown")
    assert [(paid["row"], paid["points"]) for paid in showdown["payments"]] == [
        ("front", 12), ("middle", 8), ("back", 16)]
    assert {part["for"]: part["points"] for part in showdown["payments"][2]["parts"]} == dict(
        base=1, bonus=3, shot=4, horse=8)
    assert [(seat.get("horse"), seat["points"]) for seat in showdown["seats"]] == [(None, -36), ("8h", 36)]
    assert documents.misfits(clients[1].seen) == []


async def test_the_manuals_ruleset_is_offered_and_scored(lab, tmp_path):
    manual = (ROOT / "docs/operators/rulesets.md").read_text().partition("## Thirteen")[2]
    (tmp_path / "rulesets").mkdir()
    (tmp_path / "rulesets/club.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", manual)[1])
    clients = await private_game(await lab.server(rulesets=tmp_path / "rulesets"), game="thirteen", ruleset="club",
                                 script=dict(deals=[[DEAL[0], sum(LOADED.values(), [])]]))
    assert (await clients[0].snapshot())["state"]["hands"] == 8
    for client, rows in zip(clients, [ROWS[0], LOADED]):
        await client.ask("arrange", **rows)
    assert [seat["points"] for seat in (await clients[0].expect("showdown"))["seats"]] == [-12, 3 + 2 + 4 + 3]


async def test_a_wrong_arrangement_is_refused_by_name_and_the_hint_is_accepted(lab):
    client, other = await private_game(await lab.server(), game="thirteen", script=dict(deals=[DEAL]))
    for named, front in [("6c", ["2c", "3d", "6c"]), ("3d", ["2c", "3d", "3d"]), ("front", ["2c", "3d"]),
                         ("10h", ["2c", "3d", "10h"])]:
        assert named in (await client.refused("bad_request", "arrange", **ROWS[0] | dict(front=front)))["message"]
    await client.refused("not_allowed", "roll", **ROWS[0])
    hint = await client.ask("hint")
    await client.ask("arrange", **{row: hint[row] for row in ROWS[0]})
    assert (await client.request("arrange", **ROWS[0]))["type"] == "error"
    await other.ask("arrange", **ROWS[1])
    assert not (await client.expect("showdown"))["seats"][0]["foul"]
    await client.refused("stale_turn", "arrange", hand=1, **ROWS[0])


async def heard_before_the_showdown(lab, hidden):
    """All that seat 0, a spectator and the log get while seat 1 holds `hidden`, without what is random anyway."""
    server = await lab.server(log_level="debug")
    player, holder, spectator = await guests(server, 3)
    table = await player.ask("create", game="thirteen", mode="private", script=dict(deals=[[DEAL[0], hidden]]))
    await holder.ask("join", code=table["code"])
    await player.ask("start")
    await spectator.ask("watch", table=table["table"])
    await begin(player, holder)
    await holder.refused("bad_request", "arrange", **rows_of(hidden[1:] + DEAL[0][:1]))
    await holder.ask("hint")
    await holder.ask("arrange", **rows_of(hidden))
    for client, again in [(player, "resume"), (spectator, "watch")]:
        await client.expect("arranged", seat=1)
        await client.ask(again, table=table["table"], epoch=table["epoch"], after=table["seq"] + 2)
        await client.ask(again, table=table["table"])
        await client.refused("not_allowed", "replay", table=table["table"])
        await client.request("hint")
        await client.request("arrange", **rows_of(DEAL[0][1:] + DEAL[1][:1]))
    await logged(server, "table opened")
    await server.stop()

    heard = [json.dumps(timeless(client.seen[1:])) for client in (player, spectator)]
    for random in [table["table"], table["code"], table["commitment"], player.id, holder.id]:
        heard = [text.replace(random, "") for text in heard]
    return *heard, server.log


async def test_no_message_and_no_log_line_depends_on_a_hidden_hand(lab):
    player, spectator, log = await heard_before_the_showdown(lab, DEAL[1])
    assert cards_in(player) == {*DEAL[0], DEAL[1][0]}, "its own cards, and the one that it named itself"
    assert cards_in(spectator) == cards_in(log) == set()
    assert (await heard_before_the_showdown(lab, UNDEALT[:13]))[:2] == (player, spectator)


async def test_the_secret_stays_out_of_messages_and_the_log_until_the_end(lab):
    server = await lab.server(log_level="debug")
    clients = await private_game(server, game="thirteen")
    await set_hands(clients)
    await clients[0].snapshot()
    before = json.dumps(clients[0].seen)
    await clients[1].ask("leave")
    secret = (await clients[0].expect("game_over"))["secret"]
    await logged(server, "game over")
    assert secret not in before + server.log and cards_in(server.log) == set()
