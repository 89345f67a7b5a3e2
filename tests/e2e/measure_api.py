"""Measures the HTTP API against its targets, and exits 1 if it misses one."""
import argparse
import asyncio
import concurrent.futures
import http.client
import json
import re
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from harness.api import PREFIX, AdminApi, Api, member
from harness.basics import PATIENCE_S, program
from harness.moves import guests
from harness.players import output_of
from harness.standalone import positive, whole_lab
from harness.veteran import log_results

SETUPS = ("sqlite", "postgres", "cluster")
CONNECTIONS = 32
WARMUP_S, GAMES_S = 2, 8


def connection_to(api):
    return closing(http.client.HTTPConnection("127.0.0.1", api.port, timeout=PATIENCE_S))


def send(api, connection, method, path, body=None, **headers):
    """Validates nothing, so that the time is the server's."""
    connection.request(method, PREFIX + path, body, {"Authorization": f"Bearer {api.key}", **headers})
    response = connection.getresponse()
    assert response.status < 300, response.read()
    return response


def report(what, figure, target, met):
    print(f"  {what:52}{figure:>22}   {target}{'' if met else '   MISSED'}", flush=True)
    return met


async def open_tables(lab, server, api, arguments):
    def open_share(first):
        with connection_to(api) as connection:
            for number in range(first, arguments.tables, CONNECTIONS):
                order = json.dumps(dict(players=[member(f"a{number}"), member(f"b{number}")], metadata=dict(n=number)))
                send(api, connection, "POST", "/tables", order, **{"Idempotency-Key": str(number)}).read()

    began = time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(CONNECTIONS) as threads:
        list(threads.map(open_share, range(CONNECTIONS)))
    took_s, allowed_s = time.monotonic() - began, arguments.tables / 200
    return report(f"{arguments.tables:,} tables of new players, {CONNECTIONS} at a time", f"{took_s:.2f} s",
                  f"under {allowed_s:g} s", took_s < allowed_s)


async def export(lab, server, api, arguments):
    def memory_mb():
        return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1000

    def download(until):
        """Over and over, so that it overlaps all of the games. Returns how long the last took, and the growth."""
        before = most = memory_mb()
        while True:
            began, lines = time.monotonic(), 0
            with connection_to(api) as connection:
                response = send(api, connection, "GET", f"/results?limit={arguments.exported}", Accept="text/csv")
                while piece := response.read(1 << 20):
                    lines, most = lines + piece.count(b"\n"), max(most, memory_mb())
            assert lines == 1 + 2 * arguments.exported
            if time.monotonic() > until:
                return time.monotonic() - began, most - before

    async def games_p99_ms():
        load = lab.spawn(program("weiqian-loadtest"), f"--server={server.url}", "--players=1000", "--think=100ms",
                         f"--warmup={WARMUP_S}s", f"--duration={GAMES_S}s", "--json", "--quiet", stdout=subprocess.PIPE)
        return json.loads(await output_of(load))["latency_ms"]["p99"]

    await log_results(server, [client.id for client in await guests(server)], 1, arguments.exported)
    alone = await games_p99_ms()
    beside, (took_s, growth_mb) = await asyncio.gather(
        games_p99_ms(), asyncio.to_thread(download, time.monotonic() + WARMUP_S + GAMES_S))
    return all([report(f"memory while {arguments.exported:,} results go out in {took_s:.1f} s", f"+{growth_mb:.1f} MB",
                       "under 20 MB", growth_mb < 20),
                report("p99 of 250 tables' throws, alone and beside that", f"{alone:.2f} ms, {beside:.2f} ms",
                       "at most doubled", beside <= 2 * alone)])


async def page(lab, server, api, arguments):
    def page_ms(query):
        with connection_to(api) as connection:
            times = []
            for _ in range(200):
                began = time.monotonic()
                content = send(api, connection, "GET", f"/results?limit=100&{query}").read()
                times.append(1000 * (time.monotonic() - began))
        assert len(json.loads(content)["entries"]) == 100
        return statistics.median(times)

    players, times = [client.id for client in await guests(server)], {}
    for first, last in [(1, 1000), (1001, arguments.logged)]:
        await log_results(server, players, first, last)
        lately = time.strftime("%FT%TZ", time.gmtime(last - 500))
        for what, query in [("first page", ""), ("late page", f"cursor=R{last - 500}"),
                            ("late page of one game", f"cursor=R{last - 500}&game=thirteen"),
                            ("page since lately", f"since={lately}")]:
            times.setdefault(what, []).append(page_ms(query))
    return all([report(f"{what}, at 1,000 and {arguments.logged:,} results", f"{short:.2f} ms, {long:.2f} ms",
                       "within half as much again", long <= 1.5 * short) for what, (short, long) in times.items()])


async def find_people(lab, server, api, arguments):
    def search_ms(text):
        with connection_to(staff) as connection:
            times = []
            for _ in range(9):
                began = time.monotonic()
                send(staff, connection, "GET", f"/admin/players?q={quote(text)}").read()
                times.append(1000 * (time.monotonic() - began))
        return statistics.median(times)

    staff = await AdminApi.of(server)
    await server.execute(f"""
        WITH RECURSIVE up(n) AS (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM up WHERE n < {arguments.players})
        INSERT INTO players (id, name, search_key, created_at, seen_at)
        SELECT 'p_' || (1000000000000 + n * 2654435761 % 4294967296), '玩家 ' || n, '玩家' || n, n, n FROM up""")
    if server.database:
        await server.execute("VACUUM ANALYZE players")
    times = {what: search_ms(text) for what, text in [("a common name", "玩家"), ("a name that nobody has", "小明")]}
    return all([report(f"{what}, among {arguments.players:,} players", f"{took_ms:.1f} ms", "under 500 ms",
                       took_ms < 500) for what, took_ms in times.items()])


async def main():
    parser = argparse.ArgumentParser("scripts/measure-api", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--tables", type=positive, default=1000, help="to open, with the usual limits on an address")
    parser.add_argument("--exported", type=positive, default=100_000, help="results in the CSV file")
    parser.add_argument("--logged", type=positive, default=1_000_000, help="results in the long feed; over 1,500")
    parser.add_argument("--players", type=positive, default=1_000_000, help="to search among, on the admin port")
    parser.add_argument("--only", choices=SETUPS, help="one setup; a cluster has one node")
    arguments = parser.parse_args()
    met = []
    async with whole_lab() as lab:
        for setup in [arguments.only] if arguments.only else SETUPS:
            print(setup, flush=True)
            for measure, settings in [(open_tables, dict(no_rate_limit=None)), (export, {}), (page, {}),
                                      (find_people, dict(admin_port=0))]:
                server = lab.prepare(None if setup == "sqlite" else await lab.postgres.new_database(), **settings)
                if setup == "cluster":
                    server.settings["public_url"] = server.url
                await server.start()
                met.append(await measure(lab, server, await Api.of(server), arguments))
                await server.stop()
    return not all(met)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
