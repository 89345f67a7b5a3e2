// The server's English never reaches a screen.

import { expect } from "@playwright/test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { codeWords, reasonWords } from "../../../client/web/src/i18n/refusals";
import { slowStart } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import { root } from "../support/server";

test("every code and reason of the schema has words in both languages", async () => {
  const { ErrorCode, Reason } = JSON.parse(readFileSync(`${root}/protocol/schema.json`, "utf8")).definitions;
  const reasons = { ...reasonWords };
  for (const game of readdirSync(`${root}/games`)) {
    const file = `${root}/games/${game}/web/refusals.ts`;
    if (existsSync(file)) Object.assign(reasons, (await import(file)).reasonWords);
  }
  expect(Object.keys(codeWords).sort()).toEqual([...ErrorCode.anyOf[0].enum, "offline"].sort());
  expect(Reason.anyOf[0].enum.filter((reason) => !reasons[reason])).toEqual([]);
  for (const { en, zh } of [...Object.values(codeWords), ...Object.values(reasons)]) {
    expect(en).toMatch(/^[A-Z]\P{Script=Han}+\.$/u);
    expect(zh).toMatch(/^\p{Script=Han}[^A-Za-z]+。$/u);
  }
});

test("a refusal is worded by its reason, a game's too, and else by its code", async ({ lab, server }) => {
  const visitor = await lab.visitor(server, { locale: "zh-CN" });
  const cases = [
    [{ code: "bad_request", reason: "name_blank" }, "名字里至少要有一个看得见的字。"],
    [{ code: "not_allowed", reason: "no_banker" }, "这一桌没有庄家。"],
    [{ code: "not_allowed", reason: "from_a_later_release" }, "现在不能这样做。"],
    [{ code: "from_a_later_release" }, "服务器未能接受这个请求。"],
    [{ code: "rate_limited", retry_in_ms: 90_000 }, "操作太快了。请 1 分 30 秒后再试。"],
  ] as const;
  const refusals = cases.map(([refusal]) => ({ type: "error", message: "in English", ...refusal }));
  await visitor.page.routeWebSocket(/\/ws$/, (socket) =>
    socket.onMessage((text) => {
      const { type, id } = JSON.parse(String(text));
      socket.send(JSON.stringify(type === "ping" ? { type: "pong" } : { ...refusals.shift(), re: id }));
    }),
  );
  await visitor.open("history");
  await visitor.page.getByLabel("你的名字").fill("阿美");
  for (const [, words] of cases) {
    await visitor.press("继续");
    await expect(visitor.page.getByRole("alert")).toHaveText(words);
  }
});

test("a late friend is told so in Chinese, and can watch", async ({ lab, server }) => {
  const visitor = await lab.visitor(server, { locale: "zh-CN" });
  const { page } = visitor;
  const host = await lab.peer(server, "金花");
  const { code, table } = await host.request({ type: "create", mode: "private", bots: 1, script: slowStart });
  await host.request({ type: "start" });
  await visitor.open(`join/${code}`);
  await page.getByLabel("你的名字").fill("阿美");
  await visitor.press("入座");
  await expect(page.getByRole("alert")).toHaveText("这一桌已经开局了。");
  await visitor.press("去观战");
  await expect(visitor.bowl).toBeVisible();
  await expect(page).toHaveURL(`${server.page}#watch/${table}`);
});
