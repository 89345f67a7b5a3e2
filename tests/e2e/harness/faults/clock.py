"""A system clock for one server, which a test can set. See wall_clock.cpp."""
from harness.basics import program


class WallClock:
    """Start the server with `prefix`."""

    def __init__(self, folder, days_ahead):
        self._link = folder / "clock"
        self.prefix = ["env", f"LD_PRELOAD={program('wall-clock.so')}", f"WALL_CLOCK_OFFSET={self._link}",
                       "ASAN_OPTIONS=verify_asan_link_order=0"]
        self._link.symlink_to(str(days_ahead * 86_400))

    def correct(self):
        self._link.unlink()
