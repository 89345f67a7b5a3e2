import { signal } from "@preact/signals";
import type { Connection, Table, TableEvent } from "@weiqian/sdk/internal";
import type { GameView } from "../../games/view";
import { Stored } from "../browser/storage";

/** The server keeps 32 events. Asking for fewer allows for those that happen meanwhile. */
const eventsRecalled = 30;

/** The events that a game lists for looking back. A snapshot has no past, so the browser keeps them over a reload. */
export class EventLog {
  /** By their place in the log, which may have gaps. */
  readonly events = signal<Record<number, TableEvent>>({});
  private readonly stored: Stored<{ table: string; events: Record<number, TableEvent> }>;
  private recalling = false;

  constructor(
    { table, you }: Table,
    private readonly view: GameView,
    private readonly connection: Connection,
  ) {
    // A seat outlasts its tab, and watching in another tab must not overwrite its log.
    this.stored = new Stored(you.length > 0 ? "localStorage" : "sessionStorage", "log");
    const kept = this.stored.read();
    if (kept?.table === table) this.events.value = kept.events;
  }

  note(event: TableEvent): void {
    const place = this.view.placeInLog?.(event);
    if (place === undefined) return;
    this.events.value = { ...this.events.value, [place]: event };
    this.stored.write({ table: event.table, events: this.events.value });
  }

  /** Asks for the events just before a snapshot. They are no news to the connection, so they come only to `note`. */
  async recall({ table, you, status, epoch, seq }: Table): Promise<void> {
    // If the server no longer has them, its answer is another snapshot.
    if (!this.view.placeInLog || status !== "playing" || this.recalling || this.connection.status !== "online") return;
    this.recalling = true;
    const request = { table, epoch, after: Math.max(0, seq - eventsRecalled) };
    // Failing that, the log has a gap, and says so.
    await this.connection.request({ type: you.length > 0 ? "resume" : "watch", ...request }).catch(() => undefined);
    this.recalling = false;
  }
}
