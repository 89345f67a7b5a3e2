"""Holds the figures of scripts/measure-cluster, which runs three nodes on all cores, to their targets."""
import json
import subprocess
import tempfile

from ..contenders import CLUSTER
from ..figures import Column, Pick, Runs, against_baseline, figure
from ..markdown import by_contender
from ..server import ROOT, BenchError, Report
from ..targets import Target
from ..trial import Plan, Trial

PICKS: dict[str, Pick] = {"best": min, "worst": max}
FAULTS = {"SIGTERM": (1.5, 1.2), "SIGKILL": (3, 2), "SIGSTOP": (7, 6.5)}  # Seconds that it must reach, and the aim.


def measure_cluster(contenders: list[str], *words: str) -> dict[str, Report]:
    """The contenders are the cluster, and perhaps its baseline."""
    with tempfile.NamedTemporaryFile() as file:
        command = [str(ROOT / "scripts/measure-cluster"), *words, f"--json={file.name}"]
        if subprocess.call(command + (["--baseline"] if contenders[1:] else []), stdout=subprocess.DEVNULL):
            raise BenchError("scripts/measure-cluster failed")
        figures = json.load(file)
    return dict(zip(contenders, (figures["now"], figures["baseline"])))


def takeover(contenders: list[str], plan: Plan) -> Runs:
    reports = measure_cluster(contenders, "takeover", f"--tables={plan.size}", f"--rounds={plan.rounds}")
    return {contender: [{fault: report["seconds until all were playing"][f"{fault}, round {number + 1}"]
                         for fault in FAULTS} for number in range(plan.rounds)]
            for contender, report in reports.items()}


def takeover_table(runs: Runs) -> str:
    return by_contender(runs, {f"{fault}: {name}, s": figure(runs, fault, pick=pick)
                               for fault in FAULTS for name, pick in PICKS.items()})


def takeover_targets(runs: Runs) -> list[Target]:
    return [Target(f"all playing again after a node's {fault}, at worst", figure(runs, fault, pick=max), "s", must, aim)
            for fault, (must, aim) in FAULTS.items()]


def work(contenders: list[str], plan: Plan) -> Runs:
    reports = measure_cluster(contenders, "work", f"--tables={plan.size}", f"--seconds={plan.seconds}")
    heading = f"{plan.size} tables of weiqian, a game"
    if not all(heading in report for report in reports.values()):
        raise BenchError("no game ended during the measurement: give it more tables, or more seconds")
    return {contender: [report[heading]] for contender, report in reports.items()}


def cost(runs: Runs) -> Column:
    return figure(runs, "CPU ms")


def work_table(runs: Runs) -> str:
    return by_contender(runs, {"PostgreSQL's CPU ms a game": cost(runs), "x 1.0.0": against_baseline(cost, runs),
                               **{name: figure(runs, name) for name in ("statements", "transactions", "WAL bytes")}})


def work_targets(runs: Runs) -> list[Target]:
    return [Target("PostgreSQL's CPU per game, against 1.0.0", against_baseline(cost, runs), "x", 0.6, 0.3)]


TAKEOVER = Trial(takeover, takeover_table, takeover_targets, Plan(200, rounds=2), "tables", (CLUSTER,), others=(),
                 with_baseline=True)
CLUSTER_WORK = Trial(work, work_table, work_targets, Plan(200, seconds=40), "tables", (CLUSTER,), others=(),
                     with_baseline=True)
