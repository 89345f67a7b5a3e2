// How a shown hand is laid out. A natural wins however it is set, so its rows as sent need not look like one.

import type { Card, Natural, Rows, ShownHand } from "@weiqian/sdk";
import { asRead, byRank, rankOf, ranks, suitOf, suits } from "../ranking";

const ranksUpwards = `A${ranks}`;
const naturalsOfSets: Natural[] = ["three_quads", "four_triples", "five_pairs_triple", "six_pairs"];

/** The cards as runs of these lengths, one after another. Each run keeps to one of `inSuits`; "" is any suit. */
function asRuns(cards: Card[], inSuits: string[], lengths = [3, 5, 5]): Card[] | null {
  const [length, ...others] = lengths;
  if (length === undefined) return [];
  for (let lowest = 0; lowest + length <= ranksUpwards.length; lowest++) {
    for (const suit of inSuits) {
      const wanted: string[] = [...ranksUpwards.slice(lowest, lowest + length)];
      const run: Card[] = wanted.flatMap((rank) => cards.find((card) => card.startsWith(rank + suit)) ?? []);
      const rest = cards.filter((card) => !run.includes(card));
      const behind = run.length === length && asRuns(rest, inSuits, others);
      if (behind) return [...run, ...behind];
    }
  }
  return null;
}

/** From the front row's first card to the back row's last. */
function inOrderOf(natural: Natural, hand: Card[]): Card[] {
  if (natural === "three_straights") return asRuns(hand, [""]) ?? hand;
  if (natural === "three_straight_flushes") return asRuns(hand, [...suits]) ?? hand;
  const alike = (card: Card, part: (card: Card) => number) => hand.filter((other) => part(other) === part(card)).length;
  const group = (card: Card): number => {
    // The suit that does not come in fives has the front row.
    if (natural === "three_flushes") return alike(card, suitOf) % 5 === 0 ? suitOf(card) : -1;
    return naturalsOfSets.includes(natural) ? alike(card, rankOf) : 0;
  };
  return [...hand].sort((a, b) => group(a) - group(b) || byRank(b, a));
}

/** Each row as players read it; or a natural, laid out so that it can be seen to be one. */
export function rowsAsShown({ front, middle, back, natural }: ShownHand): Rows {
  if (!natural) return { front: asRead(front), middle: asRead(middle), back: asRead(back) };
  const cards = inOrderOf(natural, [...front, ...middle, ...back]);
  return { front: cards.slice(0, 3), middle: cards.slice(3, 8), back: cards.slice(8) };
}
