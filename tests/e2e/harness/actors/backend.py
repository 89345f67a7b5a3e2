"""A site that opens tables and polls the feed through any fault, and notes what it gets for the audit."""
import asyncio
import collections
import itertools

from harness.api import member
from harness.basics import until

PAUSE_S = 0.2


class Backend:
    """Use as `async with Backend(api) as backend`. Nobody comes to its tables, so each ends by itself."""

    def __init__(self, api):
        self.api, self.opened, self.fed = api, {}, []
        self._cursor, self._stopping, self._tasks = None, False, []

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(self._repeat(step)) for step in (self._open_table, self._poll)]
        return self

    async def __aexit__(self, failure, *_):
        self._stopping = True
        for task in self._tasks:
            if failure:
                task.cancel()
            else:
                await task

    async def _repeat(self, step):
        for number in itertools.takewhile(lambda _: not self._stopping, itertools.count()):
            await step(number)
            await asyncio.sleep(PAUSE_S)

    async def _open_table(self, number):
        order = dict(players=[member(f"a{number}"), member(f"b{number}")], start_within_ms=1000,
                     metadata=dict(n=number))
        response = await self.api.insist("POST", "/tables", order)
        assert response.status == 201, response
        self.opened[number] = response.json["table"]

    async def _poll(self, _=None):
        """Reads to the end of the feed."""
        while True:
            response = await self.api.insist("GET", "/results", cursor=self._cursor, limit=100)
            assert response.status == 200, response
            self.fed += response.json["entries"]
            self._cursor = response.json["next"]
            if not response.json["entries"]:
                return

    async def audit(self, server, finished):
        """Lists what is wrong, by kind. `finished` are the tables whose players saw them end."""
        async def caught_up():
            await self._poll()
            return {*self.opened.values()} <= {entry["table"] for entry in self.fed}
        await until(caught_up, "each table of the API's to reach the feed")
        logged = {row["table_id"] for row in await server.rows("SELECT table_id FROM game_results")}
        await self._poll()
        times = collections.Counter(entry["table"] for entry in self.fed)
        return {"missing from the feed": [table for table in logged | {*finished} if table not in times],
                "twice in the feed": [table for table, count in times.items() if count > 1],
                "opened twice": [entry["table"] for entry in self.fed
                                 if entry["metadata"] and self.opened[entry["metadata"]["n"]] != entry["table"]]}
