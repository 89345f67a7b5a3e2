import { expect } from "@playwright/test";
import { test } from "../support/lab";

test("a staller is told why they are on auto, and so is the table", async ({ lab, server, visitor }) => {
  const { page } = visitor;
  const other = await lab.peer(server, "金花");
  // Stalling takes real time, which the core's tests simulate. Here any seat on auto is passed off as stalled.
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(String(text));
      if (Array.isArray(message.seats)) for (const seat of message.seats) seat.stalled = seat.auto;
      socket.send(JSON.stringify(message));
    });
  });
  const { code } = await other.request({ type: "create", mode: "private" });
  await visitor.arrive(`join/${code}`);
  await expect(visitor.heading("2 at the table")).toBeVisible();
  await other.request({ type: "start" });
  await expect(visitor.bowl).toBeVisible();
  await visitor.stopTime();
  await other.request({ type: "auto", on: true });
  await expect(page.getByText("金花 was slow five times")).toBeVisible();
  const auto = page.getByRole("switch", { name: "Auto" });
  await auto.click();
  await expect(page.getByText("You used over half your time on five throws")).toBeVisible();

  await page.clock.resume();
  await page.reload();
  await expect(page.getByText("slow: auto")).toHaveCount(2);
  await expect(auto).toBeDisabled();
  await visitor.strayTap(auto);
  await expect(page.getByText("You used over half your time on five throws")).toBeVisible();
});
