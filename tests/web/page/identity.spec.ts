// A guest has only the browser's token, so an old tab must never replace or remove a newer one.

import { expect } from "@playwright/test";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

async function expectPlayer(visitor: Visitor, name: string): Promise<void> {
  await visitor.open("account");
  await expect(visitor.heading(name)).toBeVisible();
}

test("Play here takes up the browser's newer player", async ({ lab, server, visitor: old }) => {
  await old.arrive("account", "Mei");
  await old.register("mei");
  const newer = await lab.secondTab(old, server);
  await newer.open("account");
  await newer.press("Sign out");
  await expect(newer.heading("Mei")).toBeHidden();
  await newer.arrive("account", "金花");

  await old.press("Play here");
  await expect(old.heading("金花")).toBeVisible();
  await expectPlayer(await lab.secondTab(old, server), "金花");
});

test("a name typed in an old tab leaves the browser's player alone", async ({ lab, server, visitor: old }) => {
  await old.open("account");
  await expect(old.page.getByLabel("Your name")).toBeVisible();
  const newer = await lab.secondTab(old, server);
  await newer.arrive("account", "金花");

  await old.giveName("Mei");
  await expect(old.page.getByText("lasts only as long as this tab")).toBeVisible();
  await old.page.reload();
  await expect(old.heading("Mei")).toBeVisible();
  await expectPlayer(await lab.secondTab(old, server), "金花");
});
