"""One connection. Every message that it receives, and every request that is not meant to be refused, is validated."""
import asyncio
import itertools
import json

from . import schema, sockets
from .basics import PATIENCE_S


class Client:
    def __init__(self, socket, checker=schema.BUNDLED):
        self.socket, self.checker = socket, checker
        self.connections = 1  # More, if it follows `moved`.
        self.seen = []  # Everything received.
        self.unread = []  # What ask() and expect() have passed over.
        self.granted = set()  # The kinds of request that were not refused.
        self.welcome = None
        self.table = None  # The last snapshot.
        self._ids = itertools.count(1)

    @classmethod
    async def connect(cls, url, checker=schema.BUNDLED, **options):
        defaults = dict(ping_interval=None, max_size=None, max_queue=None, compression=None, open_timeout=PATIENCE_S)
        return cls(await sockets.connect(url, **{**defaults, **options}), checker)

    @property
    def id(self):
        return self.welcome["player"]["id"]

    @property
    def token(self):
        return self.welcome["token"]

    @property
    def seat(self):
        return self.table["you"][0]

    def drop(self):
        """Ends the connection with no goodbye, as a lost link does."""
        self.socket.transport.abort()

    async def send(self, kind, **fields):
        text = json.dumps({"type": kind, **fields}, ensure_ascii=False)
        self.checker.check_sent(text)
        await self._send_text(text)

    async def _send_text(self, text):
        await self.socket.send(text)

    async def _receive_text(self):
        return await self.socket.recv()

    async def receive(self, patience_s=PATIENCE_S):
        async with asyncio.timeout(patience_s):
            text = await self._receive_text()
        self.checker.check_received(text)
        message = json.loads(text)
        self.seen.append(message)
        if message["type"] == "welcome":
            self.welcome = message
        elif message["type"] == "table":
            self.table = message
        return message

    async def expect(self, *kinds, **fields):
        """Takes the first unread message that is of one of these kinds and has these fields."""
        for index in itertools.count():
            if index == len(self.unread):
                try:
                    self.unread.append(await self.receive())
                except TimeoutError:
                    raise AssertionError(f"no {kinds} with {fields} came; the last were {self.seen[-3:]}") from None
            message = self.unread[index]
            if (not kinds or message["type"] in kinds) and fields.items() <= message.items():
                return self.unread.pop(index)

    async def request(self, kind, **fields):
        """Returns the reply, even a refusal."""
        fields.setdefault("id", next(self._ids))
        text = json.dumps({"type": kind, **fields}, ensure_ascii=False)
        await self._send_text(text)
        reply = await self.expect(re=fields["id"])
        if reply["type"] != "error":
            self.checker.check_sent(text)
            self.granted.add(kind)
        return reply

    async def ask(self, kind, **fields):
        reply = await self.request(kind, **fields)
        assert reply["type"] != "error", f"{kind} {fields} was refused: {reply}"
        return reply

    async def insist(self, kind, **fields):
        """Asks until the server is no longer `unavailable`."""
        async with asyncio.timeout(PATIENCE_S):
            while (reply := await self.request(kind, **fields)).get("code") == "unavailable":
                await asyncio.sleep(0.2)
        assert reply["type"] != "error", f"{kind} {fields} was refused: {reply}"
        return reply

    async def refused(self, error_code, kind, **fields):
        reply = await self.request(kind, **fields)
        assert reply.get("code") == error_code, f"{kind} {fields} should get {error_code}, but got {reply}"
        return reply

    async def pages(self, kind, **fields):
        """The entries of a list, page by page."""
        replies = [await self.ask(kind, **fields)]
        while replies[-1]["next"]:
            replies.append(await self.ask(kind, cursor=replies[-1]["next"], **fields))
        return [reply["entries"] for reply in replies]

    async def settle(self):
        """Returns, and forgets, whatever is unread or on its way."""
        await self.ask("ping")
        unread, self.unread = self.unread, []
        return unread

    async def snapshot(self):
        return await self.ask("resume", table=self.table["table"])

    async def close_code(self):
        """Reads until the server closes. A link lost with no close frame gives 1006."""
        try:
            while True:
                self.unread.append(await self.receive())
        except sockets.ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else 1006

    def events(self, kind=None):
        return [message for message in self.seen
                if "seq" in message and message["type"] not in ("table", "resumed", "overview")
                and kind in (None, message["type"])]
