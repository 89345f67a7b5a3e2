"""A server's process on one core, and the generator that loads it from another."""
import http.client
import json
import os
import re
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .host import GENERATOR_CORE, SERVER_CORE, on_core

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("WEIQIAN_BIN") or ROOT / "build/release/bin").resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("WEIQIAN_", "PG"))} | {
    "NODE_ENV": "production", "DO_NOT_TRACK": "1"}
PATIENCE_S = 120
BYTES_IN_USE = """SELECT (page_count - freelist_count) * page_size
                  FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""

Report = dict[str, Any]


class BenchError(Exception):
    """The measurement cannot go on."""


def output_of(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, env=ENVIRONMENT)
    if done.returncode:
        raise BenchError(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


@dataclass(frozen=True)
class Postgres:
    url: str
    pid: int  # Of its first process.


@dataclass
class Server:
    command: list[str]
    folder: Path
    protocol: str = "weiqian"
    postgres: Postgres | None = None
    process: subprocess.Popen[bytes] = field(init=False)
    is_launched: bool = False
    port: int = 0

    @property
    def data_dir(self) -> Path:
        return self.folder / "data"

    def start(self) -> None:
        """Returns when it takes players."""
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(on_core(SERVER_CORE, [*self.command, *self._storage_flags()]),
                                            stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=ENVIRONMENT)
        self.is_launched = True
        deadline = time.monotonic() + PATIENCE_S
        while not self._is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise BenchError(f"{self.command[0]} did not start:\n{self.log()}")
            time.sleep(0.01)

    def _storage_flags(self) -> list[str]:
        if self.protocol != "weiqian":
            return []
        return [f"--data-dir={self.data_dir}", *([f"--database={self.postgres.url}"] if self.postgres else [])]

    def _is_ready(self) -> bool:
        if not (found := re.search(r"(?:^port |listening on \S+:)(\d+)\n", self.log(), re.MULTILINE)):
            return False
        self.port = int(found[1])
        if self.protocol != "weiqian":
            return True
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)) as connection:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200

    def log(self) -> str:
        return (self.folder / "log").read_text()

    def stop(self) -> None:
        self.process.terminate()
        if self.process.wait():
            raise BenchError(f"{self.command[0]} did not stop cleanly:\n{self.log()}")

    def kill(self) -> None:
        if self.is_launched:
            self.process.kill()
            self.process.wait()

    def run(self, *words: str) -> str:
        """One of its commands, on its storage."""
        return output_of(self.command[0], *words, *self._storage_flags()).strip()

    def new_key(self, scope: str = "backend") -> str:
        return self.run("admin", "key", "create", scope, f"--scope={scope}")

    def sqlite(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(self.data_dir / "weiqian.db", timeout=PATIENCE_S))

    def execute(self, statement: str) -> None:
        """Changes its database behind its back, which is the quick way to a large one."""
        if self.postgres:
            output_of("psql", "--no-psqlrc", f"--command={statement}", self.postgres.url)
            return
        with self.sqlite() as database:
            database.executescript(statement)

    def stored_bytes(self) -> int:
        """Of SQLite's pages in use. The files' sizes would count its write-ahead log, and space that is free again."""
        total = 0
        for file in self.data_dir.glob("*.db"):
            with closing(sqlite3.connect(file)) as database:
                total += database.execute(BYTES_IN_USE).fetchone()[0]
        return total

    @contextmanager
    def loaded(self, **settings: object) -> Iterator[subprocess.Popen[str]]:
        """Runs the generator against it. Settings are flags with `_` for `-`."""
        if self.protocol != "weiqian":
            settings["protocol"] = self.protocol
        if self.postgres:
            settings["database_pid"] = self.postgres.pid
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
        command = [str(PROGRAMS / "weiqian-loadtest"), f"--server=127.0.0.1:{self.port}", "--json", "--quiet",
                   f"--server-pid={self.process.pid}", *flags]
        with subprocess.Popen(on_core(GENERATOR_CORE, command), stdout=subprocess.PIPE, text=True) as generator:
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
