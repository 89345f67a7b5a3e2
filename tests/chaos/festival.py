"""One tournament after another, through the chaos run's faults."""
import asyncio
import itertools

from harness.actors.evening import TINY, Evening

FORMATS = [dict(TINY, format="swiss", table_size=3, rounds=5), dict(TINY, table_size=2),
           dict(game="thirteen", table_size=4, advance=2), dict(TINY, format="swiss", table_size=2, idle="auto")]


class Festival:
    """Use as `async with Festival(api, entrance, entrants) as festival`. Leaving it waits for the last to end."""

    def __init__(self, api, entrance, entrants):
        self._api, self._entrance, self._entrants = api, entrance, entrants
        self._formats, self._task = itertools.cycle(FORMATS), None
        self.evenings = []

    async def __aenter__(self):
        await self.carry_on()
        return self

    async def __aexit__(self, failure, *_):
        if failure:
            self._task.cancel()
        else:
            await asyncio.wait_for(self._task, 600)

    async def carry_on(self):
        """Starts the next tournament, if the last has ended. Call it between faults."""
        if self._task:
            if not self._task.done():
                return
            self._task.result()
        started = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._hold(started))
        done, _ = await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()

    async def _hold(self, started):
        settings = dict(next(self._formats), break_ms=1000)
        async with Evening(self._api, [self._entrance], self._entrants, **settings) as evening:
            self.evenings.append(evening)
            await evening.start()
            started.set_result(None)

    async def audit(self, site):
        """Lists what is wrong, by kind."""
        at_odds, left_out, unposted = [], [], []
        for evening in self.evenings:
            try:
                document = await evening.audit()
            except (AssertionError, KeyError) as fault:
                at_odds.append(f"{evening.path}: {fault!r}")
                continue
            left_out += [(evening.path, *case) for case in wrongly_drawn(document)]
            if document["tournament"] not in site.accepted("tournament"):
                unposted.append(evening.path)
        return {"tournaments at odds with their draw, the log or a phone": at_odds,
                "entrants drawn wrongly or not at all": left_out,
                "tournaments that never reached the receiver": unposted}


def wrongly_drawn(document):
    """Yields the round and the player. One who has missed a Swiss round may or may not be back for the next."""
    due, excused = set(document["entrants"]), set()
    for number, each in enumerate(document["draw"], 1):
        seats = [pair for table in each["tables"] for pair in zip(table["players"], table["results"])]
        field = {*each["byes"], *(player for player, _ in seats)}
        yield from ((number, player) for player in (field ^ due) - excused)
        if document["settings"]["format"] == "swiss":
            excused |= {player for player, own in seats if own["left"] == "no_show"}
        else:
            due = {*each["byes"], *(player for player, own in seats if own["advanced"])}
