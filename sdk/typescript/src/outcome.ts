import type { Result } from "./messages.generated.js";
import { Refusal } from "./transport/requests.js";
import type { Table } from "./table.js";
import type { FairnessVerifier, ReplaySource } from "./fairness/verifier.js";
import type { Verdict } from "./fairness/verify.js";

/** Why the luck could not be checked. `no_secret`: the game goes on without you, and its secret is not out. */
export interface Unchecked {
  fair: null;
  why: "not_started" | "no_secret" | "scripted" | "unknown_game" | "no_replay";
}

/** How a stay at a table ended. */
export interface TableOutcome {
  /** `forfeit`: you left or timed out, even if that ended the game. `unseated`: you lost your place at no cost. */
  end: "game_over" | "forfeit" | "unseated";
  /** Null unless the game is over. */
  result: Result | null;
  won: boolean;
  verdict: Verdict | Unchecked;
}

export function endAt({ you, seats, seating, status }: Table): TableOutcome["end"] | null {
  if (you.some((seat) => seats[seat]?.left)) return seating === "open" ? "unseated" : "forfeit";
  return status === "over" ? "game_over" : null;
}

async function verdictOn(
  table: Table,
  verifier: FairnessVerifier,
  replays: ReplaySource,
): Promise<TableOutcome["verdict"]> {
  const unchecked = (why: Unchecked["why"]): Unchecked => ({ fair: null, why });
  if (!table.entropy) return unchecked("not_started");
  if (!table.result) return unchecked("no_secret");
  if (table.scripted) return unchecked("scripted");
  try {
    return (await verifier.verdict(table, table.result.secret, replays)) ?? unchecked("unknown_game");
  } catch (error) {
    if (error instanceof Refusal) return unchecked("no_replay");
    throw error;
  }
}

export async function outcomeAt(
  table: Table,
  verifier: FairnessVerifier,
  replays: ReplaySource,
): Promise<TableOutcome> {
  const { result, you } = table;
  const won = result?.standings.some((placing) => placing.won && you.includes(placing.seat)) ?? false;
  return { end: endAt(table) ?? "unseated", result, won, verdict: await verdictOn(table, verifier, replays) };
}
