"""What the chaos run does to a server besides killing it. Each returns whether the server then kept its rule.

They play unranked games of their own, which the audit of the swarm passes over.
"""
import time

from harness.basics import until
from harness.faults.clock import WallClock
from harness.moves import private_game


async def result_of(server, client):
    query = f"SELECT reason, ended_at FROM results WHERE player = '{client.id}'"
    return (await until(lambda: server.rows(query), "a result"))[0]


async def reload(lab, server):
    faulty = server.settings["rulesets"] / "faulty.toml"
    faulty.write_text("[")
    refusal = await server.reload()
    faulty.unlink()
    return "reload refused" in refusal and faulty.name in refusal and "reloaded: " in await server.reload()


async def second_server(lab, server):
    intruders = [lab.prepare(server.database)]
    if "public_url" not in server.settings:
        intruders.append(node := lab.prepare(server.database))
        node.settings["public_url"] = node.url
    return all(["is using this database" in await each.refusal_to_start() for each in intruders])


async def ban_while_down(lab, server):
    cheat, _ = await private_game(server, game="thirteen")
    await server.kill()
    await server.command("admin", "ban", cheat.id)
    await server.start()
    return (await result_of(server, cheat))["reason"] == "quit"


async def damaged_table(lab, server):
    player, _ = await private_game(server, game="thirteen")
    table = player.table["table"]
    await server.kill()
    await server.execute(f"UPDATE live_tables SET header = '' WHERE id = '{table}'", on_live_tables=True)
    await server.start()

    async def listed():
        return f"set aside: {table}" in await server.command("admin", "tables")
    await until(listed, "the table to be set aside")
    await server.command("admin", "end-table", table)
    return (await server.again(player)).welcome["table"] is None


async def wrong_clock(lab, server):
    clock, corrections = WallClock(lab.folder, -365), server.log.count("the system clock was set")
    await server.kill()
    await server.start(clock.prefix)
    clock.correct()
    await until(lambda: server.log.count("the system clock was set") > corrections, "the clock to be followed")
    leaver, _ = await private_game(server, game="thirteen")
    await leaver.ask("leave")
    return abs((await result_of(server, leaver))["ended_at"] / 1000 - time.time()) < 600


MISHAPS = [reload, second_server, ban_while_down, damaged_table, wrong_clock]
