import { expect } from "@playwright/test";
import { faultsOn } from "../support/audit";
import { test } from "../support/lab";
import * as tasks from "./tasks";

for (const [name, task] of Object.entries(tasks)) {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  test(`staff ${words}, on screens that pass axe and fit a phone`, ({ lab }) =>
    task(lab, async ({ page }, screen) => expect.soft(await faultsOn(page), screen).toEqual([])));
}
