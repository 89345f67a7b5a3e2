"""Limits on connections, proxies, origins and pings, as the running server applies its settings."""
import asyncio
import os
import re
import resource
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from harness import sockets
from harness.basics import ROOT, until
from harness.moves import lasting_game, local_game, logged, throw
from harness.server import http_get

pytestmark = pytest.mark.own_setup("they are about the sockets of one process")


def origin_at(address, forwarded_for=None):
    return dict(local_addr=(address, 0), extra_headers={"X-Forwarded-For": forwarded_for} if forwarded_for else None)


async def turned_away(server, status, **options):
    with pytest.raises(sockets.InvalidStatusCode, match=str(status)):
        await server.connect(**options)


async def let_in(server):
    """The server may take a moment to see that a connection has gone."""
    async def attempt():
        try:
            return await server.connect()
        except (sockets.InvalidHandshake, ConnectionError):
            return None
    return await until(attempt, "a connection to be let in")


async def test_connections_in_all(lab):
    server = await lab.server(max_connections=2)
    first, _ = await server.guest(), await server.guest(**origin_at("127.0.0.2"))
    await turned_away(server, 503, **origin_at("127.0.0.3"))
    await server.limit_reached("max-connections")
    assert (await asyncio.to_thread(http_get, server.port, "/healthz"))[0] == 200
    first.drop()
    await let_in(server)


async def test_connections_per_address_ignore_what_a_stranger_claims(lab):
    server = await lab.server(no_rate_limit=None, max_connections_per_address=1, trusted_proxy="127.0.0.9")
    first = await server.guest()
    await turned_away(server, 429)
    await turned_away(server, 429, **origin_at("127.0.0.1", "192.0.2.1"))
    await server.limit_reached("max-connections-per-address", 2)
    await server.guest(**origin_at("127.0.0.2"))
    first.drop()
    await let_in(server)


@pytest.mark.parametrize("settings, prefix, share, advice", [
    (dict(max_connections=8), [], 6, "three quarters of --max-connections"),
    ({}, ["prlimit", "--nofile=128:128"], 48, "the hard limit on open files")])
async def test_one_address_leaves_room_for_others(lab, settings, prefix, share, advice):
    server = await lab.prepare(no_rate_limit=None, **settings).start(prefix=prefix)
    for _ in range(share):
        await server.guest()
    await turned_away(server, 429)
    await logged(server, advice)
    await server.guest(**origin_at("127.0.0.2"))


async def test_a_trusted_proxy_names_the_address_that_counts(lab):
    server = await lab.server(no_rate_limit=None, guest_rate="1/1h", trusted_proxy="127.0.0.8/30, 10.0.0.0/8")
    for fresh, same in [("192.0.2.1", "198.51.100.7, 192.0.2.1"), ("192.0.2.2, 10.1.2.3", "::ffff:192.0.2.2"),
                        ("2001:db8::1", "2001:db8::ffff"), ("2001:db8:0:1::1", "[2001:db8:0:1::1]:4711")]:
        await server.guest(**origin_at("127.0.0.9", fresh))
        await (await server.connect(**origin_at("127.0.0.10", same))).refused("rate_limited", "hello", name="Again")


async def test_origins(lab):
    await (await lab.server()).guest(origin="https://anywhere.example")
    server = await lab.server(allowed_origin="HTTPS://Games.example.org:443/,http://localhost:3000")
    for origin in ["https://games.example.org", "http://localhost:3000", f"http://127.0.0.1:{server.port}", None]:
        await server.guest(origin=origin)
    for origin in ["http://games.example.org", "https://games.example.org.example", "null"]:
        await turned_away(server, 403, origin=origin)
    await server.limit_reached("allowed-origin", 3)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Origin": "https://other.example"}
    assert await asyncio.to_thread(http_get, server.port, "/ws", upgrade) == (
        403, "pages from https://other.example may not connect until the operator adds it to allowed-origin\n")
    await server.stop()
    assert re.findall(r"address=127.0.0.1 limit reached: allowed-origin; (.*)", server.log) == [
        "to let its pages in, add this origin to --allowed-origin: http://games.example.org",
        "3 more in the last minute"]


async def test_time_to_finish_the_handshake(lab):
    server = await lab.server(handshake_timeout="200ms")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /ws HTTP/1.1\r\n")
    assert await reader.read() == b""
    await server.limit_reached("handshake-timeout")
    writer.close()


async def test_request_size(lab):
    server = await lab.server()
    assert (await asyncio.to_thread(http_get, server.port, "/", {"Cookie": "x" * 17_000}))[0] == 431
    await server.limit_reached("request-size")


async def test_time_to_say_hello(lab):
    server = await lab.server(hello_timeout="200ms")
    assert await (await server.connect()).close_code() == 1008
    await server.limit_reached("hello-timeout")


async def test_time_to_finish_closing(lab):
    server = await lab.server(close_timeout="200ms")
    with socket.create_connection(("127.0.0.1", server.port)) as lingering:
        lingering.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        await server.limit_reached("close-timeout")


async def test_a_slow_reader_is_closed_and_holds_up_nobody(lab):
    server = await lab.server(max_send_queue="64KiB", close_timeout="10m")
    slow, player = await server.guest(), await server.guest()
    await local_game(player)
    await slow.ask("watch", table=player.table["table"])
    slow.socket.transport.pause_reading()

    async def overflowed():
        for _ in range(10):
            await slow.send("rules")
        return await server.metric("limits_reached_total", limit="max-send-queue")
    await until(overflowed, "the queue to overflow")
    assert await throw([player])
    slow.socket.transport.resume_reading()
    assert await slow.close_code() == 1013


async def test_slow_readers_at_one_address_share_a_limit(lab):
    server = await lab.server(max_send_queue="1GiB", max_send_queue_per_address="256KiB", no_rate_limit=False,
                              message_rate="100000/1s")
    player = await server.guest()
    await local_game(player)
    for dropped in (1, 2):
        slow = await server.guest()
        slow.socket.transport.pause_reading()

        async def overflowed():
            await slow.send("rules")
            return await server.metric("limits_reached_total", limit="max-send-queue-per-address") == dropped
        await until(overflowed, "the address's queues to overflow")
        slow.socket.transport.resume_reading()
        assert await slow.close_code() == 1006
        assert await throw([player])


class CountsPings(sockets.WebSocketClientProtocol):
    pings_heard = 0

    async def pong(self, data=b""):
        self.pings_heard += 1
        await super().pong(data)


async def test_pings_keep_a_quiet_connection(lab):
    server = await lab.server(ping_interval="50ms", ping_timeout="10m")
    client = await server.guest(create_protocol=CountsPings)
    await until(lambda: client.socket.pings_heard >= 3, "pings")
    await client.ask("ping")


async def test_pings_find_a_dead_connection_and_its_seat_waits(lab):
    server = await lab.server(ping_interval="500ms", ping_timeout="2s")
    dead = await server.guest()
    await dead.ask("create", mode="solo")
    dead.socket.transport.pause_reading()
    await server.limit_reached("ping-timeout")
    assert (await server.again(dead)).welcome["table"] == dead.table["table"]


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def test_out_of_descriptors_it_neither_spins_nor_stops_accepting(lab):
    server = await lab.prepare(handshake_timeout="10m").start(prefix=["prlimit", "--nofile=64:128"])
    await server.metric_reaches(128 - 32, "max_connections")
    player = await server.guest()
    with ExitStack() as crowd:
        for _ in range(200):
            crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        await until(lambda: server.metric("limits_reached_total", limit="open-files"), "descriptors to run out")
        await local_game(player)
        before = processor_seconds(server.process)
        await asyncio.sleep(1)
        assert processor_seconds(server.process) - before < 0.2
    await (await let_in(server)).ask("hello", name="Later")


async def test_when_even_accepting_fails_it_neither_spins_nor_stops(lab):
    server = await lab.server()
    player = await server.guest()
    await local_game(player)
    await server.metric("connections")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, usual[1]))
    waiting = asyncio.create_task(server.guest())
    before = processor_seconds(server.process)
    await asyncio.sleep(1)
    assert processor_seconds(server.process) - before < 0.2
    assert not waiting.done()
    assert await throw([player])

    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, usual)
    await waiting
    assert await server.metric("limits_reached_total", limit="open-files") > 0


@pytest.mark.parametrize("batching, forbidden, logged", [
    ("io_uring", "io_uring_setup", "io_uring is unavailable, so batching is aio"),
    ("io_uring", "io_uring_enter", "io_uring is unavailable, so batching is aio"),
    ("io_uring", "io_uring_setup,io_setup", "io_uring is unavailable, so batching is off"),
    ("aio", "io_submit", "aio is unavailable, so batching is off"),
    ("off", "io_uring_setup,io_setup", "batching is off"),
])
async def test_play_goes_on_whichever_calls_a_container_forbids(lab, batching, forbidden, logged):
    forbid = [sys.executable, ROOT / "tests/e2e/harness/faults/forbid.py", forbidden]
    server = await lab.prepare(batching=batching).start(prefix=forbid)
    assert re.findall(r"info +(.*batching.*)", server.log) == [logged]
    quitter, stayer = await lasting_game(server)
    assert await throw([quitter, stayer])
    quitter.drop()
    while (await stayer.expect("seats"))["seats"][quitter.seat]["connected"]:
        pass
    await server.stop()
