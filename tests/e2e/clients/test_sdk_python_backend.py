"""The Python SDK as a site's backend: the HTTP API, tournaments and webhooks."""
import asyncio
import json
import re
from contextlib import AsyncExitStack
from datetime import datetime
from types import SimpleNamespace

import pytest

from harness.actors.python_sdk import any_move, site_with_api
from harness.basics import ROOT, reserve_port, until
from harness.faults.faulty_link import FaultyLink

GAMES = ["weiqian", "thirteen"]


async def test_a_site_seats_a_member_learns_the_result_both_ways_and_erases_them(lab, sdk, backend):
    site, server, _, api = await site_with_api(lab, backend)
    member, player = "a/b ?7", "external:a/b ?7"
    order = dict(players=[dict(external_id=member, name="金花")], bots=1, ruleset="short", metadata={"match": "第一"})
    opened = await api.create_table(order, idempotency_key="第一")
    assert await api.create_table(order, idempotency_key="第一") == opened
    table = opened["table"]
    with pytest.raises(backend.ApiRefusal) as raised:
        await api.create_table(order)
    assert (raised.value.status, raised.value.busy) == (409, [dict(player=opened["players"][0]["id"], table=table)])
    assert (await api.get_table(table))["status"] == "waiting"

    async with sdk.connect(server.url, jwt=site.jwt(sub=member)) as client:
        outcome = await client.session.play(any_move)
    await site.accepts(table)
    hook = backend.verify_webhook(site.webhook_secret, site.requests[0]["headers"], site.requests[0]["body"])
    page = await api.list_results(since=datetime(2020, 1, 1))
    assert (hook["id"], [hook["data"]]) == (site.requests[0]["headers"]["webhook-id"], page["entries"])
    assert (hook["data"]["reason"], hook["data"]["metadata"]) == (outcome.result["reason"], order["metadata"])
    assert (await api.list_results(cursor=page["next"]))["entries"] == []

    assert (await api.get_replay(table))["table"] == table
    assert (await api.get_history(player, limit=1))["entries"][0]["table"] == table
    assert (await api.get_player(player))["id"] == client.player["id"]
    assert (await api.get_leaderboard(game="thirteen"))["game"] == "thirteen"
    assert len((await backend.Api(f"http://127.0.0.1:{server.port}/").list_games())["games"]) == len(GAMES)
    await api.sign_player_out(player)
    await (await server.connect()).refused("bad_token", "hello", token=client.token)
    await api.delete_player(player)
    with pytest.raises(sdk.Refusal) as raised:
        await api.get_player(player)
    assert raised.value.code == "no_such_player"


async def test_an_organiser_runs_a_tournament_that_programs_play(lab, sdk, backend):
    site, server, _, api = await site_with_api(lab, backend)
    settings = dict(name="中秋", ruleset="short", table_size=2, break_ms=0)
    assert (await api.estimate_tournament(settings | dict(entrants=4)))["tables"] == [2, 1]
    created = await api.create_tournament(settings, idempotency_key="中秋")
    tournament, code = created["tournament"], created["code"]
    async with sdk.connect(server.url, name="Stopped") as stopped:
        await stopped.enter(code)
    async with AsyncExitStack() as stack:
        link = await stack.enter_async_context(FaultyLink(server))
        sleeper = await stack.enter_async_context(sdk.connect(link.url, name="Sleeper"))
        link.faults["enter_tournament"] = "lose_answer"
        asleep = await sleeper.enter(code)
        quitter, *others = [await stack.enter_async_context(sdk.connect(server.url, name=name)) for name in "ABC"]
        await (given_up := await quitter.enter(code)).leave()
        assert (await given_up.next_table(), quitter.entry) == (None, None)
        entries = [await other.enter(code) for other in others]
        entries.append((await stack.enter_async_context(sdk.connect(server.url, token=stopped.token))).entry)

        await api.add_entrants(code, dict(players=[dict(external_id="late", name="金花")]))
        assert (await api.rename_entrant(code, "external:late", dict(name="Late")))["name"] == "Late"
        await api.remove_entrant(tournament, "external:late")
        assert len((await api.list_entrants(tournament, limit=1))["entries"]) == 1
        assert (await api.get_tournament_estimate(tournament, entrants=8))["rounds"] == 3
        assert await api.start_round(tournament) == dict(tournament=tournament, round=1)
        assert len((await api.list_tournament_tables(tournament, round=1))["entries"]) == 2

        # The sleeper forfeits, and hears nothing more until all is over.
        await (await asleep.next_table()).leave()
        link.open.clear()
        link.cut()
        ends = await asyncio.gather(*(entry.of(sdk.games.WEIQIAN).play(any_move) for entry in entries))
        link.open.set()
        ends.append(await asleep.play(any_move))
    standings = (await api.get_standings(tournament))["entries"]
    assert sorted(end["you"]["rank"] for end in ends) == [each["rank"] for each in standings]
    assert (await api.get_tournament_progress(code))["champions"] == ends[-1]["champions"] == [standings[0]["name"]]
    assert len((await api.get_tournament(tournament))["draw"]) == 2
    assert (await api.list_tournaments(limit=1))["entries"][0]["tournament"] == tournament

    def results():
        hooks = [backend.verify_webhook(site.webhook_secret, each["headers"], each["body"]) for each in site.requests]
        return [hook["data"] for hook in hooks if hook["type"] == "tournament.finished"]
    await until(results, "the webhook")
    assert results()[0]["standings"] == standings


async def test_an_entry_ends_when_its_tournament_is_called_off(lab, sdk, backend):
    _, server, _, api = await site_with_api(lab, backend)
    code = (await api.create_tournament(dict(name="Cup", game="thirteen", format="swiss")))["code"]
    async with sdk.connect(server.url, name="Mei") as mei, sdk.connect(server.url, name="Ana") as ana:
        entry, _ = await mei.enter(code), await ana.enter(code)
        with pytest.raises(ValueError, match="plays thirteen"):
            entry.of(sdk.games.WEIQIAN)
        await api.start_round(code, dict(round=1))
        table = await entry.next_table()
        await api.adjudicate_table(table.id)
        assert (await table.finished()).result["reason"] == "adjudicated"
        assert await entry.until(lambda tournament: tournament["next_round_in_ms"])
        await api.cancel_tournament(code)
        assert (await entry.play(any_move))["status"] == "cancelled"


async def test_a_webhook_that_is_altered_or_old_is_refused(lab, backend, monkeypatch):
    site, _, _, api = await site_with_api(lab, backend)
    table = (await api.create_table(dict(players=[dict(external_id="7", name="金花")], bots=1)))["table"]
    await api.end_table(table)
    await site.accepts(table)
    secret, headers, body = site.webhook_secret, site.requests[0]["headers"], site.requests[0]["body"]
    rotated = headers | {"webhook-signature": "v1,b2xk " + headers["webhook-signature"]}
    capitals = {name.title(): value for name, value in rotated.items()}
    assert backend.verify_webhook(secret + "\n", capitals, body.encode())["data"]["table"] == table
    for error, words, given in [
        (backend.BadWebhook, "signature", (secret, headers, body + " ")),
        (backend.BadWebhook, "signature", ("whsec_b3RoZXI=", headers, body)),
        (backend.BadWebhook, "signature", (secret, headers | {"webhook-id": "别的"}, body)),
        (backend.BadWebhook, "webhook-id", (secret, {}, body)),
        (TypeError, "not parsed", (secret, headers, json.loads(body))),
        (ValueError, "whsec_", ("", headers, body)),
    ]:
        with pytest.raises(error, match=words):
            backend.verify_webhook(*given)
    monkeypatch.setattr(backend.webhook, "time", SimpleNamespace(time=lambda: int(headers["webhook-timestamp"]) + 301))
    with pytest.raises(backend.BadWebhook, match="five minutes"):
        backend.verify_webhook(secret, headers, body)


async def test_a_call_whose_answer_is_lost_acts_once_and_one_that_cannot_work_names_its_cause(lab, backend):
    site, server, key, api = await site_with_api(lab, backend)
    calls = []

    async def lose_every_other_answer(near, to_near):
        calls.append(await near.readuntil(b"\r\n\r\n"))
        far, to_far = await asyncio.open_connection("127.0.0.1", server.port)
        body = await near.readexactly(int((re.findall(rb"Content-Length: (\d+)", calls[-1]) or [0])[0]))
        to_far.write(calls[-1][:-2] + b"Connection: close\r\n\r\n" + body)
        answer = await far.read()
        to_near.write(b"" if len(calls) % 2 else answer)
        to_near.close()
        to_far.close()

    port = reserve_port()
    async with await asyncio.start_server(lose_every_other_answer, "127.0.0.1", port):
        shaky = backend.Api(f"http://127.0.0.1:{port}", key=key)
        table = (await shaky.create_table(dict(players=[dict(external_id="7", name="Mei")], bots=1)))["table"]
        await shaky.end_table(table)
    assert (len(calls), (await api.get_table(table))["status"]) == (4, "over")
    await site.accepts(table)

    site.usual = 307
    for error, words, call in [
        (backend.ApiRefusal, "over", api.end_table(table)),
        (backend.ApiRefusal, "key", backend.Api(f"http://127.0.0.1:{server.port}", key="wrong").list_results()),
        (backend.Unreachable, f":{port}", backend.Api(f"http://127.0.0.1:{port}", patience_s=0).list_games()),
        (ValueError, "HTTP status 307", backend.Api(f"http://127.0.0.1:{site.port}", key=key).list_games()),
    ]:
        with pytest.raises(error, match=words):
            await call
    with pytest.raises(ValueError, match="not an address such as http"):
        backend.Api(server.url)


def test_the_backend_has_a_method_for_each_operation_of_the_api(backend):
    paths = json.loads((ROOT / "protocol/openapi.json").read_text())["paths"]
    operations = re.findall(r'"operationId": "(\w+)"', json.dumps(paths))
    methods = {name for name in vars(backend.Api) if not name.startswith("_")}
    assert methods == {re.sub("([A-Z])", r"_\1", operation).lower() for operation in operations}
