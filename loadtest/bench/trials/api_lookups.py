"""A page of a long feed of results, and a search among many players."""
import re
import time
from contextlib import closing
from urllib.parse import quote

from ..api_client import ApiClient
from ..contenders import fresh
from ..figures import Column, Runs, figure, ratio
from ..generated_rows import add_players, log_results
from ..host import CpuMeter, as_generator
from ..server import Report, Server
from ..targets import Target
from ..trial import Plan, Trial, part, tenfold, tenfold_table

SHORT_FEED = 1000
PAGES = {"first page": "", "late page": "cursor=R{late}", "late page of one game": "cursor=R{late}&game=thirteen",
         "page since a time": "since={lately}"}
SEARCHES = {"common name": "玩家", "unknown name": "小明"}


def repeat(server: Server, client: ApiClient, path: str, times: int) -> Report:
    """Its CPU time, with PostgreSQL's, is the steadier figure to compare with one taken a minute before."""
    with as_generator():
        meters = [CpuMeter(server.process.pid), *([CpuMeter(server.postgres.pid)] if server.postgres else [])]
        median_ms = client.median_ms(path, times)
        return {"ms": median_ms, "cpu_us": sum(meter.microseconds() for meter in meters) / times}


def read_pages(server: Server, key: str, logged: int, rounds: int) -> Report:
    late = logged - SHORT_FEED // 2
    lately = time.strftime("%FT%TZ", time.gmtime(late))
    queries = {name: query.format(late=late, lately=lately) for name, query in PAGES.items()}
    with closing(ApiClient(server.port, key)) as client:
        return {name: repeat(server, client, f"/results?limit=100&{query}", 10 * rounds)
                for name, query in queries.items()}


def search(server: Server, rounds: int) -> Report:
    port = int(re.findall(r"console on \S+:(\d+)", server.log())[0])
    with closing(ApiClient(port, server.new_key("admin"))) as client:
        return {name: repeat(server, client, f"/admin/players?q={quote(text)}", rounds)
                for name, text in SEARCHES.items()}


def look_up(contender: str, plan: Plan) -> Report:
    with fresh(contender, "--admin-port=0") as server:
        key, players, logged = server.new_key(), max(plan.size, 2), max(plan.size, SHORT_FEED + 1)
        add_players(server, players)
        log_results(server, 1, SHORT_FEED, players)
        short = read_pages(server, key, SHORT_FEED, plan.rounds)
        log_results(server, SHORT_FEED + 1, logged, players)
        return {"short feed": short} | read_pages(server, key, logged, plan.rounds) | search(server, plan.rounds)


def worst(runs: Runs, lookups: dict[str, str], field: str) -> Column:
    return lambda contender: max(float(runs[contender][0][name][field]) for name in lookups)


def tables(runs: Runs) -> str:
    return tenfold_table(runs, "results, and players",
                         lambda sized: {f"{name}, ms": figure(sized, name, "ms") for name in PAGES | SEARCHES},
                         page=lambda sized: worst(sized, PAGES, "cpu_us"),
                         search=lambda sized: worst(sized, SEARCHES, "cpu_us"))


def targets(runs: Runs) -> list[Target]:
    large = part(runs, "tenfold")
    return [*(Target(f"CPU for the feed's {name}, at a million results against a thousand",
                     ratio(figure(large, name, "cpu_us"), figure(large, "short feed", name, "cpu_us")), "x", 1.5)
              for name in PAGES),
            Target("a search among a million players", worst(large, SEARCHES, "ms"), "ms", 500)]


API_LOOKUPS = Trial(tenfold(look_up), tables, targets, Plan(100_000, rounds=9), "results and players")
