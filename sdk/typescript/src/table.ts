// A table is its last snapshot with every later event folded in, so it always has a snapshot's shape.

import type { ReplayMessage, TableEvent, TableMessage } from "./messages.generated.js";
import type { Turn } from "./turn.js";
import type { LuckCheck } from "./fairness/verify.js";

export type Table<State = unknown> = Omit<TableMessage, "state"> & { state: State };

/** An event with the table on either side of it: all that is needed to tell of it. */
export interface Beat<State = unknown> {
  event: TableEvent;
  before: Table<State>;
  after: Table<State>;
}

/** What a client must know of a game to follow its state. */
export interface GameModel<State = unknown, GameTurn extends Turn<State> = Turn<State>> {
  reduce(state: State, event: TableEvent): State;
  /** What the game waits for from this player, who has a seat in a game that is in play. */
  turn?(table: Table<State>): GameTurn | null;
  /** As `timeoutAfter`, for the game's own events. */
  timeoutAfter?(beat: Beat<State>): number | null | undefined;
  luck?: LuckCheck<State>;
}

function changesToTable(table: Table, event: TableEvent): Partial<Table> {
  switch (event.type) {
    case "seats": {
      const { seats, seating, opener, idle_timeout_ms, expected } = event;
      // A server of release 1.0.0 sends neither of the last two.
      return { seats, seating, opener, ...(expected && { idle_timeout_ms, expected }) };
    }
    case "started":
      return { status: "playing", seating: "closed", entropy: event.entropy, opener: event.opener };
    case "left":
      return { seats: table.seats.map((seat) => (seat.seat === event.seat ? { ...seat, left: true } : seat)) };
    case "game_over": {
      const { reason, standings, leader, secret } = event;
      return { status: "over", result: { reason, standings, leader, secret } };
    }
    default:
      return {};
  }
}

export function reduce<State>(model: GameModel<State>, table: Table<State>, event: TableEvent): Table<State> {
  const state = event.type === "seats" ? ((event.state as State) ?? table.state) : model.reduce(table.state, event);
  return { ...table, ...changesToTable(table, event), seq: event.seq, state };
}

/** The time that an event puts on the clock: null stops the clock, and undefined leaves it running. */
export function timeoutAfter(model: GameModel, beat: Beat): number | null | undefined {
  const { event, after } = beat;
  if (event.type === "game_over") return null;
  if (event.type === "seats") return after.status === "waiting" ? event.timeout_ms : undefined;
  return model.timeoutAfter?.(beat);
}

/** Whether this connection still has a seat in a game that is not over. */
export function isPlaying(table: Table): boolean {
  return table.status !== "over" && table.you.some((seat) => !table.seats[seat]?.left);
}

/** A replay as the table before its first event, and each step from there. */
export function unfold(model: GameModel, replay: ReplayMessage): { start: Table; beats: Beat[] } {
  const seats = replay.seats.map((seat) => ({
    ...seat,
    connected: true,
    left: false,
    ready: true,
    auto: false,
    host: false,
  }));
  const unplayed = { epoch: 0, seq: 0, seating: "closed", status: "waiting", timeout_ms: null, result: null } as const;
  const start: Table = { ...replay, ...unplayed, type: "table", scripted: replay.script !== null, seats, you: [] };
  const beats: Beat[] = [];
  let before = start;
  for (const event of replay.events) {
    const after = reduce(model, before, event);
    beats.push({ event, before, after });
    before = after;
  }
  return { start, beats };
}
