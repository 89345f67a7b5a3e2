"""A single server is killed or stopped, and its games go on."""
import asyncio
import time

from harness.audit import audit, check_nothing_lost
from harness.moves import (charged_s, finish, guests, lasting_game, local_game, match, private_game, ranked_game,
                           rows_of, throw, timeless)
from harness.swarm import GAMES, Swarm


async def come_back(server, clients):
    clients = [await server.again(client) for client in clients]
    for client in clients:
        assert client.welcome["table"] == client.table["table"]
        await client.snapshot()
    return clients


def lasting(snapshot):
    """What a restart must not change."""
    seats = [{**seat, "connected": None} for seat in snapshot["seats"]]
    return timeless({**snapshot, "seats": seats, "epoch": None, "seq": None})


async def tables_at_every_stage(server):
    """One client at each, with the change that it saw last made just now."""
    dice, cards = await ranked_game(server), await ranked_game(server, game="thirteen")
    await cards[0].ask("arrange", **rows_of((await cards[0].snapshot())["state"]["cards"]))
    unready = await match(await guests(server))
    await unready[0].ask("ready", entropy="mine")
    host, friend, local, solo = await guests(server, 4)
    await friend.ask("join", code=(await host.ask("create", mode="private", game="thirteen"))["code"])
    await local_game(local)
    await solo.ask("create", mode="solo", game="thirteen")
    await solo.ask("ready")
    forfeited = await private_game(server, 3)
    await forfeited[2].ask("leave")
    return [dice[0], cards[0], unready[0], friend, local, forfeited[0]], solo


async def test_every_table_is_back_after_a_kill(each_lab):
    server = await each_lab.server()
    clients, solo = await tables_at_every_stage(server)
    before = [await client.snapshot() for client in clients]
    hand = (await solo.snapshot())["state"]["cards"]
    await server.crash_and_restart()

    after = [client.table for client in await come_back(server, clients)]
    assert list(map(lasting, after)) == list(map(lasting, before))
    assert all(new["epoch"] > old["epoch"] for new, old in zip(after, before))
    [solo] = await come_back(server, [solo])
    assert hand and solo.table["state"]["cards"] == hand
    assert (await finish([solo]))["reason"] == "finished"


async def test_nobody_is_charged_for_the_downtime(each_lab):
    server = await each_lab.server()
    began = time.monotonic()
    tables = [await private_game(server, game=game) for game in GAMES]
    await server.kill()
    down_at = time.monotonic()
    await asyncio.sleep(2)
    downtime_s = time.monotonic() - down_at
    await server.start()
    for clients in tables:
        client, _ = await come_back(server, clients)
        assert await charged_s(client) < time.monotonic() - began - downtime_s


async def test_kills_under_load_lose_nothing(each_lab):
    server = await each_lab.server()
    async with Swarm(server.url, tables=6, pace_s=0.01) as swarm:
        for _ in range(4):
            await server.crash_and_restart()
            await swarm.plays_on()
    assert swarm.seen.rebuilt_tables > 0
    await check_nothing_lost(swarm, server)


async def test_a_result_that_was_seen_survives_a_kill(each_lab):
    server = await each_lab.server()
    for game in GAMES:
        clients = await ranked_game(server, game=game)
        over = await finish(clients)
        await server.crash_and_restart()
        for client in [await server.again(client) for client in clients]:
            assert client.welcome["table"] is None
            assert (await client.snapshot())["result"].items() <= over.items()


async def test_sigterm_stores_every_throw_and_closes_with_1001(each_lab):
    server = await each_lab.server()
    async with Swarm(server.url, tables=4, pace_s=0.01) as swarm:
        clients = await lasting_game(server)
        [last] = await throw(clients)
        await server.stop()
        assert [await client.close_code() for client in clients] == [1001, 1001]
        # The server gives up on its own deadline, inside the five seconds, and then does not say this.
        assert server.log.endswith("stopped\n")

        await server.start()
        clients = await come_back(server, clients)
        assert clients[0].table["state"]["last"]["turn"] == last["turn"]
        await swarm.plays_on()
    assert swarm.seen.setbacks == []
    await check_nothing_lost(swarm, server)


async def test_the_audit_finds_what_is_wrong(postgres_lab):
    server = await postgres_lab.server()
    async with Swarm(server.url, tables=3, pace_s=0.01, games=["thirteen"]) as swarm:
        pass
    await check_nothing_lost(swarm, server)
    first, second, third, *_ = swarm.seen.results
    await server.database.execute(f"""
        UPDATE totals SET games = games + 1 WHERE player = '{swarm.players[0].id}';
        DELETE FROM replays WHERE id = '{first}';
        UPDATE results SET score = score + 1 WHERE table_id = '{second}' AND seat = 0;
        UPDATE results SET reason = 'idle' WHERE table_id = '{third}' AND seat = 0""")
    found = await audit(swarm.seen, server)
    assert {kind: len(cases) for kind, cases in found.items()} == dict(lost=2, doubled=1, changed=2, forfeited=1)
