"""Works figures out from reports."""
from collections.abc import Callable
from statistics import median

from .contenders import CONTENDERS
from .server import Report

Runs = dict[str, list[Report]]  # By contender, a report for each round.
Column = Callable[[str], float | None]  # A figure for each contender that has it.
Cost = Callable[[Runs], Column]
Pick = Callable[[list[float]], float]


def figure(runs: Runs, *path: str, unit: float = 1, pick: Pick = median) -> Column:
    """One field of the report, picked from among a contender's runs."""
    def of(contender: str) -> float | None:
        values: list[float] = []
        for value in runs.get(contender, []):
            for key in path:
                value = value and value[key]
            if not isinstance(value, int | float):
                return None
            values.append(value if unit == 1 else value / unit)
        return pick(values) if values else None
    return of


def ratio(above: Column, below: Column) -> Column:
    def of(contender: str) -> float | None:
        top, bottom = above(contender), below(contender)
        return top / bottom if top is not None and bottom else None
    return of


def cpu(runs: Runs, process: str = "server") -> Column:
    return figure(runs, process, "cpu_us_per_move")


def kilobytes(runs: Runs) -> Column:
    return figure(runs, "server", "bytes_per_player", unit=1000)


def latencies(runs: Runs, *names: str) -> dict[str, Column]:
    return {f"{name} ms": figure(runs, "latency_ms", name) for name in names}


def against(cost: Cost, runs: Runs, other: str | None, pick: Pick = median) -> Column:
    """Picked from among the rounds' own ratios, since the machine's speed differs from one round to the next."""
    def in_round(number: int) -> Column:
        costs = cost({contender: [reports[number]] for contender, reports in runs.items()})
        return ratio(costs, lambda _: costs(other) if other else None)

    def of(contender: str) -> float | None:
        ratios = [found for number in range(len(runs[contender])) if (found := in_round(number)(contender))]
        return pick(ratios) if ratios else None
    return of


def against_baseline(cost: Cost, runs: Runs, pick: Pick = median) -> Column:
    return lambda contender: against(cost, runs, CONTENDERS[contender].baseline, pick)(contender)


def baseline_columns(cost: Cost, runs: Runs) -> dict[str, Column]:
    return {"x 1.0.0": against_baseline(cost, runs), "least x 1.0.0": against_baseline(cost, runs, min),
            "most x 1.0.0": against_baseline(cost, runs, max)}
