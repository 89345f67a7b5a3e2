import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from .errors import Refusal
from .fairness import FairnessVerifier, TableT, Verdict
from .live_table import End, LiveTable
from .messages import ClientMessage, Requests, Result, ServerMessage, TableEvent, TableMessage
from .model import GameModel, Move, TurnT
from .transport.connection import NOTHING_LEFT_TO_DO, Connection
from .transport.retries import is_done

OtherTable = TypeVar("OtherTable", bound=TableMessage)
OtherTurn = TypeVar("OtherTurn")


@dataclass(frozen=True)
class TableOutcome:
    """How a stay at a table ended."""
    end: End  # "forfeit": you left or timed out, even if that ended the game. "unseated": you lost your place free.
    result: Result | None  # None unless the game is over.
    won: bool
    verdict: Verdict


class TableSession(Requests, Generic[TableT, TurnT]):
    """A stay at one table, as a player or a spectator. It gets ready by itself, with entropy of its own."""

    def __init__(self, live: LiveTable[TableT, TurnT], connection: Connection) -> None:
        self.ended = False  # If so, `finished()` has only the luck left to check.
        self._live, self._connection = live, connection
        self._verifier = FairnessVerifier(live.table, live.model)
        self._listeners: list[Callable[[TableT, TableEvent | None], object]] = []
        self._updates = 0
        self._getting_ready: asyncio.Task[None] | None = None
        self._outcome: TableOutcome | None = None

    @property
    def id(self) -> str:
        """The table's id, as for `watch` and `resume`."""
        return self.table["table"]

    @property
    def table(self) -> TableT:
        """The last snapshot with every later event folded in. Events change it in place: copy what you keep."""
        return self._live.table

    @property
    def turn(self) -> TurnT | None:
        """What the game waits for from this player, if anything."""
        return None if self.ended else self._live.turn()

    @property
    def time_left_s(self) -> float | None:
        """Of whoever must move or get ready. None when no clock runs."""
        deadline = self._live.deadline
        return None if deadline is None or self.ended else max(0, deadline - time.monotonic())

    def of(self, game: GameModel[OtherTable, OtherTurn]) -> "TableSession[OtherTable, OtherTurn]":
        """This session, with the types of that game. Raises ValueError if it is another game's."""
        if self.table["game"] != game.id:
            raise ValueError(f"this table plays {self.table['game']}, not {game.id}")
        return cast(TableSession[OtherTable, OtherTurn], self)

    async def until(self, test: Callable[[TableT], object], timeout_s: float | None = None) -> bool:
        """Waits for the table to pass a test. False if the stay is over first, or the time is up."""
        await self._connection.changes.within(timeout_s, lambda: self.ended or bool(test(self.table)))
        return bool(test(self.table))

    def subscribe(self, listener: Callable[[TableT, TableEvent | None], object]) -> Callable[[], None]:
        """Calls `listener` after each event, and with no event after a snapshot. Returns the way to stop.

        An async listener runs as a task. If a listener raises, the client stops, and whatever waits raises the same.
        """
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def play(self, decide: Callable[[TurnT], Move | Awaitable[Move]]) -> TableOutcome:
        """Calls `decide` whenever it is this player's turn, and sees its move through, until the stay is over.

        A coroutine is cancelled if its turn passes. If this raises, as for a move against the rules, the seat stays.
        """
        if not self._live.model:
            raise ValueError(f"the SDK does not know the turns of {self.table['game']}: use `overview`")
        changes = self._connection.changes
        while True:
            await changes.until(lambda: self.ended or (self._connection.settled and self.turn is not None))
            if (turn := self.turn) is None:
                return await self.finished()
            answer = decide(turn)
            move = await changes.race(answer, lambda: self.turn != turn) if isinstance(answer, Awaitable) else answer
            if self.turn != turn:
                continue
            if not isinstance(move, Move):
                raise TypeError("`decide` must return a move, made by one of the turn's methods")
            updates = self._updates
            await changes.race(self._insist(move.request), lambda: self.ended)
            # A refusal can overtake the events that explain it.
            await changes.until(lambda: self.ended or self._updates > updates)

    async def finished(self) -> TableOutcome:
        """Returns once the game is over, or over for this player, with the verdict on its dice or cards."""
        await self._connection.changes.until(lambda: self.ended)
        if not self._outcome:
            result, you = self.table["result"], self.table["you"]
            won = result is not None and any(each["won"] and each["seat"] in you for each in result["standings"])
            self._outcome = TableOutcome(self._live.end() or "unseated", result, won, await self._verdict())
        self._connection.raise_fault()  # A listener may have raised at the very last event.
        return self._outcome

    async def leave(self) -> TableOutcome:
        """Gives up the seat, or stops watching. Once seating has closed that forfeits, or abandons a solo game."""
        if self.table["you"] and not self.ended:
            await self._insist({"type": "leave"})
        elif not self.ended:
            await self._insist({"type": "unwatch"})
            self._end()
        return await self.finished()

    async def _request(self, request: ClientMessage, patience_s: float | None = None) -> ServerMessage:
        here = cast(ClientMessage, {**request, "table": self.id})
        return await self._connection.request(here, patience_s)

    async def _insist(self, request: ClientMessage) -> None:
        """Returns once the request has acted, or has no more need to."""
        try:
            await self._request(request, math.inf)
        except Refusal as refusal:
            if not is_done(request, refusal):
                raise

    async def _verdict(self) -> Verdict:
        table, result, events = self.table, self.table["result"], self._verifier.events
        if table["entropy"] is None:
            return Verdict(None, why="not_started")
        if result is None:
            return Verdict(None, why="no_secret")
        if table["scripted"] or not self._live.model:
            return Verdict(None, why="scripted" if table["scripted"] else "unknown_game")
        if events is None:
            try:
                events = (await self.request({"type": "replay", "table": table["table"]}))["events"]
            except Refusal:
                return Verdict(None, why="no_replay")
        return self._verifier.verdict(result["secret"], table["you"], events)

    async def _get_ready(self) -> None:
        # The next update tries again, and failing that the game begins without this player's entropy.
        with suppress(Exception):
            reply = await self._request({"type": "ready", "entropy": self._verifier.offer}, math.inf)
            self._verifier.offer_accepted |= reply is not NOTHING_LEFT_TO_DO

    def _on_snapshot(self, snapshot: Any) -> None:
        self._live.reset(snapshot)
        if self._live.end():
            self._end()
        self._changed(None)

    def _on_event(self, event: TableEvent) -> None:
        self._live.apply(event)
        if self._live.end() == "forfeit":
            # A leaver is sent nothing more, so only a snapshot can show that the game ended with their going.
            self._connection.catch_up()
        elif self._live.end():
            self._end()
        self._changed(event)

    def _on_caught_up(self, timeout_ms: int | None) -> None:
        self._live.set_clock(timeout_ms)
        self._updates += 1

    def _changed(self, event: TableEvent | None) -> None:
        self._updates += 1
        self._verifier.see(self.table, event)
        if self._live.must_get_ready() and (self._getting_ready is None or self._getting_ready.done()):
            self._getting_ready = asyncio.create_task(self._get_ready())
        for listener in list(self._listeners):
            self._connection.listeners.call(listener, self.table, event)

    def _end(self) -> None:
        if not self.ended:
            self._connection.forget(self.id)
        self.ended = True
        self._connection.changes.notify()
