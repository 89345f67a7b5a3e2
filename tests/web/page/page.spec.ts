// What holds for the page as a whole.

import { expect } from "@playwright/test";
import { gzipSync } from "node:zlib";
import { faultsOn } from "../support/audit";
import { test } from "../support/lab";
import { tour } from "../support/tour";

const mostBytes = 150_000;

test("the screens pass axe and fit a phone in both languages", async ({ lab }) => {
  const server = await lab.server({ "queue-window": "5m" });
  const visitor = await lab.visitor(server);
  await tour(lab, server, visitor, async (screen) => expect.soft(await faultsOn(visitor.page), screen).toEqual([]));
});

test("all that the page loads is under 150 KB gzipped", async ({ server, visitor }) => {
  const paths = new Set<string>();
  visitor.page.on("request", (request) => paths.add(new URL(request.url()).pathname));
  await visitor.open();
  await expect(visitor.page.locator(".home")).toBeVisible();
  const linked = await visitor.page.locator("link").evaluateAll((links) => links.map((link) => link.href));
  for (const href of linked) paths.add(new URL(href).pathname);
  expect([...paths]).toEqual(expect.arrayContaining(["/", "/app.js", "/app.css", "/catalog.json"]));
  let bytes = 0;
  for (const path of paths) {
    const response = await server.get(path);
    expect(response.status, path).toBe(200);
    bytes += gzipSync(await response.arrayBuffer()).length;
  }
  console.log(`The page is ${bytes} bytes gzipped.`);
  expect(bytes).toBeLessThan(mostBytes);
});

test("the Content-Security-Policy stops markup that reaches the page", async ({ lab, visitor }) => {
  const other = await lab.server();
  await visitor.open();
  const breached = await visitor.page.evaluateHandle((elsewhere) => {
    const breached = [];
    addEventListener("securitypolicyviolation", ({ effectiveDirective }) => breached.push(effectiveDirective));
    const markup = `<img src="${elsewhere}icon.svg" style="top: 0" onerror="window.ran = true">
      <script>window.ran = true</script><script src="${elsewhere}app.js"></script>`;
    document.body.append(document.createRange().createContextualFragment(markup));
    return breached;
  }, other.page);
  const directives = ["img-src", "script-src-attr", "script-src-elem", "script-src-elem", "style-src-attr"];
  await expect.poll(async () => (await breached.jsonValue()).sort()).toEqual(directives);
  expect(await visitor.page.evaluate(() => window.ran)).toBeUndefined();
  // Every other test fails on what this one has just caused.
  await expect.poll(() => visitor.faults.length).toBeGreaterThanOrEqual(directives.length);
  visitor.faults.length = 0;
});

test("a guest registers, signs out, signs in and is erased", async ({ visitor }) => {
  const { page } = visitor;
  const submit = async (password: string) => {
    await page.getByLabel("Username").fill("mei");
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  };
  await visitor.arrive("account");
  await submit("six red fours");
  await visitor.press("Sign out");
  await page.getByRole("link", { name: "Account" }).click();
  await visitor.press("I have an account");
  await submit("five red fours");
  await expect(page.getByRole("alert")).toHaveText("That username and password do not match.");
  await submit("six red fours");
  await expect(page.getByText("Signed in as mei.")).toBeVisible();
  await visitor.press("Delete this player");
  await page.getByLabel("Password").fill("six red fours");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "Account" })).toBeVisible();
});

test("a page that cannot fetch the catalog says so, and can try again", async ({ visitor }) => {
  await visitor.page.route("**/catalog.json", (route) => route.abort(), { times: 1 });
  await visitor.open();
  await expect(visitor.page.getByRole("alert")).toContainText("The server cannot be reached.");
  await visitor.press("Try again");
  await expect(visitor.page.getByRole("radio")).toHaveCount(2);
});
