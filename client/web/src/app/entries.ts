import { signal } from "@preact/signals";
import { isEntered, isRefusal, type Connection } from "@weiqian/sdk/internal";
import type { ServerMessage, Table, TournamentMessage } from "@weiqian/sdk";
import { Stored } from "./browser/storage";
import { Countdown } from "./countdown";

const storedForfeit = new Stored<string>("sessionStorage", "forfeit");

/** The player's tournaments, as the server last told of them: the one in hand, and any that they look back on. */
export class Entries {
  /** Until the next round of the one in hand. */
  readonly clock = new Countdown();
  private readonly news = signal<Record<string, TournamentMessage>>({});
  private readonly forfeit = signal(storedForfeit.read());

  constructor(private readonly connection: Connection) {}

  /** The one in hand. */
  get present(): TournamentMessage | undefined {
    return Object.values(this.news.value).find(isEntered);
  }

  /** Whether the player may be called to a table. */
  get contending(): boolean {
    const status = this.present?.you.status;
    return status !== undefined && status !== "out" && status !== "finished";
  }

  of(tournament: string): TournamentMessage | undefined {
    return this.news.value[tournament];
  }

  /** The table's tournament, if the player is one of its entrants. */
  at(table: Table | undefined): TournamentMessage | undefined {
    return table?.tournament ? this.of(table.tournament) : undefined;
  }

  /** The server names a player's table until its game ends, even if they are out of that. */
  noteForfeit({ table, tournament }: Table): void {
    if (tournament) storedForfeit.write((this.forfeit.value = table));
  }

  hasForfeited({ you }: TournamentMessage): boolean {
    return you.table !== null && you.table === this.forfeit.value;
  }

  /** Hears how it stands. That also brings back a player who has missed a round. */
  ask(tournament: string): Promise<TournamentMessage> {
    return this.connection.request({ type: "enter_tournament", tournament });
  }

  async leave(tournament: string): Promise<void> {
    await this.connection.request({ type: "leave_tournament" });
    this.withdraw(tournament);
  }

  forget(): void {
    this.news.value = {};
  }

  receive(message: ServerMessage): void {
    if (message.type === "tournament") this.note(message);
    if (message.type !== "welcome") return;
    // A `welcome` no longer names a tournament that ended while the phone slept.
    const before = this.present?.tournament;
    if (!before || before === message.tournament) return;
    this.ask(before).catch((error: unknown) => {
      if (isRefusal(error, "not_allowed", "no_such_tournament")) this.withdraw(before);
    });
  }

  private note(news: TournamentMessage): void {
    // Somebody who is out of one tournament and enters another hears no more of the first.
    const kept = Object.entries(this.news.value).filter(([, other]) => !isEntered(news) || !isEntered(other));
    this.news.value = { ...Object.fromEntries(kept), [news.tournament]: news };
    if (isEntered(news)) this.clock.set(news.next_round_in_ms);
  }

  private withdraw(tournament: string): void {
    const news = this.of(tournament);
    if (news && isEntered(news)) this.note({ ...news, you: { ...news.you, status: "withdrawn", table: null } });
  }
}
