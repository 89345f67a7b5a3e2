"""Tournaments, as their entrants, their organiser and the big screen meet them."""
import csv
import io
import json
import re
import time

import pytest

from harness.actors.evening import TINY, Evening, with_tiny_rules
from harness.actors.site import Site
from harness.api import Api, ids, member
from harness.basics import until
from harness.moves import begin, guests, set_hands


async def entered(server, api, count, **settings):
    """The path of a new tournament, and its entrants."""
    created = await api.ask("POST", "/tournaments", dict(name="Cup", break_ms=None) | settings)
    clients = await guests(server, count)
    for client in clients:
        await client.ask("enter_tournament", code=created["code"].lower())
    return f"/tournaments/{created['tournament']}", clients


async def audits_ends(server, name, numbers):
    entries = await server.rows("SELECT details FROM audit_log WHERE action = 'table_adjudicated' ORDER BY id")
    assert [json.loads(entry["details"]) for entry in entries] == [
        dict(tournament=name, round=1, number=number) for number in numbers]


async def seated(*clients):
    for client in clients:
        while "tournament" not in await client.expect("table"):
            pass


@pytest.mark.parametrize("settings", [dict(TINY, table_size=3), dict(TINY, format="swiss", rounds=2, table_size=2),
                                      dict(game="thirteen", advance=2)], ids=["knockout", "swiss", "cards"])
async def test_an_evening_is_played_by_the_rules(each_lab, settings):
    site = await Site(each_lab).start()
    server = await each_lab.server(**with_tiny_rules(each_lab), **site.webhook_settings())
    api = await Api.of(server)
    async with Evening(api, [server], 7, **settings) as evening:
        assert (await Api(api.port).get(evening.path))["secret"] is None
        await evening.start()
    document = await evening.audit()
    assert not any(own["left"] for each in document["draw"] for table in each["tables"] for own in table["results"])

    [request] = await until(lambda: [each for each in site.requests if "tournament.finished" in each["body"]],
                            "the webhook")
    standings = (await api.get(f"{evening.path}/standings"))["entries"]
    assert site.verified(request)["data"] == dict(tournament=document["tournament"], name="中秋 Cup", status="over",
                                                  standings=standings)
    order = [(entry["rank"], -entry["score"]) for entry in standings]
    assert order == sorted(order)
    if settings.get("format") == "swiss":
        margins = dict.fromkeys(document["entrants"], 0)
        for table in (table for each in document["draw"] for table in each["tables"]):
            scores = [own["score"] for own in table["results"]]
            for player, score in zip(table["players"], scores):
                margins[player] += score - sum(scores) / len(scores)
        assert {entry["player"]: entry["tiebreak"] for entry in standings} == pytest.approx(margins)
        for flags in [], ["--csv"]:
            printed = await server.command("admin", "tournament", "standings", document["tournament"], *flags)
            assert "tiebreak" in printed.lower()
    assert evening.phones[0].news["champions"] == [entry["name"] for entry in standings if entry["rank"] == 1]


async def test_an_entrant_who_asks_something_as_the_round_is_drawn_is_answered_and_seated(lab):
    """On three nodes, two of them read an unasked `moved` while they wait for a reply."""
    server = await lab.server()
    api = await Api.of(server)
    path, clients = await entered(server, api, 3)
    await api.ask("POST", f"{path}/start", {})

    async def all_seated():
        for client in clients:
            await client.ask("ping")
        return all(client.table for client in clients)
    await until(all_seated, "the table")
    assert sorted(client.seat for client in clients) == [0, 1, 2]


async def test_an_entrant_who_comes_to_their_table_after_a_call_off_is_told_of_it(lab):
    """On three nodes, two of them follow `moved` when the tournament has already ended."""
    server = await lab.server()
    api = await Api.of(server)
    path, clients = await entered(server, api, 3)
    await api.ask("POST", f"{path}/start", {})
    await server.metric_reaches(1, "tournament_tables")
    await api.ask("DELETE", path)
    for client in clients:
        await client.expect("tournament", status="cancelled")


async def test_the_big_screen_needs_no_key_and_the_organiser_ends_a_slow_table(lab):
    server = await lab.server()
    api, screen = await Api.of(server), Api(server.port)
    path, clients = await entered(server, api, 6, game="thirteen", table_size=2)
    shown = await screen.get(f"{path}/progress")
    assert (shown["entrants"], shown["rounds"], shown["latest"][:2]) == (6, 3, ["Guest 5", "Guest 4"])
    assert await screen.get(f"/tournaments/{shown['code']}/progress") == shown
    await screen.refused(401, "POST", f"{path}/start", {})

    await api.ask("POST", f"{path}/start", {})
    await seated(*clients)
    assert (await api.refused(409, "POST", f"{path}/start", {}))["reason"] == "round_in_play"
    await begin(*clients)
    tables = (await screen.get(f"{path}/progress"))["tables"]
    assert [table["playing"] for table in tables] == [True] * 3
    assert (await screen.get(f"/tables/{tables[0]['table']}"))["state"]["cards"] is None
    first = await screen.get(f"{path}/tables", limit=2)
    rest = await screen.get(f"{path}/tables", cursor=first["next"])
    assert [table["number"] for table in first["entries"] + rest["entries"]] == [1, 2, 3] and rest["next"] is None

    for table in tables:
        await api.ask("POST", f"/tables/{table['table']}/end")
        assert (await api.result_of(table["table"]))["reason"] == "adjudicated"
    await audits_ends(server, "Cup", [1, 2, 3])
    assert (await api.refused(409, "POST", f"/tables/{tables[0]['table']}/end"))["reason"] == "game_over"
    news = [await client.expect("tournament", round=1, tables_playing=0) for client in clients]
    assert sorted(each["you"]["status"] for each in news) == ["out"] * 3 + ["through"] * 3
    assert await api.ask("POST", f"{path}/start", dict(round=1)) == dict(tournament=shown["tournament"], round=1)

    other = await api.table([member("mei")], bots=1)
    assert (await api.refused(409, "POST", f"/tables/{other['table']}/end"))["reason"] == "not_a_tournament_table"


async def test_the_organiser_enters_renames_removes_and_calls_it_off(each_lab):
    server = await each_lab.server()
    api = await Api.of(server)
    path, _ = await entered(server, api, 0, entry="backend")
    ann, rude = await server.guest("Ann"), await server.guest("=Rude, very")
    added = await api.ask("POST", f"{path}/entrants", dict(players=ids(ann, rude) + [member("mei"), member("li")]))
    assert [player["name"] for player in added["players"]] == ["Ann", "=Rude, very", "Mei", "Li"]
    assert (await ann.expect("tournament"))["entrants"] == 4
    file = await api.request("GET", f"{path}/standings", headers={"Accept": "text/csv"})
    assert [row["name"] for row in csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))][1] == "'=Rude, very"
    assert "external_id" not in (await Api(api.port).get(f"{path}/standings"))["entries"][2]

    [found] = (await api.get(f"{path}/entrants", q="rUDE"))["entries"]
    assert await api.ask("POST", f"{path}/entrants/{rude.id}/rename", dict(name="Bo")) == found | dict(name="Bo")
    await api.ask("DELETE", f"{path}/entrants/external:li")
    await api.ask("POST", f"{path}/start", {})
    await seated(ann, rude)
    assert sorted(seat["name"] for seat in ann.table["seats"]) == ["Ann", "Bo", "Mei"]
    late = await api.refused(409, "POST", f"{path}/entrants", dict(players=[member("late")]))
    assert late["reason"] == "entry_closed" and await api.refused(404, "GET", "/players/external:late")

    await api.ask("DELETE", f"{path}/entrants/{rude.id}")
    assert (await ann.expect("left"))["seat"] == rude.seat
    await api.ask("DELETE", path)
    assert (await ann.expect("game_over"))["reason"] == "abandoned"
    await ann.expect("tournament", status="cancelled")
    assert (await api.get(path))["secret"]
    assert [entry["status"] for entry in (await api.get("/tournaments"))["entries"]] == ["cancelled"]
    for action in "tournament_created entrants_added entrant_removed tournament_started tournament_cancelled".split():
        assert await server.rows(f"SELECT 1 FROM audit_log WHERE action = '{action}'")


async def test_every_node_shows_how_each_table_stands_and_measures_the_round(lab):
    server = await lab.server()
    api = await Api.of(server)
    path, clients = await entered(server, api, 6, game="thirteen", table_size=2)
    await server.metric_reaches(6, "tournament_entrants")
    assert [await server.metric("tournaments", status=status) for status in ("open", "playing")] == [1, 0]
    await api.ask("POST", f"{path}/start", {})
    await seated(*clients)
    await begin(*clients)
    pair = [client for client in clients if client.table["table"] == clients[0].table["table"]]
    await set_hands(pair)
    scores = dict.fromkeys((client.id for client in clients), 0)
    overview = await pair[0].ask("overview")
    scores |= {client.id: overview["scores"][client.seat] for client in pair}

    async def is_up_to_date():
        seats = [seat for table in (await api.get(f"{path}/progress"))["tables"] for seat in table["players"]]
        return {seat["player"]: seat["score"] for seat in seats if seat["awaited"]} == scores
    await until(is_up_to_date, "every table's scores")
    await server.metric_reaches(3, "tournament_tables")
    assert [await server.metric("tournaments", status=status) for status in ("open", "playing")] == [0, 1]
    assert await server.metric("tournament_longest_round_seconds") > 0

    await api.ask("DELETE", path)

    async def nothing_is_left():
        return not any([await server.metric(f"tournament_{name}")
                        for name in ("entrants", "tables", "longest_round_seconds")])
    await until(nothing_is_left, "the metrics to fall")


async def test_only_staff_change_a_name_in_the_standings_of_somebody_who_has_left_or_finished(each_lab):
    server = await each_lab.server()
    api = await Api.of(server)
    path, (leaver, *finalists) = await entered(server, api, 3, game="thirteen")
    await api.ask("POST", f"{path}/start", {})
    await seated(leaver, *finalists)
    await leaver.ask("leave_tournament")
    await api.ask("POST", f"/tables/{finalists[0].table['table']}/end")
    champions = (await finalists[0].expect("tournament", status="over"))["champions"]
    await finalists[1].expect("tournament", status="over")

    async def names():
        file = await api.request("GET", f"{path}/standings", headers={"Accept": "text/csv"})
        return sorted(row["name"] for row in csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))
    for client in leaver, *finalists:
        await client.insist("rename", name="Rude")
    assert await names() == ["Guest 0", "Guest 1", "Guest 2"]
    assert (await api.get("/tournaments"))["entries"][0]["champions"] == champions

    await api.ask("POST", f"{path}/entrants/{leaver.id}/rename", dict(name="Ann"))
    await server.command("admin", "tournament", "rename", path.split("/")[-1], "Guest 1", "Bo")
    await server.command("admin", "rename", finalists[1].id, "Polite")
    assert await names() == ["Ann", "Bo", "Guest 2"]
    await server.command("admin", "rename", leaver.id, "Kim")
    await api.ask("DELETE", f"/players/{finalists[1].id}")
    assert await names() == ["(deleted)", "Bo", "Kim"]
    assert len(await server.rows("SELECT 1 FROM entrant_names")) == 2


async def test_a_game_alone_gives_way_and_one_with_others_forfeits(lab):
    server = await lab.server()
    api = await Api.of(server)
    path, (alone, busy, queued) = await entered(server, api, 3)
    await alone.ask("create", mode="solo")
    await busy.ask("create", mode="private")
    await queued.ask("queue")
    await api.ask("POST", f"{path}/start", {})
    await seated(alone, queued)
    assert [seat["player"] for seat in (await alone.snapshot())["seats"] if seat["left"]] == [busy.id]
    assert "tournament" not in await busy.snapshot()
    await begin(alone, queued)


async def test_bad_orders_are_refused_by_their_field_and_repeats_make_nothing(lab):
    api = await Api.of(await lab.server())
    for field, value in dict(name=" ", table_size=11, advance=10, format="league", break_ms=-1, prize=1).items():
        assert (await api.refused(400, "POST", "/tournaments", {"name": "Cup", field: value}))["field"] == field
    assert (await api.refused(404, "GET", "/tournaments/22222222"))["code"] == "no_such_tournament"

    order, key = dict(name="A name that is longer than any player's may be"), {"Idempotency-Key": "once"}
    created = await api.ask("POST", "/tournaments", order, key)
    assert await api.ask("POST", "/tournaments", order, key) == created
    path = f"/tournaments/{created['tournament']}"
    assert (await api.refused(409, "POST", f"{path}/start", {}))["reason"] == "too_few_entrants"
    estimate = await api.get(f"{path}/estimate", entrants=300)
    assert estimate["tables"] == [30, 3, 1] and estimate["duration_ms"] > estimate["game_ms"] > 60_000
    assert await api.ask("POST", "/tournament-estimates", dict(entrants=300)) == estimate

    newer = await api.ask("POST", "/tournaments", order)
    first = await api.get("/tournaments", limit=1)
    rest = await api.get("/tournaments", cursor=first["next"])
    assert [each["code"] for each in first["entries"] + rest["entries"]] == [newer["code"], created["code"]]


async def test_the_commands_run_an_evening(each_lab):
    server = await each_lab.server()

    async def organiser(*words, **options):
        return await server.command("admin", "tournament", *words, **options)

    printed = await organiser("create", "中秋", "--table-size=2", "--break=manual", "--ruleset=short", "--entrants=5")
    assert re.search(r"with 5 entrants: 3 rounds \(tables: 2, 1, 1\), about \d+ minutes", printed)
    [code] = re.findall(r"#enter/(\w+)", printed)
    clients = [await server.guest(name) for name in ("Ann", "@Bo", "Twin", "Twin")]
    for client in clients:
        await client.ask("enter_tournament", code=code)
    assert f"{clients[3].id}  entrant 4 of 4" in await organiser("remove", code, "Twin", status=1)
    await organiser("remove", code, clients.pop().id)
    await organiser("rename", code, "Ann", "金花")
    assert (await clients[0].expect("renamed"))["player"]["name"] == "金花"
    assert (await clients[0].refused("already_playing", "rename", name="Ann"))["reason"] == "in_tournament"
    assert re.search(r"waiting +- +金花", await organiser("entrants", code))
    assert "with 3 entrants: 2 rounds" in await organiser("show", code)

    assert "1 table and 1 bye" in await organiser("start", code)
    assert "begun already" in await organiser("start", code, "--round=1")
    assert "still being played" in await organiser("start", code, status=1)
    assert "1 table still playing" in await organiser("show", code)
    await organiser("end-table", code, "1")
    await clients[0].expect("tournament", round=1, tables_playing=0)
    await audits_ends(server, "中秋", [1])
    assert (await Api(server.port).get(f"/tournaments/{code}/progress"))["byes_drawn"] == 1
    assert "table 1 has finished already" in await organiser("end-table", code, "1", status=1)
    assert "round 1 has no table 2" in await organiser("end-table", code, "2", status=1)
    await organiser("start", code)
    await clients[0].expect("tournament", round=2, final=True)
    await organiser("cancel", code)
    await clients[0].expect("tournament", status="cancelled")
    assert re.search(rf"{code} +cancelled +2 +3 ", await organiser("list"))
    rows = csv.DictReader(io.StringIO(await organiser("standings", code, "--csv")))
    assert sorted(row["name"] for row in rows) == ["'@Bo", "Twin", "金花"]
    assert "金花" in await organiser("standings", code)
    await clients[0].ask("rename", name="Ann")


async def test_an_expired_token_leads_back_to_a_tournament_until_it_is_left(lab):
    site = await Site(lab).start()
    server = await lab.server(**site.secret_settings(), no_guests=True)
    created = await (await Api.of(server)).ask("POST", "/tournaments", dict(name="Cup"))
    mei = await server.connect()
    await mei.insist("hello", jwt=site.jwt())
    await mei.ask("enter_tournament", code=created["code"])
    await server.execute(f"UPDATE tokens SET expires_at = {int(time.time())}")
    back = await server.again(mei)
    assert back.welcome["tournament"] == (await back.expect("tournament"))["tournament"] == created["tournament"]
    await back.ask("leave_tournament")
    await (await server.connect()).refused("bad_token", "hello", token=mei.token)


async def test_an_entrant_is_not_pruned_and_one_who_is_erased_leaves_no_name(each_lab):
    server = await each_lab.server()
    api = await Api.of(server)
    path, (stays, erased) = await entered(server, api, 2)
    await api.ask("DELETE", f"/players/{erased.id}")
    await stays.expect("tournament", entrants=1, remaining=1)
    idle = await server.guest()
    await server.stop_and_disconnect()
    await server.execute("UPDATE players SET seen_at = 0")
    await server.command("prune", "--guests=30d")
    await server.start()
    await api.refused(404, "GET", f"/players/{idle.id}")
    entrants = (await api.get(f"{path}/entrants"))["entries"]
    assert [entry["name"] for entry in entrants] == ["Guest 0", "(deleted)"]
