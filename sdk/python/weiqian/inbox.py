from collections.abc import Callable
from typing import Any, TypeAlias

from .games import MODELS
from .live_table import LiveTable
from .messages import ServerMessage, TableEvent, TableMessage, TournamentMessage, WelcomeMessage
from .table_session import TableSession
from .tournament_entry import TournamentEntry
from .transport.connection import Connection

MessageListener: TypeAlias = Callable[[ServerMessage], object]


class Inbox:
    """Takes what the connection brings: who the player is, the end of a queue ticket, and news of their play."""
    connection: Connection
    welcome: WelcomeMessage

    def __init__(self, listener: MessageListener | None) -> None:
        self.latest: TableSession[Any, Any] | None = None
        self.latest_entry: TournamentEntry[Any, Any] | None = None
        self.no_matches = 0
        self._listener = listener

    @property
    def session(self) -> TableSession[Any, Any] | None:
        return self.latest if self.latest and not self.latest.ended else None

    def entry_in(self, tournament: TournamentMessage) -> TournamentEntry[Any, Any]:
        if self.latest_entry and self.latest_entry.id == tournament["tournament"]:
            return self.latest_entry
        entry: TournamentEntry[Any, Any] = TournamentEntry(tournament, self.connection, lambda: self.session)
        if not entry.ended:  # A look at a tournament that has ended does not take the place of the one in hand.
            if self.latest_entry:  # Somebody who is out of one tournament withdraws from it by entering another.
                self.latest_entry._withdraw()
            self.latest_entry = entry
        return entry

    def on_message(self, message: ServerMessage) -> None:
        if self.latest_entry:
            self.latest_entry._on_message(message)
        if message["type"] == "welcome":
            self.welcome = message
        elif message["type"] == "renamed" or message["type"] == "registered":
            self.welcome["player"] = message["player"]
        elif message["type"] == "no_match":
            self.no_matches += 1
        elif message["type"] == "tournament":
            self.entry_in(message)
        if self._listener:
            self.connection.listeners.call(self._listener, message)

    def on_snapshot(self, snapshot: TableMessage) -> None:
        session = self.session
        if session is None or session.id != snapshot["table"]:
            self.on_table_gone()
            live = LiveTable(snapshot, MODELS.get(snapshot["game"]), self.welcome["player"]["id"])
            self.latest = session = TableSession(live, self.connection)
        session._on_snapshot(snapshot)

    def on_event(self, event: TableEvent) -> None:
        if self.session:
            self.session._on_event(event)

    def on_caught_up(self, timeout_ms: int | None) -> None:
        if self.session:
            self.session._on_caught_up(timeout_ms)

    def on_table_gone(self) -> None:
        if self.session:
            self.session._end()
