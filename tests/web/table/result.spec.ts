import { expect } from "@playwright/test";
import { chick, rabbit, slowStart, sweep, throwsInTurn } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import { root } from "../support/server";
import type { Visitor } from "../support/visitor";

const rulesets = `${root}/tests/web/rulesets`;

/** Seats at one device take the sticks of the steady ruleset in turn. */
async function share(visitor: Visitor, seats: number, throws: number[][]) {
  await visitor.arrive("local/weiqian");
  await visitor.press("One more", seats - 2);
  await visitor.page.getByRole("radio", { name: /Steady/ }).check();
  await visitor.scriptNextTable(throwsInTurn(seats, ...throws));
  await visitor.press("Start");
  await visitor.playOut();
}

test.describe(() => {
  test.use({ server: async ({ lab }, use) => use(await lab.server({ rulesets })) });

  test("a tie crowns all who share it", async ({ visitor }) => {
    await share(visitor, 3, [rabbit, rabbit, chick, rabbit, rabbit, ...Array(7).fill(chick)]);
    expect((await visitor.scores()).map(([, score]) => score)).toEqual([6, 6, 4]);
    await expect(visitor.heading("Mei and Player 2 share first place")).toBeVisible();
    await expect(visitor.page.getByRole("img", { name: "Leader" })).toHaveCount(2);
  });

  test("a game that nobody won crowns nobody", async ({ visitor }) => {
    await share(visitor, 2, [...Array(4).fill(rabbit), ...Array(8).fill(chick)]);
    expect((await visitor.scores()).map(([, score]) => score)).toEqual([8, 8]);
    await expect(visitor.heading("Nobody won this game")).toBeVisible();
    await expect(visitor.page.getByRole("img", { name: "Leader" })).toHaveCount(0);
  });
});

test("the result mentions a sweep", async ({ visitor }) => {
  await visitor.arrive("local/weiqian");
  await visitor.scriptNextTable(throwsInTurn(2, sweep));
  await visitor.press("Start");
  await visitor.playOut();
  await expect(visitor.page.locator(".result")).toContainText(/sweep/i);
});

test("whoever times out of a game of two sees its end", async ({ lab }) => {
  const server = await lab.server({ "idle-timeout": "1s" });
  const visitor = await lab.visitor(server);
  const host = await lab.peer(server, "Host");
  const { code } = await host.request({ type: "create", mode: "private", script: slowStart });
  await host.request({ type: "auto", on: true });
  await host.request({ type: "ready" });
  await visitor.arrive(`join/${code}`);
  await host.until(({ seats }) => seats.length === 2);
  await host.request({ type: "start" });
  await expect(visitor.heading("Host comes first")).toBeVisible();
  await expect(visitor.page.getByRole("main")).toContainText("Your time ran out.");
  await expect(visitor.page.getByRole("main")).not.toContainText(/others|went on/);
  await visitor.press("Rematch");
  await expect(visitor.page.locator(".expected bdi")).toHaveText(["Host"]);
});
