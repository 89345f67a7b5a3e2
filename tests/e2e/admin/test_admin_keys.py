"""Keys, as staff manage them through the admin port."""
import asyncio
from urllib.parse import quote

from harness.api import AdminApi, Api

KEYS = "/admin/keys"


async def test_a_key_is_shown_once_works_and_is_revoked(each_lab):
    server = await each_lab.server(admin_port=0)
    staff = await AdminApi.of(server)
    made = await staff.ask("POST", KEYS, dict(name=" 小李/前台 ", scope="backend"), {"Idempotency-Key": "once"})
    site = Api(server.port, made.pop("key"))
    await site.get("/results")
    assert made["name"] == "小李/前台" and (await staff.get(KEYS))["keys"][1:] == [made]
    assert site.key not in str(await server.rows("SELECT * FROM receipts") + await staff.entries("/admin/audit"))
    assert (await staff.refused(409, "POST", KEYS, dict(name="小李/前台", scope="admin")))["reason"] == "key_name_taken"
    for field, order in [("name", dict(name=" ", scope="admin")), ("name", dict(name="..", scope="admin")),
                         ("name", dict(name="a\x1b[2J", scope="admin")), ("scope", dict(name="x", scope="root"))]:
        assert (await staff.refused(400, "POST", KEYS, order))["field"] == field

    path = f"{KEYS}/{quote(made['name'], safe='')}"
    await staff.ask("DELETE", path)
    await site.refused(401, "GET", "/results")
    assert (await staff.refused(404, "DELETE", path))["reason"] == "no_such_key"
    assert [(entry["via"], entry["action"], entry["details"]) for entry in await staff.entries("/admin/audit")] == [
        ("admin_key", "key_revoked", dict(name="小李/前台")),
        ("admin_key", "key_created", dict(name="小李/前台", scope="backend")),
        ("command", "key_created", dict(name="staff", scope="admin"))]


async def test_staff_cannot_lock_themselves_out(each_lab):
    server = await each_lab.server(admin_port=0)
    li, wang = await AdminApi.of(server, "li"), await AdminApi.of(server, "wang")
    assert (await li.refused(409, "DELETE", f"{KEYS}/li"))["reason"] == "own_key"
    answers = await asyncio.gather(li.request("DELETE", f"{KEYS}/wang"), wang.request("DELETE", f"{KEYS}/li"))
    assert sorted(answer.status for answer in answers) == [204, 401]
    assert len(await server.rows("SELECT name FROM api_keys")) == 1
