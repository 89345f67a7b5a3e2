"""Opening tables through the HTTP API."""
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from ..api_client import ApiClient
from ..contenders import STORES, fresh
from ..figures import Column, Runs, figure
from ..host import CpuMeter, as_generator
from ..server import Report
from ..targets import Target
from ..trial import Plan, Trial, growth, part, tenfold, tenfold_table

CONNECTIONS = 32
USUAL_TABLES = 1000  # One address may open these at once, with no limit lifted.


def open_tables(contender: str, plan: Plan) -> Report:
    """Each is for two new players."""
    def open_share(first: int) -> None:
        with closing(ApiClient(server.port, key)) as client:
            for number in range(first, plan.size, CONNECTIONS):
                players = [{"external_id": f"{side}{number}", "name": f"{side}{number}"} for side in "ab"]
                order = json.dumps({"players": players, "metadata": {"number": number}})
                client.send("POST", "/tables", order, {"Idempotency-Key": str(number)}).read()

    with fresh(contender, limits=plan.size <= USUAL_TABLES) as server, as_generator():
        key = server.new_key()
        own = CpuMeter(server.process.pid)
        database = CpuMeter(server.postgres.pid) if server.postgres else None
        began = time.monotonic()
        with ThreadPoolExecutor(CONNECTIONS) as threads:
            list(threads.map(open_share, range(CONNECTIONS)))
        return {"seconds": time.monotonic() - began, "cpu_us": own.microseconds() / plan.size,
                "database_us": database and database.microseconds() / plan.size}


def cost(runs: Runs) -> Column:
    return figure(runs, "cpu_us")


def tables(runs: Runs) -> str:
    return tenfold_table(runs, "tables", lambda sized: {
        "all open after, s": figure(sized, "seconds"), "CPU µs a table": cost(sized),
        "database µs": figure(sized, "database_us")}, CPU=cost, database=lambda sized: figure(sized, "database_us"))


def targets(runs: Runs) -> list[Target]:
    return [Target("opening 1,000 tables through the API", figure(part(runs, "usual"), "seconds"), "s", 5),
            Target("CPU to open one, at ten times the tables", growth(cost, runs), "x", 1.3, 1)]


API_TABLES = Trial(tenfold(open_tables), tables, targets, Plan(USUAL_TABLES), "tables", (*STORES, "node"))
