"""Measures the server against its targets and beside its peers, taking turns."""
import argparse
import json
import signal
import sys
from pathlib import Path

from .chart import chart
from .contenders import BASELINE, NAMES, OURS, BenchError
from .tables import Runs, table
from .trials import TRIALS, Trial


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__, allow_abbrev=False)
    parser.add_argument("trials", nargs="*", metavar="TRIAL",
                        default=[name for name in TRIALS if name not in ("churn", "flood")],
                        help=f"of {', '.join(TRIALS)}; by default all but churn and flood, which take minutes")
    servers = [name for name in NAMES if name != BASELINE]
    parser.add_argument("--only", action="append", choices=servers, help="measure this server; may be repeated")
    parser.add_argument("--baseline", action="store_true", help="measure release 1.0.0 too, and give ratios to it")
    parser.add_argument("--rounds", type=int, default=5, help="how often to repeat peak (default 5)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save every report of the generator")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw peak and memory as SVG")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - set(TRIALS):
        parser.error(f"there is no trial {min(unknown)}: choose from {', '.join(TRIALS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be 1 or more")
    if arguments.chart and not {"peak", "memory"} <= set(arguments.trials):
        parser.error("--chart needs the trials peak and memory")
    arguments.contenders = (arguments.only or servers) + ([BASELINE] if arguments.baseline else [])
    return arguments


def run_trial(name: str, trial: Trial, contenders: list[str], rounds: int) -> Runs:
    runs: Runs = {contender: [] for contender in contenders if trial.with_peers or contender in OURS}
    if not trial.with_baseline:
        runs.pop(BASELINE, None)
    for number in range(rounds if trial.repeated else 1):
        print(f"{name}: round {number + 1} of {rounds}" if trial.repeated else name, file=sys.stderr)
        for contender, report in zip(runs, trial.measure(list(runs))):
            runs[contender].append(report)
            for what, count in report["errors"].items():
                print(f"  {NAMES[contender]}: {count} x {what}", file=sys.stderr)
    return runs


def main() -> int:
    arguments = read_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped then too.
    results: dict[str, Runs] = {}
    for name in arguments.trials:
        results[name] = run_trial(name, TRIALS[name], arguments.contenders, arguments.rounds)
        print(table(name, results), flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps(results))
    if arguments.chart:
        arguments.chart.write_text(chart(results["peak"], results["memory"]), encoding="utf-8")
    return 0 if all(report["ok"] for runs in results.values() for each in runs.values() for report in each) else 1


try:
    sys.exit(main())
except (BenchError, OSError) as error:
    sys.exit(f"scripts/bench: {error}")
except KeyboardInterrupt:
    sys.exit(130)
