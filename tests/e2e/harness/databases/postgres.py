"""A throwaway PostgreSQL, and databases in it."""
import asyncio
import itertools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness.basics import ROOT, clean_environment, reserve_port


def _run(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True, env=clean_environment())
    assert done.returncode == 0, f"{words}: {done.stderr}"
    return done.stdout


def _roomy_memory_disk():
    """On some disks, deleting a database's hundreds of files takes longer than the tests that used it."""
    return "/dev/shm" if os.access("/dev/shm", os.W_OK) and shutil.disk_usage("/dev/shm").free > 4 << 30 else None


class Database:
    def __init__(self, postgres, name):
        self.postgres, self.name = postgres, name
        self.url = postgres.url_of(name)

    def url_through(self, port):
        return f"postgresql://weiqian@127.0.0.1:{port}/{self.name}"

    async def execute(self, statement):
        url = self.url_through(self.postgres.port)
        return await asyncio.to_thread(_run, "psql", "-XAtq", "-v", "ON_ERROR_STOP=1", "-c", statement, url)

    async def dump(self):
        return await asyncio.to_thread(_run, "pg_dump", "--no-owner", "--no-privileges", self.url)

    async def load(self, file):
        url = self.url_through(self.postgres.port)
        await asyncio.to_thread(_run, "psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", file, url)

    async def rows(self, query):
        return json.loads(await self.execute(f"SELECT coalesce(json_agg(found), '[]') FROM ({query}) found"))


class Postgres:
    """Starts when first needed. Processes are killed here, never the machine, so it need not wait for the disk."""

    def __init__(self, settings=("fsync=off",)):
        self.port, self.settings, self.state = reserve_port(), settings, "stopped"
        self.folder = Path(tempfile.mkdtemp(prefix="weiqian-postgres-", dir=_roomy_memory_disk()))
        self.folder.chmod(0o755)
        self._numbers = itertools.count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _run(ROOT / "tests/support/postgres", "kill", self.folder / "data")
        shutil.rmtree(self.folder)

    def url_of(self, name):
        return f"postgresql://weiqian@127.0.0.1:{self.port}/{name}"

    async def configure(self, setting, value):
        """Changes a setting of the running server, for the sessions that it has too."""
        await Database(self, "postgres").execute(f"ALTER SYSTEM SET {setting} = '{value}'")
        await Database(self, "postgres").execute("SELECT pg_reload_conf()")

    async def follow(self, primary):
        """Forgets all that it held, and starts as a standby."""
        await self.kill()
        await self._do("copy", "stopped", primary.port)
        await self.revive()

    async def promote(self):
        await self._do("promote", "running")

    async def _do(self, action, state, *words):
        await asyncio.to_thread(_run, ROOT / "tests/support/postgres", action, self.folder / "data", *words)
        self.state = state

    async def stop(self):
        await self._do("stop", "stopped")

    async def kill(self):
        await self._do("kill", "stopped")

    async def freeze(self):
        await self._do("freeze", "frozen")

    async def revive(self):
        if self.state == "frozen":
            await self._do("thaw", "running")
        elif self.state == "stopped":
            await self._do("start", "running", self.port, *self.settings)

    async def new_database(self):
        await self.revive()
        name = f"test{next(self._numbers)}"
        await Database(self, "postgres").execute(f"CREATE DATABASE {name}")
        return Database(self, name)
