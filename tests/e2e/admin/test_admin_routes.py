"""What staff do through the admin port."""
import asyncio
import json

import pytest

from harness import moves
from harness.actors.site import Site
from harness.api import AdminApi, Api, ids, member
from harness.basics import until
from harness.server import http_get


async def office(lab, **settings):
    server = await lab.server(admin_port=0, **settings)
    return server, await AdminApi.of(server)


async def test_finds_a_person_and_renames_bans_and_unbans_them(each_lab):
    server, staff = await office(each_lab)
    owner, _, rude = await moves.account(server, "ＭＩＮＧ"), await server.guest("Ana"), await server.guest("小明 <b>")
    table = await rude.ask("create", mode="private")
    [found] = await staff.entries("/admin/players", q=" 明 ")
    assert (found["id"], found["kind"], found["online"], found["ban"]) == (rude.id, "guest", True, None)
    assert found["table"] == dict(id=table["table"], code=table["code"])
    assert [person["id"] for person in await staff.entries("/admin/players", q="min")] == [owner.id]
    assert len(await staff.entries("/admin/players", limit=1)) == 3
    assert await staff.get(f"/admin/players/{rude.id}") == found

    assert (await staff.ask("POST", f"/admin/players/{rude.id}/rename", dict(name=" 金花 ")))["name"] == "金花"
    while (await rude.expect("seats"))["seats"][0]["name"] != "金花":
        pass
    for _ in range(2):
        banned = await staff.ask("POST", f"/admin/players/{rude.id}/ban", dict(note="骂人"), {"Idempotency-Key": "1"})
    assert (banned["ban"]["by"], banned["ban"]["note"]) == ("staff", "骂人") and await rude.close_code() == 1008
    assert [person["ban"] for person in await staff.entries("/admin/bans")] == [banned["ban"]]
    assert (await staff.ask("POST", f"/admin/players/{rude.id}/unban"))["ban"] is None
    await server.again(rude)
    assert await staff.audited("actor", "via", "action", "target_name", "details", target=rude.id, limit=2) == [
        ("staff", "admin_key", "player_renamed", "小明 <b>", dict(name="金花")),
        ("staff", "admin_key", "player_banned", "金花", dict(note="骂人")),
        ("staff", "admin_key", "player_unbanned", "金花", {})]
    await moves.logged(server, f'name="金花" audit: player_unbanned by staff (admin_key), on {rude.id}')


async def test_a_new_password_is_kept_nowhere(each_lab):
    server, staff = await office(each_lab)
    owner = await moves.account(server, "Ming")
    answer = await staff.ask("POST", "/admin/players/ming/reset-password", headers={"Idempotency-Key": "1"})
    assert await owner.close_code() == 1008
    await (await server.connect()).ask("login", username="ming", password=answer["password"])
    await moves.logged(server, "audit: password_reset")
    kept = server.log + str(await server.rows("SELECT * FROM audit_log"))
    assert answer["password"] not in kept and staff.key not in kept
    again = await staff.ask("POST", "/admin/players/ming/reset-password", headers={"Idempotency-Key": "1"})
    assert again["password"] != answer["password"]


async def test_a_mistake_is_refused_with_its_reason_and_is_not_audited(lab):
    server, staff = await office(lab)
    host = await server.guest()
    code = (await host.ask("create", mode="private"))["code"]
    playing = (await moves.private_game(server))[0].table["code"]
    for status, cause, method, path, body in [
        (404, "no_such_player", "POST", "/players/nobody/ban", None),
        (400, "name_blank", "POST", f"/players/{host.id}/rename", dict(name=" ")),
        (400, "unknown_field", "POST", f"/players/{host.id}/ban", dict(why="rude")),
        (409, "no_account", "POST", f"/players/{host.id}/reset-password", None),
        (400, "invalid_field", "GET", "/players?cursor=x", None),
        (400, "invalid_field", "GET", "/players?q=%ff", None),
        (400, "invalid_field", "GET", "/tables?stuck=yes", None),
        (404, "unknown_table", "POST", "/tables/ABCDEF/end", None),
        (409, "too_few_seats", "POST", f"/tables/{code}/start", None),
        (400, "wrong_seat_count", "POST", f"/tables/{code}/start", dict(bots=16)),
        (409, "already_started", "POST", f"/tables/{playing}/start", None),
        (400, "word_blank", "POST", "/words", dict(words=["fool", "…"])),
        (400, "invalid_field", "POST", "/words", dict(words=[7])),
        (400, "missing_field", "PUT", "/door", {}),
        (400, "invalid_field", "PUT", "/notice", dict(text="two\nlines")),
        (400, "invalid_field", "POST", "/broadcast", dict(text="长" * 334)),
    ]:
        problem = await staff.refused(status, method, "/admin" + path, body)
        assert problem.get("reason", problem["code"]) == cause, path
    assert await staff.audited("action") == []


async def stuck_tables(staff, count):
    async def found():
        tables = await staff.entries("/admin/tables", stuck="true")
        return [tables] if len(tables) == count else None
    return (await until(found, f"{count} tables to be stuck"))[0]


async def test_a_host_who_waits_alone_is_not_stuck(lab):
    server, staff = await office(lab, stuck_after="200ms")
    await (await server.guest()).ask("create", mode="private")
    later = await moves.lasting_game(server, idle_timeout_ms=0)
    assert [table["id"] for table in await stuck_tables(staff, 1)] == [later[0].table["table"]]


async def test_lists_tables_and_says_why_each_is_stuck(each_lab):
    server, staff = await office(each_lab, stuck_after="200ms")
    host = await server.guest("Ｈｏｓｔ")
    unstarted = await host.ask("create", mode="private")
    friend = await server.guest("Friend")
    await friend.ask("join", code=unstarted["code"])
    untimed = await moves.lasting_game(server, idle_timeout_ms=0)
    timed = await moves.ranked_game(server)
    alone = await server.guest()
    await moves.local_game(alone)
    due = (await untimed[0].snapshot())["state"]["next"]["seat"]
    stuck = await stuck_tables(staff, 2)
    assert [(table["code"], table["status"], table["stuck"]["cause"], table["stuck"]["waiting_for"]) for table in stuck
            ] == [(untimed[0].table["code"], "playing", "no_move", [due]),
                  (unstarted["code"], "waiting", "not_started", [0])]
    assert "for Ｈｏｓｔ to start it" in await server.command("admin", "tables")
    page = await staff.get("/admin/tables", limit=1)
    assert (page["total"], page["stuck"]) == (4, 2)
    assert [table["id"] for table in await staff.entries("/admin/tables", limit=1)] == [
        client.table["table"] for client in (untimed[0], host, timed[0], alone)]
    for text, client in [("host", host), (unstarted["code"].lower(), host), ("阿鹏", alone)]:
        assert [table["id"] for table in await staff.entries("/admin/tables", q=text)] == [client.table["table"]]
    seats = (await staff.get(f"/admin/tables/{untimed[0].table['code']}"))["seats"]
    assert [(seat["name"], seat["left"]) for seat in seats] == [("Guest 0", False), ("Guest 1", False)]
    assert (await staff.get(f"/tables/{untimed[0].table['table']}"))["you"] == []

    assert (await staff.request("POST", f"/admin/tables/{unstarted['code']}/start", dict(bots=2))).status == 204
    assert len((await host.snapshot())["seats"]) == 4
    assert (await staff.request("POST", f"/admin/tables/{untimed[0].table['code']}/end")).status == 204
    await untimed[1].expect("game_over", reason="abandoned")
    await stuck_tables(staff, 0)
    assert await staff.audited("action", "target_name", "outcome") == [
        ("table_started", unstarted["code"], "done"), ("table_ended", untimed[0].table["code"], "done")]


async def test_starts_a_reserved_table_without_those_who_have_not_come(each_lab):
    server, staff = await office(each_lab)
    site, present = await Api.of(server), await server.guest()
    table = (await site.table(ids(present) + [member("absent")], bots=1))["table"]
    await present.expect("table")
    await present.ask("ready", entropy="luck")
    assert (await staff.get(f"/admin/tables/{table}"))["status"] == "waiting"
    await staff.ask("POST", f"/admin/tables/{table}/start")
    await present.expect("started")
    assert [seat["left"] for seat in (await staff.get(f"/admin/tables/{table}"))["seats"]] == [False, True, False]

    await site.ask("DELETE", f"/tables/{table}")
    await site.ask("POST", f"/players/{present.id}/sign-out")
    await site.ask("DELETE", f"/players/{present.id}")
    assert await staff.audited("via", "action", "target", "target_name") == [
        ("backend_key", "table_opened", table, None), ("admin_key", "table_started", table, None),
        ("backend_key", "table_ended", table, None), ("backend_key", "player_signed_out", present.id, None),
        ("backend_key", "player_deleted", present.id, None)]
    assert await staff.audited("action", staff="true") == [("table_started",)]


async def test_a_tournaments_table_names_it_and_begins_by_itself(lab):
    server, staff = await office(lab)
    created = await staff.ask("POST", "/tournaments", dict(name="Cup"))
    for client in await moves.guests(server):
        await client.insist("enter_tournament", code=created["code"])
    await staff.ask("POST", f"/tournaments/{created['tournament']}/start")
    [table] = await until(lambda: staff.entries("/admin/tables"), "the round's table")
    assert (table["tournament"], table["status"]) == (created["tournament"], "playing")
    assert (await staff.refused(409, "POST", f"/admin/tables/{table['id']}/start"))["reason"] == "already_started"
    assert await staff.audited("action", "target_name") == [("tournament_created", "Cup"),
                                                            ("tournament_started", "Cup")]


@pytest.mark.own_setup("it builds its own cluster")
async def test_a_dead_nodes_table_is_stuck_until_another_takes_it(lab):
    node = lab.prepare(await lab.postgres.new_database(), lease="1s", admin_port=0)
    node.settings["public_url"] = node.url
    await node.start()
    await moves.ranked_game(node)
    await node.kill()

    async def listed_as_stuck():
        return "STUCK: no server has it" in await node.command("admin", "tables")
    await until(listed_as_stuck, "the lease to run out")
    await node.start()
    staff = await AdminApi.of(node)
    await stuck_tables(staff, 0)
    assert [table["node"] for table in await staff.entries("/admin/tables")] == [node.url]


async def test_a_pinned_notice_reaches_everybody_until_it_is_taken_down(each_lab):
    server, staff = await office(each_lab)
    clients, text = await moves.guests(server, 3), "今晚 <b>开赛</b>"
    assert await staff.ask("PUT", "/admin/notice", dict(text=text)) == dict(text=text)
    for client in clients:
        await client.expect("notice", text=text, pinned=True)
    await server.crash_and_restart()
    staff, clients = staff.through(server), await moves.guests(server, 3)
    assert json.loads((await asyncio.to_thread(http_get, server.port, "/notice.json"))[1]) == dict(text=text)
    await staff.ask("POST", "/admin/broadcast", dict(text="Once"))
    await staff.ask("DELETE", "/admin/notice")
    for client in clients:
        assert [(await client.expect("notice")).get("pinned") for _ in range(2)] == [True, None]
        await client.expect("notice_withdrawn")
    assert await staff.get("/admin/notice") == dict(text=None)


async def heard_by_every_node(server, staff):
    """A node hears of changes in order, so once it has passed on a later notice, it has heard of the earlier ones."""
    listeners = [await server.connect() for _ in range(3)]
    for listener in listeners:
        await listener.ask("ping")
    await staff.ask("POST", "/admin/broadcast", dict(text="Heard"))
    for listener in listeners:
        await listener.expect("notice")


async def test_the_words_and_the_door_hold_for_a_sites_members_too(each_lab):
    site = Site(each_lab)
    server, staff = await office(each_lab, **site.secret_settings())
    assert await staff.ask("POST", "/admin/words", dict(words=["Idiot", "a/b"])) == dict(words=["a/b", "Idiot"])
    assert await staff.ask("DELETE", "/admin/words/A%2FB") == await staff.get("/admin/words") == dict(words=["Idiot"])
    await heard_by_every_node(server, staff)
    for _ in range(3):
        assert (await (await server.connect()).refused("bad_request", "hello", name="1D10T"))["field"] == "name"
    known = await server.connect()
    assert (await known.ask("hello", jwt=site.jwt(name="idiot")))["player"]["name"] == "Player"
    assert (await staff.table([member("other", "An Idiot")], bots=1))["players"][0]["name"] == "Player"

    assert await staff.ask("PUT", "/admin/door", dict(open=False)) == dict(open=False)
    await heard_by_every_node(server, staff)
    for fields in (dict(name="New"), dict(jwt=site.jwt(sub="new")), dict(name="New")):
        assert (await (await server.connect()).refused("not_allowed", "hello", **fields))["reason"] == "door_closed"
    assert (await (await server.connect()).ask("hello", jwt=site.jwt()))["player"]["id"] == known.id
    await staff.ask("PUT", "/admin/door", dict(open=True))
    await heard_by_every_node(server, staff)
    await server.guest()
