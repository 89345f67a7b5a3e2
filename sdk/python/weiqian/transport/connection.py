import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from ..errors import Closed, Refusal, Unreachable
from ..messages import ClientMessage, HelloRequest, LoginRequest, OkMessage, ServerMessage
from .condition import Condition
from .follower import Follower, TableListener
from .link import Link, LinkLost
from .listeners import Listeners
from .retries import is_done, is_repeatable, wait_s

JwtSource: TypeAlias = Callable[[], str | Awaitable[str]]
SignIn: TypeAlias = HelloRequest | LoginRequest

# Answers a repeat that was refused because the first had acted, or its moment had passed.
NOTHING_LEFT_TO_DO: OkMessage = {"type": "ok", "re": 0}

_REPLACED, _FINAL_CODES, _MOST_MOVES = 4001, (1003, 1008, 1009), 3
_SIGN_IN, _CATCH_UP = "sign-in", "catch-up"
_log = logging.getLogger("weiqian")


class Listener(TableListener, Protocol):
    def on_message(self, message: ServerMessage) -> None: ...


class Connection:
    """Outlives its sockets: signs in again, resumes, follows `moved`, and repeats the requests that are safe to."""

    def __init__(self, url: str, sign_in: SignIn | JwtSource, patience_s: float, listener: Listener) -> None:
        self.listeners = Listeners(self._stop)
        self.changes = Condition()  # Notified of everything that the connection brings.
        self.sign_ins = 0  # A queue ticket lasts for one of them.
        self._caught_up = False
        self._home, self._sign_in, self._patience_s, self._listener = url, sign_in, patience_s, listener
        self._jwt_source = sign_in if callable(sign_in) else None
        self._stopped = False
        self._link: Link | None = None
        self._follower: Follower | None = None
        self._failures = self._moves = 0
        self._task = asyncio.create_task(self._run())

    @property
    def settled(self) -> bool:
        """Signed in and, if there is a table, on its node and up to date with it."""
        return self._caught_up and not self._stopped

    async def settle(self) -> None:
        await self.changes.until(lambda: self.settled)

    async def request(self, request: ClientMessage, patience_s: float | None = None) -> ServerMessage:
        """`patience_s` bounds the time spent on a server that says "not now". A lost link is waited for without end."""
        patience_s, repeated = self._patience_s if patience_s is None else patience_s, False
        while True:
            await self.settle()
            assert self._link
            reply = await self._link.request(request)
            if reply is None:
                self.raise_fault()
                if not is_repeatable(request):
                    raise Refusal("offline", "the link was lost")
                repeated = True
            elif reply["type"] == "error":
                refusal = Refusal.of(reply)
                if repeated and is_done(request, refusal):
                    return NOTHING_LEFT_TO_DO
                patience_s -= (pause_s := wait_s(0, refusal))
                if not refusal.transient or patience_s < 0:
                    raise refusal
                await self.changes.sleep(pause_s)
            elif reply["type"] != "moved":
                if request["type"] in ("logout", "delete_account"):
                    await self.close()
                return reply

    def send(self, message: ClientMessage) -> None:
        """Sends what matters only to the present link, and waits for nothing."""
        if self._link:
            self._link.send(message)

    def follow(self, table: str | None) -> None:
        if table and not (self._follower and self._follower.table == table):
            self._follower = Follower(table, self._listener)

    def catch_up(self) -> None:
        if self._link and self._follower:
            self._link.send({**self._follower.catch_up(), "id": _CATCH_UP})

    def forget(self, table: str) -> None:
        """Stops delivering and resuming that table. It does not leave it."""
        if self._follower and self._follower.table == table:
            self._follower = None

    def raise_fault(self) -> None:
        """Raises what a listener of the program's raised, if any has."""
        if fault := self.listeners.fault:
            self.changes.raised = fault
            raise fault

    async def close(self) -> None:
        self._stop(Closed("closed"))
        await asyncio.wait([self._task])

    def _stop(self, cause: Exception) -> None:
        self.changes.fail(cause)
        if not self._stopped:
            self._task.cancel()
        self._stopped = True

    async def _run(self) -> None:
        try:
            await self._stay_connected()
        except Exception as error:  # It goes to whoever waits.
            self.changes.fail(error)

    async def _stay_connected(self) -> None:
        url, give_up_at = self._home, time.monotonic() + self._patience_s
        while True:
            try:
                async with Link.open(url) as link:
                    url = self._checked_move(url, await self._converse(link))
                continue
            except LinkLost as lost:
                if lost.code == _REPLACED or lost.code in _FINAL_CODES:
                    raise Closed("replaced" if lost.code == _REPLACED else "refused") from lost
                problem: Refusal | Unreachable = Unreachable(url, lost)
            except Refusal as refusal:
                if not refusal.transient:
                    raise
                problem = refusal
            pause_s = wait_s(self._failures, problem if isinstance(problem, Refusal) else None)
            if self.sign_ins == 0 and time.monotonic() + pause_s > give_up_at:
                raise problem
            _log.info("%s; trying again in %.1f s", problem, pause_s)
            url, self._failures, self._moves = self._home, self._failures + 1, 0
            await asyncio.sleep(pause_s)

    def _checked_move(self, here: str, there: str) -> str:
        self._moves += 1
        allowed = ("wss://",) if here.lower().startswith("wss:") else ("wss://", "ws://")
        if not there.lower().startswith(allowed) or self._moves > _MOST_MOVES:
            raise LinkLost(f"not following it to {there}")
        return there

    async def _converse(self, link: Link) -> str:
        """Reads until the server sends the player elsewhere, and returns that address."""
        self._link = link
        try:
            await self._greet(link, self._sign_in)
            may_renew = not callable(self._sign_in)
            while True:
                message = await link.receive()
                expired = message.get("re") == _SIGN_IN and message.get("code") == "bad_token"
                if expired and may_renew and self._jwt_source:
                    may_renew = False
                    await self._greet(link, self._jwt_source)
                    continue
                self._receive(message)
                if message["type"] == "moved":
                    return message["url"]
        finally:
            self._link, self._caught_up = None, False

    async def _greet(self, link: Link, sign_in: SignIn | JwtSource) -> None:
        if callable(sign_in):
            answer = sign_in()
            jwt = await answer if isinstance(answer, Awaitable) else answer
            if not isinstance(jwt, str):
                raise TypeError("the `jwt` function must give a string")
            sign_in = HelloRequest(type="hello", jwt=jwt)
        link.send({**sign_in, "id": _SIGN_IN})

    def _receive(self, message: ServerMessage) -> None:
        self.changes.notify()
        self._listener.on_message(message)
        if message["type"] == "welcome":
            self._sign_in = {"type": "hello", "token": message["token"]}
            self.sign_ins += 1
            self.follow(message["table"])
            self.catch_up()
            self._caught_up = self._follower is None
            if self._caught_up:
                self._failures = 0
        elif message["type"] == "error" and message.get("re") in (_SIGN_IN, _CATCH_UP):
            refusal = Refusal.of(message)
            if message["re"] == _SIGN_IN or refusal.transient:
                raise refusal
            self._follower, self._caught_up = None, True
            self._listener.on_table_gone()
        elif message["type"] == "table":
            self.follow(message["table"])
        if self._follower and self._follower.accept(message):
            self._caught_up, self._failures, self._moves = True, 0, 0
