// Who gets into the console, and where its key goes.

import { expect } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "../support/lab";
import { freePort, plainHost } from "../support/server";
import { Staff } from "./staff";

test("only an admin key signs in, it travels in one header, and revoking it signs out", async ({ lab }) => {
  const staff = await Staff.arrive(lab);
  const { page, server, key } = staff;
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await staff.visitor.open("keys");
  await staff.sees("This connection is not encrypted");
  expect(requests.filter((request) => request.url().includes("/api/"))).toEqual([]);
  for (const wrong of [key.slice(0, -1), "我的密钥"]) {
    await staff.offerKey(wrong);
    await expect(page.getByRole("alert")).toContainText("That is not a key of this server.");
  }
  await staff.offerKey(await server.admin("key", "create", "site"));
  await expect(page.getByRole("alert")).toContainText("That key is a website's.");
  await staff.offerKey(` ${key}\u200b `);
  await expect(staff.rows).toHaveCount(2);
  await page.reload();
  await expect(staff.rows).toHaveCount(2);
  const otherTab = await lab.secondTab(staff.visitor, staff.console);
  await otherTab.open();
  await expect(otherTab.page.getByLabel("Your key")).toBeVisible();

  await server.admin("key", "revoke", "li");
  await staff.soonSees("Your key no longer works");
  await expect(staff.rows).toHaveCount(0);
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, document.cookie]))).not.toContain(key);
  for (const request of requests) {
    expect(request.url().startsWith(staff.console.page)).toBe(true);
    expect(request.url() + request.postData()).not.toContain(key);
  }
});

test("a device that stays signed in is signed out in all of its tabs", async ({ lab }) => {
  const staff = await Staff.arrive(lab);
  await staff.visitor.open();
  await staff.page.getByRole("switch", { name: "Stay signed in on this device" }).click();
  await staff.signIn("more");
  const otherTab = await lab.secondTab(staff.visitor, staff.console);
  await otherTab.open("people");
  await expect(otherTab.heading("People")).toBeVisible();
  await staff.press("Sign out");
  await staff.agree("Sign out of the console?");
  await expect(otherTab.page.getByLabel("Your key")).toBeVisible();
  await staff.page.reload();
  await expect(staff.page.getByLabel("Your key")).toBeVisible();
});

test("a page of another origin can neither use the routes nor frame the console", async ({ lab }) => {
  const staff = await (await Staff.arrive(lab)).signIn();
  const { page } = staff;
  const site = createServer((_, response) =>
    response.end(`<!doctype html><iframe src="${staff.console.page}"></iframe>`),
  );
  const port = await freePort();
  await once(site.listen(port, "127.0.0.1"), "listening");
  lab.host(port, () => site.close());
  await page.goto(`http://${plainHost}:${port}/`);
  const outcomes = await page.evaluate(
    ([root, key]) => {
      const headers = { Authorization: `Bearer ${key}` };
      return Promise.allSettled([
        fetch(`${root}api/v1/admin/players`, { headers }),
        fetch(`${root}api/v1/admin/door`, { headers, method: "PUT", body: '{"open": false}' }),
        fetch(`${root}api/v1/games`),
      ]).then((all) => all.map(({ status }) => status));
    },
    [staff.console.page, staff.key],
  );
  expect(outcomes).toEqual(["rejected", "rejected", "rejected"]);
  expect(await staff.read("admin/door")).toEqual({ open: true });
  // Every other test fails on such a breach.
  await expect.poll(() => staff.visitor.faults.join()).toContain("frame-ancestors");
  staff.visitor.faults.length = 0;
});

test("the players' port has neither the console nor its routes", async ({ lab }) => {
  const { server, console, key } = await Staff.arrive(lab);
  expect(await (await console.get("/app.js")).text()).toContain("/api/v1/admin/");
  expect(await (await server.get("/app.js")).text()).not.toContain("/api/v1/admin/");
  const headers = { Authorization: `Bearer ${key}` };
  expect((await fetch(`http://127.0.0.1:${server.port}/api/v1/admin/me`, { headers })).status).toBe(404);
});
