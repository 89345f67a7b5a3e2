import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { plainHost } from "./support/server";

/** Only a failing test waits this long. */
const patienceMs = 60_000;

export default defineConfig({
  testDir: "../..",
  respectGitIgnore: true,
  workers: 1,
  retries: 0,
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../build/web-results",
  timeout: 8 * patienceMs,
  expect: { timeout: patienceMs },
  use: {
    actionTimeout: patienceMs,
    launchOptions: {
      // It has no windows or address bars to build, and so takes a third less CPU than the whole browser.
      executablePath: execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
        "--no-proxy-server",
        // Without a graphics card, Chromium would emulate one, at many times the cost of drawing in software.
        "--disable-gpu",
        "--disable-software-rasterizer",
        "--disable-features=HttpsUpgrades,OptimizationHints,PaintHolding,Translate",
        `--host-resolver-rules=MAP ${plainHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ],
    },
  },
  projects: [
    {
      name: "tests",
      testMatch: ["tests/web/**/*.spec.ts", "games/*/tests/web/*.spec.ts", "sdk/typescript/tests/*.spec.ts"],
    },
    { name: "screenshots", testMatch: "tests/web/screenshots.ts" },
  ],
});
