"""What a figure must reach, and whether it does."""
from dataclasses import dataclass

from .contenders import CONTENDERS, OURS
from .figures import Column
from .markdown import markdown, show

MISSED, NOT_MEASURED = "**missed**", "not measured"


@dataclass(frozen=True)
class Target:
    """Less is better."""
    what: str
    result: Column
    unit: str
    must: float
    aim: float | None = None
    contenders: tuple[str, ...] = OURS


@dataclass(frozen=True)
class Outcome:
    target: Target
    results: dict[str, float | None]  # By contender.

    @property
    def verdict(self) -> str:
        """It goes by the worst of the contenders."""
        results = [result for result in self.results.values() if result is not None]
        if any(result > self.target.must for result in results):
            return MISSED
        if not results or len(results) < len(self.results):
            return NOT_MEASURED
        if self.target.aim is None:
            return "reached"
        return "aim reached" if max(results) <= self.target.aim else "reached, but not the aim"


def outcome_of(target: Target, contenders: list[str]) -> Outcome:
    return Outcome(target, {name: target.result(name) for name in contenders if name in target.contenders})


def targets_table(outcomes: list[Outcome], with_verdicts: bool) -> str:
    def row(outcome: Outcome) -> list[str]:
        target = outcome.target
        bounds = ["" if bound is None else f"{bound:g} {target.unit}" for bound in (target.must, target.aim)]
        return [target.what, *bounds, *(show(outcome.results.get(name)) for name in OURS),
                outcome.verdict if with_verdicts else ""]
    heading = ["target", "must reach", "aim", *(CONTENDERS[name].title for name in OURS), "verdict"]
    return markdown([heading, *map(row, outcomes)])
