"""`weiqian duel`, with real bots on pipes."""
import json
import re
import shlex
import sys

import pytest

from harness.actors.terminal import Device
from harness.basics import ROOT

pytestmark = pytest.mark.own_setup("a duel needs no server")

EXAMPLE = shlex.join([sys.executable, str(ROOT / "examples/duel_bot.py")])


@pytest.fixture
def device(lab):
    return Device(lab, "")


async def duel(device, *words):
    [result] = await device.messages("duel", "--hands", 240, *words)
    return result


async def test_the_servers_bot_beats_the_example_from_either_side(lab, device):
    result = await duel(device, "builtin", EXAMPLE, "--seed", 1)
    low, high = result["interval"]
    assert result["hands"] == 240 and 0 < low < result["points_per_hand"] < high
    assert (await duel(device, EXAMPLE, "builtin", "--seed", 1))["interval"] == [-high, -low]
    assert await duel(device, "builtin", EXAMPLE, "--seed", 2) != result | dict(seed="2")
    assert re.search(r"\n-\d\.\d+ points a hand \(95% confidence interval: -.* to -.*\)\n`builtin` is the stronger",
                     await device.run("duel", EXAMPLE, "builtin", "--hands", 1))


@pytest.mark.parametrize("scoring", ["all", "banker"])
async def test_the_luck_cancels_out_and_no_copy_of_a_bot_sees_both_sides_of_a_deal(lab, device, scoring):
    spy = f"tee asked$$ | {EXAMPLE}"
    assert (await duel(device, "--option", f"scoring={scoring}", spy, EXAMPLE))["interval"] == [0, 0]
    # The end of a file may not have been written when its bot was stopped.
    asked = [map(json.loads, file.read_text().splitlines()[:100]) for file in device.home.glob("asked*")]
    first, second = [{frozenset(turn["state"]["cards"]) for turn in turns if turn["state"]["cards"]} for turns in asked]
    assert len(first) > 50 and not first & second


async def test_each_bots_fouls_are_counted(lab, device):
    # Its best cards go to the front, so that nearly every hand but a natural fouls.
    (device.home / "upside_down.py").write_text(
        (ROOT / "examples/duel_bot.py").read_text().replace("index(card[0])))", "index(card[0])), reverse=True)"))
    fouler = shlex.join([sys.executable, "upside_down.py"])
    fouls, none = (await duel(device, fouler, "builtin", "--seed", 1))["fouls"]
    assert 200 < fouls <= 240 and none == 0
    assert f"Fouls: 0 against {fouls}\n" in await device.run("duel", "builtin", fouler, "--seed", 1, "--hands", 240)


async def test_a_bot_that_misbehaves_is_named_with_its_fault(lab, device):
    twice = json.dumps(dict(type="arrange", front=["2c"] * 3, middle=["2c"] * 5, back=["2c"] * 5))
    for words, status, cause in [(["exit 3"], 1, "`exit 3` stopped without answering"),
                                 (["sleep 60", "--move-time", 0.1], 1, "did not answer in time"),
                                 (["yes hello"], 1, "not JSON: hello"),
                                 (["yes {}"], 1, "JSON that has no `type`"),
                                 ([f"sed -u 7q | {EXAMPLE}", "--seed", "x"], 1, "In hand 12 of --seed x: `sed"),
                                 ([f"yes '{twice}'"], 1, "the rules refuse"),
                                 (["cat"], 1, "no such move"),
                                 (["builtin", "--option", "scoring=mine"], 2, "--option"),
                                 (["builtin", "--ruleset", "dali"], 2, "--ruleset must be one of standard")]:
        assert cause in await device.run("duel", "builtin", *words, status=status)
