import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { FairStream } from "./fair-stream.js";
import type { TableEvent } from "../messages.generated.js";

/** What a client knew before the secret came out. It is what stops the server telling a different story afterwards. */
export interface Testimony {
  commitment: string;
  /** This player's seats, and the entropy that the server accepted for them. */
  seats: number[];
  entropy: string | null;
  /** Each draw that was seen, by its number. */
  seen: Record<string, string>;
}

export type Fault = "commitment" | "entropy" | "order" | "draw" | "record";
export type Verdict = { fair: true; draws: number; ownEntropy: boolean } | { fair: false; fault: Fault };

/** How a game draws on the stream. A draw has a number, such as its turn, and is written as a string. */
export interface LuckCheck<State = unknown> {
  /** The draw that is in view after an event, or in a snapshot. */
  sighting(state: State, event?: TableEvent): [number, string] | null;
  /** Every draw of the game as `ownSeat` would have seen it, or the fault if an event differs from the stream. */
  redraw(stream: FairStream, events: TableEvent[], ownSeat: number | undefined): Map<number, string> | Fault;
}

/** Checks every draw in the whole events of an unscripted game against the secret and the testimony. */
export function verify(luck: LuckCheck, events: TableEvent[], secret: string, testimony: Testimony): Verdict {
  if (!/^[0-9a-f]{64}$/i.test(secret) || bytesToHex(sha256(hexToBytes(secret))) !== testimony.commitment)
    return { fair: false, fault: "commitment" };
  const started = events.find((event) => event.type === "started");
  if (!started) return { fair: false, fault: "record" };
  const { seats, entropy, seen } = testimony;
  if (entropy !== null && seats.some((seat) => started.entropy[seat] !== entropy))
    return { fair: false, fault: "entropy" };

  const draws = luck.redraw(new FairStream(secret, started.entropy), events, seats[0]);
  if (typeof draws === "string") return { fair: false, fault: draws };
  if (Object.entries(seen).some(([when, what]) => draws.get(Number(when)) !== what))
    return { fair: false, fault: "record" };
  return { fair: true, draws: draws.size, ownEntropy: entropy !== null };
}
