"""The CPU that it takes to answer `replay` for a whole game."""
from contextlib import ExitStack, closing

from ..contenders import fresh
from ..figures import Column, Runs, against_baseline, baseline_columns, figure
from ..host import CpuMeter, as_generator
from ..link import Link, request
from ..markdown import by_contender
from ..server import Report, Server
from ..targets import Target
from ..trial import Plan, Trial

TABLES_AT_ONCE = 50


def play_games(server: Server, count: int) -> list[str]:
    """The ids of so many ranked games of four, in which the server has thrown for everybody."""
    games: dict[str, None] = {}
    with ExitStack() as stack:
        links = [stack.enter_context(closing(Link(server.port))) for _ in range(4 * min(count, TABLES_AT_ONCE))]
        for link in links:
            link.send(request("hello", name="Player"))
        while len(games) < count:
            for link in links:
                link.send(request("queue", seats=4))
            for link in links:
                link.wait_for(rb'"type":"table"')
                link.send(request("auto", on=True), request("ready"))
            games |= {link.wait_for(rb'"type":"recorded","table":"(\w+)"'): None for link in links}
    return list(games)[:count]


def ask_for(server: Server, games: list[str]) -> Report:
    with closing(Link(server.port)) as link, as_generator():
        own = CpuMeter(server.process.pid)
        database = CpuMeter(server.postgres.pid) if server.postgres else None
        for game in games:
            link.send(request("replay", table=game))
            link.wait_for(rb'"type":"replay"')
        link.send(request("ping"))
        link.wait_for(rb'"type":"pong"')  # So the last has been sent whole.
        return {"cpu_us": own.microseconds() / len(games),
                "database_us": database and database.microseconds() / len(games)}


def replay(contenders: list[str], plan: Plan) -> Runs:
    """In each round the servers take turns, and each is asked for games that it has not been asked for before."""
    with ExitStack() as stack:
        servers = {name: stack.enter_context(fresh(name, "--bot-delay=0ms")) for name in contenders}
        games = {name: play_games(server, plan.size * plan.rounds) for name, server in servers.items()}
        for server in servers.values():  # So that nothing of those games is left in memory.
            server.stop()
            server.start()
        runs: Runs = {name: [] for name in contenders}
        for number in range(plan.rounds):
            for name, server in servers.items():
                runs[name].append(ask_for(server, games[name][number::plan.rounds]))
    return runs


def cost(runs: Runs) -> Column:
    return figure(runs, "cpu_us")


def replay_table(runs: Runs) -> str:
    return by_contender(runs, {"CPU µs a replay": cost(runs), **baseline_columns(cost, runs),
                               "database µs": figure(runs, "database_us")})


def targets(runs: Runs) -> list[Target]:
    return [Target("CPU to answer `replay`, against 1.0.0", against_baseline(cost, runs), "x", 0.3)]


REPLAY = Trial(replay, replay_table, targets, Plan(200, rounds=5), "games a round", with_baseline=True)
