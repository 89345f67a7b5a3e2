"""What an operator does, or meets, in mid-play. Each returns the cases in which the chaos run's servers failed."""
import asyncio
import re

from harness.audit import spool_drained
from harness.basics import until
from harness.databases.pgbouncer import start_pgbouncer
from harness.moves import PASSWORD, account, lasting_game, private_game, throw

START_S = 20  # Many times `database-timeout`, and still well inside a player's time to move.


async def prune(lab, servers):
    """The connected guests who were pruned."""
    server = servers[0]
    connected, gone = [await each.guest() for each in servers], await server.guest()
    await gone.ask("logout")
    listed = ", ".join(f"'{client.id}'" for client in [*connected, gone])
    await server.execute(f"UPDATE players SET seen_at = 0 WHERE id IN ({listed})")
    await server.command("prune", "--guests", "1d")
    left = {row["id"] for row in await server.rows(f"SELECT id FROM players WHERE id IN ({listed})")}
    assert gone.id not in left, "nobody was pruned"
    return [client.id for client in connected if client.id not in left]


async def logins_that_outlive_a_reset(lab, servers):
    """The numbers of the logins whose tokens still work."""
    await account(servers[0], "Peng")
    tokens, reset = [], asyncio.Event()

    async def keep_logging_in(server):
        while not reset.is_set():
            client = await server.connect()
            if (await client.request("login", username="Peng", password=PASSWORD))["type"] == "welcome":
                tokens.append(client.token)

    logins = asyncio.gather(*(keep_logging_in(servers[number % len(servers)]) for number in range(12)))
    await until(lambda: tokens, "a login")
    await servers[0].command("admin", "reset-password", "Peng")
    reset.set()
    await logins
    replies = [await (await servers[0].connect()).request("hello", token=token) for token in tokens]
    return [number for number, reply in enumerate(replies) if reply.get("code") != "bad_token"]


async def hang_behind_pgbouncer(lab, servers):
    """What did not happen in time, while PgBouncer accepted connections for a PostgreSQL that was frozen."""
    server, late = servers[0], []
    server.settings["database"] = server.database.url_through(await start_pgbouncer(lab))
    await server.crash_and_restart()
    clients = await lasting_game(server)
    await lab.postgres.primary.freeze()

    async def in_time(what, step):
        try:
            await asyncio.wait_for(step, START_S)
        except TimeoutError:
            late.append(what)

    def says(words):
        return until(lambda: words in server.log[since:], words)

    async def play_from_the_spool():
        await says("listening on")
        back = [await server.again(client) for client in clients]
        await back[1].snapshot()
        await throw(back)

    await in_time("a refusal", (await server.connect()).refused("unavailable", "hello", name="Late"))
    await server.kill()
    since = len(server.log)
    server.launch()
    if "public_url" in server.settings:
        await in_time("the cause of a node's wait", says("waiting for the database"))
    else:
        await in_time("play after a start", play_from_the_spool())
    await lab.postgres.revive()
    await until(server.is_ready, "the server to find its database")
    server.settings["database"] = server.database.url
    await server.crash_and_restart()
    return late


async def restore(lab, servers, swarm):
    """The ranked games that were played on after going back to a dump. It undoes results, so audit those first."""
    server, dump = servers[0], lab.folder / "dump.sql"
    dump.write_text(await server.database.dump())
    await swarm.plays_on()
    has_spool = "public_url" not in server.settings
    if has_spool:
        # A dump that lacks one of the spool's players is known to be old.
        await private_game(server, game="thirteen")
    for each in servers:
        await each.kill()
    database = await lab.postgres.new_database()
    await database.load(dump)
    for each in servers:
        each.database, each.settings["database"] = database, database.url_through(lab.postgres.port)
    if has_spool:
        assert "is older than spool.db" in await server.refusal_to_start()
    await server.command("restore")
    ranked = re.findall(r"^(t_\w+) .*\bonline\b", await server.command("admin", "tables"), re.MULTILINE)
    assert ranked, "no ranked game was in play"

    for player in swarm.players:
        player.table = None  # It may be from after the dump.
    await asyncio.gather(*(each.start() for each in servers))

    async def all_ended():
        listing = await server.command("admin", "tables")
        return not any(table in listing for table in ranked)
    await until(all_ended, "the restored games to end", 300)
    await spool_drained(server)
    placed = {row["table_id"] for row in await server.rows("SELECT table_id FROM results WHERE rank IS NOT NULL")}
    return [table for table in ranked if table in placed]
