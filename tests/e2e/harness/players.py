"""What an SDK's example players must get through, whatever their language. Each takes the commands that run them."""
import asyncio
import subprocess

from .api import member
from .basics import PATIENCE_S, clean_environment, program, until
from .cluster import Cluster


def run(*words, status=0, **options):
    """Runs a tool to its end, and returns all that it printed."""
    done = subprocess.run([str(word) for word in words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          timeout=5 * PATIENCE_S, **options)
    assert done.returncode == status, f"{words} exited with {done.returncode}: {done.stdout}"
    return done.stdout


def pass_conformance(*command):
    """It exits with 0 only if every scenario is passed."""
    words = [program("weiqian"), "conformance", "--verifies", "--patience", PATIENCE_S, "--", *command, "{url}"]
    run(*words, env=clean_environment())


async def output_of(process):
    printed, _ = await asyncio.to_thread(process.communicate, timeout=3 * PATIENCE_S)
    assert process.returncode == 0, printed
    return printed


async def play_across_nodes(lab, command):
    """Two of them queue on busy nodes, and so are moved to a third. Returns what each printed."""
    cluster = await Cluster(lab).start(queue_window="10m")
    *busy, free = cluster.nodes
    for node in busy:
        await cluster.burden(node)
    players = [lab.spawn(*command, node.url, stdout=subprocess.PIPE) for node in busy]
    printed = [await output_of(player) for player in players]
    await free.metric_reaches(1, "endings_total")
    return printed


async def play_through_a_crash(lab, command):
    """Nobody else queues, and the server dies while its bots think. Returns what the player printed."""
    server = await lab.server(queue_window="50ms", bot_delay="10m")
    player = lab.spawn(*command, server.url, stdout=subprocess.PIPE)
    await until(lambda: server.metric("moves_total"), "the player's first move")
    server.settings["bot_delay"] = "0"
    await server.crash_and_restart()
    printed = await output_of(player)
    assert server.log.count("table opened") == 1
    return printed


async def open_tournament(api):
    """One that is played at a single table. Returns its code."""
    return (await api.ask("POST", "/tournaments", dict(name="Cup", ruleset="short")))["code"]


async def has_entrants(api, code, count):
    return (await api.get(f"/tournaments/{code}/progress"))["entrants"] == count


async def start_against_an_absentee(api, code):
    """The other entrant is removed once the round is drawn, so whoever entered by the code wins."""
    await until(lambda: has_entrants(api, code, 1), "the player's entry")
    await api.ask("POST", f"/tournaments/{code}/entrants", dict(players=[member("absent")]))
    await api.ask("POST", f"/tournaments/{code}/start", {})
    await api.ask("DELETE", f"/tournaments/{code}/entrants/external:absent")
