"""One address floods the server with each type of request in turn, while players at another are timed."""
import json
import re
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, cycle
from typing import Any

from .contenders import ROOT, BenchError, Report, Server, fresh, report_of

Message = dict[str, Any]
Script = tuple[list[Message], list[Message]]
FLOODERS = 250
PAUSE_S = 0.021  # Just within the default message rate.
FLOOD_S = 6
HANDSHAKE = (b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


def request(kind: str, /, **fields: object) -> Message:
    return {"type": kind, **fields}


HELLO, READY, LEAVE = request("hello", name="Flood"), request("ready"), request("leave")
PRIVATE = request("create", mode="private", bots=9)
LOCAL = request("create", mode="local", names=[f"{seat}{'名' * 23}" for seat in range(10)])


def request_types(schema_file: str) -> list[str]:
    definitions = json.loads((ROOT / schema_file).read_text())["definitions"]
    return [each["properties"]["type"]["const"] for name, each in definitions.items() if name.endswith("Request")]


def scripts(finished: str, live: str, code: str) -> dict[str, Script]:
    """For each type, what a flooder sends first and what it then repeats, so that the request does its work."""
    account = {"username": "flood", "password": "a long password"}
    loops = {
        "hello": [request("logout"), HELLO], "logout": [request("logout"), HELLO],
        "register": [request("register", **account)], "login": [request("login", **account)],
        "change_password": [request("change_password", password="wrong guess", new_password="another one")],
        "delete_account": [request("delete_account"), HELLO],
        "rename": [request("rename", name="One"), request("rename", name="Two")],
        "queue": [request("queue", seats=2), LEAVE, request("cancel")], "cancel": [request("queue"), request("cancel")],
        "create": [LOCAL, LEAVE], "ready": [LOCAL, READY, LEAVE], "leave": [PRIVATE, LEAVE],
        "start": [PRIVATE, request("start"), LEAVE], "kick": [PRIVATE, request("kick", seat=1), LEAVE],
        "join": [request("join", code=code), LEAVE], "rematch": [LOCAL, READY, LEAVE, request("rematch"), LEAVE],
        "resume": [request("resume", table=finished)], "replay": [request("replay", table=finished)],
        "watch": [request("watch", table=finished), request("watch", table=live)],
        "unwatch": [request("watch", table=live), request("unwatch")],
        "enter_tournament": [request("enter_tournament", code="22222222")],
        "leave_tournament": [request("leave_tournament")],
        **{kind: [request(kind)] for kind in ("ping", "stats", "leaderboard", "history", "rules")},
    }
    seated = {
        "auto": [request("auto", on=True), request("auto", on=False)],
        "set_clock": [request("set_clock", idle_timeout_ms=ms) for ms in (0, 600_000)],
        "emote": [request("emote", emote="wow")], "overview": [request("overview")],
    }
    found: dict[str, Script] = {kind: ([], loop) for kind, loop in loops.items()}
    found |= {kind: ([PRIVATE], loop) for kind, loop in seated.items()}
    hints: list[Message] = []
    for fragment in sorted(ROOT.glob("games/*/wire/schema.json")):
        begin = [request("create", mode="solo", game=fragment.parts[-3]), READY]
        hints += [*begin, *[request("hint")] * 20, LEAVE]
        found |= {move: ([], [*begin, *[request(move)] * 20, LEAVE]) for move in request_types(str(fragment))}
    return found | {"hint": ([], hints)}


class Link:
    """A WebSocket that is cheap enough to flood with: it never masks, and looks for words without reading frames."""

    def __init__(self, port: int, source: str) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60, source_address=(source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(HANDSHAKE)
        self.wait_for(rb"^HTTP/1.1 101")

    def send(self, *messages: Message) -> None:
        for text in (json.dumps(message, ensure_ascii=False).encode() for message in messages):
            length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
            self.socket.sendall(b"\x81" + length + bytes(4) + text)

    def wait_for(self, pattern: bytes) -> str:
        heard = b""
        while not (found := re.search(pattern, heard)):
            if not (more := self.socket.recv(1 << 20)):
                raise BenchError(f"the server closed a connection before it sent {pattern!r}")
            heard = heard[-1000:] + more
        return found[found.lastindex or 0].decode()

    def close(self) -> None:
        self.socket.close()


def prepare(host: Link) -> tuple[str, str, str]:
    """Plays a long game to its end and opens a table, for the flood to ask about."""
    host.send(HELLO, LOCAL, READY, request("auto", on=True))
    finished = host.wait_for(rb'"type":"recorded","table":"(\w+)"')
    host.send(request("create", mode="private"))
    snapshot = host.wait_for(rb'(?s)"type":"table".*"code":"\w+"')
    live, code = (re.findall(rf'"{field}":"(\w+)"', snapshot)[0] for field in ("table", "code"))
    return finished, live, code


def run_flood(server: Server, first: list[Message], loop: list[Message], host: Link, other: Link) -> Report:
    """Floods for a bounded time, coming back when closed. Meanwhile times `stats` for another address."""
    selector = selectors.DefaultSelector()
    flooders: dict[Link, Iterator[Message]] = {}
    for link in (host, other):
        selector.register(link.socket, selectors.EVENT_READ, link)
    sent, slowest, asked = 0, 0.0, None
    end = (tick := time.monotonic()) + FLOOD_S
    while (now := time.monotonic()) < end or asked:
        if tick <= now < end:
            tick = now + PAUSE_S
            for _ in range(min(FLOODERS - len(flooders), 25)):
                link = Link(server.port, "127.0.0.2")
                flooders[link] = chain([HELLO], first, cycle(loop))
                selector.register(link.socket, selectors.EVENT_READ, link)
            for link, script in flooders.items():
                with suppress(ConnectionError):  # Reading it tells the same.
                    link.send(next(script))
                    sent += 1
            if not asked:
                other.send(request("stats"))
                asked = time.monotonic()
        for key, _ in selector.select(max(0.001, tick - time.monotonic())):
            if key.data is other:
                other.wait_for(rb'"type":"stats"')
                slowest, asked = max(slowest, time.monotonic() - (asked or 0)), None
            elif not still_open(key.data):
                if key.data is host:
                    raise BenchError("the flood cost a table's host their connection")
                selector.unregister(key.fileobj)
                del flooders[key.data]
                key.data.close()
    for link in flooders:
        link.close()
    return {"sent_per_second": sent / FLOOD_S, "stats_ms": 1000 * slowest}


def still_open(link: Link) -> bool:
    try:
        return bool(link.socket.recv(1 << 18))
    except ConnectionError:
        return False


def flood_with(contender: str, kind: str) -> Report:
    with (fresh(contender, "--bot-delay=0ms", limits=True) as server,
          closing(Link(server.port, "127.0.0.3")) as host, closing(Link(server.port, "127.0.0.3")) as other):
        first, loop = scripts(*prepare(host))[kind]
        other.send(HELLO)
        other.wait_for(rb'"type":"welcome"')
        stored = server.stored_bytes()
        with server.loaded(players=100, think="100ms", warmup="1s", duration=f"{FLOOD_S}s") as generator:
            time.sleep(1)
            flood = run_flood(server, first, loop, host, other)
            return report_of(generator) | flood | {"stored_bytes": server.stored_bytes() - stored}


def flood(contender: str) -> Report:
    floods = {kind: flood_with(contender, kind) for kind in request_types("protocol/schema.json")}
    errors = {f"{what}, under `{kind}`": count for kind, each in floods.items()
              for what, count in each["errors"].items()}
    return {"floods": floods, "errors": errors, "ok": all(each["ok"] for each in floods.values())}
