import { nothingLeftToDo, type Channel } from "./transport/channel.js";
import type { TableUpdate } from "./transport/follower.js";
import { modelOf, type TurnOf } from "./games/index.js";
import type { ClientMessage, Game, TableEvent, TableMessage } from "./messages.generated.js";
import { endAt, outcomeAt, type TableOutcome } from "./outcome.js";
import { Refusal, type ReplyTo, type RequestOf, type RequestType } from "./transport/requests.js";
import { isDone } from "./transport/retries.js";
import { isPlaying, reduce, timeoutAfter, type GameModel, type Table } from "./table.js";
import type { Move } from "./turn.js";
import { FairnessVerifier } from "./fairness/verifier.js";

/** A table of that game. Where `G` is several games, `game` tells the type of `state`. */
export type TableOf<G extends Game> = Extract<TableMessage, { game: G }>;

/** A stay at one table, as a player or a spectator. It gets ready by itself, with entropy of its own. */
export class TableSession<G extends Game = Game> {
  private current: Table;
  private readonly model: GameModel;
  private readonly verifier: FairnessVerifier;
  private readonly listeners = new Set<(table: Table, event: TableEvent | null) => void>();
  private deadline: number | null = null;
  private updates = 0;
  private gettingReady = false;
  private over = false;
  private outcome: Promise<TableOutcome> | undefined;

  /** @internal */
  constructor(
    snapshot: TableMessage,
    private readonly player: string,
    private readonly channel: Channel,
  ) {
    this.current = snapshot;
    this.model = modelOf(snapshot.game);
    this.verifier = new FairnessVerifier(snapshot, this.model.luck, { read: () => null, write: () => undefined });
  }

  /** The table's id, as for `watch` and `resume`. */
  get id(): string {
    return this.current.table;
  }

  /** The last snapshot with every later event folded in. Each change makes a new object. */
  get table(): TableOf<G> {
    return this.current as TableOf<G>;
  }

  /** What the game waits for from this player, if anything. */
  get turn(): TurnOf<G> | null {
    const due = !this.over && this.current.status === "playing" && isPlaying(this.current);
    return due ? ((this.model.turn?.(this.current) ?? null) as TurnOf<G> | null) : null;
  }

  /** Of whoever must move or get ready. Null when no clock runs. */
  get timeLeftMs(): number | null {
    return this.deadline === null || this.over ? null : Math.max(0, this.deadline - Date.now());
  }

  /** Whether the stay is over, so that `finished()` has only the luck left to check. */
  get ended(): boolean {
    return this.over;
  }

  /** This session, with the types of that game. Throws if it is another game's. */
  of<Other extends Game>(game: Other): TableSession<Other> {
    if (this.current.game !== game) throw new TypeError(`this table plays ${this.current.game}, not ${game}`);
    return this as unknown as TableSession<Other>;
  }

  /** Waits for the table to pass a test. False if the stay is over first, or the time is up. */
  async until(test: (table: TableOf<G>) => boolean, timeoutMs = Infinity): Promise<boolean> {
    await this.channel.changes.within(timeoutMs, () => this.over || test(this.table));
    return test(this.table);
  }

  /**
   * Calls `listener` after each event, and with no event after a snapshot. Returns the way to stop. If the listener
   * throws or rejects, the client stops, and whatever waits throws the same.
   */
  subscribe(listener: (table: TableOf<G>, event: TableEvent | null) => unknown): () => void {
    const call = (table: Table, event: TableEvent | null) =>
      void this.channel.call(() => listener(table as TableOf<G>, event));
    this.listeners.add(call);
    return () => void this.listeners.delete(call);
  }

  /**
   * Calls `decide` whenever it is this player's turn, and sees its move through, until the stay is over. An answer
   * that comes after its turn has passed is dropped. If this rejects, as for a move against the rules, the seat stays.
   */
  async play(decide: (turn: TurnOf<G>) => Move | Promise<Move>): Promise<TableOutcome> {
    if (!this.model.turn) throw new Error(`the SDK does not know the turns of ${this.current.game}: use \`overview\``);
    const { changes } = this.channel;
    // The end does not wait for the answer to a move. If the client closes first, the other waits report it.
    const ending = changes.until(() => this.over).catch(() => undefined);
    for (;;) {
      await changes.until(() => this.over || (this.channel.settled && this.turn !== null));
      const { turn } = this;
      if (!turn) return this.finished();
      const passed = () => this.turn?.id !== turn.id;
      const move = await Promise.race([decide(turn), changes.until(passed)]);
      if (passed()) continue;
      if (!move?.request) throw new TypeError("`decide` must return a move, made by one of the turn's methods");
      const { updates } = this;
      await Promise.race([this.insist(move.request), ending]);
      // A refusal can overtake the events that explain it.
      await changes.until(() => this.over || this.updates > updates);
    }
  }

  /** Resolves once the game is over, or over for this player, with the verdict on its dice or cards. */
  async finished(): Promise<TableOutcome> {
    await this.channel.changes.until(() => this.over);
    this.outcome ??= outcomeAt(this.current, this.verifier, { request: (request) => this.request(request) });
    const outcome = await this.outcome;
    // A listener may have thrown at the very last event.
    this.channel.throwFault();
    return outcome;
  }

  /** As `Client.request`, about this table. */
  request<T extends RequestType>(request: RequestOf<T>): Promise<ReplyTo<{ type: T }>> {
    return this.channel.request({ ...request, table: this.current.table }) as Promise<ReplyTo<{ type: T }>>;
  }

  /** Gives up the seat, or stops watching. Once seating has closed that forfeits, or abandons a solo or local game. */
  async leave(): Promise<TableOutcome> {
    const watching = this.current.you.length === 0;
    if (!this.over) await this.insist({ type: watching ? "unwatch" : "leave" });
    if (watching) this.end();
    return this.finished();
  }

  /** @internal */
  apply(update: TableUpdate): void {
    this.updates++;
    if (update.kind === "snapshot") this.reset(update.snapshot);
    else if (update.kind === "event") this.fold(update.event);
    else this.setClock(update.timeoutMs);
    void this.getReady();
    if (update.kind === "clock") return;
    for (const listener of this.listeners) listener(this.current, update.kind === "event" ? update.event : null);
  }

  /** @internal */
  end(): void {
    const { connection, changes } = this.channel;
    if (!this.over && connection.table === this.current.table) connection.forgetTable();
    this.over = true;
    changes.notify();
  }

  private reset(snapshot: TableMessage): void {
    this.current = snapshot;
    this.verifier.seeSnapshot(snapshot);
    this.setClock(snapshot.timeout_ms);
    if (endAt(snapshot)) this.end();
  }

  private fold(event: TableEvent): void {
    const before = this.current;
    this.current = reduce(this.model, before, event);
    if (event.type === "seats" && before.you.length > 0) {
      // Seats are numbered anew when one is freed, and the snapshot that says so may be lost with the link.
      const you = event.seats.filter(({ player }) => player === this.player).map(({ seat }) => seat);
      this.current = { ...this.current, you };
    }
    const beat = { event, before, after: this.current };
    this.verifier.seeEvent(beat);
    const timeoutMs = timeoutAfter(this.model, beat);
    if (timeoutMs !== undefined) this.setClock(timeoutMs);
    const end = endAt(this.current);
    // A leaver is sent nothing more, so only a snapshot can show that the game ended with their going.
    if (end === "forfeit") this.channel.connection.wake();
    else if (end) this.end();
  }

  private setClock(timeoutMs: number | null): void {
    this.deadline = timeoutMs === null ? null : Date.now() + timeoutMs;
  }

  private async getReady(): Promise<void> {
    const { status, seats, you } = this.current;
    if (status !== "waiting" || this.over || this.gettingReady || !isPlaying(this.current)) return;
    if (you.every((seat) => seats[seat]?.ready)) return;
    this.gettingReady = true;
    try {
      const { table } = this.current;
      const reply = await this.channel.request({ type: "ready", table, entropy: this.verifier.offer }, Infinity);
      if (reply !== nothingLeftToDo) this.verifier.offerAccepted();
    } catch {
      // The next update tries again, and failing that the game begins without this player's entropy.
    }
    this.gettingReady = false;
  }

  /** Returns once the request has acted, or has no more need to. */
  private async insist(request: ClientMessage): Promise<void> {
    try {
      await this.channel.request({ ...request, table: this.current.table } as ClientMessage, Infinity);
    } catch (error) {
      if (!(error instanceof Refusal && isDone(request, error))) throw error;
    }
  }
}
