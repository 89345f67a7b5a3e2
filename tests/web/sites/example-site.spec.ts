import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Webhook } from "standardwebhooks";
import { test } from "../support/lab";
import { freePort, plainHost, root, Server } from "../support/server";
import { blockThirdPartyStorage } from "../support/third-party";

test("two members of the example site play in its pages, and its ladder counts the game", async ({ lab }) => {
  const [sitePort, gamePort] = [await freePort(), await freePort()];
  const env = { SITE_HOST: plainHost, SITE_PORT: `${sitePort}`, GAME_PORT: `${gamePort}` };
  const WEIQIAN_BIN = resolve(process.env.WEIQIAN_BIN ?? `${root}/build/release/bin`);
  const site = spawn(`${root}/examples/site/start`, ["--bot-delay=1ms", "--no-rate-limit"], {
    env: { PATH: process.env.PATH, WEIQIAN_BIN, ...env },
  });
  const closed = once(site, "close");
  let output = "";
  for (const stream of [site.stdout, site.stderr]) stream.on("data", (text) => (output += text));
  lab.host(gamePort, () => undefined);
  lab.host(sitePort, () => (site.kill(), closed));
  await expect.poll(() => output).toContain("The club is open");

  async function join(name: string) {
    const visitor = await lab.visitor(new Server(sitePort, "", {}, ""));
    await blockThirdPartyStorage(visitor.page);
    await visitor.open();
    await visitor.page.getByLabel("Name").fill(name);
    await visitor.page.getByLabel("Password").fill("six red fours");
    await visitor.press("Sign in or join");
    await expect(visitor.page.getByRole("row", { name })).toBeVisible();
    return visitor.page;
  }
  const ana = await join("<b>阿鹏");
  const mei = await join("Mei");
  await mei.getByRole("button", { name: "Challenge" }).click();
  await expect(mei.frameLocator("iframe").getByText("Waiting for <b>阿鹏…").first()).toBeVisible();
  await ana.getByRole("link", { name: "Go to your table" }).click();
  for (const page of [mei, ana]) await page.frameLocator("iframe").getByRole("switch", { name: "Auto" }).click();

  // A sweep waits for its player even on auto.
  const ladder = mei.getByRole("link", { name: "See the ladder" });
  await expect(async () => {
    for (const page of [mei, ana]) {
      const keep = page.frameLocator("iframe").getByRole("button", { name: "Keep it" });
      if (await keep.isVisible()) await keep.click();
    }
    expect(await ladder.isVisible()).toBe(true);
  }).toPass();
  await expect(ana.frameLocator("iframe").getByRole("list", { name: "Final standings" })).toBeVisible();
  await ladder.click();
  const games = () => mei.reload().then(() => mei.locator("td:first-of-type").allInnerTexts());
  await expect.poll(games).toEqual(["1", "1"]);

  const forged = await fetch(`http://127.0.0.1:${sitePort}/webhook`, { method: "POST", body: "{}" });
  expect(forged.status).toBe(401);
});

test("the example site's ladder leaves out a game with no result", async ({ lab }) => {
  const port = await freePort();
  const env = { SITE_PORT: `${port}`, SITE_URL: `http://127.0.0.1:${port}`, WEBHOOK_SECRET: `whsec_${btoa("secret")}` };
  const site = spawn(process.execPath, [`${root}/examples/site/site.js`], { env });
  const closed = once(site, "close");
  lab.host(port, () => (site.kill(), closed));
  await once(site.stdout, "data");
  const post = (path: string, body: string, headers = {}) =>
    fetch(env.SITE_URL + path, { method: "POST", body, headers, redirect: "manual" });
  await post("/sign-in", "name=Ana&password=a");
  const cookie = (await post("/sign-in", "name=Mei&password=m")).headers.get("set-cookie")!;
  const ladder = async () => (await fetch(env.SITE_URL, { headers: { cookie } })).text();
  const [, external_id] = /name="rival" value="(.+?)"/.exec(await ladder())!;

  for (const won of [true, false, null]) {
    const body = JSON.stringify({ type: "game.finished", data: { ranked: true, standings: [{ external_id, won }] } });
    const [id, now] = [`msg_${won}`, new Date()];
    const response = await post("/webhook", body, {
      "webhook-id": id,
      "webhook-timestamp": `${Math.floor(now.getTime() / 1000)}`,
      "webhook-signature": new Webhook(env.WEBHOOK_SECRET).sign(id, now, body),
    });
    expect(response.status).toBe(204);
  }
  expect(await ladder()).toContain("<th>Ana<td>2<td>1");
});

test("the example site stays short", () => {
  expect(readFileSync(`${root}/examples/site/site.js`, "utf8").split("\n").length).toBeLessThan(150);
});
