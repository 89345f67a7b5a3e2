import { expect } from "@playwright/test";
import { test } from "../support/lab";
import { root } from "../support/server";
import type { Visitor } from "../support/visitor";

// These games must verify, so they cannot be scripted. Their ruleset keeps them from ending early.
const rulesets = `${root}/tests/web/rulesets`;
test.use({ server: async ({ lab }, use) => use(await lab.server({ rulesets })) });

/** Leaves a solo game at the visitor's second throw, and returns what is shown. */
async function midGame(visitor: Visitor) {
  await visitor.arrive("solo/weiqian");
  await visitor.page.getByRole("radio", { name: /Steady/ }).check();
  await visitor.press("One fewer", 2);
  await visitor.press("Start");
  await visitor.throwOnce();
  return view(visitor);
}

async function view(visitor: Visitor) {
  await expect(visitor.myThrow).toBeVisible();
  return { scores: await visitor.scores(), dice: await visitor.bowl.getAttribute("aria-label") };
}

async function expectVerifiedEnd(visitor: Visitor) {
  await visitor.playOut();
  await visitor.page.getByText("Dice verified").click();
  await expect(visitor.page.getByText("a random number of your own")).toBeVisible();
}

test("a reload returns to the game, and to its standings", async ({ visitor }) => {
  const before = await midGame(visitor);
  await visitor.page.reload();
  expect(await view(visitor)).toEqual(before);
  await expectVerifiedEnd(visitor);
  const standings = await visitor.scores();
  await visitor.page.reload();
  await expect(visitor.page.getByText("Dice verified")).toBeVisible();
  expect(await visitor.scores()).toEqual(standings);
});

test("a reload that loses the answer to `ready` still finds the player's own random number", async ({ visitor }) => {
  await visitor.page.routeWebSocket(/\/ws$/, (socket) => {
    const server = socket.connectToServer();
    let unanswered: number | null = null;
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(String(text));
      if (type === "ready") unanswered = id;
      server.send(text);
    });
    server.onMessage((text) => JSON.parse(String(text)).re === unanswered || socket.send(text));
  });
  await midGame(visitor);
  await visitor.page.reload();
  await expectVerifiedEnd(visitor);
});

test("the page returns to the game by itself after the server is killed", async ({ lab, server, visitor }) => {
  const before = await midGame(visitor);
  await lab.stored(server);
  await server.program.kill();
  await expect(visitor.page.getByText("Reconnecting…")).toBeVisible();
  await server.start();
  await expect(visitor.page.getByText("Reconnecting…")).toBeHidden();
  await expect.poll(() => view(visitor)).toEqual(before);
  await expectVerifiedEnd(visitor);
});

test("a second tab takes the player over, and the first can take it back", async ({ lab, server, visitor }) => {
  const before = await midGame(visitor);
  const second = await lab.secondTab(visitor, server);
  await second.open();
  expect(await view(second)).toEqual(before);
  await visitor.press("Play here");
  await second.press("Be someone else in this tab");
  await expect(second.page.getByRole("link", { name: "Account" })).toBeVisible();
  expect(await view(visitor)).toEqual(before);
});

test("an invitation opened on another node follows `moved`, and so does a reload", async ({ lab }) => {
  const [near, far] = await lab.cluster({ rulesets });
  const host = await lab.peer(far, "Host");
  const { code } = await host.request({ type: "create", mode: "private", ruleset: "steady" });
  const visitor = await lab.visitor(near);
  const ports: number[] = [];
  visitor.page.on("websocket", (socket) => ports.push(Number(new URL(socket.url()).port)));
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await visitor.page.reload();
  await expect(visitor.heading("2 at the table")).toBeVisible();
  expect(ports).toEqual([near.port, far.port, near.port, far.port]);
  await host.request({ type: "start" });
  await Promise.all([host.playOut(), expectVerifiedEnd(visitor)]);
});
