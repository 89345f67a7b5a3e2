import { signal } from "@preact/signals";
import { Connection, isPlaying, type ConnectionStatus, type Table, type TableUpdate } from "@weiqian/sdk/internal";
import type { Player, QueueRequest, ServerInfo, ServerMessage, TableEvent } from "@weiqian/sdk";
import type { TournamentMessage, WelcomeMessage } from "@weiqian/sdk";
import { catalog } from "../games/registry";
import { t } from "../i18n/language";
import { Entries } from "./entries";
import { Identity } from "./identity";
import { LobbySeat } from "./table/lobby-seat";
import { followNotice } from "./pinned-notice";
import { Queue } from "./queue";
import { Rematches } from "./table/rematches";
import { pushRoute, replaceRoute, route } from "./browser/routes";
import { embedded, siteLink, tellParent } from "./browser/site-link";
import { openSocket, socketUrl } from "./browser/socket";
import { Stored } from "./browser/storage";
import { TableSession } from "./table/table-session";
import { report, toast } from "./toasts";

/** Release 1.0.0 gave a table no address, and noted here which one was on screen. */
const tableOnScreen = new Stored<string>("sessionStorage", "table");

/** Whether a site has reserved the player a seat here, for a game that is about to begin. */
const awaitsPlayer = ({ mode, code, status, you }: Table): boolean =>
  mode === "private" && !code && status === "waiting" && you.length > 0;

/** Who the player is and where they are: in the queue, at a table, or neither; and perhaps in a tournament. */
class Session {
  readonly identity = new Identity();
  readonly lobbySeat = new LobbySeat();
  readonly rematches = new Rematches();
  readonly connection: Connection;
  readonly queue: Queue;
  readonly entries: Entries;
  readonly status = signal<ConnectionStatus>("idle");
  readonly player = signal<Player | null>(null);
  readonly server = signal<ServerInfo | null>(null);
  readonly tableSession = signal<TableSession | null>(null);
  private askedWhyRefused = false;

  constructor(url: string) {
    this.connection = new Connection({
      url,
      openSocket,
      token: this.identity.token,
      jwt: siteLink?.jwt,
      isReplaced: () => this.identity.takenOver,
      onStatus: (status) => this.changeStatus(status),
      onMessage: (message) => this.receive(message),
      onTable: (update) => this.updateTable(update),
      onTableGone: () => this.loseTable(),
      onTokenRefused: (refusal) => {
        report(refusal);
        tellParent({ type: "weiqian.signed_out", code: refusal.code });
        this.forgetPlayer();
      },
    });
    this.queue = new Queue(this.connection);
    this.entries = new Entries(this.connection);
  }

  /** Returns to where the address says that the player was. */
  start(): void {
    const table = tableOnScreen.read();
    tableOnScreen.write(null);
    if (table && route.value.page === "") replaceRoute(`table/${table}`);
    if (route.value.page === "queue") this.queue.restore();
    route.subscribe(() => this.followRoute());
    if (this.identity.token || siteLink) this.connection.connect();
  }

  /** A site looks after its members' accounts, and after those who play in its frame. */
  get offersAccounts(): boolean {
    return !embedded && !this.player.value?.external_id;
  }

  /** Whether a site's link is still being signed in with. */
  get arriving(): boolean {
    return siteLink !== null && !this.player.value && this.status.value !== "idle";
  }

  get table(): Table | undefined {
    return this.tableSession.value?.table;
  }

  /** Whether the route is that of the table's own screen. */
  get showsTable(): boolean {
    const { page, argument } = route.value;
    return `${page}/${argument}` === this.tableSession.value?.address;
  }

  /** Whether the screen begins with the news of the player's tournament. */
  get showsEntry(): boolean {
    const { table } = this;
    if (route.value.page === "tournament") return true;
    return this.showsTable && !!table?.tournament && !isPlaying(table);
  }

  /** A link or Back walks away from the queue, a finished game or one being watched, but never from a seat. */
  private followRoute(): void {
    const { page, argument } = route.value;
    if (page !== "queue") this.queue.leave().catch(report);
    const detour = this.detour();
    if (detour) {
      pushRoute(detour);
      toast(t().leaving.stillSeated);
    }
    if (page === "table" && !this.table) this.connection.followTable(argument);
  }

  enterQueue(request: QueueRequest): void {
    replaceRoute(`queue/${request.game}/${request.seats}`);
    void this.queue.enter(request);
  }

  /** Gives up the seat or stops watching, and goes to `address`: by default the player's tournament, or else home. */
  async leaveTable(address?: string): Promise<void> {
    const { table } = this;
    if (table && isPlaying(table)) {
      await this.connection.request({ type: "leave", table: table.table });
      this.entries.noteForfeit(table);
    }
    this.closeTable();
    const tournament = this.entries.at(table)?.tournament;
    replaceRoute(address ?? (tournament ? `tournament/${tournament}` : ""));
  }

  forgetPlayer(): void {
    this.identity.forget();
    this.player.value = null;
    this.queue.end(null);
    this.entries.forget();
    this.tableSession.value = null;
    if (route.value.page === "table") replaceRoute("");
  }

  /** Puts away a table that the route has left behind or, if the player has a seat there, returns its address. */
  private detour(): string | undefined {
    const tableSession = this.tableSession.value;
    const { page, argument } = route.value;
    if (!tableSession || this.showsTable || page === "rules") return;
    const playing = isPlaying(tableSession.table);
    // Another table's link asks first.
    if (playing && (page === "join" || (page === "watch" && argument !== tableSession.id))) return;
    if (playing) return tableSession.address;
    if (page !== "replay" || argument !== tableSession.id) this.closeTable();
  }

  private loseTable(): void {
    const { table, showsTable } = this;
    const { page, argument } = route.value;
    if (table?.status === "over") return;
    this.closeTable();
    if (page === "table" && this.lobbySeat.lose(argument)) return;
    const tournament = table?.tournament ?? this.entries.present?.tournament;
    if (tournament && (showsTable || page === "table")) return replaceRoute(`tournament/${tournament}`);
    if (table) toast(t().link.tableGone);
    if (table && showsTable) replaceRoute("");
    // People pass on what is in their address bar.
    else if (page === "table") replaceRoute(`watch/${argument}`);
  }

  /** Puts away a table at which the player has no seat to lose. */
  private closeTable(): void {
    const { table } = this;
    // A refusal means that the watching has ended already.
    if (table?.you.length === 0)
      this.connection.request({ type: "unwatch", table: table.table }).catch(() => undefined);
    this.tableSession.value?.clock.set(null);
    this.tableSession.value?.pacer.close();
    this.tableSession.value = null;
    this.connection.forgetTable();
  }

  private changeStatus(status: ConnectionStatus): void {
    this.status.value = status;
    // A site must hear that its member was signed out, and only a `hello` tells that from a broken limit.
    if (status !== "refused" || !this.identity.framedMember || this.askedWhyRefused) return;
    this.askedWhyRefused = true;
    this.connection.connect();
  }

  private receive(message: ServerMessage): void {
    this.queue.receive(message);
    this.rematches.receive(message);
    followNotice(message);
    if (message.type === "tournament") this.findSeat(message);
    this.entries.receive(message);
    const here = "table" in message && message.table === this.table?.table ? this.tableSession.value : null;
    if ("seq" in message) here?.log.note(message as TableEvent);
    if (message.type === "welcome") this.welcomed(message);
    else if (message.type === "registered" || message.type === "renamed") this.player.value = message.player;
    else if (message.type === "notice" && !message.pinned) toast(message.text);
    else if (message.type === "recorded") here?.conclude();
  }

  /** A seat on another node may come with no snapshot. */
  private findSeat({ tournament, you }: TournamentMessage): void {
    const before = this.entries.of(tournament);
    const isNew = before !== undefined && you.table !== before.you.table;
    if (you.table && isNew && !(this.table && isPlaying(this.table))) this.connection.followTable(you.table);
  }

  private welcomed({ player, server, token, table, tournament }: WelcomeMessage): void {
    if (this.arriving && table) replaceRoute(`table/${table}`);
    else if (tournament && !this.player.value && route.value.page === "") replaceRoute(`tournament/${tournament}`);
    this.player.value = player;
    this.server.value = server;
    // During an upgrade, `moved` can lead to a node of release 1.0.0, which has no catalog.
    if (server.catalog) catalog.value = server.catalog;
    if (this.identity.claim(token) === "set apart") toast(t().link.setApart);
  }

  private updateTable(update: TableUpdate): void {
    if (update.kind === "snapshot" && update.snapshot.table !== this.table?.table) {
      this.queue.end(null);
      // The address of a table that was being watched is no link to follow, but one that this table replaces.
      // So is another table's link, which may lead nowhere, when a reserved seat is waiting.
      const atLink = ["join", "watch"].includes(route.value.page);
      // A tournament's round does not wait for somebody who is reading the rules.
      const called = !!update.snapshot.tournament && isPlaying(update.snapshot);
      // A seat that is being played for somebody who was busy can only be watched.
      const asked = route.value.page === "table" && route.value.argument === update.snapshot.table;
      const replacing = this.showsTable || asked || called || (atLink && awaitsPlayer(update.snapshot));
      this.tableSession.value?.pacer.close();
      this.tableSession.value = new TableSession(update.snapshot, this.connection);
      const detour = replacing ? this.tableSession.value.address : this.detour();
      if (detour) replaceRoute(detour);
    }
    const tableSession = this.tableSession.value;
    tableSession?.apply(update);
    if (!tableSession) return;
    const { table, departure } = tableSession;
    this.lobbySeat.note(table, departure.value);
    if (table.you.some((seat) => table.seats[seat]?.left)) this.entries.noteForfeit(table);
  }
}

export const session = new Session(socketUrl);
