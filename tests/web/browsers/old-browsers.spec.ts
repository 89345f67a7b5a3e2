// No browser as old as .browserslistrc can be installed, so the linters stand in for them. These show that they do.

import { expect } from "@playwright/test";
import { ESLint } from "eslint";
import stylelint from "stylelint";
import { test } from "../support/lab";
import { root } from "../support/server";

test("ESLint refuses what an old phone lacks", async () => {
  const tooNew = [
    `addEventListener("click", alert, { signal: new AbortController().signal });`,
    `document.createElement("dialog").showModal();`,
    `document.forms[0]?.requestSubmit();`,
    `structuredClone({});`,
    `crypto.randomUUID();`,
    `AbortSignal.timeout(1);`,
    `new BroadcastChannel("tabs");`,
  ];
  const old = `document.body.addEventListener("click", () => document.body.replaceChildren(), { once: true });`;
  const filePath = `${root}/client/web/src/main.tsx`;
  const [{ messages }] = await new ESLint({ cwd: root }).lintText([...tooNew, old].join("\n"), { filePath });
  const lines = messages.filter(({ ruleId }) => ruleId === "weiqian/old-browsers").map(({ line }) => line);
  expect(lines).toEqual(tooNew.map((_, index) => index + 1));
});

test("stylelint refuses what an old phone lacks", async () => {
  const tooNew = [
    "a { translate: 1px }",
    "@keyframes pop { to { scale: 2 } }",
    "a { inset: 0 }",
    "a { aspect-ratio: 1 }",
    "a { height: 100dvh }",
    "a:has(b) { top: 0 }",
  ];
  const code = [...tooNew, "a { transform: scale(2); gap: 1px }"].join("\n");
  const { results } = await stylelint.lint({ code, codeFilename: `${root}/client/web/styles/main.css` });
  expect(new Set(results[0].warnings.map(({ line }) => line))).toEqual(new Set(tooNew.map((_, index) => index + 1)));
});

test("a dialog works without <dialog>: it holds the keyboard, and gives it back", async ({ visitor }) => {
  const { page } = visitor;
  await page.addInitScript(() => delete HTMLDialogElement.prototype.showModal);
  await visitor.open();
  await visitor.press("Sound");
  await expect(visitor.button("Close")).toBeFocused();
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("switch", { name: "Voice" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(visitor.button("Close")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(visitor.button("Sound")).toBeFocused();
});
