// A table with no sign-in, as the console's "Watch" shows it.

import { expect } from "@playwright/test";
import { rabbit } from "../../../games/weiqian/tests/web/scripts";
import { faultsOn } from "../support/audit";
import { test } from "../support/lab";

for (const game of ["weiqian", "thirteen"]) {
  test(`an onlooker follows a game of ${game} from its lobby to its end, and is no player`, async ({
    lab,
    server,
    visitor,
  }) => {
    const { page } = visitor;
    const [host, guest] = [await lab.peer(server, "金花"), await lab.peer(server, "阿鹏")];
    await host.request({ type: "create", mode: "private", game });
    const sent: string[] = [];
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(`${payload}`).type)));
    await visitor.open(`view/${host.table.table}`);
    await expect(page.locator(".guests li")).toHaveText([/金花/]);
    await guest.request({ type: "join", code: host.table.code });
    await host.request({ type: "start" });
    for (const peer of [host, guest]) await peer.request({ type: "ready" });
    await expect(page.locator(".seats > li")).toHaveCount(2);
    await page.reload();
    await expect(page.locator(".seats > li")).toHaveCount(2);
    await expect(page.locator("[data-card]")).toHaveCount(0);
    expect(await faultsOn(page)).toEqual([]);

    await guest.request({ type: "leave" });
    await expect(page.getByRole("list", { name: "Final standings" })).toContainText("金花");
    expect(await faultsOn(page)).toEqual([]);
    expect(sent).not.toContain("hello");
  });
}

test("an onlooker sees each throw", async ({ lab, server, visitor }) => {
  const player = await lab.peer(server, "金花");
  await player.request({ type: "create", mode: "local", names: ["金花", "阿鹏"], script: { throws: [rabbit] } });
  await player.request({ type: "ready" });
  await visitor.open(`view/${player.table.table}`);
  await expect(visitor.page.locator(".seats > li")).toHaveCount(2);
  await player.request({ type: "roll" });
  await expect(visitor.bowl).toHaveAttribute("aria-label", /^The dice/);
});

test("an onlooker is told of a table that does not exist, and can go on to the players' pages", async ({ visitor }) => {
  await visitor.open();
  await visitor.open("view/t_nowhere");
  await expect(visitor.page.getByRole("alert")).toContainText("That table is no longer there.");
  await visitor.page.goBack();
  await expect(visitor.page.locator(".home")).toBeVisible();
});
