"""The terminal client at a game that it has no module for: Palms, from examples/own-game."""
import asyncio
import re

from harness.actors.terminal import Device, Window

PALMS = "own-game-server"


async def test_moves_are_chosen_by_number_in_lines(lab):
    device = Device(lab, (await lab.server(program=PALMS)).url)
    output = await device.run("play", "--solo", "--option", "odd=pays", stdin="3\n2\nchoose 1\n1\n2\n1\n")
    assert re.search(r"(?s)Palms · solo.*Round 1 of 5.* 1  Palm\n +2  Back\nChoose a number from 1 to 2", output)
    assert re.search(r"(?s)Round 5 of 5.*Game over.*The secret matches the commitment, with your own entropy", output)

    table = (await device.run("history")).split()[-1]
    [replay] = await device.messages("replay", table)
    shown = [event["reveal"]["sides"][0] for event in replay["events"] if event["type"] == "revealed"]
    assert shown == ["back", "palm", "palm", "back", "palm"]
    assert 'lacks the rules of "Palms"' in await device.run("verify", table, status=1)
    assert (await device.run("replay", table)).startswith("Palms · solo")


async def test_three_are_matched_and_the_lookups_know_the_game(lab):
    device = Device(lab, (await lab.server(program=PALMS)).url)
    outputs = await asyncio.gather(*[device.run("play", "--auto", "--profile", name) for name in "abc"])
    assert all("Palms record: games 1" in output for output in outputs)
    assert "Palms record: games 1" in await device.run("stats", "--profile", "a")
    assert (await device.run("rules")).startswith("Palms · ")
    assert "手心或手背。 [选定]" in await device.run("rules", "--lang", "zh")
    assert "one of palms" in await device.run("play", "--game", "weiqian", status=2)
    assert "does not have that game" in await device.run("leaderboard", "--game", "weiqian", status=2)


async def test_an_automatic_host_waits_for_the_seats_that_the_game_needs(lab):
    device = Device(lab, (await lab.server(program=PALMS)).url)
    host = device.start("play", "--private", "--auto", "--name", "Ana")
    code = (await host.shows(r"Code: (\w+)"))[1]
    device.start("play", "--join", code, "--auto", "--name", "Bo")
    await host.shows("Bo sits down")
    await device.run("play", "--join", code, "--auto", "--name", "Cy")
    assert "more players" not in await host.finish()


async def test_the_full_screen_lists_the_moves_and_the_catalog_limits_the_bots(lab):
    with Window(Device(lab, (await lab.server(program=PALMS)).url), "play", "--private", "--name", "Ana") as ana:
        await ana.shows("Start when everyone is here")
        ana.press("+", "+", "+", "+")
        await ana.shows("Bots to add: 2")
        ana.press("Enter")
        await ana.shows(r"(?s)Round 1 of 5.*▸ 1  Palm.*Your move")
        ana.press("Down")
        await ana.shows("▸ 2  Back")
        ana.press("Enter")
        await ana.shows(r"(?s)Last shown: Back.*Round 2 of 5.*Your move")
        ana.press("p")
        await ana.shows("(?s)Game over.*Palms record")
