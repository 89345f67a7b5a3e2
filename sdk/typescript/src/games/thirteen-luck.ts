import type { Card, ShownHand, ThirteenState } from "../messages.generated.js";
import type { LuckCheck } from "../fairness/verify.js";

/** A fresh deck, lowest card first. */
export const deck: readonly Card[] = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const handSize = 13;

const written = (cards: Card[]): string => [...cards].sort().join("");

/** A draw is a deal, numbered by its hand. A player sees only their own part of it. */
export const luck: LuckCheck<ThirteenState> = {
  sighting: ({ hand, cards }) => cards && [hand, written(cards)],
  redraw(stream, events, ownSeat) {
    const draws = new Map<number, string>();
    let cards: Card[] = [];
    const handOf = (seat: number): string => written(cards.slice(seat * handSize, (seat + 1) * handSize));
    const wasDealt = ({ seat, front, middle, back }: ShownHand) =>
      written([...front, ...middle, ...back]) === handOf(seat);
    for (const event of events) {
      if (event.type === "showdown" && !event.seats.every(wasDealt)) return "draw";
      if (event.type !== "dealt") continue;
      cards = stream.shuffled(deck);
      draws.set(event.hand, ownSeat === undefined ? "" : handOf(ownSeat));
    }
    return draws;
  },
};
