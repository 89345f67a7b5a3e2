"""A client for `weiqian conformance` that does all that it should, but for one fault. Usage: faulty_client.py FAULT"""
import asyncio
import json
import os
import sys

import websockets

FAULT = sys.argv[1]
HOME = os.environ["WEIQIAN_SERVER"]


class Player:
    def __init__(self):
        self.url, self.socket = HOME, None
        self.token = self.table = self.you = self.seq = self.turn = None
        self.has_queued = False

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps(dict(type=kind, **fields)))

    async def run(self):
        while True:
            url, self.url = self.url, HOME
            try:
                async with websockets.connect(url) as self.socket:
                    await self.send("hello", name="Faulty", token=None if FAULT == "forgets its token" else self.token)
                    while self.url == HOME:
                        await self.hear(json.loads(await self.socket.recv()))
            except (OSError, EOFError, websockets.WebSocketException) as error:
                code = getattr(getattr(error, "rcvd", None), "code", None)
                if FAULT == "never reconnects" or (code == 4001 and FAULT != "fights for its place"):
                    sys.exit("the link is gone")
                await asyncio.sleep(0 if FAULT == "has no backoff" else 0.2)

    async def hear(self, message):
        kind = message["type"]
        if FAULT == "is strict" and "novelty" in message:
            sys.exit("unknown field: novelty")
        if kind == "welcome":
            await self.go_on(message)
        elif kind == "moved" and FAULT == "ignores moved":
            await self.send("resume", table=self.table)
        elif kind == "moved":
            self.url = message["url"]
        elif kind == "error" and "retry_in_ms" in message:
            await asyncio.sleep(0 if FAULT == "retries at once" else message["retry_in_ms"] / 1000)
            await self.send("roll", turn=self.turn)
        elif kind == "table":
            await self.sit(message)
        elif "seq" in message and not (kind == "confetti" and FAULT == "skips unknown events"):
            await self.follow(message)

    async def go_on(self, welcome):
        self.token = welcome["token"]
        if self.table and FAULT != "never resumes":
            await self.send("resume", table=self.table)
        elif not self.table and not (self.has_queued and FAULT == "queues once"):
            self.has_queued = True
            await self.send("queue")

    async def sit(self, snapshot):
        self.table, [self.you] = snapshot["table"], snapshot["you"]
        if self.seq is None or FAULT != "keeps its old seq":
            self.seq = snapshot["seq"]
        if snapshot["result"] or (snapshot["seats"][self.you]["left"] and FAULT != "waits for game_over"):
            sys.exit(0)
        if snapshot["status"] == "waiting":
            await self.send("ready", entropy=None if FAULT == "has no entropy" else os.urandom(8).hex())
        await self.move(snapshot["state"])

    async def follow(self, event):
        if event["seq"] > self.seq + 1:
            await self.send("resume", table=self.table)
        if event["seq"] != self.seq + 1:
            return
        self.seq += 1
        left = event["type"] == "left" and event["seat"] == self.you and FAULT != "waits for game_over"
        if event["type"] == "game_over" or left:
            sys.exit(1 if left and FAULT == "fails on a forfeit" else 0)
        await self.move(event)

    async def move(self, news):
        turn = news.get("next")
        if turn and turn["seat"] == self.you and not (turn["turn"] == self.turn and FAULT == "moves once"):
            self.turn = turn["turn"]
            await self.send("roll", turn={"misspeaks": "next", "miscounts": self.turn + 7}.get(FAULT, self.turn))


asyncio.run(Player().run())
