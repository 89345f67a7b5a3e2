// A connection to a Weiqian server that outlives its sockets: it signs in again, resumes and follows `moved`.

import { Follower, type TableUpdate } from "./follower.js";
import { Link, linkLost, type Socket } from "./link.js";
import type { ServerMessage, WelcomeMessage } from "../messages.generated.js";
import { isRefusal, Refusal, type ReplyTo, type RequestOf, type RequestType } from "./requests.js";
import { backoffMs } from "./retries.js";

/** `replaced` and `refused` last until `connect()` is called; `idle` ends with the next request. */
export type Status = "idle" | "connecting" | "online" | "reconnecting" | "replaced" | "refused";

export interface ConnectionOptions {
  url: string;
  openSocket(url: string, subprotocol: string): Socket;
  token?: string;
  /** From the operator's site. It makes the first sign-in, and the token that this gives makes the later ones. */
  jwt?: string;
  /** Asked when the token has expired. It gives nothing if it has closed the connection instead. */
  freshJwt?(): Promise<string | undefined>;
  /** A table to ask for even if the player no longer sits there, such as the one on screen before a reload. */
  table?: string;
  /** Asked before reconnecting unbidden. A client that slept through its 4001 must not take the player back. */
  isReplaced?(): boolean;
  onStatus?(status: Status): void;
  onMessage?(message: ServerMessage): void;
  onTable?(update: TableUpdate): void;
  onTableGone?(): void;
  onTokenRefused?(refusal: Refusal): void;
}

const replacedCode = 4001;
const finalCodes = [1003, 1008, 1009];
const mostMoves = 3;

export class Connection {
  status: Status = "idle";
  private link: Link | null = null;
  private url: string;
  private token: string | undefined;
  private jwt: string | undefined;
  private follower: Follower | null;
  private failures = 0;
  private moves = 0;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: ConnectionOptions) {
    this.url = options.url;
    this.token = options.token;
    this.jwt = options.jwt;
    this.follower = options.table ? new Follower(options.table) : null;
  }

  /** The table that is followed, and asked for after each reconnect. */
  get table(): string | undefined {
    return this.follower?.table;
  }

  /** Connects now, taking the player over from any other connection. */
  connect(): void {
    this.setStatus("connecting");
    this.open(this.options.url);
  }

  /** Call when the device wakes or the network returns: tests the link and corrects the table's clock. */
  wake(): void {
    if (this.status === "reconnecting" && !this.link) this.reconnect();
    if (this.status !== "online") return;
    this.link?.probe();
    if (this.follower) void this.catchUp();
  }

  /** Resolves with the reply, or rejects with a `Refusal`. A request answered by `moved` is sent again there. */
  async request<T extends RequestType>(request: RequestOf<T>): Promise<ReplyTo<{ type: T }>> {
    if (this.status === "idle") this.connect();
    else if (this.status === "reconnecting" && !this.link) this.reconnect();
    while (this.link) {
      const reply = await this.link.request(request);
      if (request.type === "logout" || request.type === "delete_account") this.close();
      if (reply.type !== "moved") return reply as ReplyTo<{ type: T }>;
    }
    throw new Refusal("offline", "not connected");
  }

  /** Asks for a table at which the player sits or sat, now or as soon as they are signed in. */
  followTable(table: string): void {
    if (table === this.follower?.table) return;
    this.follower = new Follower(table);
    if (this.status === "online") void this.catchUp();
  }

  /** Stops delivering and resuming the present table. It does not leave it. */
  forgetTable(): void {
    this.follower = null;
  }

  /** Hangs up and forgets the player. */
  close(): void {
    this.token = this.jwt = undefined;
    this.follower = null;
    this.hangUp();
    this.setStatus("idle");
  }

  private open(url: string): void {
    this.hangUp();
    this.url = url;
    this.link = new Link(this.options.openSocket(url, "weiqian.v1"), {
      message: (message) => this.receive(message),
      closed: (code) => this.lost(code),
    });
    if (!this.token && !this.jwt) return;
    this.signIn(this.link).catch((error: unknown) => {
      if (!isRefusal(error, "bad_token", "banned", "not_allowed")) return this.retryAfter(error);
      this.close();
      this.options.onTokenRefused?.(error);
    });
  }

  private async signIn(link: Link): Promise<void> {
    try {
      await link.request({ type: "hello", token: this.token, jwt: this.jwt });
    } catch (error) {
      if (!isRefusal(error, "bad_token") || !this.options.freshJwt) throw error;
      const jwt = await this.options.freshJwt();
      if (jwt !== undefined && link === this.link) await link.request({ type: "hello", jwt });
    }
  }

  private hangUp(): void {
    clearTimeout(this.retry);
    this.link?.close();
    this.link = null;
  }

  private receive(message: ServerMessage): void {
    if (message.type === "welcome") this.welcomed(message);
    if (message.type === "moved") this.move(message.url);
    if (message.type === "table" && message.table !== this.follower?.table) this.follower = new Follower(message.table);
    if (message.type === "table" || message.type === "resumed") this.failures = this.moves = 0;
    const updates = this.follower?.accept(message) ?? [];
    if (updates === "gap") return this.lost(linkLost);
    for (const update of updates) this.options.onTable?.(update);
    this.options.onMessage?.(message);
  }

  private welcomed({ token, table }: WelcomeMessage): void {
    this.token = token;
    this.jwt = undefined;
    if (table && table !== this.follower?.table) this.follower = new Follower(table);
    if (this.follower) void this.catchUp();
    else this.failures = 0;
    this.setStatus("online");
  }

  private async catchUp(): Promise<void> {
    const follower = this.follower;
    try {
      if (follower) await this.link?.request(follower.catchUp());
    } catch (error) {
      if (follower !== this.follower) return;
      if (isRefusal(error, "offline", "unavailable", "rate_limited")) return this.retryAfter(error);
      this.follower = null;
      this.options.onTableGone?.();
    }
  }

  private move(url: string): void {
    const allowed = /^wss:/i.test(this.url) ? /^wss:\/\//i : /^wss?:\/\//i;
    if (!allowed.test(url) || ++this.moves > mostMoves) return this.lost(linkLost);
    try {
      this.open(url);
      this.setStatus("reconnecting");
    } catch {
      // The WebSocket constructor throws on an address that it cannot parse.
      this.lost(linkLost);
    }
  }

  /** A lost link has scheduled its own retry; a server that said "not now" has not. */
  private retryAfter(error: unknown): void {
    if (error instanceof Refusal && error.code !== "offline") this.lost(linkLost, error.retryInMs ?? 0);
  }

  private lost(code: number, atLeastMs = 0): void {
    this.hangUp();
    this.moves = 0;
    if (code === replacedCode) return this.setStatus("replaced");
    if (!this.token && !this.jwt) return this.setStatus("idle");
    if (finalCodes.includes(code)) return this.setStatus("refused");
    this.retry = setTimeout(() => this.reconnect(), Math.max(backoffMs(this.failures++), atLeastMs));
    this.setStatus("reconnecting");
  }

  private reconnect(): void {
    if (this.options.isReplaced?.()) this.lost(replacedCode);
    else this.open(this.options.url);
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.options.onStatus?.(status);
  }
}
