import { expect } from "@playwright/test";
import { test } from "../support/lab";

test("every rule book has an index of chapters with distinct titles, in both languages", async ({ visitor }) => {
  const { page } = visitor;
  for (const game of ["weiqian", "thirteen"]) {
    await visitor.open(`rules/${game}`);
    await expect(page.locator(game === "weiqian" ? ".book .stick" : ".book .card").first()).toBeVisible();
    for (const language of ["中文", "EN"]) {
      await visitor.press(language);
      const titles = await page.locator(".book h2").allTextContents();
      expect(titles.length).toBeGreaterThan(4);
      expect([...new Set(titles)]).toEqual(titles);
      await expect(page.locator(".contents button")).toHaveText(titles);
    }
  }
});

test("the book opens on how to play and win, and its index turns the pages", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.open();
  await page.getByRole("link", { name: "Rules" }).click();
  await expect(visitor.heading("How to play and win")).toBeInViewport();
  await expect(page.locator(".this-table")).toHaveCount(0);
  await visitor.press("Special throws");
  const chapter = page.getByRole("region", { name: "Special throws" });
  await expect(chapter).toBeFocused();
  await expect(visitor.heading("Special throws")).toBeInViewport();
  await chapter.getByRole("button", { name: "Back to the contents" }).click();
  await expect(page.getByRole("navigation", { name: "Contents" })).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole("navigation", { name: "Ways to play" })).toBeVisible();
});

test("at a table the book is that table's, with its threshold and options marked", async ({ visitor }) => {
  const { page } = visitor;
  await visitor.arrive("solo/weiqian");
  await page.getByRole("radio", { name: /Short/ }).check();
  await visitor.press("Start");
  await expect(page.locator(".rack")).toBeVisible();
  await page.getByRole("link", { name: "Rules" }).click();
  for (let look = 0; look < 2; look++) {
    await expect(page.locator(".edition")).toHaveText("this table Ruleset: Short (house rules)");
    await expect(page.locator(".thresholds li", { hasText: "this table" })).toHaveText(/^4 seats/);
    await page.reload();
  }
  await page.locator(".action-bar a").click();
  await visitor.leave();

  await visitor.open("solo/thirteen");
  await page.getByRole("radio", { name: "Against a banker" }).check();
  await visitor.press("Start");
  await expect(page.locator(".action-bar")).toBeVisible();
  await page.getByRole("link", { name: "Rules" }).click();
  await expect(page.locator(".edition")).toContainText("Against a banker");
});
