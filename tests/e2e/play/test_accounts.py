"""Guests, names, tokens and accounts."""
import pytest

from harness.basics import until
from harness.moves import PASSWORD, account, begin, match, ranked_game, recorded, totals
from harness.veteran import give_games, is_erased


async def test_names_are_cleaned_and_stay_text(each_lab):
    server = await each_lab.server()
    kept = ["阿鹏", "𠮷" * 24, "👩‍👩‍👧 family", "نور", "O'Brien\"; --", "<b>%s {0} \\N</b>", "null"]
    for typed, name in [*zip(kept, kept), ("  Zoe\u0308\u3000 Li\n", "Zoë Li")]:
        client = await server.again(await server.guest(typed))
        assert client.welcome["player"]["name"] == name

    client = await server.connect()
    for name in ["", "   ", "x" * 25, "a\nb", "a\x1b[2J", "a\0b", "\u202eevil", "\u200b", "\u2800", 7]:
        assert "`name`" in (await client.refused("bad_request", "hello", name=name))["message"]


async def test_an_account_keeps_the_guests_record_on_any_device(each_lab):
    server = await each_lab.server()
    leaver, guest = await ranked_game(server)
    await leaver.ask("leave")
    await recorded(guest)
    registered = await guest.ask("register", username="Jin Hua 金花", password=PASSWORD)
    assert registered["player"] == guest.welcome["player"] | {"username": "Jin Hua 金花"}
    await guest.refused("not_allowed", "register", username="Another", password=PASSWORD)
    await leaver.refused("username_taken", "register", username="JIN HUA 金花", password=PASSWORD)
    await leaver.refused("bad_request", "register", username="Peng", password="short")

    phone = await server.connect()
    wrong = await phone.refused("bad_login", "login", username="Jin Hua 金花", password=PASSWORD.upper())
    unknown = await phone.refused("bad_login", "login", username="Nobody", password=PASSWORD)
    assert wrong["message"] == unknown["message"]
    await phone.ask("login", username=" jin hua 金花 ", password=PASSWORD)
    assert phone.id == guest.id and phone.token != guest.token and await totals(phone) == (1, 0)
    assert await guest.close_code() == 4001

    await phone.ask("logout")
    await phone.refused("not_signed_in", "history")
    await server.crash_and_restart()
    await (await server.connect()).refused("bad_token", "hello", token=phone.token)
    assert (await server.again(guest)).welcome["player"] == registered["player"]


async def test_namesakes_are_told_apart_by_usernames_that_cannot_be_imitated(each_lab):
    server = await each_lab.server()
    first, second = await account(server, "Peng"), await server.guest()
    error = await second.refused("username_taken", "register", username="\u0420\u0435ng", password=PASSWORD)
    assert (error["reason"], error["field"]) == ("username_alike", "username")
    await second.ask("register", username="Li\u200b Peng", password=PASSWORD)
    for client in (first, second):
        assert (await client.ask("rename", name="阿鹏"))["player"]["name"] == "阿鹏"
    await begin(*await match([first, second]))
    assert {(seat["name"], seat["username"]) for seat in first.table["seats"]} == {("阿鹏", "Peng"), ("阿鹏", "Li Peng")}
    await first.ask("leave")
    await recorded(first, second)
    await second.ask("rename", name="小李")
    [opponent] = (await first.ask("history"))["entries"][0]["opponents"]
    assert (opponent["name"], opponent["username"], opponent["deleted"]) == ("小李", "Li Peng", False)


async def test_a_new_password_or_a_logout_everywhere_signs_other_devices_out(each_lab):
    server = await each_lab.server()
    laptop, phone, stranger = await account(server, "Peng"), await server.connect(), await server.connect()
    await phone.ask("login", username="Peng", password=PASSWORD)
    await phone.ask("change_password", password=PASSWORD, new_password="a better one")
    await stranger.refused("bad_token", "hello", token=laptop.token)
    await stranger.refused("bad_login", "login", username="Peng", password=PASSWORD)
    phone = await server.again(phone)

    tablet = await server.connect()
    await tablet.ask("login", username="Peng", password="a better one")
    await tablet.ask("logout", everywhere=True)
    for device in (phone, tablet):
        await stranger.refused("bad_token", "hello", token=device.token)
    await tablet.ask("login", username="Peng", password="a better one")
    await server.command("admin", "notice", "After the news of the logout")
    await tablet.expect("notice")
    await tablet.ask("history")


@pytest.mark.own_setup("it builds its own cluster")
async def test_a_rename_reaches_a_seat_on_another_node(lab):
    database, nodes = await lab.postgres.new_database(), []
    for _ in range(2):
        node = lab.prepare(database)
        node.settings["public_url"] = node.url
        nodes.append(await node.start())
    host, friend = await nodes[0].guest(), await account(nodes[0], "Peng")
    await friend.ask("join", code=(await host.ask("create", mode="private"))["code"])
    await (await nodes[1].again(friend)).ask("rename", name="阿鹏")
    while (seat := (await host.expect("seats"))["seats"][-1])["name"] != "阿鹏":
        pass
    assert (seat["player"], seat["username"]) == (friend.id, "Peng")


@pytest.mark.own_setup("it builds its own cluster")
async def test_a_table_that_a_cluster_matches_has_its_players_present_names(lab):
    node = lab.prepare(await lab.postgres.new_database(), queue_window="10m")
    node.settings["public_url"] = node.url
    await node.start()
    first, second = await account(node, "Peng"), await account(node, "Hua")
    await first.insist("queue", seats=2)
    await first.ask("rename", name="阿鹏")
    await second.ask("queue", seats=2)
    seats = (await first.expect("table"))["seats"]
    assert {seat["username"] for seat in seats} == {"Peng", "Hua"} and "阿鹏" in {seat["name"] for seat in seats}


async def test_a_login_on_another_device_takes_over_the_seat(lab):
    server = await lab.server()
    owner = await account(server, "Peng")
    await begin(*await match([owner, await server.guest()]))
    phone = await server.connect()
    assert (await phone.ask("login", username="Peng", password=PASSWORD))["table"] == owner.table["table"]
    assert (await phone.ask("resume", table=owner.table["table"]))["you"] == [owner.seat]


async def test_a_deleted_account_leaves_no_name_and_takes_nothing_from_others(each_lab):
    server = await each_lab.server()
    owner, other = await account(server, "Forget Me"), await server.guest()
    await begin(*await match([owner, other]))
    await owner.refused("already_playing", "delete_account", password=PASSWORD)
    await owner.ask("leave")
    await recorded(owner, other)
    await owner.refused("bad_request", "delete_account")
    await owner.refused("bad_login", "delete_account", password="not the one")
    await owner.ask("delete_account", password=PASSWORD)

    await owner.refused("bad_token", "hello", token=owner.token)
    await owner.refused("bad_login", "login", username="Forget Me", password=PASSWORD)
    await other.refused("no_such_player", "stats", player=owner.id)
    assert "Forget Me" not in str(await other.ask("replay", table=other.table["table"]))
    seats = (await other.ask("replay", table=other.table["table"]))["seats"]
    assert seats[owner.seat] == dict(seat=owner.seat, name="(deleted)", player=owner.id, username=None, bot=False,
                                     deleted=True)
    assert "deleted" not in seats[other.seat]
    assert (await other.ask("history"))["entries"][0]["opponents"] == [seats[owner.seat]]
    assert await totals(other) == (1, 0)
    await other.ask("register", username="Forget Me", password=PASSWORD)


@pytest.mark.own_setup("it tries each kind of server by itself")
@pytest.mark.parametrize("setup", ["sqlite", "postgres", "cluster"])
async def test_a_veteran_is_erased_in_the_background_even_after_a_crash(lab, setup):
    server = lab.prepare(None if setup == "sqlite" else await lab.postgres.new_database())
    if setup == "cluster":
        server.settings["public_url"] = server.url
    await server.start()
    veteran = await server.guest()
    await give_games(server, veteran.id, 2000)
    await veteran.ask("delete_account")
    await server.crash_and_restart()

    await (await server.connect()).refused("bad_token", "hello", token=veteran.token)
    await until(lambda: is_erased(server, veteran.id), "the games to be erased")
    assert await server.rows("SELECT id FROM replays") == []


@pytest.mark.own_setup("it reads a single server's files")
@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_no_token_or_password_reaches_the_disk_or_the_log(lab, ending):
    server = await lab.server(log_level="debug")
    client = await account(server, "Peng")
    await client.ask("create", mode="solo")
    stranger = await server.connect()
    await stranger.refused("bad_login", "login", username="Peng", password=PASSWORD + "?")
    await stranger.refused("bad_token", "hello", token=client.token + "x")
    await stranger.socket.send('{"type":"login","password":"' + PASSWORD)
    assert PASSWORD not in (await stranger.expect("error", code="bad_json"))["message"]
    await getattr(server, ending)()

    kept = server.log.encode() + b"".join(path.read_bytes() for path in server.data_dir.iterdir() if path.is_file())
    assert b"$argon2id$" in kept and client.id in server.log
    assert client.token[-20:].encode() not in kept and PASSWORD.encode() not in kept
