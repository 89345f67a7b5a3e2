"""The two promises, for each release in tests/releases/: its clients keep working, and what it stored opens whole."""
import asyncio
import copy
import json
import shutil
import sqlite3
import sys
import tomllib
from contextlib import closing

import pytest

from compatibility import RELEASES, documents, installation, interface
from compatibility.installation import losses, read_json
from harness.actors.terminal import Device, Running
from harness.server import http_get

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
FIRST = RELEASES[0]


@pytest.mark.own_setup("it tries each kind of server by itself")
@each_release
@pytest.mark.parametrize("kind", installation.KINDS)
async def test_an_installation_opens_whole_and_its_games_play_on_to_the_same_end(lab, release, kind):
    server = await (await installation.restore(lab, release, kind)).start()
    answers = await installation.observe(server, read_json(release / kind / "people.json"))
    assert losses(read_json(release / kind / "answers.json"), answers) == []
    assert documents.misfits(message for client in server.clients for message in client.seen) == []


@pytest.mark.own_setup("it is about SQLite")
@each_release
async def test_a_sqlite_installation_is_imported_whole(lab, release):
    old = await installation.restore(lab, release, "sqlite")
    new = lab.prepare(await lab.postgres.new_database(), data_dir=old.data_dir)
    await new.command("import")
    answers = await installation.observe(await new.start(), read_json(release / "sqlite/people.json"))
    assert losses(read_json(release / "sqlite/answers.json"), answers) == []


@pytest.mark.own_setup("it is about SQLite")
@each_release
async def test_the_terminal_client_reads_its_profile_and_its_saved_replays(lab, release):
    server = await (await installation.restore(lab, release, "sqlite")).start()
    device = Device(lab, server.url)
    for folder in (release / "terminal/config/weiqian").iterdir():
        shutil.copytree(folder, device.home / ".config/weiqian" / folder.name.replace("PORT", str(server.port)))
    answers = read_json(release / "sqlite/answers.json")
    assert (await device.messages("history"))[-1]["entries"][0]["table"] == (
        answers["account: history"]["entries"][0]["table"])

    await device.run("logout")
    replays = sorted((release / "terminal/replays").iterdir())
    assert {entry["table"] for entry in (await device.messages("history"))[-1]["entries"]} == {
        read_json(file)["table"] for file in replays}
    await server.stop()
    for file in replays:
        assert " verified" in await device.run("verify", file)


@each_release
async def test_its_example_bot_plays_a_game(lab, release):
    server = await lab.server(queue_window="10m")
    bots = []
    for number in range(2):
        path = lab.folder / f"bot{number}"
        with path.open("w") as output:
            bots.append(Running(lab.spawn(sys.executable, release / "bot.py", server.url, stdout=output), path))
    for bot in bots:
        await bot.finish()
    await server.metric_reaches(1, "endings_total")


async def test_every_command_flag_variable_route_and_metric_is_still_there(lab):
    today = await interface.survey(await lab.server())
    assert [f"{release.name}: {fact}" for release in RELEASES for name, facts in today.items()
            for fact in (release / name).read_text().splitlines() if fact not in facts] == []


@each_release
def test_its_configuration_file_means_the_same(release):
    file = release / "server.toml"
    assert losses(tomllib.loads(file.read_text()), tomllib.loads(interface.settings("--config", file))) == []


@each_release
@pytest.mark.parametrize("name, facts", [("schema.json", documents.schema_facts),
                                         ("asyncapi.json", documents.asyncapi_facts)], ids=["schema", "asyncapi"])
async def test_the_served_documents_still_say_all_that_they_did(lab, release, name, facts):
    _, served = await asyncio.to_thread(http_get, (await lab.server()).port, f"/{name}")
    assert sorted(facts(read_json(release / name)) - facts(json.loads(served))) == []


# The rest shows that those checks can fail.

@pytest.mark.own_setup("it is about a single server's spool")
async def test_a_lost_spool_entry_and_a_changed_total_are_found(lab):
    server = await installation.restore(lab, FIRST, "postgresql")
    with closing(sqlite3.connect(server.data_dir / "spool.db")) as spool, spool:
        spool.execute("DELETE FROM outbox WHERE id = (SELECT max(id) FROM outbox)")
    await server.database.execute("UPDATE totals SET wins = 0 WHERE game = 'weiqian'")
    answers, _ = await installation.look_around(await server.start(), read_json(FIRST / "postgresql/people.json"))
    found = "\n".join(losses(read_json(FIRST / "postgresql/answers.json"), answers))
    assert "/last to finish: history/entries was" in found and "/stayer: stats of weiqian/wins was 1, and is 0" in found


@pytest.mark.parametrize("change, lost", [
    (lambda named: named.pop("PongMessage") and named["ServerMessage"].update(anyOf=[]), "PongMessage exists"),
    (lambda named: named["CreateRequest"]["properties"].pop("bots"), "CreateRequest.bots exists"),
    (lambda named: named["Ending"]["anyOf"][0]["enum"].remove("sweep"), 'GameOverEvent.reason may be "sweep"'),
    (lambda named: named["TableMessage"]["required"].remove("you"), "TableMessage.you is always there"),
    (lambda named: named["QueueRequest"]["required"].append("seats"), "QueueRequest needs only ['type']"),
    (lambda named: named["TableId"].update(type="integer"), "RecordedMessage.table may be of type string"),
])
def test_a_breaking_change_to_the_schema_is_found(change, lost):
    schema = read_json(FIRST / "schema.json")
    changed = copy.deepcopy(schema)
    change(changed["definitions"])
    assert lost in documents.schema_facts(schema) - documents.schema_facts(changed)


def test_a_message_may_gain_but_not_lose_or_change():
    emoted = {"type": "emoted", "table": "t_1", "seq": 1, "seat": 0, "emote": "wow"}
    assert documents.misfits([emoted, emoted | {"volume": 11, "emote": "dance"}, {"type": "danced"}]) == []
    assert documents.misfits([emoted | {"seat": "0"}]) and documents.misfits([{"type": "emoted"}])
    assert losses(emoted, emoted | {"volume": 11}) == []
    assert losses(emoted, emoted | {"seat": False}) and losses(emoted, {"type": "emoted"}) and losses([1], [1, 1])
