"""Tells how much a virtual machine's host held its cores back, which shows as latency that no server caused."""
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Ticks:
    stolen: int
    total: int

    @staticmethod
    def now() -> "Ticks":
        # Stolen time is the eighth count. Those after it repeat earlier ones.
        counts = [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]
        return Ticks(stolen=counts[-1], total=sum(counts))

    def stolen_percent_since(self, before: "Ticks") -> float:
        return 100 * (self.stolen - before.stolen) / max(self.total - before.total, 1)
