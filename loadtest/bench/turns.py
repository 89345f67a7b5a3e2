"""Lets several servers share the machine in short turns, so that its drifting speed falls on all alike."""
import itertools
import signal
import subprocess
import time

from .server import Server

TURN_S = 0.2

Pair = tuple[Server, subprocess.Popen[str]]  # With its generator.


def send(pair: Pair, number: signal.Signals) -> None:
    server, generator = pair
    server.process.send_signal(number)
    generator.send_signal(number)


def alternate(pairs: list[Pair]) -> None:
    """Only one pair runs at a time, until every generator has ended. Each keeps its share of the time to the last."""
    for pair in pairs:
        send(pair, signal.SIGSTOP)
    for pair in itertools.cycle(pairs):
        if all(generator.poll() is not None for _, generator in pairs):
            return
        send(pair, signal.SIGCONT)
        time.sleep(TURN_S)
        send(pair, signal.SIGSTOP)
