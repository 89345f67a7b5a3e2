import asyncio
from collections.abc import Awaitable, Callable
from typing import ParamSpec

from ..errors import Closed

Arguments = ParamSpec("Arguments")


class Listeners:
    """Runs the program's listeners. An async one gets a task, as it may wait for a reply that is yet to be read."""

    def __init__(self, stop: Callable[[Exception], None]) -> None:
        self.fault: Exception | None = None  # The first that any of them raised.
        self._stop = stop
        self._tasks: set[asyncio.Task[None]] = set()

    def call(self, listener: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            result = listener(*args, **kwargs)
        except Exception as error:
            return self._fail(error)
        if isinstance(result, Awaitable):
            task = asyncio.create_task(self._follow(result))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        await asyncio.gather(*self._tasks)

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _follow(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Closed:
            pass  # It was waiting on the client, which has stopped for a reason of its own.
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.fault = self.fault or error
        self._stop(error)
