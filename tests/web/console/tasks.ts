// What staff do with the console, for the tests and for the screenshots.

import { expect } from "@playwright/test";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test, type Lab } from "../support/lab";
import { freePort, root } from "../support/server";
import { Staff } from "./staff";

export type Look = (staff: Staff, screen: string) => Promise<void>;

const rulesets = `${root}/tests/web/rulesets`;
const rude = "<img src=x onerror=a()>";

export async function dealWithARudeName(lab: Lab, look: Look): Promise<void> {
  const staff = await Staff.arrive(lab);
  const { page, server } = staff;
  await lab.peer(server, "王小明");
  await (await lab.peer(server, "小明")).request({ type: "register", username: "ming", password: "six red fours" });
  await lab.peer(server, "WWWWWWWWWWWWWWWWWWWWWWWW");
  const troll = await lab.peer(server, rude);
  await troll.request({ type: "create", mode: "private" });
  await staff.visitor.open();
  await look(staff, "sign-in");
  await staff.signIn("people");
  await staff.soonSees(`At table ${troll.table.code}`);
  await expect(staff.rows).toHaveCount(4);
  await look(staff, "people");

  const search = page.getByRole("searchbox");
  await search.fill("小明");
  await expect(staff.rows).toHaveCount(2);
  await staff.row("Username ming").click();
  await staff.press("Reset the password");
  await staff.agree("Reset the password of “小明”?");
  const password = await page.getByLabel("New password").inputValue();
  expect(await page.getByLabel("New password").evaluate((input) => input.scrollWidth <= input.clientWidth)).toBe(true);
  await look(staff, "password");
  const owner = lab.stranger(server);
  expect((await owner.request({ type: "login", username: "ming", password })).player.name).toBe("小明");
  await page.goBack();
  await expect(search).toHaveValue("小明");
  await page.reload();
  await expect(staff.rows).toHaveCount(2);

  await search.fill("onerror");
  await staff.row(rude).click();
  await staff.press("Ban");
  await page.getByLabel("Why?").fill("<b>rude</b>");
  await look(staff, "ban");
  await staff.agree(`Ban “${rude}”?`);
  await staff.sees("Banned by li · <b>rude</b>");
  await staff.press("Rename");
  await page.getByLabel("New name").fill("\u200b");
  await staff.press("Rename", staff.dialog);
  await expect(staff.dialog.getByRole("alert")).toContainText(/^(A|That) name/);
  await page.getByLabel("New name").fill("游客甲");
  await staff.agree(`Rename “${rude}”`);
  await expect(staff.rows).toContainText([`li renamed “${rude}” to “游客甲”.`, `li banned “${rude}” (<b>rude</b>).`]);
  await expect(page.locator("main img, main .rows b")).toHaveCount(0);
  await look(staff, "person");
  await staff.follow("People", "Banned");
  await expect(staff.rows).toHaveText([/游客甲.*Banned by li/]);
  await staff.rows.click();
  await staff.press("Lift the ban");
  await staff.sees("“游客甲” may play again.");
  expect((await staff.read("admin/bans")).entries).toEqual([]);
}

export async function mindTheDoor(lab: Lab, look: Look): Promise<void> {
  const staff = await (await Staff.arrive(lab)).signIn("more");
  const { page, server } = staff;
  await staff.sees("You are signed in with the key “li”.");
  await look(staff, "more");
  await staff.follow("Door and names");
  await page.getByLabel("Words to forbid").fill("笨蛋，a/b?\nspam");
  await staff.press("Add");
  await expect(page.locator(".words li")).toHaveCount(3);
  await expect(lab.peer(server, "大笨蛋")).rejects.toMatchObject({ code: "bad_request" });
  await staff.press("Allow “a/b?”");
  await staff.agree("Allow “a/b?” in names again?");
  await expect(page.locator(".words li")).toHaveCount(2);
  await look(staff, "door");

  await staff.follow("More", "Notice");
  await page.getByLabel("What it says").fill("决赛 20:30\n在大礼堂开始。");
  await page.reload();
  await staff.press("Put it up");
  await expect(page.locator(".quotation")).toHaveText("决赛 20:30 在大礼堂开始。");
  await look(staff, "notice");
  const latecomer = await lab.visitor(server);
  await latecomer.arrive("account");
  await expect(latecomer.page.getByText("决赛 20:30 在大礼堂开始。")).toBeVisible();

  await staff.follow("More", "Door and names");
  await page.getByRole("switch").click();
  await staff.agree("Close the door to newcomers?");
  await expect(page.getByRole("switch")).not.toBeChecked();
  await expect(lab.peer(server, "Bo")).rejects.toMatchObject({ code: "not_allowed" });
  await staff.follow("Overview");
  await staff.sees("The door is closed to newcomers");
  await staff.soonSees("A newcomer found the door closed");
  await staff.sees("A name had a forbidden word in it");
  await expect(page.locator(".note.info")).toContainText("A notice is up");
  await page.locator(".note", { hasText: "A notice is up" }).getByRole("link").click();
  await staff.press("Take it down");
  await staff.agree("Take this notice down?");
  await staff.sees("No notice is up.");

  await staff.follow("More", "Activity log");
  await expect(staff.rows).toContainText([
    "li took the notice down.",
    "li closed the door to newcomers.",
    "li put up the notice “决赛 20:30 在大礼堂开始。”.",
    "li allowed the words “a/b?” again.",
    /li forbade the words “.*笨蛋/,
    /made the key “li”.*On the server itself/,
  ]);
  await look(staff, "log");
}

export async function freeAStuckTable(lab: Lab, look: Look): Promise<void> {
  const staff = await Staff.arrive(lab, { "stuck-after": "1s" });
  const { page, server } = staff;
  const [host, guest, loner] = [
    await lab.peer(server, "金花"),
    await lab.peer(server, rude),
    await lab.peer(server, "阿鹏"),
  ];
  await host.request({ type: "create", mode: "private" });
  const { code } = host.table;
  await guest.request({ type: "join", code });
  await loner.request({ type: "create", mode: "solo", bots: 2 });
  await staff.signIn();
  await staff.soonSees("A table is stuck");
  await expect(page.getByText("All is well")).toHaveCount(0);
  await staff.follow("Tables");
  await expect(staff.row(code)).toContainText(`Stuck金花, ${rude}`);
  await look(staff, "tables");
  await page.getByRole("searchbox").fill(code.toLowerCase());
  await expect(staff.rows).toHaveCount(1);
  await staff.rows.click();
  await staff.sees("It is waiting for 金花 to start it.");
  await look(staff, "table");

  await staff.press("Start");
  await staff.press("One more");
  await staff.agree(`Start “${code}” now?`);
  await expect(staff.rows).toHaveCount(3);
  await staff.press("中文");
  await expect(staff.rows.last()).toContainText("电脑1号");
  await staff.press("EN");
  const [watching] = await Promise.all([page.context().waitForEvent("page"), staff.follow("Watch")]);
  await expect(watching).toHaveURL(`${server.page}#view/${host.table.table}`);
  await expect(watching.locator(".seats > li")).toHaveCount(3);
  await watching.close();
  await staff.press("End");
  await expect(staff.dialog).toContainText(`The game of 金花, ${rude} stops`);
  await staff.agree(`End “${code}”?`);
  await host.until(({ status }) => status === "over");
  await expect(staff.rows).toHaveText([/阿鹏/]);
}

export async function runATournament(lab: Lab, look: Look): Promise<void> {
  const staff = await Staff.arrive(lab, { rulesets, "players-url": "https://games.example.org" });
  const { page, server } = staff;
  await staff.signIn("tournaments");
  await staff.follow("New tournament");
  await page.getByLabel("Name of the tournament").fill("新春杯");
  await page.getByRole("radio", { name: "Steady" }).check();
  await page.getByRole("radio", { name: "Until I say" }).check();
  const size = page.getByRole("group", { name: "Most people at a table" });
  while ((await size.locator("output").textContent()) !== "3") await size.getByRole("button").first().click();
  await page.getByLabel("How many do you expect?").fill("27");
  await page.reload();
  await staff.sees(/27 people: 3 rounds, about/);
  await staff.sees("Tables in each round: 9 → 3 → 1.");
  await look(staff, "new-tournament");
  await staff.press("Create, and open for entry");

  const code = await page.locator(".code").textContent();
  const tournament = page.url().split("/").pop();
  await expect(page.getByLabel("Link for entering")).toHaveValue(`https://games.example.org/#enter/${code}`);
  await expect(page.getByLabel("Link to the big screen")).toHaveValue(
    `https://games.example.org/#screen/${tournament}`,
  );
  const peers = [];
  for (const name of ["金花", "阿鹏", "段思平", "阿鹏", "=1+1", "Mei", rude]) {
    peers.push(await lab.peer(server, name));
    await peers.at(-1).request({ type: "enter_tournament", code });
  }
  await staff.soonSees("7 people: 2 rounds");
  await look(staff, "entry");

  await staff.follow("Entrants");
  await staff.press("Rename", staff.row("Mei"));
  await page.getByLabel("New name").fill("小梅");
  await staff.agree("Rename “Mei”");
  await staff.sees("小梅");
  await look(staff, "entrants");
  await page.getByRole("searchbox").fill("IMG");
  await expect(staff.rows).toHaveCount(1);
  await staff.press("Remove");
  await staff.agree(`Remove “${rude}” from the tournament?`);
  await expect(staff.rows).toContainText(["Removed"]);
  peers.pop();

  await staff.follow("Progress");
  await staff.press("Start the tournament");
  await staff.agree("Start “新春杯”?");
  for (const peer of peers) await peer.until(({ tournament }) => tournament);
  const [quick] = (await staff.read(`tournaments/${tournament}/tables`)).entries;
  const slow = peers.filter(({ table }) => table.table !== quick.table);
  await Promise.all(peers.map((peer) => (slow.includes(peer) ? peer.request({ type: "ready" }) : peer.playOut())));
  await staff.soonSees("1 of 2 finished.");
  await expect(staff.rows).toContainText([/Table 2 Still playing.*Waiting for/, /Table 1 Finished.*Through:/]);
  await look(staff, "round");
  await staff.press("End");
  await expect(staff.dialog).toContainText("Between equal scores");
  await staff.agree("End table 2 as it stands?");
  await staff.soonSees("The next waits for you.");
  await staff.press("Start round 2");
  await staff.agree("Start round 2 now?");
  await staff.sees("The final");
  const [final] = (await staff.read(`tournaments/${tournament}/tables`)).entries;
  const finalists = () => peers.filter(({ table }) => table.table === final.table);
  await expect.poll(() => finalists().length).toBe(2);
  await Promise.all(finalists().map((peer) => peer.playOut()));
  await staff.soonSees("Champion:");

  await staff.follow("Standings");
  const { entries } = await staff.read(`tournaments/${tournament}/standings`);
  const names = entries.map(({ name, player }) => (name === "阿鹏" ? `阿鹏 #${player.slice(-3)}` : name));
  await expect(staff.rows.locator("bdi")).toHaveText(names);
  await staff.sees(`Champion: ${entries[0].name}`);
  await look(staff, "standings");
  const standings = await staff.download("Export as a spreadsheet");
  expect(standings.name).toBe("新春杯 standings.csv");
  expect(standings.bytes.toString()).toMatch(/^\ufeffPlace,Name,Round reached,Status\r\n[^]*,'=1\+1,[12],Finished\r\n/);
  for (const name of names) expect(standings.bytes.toString()).toContain(`${name},`);
  await page.goBack();
  await expect(staff.rows).toHaveText([/新春杯 Finished/]);
  await look(staff, "tournaments");

  await staff.follow("More", "Activity log");
  await staff.sees("li ended table 2 in round 1 of the tournament “新春杯” as it stood.");
  await staff.follow("More", "Export results");
  await page.getByRole("radio", { name: "Dates" }).check();
  await look(staff, "results");
  const results = await staff.download("Download");
  expect(results.bytes.toString().trim().split("\n")).toHaveLength(1 + 3 + 3 + 2);
  expect(results.bytes.toString()).toContain(",Ended by the organiser\r\n");

  await page.getByRole("button", { name: "中文" }).click();
  const [headings, first] = (await staff.download("下载")).bytes.toString().split("\r\n");
  expect(headings).toBe("\ufeff局号,结束时间,游戏,玩法,比赛,轮次,玩家,得分,名次,获胜,备注,结束方式");
  const [{ ended_at }] = (await staff.read("results")).entries;
  const localTime = await page.evaluate((at) => new Date(at).toLocaleString("sv").slice(0, 16), ended_at);
  expect(first).toMatch(new RegExp(`^1,${localTime},围签,比赛,新春杯,1,.*,正常结束$`));
}

export async function lookAfterTheServer(lab: Lab, look: Look): Promise<void> {
  const staff = await (await Staff.arrive(lab)).signIn();
  const { page, server } = staff;
  await expect((await lab.peer(server, "Bo")).request({ type: "join", code: "ACDEFG" })).rejects.toThrow();
  await staff.soonSees("A code was mistyped or out of date");
  await page.locator(".note", { hasText: "There is no backup yet" }).getByRole("link").click();
  await staff.press("Back up now");
  await staff.soonSees("The last good backup was taken just now");
  await look(staff, "backups");
  expect((await staff.download("Download")).bytes.subarray(0, 15).toString()).toBe("SQLite format 3");
  await staff.follow("Overview");
  await expect(page.locator(".facts")).toContainText("Last good backupjust now");
  await expect(page.locator(".tallies")).toContainText("People online1");
  await look(staff, "overview");

  await staff.follow("More", "Rules");
  await page.getByLabel("Or paste the text").fill('format = 1\nid = "x"\nname = ');
  await staff.press("Check");
  await staff.sees("There is a mistake on line 3");
  await page.getByLabel("Or paste the text").fill('format = 1\ngame = "thirteen"\nid = "x"\nname = "X"\ncolour = 1');
  await staff.press("Check");
  await staff.sees("colour is not a known key");
  await look(staff, "faulty-rules");
  await staff.press("中文");
  await staff.sees("colour 不是可用的项目");
  await expect(page.locator(".note code").first()).toHaveText("colour");
  await staff.press("EN");
  await page.getByLabel("Choose a file").setInputFiles(`${rulesets}/steady.toml`);
  await staff.sees("“Steady” is a sound set of rules");
  await look(staff, "rules");
  await staff.press("Add these rules");
  await staff.press("Make default", staff.row("Steady"));
  await expect(staff.row("Steady").locator(".badge")).toHaveText("Default");
  await staff.follow("More", "Activity log");
  await staff.sees("li added the rules “Steady”.");
  await staff.follow("More", "Rules");
  await page
    .getByLabel("Or paste the text")
    .fill(readFileSync(`${rulesets}/steady.toml`, "utf8").replace('"Steady"', '"稳"'));
  await staff.press("Check");
  await staff.press("Replace the old rules");
  await staff.agree("Replace the rules “steady”?");
  await staff.press("Remove", staff.row("稳"));
  await staff.agree("Remove the rules “稳”?");
  await expect(staff.row("稳")).toHaveCount(0);

  await staff.follow("More", "Keys");
  await staff.press("New key");
  await page.getByLabel("Whose is it?").fill("小杨");
  await staff.agree("New key");
  const key = await page.getByLabel("Key", { exact: true }).inputValue();
  expect((await staff.read("admin/me", key)).name).toBe("小杨");
  await look(staff, "keys");
  await page.reload();
  await expect(staff.rows).toHaveText([/li Yours/, /小杨/]);
  expect(await page.evaluate(() => JSON.stringify([sessionStorage, localStorage, history.state]))).not.toContain(key);
  await expect(page.getByLabel("Key", { exact: true })).toHaveCount(0);
  await staff.press("Revoke");
  await staff.agree("Revoke the key “小杨”?");
  expect((await staff.read("admin/me", key)).status).toBe(401);
}

export async function resendAResult(lab: Lab, look: Look): Promise<void> {
  let [status, accepted] = [500, 0];
  const site = createServer((_, response) => ((accepted += Number(status === 200)), response.writeHead(status).end()));
  const port = await freePort();
  await once(site.listen(port, "127.0.0.1"), "listening");
  lab.host(port, () => site.close());
  const secret = test.info().outputPath("secret");
  writeFileSync(secret, `whsec_${Buffer.alloc(32, 7).toString("base64")}`);
  const staff = await Staff.arrive(lab, {
    rulesets,
    "webhook-url": `http://127.0.0.1:${port}/`,
    "webhook-secret-file": secret,
  });
  const [host, guest] = [await lab.peer(staff.server, "金花"), await lab.peer(staff.server, "阿鹏")];
  await host.request({ type: "create", mode: "private", ruleset: "steady" });
  await guest.request({ type: "join", code: host.table.code });
  await host.request({ type: "start" });
  await Promise.all([host.playOut(), guest.playOut()]);
  await staff.signIn("webhooks");
  await staff.soonSees("Still trying");
  await look(staff, "webhooks");
  await staff.press("Send again");
  await staff.sees("Sending again.");
  status = 200;
  await expect.poll(() => accepted).toBe(1);
  await staff.soonSees("None has failed.");
  await staff.follow("More", "Activity log");
  await staff.sees("li sent results to your website again.");
}
