"""Measures how long a table's stored changes, and sign-ins, wait while the database does long work."""
import argparse
import asyncio
import subprocess
import time

from harness.basics import program
from harness.server import flags
from harness.standalone import positive, whole_lab
from harness.veteran import give_games, is_erased

SETUPS = ("sqlite", "postgres", "cluster")
PAUSE_S = 0.03


async def report(title, server, work):
    host = await server.guest()
    task = asyncio.ensure_future(work)
    began = time.monotonic()

    async def open_table():
        await host.ask("create", mode="private")  # Answered once it is stored.

    async def close_table():
        await host.ask("leave")
        host.unread.clear()

    async def sign_in():
        (await server.guest()).drop()

    async def waits_ms(*steps):
        waits = []
        while not task.done():
            for step in steps:
                asked = time.monotonic()
                await step()
                waits.append(1000 * (time.monotonic() - asked))
                await asyncio.sleep(PAUSE_S)
        return sorted(waits)

    tables, sign_ins = await asyncio.gather(waits_ms(open_table, close_table), waits_ms(sign_in))
    await task
    print(f"{title:28}{time.monotonic() - began:8.1f}{tables[len(tables) // 2]:14.0f}{tables[-1]:13.0f}"
          f"{sign_ins[-1]:15.0f}", flush=True)


async def measure(lab, setup, games):
    server = lab.prepare(None if setup == "sqlite" else await lab.postgres.new_database(), database_timeout="1m")
    if setup == "cluster":
        server.settings["public_url"] = server.url
    await server.start()

    async def veteran():
        client = await server.guest()
        await give_games(server, client.id, games)
        return client

    async def delete(client):
        await client.ask("delete_account")
        while not await is_erased(server, client.id):
            await asyncio.sleep(1)

    async def command(*words):
        where = flags({name: server.settings[name] for name in ("data_dir", "database")})
        process = lab.spawn(program("weiqian-server"), *words, *where, stdout=subprocess.DEVNULL)
        assert await asyncio.to_thread(process.wait) == 0

    first = await veteran()
    await report(f"{setup}: nothing", server, asyncio.sleep(5))
    if setup == "sqlite":
        await report(f"{setup}: backup", server, command("backup", lab.folder / "backup.db"))
    await report(f"{setup}: delete_account", server, delete(first))
    await veteran()
    await report(f"{setup}: prune --replays", server, command("prune", "--replays=1d"))
    await server.stop()


async def main():
    parser = argparse.ArgumentParser("scripts/measure-maintenance", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--games", type=positive, default=30_000, help="that the veteran has played")
    parser.add_argument("--only", choices=SETUPS, help="one setup; a cluster has one node")
    arguments = parser.parse_args()
    print(f"{'waits in ms':28}{'took, s':>8}{'table, median':>14}{'table, most':>13}{'sign-in, most':>15}")
    async with whole_lab() as lab:
        for setup in [arguments.only] if arguments.only else SETUPS:
            await measure(lab, setup, arguments.games)


if __name__ == "__main__":
    asyncio.run(main())
