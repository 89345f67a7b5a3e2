"""Fills a server's storage with games under way. Playing thousands would take minutes, so it copies a few."""
import hashlib
import re
import secrets
import sqlite3
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import Any

from .link import Link, request
from .server import Server

MOST_PLAYED = 50
SEATS = 4
THROWS = 110  # About half of a game.


@dataclass(frozen=True)
class LiveTable:
    id: str
    players: list[str]
    tokens: list[str]

    def stored_names(self) -> list[str]:
        return [self.id, *self.players, *(hashlib.sha256(token.encode()).hexdigest() for token in self.tokens)]

    def twin(self) -> "LiveTable":
        def another(name: str) -> str:
            return name[:2] + secrets.token_hex(len(name))[:len(name) - 2]
        return LiveTable(another(self.id), [*map(another, self.players)], [*map(another, self.tokens)])


def play_half(server: Server) -> LiveTable | None:
    """A ranked game of new guests, or None if it has ended early."""
    with ExitStack() as stack:
        players, tokens, seats = [], [], {}
        links = [stack.enter_context(closing(Link(server.port))) for _ in range(SEATS)]
        for link in links:
            link.send(request("hello", name="Player"), request("queue", seats=SEATS))
            welcome = link.wait_for(rb'(?s)"type":"welcome".*"token":"[^"]+"')
            players.append(re.findall(r'"id":"(p_\w+)"', welcome)[0])
            tokens.append(re.findall(r'"token":"([^"]+)"', welcome)[0])
        for link in links:
            table = link.wait_for(rb'"type":"table","table":"(\w+)"')
            seats[link.wait_for(rb'"you":\[(\d)\]')] = link
            link.send(request("ready"))
        links[0].wait_for(rb'"type":"started"')
        for turn in range(THROWS + 1):
            if not (seat := re.search(r'"seat":(\d)', links[0].wait_for(rb'"next":(null|\{[^}]*\})'))):
                return None
            if turn < THROWS:
                seats[seat[1]].send(request("roll"))
    return LiveTable(table, players, tokens)


def copy_rows(database: sqlite3.Connection, original: LiveTable, twins: list[LiveTable]) -> None:
    """It only swaps names, wherever they are, so it need not know how a release stores a table."""
    names = original.stored_names()
    swaps = [dict(zip(names, twin.stored_names())) for twin in twins]
    pattern = re.compile("|".join(names))

    def swapped(value: Any, swap: dict[str, str]) -> Any:
        if isinstance(value, bytes):
            return swapped(value.decode("latin-1"), swap).encode("latin-1")
        return pattern.sub(lambda found: swap[found[0]], value)

    for table, key in [("live_tables", "id"), ("players", "id"), ("tokens", "hash")]:
        for row in database.execute(f"SELECT * FROM {table} WHERE {key} IN ({marks(names)})", names).fetchall():
            has_names = [bool(pattern.search(repr(value))) for value in row]
            database.executemany(f"INSERT INTO {table} VALUES ({marks(row)})", (
                [swapped(value, swap) if named else value for value, named in zip(row, has_names)] for swap in swaps))


def marks(values: list[Any]) -> str:
    return ", ".join("?" * len(values))


def store_live_tables(server: Server, count: int) -> list[LiveTable]:
    """Takes a server that has never run, and leaves it stopped."""
    on_sqlite = replace(server, postgres=None, command=[word for word in server.command if "--public-url" not in word])
    played = min(MOST_PLAYED, 1 + count // 10)
    tables: list[LiveTable] = []
    try:
        on_sqlite.start()
        while len(tables) < played:
            tables += filter(None, [play_half(on_sqlite)])
        on_sqlite.stop()
        on_sqlite.start()  # A start moves the logged throws into their tables' rows.
        on_sqlite.stop()
    finally:
        on_sqlite.kill()
    with on_sqlite.sqlite() as database, database:
        database.execute("PRAGMA cache_size = -200000")
        for number, original in enumerate(tables.copy()):
            twins = [original.twin() for _ in range(played + number, count, played)]
            copy_rows(database, original, twins)
            tables += twins
    if server.postgres:
        server.run("import")
        server.start()  # The first start on PostgreSQL takes the tables from it.
        server.stop()
    return tables
