import { expect } from "@playwright/test";
import type { Lab } from "./lab";

/** A visitor whose time has run out, in a game that cannot end by itself: it waits for a bot that takes ten minutes. */
export async function timeOutOfThree(lab: Lab) {
  const server = await lab.server({ "idle-timeout": "1s", "bot-delay": "10m" });
  const visitor = await lab.visitor(server);
  const host = await lab.peer(server, "Host");
  const [hostSeat, botSeat, visitorSeat] = [0, 1, 2];
  const script = { order: [visitorSeat, botSeat, hostSeat] };
  const { code, table } = await host.request({ type: "create", mode: "private", bots: 1, script });
  await host.request({ type: "ready" });
  await visitor.arrive(`join/${code}`);
  await host.until(({ seats }) => seats.length === 3);
  await host.request({ type: "start" });
  await expect(visitor.heading("You are out of this game")).toBeVisible();
  return { server, visitor, host, table };
}
