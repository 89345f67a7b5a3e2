"""The benchmark's trials run, at a tiny size, and its targets are judged rightly. Nothing here depends on speed."""
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from harness.basics import ROOT, program

sys.path.append(str(ROOT))
from loadtest.bench.figures import against_baseline, figure  # noqa: E402
from loadtest.bench.targets import Target, outcome_of  # noqa: E402


def bench(*words):
    """This build stands in for 1.0.0."""
    environment = os.environ | {"WEIQIAN_BASELINE_BIN": str(Path(program("weiqian-server")).parent)}
    return subprocess.run([sys.executable, "-B", "-m", "loadtest.bench", *words], cwd=ROOT, env=environment, text=True,
                          capture_output=True)


@pytest.mark.parametrize("trial, flags, column", [
    ("replay", "--only=sqlite --scale=0.01 --baseline", "x 1.0.0"),
    ("start", "--only=postgres --scale=0.001", "resumed after, s"),
    ("thirteen", "--only=sqlite --scale=0.01 --seconds=2", "p99 ms"),
    ("spectators", "--only=sqlite --scale=0.02 --seconds=2", "p99 ms"),
    ("api-tables", "--only=sqlite --scale=0.003", "CPU x usual"),
    ("api-export", "--only=sqlite --scale=0.005 --seconds=2", "during an export"),
    ("api-lookups", "--only=postgres --scale=0.001", "unknown name, ms"),
])
def test_a_trial_prints_its_table_and_its_targets(trial, flags, column, tmp_path):
    done = bench(trial, *flags.split(), "--rounds=1", f"--json={tmp_path / 'reports.json'}")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    figures, targets = done.stdout.split("## Targets")
    assert f"| {column} |" in figures, "a column with no figure in it is left out"
    assert "| must reach |" in targets and "verdict" not in targets
    assert list(json.loads((tmp_path / "reports.json").read_text())) == [trial]


@pytest.mark.parametrize("sqlite, postgres, verdict", [
    (4, 3, "aim reached"), (4, 5, "reached, but not the aim"), (5.1, 3, "**missed**"), (None, 6, "**missed**"),
    (None, 3, "not measured"), (None, None, "not measured")])
def test_a_target_goes_by_the_worst_of_our_servers(sqlite, postgres, verdict):
    results = {"sqlite": sqlite, "postgres": postgres, "colyseus": 20}
    assert outcome_of(Target("memory", results.get, "KB", must=5, aim=4), list(results)).verdict == verdict


def test_a_ratio_is_to_the_first_release_on_the_same_database_in_the_same_round():
    rounds = {"sqlite": [1, 2, 30], "1.0.0-sqlite": [2, 8, 60], "postgres": [3, 3, 3], "1.0.0-postgres": [1, 1, 1]}
    runs = {name: [{"cost": cost} for cost in costs] for name, costs in rounds.items()}
    ratio = against_baseline(lambda some: figure(some, "cost"), runs)
    assert [ratio(name) for name in rounds] == [0.5, None, 3, None]


@pytest.mark.parametrize("words, complaint", [
    ("pique", "there is no trial pique"), ("--scale=0", "more than 0"),
    ("start --only=bun", "takes part in none")])
def test_a_bad_command_line_is_explained(words, complaint):
    done = bench(*words.split())
    assert done.returncode == 2 and complaint in done.stderr
