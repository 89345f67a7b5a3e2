// A game that the page has never heard of: examples/own-game, whose server has no other.

import { expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "../support/lab";

const program = "own-game-server";
test.use({ server: async ({ lab }, use) => use(await lab.server({}, { program })) });

test("an unknown game is offered, played in both languages, and listed", async ({ lab, server, visitor }) => {
  const { page } = visitor;
  await page.addInitScript(axe.source);
  await visitor.open();
  await expect(page.locator(".wordmark")).toHaveText("手心手背Palms");
  await expect(page.locator(".modes b")).toHaveText(["Solo", "Online", "With friends"]);
  await page.getByRole("link", { name: "Rules" }).click();
  await expect(visitor.heading("How to play")).toBeVisible();
  await page.goBack();

  await page.getByRole("link", { name: "Solo" }).click();
  await visitor.giveName("Mei");
  await page.getByRole("radio", { name: "Pays the pot" }).check();
  await expect(page.locator(".stepper")).toHaveCount(0);
  await visitor.press("Start");
  await expect(page.getByText(/^Round 1 of/)).toBeVisible();
  expect(await page.evaluate(async () => (await window.axe.run()).violations)).toEqual([]);
  await visitor.button("Palm").click();
  await expect(page.getByText(/^Last shown: Palm/)).toBeVisible();

  await page.reload();
  await expect(page.getByText(/^Round 2 of/)).toBeVisible();
  await visitor.press("中文");
  await visitor.press("手背");
  await expect(page.getByText(/^第 3 轮/)).toBeVisible();
  await visitor.press("EN");
  await visitor.playOut();
  await expect(page.getByText("this page cannot check")).toBeVisible();
  await expect(page.getByText(/^Last shown/)).toBeVisible();
  const scores = await visitor.scores();

  await lab.stored(server);
  await visitor.open("history");
  await expect(page.locator(".history")).toContainText("Palms · Solo");
  await page.getByRole("link", { name: "Replay" }).click();
  await expect.poll(async () => (await visitor.scores()).length).toBe(3);
  expect(await visitor.scores()).toEqual(scores);
});

test("an unknown game shows its clock and whom it waits for, and survives a restart", async ({
  lab,
  server,
  visitor,
}) => {
  const { page } = visitor;
  await visitor.arrive("private/palms");
  await page.getByRole("radio", { name: "Pays the pot" }).check();
  await visitor.press("Open a table");
  const friend = await lab.peer(server, "金花");
  const { table, epoch, options } = await friend.request({
    type: "join",
    code: await page.locator(".code").innerText(),
  });
  expect(options).toEqual({ odd: "pays" });
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await expect(visitor.button("Start the game")).toBeHidden();
  await visitor.press("One more");
  await visitor.press("Start the game");
  await friend.request({ type: "ready" });

  const spectator = await lab.visitor(server);
  await spectator.arrive(`watch/${table}`, "Yang");
  await expect(page.getByRole("timer")).toHaveText(/^\d+ s$/);
  await visitor.press("Palm");
  await expect(page.getByText("You chose: Palm")).toBeVisible();
  for (const viewer of [page, spectator.page]) await expect(viewer.locator(".seat.due bdi")).toHaveText(["金花"]);
  await expect(spectator.page.getByText("Palm")).toHaveCount(0);

  await lab.stored(server);
  await server.program.kill();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await expect.poll(() => friend.table.epoch).not.toBe(epoch);
  await friend.request({ type: "show", side: "back" });
  await expect(page.getByText(/^Last shown: Palm Back/)).toBeVisible();
  await expect(visitor.button("Palm")).toBeVisible();
});
