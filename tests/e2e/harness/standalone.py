"""For the programs that use the harness outside pytest."""
import argparse
import asyncio
import contextlib
import resource
import signal
import tempfile
from pathlib import Path

from .databases.postgres import Postgres
from .lab import Lab

DEFAULT_TIMEOUTS = dict(idle_timeout=None, ready_timeout=None, database_timeout=None)


def positive(text):
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


@contextlib.asynccontextmanager
async def whole_lab(*postgres_settings, kind=Postgres):
    """A Lab on a PostgreSQL that syncs its disk, as one in service does."""
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(prefix="weiqian-") as folder, kind(postgres_settings) as postgres:
        async with Lab(Path(folder), postgres, on_postgres=True) as lab:
            yield lab
