// When to try again, and which requests may be sent twice.

import type { ClientMessage, ErrorCode, Reason } from "../messages.generated.js";
import type { Refusal, RequestType } from "./requests.js";

const firstRetryMs = 250;
const longestRetryMs = 8000;

/** The wait after so many earlier failures. The jitter spreads out the crowd that a restart sends back. */
export function backoffMs(failures: number): number {
  return Math.min(firstRetryMs * 2 ** failures, longestRetryMs) * (0.5 + Math.random() / 2);
}

/** Whether the server only said "not now". */
export const isTransient = ({ code }: Refusal): boolean => code === "unavailable" || code === "rate_limited";

const turnHasPassed = ["stale_turn", "not_your_turn", "not_allowed", "not_at_table"] as const;

/** The requests that do no harm when repeated, each with the refusals which say that there is nothing left to do. */
const doneWhen: Partial<Record<RequestType, readonly (ErrorCode | Reason)[]>> = {
  auto: [],
  enter_tournament: [],
  hint: [],
  history: [],
  leaderboard: [],
  overview: [],
  ping: [],
  rename: [],
  replay: [],
  rules: [],
  set_clock: [],
  stats: [],
  cancel: ["not_in_queue"],
  leave: ["not_at_table"],
  leave_tournament: ["not_entered"],
  ready: ["already_ready", "already_started"],
  start: ["seating_closed"],
  unwatch: ["not_watching"],
  roll: turnHasPassed,
  undo: turnHasPassed,
  keep: turnHasPassed,
  stake: turnHasPassed,
  arrange: turnHasPassed,
};

export function isRepeatable(request: ClientMessage): boolean {
  const done = doneWhen[request.type];
  // A move that names no turn could be taken for the next one.
  const { turn, hand } = request as { turn?: number | null; hand?: number | null };
  return done === turnHasPassed ? (turn ?? hand) != null : done !== undefined;
}

export function isDone(request: ClientMessage, { code, reason }: Refusal): boolean {
  return doneWhen[request.type]?.some((sign) => sign === code || sign === reason) ?? false;
}
