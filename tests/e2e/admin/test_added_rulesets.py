"""Rulesets that staff check, add, choose and remove through the admin API."""
import hashlib
import re

import pytest

from harness.api import AdminApi, member
from harness.basics import ROOT, until
from harness.cluster import Cluster
from harness.moves import RABBIT, local_game, logged, ranked_game, throw

pytestmark = pytest.mark.own_setup("one test here has three nodes, and the others read one server's log")

DALI, SHORT = ((ROOT / f"games/weiqian/rulesets/{name}.toml").read_text() for name in ("dali", "short"))
TEAHOUSE = SHORT.replace('id = "short"', 'id = "teahouse"') + "# 茶馆\n"
EDITED = TEAHOUSE + "# Edited.\n"
RULESETS = "/admin/rulesets"


async def offered(server):
    """Weiqian's, as a new client finds them."""
    return [rules["id"] for rules in (await server.guest()).welcome["server"]["catalog"][0]["rulesets"]]


async def choose(api, ruleset):
    await api.ask("PUT", "/admin/default-rulesets/weiqian", dict(ruleset=ruleset))


async def test_a_ruleset_is_added_made_the_default_kept_and_removed(each_lab):
    server = await each_lab.server(admin_port=0)
    api = await AdminApi.of(server)
    added = await api.ask("POST", RULESETS, TEAHOUSE.encode())
    assert (added["id"], added["origin"], added["default"], added["ranked"]) == ("teahouse", "added", False, False)
    assert await offered(server) == ["dali", "short", "teahouse"]
    await choose(api, "teahouse")
    assert await offered(server) == ["teahouse", "dali", "short"]
    await logged(server, "rulesets of weiqian: teahouse (added, default), dali, short")

    await server.crash_and_restart()
    api, client = api.through(server), await server.guest()
    await local_game(client, script=dict(throws=[RABBIT]))
    assert client.table["ruleset"]["hash"] == added["hash"]
    assert (await ranked_game(server))[0].table["ruleset"]["id"] == "dali"
    for ranked, ruleset in [(True, "dali"), (False, "teahouse")]:
        table = await api.table([member(f"{name}{ranked}") for name in "ab"], ranked=ranked)
        assert (await api.get(f"/tables/{table['table']}"))["ruleset"]["id"] == ruleset

    printed = await server.command("admin", "tournament", "create", "Cup", players_url="https://games.test")
    [code] = re.findall(r" https://games.test/#enter/(\w+)", printed)
    assert "teahouse" in str(await api.get(f"/tournaments/{code}"))

    await api.ask("DELETE", f"{RULESETS}/weiqian/teahouse")
    assert await offered(server) == ["dali", "short"]
    await throw([client], 1)
    assert (await api.refused(404, "DELETE", f"{RULESETS}/weiqian/teahouse"))["reason"] == "no_such_ruleset"
    await api.refused(404, "DELETE", f"{RULESETS}/weiqian/short")
    await api.ask("POST", RULESETS, TEAHOUSE.encode())
    assert await offered(server) == ["dali", "short", "teahouse"], "it is not the default again"
    assert [action for action, details in await api.audited("action", "details")
            if details == dict(game="weiqian", ruleset="teahouse")] == [
        "ruleset_added", "default_ruleset_chosen", "ruleset_removed", "ruleset_added"]


async def test_a_file_is_read_however_it_was_saved_or_refused_with_its_line(lab):
    api = await AdminApi.of(await lab.server(admin_port=0))
    windows = b"\xef\xbb\xbf" + TEAHOUSE.replace("\n", "\r\n").encode()
    verdict = await api.ask("POST", f"{RULESETS}/check", windows)
    assert verdict["valid"] and verdict["hash"] == hashlib.sha256(TEAHOUSE.encode()).hexdigest()
    assert verdict["replaces"] is None and "throws" in verdict["report"]
    assert (await api.ask("POST", f"{RULESETS}/check", (TEAHOUSE + "# Long.\n" * 900 + "#" * 9000).encode()))["valid"]

    first_chinese = next(number for number, line in enumerate(TEAHOUSE.splitlines(), 1) if not line.isascii())
    for content, line, cause in [(("colour = 1\n" + TEAHOUSE).encode(), 1, "colour"),
                                 (TEAHOUSE.encode("gb18030"), first_chinese, "UTF-8"),
                                 (TEAHOUSE.encode("utf-16"), None, "save it as UTF-8"),
                                 (b"#" * 40_000, None, "longer than"), (b"", None, "format")]:
        fault = (await api.ask("POST", f"{RULESETS}/check", content))["fault"]
        assert (fault["reason"], fault["line"]) == ("bad_ruleset", line) and cause in fault["detail"], fault
        assert re.search("[一-鿿]", fault["detail_zh"]), fault
        refusal = await api.refused(400, "POST", RULESETS, content)
        assert refusal["reason"] == "bad_ruleset" and fault["detail"] in refusal["detail"]
    assert {entry["origin"] for entry in (await api.get(RULESETS))["rulesets"]} == {"built_in"}
    for game, ruleset, reason in [("chess", "dali", "unknown_game"), ("weiqian", "fujian", "unknown_ruleset")]:
        refusal = await api.refused(400, "PUT", f"/admin/default-rulesets/{game}", dict(ruleset=ruleset))
        assert refusal["reason"] == reason


async def test_nothing_is_replaced_unasked_and_the_ranked_ruleset_never(lab):
    server = await lab.server(admin_port=0)
    api = await AdminApi.of(server)
    added = await api.ask("POST", RULESETS, TEAHOUSE.encode())
    assert await api.ask("POST", RULESETS, TEAHOUSE.encode()) == added
    for text, origin in [(EDITED, "added"), (SHORT + "# Ours.\n", "built_in")]:
        assert (await api.ask("POST", f"{RULESETS}/check", text.encode()))["replaces"] == origin
        assert (await api.refused(409, "POST", RULESETS, text.encode()))["reason"] == "ruleset_exists"
        entry = await api.ask("POST", RULESETS, text.encode(), replace="true")
        book = await (await server.guest()).ask("rules", ruleset=entry["id"])
        assert book["ruleset"]["hash"] == hashlib.sha256(text.encode()).hexdigest()
    await api.ask("DELETE", f"{RULESETS}/weiqian/short")
    assert {entry["id"]: entry["origin"] for entry in (await api.get(RULESETS))["rulesets"]}["short"] == "built_in"

    other_dali = (DALI + "# Ours.\n").encode()
    assert (await api.ask("POST", f"{RULESETS}/check", other_dali))["fault"]["reason"] == "ruleset_id_taken"
    assert (await api.refused(409, "POST", RULESETS, other_dali, replace="true"))["reason"] == "ruleset_id_taken"


async def test_a_file_beats_an_added_ruleset_and_nothing_in_the_database_stops_the_server(lab):
    (lab.folder / "rules").mkdir()
    server = await lab.server(admin_port=0, rulesets=lab.folder / "rules")
    api = await AdminApi.of(server)
    await api.ask("POST", RULESETS, TEAHOUSE.encode())
    (lab.folder / "rules/TEAHOUSE.TOML").write_text(EDITED)
    (lab.folder / "rules/village.toml.txt").write_text(EDITED)
    await server.execute("INSERT INTO added_rulesets VALUES ('weiqian', 'later', 'hash', 'format = 99')")
    await server.crash_and_restart()
    assert "rulesets of weiqian: dali (default), short, teahouse (file)" in server.log
    assert f"warning skipped {lab.folder}/rules/village.toml.txt" in server.log
    assert "warning skipped the added ruleset teahouse" in server.log
    api = api.through(server)
    assert [entry["id"] for entry in (await api.get(RULESETS))["skipped"]] == ["later", "teahouse"]
    assert (await api.refused(409, "POST", RULESETS, TEAHOUSE.encode(), replace="true"))["reason"] == "ruleset_id_taken"

    (lab.folder / "rules/TEAHOUSE.TOML").unlink()
    await server.reload()
    await logged(server, "teahouse (added)")
    await api.ask("DELETE", f"{RULESETS}/weiqian/later")
    assert (await api.get(RULESETS))["skipped"] == []


async def test_every_node_offers_what_one_was_given(lab):
    cluster = await Cluster(lab).start(admin_port=0)
    api = await AdminApi.of(cluster.nodes[0])
    await api.ask("POST", RULESETS, TEAHOUSE.encode())
    await choose(api.through(cluster.nodes[1]), "teahouse")
    for node in cluster.nodes:
        await until(lambda: "teahouse (added, default)" in node.log, "the node to hear of it")
        assert await offered(node) == ["teahouse", "dali", "short"]
    assert (await cluster.match([await cluster.guest(), await cluster.guest()]))[0].table["ruleset"]["id"] == "dali"


async def test_added_rulesets_move_to_postgresql_with_the_rest(lab):
    old = await lab.server(admin_port=0)
    api = await AdminApi.of(old)
    await api.ask("POST", RULESETS, TEAHOUSE.encode())
    await choose(api, "teahouse")
    await old.stop()
    new = lab.prepare(await lab.postgres.new_database(), data_dir=old.data_dir)
    await new.command("import")
    assert await offered(await new.start()) == ["teahouse", "dali", "short"]
