"""A tournament's entrants, and a check of its outcome that is written from docs/organisers/tournaments.md alone."""
import asyncio
import hashlib
from collections import Counter
from fractions import Fraction

from verify import Stream

from harness import sockets
from harness.basics import PATIENCE_S, ROOT
from harness.client import Client

TINY = dict(ruleset="tiny")


def with_tiny_rules(lab):
    """Settings for a server that has the ruleset `tiny`, whose games are a few throws long."""
    (lab.folder / "rules").mkdir()
    (lab.folder / "rules/tiny.toml").write_text(next((ROOT / "tests/simulation").rglob("tiny.toml")).read_text())
    return dict(rulesets=lab.folder / "rules")


class Phone:
    """Plays its entrant's games, in any game, and finds its place again after anything. `hold` keeps it from moving."""

    def __init__(self, client, endpoints, hold):
        self.id, self.token, self.checker = client.id, client.token, client.checker
        self.news = client.seen[-1]  # The last `tournament`.
        self.commitments = {}  # By table. A table that was opened twice would show two.
        self._client, self._endpoints, self._hold = client, endpoints, hold

    async def play(self):
        url = None
        while self.news["status"] in ("open", "playing"):
            try:
                self._client = self._client or await self._connect(url)
                url = await self._follow()
            except (OSError, sockets.ConnectionClosed, sockets.InvalidHandshake):
                url = None
                await asyncio.sleep(0.2)
            if self._client:
                self._client.drop()
            self._client = None

    async def _connect(self, url):
        self._endpoints.append(self._endpoints.pop(0))
        self._client = await Client.connect(url or self._endpoints[0].url, self.checker)
        await self._client.insist("hello", token=self.token)
        await self._client.insist("enter_tournament", tournament=self.news["tournament"])
        return self._client

    async def _follow(self):
        """Returns where to connect next."""
        client, read, table = self._client, 0, self._client.welcome["table"]
        if table:
            await client.request("resume", table=table)
        while True:
            stirred = False
            for message in client.seen[read:]:
                read += 1
                stirred = stirred or "seq" in message and message["type"] != "overview"
                if message["type"] == "moved":
                    return message["url"]
                if message.get("code") == "unavailable" and message["type"] == "error":
                    return None
                if message["type"] == "tournament":
                    self.news = message
                elif message["type"] == "table":
                    table = message["table"]
                    assert self.commitments.setdefault(table, message["commitment"]) == message["commitment"]
                    if message["status"] == "waiting":
                        await client.request("ready")
            if self.news["status"] not in ("open", "playing"):
                return None
            if (told := self.news["you"]["table"]) and told not in self.commitments and read == len(client.seen):
                await client.request("resume", table=told)
            elif stirred:
                await self._move(table)
            elif read == len(client.seen):
                await client.receive(3 * PATIENCE_S)

    async def _move(self, table):
        choices = (await self._client.request("overview", table=table)).get("choices")
        if choices:
            await self._hold.wait()
            request = dict(choices[0]["request"])
            await self._client.request(request.pop("type"), **request)


class Evening:
    """Use as `async with Evening(api, endpoints, entrants, **settings) as evening`. Leaving it waits for the end."""

    def __init__(self, api, endpoints, entrants, **settings):
        self.api, self._endpoints, self._count = api, list(endpoints), entrants
        self._settings = dict(name="中秋 Cup", break_ms=0) | settings
        self.path, self.phones, self._tasks = None, [], asyncio.TaskGroup()
        self.playing = asyncio.Event()  # Clear it, and nobody moves.
        self.playing.set()

    async def __aenter__(self):
        created = (await self.api.insist("POST", "/tournaments", self._settings)).json
        self.path = f"/tournaments/{created['tournament']}"
        for number in range(self._count):
            client = await self._endpoints[number % len(self._endpoints)].guest(f"Entrant {number}")
            await client.insist("enter_tournament", code=created["code"])
            self.phones.append(Phone(client, list(self._endpoints), self.playing))
        await self._tasks.__aenter__()
        for phone in self.phones:
            self._tasks.create_task(phone.play())
        return self

    async def __aexit__(self, *failure):
        await self._tasks.__aexit__(*failure)

    async def start(self, number=1):
        assert (await self.api.insist("POST", f"{self.path}/start", dict(round=number))).status == 200

    def seated(self):
        return all(phone.commitments for phone in self.phones)

    async def audit(self):
        """Checks the draw, the log and the standings against one another and the phones. Returns the document."""
        document = (await self.api.insist("GET", self.path)).json
        assert document["status"] == "over" and document["entrants"] == [phone.id for phone in self.phones]
        check_draw(document)
        logged = {entry["table"]: entry for entry in (await self.api.results(limit=100))[0]
                  if entry["tournament"] == document["tournament"]}
        for number, each in enumerate(document["draw"], 1):
            for table in each["tables"]:
                entry = logged.pop(table["table"])
                assert entry["round"] == number and not entry["ranked"]
                assert [(seat["player"], seat["score"], seat["left"]) for seat in entry["standings"]] == [
                    (player, own["score"], own["left"]) for player, own in zip(table["players"], table["results"])]
        assert not logged
        standings = (await self.api.get(f"{self.path}/standings", limit=100))["entries"]
        assert {entry["player"]: entry["rank"] for entry in standings} == ranks_of(document)
        assert {phone.id: phone.news["you"]["rank"] for phone in self.phones} == ranks_of(document)
        return document


def lots_of(secret, number, field):
    lots = sorted(field)
    stream = Stream(secret, [str(number), hashlib.sha256("".join(f"{each}\n" for each in lots).encode()).hexdigest()])
    for n in range(len(lots), 1, -1):
        while (value := 256 * stream.below(256) + stream.below(256)) >= 65536 - 65536 % n:
            pass
        lots[n - 1], lots[value % n] = lots[value % n], lots[n - 1]
    return lots


def swiss_totals(rounds):
    points, margin = Counter(), Counter()
    for each in rounds:
        points.update(dict.fromkeys(each["byes"], 50))
        for table in each["tables"]:
            results = table["results"]
            for player, own in zip(table["players"], results):
                halves = sum((own["rank"] < other["rank"]) + (own["rank"] <= other["rank"]) for other in results) - 1
                points[player] += 0 if own["left"] else Fraction(50 * halves, len(results) - 1)
                margin[player] += own["score"] - Fraction(sum(other["score"] for other in results), len(results))
    return lambda player: (points[player], margin[player])


def check_draw(document):
    secret, settings, byes_had = bytes.fromhex(document["secret"]), document["settings"], Counter()
    assert hashlib.sha256(secret).hexdigest() == document["commitment"]
    for before, each in enumerate(document["draw"]):
        lots = lots_of(secret, before + 1, each["byes"] + [p for table in each["tables"] for p in table["players"]])
        order = list(lots)
        if settings["format"] == "swiss":
            order.sort(key=swiss_totals(document["draw"][:before]), reverse=True)
        tables = -(-len(order) // settings["table_size"])
        tables -= tables * settings["min_table_size"] > len(order)
        byes = []
        while len(order) > tables * settings["table_size"]:
            byes.append(min(reversed(order), key=byes_had.__getitem__))
            order.remove(byes[-1])
        byes_had.update(byes)
        seated = []
        for left in range(tables, 0, -1):
            size = -(-len(order) // left)
            seated.append(sorted(order[:size], key=lots.index))
            del order[:size]
        assert (each["byes"], [table["players"] for table in each["tables"]]) == (byes, seated)


def ranks_of(document):
    """For a tournament from which nobody has withdrawn."""
    merit = swiss_totals(document["draw"])
    if document["settings"]["format"] == "knockout":
        reached = {}
        for number, each in enumerate(document["draw"]):
            reached |= dict.fromkeys(each["byes"], (number + 1, 0))
            reached |= {player: (number + 1, 0) if own["advanced"] else (number, -99 if own["left"] else -own["place"])
                        for table in each["tables"] for player, own in zip(table["players"], table["results"])}
        merit = reached.get
    entrants = document["entrants"]
    return {player: 1 + sum(merit(other) > merit(player) for other in entrants) for player in entrants}
