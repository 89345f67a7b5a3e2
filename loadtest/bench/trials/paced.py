"""Each game at a steady pace, with the usual number of players and with ten times as many."""
from ..contenders import fresh
from ..figures import Column, Runs, against_baseline, cpu, figure, kilobytes, latencies
from ..server import Report
from ..targets import Target
from ..trial import Plan, Trial, growth, part, tenfold, tenfold_table


def steady(contender: str, plan: Plan) -> Report:
    """The ramp is gentle, since this is the steady state; `restart` measures a rush."""
    with fresh(contender) as server:
        return server.measure(players=plan.players, think="1s", ramp=f"{plan.players * 1000 // 800}ms",
                              warmup=f"{plan.seconds * 100}ms", duration=f"{plan.seconds}s")


def thirteen(contender: str, plan: Plan) -> Report:
    """The ramp is the same at each size, so that as great a share of the games ends during the measurement."""
    with fresh(contender) as server:
        return server.measure(game="thirteen", players=plan.players, think="1s", ramp=f"{plan.seconds * 250}ms",
                              warmup="0", duration=f"{plan.seconds}s")


def columns(runs: Runs) -> dict[str, Column]:
    return {"moves/s": figure(runs, "moves_per_second"), **latencies(runs, "p50", "p99", "p99.9"),
            "CPU µs a move": cpu(runs), "x 1.0.0": against_baseline(cpu, runs), "database µs": cpu(runs, "database"),
            "KB a player": kilobytes(runs), "generator %": figure(runs, "generator", "cpu_percent"),
            "stolen %": figure(runs, "stolen_percent")}


def paced_table(runs: Runs) -> str:
    return tenfold_table(runs, "players", columns, CPU=cpu, KB=kilobytes)


def steady_targets(runs: Runs) -> list[Target]:
    return [Target("a throw's p99 with 16,000 players on one core", figure(part(runs, "tenfold"), "latency_ms", "p99"),
                   "ms", 20, 5),
            Target("CPU per throw, at ten times the players", growth(cpu, runs), "x", 1.3, 1),
            Target("memory per player, at ten times the players", growth(kilobytes, runs), "x", 1.3, 1)]


def thirteen_targets(runs: Runs) -> list[Target]:
    return [Target("CPU per move of Thirteen, at ten times the players", growth(cpu, runs), "x", 1.3, 1)]


STEADY = Trial(tenfold(steady), paced_table, steady_targets, Plan(1600, seconds=30), "players", with_baseline=True)
THIRTEEN = Trial(tenfold(thirteen), paced_table, thirteen_targets, Plan(400, seconds=8), "players", with_baseline=True)
