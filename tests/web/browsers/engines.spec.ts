// The main flows in the two other engines, with motion and sound on.

import { expect } from "@playwright/test";
import { deal } from "../../../games/thirteen/tests/web/scripts";
import type { DrivenVisitor } from "../support/driven-visitor";
import { test } from "../support/lab";
import type { Peer } from "../support/peer";
import { root } from "../support/server";
import { firefox, webkit } from "../support/webdriver";

async function weiqianByInvitation(visitor: DrivenVisitor, host: Peer): Promise<void> {
  // A scripted game is not verified, so this one gets a ruleset that no single throw can end.
  const { code } = await host.request({ type: "create", mode: "private", ruleset: "steady" });
  await visitor.open(`join/${code}`);
  await visitor.type("[name=name]", "Mei");
  await visitor.press("Take a seat");
  await visitor.see("2 at the table");
  await visitor.press("Leave");
  await visitor.press("Stay");
  await visitor.press("Rules");
  await visitor.press("Back to the table");
  await visitor.see("2 at the table");

  await host.request({ type: "start" });
  await host.request({ type: "auto", on: true });
  await host.request({ type: "ready" });
  await visitor.reload();
  await visitor.press("Throw");
  await visitor.tap("[role=switch]", "Auto");
  await visitor.see("Dice verified");
  await visitor.press("Replay");
  await visitor.press("Step forward");
  await visitor.run(() => history.back());
  await visitor.see("Rematch");
}

async function handOfThirteen(visitor: DrivenVisitor, host: Peer): Promise<void> {
  const { code } = await host.request({ type: "create", mode: "private", game: "thirteen", script: deal(2) });
  await visitor.open(`join/${code}`);
  await visitor.see("2 at the table");
  await host.request({ type: "start" });
  await host.request({ type: "auto", on: true });
  await host.request({ type: "ready" });
  await visitor.drag(".hand [data-card]:nth-child(13)", "[data-row=front]");
  await visitor.see("1 / 3");
  await visitor.tap(".hand [data-card][aria-pressed=false]");
  await expect.poll(() => visitor.run(() => document.querySelectorAll("[data-row] [data-card]").length)).toBe(2);
  await visitor.press("Hint");
  await visitor.press("Set hand");
  await visitor.find(".showdown");
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`a friend plays both games in ${name}`, async ({ lab }) => {
    const server = await lab.server({ rulesets: `${root}/tests/web/rulesets` });
    const visitor = await lab.drivenVisitor(server, launch);
    const host = await lab.peer(server, "金花");
    await weiqianByInvitation(visitor, host);
    await handOfThirteen(visitor, host);
    await visitor.press("中文");
    await visitor.see("离开");
    expect(await visitor.faults()).toBe("");
  });
}
