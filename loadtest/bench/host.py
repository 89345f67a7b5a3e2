"""The machine: its two cores, and what Linux counts for it and for its processes."""
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, GENERATOR_CORE = CORES[0], CORES[-1]


def on_core(core: int, command: list[str]) -> list[str]:
    return ["taskset", "--cpu-list", str(core), *command]


@contextmanager
def as_generator() -> Iterator[None]:
    """Keeps this thread, and those that it starts, off the server's core."""
    os.sched_setaffinity(0, [GENERATOR_CORE])
    try:
        yield
    finally:
        os.sched_setaffinity(0, CORES)


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")


class CpuMeter:
    """Counts from when it is made, over the threads of a process and of its children, to the nanosecond."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._before = self._by_thread()

    def microseconds(self) -> float:
        return sum(used - self._before.get(thread, 0) for thread, used in self._by_thread().items()) / 1000

    def _by_thread(self) -> dict[Path, int]:
        used = {}
        for pid in [self._pid, *Path(f"/proc/{self._pid}/task/{self._pid}/children").read_text().split()]:
            with suppress(FileNotFoundError, ProcessLookupError):  # PostgreSQL's processes come and go.
                for file in Path(f"/proc/{pid}/task").glob("*/schedstat"):
                    used[file] = int(file.read_text().split()[0])
        return used


@dataclass(frozen=True)
class Ticks:
    """Tells how much a virtual machine's host held its cores back, which shows as latency that no server caused."""
    stolen: int
    total: int

    @staticmethod
    def now() -> "Ticks":
        # Stolen time is the eighth count. Those after it repeat earlier ones.
        counts = [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]
        return Ticks(stolen=counts[-1], total=sum(counts))

    def stolen_percent_since(self, before: "Ticks") -> float:
        return 100 * (self.stolen - before.stolen) / max(self.total - before.total, 1)
