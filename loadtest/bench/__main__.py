"""Measures the server against its targets and beside its peers, and prints the results as Markdown."""
import argparse
import json
import math
import signal
import sys
import time
from pathlib import Path

from .chart import chart
from .contenders import CONTENDERS, OURS, PEERS
from .figures import Runs
from .host import CORES
from .server import BenchError
from .targets import MISSED, Outcome, outcome_of, targets_table
from .trial import Plan, Trial
from .trials import TRIALS

LONG_TRIALS = ("flood", "churn")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__, allow_abbrev=False,
        epilog="Exit status is 1 if a run had an error or missed a target. Targets are for the usual sizes and times, "
               "so none is judged with --scale or --seconds.")
    parser.add_argument("trials", nargs="*", metavar="TRIAL",
                        default=[name for name in TRIALS if name not in LONG_TRIALS],
                        help=f"of {', '.join(TRIALS)}; by default all but {' and '.join(LONG_TRIALS)}")
    parser.add_argument("--only", action="append", choices=OURS + PEERS, help="measure this server; may be repeated")
    parser.add_argument("--baseline", action="store_true", help="measure release 1.0.0 too, and give ratios to it")
    parser.add_argument("--scale", type=float, default=1, metavar="FACTOR",
                        help="multiply each trial's players, tables or games, as by 0.1 for a quick look")
    parser.add_argument("--seconds", type=int, help="how long to measure play, in place of each trial's own time")
    parser.add_argument("--rounds", type=int, help="how often to repeat a trial that has rounds")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every report")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw peak and memory as SVG")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)}: choose from {', '.join(TRIALS)}")
    for name in ("scale", "seconds", "rounds"):
        if (value := getattr(arguments, name)) is not None and not 0 < value < math.inf:
            parser.error(f"--{name} must be more than 0")
    if arguments.chart and not {"peak", "memory"} <= set(arguments.trials):
        parser.error("--chart needs the trials peak and memory")
    if not any(contenders_for(TRIALS[name], arguments) for name in arguments.trials):
        parser.error(f"{arguments.only[0]} takes part in none of those trials")
    return arguments


def contenders_for(trial: Trial, arguments: argparse.Namespace) -> list[str]:
    chosen = [name for name in arguments.only or trial.contenders if name in trial.contenders + trial.others]
    if arguments.baseline and trial.with_baseline:
        chosen += [baseline for name in chosen if (baseline := CONTENDERS[name].baseline)]
    return list(dict.fromkeys(chosen))


def plan_for(trial: Trial, arguments: argparse.Namespace) -> Plan:
    usual = trial.plan
    return Plan(max(1, round(usual.size * arguments.scale)), arguments.seconds or usual.seconds,
                arguments.rounds or usual.rounds)


def errors_in(runs: Runs) -> list[str]:
    return [f"- **Error** of {CONTENDERS[contender].title}: {count} x {what}\n" for contender, reports in runs.items()
            for report in reports for what, count in report.get("errors", {}).items()]


def main() -> int:
    arguments = read_arguments()
    is_judged = arguments.scale == 1 and arguments.seconds is None
    if is_judged and len(CORES) < 2:
        raise BenchError("this needs two cores: one for the server and one for the generator")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped then too.
    results: dict[str, Runs] = {}
    outcomes: list[Outcome] = []
    for name in arguments.trials:
        trial = TRIALS[name]
        if not (contenders := contenders_for(trial, arguments)):
            continue
        plan, began = plan_for(trial, arguments), time.monotonic()
        print(f"## {name}: {plan.size:,} {trial.unit}\n", flush=True)
        runs = results[name] = trial.measure(contenders, plan)
        if arguments.json:
            arguments.json.write_text(json.dumps(results))
        print(trial.tables(runs), *errors_in(runs), f"It took {time.monotonic() - began:.0f} s.\n", sep="\n")
        outcomes += [outcome_of(target, contenders) for target in trial.targets(runs)]
    if arguments.chart:
        arguments.chart.write_text(chart(results["peak"], results["memory"]), encoding="utf-8")
    print(f"## Targets\n\n{targets_table(outcomes, is_judged)}", end="")
    missed = is_judged and any(outcome.verdict == MISSED for outcome in outcomes)
    return 1 if missed or any(map(errors_in, results.values())) else 0


try:
    sys.exit(main())
except (BenchError, OSError) as error:
    sys.exit(f"scripts/bench: {error}")
except KeyboardInterrupt:
    sys.exit(130)
