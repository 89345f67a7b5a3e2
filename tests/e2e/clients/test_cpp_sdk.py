"""The players of examples/cpp-player, which are built from an archive of the installed C++ SDK."""
import asyncio
import re
import subprocess

import pytest

from harness.actors.site import Site
from harness.api import Api, member
from harness.basics import PATIENCE_S, program, reserve_port, until
from harness.faults.faulty_link import FaultyLink
from harness.players import open_tournament, start_against_an_absentee


def run(name, server, *words, **variables):
    return subprocess.run([program(name), *words], env=dict(WEIQIAN_SERVER=server, **variables), capture_output=True,
                          text=True, timeout=PATIENCE_S)


@pytest.mark.parametrize("name", ["dice-player", "cards-player"])
async def test_two_players_meet_and_check_their_luck(lab, name):
    server = await lab.server(no_rate_limit=None, queue_window="10m")
    for done in await asyncio.gather(*[asyncio.to_thread(run, name, server.url) for _ in range(2)]):
        assert done.returncode == 0 and re.search("(Won|Lost).*verified.*with your own entropy", done.stdout)
    assert await server.metric("endings_total") == 1 and await server.metric("refusals_total") == 0


async def test_a_member_takes_a_fresh_jwt_to_each_connection_and_plays_where_the_site_seats_it(lab):
    site, file = Site(lab), lab.folder / "member.jwt"
    server = await lab.server(**site.secret_settings())
    jwts = [site.jwt(sub="mei", jti=str(number)) for number in range(2)]
    async with FaultyLink(server) as link:
        def play():
            return asyncio.to_thread(run, "member-player", link.url, WEIQIAN_JWT=str(file))

        file.write_text(site.jwt(exp=1))
        assert "expired" in (await play()).stderr
        link.requests.clear()
        file.write_text(jwts[0])
        playing = asyncio.create_task(play())
        await until(lambda: link.requests, "its first sign-in")
        file.write_text(jwts[1])
        link.cut()
        await (await Api.of(server)).table([member("mei")], bots=1, ruleset="short")
        assert re.search("(Won|Lost).*verified", (await playing).stdout)
    assert [request["jwt"] for request in link.requests if request["type"] == "hello"] == jwts


async def test_an_entrant_plays_through_a_tournament(lab):
    server = await lab.server()
    api = await Api.of(server)
    code = await open_tournament(api)
    playing = asyncio.create_task(asyncio.to_thread(run, "entrant-player", server.url, code))
    await start_against_an_absentee(api, code)
    assert "Place 1 of" in (await playing).stdout


def test_a_wrong_address_is_named():
    assert "cannot reach the server" in run("dice-player", f"127.0.0.1:{reserve_port()}").stderr
    assert "ftp://127.0.0.1 is not an address" in run("dice-player", "ftp://127.0.0.1").stderr
