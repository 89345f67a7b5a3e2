"""The measurements."""
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from .contenders import OURS, Report, fresh, report_of
from .flood import flood
from .host import Ticks
from .turns import alternate

Measure = Callable[[list[str]], list[Report]]  # A report for each contender.


def one_by_one(measure: Callable[[str], Report]) -> Measure:
    def measure_one(contender: str) -> Report:
        before = Ticks.now()
        report = measure(contender)
        return report | {"stolen_percent": Ticks.now().stolen_percent_since(before)}
    return lambda contenders: [measure_one(contender) for contender in contenders]


def peak(contenders: list[str]) -> list[Report]:
    def own_time(seconds: int) -> str:
        return f"{seconds * len(contenders)}s"

    with ExitStack() as stack:
        servers = [stack.enter_context(fresh(contender)) for contender in contenders]
        generators = [stack.enter_context(server.loaded(players=1000, ramp=own_time(1), warmup=own_time(3),
                                                        duration=own_time(6), patience=own_time(30)))
                      for server in servers]
        alternate(list(zip(servers, generators)))
        reports = [report_of(generator) for generator in generators]
    return reports


def memory(contender: str) -> Report:
    """Our tables are some 50 throws into their games. The peers' hold nothing but connections, and barely move."""
    with fresh(contender) as server:
        if contender in OURS:
            return server.measure(players=8000, think="300ms", ramp="2s", warmup="0", duration="14s")
        return server.measure(players=8000, think="1h", ramp="15s", patience="40s", warmup="3s", duration="1s")


def paced(players: int) -> Callable[[str], Report]:
    """The ramp is gentle, since this is the steady state; `restart` measures a rush."""
    def measure(contender: str) -> Report:
        with fresh(contender) as server:
            return server.measure(players=players, think="1s", ramp=f"{players // 800}s", warmup="3s", duration="30s")
    return measure


def restart(contender: str) -> Report:
    """All arrive at once. Then the server is killed and started again, and all come back."""
    with fresh(contender) as server:
        with server.loaded(players=10_000, think="1s", warmup="0", duration="24s", allow_restarts=True) as generator:
            time.sleep(12)
            server.kill()
            server.start()
            return report_of(generator)


def churn(contender: str) -> Report:
    with fresh(contender, "--idle-timeout=10s") as server:
        return server.measure(players=240, think="100ms", duration="15m", quit="5%", idle="2%", drop="10%")


def tournament(contender: str) -> Report:
    """A hall behind one address. So many enter that 2,000 are left to watch the final."""
    with fresh(contender, limits=True) as server:
        return server.measure(tournament="knockout", key_file=server.key_file(), players=2003, seats=10, think="100ms",
                              ramp="10s")


@dataclass(frozen=True)
class Trial:
    measure: Measure
    with_peers: bool = False
    repeated: bool = False
    with_baseline: bool = True


TRIALS = {
    "peak": Trial(peak, with_peers=True, repeated=True),
    "memory": Trial(one_by_one(memory), with_peers=True),
    "small": Trial(one_by_one(paced(1600))),
    "large": Trial(one_by_one(paced(16_000))),
    "restart": Trial(one_by_one(restart)),
    "tournament": Trial(one_by_one(tournament), with_baseline=False),
    "churn": Trial(one_by_one(churn)),
    "flood": Trial(one_by_one(flood)),
}
