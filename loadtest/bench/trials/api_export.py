"""Exporting results as CSV, and what that does to the games in play."""
import time
from contextlib import closing

from ..api_client import ApiClient
from ..contenders import fresh
from ..figures import Column, Runs, figure, ratio
from ..generated_rows import add_players, log_results
from ..host import CpuMeter, as_generator, resident_bytes
from ..server import BenchError, Report, Server, report_of
from ..targets import Target
from ..trial import Plan, Trial, combined, growth, part, tenfold, tenfold_table

RESULTS_FOR_EACH_TABLE_IN_PLAY = 400


def download(server: Server, key: str, results: int) -> Report:
    before = most = resident_bytes(server.process.pid)
    meter, began, lines = CpuMeter(server.process.pid), time.monotonic(), 0
    with closing(ApiClient(server.port, key)) as client:
        response = client.send("GET", f"/results?limit={results}", headers={"Accept": "text/csv"})
        while piece := response.read(1 << 16):
            lines, most = lines + piece.count(b"\n"), max(most, resident_bytes(server.process.pid))
    if lines != 1 + 2 * results:
        raise BenchError(f"an export of {results} games of two had {lines} lines")
    return {"seconds": time.monotonic() - began, "cpu_us": meter.microseconds() / results,
            "growth_bytes": most - before}


def export(contender: str, plan: Plan) -> Report:
    """Once by itself for its cost, and then over and over for as long as games are timed beside it."""
    games = {"players": 4 * max(1, plan.size // RESULTS_FOR_EACH_TABLE_IN_PLAY), "think": "100ms",
             "warmup": f"{plan.seconds * 200}ms", "duration": f"{plan.seconds}s"}
    with fresh(contender) as server, as_generator():
        key = server.new_key()
        add_players(server, 1000)
        log_results(server, 1, plan.size, players=1000)
        report = download(server, key, plan.size)
        alone = server.measure(**games)
        with server.loaded(**games) as generator:
            while generator.poll() is None:
                download(server, key, plan.size)
            return report | combined({"alone": alone, "beside": report_of(generator)})


def cost(runs: Runs) -> Column:
    return figure(runs, "cpu_us")


def megabytes(runs: Runs) -> Column:
    return figure(runs, "growth_bytes", unit=1e6)


def p99(runs: Runs, name: str) -> Column:
    return figure(part(runs, name), "latency_ms", "p99")


def tables(runs: Runs) -> str:
    return tenfold_table(runs, "results", lambda sized: {
        "sent in, s": figure(sized, "seconds"), "CPU µs a result": cost(sized), "growth, MB": megabytes(sized),
        "throws' p99 ms, alone": p99(sized, "alone"), "during an export": p99(sized, "beside"),
        "stolen %": figure(sized, "stolen_percent")}, CPU=cost)


def targets(runs: Runs) -> list[Target]:
    large = part(runs, "tenfold")
    return [Target("the server's growth while 100,000 results are exported", megabytes(large), "MB", 20),
            Target("p99 of 250 tables' throws during that, against without",
                   ratio(p99(large, "beside"), p99(large, "alone")), "x", 2),
            Target("CPU to export a result, at ten times the results", growth(cost, runs), "x", 1.3, 1)]


API_EXPORT = Trial(tenfold(export), tables, targets, Plan(10_000, seconds=6), "results")
