// `npm run screenshots` puts the screens in build/screenshots, at both sizes and in both languages, and then makes
// the pictures in docs/images from them.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import * as tasks from "./console/tasks";
import * as evenings from "./support/evenings";
import { desktop, phone, test } from "./support/lab";
import { projectors } from "./support/organiser";
import { root } from "./support/server";
import { tour } from "./support/tour";

const folder = `${root}/build/screenshots`;

async function photograph(page: Page, name: string): Promise<void> {
  for (const language of ["en", "zh"]) {
    await page.screenshot({ path: `${folder}/${name}.${language}.png` });
    await page.locator(".language").dispatchEvent("click");
  }
}

test("the screens", async ({ lab }) => {
  test.setTimeout(0);
  const server = await lab.server({ "queue-window": "5m" });
  const visitor = await lab.visitor(server);
  const { page } = visitor;
  await tour(lab, server, visitor, async (screen) => {
    for (const [size, viewport] of Object.entries({ desktop, phone })) {
      await page.setViewportSize(viewport);
      await photograph(page, `${screen}.${size}`);
    }
  });
});

for (const [name, evening] of Object.entries(evenings)) {
  test(`the screens of ${name}`, ({ lab }) =>
    evening(lab, async ({ page }, screen) => {
      for (const [size, viewport] of Object.entries(page.url().includes("#screen/") ? projectors : { phone })) {
        await page.setViewportSize(viewport);
        await photograph(page, `tournament-${screen}.${size}`);
      }
    }));
}

for (const [name, task] of Object.entries(tasks)) {
  test(`the console's screens for ${name}`, ({ lab }) =>
    task(lab, async ({ page }, screen) => {
      for (const [size, viewport] of Object.entries({ desktop, phone })) {
        await page.setViewportSize(viewport);
        await page.evaluate(() => scrollTo(0, 0));
        await photograph(page, `console-${screen}.${size}`);
      }
    }));
}

const pictures = {
  console: ["overview.phone.zh", "password.phone.zh", "new-tournament.phone.en", "round.phone.en"].map(
    (screen) => `console-${screen}`,
  ),
  "web-home": ["home.desktop.en"],
  "web-table": ["eleven-seats.desktop.en"],
  "web-phones": ["home.phone.zh", "eleven-seats.phone.zh", "arranging.phone.en", "standings.phone.en"],
  "event-screen": ["tournament-arrivals.square.en"],
  "event-phones": ["entered.phone.zh", "through.phone.zh", "out.phone.en", "placed.phone.en"].map(
    (screen) => `tournament-${screen}`,
  ),
  "web-thirteen": ["showdown.desktop.zh"],
};

for (const [picture, screens] of Object.entries(pictures)) {
  test(`the picture ${picture}`, async ({ page }) => {
    const frames = screens.map((screen) => {
      const png = readFileSync(`${folder}/${screen}.png`, "base64");
      return `<img src="data:image/png;base64,${png}">`;
    });
    await page.setContent(`<style>
      div { display: inline-flex; gap: 16px; background: white }
    </style><div>${frames.join("")}</div>`);
    await page.locator("div").screenshot({ path: `${root}/docs/images/${picture}.jpg`, quality: 80 });
  });
}
