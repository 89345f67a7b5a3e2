"""Each result reaches the operator's site, signed, whatever goes wrong on the way."""
import json

import pytest

from harness.actors.site import Site
from harness.api import AdminApi
from harness.basics import until
from harness.moves import begin, finish, local_game, match, ranked_game, recorded
from harness.server import http_get


async def play(server):
    """Returns the table of a game that is now over."""
    clients = await ranked_game(server)
    await clients[0].ask("leave")
    await clients[1].expect("game_over")
    return clients[1].table["table"]


async def test_a_result_is_posted_once_and_signed(each_lab):
    site = await Site(each_lab).start()
    server = await each_lab.server(**site.webhook_settings(), **site.secret_settings())
    alone = await server.guest()
    await local_game(alone)
    await finish([alone])
    mei = await server.connect()
    await mei.insist("hello", jwt=site.jwt(name='金花 "x"'))
    clients = await match([mei, await server.guest()])
    await begin(*clients)
    await finish(clients)
    await recorded(*clients)
    await site.accepts(mei.table["table"])
    await until(lambda: server.rows("SELECT count(*) FROM webhooks HAVING count(*) = 0"), "the webhook to be done")

    [request] = site.requests
    event, [entry] = site.verified(request), (await mei.ask("history"))["entries"]
    assert request["headers"]["content-type"] == "application/json"
    assert (event["type"], event["timestamp"]) == ("game.finished", entry["ended_at"])
    standings = event["data"].pop("standings")
    assert event["data"] == dict(table=entry["table"], game="weiqian", mode="online", ranked=True, metadata=None,
                                 reason=entry["reason"], ended_at=entry["ended_at"], tournament=None, round=None)
    assert standings[mei.seat] == dict(seat=mei.seat, player=mei.id, external_id="member-1", name='金花 "x"', bot=False,
                                       score=entry["score"], rank=entry["rank"], won=entry["won"], left=None)
    assert standings[1 - mei.seat]["external_id"] is None
    with pytest.raises(AssertionError, match="signature"):
        site.verified(dict(request, body=request["body"].replace("online", "private")))


async def test_an_error_and_a_redirect_are_tried_again_with_the_same_id(each_lab):
    site = await Site(each_lab).start()
    site.answers = [500, 307]
    server = await each_lab.server(**site.webhook_settings())
    table = await play(server)
    await site.accepts(table)
    assert {(each["path"], each["headers"]["webhook-id"]) for each in site.requests} == {("/webhook", f"game_{table}")}
    assert [site.verified(each)["data"]["table"] for each in site.requests] == [table] * 3
    await server.metric_reaches(2, "webhook_attempts_total", outcome="failed")
    await server.metric_reaches(1, "webhook_attempts_total", outcome="accepted")


async def test_a_receiver_that_hangs_holds_up_nothing_and_a_crash_loses_nothing(each_lab):
    site = await Site(each_lab).start()
    site.answers = [None]
    server = await each_lab.server(webhook_timeout="10m", **site.webhook_settings())
    held = await play(server)
    await until(lambda: site.requests, "the first try")
    await site.accepts(await play(server))
    assert held not in site.accepted()
    await server.crash_and_restart()
    await site.accepts(held)


async def test_a_receiver_that_never_answers_is_given_a_limited_time(lab):
    site = await Site(lab).start()
    site.answers = [None]
    server = await lab.server(webhook_timeout="500ms", **site.webhook_settings())
    await site.accepts(await play(server))
    assert "a webhook was not accepted: Timeout" in server.log


@pytest.mark.own_setup("it is about a single server's spool")
async def test_a_game_that_ends_while_the_database_is_away_is_posted_on_its_return(postgres_lab):
    site = await Site(postgres_lab).start()
    server = await postgres_lab.server(**site.webhook_settings())
    assert await server.rows("SELECT number FROM webhook_cursor"), "where webhooks begin is stored before play"
    clients = await ranked_game(server)
    await postgres_lab.postgres.kill()
    await clients[0].ask("leave")
    await clients[1].expect("game_over")
    await server.crash_and_restart()
    await postgres_lab.postgres.revive()
    await site.accepts(clients[1].table["table"])


async def test_games_from_before_the_first_address_are_not_posted(each_lab):
    site = await Site(each_lab).start()
    server = await each_lab.server()
    await play(server)
    await server.stop()
    server.settings |= site.webhook_settings()
    await server.start()
    await site.accepts(later := await play(server))
    assert site.accepted() == [later]


async def test_the_operator_lists_what_was_given_up_and_sends_it_again(each_lab):
    site = Site(each_lab)
    settings = site.webhook_settings("?key=hunter2")
    server = await each_lab.server(log_level="debug", **settings)
    tables = [await play(server), await play(server)]
    await server.metric_reaches(2, "webhooks_pending")
    await until(lambda: server.metric("webhook_longest_wait_seconds"), "a wait")
    await server.stop()
    await server.execute("UPDATE webhooks SET failures = 84, due_at = 0")  # As after three days.
    await server.start()
    await server.metric_reaches(2, "webhooks_given_up")

    listing = await server.command("admin", "webhooks")
    assert [line.split()[0] for line in listing.splitlines() if "given up" in line] == [f"game_{t}" for t in tables]
    assert "connect" in listing
    shown = listing + server.log + http_get(server.metrics_port, "/metrics")[1]
    shown += await server.command("config", **settings)
    assert "hunter2" not in shown and site.webhook_secret[6:] not in shown

    await site.start()
    assert "no failed webhook" in await server.command("admin", "resend-webhooks", "game_none", status=1)
    assert "again: 1" in await server.command("admin", "resend-webhooks", f"game_{tables[1]}")
    await site.accepts(tables[1])
    assert "again: 1" in await server.command("admin", "resend-webhooks")
    await site.accepts(*tables)
    assert [json.loads(each["body"])["data"]["table"] for each in site.requests] == tables[::-1]
    await server.metric_reaches(0, "webhooks_given_up")


@pytest.mark.own_setup("it stops one server, and reads its metrics")
async def test_staff_list_what_was_given_up_and_send_it_again(each_lab):
    site = Site(each_lab)
    server = await each_lab.server(admin_port=0, **site.webhook_settings("?key=hunter2"))
    tables = [await play(server), await play(server)]
    await server.metric_reaches(2, "webhooks_pending")
    await server.stop()
    await server.execute("UPDATE webhooks SET failures = 84, due_at = 0")
    staff = await AdminApi.of(await server.start())
    await server.metric_reaches(2, "webhooks_given_up")
    listing = await staff.get("/admin/webhooks")
    assert [(each["id"], each["next_try_at"]) for each in listing["webhooks"]] == [(f"game_{t}", None) for t in tables]
    assert listing["configured"] and listing["total"] == 2 and "hunter2" not in str(listing)
    assert (await staff.get("/admin/health"))["failing_webhooks"]

    await site.start()
    await staff.refused(400, "POST", "/admin/webhooks/resend", dict(webhook=""))
    refusal = await staff.refused(404, "POST", "/admin/webhooks/resend", dict(webhook="x"))
    assert refusal["reason"] == "no_such_webhook"
    assert await staff.ask("POST", "/admin/webhooks/resend", dict(webhook=f"game_{tables[1]}")) == dict(count=1)
    assert await staff.ask("POST", "/admin/webhooks/resend") == dict(count=1)
    await site.accepts(*tables)
    assert (await staff.get("/admin/webhooks"))["webhooks"] == []
    assert await staff.audited("actor", "action", "details") == [("staff", "webhooks_resent", dict(count=1))] * 2
