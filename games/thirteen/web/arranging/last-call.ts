// Among friends, nobody should forfeit a game for want of pressing the button.

import type { Rows } from "@weiqian/sdk";
import { effects, playEffect, toast, type TableSession } from "@weiqian/web";
import { isSound } from "./draft";
import { mustSet, type ThirteenTable } from "../model";
import { judgingOf } from "../ranking";
import { savedRows } from "./saved-rows";
import { thirteenWords } from "../words";

export const warningSeconds = 15;
/** Later tries are for rows that are finished at the last moment, and for a link that comes back. */
const sendingSeconds = [4, 3, 2, 1];
/** Long enough for a reload, which hides the page too, to have ended it. */
const putAwayMs = 1000;

export const sendsInTime = ({ table, clock }: TableSession): boolean =>
  table.mode === "private" && clock.deadline.value !== null;

/** Sends full and legal rows before time is up, whichever screen is showing. */
export function watchClock(tableSession: TableSession): void {
  const unsent = (): (Rows & { hand: number }) | undefined => {
    const table = tableSession.table as ThirteenTable;
    const rows = mustSet(table) && savedRows(table);
    return rows && isSound(table.state.cards ?? [], rows, judgingOf(table.state))
      ? { ...rows, hand: table.state.hand }
      : undefined;
  };
  const warn = (): void => {
    if (!unsent()) return;
    playEffect(effects.turn);
    // The arranger gives the warning itself, where a toast could cover cards.
    if (!document.querySelector(".arranger")) toast(thirteenWords().sendingSoon);
  };
  const send = async (): Promise<void> => {
    const move = unsent();
    if (move && (await tableSession.act({ type: "arrange", ...move }))) toast(thirteenWords().sentForYou);
  };

  let timers: ReturnType<typeof setTimeout>[] = [];
  // A phone soon stops a hidden page altogether, so this is the last chance.
  const putAway = (): void => {
    if (document.hidden && matchMedia("(pointer: coarse)").matches)
      timers.push(setTimeout(() => document.hidden && void send(), putAwayMs));
  };
  // A hidden tab runs a timer that other timers led to only once a minute. These are set as the server's message comes,
  // and so are at most a second late, where the countdown's own ticks would miss the moment.
  tableSession.clock.deadline.subscribe((deadline) => {
    for (const timer of timers) clearTimeout(timer);
    document.removeEventListener("visibilitychange", putAway);
    if (deadline === null || !sendsInTime(tableSession)) return;
    const before = (seconds: number, act: () => unknown) =>
      setTimeout(act, Math.max(0, deadline - seconds * 1000 - performance.now()));
    timers = [before(warningSeconds, warn), ...sendingSeconds.map((seconds) => before(seconds, send))];
    document.addEventListener("visibilitychange", putAway);
  });
}
