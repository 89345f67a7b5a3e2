import type { ResumeRequest, ServerMessage, TableEvent, TableMessage, WatchRequest } from "../messages.generated.js";

export type TableUpdate =
  | { kind: "snapshot"; snapshot: TableMessage }
  /** `missed` marks an event that happened while the link was down; its own timeout is stale. */
  | { kind: "event"; event: TableEvent; missed: boolean }
  /** The time really left, once the missed events are through. */
  | { kind: "clock"; timeoutMs: number | null };

/** Keeps the place in one table's events, so that each is delivered once and in order, whatever the link does. */
export class Follower {
  private place: { epoch: number; seq: number } | null = null;
  private catchingUp: { seq: number; timeoutMs: number | null } | null = null;
  private watching = false;

  constructor(readonly table: string) {}

  /** The request that brings whatever has been missed. */
  catchUp(): ResumeRequest | WatchRequest {
    const from = { table: this.table, epoch: this.place?.epoch, after: this.place?.seq };
    return this.watching ? { type: "watch", ...from } : { type: "resume", ...from };
  }

  /** The updates that a message amounts to, or "gap" when an earlier event never came. */
  accept(message: ServerMessage): TableUpdate[] | "gap" {
    if (!("seq" in message) || message.type === "overview" || message.table !== this.table) return [];
    if (message.type === "table") {
      this.place = { epoch: message.epoch, seq: message.seq };
      this.watching = message.you.length === 0;
      this.catchingUp = null;
      return [{ kind: "snapshot", snapshot: message }];
    }
    if (!this.place) return [];
    const updates: TableUpdate[] = [];
    if (message.type === "resumed") {
      this.catchingUp = { seq: message.seq, timeoutMs: message.timeout_ms };
    } else if (message.seq > this.place.seq + 1) {
      return "gap";
    } else if (message.seq > this.place.seq) {
      this.place.seq = message.seq;
      updates.push({ kind: "event", event: message, missed: this.catchingUp !== null });
    }
    if (this.catchingUp && this.place.seq >= this.catchingUp.seq) {
      updates.push({ kind: "clock", timeoutMs: this.catchingUp.timeoutMs });
      this.catchingUp = null;
    }
    return updates;
  }
}
