"""The TypeScript SDK, packed and installed outside the checkout."""
import asyncio
import json
import os
import re
import shutil
import subprocess

import pytest

from harness.actors.site import Site
from harness.api import Api, member
from harness.basics import PATIENCE_S, ROOT, until
from harness.players import (has_entrants, open_tournament, output_of, pass_conformance, play_across_nodes,
                             play_through_a_crash, run, start_against_an_absentee)
from harness.server import http_get

SDK, TOOLS = ROOT / "sdk/typescript", ROOT / "node_modules/.bin"
FAIR = '"fair":true'


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Packing rebuilds `dist`, so each of the suites that run side by side packs a copy of its own."""
    folder = tmp_path_factory.mktemp("checkout")
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return shutil.copytree(SDK, folder / "sdk")


@pytest.fixture(scope="module")
def project(tmp_path_factory, source):
    """A user's project, with the examples. The package's dependencies come from the checkout, so no network is used."""
    folder = tmp_path_factory.mktemp("typescript")
    needed = [ROOT / "node_modules" / name for name in json.loads((SDK / "package.json").read_text())["dependencies"]]
    run("npm", "pack", "--pack-destination", folder, cwd=source)
    run("npm", "pack", "--ignore-scripts", *needed, cwd=folder)
    (folder / "package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", *folder.glob("*.tgz"), cwd=folder)
    for file in [*(ROOT / "examples/sdk").glob("*.mjs"), *(SDK / "tests/package").iterdir()]:
        shutil.copy(file, folder)
    return folder


def example(project, name, server):
    """A copy of an example that names its server's port."""
    copy = project / f"{server.port}-{name}"
    copy.write_text((project / name).read_text().replace(":8080", f":{server.port}"))
    return copy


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
    for name, printed in [("club.mjs", "entries: []"), ("solo.mjs", "fair: true")]:
        file = example(project, name, server)
        assert printed in await asyncio.to_thread(run, *runtime, file, cwd=project, env=variables)


async def test_the_manuals_player_runs_in_a_browser(lab, project):
    server = await lab.server()
    player = example(project, "solo.mjs", server)
    run("esbuild", player, "--bundle", "--format=esm", "--outfile=bundle.js", cwd=project)
    words = ["node", SDK / "tests/run-in-browser.js", f"http://127.0.0.1:{server.port}/healthz", project / "bundle.js"]
    assert "fair: true" in await asyncio.to_thread(run, *words)


@pytest.mark.own_setup("its friend does not follow `moved`")
async def test_the_manuals_host_plays_a_friend_and_a_rematch(lab, project):
    server = await lab.server()
    host = lab.spawn("node", example(project, "host.mjs", server), stdout=subprocess.PIPE)
    code = (await asyncio.to_thread(host.stdout.readline)).split()[-1]
    friend = await server.guest()
    for kind, fields in [("join", dict(code=code)), ("rematch", {})]:
        await friend.ask(kind, **fields)
        await friend.ask("auto", on=True)
        await friend.ask("ready")
        await friend.expect("game_over")
    assert await output_of(host) == "The rematch: game_over\n"


async def test_the_manuals_entrant_goes_back_to_its_place(lab, project):
    server = await lab.server()
    command = ["node", example(project, "entrant.mjs", server)]
    api = await Api.of(server)
    code = await open_tournament(api)
    first = lab.spawn(*command, code, cwd=lab.folder)
    await until(lambda: has_entrants(api, code, 1), "its entry")
    first.kill()
    again = lab.spawn(*command, code, cwd=lab.folder, stdout=subprocess.PIPE)
    await start_against_an_absentee(api, code)
    assert await output_of(again) == "The tournament is over. Place: 1\n"


async def test_the_manuals_receiver_takes_a_webhook_and_refuses_an_unsigned_one(lab, project):
    site = Site(lab)
    receiver = lab.spawn("node", project / "webhooks.mjs", site.port, environment=dict(SECRET=site.webhook_secret),
                         stdout=subprocess.PIPE)
    api = await Api.of(await lab.server(**site.webhook_settings()))
    await api.ask("DELETE", f"/tables/{(await api.table([member('mei')], bots=1))['table']}")
    assert '"external_id":"mei"' in await asyncio.wait_for(asyncio.to_thread(receiver.stdout.readline), PATIENCE_S)
    assert http_get(site.port, "/")[0] == 400


@pytest.mark.parametrize("name", ["dice.mjs", "cards.mjs"])
def test_the_examples_pass_conformance(project, name):
    pass_conformance("node", project / name)


@pytest.mark.own_setup("it builds its own cluster")
async def test_the_example_follows_its_table_to_another_node(lab, project):
    for printed in await play_across_nodes(lab, ["node", project / "dice.mjs"]):
        assert '"end":"game_over"' in printed and FAIR in printed and '"ownEntropy":true' in printed


async def test_the_example_plays_on_after_a_crash(lab, project):
    assert FAIR in await play_through_a_crash(lab, ["node", project / "cards.mjs"])
