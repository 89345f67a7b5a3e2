"""A tournament's draw is worked out again: here, from docs/organisers/tournaments.md alone, and by `weiqian verify`."""
import copy
import hashlib
import json
import math
from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from harness.actors.crowd import play_tournament
from harness.actors.terminal import Device
from harness.api import Api
from verify import Stream


def lots(secret, number, field):
    ids = sorted(field, key=str.encode)
    stream = Stream(secret, [str(number), hashlib.sha256("".join(f"{each}\n" for each in ids).encode()).hexdigest()])
    for n in range(len(ids), 1, -1):
        while (drawn := 256 * next(stream.bytes) + next(stream.bytes)) >= 65536 - 65536 % n:
            pass
        ids[n - 1], ids[drawn % n] = ids[drawn % n], ids[n - 1]
    return ids


def swiss_totals(rounds):
    """Each player's points, and then what parts equal ones."""
    points, margins = defaultdict(Fraction), defaultdict(Fraction)
    for each in rounds:
        for player in each["byes"]:
            points[player] += 50
        for table in each["tables"]:
            ranks, scores = ([seat[field] for seat in table["results"]] for field in ("rank", "score"))
            for player, own in zip(table["players"], table["results"]):
                above = sum(own["rank"] < rank for rank in ranks) + Fraction(ranks.count(own["rank"]) - 1, 2)
                points[player] += 0 if own["left"] else 100 * above / (len(ranks) - 1)
                margins[player] += own["score"] - Fraction(sum(scores), len(scores))
    return lambda player: (points[player], margins[player])


def draw(settings, secret, earlier, field):
    """The tables and the byes of the next round."""
    drawn = lots(secret, len(earlier) + 1, field)
    order = sorted(drawn, key=swiss_totals(earlier), reverse=True) if settings["format"] == "swiss" else list(drawn)
    count = math.ceil(len(order) / settings["table_size"])
    count -= count * settings["min_table_size"] > len(order)
    had, byes = Counter(player for each in earlier for player in each["byes"]), []
    while len(order) > count * settings["table_size"]:
        byes.append(min(reversed(order), key=had.__getitem__))
        order.remove(byes[-1])
    tables = []
    for left in range(count, 0, -1):
        size = math.ceil(len(order) / left)
        tables.append(sorted(order[:size], key=drawn.index))
        del order[:size]
    return tables, byes


def going_on(settings, last):
    for table in last["tables"]:
        places = min(settings["advance"], len(table["players"]) - 1)
        yield from (player for player, own in zip(table["players"], table["results"])
                    if own["place"] <= places and not own["left"])
    yield from last["byes"]


@pytest.mark.parametrize("flags", [
    "--tournament=knockout --players=31 --seats=4 --advance=2 --ruleset=short --quit=10%",
    "--tournament=knockout --players=11 --seats=2 --ruleset=short",
    "--tournament=swiss --players=14 --seats=4 --game=thirteen --quit=10%",
    "--tournament=swiss --players=5 --seats=2 --rounds=6 --ruleset=short",
])
async def test_the_documented_recipe_gives_every_round(lab, flags):
    server = await lab.server()
    _, shown = await play_tournament(lab, server, *flags.split())
    settings, secret, field = shown["settings"], bytes.fromhex(shown["secret"]), shown["entrants"]
    assert hashlib.sha256(secret).hexdigest() == shown["commitment"] and len(shown["draw"]) >= 3
    for number, each in enumerate(shown["draw"]):
        seating = [table["players"] for table in each["tables"]], each["byes"]
        assert seating == draw(settings, secret, shown["draw"][:number], field)
        if settings["format"] == "knockout":
            field = list(going_on(settings, each))
    verdict = await Device(lab, server.url).run("verify", shown["tournament"])
    assert verdict.startswith(f"Draw verified (rounds: {len(shown['draw'])},") and shown["commitment"] in verdict


async def test_verify_needs_no_server_for_a_file_and_names_what_was_tampered_with(lab):
    server = await lab.server()
    _, shown = await play_tournament(lab, server, "--tournament", "--players=8", "--seats=2", "--ruleset=short")
    await server.stop()
    device = Device(lab, server.url)
    (device.home / "true.json").write_text(json.dumps(shown))
    assert "抽签验证通过（3 轮，7 桌）" in await device.run("verify", "true.json", "--lang=zh")

    forged = copy.deepcopy(shown)
    first, second = (table["players"] for table in forged["draw"][0]["tables"][1:3])
    first[0], second[0] = second[0], first[0]
    (device.home / "forged.json").write_text(json.dumps(forged))
    table = shown["draw"][0]["tables"][1]["table"]
    assert await device.run("verify", "forged.json", status=1) == (
        f"VERIFICATION FAILED: in round 1, table 2 ({table}) is not seated as the secret gives.\n")
    assert "Cannot reach a server" in await device.run("verify", shown["tournament"], status=1)


async def test_verify_takes_a_code_and_says_when_it_is_too_early(lab):
    server = await lab.server()
    created = await (await Api.of(server)).ask("POST", "/tournaments", dict(name="Early"))
    device = Device(lab, server.url)
    assert "only once the tournament has ended" in await device.run("verify", created["code"], status=1)
    assert "what? is no table, tournament or file" in await device.run("verify", "what?", status=1)
