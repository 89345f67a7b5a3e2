import { expect } from "@playwright/test";
import { slowStart } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import { root } from "../support/server";

test("an invitation link seats a friend who only types a name", async ({ lab, server, visitor: host }) => {
  await host.arrive("private/weiqian");
  await host.page.getByRole("radio", { name: /Short/ }).check();
  await host.scriptNextTable(slowStart);
  await host.press("Open a table");
  const link = await host.page.getByLabel("Invitation link").inputValue();
  await host.press("Copy");
  await expect(host.page.getByText("Link copied.")).toBeVisible();

  const friend = await lab.visitor(server, { hasTouch: true, isMobile: true });
  await friend.page.goto(`${link}?from=chat`);
  await friend.giveName("金花");
  await expect(friend.heading("2 at the table")).toBeVisible();
  await host.press("Start the game");
  await friend.button("Say something").tap();
  await friend.button("Happy New Year!").tap();
  await expect(host.log).toContainText("金花: “Happy New Year!”");

  // People find their way back to a game by the same link.
  await friend.page.goto(link);
  await Promise.all([host.playOut(), friend.playOut()]);
  expect(await friend.scores()).toEqual(await host.scores());
  await friend.press("Rematch");
  await expect(host.page.getByText("金花 would like a rematch.")).toBeVisible();
  await host.press("Rematch");
  await expect(friend.bowl).toHaveAccessibleName(/^Throwing for order/);

  await friend.press("Leave");
  await expect(friend.page.getByRole("dialog")).toContainText("you will forfeit the game");
  await friend.press("Stay");
  await friend.leave();
  await expect(host.page.getByText("The others left the table")).toBeVisible();
});

test("an invitation that finds a game unfinished offers the choice", async ({ lab, server, visitor }) => {
  const host = await lab.peer(server, "Host");
  const { code } = await host.request({ type: "create", mode: "private" });
  await visitor.arrive("solo/weiqian");
  await visitor.scriptNextTable(slowStart);
  await visitor.press("Start");
  await expect(visitor.myThrow).toBeVisible();

  await visitor.open(`join/${code}`);
  await visitor.press("Back to it");
  await expect(visitor.myThrow).toBeVisible();
  await visitor.page.goto("about:blank");
  await visitor.open(`join/${code}`);
  await expect(visitor.page.getByText("The game will end with no result.")).toBeVisible();
  await visitor.press("Leave it for this one");
  await expect(visitor.heading("2 at the table")).toBeVisible();
});

test("a name full of HTML is only ever text", async ({ lab, server, visitor }) => {
  const { page } = visitor;
  const [mine, theirs] = ["<img src=x onerror=a()>", '"><b id=x>&amp;</b>'];
  const other = await lab.peer(server, theirs);
  const { code } = await other.request({ type: "create", mode: "private", ruleset: "short", script: slowStart });
  const expectText = async () => {
    for (const name of [mine, theirs]) await expect(page.getByText(name, { exact: true }).last()).toBeVisible();
    await expect(page.locator("img[src=x], #x")).toHaveCount(0);
  };
  await visitor.arrive("private/weiqian", mine);
  await page.getByLabel("Code or link").fill(` ${code.slice(0, 3)}-${code.slice(3).toLowerCase()} `);
  await visitor.press("Join");
  await expectText();

  await other.request({ type: "start" });
  const played = other.playOut();
  await expect(visitor.myThrow).toBeVisible();
  await other.request({ type: "emote", emote: "hello" });
  await expect(visitor.log).toContainText(`${theirs}: “Hello!”`);
  await expectText();
  await Promise.all([visitor.playOut(), played]);
  await expectText();
});

test("a spectator follows a game across a reload, with no controls", async ({ lab }) => {
  // A scripted game is not verified, so this one gets a ruleset that no single throw can end.
  const server = await lab.server({ rulesets: `${root}/tests/web/rulesets` });
  const visitor = await lab.visitor(server);
  const player = await lab.peer(server, "金花");
  const { table } = await player.request({ type: "create", mode: "local", names: ["A", "B"], ruleset: "steady" });
  await player.request({ type: "ready" });
  await visitor.arrive(`watch/${table}`);
  await expect(visitor.heading("Watching")).toBeVisible();
  await visitor.page.reload();
  await player.until(({ state }) => state.next);
  await player.request({ type: "roll" });
  await player.until(({ state }) => state.last);
  await expect(visitor.bowl).toHaveAccessibleName(`The dice show ${player.table.state.last.dice.join(" ")}`);
  await expect(visitor.myThrow.or(visitor.page.getByRole("switch"))).toHaveCount(0);
  await player.playOut();
  await expect(visitor.page.getByText("Dice verified")).toBeVisible();
});
