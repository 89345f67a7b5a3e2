"""Two PostgreSQL servers: a primary and its synchronous standby."""
import itertools

from harness.basics import until
from harness.databases.postgres import Database, Postgres


class Replicated:
    """Stands in for a Postgres. The URLs of its databases name both servers, the first primary first."""

    def __init__(self, settings=("fsync=off",)):
        self.primary, self.standby = Postgres(settings), Postgres(settings)
        self._hosts = f"127.0.0.1:{self.primary.port},127.0.0.1:{self.standby.port}"
        self._numbers = itertools.count()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.primary, self.standby:
            pass

    @property
    def port(self):
        return self.primary.port

    def url_of(self, name):
        return f"postgresql://weiqian@{self._hosts}/{name}"

    async def kill(self):
        await self.primary.kill()

    async def revive(self):
        await self.primary.revive()

    async def new_database(self):
        await self.primary.revive()
        name = f"test{next(self._numbers)}"
        await Database(self, "postgres").execute(f"CREATE DATABASE {name}")
        return Database(self, name)

    async def replicate(self):
        """Makes the standby anew, and has commits wait for it."""
        await self.primary.revive()
        await self.standby.follow(self.primary)
        await self.primary.configure("synchronous_standby_names", "*")
        in_step = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"
        await until(lambda: Database(self, "postgres").rows(in_step), "the standby to catch up")

    async def promote(self):
        """For when the primary is out of action. The new one has no standby until replicate()."""
        await self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
