"""Measures what a cluster of three asks of PostgreSQL, and how long a takeover lasts, with the default settings."""
import argparse
import asyncio
import itertools
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from harness.basics import ROOT, program
from harness.cluster import Cluster
from harness.standalone import DEFAULT_TIMEOUTS, positive, whole_lab
from harness.swarm import GAMES, Swarm

BASELINE_SERVER = Path(os.environ.get("WEIQIAN_BASELINE_BIN") or ROOT / "build/baseline/bin") / "weiqian-server"
PACE_S = 0.5
# Over the 50 ms in which throws are gathered, so that each is written by itself, as at a person's pace.
THINK, GAME_S = dict(weiqian="60ms", thirteen="2s"), 20
COUNTERS = """
    SELECT (SELECT count(*) FROM replays) games, xact_commit + xact_rollback transactions,
           pg_snapshot_xmax(pg_current_snapshot())::text::bigint "writing transactions",
           (SELECT sum(calls) FROM pg_stat_statements) statements, pg_current_wal_insert_lsn() - '0/0' "WAL bytes",
           pg_total_relation_size('replays') + pg_total_relation_size('results') "bytes kept"
    FROM pg_stat_database WHERE datname = current_database()"""


def cpu_ms(postgres):
    """Of the postmaster and its children, living or not."""
    parent = (postgres.folder / "data/postmaster.pid").read_text().split()[0]
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue  # It has just ended.
        if parent in (stat.parent.name, fields[1]):
            ticks += sum(map(int, fields[11:15]))
    return ticks * 1000 / os.sysconf("SC_CLK_TCK")


async def count_work(title, cluster, seconds):
    async def read():
        [counters] = await cluster.database.rows(COUNTERS)
        throws = sum([await node.metric("moves_total") for node in cluster.nodes])
        return counters | {"moves": throws, "CPU ms": cpu_ms(cluster.lab.postgres), "seconds": time.monotonic()}

    before = await read()
    await asyncio.sleep(seconds)
    work = {name: value - before[name] for name, value in (await read()).items()}
    units = {"a second": work.pop("seconds"), "a game": work["games"]}
    return {f"{title}, {unit}": {name: amount / count for name, amount in work.items()}
            for unit, count in units.items() if count}


async def measure_work(cluster, arguments):
    await cluster.database.execute("CREATE EXTENSION pg_stat_statements")
    idle = await count_work("idle", cluster, arguments.seconds / 4)
    # The ramp and the warm-up each last about a game, so that games end evenly by the time that they are counted.
    cluster.lab.spawn(program("weiqian-loadtest"), f"--server={cluster.url}", f"--game={arguments.game}", "--seats=2",
                      f"--players={2 * arguments.tables}", f"--think={THINK[arguments.game]}", f"--ramp={GAME_S}s",
                      f"--duration={2 * GAME_S + arguments.seconds}s", "--quiet")
    await asyncio.sleep(2 * GAME_S)
    return idle | await count_work(f"{arguments.tables} tables of {arguments.game}", cluster, arguments.seconds)


async def measure_takeover(cluster, arguments):
    taken, playing = {}, {}
    async with Swarm(cluster.url, arguments.tables, PACE_S, [arguments.game]) as swarm:
        for attempt, fault in itertools.product(range(1, arguments.rounds + 1), ("SIGKILL", "SIGSTOP", "SIGTERM")):
            await asyncio.sleep(6)  # A node that has just joined takes no tables for one lease.
            victim = await cluster.busiest()
            began = time.monotonic()
            if fault == "SIGSTOP":
                victim.freeze()
            else:
                await (victim.kill() if fault == "SIGKILL" else victim.stop())
            await cluster.left_by(victim)
            taken[f"{fault}, round {attempt}"] = time.monotonic() - began
            await swarm.plays_on()
            playing[f"{fault}, round {attempt}"] = time.monotonic() - began
            await (victim.crash_and_restart() if victim.process else victim.start())
    return {"seconds until the tables were taken": taken, "seconds until all were playing": playing}


async def run_trial(server, arguments):
    """Returns its figures, by heading and name."""
    async with whole_lab("shared_preload_libraries=pg_stat_statements") as lab:
        measure = measure_work if arguments.what == "work" else measure_takeover
        return await measure(await Cluster(lab).start(program=server, **DEFAULT_TIMEOUTS), arguments)


def print_figures(figures, baseline):
    for heading, section in figures.items():
        print(f"{heading:40}" + (f"{'now':>12}{'1.0.0':>12}{'x 1.0.0':>12}" if baseline else ""))
        for name, figure in section.items():
            before = baseline.get(heading, {}).get(name)
            cells = [figure, before, figure / before] if before else [figure]
            print(f"  {name:38}" + "".join(f"{cell:12.2f}" for cell in cells))


def main():
    parser = argparse.ArgumentParser("scripts/measure-cluster", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("what", choices=["work", "takeover"])
    parser.add_argument("--game", choices=GAMES, default=GAMES[0], help="played at tables of two")
    parser.add_argument("--tables", type=positive, default=200, help="in play at once")
    parser.add_argument("--seconds", type=positive, default=40, help="for the measurement of work")
    parser.add_argument("--rounds", type=positive, default=2, help="of the three faults, for takeover")
    parser.add_argument("--baseline", action="store_true", help="measure release 1.0.0 too, and give ratios to it")
    parser.add_argument("--json", type=Path, metavar="FILE", help="write the figures there too")
    arguments = parser.parse_args()
    baseline = {}
    if arguments.baseline:
        subprocess.run([ROOT / "scripts/build-baseline"], stdout=sys.stderr, check=True)
        if not BASELINE_SERVER.exists():
            parser.error(f"{BASELINE_SERVER} is missing: mend WEIQIAN_BASELINE_BIN, or unset it to have 1.0.0 built")
        baseline = asyncio.run(run_trial(BASELINE_SERVER.resolve(), arguments))
    figures = asyncio.run(run_trial("weiqian-server", arguments))
    print_figures(figures, baseline)
    if arguments.json:
        arguments.json.write_text(json.dumps({"now": figures, "baseline": baseline}, indent=2) + "\n")


if __name__ == "__main__":
    main()
