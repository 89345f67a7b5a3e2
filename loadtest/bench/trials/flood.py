"""One address floods the server with each type of request in turn, while players at another are timed."""
import json
import re
import selectors
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, cycle

from ..contenders import CONTENDERS, fresh
from ..figures import Column, Runs, figure
from ..link import Link, Message, request
from ..markdown import table
from ..server import ROOT, BenchError, Report, Server, report_of
from ..targets import Target
from ..trial import Plan, Trial, combined, one_by_one

Script = tuple[list[Message], list[Message]]
PAUSE_S = 0.021  # Just within the default message rate.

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


def prepare(host: Link) -> tuple[str, str, str]:
    """Plays a long game to its end and opens a table, for the flood to ask about."""
    host.send(HELLO, LOCAL, READY, request("auto", on=True))
    finished = host.wait_for(rb'"type":"recorded","table":"(\w+)"')
    host.send(request("create", mode="private"))
    snapshot = host.wait_for(rb'(?s)"type":"table".*"code":"\w+"')
    live, code = (re.findall(rf'"{field}":"(\w+)"', snapshot)[0] for field in ("table", "code"))
    return finished, live, code


def run_flood(server: Server, plan: Plan, script: Script, host: Link, other: Link) -> Report:
    """Floods for a bounded time, coming back when closed. Meanwhile times `stats` for another address."""
    first, loop = script
    selector = selectors.DefaultSelector()
    flooders: dict[Link, Iterator[Message]] = {}
    for link in (host, other):
        selector.register(link.socket, selectors.EVENT_READ, link)
    sent, slowest, asked = 0, 0.0, None
    end = (tick := time.monotonic()) + plan.seconds
    while (now := time.monotonic()) < end or asked:
        if tick <= now < end:
            tick = now + PAUSE_S
            for _ in range(min(plan.size - len(flooders), 25)):
                link = Link(server.port, "127.0.0.2")
                flooders[link] = chain([HELLO], first, cycle(loop))
                selector.register(link.socket, selectors.EVENT_READ, link)
            for link, messages in flooders.items():
                with suppress(ConnectionError):  # Reading it tells the same.
                    link.send(next(messages))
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
    return {"sent_per_second": sent / plan.seconds, "stats_ms": 1000 * slowest}


def still_open(link: Link) -> bool:
    try:
        return bool(link.socket.recv(1 << 18))
    except ConnectionError:
        return False


def flood_with(contender: str, kind: str, plan: Plan) -> Report:
    with (fresh(contender, "--bot-delay=0ms", limits=True) as server,
          closing(Link(server.port, "127.0.0.3")) as host, closing(Link(server.port, "127.0.0.3")) as other):
        script = scripts(*prepare(host))[kind]
        other.send(HELLO)
        other.wait_for(rb'"type":"welcome"')
        stored = server.stored_bytes()
        with server.loaded(players=100, think="100ms", warmup="1s", duration=f"{plan.seconds}s") as generator:
            time.sleep(1)
            flood = run_flood(server, plan, script, host, other)
            return report_of(generator) | flood | {"stored_bytes": server.stored_bytes() - stored}


def flood(contender: str, plan: Plan) -> Report:
    return combined({kind: flood_with(contender, kind, plan) for kind in request_types("protocol/schema.json")})


def tables(runs: Runs) -> str:
    def table_of(contender: str) -> str:
        floods = {kind: [report] for kind, report in runs[contender][0]["parts"].items()}
        return table(f"flood of {CONTENDERS[contender].title}", {kind: f"`{kind}`" for kind in floods}, {
            "sent/s": figure(floods, "sent_per_second"), "others' throws, p99 ms": figure(floods, "latency_ms", "p99"),
            "worst ms": figure(floods, "latency_ms", "max"), "others' `stats`, worst ms": figure(floods, "stats_ms"),
            "MB stored": figure(floods, "stored_bytes", unit=1e6)})
    return "\n".join(map(table_of, runs))


def targets(runs: Runs) -> list[Target]:
    def worst(*path: str) -> Column:
        return figure({contender: list(reports[0]["parts"].values()) for contender, reports in runs.items()}, *path,
                      pick=max)
    return [Target("others' throws under the worst flood, p99", worst("latency_ms", "p99"), "ms", 50),
            Target("the slowest of those", worst("latency_ms", "max"), "ms", 250),
            Target("others' slowest `stats` under a flood", worst("stats_ms"), "ms", 250)]


FLOOD = Trial(one_by_one(flood), tables, targets, Plan(250, seconds=6), "connections", ("sqlite",))
