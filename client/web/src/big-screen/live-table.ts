import { signal } from "@preact/signals";
import { Connection, isRefusal, Refusal, type TableEvent, type TableUpdate } from "@weiqian/sdk/internal";
import { openSocket, socketUrl } from "../app/browser/socket";
import { Stored } from "../app/browser/storage";
import { getTable } from "../app/public-api";
import { TableSession } from "../app/table/table-session";
import { tournamentWords } from "../i18n/tournament";

const storedToken = new Stored<string>("sessionStorage", "screen");

/**
 * The table that the big screen shows as it is played. The screen watches as a guest of its own, never as the browser's
 * player, so it is sent no hidden card. Where the server will not have that, it shows the API's snapshots.
 */
export class LiveTable {
  readonly tableSession = signal<TableSession | null>(null);
  private readonly connection = new Connection({
    url: socketUrl,
    openSocket,
    token: storedToken.read() ?? undefined,
    onTable: (update) => this.apply(update),
    onMessage: (message) => {
      if (message.type === "welcome") storedToken.write(message.token);
      else if ("seq" in message && message.type !== "table") this.tableSession.value?.log.note(message as TableEvent);
    },
    onTokenRefused: () => storedToken.write(null),
  });
  /** The last table that it was not let in to watch. */
  private refusedAt: string | null = null;

  /** Call again and again. With no table, the last stays until its end has been seen. */
  async show(featured: string | null): Promise<void> {
    const table = featured ?? (this.hasEnded ? null : this.tableSession.value?.id);
    if (!table) return this.clear();
    if (this.connection.status === "online" && this.connection.table === table) return;
    if (this.refusedAt !== table && (await this.watch(table))) return;
    try {
      this.apply({ kind: "snapshot", snapshot: await getTable(table) });
    } catch (error) {
      if (!isRefusal(error, "no_such_table")) throw error;
      this.clear();
    }
  }

  private get hasEnded(): boolean {
    const pacer = this.tableSession.value?.pacer;
    return !!pacer?.shown.value.result && !pacer.lingering.value;
  }

  private async watch(table: string): Promise<boolean> {
    // A duplicated tab has the same guest, and the two must not take it from each other.
    if (this.connection.status === "replaced" || this.connection.status === "refused") {
      this.connection.close();
      storedToken.write(null);
    }
    try {
      if (!storedToken.read()) await this.connection.request({ type: "hello", name: tournamentWords().screen.guest });
      await this.connection.request({ type: "watch", table });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (isRefusal(error, "not_allowed", "table_full", "bad_request")) this.refusedAt = table;
      return false;
    }
  }

  private apply(update: TableUpdate): void {
    if (update.kind === "snapshot" && update.snapshot.table !== this.tableSession.value?.id)
      this.tableSession.value = new TableSession(update.snapshot, this.connection);
    this.tableSession.value?.apply(update);
  }

  private clear(): void {
    this.tableSession.value = null;
    this.connection.forgetTable();
  }
}
