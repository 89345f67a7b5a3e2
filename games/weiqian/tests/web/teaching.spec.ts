import { expect } from "@playwright/test";
import { test } from "../../../../tests/web/support/lab";
import { root } from "../../../../tests/web/support/server";
import type { Visitor } from "../../../../tests/web/support/visitor";
import { reasonFor } from "../../web/teaching/reason";
import { chick, dice, likelyThrows, miss, rabbit, slowStart, sweep, throwsInTurn, tiger } from "./scripts";

const rulesets = `${root}/games/weiqian/tests/web/rulesets`;
const straight = dice("123456");

const reason = ({ page }: Visitor) => page.locator(".reason");
const dialog = ({ page }: Visitor) => page.getByRole("dialog");
const lastThrow = ({ page }: Visitor, seat: number) => page.locator(`[data-seat="${seat}"] .last-throw`);

async function start(visitor: Visitor, mode: "solo" | "local", throws: number[][], ruleset?: string): Promise<void> {
  await visitor.arrive(`${mode}/weiqian`);
  if (mode === "solo") await visitor.press("One fewer", 2);
  if (ruleset) await visitor.page.getByRole("radio", { name: ruleset }).check();
  await visitor.scriptNextTable(throwsInTurn(2, ...throws));
  await visitor.press("Start");
  await expect(visitor.myThrow).toBeVisible();
}

/** Throws once for each pair of lines, and reads the reason in English and in Chinese. */
async function expectReasons(visitor: Visitor, lines: [string, string][]): Promise<void> {
  for (const [en, zh] of lines) {
    await visitor.myThrow.click();
    await expect(reason(visitor)).toHaveText(en);
    await visitor.press("中文");
    await expect(reason(visitor)).toHaveText(zh);
    await visitor.press("EN");
  }
}

test("the reason agrees with the server's verdict on every throw of whole games", async ({ lab }) => {
  const player = await lab.peer(await lab.server({ rulesets }), "Mei");
  for (const ruleset of ["dali", "short", "lakeside"]) {
    const rules = await player.request({ type: "rules", ruleset });
    const script = throwsInTurn(2, ...likelyThrows(400));
    await player.request({ type: "create", mode: "local", names: ["A", "B"], ruleset, script });
    await player.request({ type: "ready" });
    let passedOver = 0;
    while (player.table.status !== "over") {
      const { pool } = player.table.state;
      await player.request({ type: "roll" });
      const thrown = player.table.state.last;
      const { pattern, gone } = reasonFor(rules, thrown);
      const counted = pattern?.groups.reduce((sum, { count }) => sum + count, 0) ?? 0;
      expect([counted, gone.filter(({ animal }) => pool[animal.id] > 0)]).toEqual([thrown.scoring.length, []]);
      passedOver += gone.length;
    }
    expect(passedOver, ruleset).toBeGreaterThan(0);
  }
});

test("each throw gives its reason, and a tap on it, a stick or the phase explains more", async ({ visitor }) => {
  const { page } = visitor;
  await start(visitor, "local", [dice("333552"), miss, straight, straight]);
  await expectReasons(visitor, [
    ["A triple and a pair → Musk deer", "三同加一对 → 獐子"],
    ["Nothing that pays → a miss", "点数不成 → 落空"],
    ["1-2-3-4-5-6 → Shun", "1-2-3-4-5-6 → 顺"],
    ["No Shun left; one 4 → Chick", "顺已取完，一个4 → 小鸡"],
  ]);
  const explanations = [
    [reason(visitor), "The dice show 1-2-3-4-5-6, for the Shun (16 columns), but none was left."],
    [page.locator(".call"), "Player 2 catches the Chick, +1."],
    [lastThrow(visitor, 0), "Mei catches the Shun, +16."],
    [visitor.button(/^Red deer, 8 columns/), "three 4s, or two 4s and two black pairs"],
    [visitor.button(/^Shun, 16 columns/), "None is left on the table."],
    [visitor.button("Musk deer 1"), "15 sticks left on the table."],
    [visitor.button("Main phase"), "While any Rabbit or Chick is on the table"],
  ] as const;
  for (const [target, words] of explanations) {
    await target.click();
    await expect(dialog(visitor)).toContainText(words);
    await visitor.press("Close");
  }
  await expect(visitor.button("Mei: Throw"), "none of those taps threw").toBeVisible();
});

test("a village's own rules give the reasons, at the table and in the replay", async ({ lab }) => {
  const server = await lab.server({ rulesets });
  const visitor = await lab.visitor(server);
  const throws = ["612344", "612344", "662344", "444235", "662344", "123344", "553312", "111333", "111333"];
  await start(visitor, "local", throws.map(dice), "Lakeside");
  const chance: [string, string] = ["No Shrimp left; two 6s → a chance at the Carp", "虾已取完，两个6 → 补掷猎鲤鱼"];
  await expectReasons(visitor, [
    ["One 6 → Shrimp", "一个6 → 虾"],
    ["No Shrimp left → a miss", "虾已取完 → 落空"],
    chance,
    ["The second throw needed one 1 → a miss", "补掷要有一个1，没掷出 → 落空"],
    chance,
    ["One 1 on the second throw → Carp", "补掷出一个1 → 鲤鱼"],
    ["Two 5s and a black pair → Carp", "两个5加一对黑点 → 鲤鱼"],
    ["Three 1s and three 3s → a chance at the Carp", "三个1加三个3 → 补掷猎鲤鱼"],
  ]);
  await visitor.myThrow.click();
  await expect(visitor.page.locator(".result")).toBeVisible();
  await lab.stored(server);
  await visitor.page.getByRole("link", { name: "Replay" }).click();
  await visitor.press("To the end");
  await visitor.press("Step back");
  await expect(reason(visitor)).toHaveText("Three 1s and three 3s twice running → a grand slam");
  await visitor.press("Log");
  await expect(dialog(visitor).getByRole("listitem")).toHaveCount(throws.length);
});

test("a person's dice lie for two seconds before a bot's follow, and stay at their seat", async ({ visitor }) => {
  const { page } = visitor;
  await start(visitor, "solo", [tiger, chick]);
  await visitor.stopTime();
  await visitor.myThrow.click();
  await page.waitForFunction(() => localStorage["weiqian.log"]?.includes('"turn":2,"seat":1'));
  await page.clock.runFor(2000);
  await expect(reason(visitor)).toHaveText("Four 4s → Tiger");
  await expect(visitor.button("Bot 1’s turn")).toBeVisible();
  await page.clock.resume();
  await expect(reason(visitor)).toHaveText("One 4 → Chick");
  await expect(lastThrow(visitor, 0)).toHaveAccessibleName("Last dice: 4 4 4 4 2 5, tiger +32");
});

test("while a clock runs, neither the pause nor an explanation hides a turn", async ({ lab, server, visitor }) => {
  const host = await lab.peer(server, "Host");
  const script = throwsInTurn(2, tiger, rabbit, chick, miss, miss);
  const { code } = await host.request({ type: "create", mode: "private", script });
  await host.request({ type: "ready" });
  await visitor.arrive(`join/${code}`);
  await host.until(({ seats }) => seats.length === 2);
  await host.request({ type: "start" });
  await host.until(({ status }) => status === "playing");
  await visitor.press("Log");
  await host.request({ type: "roll" });
  await expect(dialog(visitor)).toContainText(/Your turn.*\d+ s/);
  await visitor.press("Close");
  await expect(visitor.myThrow).toBeVisible();
  await visitor.stopTime();
  await visitor.myThrow.click();
  await host.until(({ state }) => state.next.turn === 3);
  await host.request({ type: "roll" });
  await expect(visitor.button(/^Throw/)).toBeVisible();
  await expect(reason(visitor)).toHaveText("Two 4s → Rabbit");
  await visitor.page.clock.runFor(500);
  await visitor.myThrow.click();
  await expect(reason(visitor)).toHaveText("Nothing that pays → a miss");
  await expect(lastThrow(visitor, 0)).toContainText("Chick");
});

test("the log is whole after a reload, and says what a newcomer's lacks", async ({ lab, server, visitor }) => {
  const player = await lab.peer(server, "Mei");
  const script = throwsInTurn(2, tiger, ...Array(60).fill(chick));
  const { table } = await player.request({ type: "create", mode: "local", names: ["A", "B"], script });
  await player.request({ type: "ready" });
  const roll = async (times: number) => {
    for (let thrown = 0; thrown < times; thrown++) await player.request({ type: "roll" });
  };
  await visitor.arrive(`watch/${table}`);
  await expect(visitor.bowl).toBeVisible();
  await roll(40);
  await expect(visitor.page.getByText("94 sticks left")).toBeVisible();
  await visitor.page.goto("about:blank");
  await roll(10);
  await visitor.open(`watch/${table}`);
  await visitor.press("Log");
  const entries = dialog(visitor).getByRole("listitem");
  await expect(entries).toHaveCount(50);
  await expect(dialog(visitor)).not.toContainText("Some throws");
  await entries.last().click();
  await expect(dialog(visitor)).toContainText("A catches the Tiger, +32.");
  await visitor.press("Back to the log");
  await expect(entries).toHaveCount(50);

  const newcomer = await lab.visitor(server);
  await newcomer.arrive(`watch/${table}`, "Late");
  await newcomer.press("Log");
  await expect(dialog(newcomer).getByRole("listitem")).toHaveCount(30);
  await expect(dialog(newcomer)).toContainText("Some throws were made while this page was away.");
});

test("a sweep that is taken back stays in the log, marked so", async ({ visitor }) => {
  await start(visitor, "solo", [sweep, rabbit, sweep]);
  await visitor.myThrow.click();
  await visitor.press("Take it back");
  await expect(lastThrow(visitor, 0)).toBeEmpty();
  await visitor.myThrow.click();
  await expect(visitor.button("Keep it")).toBeVisible();
  await visitor.page.reload();
  await visitor.press("Log");
  await expect(dialog(visitor).locator(".why")).toHaveText([
    "Six of one black face → a sweep",
    "Two 4s → Rabbit",
    "Six of one black face → a sweep (taken back)",
  ]);
});

test("a first game has an introduction that holds nothing up, and is shown once", async ({ lab, server }) => {
  for (const skips of [true, false]) {
    const visitor = await lab.visitor(server, { storageState: undefined });
    const introduction = visitor.page.getByRole("region", { name: "How to play" });
    await start(visitor, "local", slowStart.throws);
    await expect(introduction).toContainText("Throw one 4 to catch the Chick.");
    await visitor.press("Mei: Throw");
    await visitor.press("Next");
    await expect(introduction).toContainText("more than 264");
    for (const button of skips ? ["Skip"] : ["Next", "Got it"]) await visitor.press(button);
    await expect(introduction).toBeHidden();
    await visitor.page.reload();
    await expect(visitor.button("Player 2: Throw")).toBeVisible();
    await expect(introduction).toBeHidden();
  }
});

test("on a short phone the sticks keep their names, and eleven seats fit above the bar", async ({ lab, server }) => {
  const visitor = await lab.visitor(server, { viewport: { width: 360, height: 640 } });
  const { page } = visitor;
  await visitor.arrive("solo/weiqian");
  await visitor.press("One more", 7);
  await visitor.scriptNextTable(throwsInTurn(11, tiger, ...slowStart.throws));
  await visitor.press("Start");
  await visitor.throwOnce();
  const lion = page.locator(".rack .inscription").first();
  await expect(lion).toBeVisible();
  await expect(lion).toHaveText("老狮子");
  expect(await lion.evaluate((name) => name.scrollHeight - name.clientHeight), "cut off").toBeLessThan(2);
  const [seats, bar] = await Promise.all([".seats", ".action-bar"].map((part) => page.locator(part).boundingBox()));
  expect(seats.y + seats.height).toBeLessThanOrEqual(bar.y);
});

test("taps on the throw button never accept a bot's grand slam, however slow", async ({ visitor }) => {
  const { page } = visitor;
  await start(visitor, "solo", [chick, dice("444444")]);
  const { x, y, width, height } = await visitor.myThrow.boundingBox();
  await visitor.myThrow.click();
  await expect(visitor.button("Keep it")).toBeEnabled();
  const release = await visitor.lag();
  for (const share of [0.2, 0.8]) await page.mouse.click(x + width * share, y + height / 2);
  await page.keyboard.press("Space");
  await visitor.bowl.click();
  expect(await release()).toEqual([]);
});

test("with reduced motion, a double tap never throws for the next person", async ({ visitor }) => {
  await start(visitor, "local", [chick, rabbit]);
  await visitor.stopTime();
  await visitor.bowl.click();
  await expect(visitor.button("Player 2: Throw")).toBeVisible();
  const release = await visitor.lag();
  await visitor.page.keyboard.press("Space");
  for (const target of [visitor.bowl, visitor.button("Player 2: Throw")]) await visitor.strayTap(target);
  expect(await release()).toEqual([]);
  await visitor.page.clock.runFor(500);
  await visitor.press("Player 2: Throw");
  await expect(reason(visitor)).toHaveText("Two 4s → Rabbit");
});
