"""The terminal client full-screen, in a real tmux."""
import re

from harness.actors.terminal import Device, Window

COLOUR = r"\x1b\[(\d+;)*3[1-6]m"


async def test_from_the_first_run_to_a_win_rate_in_two_terminals(lab):
    device = Device(lab, (await lab.server()).url)
    with Window(device, "play", "--seats", "2") as ana:
        await ana.shows(r"Your name \[ana\]:")
        ana.press("Enter")
        await ana.shows(r"\(1 waiting\)  \d:\d\d")
        with Window(device, "play", "--seats", "2", NO_COLOR="1", LC_ALL="zh_CN.UTF-8") as jinhua:
            await jinhua.shows("你的名字")
            jinhua.press("金花", "Enter")
            await jinhua.shows("超过 264 柱")
            jinhua.press("p")
            await ana.shows("金花 is on auto")
            await ana.shows("Your throw")
            ana.press("Space")
            await ana.shows(r"^ ana +[1-6]( [1-6]){5} ")
            assert re.search(COLOUR, ana.text("-e")) and not re.search(COLOUR, jinhua.text("-e"))

            for columns, rows in [(110, 30), (50, 16), (80, 24)]:
                ana.tmux("resize-window", "-x", columns, "-y", rows)
                await ana.shows(rf"\A Weiqian.{{{columns - 19}}}main phase\n(.*\n){{{rows - 2}}}.*q leave\n\Z")

            ana.press("C-c")
            await ana.shows("It counts as a loss")
            ana.press("n", "p")
            await ana.shows("record: games 1")
            await jinhua.shows("战绩：1 局")
        ana.press("q")
        await ana.shows("(?s)Your name.*Dice verified.*win rate.*exit status 0")


async def test_a_password_is_unseen_and_ctrl_c_gives_up(lab):
    with Window(Device(lab, (await lab.server()).url), "register", "ana") as window:
        await window.shows("New password:")
        window.press("open sesame", "Enter")
        await window.shows(r"\ANew password:\nOnce more:")
        window.press("open", "C-c")
        await window.shows("exit status 130")


async def test_a_narrow_window_breaks_no_word_and_cuts_no_command(lab):
    server = await lab.server()
    device = Device(lab, server.url)
    await device.run("play", "--solo", "--ruleset", "fujian", "--auto")
    for words in (["play", "--help"], ["history"], ["rules", "--game", "thirteen"]):
        with Window(device, *words, columns=60, rows=300) as window:
            await window.shows("exit status 0")
            assert sorted(window.text().split()[:-3]) == sorted((await device.run(*words)).split())
    with Window(device, "play", "--private", columns=60) as window:
        await window.shows(rf"--join \w+ \\\n +--server {re.escape(server.url)}$")
