"""Faults that a server could blame on the wrong cause. Each notes in a Trial whether it bit, and what was untrue."""
import asyncio
import contextlib
import resource
import subprocess

from harness.audit import audit, excessive_setbacks
from harness.basics import PATIENCE_S, program, until
from harness.databases.deadlock import DEADLOCK
from harness.databases.refusing import refusing
from harness.faults.scarcity import limit_files, short_of_memory
from harness.moves import PASSWORD, account, private_game, recorded
from harness.server import flags
from harness.swarm import Swarm


class Trial:
    def __init__(self, servers):
        self._starts = {server: len(server.log) for server in servers}
        self.reached, self.untrue = 0, []

    def log_of(self, server):
        return server.log[self._starts[server]:]

    def logged(self, words):
        """How often, by all servers, since the trial began."""
        return sum(self.log_of(server).count(words) for server in self._starts)

    async def reach(self, words):
        """Waits for the fault to show in a log. If it never does, the report says so."""
        with contextlib.suppress(AssertionError):
            await until(lambda: self.logged(words), words)
        self.reached = self.logged(words)

    def check(self, holds, promise, seen=""):
        if not holds:
            self.untrue.append(f"{promise} {seen}".strip())

    def check_no_outage(self):
        self.check(not self.logged("cannot reach"), "it is not called an outage")


def is_node(server):
    return "public_url" in server.settings


async def missing_privilege(lab, server, trial):
    # The usual user is a superuser, from whom nothing can be revoked.
    await server.execute("CREATE USER clerk; GRANT ALL ON SCHEMA public TO clerk;"
                         "GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk;"
                         "GRANT ALL ON ALL SEQUENCES IN SCHEMA public TO clerk")
    server.settings["database"] = server.database.url.replace("weiqian@", "clerk@")
    await server.crash_and_restart()
    leaver, stayer = await private_game(server, game="thirteen")
    await server.execute("REVOKE INSERT ON results FROM clerk")
    await leaver.ask("leave")
    await trial.reach("permission denied for table results")

    for client, kind, fields in [(stayer, "stats", {}), (await server.connect(), "hello", dict(name="Late"))]:
        reply = await client.request(kind, **fields)
        trial.check(reply["type"] != "error", f"`{kind}` still works", reply)
    stored = f"SELECT FROM results WHERE player = '{stayer.id}'"
    told = any(message["type"] == "recorded" for message in stayer.unread)
    trial.check(not told or await server.rows(stored), "`recorded` waits for the privilege")

    await server.execute("GRANT INSERT ON results TO clerk")
    await recorded(stayer)
    trial.check(await server.rows(stored), "the refused result is stored in the end")
    trial.check_no_outage()
    server.settings["database"] = server.database.url
    await server.crash_and_restart()


async def deadlock(lab, server, trial):
    for _ in range(3):  # The session that it catches may hold no row that it wants.
        await server.execute(DEADLOCK)
    await trial.reach("deadlock detected")
    trial.check(not trial.logged("was refused"), "the result is tried again, and not called refused")
    trial.check_no_outage()


@contextlib.asynccontextmanager
async def disk_filled(server):
    """The one that holds its tables: a single server's own, or for a node that of PostgreSQL."""
    if is_node(server):
        async with refusing(server, "live_tables", "INSERT OR UPDATE", condition="disk_full"):
            yield
    else:
        limit_files(server, 1000)
        yield
        limit_files(server, resource.RLIM_INFINITY)


async def full_disk(lab, server, trial):
    (player, _), bystander = await private_game(server, game="thirteen"), await server.guest()
    async with disk_filled(server):
        leaving = asyncio.create_task(player.insist("leave"))  # So that this very server has something to store.
        await until(lambda: "tables cannot be stored" in trial.log_of(server), "a write to fail")
        await trial.reach("free some space on its disk" if is_node(server) else "disk has space")
        reply = await bystander.request("create", mode="solo")
        trial.check(reply.get("reason") == "storage_full", "a new table is refused for the full disk", reply)
        trial.check(not await server.is_ready(), "the server is not ready")
    await leaving
    await until(lambda: server.rows(f"SELECT FROM results WHERE player = '{player.id}'"), "the result that waited")
    await until(server.is_ready, "the server to find that it has room")
    trial.check_no_outage()


async def full_backup_target(lab, server, trial):
    folder = server.data_dir / "backups"

    def contents():
        return {file.name: file.read_bytes() for file in folder.iterdir()}

    await server.command("backup")
    before = contents()
    where = flags(dict(data_dir=server.data_dir, database=server.database.url, backup_keep=1))
    backup = lab.spawn("prlimit", "--fsize=10000", program("weiqian-server"), "backup", *where, stderr=subprocess.PIPE)
    _, complaint = await asyncio.to_thread(backup.communicate, timeout=PATIENCE_S)
    trial.reached = int(backup.returncode == 1)
    trial.check(f"cannot write {folder}" in complaint, "the backup blames its own disk", complaint)
    trial.check(contents() == before, "the last good backup stays, and no part of the new one")
    trial.check(await server.is_ready(), "the server stays ready")


async def hash_without_memory(lab, server, trial):
    await account(server, "Jinhua")
    visitor = await server.connect()
    with short_of_memory(server):
        reply = await visitor.request("login", username="Jinhua", password=PASSWORD)
    await trial.reach("not enough memory to check a password")
    trial.check(reply.get("code") == "unavailable", "the password is not called wrong", reply)
    await visitor.insist("login", username="Jinhua", password=PASSWORD)


async def commands_after_import(lab, server, trial):
    """The run's own servers never had a SQLite file, so another one moves to their PostgreSQL in mid-play."""
    mover = await lab.prepare().start()
    async with Swarm(mover.url, tables=4, pace_s=0.02) as swarm:
        guest = await mover.guest()
        await swarm.plays_on()
        await mover.stop()
        mover.database = await lab.postgres.new_database()
        mover.settings["database"] = mover.database.url
        await mover.command("import")
        if is_node(server):
            mover.settings["public_url"] = mover.url
        retired = mover.data_dir / "weiqian.db.imported"
        before = retired.read_bytes()
        await mover.start()
        for words in (["backup", lab.folder / "stale.db"], ["admin", "ban", guest.id], ["prune", "--guests", "1d"]):
            said = await mover.command(*words, database=None, status=None)
            trial.reached += 1
            trial.check("was imported into PostgreSQL; give --database" in said, f"`{words[0]}` is refused", said)
        trial.check(retired.read_bytes() == before, "the retired file stays as it was")
        trial.check(not (mover.data_dir / "weiqian.db").exists(), "no new file takes its place")
        await swarm.plays_on()
    faults = await audit(swarm.seen, mover) | {"set back": excessive_setbacks(swarm.seen, swarm.pace_s)}
    trial.check(not any(faults.values()), "the games come through the move", faults)
    await mover.stop()


CAUSES = [missing_privilege, deadlock, full_disk, full_backup_target, hash_without_memory, commands_after_import]
