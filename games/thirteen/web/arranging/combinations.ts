// The combinations that can be made of some cards, and a way to finish a hand once they are placed.

import type { Card, RowKind, Rows, Wheel } from "@weiqian/sdk";
import { findFoul, judge, rowSizes, suitOf } from "../ranking";

/** How many cards make each, weakest first. */
const sizes = {
  pair: 2,
  two_pair: 4,
  three_of_a_kind: 3,
  straight: 5,
  flush: 5,
  full_house: 5,
  four_of_a_kind: 4,
  straight_flush: 5,
} satisfies Partial<Record<RowKind, number>>;

export type Combination = keyof typeof sizes;
export const combinations = Object.keys(sizes) as Combination[];

function subsets(cards: Card[], size: number): Card[][] {
  if (size === 0) return [[]];
  return cards.flatMap((card, index) => subsets(cards.slice(index + 1), size - 1).map((rest) => [card, ...rest]));
}

const without = (cards: Card[], taken: Card[]): Card[] => cards.filter((card) => !taken.includes(card));

/** The ways to make a combination, one of each strength, in the order that a player would try them. */
export function waysToMake(kind: Combination, cards: Card[], room: number, wheel: Wheel): Card[][] {
  if (sizes[kind] > room) return [];
  // Of equal ways the first is kept, so taking from short suits first leaves the long ones for a flush.
  const suitLength = (card: Card): number => cards.filter((other) => suitOf(other) === suitOf(card)).length;
  const pool = [...cards].sort((a, b) => suitLength(a) - suitLength(b));
  const byMerit = new Map<number, Card[]>();
  for (const way of subsets(pool, sizes[kind])) {
    const judged = judge(way, wheel);
    if (judged.kind !== kind) continue;
    // A full house's pair decides nothing, so the lowest is the one to spend.
    const [three = 0, pair = 0] = judged.order;
    const merit = kind === "full_house" ? three * 14 - pair : judged.strength;
    if (!byMerit.has(merit)) byMerit.set(merit, way);
  }
  return [...byMerit].sort(([a], [b]) => b - a).map(([, way]) => way);
}

/** Fills the rows with the cards left: soundly if that can be, and with the strongest front, then the strongest middle. */
export function finish(rows: Rows, left: Card[], wheel: Wheel): Rows {
  const room = (row: keyof Rows): number => rowSizes[row] - rows[row].length;
  const settings = subsets(left, room("front")).flatMap((front) =>
    subsets(without(left, front), room("middle")).map((middle) => ({
      front: [...rows.front, ...front],
      middle: [...rows.middle, ...middle],
      back: [...rows.back, ...without(left, [...front, ...middle])],
    })),
  );
  const merit = (setting: Rows) => ({
    setting,
    sound: Number(!findFoul(setting, wheel)),
    front: judge(setting.front, wheel).strength,
    middle: judge(setting.middle, wheel).strength,
  });
  const [best] = settings.map(merit).sort((a, b) => b.sound - a.sound || b.front - a.front || b.middle - a.middle);
  return best?.setting ?? rows;
}
