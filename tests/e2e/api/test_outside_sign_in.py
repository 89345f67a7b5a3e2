"""Members of the operator's site sign in with its JWTs."""
import asyncio
import time

import pytest

from harness.actors.site import AUDIENCE, Site
from harness.basics import run_server, until
from harness.moves import account, begin, finish, match, recorded
from harness.server import http_get


async def member(server, jwt):
    client = await server.connect()
    await client.insist("hello", jwt=jwt)
    return client


def with_a_stray_pad(jwt):
    """The JWT with each part in turn cut short by an `=`, at which cjose would abort the server."""
    return [jwt.replace(part, stray) for part in jwt.split(".") for stray in ("A===", "A=", "AAAAA=AA")]


async def test_a_member_is_the_same_player_each_time_and_takes_the_name_that_the_site_gives(each_lab):
    site = Site(each_lab)
    server = await each_lab.server(**site.secret_settings())
    first = await member(server, site.jwt())
    assert first.welcome["player"] == dict(id=first.id, name="Mei", username=None, external_id="member-1")
    for given, shown in [("金花", "金花"), (None, "金花"), ("\u200b ", "金花"), (" a\n\u202eb\x00 ", "a b"),
                         ("长" * 30, "长" * 24), ("x" * 23 + " y", "x" * 23)]:
        again = await member(server, site.jwt(name=given, aud=["other", AUDIENCE]))
        assert (again.id, again.welcome["player"]["name"]) == (first.id, shown)
    assert await first.close_code() == 4001
    assert (await server.again(first)).id == first.id
    other = await member(server, site.jwt(sub="Member-1", name=None))
    assert other.id != first.id and other.welcome["player"]["name"] == "Player"


async def test_a_member_who_comes_on_many_connections_at_once_is_made_once(each_lab):
    site = Site(each_lab)
    server = await each_lab.server(**site.secret_settings())
    jwt = site.jwt()
    clients = [await server.connect() for _ in range(6)]
    for client in clients:
        await client.send("hello", jwt=jwt)
    await until(lambda: server.rows("SELECT count(*) FROM tokens HAVING count(*) = 6"), "the sign-ins")
    assert await server.rows("SELECT external_id FROM players") == [dict(external_id="member-1")]


async def test_a_faulty_jwt_is_refused_with_no_falling_back_and_is_never_logged(lab):
    site = Site(lab)
    server = await lab.server(log_level="debug", **site.secret_settings())
    guest, client, now = await server.guest(), await server.connect(), int(time.time())
    faults = [
        ("", "malformed"), ("a.b.c", "malformed"), (site.jwt()[:-4] + "AAAA", "signature"),
        *[(jwt, "malformed") for jwt in with_a_stray_pad(site.jwt())],
        (site.jwt(dict(alg="HS256", secret="x" * 32)), "signature"), (site.jwt(header=dict(alg="none")), "signed"),
        (site.jwt(header=dict(alg="HS512")), "HS256"), (site.jwt(site.new_key("ES256", "a")), "HS256"),
        (site.jwt(header=dict(crit=["hurry"], hurry=1)), "crit"), (site.jwt(exp=now - 1), "expired"),
        (site.jwt(exp=None), "`exp`"), (site.jwt(exp=str(now + 99)), "`exp`"), (site.jwt(nbf=now + 999), "not valid"),
        (site.jwt(exp=now * 1000), "`exp` in seconds"), (site.jwt(exp=1e300), "`exp` in seconds"),
        (site.jwt(nbf=now * 1000), "`nbf` in seconds"), (site.jwt(name="Mei \ud83c"), "lone surrogate"),
        (site.jwt(iss="other"), "`iss`"), (site.jwt(iss=None), "`iss`"), (site.jwt(aud=["other"]), "`aud`"),
        (site.jwt(aud=None), "`aud`"), *[(site.jwt(sub=sub), "`sub`") for sub in (None, "", 7, "a\0", "x" * 256)]]
    for jwt, cause in faults:
        refusal = await client.refused("bad_token", "hello", jwt=jwt, token=guest.token, name="Mei")
        assert cause in refusal["message"]
    await client.ask("hello", jwt=site.jwt(exp=now + 10**9), token=guest.token)
    assert client.id != guest.id and len(await server.rows("SELECT id FROM players")) == 2
    shown = server.log + http_get(server.metrics_port, "/metrics")[1] + await server.command(
        "config", **site.secret_settings())
    assert "denied: bad JWT" in shown
    assert "eyJ" not in shown and site.shared_key["secret"] not in shown and client.token not in shown


async def test_a_server_with_no_key_takes_no_jwt(lab):
    await (await (await lab.server()).connect()).refused("bad_token", "hello", jwt=Site(lab).jwt(), name="Mei")


async def test_the_site_owns_the_account_which_is_rated_and_never_pruned(each_lab):
    site = Site(each_lab)
    server = await each_lab.server(**site.secret_settings())
    idle = await member(server, site.jwt(sub="idle"))
    for kind, fields in dict(register=dict(username="mei", password="six red fours"), rename=dict(name="Ana"),
                             change_password=dict(password="a", new_password="six red fours"),
                             delete_account={}).items():
        assert (await idle.refused("not_allowed", kind, **fields))["reason"] == "external_player"
    await idle.ask("logout")

    mei, guest = await member(server, site.jwt()), await server.guest()
    await server.execute(f"INSERT INTO totals VALUES ('{mei.id}', 'weiqian', 9, 9, 9, 9, 9, NULL)")
    clients = await match([mei, guest])
    await begin(*clients)
    await finish(clients)
    await recorded(*clients)
    assert [entry["player"] for entry in (await guest.ask("leaderboard"))["entries"]] == [mei.id]
    assert "member-1" not in str(guest.seen)

    await server.execute("UPDATE players SET seen_at = 0")
    await server.command("prune", "--guests", "1d")
    assert (await member(server, site.jwt(sub="idle"))).id == idle.id
    await server.command("admin", "ban", idle.id)
    await (await server.connect()).refused("banned", "hello", jwt=site.jwt(sub="idle"))


async def test_a_token_expires_with_its_jwt_but_leads_back_to_a_game(each_lab):
    site = Site(each_lab)
    server = await each_lab.server(**site.secret_settings())
    expiry = int(time.time()) + 999
    mei = await member(server, site.jwt(exp=expiry))
    assert await server.rows("SELECT expires_at FROM tokens") == [dict(expires_at=expiry * 1000)]
    await begin(*await match([mei, await server.guest()]))
    await server.execute(f"UPDATE tokens SET expires_at = 1 WHERE player = '{mei.id}'")
    await server.stop()
    await server.start()

    back = await server.again(mei)
    assert back.welcome["table"] == mei.table["table"]
    await back.insist("resume", table=mei.table["table"])
    await back.ask("leave")
    await (await server.connect()).refused("bad_token", "hello", token=mei.token)
    await back.ask("ping")


@pytest.mark.own_setup("it is about a single server's spool")
async def test_a_jwt_leads_back_to_a_game_while_the_database_is_away(postgres_lab):
    site = Site(postgres_lab)
    server = await postgres_lab.server(**site.secret_settings())
    mei, _ = await member(server, site.jwt()), await member(server, site.jwt(sub="unseated"))
    await begin(*await match([mei, await server.guest()]))
    await postgres_lab.postgres.kill()
    await (await server.connect()).refused("unavailable", "hello", jwt=site.jwt(sub="unseated"))
    await server.crash_and_restart()
    back = await member(server, site.jwt())
    assert (back.id, back.welcome["table"]) == (mei.id, mei.table["table"])
    await (await server.again(back)).ask("resume", table=mei.table["table"])
    await postgres_lab.postgres.revive()


async def test_no_guests_admits_accounts_and_members_alone(lab):
    site = Site(lab)
    server = await lab.server()
    guest, owner = await server.guest(), await account(server, "ana")
    await server.stop()
    server.settings |= dict(site.secret_settings(), no_guests=True)
    await server.start()
    client = await server.connect()
    for fields in dict(name="Mei"), dict(token=guest.token):
        assert (await client.refused("not_allowed", "hello", **fields))["reason"] == "no_guests"
    assert (await server.again(owner)).id == owner.id
    await client.ask("hello", jwt=site.jwt())


@pytest.mark.own_setup("each node has a cache of its own")
async def test_keys_are_cached_and_rotate(lab):
    site = await Site(lab).start()
    rsa, curve, later = site.new_key("RS256", "a"), site.new_key("ES256", "b"), site.new_key("ES256", "c")
    damaged = [key["public"] | {name: "A==="} for key, names in [(rsa, "ne"), (curve, "xy")] for name in names]
    junk = [7, dict(kty="OKP"), dict(kty="RSA", n="!", e=1), *damaged]
    site.published = [*(dict(public=entry) for entry in junk), rsa, curve]
    server = await lab.server(**site.jwks_settings())
    await until(lambda: site.requests, "the first fetch")
    await member(server, site.jwt(rsa))
    fetches = len(site.requests)
    for key in rsa, curve, dict(alg="ES256", private=curve["private"]):
        await member(server, site.jwt(key))
    client = await server.connect()
    await client.refused("bad_token", "hello", jwt=site.jwt(dict(alg="HS256", kid="a", secret=rsa["public"]["n"])))
    assert len(site.requests) == fetches

    site.published = [later]
    await member(server, site.jwt(later))
    await client.refused("bad_token", "hello", jwt=site.jwt(rsa))


@pytest.mark.own_setup("each node has a cache of its own")
async def test_a_signature_of_any_length_is_refused(lab):
    site = await Site(lab).start()
    site.published = [site.new_key("RS256", "a"), site.new_key("ES256", "b")]
    for settings, keys in (site.jwks_settings(), site.published), (site.secret_settings(), [site.shared_key]):
        server = await lab.server(**settings)
        for key in keys:
            await member(server, jwt := site.jwt(key))
            client = await server.connect()
            for signature in "", "AA", "AAAA", "_" * 86, "A" * 1000:
                await client.refused("bad_token", "hello", jwt=f"{jwt.rpartition('.')[0]}.{signature}")


@pytest.mark.own_setup("each node has a cache of its own")
async def test_unknown_keys_and_a_provider_that_hangs_hold_up_nobody_else(lab):
    site = await Site(lab).start()
    known, unknown = site.new_key("ES256", "a"), site.new_key("ES256", "b")
    site.published = [known]
    server = await lab.server(**site.jwks_settings())
    await member(server, site.jwt(known))

    site.usual, fetches, began = None, len(site.requests), time.monotonic()
    stranger = await server.connect()
    waiting = asyncio.create_task(stranger.refused("unavailable", "hello", jwt=site.jwt(unknown)))
    await until(lambda: len(site.requests) > fetches, "a fetch")
    await member(server, site.jwt(known))
    assert (await waiting)["reason"] == "jwks_away"

    site.usual = 200
    for number in range(50):
        refusal = await stranger.request("hello", jwt=site.jwt(unknown, header=dict(kid=str(number))))
        assert refusal["code"] in ("bad_token", "unavailable")
    assert len(site.requests) - fetches <= 3 + (time.monotonic() - began) / 5
    assert "cannot fetch the keys" in server.log


@pytest.mark.parametrize("flags, cause", [
    (["--jwks-url=https://club.example.org/jwks"], "--jwt-audience"),
    (["--jwks-url=https://club.example.org/jwks", "--jwt-secret-file=secret"], "not both"),
    (["--jwt-issuer=club"], "need a key"),
    (["--jwks-url=file:///etc/jwks"], "expected an address"),
    (["--webhook-url=https://club.example.org/"], "give both"),
    (["--frame-ancestor=*"], "expected an origin"),
    (["--frame-ancestor=https://club.example.org;sandbox"], "expected an origin")])
def test_faulty_settings_name_their_cause(flags, cause):
    assert cause in run_server("config", *flags, status=2)


@pytest.mark.own_setup("its server never starts")
async def test_a_weak_secret_stops_the_start_and_is_not_repeated(lab):
    (file := lab.folder / "secret").write_text("whsec_aHVudGVyMg==\n")
    for settings in dict(jwt_secret_file=file), dict(webhook_secret_file=file, webhook_url="http://127.0.0.1:1/"):
        server = lab.prepare(**settings)
        assert "openssl rand" in await server.refusal_to_start() and "aHVudGVy" not in server.log
