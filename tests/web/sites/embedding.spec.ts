import { expect, type Page } from "@playwright/test";
import { SignJWT } from "jose";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { sweep, throwsInTurn } from "../../../games/weiqian/tests/web/scripts";
import { test, type Lab } from "../support/lab";
import { freePort, plainHost, type Server } from "../support/server";
import { blockThirdPartyStorage } from "../support/third-party";

const secret = "a secret of thirty-two bytes or more";
const jwtOf = (name: string, life = "1h") =>
  new SignJWT({ sub: `id-${name}`, name })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(life)
    .sign(Buffer.from(secret));

function secretFile(): string {
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(test.info().outputPath("secret"), secret);
  return test.info().outputPath("secret");
}

/** A site with one page, which frames the client and notes what that tells it. */
async function framingSite(lab: Lab, { named = true } = {}) {
  const port = await freePort();
  const origin = `http://${plainHost}:${port}`;
  const ancestors = named ? `https://other.example.org,${origin}` : "https://other.example.org";
  const server = await lab.server({ "jwt-secret-file": secretFile(), "frame-ancestor": ancestors });
  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(`<iframe width="360" height="720" style="border: 0"></iframe>
      <script>heard = []; addEventListener("message", ({ data }) => heard.push(data))</script>`),
  );
  await once(site.listen(port, "127.0.0.1"), "listening");
  lab.host(port, () => site.close());
  const visitor = await lab.visitor(server);
  const { page } = visitor;
  await blockThirdPartyStorage(page);
  await page.goto(origin);
  const show = (fragment: string) =>
    page
      .locator("iframe")
      .evaluate((frame, src) => frame.setAttribute("src", src), `http://127.0.0.1:${server.port}/#${fragment}`);
  return { server, visitor, page, show, frame: page.frameLocator("iframe") };
}

/** Posts to the API with a new key, as the site's own server would. */
async function backendOf(server: Server) {
  const key = await server.admin("key", "create", "site");
  return async (path: string, body = {}) => {
    const response = await fetch(`http://127.0.0.1:${server.port}/api/v1/${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    expect(response.ok).toBe(true);
  };
}

const players = ["Mei", "Ana"].map((name) => ({ external_id: `id-${name}`, name }));

const heard = (page: Page) => page.evaluate<Record<string, unknown>[]>("heard");

test("a framed member has no account pages, outlives a reload, and the parent hears them leave", async ({ lab }) => {
  const { page, frame, show } = await framingSite(lab);
  await show(`jwt=${await jwtOf("Mei")}`);
  await expect(frame.getByRole("link", { name: "History" })).toBeVisible();
  await expect(frame.locator("a[href='#account']")).toHaveCount(0);
  expect(page.frames()[1].url()).not.toContain("jwt");

  await frame.locator("a[href='#solo/weiqian']").click();
  await frame.getByRole("button", { name: "Start" }).click();
  await expect(frame.getByRole("switch", { name: "Auto" })).toBeVisible();
  const table = page.frames()[1].url().split("#table/")[1];
  await Promise.all([page.waitForEvent("websocket"), page.frames()[1].evaluate("location.reload()")]);
  await expect(frame.getByRole("switch", { name: "Auto" })).toBeVisible();

  await show(`jwt=${await jwtOf("Ana")}&table=${table}&lang=zh`);
  await expect(frame.getByRole("heading", { name: "观战" })).toBeVisible();
  await show(`jwt=${await jwtOf("Mei")}`);
  await frame.getByRole("button", { name: "Leave" }).click();
  await frame.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  await expect.poll(() => heard(page)).toContainEqual({ type: "weiqian.left", table });
});

test("a JWT that has expired leaves the frame to the site, with no way in as a guest", async ({ lab }) => {
  const { page, frame, show } = await framingSite(lab);
  await show(`jwt=${await jwtOf("Mei", "-1h")}`);
  await expect(frame.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
  await expect.poll(() => heard(page)).toEqual([{ type: "weiqian.signed_out", code: "bad_token" }]);
  await show(`jwt=${await jwtOf("Mei")}`);
  await expect(frame.getByRole("link", { name: "History" })).toBeVisible();
});

test("a seat takes a member from a dead link, in view, and the parent hears a sign-out at once", async ({ lab }) => {
  const { server, page, frame, show } = await framingSite(lab);
  const post = await backendOf(server);
  await page.setViewportSize({ width: 400, height: 800 });
  await show(`jwt=${await jwtOf("Mei")}&table=t_nope`);
  await expect(frame.getByText("That table is no longer there")).toBeVisible();
  await post("tables", { players });
  await expect(frame.getByText("Waiting for Ana…").first()).toBeVisible();

  await expect(frame.getByText("How to play 1/3")).toBeVisible();
  const seats = (await frame.locator(".seats").boundingBox())!;
  expect(seats.y + seats.height).toBeLessThanOrEqual((await frame.locator(".action-bar").boundingBox())!.y);

  await post("players/external:id-Mei/sign-out");
  await expect(frame.getByRole("heading", { name: "You are not signed in" })).toBeVisible();
  await expect.poll(() => heard(page)).toContainEqual({ type: "weiqian.signed_out", code: "bad_token" });
});

test("a framed result gives a no-show no rank, as the webhook does", async ({ lab }) => {
  const { server, page, frame, show } = await framingSite(lab);
  const post = await backendOf(server);
  await show(`jwt=${await jwtOf("Mei")}`);
  await expect(frame.getByRole("link", { name: "History" })).toBeVisible();
  await post("tables", { players, start_within_ms: 1000 });
  await expect(frame.getByRole("list", { name: "Final standings" })).toBeVisible();
  await expect.poll(() => heard(page)).not.toEqual([]);
  const [{ standings }] = await heard(page);
  expect(standings).toEqual([
    { seat: 0, score: 0, rank: 1, won: true },
    { seat: 1, score: 0, rank: null, won: false },
  ]);
});

test("a frame neither makes nor shows an offer of a rematch", async ({ lab }) => {
  const { server, frame, show } = await framingSite(lab);
  const ana = await lab.peer(server, "Ana");
  const { code, table } = await ana.request({ type: "create", mode: "private", script: throwsInTurn(2, sweep) });
  await show(`jwt=${await jwtOf("Mei")}`);
  await expect(frame.getByRole("link", { name: "History" })).toBeVisible();
  await show(`join/${code}`);
  await expect(frame.getByRole("heading", { name: "2 at the table" })).toBeVisible();
  await ana.request({ type: "start" });
  await ana.playOut();
  await expect(frame.getByRole("list", { name: "Final standings" })).toBeVisible();
  await lab.stored(server);
  await ana.request({ type: "rematch", table });
  await expect(frame.getByText(/rematch/i)).toHaveCount(0);
  await frame.getByRole("button", { name: "Home" }).last().click();
  // The answer comes after the offer.
  await frame.getByRole("link", { name: "History" }).click();
  await expect(frame.getByText("Ana").first()).toBeVisible();
  await expect(frame.getByText(/rematch/i)).toHaveCount(0);
});

test("a site that the operator has not named cannot frame the client", async ({ lab }) => {
  const { visitor, show } = await framingSite(lab, { named: false });
  await show("");
  await expect.poll(() => visitor.faults.join()).toContain("frame-ancestors");
  visitor.faults.length = 0;
});

test("a site's link in a tab of its own leaves the browser's guest alone", async ({ lab }) => {
  const server = await lab.server({ "jwt-secret-file": secretFile() });
  const guest = await lab.visitor(server);
  await guest.arrive("history", "Guest");
  const member = await lab.secondTab(guest, server);
  await member.open(`jwt=${await jwtOf("Mei")}`);
  await expect(member.page.getByRole("link", { name: "History" })).toBeVisible();
  await member.open("solo/weiqian");
  await member.page.reload();
  await member.press("Start");
  await expect(member.page.locator(".seats")).toContainText("Mei");

  await guest.open();
  await guest.page.reload();
  await expect(guest.page.getByRole("link", { name: "Guest" })).toBeVisible();
});
