"""weiqian-loadtest plays a tournament to its end. Nothing here depends on speed."""
import subprocess

import pytest

from harness.actors.crowd import launch_tournament, play_tournament, report_of
from harness.basics import program, until


async def in_play(api):
    """Waits for the one tournament's first round, and returns its id."""
    async def started():
        return [each["tournament"] for each in (await api.get("/tournaments"))["entries"] if each["round"]]
    return (await until(started, "the first round"))[0]


@pytest.mark.parametrize("game", ["--ruleset=short", "--game=thirteen"])
async def test_all_who_are_out_watch_the_final_within_the_default_limits(lab, game):
    server = await lab.server(no_rate_limit=None, max_spectators=1)
    report, shown = await play_tournament(lab, server, "--tournament", "--players=23", game)
    played = report["tournament"]
    assert [len(each["tables"]) for each in shown["draw"]] == [6, 2, 1] and report["games"] == 9
    assert (played["watchers"], played["standings_checked"], len(played["rounds"])) == (21, 23, 3)
    assert all(0 < each["seated_seconds"] <= each["playing_seconds"] for each in played["rounds"])
    assert played["all_seated_seconds"] == max(each["seated_seconds"] for each in played["rounds"])
    assert 0 < played["final_latency_ms"]["p50"] <= report["latency_ms"]["max"]
    assert report["moves"] == await server.metric("moves_total")


async def test_a_swiss_tournament_with_players_who_quit_or_drop(each_lab):
    report, _ = await play_tournament(each_lab, await each_lab.server(), "--tournament=swiss", "--rounds=2",
                                      "--players=30", "--ruleset=short", "--quit=30%", "--drop=50%")
    assert report["quits"] > 0 and report["drops"] > 0
    assert report["tournament"]["standings_checked"] == 30 and report["tournament"]["final_latency_ms"] is None


async def test_it_plays_through_a_crash(lab):
    server = await lab.server()
    api, generator = await launch_tournament(lab, server, "--tournament", "--players=12", "--ruleset=short",
                                             "--think=20ms", "--allow-restarts")
    await in_play(api)
    await server.crash_and_restart()
    report = await report_of(generator)
    assert report["errors"] == {} and report["reconnects"] >= 12 and report["tournament"]["standings_checked"] == 12


async def test_a_run_that_is_cut_short_calls_its_tournament_off(lab):
    api, generator = await launch_tournament(lab, await lab.server(), "--tournament", "--players=8", "--think=1h")
    tournament = await in_play(api)
    generator.terminate()
    assert "the tournament was not played to its end" in (await report_of(generator))["errors"]
    assert (await api.get(f"/tournaments/{tournament}"))["status"] == "cancelled"


async def test_a_tournament_that_cannot_begin_says_why(lab):
    server = await lab.server()
    (wrong := lab.folder / "wrong.key").write_text("wq_wrong\n")
    for flags, status, complaint in [([], 2, "--tournament requires --key-file"),
                                     (["--key-file=missing"], 2, "no key can be read from missing"),
                                     ([f"--key-file={wrong}", "--players=5001"], 2, "a tournament takes 5000"),
                                     ([f"--key-file={wrong}"], 1, "failed: HTTP 401")]:
        done = subprocess.run([program("weiqian-loadtest"), f"--server={server.url}", "--tournament", *flags],
                              capture_output=True, text=True, cwd=lab.folder)
        assert done.returncode == status and complaint in done.stderr
