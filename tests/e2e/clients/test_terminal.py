"""The terminal client as a process: piped, scripted, and over links that break."""
import asyncio
import json
import re
import ssl
import subprocess

import pytest

from harness import moves, schema
from harness.actors.terminal import Device, Window
from harness.basics import reserve_port
from harness.faults.relay import Relay

QUICK_GAME = ("play", "--solo", "--ruleset", "short", "--auto")
PASSWORD = moves.PASSWORD + "\n"


async def test_two_clients_in_one_home_are_matched_and_their_records_outlive_a_restart(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    first = device.start("play", "--seats", 2, "--auto")
    await first.shows("Looking for players")
    outputs = [await device.run("play", "--seats", 2, "--auto"), await first.finish()]
    assert all("with your own entropy" in output and "\x1b" not in output for output in outputs)

    await server.crash_and_restart()
    for output, profile in zip(outputs, ["default-2", "default"]):
        wins = int("You win!" in output)
        record = f"games 1, wins {wins}, losses {1 - wins}, win rate {100 * wins}.0%"
        assert record in output and record in await device.run("stats", "--profile", profile)


async def test_a_spectator_sees_the_game_out(lab):
    server = await lab.server()
    host = await server.guest()
    await moves.local_game(host, ruleset="short")
    spectator = Device(lab, server.url).start("watch", host.table["table"], "--name", "Wu")
    await spectator.shows("(?s)Signed in as Wu.*金花, 阿鹏")
    await moves.finish([host])
    assert "Dice verified" in await spectator.finish()


async def test_json_is_the_servers_messages_without_the_token(lab):
    device = Device(lab, (await lab.server()).url)
    messages = await device.messages(*QUICK_GAME)
    for message in messages:
        schema.check_received(json.dumps(message))
    assert messages[0]["token"] == "hidden"
    assert [message["type"] for message in messages].count("game_over") == 1


async def test_piped_commands_wait_for_their_turn_and_an_unfinished_game_is_offered(lab):
    device = Device(lab, (await lab.server()).url)
    (device.home / "script").write_text(json.dumps(dict(order=[0, 1], throws=[moves.RABBIT, moves.MISS, moves.SWEEP])))
    output = await device.run("play", "--solo", "--script", "script", stdin="\ufeffROLL\r\ndance\nroll\n")
    assert re.search(r'(?s)4 2 4 6 1 3  Rabbit \+2.*"dance".*SWEEP.*seat is kept', output)
    assert "You win!" in await device.run("play", stdin="resume\nkeep\n")
    assert "金花, 阿鹏, {0}%s" in await device.run("play", "--local", "金花，阿鹏,{0}%s", stdin="leave\n")


async def test_thirteen_in_lines_names_a_wrong_card_and_who_pays(lab):
    device = Device(lab, (await lab.server()).url)
    output = await device.run("play", "--game", "thirteen", "--solo", 1,
                              stdin="arrange 2c 2c 2d / 3c 4c 5c 6c 7c / 8c 9c 10c jc qc\nhint\narrange\nauto\n")
    assert re.search(r"(?s)card[^\n]*2[cd].*Hint.*Showdown of hand 1.* pays .*Cards verified", output)


async def test_a_ruleset_is_enough_to_name_its_game(lab):
    device = Device(lab, (await lab.server()).url)
    assert "Cards verified" in await device.run("play", "--solo", "--ruleset", "fujian", "--auto")
    assert (await device.run("rules", "--ruleset", "fujian")).startswith("Thirteen · Fujian")


async def test_history_replay_and_verify_which_needs_no_server(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    played = await device.run(*QUICK_GAME)
    table = (await device.run("history")).split()[-1]
    throws = re.compile(r"(?: [1-6]){6} .*")
    assert throws.findall(await device.run("replay", table)) == throws.findall(played) != []
    await device.run("replay", table, "--save", "game.json")
    assert "File exists" in await device.run("replay", table, "--save", "game.json", status=1)

    await server.stop()
    assert "Dice verified" in await device.run("verify", "game.json")
    replay = json.loads((device.home / "game.json").read_text())
    first = next(event for event in replay["events"] if event["type"] == "rolled")
    first["dice"][0] = first["dice"][0] % 6 + 1
    (device.home / "game.json").write_text(json.dumps(replay, indent=1))
    assert "FAILED: the dice of turn 1" in await device.run("verify", "game.json", status=1)


async def test_an_account_works_from_another_device_until_it_is_deleted(lab):
    server = await lab.server()
    home, away = Device(lab, server.url), Device(lab, server.url, "away")
    await home.run(*QUICK_GAME)
    assert "register" in await home.run("logout", status=1)
    await home.run("register", "金花", stdin=PASSWORD)
    assert "password" in await away.run("login", "金花", stdin="not that one\n", status=1)

    await away.run(*QUICK_GAME, "--name", "Visitor")
    await away.run("login", "金花", stdin=PASSWORD)
    assert await away.run("history") == await home.run("history")
    await away.run("logout")
    assert "Visitor" in await away.run("stats")

    assert "Nothing was deleted" in await home.run("delete-account", stdin="no\n", status=1)
    await home.run("delete-account", stdin="yes\n" + PASSWORD)
    await away.run("login", "金花", stdin=PASSWORD, status=1)


async def test_a_new_name_a_new_password_and_logging_out_everywhere(lab):
    server = await lab.server()
    home, away = Device(lab, server.url), Device(lab, server.url, "away")
    await home.run(*QUICK_GAME)
    assert "A guest has no password" in await home.run("change-password", status=1)
    assert await home.run("rename", " 阿鹏\u200b") == "ana is now called 阿鹏.\n"
    assert "Signed in as 阿鹏" in await home.run("play", "--solo", "--name", "阿鹏", stdin="leave\n")
    assert await home.run("rename", "\u2800", "--lang", "zh", status=1) == "weiqian: 名字里至少要有一个看得见的字\n"

    await home.run("register", "peng", stdin=PASSWORD)
    await away.run("login", "peng", stdin=PASSWORD)
    assert "not your password" in await home.run("change-password", stdin="wrong guess\nbrand new one\n", status=1)
    await home.run("change-password", stdin=PASSWORD + "brand new one\n")
    assert "no longer knows" in await away.run("logout", "--everywhere", status=1)
    await away.run("login", "peng", stdin="brand new one\n")
    assert "1 bot" in await home.run("history")
    assert "on every device" in await away.run("logout", "--everywhere")
    assert "no longer knows" in await home.run("history", status=1)


async def test_history_names_the_opponents_and_words_a_deleted_one(lab):
    server = await lab.server()
    home, away = Device(lab, server.url), Device(lab, server.url, "away")
    await asyncio.gather(*[device.run("play", "--game", "thirteen", "--seats", 2, "--auto", "--name", name)
                           for device, name in [(home, "Ana"), (away, "金花")]])
    assert re.search(r"against +table\n.* 金花 +t_", await home.run("history"))
    await away.run("delete-account", "--yes")
    assert "（已注销）" in await home.run("history", "--lang", "zh")


async def test_a_host_in_lines_a_late_friend_and_a_rematch_from_another_run(lab):
    server = await lab.server()
    home, away = Device(lab, server.url), Device(lab, server.url, "away")
    hosted = await home.run("play", "--private", "--bots", 2, "--clock", 0, "--ruleset", "short",
                            stdin="kick Bot 1\nclock 900\nstart\n")
    assert re.search(r"(?s)freed the seat of Bot 1.*Time for each move: 15:00.*Order of play", hosted)
    code, table = re.search(r"Code: (\w+)", hosted)[1], re.search(r"Table (\S+)", hosted)[1]
    refused = await away.run("play", "--join", code, "--lang", "zh", status=1)
    assert "这张桌已经开局了" in refused and f"weiqian watch {table}" in refused

    with Window(away, "play", "--join", code) as late:
        await late.shows("Watch that table instead")
        late.press("w")
        await late.shows("watching")
        await home.run("play", "--auto")
        await late.shows("Dice verified")
    await server.crash_and_restart()
    assert "Short (house rules): ana, Bot 2" in await home.run("play", "--rematch")


@pytest.mark.own_setup("it starts no server")
async def test_the_help_is_in_chinese_for_every_command(lab):
    device = Device(lab, f"127.0.0.1:{reserve_port()}")
    commands = re.findall(r"^  ([a-z][\w-]*)", (await device.run("--help")).partition("Subcommands:")[2], re.M)
    assert "change-password" in commands
    for words in [[], *([command] for command in commands)]:
        text = await device.run(*words, "--help", LC_ALL="zh_CN.UTF-8")
        assert text == await device.run(*words, "--help", "--lang=zh")
        # A line that is only an option's name has its words on the next.
        assert [line for line in re.sub(r"\n {4,}", " ", text).splitlines() if line and line.isascii()] == []
        assert not re.search(r"Usage|Options|OPTIONS|REQUIRED|Needs", text)


async def test_mistakes_are_named_in_chinese(lab):
    device = Device(lab, (await lab.server()).url)
    for words, status, cause in [(["play", "--solo", "--private"], 2, "不能一起用"),
                                 (["play", "--bots", 1], 2, "--bots 需要 --private"),
                                 (["play", "--seats", 99], 2, "--seats 的值不对"),
                                 (["play", "--seats"], 2, "--seats 需要正好一个值"),
                                 (["play", "--sits"], 2, "不认识的参数：--sits"),
                                 (["watch"], 2, "缺少 TABLE"),
                                 (["play", "--game", "thirteen", "--seats", 5], 2, "要 2 到 4 人"),
                                 (["play", "--name", "\u2800"], 1, "看得见的字"),
                                 (["play", "--local", "阿鹏,阿鹏"], 1, "重名"),
                                 (["play", "--solo", "--ruleset", "nowhere"], 1, "可选：dali、short"),
                                 (["play", "--solo", "--ruleset", "fujian", "--option", "horse=红桃8"], 1, "、8h、"),
                                 (["play", "--join", "ACD234"], 1, "邀请码")]:
        line = (await device.run(*words, status=status, LC_ALL="zh_CN.UTF-8")).splitlines()[-1]
        assert cause in line and not re.search(r"[a-z]+ [a-z]+", line)


async def test_an_unknown_game_or_too_many_seats_exit_with_2_with_a_server_or_without(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    mistakes = [*([command, "--game", "chess"] for command in ("play", "stats", "history", "leaderboard", "rules")),
                ["play", "--seats", 12], ["play", "--solo", 11], ["play", "--private", "--seats", 12]]
    for address in (server.url, f"127.0.0.1:{reserve_port()}"):
        for words in mistakes:
            said = await device.run(*words, "--server", address, status=2)
            assert re.search("one of weiqian, thirteen, not chess|seats \\d to 1[01], not 12", said)


async def test_the_leaderboard_lists_an_account_after_ten_games(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    await device.run("register", "金花", stdin=PASSWORD)
    await device.run("rename", "阿鹏")
    assert "Nobody is listed" in await device.run("leaderboard")
    for _ in range(10):
        await asyncio.gather(*[device.run("play", "--game", "thirteen", "--seats", 2, "--auto", "--profile", profile)
                               for profile in ("default", "rival")])
    assert re.search(r"1\.  阿鹏 +@金花 +10 ", await device.run("leaderboard", "--game", "thirteen"))


async def test_the_rule_book_is_the_same_with_no_server_and_follows_the_locale(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    book = await device.run("rules")
    assert re.search(r"Lion +1 × +64 col .* 30 +0\.064% +\[kin\]", book)
    await server.stop()
    assert await device.run("rules") == book == await device.run("rules", "--lang", "en", LC_ALL="zh_CN.UTF-8")
    assert "老狮子" in await device.run("rules", LC_ALL="", LC_MESSAGES="", LANG="zh_CN.UTF-8")
    assert "624" in await device.run("rules", "--game", "thirteen")


async def test_mistakes_get_one_line_that_names_the_cause(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    for words, status, cause in [(["play", "--server", f"127.0.0.1:{reserve_port()}"], 1, "Start one with"),
                                 (["--server", "ftp://127.0.0.1", "play"], 2, "not an address"),
                                 (["play", "--solo", "--private"], 2, "excludes"),
                                 (["play", "--ruleset", "short"], 2, "--solo"),
                                 (["play", "--name", "a\x1b[2J"], 1, "--name"),
                                 (["stats"], 1, "weiqian play"),
                                 (["verify", "missing.json"], 1, "missing.json")]:
        [line] = (await device.run(*words, status=status)).splitlines()
        assert cause in line


@pytest.mark.own_setup("`moved` would lead the client round its faulty link")
async def test_a_game_goes_on_after_a_crash_a_restart_and_a_dead_link(lab):
    server = await lab.server()
    relay = await Relay(server.port).start()
    host = await server.guest("Host")
    # A script would leave nothing to verify, and Thirteen cannot end before the host has moved.
    code = (await host.ask("create", mode="private", game="thirteen"))["code"]
    client = Device(lab, f"127.0.0.1:{relay.port}").start("play", "--join", " ".join(code.lower()), "--auto")
    await client.shows("Table t_")
    await host.ask("start")
    await moves.begin(host)

    relay.open.clear()
    await client.shows("stopped answering")
    relay.open.set()
    await client.shows("Reconnected")
    await server.crash_and_restart()
    await client.shows("(?s)connection was lost.*Reconnected")
    await server.stop()
    await server.start()
    await client.shows("(?s)restarting.*Reconnected")
    host = await server.again(host)
    await host.snapshot()
    await host.ask("auto", on=True)
    assert "with your own entropy" in await client.finish()
    relay.close()


@pytest.mark.own_setup("it builds its own cluster")
async def test_it_follows_its_table_from_node_to_node(lab):
    database = await lab.postgres.new_database()
    first, second = nodes = [lab.prepare(database), lab.prepare(database)]
    for node in nodes:
        node.settings["public_url"] = node.url
        await node.start()
    host = await first.guest("Host")
    table = await host.ask("create", mode="private", game="thirteen")
    client = Device(lab, second.url).start("play", "--join", table["code"], "--auto")
    await client.shows("(?s)on another node.*Table t_")
    await host.ask("start")
    await moves.begin(host)

    await first.stop()
    host = await second.again(host)
    await host.insist("resume", table=table["table"])
    await host.ask("auto", on=True)
    assert "with your own entropy" in await client.finish()


async def test_wss_needs_a_trusted_certificate_for_that_host(lab):
    key, certificate = lab.folder / "key.pem", lab.folder / "certificate.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", certificate,
                    "-subj", "/CN=test", "-addext", "subjectAltName=DNS:localhost"], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    relay = await Relay((await lab.server()).port).start(tls)
    device = Device(lab, f"wss://localhost:{relay.port}")
    assert "--ca-file" in await device.run("leaderboard", status=1)
    assert "mismatch" in await device.run("leaderboard", "--ca-file", certificate, status=1,
                                          WEIQIAN_SERVER=f"wss://127.0.0.1:{relay.port}")
    assert "Dice verified" in await device.run(*QUICK_GAME, "--ca-file", certificate)
    relay.close()
