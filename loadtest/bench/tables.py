"""Sets results out as Markdown tables."""
from collections.abc import Callable
from statistics import median

from .contenders import BASELINE, NAMES, Report

Runs = dict[str, list[Report]]  # By contender.
Column = Callable[[str], float | None]


def figure(runs: Runs, *path: str, unit: float = 1, pick: Callable[[list[float]], float] = median) -> Column:
    """One field of the report, picked from among a contender's runs."""
    def of(contender: str) -> float | None:
        values: list[float] = []
        for value in runs.get(contender, []):
            for key in path:
                value = value and value[key]
            if not isinstance(value, int | float):
                return None
            values.append(value / unit)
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


def against(cost: Callable[[Runs], Column], runs: Runs, other: str,
            pick: Callable[[list[float]], float] = median) -> Column:
    """Picked from among the rounds' own ratios, since the machine's speed differs from one round to the next."""
    def in_round(number: int) -> Column:
        costs = cost({contender: [reports[number]] for contender, reports in runs.items()})
        return ratio(costs, lambda _: costs(other))

    def of(contender: str) -> float | None:
        ratios = [found for number in range(len(runs[contender])) if (found := in_round(number)(contender))]
        return pick(ratios) if ratios else None
    return of


def megabytes_in(runs: Runs, third: int) -> Column:
    """The most that the server held in one third of its run."""
    def of(contender: str) -> float:
        timeline = runs[contender][0]["timeline"]
        part = timeline[len(timeline) * third // 3:len(timeline) * (third + 1) // 3]
        return float(max(reading["server_bytes"] or 0 for reading in part)) / 1e6
    return of


def columns_of(trial: str, results: dict[str, Runs]) -> dict[str, Column]:
    runs = results[trial]
    if trial == "peak":
        return {"µs a throw": cpu(runs),
                "of it, user": figure(runs, "server", "user_us_per_move"),
                "x Bun": against(cpu, runs, "bun"),
                "least": against(cpu, runs, "bun", min),
                "most": against(cpu, runs, "bun", max),
                "x Colyseus": against(cpu, runs, "colyseus"),
                "x 1.0.0": against(cpu, runs, BASELINE),
                "least x 1.0.0": against(cpu, runs, BASELINE, min),
                "most x 1.0.0": against(cpu, runs, BASELINE, max),
                "database µs": cpu(runs, "database"),
                "generator µs": cpu(runs, "generator"),
                # Each ran for only its share of the time.
                "throws/s": figure(runs, "moves_per_second", unit=1 / len(runs))}
    if trial == "memory":
        return {"KB a player": kilobytes(runs), "x 1.0.0": against(kilobytes, runs, BASELINE),
                "MB in all": figure(runs, "server", "memory_bytes", unit=1e6)}
    if trial == "restart":
        return {"all playing, s": figure(runs, "all_playing_seconds"), "all back, s": figure(runs, "all_back_seconds"),
                "stolen %": figure(runs, "stolen_percent")}
    if trial == "tournament":
        return {"all seated, s": figure(runs, "tournament", "all_seated_seconds"),
                "watchers": figure(runs, "tournament", "watchers"),
                "all watching, s": figure(runs, "tournament", "all_watching_seconds"),
                **{f"final: {name} ms": figure(runs, "tournament", "final_latency_ms", name)
                   for name in ("p50", "p99", "max")},
                "stolen %": figure(runs, "stolen_percent")}
    if trial == "churn":
        return {**{name: figure(runs, name) for name in ("games", "quits", "idles", "drops")},
                **{f"MB, third {third + 1}": megabytes_in(runs, third) for third in range(3)}}
    columns = {"throws/s": figure(runs, "moves_per_second"),
               **{f"{name} ms": figure(runs, "latency_ms", name) for name in ("p50", "p99", "p99.9")},
               "µs a throw": cpu(runs), "database µs": cpu(runs, "database"), "KB a player": kilobytes(runs),
               "stolen %": figure(runs, "stolen_percent")}
    if trial == "large" and (small := results.get("small")):
        columns |= {"µs x small": ratio(cpu(runs), cpu(small)), "KB x small": ratio(kilobytes(runs), kilobytes(small))}
    return columns


def show(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 2 else 3}f}"


def markdown(rows: list[list[str]]) -> str:
    rule = ["---", *["--:"] * (len(rows[0]) - 1)]
    return "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], rule, *rows[1:]])


def flood_table(contender: str, report: Report) -> str:
    runs = {kind: [each] for kind, each in report["floods"].items()}
    columns = {"sent/s": figure(runs, "sent_per_second"), "others' throws: p99 ms": figure(runs, "latency_ms", "p99"),
               "worst ms": figure(runs, "latency_ms", "max"), "others' stats: worst ms": figure(runs, "stats_ms"),
               "MB stored": figure(runs, "stored_bytes", unit=1e6)}
    return markdown([[f"flood of {NAMES[contender]}", *columns],
                     *([kind, *(show(column(kind)) for column in columns.values())] for kind in runs)])


def table(trial: str, results: dict[str, Runs]) -> str:
    if trial == "flood":
        return "\n".join(flood_table(contender, reports[0]) for contender, reports in results[trial].items())
    columns = {heading: column for heading, column in columns_of(trial, results).items()
               if any(column(contender) is not None for contender in results[trial])}
    rows = [[trial, *columns, "errors"]]
    for contender, reports in results[trial].items():
        errors = sum(sum(report["errors"].values()) for report in reports)
        rows.append([NAMES[contender], *(show(column(contender)) for column in columns.values()), str(errors)])
    return markdown(rows)
