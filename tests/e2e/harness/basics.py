"""Paths, ports and waiting."""
import asyncio
import inspect
import os
import random
import socket
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PATIENCE_S = 60  # Only a failing test waits this long.
_reservations = []


def program(name):
    """A built program, from the folder that WEIQIAN_BIN names."""
    path = Path(os.environ.get("WEIQIAN_BIN", ROOT / "build/release/bin")).resolve() / name
    assert path.exists(), f"{path} is missing: build it, or set WEIQIAN_BIN to the folder that holds it"
    return str(path)


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(("WEIQIAN_", "PG"))}


def run_server(*words, status=0, stdin="", **environment):
    """Runs weiqian-server to its end, and returns all that it printed. A `status` of None takes any."""
    inherited = {name: value for name, value in clean_environment().items() if name not in ("HOME", "XDG_DATA_HOME")}
    done = subprocess.run([program("weiqian-server"), *map(str, words)], input=stdin, text=True, timeout=PATIENCE_S,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env=inherited | {name: str(value) for name, value in environment.items()})
    assert status in (done.returncode, None), f"{words} exited with {done.returncode}: {done.stdout}"
    return done.stdout


def reserve_port():
    """A port that stays free while its server is down: the kernel doesn't hand it out, nor do other test runs."""
    while True:
        port = random.randrange(12000, 20000)
        marker = socket.socket(socket.AF_UNIX)
        try:
            marker.bind(f"\0weiqian-test-port-{port}")
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            marker.close()
            continue
        _reservations.append(marker)
        return port


async def until(condition, what, patience_s=PATIENCE_S):
    """Polls a plain or async function until it gives something true, and returns that."""
    deadline = time.monotonic() + patience_s
    while True:
        value = condition()
        if value := (await value if inspect.isawaitable(value) else value):
            return value
        assert time.monotonic() < deadline, f"waited {patience_s} s for {what}"
        await asyncio.sleep(0.05)
