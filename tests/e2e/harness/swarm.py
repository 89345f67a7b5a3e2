"""Players who play ranked games of both kinds through any fault, and note all that they see for the audit."""
import asyncio
import collections
import contextlib
import json
import random

from . import sockets
from .basics import PATIENCE_S, until
from .moves import rows_of

GAMES = ("weiqian", "thirteen")
THROWS_PER_HAND = (5, 15)  # The time that a player takes to set a hand.


class Reconnect(Exception):
    def __init__(self, url=None, wait_s=0):
        self.url, self.wait_s = url, wait_s


class Sightings:
    """What the players saw."""

    def __init__(self):
        self.seats = {}  # (table, seat): player
        self.results = {}  # table: its result
        self.epochs = collections.defaultdict(set)
        self.contradictions = []
        self.setbacks = []  # (game, steps) for each time that a player came back to an earlier point of a game.
        self.refusals = []  # Those that no fault excuses.
        self._facts = {}

    def note(self, key, fact):
        if self._facts.setdefault(key, fact) != fact:
            self.contradictions.append((key, self._facts[key], fact))

    @property
    def rebuilt_tables(self):
        return sum(max(epochs) > 1 for epochs in self.epochs.values())


class Player:
    """Sends no pings, so it is for the server and the proxy to end a connection that is of no more use."""

    def __init__(self, swarm, game):
        self.swarm, self.seen, self.game = swarm, swarm.seen, game
        self.id = self.token = self.table = self.seat = self.socket = self._thinking = None
        self.step = 0  # How far the game has gone: a turn, or twice the hand and one more once it is set.
        self.moves = 0
        self.queued = self.done = False

    async def run(self):
        url = None
        while not self.done:
            try:
                await self._visit(url or self.swarm.url)
            except Reconnect as order:
                url = order.url
                await asyncio.sleep(order.wait_s)
            except (OSError, EOFError, TimeoutError, sockets.WebSocketException):
                url = None
                await asyncio.sleep(random.uniform(0.1, 0.5))

    async def _visit(self, url):
        self.socket = await sockets.connect(url, ping_interval=None, compression=None, open_timeout=PATIENCE_S)
        try:
            await self.send("hello", name="Swarm", token=self.token)
            while not self.done:
                message = json.loads(await self.socket.recv())
                if handler := getattr(self, f"_on_{message['type']}", None):
                    await handler(message)
        finally:
            self.queued = False
            self._stop_thinking()
            self.socket.transport.abort()

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    def _move_after(self, throws, kind, **fields):
        """Goes on listening meanwhile, as a real client does."""
        async def move():
            await self.swarm.pause(throws)
            with contextlib.suppress(OSError, sockets.WebSocketException):  # The listener hears of it too.
                await self.send(kind, **fields)

        self._stop_thinking()
        self._thinking = asyncio.create_task(move())

    def _stop_thinking(self):
        if self._thinking:
            self._thinking.cancel()

    async def _seek_game(self):
        self._stop_thinking()
        self.table, self.step, self.done = None, 0, self.swarm.finishing
        if not self.done:
            await self.send("queue", game=self.game, seats=2)

    async def _on_welcome(self, message):
        self.id, self.token = message["player"]["id"], message["token"]
        self.table = self.table or message["table"]
        await (self.send("resume", table=self.table) if self.table else self._seek_game())

    async def _on_queued(self, _):
        self.queued = True
        if self.swarm.finishing:
            await self.send("cancel", id="cancel")

    async def _on_ok(self, _):
        self.done = True  # Only `cancel` has an id.

    async def _on_no_match(self, _):
        self.queued = False
        await self._seek_game()

    async def _on_moved(self, message):
        self.table = message["table"]
        raise Reconnect(message["url"])

    async def _on_error(self, message):
        if "retry_in_ms" in message:
            raise Reconnect(wait_s=message["retry_in_ms"] / 1000)
        if "re" in message or message["code"] in ("stale_turn", "not_allowed"):
            return
        if message["code"] != "not_at_table":
            self.seen.refusals.append(message)
            self.done = True
        raise Reconnect(wait_s=0.1)

    async def _on_table(self, message):
        self.table, [self.seat], self.queued, state = message["table"], message["you"], False, message["state"]
        self.seen.seats[self.table, self.seat] = self.id
        self.seen.note((self.table, "seating"), (message["commitment"], [seat["player"] for seat in message["seats"]]))
        if message["result"]:
            return await self._on_game_over(message["result"])
        self.seen.epochs[self.table].add(message["epoch"])

        if self.game == "weiqian":
            step = state["last"]["turn"] if state["last"] else 0
        else:
            step = 2 * state["hand"] + bool(state["rows"])
        if step < self.step:
            self.seen.setbacks.append((self.game, self.step - step))
        self.step = step

        if message["status"] == "waiting":
            return await self.send("ready", entropy=f"luck-{random.getrandbits(32)}")
        await self._on_started({**message, "next": state.get("next")})
        if state.get("cards") and not state["rows"]:
            await self._on_dealt(state)

    async def _on_started(self, message):
        self.seen.note((self.table, "entropy"), message["entropy"])
        self._throw_if_due(message.get("next"))

    async def _on_rolled(self, message):
        self.seen.note((self.table, "throw", message["turn"]), (message["seat"], message["dice"], message["outcome"]))
        self.step = message["turn"]
        self.moves += 1
        self._throw_if_due(message["next"])

    def _throw_if_due(self, due):
        if due and due["seat"] == self.seat:
            self._move_after(1, "roll", turn=due["turn"])

    async def _on_dealt(self, message):
        self.seen.note((self.table, "cards", message["hand"], self.seat), message["cards"])
        self.step = 2 * message["hand"]
        self._move_after(random.uniform(*THROWS_PER_HAND), "arrange", hand=message["hand"], **rows_of(message["cards"]))

    async def _on_arranged(self, message):
        self.step += message["seat"] == self.seat

    async def _on_showdown(self, message):
        self.seen.note((self.table, "showdown", message["hand"]), (message["seats"], message["payments"]))
        self.moves += 1

    async def _on_left(self, message):
        if message["seat"] == self.seat:
            await self._seek_game()

    async def _on_game_over(self, message):
        result = {key: message[key] for key in ("reason", "standings", "leader", "secret")}
        self.seen.note((self.table, "result"), result)
        self.seen.results.setdefault(self.table, result)
        await self._seek_game()


class Swarm:
    """Use as `async with Swarm(url, tables) as swarm`. The block begins once every table is in play, and ends once
    every game has been played out. `pace_s` is the least time between two throws at a table."""

    def __init__(self, url, tables, pace_s=0.03, games=GAMES):
        self.url, self.pace_s, self.finishing, self.seen = url, pace_s, False, Sightings()
        self.players = [Player(self, games[table % len(games)]) for table in range(tables) for _ in range(2)]
        self._tasks = []

    async def __aenter__(self):
        self._tasks = [asyncio.create_task(player.run()) for player in self.players]
        await self.plays_on()
        return self

    async def __aexit__(self, failure, *_):
        try:
            if not failure:
                await self._finish()
        finally:
            for task in self._tasks:
                task.cancel()

    async def _finish(self):
        self.finishing = True
        cancels = [player.send("cancel", id="cancel") for player in self.players if player.queued]
        await asyncio.gather(*cancels, return_exceptions=True)  # One whose connection has gone holds no ticket.
        await self._all(lambda player: player.done, "finish", 3 * PATIENCE_S)

    async def pause(self, throws):
        await asyncio.sleep(0 if self.finishing else throws * self.pace_s)

    async def plays_on(self):
        """Waits until every player has seen play go on: two moves, since one may have been on its way already."""
        before = {player: player.moves for player in self.players}
        await self._all(lambda player: player.moves >= before[player] + 2, "play on")

    async def _all(self, holds, what, patience_s=PATIENCE_S):
        def check():
            for task in filter(asyncio.Task.done, self._tasks):
                task.result()
            assert not self.seen.refusals, self.seen.refusals
            return all(map(holds, self.players))
        try:
            await until(check, f"every player to {what}", patience_s)
        except AssertionError as failure:
            stuck = [(player.id, player.game, player.table, player.step, player.queued)
                     for player in self.players if not holds(player)]
            raise AssertionError(f"{failure}; stuck: {stuck[:10]}") from None
