import { expect } from "@playwright/test";
import { sweep, throwsInTurn } from "../../../games/weiqian/tests/web/scripts";
import { timeOutOfThree } from "../support/forfeit";
import { test, type Lab } from "../support/lab";
import type { Server } from "../support/server";
import type { Visitor } from "../support/visitor";

/** A game of the visitor and two others, which the first throw ends. */
async function finishGame(lab: Lab, server: Server, visitor: Visitor) {
  const peers = [await lab.peer(server, "阿鹏"), await lab.peer(server, "金花")];
  const { code, table } = await peers[0].request({ type: "create", mode: "private", script: throwsInTurn(3, sweep) });
  await peers[1].request({ type: "join", code });
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("3 at the table")).toBeVisible();
  await peers[0].request({ type: "start" });
  await Promise.all(peers.map((peer) => peer.playOut()));
  await expect(visitor.heading("阿鹏 comes first")).toBeVisible();
  await lab.stored(server);
  return { peers, rematch: { type: "rematch", table } as const };
}

test("a rematch works after a restart, and its lobby shows who is expected", async ({ lab, server, visitor }) => {
  const { peers, rematch } = await finishGame(lab, server, visitor);
  const expected = visitor.page.locator(".expected bdi");
  await server.program.kill();
  await expect(visitor.page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await expect(visitor.page.getByText("Reconnecting…")).toBeHidden();
  await visitor.page.reload();
  await visitor.press("Rematch");
  await expect(expected).toHaveText(["阿鹏", "金花"]);
  await peers[0].request(rematch);
  await expect(expected).toHaveText(["金花"]);
  await expect(visitor.button("Start without waiting")).toBeVisible();
  await peers[1].request(rematch);
  await expect(visitor.bowl).toBeVisible();
});

test("an offer outlasts a reload and the result, and goes when play begins", async ({ lab, server, visitor }) => {
  const { peers, rematch } = await finishGame(lab, server, visitor);
  const offer = visitor.page.getByText("金花 would like a rematch.");
  await peers[1].request(rematch);
  await expect(offer).toBeVisible();
  await visitor.page.reload();
  await expect(visitor.heading("阿鹏 comes first")).toBeVisible();
  await expect(offer).toBeVisible();
  await visitor.press("Home");
  await expect(visitor.page.locator(".home")).toBeVisible();
  await expect(offer).toBeVisible();
  await peers[1].request({ type: "start", bots: 1 });
  await expect(offer).toBeHidden();
});

test("whoever is too late for a rematch is offered to watch it", async ({ lab, server, visitor }) => {
  const { peers, rematch } = await finishGame(lab, server, visitor);
  await peers[0].request(rematch);
  await peers[0].request({ type: "start", bots: 1 });
  await visitor.press("Rematch");
  await expect(visitor.page.getByText("The rematch has begun without you.")).toBeVisible();
  await visitor.page.getByRole("link", { name: "Watch them" }).click();
  await expect(visitor.heading("Watching")).toBeVisible();
});

test("an offer goes when its maker leaves, and another is taken up from any page", async ({ lab, server, visitor }) => {
  const { peers, rematch } = await finishGame(lab, server, visitor);
  const offer = visitor.page.getByText(/would like a rematch/);
  await peers[1].request(rematch);
  await expect(offer).toBeVisible();
  await peers[1].request({ type: "leave" });
  await expect(offer).toBeHidden();
  await visitor.open("history");
  await peers[0].request(rematch);
  await expect(offer).toHaveText("阿鹏 would like a rematch.");
  await visitor.press("Rematch");
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await expect(offer).toBeHidden();
});

test("an offer that was turned down stays away, until it is made anew", async ({ lab, server, visitor }) => {
  const { peers, rematch } = await finishGame(lab, server, visitor);
  const offer = visitor.page.getByText(/would like a rematch/);
  await visitor.press("Home");
  await peers[0].request(rematch);
  await visitor.press("Not now");
  await visitor.open("history");
  await visitor.page.reload();
  await expect(visitor.page.getByRole("link", { name: /Replay/ })).toBeVisible();
  await expect(offer).toBeHidden();
  await peers[0].request({ type: "leave" });
  await peers[0].request(rematch);
  await expect(offer).toBeVisible();
});

test("a friend whose time ran out watches the rest, and plays the next game", async ({ lab }) => {
  const { visitor, host, table } = await timeOutOfThree(lab);
  await visitor.page.getByRole("link", { name: "Watch the rest" }).click();
  await expect(visitor.heading("Watching")).toBeVisible();
  await expect(visitor.bowl).toBeVisible();
  await host.request({ type: "leave", table });
  await visitor.press("Rematch");
  await expect(visitor.page).toHaveURL(new RegExp(`#table/(?!${table})`));
});

test("a rematch that was opened on another node is found", async ({ lab }) => {
  const [near, far] = await lab.cluster({});
  const visitor = await lab.visitor(near);
  const { peers, rematch } = await finishGame(lab, far, visitor);
  await peers[0].request(rematch);
  await visitor.page.reload();
  await visitor.press("Rematch");
  await expect(visitor.heading("2 at the table")).toBeVisible();
});
