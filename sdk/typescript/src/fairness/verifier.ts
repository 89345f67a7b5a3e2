import { randomHex } from "./fair-stream.js";
import type { ReplayMessage, ReplayRequest, TableEvent } from "../messages.generated.js";
import type { Beat, Table } from "../table.js";
import { verify, type LuckCheck, type Testimony, type Verdict } from "./verify.js";

export interface VerifierNotes extends Omit<Testimony, "seats"> {
  table: string;
  epoch: number;
  /** The entropy to send. It becomes `entropy` once the server has accepted it. */
  offer: string;
}

/** Where the notes outlast a restart of the client. */
export interface NoteStore {
  read(): VerifierNotes | null;
  write(notes: VerifierNotes): void;
}

/** Whom to ask for the events that were missed: a `Connection` or a `Client`. */
export interface ReplaySource {
  request(request: ReplayRequest): Promise<ReplayMessage>;
}

/** Notes what a client sees of one game, and checks it when the secret is out. */
export class FairnessVerifier {
  private readonly notes: VerifierNotes;
  /** Every event of the game, or null if some were missed and the server's replay must stand in. */
  private events: TableEvent[] | null = null;

  constructor(
    table: Table,
    private readonly luck: LuckCheck | undefined,
    private readonly store: NoteStore,
  ) {
    const earlier = store.read();
    const { epoch, commitment } = table;
    const fresh = { table: table.table, epoch, commitment, offer: randomHex(16), entropy: null, seen: {} };
    this.notes = earlier?.table === table.table ? earlier : fresh;
    this.seeSnapshot(table);
  }

  get offer(): string {
    return this.notes.offer;
  }

  offerAccepted(): void {
    this.notes.entropy = this.notes.offer;
    this.store.write(this.notes);
  }

  seeSnapshot(table: Table): void {
    // A table rebuilt from storage may have lost its last moves, and the entropy of a game that had not begun.
    if (table.epoch !== this.notes.epoch) {
      Object.assign(this.notes, { epoch: table.epoch, seen: {} });
      if (table.status === "waiting") this.notes.entropy = null;
    }
    // The seats of a snapshot do not say when they left, which the order of play depends on.
    this.events = table.status === "waiting" && !table.seats.some((seat) => seat.left) ? [] : null;
    this.lookForOffer(table);
    this.note(this.luck?.sighting(table.state));
    this.store.write(this.notes);
  }

  seeEvent({ event, after }: Beat): void {
    this.events?.push(event);
    if (event.type === "started") this.lookForOffer(after);
    if (this.note(this.luck?.sighting(after.state, event))) this.store.write(this.notes);
  }

  /** Null for a game whose draws this client cannot check. */
  async verdict(table: Table, secret: string, replays: ReplaySource): Promise<Verdict | null> {
    if (!this.luck) return null;
    const events = this.events ?? (await replays.request({ type: "replay", table: table.table })).events;
    return verify(this.luck, events, secret, { ...this.notes, seats: table.you });
  }

  /** The answer to `ready` may have been lost with the link, or with the page. */
  private lookForOffer({ entropy }: Table): void {
    if (entropy?.includes(this.offer)) this.offerAccepted();
  }

  private note(draw: [number, string] | null | undefined): boolean {
    if (draw) this.notes.seen[draw[0]] = draw[1];
    return Boolean(draw);
  }
}
