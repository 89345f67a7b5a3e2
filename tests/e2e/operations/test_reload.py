"""SIGHUP."""
import asyncio
import json

import pytest

from harness import moves
from harness.basics import ROOT
from harness.server import http_get

VILLAGE = (ROOT / "games/weiqian/rulesets/short.toml").read_text().replace('id = "short"', 'id = "xizhou"')


@pytest.fixture
def settings(tmp_path):
    """The configuration file. Its folder holds the rulesets too, in `rules`."""
    (tmp_path / "rules").mkdir()
    (tmp_path / "server.toml").write_text("")
    return tmp_path / "server.toml"


async def offered(server):
    """The ids of the rulesets, on which `welcome` and the catalog agree."""
    catalog = json.loads((await asyncio.to_thread(http_get, server.port, "/catalog.json"))[1])
    assert catalog == (await server.guest()).welcome["server"]["catalog"]
    return {rules["id"] for game in catalog for rules in game["rulesets"]}


async def test_rulesets_come_change_and_go_and_a_game_keeps_its_own(lab, settings):
    file = settings.parent / "rules/村规.toml"
    server = await lab.server(rulesets=file.parent)
    client = await server.guest()
    bundled = await offered(server)
    file.write_text(VILLAGE)
    assert f"reloaded: {len(bundled) + 1} rulesets; no setting changed" in await server.reload()
    assert await offered(server) == bundled | {"xizhou"}
    await moves.local_game(client, ruleset="xizhou", script=dict(throws=[moves.RABBIT]))

    file.write_text(VILLAGE.replace("columns = 2\n", "columns = 3\n"))
    await server.reload()
    assert (await client.ask("rules", ruleset="xizhou"))["ruleset"]["hash"] != client.table["ruleset"]["hash"]
    file.unlink()
    await server.reload()
    assert await offered(server) == bundled
    assert (await moves.throw([client]))[0]["columns"] == 2
    await server.stop()


@pytest.mark.own_setup("each node counts these limits by itself")
async def test_limits_and_the_log_level_change_and_the_rest_is_named(lab, settings):
    server = await lab.server(config=settings)
    first, second = await moves.guests(server)
    await first.ask("create", mode="solo")
    settings.write_text('max-tables = 1\nmax-connections = 3\nmax-message-size = 300\nlog-level = "debug"\n'
                        'log-format = "json"\nidle-timeout = "1s"')
    assert "changed max-connections, max-message-size, max-tables, log-level\n" in await server.reload()
    await moves.logged(server, "only a restart changes log-format")

    await second.refused("unavailable", "create", mode="solo")
    third = await server.guest()
    await moves.logged(server, f"player={third.id} signed in")
    limits = third.welcome["server"]["limits"]
    assert (limits["message_bytes"], limits["idle_timeout_ms"]) == (300, 600_000), "a flag still beats the file"
    with pytest.raises(Exception, match="503"):
        await server.connect()
    await second.socket.send(" " * 301)
    assert await second.close_code() == 1009

    settings.write_text("")
    await server.reload()
    await third.ask("create", mode="solo")


@pytest.mark.own_setup("it is about a single server's spool")
async def test_a_full_spool_can_be_given_more_room(postgres_lab, settings):
    settings.write_text('max-spool-size = "1B"')
    server = await postgres_lab.server(config=settings)
    clients = await moves.ranked_game(server, game="thirteen")
    await postgres_lab.postgres.stop()
    await moves.finish(clients)
    await moves.logged(server, "the spool is full")
    settings.write_text('max-spool-size = "1MiB"')
    await server.reload()
    await clients[0].insist("create", mode="solo")


@pytest.mark.own_setup("only one node of a cluster would do the work")
async def test_backups_and_pruning_begin_at_a_reload(lab, settings):
    server = await lab.server(config=settings)
    settings.write_text('backup-dir = "copies"\nbackup-interval = "24h"\nprune-replays = "1y"')
    assert "changed backup-dir, backup-interval, prune-replays\n" in await server.reload()
    await moves.logged(server, f"backed up to {settings.parent / 'copies'}/")
    await moves.logged(server, "pruned 0 replays")
    assert "only a restart" not in server.log


async def test_a_faulty_file_is_named_and_changes_nothing(lab, settings):
    file = settings.parent / "rules/village.toml"
    file.write_text(VILLAGE)
    server = await lab.server(config=settings, rulesets=file.parent)
    for text, rules, cause in [("max-tables = 1\nmax-tabels = 2", VILLAGE, "line 2: max-tabels"),
                               ('max-tables = 1\nhello-timeout = "soon"', VILLAGE, "line 2: hello-timeout"),
                               ("max-tables = 1", VILLAGE.replace("sticks", "stciks", 1) + "[", "village.toml")]:
        settings.write_text(text)
        file.write_text(rules)
        said = await server.reload()
        assert "error reload refused" in said and cause in said
        assert await server.metric("config_last_reload_successful") == 0
        await moves.local_game(await server.guest(), ruleset="xizhou")

    file.write_text(VILLAGE)
    assert "changed max-tables" in await server.reload()
    assert await server.metric("config_last_reload_successful") == 1
