"""One table that many watch."""
from ..contenders import fresh
from ..figures import Column, Runs, against_baseline, figure, kilobytes, latencies
from ..markdown import by_contender
from ..server import Report
from ..targets import Target
from ..trial import Plan, Trial, growth, one_by_one, tenfold, tenfold_table


def spectators(contender: str, plan: Plan) -> Report:
    with fresh(contender, f"--max-spectators={plan.size}") as server:
        report = server.measure(players=4, spectators=plan.size, think="25ms", warmup=f"{plan.seconds * 100}ms",
                                duration=f"{plan.seconds}s")
    heard = report["players"] * report["moves"] + report["spectators"]["moves_heard"]
    cpu_us = report["server"] and 1e4 * report["server"]["cpu_percent"] * report["seconds"]
    return report | {"cpu_us_per_viewer": cpu_us / heard if cpu_us and heard else None}


def viewer_cost(runs: Runs) -> Column:
    return figure(runs, "cpu_us_per_viewer")


def spectators_table(runs: Runs) -> str:
    return tenfold_table(runs, "spectators", lambda sized: {
        **latencies(sized, "p50", "p99", "max"), "CPU µs a throw and viewer": viewer_cost(sized),
        "x 1.0.0": against_baseline(viewer_cost, sized), "KB a viewer": kilobytes(sized),
        "generator %": figure(sized, "generator", "cpu_percent"), "stolen %": figure(sized, "stolen_percent")},
        CPU=viewer_cost)


def spectators_targets(runs: Runs) -> list[Target]:
    return [Target("CPU per throw and viewer, at ten times the spectators", growth(viewer_cost, runs), "x", 1.3, 1)]


def tournament(contender: str, plan: Plan) -> Report:
    """A hall behind one address. So many enter that 2,000 are left to watch the final."""
    with fresh(contender, limits=True) as server:
        key_file = server.folder / "key"
        key_file.write_text(server.new_key())
        return server.measure(tournament="knockout", key_file=key_file, players=max(plan.size, 2), seats=10,
                              think="100ms", ramp=f"{5 * plan.size}ms")


def tournament_table(runs: Runs) -> str:
    return by_contender(runs, {
        "all seated, s": figure(runs, "tournament", "all_seated_seconds"),
        "watchers": figure(runs, "tournament", "watchers"),
        "all watching, s": figure(runs, "tournament", "all_watching_seconds"),
        **{f"final: {name} ms": figure(runs, "tournament", "final_latency_ms", name) for name in ("p50", "p99", "max")},
        "stolen %": figure(runs, "stolen_percent")})


def tournament_targets(runs: Runs) -> list[Target]:
    return [Target("a round of 2,000 is seated", figure(runs, "tournament", "all_seated_seconds"), "s", 2),
            Target("a throw's p99 in a final that 2,000 watch", figure(runs, "tournament", "final_latency_ms", "p99"),
                   "ms", 100)]


SPECTATORS = Trial(tenfold(spectators), spectators_table, spectators_targets, Plan(100, seconds=10), "spectators",
                   with_baseline=True)
TOURNAMENT = Trial(one_by_one(tournament), tournament_table, tournament_targets, Plan(2003), "players")
