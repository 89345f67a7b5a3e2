"""The README's messages work as they stand, whoever is drawn to throw first."""
import json

from harness.basics import ROOT
from manual.pages import read_page

TRIES = 20


async def test_the_four_messages_throw_the_dice(lab):
    [block] = [block for block in read_page(ROOT / "README.md").blocks if block.text.startswith("> {")]
    requests = [json.loads(line[2:]) for line in block.text.splitlines() if line.startswith("> ")]
    server = await lab.server()
    for _ in range(TRIES):
        client = await server.connect()
        for request in map(dict, requests):
            await client.ask(request.pop("type"), **request)
        assert (await client.expect("rolled"))["seat"] in client.table["you"]
