"""The HTTP API's keys, look-ups, refusals and feed."""
import asyncio
import csv
import io
import os
import socket
from pathlib import Path
from urllib.parse import quote

import pytest

from harness.api import Api, ids, member
from harness.moves import PASSWORD, account, finish, guests, logged, private_game, ranked_game, recorded, timeless
from harness.veteran import log_results

CSV = {"Accept": "text/csv"}


def rows_in(response):
    assert response.content.startswith(b"\xef\xbb\xbf") and response.content.endswith(b"\r\n")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


async def test_keys(each_lab):
    server = await each_lab.server(log_level="debug")
    site = await Api.of(server)
    console = Api(server.port, (await server.command("admin", "key", "create", "console", "--scope", "admin")).strip())
    listed = await server.command("admin", "key", "list")
    assert [line.split()[:2] for line in listed.splitlines()[1:]] == [["site", "backend"], ["console", "admin"]]
    assert "has that name already" in await server.command("admin", "key", "create", "site", status=1)
    assert "backend or admin" in await server.command("admin", "key", "create", "x", "--scope", "root", status=2)

    assert await site.get("/results") == await console.get("/results")
    assert (await Api(server.port).refused(401, "GET", "/results"))["code"] == "not_signed_in"
    assert (await Api(server.port, site.key[:-1]).refused(401, "GET", "/games"))["code"] == "bad_token"
    await server.command("admin", "key", "revoke", "site")
    assert (await site.request("GET", "/results")).headers["WWW-Authenticate"] == "Bearer"
    assert "no key has that name" in await server.command("admin", "key", "revoke", "site", status=1)
    assert console.key[4:] not in listed + server.log + str(await server.rows("SELECT * FROM api_keys"))


async def test_look_ups_match_the_websocket_and_disturb_nobody(each_lab):
    server = await each_lab.server()
    site, anyone = await Api.of(server), Api(server.port)
    leaver, winner = await ranked_game(server)
    table = winner.table["table"]
    await winner.ask("register", username="金花", password="correct horse")
    assert (await anyone.refused(409, "GET", f"/tables/{table}/replay"))["reason"] == "game_not_over"
    await leaver.ask("leave")
    await recorded(leaver, winner)

    assert await anyone.get("/games") == dict(games=winner.welcome["server"]["catalog"])
    board = timeless(await winner.ask("leaderboard", game="thirteen"))
    assert await anyone.get("/leaderboard", game="thirteen") == board
    assert await site.get(f"/players/{winner.id}/history") == timeless(await winner.ask("history"))
    assert timeless(await anyone.get(f"/tables/{table}/replay")) == timeless(await winner.ask("replay", table=table))
    assert (await anyone.get(f"/tables/{table}"))["result"]["reason"] == "last_seat"
    profile = await anyone.get(f"/players/@{quote('金花')}")
    assert profile == dict(id=winner.id, name=winner.welcome["player"]["name"], username="金花", stats=dict(
        weiqian=dict(games=1, wins=1, losses=0, win_rate=1), thirteen=dict(games=0, wins=0, losses=0, win_rate=0)))
    assert await site.get(f"/players/{winner.id}") == profile | dict(external_id=None)
    await anyone.refused(401, "GET", f"/players/{winner.id}/history")


async def test_a_snapshot_is_a_spectators(lab):
    server = await lab.server()
    for _ in range(2):  # In a cluster, one of these is on another node.
        player, _ = await private_game(server, game="thirteen")
        shown = await Api(server.port).get(f"/tables/{player.table['table']}")
        watched = await (await server.guest()).ask("watch", table=player.table["table"])
        assert shown["you"] == [] and "code" not in shown and timeless(shown["state"]) == timeless(watched["state"])
        assert shown["status"] == "playing" and not shown["state"]["cards"]


async def test_an_external_id_is_for_keys_alone(lab):
    server = await lab.server()
    site, anyone = await Api.of(server), Api(server.port)
    opened = await site.table([member("club/7 七", "阿鹏")], bots=1)
    path = f"/players/external:{quote('club/7 七', safe='')}"
    profile = await site.get(path)
    assert (profile["id"], profile["external_id"]) == (opened["players"][0]["id"], "club/7 七")
    await anyone.refused(401, "GET", path)
    for public in (f"/players/{profile['id']}", f"/tables/{opened['table']}"):
        assert "club" not in str(await anyone.get(public))


async def test_signing_out_and_erasing(each_lab):
    server = await each_lab.server()
    site, player, once = await Api.of(server), await account(server, "Ana"), {"Idempotency-Key": "out"}
    await site.ask("POST", "/players/@ana/sign-out", headers=once)
    assert await player.close_code() == 1008
    again = await server.connect()
    await again.refused("bad_token", "hello", token=player.token)
    await again.ask("login", username="Ana", password=PASSWORD)
    await site.ask("POST", "/players/@ana/sign-out", headers=once)
    await server.again(again)  # The repeat did nothing.

    erased, other = await private_game(server)
    await site.ask("DELETE", f"/players/{erased.id}")
    assert await erased.close_code() == 1008
    await site.refused(404, "GET", f"/players/{erased.id}")
    await site.refused(404, "DELETE", f"/players/{erased.id}")
    standings = (await site.result_of(other.table["table"]))["standings"]
    assert [(each["name"], each["left"]) for each in standings] == [("(deleted)", "quit"), ("Guest 1", None)]


async def test_refusals_are_problem_documents(each_lab):
    site = await Api.of(await each_lab.server())
    for field, path, query in [("game", "/leaderboard", dict(game="go")), ("limit", "/leaderboard", dict(limit=101)),
                               ("cursor", "/leaderboard", dict(cursor="x")), ("cursor", "/results", dict(cursor="R-1")),
                               ("cursor", "/results", dict(cursor="R1")), ("limit", "/results", dict(limit="ten")),
                               ("since", "/results", dict(since="2027-02-30")), ("game", "/results", dict(game="go")),
                               ("until", "/results", dict(until="2027-02-06T20:00:00")), ("player", "/players/%ff", {}),
                               ("table", "/tables/a%00b", {})]:
        assert (await site.refused(400, "GET", path, **query))["field"] == field
    for path, code in [("/players/nobody", "no_such_player"), ("/players/@", "no_such_player"),
                       ("/tables/none", "no_such_table"), ("/tables/none/replay", "no_such_table"),
                       ("/nothing", "unknown_type")]:
        assert (await site.refused(404, "GET", path))["code"] == code
    await site.refused(405, "PUT", "/tables")
    assert (await site.refused(400, "POST", "/tables", b"{"))["code"] == "bad_json"
    assert (await site.refused(400, "POST", "/tables", b'{"a":%b}' % (b"[" * 99 + b"]" * 99)))["reason"] == "too_deep"
    for size in (10_000, 100_000):
        await site.refused(413, "POST", "/tables", b" " * size)


async def test_only_public_reads_allow_other_origins(lab):
    server = await lab.server()
    site, anyone = await Api.of(server), Api(server.port)
    for method, path in [("GET", "/games"), ("HEAD", "/games"), ("GET", "/players/none"), ("OPTIONS", "/leaderboard")]:
        headers = (await anyone.request(method, path)).headers
        assert headers["Access-Control-Allow-Origin"] == "*"
    assert "authorization" not in headers["Access-Control-Allow-Headers"].lower()
    assert "Access-Control-Allow-Origin" not in (await site.request("GET", "/results")).headers
    await anyone.refused(405, "OPTIONS", "/results")


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_an_address_has_one_share_for_both_protocols(lab):
    server = await lab.server(no_rate_limit=None, work_rate="100/1h", http_rate="15/1h")
    client, anyone = await server.guest(), Api(server.port)
    statuses = [(await anyone.request("GET", "/tables/none/replay")).status for _ in range(10)]
    assert statuses == [404] * 9 + [429]
    assert (await client.refused("rate_limited", "replay", table="none"))["reason"] == "over_quota"
    assert [(await anyone.request("GET", "/games")).status for _ in range(6)] == [200] * 4 + [429] * 2
    await logged(server, "limit reached: http-rate")


@pytest.mark.own_setup("it starts its server behind a relay")
async def test_an_outage_is_a_503(lab):
    database, relay = await lab.postgres.new_database(), await lab.relay()
    server = await lab.prepare(database, database=database.url_through(relay.port)).start()
    site = await Api.of(server)
    relay.close()
    assert (await site.refused(503, "GET", "/results"))["code"] == "unavailable"
    await Api(server.port).get("/games")


async def test_the_feed_has_each_game_among_people_once(each_lab):
    server = await each_lab.server()
    site = await Api.of(server)
    _, start = await site.results()
    alone = await server.guest()
    await alone.ask("create", mode="solo")
    await alone.ask("leave")
    clients = await private_game(server, game="thirteen")
    over = await finish(clients)
    await recorded(*clients)

    [result], cursor = await site.results(start)
    history = [(await client.ask("history"))["entries"][0] for client in clients]
    assert result == dict(
        table=over["table"], game="thirteen", mode="private", ranked=False, ended_at=history[0]["ended_at"],
        reason=over["reason"], tournament=None, round=None, metadata=None,
        standings=[dict(player=client.id, external_id=None, name=f"Guest {client.seat}", bot=False, left=None,
                        **{key: entry[key] for key in ("seat", "score", "rank", "won")})
                   for client, entry in zip(clients, history)])
    await server.crash_and_restart()
    assert await site.results(cursor) == ([], cursor)


async def test_filters_page_through_a_long_log(each_lab):
    server = await each_lab.server()
    site = await Api.of(server)
    await log_results(server, [client.id for client in await guests(server)], 1, 7000)
    await server.execute("UPDATE game_results SET ended_at = 3000000 WHERE number = 6500")  # It was stored late.

    async def numbers(**query):
        entries, cursor = await site.results(limit=7, **query)
        assert cursor == "R7000"
        return [int(entry["table"][2:]) for entry in entries]
    span = dict(since="1970-01-01T08:50:00+08:00", until="1970-01-01T00:50:20Z")
    assert await numbers(**span) == [*range(3000, 3020), 6500]
    assert await numbers(**span, game="weiqian") == [*range(3001, 3020, 2)]
    assert await numbers(until="1970-01-01T00:00:03.5Z") == [1, 2, 3]
    assert await numbers(since="1970-01-02") == []
    assert await numbers(cursor="R6990", game="thirteen") == [*range(6992, 7001, 2)]


async def test_csv_is_one_file_however_long(each_lab):
    server = await each_lab.server()
    site = await Api.of(server)
    await log_results(server, [client.id for client in await guests(server)], 1, 1500)
    rows = rows_in(await site.request("GET", "/results", headers=CSV))
    assert [(row["table"], row["seat"]) for row in rows] == [(f"t_{n}", seat) for n in range(1, 1501) for seat in "01"]
    assert (rows[1]["score"], rows[1]["won"], rows[1]["left"]) == ("-50", "false", "")
    part = await site.request("GET", "/results", headers=CSV, cursor=rows[1]["cursor"], limit=600)
    assert rows_in(part) == rows[2:1202]
    assert rows_in(await site.request("GET", "/results", headers=CSV, cursor=rows[-1]["cursor"])) == []
    await site.ask("GET", "/results", headers={"Accept": "text/csv;q=0.5, application/json"})

    def without_chunks():
        with socket.create_connection(("127.0.0.1", server.port)) as link, link.makefile("rb") as stream:
            link.sendall(f"GET /api/v1/results HTTP/1.0\r\nAuthorization: Bearer {site.key}\r\n"
                         "Accept: text/csv\r\n\r\n".encode())
            return stream.read().partition(b"\r\n\r\n")[2]
    assert await asyncio.to_thread(without_chunks) == (await site.request("GET", "/results", headers=CSV)).content


async def test_names_stay_text_in_a_spreadsheet(lab):
    server = await lab.server()
    site, names = await Api.of(server), ['金花, "阿鹏"', "=1+1", "@SUM(A1)", "a;=2"]
    players = [member(f"-{number}", name) for number, name in enumerate(names)]
    opened = await site.table([*players, *ids(await server.guest())], metadata={"轮": 1})
    await site.ask("DELETE", f"/tables/{opened['table']}")
    response = await site.request("GET", "/results", headers=CSV)
    rows = rows_in(response)
    assert [row["name"] for row in rows] == ['金花, "阿鹏"', "'=1+1", "'@SUM(A1)", "a;=2", "Guest"]
    assert (rows[0]["external_id"], rows[0]["metadata"]) == ("'-0", '{"轮":1}') and b'"a;=2"' in response.content


@pytest.mark.own_setup("it is about one process")
async def test_the_thread_that_exports_gives_way_to_the_loop(lab):
    server = await lab.server()
    await (await server.guest()).ask("stats")  # So that thread has begun.
    pid = server.process.pid
    niceness = {name.read_text().strip(): os.getpriority(os.PRIO_PROCESS, int(name.parent.name))
                for name in Path(f"/proc/{pid}/task").glob("*/comm")}
    loop = os.getpriority(os.PRIO_PROCESS, pid)
    assert (niceness["reads"], niceness["journal"]) == (min(loop + 10, 19), loop)
