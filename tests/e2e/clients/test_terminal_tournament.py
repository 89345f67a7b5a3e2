"""The terminal client in a tournament, in lines and in a real tmux."""
import re

import pytest

from harness.actors.terminal import Device, Window
from harness.api import Api


class Evening:
    """A tournament, its organiser, and one computer for all who enter."""

    @classmethod
    async def open(cls, lab, program="weiqian-server", **settings):
        self = cls()
        self.server = await lab.server(program=program)
        self.api, self.device = await Api.of(self.server), Device(lab, self.server.url)
        created = await self.api.ask("POST", "/tournaments", dict(name="中秋 Cup", **settings))
        self.id, self.code = created["tournament"], created["code"]
        return self

    async def automatic(self, *names):
        clients = [self.device.start("play", "--tournament", self.code, "--auto", "--name", name, "--profile", name)
                   for name in names]
        for client in clients:
            await client.shows("You have entered")
        return clients

    async def start(self):
        await self.api.ask("POST", f"/tournaments/{self.id}/start", {})

    async def standings(self):
        return (await self.api.get(f"/tournaments/{self.id}/standings"))["entries"]


@pytest.mark.parametrize("settings", [dict(ruleset="short", table_size=2),
                                      dict(game="thirteen", format="swiss", rounds=2, table_size=3),
                                      dict(program="own-game-server")], ids=["dice", "cards", "palms"])
async def test_automatic_entrants_play_every_round_and_are_told_their_places(lab, settings):
    evening = await Evening.open(lab, break_ms=0, **settings)
    clients = dict(zip("ABCDE", await evening.automatic(*"ABCDE")))
    await evening.start()
    told = {name: await client.finish() for name, client in clients.items()}
    for entry in await evening.standings():
        place = "the champion|share first" if entry["rank"] == 1 else f"finished in place {entry['rank']} of 5"
        assert re.search(f"(?s)Tournament: 中秋 Cup.*Won by.*({place}).*weiqian verify {evening.id}", told[entry["name"]])
    assert "Draw verified" in await evening.device.run("verify", evening.code)
    again = await evening.device.run("play", "--join", evening.code.lower(), "--profile", "A", "--lang", "zh")
    assert re.search("冠军：.*\n你(最终获得|是冠军|并列第一)", again)


async def test_a_full_screen_entrant_finds_their_place_after_each_restart(lab):
    evening = await Evening.open(lab, ruleset="short", table_size=2, break_ms=None)
    with Window(evening.device, "play", "--join", evening.code, "--name", "Ana") as ana:
        await ana.shows(r"(?s)中秋 Cup · Weiqian.*1 entered.*You have entered\. Waiting for the organiser")
        await evening.automatic("Bo", "Cy", "Di")
        await ana.shows("4 entered")
        ana.press("q", "d")
        await ana.shows("(?s)Your place is kept.*exit status 0")

    with Window(evening.device, "play") as ana:
        await ana.shows("You have entered")
        await evening.start()
        await ana.shows(r"(?s)Round 1 of 2 · 4 entered.* playing.*Your throw")
        ana.press("q", "d")
        await ana.shows("(?s)Your seat is kept.*exit status 0")

    with Window(evening.device, "play", "--tournament", evening.code) as ana:
        await ana.shows("Your throw")
        ana.press("p")
        await ana.shows(r"(You go on|You are out).*Waiting for the organiser")
        went_on = "You go on" in ana.text()
        await evening.start()
        if went_on:
            await ana.shows("(?s)The final.*Your throw")
            ana.press("p")
        await ana.shows(r"(?s)Won by.*Game over.*Dice verified.*(champion|finished in place)")
        ana.press("q")
        await ana.shows(f"(?s)Won by.*weiqian verify {evening.id}.*exit status 0")


async def test_leaving_and_a_wrong_code(lab):
    evening = await Evening.open(lab)
    told = await evening.device.run("play", "--tournament", evening.code, stdin="leave")
    assert "You have left the tournament" in told
    assert (await evening.api.get(f"/tournaments/{evening.id}"))["entrants"] == []
    assert "No tournament has that code" in await evening.device.run("play", "--tournament", "ACDE2345", status=1)
