// People's names and accounts, and where they are shown.

import { expect } from "@playwright/test";
import { slowStart } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

const password = "six red fours";

async function signIn(visitor: Visitor, route: string, username: string, secret = password): Promise<void> {
  await visitor.open(route);
  await visitor.press("I have an account");
  await visitor.logIn(username, secret);
}

test("a player changes their name and password, and signs out everywhere", async ({ lab, server, visitor }) => {
  const { page } = visitor;
  const dialog = page.getByRole("dialog");
  await visitor.arrive("account");
  await visitor.register("mei");
  await visitor.press("Change name");
  await dialog.getByLabel("Your name").fill("\u2800");
  await visitor.press("Save");
  await expect(dialog.getByRole("alert")).toHaveText("A name needs a character that can be seen.");
  await dialog.getByLabel("Your name").fill("阿美");
  await visitor.press("Save");
  await expect(visitor.heading("阿美")).toBeVisible();
  await expect(dialog).toBeHidden();

  await visitor.press("Change password");
  await dialog.getByLabel("Current password").fill("five red fours");
  await dialog.getByLabel("New password").fill("a whole sweep");
  await visitor.press("Save");
  await expect(dialog.getByRole("alert")).toHaveText("That is not your password.");
  await dialog.getByLabel("Current password").fill(password);
  await visitor.press("Save");
  await expect(page.getByText("Your password has been changed.")).toBeVisible();

  const other = await lab.visitor(server);
  await signIn(other, "account", "mei", "a whole sweep");
  await other.press("Sign out everywhere");
  await other.page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(other.page.getByRole("link", { name: "Account" })).toBeVisible();
  await visitor.press("Play here");
  await expect(page.getByText("You have been signed out.")).toBeVisible();
});

test("signing in over a guest closes the dialog, and shows the account's totals", async ({ lab, server, visitor }) => {
  const peers = [await lab.peer(server, "阿鹏"), await lab.peer(server, "金花")];
  await peers[0].request({ type: "register", username: "peng", password });
  for (const peer of peers) await peer.request({ type: "queue", seats: 2 });
  await Promise.all(peers.map((peer) => peer.playOut()));
  await lab.stored(server);
  const games = visitor.page.getByRole("row", { name: "Weiqian" }).getByRole("cell").first();
  await visitor.arrive("account");
  await expect(games).toHaveText("0");
  await visitor.press("I have an account");
  await visitor.logIn("peng");
  await expect(games).toHaveText("1");
  await expect(visitor.page.getByRole("dialog")).toBeHidden();
});

test("the history names opponents, and one who was deleted in the reader's language", async ({
  lab,
  server,
  visitor,
}) => {
  const { page } = visitor;
  const peers = await Promise.all(["Mei", "金花", "Gone"].map((name) => lab.peer(server, name)));
  const [me, ...others] = peers;
  await me.request({ type: "register", username: "mei", password });
  const create = { type: "create", mode: "private", bots: 2, ruleset: "short", script: slowStart } as const;
  const { code, table } = await me.request(create);
  for (const peer of others) await peer.request({ type: "join", code });
  await me.request({ type: "start" });
  await Promise.all(peers.map((peer) => peer.playOut()));
  await lab.stored(server);
  await others[1].request({ type: "delete_account" });

  await signIn(visitor, "history", "mei");
  await expect(page.getByText("Against 金花, (deleted), 2 bots")).toBeVisible();
  await visitor.press("中文");
  await expect(page.getByText("对手：金花、（已注销）、2 个电脑")).toBeVisible();
  await visitor.open(`replay/${table}`);
  await visitor.press("跳到结尾");
  await expect(page.locator(".standings")).toContainText("（已注销）");
});

test("the leaderboard tells namesakes apart, and marks a shared rank", async ({ visitor }) => {
  const entry = (rank: number, name: string, username: string) => {
    return { rank, name, username, player: username, games: 10, wins: 6, win_rate: 0.6, rating: 0.3 / rank };
  };
  const entries = [entry(1, "阿鹏", "peng"), entry(1, "阿鹏", "dali"), entry(3, "金花", "jinhua")];
  await visitor.page.routeWebSocket(/\/ws$/, (socket) =>
    socket.onMessage((text) =>
      socket.send(JSON.stringify({ type: "leaderboard", entries, next: null, re: JSON.parse(String(text)).id })),
    ),
  );
  await visitor.open("leaderboard/weiqian");
  await expect(visitor.page.getByRole("rowheader")).toHaveText(["1阿鹏@pengtied", "1阿鹏@dalitied", "3金花@jinhua"]);
});

test("two players at one device cannot share a name", async ({ visitor }) => {
  await visitor.arrive("local/weiqian", "阿鹏");
  await visitor.page.getByLabel("Player 2").fill("阿鹏 ");
  await visitor.press("Start");
  await expect(visitor.page.getByRole("alert")).toContainText("Two players have the same name.");
  await visitor.page.getByLabel("Player 2").fill("小鹏");
  await visitor.press("Start");
  await expect(visitor.bowl).toBeVisible();
});

test("solo says how long this server keeps a game", async ({ lab }) => {
  const visitor = await lab.visitor(await lab.server({ "solo-life": "84h" }));
  await visitor.arrive("solo/weiqian");
  await expect(visitor.page.getByText("An unfinished game is kept for 3 days.")).toBeVisible();
  await visitor.press("中文");
  await expect(visitor.page.getByText("没玩完的对局保留3天。")).toBeVisible();
});
