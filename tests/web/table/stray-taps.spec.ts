import { expect } from "@playwright/test";
import { chick, pauseAfterThrowMs, rabbit, sweep, throwsInTurn } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

/** Stops time as a bot's sweep puts a choice where the throw button was. */
async function meetSweep(visitor: Visitor) {
  await visitor.arrive("solo/weiqian");
  await visitor.press("One fewer", 2);
  await visitor.scriptNextTable(throwsInTurn(2, rabbit, sweep, chick));
  await visitor.press("Start");
  await expect(visitor.myThrow).toBeVisible();
  await visitor.stopTime();
  await visitor.myThrow.click();
  await expect(visitor.log).toContainText("Rabbit");
  await visitor.page.clock.runFor(pauseAfterThrowMs);
  await expect(visitor.button("Keep it")).toBeVisible();
}

test("a choice that appears under a drumming finger waits until the finger rests", async ({ visitor }) => {
  await meetSweep(visitor);
  const release = await visitor.lag();
  for (let tap = 0; tap < 5; tap++) {
    await visitor.strayTap(visitor.button("Keep it"));
    await visitor.page.clock.runFor(300);
  }
  expect(await release()).toEqual([]);
  await visitor.page.clock.runFor(200);
  await visitor.press("Take it back");
  await expect(visitor.log).toContainText("The throw is taken back.");
});

test("a double tap on the last move neither starts a new game nor leaves the result", async ({ visitor }) => {
  const { page } = visitor;
  await meetSweep(visitor);
  await page.clock.runFor(500);
  await visitor.press("Keep it");
  await expect(visitor.button("Rematch")).toBeVisible();
  const release = await visitor.lag();
  for (const control of await page.locator(".action-bar .button").all()) await visitor.strayTap(control);
  expect(await release()).not.toContain("rematch");
  await expect(page.getByRole("list", { name: "Final standings" })).toBeVisible();
});

test("with lag, a second tap sends nothing and shows no error", async ({ visitor }) => {
  await meetSweep(visitor);
  await visitor.page.clock.resume();
  const release = await visitor.lag();
  await visitor.press("Take it back");
  await visitor.press("Keep it");
  await visitor.strayTap(visitor.button("Take it back"));
  expect(await release()).toEqual(["undo"]);
  await expect(visitor.myThrow).toBeVisible();
  await expect(visitor.page.locator(".toasts p")).toHaveCount(0);
});

test("a button that a dialog uncovers takes no tap that was meant for the dialog", async ({ visitor }) => {
  await meetSweep(visitor);
  await visitor.press("Leave");
  await visitor.page.clock.runFor(500);
  await visitor.press("Stay");
  const release = await visitor.lag();
  await visitor.strayTap(visitor.button("Keep it"));
  expect(await release()).toEqual([]);
});
