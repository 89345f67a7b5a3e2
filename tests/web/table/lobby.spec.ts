import { expect } from "@playwright/test";
import { encode } from "uqr";
import { slowStart } from "../../../games/weiqian/tests/web/scripts";
import { test } from "../support/lab";
import type { Visitor } from "../support/visitor";

async function openTable(host: Visitor): Promise<string> {
  await host.arrive("private/weiqian");
  await host.scriptNextTable(slowStart);
  await host.press("Open a table");
  return host.page.locator(".code").innerText();
}

/** The modules of the QR code on screen, read from its pixels. */
function scan(visitor: Visitor, name: string, size: number): Promise<boolean[][]> {
  return visitor.page.getByRole("img", { name }).evaluate(async (image: HTMLImageElement, size) => {
    const scale = 8;
    const canvas = Object.assign(document.createElement("canvas"), { width: size * scale, height: size * scale });
    const context = canvas.getContext("2d");
    await image.decode();
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const isDark = (x: number, y: number) =>
      context.getImageData((x + 0.5) * scale, (y + 0.5) * scale, 1, 1).data[0] < 128;
    return Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => isDark(x, y)));
  }, size);
}

test("the invitation and the link to watch are shown as QR codes", async ({ lab, server, visitor: host }) => {
  const expectCode = async (label: string, picture: string, open: string) => {
    await host.press(open);
    const link = await host.page.getByLabel(label).inputValue();
    const { data, size } = encode(link, { ecc: "M", border: 4 });
    expect(await scan(host, picture, size)).toEqual(data);
    await host.press("Close");
    return link;
  };
  await openTable(host);
  await expectCode("Invitation link", "QR code of the invitation", "Show a QR code");
  await host.press("One more");
  await host.press("Start the game");
  const link = await expectCode("Link for spectators", "QR code for spectators", "Invite");
  const friend = await lab.visitor(server);
  await friend.page.goto(link);
  await friend.giveName("金花");
  await expect(friend.heading("Watching")).toBeVisible();
});

test("the host frees one seat with a double tap, and its holder is told", async ({ lab, server, visitor: host }) => {
  const code = await openTable(host);
  const friend = await lab.visitor(server);
  await friend.arrive(`join/${code}`, "金花");
  await expect(friend.page.getByText("Mei will start the game.")).toBeVisible();
  await expect(friend.button(/Remove/)).toHaveCount(0);
  await (await lab.peer(server, "阿鹏")).request({ type: "join", code });
  await expect(host.heading("3 at the table")).toBeVisible();

  await host.press("Remove 金花");
  await expect(host.button("Free the seat")).toBeEnabled();
  await host.stopTime();
  await host.press("Free the seat");
  await expect(host.heading("2 at the table")).toBeVisible();
  await host.strayTap(host.button("Remove 阿鹏"));
  await expect(host.page.getByRole("dialog")).toHaveCount(0);
  await expect(friend.page.getByText("The host freed your seat.")).toBeVisible();
  await friend.page.reload();
  await expect(friend.page.getByText("The host freed your seat.")).toBeVisible();
  await friend.open(`join/${code}`);
  await expect(friend.heading("3 at the table")).toBeVisible();
});

test("whoever lost their seat while away is told, and can sit again", async ({ lab, server, visitor }) => {
  const host = await lab.peer(server, "Host");
  const { code } = await host.request({ type: "create", mode: "private" });
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await visitor.page.goto("about:blank");
  await host.until(({ seats }) => seats[1]?.connected === false);
  await host.request({ type: "kick", seat: 1 });
  await visitor.page.goBack();
  await expect(visitor.heading("You no longer have a seat")).toBeVisible();
  await visitor.page.getByRole("link", { name: "Take a seat again" }).click();
  await expect(visitor.heading("2 at the table")).toBeVisible();
});

test("the host chooses the clock, and the others see it", async ({ lab }) => {
  const server = await lab.server({ "idle-timeout": "2m" });
  const [host, friend] = [await lab.visitor(server), await lab.visitor(server)];
  await friend.arrive(`join/${await openTable(host)}`, "金花");
  await expect(host.page.locator(".choice label")).toHaveText(["2 min", "3 min", "10 min", "No limit"]);
  await host.page.getByRole("radio", { name: "10 min" }).check();
  await expect(friend.page.getByText("Time for each move: 10 min.")).toBeVisible();
  await host.page.getByRole("radio", { name: "No limit" }).check();
  await expect(friend.page.getByText("Time for each move: No limit.")).toBeVisible();
  await host.page.reload();
  await expect(host.page.getByRole("radio", { name: "No limit" })).toBeChecked();
  await host.press("Start the game");
  await expect(host.bowl).toHaveAccessibleName(/^Throwing for order/);
  await expect(host.page.getByRole("timer")).toHaveCount(0);
});

test("when the host goes away, the next person is told that they can start", async ({ lab }) => {
  const server = await lab.server({ "idle-timeout": "1s" });
  const visitor = await lab.visitor(server);
  const [host, third] = [await lab.peer(server, "Host"), await lab.visitor(server)];
  const { code } = await host.request({ type: "create", mode: "private" });
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await third.arrive(`join/${code}`, "金花");
  await expect(third.heading("3 at the table")).toBeVisible();
  await Promise.all([visitor.stopTime(), third.stopTime()]);
  host.connection.close();
  await expect(visitor.page.getByText("You are the host now")).toBeVisible();
  await expect(visitor.button("Start the game")).toBeVisible();
  await expect(third.page.getByText("Mei is the host now.")).toBeVisible();
});

test("the host's bots outlast a reload, and on a small phone Start stays in view", async ({ lab, server }) => {
  const host = await lab.visitor(server, { viewport: { width: 360, height: 640 } });
  await openTable(host);
  await host.press("One more", 2);
  await host.page.reload();
  await expect(host.button("Start the game")).toBeInViewport({ ratio: 1 });
  await host.page.evaluate(() => scrollTo(0, 1000));
  await host.press("Start the game");
  await expect(host.page.locator(".seat")).toHaveCount(3);
  expect(await host.page.evaluate(() => scrollY)).toBe(0);
});
