import { expect, type Locator } from "@playwright/test";
import { faultsOn } from "../support/audit";
import {
  cardsFinal,
  crowdedEvening,
  knockoutEvening,
  membersFinal,
  swissEvening,
  type Look,
} from "../support/evenings";
import { test } from "../support/lab";
import { Organiser, projectors } from "../support/organiser";

const audit: Look = async ({ page }, screen) => {
  expect.soft(await faultsOn(page), screen).toEqual([]);
  if (!page.url().includes("#screen/")) return;
  await page.setViewportSize(projectors.wide);
  expect.soft(await faultsOn(page), `${screen}, wide`).toEqual([]);
  await page.setViewportSize(projectors.square);
};

test("a dozen phones find their champion through a reload, two sleepers and a crash", ({ lab }) =>
  knockoutEvening(lab, audit));

test("a phone tells of leaving, a missed round, a bye, removal and a call-off", ({ lab }) => swissEvening(lab, audit));

test("the big screen has room for 2,000 entrants", ({ lab }) => crowdedEvening(lab, audit));

test("the big screen shows a final where it cannot be a guest", ({ lab }) => membersFinal(lab, audit));

test("the big screen is sent no card before the showdown, even in a finalist's browser", ({ lab }) =>
  cardsFinal(lab, audit));

test("the big screen gives no QR code that leads to localhost, and names a wrong id", async ({
  lab,
  server,
  visitor,
}) => {
  const { id } = await Organiser.create(lab, server, {});
  await visitor.page.goto(`http://127.0.0.1:${server.port}/#screen/${id}`);
  await expect(visitor.heading("No QR code: phones cannot reach this address")).toBeVisible();
  await expect(visitor.page.locator(".qr-code")).toHaveCount(0);
  await visitor.open();
  await visitor.open("screen/AAAA2222");
  await expect(visitor.heading("There is no such tournament. Check the code.")).toBeVisible();
  await visitor.page.goBack();
  await expect(visitor.page.locator(".home")).toBeVisible();
});

test("an entrant's second device finds their place, and a second scan enters nobody twice", async ({ lab, server }) => {
  const organiser = await Organiser.create(lab, server, {});
  const phone = await organiser.phone("Mei");
  await phone.open("account");
  await phone.register("mei");
  const tablet = await lab.visitor(server);
  await tablet.open(`enter/${organiser.code}`);
  await tablet.press("I have an account");
  await tablet.logIn("mei");
  await expect(tablet.heading("You are in, Mei")).toBeVisible();
  await expect(tablet.page.locator(".tally-entrants dd")).toHaveText("1");
  await tablet.page.goto("about:blank");
  await tablet.open();
  await expect(tablet.heading("You are in, Mei")).toBeVisible();

  await organiser.peer("Ana");
  await organiser.start(1);
  await expect(tablet.heading("The final")).toBeVisible();
  await tablet.page.goto("about:blank");
  await tablet.open(`enter/${organiser.code}`);
  await expect(tablet.heading("The final")).toBeVisible();
  await tablet.press("Leave");
  await expect(tablet.page.getByRole("dialog")).toContainText("That puts you out of the tournament.");
  await tablet.page.goBack();
  await expect(tablet.page.locator(".seats > li")).toHaveCount(2);
});

test("somebody who comes after entry has closed is offered the final", async ({ lab, server, visitor }) => {
  const organiser = await Organiser.create(lab, server, { table_size: 2 });
  for (const name of ["Ana", "Bo", "Kim"]) await organiser.peer(name);
  await organiser.start(1);
  await organiser.endTables();
  await visitor.open("enter/AAAA2222");
  await expect(visitor.heading("There is no such tournament. Check the code.")).toBeVisible();
  await visitor.open(`enter/${organiser.code}`);
  await expect(visitor.heading("Entry to this tournament has closed.")).toBeVisible();
  await expect(visitor.page.getByText("You can watch from here when the next round begins.")).toBeVisible();
  await organiser.start(2);
  await visitor.page.getByRole("link", { name: "Watch the final" }).click();
  await visitor.giveName("Mei");
  await expect(visitor.page.locator(".seats > li")).toHaveCount(2);
});

test("a mistyped code stays in its field, and Back finds it there", async ({ visitor }) => {
  await visitor.arrive("private/weiqian");
  const field = visitor.page.getByLabel("Code or link");
  await field.fill("AAAA 222");
  await visitor.press("Join");
  await expect(visitor.page.getByRole("alert")).toContainText("a tournament’s has 8");
  await field.fill("AAAA 2222");
  await visitor.press("Join");
  await expect(visitor.heading("There is no such tournament. Check the code.")).toBeVisible();
  await visitor.page.goBack();
  await expect(field).toHaveValue("AAAA 2222");
});

test("a Swiss round with a rename, namesakes, a leaver and a pinned notice", async ({ lab, server }) => {
  const organiser = await Organiser.create(lab, server, { format: "swiss" });
  const phone = await organiser.phone("Rude");
  const { page } = phone;
  for (const name of ["王伟", "Bo"]) await organiser.peer(name);
  await server.admin("tournament", "rename", organiser.code, "Rude", "王伟");
  await expect(phone.heading("You are in, 王伟")).toBeVisible();
  await phone.open("account");
  await expect(page.getByText("You cannot change your name while you are in a tournament.")).toBeVisible();
  await server.admin("notice", "--pin", "Dinner at nine");
  const screen = await organiser.bigScreen();
  await expect(screen.page.getByText("Dinner at nine")).toBeVisible();
  await audit(screen, "pinned notice");

  await organiser.start(1);
  const namesakes = (await organiser.standings())
    .filter(({ name }) => name === "王伟")
    .map(({ player }) => `王伟 #${player.slice(-3)}`);
  const expectToldApart = async (list: Locator) => {
    for (const name of namesakes) await expect(list).toContainText(name);
  };
  expect(namesakes).toHaveLength(2);
  await expectToldApart(page.locator(".seats"));
  await phone.press("Leave");
  await page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
  // The table's screen has the same heading, until the server confirms the leaving.
  await expect(page).toHaveURL(/#tournament\//);
  await expect(phone.heading("You are out of this round’s game")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("link", { name: "Watch the rest" })).toBeVisible();
  await organiser.endTables();
  await expect(page.getByText("You left your table in round 1, so it scored 0.")).toBeVisible();
  await page.getByRole("link", { name: "Standings" }).click();
  await expect(page.getByRole("columnheader", { name: "Tie-break" })).toBeVisible();
  await expectToldApart(page.locator("tbody"));
  await expectToldApart(screen.page.locator(".leaders"));
  await audit(phone, "Swiss standings");
  await page.goBack();
  await page.getByRole("link", { name: "Back", exact: true }).click();
  await expect(page.locator(".home")).toBeVisible();
});

test("the big screen shows the final of a game that the page has never heard of", async ({ lab }) => {
  const organiser = await Organiser.create(lab, await lab.server({}, { program: "own-game-server" }), {});
  for (const name of ["Mei", "Ana", "Bo"]) await organiser.phone(name);
  const screen = await organiser.bigScreen();
  await organiser.start(1);
  await expect(screen.page.getByText(/^Round 1 of/)).toBeVisible();
  await audit(screen, "plain final");
  await expect(screen.page.locator(".score b")).toHaveText(["0", "0", "0"]);
  await organiser.endTables();
  await expect(screen.page.locator(".champion")).toBeVisible();
  await expect(screen.page.locator(".champion")).toContainText((await organiser.standings())[0].name);
});
