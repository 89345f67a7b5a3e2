"""The health route, `doctor`, and readiness at the limit on connections."""
import asyncio
import shutil
from types import SimpleNamespace

import pytest

from harness.api import AdminApi
from harness.basics import reserve_port, run_server, until
from harness.cluster import Cluster
from harness.moves import guests, local_game, throw
from harness.server import flags, http_get

pytestmark = pytest.mark.own_setup("they ask about one process, or build their own cluster")


async def health_where(api, condition, what):
    async def found():
        health = await api.get("/admin/health")
        return condition(health) and health
    return await until(found, what)


async def doctor(server, *settings, **environment):
    """The lines of the faults that it finds."""
    where = flags({name: server.settings.get(name) for name in ("data_dir", "database", "port", "public_url")})
    said = await asyncio.to_thread(run_server, "doctor", *where, *settings, status=None, **environment)
    return [line for line in said.splitlines() if line.startswith("FAULT")]


async def diagnosed(server, words):
    async def found():
        return [fault for fault in await doctor(server) if words in fault]
    return (await until(found, f"doctor to say {words}"))[0]


async def test_health_counts_players_tables_and_refusals(each_lab):
    server = await each_lab.server(admin_port=0, queue_window="10m", max_tables=1, players_url="https://games.test")
    api, (host, waiting) = await AdminApi.of(server), await guests(server)
    await waiting.ask("queue")
    for _ in range(3):
        await host.refused("no_such_table", "join", code="AAAAAA")
    await local_game(host)
    await (await server.guest()).refused("unavailable", "create", mode="solo")
    health = await api.get("/admin/health")
    assert (health["connections"], health["tables"], health["queued"]) == (3, 1, 1)
    assert health["database"] == dict(kind="postgresql" if server.database else "sqlite", up=True)
    assert [(each["kind"], each["cause"], each["count"]) for each in health["refusals"]] == [
        ("denied", "wrong_code", 3), ("limit", "max-tables", 1)]
    assert health["players_address"] == dict(url="https://games.test", port=server.port, loopback_only=True)
    [node] = health["nodes"]
    assert node["up"] and not node["ready"]
    assert node["disk"]["total_bytes"] == shutil.disk_usage(server.data_dir).total
    await server.metric_reaches(node["disk"]["total_bytes"], "disk_size_bytes", folder="data")
    assert 0 < await server.metric("memory_free_bytes") < await server.metric("memory_size_bytes")
    assert 2**20 < await server.metric("resident_memory_bytes") < 2**32


async def test_health_still_answers_a_known_key_while_the_database_is_away(postgres_lab):
    server = await postgres_lab.server(admin_port=0)
    api = await AdminApi.of(server)
    revoked = AdminApi(server, (await api.ask("POST", "/admin/keys", dict(name="gone", scope="admin")))["key"])
    await revoked.get("/admin/health")
    await api.ask("DELETE", "/admin/keys/gone")
    await revoked.refused(401, "GET", "/admin/health")
    await api.get("/admin/health")
    await postgres_lab.postgres.stop()
    health = await health_where(api, lambda health: not health["database"]["up"], "the outage")
    assert "database_away" in health["nodes"][0]["warnings"]
    for stranger in (revoked, AdminApi(server, "wq_unknown")):
        await stranger.refused(503, "GET", "/admin/health")
    await api.refused(503, "GET", "/admin/keys")
    assert any("database" in fault for fault in await doctor(server))


async def test_any_node_shows_all_three_and_one_that_has_died(lab):
    cluster = await Cluster(lab).start(admin_port=0)
    first, second, third = cluster.nodes
    api = await AdminApi.of(second)
    for node in (first, third, third):
        client = await node.guest()
        await client.refused("no_such_table", "join", code="AAAAAA")
    health = await health_where(api, lambda health: [each["count"] for each in health["refusals"]] == [3], "reports")
    assert [(node["name"], node["connections"]) for node in health["nodes"]] == [
        (node.settings["public_url"], count) for node, count in [(second, 0), (first, 1), (third, 2)]]
    assert health["connections"] == 3

    await third.kill()
    await cluster.database.execute("UPDATE node_reports SET reported_at = reported_at - 60000 WHERE node ~ 'node3'")
    health = await health_where(api, lambda health: [node["up"] for node in health["nodes"]] == [True, True, False],
                                "the death")
    assert health["connections"] == 1
    assert third.settings["public_url"] in await diagnosed(first, "has not reported")


async def test_a_full_node_is_not_ready_but_healthy_and_its_players_play_on(lab):
    cluster = await Cluster(lab).start(max_connections=2)
    node = cluster.nodes[0]
    seated = await cluster.guest(url=node.settings["public_url"])
    await local_game(seated, script=dict(throws=[[4, 1, 1, 2, 2, 3]]))
    last = await node.guest()
    status, text = await asyncio.to_thread(http_get, node.port, "/readyz")
    assert status == 503 and "max-connections is reached" in text
    await node.metric_reaches(0, "ready")
    await node.command("healthcheck")
    await until(lambda: "any/node1 is stopping" in cluster.log, "HAProxy to notice")
    await guests(cluster, 4)
    await throw([seated], 1)
    last.drop()
    await until(node.is_ready, "room")


async def test_doctor_passes_a_sound_installation_once_it_has_a_backup(each_lab):
    server = await each_lab.server(max_connections=100)
    await server.guest()
    assert "backup-interval" in await diagnosed(server, "no backup")
    await server.command("backup")
    said = await server.command("doctor")
    assert [line.split()[1] for line in said.splitlines() if line.startswith("ok")][:3] == [
        "settings", "database", "server"]
    assert said.endswith("no faults\n")

    [misspelt, unknown] = await doctor(server, WEIQIAN_BACKUP_KEP=3, WEIQIAN_COLOUR="red", WEIQIAN_SERVER="a client's")
    assert "did you mean WEIQIAN_BACKUP_KEEP" in misspelt and "WEIQIAN_COLOUR is not a setting" in unknown
    [fault] = await doctor(server, f"--rulesets={each_lab.folder / 'missing'}")
    assert "cannot read" in fault
    (each_lab.folder / "file").touch()
    assert "backup-dir" in (await doctor(server, f"--backup-dir={each_lab.folder / 'file/below'}"))[0]
    if server.database:
        [fault] = await doctor(server, PATH=each_lab.folder)
        assert "cannot run pg_dump" in fault
    await server.execute("UPDATE last_backup SET taken_at = taken_at - 8 * 86400000")
    assert "8 days old" in await diagnosed(server, "backup")
    await server.execute("UPDATE last_backup SET taken_at = taken_at + 11 * 86400000")
    fault = await diagnosed(server, "clock")
    assert "3 days" in fault and "apt install systemd-timesyncd" in fault
    await server.stop()
    assert str(server.port) in await diagnosed(server, "no answer")


async def test_doctor_creates_nothing_where_there_is_no_installation(lab):
    server = lab.prepare()
    assert "there is no" in await server.command("doctor", status=1) and not server.data_dir.exists()


async def test_doctor_goes_by_the_open_files_of_the_running_server(lab):
    server = await lab.prepare().start(prefix=["prlimit", "--nofile=1024:1024"])
    assert "LimitNOFILE" in await diagnosed(server, "allows only 992 connections")


async def test_doctor_finds_a_proxy_that_is_not_trusted_until_it_is(lab):
    (lab.folder / "server.toml").touch()
    server = await lab.server(config=lab.folder / "server.toml", admin_port=0)
    api, forwarded = await AdminApi.of(server), dict(extra_headers={"X-Forwarded-For": "203.0.113.7"})

    async def warnings():
        return (await api.get("/admin/health"))["nodes"][0]["warnings"]

    await server.connect(**forwarded)
    assert "trusted-proxy" in await diagnosed(server, "127.0.0.1 sends X-Forwarded-For")
    await server.connect()
    assert "untrusted_proxy" not in await warnings(), "any client can send the header"
    for _ in range(48):
        await server.connect()
    assert "X-Forwarded-For" in await diagnosed(server, "all came from 127.0.0.1")

    (lab.folder / "server.toml").write_text('trusted-proxy = ["127.0.0.1"]')
    await server.reload()
    await server.connect(**forwarded)
    assert not {"untrusted_proxy", "one_address"} & set(await warnings())


async def test_doctor_names_a_setting_that_waits_for_a_restart(lab):
    settings = lab.folder / "server.toml"
    settings.touch()
    server = await lab.server(config=settings, admin_port=0)
    api = await AdminApi.of(server)
    settings.write_text('players-url = "http://192.168.1.20:8080"\nmax-tables = 5')
    await server.reload()
    assert "does not change players-url; restart" in await diagnosed(server, "restart the server")
    moved = dict(server.settings, port=reserve_port())
    faults = await doctor(SimpleNamespace(settings=moved))
    assert "restart the server" in faults[0] and "no answer from" in faults[1]
    assert "restart_needed" in (await api.get("/admin/health"))["nodes"][0]["warnings"]
    settings.write_text("")
    await server.reload()
    assert "restart_needed" not in (await api.get("/admin/health"))["nodes"][0]["warnings"]


async def test_any_unknown_variable_is_named_by_the_server_and_by_a_command(lab):
    server = await lab.prepare().start(prefix=["env", "WEIQIAN_COLOUR=hunter2"])
    assert "warning WEIQIAN_COLOUR is not a setting" in server.log and "hunter2" not in server.log
    assert "WEIQIAN_COLOUR is not a setting" in run_server("config", WEIQIAN_COLOUR="red")
