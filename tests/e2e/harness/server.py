"""A weiqian-server process."""
import asyncio
import http.client
import json
import re
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

from . import schema
from .basics import PATIENCE_S, clean_environment, program, reserve_port, run_server, until
from .client import Client

QUICK = dict(no_rate_limit=True, bot_delay="1ms", sandbox=True, idle_timeout="10m", ready_timeout="10m",
             database_timeout="10s")
SERVERS_SESSIONS = ("SELECT 1 FROM pg_stat_activity "
                    "WHERE datname = current_database() AND application_name ~ '^weiqian [0-9]'")


def flags(settings):
    return [f"--{name.replace('_', '-')}={str(value).lower() if isinstance(value, bool) else value}"
            for name, value in settings.items() if value is not None]


def http_get(port, path, headers=None):
    """The status and the body."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


class Endpoint:
    """A port where clients connect: a server's or a proxy's."""

    def __init__(self):
        self.port = reserve_port()
        self.url = f"ws://127.0.0.1:{self.port}/ws"
        self.clients = []
        self.checker = schema.BUNDLED

    async def connect(self, url=None, **options):
        self.clients.append(await Client.connect(url or self.url, self.checker, **options))
        return self.clients[-1]

    async def guest(self, name="Guest", **options):
        client = await self.connect(**options)
        await client.insist("hello", name=name)
        return client

    async def again(self, client):
        """A new connection of the same player."""
        successor = await self.connect()
        await successor.insist("hello", token=client.token)
        successor.table = client.table
        return successor

    async def is_ready(self):
        try:
            return (await asyncio.to_thread(http_get, self.port, "/readyz"))[0] == 200
        except (OSError, http.client.HTTPException):
            return False


class Server(Endpoint):
    """Settings are flags with `_` for `-`, laid over QUICK; None gives the server's own default.

    `program` may name a server of other games, whose messages are then checked against the schema that it serves.
    """

    def __init__(self, data_dir, database, /, program="weiqian-server", **settings):
        super().__init__()
        self.program = program
        self.data_dir, self.database, self.metrics_port = data_dir, database, reserve_port()
        self.settings = dict(QUICK, port=self.port, metrics_port=self.metrics_port, data_dir=data_dir,
                             database=database and database.url) | settings
        self.process = self._reader = None
        self._lines = []

    @property
    def log(self):
        """Of all of its runs."""
        return "".join(self._lines)

    def launch(self, prefix=()):
        self.process = subprocess.Popen([*prefix, program(self.program), *flags(self.settings)], text=True,
                                        stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, env=clean_environment())
        self._reader = threading.Thread(target=self._keep_log, args=[self.process.stderr], daemon=True)
        self._reader.start()

    def _keep_log(self, stream):
        with stream:
            for line in stream:
                self._lines.append(line)

    async def start(self, prefix=()):
        """`prefix` is a command, such as prlimit, that becomes the server."""
        runs = self.log.count("listening on")
        self.launch(prefix)
        await until(lambda: self.log.count("listening on") > runs or self.process.poll() is not None, "the start")
        assert self.process.poll() is None, f"the server did not start: {self.log}"
        if self.program != "weiqian-server":
            self.checker = schema.Checker(json.loads((await asyncio.to_thread(http_get, self.port, "/schema.json"))[1]))
        if "public_url" in self.settings:
            await until(self.is_ready, "the node to join its cluster")
        return self

    async def exit_status(self):
        await until(lambda: self.process.poll() is not None and not self._reader.is_alive(), "the server to exit")
        process, self.process = self.process, None
        return process.returncode

    async def stop(self):
        self.process.terminate()
        assert await self.exit_status() == 0, self.log

    async def stop_and_disconnect(self):
        """PostgreSQL ends a server's sessions a moment after its exit. Until then, commands take it to be running."""
        async def disconnected():
            return not self.database or not await self.database.rows(SERVERS_SESSIONS)
        await self.stop()
        await until(disconnected, "the server's sessions to end")

    async def kill(self):
        self.process.kill()
        assert await self.exit_status() == -signal.SIGKILL, f"the server had already died: {self.log}"

    async def crash_and_restart(self):
        await self.kill()
        await self.start()

    async def reload(self):
        """Sends SIGHUP, and returns the line that the server logs about it."""
        def outcomes():
            return [line for line in self._lines if "reloaded: " in line or "reload refused" in line]
        before = len(outcomes())
        self.process.send_signal(signal.SIGHUP)
        return (await until(lambda: outcomes()[before:], "the reload"))[0]

    async def refusal_to_start(self):
        """Returns the last line of its log."""
        self.launch()
        assert await self.exit_status() == 1, self.log
        return self._lines[-1]

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def command(self, *words, status=0, stdin="", **settings):
        """Runs a subcommand on this server's installation, and returns all that it printed."""
        where = {name: self.settings[name] for name in ("data_dir", "database", "port", "database_timeout")} | settings
        return await asyncio.to_thread(run_server, *words, *flags(where), status=status, stdin=stdin)

    async def metric(self, name, **labels):
        """The sum of the series that have these labels."""
        _, page = await asyncio.to_thread(http_get, self.metrics_port, "/metrics")
        series = re.findall(rf"^weiqian_{name}(\{{.*\}})? (\S+)$", page, re.MULTILINE)
        return sum(float(value) for shown, value in series if all(f'{k}="{v}"' in shown for k, v in labels.items()))

    async def metric_reaches(self, value, name, **labels):
        async def reached():
            return await self.metric(name, **labels) == value
        await until(reached, f"weiqian_{name} {labels} to be {value}")

    async def limit_reached(self, limit, times=1):
        await self.metric_reaches(times, "limits_reached_total", limit=limit)

    async def execute(self, script, on_live_tables=False):
        """Changes the database itself. A single server on PostgreSQL has its live tables in the spool."""
        in_spool = self.database and on_live_tables and "public_url" not in self.settings
        if self.database and not in_spool:
            await self.database.execute(script)
            return
        file = "spool.db" if in_spool else "weiqian.db"
        with closing(sqlite3.connect(self.data_dir / file, timeout=PATIENCE_S)) as connection:
            connection.executescript(script)

    async def rows(self, query):
        """Asks the database itself. Each row is a dict."""
        if self.database:
            return await self.database.rows(query)
        with closing(sqlite3.connect(self.data_dir / "weiqian.db", timeout=PATIENCE_S)) as connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(query)]
