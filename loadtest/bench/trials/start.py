"""The time that a server takes to start with many games under way."""
import time
from contextlib import ExitStack, closing

from ..contenders import installed
from ..figures import Column, Runs, against_baseline, baseline_columns, figure
from ..host import as_generator, resident_bytes
from ..link import Link, request
from ..live_tables import THROWS, LiveTable, store_live_tables
from ..markdown import by_contender
from ..server import BenchError, Report, Server
from ..targets import Target
from ..trial import Plan, Trial

TABLES_FOR_EACH_WHO_RESUMES = 20


def time_start(server: Server, tables: list[LiveTable]) -> Report:
    with ExitStack() as stack, as_generator():
        began = time.monotonic()
        server.start()
        ready = time.monotonic()
        links = []
        for table in tables:
            links.append(stack.enter_context(closing(Link(server.port))))
            links[-1].send(request("hello", token=table.tokens[0]), request("resume", table=table.id))
        for link in links:
            if (turn := int(link.wait_for(rb'"next":\{[^}]*"turn":(\d+)\D'))) != THROWS + 1:
                raise BenchError(f"a table came back at turn {turn}, after {THROWS} throws")
        report = {"ready_seconds": ready - began, "resumed_seconds": time.monotonic() - began,
                  "memory_bytes": resident_bytes(server.process.pid)}
    server.stop()
    return report


def start(contenders: list[str], plan: Plan) -> Runs:
    with ExitStack() as stack:
        servers = {name: stack.enter_context(installed(name, "--idle-timeout=1h", f"--max-tables={2 * plan.size + 50}"))
                   for name in contenders}
        tables = {name: store_live_tables(server, plan.size) for name, server in servers.items()}
        runs: Runs = {name: [] for name in contenders}
        for _ in range(plan.rounds):
            for name, server in servers.items():
                runs[name].append(time_start(server, tables[name][::TABLES_FOR_EACH_WHO_RESUMES]))
    return runs


def cost(runs: Runs) -> Column:
    return figure(runs, "resumed_seconds")


def start_table(runs: Runs) -> str:
    return by_contender(runs, {"ready after, s": figure(runs, "ready_seconds"), "resumed after, s": cost(runs),
                               **baseline_columns(cost, runs), "MB": figure(runs, "memory_bytes", unit=1e6)})


def targets(runs: Runs) -> list[Target]:
    return [Target("a start with 20,000 live tables, against 1.0.0", against_baseline(cost, runs), "x", 0.4)]


START = Trial(start, start_table, targets, Plan(20_000, rounds=3), "tables", with_baseline=True)
