import type { Page } from "@playwright/test";
import axe from "axe-core";

/** What axe finds on the screen, and whatever sticks out of its panel or the window in either language. */
export async function faultsOn(page: Page): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (width) => {
    const { violations } = await window.axe.run({ resultTypes: ["violations"] });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    for (let language = 0; language < 2; language++) {
      for (const element of document.querySelectorAll(":is(a, button, input, p, li, dd, table, h1, h2, .card-row)")) {
        // The big screen puts the leaders for whom it has no room out of sight.
        if (element.matches(".leaders li")) continue;
        const { left, right } = element.getBoundingClientRect();
        const frame = element.closest(".panel")?.getBoundingClientRect() ?? { left: 0, right: width };
        if (right > left && (left < frame.left || right > frame.right))
          faults.push(`overflows: ${element.textContent}`);
      }
      const stage = document.querySelector(".hall main");
      if (stage && stage.scrollHeight > stage.clientHeight) faults.push("is too tall for the big screen");
      document.querySelector<HTMLElement>(".language").click();
      await Promise.resolve();
    }
    return faults;
  }, page.viewportSize().width);
}
