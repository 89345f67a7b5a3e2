"""What a trial is made of, and the usual ways to run one."""
from collections.abc import Callable
from dataclasses import dataclass, replace

from .contenders import CONTENDERS, SINGLE_SERVERS, STORES
from .figures import Column, Cost, Runs, ratio
from .host import Ticks
from .markdown import markdown, show
from .server import Report
from .targets import Target


@dataclass(frozen=True)
class Plan:
    size: int
    seconds: int = 0  # Of a measurement that is not over by itself.
    rounds: int = 1

    @property
    def players(self) -> int:
        """The size, in whole tables of four."""
        return max(4, self.size - self.size % 4)


Measure = Callable[[list[str], Plan], Runs]
MeasureOne = Callable[[str, Plan], Report]


@dataclass(frozen=True)
class Trial:
    measure: Measure
    tables: Callable[[Runs], str]
    targets: Callable[[Runs], list[Target]]
    plan: Plan
    unit: str  # Of the plan's size.
    contenders: tuple[str, ...] = STORES
    others: tuple[str, ...] = SINGLE_SERVERS  # It takes these too, if they are asked for.
    with_baseline: bool = False


def one_by_one(measure: MeasureOne) -> Measure:
    return lambda contenders, plan: {contender: [noting_stolen(measure, contender, plan)] for contender in contenders}


def noting_stolen(measure: MeasureOne, contender: str, plan: Plan) -> Report:
    before = Ticks.now()
    return measure(contender, plan) | {"stolen_percent": Ticks.now().stolen_percent_since(before)}


def combined(parts: dict[str, Report]) -> Report:
    return {"parts": parts, "errors": {f"{what} ({name})": count for name, part in parts.items()
                                       for what, count in part.get("errors", {}).items()}}


def tenfold(measure: MeasureOne) -> Measure:
    """At the plan's size, and then at ten times that on a new server."""
    def at(contender: str, plan: Plan) -> Report:
        return noting_stolen(measure, contender, plan) | {"size": plan.size}

    return one_by_one(lambda contender, plan: combined(
        {"usual": at(contender, plan), "tenfold": at(contender, replace(plan, size=10 * plan.size))}))


def part(runs: Runs, name: str) -> Runs:
    return {contender: [report["parts"][name] for report in reports] for contender, reports in runs.items()}


def growth(cost: Cost, runs: Runs) -> Column:
    """At ten times the size, as a ratio to the usual."""
    return ratio(cost(part(runs, "tenfold")), cost(part(runs, "usual")))


def tenfold_table(runs: Runs, unit: str, columns_of: Callable[[Runs], dict[str, Column]], **costs: Cost) -> str:
    """Two rows for each contender. The second adds the growth of each of the `costs`."""
    rows = [["server", unit, *columns_of(part(runs, "usual")), *(f"{name} x usual" for name in costs)]]
    for contender in runs:
        for name in ("usual", "tenfold"):
            sized = part(runs, name)
            figures = [sized[contender][0]["size"], *(column(contender) for column in columns_of(sized).values()),
                       *(growth(cost, runs)(contender) if name == "tenfold" else None for cost in costs.values())]
            rows.append([CONTENDERS[contender].title, *map(show, figures)])
    return markdown(rows)
