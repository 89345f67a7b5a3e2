// A games club: members challenge each other, play inside its pages, and climb its ladder. ./start runs it.
import { randomUUID, scrypt, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { SignJWT } from "jose";
import { Webhook } from "standardwebhooks";

const { SITE_PORT, SITE_URL, GAME_URL, API_KEY, JWT_SECRET, WEBHOOK_SECRET } = process.env;
const members = new Map(); // By id. A real site has a database for these three.
const sessions = new Map(); // From a cookie to its member.
const results = new Map(); // By webhook-id, since a webhook may come twice.

const escape = (text) => String(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
const redirect = (location, headers) => ({ status: 303, headers: { location, ...headers } });
const page = (content, status = 200) => ({
  status,
  headers: { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" },
  body: `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Dice Club</title>
    <style>body { font: 1rem/1.6 system-ui; max-width: 50rem; margin: auto } body > :not(iframe) { margin: .5rem 1rem }
    iframe { width: 100%; height: calc(100vh - 5rem); min-height: 720px; border: 0 }
    label { display: block } th, td { padding: .2rem .5rem; text-align: left }</style>
    <h1><a href="/">Dice Club</a></h1>${content}`,
});

async function signIn(form) {
  const name = form.get("name")?.trim();
  if (!name || !form.get("password")) return page("<p>Give a name and a password.", 400);
  const hash = await promisify(scrypt)(form.get("password"), name, 32);
  const member = [...members.values()].find((other) => other.name === name) ?? { id: randomUUID(), name, hash };
  if (!timingSafeEqual(hash, member.hash)) return page("<p>That name has another password.", 403);
  const session = randomUUID();
  members.set(member.id, member);
  sessions.set(session, member);
  return redirect("/", { "set-cookie": `club=${session}; HttpOnly; SameSite=Lax` });
}

const signInForm = `<form method="post" action="/sign-in"><label>Name <input name="name" required></label>
  <label>Password <input name="password" type="password" required></label><button>Sign in or join</button></form>`;

function ladder(me) {
  // `won` is null in a game that had no result, such as one that nobody came to.
  const standings = [...results.values()].flatMap((result) => result.standings).filter(({ won }) => won !== null);
  const rows = [...members.values()].map((member) => {
    const own = standings.filter((standing) => standing.external_id === member.id);
    return { ...member, games: own.length, wins: own.filter((standing) => standing.won).length };
  });
  const challenge = (id) => `<form method="post" action="/challenge"><input type="hidden" name="rival" value="${id}">
    <input type="hidden" name="key" value="${randomUUID()}"><button>Challenge</button></form>`;
  const row = ({ id, name, games, wins }) =>
    `<tr><th>${escape(name)}<td>${games}<td>${wins}<td>${id === me.id ? "" : challenge(id)}`;
  return page(`<p><a href="/play">Go to your table</a>, or challenge a member.
    <table><tr><th>Member<th>Games<th>Wins${rows
      .sort((a, b) => b.wins - a.wins)
      .map(row)
      .join("")}</table>`);
}

/** Seats two members at a table of their own. Neither need be connected. */
async function challenge(me, form) {
  const rival = members.get(form.get("rival"));
  if (!rival) return page("<p>There is no such member.", 400);
  const response = await fetch(`${GAME_URL}/api/v1/tables`, {
    method: "POST",
    // With the form's own key, a double click makes one table.
    headers: {
      authorization: `Bearer ${API_KEY}`,
      "content-type": "application/json",
      "idempotency-key": form.get("key"),
    },
    body: JSON.stringify({
      players: [me, rival].map(({ id, name }) => ({ external_id: id, name })),
      ranked: true,
      start_within_ms: 300_000,
    }),
  });
  const answer = await response.json();
  if (response.status === 409) return page("<p>One of you is at another table just now.", 409);
  return response.ok ? redirect(`/play?table=${answer.table}`) : page(`<p>${escape(answer.detail)}`, 502);
}

/** The game in a frame, with the member signed in. Without `table`, it finds their seat by itself. */
async function play(me, table) {
  const jwt = await new SignJWT({ sub: me.id, name: me.name, iss: SITE_URL, aud: "weiqian" })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1h")
    .sign(Buffer.from(JWT_SECRET));
  const link = `${GAME_URL}/#${new URLSearchParams({ jwt, table })}`;
  return page(`<p id="over" hidden>The game is over. <a href="/">See the ladder</a></p>
    <iframe title="The game" src="${escape(link)}" allow="autoplay; screen-wake-lock; clipboard-write"></iframe>
    <script>
      addEventListener("message", ({ origin, data }) => {
        if (origin === "${GAME_URL}" && data.type === "weiqian.game_over") document.getElementById("over").hidden = false;
      });
    </script>
  `);
}

/** Only this counts a result: a player could forge the frame's message. */
function receiveWebhook(body, headers) {
  try {
    const { type, data } = new Webhook(WEBHOOK_SECRET).verify(body, headers);
    if (type === "game.finished" && data.ranked) results.set(headers["webhook-id"], data);
    return { status: 204 };
  } catch {
    return { status: 401 };
  }
}

async function respond(request) {
  let body = "";
  for await (const part of request.setEncoding("utf8")) if ((body += part).length > 1e5) return { status: 413 };
  const { pathname, searchParams } = new URL(request.url, SITE_URL);
  const route = `${request.method} ${pathname}`;
  const me = sessions.get(/\bclub=([\w-]+)/.exec(request.headers.cookie ?? "")?.[1]);
  if (route === "POST /webhook") return receiveWebhook(body, request.headers);
  if (route === "POST /sign-in") return signIn(new URLSearchParams(body));
  if (!me) return page(signInForm);
  if (route === "POST /challenge") return challenge(me, new URLSearchParams(body));
  if (route === "GET /play") return play(me, searchParams.get("table") ?? "");
  return route === "GET /" ? ladder(me) : page("<p>There is no such page.", 404);
}

createServer(async (request, response) => {
  const { status, headers, body } = await respond(request).catch((error) => {
    console.error(error);
    return page("<p>Something went wrong. Try again.", 500);
  });
  response.writeHead(status, headers).end(body);
}).listen(SITE_PORT, "127.0.0.1", () => console.log(`The club is open at ${SITE_URL}`));
