"""A tournament through crashes, outages, a node's death, an import and a restore."""
import asyncio
import random

import pytest

from harness.actors.evening import TINY, Evening, with_tiny_rules
from harness.api import Api
from harness.basics import until
from harness.cluster import Cluster

pytestmark = pytest.mark.own_setup("each test is about one way of storing")
SWISS = dict(TINY, format="swiss", table_size=3)


def nobody_forfeited(document):
    return not any(own["left"] for each in document["draw"] for table in each["tables"] for own in table["results"])


async def test_a_server_is_killed_again_and_again(each_lab):
    server = await each_lab.server(**with_tiny_rules(each_lab))
    api = await Api.of(server)
    async with Evening(api, [server], 8, **SWISS, rounds=4, break_ms=None) as evening:
        for number in range(1, 5):
            async def begun():
                return (await api.insist("POST", f"{evening.path}/start", dict(round=number))).status == 200
            await until(begun, f"round {number}")
            for _ in range(2):
                await asyncio.sleep(random.random() * 0.4)
                await server.crash_and_restart()
    assert nobody_forfeited(await evening.audit())


async def test_a_round_is_played_out_from_the_spool_and_the_next_waits_for_the_database(postgres_lab):
    server = await postgres_lab.server(**with_tiny_rules(postgres_lab), ready_timeout="5s")
    async with Evening(await Api.of(server), [server], 6, **TINY, table_size=3) as evening:
        evening.playing.clear()
        await evening.start()
        await until(evening.seated, "everybody to be seated")
        await postgres_lab.postgres.stop()
        evening.playing.set()
        await server.metric_reaches(2, "endings_total")
        await server.crash_and_restart()
        await postgres_lab.postgres.revive()
    assert len((await evening.audit())["draw"]) == 2


async def test_its_tables_spread_over_a_cluster_and_outlive_a_node(lab):
    cluster = await Cluster(lab).start(**with_tiny_rules(lab), ready_timeout="10s")
    doomed, *others = cluster.nodes
    api = await Api.of(others[0])
    async with Evening(api, [cluster], 9, **SWISS, rounds=2) as evening:
        evening.playing.clear()
        await asyncio.gather(*(api.through(node).ask("POST", f"{evening.path}/start", dict(round=1))
                               for node in cluster.nodes))
        await until(evening.seated, "everybody to be seated")
        assert set((await cluster.owners()).values()) == set(cluster.nodes)
        await doomed.kill()
        evening.playing.set()
    await evening.audit()


async def test_it_goes_on_after_an_import(lab):
    server = await lab.server(**with_tiny_rules(lab), ready_timeout="5s")
    async with Evening(await Api.of(server), [server], 4, **TINY, table_size=2, break_ms=None) as evening:
        await evening.start()
        await until(lambda: all(phone.news["remaining"] == 2 for phone in evening.phones if phone.news["round"])
                    and evening.phones[0].news["round"], "the break")
        await server.stop()
        server.settings["database"] = (await lab.postgres.new_database()).url
        await server.command("import")
        await server.start()
        await evening.start(2)
    await evening.audit()


async def test_a_restore_calls_off_what_was_being_played_and_keeps_what_was_open(lab):
    server = await lab.server()
    api = await Api.of(server)
    still_open = await api.ask("POST", "/tournaments", dict(name="Tomorrow"))
    async with Evening(api, [server], 2) as evening:
        evening.playing.clear()
        await evening.start()
        await until(evening.seated, "the table")
        await server.command("backup", lab.folder / "backup.db")
        await server.stop()
        assert "called off 1 tournament in play" in await server.command("restore", lab.folder / "backup.db")
        await server.start()
        evening.playing.set()
    assert evening.phones[0].news["status"] == "cancelled"
    assert (await api.result_of(*evening.phones[0].commitments))["reason"] == "abandoned"
    assert (await api.get(f"/tournaments/{still_open['tournament']}"))["status"] == "open"
