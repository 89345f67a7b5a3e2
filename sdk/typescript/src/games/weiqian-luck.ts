import type { FairStream } from "../fairness/fair-stream.js";
import type { StartedEvent, TableEvent, WeiqianState } from "../messages.generated.js";
import type { LuckCheck } from "../fairness/verify.js";

function orderIsFair(stream: FairStream, events: TableEvent[], started: StartedEvent): boolean {
  const { entropy, opening, order, opener } = started;
  // Those who went while seating was open had no seat in the end; a forfeit says what it returned.
  const earlier = events.slice(0, events.indexOf(started));
  const gone = earlier.flatMap((event) => (event.type === "left" && event.returned ? [event.seat] : []));
  const dice = stream.dice(entropy.length);
  const byDie = stream.shuffled([...dice.keys()]).sort((a, b) => (dice[b] ?? 0) - (dice[a] ?? 0));
  const expected = [...byDie.filter((seat) => seat === opener), ...byDie.filter((seat) => seat !== opener)];
  return dice.join() === opening?.join() && expected.filter((seat) => !gone.includes(seat)).join() === order?.join();
}

/** A draw is a throw, numbered by its turn. */
export const luck: LuckCheck<WeiqianState> = {
  sighting: (_, event) => (event?.type === "rolled" ? [event.turn, event.dice.join("")] : null),
  redraw(stream, events) {
    const draws = new Map<number, string>();
    for (const event of events) {
      if (event.type === "started" && !orderIsFair(stream, events, event)) return "order";
      if (event.type !== "rolled") continue;
      if (stream.dice(6).join() !== event.dice.join()) return "draw";
      draws.set(event.turn, event.dice.join(""));
    }
    return draws;
  },
};
