"""A PostgreSQL database serves one single server or one cluster."""
import asyncio
import shutil

import pytest

from harness import moves
from harness.basics import until

pytestmark = pytest.mark.own_setup("each sets single servers and nodes against one another")

NODE = dict(public_url="ws://127.0.0.1:1/ws")


@pytest.mark.parametrize("first, second, cause", [
    ({}, {}, "a single server is using this database"),
    ({}, NODE, "a single server is using this database"),
    (NODE, dict(lease="1s"), "a cluster is using this database"),
], ids=["two single servers", "a node beside a single server", "a single server beside a node"])
async def test_the_second_is_refused_with_the_cause_until_the_first_has_stopped(lab, first, second, cause):
    database = await lab.postgres.new_database()
    running, late = await lab.prepare(database, **first).start(), lab.prepare(database, **second)
    clients = await moves.ranked_game(running, game="thirteen")
    said = await late.refusal_to_start()
    assert cause in said and first.get("public_url", str(running.data_dir)) in said
    await moves.finish(clients)
    await moves.recorded(*clients)
    await running.stop()
    await (await late.start()).again(clients[0])


async def test_the_directory_of_a_refused_server_does_not_pass_for_the_running_ones(postgres_lab):
    server = await postgres_lab.server()
    late = postgres_lab.prepare(server.database)
    await late.refusal_to_start()
    assert "has no spool in use" in await late.command("admin", "tables")
    assert "warning" not in await server.command("admin", "tables")


async def test_a_copy_of_the_data_directory_is_another_server(postgres_lab):
    server = await postgres_lab.server()
    await server.kill()
    twin = postgres_lab.prepare(server.database)
    shutil.copytree(server.data_dir, twin.data_dir)
    await server.start()
    assert "a single server is using this database" in await twin.refusal_to_start()


@pytest.mark.parametrize("first, cause", [({}, "a single server is using this database"),
                                          (NODE | dict(lease="1s"), "a single server has taken the database")],
                         ids=["single", "node"])
async def test_a_server_that_was_replaced_while_frozen_stops(lab, first, cause):
    database = await lab.postgres.new_database()
    sleeper = await lab.prepare(database, **first).start()
    sleeper.freeze()
    successor = await lab.prepare(database).start()
    sleeper.thaw()
    assert await sleeper.exit_status() == 1 and cause in sleeper.log
    await moves.ranked_game(successor)


async def test_a_cluster_whose_leases_ran_out_just_now_is_not_taken_for_dead(lab):
    database = await lab.postgres.new_database()
    node = await lab.prepare(database, **NODE, lease="1s").start()
    node.freeze()
    await until(lambda: database.rows("SELECT 1 FROM nodes WHERE lease_until < clock_ms()"), "the lease to run out")
    late = lab.prepare(database, lease="1m")
    refusal = asyncio.ensure_future(late.refusal_to_start())
    looking = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'SELECT id::text, url, lease_until%'"
    await until(lambda: database.rows(looking), "the second server to look")
    node.thaw()
    assert "a cluster is using this database" in await refusal
    await moves.ranked_game(node)
