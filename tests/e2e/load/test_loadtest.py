"""weiqian-loadtest plays correctly, and notices a server that does not. Nothing here depends on speed."""
import asyncio
import json
import re
import signal
import subprocess

import pytest

from harness import sockets
from harness.basics import program, reserve_port, until

THINK_FOR_A_SECOND = dict(weiqian="5ms", thirteen="200ms")  # About as long as a game then lasts.


def launch(lab, url, *flags, players=4, duration="4m"):
    return lab.spawn(program("weiqian-loadtest"), "--server", url, f"--players={players}", "--warmup=0",
                     f"--duration={duration}", "--json", *flags, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


async def outcome(generator):
    output, progress = await asyncio.to_thread(generator.communicate)
    assert "moves measured" in progress
    return generator.returncode, json.loads(output)


async def stop_after(generator, server, count, metric, **labels):
    """Lets it play until the server has counted so many more."""
    goal = await server.metric(metric, **labels) + count

    async def reached():
        return generator.poll() is not None or await server.metric(metric, **labels) >= goal
    await until(reached, f"{count} more {metric}")
    generator.terminate()
    return await outcome(generator)


@pytest.mark.parametrize("game, seats", [("weiqian", 4), ("thirteen", 2)])
async def test_its_counts_are_the_servers(lab, game, seats):
    server = await lab.server()
    generator = launch(lab, server.url, f"--game={game}", f"--seats={seats}", f"--server-pid={server.process.pid}",
                       players=seats)
    status, report = await stop_after(generator, server, 4, "endings_total")
    assert (status, report["errors"], report["stats_checked"]) == (0, {}, seats)
    # A move or two fall outside the measurement at each end, and the last game is left unfinished.
    assert 0 <= await server.metric("moves_total", game=game) - report["moves"] <= 4
    assert 0 <= await server.metric("endings_total") - report["games"] <= 2
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["p99.9"] and report["server"]["memory_bytes"] > 1e6


@pytest.mark.parametrize("game", ["weiqian", "thirteen"])
async def test_players_who_quit_or_drop(lab, game):
    server = await lab.server()
    generator = launch(lab, server.url, f"--game={game}", "--quit=30%", "--drop=0.5", "--think=2ms", players=24)
    status, report = await stop_after(generator, server, 24, "forfeits_total", reason="quit")
    assert (status, report["errors"]) == (0, {})
    assert report["quits"] > 0 and report["drops"] > 0 and report["stats_checked"] > 24


@pytest.mark.parametrize("game", ["weiqian", "thirteen"])
async def test_spectators_follow_the_first_player_from_game_to_game(lab, game):
    server = await lab.server()
    generator = launch(lab, server.url, f"--game={game}", "--spectators=5", f"--think={THINK_FOR_A_SECOND[game]}")
    status, report = await stop_after(generator, server, 4, "endings_total")
    assert (status, report["errors"], report["stats_checked"]) == (0, {}, 4)
    watching = report["spectators"]
    assert report["moves"] < watching["moves_heard"] <= 5 * (report["moves"] + 4) and watching["latency_ms"]["p50"] > 0


async def test_it_names_the_limit_that_turns_spectators_away(lab):
    server = await lab.server(max_spectators=1)
    status, report = await outcome(launch(lab, server.url, "--spectators=3", "--think=1h", duration="100ms"))
    assert (status, report["errors"]) == (1, {"a spectator was turned away (raise the server's --max-spectators)": 2})


async def test_players_who_idle(lab):
    server = await lab.server(idle_timeout="1s")
    generator = launch(lab, server.url, "--idle=1", players=24)
    status, report = await stop_after(generator, server, 12, "forfeits_total", reason="idle")
    assert (status, report["errors"], report["warnings"]) == (0, {}, []) and report["idles"] > 0


async def test_it_warns_when_idlers_would_outlast_the_run(lab):
    server = await lab.server(idle_timeout="5m")
    _, report = await outcome(launch(lab, server.url, "--idle=1", duration="100ms"))
    [warning] = report["warnings"]
    assert "--idle-timeout is longer than --duration" in warning


@pytest.mark.own_setup("it starts its server late")
async def test_it_waits_for_a_server_that_is_still_starting(lab):
    server = lab.prepare()
    generator = launch(lab, server.url)
    await asyncio.sleep(0.2)  # Time to be refused.
    generator.send_signal(signal.SIGSTOP)  # However slowly the server starts, it is there for the next try.
    await server.start()
    generator.send_signal(signal.SIGCONT)
    status, report = await stop_after(generator, server, 1, "endings_total")
    assert (status, report["errors"]) == (0, {})


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_restart(lab, allowed):
    server = await lab.server()
    generator = launch(lab, server.url, "--think=5ms", f"--allow-restarts={allowed}")

    async def playing():
        return await server.metric("moves_total") > 40
    await until(playing, "play")
    await server.crash_and_restart()
    status, report = await stop_after(generator, server, 100, "moves_total")
    assert (status, report["stats_checked"]) == (0 if allowed else 1, 4) and report["reconnects"] > 0
    kinds = {error.split(":")[0] for error in report["errors"]} - {"a connection could not be made"}
    assert kinds == (set() if allowed else {"a connection was lost"})


@pytest.mark.own_setup("`moved` would lead the client round its faulty link")
@pytest.mark.parametrize("pattern, forgery, error", [
    (r'"seq":9,', '"seq":10,', "there is a gap in `seq`"),
    (r'"score":(?=[1-9])', '"score":1', "the columns do not add up to 528"),
    (r'"wins":\d+', '"wins":-1', "`stats` differs from the results that the player saw"),
])
async def test_a_server_that_is_wrong_fails_the_run(lab, pattern, forgery, error):
    server = await lab.server(queue_window="10m")

    async def forge(client):
        async def pass_on(source, sink, change):
            try:
                async for message in source:
                    await sink.send(change(message))
            finally:
                await sink.close()
        async with sockets.connect(server.url) as upstream:
            await asyncio.gather(pass_on(client, upstream, str),
                                 pass_on(upstream, client, lambda message: re.sub(pattern, forgery, message)),
                                 return_exceptions=True)

    async with sockets.serve(forge, "127.0.0.1", port := reserve_port()):
        generator = launch(lab, f"127.0.0.1:{port}", "--seats=2", players=2)
        status, report = await stop_after(generator, server, 2, "endings_total")
    assert status == 1 and error in report["errors"]


@pytest.mark.parametrize("flags, status, complaint", [
    ("--players 10", 2, "10 do not fill tables of 4"),
    ("--think 5", 2, "5 is not a duration"),
    ("--quit 120%", 2, "120% is not a share"),
    ("--quit 60% --idle 60%", 2, "more than all the players"),
    ("--spectators 1 --protocol relay", 2, "nobody leaves or watches"),
    ("--server-pid 99999999", 1, "no process has the id"),
    ("", 1, "Connection refused"),
])
def test_a_run_that_cannot_begin_says_why(flags, status, complaint):
    done = subprocess.run([program("weiqian-loadtest"), f"--server=127.0.0.1:{reserve_port()}", *flags.split()],
                          capture_output=True, text=True)
    assert done.returncode == status and complaint in done.stderr


async def test_it_stops_by_itself_and_reports_as_text(lab):
    server = await lab.server()
    generator = lab.spawn(program("weiqian-loadtest"), "--server", server.url, "--duration=500ms", "--warmup=0",
                          "--players=4", "--quiet", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, progress = await asyncio.to_thread(generator.communicate)
    assert progress == "" and re.search(r"^throws +[\d.]+ a second", output, re.MULTILINE)


async def test_a_table_that_cannot_be_ends_the_run_with_the_servers_reason(lab):
    server = await lab.server()
    generator = launch(lab, server.url, "--game=thirteen", "--seats=5", "--patience=1h", players=5)
    status, report = await outcome(generator)
    assert status == 1
    assert any("bad_request" in error and "seat 2 to 4" in error for error in report["errors"])


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_nothing_is_measured_if_nobody_gets_to_play(lab):
    server = await lab.server(max_connections=1)
    generator = lab.spawn(program("weiqian-loadtest"), "--server", server.url, "--players=2", "--seats=2",
                          "--patience=2s", "--warmup=1h", "--duration=1h", stdout=subprocess.PIPE)
    output = (await asyncio.to_thread(generator.communicate))[0]
    assert generator.returncode == 1 and "never all playing" in output
    assert "a connection could not be made: HTTP/1.1 503" in output
