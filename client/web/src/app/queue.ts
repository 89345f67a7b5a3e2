import { signal } from "@preact/signals";
import { Refusal, type Connection, type QueueRequest, type ServerMessage } from "@weiqian/sdk/internal";
import { Countdown } from "./countdown";
import { Stored } from "./browser/storage";

export type Ticket =
  | { state: "waiting"; request: QueueRequest; waiting: number }
  | { state: "unmatched" }
  | { state: "refused"; refusal: Refusal };

/** A tab that is reopened after `until` has been forgotten, and must not enter a ranked game unasked. */
const stored = new Stored<{ request: QueueRequest; until: number }>("sessionStorage", "ticket");

/** The player's wait for an online table. The server's ticket ends with its connection, so this takes it again. */
export class Queue {
  readonly ticket = signal<Ticket | null>(null);
  /** Until the table is made up or, after a refusal, until the player may ask again. */
  readonly clock = new Countdown();

  constructor(private readonly connection: Connection) {}

  /** Takes up the wait that a reload interrupted. */
  restore(): void {
    const saved = stored.read();
    if (saved && Date.now() < saved.until) this.ticket.value = { state: "waiting", request: saved.request, waiting: 1 };
  }

  async enter(request: QueueRequest): Promise<void> {
    const ticket = { state: "waiting", request, waiting: 1 } as const;
    this.clock.set(null);
    this.ticket.value = ticket;
    try {
      await this.connection.request(request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.ticket.value !== ticket) return;
      this.end({ state: "refused", refusal: error });
      this.clock.set(error.retryInMs);
    }
  }

  async leave(): Promise<void> {
    const waiting = this.ticket.value?.state === "waiting";
    this.end(null);
    if (waiting && this.connection.status === "online") await this.connection.request({ type: "cancel" });
  }

  end(outcome: Ticket | null): void {
    this.ticket.value = outcome;
    this.clock.set(null);
    stored.write(null);
  }

  receive(message: ServerMessage): void {
    const ticket = this.ticket.value;
    if (ticket?.state !== "waiting") return;
    if (message.type === "welcome" && !message.table) void this.enter(ticket.request);
    if (message.type === "no_match") this.end({ state: "unmatched" });
    if (message.type === "queued") {
      this.ticket.value = { ...ticket, waiting: message.waiting };
      this.clock.set(message.starts_in_ms);
      stored.write({ request: ticket.request, until: Date.now() + message.starts_in_ms });
    }
  }
}
