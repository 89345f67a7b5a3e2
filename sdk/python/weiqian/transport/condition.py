import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


class Condition:
    """Lets tasks wait for a state that callbacks change. Unlike asyncio's, it has no lock, and it can fail."""

    def __init__(self) -> None:
        self.raised: Exception | None = None  # The failure, once a wait has ended with it.
        self._changed = asyncio.Event()
        self._failure: Exception | None = None

    def notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    def fail(self, failure: Exception) -> None:
        """Ends every wait, now and later, whose condition does not hold. The first failure is the one that counts."""
        self._failure = self._failure or failure
        self.notify()

    async def until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            if self._failure:
                self.raised = self._failure
                raise self._failure
            await self._changed.wait()

    async def race(self, work: Awaitable[T], holds: Callable[[], bool]) -> T | None:
        """The result of `work`; or None, with the work cancelled, if the condition comes to hold."""
        task = asyncio.ensure_future(work)
        task.add_done_callback(lambda _: self.notify())
        try:
            await self.until(lambda: task.done() or holds())
        finally:
            task.cancel()
        return None if holds() else task.result()

    async def within(self, seconds: float | None, holds: Callable[[], bool]) -> None:
        """As `until`, but for no longer than that."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.until(holds)

    async def sleep(self, seconds: float) -> None:
        await self.within(seconds, lambda: False)
