// The page behind a reverse proxy.

import { expect } from "@playwright/test";
import { test } from "../support/lab";

test("behind nginx, allowed-origin lets the server's own page in and says why it keeps another out", async ({
  lab,
}) => {
  const server = await lab.server({ "allowed-origin": "https://games.example.org", "trusted-proxy": "127.0.0.1" });
  const front = await lab.nginx(server);
  const visitor = await lab.visitor(front);
  await visitor.arrive("account");
  await expect(visitor.page.getByText("Mei").first()).toBeVisible();
  expect(server.program.output).not.toContain("allowed-origin");

  // The same browser, with our cookie, on a page of another origin.
  const elsewhere = new URL(server.page).origin;
  await visitor.page.goto(`${elsewhere}/healthz`);
  const outcome = await visitor.page.evaluate(
    (address) =>
      new Promise((settle) => {
        const socket = new WebSocket(address);
        socket.onopen = socket.onerror = ({ type }) => settle(type);
      }),
    `${front.page.replace("http", "ws")}ws`,
  );
  expect(outcome).toBe("error");
  await expect.poll(() => server.program.output).toContain(`add this origin to --allowed-origin: ${elsewhere}`);
});
