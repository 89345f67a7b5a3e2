import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeAlias, cast

from websockets.exceptions import InvalidURI
from websockets.uri import parse_uri

from .errors import Refusal
from .fairness import TableT
from .games import Turn
from .inbox import Inbox, MessageListener
from .messages import (ClientMessage, Game, HelloRequest, LoginRequest, Options, Player, Requests, Script,
                       ServerInfo, ServerMessage, TableMessage)
from .model import GameModel, TurnT
from .table_session import TableSession
from .tournament_entry import TournamentEntry
from .transport.connection import Connection, JwtSource, SignIn

AnySession: TypeAlias = TableSession[TableMessage, Turn]
AnyEntry: TypeAlias = TournamentEntry[TableMessage, Turn]


def _id_of(game: GameModel[TableT, TurnT]) -> Game:
    if not isinstance(game, GameModel):
        raise TypeError(f"give a game from weiqian.games, such as WEIQIAN, and not {game!r}")
    return game.id


class Client(Requests):
    """One player. It stays signed in, and keeps their place in the queue or at a table. `connect` makes one."""

    def __init__(self, connection: Connection, inbox: Inbox) -> None:
        self._connection, self._inbox = connection, inbox

    @property
    def player(self) -> Player:
        return self._inbox.welcome["player"]

    @property
    def token(self) -> str:
        """Keep it secret, and connect with it next time to be the same player."""
        return self._inbox.welcome["token"]

    @property
    def server(self) -> ServerInfo:
        return self._inbox.welcome["server"]

    @property
    def online(self) -> bool:
        return self._connection.settled

    @property
    def session(self) -> AnySession | None:
        """Where the player sits or watches. Straight after connecting, it is a game that they had not finished."""
        return self._inbox.session

    @property
    def entry(self) -> AnyEntry | None:
        """The player's part in a tournament. Straight after connecting, it is one that they had entered before."""
        entry = self._inbox.latest_entry
        return entry if entry and not entry.ended else None

    async def enter(self, code: str) -> AnyEntry:
        """Enters a tournament by its code. Entering twice does no harm."""
        return self._inbox.entry_in(await self.request({"type": "enter_tournament", "code": code}))

    async def queue(self, game: GameModel[TableT, TurnT], seats: int | None = None,
                    ) -> TableSession[TableT, TurnT] | None:
        """Waits for a ranked table, and queues again after a lost link. Returns None if nobody else came.

        Cancelling the wait leaves the queue. If a seat came first, it is in `session`.
        """
        connection, inbox = self._connection, self._inbox
        before, no_matches, again = inbox.latest, inbox.no_matches, False

        def decided() -> bool:
            return inbox.latest is not before or inbox.no_matches > no_matches

        try:
            while not decided():
                try:
                    await connection.request({"type": "queue", "game": _id_of(game), "seats": seats})
                except Refusal as refusal:
                    # The ticket of a link that was lost may have won a seat at the last moment.
                    if refusal.code != "offline" and not (again and refusal.code == "already_playing"):
                        raise
                    if refusal.table:
                        connection.follow(refusal.table)
                        connection.catch_up()
                sign_ins, again = connection.sign_ins, True
                await connection.changes.until(lambda: decided() or connection.sign_ins > sign_ins)
                await connection.settle()
        except asyncio.CancelledError:
            connection.send({"type": "cancel"})
            raise
        return None if inbox.latest is before else inbox.latest

    async def create(self, game: GameModel[TableT, TurnT], mode: Literal["solo", "local", "private"], *,
                     bots: int | None = None, names: list[str] | None = None, ruleset: str | None = None,
                     options: Options | None = None, idle_timeout_ms: int | None = None, script: Script | None = None,
                     ) -> TableSession[TableT, TurnT]:
        return await self._sit({"type": "create", "game": _id_of(game), "mode": mode, "bots": bots, "names": names,
                                "ruleset": ruleset, "options": options, "idle_timeout_ms": idle_timeout_ms,
                                "script": script})

    async def join(self, code: str) -> AnySession:
        return await self._sit({"type": "join", "code": code})

    async def rematch(self, finished: TableSession[TableT, TurnT] | str) -> TableSession[TableT, TurnT]:
        """Hosts or joins the rematch of a finished table."""
        table = finished if isinstance(finished, str) else finished.id
        return await self._sit({"type": "rematch", "table": table})

    async def watch(self, table: str) -> AnySession:
        return await self._sit({"type": "watch", "table": table})

    async def resume(self, table: str) -> AnySession:
        """Returns to a table by its id, as to learn how a game ended while the program was not running."""
        return await self._sit({"type": "resume", "table": table})

    async def _request(self, request: ClientMessage) -> ServerMessage:
        return await self._connection.request(request)

    async def _sit(self, request: ClientMessage) -> TableSession[Any, Any]:
        before = self._inbox.latest
        while self._inbox.latest is before:
            try:
                await self._connection.request(request)
                break
            except Refusal as refusal:
                if refusal.code != "offline":
                    raise
            await self._connection.settle()  # If it had acted, signing in again leads to its table.
        return cast(TableSession[Any, Any], self._inbox.latest)


@asynccontextmanager
async def connect(url: str, *, name: str | None = None, token: str | None = None, username: str | None = None,
                  password: str | None = None, jwt: str | JwtSource | None = None, patience_s: float = 30,
                  on_message: MessageListener | None = None) -> AsyncIterator[Client]:
    """Signs in, and returns to the player's table if they have one. They keep their seat when the block ends.

    Give a new guest's `name`, the `token` of an earlier sign-in, which counts before a name, an account, or a `jwt`
    from the operator's site. If that is a function, it is asked for the first sign-in, and whenever the last JWT has
    expired. The first sign-in, and a request that the server puts off, are tried for `patience_s`. `on_message` gets
    every message.
    """
    try:
        parse_uri(url)
    except InvalidURI as error:
        raise ValueError(f"{url} is not an address such as ws://127.0.0.1:8080/ws") from error
    sign_in: SignIn | JwtSource = HelloRequest(type="hello", name=name, token=token)
    if username is not None and password is not None:
        sign_in = LoginRequest(type="login", username=username, password=password)
    elif jwt is not None:
        sign_in = jwt if callable(jwt) else HelloRequest(type="hello", jwt=jwt)
    elif name is None and token is None:
        raise TypeError("connect() needs a name, a token, a JWT, or a username and a password")
    inbox = Inbox(on_message)
    inbox.connection = connection = Connection(url, sign_in, patience_s, inbox)
    try:
        await connection.settle()
        if tournament := inbox.welcome.get("tournament"):
            await connection.request({"type": "enter_tournament", "tournament": tournament})
        yield Client(connection, inbox)
        await connection.close()
        await connection.listeners.finish()
        if connection.changes.raised is not connection.listeners.fault:
            connection.raise_fault()
    finally:
        connection.listeners.cancel()
        await connection.close()
