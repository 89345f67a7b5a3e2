import { useMemo } from "preact/hooks";
import { deck, FairStream, type Card, type ReplayMessage, type ThirteenState } from "@weiqian/sdk/internal";
import { SeatName, type BoardProps } from "@weiqian/web";
import { CardRow } from "../cards";
import { thirteenWords } from "../words";

const handSize = 13;

/** A replay's events are a spectator's and hold no deal, so it is made again from the script or the secret. */
function dealOf({ script, secret, entropy, seats }: ReplayMessage, hand: number): Card[][] {
  const deals: Card[][][] = [...(script?.deals ?? [])];
  const stream = new FairStream(secret, entropy ?? []);
  while (deals.length < hand) {
    const cards = stream.shuffled(deck);
    deals.push(seats.map((_, seat) => cards.slice(seat * handSize, (seat + 1) * handSize)));
  }
  return deals[hand - 1] ?? [];
}

/** In a replay, what each seat had to set. */
export function DealtPanel({ table, scene, replay }: BoardProps<ThirteenState> & { replay: ReplayMessage }) {
  const { hand, horse } = table.state;
  const deal = useMemo(() => dealOf(replay, hand), [replay, hand]);
  const dealing = scene.recent.find(({ event }) => event.type === "dealt" && event.hand === hand);
  const dealtIn = table.seats.filter(({ seat }) => !dealing?.after.seats[seat]?.left);
  return (
    <section class="panel dealt" aria-label={thirteenWords().asDealt}>
      <h2>{thirteenWords().asDealt}</h2>
      <ol>
        {dealtIn.map((seat) => (
          <li key={seat.seat}>
            <SeatName table={table} seat={seat} />
            <CardRow cards={deal[seat.seat] ?? []} horse={horse} />
          </li>
        ))}
      </ol>
    </section>
  );
}
