"""The servers that can be measured, and how each is started."""
import os
import socket
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .server import PROGRAMS, ROOT, Postgres, Server, output_of

BASELINE_PROGRAMS = Path(os.environ.get("WEIQIAN_BASELINE_BIN") or ROOT / "build/baseline/bin").resolve()
PEER_FOLDER = ROOT / "loadtest/peers"


@dataclass(frozen=True)
class Contender:
    title: str
    protocol: str = "weiqian"
    programs: Path = PROGRAMS
    on_postgres: bool = False
    flags: tuple[str, ...] = ()
    baseline: str | None = None  # The first release, on the same database.


CLUSTER = "cluster"  # scripts/measure-cluster starts this one, and its baseline.
CONTENDERS = {
    "sqlite": Contender("Weiqian on SQLite", baseline="1.0.0-sqlite"),
    "postgres": Contender("Weiqian on PostgreSQL", on_postgres=True, baseline="1.0.0-postgres"),
    "aio": Contender("SQLite, no io_uring", flags=("--batching=aio",), baseline="1.0.0-sqlite"),
    "node": Contender("a cluster of one node", on_postgres=True, flags=("--public-url=ws://127.0.0.1:{port}/ws",)),
    "1.0.0-sqlite": Contender("1.0.0 on SQLite", programs=BASELINE_PROGRAMS),
    "1.0.0-postgres": Contender("1.0.0 on PostgreSQL", programs=BASELINE_PROGRAMS, on_postgres=True),
    CLUSTER: Contender("a cluster of three", baseline="1.0.0-cluster"),
    "1.0.0-cluster": Contender("1.0.0 as a cluster of three"),
    "bun": Contender("Bun", "relay"),
    "ws": Contender("ws", "relay"),
    "colyseus": Contender("Colyseus", "colyseus"),
    "boardgame": Contender("boardgame.io", "boardgame"),
}
STORES = ("sqlite", "postgres")
SINGLE_SERVERS = (*STORES, "aio", "node")
OURS = (*SINGLE_SERVERS, CLUSTER)
PEERS = ("bun", "ws", "colyseus", "boardgame")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def postgres(folder: Path) -> Iterator[Postgres]:
    """It has the default settings, and may use either core."""
    script = str(ROOT / "tests/support/postgres")
    url = output_of(script, "start", str(folder), str(free_port())).strip()
    try:
        yield Postgres(url, int((folder / "postmaster.pid").read_text().split()[0]))
    finally:
        output_of(script, "kill", str(folder))


def peer_command(peer: str) -> list[str]:
    # Bun's own install script would only copy this program.
    runtime = min(PEER_FOLDER.glob("node_modules/@oven/*/bin/bun")) if peer == "bun" else "node"
    return [str(runtime), str(PEER_FOLDER / f"servers/{peer}.js")]


@contextmanager
def installed(name: str, *flags: str, limits: bool = False) -> Iterator[Server]:
    """A server with nothing stored, which is yet to be started. `flags` and the default `limits` are for Weiqian."""
    contender = CONTENDERS[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="weiqian-bench-")))
        folder.chmod(0o755)  # PostgreSQL may run as another user.
        database = stack.enter_context(postgres(folder / "postgres")) if contender.on_postgres else None
        port = free_port()
        command = peer_command(name) if name in PEERS else [
            str(contender.programs / "weiqian-server"), f"--port={port}", "--metrics-port=0",
            *(flag.format(port=port) for flag in contender.flags), *flags, *([] if limits else ["--no-rate-limit"])]
        server = Server(command, folder, contender.protocol, database)
        stack.callback(server.kill)
        yield server


@contextmanager
def fresh(name: str, *flags: str, limits: bool = False) -> Iterator[Server]:
    with installed(name, *flags, limits=limits) as server:
        server.start()
        yield server
