"""Starts each server on one core, and the generator on another."""
import json
import os
import re
import socket
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("WEIQIAN_BIN") or ROOT / "build/release/bin").resolve()
BASELINE_PROGRAMS = Path(os.environ.get("WEIQIAN_BASELINE_BIN") or ROOT / "build/baseline/bin").resolve()
PEER_FOLDER = ROOT / "loadtest/peers"
START_PATIENCE_S = 60
BYTES_IN_USE = """SELECT (page_count - freelist_count) * page_size
                  FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""

BASELINE = "baseline"  # The first release, on SQLite.
OURS = ["sqlite", "postgres", "aio", BASELINE]
PEER_PROTOCOLS = {"bun": "relay", "ws": "relay", "colyseus": "colyseus", "boardgame": "boardgame"}
NAMES = {"sqlite": "Weiqian on SQLite", "postgres": "Weiqian on PostgreSQL", "aio": "SQLite, no io_uring",
         BASELINE: "1.0.0 on SQLite",
         "bun": "Bun", "ws": "ws", "colyseus": "Colyseus", "boardgame": "boardgame.io"}

Report = dict[str, Any]


class BenchError(Exception):
    """The measurement cannot go on."""


def on_core(place: int, command: list[str]) -> list[str]:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        raise BenchError("this needs two cores: one for the server and one for the generator")
    return ["taskset", "--cpu-list", str(cores[place]), *command]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass
class Server:
    command: list[str]
    log: Path
    generator_flags: list[str] = field(default_factory=list)
    process: subprocess.Popen[bytes] = field(init=False)
    port: int = 0

    def start(self) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("WEIQIAN_", "PG"))}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(on_core(0, self.command), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                            env=environment | {"NODE_ENV": "production", "DO_NOT_TRACK": "1"})
        deadline = time.monotonic() + START_PATIENCE_S
        while not (found := re.search(r"(?:^port |listening on \S+:)(\d+)\n", self.log.read_text(), re.MULTILINE)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise BenchError(f"{self.command[0]} did not start:\n{self.log.read_text()}")
            time.sleep(0.01)
        self.port = int(found[1])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def key_file(self) -> Path:
        """Holds a new key of the HTTP API."""
        storage = [flag for flag in self.command if flag.startswith(("--data-dir=", "--database="))]
        file = self.log.parent / "key"
        file.write_bytes(subprocess.check_output([self.command[0], "admin", "key", "create", "bench", *storage]))
        return file

    def stored_bytes(self) -> int:
        """Of SQLite's pages in use. The files' sizes would count its write-ahead log, and space that is free again."""
        total = 0
        for file in (self.log.parent / "data").glob("*.db"):
            with closing(sqlite3.connect(file)) as database:
                total += database.execute(BYTES_IN_USE).fetchone()[0]
        return total

    @contextmanager
    def loaded(self, **settings: object) -> Iterator[subprocess.Popen[str]]:
        """Runs the generator against it. Settings are flags with `_` for `-`."""
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
        command = [str(PROGRAMS / "weiqian-loadtest"), f"--server=127.0.0.1:{self.port}", "--json", "--quiet",
                   f"--server-pid={self.process.pid}", *self.generator_flags, *flags]
        with subprocess.Popen(on_core(1, command), stdout=subprocess.PIPE, text=True) as generator:
            try:
                yield generator
            finally:
                generator.kill()

    def measure(self, **settings: object) -> Report:
        with self.loaded(**settings) as generator:
            return report_of(generator)


def report_of(generator: subprocess.Popen[str]) -> Report:
    output = generator.communicate()[0]
    if not output:
        raise BenchError("the generator failed")
    return dict(json.loads(output))


@contextmanager
def postgres(folder: Path) -> Iterator[tuple[str, str]]:
    """Its URL and its first process's id. It has the default settings, and may use either core."""
    script = ROOT / "tests/support/postgres"
    url = subprocess.check_output([script, "start", folder, str(free_port())], text=True).strip()
    try:
        yield url, (folder / "postmaster.pid").read_text().split()[0]
    finally:
        subprocess.run([script, "kill", folder], check=True)


def peer_command(peer: str) -> list[str]:
    # Bun's own install script would only copy this program.
    runtime = min(PEER_FOLDER.glob("node_modules/@oven/*/bin/bun")) if peer == "bun" else "node"
    return [str(runtime), str(PEER_FOLDER / f"servers/{peer}.js")]


@contextmanager
def fresh(contender: str, *flags: str, limits: bool = False) -> Iterator[Server]:
    """A new server with nothing stored. `flags` and the default `limits` are for Weiqian."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="weiqian-bench-")))
        folder.chmod(0o755)  # PostgreSQL may run as another user.
        if contender in PEER_PROTOCOLS:
            server = Server(peer_command(contender), folder / "log", [f"--protocol={PEER_PROTOCOLS[contender]}"])
        else:
            programs = BASELINE_PROGRAMS if contender == BASELINE else PROGRAMS
            server = Server([str(programs / "weiqian-server"), f"--port={free_port()}", "--metrics-port=0",
                             f"--data-dir={folder / 'data'}", *flags, *([] if limits else ["--no-rate-limit"])],
                            folder / "log")
        if contender == "aio":
            server.command.append("--batching=aio")
        if contender == "postgres":
            url, pid = stack.enter_context(postgres(folder / "postgres"))
            server.command.append(f"--database={url}")
            server.generator_flags.append(f"--database-pid={pid}")
        server.start()
        stack.callback(server.kill)
        yield server
