"""Metrics and logs."""
import asyncio
import fcntl
import http.client
import json
import os
import re
import subprocess
import time
from contextlib import closing
from datetime import datetime, timedelta, timezone

import pytest

from harness import sockets
from harness.basics import PATIENCE_S, program, run_server, until
from harness.moves import RABBIT, charged_s, guests, local_game, logged, ranked_game, recorded, throw
from harness.server import flags, http_get


async def test_every_limit_has_a_series_from_the_start(lab):
    server = await lab.server()
    _, page = await asyncio.to_thread(http_get, server.metrics_port, "/metrics")
    limits = set(re.findall(r"^  --([a-z-]+)", run_server("--help").split("Limits:")[1].split("\n\n")[0], re.M))
    others = {"allowed-origin", "binary-message", "open-files", "request-size"}
    assert set(re.findall(r'limit="(.*?)"', page)) == limits - {"no-rate-limit", "ping-interval"} | others


@pytest.mark.own_setup("it is about one process's socket")
async def test_metrics_are_served_over_ipv6(lab):
    server = await lab.server(bind="::1")
    assert f"metrics on http://[::1]:{server.metrics_port}/metrics" in server.log
    with closing(http.client.HTTPConnection("::1", server.metrics_port, timeout=PATIENCE_S)) as connection:
        connection.request("GET", "/metrics")
        assert b"\nweiqian_ready 1\n" in connection.getresponse().read()


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_addresses_can_be_left_out_of_the_log(lab):
    server = await lab.server(no_rate_limit=None, max_connections_per_address=1, log_addresses=False)
    await server.guest(local_addr=("127.0.0.77", 0))
    with pytest.raises(sockets.InvalidStatusCode):
        await server.connect(local_addr=("127.0.0.77", 0))
    await server.stop()
    assert "limit reached: max-connections-per-address" in server.log and "127.0.0.77" not in server.log


async def test_metrics_follow_play(lab):
    server = await lab.server(queue_window="10m")
    clients, (waiting, host) = await ranked_game(server), await guests(server)
    await waiting.ask("queue", game="thirteen")
    await local_game(host, script=dict(throws=[RABBIT] * 3))
    await throw([host], 3)
    await host.refused("unknown_type", "dance")
    made = sum(client.connections for client in server.clients)
    for value, name, labels in [
        (1, "queue_length", dict(game="thirteen")), (2, "queue_wait_seconds_count", dict(game="weiqian")),
        (1, "tables", dict(game="weiqian", mode="online")), (1, "tables", dict(game="weiqian", mode="local")),
        (4, "connections", {}), (made, "connections_total", {}), (4, "players", {}), (1, "ready", {}),
        (1, "database_up", {}), (3, "moves_total", dict(game="weiqian")),
        (3, "move_latency_seconds_count", {}), (1, "refusals_total", dict(code="unknown_type")),
    ]:
        await server.metric_reaches(value, name, **labels)

    await clients[0].ask("leave")
    await recorded(*clients)
    waiting.drop()
    for value, name, labels in [
        (1, "forfeits_total", dict(game="weiqian", reason="quit")), (1, "endings_total", dict(reason="last_seat")),
        (1, "tables", {}), (0, "queue_length", {}), (3, "connections", {}), (0, "unsaved_tables", {}),
        (0, "store_backlog", {}), (0, "store_failures_total", {}),
    ]:
        await server.metric_reaches(value, name, **labels)
    assert await server.metric("store_latency_seconds_count", lane="journal") > 0
    assert await server.metric("loop_lag_seconds_count") > 0


async def test_a_stall_is_counted_but_not_against_the_player(lab):
    server = await lab.server()
    began = time.monotonic()
    client, _ = await ranked_game(server)
    server.freeze()
    await asyncio.sleep(1.5)
    server.thaw()
    assert await charged_s(client) < time.monotonic() - began - 1
    assert await server.metric("stalls_total") >= 1


@pytest.mark.own_setup("it is about one process's log")
@pytest.mark.parametrize("log_format", ["text", "json"])
async def test_each_log_line_has_its_time_level_and_ids_and_no_text_can_forge_one(lab, log_format):
    folder = lab.folder / '围签\n2026-01-01T00:00:00.000Z error forged\x1b[2J\u2028"\\'
    server = await lab.server(log_format=log_format, log_level="debug", data_dir=folder)
    leaver, _ = await ranked_game(server)
    await leaver.ask("leave")
    await server.guest('","level":"error')
    await logged(server, "game over")
    await server.stop()

    assert "\x1b" not in server.log and "围签" in server.log
    pattern = r"(?P<time>\S+) (?P<level>\w+) (table=(?P<table>\S+) )?(player=(?P<player>\S+) )?(?P<message>.*)"
    entries = [json.loads(line) if log_format == "json" else re.fullmatch(pattern, line).groupdict()
               for line in server.log.splitlines()]
    for entry in entries:
        assert abs(datetime.fromisoformat(entry["time"]) - datetime.now(timezone.utc)) < timedelta(minutes=10)
        assert entry["level"] in ("debug", "info", "warning")
    [forfeit] = [entry for entry in entries if entry["message"] == "forfeit: quit"]
    assert (forfeit["table"], forfeit["player"]) == (leaver.table["table"], leaver.id)
    assert log_format == "text" or any(str(folder) in entry["message"] for entry in entries)


@pytest.mark.own_setup("it is about one process's log")
@pytest.mark.parametrize("reader", ["stuck", "gone"])
async def test_play_goes_on_and_the_server_stops_though_nothing_reads_the_log(lab, reader):
    server = lab.prepare()
    reading, writing = os.pipe()
    with open(reading, "rb") as log, open(writing, "wb") as output:
        fcntl.fcntl(output, fcntl.F_SETPIPE_SZ, 4096)
        process = lab.spawn(program("weiqian-server"), *flags(server.settings), stderr=output)
        if reader == "gone":
            log.close()
        await until(server.is_ready, "the start")
        client = await server.guest()
        for _ in range(40):
            await client.ask("create", mode="solo")
            await client.ask("leave")
        process.terminate()
        assert await client.close_code() == 1001
        assert await asyncio.to_thread(process.wait) == 0


@pytest.mark.own_setup("it is about one process's log")
async def test_lines_that_nothing_reads_are_dropped_and_counted(lab):
    server = lab.prepare(log_level="debug")
    reading, writing = os.pipe()
    with open(reading, "rb"), open(writing, "wb") as output:
        lab.spawn(program("weiqian-server"), *flags(server.settings), stderr=output)
        await until(server.is_ready, "the start")
        assert await server.metric("log_lines_dropped_total") == 0
        lab.spawn(program("weiqian-loadtest"), f"--server={server.url}", "--players=200", "--seats=2", "--quit=100%",
                  "--duration=4m", "--quiet", stdout=subprocess.DEVNULL)
        await until(lambda: server.metric("log_lines_dropped_total"), "the log to drop lines", patience_s=200)
