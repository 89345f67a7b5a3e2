import { test as base, expect, type Browser, type BrowserContextOptions } from "@playwright/test";
import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { DrivenVisitor } from "./driven-visitor";
import { Peer } from "./peer";
import { freePort, plainHost, Program, root, Server, type Flags } from "./server";
import { Visitor } from "./visitor";
import type { Launch } from "./webdriver";

export const phone = { width: 360, height: 740 };
export const desktop = { width: 1280, height: 800 };

const postgres = (...args: string[]) => promisify(execFile)(`${root}/tests/support/postgres`, args);

/** Owns what one test starts, and ends all of it. */
export class Lab {
  private readonly folder = mkdtempSync(`${tmpdir()}/weiqian-web-`);
  private readonly servers: Server[] = [];
  private readonly visitors: Visitor[] = [];
  private readonly otherPorts: number[] = [];
  private readonly endings: (() => unknown)[] = [() => rmSync(this.folder, { recursive: true })];

  constructor(private readonly browser: Browser) {}

  async server(flags: Flags = {}, { port = 0, program = "weiqian-server" } = {}): Promise<Server> {
    const folder = `${this.folder}/server${this.servers.length}`;
    const server = new Server(port || (await freePort()), folder, flags, program);
    this.servers.push(server);
    this.endings.push(() => server.program.kill());
    await server.start();
    return server;
  }

  /** Two nodes that share a PostgreSQL. */
  async cluster(flags: Flags, ofFirst: Flags = {}): Promise<Server[]> {
    chmodSync(this.folder, 0o755);
    const data = `${this.folder}/postgres`;
    this.endings.push(() => postgres("kill", data));
    const database = (await postgres("start", data, String(await freePort()), "fsync=off")).stdout.trim();
    const node = (port: number, own: Flags = {}) =>
      this.server(
        {
          database,
          lease: "1m",
          "database-timeout": "30s",
          ...flags,
          ...own,
          "public-url": `ws://127.0.0.1:${port}/ws`,
        },
        { port },
      );
    return [await node(await freePort(), ofFirst), await node(await freePort())];
  }

  /** Stops the cluster's PostgreSQL. The function returned starts it again. */
  async stopDatabase(node: Server): Promise<() => Promise<unknown>> {
    const data = `${this.folder}/postgres`;
    await postgres("stop", data);
    return () => postgres("start", data, new URL(String(node.flags.database)).port, "fsync=off");
  }

  /** The server as it is seen through deploy/nginx.conf. */
  async nginx(server: Server): Promise<Server> {
    const front = new Server(await freePort(), this.folder, {}, "");
    const site = readFileSync(`${root}/deploy/nginx.conf`, "utf8")
      .replace("listen 80", `listen 127.0.0.1:${front.port}`)
      .replace(":8080", `:${server.port}`);
    const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`);
    const main = "daemon off; master_process off; pid nginx.pid; events {}";
    writeFileSync(`${this.folder}/nginx.conf`, `${main} http { access_log off; ${scratch.join(" ")}\n${site} }`);
    front.program = new Program(
      "/usr/sbin/nginx",
      ["-e", "stderr", "-p", this.folder, "-c", "nginx.conf"],
      this.folder,
    );
    this.servers.push(front);
    this.endings.push(() => front.program.kill());
    await expect.poll(() => front.get("/readyz").then(({ status }) => status, String)).toBe(200);
    return front;
  }

  /** Takes charge of something else that the test serves, such as a site that embeds the client. */
  host(port: number, end: () => unknown): void {
    this.otherPorts.push(port);
    this.endings.push(end);
  }

  /** Motion and sound are off unless a test asks for them: they cost more than all else that a test does. */
  async visitor(server: Server, options: BrowserContextOptions = {}): Promise<Visitor> {
    const silence = JSON.stringify({ format: 1, value: { music: false, effects: false, voice: false } });
    const localStorage = [
      { name: "weiqian.settings", value: silence },
      { name: "weiqian.introduced.weiqian", value: JSON.stringify({ format: 1, value: true }) },
    ];
    const saved = { origin: new URL(server.page).origin, localStorage };
    const storageState = { cookies: [], origins: [saved] };
    const defaults = { viewport: phone, locale: "en-GB", reducedMotion: "reduce", storageState } as const;
    const context = await this.browser.newContext({ ...defaults, ...options });
    this.endings.push(() => context.close());
    const site = process.env.WEIQIAN_SITE;
    for (const file of site ? ["app.js", "app.css"] : [])
      await context.route(`**/${file}`, (route) => route.fulfill({ path: `${site}/${file}` }));
    return this.seat(await context.newPage(), server);
  }

  async drivenVisitor(server: Server, launch: Launch): Promise<DrivenVisitor> {
    const driver = await launch(mkdtempSync(`${this.folder}/browser-`), (end) => this.endings.push(end));
    return new DrivenVisitor(driver, `http://127.0.0.1:${server.port}/`);
  }

  async secondTab(visitor: Visitor, server: Server): Promise<Visitor> {
    return this.seat(await visitor.page.context().newPage(), server);
  }

  /** A peer who has not signed in. */
  stranger(server: Server): Peer {
    const peer = new Peer(server.socket);
    this.endings.push(() => peer.connection.close());
    return peer;
  }

  async peer(server: Server, name: string): Promise<Peer> {
    const peer = this.stranger(server);
    await peer.request({ type: "hello", name });
    return peer;
  }

  /** Returns once all that the server has done so far is stored: seating is answered only after what came before it. */
  async stored(server: Server): Promise<void> {
    await (await this.peer(server, "Later")).request({ type: "create", mode: "private" });
  }

  terminal(server: Server, ...args: string[]): Program {
    const terminal = new Program("weiqian", [...args, "--server", server.socket], this.folder);
    this.endings.push(() => terminal.kill());
    return terminal;
  }

  async close(): Promise<void> {
    for (const end of this.endings.reverse()) await end();
    expect(this.visitors.flatMap(({ faults }) => faults)).toEqual([]);
  }

  private seat(page: Visitor["page"], server: Server): Visitor {
    const isOurs = (url: URL) =>
      [plainHost, "127.0.0.1"].includes(url.hostname) &&
      [...this.servers.map(({ port }) => port), ...this.otherPorts].includes(Number(url.port));
    const visitor = new Visitor(page, server.page, isOurs);
    this.visitors.push(visitor);
    return visitor;
  }
}

export const test = base.extend<{ lab: Lab; server: Server; visitor: Visitor }>({
  lab: async ({ browser }, use) => {
    const lab = new Lab(browser);
    await use(lab);
    await lab.close();
  },
  server: async ({ lab }, use) => use(await lab.server()),
  visitor: async ({ lab, server }, use) => use(await lab.visitor(server)),
});
