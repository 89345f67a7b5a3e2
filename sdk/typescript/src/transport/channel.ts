import { Condition } from "./condition.js";
import { Connection, type ConnectionOptions, type Status } from "./connection.js";
import { Closed, Unreachable } from "../errors.js";
import type { TableUpdate } from "./follower.js";
import type { ClientMessage, HelloRequest, LoginRequest, OkMessage, ServerMessage } from "../messages.generated.js";
import { Refusal } from "./requests.js";
import { backoffMs, isDone, isRepeatable, isTransient } from "./retries.js";

/** The last three are for good, and are the `reason` of the `Closed` that every wait then throws. */
export type ClientStatus = "connecting" | "online" | "reconnecting" | Closed["reason"];

/** Answers a repeat that was refused because the first had acted, or its moment had passed. */
export const nothingLeftToDo: OkMessage = { type: "ok", re: 0 };

export type ChannelOptions = Pick<
  ConnectionOptions,
  "url" | "openSocket" | "freshJwt" | "onMessage" | "onTable" | "onTableGone"
> & { patienceMs: number; onStatus?(status: ClientStatus): void };

/** Carries requests over a connection that comes and goes: holds them while it is down, and repeats what is safe to. */
export class Channel {
  readonly connection: Connection;
  /** Notified of everything that the connection brings. */
  readonly changes = new Condition();
  /** How many times the player has been signed in. A queue ticket lasts for one of them. */
  signIns = 0;
  status: ClientStatus = "connecting";
  private caughtUp = false;
  /** What a callback of the program's threw. */
  private fault: Error | null = null;

  constructor(private readonly options: ChannelOptions) {
    this.connection = new Connection({
      ...options,
      onStatus: (status) => this.changeStatus(status),
      onMessage: (message) => this.receive(message),
      onTable: (update) => this.update(update),
      onTableGone: () => {
        this.caughtUp = true;
        this.changes.notify();
        options.onTableGone?.();
      },
      onTokenRefused: (refusal) => this.stop(refusal),
    });
  }

  /** Signed in and, if there is a table, on its node and up to date with it. */
  get settled(): boolean {
    return this.caughtUp && this.status === "online";
  }

  /** The first sign-in. The connection makes the later ones itself, with the token that this one gives. */
  async signIn(request: () => Promise<HelloRequest | LoginRequest>): Promise<void> {
    const { url, patienceMs } = this.options;
    const deadline = Date.now() + patienceMs;
    for (let failures = 0; this.signIns === 0; failures++) {
      await this.connection.request(await request()).catch((error: unknown) => {
        if (!(error instanceof Refusal) || !(error.code === "offline" || isTransient(error))) throw error;
        const waitMs = Math.max(backoffMs(failures), error.retryInMs ?? 0);
        if (Date.now() + waitMs <= deadline) return this.changes.sleep(waitMs);
        throw error.code === "offline" ? new Unreachable(url) : error;
      });
    }
    await this.settle();
  }

  settle(): Promise<void> {
    return this.changes.until(() => this.settled);
  }

  /** `patienceMs` bounds the time spent on a server that says "not now". A lost link is waited for without end. */
  async request(request: ClientMessage, patienceMs = this.options.patienceMs): Promise<ServerMessage> {
    for (let repeated = false; ;) {
      do await this.settle();
      while (!this.settled);
      try {
        const reply = await this.connection.request(request);
        if (request.type === "logout" || request.type === "delete_account") this.close();
        return reply;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.throwFault();
        if (repeated && isDone(request, error)) return nothingLeftToDo;
        const waitMs = error.retryInMs ?? backoffMs(0);
        if (error.code === "offline" && isRepeatable(request)) repeated = true;
        else if (isTransient(error) && (patienceMs -= waitMs) >= 0) await this.changes.sleep(waitMs);
        else throw error;
      }
    }
  }

  /** Runs a callback of the program's. If it throws or rejects, the client stops, and every wait throws the same. */
  async call<T>(callback: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await callback();
    } catch (error) {
      this.fault ??= error instanceof Error ? error : new Error(String(error));
      this.stop(this.fault);
      return undefined;
    }
  }

  throwFault(): void {
    if (this.fault) throw this.fault;
  }

  close(): void {
    this.stop(new Closed("closed"));
  }

  private stop(cause: Error): void {
    this.changes.fail(cause);
    this.setStatus(cause instanceof Closed ? cause.reason : "closed");
    // A callback may be what stops the client, and the connection is then in the middle of its own work.
    void Promise.resolve().then(() => this.connection.close());
  }

  private changeStatus(status: Status): void {
    this.caughtUp = false;
    if (status === "replaced" || status === "refused") this.stop(new Closed(status));
    else if (status !== "idle") this.setStatus(status);
  }

  private setStatus(status: ClientStatus): void {
    const stopped = !["connecting", "online", "reconnecting"].includes(this.status);
    if (stopped || status === this.status) return;
    this.status = status;
    void this.call(() => this.options.onStatus?.(status));
  }

  private receive(message: ServerMessage): void {
    if (message.type === "welcome") {
      this.signIns++;
      this.caughtUp = this.connection.table === undefined;
    }
    this.changes.notify();
    this.options.onMessage?.(message);
  }

  private update(update: TableUpdate): void {
    if (update.kind !== "event") this.caughtUp = true;
    this.changes.notify();
    this.options.onTable?.(update);
  }
}
