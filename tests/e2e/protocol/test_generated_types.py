"""Types that stock generators make from the strict schema, as the client guide says, compile and decode games."""
import asyncio
import json
import shutil

from harness.basics import ROOT
from harness.moves import finish, private_game, recorded
from harness.players import run
from harness.server import http_get

PROGRAMS, TOOLS = ROOT / "tests/e2e/protocol/generated_types", ROOT / "node_modules/.bin"
JACKSON = [f"/usr/share/java/jackson-{part}.jar" for part in ("core", "databind", "annotations")]


async def real_games(lab):
    """Saves the schema. Returns, for a game of each kind, all that one player was sent and the final scores."""
    server, games = await lab.server(), []
    _, schema = await asyncio.to_thread(http_get, server.port, "/schema.strict.json")
    (lab.folder / "schema.strict.json").write_text(schema)
    for fields in [dict(game="weiqian", ruleset="short"), dict(game="thirteen")]:
        clients = await private_game(server, **fields)
        standings = sorted((await finish(clients))["standings"], key=lambda standing: standing["seat"])
        await recorded(*clients)
        games.append((clients[0].seen, [standing["score"] for standing in standings]))
    return games


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


async def test_typescript(lab):
    messages, scores = zip(*await real_games(lab))
    run(TOOLS / "json2ts", "--ignoreMinAndMaxItems", "schema.strict.json", "messages.mts", cwd=lab.folder)
    (lab.folder / "games.mts").write_text('import type { ServerMessage } from "./messages.mjs";\n'
                                          f"export const games: ServerMessage[][] = {json.dumps(messages)};")
    shutil.copy(PROGRAMS / "decode.mts", lab.folder)
    run(TOOLS / "tsc", "--strict", "--module", "nodenext", "decode.mts", cwd=lab.folder)
    assert json.loads(run("node", "decode.mjs", cwd=lab.folder)) == list(scores)


async def test_java(lab):
    games, source = await real_games(lab), lab.folder / "java"
    source.mkdir()
    run(TOOLS / "quicktype", "--src-lang", "schema", "--src", "schema.strict.json#/definitions/", "--lang", "java",
        "--out", "java/Protocol.java", cwd=lab.folder)
    (source / "Converter.java").unlink()  # Mere shorthands, which Debian's patched Jackson does not compile.
    classes = ":".join([*JACKSON, "classes"])
    run("javac", "-encoding", "UTF-8", "-cp", classes, "-d", "classes", PROGRAMS / "Decode.java", *source.iterdir(),
        cwd=lab.folder)
    for messages, scores in games:
        (lab.folder / "game.jsonl").write_text("\n".join(map(json.dumps, messages)))
        printed = run("java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", classes, "Decode",
                      "game.jsonl", cwd=lab.folder)
        assert without_nulls(list(map(json.loads, printed.splitlines()))) == without_nulls([*messages, scores])
