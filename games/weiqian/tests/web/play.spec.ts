import { expect } from "@playwright/test";
import { timeOutOfThree } from "../../../../tests/web/support/forfeit";
import { test } from "../../../../tests/web/support/lab";
import { chick, miss, rabbit, sweep, throwsInTurn, tiger } from "./scripts";

test("a browser and the terminal client play a ranked game, which can then be replayed", async ({ lab }) => {
  const server = await lab.server({ "queue-window": "5m" });
  const visitor = await lab.visitor(server);
  const { page } = visitor;
  await visitor.open();
  await page.getByRole("link", { name: "Online" }).click();
  await visitor.giveName("Mei");
  await visitor.press("One fewer", 2);
  await visitor.press("Find a table");
  await expect(page.getByText("1 player waiting")).toBeVisible();
  await expect(page.getByRole("timer")).toHaveAccessibleName(/^2\d\d seconds left/);

  const terminal = lab.terminal(server, "play", "--auto", "--json", "--name", "Terminal", "--seats", "2");
  await expect(visitor.myThrow).toContainText(/\d+ s/);
  await visitor.myThrow.click();
  await visitor.playOut();
  expect(await terminal.exited, terminal.output).toBe(0);
  const heard = terminal.output.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
  const { seats } = heard.find(({ type }) => type === "table");
  const { standings } = heard.find(({ type }) => type === "game_over");
  const scores = Object.fromEntries(standings.map(({ seat, score }) => [seats[seat].name, score]));
  expect(Object.fromEntries(await visitor.scores())).toEqual(scores);
  const won = standings.find(({ seat }) => seats[seat].name === "Mei").won;
  await expect(page.locator(".win-rate")).toContainText(won ? "100%1 of 1" : "0%0 of 1");

  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.getByText("Dice verified").click();
  const throws = heard.filter(({ type }) => type === "rolled");
  await expect(page.getByText(`all ${throws.length} throws`)).toContainText("a random number of your own");

  await visitor.open("history");
  await page.getByRole("link", { name: "Replay" }).click();
  await visitor.press("Step forward", 2);
  await expect(visitor.bowl).toHaveAccessibleName(`The dice show ${throws[1].dice.join(" ")}`);
  await visitor.press("Step back");
  await expect(visitor.bowl).toHaveAccessibleName(`The dice show ${throws[0].dice.join(" ")}`);
  await visitor.press("To the end");
  expect(Object.fromEntries(await visitor.scores())).toEqual(scores);
});

test("a solo sweep can be taken back or kept, all by keyboard", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.arrive("solo/weiqian");
  await visitor.press("One fewer", 2);
  await visitor.scriptNextTable(throwsInTurn(2, rabbit, sweep, chick, sweep));
  await visitor.enter("Start");
  await expect(visitor.myThrow).toBeVisible();
  await page.keyboard.press("Space");
  await expect(visitor.log).toContainText("Sweep! Bot 1 takes every stick");
  await page.keyboard.press("Tab");
  await expect(visitor.button("Take it back")).toBeFocused();
  await visitor.enter("Take it back");
  await expect(visitor.log).toContainText("The throw is taken back.Bot 1 catches the Chick");
  expect(await visitor.scores()).toEqual([
    ["Mei", 2],
    ["Bot 1", 1],
  ]);

  await expect(visitor.myThrow).toBeVisible();
  await page.keyboard.press("Space");
  await visitor.enter("Keep it");
  await expect(visitor.heading("You win!")).toBeFocused();
  expect(await visitor.scores()).toEqual([
    ["Mei", 527],
    ["Bot 1", 1],
  ]);
});

test("a local game goes round one device to its end and a rematch", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.arrive("local/weiqian");
  await visitor.press("One more");
  await page.getByLabel("Player 2").fill("金花");
  await visitor.scriptNextTable(throwsInTurn(3, tiger, miss, chick, rabbit, sweep));
  await visitor.press("Start");
  for (const name of ["Mei", "金花", "Player 3", "Mei"]) await visitor.press(`${name}: Throw`);
  await expect(page.getByRole("list", { name: "Sticks on the table" })).toContainText("Rabbit, 2 columns: 31 left");
  await expect(page.locator("[aria-current=true]")).toContainText("金花");
  await expect(visitor.myThrow).toBeVisible();
  await visitor.bowl.click();
  await expect(visitor.heading("金花 comes first")).toBeVisible();
  expect(await visitor.scores()).toEqual([
    ["金花", 493],
    ["Mei", 34],
    ["Player 3", 1],
  ]);
  await visitor.press("Rematch");
  await expect(visitor.button("金花: Throw")).toBeEnabled();
  await expect(visitor.bowl).toHaveAccessibleName(/^Throwing for order: 金花 [1-6], /);
});

test("dice tumble to the server's values, and the stick flies to its winner", async ({ lab, server }) => {
  const visitor = await lab.visitor(server, { reducedMotion: "no-preference" });
  const { page } = visitor;
  await visitor.arrive("local/weiqian");
  await visitor.scriptNextTable(throwsInTurn(2, tiger, rabbit));
  await visitor.press("Start");
  const moved = await page.evaluateHandle(() => {
    const moved = [];
    addEventListener("animationstart", ({ animationName }) => moved.push(animationName));
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) {
      moved.push(this.textContent);
      return animate.apply(this, args);
    };
    return moved;
  });
  await visitor.myThrow.click();
  await expect(page.locator(".die.scoring")).toHaveCount(4);
  await expect.poll(() => moved.jsonValue()).toEqual(expect.arrayContaining(["tumble", "老虎32"]));
  const tops = await page
    .locator(".cube > :first-child svg")
    .evaluateAll((faces) => faces.map((face) => face.classList[1]));
  expect(tops).toEqual(tiger.map((value) => `face-${value}`));

  await page.emulateMedia({ reducedMotion: "reduce" });
  await moved.evaluate((moved) => (moved.length = 0));
  await visitor.myThrow.click();
  await expect(page.locator(".die.scoring")).toHaveCount(2);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  expect(await moved.jsonValue()).toEqual([]);
});

test("a clock that runs out forfeits the seat, and says so", async ({ lab }) => {
  const { server, visitor } = await timeOutOfThree(lab);
  await expect(visitor.page.getByText("Your time ran out. The game went on without you.")).toBeVisible();
  await lab.stored(server);
  await visitor.press("Home");
  await visitor.page.getByRole("link", { name: "History" }).click();
  await expect(visitor.page.getByText("Your time ran out")).toBeVisible();
});
