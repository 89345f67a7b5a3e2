"""Moving an installation, backing it up and pruning it."""
import sqlite3
from contextlib import closing

import pytest

from harness import moves
from harness.actors.site import Site
from harness.api import Api, member
from harness.moves import PASSWORD


async def veterans(server, games=1):
    """An account and a guest who have finished ranked games against each other."""
    clients = [await moves.account(server, "金花 O'Neil"), await server.guest('阿鹏 "\\')]
    for _ in range(games):
        await moves.begin(*await moves.match(clients, "thirteen"))
        await moves.finish(clients)
        await moves.recorded(*clients)
    return clients


async def record_of(server, clients):
    """All that these players can look up, asked with their old tokens."""
    answers = []
    for client in clients:
        client = await server.again(client)
        history = await client.ask("history")
        answers += [client.welcome["player"], history, await client.ask("stats", game="thirteen"),
                    await client.ask("leaderboard", game="thirteen"),
                    await client.ask("replay", table=history["entries"][0]["table"])]
    return moves.timeless(answers)


def whole_tables(file):
    """Each table that a SQLite installation keeps for good, whatever columns a later migration gives it."""
    passing = ("migrations", "sqlite_sequence", "bulletins", "live_tables", "move_log", "outbox", "leavers", "pairing",
               "erasures", "set_aside_tables", "last_seen", "stuck_tables", "last_backup", "last_backup_failure",
               "schedule", "node_reports")
    with closing(sqlite3.connect(file)) as connection:
        connection.row_factory = sqlite3.Row
        names = [row["name"] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: [{column: "\\x" + value.hex() if isinstance(value, bytes) else value
                        for column, value in dict(row).items()} for row in connection.execute(f"SELECT * FROM {name}")]
                for name in names if name not in passing}


@pytest.mark.own_setup("it is about SQLite")
async def test_import_moves_a_sqlite_installation_whole(lab):
    site = Site(lab)  # It is down, so its webhooks stay.
    old = await lab.server(**site.secret_settings(), **site.webhook_settings())
    await (await old.connect()).ask("hello", jwt=site.jwt())
    await (await Api.of(old)).ask("POST", "/tables", dict(players=[member("late")], bots=1), {"Idempotency-Key": "1"})
    players = await veterans(old, games=10)
    quitter, _ = await moves.ranked_game(old)
    await quitter.ask("leave")
    await moves.recorded(quitter)
    playing = await moves.lasting_game(old, throws=3, ruleset="short")
    await moves.throw(playing, 3)
    record, state = await record_of(old, players), (await playing[0].snapshot())["state"]
    assert [entry["player"] for entry in record[3]["entries"]] == [players[0].id]

    database = await lab.postgres.new_database()
    new = lab.prepare(database, data_dir=old.data_dir)
    assert "in use by another server" in await new.command("import", status=1)
    await old.stop()
    await old.command("admin", "notice", "--pin", "We are moving")
    await old.command("admin", "forbid", "笨蛋")
    await old.command("admin", "tournament", "create", "中秋")
    await old.execute(f"INSERT INTO entrant_names VALUES ('{quitter.id}', 'e_past', '阿鹏')")
    await old.execute("INSERT INTO added_rulesets VALUES ('weiqian', 'teahouse', 'hash', x'e88cb6'); "
                      "INSERT INTO default_rulesets VALUES ('weiqian', 'dali')")
    before = whole_tables(old.data_dir / "weiqian.db")
    assert "8 players, 22 results, 11 replays and 2 live tables" in await new.command("import")
    assert "imported already" in await new.command("import", status=1)
    assert whole_tables(old.data_dir / "weiqian.db.imported") == before
    for words in (["backup", lab.folder / "backup"], ["admin", "ban", quitter.id], ["prune", "--guests", "1d"]):
        assert "was imported into PostgreSQL; give --database" in await old.command(*words, status=1)
    for name, rows in before.items():
        copied = await database.rows(f"SELECT {', '.join(rows[0])} FROM {name}")
        assert sorted(copied, key=str) == sorted(rows, key=str), name

    await new.start()
    assert await record_of(new, players) == record
    await (await new.connect()).ask("login", username="金花 o'neil", password=PASSWORD)
    playing = [await new.again(client) for client in playing]
    assert moves.timeless([(await client.snapshot())["state"] for client in playing]) == moves.timeless([state, state])
    await moves.finish(playing)
    await moves.recorded(*playing)

    await new.stop()
    assert "was imported into PostgreSQL" in await old.refusal_to_start()
    await old.command("restore", old.data_dir / "weiqian.db.imported")
    assert "has players already" in await new.command("import", status=1)
    assert await record_of(await old.start(), players) == record
    assert "no --database is given" in old.log


@pytest.mark.own_setup("it is about SQLite")
async def test_import_copies_thousands_of_rows_or_none(lab):
    old = await lab.server()
    await old.stop()
    with closing(sqlite3.connect(old.data_dir / "weiqian.db")) as connection, connection:
        connection.executemany("INSERT INTO players (id, name, created_at, seen_at) VALUES (?, '', 0, 0)",
                               [[f"p_{number}"] for number in range(2100)])
        connection.executemany("INSERT INTO results VALUES (?, ?, 'p_0', 'weiqian', 'solo', 0, 3, '', 0, 1, 1, 1, 0)",
                               [[f"t_{number // 3}", number % 3] for number in range(4500)])
    new = lab.prepare(await lab.postgres.new_database(), data_dir=old.data_dir)
    await new.command("admin", "notice", "This makes the schema.")
    await new.database.execute("ALTER TABLE results ADD CONSTRAINT spoiler CHECK (table_id <> 't_999')")
    assert "spoiler" in await new.command("import", status=1)
    await new.database.execute("ALTER TABLE results DROP CONSTRAINT spoiler")
    await new.command("import")
    counts = "SELECT (SELECT count(*) FROM players) AS players, (SELECT count(*) FROM results) AS results"
    assert await new.rows(counts) == [dict(players=2100, results=4500)]


@pytest.mark.own_setup("it is about SQLite")
async def test_a_backup_is_private_and_overwrites_nothing(lab):
    server, file = await lab.server(), lab.folder / "back up 备份"
    await server.guest()
    await server.command("backup", file)
    assert file.stat().st_mode & 0o077 == 0
    await server.guest()
    assert "exists already" in await server.command("backup", file, status=1)
    assert len(whole_tables(file)["players"]) == 1
    database = await lab.postgres.new_database()
    assert "exists already" in await server.command("backup", file, status=1, database=database.url)


async def test_prune_leaves_totals_as_they_are(each_lab):
    server = await each_lab.server()
    players = await veterans(server)
    idle, seated = await moves.guests(server)
    idle.drop()
    await moves.local_game(seated)
    totals = await server.rows("SELECT * FROM totals ORDER BY player")
    assert len(totals) == 2
    assert "90d" in await server.command("prune", "--replays", "90", status=2)
    assert await server.command("prune", "--replays", "1d", "--guests", "1d") == "pruned 0 replays\npruned 0 guests\n"
    assert await server.command("prune", "--replays", "0s", "--guests", "0s") == "pruned 1 replays\npruned 1 guests\n"

    assert await server.rows("SELECT * FROM totals ORDER BY player") == totals
    await (await server.connect()).refused("bad_token", "hello", token=idle.token)
    await server.again(seated)
    [game] = (await players[1].ask("history"))["entries"]
    assert not game["replay"]
    await players[1].refused("no_such_table", "replay", table=game["table"])
