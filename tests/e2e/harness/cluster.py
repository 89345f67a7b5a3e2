"""Three nodes on one PostgreSQL, behind HAProxy with the configuration that is shipped."""
import asyncio

from .basics import ROOT, until
from .databases.pgbouncer import start_pgbouncer
from .moves import local_game
from .server import Endpoint

# A node's lost sessions count against it only with those that were connected when it last renewed.
ALL_RENEWED_SINCE_THE_LAST_JOINED = "SELECT 1 FROM nodes HAVING min(renewed_at) > max(joined_at)"


class Cluster(Endpoint):
    """As an Endpoint it is the public address. Each node reaches the database through its own Relay, if asked."""

    def __init__(self, lab):
        super().__init__()
        self.lab, self.database, self.nodes, self.relays = lab, None, [], []
        self._log_file = lab.folder / f"haproxy{self.port}.log"

    @property
    def log(self):
        """HAProxy's."""
        return self._log_file.read_text()

    async def start(self, relayed=False, pooled=False, **settings):
        self.lab.proxies.append(self)
        self.database = await self.lab.postgres.new_database()
        addresses = {"PUBLIC_ADDRESS": f"127.0.0.1:{self.port}"}
        if pooled:
            settings["database"] = self.database.url_through(await start_pgbouncer(self.lab))
        for number in (1, 2, 3):
            node = self.lab.prepare(self.database, public_url=f"ws://127.0.0.1:{self.port}/node{number}/ws", **settings)
            if relayed:
                self.relays.append(await self.lab.relay())
                node.settings["database"] = self.database.url_through(self.relays[-1].port)
            addresses[f"NODE{number}_ADDRESS"] = f"127.0.0.1:{node.port}"
            self.nodes.append(node)
        await asyncio.gather(*(node.start() for node in self.nodes))
        self.lab.spawn("/usr/sbin/haproxy", "-f", ROOT / "deploy/cluster/haproxy.cfg",
                       environment=addresses, stderr=self._log_file.open("w"))
        await until(self.is_ready, "HAProxy")
        return self

    def node_at(self, url):
        return next(node for node in self.nodes if node.settings["public_url"] == url)

    async def owners(self):
        """The node of each live table."""
        rows = await self.database.rows("SELECT t.id, url FROM live_tables t JOIN nodes ON nodes.id = node")
        return {row["id"]: self.node_at(row["url"]) for row in rows}

    async def busiest(self):
        owners = list((await until(self.owners, "a live table")).values())
        return max(self.nodes, key=owners.count)

    async def burden(self, node, tables=1):
        """Opens tables there, so that matches are placed elsewhere."""
        for _ in range(tables):
            await local_game(await node.guest())
        await until(lambda: self._row_of(node, f"load = {tables}"), "the node to tell its load")

    async def _row_of(self, node, condition="true"):
        url = node.settings["public_url"]
        return await self.database.rows(f"SELECT 1 FROM nodes WHERE url = '{url}' AND {condition}")

    async def left_by(self, node):
        """Waits until the other nodes have all of its tables."""
        async def gone():
            return not await self._row_of(node)
        await until(gone, "the node's tables to be taken")

    async def skip_probation(self):
        """A node judges no other for its first lease. This spares a test that wait."""
        await until(lambda: self.database.rows(ALL_RENEWED_SINCE_THE_LAST_JOINED), "every node to renew again")
        await self.database.execute("UPDATE nodes SET steady_since = 0")

    async def end_sessions(self, node):
        await self.database.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity, nodes "
            f"WHERE application_name = 'weiqian ' || nodes.id AND url = '{node.settings['public_url']}'")

    async def follow(self, client, moved):
        """The player's new connection, made where `moved` says."""
        successor = await self.connect(url=moved["url"])
        await successor.insist("hello", token=client.token)
        return successor

    async def at_table(self, client, table):
        """The player's connection once it has resumed the table, on whichever node that is."""
        while (reply := await client.insist("resume", table=table))["type"] == "moved":
            client = await self.follow(client, reply)
        return client

    async def match(self, clients, game="weiqian"):
        """Seats them at one ranked table, and returns their connections to it in seat order."""
        for client in clients:
            await client.ask("queue", game=game, seats=len(clients))
        seated = [await self.at_table(client, (await client.expect("table", "moved"))["table"]) for client in clients]
        return sorted(seated, key=lambda client: client.seat)
