"""A system clock that is wrong when the server starts, and is then set right."""
from datetime import datetime, timedelta, timezone

import pytest

from harness import moves
from harness.faults.clock import WallClock


async def corrected(lab, days_ahead, **settings):
    """A server whose clock is still wrong, and what sets it right."""
    clock = WallClock(lab.folder, days_ahead)
    server = await lab.server(clock.prefix, **settings)

    async def correct():
        clock.correct()
        await moves.logged(server, f"the system clock was set {'back' if days_ahead > 0 else 'forward'} by 365d")
    return server, correct


@pytest.mark.parametrize("days_ahead", [-365, 365])
async def test_a_game_that_ends_after_the_correction_has_the_right_time(each_lab, days_ahead):
    server, correct = await corrected(each_lab, days_ahead)
    clients = await moves.ranked_game(server, game="thirteen")
    await correct()
    assert (await moves.finish(clients))["reason"] == "finished"
    await moves.recorded(*clients)
    [entry] = (await clients[0].ask("history"))["entries"]
    assert abs(datetime.fromisoformat(entry["ended_at"]) - datetime.now(timezone.utc)) < timedelta(minutes=10)
    assert await server.command("prune", "--replays", "1d") == "pruned 0 replays\n"


async def test_a_cooldown_from_a_fast_clock_goes_and_the_next_one_holds(each_lab):
    server, correct = await corrected(each_lab, 365, forfeit_cooldown="10m")
    leaver, _ = await moves.ranked_game(server)
    await leaver.ask("leave")
    await moves.recorded(leaver)
    await leaver.refused("cooldown", "queue")
    await correct()
    await server.crash_and_restart()
    leaver = await server.again(leaver)
    await moves.match([leaver, await server.guest()])
    await leaver.ask("leave")
    await moves.recorded(leaver)
    await server.crash_and_restart()
    assert (await (await server.again(leaver)).refused("cooldown", "queue"))["retry_in_ms"] <= 600_000
