import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Generic, cast

from .errors import Refusal
from .fairness import TableT
from .messages import ServerMessage, TournamentMessage
from .model import GameModel, Move, TurnT
from .table_session import OtherTable, OtherTurn, TableSession
from .transport.connection import Connection


class TournamentEntry(Generic[TableT, TurnT]):
    """A player's part in one tournament, from entering it to its end."""

    def __init__(self, tournament: TournamentMessage, connection: Connection,
                 session: Callable[[], TableSession[Any, Any] | None]) -> None:
        self.tournament = tournament  # How it stands, as the server last said.
        self._connection, self._session = connection, session
        self._asking: asyncio.Task[None] | None = None

    @property
    def id(self) -> str:
        return self.tournament["tournament"]

    @property
    def ended(self) -> bool:
        """Whether it is over or called off, or the player has withdrawn or been removed. Being out does not end it."""
        return (self.tournament["status"] in ("over", "cancelled")
                or self.tournament["you"]["status"] in ("withdrawn", "removed"))

    def of(self, game: GameModel[OtherTable, OtherTurn]) -> "TournamentEntry[OtherTable, OtherTurn]":
        """This entry, with the types of that game. Raises ValueError if it is another game's."""
        if self.tournament["game"] != game.id:
            raise ValueError(f"this tournament plays {self.tournament['game']}, not {game.id}")
        return cast(TournamentEntry[OtherTable, OtherTurn], self)

    async def until(self, test: Callable[[TournamentMessage], object], timeout_s: float | None = None) -> bool:
        """Waits for the tournament to pass a test. False if the entry has ended first, or the time is up."""
        await self._connection.changes.within(timeout_s, lambda: self.ended or bool(test(self.tournament)))
        return bool(test(self.tournament))

    async def next_table(self) -> TableSession[TableT, TurnT] | None:
        """The player's table, as soon as they have one. None once the entry has ended."""
        await self._connection.changes.until(lambda: self.ended or self._seat() is not None)
        return self._seat()

    async def play(self, decide: Callable[[TurnT], Move | Awaitable[Move]]) -> TournamentMessage:
        """Plays each of the player's tables as `TableSession.play` does. Returns how the tournament ended for them."""
        while table := await self.next_table():
            await table.play(decide)
        return self.tournament

    async def leave(self) -> None:
        """Withdraws, which forfeits a game of the tournament that the player is in."""
        if not self.ended:
            await self._connection.request({"type": "leave_tournament"})
        self._withdraw()

    def _seat(self) -> TableSession[TableT, TurnT] | None:
        session = self._session()
        return session if session and session.table.get("tournament") == self.id and session.table["you"] else None

    def _on_message(self, message: ServerMessage) -> None:
        # A `welcome` no longer names a tournament that ended while the link was down.
        if message["type"] == "welcome" and message.get("tournament") != self.id and not self.ended:
            self._asking = asyncio.create_task(self._ask_again())
        if message["type"] != "tournament" or message["tournament"] != self.id:
            return
        before, you, self.tournament = self.tournament["you"], message["you"], message
        if you["status"] == "absent" and before["status"] != "absent":
            self._asking = asyncio.create_task(self._ask_again())
        session = self._session()
        # A seat on another node may come with no snapshot.
        if you["table"] not in (None, before["table"]) and not (session and session.table["you"]):
            self._connection.follow(you["table"])
            self._connection.catch_up()

    async def _ask_again(self) -> None:
        with suppress(Exception):  # What has stopped the client goes to whoever waits.
            try:
                await self._connection.request({"type": "enter_tournament", "tournament": self.id}, math.inf)
            except Refusal:
                self._withdraw()

    def _withdraw(self) -> None:
        if not self.ended:
            self.tournament["you"]["status"], self.tournament["you"]["table"] = "withdrawn", None
            self._connection.changes.notify()
