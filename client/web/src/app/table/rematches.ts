import { signal } from "@preact/signals";
import { isRefusal, type Connection, type RematchOfferedMessage, type ServerMessage } from "@weiqian/sdk/internal";
import { embedded } from "../browser/site-link";
import { Stored } from "../browser/storage";

const storedDeclined = new Stored<string[]>("sessionStorage", "declined");

/** The rematches that this player has been offered and can still take up, the newest last. */
export class Rematches {
  /** A site that embeds the client decides who plays, and could not seat a member who is waiting for a rematch. */
  readonly allowed = !embedded;
  readonly offers = signal<RematchOfferedMessage[]>([]);
  /** The rematch that began without this player, by the game that it follows. */
  readonly missed = signal<Record<string, string | undefined>>({});
  /** The games whose present offer this player has turned down. */
  readonly declined = signal(storedDeclined.read() ?? []);

  receive(message: ServerMessage): void {
    if (!this.allowed) return;
    // Those that are still open come again after a `welcome`.
    if (message.type === "welcome") this.offers.value = [];
    if (message.type === "rematch_offered" || message.type === "rematch_withdrawn") this.forget(message.table);
    if (message.type === "rematch_withdrawn") this.setDeclined(message.table, false);
    if (message.type === "rematch_offered") this.offers.value = [...this.offers.value, message];
  }

  setDeclined(finished: string, declined: boolean): void {
    const others = this.declined.value.filter((table) => table !== finished);
    this.declined.value = declined ? [...others, finished] : others;
    storedDeclined.write(this.declined.value);
  }

  /** Takes up the offer that follows `table`, or makes one. */
  async ask(connection: Connection, table: string): Promise<void> {
    try {
      await connection.request({ type: "rematch", table });
    } catch (error) {
      if (isRefusal(error, "not_allowed", "table_full") && error.table) this.missed.value = { [table]: error.table };
      throw error;
    }
    this.forget(table);
  }

  private forget(finished: string): void {
    this.offers.value = this.offers.value.filter(({ table }) => table !== finished);
  }
}
