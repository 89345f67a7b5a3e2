import type { Beat, Result, Seat, Table } from "@weiqian/sdk/internal";
import { endingName, viewOf } from "../../games/registry";
import { named, t } from "../../i18n/language";
import { effects, playEffect, type Effect } from "../../sound/effects";
import { speak } from "../../sound/voice";
import { nameAmong } from "../namesakes";
import { seatName } from "./seat-name";

/** What is written of an event, and the few words that can be spoken before the next. */
export interface Line {
  text: string;
  voice?: string;
  /** Whether the voice may be cut short by what follows. */
  routine?: boolean;
}

/** A name for use in a sentence, fenced off if it would turn the words around it right to left. */
export const fenced = (name: string): string => (/[\u0590-\u08ff]/.test(name) ? `\u2068${name}\u2069` : name);

export const distinctName = ({ seats, tournament }: Table, holder: Seat): string =>
  tournament && !holder.deleted ? nameAmong(holder, seats) : seatName(holder);

export function nameAt(table: Table, seat: number): string {
  const holder = table.seats[seat];
  return fenced(holder ? distinctName(table, holder) : "");
}

/** What a game that has not begun waits for. A site may seat people long before they come. */
export function waitingText(table: Table): string {
  const absent = table.seats.filter(({ bot, connected, ready, left }) => !bot && !connected && !ready && !left);
  const [first] = absent;
  return first ? t().table.awaiting(nameAt(table, first.seat), absent.length - 1) : t().table.gettingReady;
}

/** The seats that won and came first. The result's `leader` is one seat even in a tie, or if nobody won. */
export const champions = ({ standings }: Pick<Result, "standings">): number[] =>
  standings.filter(({ rank, won }) => won && rank === 1).map(({ seat }) => seat);

export function outcomeText(table: Table, result: Pick<Result, "standings" | "reason">): string {
  const words = t().result;
  if (result.standings.length === 0) return endingName(table.game, result.reason);
  const [first, ...others] = champions(result).map((seat) => nameAt(table, seat));
  if (first === undefined) return words.nobodyWon;
  return others.length === 0 ? words.leads(first) : words.tie([first, ...others]);
}

export const spoken = (text: string): Line => ({ text, voice: text });

function eventLine({ event, after: table }: Beat): Line | null {
  const words = t();
  switch (event.type) {
    case "left":
      if (table.seating === "open") return null;
      if (event.reason === "no_show") return spoken(words.table.noShow(nameAt(table, event.seat)));
      return spoken((event.reason === "idle" ? words.table.timedOut : words.table.quit)(nameAt(table, event.seat)));
    case "emoted":
      return { text: words.table.says(nameAt(table, event.seat), named(words.emotes, event.emote)) };
    case "game_over":
      return spoken(outcomeText(table, event));
    default:
      return null;
  }
}

export function narrate(beat: Beat): Line[] {
  const line = eventLine(beat);
  return [...(line ? [line] : []), ...(viewOf(beat.after.game).narrate?.(beat) ?? [])];
}

function effectOf(beat: Beat): Effect | undefined {
  const { event, after } = beat;
  if (event.type === "game_over") return champions(event).length > 0 ? effects.fanfare : undefined;
  if (event.type === "started") return effects.gong;
  return event.type === "emoted" ? effects.tap : viewOf(after.game).soundOf?.(beat);
}

/** Sounds and speaks an event as it is shown. */
export function perform(beat: Beat): void {
  const effect = effectOf(beat);
  if (effect) playEffect(effect);
  const lines = narrate(beat).filter(({ voice }) => voice);
  const routine = lines.every((line) => line.routine);
  if (lines.length > 0) speak(lines.map(({ voice }) => voice).join(", "), routine);
}
