import asyncio
import itertools
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import websockets
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidURI

from ..messages import ClientMessage, ServerMessage

QUIET_S, ANSWER_S = 15.0, 10.0


class LinkLost(Exception):
    def __init__(self, cause: object, code: int | None = None) -> None:
        super().__init__(cause)
        self.code = code  # The server's close code, if it sent one.


class Link:
    """One WebSocket: pairs replies with requests, and notices when the other end has gone silent."""

    def __init__(self, socket: Any) -> None:
        self._socket = socket
        self._unsent: asyncio.Queue[str] = asyncio.Queue()
        self._waiting: dict[object, asyncio.Future[ServerMessage | None]] = {}
        self._ids = itertools.count(1)

    def send(self, message: Mapping[str, object]) -> None:
        self._unsent.put_nowait(json.dumps(message))

    def request(self, request: ClientMessage) -> asyncio.Future[ServerMessage | None]:
        """Gives the reply, or None if the link went first."""
        number = next(self._ids)
        self.send({**request, "id": number})
        self._waiting[number] = asyncio.get_running_loop().create_future()
        return self._waiting[number]

    async def receive(self) -> ServerMessage:
        # A dead socket can look open for minutes.
        if (text := await self._read(QUIET_S)) is None:
            self.send({"type": "ping"})
            if (text := await self._read(ANSWER_S)) is None:
                raise LinkLost("the server has gone silent")
        message: ServerMessage = json.loads(text)
        self._answer(message.get("re"), message)
        return message

    async def _read(self, patience_s: float) -> str | None:
        try:
            async with asyncio.timeout(patience_s):
                return str(await self._socket.recv())
        except TimeoutError:
            return None
        except ConnectionClosed as closed:
            raise LinkLost(closed, closed.rcvd.code if closed.rcvd else None) from closed

    async def _write(self) -> None:
        with suppress(ConnectionClosed):  # The reader reports it.
            while True:
                await self._socket.send(await self._unsent.get())

    def _answer(self, number: object, reply: ServerMessage | None) -> None:
        if (waiting := self._waiting.pop(number, None)) and not waiting.cancelled():
            waiting.set_result(reply)

    @staticmethod
    @asynccontextmanager
    async def open(url: str) -> AsyncIterator["Link"]:
        connect: Any = websockets.connect  # type: ignore[attr-defined]
        try:
            socket = await connect(url, subprotocols=["weiqian.v1"], open_timeout=ANSWER_S, close_timeout=1,
                                   ping_interval=None, max_size=None)
        except (OSError, EOFError, ValueError, InvalidHandshake, InvalidURI) as error:
            raise LinkLost(str(error) or "no answer") from error
        link = Link(socket)
        writer = asyncio.create_task(link._write())
        try:
            yield link
        finally:
            writer.cancel()
            for number in list(link._waiting):
                link._answer(number, None)
            await socket.close()
