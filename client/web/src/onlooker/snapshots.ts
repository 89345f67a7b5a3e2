import { signal } from "@preact/signals";
import { Connection, isRefusal, type Refusal } from "@weiqian/sdk/internal";
import { openSocket, socketUrl } from "../app/browser/socket";
import { poll } from "../app/polling";
import { getTable } from "../app/public-api";
import { TableSession } from "../app/table/table-session";

const pollMs = 1000;

/** A table as the HTTP API shows it. Unlike `watch`, that needs no player, so no door or limit on guests is in its way. */
export class Snapshots {
  readonly tableSession = signal<TableSession | null>(null);
  readonly trouble = signal<Refusal | null>(null);
  /** For what anybody may ask, such as the rules. It never signs in. */
  private readonly connection = new Connection({ url: socketUrl, openSocket });

  constructor(private readonly table: string) {}

  get isGone(): boolean {
    return isRefusal(this.trouble.value, "no_such_table");
  }

  run(): Promise<void> {
    const nextInMs = () => (this.isGone || this.tableSession.value?.table.result ? null : pollMs);
    return poll(() => this.refresh(), nextInMs, this.trouble);
  }

  private async refresh(): Promise<void> {
    const table = await getTable(this.table);
    // Any node but the table's own says that nobody is connected, so nobody is marked as away.
    const snapshot = { ...table, seats: table.seats.map((seat) => ({ ...seat, connected: true })) } as typeof table;
    this.tableSession.value ??= new TableSession(snapshot, this.connection);
    this.tableSession.value.apply({ kind: "snapshot", snapshot });
  }
}
