"""Village rules: ruleset files, from the operator's check to the stored game."""
import hashlib
import re

import pytest

from harness.basics import ROOT, run_server
from harness.moves import RABBIT, finish, local_game, recorded, throw
from verify import verify

BUNDLED = ROOT / "games/weiqian/rulesets"
VILLAGE = (BUNDLED / "short.toml").read_text().replace('id = "short"', 'id = "xizhou"')
RICHER = VILLAGE.replace("columns = 2\n", "columns = 3\n")
OWN_FUJIAN = 'format = 1\ngame = "thirteen"\nid = "fujian"\nname = "Ours"\n'


@pytest.fixture
def village(tmp_path):
    (tmp_path / "村规 files").mkdir()
    file = tmp_path / "村规 files/Xizhou.TOML"
    file.write_text(VILLAGE)
    return file


def test_check_ruleset_prints_the_odds_and_reads_a_windows_file_the_same(village):
    village.write_text((BUNDLED / "dali.toml").read_text())
    report = run_server("check-ruleset", village)
    assert "134 sticks, 528 columns" in report and "miss 9600, sweep 5, grand slam 1" in report
    assert "Mean game length: 21" in report
    village.write_bytes(b"\xef\xbb\xbf" + village.read_bytes().replace(b"\n", b"\r\n"))
    assert run_server("check-ruleset", village) == report


@pytest.mark.parametrize("right, wrong", [("sticks = 1\ncolumns = 64", "stciks = 1\ncolumns = 64"),
                                          ('shows = ["44444"]', 'shows = ["44447"]'),
                                          ("columns = 64", "columns = ")])
def test_a_faulty_ruleset_is_refused_with_its_line_by_the_check_and_at_the_start(village, right, wrong):
    village.write_text(VILLAGE.replace(right, wrong, 1))
    line = VILLAGE[:VILLAGE.index(right)].count("\n") + 1
    for words in (["check-ruleset", village], ["--rulesets", village.parent, "--port=0", "--data-dir", village.parent]):
        [complaint] = run_server(*words, status=1).splitlines()
        assert village.name in complaint and f"line {line}" in complaint


def test_a_ruleset_cannot_take_the_id_of_the_default_or_of_another_file(village):
    start = ["--rulesets", village.parent, "--port=0", "--data-dir", village.parent]
    village.write_text(VILLAGE.replace("xizhou", "dali"))
    for words in (["check-ruleset", village], start):
        assert "already has a ruleset `dali`" in run_server(*words, status=1)
    for file in (village, village.with_name("other.toml")):
        file.write_text(OWN_FUJIAN)
    assert "already has a ruleset `fujian`" in run_server(*start, status=1)
    assert "already has a ruleset `fujian`" in run_server("check-ruleset", village, *start, status=1)
    assert "other.toml has this `id` too" in run_server("check-ruleset", village)


def test_the_check_lets_a_new_edition_replace_the_file_of_its_name_and_no_other(village, tmp_path):
    for name, status, said in [(village.name, 0, "is a valid"), ("copy.toml", 1, "already has a ruleset `xizhou`")]:
        (tmp_path / name).write_text(VILLAGE + "# Edited.\n")
        assert said in run_server("check-ruleset", tmp_path / name, "--rulesets", village.parent, status=status)
    assert "a server skips it" in run_server("check-ruleset", village.rename(village.with_suffix(".toml.txt")))


async def test_a_file_from_before_its_id_was_built_in_takes_that_place(lab, village):
    village.write_text(OWN_FUJIAN)
    assert "takes the place of the built-in `fujian`" in run_server("check-ruleset", village)
    client = await (await lab.server(rulesets=village.parent)).guest()
    assert [entry["id"] for entry in client.welcome["server"]["rulesets"]].count("fujian") == 1
    table = await client.ask("create", mode="solo", game="thirteen", ruleset="fujian")
    assert table["ruleset"]["hash"] == hashlib.sha256(OWN_FUJIAN.encode()).hexdigest()


@pytest.mark.parametrize("text, advice", [
    ('format = 2\nid = "a"\nname = "A"\nhands = 2', 'add `game = "thirteen"`'),
    ('format = 2\nid = "a"\nname = "A"\nhands = 0', "names no `game`, so it is read as weiqian"),
    ('format = 2\nname = { en = "A", zh = “泉州” }', 'line 2: .*if `“` is meant as `"`'),
    ('format = 2\nshot = { times = 2， plus = 1 }\n', "line 2: .*if `，` is meant as `,`")])
def test_the_check_names_a_forgotten_game_and_chinese_punctuation(village, text, advice):
    village.write_text(text)
    assert re.search(advice, run_server("check-ruleset", village, status=1))


async def test_a_game_keeps_its_ruleset_whatever_happens_to_the_file(each_lab, village):
    server = await each_lab.server(rulesets=village.parent)
    client = await server.guest()
    assert {entry["id"] for entry in client.welcome["server"]["rulesets"]} == {
        "dali", "short", "xizhou", "standard", "fujian", "two_four"}
    await local_game(client, ruleset="xizhou", script=dict(throws=[RABBIT]))
    played_by = client.table["ruleset"]
    assert played_by["hash"] == hashlib.sha256(VILLAGE.encode()).hexdigest()

    await server.stop()
    village.write_text(RICHER)
    client = await (await server.start()).again(client)
    assert (await client.ask("rules", ruleset="xizhou"))["ruleset"]["hash"] != played_by["hash"]
    assert (await client.ask("rules", table=client.table["table"]))["ruleset"] == played_by
    assert (await throw([client]))[0]["columns"] == 2
    await finish([client])
    await recorded(client)

    await server.stop()
    village.unlink()
    client = await (await server.start()).again(client)
    await client.refused("bad_request", "create", mode="solo", ruleset="xizhou")
    replay = await client.ask("replay", table=client.table["table"])
    assert replay["ruleset"] == played_by | {"source": VILLAGE}
    with pytest.raises(ValueError, match="script"):
        verify(replay)


async def test_the_rule_books_need_no_sign_in(lab):
    client = await (await lab.server()).connect()
    book = await client.ask("rules")
    assert book["ruleset"]["id"] == "dali" and book["odds"]["second_throw"] == 31_030
    assert sum(animal["sticks"] * animal["columns"] for animal in book["animals"]) == 528
    assert (await client.ask("rules", ruleset="short"))["ruleset"]["id"] == "short"
    assert sum(kind["hands"] for kind in (await client.ask("rules", game="thirteen"))["kinds"]) == 2_598_960
