// Run against the installed package by tests/e2e/clients/test_sdk_typescript.py, which starts the two servers.

import { connect, type Client, type Game, type Move, type ServerMessage, type TurnOf } from "@weiqian/sdk";
import assert from "node:assert/strict";
import { once, EventEmitter } from "node:events";
import { afterEach, test } from "node:test";
import { FaultyLink, type Fault } from "./faulty-link.mjs";

const url = process.env.QUICK_SERVER!;
/** It gives a second for each move, and its bots never move. */
const hurriedUrl = process.env.HURRIED_SERVER!;

const clients: Client[] = [];
afterEach(() => clients.splice(0).forEach((client) => client.close()));

async function guest(options: { url?: string; token?: string } = {}, link = new FaultyLink()) {
  const heard = new EventEmitter();
  const onMessage = (message: ServerMessage) => heard.emit(`a ${message.type}`, message);
  const client = await connect({ url, name: "Mei", openSocket: link.openSocket, onMessage, ...options });
  clients.push(client);
  return { client, link, next: (type: string) => once(heard, `a ${type}`) };
}

function anyMove(turn: TurnOf<Game>): Move {
  if (turn.kind !== "arrange")
    return turn.kind === "stake" ? turn.stake(2) : turn.kind === "roll" ? turn.roll() : turn.keep();
  return turn.arrange({ front: turn.cards.slice(0, 3), middle: turn.cards.slice(3, 8), back: turn.cards.slice(8) });
}

const shortGames = {
  weiqian: { game: "weiqian", ruleset: "short" },
  thirteen: { game: "thirteen", options: { scoring: "banker" } },
} as const;
const solo = (client: Client, game: Game) => client.create<Game>({ ...shortGames[game], mode: "solo", bots: 1 });

for (const fault of ["lose", "lose_answer", { code: "unavailable", retry_in_ms: 10 }] satisfies Fault[]) {
  test(`a request that meets ${JSON.stringify(fault)} acts once`, async () => {
    const link = new FaultyLink();
    link.faults = new Map(["hello", "create", "ready", "stake", "arrange", "history"].map((type) => [type, fault]));
    const { client } = await guest({}, link);
    const turns: string[] = [];
    const outcome = await (await solo(client, "thirteen")).play((turn) => (turns.push(turn.id), anyMove(turn)));
    assert.deepEqual(outcome.verdict, { fair: true, draws: 2, ownEntropy: true });
    assert.deepEqual(turns, ["arrange 1", "stake 2 1", "arrange 2"]);
    assert.equal((await client.request({ type: "history" })).entries.length, 1);
    assert.equal(link.faults.size, 0);
  });
}

test("a request that could act twice is not repeated", async () => {
  const { client, link } = await guest();
  const session = await solo(client, "weiqian");
  for (const request of [{ type: "emote", emote: "wow" }, { type: "roll" }] as const) {
    link.faults.set(request.type, "lose");
    await assert.rejects(session.request(request), { code: "offline" });
  }
  link.faults.set("leave", "lose_answer");
  assert.equal((await session.leave()).result?.reason, "abandoned");
});

test("a throw is taken back, and a later one kept", async () => {
  const { client } = await guest();
  const script = { order: [0, 1], throws: [Array(6).fill(5), Array(6).fill(4)] };
  const session = await client.create({ game: "weiqian", mode: "solo", script });
  const events: string[] = [];
  session.subscribe((_, event) => event?.type === "seats" || events.push(event?.type ?? "snapshot"));
  const { result, won, verdict } = await session.play((turn) =>
    turn.kind === "takeback" && turn.last.outcome === "sweep" ? turn.undo() : anyMove(turn),
  );
  assert.deepEqual([result?.reason, won, verdict], ["grand_slam", true, { fair: null, why: "scripted" }]);
  assert.deepEqual(events, ["started", "rolled", "undone", "rolled", "game_over"]);
});

test("the queue is entered again after a cut, and left on cancelling", async () => {
  const { client, link, next } = await guest();
  const cancelled = client.queue({ game: "thirteen" });
  await next("queued");
  client.cancel();
  assert.equal(await cancelled, null);

  const waiting = client.queue({ game: "weiqian", seats: 2 });
  await next("queued");
  link.cut();
  await next("queued");
  const theirs = await (await guest()).client.queue({ game: "weiqian", seats: 2 });
  assert.equal((await waiting)?.table.table, theirs!.table.table);
});

test("a seat that was won as the link went is found", async () => {
  const [other, { client, link }] = [await guest(), await guest()];
  const theirs = other.client.queue({ game: "thirteen", seats: 2 });
  await other.next("queued");
  link.faults.set("queue", "lose_answer");
  link.alter = (message) => message.type === "welcome" && (message.table = null);
  assert.equal((await client.queue({ game: "thirteen", seats: 2 }))?.table.table, (await theirs)!.table.table);
});

for (const bots of [0, 1]) {
  for (const away of [false, true]) {
    test(`timing out ${away ? "while away" : "while thinking"} finishes a table of ${2 + bots}`, async () => {
      const [{ client, link }, other] = [await guest({ url: hurriedUrl }), await guest({ url: hurriedUrl })];
      const session = await client.create({ game: "thirteen", mode: "private", bots });
      await (await other.client.join(session.table.code!)).request({ type: "auto", on: true });
      const left = other.next("left");
      await session.request({ type: "start" });
      const playing = session.play(() => {
        assert.ok(session.timeLeftMs! <= 1000);
        if ((link.down = away)) link.cut();
        return new Promise(() => undefined);
      });
      await left;
      link.down = false;
      const { end, won, verdict } = await playing;
      assert.deepEqual([end, won, verdict.fair, client.session], ["forfeit", false, bots ? null : true, null]);
    });
  }
}

test("seats that move up, and a kick while away", async () => {
  const [owner, other, { client, link }] = [await guest(), await guest(), await guest()];
  const hosted = await owner.client.create({ game: "weiqian", mode: "private" });
  const leaver = await other.client.join(hosted.table.code!);
  const session = await client.join(hosted.table.code!);
  link.alter = (message) => message.type === "table" && Object.assign(message, { type: "lost", seq: 0 });
  assert.equal((await leaver.leave()).end, "unseated");
  await session.until((table) => table.you[0] === 1, 10_000);
  assert.deepEqual(session.table.you, [1]);

  link.down = true;
  link.cut();
  await hosted.request({ type: "kick", seat: 1 });
  link.down = false;
  const verdict = { fair: null, why: "not_started" };
  assert.deepEqual(await session.finished(), { end: "unseated", result: null, won: false, verdict });
});

test("forged dice, and entropy that was swapped, are named", async () => {
  const { client, link } = await guest();
  const forgeries: Record<string, FaultyLink["alter"]> = {
    draw: (message) => message.type === "rolled" && (message.dice = message.dice.map((die) => 7 - die)),
    entropy: (message) => message.type === "started" && (message.entropy[0] = "theirs"),
  };
  for (const [fault, forge] of Object.entries(forgeries)) {
    link.alter = forge;
    assert.deepEqual((await (await solo(client, "weiqian")).play(anyMove)).verdict, { fair: false, fault });
  }
});

test("a game is watched, left to another process, and played again", async () => {
  const first = (await guest()).client;
  const session = await solo(first, "thirteen");
  const againstTheRules = (turn: TurnOf<Game>) => anyMove({ ...turn, cards: Array(13).fill("2c") } as typeof turn);
  await assert.rejects(session.play(againstTheRules), { name: "Refusal", code: "bad_request" });
  assert.equal(first.session, session);

  const second = (await guest({ token: first.token })).client;
  await assert.rejects(session.finished(), { name: "Closed", reason: "replaced" });
  const watched = await (await guest()).client.watch(session.table.table);
  const outcome = await second.session!.play(anyMove);
  assert.deepEqual([(await watched.finished()).result, outcome.verdict.fair], [outcome.result, true]);
  assert.equal((await (await second.rematch(session)).play(anyMove)).end, "game_over");
});

test("a failure to sign in names its cause", async () => {
  const { openSocket } = Object.assign(new FaultyLink(), { down: true });
  await assert.rejects(connect({ url, name: "Mei", patienceMs: 0, openSocket }), /Unreachable: cannot reach .* at ws/);
  await assert.rejects(connect({ url: "nonsense", name: "Mei" }), /nonsense/);
  await assert.rejects(connect({ url, name: "Mei", token: "forgotten" }), { code: "bad_token" });
  await assert.rejects(connect({ url, username: "nobody", password: "correct horse" }), { code: "bad_login" });
});

for (const at of ["rolled", "game_over"]) {
  for (const isAsync of [false, true]) {
    test(`what ${isAsync ? "an async" : "a"} listener throws at ${at} comes out of play, and stops the client`, async () => {
      const { client } = await guest();
      const session = await solo(client, "weiqian");
      const listener = (_: unknown, event: { type: string } | null) => assert.notEqual(event?.type, at, "my bug");
      session.subscribe(isAsync ? async (table, event) => listener(table, event) : listener);
      await assert.rejects(session.play(anyMove), /my bug/);
      await assert.rejects(client.request({ type: "stats" }), /my bug/);
      assert.equal(client.status, "closed");
    });
  }
}

test("so does what onMessage or onStatus throws", async () => {
  for (const option of ["onMessage", "onStatus"])
    await assert.rejects(connect({ url, name: "Mei", [option]: () => assert.fail("my bug") }), /my bug/);
});

test("an unknown option is refused, and the status tells of each change until the end", async () => {
  const [statuses, link]: [string[], FaultyLink] = [[], new FaultyLink()];
  const misspelt = { idleTimeoutMs: 60_000 };
  await assert.rejects(connect({ url, name: "Mei", ...misspelt }), /connect\(\) has no option `idleTimeoutMs`/);
  const client = await connect({
    url,
    name: "Mei",
    openSocket: link.openSocket,
    onStatus: (now) => statuses.push(now),
  });
  clients.push(client);
  await assert.rejects(client.create({ game: "weiqian", mode: "private", ...misspelt }), /It takes .*idle_timeout_ms/);
  await assert.rejects(client.queue({ game: "weiqian", ...misspelt }), /no option `idleTimeoutMs`/);
  link.cut();
  await client.request({ type: "stats" });
  client.close();
  await assert.rejects(client.request({ type: "stats" }), { name: "Closed", reason: "closed" });
  assert.deepEqual([statuses, client.status], [["online", "reconnecting", "online", "closed"], "closed"]);
});

test("a host waits for a guest and starts, and gives up a rematch to which nobody comes", async () => {
  const [host, other] = [(await guest()).client, (await guest()).client];
  const session = await host.create({ ...shortGames.thirteen, mode: "private" });
  const hasGuest = session.until((table) => table.seats.length === 2);
  const joined = await other.join(session.table.code!);
  assert.throws(() => joined.of("weiqian"), /plays thirteen/);
  assert.deepEqual([await hasGuest, joined.id], [true, session.table.table]);
  await session.request({ type: "start" });
  await Promise.all([session.play(anyMove), joined.of("thirteen").play(anyMove)]);
  assert.equal(await session.until(() => false), false);
  other.close();

  const again = await host.rematch(session);
  assert.equal(await again.until((table) => table.seating === "closed", 10), false);
  assert.equal((await again.leave()).end, "unseated");
  assert.equal((await (await solo(host, "weiqian")).leave()).end, "game_over");
});

test("the package's root has only what the manual tells of", async () => {
  assert.deepEqual(Object.keys(await import("@weiqian/sdk")), [
    "Closed",
    "Refusal",
    "Unreachable",
    "connect",
    "isRefusal",
  ]);
});
