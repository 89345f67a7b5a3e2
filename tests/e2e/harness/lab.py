"""Owns what one test starts, and ends all of it."""
import asyncio
import itertools
import subprocess

from .basics import clean_environment
from .faults.relay import Relay
from .server import Server
from .three_nodes import ThreeNodes


class Lab:
    """Use as `async with Lab(folder, postgres) as lab`. With `on_postgres`, each server gets a new database there.

    With `on_cluster`, each is three nodes.
    """

    def __init__(self, folder, postgres=None, on_postgres=False, on_cluster=False):
        self.folder, self.postgres, self.on_postgres = folder, postgres, on_postgres
        self.on_cluster = on_cluster
        self.served = False  # Whether server() was called.
        self.servers, self.proxies, self._processes, self._relays = [], [], [], []
        self._numbers = itertools.count()
        self.closing = []  # Whatever else has a close().

    async def __aenter__(self):
        return self

    async def __aexit__(self, failure, *_):
        for endpoint in self.servers + self.proxies:
            for client in endpoint.clients:
                client.drop()
        running = [server for server in self.servers if server.process]
        died = [server for server in running if server.process.poll() is not None]
        for process in self._processes + [server.process for server in running]:
            process.kill()
            process.wait()
        for each in self._relays + self.closing:
            each.close()
        await asyncio.sleep(0)
        if failure or died:
            for server in self.servers:
                print(f"The log of {server.url} ends:\n{server.log[-4000:]}")
        assert not died, f"a server died by itself, with status {died[0].process.returncode}"

    def prepare(self, store=None, **settings):
        """A server that is not started yet, on the Database `store` or else on SQLite."""
        data_dir = settings.pop("data_dir", self.folder / f"data{next(self._numbers)}")
        self.servers.append(Server(data_dir, store, **settings))
        return self.servers[-1]

    async def server(self, prefix=(), **settings):
        self.served = True
        database = await self.postgres.new_database() if self.on_postgres or self.on_cluster else None
        if self.on_cluster:
            self.proxies.append(ThreeNodes(self, database, **settings))
            return await self.proxies[-1].start(prefix)
        return await self.prepare(database, **settings).start(prefix)

    async def relay(self):
        self._relays.append(await Relay(self.postgres.port).start())
        return self._relays[-1]

    def spawn(self, *words, environment=(), stdin=subprocess.DEVNULL, **options):
        self._processes.append(subprocess.Popen([str(word) for word in words], stdin=stdin, text=True,
                                                env=clean_environment() | dict(environment), **options))
        return self._processes[-1]
