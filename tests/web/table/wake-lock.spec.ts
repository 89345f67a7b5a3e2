import { expect } from "@playwright/test";
import { throwsInTurn, sweep } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";

test("the screen is kept awake during a game, and again when the page comes back", async ({ visitor }) => {
  const { page } = visitor;
  // The tests' page is not a secure context, so the browser gives it no wake lock of its own.
  await page.addInitScript(() => {
    window.locks = 0;
    const request = async () => (window.locks++, { release: async () => window.locks-- });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const expectLocks = (count: number) => expect.poll(() => page.evaluate(() => window.locks)).toBe(count);
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await visitor.arrive("local/weiqian");
  await expectLocks(0);
  await visitor.scriptNextTable(throwsInTurn(2, sweep));
  await visitor.press("Start");
  await expectLocks(1);
  await hide(true);
  await expectLocks(0);
  await hide(false);
  await expectLocks(1);
  await visitor.playOut();
  await expectLocks(0);
});
