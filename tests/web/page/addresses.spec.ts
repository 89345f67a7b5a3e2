// Every screen has an address, and Back and a reload go where people expect.

import { expect } from "@playwright/test";
import { slowStart } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

const link = (visitor: Visitor, name: string | RegExp) => visitor.page.getByRole("link", { name, exact: true });
const standings = (visitor: Visitor) => visitor.page.getByRole("list", { name: "Final standings" });
const home = (visitor: Visitor) => visitor.page.getByRole("navigation", { name: "Ways to play" });

async function startSolo(visitor: Visitor): Promise<void> {
  await visitor.open();
  await link(visitor, /^Solo/).click();
  await visitor.giveName("Mei");
  await visitor.scriptNextTable(slowStart);
  await visitor.press("Start");
  await expect(visitor.myThrow).toBeVisible();
}

test("Back from a replay finds the result and its rematch, also after a reload", async ({ visitor }) => {
  const { page } = visitor;
  await startSolo(visitor);
  await visitor.playOut();
  const [result, scores] = [page.url(), await visitor.scores()];
  await link(visitor, "Replay").click();
  await visitor.press("Step forward", 3);
  await page.goBack();
  await expect(standings(visitor)).toBeVisible();

  await page.goForward();
  await expect(page.getByRole("slider")).toHaveValue("4");
  await page.reload();
  await expect(page.getByRole("slider")).toHaveValue("4");
  await link(visitor, "Back").click();
  await expect(standings(visitor)).toBeVisible();
  expect([page.url(), await visitor.scores()]).toEqual([result, scores]);
  await visitor.press("Rematch");
  await expect(visitor.myThrow).toBeVisible();
  expect(page.url()).toMatch(/#table\/\w+$/);
  expect(page.url()).not.toBe(result);
});

test("Back never gives up a seat, but leaves a finished game", async ({ visitor }) => {
  const { page } = visitor;
  await startSolo(visitor);
  const table = page.url();
  await page.goBack();
  await expect(page.getByText("You still have a seat here.")).toBeVisible();
  await expect(page).toHaveURL(table);
  await visitor.playOut();
  await page.goBack();
  await expect(home(visitor)).toBeVisible();
  await page.goForward();
  await expect(standings(visitor)).toBeVisible();
});

test("Back closes a dialog before it leaves a screen, and a closed dialog costs no step", async ({ visitor }) => {
  const { page } = visitor;
  const dialog = page.getByRole("dialog");
  await visitor.open();
  await visitor.press("Sound");
  await expect(dialog).toBeVisible();
  await page.goBack();
  await expect(dialog).toBeHidden();
  await expect(home(visitor)).toBeVisible();

  await link(visitor, /^Solo/).click();
  await visitor.giveName("Mei");
  const solo = page.url();
  for (const close of [() => visitor.press("Close"), () => page.reload()]) {
    await visitor.press("Sound");
    await expect(dialog).toBeVisible();
    await close();
    await expect(dialog).toBeHidden();
    await page.goBack();
    await expect(home(visitor)).toBeVisible();
    await page.goForward();
    await expect(page).toHaveURL(solo);
  }
});

test("a player's address lets a friend watch, and the rules and Back keep the link", async ({
  lab,
  server,
  visitor,
}) => {
  const { page } = visitor;
  const player = await lab.peer(server, "金花");
  const { table } = await player.request({ type: "create", mode: "local", names: ["A", "B"], script: slowStart });
  await visitor.arrive(`table/${table}`);
  await expect(visitor.bowl).toBeVisible();
  for (const reload of [false, true]) {
    await link(visitor, "Rules").click();
    await link(visitor, "Thirteen").click();
    if (reload) await page.reload();
    await link(visitor, "Back").click();
    await expect(visitor.bowl).toBeVisible();
    await expect(page).toHaveURL(`${server.page}#watch/${table}`);
  }
});

test("the history keeps its place", async ({ lab, server, visitor }) => {
  const { page } = visitor;
  const games = 24;
  const player = await lab.peer(server, "Mei");
  await player.request({ type: "register", username: "mei", password: "six red fours" });
  for (let game = 0; game < games; game++) {
    await player.request({ type: "create", mode: "solo", bots: 1, ruleset: "short" });
    await player.playOut();
  }
  await lab.stored(server);
  await visitor.open("history");
  await visitor.press("I have an account");
  await visitor.logIn("mei");
  await visitor.press("More");
  const oldest = link(visitor, "Replay").nth(games - 1);
  await oldest.click();
  await expect(page.getByRole("slider")).toBeInViewport();
  await link(visitor, "Back").click();
  await expect(oldest).toBeInViewport();
  await page.reload();
  await expect(oldest).toBeInViewport();
});

test("the home page keeps its game, and Back from a first page stays on the site", async ({ visitor }) => {
  const thirteen = visitor.page.getByRole("radio", { name: "Thirteen" });
  await visitor.open("leaderboard/weiqian");
  await link(visitor, "Back").click();
  await thirteen.check();
  await visitor.page.reload();
  await expect(thirteen).toBeChecked();
});

test("a reload keeps a place in the queue, and a wait that has ended says so", async ({ lab }) => {
  const server = await lab.server({ "queue-window": "5m" });
  const visitor = await lab.visitor(server);
  const { page } = visitor;
  const other = await lab.peer(server, "金花");
  await other.request({ type: "queue", seats: 4 });
  await visitor.open();
  await link(visitor, /^Online/).click();
  await visitor.giveName("Mei");
  await visitor.press("Find a table");
  await expect(page.getByText("2 players waiting")).toBeVisible();
  await page.reload();
  await expect(page.getByText("2 players waiting")).toBeVisible();

  await page.goBack();
  await expect(home(visitor)).toBeVisible();
  await page.goForward();
  await expect(page.getByText("You are no longer in the queue")).toBeVisible();
  await page.reload();
  await visitor.press("Wait again");
  await expect(page.getByText("2 players waiting")).toBeVisible();
  await visitor.press("Cancel");
  await expect(visitor.button("Find a table")).toBeVisible();
});

test("a refused place in the queue says why, and for how long", async ({ lab }) => {
  const server = await lab.server({ "queue-window": "5m" });
  const visitor = await lab.visitor(server);
  const { page } = visitor;
  const other = await lab.peer(server, "金花");
  await other.request({ type: "queue", game: "thirteen", seats: 2 });
  await visitor.arrive("queue/thirteen/2");
  await visitor.press("Wait again");
  await other.until(({ mode }) => mode === "online");
  await other.request({ type: "ready" });
  await expect(page.getByText("Hand 1 of 4")).toBeVisible();
  await visitor.leave();

  await page.clock.install();
  await visitor.open("online/weiqian");
  await visitor.press("Find a table");
  await expect(page.getByRole("alert")).toContainText("You left a ranked game");
  await expect(page.getByRole("timer")).toHaveText(/^Try again in \d+ (s|min)/);
  await expect(visitor.button("Wait again")).toBeHidden();
  await page.clock.fastForward("01:00:00");
  await expect(visitor.button("Wait again")).toBeVisible();
});

test("a watch link shows the result after a restart", async ({ lab, server, visitor }) => {
  const player = await lab.peer(server, "金花");
  const { table } = await player.request({ type: "create", mode: "solo", bots: 1, ruleset: "short" });
  await player.playOut();
  await lab.stored(server);
  player.connection.close();
  await server.program.kill();
  await server.start();
  await visitor.arrive(`watch/${table}`);
  await expect(standings(visitor)).toBeVisible();
});
