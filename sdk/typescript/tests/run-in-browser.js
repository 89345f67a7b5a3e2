// Runs a bundled module in Chromium, on a page of the server's, and prints the first line that it logs.
// Usage: run-in-browser.js PAGE_URL FILE

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";

const [address, path] = process.argv.slice(2);
const executablePath = execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim();
const args = ["--disable-gpu", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage({ bypassCSP: true });
  await page.goto(address);
  const logged = page.waitForEvent("console", { predicate: (line) => line.type() === "log", timeout: 120_000 });
  await page.addScriptTag({ path, type: "module" });
  console.log((await logged).text());
} finally {
  await browser.close();
}
