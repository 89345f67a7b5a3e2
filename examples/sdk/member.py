"""Signs in as a site's member, waits for the site to seat them, and plays. Usage: JWT=... python3 member.py"""
import asyncio
import os

from weiqian import connect
from weiqian.games import WEIQIAN, RollTurn


async def main() -> None:
    news = asyncio.Event()
    async with connect("ws://127.0.0.1:8080/ws", jwt=os.environ["JWT"], on_message=lambda _: news.set()) as client:
        while client.session is None:
            await news.wait()
            news.clear()
        session = client.session.of(WEIQIAN)
        outcome = await session.play(lambda turn: turn.roll() if isinstance(turn, RollTurn) else turn.keep())
        print(outcome.won, outcome.verdict)


asyncio.run(main())
