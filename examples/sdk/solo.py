"""Plays one game of Weiqian against two bots. Usage: python3 solo.py"""
import asyncio

from weiqian import connect
from weiqian.games import WEIQIAN, RollTurn


async def main() -> None:
    async with connect("ws://127.0.0.1:8080/ws", name="Mei") as client:
        session = await client.create(WEIQIAN, "solo", bots=2)
        outcome = await session.play(lambda turn: turn.roll() if isinstance(turn, RollTurn) else turn.keep())
        print(outcome.won, outcome.verdict)


asyncio.run(main())
