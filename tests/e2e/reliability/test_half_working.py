"""A database that answers but refuses, a pooler in front of one that is frozen, and a lack of memory."""
import subprocess

import pytest

from harness.basics import until
from harness.databases.deadlock import DEADLOCK
from harness.databases.pgbouncer import start_pgbouncer
from harness.databases.refusing import refusing
from harness.faults.scarcity import short_of_memory
from harness.moves import PASSWORD, account, finish, lasting_game, logged, ranked_game, recorded, throw, totals


async def as_a_guest_user(lab, grants, **settings):
    """A server, not started, whose user does not own its database."""
    database = await lab.postgres.new_database()
    user = f"{database.name}_user"
    await database.execute(f"CREATE USER {user};" + grants.format(database=database.name, user=user))
    return lab.prepare(database, database=database.url.replace("weiqian@", f"{user}@"), **settings), user


@pytest.mark.own_setup("its server never starts")
async def test_a_user_who_may_not_create_tables_is_told_so_without_a_wait(lab):
    server, _ = await as_a_guest_user(lab, "GRANT ALL ON DATABASE {database} TO {user};"
                                      "REVOKE CREATE ON SCHEMA public FROM PUBLIC", database_wait="1h")
    server.launch()
    assert await server.exit_status() == 1
    assert "permission denied for schema public; make this user the owner" in server.log
    assert "check that it is running" not in server.log


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("node", [False, True])
async def test_a_revoked_privilege_stops_only_what_needs_it(lab, node):
    server, user = await as_a_guest_user(lab, "GRANT ALL ON SCHEMA public TO {user}")
    if node:
        server.settings["public_url"] = server.url
    clients = await ranked_game(await server.start(), game="thirteen")
    await server.execute(f"REVOKE INSERT ON results FROM {user}")
    await finish(clients)
    await logged(server, "permission denied for table results")
    await server.metric_reaches(1, "spool_rejected")
    for _ in range(20):
        await clients[0].ask("stats")
        await (await server.connect()).ask("hello", name="Guest")

    await server.execute(f"GRANT INSERT ON results TO {user}")
    await recorded(*clients)
    assert "cannot reach" not in server.log and "answering again" not in server.log


async def test_a_server_whose_guests_are_refused_is_not_ready(each_lab):
    server = await each_lab.server()
    known, stranger = await server.guest(), await server.connect()
    async with refusing(server, "tokens"):
        assert (await stranger.refused("unavailable", "hello", name="Late"))["reason"] == "storage_failed"
        await logged(server, "new guests cannot be stored")
        assert not await server.is_ready()
        assert await totals(await server.again(known)) == (0, 0)
    await until(server.is_ready, "the server to find out by itself")
    assert await server.rows("SELECT id FROM players") == [dict(id=known.id)]


async def test_a_refused_account_is_not_called_a_taken_username(each_lab):
    server = await each_lab.server()
    client = await server.guest()
    async with refusing(server, "players", "UPDATE"):
        await client.refused("unavailable", "register", username="Peng", password=PASSWORD)
    await client.ask("register", username="Peng", password=PASSWORD)


async def test_a_deadlock_is_tried_again_and_is_no_outage(postgres_lab):
    server = await postgres_lab.server()
    clients = await ranked_game(server)
    postgres_lab.spawn("psql", "-Xqc", DEADLOCK, server.database.url, stdout=subprocess.DEVNULL)
    await until(lambda: server.rows("SELECT FROM pg_locks WHERE relation = 'totals'::regclass AND mode = 'ShareLock'"),
                "the lock")
    await clients[0].ask("leave")
    await recorded(*clients)
    await logged(server, "deadlock detected")
    assert "cannot reach" not in server.log and "was refused" not in server.log


@pytest.mark.own_setup("it is about a single server's spool")
async def test_a_start_behind_pgbouncer_goes_on_from_the_spool_while_postgres_is_frozen(lab):
    database = await lab.postgres.new_database()
    url = database.url_through(await start_pgbouncer(lab))
    server = await lab.prepare(database, database=url, database_timeout=None).start()
    clients = await lasting_game(server)
    await server.stop()
    await lab.postgres.freeze()

    await server.start()
    assert "starting from the spool alone" in server.log and not await server.is_ready()
    clients = [await server.again(client) for client in clients]
    await clients[1].snapshot()
    await throw(clients)
    await clients[0].ask("leave")
    assert "it does not answer" in await server.command("admin", "notice", "hello", status=1)
    await lab.postgres.revive()
    await recorded(*clients)


@pytest.mark.own_setup("it limits the memory of one process")
async def test_a_password_that_cannot_be_checked_for_lack_of_memory_is_not_called_wrong(lab):
    server = await lab.server()
    await account(server, "Peng")
    visitor = await server.connect()
    with short_of_memory(server):
        await visitor.refused("unavailable", "login", username="Peng", password=PASSWORD)
    await logged(server, "not enough memory to check a password")

    await visitor.refused("bad_login", "login", username="Peng", password="another password")
    await visitor.ask("login", username="Peng", password=PASSWORD)
