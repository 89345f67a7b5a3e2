"""The running server's HTTP routes, and kept connections. tests/net has the finer points."""
import asyncio
import http.client
import itertools
import resource
from contextlib import ExitStack, closing

import pytest

from harness.basics import PATIENCE_S
from harness.moves import logged
from harness.server import http_get

pytestmark = pytest.mark.own_setup("they are about the sockets of one process")


def connection_to(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S))


def ask(connection, method, path, **options):
    connection.request(method, path, **options)
    response = connection.getresponse()
    response.read()
    return response


def load_pages(server, browsers, count):
    """Each browser keeps its connection."""
    for _ in range(count):
        response = ask(browsers.enter_context(connection_to(server)), "GET", "/")
        assert response.status == 200 and not response.will_close


async def test_every_route_answers_on_one_connection(lab):
    server = await lab.server(keep_alive_timeout="10m")
    with connection_to(server) as connection:
        tag = ask(connection, "GET", "/index.html").getheader("ETag")
        first_socket = connection.sock
        for method, path, sent, status, header, value in [
            ("GET", "/?from=[a|b]&off=5%", {}, 200, "ETag", tag),
            ("HEAD", "/", {}, 200, "Content-Type", "text/html; charset=utf-8"),
            ("GET", "/", {"If-None-Match": tag}, 304, "Content-Length", None),
            ("GET", "/schema.json", {}, 200, "Access-Control-Allow-Origin", "*"),
            ("GET", "/asyncapi.json", {"Accept-Encoding": "gzip"}, 200, "Content-Encoding", "gzip"),
            ("GET", "/healthz", {}, 200, "Cache-Control", "no-store"),
            ("HEAD", "/readyz", {}, 200, "Cache-Control", "no-store"),
            ("GET", "/ws", {}, 426, "Upgrade", "websocket"),
            ("GET", "/../index.html", {}, 404, "Cache-Control", "no-store"),
            ("POST", "/", {}, 405, "Allow", "GET, HEAD"),
        ]:
            response = ask(connection, method, path, headers=sent)
            assert (response.status, response.getheader(header)) == (status, value), path
        assert connection.sock is first_socket


async def test_body_size(lab):
    server = await lab.server()
    with connection_to(server) as connection:
        assert [ask(connection, "POST", "/", body=b"x" * size).status for size in (65_536, 65_537)] == [405, 413]
    await server.limit_reached("request-size")


async def test_time_for_an_idle_connection(lab):
    server = await lab.server(keep_alive_timeout="200ms", handshake_timeout="10m", close_timeout="10m")
    with connection_to(server) as connection:
        assert not ask(connection, "GET", "/healthz").will_close
        assert await asyncio.to_thread(connection.sock.recv, 1) == b""
    assert await server.metric("limits_reached_total") == 0


@pytest.fixture
def many_files():
    usual = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (usual[1], usual[1]))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, usual)


async def test_a_thousand_phones_at_one_address_load_the_page_sign_in_at_once_and_play(lab, many_files):
    # One process stands for all the phones, so it needs longer than any of them would.
    patience = dict(handshake_timeout="10m", keep_alive_timeout="10m", hello_timeout="10m", ready_timeout="10m")
    server = await lab.server(no_rate_limit=None, **patience)
    paths = ["/", "/app.js", "/app.css", "/catalog.json", "/icon.svg", "/manifest.webmanifest"]

    def load_all(connections):
        for connection in connections:
            connection.connect()
        for connection, path in zip(connections * 2, itertools.cycle(paths)):
            assert ask(connection, "GET", path, headers={"Accept-Encoding": "gzip"}).status == 200

    async def play(phone):
        await phone.ask("hello", name="阿鹏")
        await phone.ask("create", mode="local", names=["金花", "阿鹏"])
        await phone.send("ready")
        await phone.send("roll")
        await phone.expect("rolled")

    with ExitStack() as browsers:
        await asyncio.to_thread(load_all, [browsers.enter_context(connection_to(server)) for _ in range(3000)])
        phones = await asyncio.gather(*(server.connect() for _ in range(1000)))
        await asyncio.gather(*(play(phone) for phone in phones))
    assert await server.metric("limits_reached_total") == 0


async def test_requests_per_address(lab):
    server = await lab.server(no_rate_limit=None, http_rate="2/1h")
    with connection_to(server) as connection:
        responses = [ask(connection, "GET", "/healthz") for _ in range(3)]
    assert [response.status for response in responses] == [200, 200, 429]
    assert 1500 < int(responses[2].getheader("Retry-After")) <= 1800
    await logged(server, "address=127.0.0.1 limit reached: http-rate; to allow more, raise --http-rate")
    await server.guest(local_addr=("127.0.0.2", 0))


async def test_a_server_that_is_not_ready_says_when_to_ask_again(lab):
    server = await lab.server(max_tables=1)
    await (await server.guest()).ask("create", mode="solo")
    with connection_to(server) as connection:
        response = ask(connection, "GET", "/readyz")
    assert (response.status, response.getheader("Retry-After")) == (503, "1")
    await logged(server, "address=127.0.0.1 unavailable: not taking new players: max-tables is reached")


async def test_a_server_without_its_database_says_so_when_asked_if_it_is_ready(postgres_lab):
    server = await postgres_lab.server()
    await postgres_lab.postgres.stop()
    await server.metric_reaches(0, "database_up")
    status, text = http_get(server.port, "/readyz")
    assert status == 503 and text.startswith("not taking new players: the database is away")


async def test_idle_connections_give_their_descriptors_to_players(lab):
    server = await lab.prepare(keep_alive_timeout="10m").start(prefix=["prlimit", "--nofile=128:128"])
    with ExitStack() as browsers:
        await asyncio.to_thread(load_pages, server, browsers, 200)
        await asyncio.gather(*(server.guest() for _ in range(40)))
        assert await server.metric("limits_reached_total") == 0
        await server.stop()
