"""The operator's commands, against a running server."""
import os
import pwd
import re

import pytest

from harness import moves
from harness.basics import until
from harness.moves import PASSWORD

USER = f"(?:.+ as )?{pwd.getpwuid(os.geteuid()).pw_name}"


async def listed_tables(server):
    heading, *lines = (await server.command("admin", "tables")).splitlines()
    return [dict(zip(heading.split(), line.split())) for line in lines if line.startswith("t_")]


async def test_lists_tables_and_ends_one_with_no_result(each_lab):
    server = await each_lab.server()
    assert await listed_tables(server) == []
    ranked = await moves.ranked_game(server)
    private = await moves.private_game(server, game="thirteen")
    first, second = await listed_tables(server)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", first.pop("OPENED"))
    assert set(first.pop("PLAYERS").split(",")) == {client.id for client in ranked}
    assert first == dict(TABLE=ranked[0].table["table"], GAME="weiqian", MODE="online", CODE="-")
    assert (second["GAME"], second["CODE"]) == ("thirteen", private[0].table["code"])

    assert (await server.command("admin", "tables")).endswith(" (Guest 0, Guest 1)\n")

    assert "has ended with no result" in await server.command("admin", "end-table", f" {first['TABLE']} ")
    for client in ranked:
        await client.expect("game_over", reason="abandoned", standings=[])
        await moves.recorded(client)
        assert await moves.totals(client) == (0, 0)
    assert await listed_tables(server) == [second]
    assert "no live table" in await server.command("admin", "end-table", first["TABLE"], status=1)
    await moves.match(ranked)  # Nobody has a cooldown.


async def test_ban_forfeits_the_seat_and_lasts_until_unban(each_lab):
    server = await each_lab.server()
    cheat, other = await moves.account(server, "Cheat"), await server.guest()
    await moves.begin(*await moves.match([cheat, other]))
    assert cheat.id in await server.command("admin", "ban", "CHEAT")
    assert await cheat.close_code() == 1008
    await other.expect("game_over", reason="last_seat")
    await moves.logged(server, f"player={cheat.id} forfeit: banned")
    await moves.recorded(other)
    door = await server.connect()
    await door.refused("banned", "hello", token=cheat.token)
    await door.refused("banned", "login", username="cheat", password=PASSWORD)

    await server.command("admin", "unban", cheat.id)
    assert await moves.totals(await server.again(cheat)) == (0, 1)


async def test_a_name_that_several_have_shows_enough_to_choose_by(each_lab):
    server = await each_lab.server()
    owner, host, _ = await moves.account(server, "ming"), await server.guest("小明"), await server.guest("小红")
    await owner.ask("rename", name="王小明")
    code = (await host.ask("create", mode="private"))["code"]
    heading, *rows, advice = (await server.command("admin", "ban", "小明", status=1)).splitlines()
    assert heading.split() == ["PLAYER", "LAST", "VISIT", "TABLE", "USERNAME", "NAME"] and "give their id" in advice
    assert [row.split()[:1] + row.split()[2:] for row in rows] == [[host.id, code, "-", "小明"],
                                                                   [owner.id, "-", "ming", "王小明"]]
    assert (await server.command("admin", "players", "小明")).splitlines() == [heading, *rows]

    await server.command("admin", "ban", host.id, "--note", "骂人")
    assert re.search(rf"\n{host.id} .* 小明  \[banned \S+ by {USER}: 骂人\]\n$", await server.command("admin", "bans"))
    assert re.fullmatch(rf'\S+Z +{USER} +command +player_banned +{host.id} \(小明\) {{"note":"骂人"}}',
                        (await server.command("admin", "audit")).splitlines()[-1])


async def test_a_table_is_started_and_ended_by_its_code(each_lab):
    server = await each_lab.server()
    host = await server.guest()
    table = await host.ask("create", mode="private")
    assert "a game needs 2 seats" in await server.command("admin", "start-table", table["code"], status=1)
    assert "has started" in await server.command("admin", "start-table", table["code"].lower(), "--bots=1")
    await moves.begin(host)
    assert table["table"] in await server.command("admin", "end-table", table["code"])
    await host.expect("game_over", reason="abandoned")


async def test_the_notice_the_door_and_the_words_are_set_with_no_server_and_last(each_lab):
    server = await each_lab.server()
    known = await server.guest()
    await server.stop()
    await server.command("admin", "notice", "--pin", "今晚开赛")
    assert "closed" in await server.command("admin", "door", "close")
    await server.command("admin", "forbid", "笨蛋，idiot")
    await server.command("admin", "forbid", "-", stdin="fool\r\n\nbad egg\n")
    await server.command("admin", "allow", "FOOL")
    assert (await server.command("admin", "words")).splitlines() == ["bad egg", "idiot", "笨蛋"]
    await server.start()
    await moves.logged(server, "audit: door_closed by ")

    known, newcomer = await server.again(known), await server.connect()
    await known.expect("notice", text="今晚开赛", pinned=True)
    assert (await newcomer.refused("not_allowed", "hello", name="New"))["reason"] == "door_closed"
    assert (await known.refused("bad_request", "rename", name="大 笨 蛋"))["reason"] == "name_forbidden"
    assert "今晚开赛" in await server.command("admin", "unpin")
    await known.expect("notice_withdrawn")
    assert server.log.count("audit: door_closed") == 1


async def test_rename_reaches_the_table_and_its_replay(each_lab):
    server = await each_lab.server()
    rude, other = await moves.private_game(server, script={"throws": [moves.SWEEP]})
    name = "阿鹏 O'Neil \"$1\""
    await server.command("admin", "rename", rude.id, f"  {name} ")
    while (await other.expect("seats"))["seats"][rude.seat]["name"] != name:
        pass
    await moves.finish([rude, other])
    await moves.recorded(rude)
    await server.command("admin", "rename", other.id, "金花")
    replay = await other.ask("replay", table=other.table["table"])
    assert [seat["name"] for seat in replay["seats"]] == [name, "金花"]
    assert (await server.again(rude)).welcome["player"]["name"] == name


async def test_reset_password_signs_the_player_out_everywhere(each_lab):
    server = await each_lab.server()
    owner = await moves.account(server, "金花")
    printed = (await server.command("admin", "reset-password", "金花")).split()[-1]
    assert await owner.close_code() == 1008
    phone = await server.connect()
    await phone.refused("bad_token", "hello", token=owner.token)
    await phone.refused("bad_login", "login", username="金花", password=PASSWORD)
    await phone.ask("login", username="金花", password=printed)
    assert phone.id == owner.id

    chosen = "my own 口令"
    assert chosen not in await server.command("admin", "reset-password", owner.id, "--password-stdin",
                                              stdin=chosen + "\r\n")
    assert await phone.close_code() == 1008
    laptop = await server.connect()
    await laptop.ask("login", username="金花", password=chosen)
    stored = str(await server.rows("SELECT * FROM players JOIN tokens ON player = id"))
    assert "$argon2id$" in stored and chosen not in stored and laptop.token.split(".")[1] not in stored


async def test_notice_reaches_everyone_who_is_connected_once(each_lab):
    server = await each_lab.server()
    clients = await moves.guests(server)
    text = "今晚 22:00 重启 <b>'now'</b>"
    await server.command("admin", "notice", text)
    for client in clients:
        assert (await client.expect("notice"))["text"] == text
    await server.crash_and_restart()
    client = await server.again(clients[0])
    await server.command("admin", "notice", "back")
    assert (await client.expect("notice"))["text"] == "back"


async def test_orders_given_while_the_server_is_down_hold_when_it_is_back(each_lab):
    server = await each_lab.server()
    ended = await moves.ranked_game(server)
    banned, other = await moves.ranked_game(server)
    await server.stop()
    assert "has not ended yet" in await server.command("admin", "end-table", ended[0].table["table"])
    await server.command("admin", "ban", banned.id)
    await server.start()
    await (await server.connect()).refused("banned", "hello", token=banned.token)
    for client, reason in ((ended[0], "abandoned"), (other, "last_seat")):
        client = await server.again(client)
        history = await until(lambda: latest_game(client), "the game to end")
        assert history["reason"] == reason


async def latest_game(client):
    return next(iter((await client.ask("history"))["entries"]), None)


@pytest.mark.own_setup("it builds its own cluster")
async def test_commands_reach_every_node_of_a_cluster(lab):
    database = await lab.postgres.new_database()
    nodes = [lab.prepare(database, lease="60s") for _ in range(2)]
    for node in nodes:
        node.settings["public_url"] = node.url
        await node.start()
    client = await nodes[1].guest()
    await moves.local_game(client)
    assert f"on {nodes[1].url}" in await nodes[0].command("admin", "tables")
    await nodes[0].command("admin", "notice", "hello")
    await client.expect("notice", text="hello")
    await nodes[0].command("admin", "end-table", client.table["table"])
    await client.expect("game_over", reason="abandoned")
    await nodes[0].command("admin", "ban", client.id)
    assert await client.close_code() == 1008


async def test_a_mistake_gets_one_line_and_changes_nothing(each_lab):
    server = await each_lab.server()
    guest = await server.guest("Plain")
    for words, status, cause in [
        (["ban", "nobody"], 1, "no player has that id or username"),
        (["reset-password", guest.id], 1, "is a guest"),
        (["reset-password", guest.id, "--password-stdin"], 2, "8 to 256 bytes"),
        (["rename", guest.id, "two\nlines"], 1, "name"),
        (["rename", guest.id, "x" * 25], 1, "24"),
        (["notice", "two\nlines"], 2, "one line"),
        (["ban", guest.id, "--note", "two\nlines"], 1, "one line"),
        (["forbid", "fool,!!"], 1, "more than punctuation"),
        (["allow", "fool"], 1, "none of those is forbidden"),
        (["door", "shut"], 2, "door close"),
        (["start-table", "ABCDEF"], 1, "no live table has that id or code"),
        (["players", "--limit", "0"], 2, "a whole number from 1"),
    ]:
        said = await server.command("admin", *words, status=status)
        assert cause in said and said.count("\n") == 1, words
    assert await server.rows("SELECT name, banned FROM players") == [dict(name="Plain", banned=0)]
    assert await server.rows("SELECT kind FROM bulletins UNION SELECT action FROM audit_log") == []

    elsewhere = each_lab.folder / "mistyped"
    said = await server.command("admin", "tables", status=1, data_dir=elsewhere, database=None)
    assert "the same data directory" in said and not elsewhere.exists()
