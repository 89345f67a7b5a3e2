"""The OpenAPI document, as the server serves it. harness/api.py holds every response to it."""
import asyncio
import json
import os
import re
import shutil

from harness.api import DOCUMENT, PREFIX, AdminApi, Api
from harness.basics import ROOT
from harness.players import run
from harness.server import http_get

TOOLS = ROOT / "node_modules/.bin"
OFFLINE = os.environ | dict(REDOCLY_TELEMETRY="off", REDOCLY_SUPPRESS_UPDATE_NOTICE="true")


async def save_document(lab):
    server = await lab.server()
    _, text = await asyncio.to_thread(http_get, server.port, "/openapi.json")
    assert "schema.json" not in text and json.loads(text)["paths"].keys() == DOCUMENT["paths"].keys()
    (lab.folder / "openapi.json").write_text(text)
    return server


async def test_it_passes_redocly_with_no_warning(lab):
    await save_document(lab)
    run(TOOLS / "redocly", "lint", "--extends=recommended-strict", "--skip-rule=info-license", "openapi.json",
        ROOT / "protocol/openapi.json", cwd=lab.folder, env=OFFLINE)


def test_it_has_every_route_and_says_which_need_a_key():
    routes = re.findall(r'\{"([A-Z]+)", +"(\S+)", +(\w+),', (ROOT / "server/api/route_table.hpp").read_text())
    described = [(method.upper(), path.removeprefix(PREFIX), "anyone" if "security" in operation else "backend")
                 for path, item in DOCUMENT["paths"].items() for method, operation in item.items()
                 if method != "parameters"]
    assert sorted(routes) == sorted(described)


async def test_the_admin_ports_document_passes_too_and_has_every_route(lab):
    document = AdminApi(await lab.server(admin_port=0)).contract.document
    (lab.folder / "openapi.json").write_text(json.dumps(document))
    run(TOOLS / "redocly", "lint", "--extends=recommended-strict", "--skip-rule=info-license", "openapi.json",
        cwd=lab.folder, env=OFFLINE)
    tables = "".join((ROOT / "server" / folder / "route_table.hpp").read_text() for folder in ("api", "admin"))
    described = [(method.upper(), path.removeprefix(PREFIX)) for path, item in document["paths"].items()
                 for method in item if method != "parameters"]
    assert sorted(re.findall(r'\{"([A-Z]+)", +"(\S+)",', tables)) == sorted(described)


async def test_a_generated_client(lab):
    site = await Api.of(await save_document(lab))
    (lab.folder / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "tests/e2e/api/site.mts", lab.folder)
    run(TOOLS / "openapi-typescript", "openapi.json", "--output", "api.mts", cwd=lab.folder)
    run(TOOLS / "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node", "site.mts",
        cwd=lab.folder)
    printed = run("node", "--no-warnings", "site.mjs", f"http://127.0.0.1:{site.port}", site.key, cwd=lab.folder)
    assert json.loads(printed) == dict(status="waiting", busy=[True], metadata=dict(match=12), members=["7", None])
