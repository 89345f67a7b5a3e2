"""What a throw and a player cost, beside other servers."""
from contextlib import ExitStack

from ..contenders import PEERS, STORES, fresh
from ..figures import Runs, against, against_baseline, baseline_columns, cpu, figure, kilobytes
from ..markdown import by_contender
from ..server import Report, report_of
from ..targets import Target
from ..trial import Plan, Trial, one_by_one
from ..turns import alternate

ALL = (*STORES, "aio", *PEERS)


def peak_round(contenders: list[str], plan: Plan) -> list[Report]:
    def own_time(seconds: float) -> str:
        return f"{seconds * len(contenders)}s"

    with ExitStack() as stack:
        servers = [stack.enter_context(fresh(contender)) for contender in contenders]
        generators = [stack.enter_context(server.loaded(
            players=plan.players, ramp=own_time(1), warmup=own_time(plan.seconds / 2), duration=own_time(plan.seconds),
            patience=own_time(30))) for server in servers]
        alternate(list(zip(servers, generators)))
        reports = [report_of(generator) for generator in generators]
    return reports


def peak(contenders: list[str], plan: Plan) -> Runs:
    rounds = [peak_round(contenders, plan) for _ in range(plan.rounds)]
    return {contender: list(reports) for contender, reports in zip(contenders, zip(*rounds))}


def peak_table(runs: Runs) -> str:
    return by_contender(runs, {
        "CPU µs a throw": cpu(runs), "of it, user": figure(runs, "server", "user_us_per_move"),
        "x Bun": against(cpu, runs, "bun"), "least": against(cpu, runs, "bun", min),
        "most": against(cpu, runs, "bun", max), "x Colyseus": against(cpu, runs, "colyseus"),
        **baseline_columns(cpu, runs), "database µs": cpu(runs, "database"), "generator µs": cpu(runs, "generator"),
        # Each ran for only its share of the time.
        "throws/s": figure(runs, "moves_per_second", unit=1 / len(runs))})


def peak_targets(runs: Runs) -> list[Target]:
    return [Target("CPU per throw, against Bun", against(cpu, runs, "bun"), "x", 1.05, 1, STORES),
            Target("the same without io_uring, as in Docker", against(cpu, runs, "bun"), "x", 1.08, 1, ("aio",)),
            Target("CPU per throw, against Colyseus", against(cpu, runs, "colyseus"), "x", 0.6)]


def memory(contender: str, plan: Plan) -> Report:
    """Our tables are some 50 throws into their games. The peers' hold nothing but connections, and barely move."""
    with fresh(contender) as server:
        if contender in PEERS:
            return server.measure(players=plan.players, think="1h", ramp=f"{2 * plan.players}ms", patience="40s",
                                  warmup="3s", duration="1s")
        return server.measure(players=plan.players, think="300ms", ramp=f"{plan.players // 4}ms", warmup="0",
                              duration=f"{plan.seconds}s")


def memory_table(runs: Runs) -> str:
    return by_contender(runs, {"KB a player": kilobytes(runs), "x 1.0.0": against_baseline(kilobytes, runs),
                               "MB in all": figure(runs, "server", "memory_bytes", unit=1e6)})


def memory_targets(runs: Runs) -> list[Target]:
    return [Target("memory per seated player", kilobytes(runs), "KB", 5, 4)]


PEAK = Trial(peak, peak_table, peak_targets, Plan(1000, seconds=6, rounds=5), "players", ALL, with_baseline=True)
MEMORY = Trial(one_by_one(memory), memory_table, memory_targets, Plan(8000, seconds=14), "players", ALL,
               with_baseline=True)
