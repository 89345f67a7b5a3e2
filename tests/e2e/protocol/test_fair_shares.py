"""What one address can do to the others. How long they wait is for `scripts/bench flood` to show."""
import sys

from harness.basics import ROOT
from harness.moves import logged

sys.path.append(str(ROOT))
from loadtest.bench.trials import flood  # noqa: E402


def test_the_flood_has_a_script_for_every_request():
    scripts = flood.scripts("t_finished", "t_live", "CODE")
    assert set(scripts) == set(flood.request_types("protocol/schema.json"))
    for kind, (_, loop) in scripts.items():
        assert kind in [message["type"] for message in loop]


async def test_an_address_that_has_had_its_share_is_told_when_to_ask_again_and_logged(lab):
    server = await lab.server(no_rate_limit=None, download_rate="1000/24h")
    heavy = await server.guest("Heavy")
    for _ in range(3):
        await heavy.ask("rules")
    refusal = await heavy.refused("rate_limited", "rules")
    assert refusal["reason"] == "over_quota" and refusal["retry_in_ms"] > 0
    await logged(server, 'address=127.0.0.1 name="Heavy" limit reached: download-rate')
    await heavy.ask("ping")
    await (await server.guest(local_addr=("127.0.0.2", 0))).ask("rules")
