import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Lab } from "../support/lab";
import { freePort, Server, type Flags } from "../support/server";
import type { Visitor } from "../support/visitor";

/** A colleague with a phone and an `admin` key, named `li`. */
export class Staff {
  private constructor(
    readonly visitor: Visitor,
    readonly server: Server,
    /** The admin port. */
    readonly console: Server,
    readonly key: string,
  ) {}

  /** At a new server's console, and not signed in. */
  static async arrive(lab: Lab, flags: Flags = {}): Promise<Staff> {
    return Staff.at(lab, await lab.server({ ...flags, "admin-port": await freePort() }));
  }

  static async at(lab: Lab, server: Server): Promise<Staff> {
    const console = new Server(Number(server.flags["admin-port"]), "", {}, "");
    lab.host(console.port, () => undefined);
    const key = await server.admin("key", "create", "li", "--scope=admin");
    return new Staff(await lab.visitor(console), server, console, key);
  }

  get page(): Page {
    return this.visitor.page;
  }

  get dialog(): Locator {
    return this.page.getByRole("dialog");
  }

  get rows(): Locator {
    return this.page.locator("main .rows > li");
  }

  row(text: string | RegExp): Locator {
    return this.rows.filter({ hasText: text });
  }

  async signIn(route = ""): Promise<this> {
    await this.visitor.open(route);
    await this.offerKey(this.key);
    await expect(this.page.getByRole("navigation", { name: "Pages" })).toBeVisible();
    return this;
  }

  async offerKey(key: string): Promise<void> {
    await this.page.getByLabel("Your key").fill(key);
    await this.press("Sign in");
  }

  async follow(...links: string[]): Promise<void> {
    for (const name of links) await this.page.getByRole("link", { name, exact: true }).click();
  }

  async press(name: string, within: Page | Locator = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  /** Agrees to the open dialog, which must have asked `question`. */
  async agree(question: string | RegExp): Promise<void> {
    await expect(this.dialog.getByRole("heading")).toHaveText(question);
    await this.dialog.locator(".buttons button").last().click();
    await expect(this.dialog).toBeHidden();
  }

  async sees(text: string | RegExp): Promise<void> {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }

  /** Has the page read the server now, as it does when a phone finds its network again, until it shows `text`. */
  async soonSees(text: string | RegExp): Promise<void> {
    await expect(async () => {
      await this.page.evaluate(() => dispatchEvent(new Event("online")));
      await expect(this.page.getByText(text).first()).toBeVisible({ timeout: 1000 });
    }).toPass({ intervals: [0], timeout: 60_000 });
  }

  async download(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** Asks the admin port directly, to see what the page has done. */
  async read(path: string, key = this.key) {
    const headers = { Authorization: `Bearer ${key}` };
    return (await fetch(`http://127.0.0.1:${this.console.port}/api/v1/${path}`, { headers })).json();
  }
}
