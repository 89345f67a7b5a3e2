"""A WebSocket link to a server that a test can cut, or have lose and alter messages."""
import asyncio
import json
from contextlib import suppress

from harness import sockets
from harness.basics import reserve_port


class FaultyLink:
    """Use as `async with FaultyLink(server) as link`, and connect to its `url`."""

    def __init__(self, server):
        self.port = reserve_port()
        self.url, self._target = f"ws://127.0.0.1:{self.port}/ws", f"ws://127.0.0.1:{server.port}/ws"
        # By type, for the next such request: "lose" or "lose_answer", which cut the link; "silence", which leaves it
        # open with no more answers; or the fields of a refusal.
        self.faults = {}
        self.replace = {}  # By type, the request that the server gets instead.
        self.alter = lambda message: None  # May change what the server sent, in place.
        self.open = asyncio.Event()  # Clear it, and new connections are held up.
        self.open.set()
        self.requests = []
        self._sockets = []

    async def __aenter__(self):
        self._listener = await sockets.serve(self._serve, "127.0.0.1", self.port, close_timeout=0)
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._listener.close()

    def cut(self):
        while self._sockets:
            self._sockets.pop().transport.abort()

    async def _serve(self, near):
        await self.open.wait()
        far = await sockets.connect(self._target, max_size=None)
        self._sockets += [near, far]
        lost_answers = []
        await asyncio.gather(self._up(near, far, lost_answers), self._down(near, far, lost_answers))

    async def _up(self, near, far, lost_answers):
        with suppress(sockets.ConnectionClosed):
            async for text in near:
                self.requests.append(request := json.loads(text))
                fault = self.faults.pop(request["type"], None)
                if fault == "lose":
                    self.cut()
                elif isinstance(fault, dict):
                    await near.send(json.dumps({"type": "error", "re": request["id"], "message": "no", **fault}))
                else:
                    if fault:
                        lost_answers.append(request["id"] if fault == "lose_answer" else "all")
                    await far.send(json.dumps(self.replace.get(request["type"], request)))
        far.transport.abort()

    async def _down(self, near, far, lost_answers):
        with suppress(sockets.ConnectionClosed):
            async for text in far:
                self.alter(message := json.loads(text))
                if not lost_answers:
                    await near.send(json.dumps(message))
                elif message.get("re") in lost_answers:
                    self.cut()
        near.transport.abort()
