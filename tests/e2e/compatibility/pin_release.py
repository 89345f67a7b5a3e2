"""Keeps what the built programs offer and store in tests/releases/VERSION/. Run it once, when they are released."""
import argparse
import asyncio
import json
import shutil
import sys

from compatibility import FOLDER, installation, interface
from harness import moves
from harness.actors.terminal import Device
from harness.audit import spooled
from harness.basics import ROOT, run_server, until
from harness.server import http_get
from harness.standalone import whole_lab

ACCOUNTS = ("金花 O'Neil", "Peng")


def write_json(path, members):
    """A member a line."""
    lines = [f"{json.dumps(key, ensure_ascii=False)}: {json.dumps(value, ensure_ascii=False, separators=',:')}"
             for key, value in members.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


async def pin_interface(lab, release):
    server = await lab.prepare().start()
    for name, facts in (await interface.survey(server)).items():
        (release / name).write_text("".join(f"{fact}\n" for fact in sorted(facts)))
    for name in ("schema.json", "asyncapi.json"):
        (release / name).write_text(http_get(server.port, f"/{name}")[1], encoding="utf-8")
    (release / "server.toml").write_text(interface.settings())
    shutil.copy(ROOT / "examples/bot.py", release)


def pin_village_ruleset(release):
    short = (ROOT / "games/weiqian/rulesets/short.toml").read_text(encoding="utf-8")
    village = short[short.index("format ="):].replace('id = "short"', 'id = "xizhou"')
    (release / "rulesets").mkdir()
    (release / "rulesets/xizhou.toml").write_text(village.replace("columns = 2\n", "columns = 3\n"), encoding="utf-8")


async def play_the_past(server):
    """Returns the players by a description of each."""
    rivals = [await moves.account(server, username) for username in ACCOUNTS]
    for _ in range(10):  # Which lists them on the leaderboard.
        await moves.begin(*await moves.match(rivals, "thirteen"))
        await moves.finish(rivals)
        await moves.recorded(*rivals)
    villager, deleted = await moves.private_game(server, ruleset="xizhou")
    await moves.finish([villager, deleted])
    quitter, stayer = await moves.ranked_game(server)
    await quitter.ask("leave")
    await moves.recorded(villager, deleted, quitter, stayer)
    await deleted.ask("delete_account")
    banned, signed_out = await server.guest("Pest"), await server.connect()
    await server.command("admin", "ban", banned.id)
    await signed_out.ask("login", username=ACCOUNTS[1], password=moves.PASSWORD)
    await signed_out.ask("logout")
    return {"account": rivals[0], "rival account": rivals[1], "villager": villager, "deleted": deleted,
            "quitter": quitter, "stayer": stayer, "banned": banned, "signed out": signed_out}


async def pin_terminal(lab, server, release):
    """A profile that is signed in to an account, with its guest put aside, and the replays that it saved."""
    device, folder = Device(lab, server.url), release / "terminal"
    (folder / "replays").mkdir(parents=True)
    for game, *words in [("weiqian", "--ruleset", "xizhou"), ("thirteen", "--option", "scoring=banker")]:
        played = await device.messages("play", "--game", game, "--solo", "--auto", "--name", "阿鹏", *words)
        table = next(message["table"] for message in played if message["type"] == "game_over")
        await device.run("replay", table, "--save", folder / f"replays/{game}.json")
    await device.run("login", ACCOUNTS[0], stdin=moves.PASSWORD + "\n")
    for file in (device.home / ".config").rglob("*.json"):
        copy = folder / "config" / str(file.relative_to(device.home / ".config")).replace(str(server.port), "PORT")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


async def throw_and_stay_in_play(clients):
    assert (await moves.throw(clients, 9))[-1]["next"], "a sweep ended a game that is to be in play: run this again"


async def open_tables(server, account):
    """Returns the players, and those of two more games that are to end before the kill."""
    dice = await moves.match([await server.again(account), *await moves.guests(server)])
    await moves.begin(*dice)
    await throw_and_stay_in_play(dice)
    local, solo, host, friend = await moves.guests(server, 4)
    await moves.local_game(local, ruleset="xizhou")
    await throw_and_stay_in_play([local])

    cards = await moves.ranked_game(server, game="thirteen")
    await moves.set_hands(cards)
    await cards[0].ask("arrange", **moves.rows_of((await cards[0].snapshot())["state"]["cards"]))
    await solo.ask("create", mode="solo", game="thirteen", bots=1, options=dict(ties="suit"))
    await moves.begin(solo)
    await solo.expect("arranged", seat=1)
    await friend.ask("join", code=(await host.ask("create", mode="private", ruleset="short"))["code"])

    leaver, other = [client for client in dice if client.id != account.id]
    last = await moves.ranked_game(server, game="thirteen")
    return {"at dice": other, "leaver": leaver, "at cards": cards[0], "still arranging": cards[1], "local": local,
            "solo": solo, "host": host, "friend": friend, "last to finish": last[0], "with the last": last[1]}


async def pin_installation(lab, release, kind):
    server = await (await installation.new_server(lab, release, kind)).start()
    players = await play_the_past(server)
    if kind == "sqlite":
        await pin_terminal(lab, server, release)
    await server.stop()  # Which empties the write-ahead log, so that it holds only what follows.
    await server.start()
    players |= await open_tables(server, players["account"])

    if kind == "postgresql":
        await lab.postgres.stop()
    await players["leaver"].ask("leave")
    last = await moves.finish([players["last to finish"], players["with the last"]])
    if kind == "postgresql":
        await until(lambda: spooled(server) == 2, "the forfeit and the game to be in the spool")
    seated = ("at dice", "at cards", "still arranging", "local", "solo", "host", "friend")
    snapshots = {f"{who}: resume": installation.lasting(await players[who].snapshot()) for who in seated}
    await server.kill()
    await lab.postgres.revive()
    await installation.save(server, release / kind)
    people = dict(tokens={who: client.token for who, client in players.items()},
                  passwords=dict.fromkeys(ACCOUNTS, moves.PASSWORD), live_tables=5)
    write_json(release / kind / "people.json", people)

    # Later versions are held to what the release itself makes of these files.
    reopened = await (await installation.restore(lab, release, kind)).start()
    answers = await installation.observe(reopened, people)
    assert installation.losses(snapshots, answers) == [] and f"replay of {last['table']}" in answers
    write_json(release / kind / "answers.json", answers)
    await reopened.stop()


async def pin(release):
    async with whole_lab("fsync=off") as lab:
        await pin_interface(lab, release)
        pin_village_ruleset(release)
        for kind in installation.KINDS:
            await pin_installation(lab, release, kind)


def main():
    argparse.ArgumentParser(prog="scripts/pin-release", description=__doc__).parse_args()
    release = FOLDER / run_server("--version").split()[-1]
    if release.exists():
        sys.exit(f"{release} exists: a release is pinned once, so raise the version first")
    release.mkdir(parents=True)
    try:
        asyncio.run(pin(release))
    except BaseException:
        shutil.rmtree(release)
        raise
    print(f"Pinned {release}")


if __name__ == "__main__":
    main()
