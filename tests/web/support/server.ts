import { expect } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));

/** Chromium maps this name to loopback. Unlike 127.0.0.1 it is not a secure context, and nor is a family's server. */
export const plainHost = "weiqian.test";

export type Flags = Record<string, string | number | boolean>;

const quick: Flags = {
  "no-rate-limit": true,
  sandbox: true,
  "bot-delay": "1ms",
  "idle-timeout": "10m",
  "ready-timeout": "10m",
};

/** A built program, kept from the settings and the saved players of whoever runs the tests. */
export class Program {
  output = "";
  readonly exited: Promise<number | null>;
  private readonly process: ChildProcess;

  constructor(name: string, args: string[], home: string) {
    const inherited = Object.entries(process.env).filter(([key]) => !/^(WEIQIAN_|XDG_|PG)/.test(key));
    this.process = spawn(resolve(process.env.WEIQIAN_BIN ?? `${root}/build/release/bin`, name), args, {
      env: { ...Object.fromEntries(inherited), HOME: home },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [this.process.stdout, this.process.stderr])
      stream.setEncoding("utf8").on("data", (text) => (this.output += text));
    this.process.on("error", (error) => (this.output += error.message));
    this.exited = new Promise((resolve) => this.process.on("close", resolve));
  }

  async kill(): Promise<void> {
    this.process.kill("SIGKILL");
    await this.exited;
  }
}

const portsGiven = new Set<number>();

/** A port below those that the kernel hands out, and given only once, so that it stays free while its server is down. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = 20000 + Math.floor(Math.random() * 10000);
    if (portsGiven.has(port)) continue;
    portsGiven.add(port);
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
    } catch (error) {
      if (error.code === "EADDRINUSE") continue;
      throw error;
    }
    await once(probe.close(), "close");
    return port;
  }
}

export class Server {
  program: Program;

  constructor(
    readonly port: number,
    private readonly folder: string,
    readonly flags: Flags,
    private readonly name: string,
  ) {}

  get page(): string {
    return `http://${plainHost}:${this.port}/`;
  }

  get socket(): string {
    return `ws://127.0.0.1:${this.port}/ws`;
  }

  get(path: string): Promise<Response> {
    return fetch(`http://127.0.0.1:${this.port}${path}`);
  }

  /** What an `admin` command prints. */
  async admin(...words: string[]): Promise<string> {
    const store = this.flags.database ? `--database=${this.flags.database}` : `--data-dir=${this.folder}`;
    const command = new Program(this.name, ["admin", ...words, store], this.folder);
    expect(await command.exited, command.output).toBe(0);
    return command.output.trim();
  }

  async start(): Promise<void> {
    const flags = { ...quick, bind: "127.0.0.1", port: this.port, "data-dir": this.folder, ...this.flags };
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    this.program = new Program(this.name, args, this.folder);
    await expect.poll(() => this.program.output).toContain("listening on");
    await expect.poll(async () => (await this.get("/readyz")).status).toBe(200);
  }
}
