"""Going back to a backup."""
import pytest

from harness import moves
from harness.audit import spooled
from harness.basics import until
from harness.databases.postgres import Database

pytestmark = pytest.mark.own_setup("they are about SQLite and the spool, or start a node themselves")


async def dump_of(server):
    file = server.data_dir.with_suffix(".sql")
    file.write_text(await server.database.dump())
    return file


async def load(server, dump):
    """Points the server at a new database that holds the dump."""
    server.database = await server.database.postgres.new_database()
    server.settings["database"] = server.database.url
    await server.database.load(dump)


async def played_out(server):
    clients = await moves.ranked_game(server, game="thirteen")
    await moves.finish(clients)
    await moves.recorded(*clients)


@pytest.mark.parametrize("setup", ["sqlite", "cluster"])
async def test_ranked_games_in_a_backup_end_with_no_result_and_others_go_on(lab, setup):
    server = lab.prepare(None if setup == "sqlite" else await lab.postgres.new_database(), lease="1s")
    if setup == "cluster":
        server.settings["public_url"] = server.url
    await server.start()
    ranked = await moves.ranked_game(server, game="thirteen")
    friends = await moves.private_game(server, game="thirteen")
    if setup == "sqlite":
        arguments = [lab.folder / "back up 备份"]
        await server.command("backup", *arguments)
    else:
        arguments, dump = [], await dump_of(server)
    await moves.finish(ranked)
    assert " is " in await server.command("restore", *arguments, status=1, lease="1s"), "not while it runs"
    await server.stop()

    if setup == "cluster":
        await load(server, dump)
    said = await server.command("restore", *arguments)
    assert "1 ranked game will end with no result" in said
    assert setup == "cluster" or str(server.data_dir / "weiqian.db.replaced") in said
    await server.start()
    for client in ranked:
        client = await server.again(client)
        result = (await client.insist("resume", table=client.table["table"]))["result"]
        assert (result["reason"], result["standings"], await moves.totals(client, game="thirteen")) == (
            "abandoned", [], (0, 0))
    friends = [await server.again(client) for client in friends]
    assert (await moves.finish(friends))["reason"] == "finished"


async def test_a_revoked_key_stays_revoked_or_else_is_warned_of(lab):
    server, backup = await lab.server(), lab.folder / "backup"
    for name in ("kept", "leaked"):
        await server.command("admin", "key", "create", name, "--scope=admin")
    await server.command("backup", backup)
    await server.command("admin", "key", "revoke", "leaked")
    await server.command("admin", "key", "create", "leaked", "--scope=admin")
    await server.stop()
    for _ in range(2):
        said = await server.command("restore", backup)
        assert "bans, passwords" in said and "the key leaked was revoked after the backup" in said
        assert said.endswith("only these keys work now:\n  kept (admin)\n")
        assert "leaked" not in await server.command("admin", "key", "list")

    (server.data_dir / "weiqian.db").write_bytes(b"damaged\n" * 999)
    said = await server.command("restore", backup)
    assert "EVEN IF REVOKED SINCE" in said and said.endswith("  kept (admin)\n  leaked (admin)\n")
    assert not list(server.data_dir.glob("*.reading*"))

    for file in server.data_dir.glob("weiqian.db*"):
        file.unlink()
    await (await server.start()).stop()
    assert "  kept (admin)\n" in await server.command("restore", backup), "an empty database has revoked nothing"


async def test_a_file_that_is_no_backup_changes_nothing(lab):
    server, spooling = await lab.server(), await lab.prepare(await lab.postgres.new_database()).start()
    client = await server.guest()
    await server.stop()
    await spooling.stop()
    whole = (server.data_dir / "weiqian.db").read_bytes()
    files = sorted(server.data_dir.iterdir())
    for content, cause in [(None, "No such file"), (b"", "is not a backup"), (b"-- a dump\n" * 99, "not a database"),
                           (whole[:len(whole) // 2], "malformed"),
                           ((spooling.data_dir / "spool.db").read_bytes(), "is not a backup")]:
        if content is not None:
            (lab.folder / "file").write_bytes(content)
        said = await server.command("restore", lab.folder / "file", status=1)
        assert cause in said and str(lab.folder / "file") in said and said.count("\n") == 1
        assert sorted(server.data_dir.iterdir()) == files
    assert "name the FILE" in await server.command("restore", status=1)
    await (await server.start()).again(client)

    empty = await lab.postgres.new_database()
    for arguments in ([], [lab.folder / "file"]):
        assert "pg_restore" in await spooling.command("restore", *arguments, status=1, database=empty.url)
    assert await empty.rows("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


async def test_a_dump_that_lacks_delivered_games_is_refused_until_it_is_restored(postgres_lab):
    server = await postgres_lab.server()
    dump = await dump_of(server)
    await played_out(server)
    await server.stop()
    await load(server, dump)
    assert "is older than spool.db" in (said := await server.refusal_to_start()) and "weiqian-server restore" in said
    await server.command("restore")
    await played_out(await server.start())


async def test_a_dump_that_lacks_the_spools_players_is_refused_and_restoring_keeps_what_it_can(postgres_lab):
    server = await postgres_lab.server()
    known = await moves.ranked_game(server, game="thirteen")
    dump = await dump_of(server)
    unknown = await moves.ranked_game(server, game="thirteen")
    await moves.private_game(server)
    await postgres_lab.postgres.stop()
    for clients in (known, unknown):
        await moves.finish(clients)
    await server.kill()

    await load(server, dump)
    assert "is older than spool.db" in await server.refusal_to_start()
    said = await server.command("restore")
    assert "1 other table will end too, and 2 results will be dropped" in said and "spool.db.replaced" in said
    await server.start()
    results = await until(lambda: server.rows("SELECT player FROM results"), "the spool's results")
    assert {row["player"] for row in results} == {client.id for client in known}
    assert await server.metric("tables") == 0


async def test_a_server_that_started_from_its_spool_hands_nothing_to_an_older_dump(postgres_lab):
    server = await postgres_lab.server()
    older = await postgres_lab.postgres.new_database()
    await older.load(await dump_of(server))
    clients = await moves.ranked_game(server, game="thirteen")
    await postgres_lab.postgres.stop()
    await moves.finish(clients)
    server.settings["database"] = older.url
    await server.crash_and_restart()
    await postgres_lab.postgres.revive()
    await moves.logged(server, "is older than spool.db")
    assert spooled(server) == 1 and not await server.is_ready()


async def test_an_old_primary_is_named_and_a_mistaken_restore_can_be_undone(replicated_lab):
    postgres = replicated_lab.postgres
    server = await replicated_lab.server(database_timeout=None)
    await server.stop()
    await postgres.standby.follow(postgres.primary)
    await postgres.primary.stop()
    await postgres.promote()
    old, new = postgres.standby, postgres.primary
    clients = await moves.ranked_game(await server.start(), game="thirteen")
    await new.stop()
    await moves.finish(clients)
    await server.stop()
    assert "spool.db in the data directory holds the only copy of 1 results" in server.log

    await old.revive()
    said = await server.refusal_to_start()
    assert f"at 127.0.0.1:{old.port} is older" in said and said.index("old primary") < said.index("restore")
    assert "several hosts" in await server.command("restore", status=1)
    assert "2 results will be dropped" in await server.command("restore", database=old.url_of(server.database.name))

    for file in server.data_dir.glob("spool.db-*"):
        file.unlink()
    (server.data_dir / "spool.db.replaced").replace(server.data_dir / "spool.db")
    await new.revive()
    await server.start()
    results = await until(lambda: server.rows("SELECT player FROM results"), "the spool's results")
    assert {row["player"] for row in results} == {client.id for client in clients}


async def test_a_database_that_was_made_anew_stays_empty_for_its_dump(postgres_lab):
    server = await postgres_lab.server()
    clients = await moves.ranked_game(server, game="thirteen")
    dump, database = await dump_of(server), server.database
    await Database(database.postgres, "postgres").execute(f"DROP DATABASE {database.name} WITH (FORCE)")
    await moves.logged(server, "does not exist")
    await moves.finish(clients)
    await Database(database.postgres, "postgres").execute(f"CREATE DATABASE {database.name}")
    await moves.logged(server, "is empty")
    await server.stop()
    assert "is empty" in (said := await server.refusal_to_start()) and "discards any results" in said
    assert "is empty" in await server.command("admin", "notice", "hello", status=1)
    assert await database.rows("SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []

    await database.load(dump)
    await server.command("restore")
    await server.start()
    await until(lambda: server.rows("SELECT player FROM results"), "the spool's results")


async def test_a_spool_beside_another_installation_says_what_it_holds(postgres_lab):
    server = await postgres_lab.server()
    other = await postgres_lab.prepare(await postgres_lab.postgres.new_database()).start()
    await other.stop()
    await moves.private_game(server)
    await server.stop()
    server.settings["database"] = other.database.url
    assert "discards the only copy of 0 results and 1 live tables" in await server.refusal_to_start()


async def test_commands_refuse_the_sqlite_file_that_a_forgotten_database_setting_left(postgres_lab):
    server = await postgres_lab.server()
    await server.stop()
    forgetful = await postgres_lab.prepare(None, data_dir=server.data_dir).start()
    await forgetful.guest()
    await forgetful.stop()
    backup = postgres_lab.folder / "backup"
    for words in (["backup", backup], ["admin", "tables"], ["admin", "notice", "hello"], ["prune", "--guests", "1d"]):
        assert "give --database" in await forgetful.command(*words, status=1)
    assert not backup.exists()
    (server.data_dir / "spool.db").rename(postgres_lab.folder / "spool.db")
    await forgetful.command("backup", backup)


async def test_a_dump_that_is_as_new_as_the_spool_needs_nothing(postgres_lab):
    server = await postgres_lab.server()
    await played_out(server)
    clients = await moves.ranked_game(server, game="thirteen")
    await server.stop()
    await load(server, await dump_of(server))
    await server.start()
    assert (await moves.finish([await server.again(client) for client in clients]))["reason"] == "finished"
