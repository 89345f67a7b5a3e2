"""Who gets into the admin port."""
import asyncio

import pytest

from harness.api import AdminApi, Api, member
from harness.basics import until
from harness.server import http_get


async def test_nothing_works_without_an_admin_key_or_on_the_players_port(lab):
    server = await lab.server(admin_port=0)
    staff, site = await AdminApi.of(server), await Api.of(server)
    assert "console on http://127.0.0.1:" in server.log
    assert await staff.get("/admin/me") == dict(name="staff", scope="admin")
    strangers = [(401, AdminApi(server)), (401, AdminApi(server, "wqk_wrong")), (403, AdminApi(server, site.key))]
    for template, item in staff.contract.document["paths"].items():
        path = template.removeprefix("/api/v1").replace("{", "").replace("}", "")
        for method in (method.upper() for method in item if method != "parameters"):
            for status, stranger in strangers:
                await stranger.refused(status, method, path)
            if path.startswith("/admin/"):
                await Api(server.port, staff.key).refused(404, method, path)
    assert await staff.audited("action") == []
    await server.command("admin", "key", "revoke", "staff")
    await staff.refused(401, "GET", "/admin/me")


async def test_another_origins_page_is_refused_even_with_a_key(lab):
    staff = await AdminApi.of(await lab.server(admin_port=0))
    for headers in [{"Origin": "https://example.org"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"},
                    {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}]:
        assert (await staff.refused(403, "PUT", "/admin/door", dict(open=False), headers))["reason"] == "foreign_origin"
    for headers in [{"Origin": f"http://127.0.0.1:{staff.port}"},
                    {"Origin": "https://console.example.org", "Sec-Fetch-Site": "same-origin"},
                    {"Origin": "http://office:81", "X-Forwarded-Host": "office:81"}]:
        assert await staff.ask("GET", "/admin/door", headers=headers) == dict(open=True)
    for method, path in [("GET", "/games"), ("OPTIONS", "/games"), ("GET", "/nothing"), ("GET", "/admin/me")]:
        headers = (await staff.request(method, path)).headers
        assert not [name for name in headers if name.startswith("Access-Control")]
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (await asyncio.to_thread(http_get, staff.port, "/ws"))[0] == 404


async def test_wrong_keys_are_limited_and_staff_who_are_in_stay_in(lab):
    server = await lab.server(admin_port=0, no_rate_limit=False, login_rate="3/1h", storage_rate="1/1h")
    staff, late = await AdminApi.of(server), await AdminApi.of(server, "late")
    await staff.get("/admin/me")
    guesser = AdminApi(server, "wqk_wrong")
    for _ in range(3):
        await guesser.refused(401, "GET", "/admin/me")
    for each in (guesser, late):
        assert (await each.refused(429, "GET", "/admin/me"))["reason"] == "too_many_logins"
    for number in range(3):
        await staff.table([member(f"m{number}")], bots=1)


@pytest.mark.own_setup("it is about the spool")
async def test_with_the_database_away_staff_still_look_and_an_ending_is_audited_later(lab):
    database, relay = await lab.postgres.new_database(), await lab.relay()
    server = await lab.prepare(database, database=database.url_through(relay.port), admin_port=0,
                               database_timeout="1s").start()
    staff, host = await AdminApi.of(server), await server.guest()
    code = (await host.ask("create", mode="private"))["code"]
    await staff.get("/admin/me")
    relay.close()
    relay.open.clear()
    await server.metric_reaches(0, "database_up")
    assert [table["code"] for table in await staff.entries("/admin/tables")] == [code]
    await staff.refused(503, "POST", f"/admin/tables/{code}/end")
    await AdminApi(server, "wqk_wrong").refused(503, "GET", "/admin/tables")
    await server.command("admin", "end-table", code)
    await host.expect("game_over", reason="abandoned")

    await server.stop()
    server.settings["database"] = database.url
    await server.start()
    ended = await until(lambda: server.rows("SELECT target_name FROM audit_log WHERE action = 'table_ended'"), "it")
    assert ended == [dict(target_name=code)]
