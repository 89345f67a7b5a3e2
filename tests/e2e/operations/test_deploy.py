"""The files in deploy/ and the steps in docs/operators/, against a real server."""
import asyncio
import ipaddress
import json
import re
import ssl
import subprocess

import pytest
import yaml

from harness import sockets
from harness.basics import PATIENCE_S, ROOT, clean_environment, program, reserve_port, until
from harness.moves import finish, ranked_game, recorded, totals
from harness.server import Endpoint, http_get


def output_of(*words, environment=()):
    done = subprocess.run([str(word) for word in words], env=clean_environment() | dict(environment), text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=2 * PATIENCE_S)
    assert done.returncode == 0, f"{words}: {done.stderr}"
    return done.stdout


class Caddy(Endpoint):
    """Runs deploy/caddy/Caddyfile, changed only to listen on loopback."""

    def __init__(self, lab, server):
        super().__init__()
        self.url = f"wss://localhost:{self.port}/ws"
        self.root_certificate = lab.folder / "caddy/pki/authorities/local/root.crt"
        environment = dict(DOMAIN="localhost", HTTPS_PORT=str(self.port), HTTP_PORT=str(reserve_port()),
                           SERVER_ADDRESS=f"127.0.0.1:{server.port}",
                           XDG_DATA_HOME=str(lab.folder), XDG_CONFIG_HOME=str(lab.folder))
        settings = json.loads(output_of("caddy", "adapt", "--config", ROOT / "deploy/caddy/Caddyfile",
                                        environment=environment))
        for site in settings["apps"]["http"]["servers"].values():
            site["listen"] = ["127.0.0.1" + address for address in site["listen"]]
        (lab.folder / "caddy.json").write_text(json.dumps(settings))
        lab.spawn("caddy", "run", "--config", lab.folder / "caddy.json", environment=environment)
        lab.proxies.append(self)

    async def connect(self, **options):
        trust = ssl.create_default_context(cafile=self.root_certificate)
        return await super().connect(ssl=trust, host="127.0.0.1", server_hostname="localhost", **options)

    async def start(self):
        async def answers():
            try:
                await (await self.connect(local_addr=("127.0.0.9", 0))).socket.close()
            except OSError:
                return False
            return True
        await until(answers, "Caddy to have its certificate")
        return self


@pytest.mark.own_setup("this Caddyfile stands before a single server")
async def test_both_games_are_played_over_wss(lab):
    caddy = await Caddy(lab, await lab.server()).start()
    for game in ("weiqian", "thirteen"):
        clients = await ranked_game(caddy, game=game)
        assert (await finish(clients))["standings"]
        await recorded(*clients)


@pytest.mark.own_setup("this Caddyfile stands before a single server")
async def test_the_terminal_client_plays_over_wss(lab):
    caddy = await Caddy(lab, await lab.server()).start()
    printed = await asyncio.to_thread(
        output_of, program("weiqian"), "play", "--server", caddy.url, "--ca-file", caddy.root_certificate,
        "--name", "阿鹏", "--game", "thirteen", "--solo", "--auto", "--json",
        environment=dict(XDG_CONFIG_HOME=str(lab.folder)))
    assert "game_over" in [json.loads(line)["type"] for line in printed.splitlines()]


@pytest.mark.own_setup("each node counts this limit by itself")
async def test_players_behind_caddy_have_their_own_limits_and_a_page_may_connect(lab):
    server = await lab.server(no_rate_limit=None, max_connections_per_address=1, trusted_proxy="127.0.0.1",
                              allowed_origin="https://games.example.org")
    caddy = await Caddy(lab, server).start()
    await caddy.guest(local_addr=("127.0.0.2", 0))
    await caddy.guest(local_addr=("127.0.0.3", 0), origin=f"https://localhost:{caddy.port}")
    with pytest.raises(sockets.InvalidStatusCode, match="429"):
        await caddy.connect(local_addr=("127.0.0.2", 0), extra_headers={"X-Forwarded-For": "127.0.0.4"})


@pytest.mark.parametrize("folder, server, proxy", [(".", "server", "caddy"), ("deploy/cluster", "node1", "haproxy")])
def test_compose_gives_ipv6_visitors_a_way_in_and_trusts_only_the_proxy(folder, server, proxy):
    text = (ROOT / folder / "docker-compose.yml").read_text()
    while "${" in text:  # As with no variable set, from the innermost outwards.
        text, count = re.subn(r"\$\{\w+(?::-([^{}]*)|:\+[^{}]*)?\}", r"\1", text)
        assert count
    compose = yaml.safe_load(text)
    network, settings = compose["networks"]["default"], compose["services"][server]["environment"]
    assert network["enable_ipv6"] and settings["WEIQIAN_BIND"] == "::"
    addresses = list(compose["services"][proxy]["networks"]["default"].values())
    assert settings["WEIQIAN_TRUSTED_PROXY"].split(",") == addresses
    for address, pool in zip(addresses, network["ipam"]["config"], strict=True):
        assert ipaddress.ip_address(address) in ipaddress.ip_network(pool["subnet"])


async def test_alerts_and_the_dashboard_name_only_metrics_that_are_served(postgres_lab):
    server = await postgres_lab.server()
    clients = await ranked_game(server, game="thirteen")
    await finish(clients)
    _, page = await asyncio.to_thread(http_get, server.metrics_port, "/metrics")
    served = set(re.findall(r"^weiqian_\w+", page, re.MULTILINE))
    for name in ("prometheus/alerts.yml", "grafana/weiqian.json"):
        used = set(re.findall(r"weiqian_\w+", (ROOT / "deploy" / name).read_text()))
        assert used and used <= served, f"{name} uses {used - served}"


async def test_a_backup_taken_during_play_restores_players_totals_and_replays(each_lab):
    lab = each_lab
    server = await lab.server()
    clients = await ranked_game(server, game="thirteen")
    await finish(clients)
    await recorded(*clients)
    before = await totals(clients[0], game="thirteen")
    await ranked_game(server)

    if lab.on_postgres:
        database = await lab.postgres.new_database()
        output_of("pg_dump", "--format", "custom", "--file", lab.folder / "dump", server.database.url)
        output_of("pg_restore", "--no-owner", "--dbname", database.url, lab.folder / "dump")
        restored = lab.prepare(database)
    else:
        restored = lab.prepare()
        restored.data_dir.mkdir()
        await server.command("backup", restored.data_dir / "weiqian.db")
    await server.stop()

    await restored.start()
    client = await restored.again(clients[0])
    assert sum(before) == 1 and await totals(client, game="thirteen") == before
    assert (await client.ask("replay", table=clients[0].table["table"]))["result"]["reason"] == "finished"
    await finish(await ranked_game(restored, game="thirteen"))


@pytest.fixture
def settle_password(tmp_path):
    """Runs the wrapper of PostgreSQL's container, and returns the password that its command is given."""
    def run(variable="", file=b""):
        (tmp_path / "given").write_bytes(file)
        return output_of(ROOT / "deploy/postgres/with-password", tmp_path / "given", tmp_path / "kept", "sh", "-c",
                         'test -z "${POSTGRES_PASSWORD+set}" && cat "$POSTGRES_PASSWORD_FILE"',
                         environment=dict(POSTGRES_PASSWORD=variable))
    return run


def test_a_database_password_is_made_once(settle_password):
    first = settle_password()
    assert re.fullmatch(r"[0-9a-f]{48}\n", first)
    assert settle_password() == first


def test_a_given_database_password_wins_however_its_file_was_saved(settle_password):
    settle_password()
    assert settle_password(file="\ufeff 围签 $x \r\n".encode()) == "围签 $x\n"
    assert settle_password(variable="a%s\\n'b", file=b"other") == "a%s\\n'b\n"
    assert settle_password() == "a%s\\n'b\n"
