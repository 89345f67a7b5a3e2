// Stray taps, lost answers and outages.

import { expect, type Route } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { test } from "../support/lab";
import { freePort } from "../support/server";
import { Staff } from "./staff";

test("a lost answer and a double tap make one tournament, and only an answered question calls it off", async ({
  lab,
}) => {
  const staff = await (await Staff.arrive(lab)).signIn("tournaments/new");
  const { page, visitor } = staff;
  const statuses = async () => (await staff.read("tournaments")).entries.map(({ status }) => status);
  await page.getByLabel("Name of the tournament").fill("<i>Cup</i>");
  await page.route(
    "**/api/v1/tournaments",
    async (route) => {
      const request = route.request();
      const url = request.url().replace(staff.console.page, `http://127.0.0.1:${staff.console.port}/`);
      const { authorization, "idempotency-key": attempt } = request.headers();
      await fetch(url, {
        method: "POST",
        headers: { authorization, "idempotency-key": attempt },
        body: request.postData(),
      });
      await route.abort();
    },
    { times: 1 },
  );
  await staff.press("Create, and open for entry");
  await expect(page.getByRole("alert")).toContainText("Trying again will not do it twice.");
  expect(await statuses()).toEqual(["open"]);
  await visitor.button("Create, and open for entry").dblclick();
  await expect(visitor.heading("<i>Cup</i> Open for entry")).toBeVisible();
  expect(await statuses()).toEqual(["open"]);

  // With no `players-url`, this server's port is open only to its own machine.
  await staff.sees("Players' phones cannot open this address");
  await staff.press("Change the address");
  await page.getByLabel("Address", { exact: true }).fill("http://192.168.1.5:8080");
  await staff.agree("Where do players open the game?");
  await expect(page.getByLabel("Link for entering")).toHaveValue(/^http:\/\/192.168.1.5:8080\/#enter\/\w{8}$/);
  await staff.sees("It can start once at least 2 people have entered.");
  await expect(visitor.button("Start the tournament")).toHaveCount(0);
  await staff.press("Call off");
  await expect(staff.dialog).toBeVisible();
  await page.goBack();
  await expect(staff.dialog).toBeHidden();

  await expect(visitor.button("Call off")).toBeEnabled();
  await visitor.stopTime();
  await staff.press("Call off");
  await visitor.strayTap(staff.dialog.getByRole("button", { name: "Call off" }));
  expect(await statuses()).toEqual(["open"]);
  await page.clock.resume();
  await staff.agree("Call off “<i>Cup</i>”?");
  expect(await statuses()).toEqual(["cancelled"]);
});

test("a slow answer does not pull back somebody who has gone to another page", async ({ lab }) => {
  const staff = await (await Staff.arrive(lab)).signIn("tournaments/new");
  const { page, server } = staff;
  const host = await lab.peer(server, "金花");
  const { table } = await host.request({ type: "create", mode: "private" });
  const held: Route[] = [];
  await page.route("**/api/v1/**", (route) =>
    route.request().method() === "POST" ? held.push(route) : route.continue(),
  );
  const answerOnAnotherPage = async (newcomer: string) => {
    await expect.poll(() => held.length).toBe(1);
    await staff.follow("People");
    const route = held.pop();
    await route.continue();
    await route.request().response();
    await lab.peer(server, newcomer);
    await staff.soonSees(newcomer);
    expect(await page.evaluate(() => location.hash)).toBe("#people");
  };

  await page.getByLabel("Name of the tournament").fill("Cup");
  await staff.press("Create, and open for entry");
  await answerOnAnotherPage("阿鹏");

  await staff.visitor.open(`tables/${table}`);
  await staff.press("End");
  await staff.press("End", staff.dialog);
  await page.goBack();
  await answerOnAnotherPage("小龙");
  await host.until(({ status }) => status === "over");
});

test("a tournament's page says what keeps people from entering, and who has no table", async ({ lab }) => {
  const staff = await Staff.arrive(lab, { "players-url": "http://127.0.0.1:8080" });
  const { page, server } = staff;
  await server.admin("tournament", "create", "Cup", "--table-size=2");
  const [{ tournament, code }] = (await staff.read("tournaments")).entries;
  await server.admin("door", "close");
  await staff.signIn(`tournaments/${tournament}`);
  await staff.sees("It comes from the server's setting players-url.");
  await staff.sees("The door is closed, so only people who have played here before can enter");

  await server.program.kill();
  server.flags["players-url"] = "http://192.168.1.5:8080";
  await server.start();
  await expect(page.getByLabel("Link for entering")).toHaveValue(`http://192.168.1.5:8080/#enter/${code}`);
  await staff.follow("Open the door");
  await page.getByRole("switch").click();
  await expect(page.getByRole("switch")).toBeChecked();
  await page.goBack();
  for (const name of ["金花", "阿鹏", "Mei"]) {
    await (await lab.peer(server, name)).request({ type: "enter_tournament", code });
  }
  await staff.soonSees("3 people: 2 rounds");
  await expect(page.getByText("The door is closed")).toHaveCount(0);
  await server.admin("tournament", "start", code);
  await staff.soonSees("Sitting this round out, and going on to the next: 1 entrant.");
});

test("while the server is away a page says so, keeps what is typed, and recovers by itself", async ({ lab }) => {
  const staff = await (await Staff.arrive(lab)).signIn("notice");
  const { page, server } = staff;
  const draft = page.getByLabel("What it says");
  await staff.sees("No notice is up.");
  await draft.fill("We begin at");
  await server.program.kill();
  await staff.soonSees("The server cannot be reached.");
  await expect(page.getByRole("alert")).toContainText("What you see is from");
  await page.keyboard.type(" eight");
  await server.start();
  await expect(page.getByRole("alert")).toBeHidden();
  await page.keyboard.type(".");
  await expect(draft).toHaveValue("We begin at eight.");
});

test("a backup that fails is told as that, and not as an outage", async ({ lab }) => {
  const folder = test.info().outputPath("backups");
  const staff = await Staff.arrive(lab, { "backup-dir": folder });
  writeFileSync(folder, "");
  await staff.signIn("backups");
  await staff.sees("The folder for backups cannot be opened");
  await staff.press("Back up now");
  await staff.soonSees("A backup failed just now");
  await expect(staff.page.getByRole("alert")).toBeHidden();
  await staff.follow("Overview");
  await staff.soonSees("The last backup failed");
  await staff.follow("More", "Activity log");
  await staff.sees("li tried to take a backup.");
});

test("rules in GBK or UTF-16 are to be saved again as UTF-8", async ({ lab }) => {
  const staff = await (await Staff.arrive(lab)).signIn("rules");
  const gbk = Buffer.from('format = 1\nname = "\xb2\xe8\xb9\xdd"\n', "latin1");
  for (const buffer of [gbk, Buffer.from("\ufeffformat = 1\n", "utf16le")]) {
    await staff.page.reload();
    await staff.page.getByLabel("Choose a file").setInputFiles({ name: "a.toml", mimeType: "text/plain", buffer });
    await staff.sees("set Encoding to UTF-8");
  }
});

test("one node's console shows the whole cluster, and says when its database is away", async ({ lab }) => {
  const [first, second] = await lab.cluster({ "database-timeout": "5s" }, { "admin-port": await freePort() });
  const staff = await (await Staff.at(lab, first)).signIn();
  const { page } = staff;
  const host = await lab.peer(second, "金花");
  await host.request({ type: "create", mode: "private" });
  await staff.soonSees(/People: 1 of/);
  await expect(staff.rows).toContainText([`${first.socket} Running`, `${second.socket} Running`]);
  await staff.follow("Tables");
  await staff.row(host.table.code).click();
  await staff.press("End");
  await staff.agree(`End “${host.table.code}”?`);
  await host.until(({ status }) => status === "over");

  await staff.follow("People");
  await staff.sees("金花");
  const restart = await lab.stopDatabase(first);
  await staff.soonSees("The server cannot reach its records.");
  await expect(page.locator("main")).toHaveClass("stale");
  await staff.follow("Overview");
  await staff.soonSees("Games may pause");
  await restart();
  await staff.soonSees("Being saved");
  await staff.follow("People");
  await staff.soonSees("金花");
  await expect(page.getByRole("alert")).toBeHidden();
});
