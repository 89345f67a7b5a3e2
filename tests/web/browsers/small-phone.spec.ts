import { expect } from "@playwright/test";
import { deal } from "../../../games/thirteen/tests/web/scripts";
import { likelyThrows, rabbit, sweep, throwsInTurn } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

test.use({
  visitor: async ({ lab, server }, use) => use(await lab.visitor(server, { viewport: { width: 360, height: 640 } })),
});

/** In both languages: nothing that matches lies under the action bar, and no bot's name is cut short. */
async function expectInView(visitor: Visitor, selector: string) {
  await expect(visitor.page.locator(selector).first()).toBeVisible();
  for (let language = 0; language < 2; language++) {
    const faults = await visitor.page.evaluate((selector) => {
      const { top } = document.querySelector(".action-bar").getBoundingClientRect();
      const covered = [...document.querySelectorAll(selector)].filter((it) => it.getBoundingClientRect().bottom > top);
      const clipped = [...document.querySelectorAll("bdi")].filter(
        (name) =>
          /^(Bot|电脑)/.test(name.textContent) &&
          [name, ...name.children].some((it) => it.scrollWidth > it.clientWidth),
      );
      return [...covered.map((it) => `covered: ${it.textContent}`), ...clipped.map((it) => `cut: ${it.textContent}`)];
    }, selector);
    expect.soft(faults).toEqual([]);
    await visitor.page.locator(".language").dispatchEvent("click");
  }
}

test("three bots are told apart as they throw for order", async ({ visitor }) => {
  // The opening stays in the bowl until somebody throws, so the seats are people with the names of bots.
  await visitor.arrive("local/weiqian");
  await visitor.press("One more", 2);
  for (const bot of [1, 2, 3]) await visitor.page.getByLabel(`Player ${bot + 1}`).fill(`电脑${bot}号`);
  await visitor.press("Start");
  await expectInView(visitor, ".opening");
});

for (const seats of [4, 11]) {
  test(`the action bar covers none of ${seats} seats`, async ({ visitor }) => {
    await visitor.arrive("solo/weiqian");
    await visitor.press("One more", seats - 4);
    await visitor.scriptNextTable(throwsInTurn(seats, ...likelyThrows(seats)));
    await visitor.press("Start");
    await visitor.throwOnce();
    await expectInView(visitor, ".seat");
  });
}

test("the question after a bot's sweep covers no seat", async ({ visitor }) => {
  await visitor.arrive("solo/weiqian");
  await visitor.scriptNextTable(throwsInTurn(4, rabbit, sweep));
  await visitor.press("Start");
  await visitor.myThrow.click();
  await expect(visitor.button("Keep it")).toBeVisible();
  await expectInView(visitor, ".seat");
});

test("the action bar covers no card", async ({ visitor }) => {
  await visitor.arrive("solo/thirteen");
  await visitor.scriptNextTable(deal(4));
  await visitor.press("Start");
  await expectInView(visitor, ".card");
  await visitor.press("Hint");
  await visitor.press("Set hand");
  await expectInView(visitor, ".showdown .card");
});
