import { expect, type Locator, type Page } from "@playwright/test";

/** A person at a browser that is set to English. */
export class Visitor {
  /** Uncaught errors, breaches of the Content-Security-Policy, and requests to anything but the test's servers. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    private readonly home: string,
    isOurs: (url: URL) => boolean,
  ) {
    const check = (url: string) => url.startsWith("data:") || isOurs(new URL(url)) || this.faults.push(url);
    page.on("request", (request) => check(request.url()));
    page.on("websocket", (socket) => check(socket.url()));
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && this.faults.push(line.text()));
  }

  async open(route = ""): Promise<void> {
    await this.page.goto(`${this.home}#${route}`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  heading(name: string | RegExp): Locator {
    return this.page.getByRole("heading", { name, exact: true });
  }

  get log(): Locator {
    return this.page.getByRole("log");
  }

  get bowl(): Locator {
    return this.page.locator(".bowl");
  }

  /** The throw button, when it is this visitor's to press. */
  get myThrow(): Locator {
    return this.page.getByRole("button", { name: /Throw/, disabled: false });
  }

  async press(name: string | RegExp, times = 1): Promise<void> {
    for (let pressed = 0; pressed < times; pressed++) await this.button(name).click();
  }

  /** By keyboard, once the button takes a press: only Playwright's clicks wait for that by themselves. */
  async enter(name: string | RegExp): Promise<void> {
    await expect(this.button(name)).toBeEnabled();
    await this.button(name).press("Enter");
  }

  /** A tap that waits for nothing, like a finger that is already on its way. */
  async strayTap(target: Locator): Promise<void> {
    await target.click({ force: true });
  }

  /** Stops the page's timers, so that what follows happens in one instant. `page.clock` runs them again. */
  async stopTime(): Promise<void> {
    const now = Date.now();
    await this.page.clock.setFixedTime(now);
    await this.page.clock.pauseAt(now);
  }

  /** As a phone in a pocket: the link is lost, and no timer runs. */
  async sleep(): Promise<void> {
    await this.stopTime();
    await this.page.evaluate(() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function () {
        this.close();
      };
      // This makes the page test its link, which gives the socket away.
      dispatchEvent(new Event("online"));
      WebSocket.prototype.send = send;
      // A request needs no timer to open a new link.
      window.WebSocket = class extends WebSocket {
        constructor(url: string, subprotocol: string) {
          super(url, subprotocol);
          this.close();
        }
      };
    });
    await expect(this.page.getByText("Reconnecting…")).toBeVisible();
  }

  async wake(): Promise<void> {
    await expect(this.page.getByText("Reconnecting…")).toBeVisible();
    await this.page.evaluate(() => void (window.WebSocket = Object.getPrototypeOf(WebSocket)));
    await this.page.clock.resume();
    await this.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  }

  /** Holds back all that the page sends. The function returned lets it go, and gives the requests' types. */
  async lag(): Promise<() => Promise<string[]>> {
    const release = await this.page.evaluateHandle(() => {
      const send = WebSocket.prototype.send;
      const held: [WebSocket, string][] = [];
      WebSocket.prototype.send = function (text: string) {
        held.push([this, text]);
      };
      return () => {
        WebSocket.prototype.send = send;
        for (const [socket, text] of held) socket.send(text);
        return held.map(([, text]) => JSON.parse(text).type).filter((type) => type !== "ping");
      };
    });
    return () => release.evaluate((release) => release());
  }

  async giveName(name: string): Promise<void> {
    await this.page.getByLabel("Your name").fill(name);
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByLabel("Your name")).toBeHidden();
  }

  async arrive(route: string, name = "Mei"): Promise<void> {
    await this.open(route);
    await this.giveName(name);
  }

  async logIn(username: string, password = "six red fours"): Promise<void> {
    const form = this.page.locator("form", { has: this.button("Sign in") });
    await form.getByLabel("Username").fill(username);
    await form.getByLabel("Password").fill(password);
    await this.page.keyboard.press("Enter");
  }

  async register(username: string): Promise<void> {
    await this.page.getByLabel("Username").fill(username);
    await this.page.getByLabel("Password").fill("six red fours");
    await this.page.keyboard.press("Enter");
    await expect(this.page.getByText(`Signed in as ${username}.`)).toBeVisible();
  }

  /** Adds a sandbox script to the next `create`, since the client has no way to ask for one. */
  async scriptNextTable(script: object): Promise<void> {
    await this.page.evaluate((script) => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text: string) {
        const request = JSON.parse(text);
        if (request.type !== "create") return send.call(this, text);
        WebSocket.prototype.send = send;
        this.send(JSON.stringify({ ...request, script }));
      };
    }, script);
  }

  /** Throws, and waits for the turn to come round again. */
  async throwOnce(): Promise<void> {
    await expect(this.myThrow).toBeVisible();
    const before = await this.log.locator("p").last().elementHandle();
    await this.myThrow.click();
    await this.page.waitForFunction((line) => !line.isConnected || line.nextSibling, before);
    await expect(this.myThrow).toBeVisible();
  }

  async playOut(): Promise<void> {
    await this.page.getByRole("switch", { name: "Auto" }).click();
    // One solo game in thirty meets a sweep, which waits for the player even on auto.
    const standings = this.page.getByRole("list", { name: "Final standings" });
    await expect(standings.or(this.button("Keep it"))).toBeVisible();
    if (await this.button("Keep it").isVisible()) await this.press("Keep it");
    await expect(standings).toBeVisible();
  }

  async leave(): Promise<void> {
    await this.press("Leave");
    await this.page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
    await expect(this.page.getByRole("navigation", { name: "Ways to play" })).toBeVisible();
  }

  /** Each seat's name and score as shown, in the order shown. */
  async scores(): Promise<[string, number][]> {
    return this.page
      .locator(".seats > li, .standings > li")
      .evaluateAll((seats) =>
        seats.map((seat) => [
          seat.querySelector("bdi").textContent,
          Number(seat.querySelector("b").textContent.replace("−", "-")),
        ]),
      );
  }
}
