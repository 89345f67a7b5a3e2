import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  FairnessVerifier,
  isPlaying,
  isRefusal,
  timeoutAfter,
  type Verdict,
  type VerifierNotes,
} from "@weiqian/sdk/internal";
import type { Connection, EmotedEvent, LeaveReason, ReplyTo, RequestOf, RequestType } from "@weiqian/sdk/internal";
import type { StatsMessage, Table, TableUpdate } from "@weiqian/sdk/internal";
import { viewOf } from "../../games/registry";
import type { GameView } from "../../games/view";
import { Countdown } from "../countdown";
import { EventLog } from "./event-log";
import { Pacer } from "./pacer";
import { Stored } from "../browser/storage";
import { newsOf } from "./table-news";
import { report, toast } from "../toasts";

export type Finding = Verdict | "checking" | "unavailable" | "unsupported";

const emoteMs = 4000;
const notes = new Stored<VerifierNotes>("sessionStorage", "witness");

/** A stay at one table, as a player or a spectator. */
export class TableSession {
  readonly id: string;
  readonly view: GameView;
  readonly pacer: Pacer;
  readonly log: EventLog;
  readonly clock = new Countdown();
  /** Each seat's last emote, while it is in view. */
  readonly emotes = signal<EmotedEvent[]>([]);
  readonly verdict = signal<Finding>("checking");
  readonly stats = signal<StatsMessage | null>(null);
  /** Why this player lost their seat, if this page saw it happen. */
  readonly departure = signal<LeaveReason | null>(null);
  private readonly verifier: FairnessVerifier;
  /** Seats are numbered anew when one is freed, a moment before `you` is. */
  private readonly player: string | null;
  private sendingReady = false;
  private acting = false;

  constructor(
    table: Table,
    readonly connection: Connection,
  ) {
    this.view = viewOf(table.game);
    this.verifier = new FairnessVerifier(table, this.view.model.luck, notes);
    this.id = table.table;
    this.player = table.seats.find(({ seat }) => table.you.includes(seat))?.player ?? null;
    this.pacer = new Pacer(table, this.view);
    this.log = new EventLog(table, this.view, connection);
    this.view.attend?.(this);
  }

  get table(): Table {
    return this.pacer.live.value;
  }

  get address(): string {
    return `${this.table.you.length > 0 ? "table" : "watch"}/${this.id}`;
  }

  /** The table that the controls follow. While a clock runs they never wait for an animation. */
  get actionable(): Table {
    return this.clock.running ? this.pacer.live.value : this.pacer.shown.value;
  }

  apply(update: TableUpdate): void {
    const before = this.table;
    if (update.kind === "clock") {
      this.clock.set(update.timeoutMs);
    } else if (update.kind === "snapshot") {
      this.pacer.reset(update.snapshot);
      this.verifier.seeSnapshot(this.table);
      void this.log.recall(this.table);
      this.clock.set(update.snapshot.timeout_ms);
      if (!isPlaying(this.table)) this.conclude();
    } else {
      const { event, missed } = update;
      const beat = this.pacer.play(event, missed);
      this.verifier.seeEvent(beat);
      const timeoutMs = timeoutAfter(this.view.model, beat);
      if (timeoutMs !== undefined) this.clock.set(timeoutMs);
      if (event.type === "emoted" && !missed) this.showEmote(event);
      if (event.type === "game_over") this.conclude();
      if (event.type === "left" && before.you.includes(event.seat)) this.depart(event.reason);
    }
    for (const news of newsOf(before, this.table, this.player)) toast(news);
    void this.getReady();
  }

  /** Sends a move, unless one is unanswered: on a slow link the controls still offer what has been chosen already. */
  async act<T extends RequestType>(request: RequestOf<T>): Promise<ReplyTo<{ type: T }> | undefined> {
    if (this.acting) return undefined;
    this.acting = true;
    return this.send(request).finally(() => (this.acting = false));
  }

  /**
   * Sends a request about this table, and reports a refusal. It is none if the game has only moved on, or if the link
   * went: the request may have run, and the table shows whether it did once the link is back.
   */
  async send<T extends RequestType>(request: RequestOf<T>): Promise<ReplyTo<{ type: T }> | undefined> {
    try {
      return await this.connection.request<T>({ ...request, table: this.id });
    } catch (error) {
      if (!isRefusal(error, "stale_turn", "offline")) report(error);
      return undefined;
    }
  }

  /** Checks the luck and fetches the totals. Called again once the result is recorded. */
  conclude(): void {
    void this.checkLuck();
    if (this.table.you.length === 0) return;
    this.connection.request({ type: "stats", game: this.table.game }).then(
      (stats) => (this.stats.value = stats),
      () => undefined, // The standings stand without the win rate.
    );
  }

  private depart(reason: LeaveReason): void {
    this.departure.value = reason;
    this.clock.set(null);
    // A leaver is sent nothing more, so only a snapshot can show that the game ended with their going.
    if (reason === "idle" && this.table.seating === "closed")
      this.connection.request({ type: "resume", table: this.id }).catch(() => undefined);
  }

  private async checkLuck(): Promise<void> {
    const { result, scripted, entropy } = this.table;
    if (!result || scripted || !entropy || typeof this.verdict.value === "object") return;
    try {
      this.verdict.value = (await this.verifier.verdict(this.table, result.secret, this.connection)) ?? "unsupported";
    } catch {
      if (typeof this.verdict.value !== "object") this.verdict.value = "unavailable";
    }
  }

  private async getReady(): Promise<void> {
    const { table, status, seats, you } = this.table;
    if (status !== "waiting" || this.sendingReady || !isPlaying(this.table)) return;
    if (you.every((seat) => seats[seat]?.ready)) return;
    this.sendingReady = true;
    try {
      await this.connection.request({ type: "ready", table, entropy: this.verifier.offer });
      this.verifier.offerAccepted();
    } catch {
      // The next update tries again, and failing that the game begins without this player's entropy.
    }
    this.sendingReady = false;
  }

  private showEmote(event: EmotedEvent): void {
    this.emotes.value = [...this.emotes.value.filter(({ seat }) => seat !== event.seat), event];
    setTimeout(() => (this.emotes.value = this.emotes.value.filter((other) => other !== event)), emoteMs);
  }
}

export const TableContext = createContext<TableSession | null>(null);
export const useTableSession = (): TableSession => useContext(TableContext)!;
