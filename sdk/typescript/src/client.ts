import { Channel, type ClientStatus } from "./transport/channel.js";
import { checkOptions } from "./errors.js";
import type { TableUpdate } from "./transport/follower.js";
import type { Socket } from "./transport/link.js";
import type { ClientMessage, CreateRequest, Game, Player, QueueRequest } from "./messages.generated.js";
import type { HelloRequest, LoginRequest, ServerInfo, ServerMessage, WelcomeMessage } from "./messages.generated.js";
import type { TournamentMessage } from "./messages.generated.js";
import { isRefusal, Refusal, type ReplyTo, type RequestOf, type RequestType } from "./transport/requests.js";
import { TableSession } from "./table-session.js";
import { TournamentEntry } from "./tournament-entry.js";

/** Gives a JWT from the operator's site. It is asked for the first sign-in, and whenever the last JWT has expired. */
export type JwtSource = () => string | Promise<string>;

/** A new guest's name; the token of an earlier sign-in, which counts before a name; an account; or a site's member. */
export type Credentials =
  | { name: string; token?: string | undefined }
  | { token: string }
  | { username: string; password: string }
  | { jwt: string | JwtSource };

interface Settings {
  /** Such as `ws://127.0.0.1:8080/ws`. */
  url: string;
  /** How long to keep trying the first sign-in, and a request that the server puts off. 30 s by default. */
  patienceMs?: number;
  /** Replaces the runtime's own WebSocket. */
  openSocket?: (url: string, subprotocol: string) => Socket;
  onStatus?: (status: ClientStatus) => unknown;
  /** Every message as it came, such as `notice` and `rematch_offered`. */
  onMessage?: (message: ServerMessage) => unknown;
}

export type ClientOptions = Credentials & Settings;

type AnyCredentials = { name?: string; token?: string; username?: string; password?: string; jwt?: string | JwtSource };
type Fields<Request, G extends Game> = Omit<Request, "type" | "id" | "game"> & { game: G };
type Names<Options> = Record<keyof Options, true>;

const connectOptions: Names<Settings & AnyCredentials> = {
  url: true,
  name: true,
  token: true,
  username: true,
  password: true,
  jwt: true,
  patienceMs: true,
  openSocket: true,
  onStatus: true,
  onMessage: true,
};
const queueFields: Names<Fields<QueueRequest, Game>> = { game: true, seats: true };
const createFields: Names<Fields<CreateRequest, Game>> = {
  game: true,
  mode: true,
  bots: true,
  names: true,
  ruleset: true,
  options: true,
  idle_timeout_ms: true,
  script: true,
};

declare const WebSocket: new (url: string, subprotocol: string) => Socket;

async function jwtFrom(source: string | JwtSource): Promise<string> {
  const jwt: unknown = typeof source === "string" ? source : await source();
  if (typeof jwt !== "string") throw new TypeError("the `jwt` function must give a string");
  return jwt;
}

async function signInWith({
  name,
  token,
  username,
  password,
  jwt,
}: AnyCredentials): Promise<HelloRequest | LoginRequest> {
  if (username !== undefined && password !== undefined) return { type: "login", username, password };
  if (jwt !== undefined) return { type: "hello", jwt: await jwtFrom(jwt) };
  if (name !== undefined || token !== undefined) return { type: "hello", name, token };
  throw new TypeError("connect() needs a name, a token, a JWT, or a username and a password");
}

/** One player. It stays signed in, and keeps their place in the queue or at a table, until it is closed. */
export class Client {
  private readonly channel: Channel;
  private welcome!: WelcomeMessage;
  private latest: TableSession | null = null;
  private latestEntry: TournamentEntry | null = null;
  private ticket: "none" | "wanted" | "cancelled" = "none";

  private constructor({ url, jwt, openSocket, patienceMs = 30_000, onStatus, onMessage }: Settings & AnyCredentials) {
    this.channel = new Channel({
      url,
      patienceMs,
      openSocket: openSocket ?? ((address, subprotocol) => new WebSocket(address, subprotocol)),
      freshJwt: typeof jwt === "function" ? () => this.channel.call(() => jwtFrom(jwt)) : undefined,
      onStatus,
      onMessage: (message) => {
        this.receive(message);
        void this.channel.call(() => onMessage?.(message));
      },
      onTable: (update) => this.update(update),
      onTableGone: () => this.latest?.end(),
    });
  }

  /** @internal */
  static async open(options: ClientOptions): Promise<Client> {
    checkOptions("connect()", options, connectOptions);
    const client = new Client(options);
    try {
      await client.channel.signIn(() => signInWith(options));
      const { tournament } = client.welcome;
      if (tournament) await client.request({ type: "enter_tournament", tournament });
    } catch (error) {
      client.close();
      throw error;
    }
    return client;
  }

  get player(): Player {
    return this.welcome.player;
  }

  /** Keep it secret, and connect with it next time to be the same player. */
  get token(): string {
    return this.welcome.token;
  }

  get server(): ServerInfo {
    return this.welcome.server;
  }

  get status(): ClientStatus {
    return this.channel.status;
  }

  /** The table where the player sits or watches. Straight after connecting, it is a game that they had not finished. */
  get session(): TableSession | null {
    return this.latest?.ended ? null : this.latest;
  }

  /** The player's part in a tournament. Straight after connecting, it is one that they had entered before. */
  get entry(): TournamentEntry | null {
    return this.latestEntry?.ended ? null : this.latestEntry;
  }

  /** Enters a tournament by its code. Entering twice does no harm. */
  async enter(code: string): Promise<TournamentEntry> {
    return this.entryIn(await this.request({ type: "enter_tournament", code }));
  }

  /** Waits for a ranked table, and queues again after a lost link. Null if nobody else came, or after `cancel()`. */
  async queue<G extends Game>(fields: Fields<QueueRequest, G>): Promise<TableSession<G> | null> {
    checkOptions("queue()", fields, queueFields);
    if (this.ticket !== "none") throw new Refusal("already_playing", "you are in the queue");
    this.ticket = "wanted";
    try {
      return (await this.waitInQueue({ ...fields, type: "queue" })) as TableSession<G> | null;
    } finally {
      this.ticket = "none";
    }
  }

  /** Ends the wait of `queue()`, which still gives a table if the seat came first. */
  cancel(): void {
    if (this.ticket === "wanted") this.ticket = "cancelled";
    this.channel.changes.notify();
  }

  /** Opens a solo, local or private table. */
  async create<G extends Game>(fields: Fields<CreateRequest, G>): Promise<TableSession<G>> {
    checkOptions("create()", fields, createFields);
    return this.sit({ ...fields, type: "create" });
  }

  join(code: string): Promise<TableSession> {
    return this.sit({ type: "join", code });
  }

  /** Hosts or joins the rematch of a finished table. */
  rematch<G extends Game>(finished: TableSession<G> | string): Promise<TableSession<G>> {
    return this.sit({ type: "rematch", table: typeof finished === "string" ? finished : finished.id });
  }

  watch(table: string): Promise<TableSession> {
    return this.sit({ type: "watch", table });
  }

  /** Returns to a table by its id, as to learn how a game ended while the program was not running. */
  resume(table: string): Promise<TableSession> {
    return this.sit({ type: "resume", table });
  }

  /**
   * Resolves with the reply, or rejects with a `Refusal`. It waits while the link is down, and sends the request again
   * if the link went before the reply. One that could act twice rejects with the code `offline` instead.
   */
  request<T extends RequestType>(request: RequestOf<T>): Promise<ReplyTo<{ type: T }>> {
    return this.channel.request(request) as Promise<ReplyTo<{ type: T }>>;
  }

  /** Call when the device wakes or the network returns, so that a dead link is noticed at once. */
  wake(): void {
    this.channel.connection.wake();
  }

  /** Hangs up, and rejects whatever waits with `Closed`. The player keeps their seat. */
  close(): void {
    this.channel.close();
  }

  private async sit<G extends Game>(request: ClientMessage): Promise<TableSession<G>> {
    const before = this.latest;
    do {
      try {
        await this.channel.request(request);
        break;
      } catch (error) {
        if (!isRefusal(error, "offline")) throw error;
      }
      // If it had acted, signing in again leads to its table.
      await this.channel.settle();
    } while (this.latest === before);
    return this.latest as unknown as TableSession<G>;
  }

  private async waitInQueue(request: QueueRequest): Promise<TableSession | null> {
    const { channel, latest: before } = this;
    const seated = () => this.latest !== before;
    const ticketIs = (state: Client["ticket"]) => this.ticket === state;
    for (let again = false; !seated() && ticketIs("wanted"); again = true) {
      await channel.request(request).catch((error: unknown) => {
        // The ticket of a link that was lost may have won a seat at the last moment.
        const overtaken = again && isRefusal(error, "already_playing");
        if (overtaken && error.table) channel.connection.followTable(error.table);
        if (!overtaken && !isRefusal(error, "offline")) throw error;
      });
      const { signIns } = channel;
      await channel.changes.until(() => seated() || !ticketIs("wanted") || channel.signIns > signIns);
      await channel.settle();
    }
    if (!seated() && ticketIs("cancelled")) {
      await channel.request({ type: "cancel" }).catch((error: unknown) => {
        if (isRefusal(error, "already_playing")) return channel.changes.until(seated);
        if (!isRefusal(error, "not_allowed")) throw error;
      });
    }
    return seated() ? this.latest : null;
  }

  private entryIn(tournament: TournamentMessage): TournamentEntry {
    if (this.latestEntry?.id === tournament.tournament) return this.latestEntry;
    const entry = new TournamentEntry(tournament, this.channel, () => this.session);
    // A look at a tournament that has ended does not take the place of the one in hand.
    if (!entry.ended) this.latestEntry = entry;
    return entry;
  }

  private receive(message: ServerMessage): void {
    this.latestEntry?.receive(message);
    if (message.type === "welcome") this.welcome = message;
    else if (message.type === "renamed" || message.type === "registered") this.welcome.player = message.player;
    else if (message.type === "no_match") this.ticket = "none";
    else if (message.type === "tournament") this.entryIn(message);
  }

  private update(update: TableUpdate): void {
    if (update.kind === "snapshot" && update.snapshot.table !== this.session?.id) {
      this.latest?.end();
      this.latest = new TableSession(update.snapshot, this.player.id, this.channel);
    }
    this.session?.apply(update);
  }
}

/** Signs in, and returns to the player's table if they have one. */
export function connect(options: ClientOptions): Promise<Client> {
  return Client.open(options);
}
