"""Seats two members of a site together, and prints the results so far. Usage: KEY=... python3 club.py"""
import asyncio
import os

from weiqian.backend import Api


async def main() -> None:
    api = Api("http://127.0.0.1:8080", key=os.environ["KEY"])
    opened = await api.create_table({
        "players": [{"external_id": "7", "name": "Mei"}, {"external_id": "9", "name": "Ana"}],
        "metadata": {"match": 12}}, idempotency_key="match-12")
    print(opened["table"], await api.list_results())


asyncio.run(main())
