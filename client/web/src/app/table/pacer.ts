import { signal, type Signal } from "@preact/signals";
import { reduce, type Beat, type Table, type TableEvent } from "@weiqian/sdk/internal";
import type { GameView } from "../../games/view";
import { playEffect } from "../../sound/effects";
import { prefersStillness } from "../../ui/elements";
import { perform } from "./narration";

const beatsKept = 24;
/** How far a pause may put the picture behind the table. */
const longestLagMs = 2500;
/** While the picture catches up, a move that nobody pauses for still stays this long. */
const catchUpGapMs = 1000;

const isByHand = ({ after: { seats } }: Beat, seat: number): boolean => !seats[seat]?.bot && !seats[seat]?.auto;

/**
 * Paces what is shown. `live` is the table as the server has it; `shown` trails it while an event is animated, and
 * during the pause after a person's move. A new animation lands the one before at once, and the player's own move ends
 * a pause, so the picture is never far behind.
 */
export class Pacer {
  readonly live: Signal<Table>;
  readonly shown: Signal<Table>;
  readonly moving = signal<TableEvent | null>(null);
  /** The last event that has an animation, if it was seen as it happened. */
  readonly fresh = signal<TableEvent | null>(null);
  /** True for a moment after the end, to leave the last move in view before the standings. */
  readonly lingering = signal(false);
  readonly recent = signal<Beat[]>([]);
  private held: Beat[] = [];
  /** Events that wait out a pause, each with the time at which it is shown. */
  private waiting: { beat: Beat; at: number }[] = [];
  private lastMotion = { came: 0, shown: 0, pauseMs: 0 };
  private release: ReturnType<typeof setTimeout> | undefined;
  private landing: ReturnType<typeof setTimeout> | undefined;
  private finale: ReturnType<typeof setTimeout> | undefined;

  constructor(
    table: Table,
    private readonly view: GameView,
  ) {
    this.live = signal(table);
    this.shown = signal(table);
  }

  reset(table: Table): void {
    this.showWaiting(Infinity);
    this.land();
    this.live.value = this.shown.value = table;
    this.fresh.value = null;
  }

  /** Somebody who has left the table is not told who won. */
  close(): void {
    clearTimeout(this.finale);
  }

  play(event: TableEvent, missed: boolean): Beat {
    const beat = { event, before: this.live.value, after: reduce(this.view.model, this.live.value, event) };
    this.live.value = beat.after;
    const motion = this.view.motionOf?.(event);
    const own = motion?.seat !== undefined && isByHand(beat, motion.seat) && beat.after.you.includes(motion.seat);
    const urgent = own || missed || document.hidden;
    if (urgent) this.showWaiting(Infinity);
    const now = performance.now();
    let at = now;
    if (motion) {
      const { came, shown, pauseMs } = this.lastMotion;
      const due = shown + Math.max(pauseMs, Math.min(now - came, catchUpGapMs));
      if (!urgent) at = Math.min(Math.max(now, due), now + longestLagMs);
      const pauses = !missed && motion.seat !== undefined && isByHand(beat, motion.seat);
      this.lastMotion = { came: now, shown: at, pauseMs: pauses ? motion.ms + (motion.pauseMs ?? 0) : 0 };
    }
    if (at > now || this.waiting.length > 0) {
      this.waiting.push({ beat, at });
      this.showWaiting(now);
    } else {
      this.begin(beat, missed);
    }
    return beat;
  }

  private showWaiting(until: number): void {
    clearTimeout(this.release);
    for (let next = this.waiting[0]; next; next = this.waiting[0]) {
      const { beat, at } = next;
      if (at > until) {
        this.release = setTimeout(() => this.showWaiting(at), at - performance.now());
        return;
      }
      this.waiting.shift();
      this.begin(beat, false);
    }
  }

  private begin(beat: Beat, missed: boolean): void {
    const { event } = beat;
    const motion = this.view.motionOf?.(event);
    if (motion || missed) this.land();
    if (motion) {
      const animated = !missed && !document.hidden && !prefersStillness();
      this.fresh.value = animated ? event : null;
      if (!missed) playEffect(motion.sound);
      if (animated) {
        this.moving.value = event;
        this.landing = setTimeout(() => this.land(), motion.ms);
      }
    }
    if (this.moving.value) this.held.push(beat);
    else this.show(beat, missed);
  }

  private land(): void {
    clearTimeout(this.landing);
    this.moving.value = null;
    for (const beat of this.held.splice(0)) this.show(beat, false);
  }

  private show(beat: Beat, missed: boolean): void {
    const recent = this.recent.value;
    const last = recent[recent.length - 1];
    const lingerMs = beat.event.type === "game_over" && !missed && last && this.view.lingerMs?.(last);
    if (lingerMs) {
      this.lingering.value = true;
      // The fanfare and the winner's name come with the standings, or they would give the last move away.
      this.finale = setTimeout(() => {
        this.lingering.value = false;
        perform(beat);
      }, lingerMs);
    }
    this.shown.value = beat.after;
    this.recent.value = [...recent, beat].slice(-beatsKept);
    if (!missed && !lingerMs) perform(beat);
  }
}
