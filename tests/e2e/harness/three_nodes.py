"""Three nodes that stand in for one Server, so that the tests of one server's rules run on a cluster too."""
import asyncio
import itertools
import json

from .basics import PATIENCE_S, until
from .client import Client
from .server import Endpoint, Server

# Metrics that are not summed, since every node gives the same answer.
SHARED_METRICS = ("ready", "database_up", "config_last_reload_successful", "webhooks_pending", "webhooks_given_up",
                  "tournaments", "tournament_entrants", "tournament_tables", "tournament_longest_round_seconds")
BALANCER = """
listen nodes
  bind 127.0.0.1:{port}
  balance roundrobin
  retries 0
  timeout connect 1m
  timeout client 1h
  timeout server 1h
"""


class FollowingClient(Client):
    """Follows `moved` as the protocol asks, and keeps from the test what that takes."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._unanswered = {}  # By id.
        self._following = True

    async def _send_text(self, text):
        if (number := json.loads(text).get("id")) is not None:
            self._unanswered[number] = text
        await super()._send_text(text)

    async def _receive_text(self):
        while True:
            text = await super()._receive_text()
            message = json.loads(text)
            asked = self._unanswered.get(message.get("re"))
            if message["type"] == "moved" and self._following:
                await self._move_to(message["url"])
                if not asked:
                    await self.socket.send(json.dumps(dict(type="resume", table=message["table"])))
                # Replies that were still to come went with the old socket.
                for request in list(self._unanswered.values()):
                    await self.socket.send(request)
            elif message.get("reason") == "table_moving" and asked:
                await self.socket.send(asked)
            else:
                self._unanswered.pop(message.get("re"), None)
                return text

    async def _move_to(self, url):
        successor = await Client.connect(url, self.checker)
        await successor.insist("hello", token=self.token)
        self.drop()
        self.socket = successor.socket
        self.connections += 1
        # A `welcome` no longer names a tournament that ended on the way, and no news of it follows.
        if self._tournament not in (None, successor.welcome["tournament"]):
            await self.socket.send(json.dumps(dict(type="enter_tournament", tournament=self._tournament)))

    @property
    def _tournament(self):
        """The one that it takes part in, as far as it has heard."""
        news = next((message for message in reversed(self.seen) if message["type"] == "tournament"), None)
        going_on = news and news["status"] in ("open", "playing")
        return news["tournament"] if going_on and news["you"]["status"] not in ("withdrawn", "removed") else None

    async def close_code(self):
        self._following = False  # Nodes that stop together may send it to one another.
        return await super().close_code()


class ThreeNodes(Server):
    """Each new connection goes to the next node, also one that another program makes to `url`. `port` and
    `process` are the first node's. What is done to the server is done to all three."""

    def __init__(self, lab, database, **settings):
        self.nodes = [lab.prepare(database, **settings) for _ in range(3)]
        super().__init__(self.nodes[0].data_dir, database, **settings)
        self._balancer = Endpoint()
        self.port, self.url, self.metrics_port = self.nodes[0].port, self._balancer.url, self.nodes[0].metrics_port
        self._turns = itertools.cycle(self.nodes)
        file = lab.folder / f"balancer{self._balancer.port}.cfg"
        # From the last node back, so that a program's first connection does not meet the test's first.
        file.write_text(BALANCER.format(port=self._balancer.port)
                        + "".join(f"  server {node.port} 127.0.0.1:{node.port}\n" for node in reversed(self.nodes)))
        lab.spawn("/usr/sbin/haproxy", "-q", "-n", 500, "-f", file)

    @property
    def log(self):
        return "".join(node.log for node in self.nodes)

    async def connect(self, url=None, **options):
        self.clients.append(await FollowingClient.connect(url or next(self._turns).url, self.checker, **options))
        return self.clients[-1]

    async def _on_each(self, action):
        async with asyncio.timeout(2 * PATIENCE_S):
            return await asyncio.gather(*map(action, self.nodes))

    async def start(self, prefix=()):
        for node in self.nodes:
            own = {name: node.settings[name] for name in ("port", "metrics_port", "data_dir")}
            node.settings = self.settings | own | dict(public_url=node.url)
            node.program = self.program
        await self._on_each(lambda node: node.start(prefix))
        await until(self._balancer.is_ready, "the balancer")
        self.checker, self.process = self.nodes[0].checker, self.nodes[0].process
        return self

    async def stop(self):
        await self._on_each(Server.stop)

    async def kill(self):
        await self._on_each(Server.kill)

    async def is_ready(self):
        return all(await self._on_each(Server.is_ready))

    async def reload(self):
        said = await self._on_each(Server.reload)
        assert len({line.split(" ", 1)[1] for line in said}) == 1, said
        return said[0]

    def freeze(self):
        for node in self.nodes:
            node.freeze()

    def thaw(self):
        for node in self.nodes:
            node.thaw()

    async def metric(self, name, **labels):
        values = await self._on_each(lambda node: node.metric(name, **labels))
        return min(values) if name in SHARED_METRICS else sum(values)
