import type { TurnOf } from "./games/index.js";
import type { Game, ServerMessage, TournamentMessage } from "./messages.generated.js";
import type { TableSession } from "./table-session.js";
import { isEntered } from "./tournament.js";
import type { Channel } from "./transport/channel.js";
import { Refusal } from "./transport/requests.js";
import type { Move } from "./turn.js";

/** A player's part in one tournament, from entering it to its end. */
export class TournamentEntry<G extends Game = Game> {
  /** @internal */
  constructor(
    private latest: TournamentMessage,
    private readonly channel: Channel,
    private readonly session: () => TableSession | null,
  ) {}

  get id(): string {
    return this.latest.tournament;
  }

  /** How it stands, as the server last said. */
  get tournament(): TournamentMessage {
    return this.latest;
  }

  /** Whether it is over or called off, or the player has withdrawn or been removed. Being `out` does not end it. */
  get ended(): boolean {
    return !isEntered(this.latest);
  }

  /** This entry, with the types of that game. Throws if it is another game's. */
  of<Other extends Game>(game: Other): TournamentEntry<Other> {
    if (this.latest.game !== game) throw new TypeError(`this tournament plays ${this.latest.game}, not ${game}`);
    return this as unknown as TournamentEntry<Other>;
  }

  /** Waits for the tournament to pass a test. False if the entry has ended first, or the time is up. */
  async until(test: (tournament: TournamentMessage) => boolean, timeoutMs = Infinity): Promise<boolean> {
    await this.channel.changes.within(timeoutMs, () => this.ended || test(this.latest));
    return test(this.latest);
  }

  /** The player's table, as soon as they have one. Null once the entry has ended. */
  async nextTable(): Promise<TableSession<G> | null> {
    await this.channel.changes.until(() => this.ended || this.seat !== null);
    return this.seat as TableSession<G> | null;
  }

  /** Plays each of the player's tables as `TableSession.play` does. Resolves with how the tournament ended for them. */
  async play(decide: (turn: TurnOf<G>) => Move | Promise<Move>): Promise<TournamentMessage> {
    for (let table; (table = await this.nextTable());) await table.play(decide);
    return this.latest;
  }

  /** Withdraws, which forfeits a game of the tournament that the player is in. */
  async leave(): Promise<void> {
    if (!this.ended) await this.channel.request({ type: "leave_tournament" });
    this.withdraw();
  }

  /** @internal */
  receive(message: ServerMessage): void {
    // A `welcome` no longer names a tournament that ended while the link was down.
    if (message.type === "welcome" && message.tournament !== this.id && !this.ended) this.askAgain();
    if (message.type !== "tournament") return;
    // Somebody who is out of one tournament withdraws from it by entering another.
    if (message.tournament !== this.id) return isEntered(message) ? this.withdraw() : undefined;
    const { you: before } = this.latest;
    this.latest = message;
    const { status, table } = message.you;
    if (status === "absent" && before.status !== "absent") this.askAgain();
    // A seat on another node may come with no snapshot.
    if (table && table !== before.table && !this.session()?.table.you.length)
      this.channel.connection.followTable(table);
  }

  private get seat(): TableSession | null {
    const session = this.session();
    return session?.table.tournament === this.id && session.table.you.length > 0 ? session : null;
  }

  private askAgain(): void {
    this.channel.request({ type: "enter_tournament", tournament: this.id }, Infinity).catch((error: unknown) => {
      if (error instanceof Refusal) this.withdraw();
    });
  }

  private withdraw(): void {
    if (this.ended) return;
    this.latest = { ...this.latest, you: { ...this.latest.you, status: "withdrawn", table: null } };
    this.channel.changes.notify();
  }
}
