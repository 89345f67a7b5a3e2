// Run against the installed package by tests/e2e/clients/test_sdk_typescript.py, whose server posts its webhooks to this.

import { connect, type TurnOf } from "@weiqian/sdk";
import { Api, verifyWebhook, type Webhook } from "@weiqian/sdk/backend";
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer, request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { test, type TestContext } from "node:test";
import { FaultyLink } from "./faulty-link.mjs";

const { SERVER: url = "", KEY: key, JWT_SECRET = "", WEBHOOK_SECRET: secret = "", WEBHOOK_PORT } = process.env;
const origin = url.replace(/^ws(.*)\/ws$/, "http$1");
const api = new Api({ url: origin, key });
const member = (external_id: string) => ({ external_id, name: "金花" });

function jwtOf(sub: string, exp = Date.now() / 1000 + 3600): string {
  const claims = { sub, exp, iss: "https://club.example.org", aud: "weiqian" };
  const signed = [{ alg: "HS256" }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"));
  return [...signed, createHmac("sha256", JWT_SECRET).update(signed.join(".")).digest("base64url")].join(".");
}

async function listen(t: TestContext, port: number, serve: (request: IncomingMessage, reply: ServerResponse) => void) {
  const server = createServer(serve).listen(port, "127.0.0.1");
  t.after(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("a site seats a member, learns the result both ways, and erases them", async (t) => {
  let arrived: (hook: [IncomingMessage["headers"], Buffer]) => void;
  const posted = new Promise<Parameters<typeof arrived>[0]>((resolve) => (arrived = resolve));
  await listen(t, Number(WEBHOOK_PORT), (request, reply) => {
    void buffer(request).then((body) => reply.end(() => arrived([request.headers, body])));
  });
  const [id, player] = ["a/b ?7", "external:a/b ?7"];
  const order = { players: [member(id)], bots: 1, ruleset: "short", metadata: { match: "第一" } };
  const opened = await api.createTable(order, { idempotencyKey: "第一" });
  assert.deepEqual(await api.createTable(order, { idempotencyKey: "第一" }), opened);
  const { table } = opened;
  const busy = [{ player: opened.players[0]!.id, table }];
  await assert.rejects(api.createTable(order), { name: "Refusal", status: 409, code: "already_playing", busy });
  assert.equal((await api.getTable(table)).status, "waiting");

  const client = await connect({ url, jwt: jwtOf(id) });
  t.after(() => client.close());
  const { result } = await client
    .session!.of("weiqian")
    .play((turn) => (turn.kind === "roll" ? turn.roll() : turn.keep()));
  const [headers, body] = await posted;
  const hook = verifyWebhook(`${secret}\n`, headers, body);
  const { entries, next } = await api.listResults({ since: new Date(0), cursor: null });
  assert.deepEqual([hook.id, hook.type, [hook.data]], [headers["webhook-id"], "game.finished", entries]);
  assert(hook.type === "game.finished");
  assert.deepEqual([hook.data.reason, hook.data.metadata], [result!.reason, order.metadata]);
  assert.deepEqual((await api.listResults({ cursor: next })).entries, []);

  const rotated = new Headers(headers as Record<string, string>);
  rotated.set("webhook-signature", `v1,b2xk ${rotated.get("webhook-signature")}`);
  assert.deepEqual(verifyWebhook(secret, rotated, String(body)), hook);
  const refuses = (message: RegExp, ...given: Parameters<typeof verifyWebhook>) =>
    assert.throws(() => verifyWebhook(...given), message);
  refuses(/BadWebhook: the signature/, secret, headers, `${body} `);
  refuses(/BadWebhook: the signature/, "whsec_b3RoZXI=", headers, body);
  refuses(/BadWebhook: the signature/, secret, { ...headers, "webhook-id": "other" }, body);
  refuses(/BadWebhook: the header webhook-id/, secret, {}, body);
  refuses(/TypeError: .*not parsed/, secret, headers, JSON.parse(String(body)));
  refuses(/TypeError: .*whsec_/, "", headers, body);
  const later = Date.now() + 302_000;
  const clock = t.mock.method(Date, "now", () => later);
  refuses(/BadWebhook: .*five minutes/, secret, headers, body);
  clock.mock.restore();

  assert.equal((await api.getReplay(table)).table, table);
  assert.equal((await api.getHistory(player, { limit: 1 })).entries[0]?.table, table);
  assert.equal((await api.getPlayer(player)).id, client.player.id);
  assert.equal((await api.getLeaderboard({ game: "thirteen" })).game, "thirteen");
  assert.equal((await new Api({ url: `${origin}/` }).listGames()).games.length, 2);
  await api.signPlayerOut(player);
  await assert.rejects(connect({ url, token: client.token }), { code: "bad_token" });
  await api.deletePlayer(player);
  await assert.rejects(api.getPlayer(player), { status: 404, code: "no_such_player" });
});

test("a call whose answer is lost, or that a proxy puts off, acts once", async (t) => {
  let calls = 0;
  const proxy = await listen(t, 0, (request, reply) => {
    const call = ++calls % 3;
    if (call === 2) return reply.writeHead(502).end("Bad Gateway");
    const { method, headers } = request;
    const answer = (answered: IncomingMessage) =>
      call === 1
        ? (answered.resume(), reply.destroy())
        : answered.pipe(reply.writeHead(answered.statusCode!, answered.headers));
    request.pipe(forward(origin + request.url, { method, headers }, answer));
  });
  const shaky = new Api({ url: proxy, key });
  const { table } = await shaky.createTable({ players: [member("once")], bots: 1 });
  await shaky.endTable(table);
  assert.deepEqual([calls, (await api.getTable(table)).status], [6, "over"]);
  await assert.rejects(api.endTable(table), { status: 409 });
});

test("a call that cannot work names its cause", async (t) => {
  const hangsUp = await listen(t, 0, (_, reply) => reply.destroy());
  const redirects = await listen(t, 0, (request, reply) =>
    reply.writeHead(307, { Location: origin + request.url }).end(),
  );
  await assert.rejects(new Api({ url: hangsUp, patienceMs: 0 }).listGames(), { name: "Unreachable" });
  await assert.rejects(new Api({ url: redirects, key }).listGames(), /HTTP status 307/);
  await assert.rejects(new Api({ url: origin, key: "wrong" }).listResults(), { status: 401, code: "bad_token" });
  await assert.rejects(api.listResults({ after: "R1" } as object), /has no option `after`/);
  await assert.rejects(api.createTable({ players: [{ external_id: "", name: "Ana" }], bots: 1 }), {
    field: "players[0].external_id",
  });
  assert.throws(() => new Api({ url }), /not an address such as http/);
});

test("an organiser runs a tournament that programs play, through a lost link and a restart of one", async (t) => {
  let arrived: (hook: Webhook) => void;
  const posted = new Promise<Webhook>((resolve) => (arrived = resolve));
  await listen(t, Number(WEBHOOK_PORT), (request, reply) => {
    void buffer(request).then((body) => {
      const hook = verifyWebhook(secret, request.headers, body);
      reply.end(() => hook.type === "tournament.finished" && arrived(hook));
    });
  });
  const settings = { name: "中秋", ruleset: "short", table_size: 2, break_ms: 0 };
  assert.deepEqual((await api.estimateTournament({ ...settings, entrants: 4 })).tables, [2, 1]);
  const { tournament, code } = await api.createTournament(settings, { idempotencyKey: "中秋" });
  const guest = async (options: { name: string; token?: string }, link = new FaultyLink()) => {
    const client = await connect({ url, openSocket: link.openSocket, ...options });
    t.after(() => client.close());
    return { client, link };
  };
  const [sleeper, stopped, quitter, ...others] = await Promise.all([..."ABCDE"].map((name) => guest({ name })));
  sleeper!.link.faults.set("enter_tournament", "lose_answer");
  const entries = await Promise.all([sleeper!, ...others].map(({ client }) => client.enter(code)));
  assert.throws(() => entries[0]!.of("thirteen"), /plays weiqian/);
  await assert.rejects(quitter!.client.enter("AAAA2222"), { code: "no_such_tournament" });
  const given = await quitter!.client.enter(code);
  await given.leave();
  assert.deepEqual([await given.nextTable(), quitter!.client.entry], [null, null]);
  await stopped!.client.enter(code);
  stopped!.client.close();
  entries.push((await guest({ name: "", token: stopped!.client.token })).client.entry!);

  const [added] = (await api.addEntrants(code, { players: [member("late")] })).players;
  assert.equal((await api.renameEntrant(code, "external:late", { name: "Late" })).name, "Late");
  await api.removeEntrant(tournament, added!.id);
  assert.equal((await api.listEntrants(tournament, { limit: 1 })).entries.length, 1);
  assert.equal((await api.getTournamentEstimate(tournament, { entrants: 8 })).rounds, 3);
  assert.deepEqual(await api.startRound(tournament, { round: 1 }), { tournament, round: 1 });
  assert.equal((await api.listTournamentTables(tournament, { round: 1 })).entries.length, 2);

  // The sleeper forfeits, and hears nothing more until all is over.
  const [asleep, ...playing] = entries;
  await (await asleep!.nextTable())!.leave();
  sleeper!.link.down = true;
  sleeper!.link.cut();
  const roll = (turn: TurnOf<"weiqian">) => (turn.kind === "roll" ? turn.roll() : turn.keep());
  const ends = await Promise.all(playing.map((entry) => entry.of("weiqian").play(roll)));
  sleeper!.link.down = false;
  sleeper!.client.wake();
  ends.push(await asleep!.of("weiqian").play(roll));
  const { entries: standings } = await api.getStandings(tournament);
  assert.deepEqual(
    ends.map(({ you }) => you.rank).sort(),
    standings.map(({ rank }) => rank),
  );
  assert.deepEqual((await posted).data, { tournament, name: "中秋", status: "over", standings });
  assert.deepEqual((await api.getTournamentProgress(code)).champions, ends.at(-1)!.champions);
  assert.equal((await api.getTournament(tournament)).draw.length, 2);
  assert.equal((await api.listTournaments({ limit: 1 })).entries[0]!.tournament, tournament);
  await assert.rejects(api.cancelTournament(tournament), { status: 409, reason: "tournament_over" });
});

test("it has a method for each operation of the API", async () => {
  type Document = { paths: Record<string, Record<string, { operationId?: string }>> };
  const { paths } = (await (await fetch(`${origin}/openapi.json`)).json()) as Document;
  const operations = Object.values(paths).flatMap((path) =>
    Object.values(path).flatMap((each) => each.operationId ?? []),
  );
  assert.deepEqual(Object.getOwnPropertyNames(Api.prototype).sort(), ["constructor", ...operations].sort());
});

test("a fresh JWT is asked for when the token is refused, and not before", async (t) => {
  const link = new FaultyLink();
  const answers = [() => jwtOf("fresh"), () => jwtOf("fresh"), () => assert.fail("the site is down")];
  const client = await connect({ url, openSocket: link.openSocket, jwt: async () => answers.shift()!() });
  t.after(() => client.close());
  const { id } = client.player;
  const reconnect = async (revoked: boolean) => {
    link.down = true;
    link.cut();
    if (revoked) await api.signPlayerOut(id);
    link.down = false;
    await client.request({ type: "stats" });
    return [client.player.id, answers.length];
  };
  assert.deepEqual(await reconnect(false), [id, 2]);
  assert.deepEqual(await reconnect(true), [id, 1]);
  await assert.rejects(reconnect(true), /the site is down/);
  await assert.rejects(connect({ url, jwt: () => jwtOf("fresh", 1) }), { code: "bad_token" });
});
