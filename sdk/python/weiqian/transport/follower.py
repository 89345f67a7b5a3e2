from typing import Protocol, cast

from ..messages import ServerMessage, TableEvent, TableMessage
from .link import LinkLost


class TableListener(Protocol):
    def on_snapshot(self, snapshot: TableMessage) -> None: ...

    def on_event(self, event: TableEvent) -> None: ...

    def on_caught_up(self, timeout_ms: int | None) -> None:
        """The missed events are through, and this is the time really left."""

    def on_table_gone(self) -> None: ...


class Follower:
    """Keeps the place in one table's events, so that each is delivered once and in order, whatever the link does."""

    def __init__(self, table: str, listener: TableListener) -> None:
        self.table, self._listener = table, listener
        self._epoch: int | None = None
        self._seq = 0
        self._watching = False
        self._catching_up: tuple[int, int | None] | None = None

    def catch_up(self) -> dict[str, object]:
        """The request that brings whatever has been missed."""
        place = {} if self._epoch is None else {"epoch": self._epoch, "after": self._seq}
        return {"type": "watch" if self._watching else "resume", "table": self.table, **place}

    def accept(self, message: ServerMessage) -> bool:
        """Passes on what a message amounts to. Returns whether it has brought the table up to date."""
        seq = message.get("seq")
        if not isinstance(seq, int) or message["type"] == "overview" or message.get("table") != self.table:
            return False
        if message["type"] == "table":
            self._epoch, self._seq, self._watching, self._catching_up = message["epoch"], seq, not message["you"], None
            self._listener.on_snapshot(message)
            return True
        if self._epoch is None:
            return False
        if message["type"] == "resumed":
            self._catching_up = seq, message["timeout_ms"]
        elif seq > self._seq + 1:
            raise LinkLost("an event never came")
        elif seq > self._seq:
            self._seq = seq
            self._listener.on_event(cast(TableEvent, message))
        if self._catching_up is None or self._seq < self._catching_up[0]:
            return False
        (_, timeout_ms), self._catching_up = self._catching_up, None
        self._listener.on_caught_up(timeout_ms)
        return True
