"""The TypeScript SDK, packed and installed outside the checkout."""
import asyncio
import json
import os
import re
import shutil

import pytest

from harness.api import Api
from harness.basics import ROOT
from harness.players import pass_conformance, play_across_nodes, play_through_a_crash, run
from harness.site import Site

SDK, TOOLS = ROOT / "sdk/typescript", ROOT / "node_modules/.bin"
FAIR = '"fair":true'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A user's project, with the examples. The package's dependencies come from the checkout, so no network is used."""
    folder = tmp_path_factory.mktemp("typescript")
    needed = [ROOT / "node_modules" / name for name in json.loads((SDK / "package.json").read_text())["dependencies"]]
    run("npm", "pack", "--pack-destination", folder, cwd=SDK)
    run("npm", "pack", "--ignore-scripts", *needed, cwd=folder)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    for file in [*(ROOT / "examples/sdk").glob("*.mjs"), *(SDK / "tests/package").iterdir()]:
        shutil.copy(file, folder)
    return folder


def manuals_player(project, server):
    program = re.search(r"```js\n(.*?)```", (ROOT / "docs/sdk.md").read_text(), re.S)[1]
    assert program in (SDK / "README.md").read_text()
    (project / "player.mjs").write_text(program.replace("ws://127.0.0.1:8080/ws", server.url))
    return "player.mjs"


@pytest.fixture(scope="module")
def compiled(project):
    """The package's own tests and the examples, compiled under `nodenext`."""
    for name in ("@types", "undici-types"):
        shutil.copytree(ROOT / "node_modules" / name, project / "node_modules" / name)
    run(TOOLS / "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "--types", "node", "--allowJs",
        "--checkJs", "--outDir", "compiled", *project.glob("*.mts"), "dice.mjs", "cards.mjs", cwd=project)
    return project / "compiled"


async def pass_tests(file, **variables):
    report = await asyncio.to_thread(run, "node", "--test-reporter=tap", file, env=os.environ | variables)
    assert re.search(r"^# pass [1-9]", report, re.M), report


async def test_the_players_own_tests_pass(lab, compiled):
    quick, hurried = await lab.server(queue_window="10m"), await lab.server(idle_timeout="1s", bot_delay="10m")
    await pass_tests(compiled / "client.test.mjs", QUICK_SERVER=quick.url, HURRIED_SERVER=hurried.url)


async def test_the_backends_own_tests_pass(lab, compiled):
    site = Site(lab)
    server = await lab.server(**site.secret_settings(), **site.webhook_settings())
    await pass_tests(compiled / "backend.test.mjs", SERVER=server.url, KEY=(await Api.of(server)).key,
                     JWT_SECRET=site.shared_key["secret"], WEBHOOK_SECRET=site.webhook_secret,
                     WEBHOOK_PORT=str(site.port))


@pytest.mark.parametrize("runtime", [["node"], [TOOLS / "bun", "--no-install"],
                                     [TOOLS / "deno", "run", "--allow-net=127.0.0.1", "--allow-env=KEY"]],
                         ids=["node", "bun", "deno"])
async def test_the_manuals_player_and_backend_run(lab, project, runtime):
    server = await lab.server()
    variables = os.environ | {"NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1", "DO_NOT_TRACK": "1",
                              "DENO_DIR": str(lab.folder), "KEY": (await Api.of(server)).key}
    backend = re.search(r"```js\n(.*?)```", (ROOT / "docs/sdk-backend.md").read_text(), re.S)[1]
    (project / "club.mjs").write_text(backend.replace(":8080", f":{server.port}"))
    for file, printed in [("club.mjs", "entries: []"), (manuals_player(project, server), "fair: true")]:
        assert printed in await asyncio.to_thread(run, *runtime, file, cwd=project, env=variables)


async def test_the_manuals_player_runs_in_a_browser(lab, project):
    server = await lab.server()
    run("esbuild", manuals_player(project, server), "--bundle", "--format=esm", "--outfile=bundle.js", cwd=project)
    words = ["node", SDK / "tests/run-in-browser.js", f"http://127.0.0.1:{server.port}/healthz", project / "bundle.js"]
    assert "fair: true" in await asyncio.to_thread(run, *words)


@pytest.mark.parametrize("example", ["dice.mjs", "cards.mjs"])
def test_the_examples_pass_conformance(project, example):
    pass_conformance("node", project / example)


@pytest.mark.own_setup("it builds its own cluster")
async def test_the_example_follows_its_table_to_another_node(lab, project):
    for printed in await play_across_nodes(lab, ["node", project / "dice.mjs"]):
        assert '"end":"game_over"' in printed and FAIR in printed and '"ownEntropy":true' in printed


async def test_the_example_plays_on_after_a_crash(lab, project):
    assert FAIR in await play_through_a_crash(lab, ["node", project / "cards.mjs"])
