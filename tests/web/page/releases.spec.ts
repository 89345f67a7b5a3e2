// What a released client kept in the browser opens whole. Each fixture is one tab at the end of a game: its storage, and
// what its server answered when the tab was reloaded. The answers are played back, since tokens and tables expire.

import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "../support/lab";
import { root } from "../support/server";
import type { Visitor } from "../support/visitor";

const fixture = (name: string) => JSON.parse(readFileSync(`${root}/tests/releases/1.0.0/browser/${name}.json`, "utf8"));
const valueOf = (text: string) => JSON.parse(text).value;

/** Opens the page over a tab's storage, and returns the requests that it goes on to send. */
async function reopen(visitor: Visitor, storage: object, replies: object): Promise<object[]> {
  const requests = [];
  await visitor.page.routeWebSocket(/\/ws$/, (socket) =>
    socket.onMessage((text) => {
      const request = JSON.parse(String(text));
      requests.push(request);
      socket.send(JSON.stringify({ type: "pong", ...replies[request.type], re: request.id }));
    }),
  );
  await visitor.page.addInitScript((storage) => {
    localStorage.clear();
    for (const [area, items] of Object.entries(storage)) Object.assign(window[area], items);
  }, storage);
  await visitor.open();
  return requests;
}

const tabs = [
  { tab: "first-tab", identityIn: "localStorage", name: "阿鹏", verified: "骰子已验证" },
  { tab: "tab-set-apart", identityIn: "sessionStorage", name: "金花", verified: "发牌已验证" },
];

for (const { tab, identityIn, name, verified } of tabs) {
  test(`1.0.0's ${tab} keeps its player, table, entropy and settings`, async ({ visitor }) => {
    const { page } = visitor;
    const storage = fixture(`${tab}.storage`);
    const requests = await reopen(visitor, storage, fixture(`${tab}.replies`));
    await page.getByText(verified).click();
    await expect(page.getByText("混入了你自己的随机数")).toBeVisible();
    await expect(page.locator(".standings .mine")).toContainText(name);
    expect(requests.slice(0, 2)).toMatchObject([
      { type: "hello", token: valueOf(storage[identityIn]["weiqian.identity"]).token },
      { type: "resume", table: valueOf(storage.sessionStorage["weiqian.table"]) },
    ]);
    await visitor.press("声音");
    await expect(page.getByRole("dialog").getByRole("switch", { checked: false })).toHaveText(["音乐", "语音播报"]);

    // The table moves into the address. Of the rest, only the name of the tab that holds the player may differ.
    await expect(page).toHaveURL(new RegExp(`#table/${valueOf(storage.sessionStorage["weiqian.table"])}$`));
    delete storage.sessionStorage["weiqian.table"];
    const kept = await page.evaluate(() => ({
      localStorage: { ...localStorage },
      sessionStorage: { ...sessionStorage },
    }));
    const identity = JSON.parse(storage[identityIn]["weiqian.identity"]);
    identity.value.tab = valueOf(kept[identityIn]["weiqian.identity"]).tab;
    storage[identityIn]["weiqian.identity"] = JSON.stringify(identity);
    expect(kept).toEqual(storage);
  });

  test(`what 1.0.0's ${tab} saw is still held against the server's record`, async ({ visitor }) => {
    const storage = fixture(`${tab}.storage`);
    const notes = JSON.parse(storage.sessionStorage["weiqian.witness"]);
    notes.value.seen[1] = notes.value.seen[1].slice(1);
    storage.sessionStorage["weiqian.witness"] = JSON.stringify(notes);
    await reopen(visitor, storage, fixture(`${tab}.replies`));
    await visitor.page.getByText("本局未通过验证").click();
    await expect(visitor.page.getByText("服务器的记录与本浏览器所见不符。")).toBeVisible();
  });
}

test("a program written from 1.0.0's page on the connection module still plays", async ({ server }) => {
  const program = `
    import { Connection } from "./client/web/src/protocol/connection";
    import { Refusal } from "./client/web/src/protocol/requests";

    const connection = new Connection({
      url: "${server.socket}",
      openSocket: (url, subprotocol) => new WebSocket(url, subprotocol),
      onTable: (update) => console.log(update.kind),
    });
    await connection.request({ type: "hello", name: "Mei" });
    await connection.request({ type: "create", mode: "solo", bots: 3 });
    await connection.request({ type: "ready" });
    await connection.request({ type: "queue" }).catch((error) => console.log(error instanceof Refusal && error.code));
    console.log("wait " + new Refusal("unavailable", "busy", 250).retryInMs);
    connection.close();`;
  // Packages are left out of the bundle, to show that the module needs none.
  const options = { cwd: root, encoding: "utf8" } as const;
  const bundle = execFileSync("esbuild", ["--bundle", "--format=esm", "--packages=external"], {
    ...options,
    input: program,
  });
  expect(bundle).not.toMatch(/^import /m);
  const input = `import { WebSocket } from "ws";\n${bundle}`;
  const output = execFileSync("node", ["--input-type=module"], { ...options, input });
  expect(output.split("\n")).toEqual(expect.arrayContaining(["snapshot", "event", "already_playing", "wait 250"]));
});
