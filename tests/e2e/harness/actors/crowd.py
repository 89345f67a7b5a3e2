"""A tournament that weiqian-loadtest organises and plays."""
import asyncio
import json
import subprocess

from harness.api import Api
from harness.basics import program


async def launch_tournament(lab, server, *flags):
    """Returns the organiser's Api, and the generator. In a cluster, its players come in by every node."""
    api = await Api.of(server)
    (key_file := lab.folder / "organiser.key").write_text(api.key + "\n")
    addresses = [f"--server={node.url}" for node in getattr(server, "nodes", [server])]
    return api, lab.spawn(program("weiqian-loadtest"), *addresses, f"--key-file={key_file}", "--warmup=0", "--json",
                          "--quiet", *flags, stdout=subprocess.PIPE)


async def report_of(generator):
    report = json.loads((await asyncio.to_thread(generator.communicate))[0])
    assert generator.returncode == (1 if report["errors"] else 0)
    return report


async def play_tournament(lab, server, *flags):
    """Returns the generator's report, which has no error, and the tournament as anybody can read it."""
    api, generator = await launch_tournament(lab, server, *flags)
    report = await report_of(generator)
    assert report["errors"] == {}, report["errors"]
    return report, await Api(api.port).get(f"/tournaments/{report['tournament']['id']}")
