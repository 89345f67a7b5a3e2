"""Each limit on what clients may ask for: its setting, its refusal and its metric. test_network.py has the rest."""
import asyncio
import json

import pytest

from harness.moves import PASSWORD, account, finish, guests, local_game, private_game
from harness.server import http_get

ELSEWHERE = dict(local_addr=("127.0.0.2", 0))


def padded(size):
    return json.dumps(dict(type="ping")).ljust(size)


@pytest.mark.parametrize("setting, size", [(None, 8192), ("1KiB", 1024)])
async def test_message_size(lab, setting, size):
    server = await lab.server(max_message_size=setting)
    whole, in_pieces = await guests(server)
    assert whole.welcome["server"]["limits"]["message_bytes"] == size
    await whole.socket.send(padded(size))
    await whole.expect("pong")
    await whole.socket.send(padded(size + 1))
    await in_pieces.socket.send([padded(size), " "])
    assert [await whole.close_code(), await in_pieces.close_code()] == [1009, 1009]
    await server.limit_reached("max-message-size", 2)


async def test_message_depth(lab):
    server = await lab.server(max_message_depth=3)
    client = await server.guest()
    await client.socket.send('{"type":"ping","x":[[]]}')
    await client.expect("pong")
    await client.refused("bad_json", "ping", x=[[[]]])
    await server.limit_reached("max-message-depth")


async def test_a_binary_message(lab):
    server = await lab.server()
    client = await server.guest()
    await client.socket.send(b'{"type":"ping"}')
    assert await client.close_code() == 1003
    await server.limit_reached("binary-message")


async def test_message_rate(lab):
    server = await lab.server(no_rate_limit=None, message_rate="5/1h")
    client, bystander = await guests(server)
    for _ in range(4):
        await client.ask("ping")
    assert 600_000 < (await client.refused("rate_limited", "ping"))["retry_in_ms"] <= 720_000
    await server.limit_reached("message-rate")
    client.socket.transport.write(b"\x81\x82\0\0\0\0{}" * 300)
    assert await client.close_code() == 1008
    await bystander.ask("ping")


async def test_moves_are_free_of_the_message_rate(lab):
    client = await (await lab.server(no_rate_limit=None, message_rate="6/1h")).guest()
    await local_game(client, ruleset="short")
    await finish([client])


async def test_emote_rate(lab):
    server = await lab.server(no_rate_limit=None, emote_rate="1/1h")
    client, other = await private_game(server)
    await client.ask("emote", emote="hurry")
    await client.refused("rate_limited", "emote", emote="hurry")
    await other.ask("emote", emote="wow")
    await server.limit_reached("emote-rate")


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_guest_rate(lab):
    server = await lab.server(no_rate_limit=None, guest_rate="2/1h")
    first, _ = await guests(server)
    await (await server.connect()).refused("rate_limited", "hello", name="Third")
    await server.limit_reached("guest-rate")
    await server.again(first)
    await server.guest(**ELSEWHERE)


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_login_rate(lab):
    server = await lab.server(no_rate_limit=None, login_rate="1/1h")
    await account(server, "Peng")
    client = await server.connect()
    await client.refused("bad_login", "login", username="Peng", password="a first guess")
    await client.refused("rate_limited", "login", username="Peng", password=PASSWORD)
    await server.limit_reached("login-rate")
    await (await server.connect(**ELSEWHERE)).ask("login", username="Peng", password=PASSWORD)


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_code_guess_rate(lab):
    server = await lab.server(no_rate_limit=None, code_guess_rate="1/1h")
    host, friend, guesser = await guests(server, 3)
    code = (await host.ask("create", mode="private"))["code"]
    await friend.ask("join", code=code)
    await guesser.refused("no_such_table", "join", code="000000")
    await guesser.refused("rate_limited", "join", code=code)
    await server.limit_reached("code-guess-rate")
    await (await server.guest(**ELSEWHERE)).ask("join", code=code)


async def test_a_classroom_behind_one_address_fits_the_defaults(lab):
    server = await lab.server(no_rate_limit=None)
    pupils = await asyncio.gather(*(server.guest(f"Pupil {number}") for number in range(60)))
    await asyncio.gather(*(pupil.refused("no_such_table", "join", code="000000") for pupil in pupils))
    await asyncio.gather(*(pupil.ask("queue") for pupil in pupils))
    assert len({(await pupil.expect("table"))["table"] for pupil in pupils}) == 6
    assert await server.metric("limits_reached_total") == 0


async def test_no_rate_limit_lifts_the_rates_and_the_limit_per_address(lab):
    rates = {f"{kind}_rate": "1/1h" for kind in ("message", "emote", "guest", "login", "code_guess")}
    server = await lab.server(no_rate_limit=True, max_connections_per_address=1, **rates)
    for client in await guests(server):
        assert client.welcome["server"]["limits"]["messages_per_second"] is None
        await client.refused("bad_login", "login", username="Nobody", password=PASSWORD)
        await client.refused("no_such_table", "join", code="000000")
    await client.ask("create", mode="solo")
    await client.ask("emote", emote="wow")
    await client.ask("emote", emote="wow")


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_tables_in_all(lab):
    server = await lab.server(max_tables=1)
    first, second = await guests(server)
    await first.ask("create", mode="solo")
    await second.refused("unavailable", "create", mode="solo")
    await second.refused("unavailable", "queue")
    await server.limit_reached("max-tables", 2)
    assert not await server.is_ready() and (await asyncio.to_thread(http_get, server.port, "/healthz"))[0] == 200
    await first.ask("leave")
    assert await server.is_ready()
    await second.ask("create", mode="solo")


async def test_spectators_per_table(lab):
    server = await lab.server(max_spectators=1)
    player, first, second = await guests(server, 3)
    table = (await player.ask("create", mode="solo"))["table"]
    await first.ask("watch", table=table)
    await second.refused("table_full", "watch", table=table)
    await server.limit_reached("max-spectators")
    await first.ask("unwatch")
    await second.ask("watch", table=table)


async def test_the_life_of_an_abandoned_table(lab):
    server = await lab.server(table_life="200ms")
    client = await server.guest()
    await client.ask("create", mode="private")
    await client.expect("game_over", reason="expired", standings=[])
    await server.limit_reached("table-life")
    await client.ask("create", mode="solo")


async def test_store_backlog(postgres_lab):
    server = await postgres_lab.server(max_store_backlog=2, database_timeout="10m")
    client = await server.guest()
    await postgres_lab.postgres.freeze()
    await client.send("stats", id="first")
    await client.send("stats", id="second")
    await client.refused("unavailable", "stats")
    await server.limit_reached("max-store-backlog")
    await postgres_lab.postgres.revive()
    await client.expect("stats", re="first")
