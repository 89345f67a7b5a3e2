"""Players who come and go: all at once, or for a long time."""
import time
from contextlib import ExitStack

from ..contenders import fresh
from ..figures import Column, Runs, figure, ratio
from ..markdown import by_contender
from ..server import Report, report_of
from ..targets import Target
from ..trial import Plan, Trial, one_by_one


def restart(contender: str, plan: Plan) -> Report:
    """All arrive at once. Then the server is killed and started again, and all come back."""
    with fresh(contender) as server:
        with server.loaded(players=plan.players, think="1s", warmup="0", duration=f"{plan.seconds}s",
                           allow_restarts=True) as generator:
            time.sleep(plan.seconds / 2)
            server.kill()
            server.start()
            return report_of(generator)


def restart_table(runs: Runs) -> str:
    return by_contender(runs, {"all playing after, s": figure(runs, "all_playing_seconds"),
                               "all playing again after, s": figure(runs, "all_back_seconds"),
                               "stolen %": figure(runs, "stolen_percent")})


def restart_targets(runs: Runs) -> list[Target]:
    return [Target("10,000 arrive at once", figure(runs, "all_playing_seconds"), "s", 10, 3),
            Target("10,000 come back after a crash", figure(runs, "all_back_seconds"), "s", 10, 3)]


def churn(contenders: list[str], plan: Plan) -> Runs:
    """All the servers run at once, since only their memory counts."""
    with ExitStack() as stack:
        servers = [stack.enter_context(fresh(contender, "--idle-timeout=10s")) for contender in contenders]
        generators = [stack.enter_context(server.loaded(
            players=plan.players, think="100ms", duration=f"{plan.seconds}s", quit="5%", idle="2%", drop="10%"))
            for server in servers]
        runs = {contender: [report_of(generator)] for contender, generator in zip(contenders, generators)}
    return runs


def megabytes_in(runs: Runs, third: int) -> Column:
    """The most that the server held in one third of its run."""
    def of(contender: str) -> float:
        timeline = runs[contender][0]["timeline"]
        readings = timeline[len(timeline) * third // 3:len(timeline) * (third + 1) // 3 + 1]
        return float(max(reading["server_bytes"] or 0 for reading in readings)) / 1e6
    return of


def churn_table(runs: Runs) -> str:
    return by_contender(runs, {**{name: figure(runs, name) for name in ("games", "quits", "idles", "drops")},
                               **{f"MB, {name} third": megabytes_in(runs, third)
                                  for third, name in enumerate(["first", "second", "last"])}})


def churn_targets(runs: Runs) -> list[Target]:
    return [Target("memory in the last 5 minutes of churn, against the 5 before",
                   ratio(megabytes_in(runs, 2), megabytes_in(runs, 1)), "x", 1.02)]


RESTART = Trial(one_by_one(restart), restart_table, restart_targets, Plan(10_000, seconds=24), "players",
                with_baseline=True)
CHURN = Trial(churn, churn_table, churn_targets, Plan(240, seconds=900), "players")
