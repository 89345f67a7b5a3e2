// A hand of Thirteen while it is being set. Cards that are in no row are still in the hand.

import { signal, type Signal } from "@preact/signals";
import type { Card, Judging, Rows, Suggestion } from "@weiqian/sdk";
import { effects, playEffect } from "@weiqian/web";
import { finish, waysToMake, type Combination } from "./combinations";
import type { ThirteenTable } from "../model";
import { findFoul, findNatural, judgingOf, rowIds, rowSizes, type RowId } from "../ranking";
import { savedRows, saveRows } from "./saved-rows";

const doubleTapMs = 350;
const emptyRows: Rows = { front: [], middle: [], back: [] };

function mapRows(rows: Rows, change: (cards: Card[], row: RowId) => Card[]): Rows {
  return { front: change(rows.front, "front"), middle: change(rows.middle, "middle"), back: change(rows.back, "back") };
}

export function rowOf(rows: Rows, card: Card): RowId | undefined {
  return rowIds.find((row) => rows[row].includes(card));
}

/** The rows with room, in the order that people fill them: strongest first. */
function openRows(rows: Rows): RowId[] {
  return rowIds.filter((row) => rows[row].length < rowSizes[row]).reverse();
}

function takeOut(rows: Rows, card: Card): Rows {
  return mapRows(rows, (cards) => cards.filter((other) => other !== card));
}

function swap(rows: Rows, a: Card, b: Card): Rows {
  return mapRows(rows, (cards) => cards.map((card) => (card === a ? b : card === b ? a : card)));
}

/** Moves a card into a row with room. When that fills a second row, the cards left over make the third. */
function place(rows: Rows, hand: Card[], card: Card, target: RowId): Rows {
  if (!openRows(rows).includes(target)) return rows;
  const placed = mapRows(takeOut(rows, card), (cards, row) => (row === target ? [...cards, card] : cards));
  const [last, ...others] = openRows(placed);
  if (!last || last === target || others.length > 0) return placed;
  return { ...placed, [last]: [...placed[last], ...hand.filter((other) => !rowOf(placed, other))] };
}

/** A natural cannot foul. */
export const foulIn = (hand: Card[], rows: Rows, judging: Judging): ReturnType<typeof findFoul> =>
  findNatural(hand, judging) ? null : findFoul(rows, judging.wheel);

export const isSound = (hand: Card[], rows: Rows, judging: Judging): boolean =>
  openRows(rows).length === 0 && !foulIn(hand, rows, judging);

/** A combination that was put in a row: one of several ways to make it, from the rows as they were before. */
interface Step {
  kind: Combination;
  row: RowId;
  before: Rows;
  ways: Card[][];
  index: number;
}

export class Draft {
  readonly hand: Card[];
  readonly judging: Judging;
  readonly rows: Signal<Rows>;
  readonly chosenRow = signal<RowId | null>(null);
  /** The last change, if it was a combination, which its button then steps on from. */
  readonly step = signal<Step | null>(null);
  /** A card of a full hand that waits for another to change places with. */
  readonly held = signal<Card | null>(null);
  /** The hint's settings, once it has been asked for. */
  readonly suggestions = signal<Suggestion[]>([]);
  /** Whether the player has turned to this hand from the last one's showdown. Naming a multiplier is doing so. */
  readonly pickedUp: Signal<boolean>;
  /** The cards that made the last row by themselves, and that a player who taps all thirteen has yet to come to. */
  private untapped = new Set<Card>();
  private lastTap = { spot: "", at: 0 };

  constructor(private readonly table: ThirteenTable) {
    const { cards, showdown, multipliers } = table.state;
    const saved = savedRows(table);
    this.hand = cards ?? [];
    this.judging = judgingOf(table.state);
    this.rows = signal(saved ?? emptyRows);
    this.pickedUp = signal(Boolean(saved) || !showdown || table.you.some((seat) => multipliers[seat]));
  }

  /** The row that a tapped card goes to. There is none once all are full. */
  get target(): RowId | undefined {
    const open = openRows(this.rows.value);
    return open.find((row) => row === this.chosenRow.value) ?? open[0];
  }

  /** The hint's setting that the rows are in, if any. */
  get suggestion(): Suggestion | undefined {
    return this.suggestions.value.find((setting) => rowIds.every((row) => setting[row] === this.rows.value[row]));
  }

  pickUp(): void {
    this.pickedUp.value = true;
    saveRows(this.table, this.rows.value);
  }

  change(rows: Rows): void {
    this.rows.value = rows;
    this.step.value = this.held.value = null;
    this.pickUp();
    playEffect(effects.tap);
  }

  clear(): void {
    this.change(emptyRows);
    this.chosenRow.value = null;
  }

  choose(row: RowId): void {
    this.chosenRow.value = row;
    this.step.value = null;
  }

  follow({ front, middle, back }: Rows): void {
    this.change({ front, middle, back });
  }

  swapMiddleAndBack(): void {
    const { front, middle, back } = this.rows.value;
    this.change({ front, middle: back, back: middle });
  }

  /** What a combination's button would do. Once the rows are full, any kind may take the place of the last one. */
  nextStep(kind: Combination): Step | undefined {
    const last = this.step.value;
    if (last?.kind === kind) return { ...last, index: (last.index + 1) % last.ways.length };
    const { row, before } = last && !this.target ? last : { row: this.target, before: this.rows.value };
    if (!row) return undefined;
    const ways = waysToMake(kind, this.leftBy(before), rowSizes[row] - before[row].length, this.judging.wheel);
    return ways.length > 0 ? { kind, row, before, ways, index: 0 } : undefined;
  }

  /** Places a combination. Its odd cards can wait: once the back and the middle are both begun, all rows are filled. */
  combine(kind: Combination): void {
    const step = this.nextStep(kind);
    if (!step) return;
    const { row, before, ways, index } = step;
    const rows = { ...before, [row]: [...before[row], ...(ways[index] ?? [])] };
    const begun = rows.back.length > 0 && rows.middle.length > 0;
    this.change(begun ? finish(rows, this.leftBy(rows), this.judging.wheel) : rows);
    this.chosenRow.value = openRows(rows).find((open) => rows[open].length === 0) ?? null;
    this.step.value = step;
  }

  private leftBy(rows: Rows): Card[] {
    return this.hand.filter((card) => !rowOf(rows, card));
  }

  /**
   * Puts a card in, or takes it out; in full rows, two cards that are tapped in turn change places.
   * `slot` is where in its row it was tapped, if it was not tapped in the hand.
   */
  tap(card: Card, slot?: string): void {
    const before = this.lastTap;
    this.lastTap = { spot: slot ?? card, at: performance.now() };
    // The second of a double tap would undo the first, or take out the card that has slid under the finger.
    if (before.spot === this.lastTap.spot && this.lastTap.at - before.at < doubleTapMs) return;
    const placed = rowOf(this.rows.value, card);
    if (this.untapped.delete(card) && placed && !slot) return;
    const held = this.held.value;
    if (slot && !this.target && held !== card) {
      if (held && rowOf(this.rows.value, held) !== placed) this.change(swap(this.rows.value, held, card));
      else this.held.value = card;
      return;
    }
    this.move(card, placed ? undefined : this.target);
  }

  /** Moves a card to a row, or else back to the hand. In a full row it changes places with the card that it is put on. */
  move(card: Card, row: RowId | undefined, onto?: Card | null): void {
    const rows = this.rows.value;
    if (!row) this.change(takeOut(rows, card));
    else if (onto && !openRows(rows).includes(row)) this.change(swap(rows, card, onto));
    else this.change(place(rows, this.hand, card, row));
    const filled = this.hand.filter((other) => other !== card && !rowOf(rows, other) && rowOf(this.rows.value, other));
    this.untapped = new Set(filled);
  }
}
