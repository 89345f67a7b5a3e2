import { signal } from "@preact/signals";
import type { Seat, Throw, WeiqianState } from "@weiqian/sdk";
import { Bubble, classes, local, SeatName, t, type BoardProps } from "@weiqian/web";
import { DiceRow, Face } from "./pieces/dice";
import type { Explain } from "./teaching/explanations";
import { callOf } from "./narration";
import { AnimalPicture } from "./pieces/sticks";
import type { LoggedThrow } from "./throws";
import { weiqianWords } from "./words";

/** The threshold's mark stands at this share of a seat's bar, which leaves room to pass it. */
const markShare = 0.75;

/** A short phone, or any phone at a crowded table, hides each seat's sticks until asked. */
const sticksShown = signal(false);

interface SeatsProps extends BoardProps<WeiqianState> {
  throws: LoggedThrow[];
  explain: Explain;
}

function LastThrow({ state, thrown, explain }: { state: WeiqianState; thrown?: Throw; explain: Explain }) {
  if (!thrown) return <span class="last-throw" />;
  const animal = thrown.outcome === "catch" && state.animals.find(({ id }) => id === thrown.animal);
  const call = callOf(state, thrown);
  return (
    <button
      class="last-throw"
      aria-label={weiqianWords().lastThrow(thrown.dice.join(" "), call.toLowerCase())}
      onClick={() => explain({ kind: "throw", thrown })}
    >
      <DiceRow dice={thrown.dice} scoring={thrown.scoring} />
      <span class="brought">{animal ? local(animal.name) : call}</span>
    </button>
  );
}

function Held({ state, seat, explain }: { state: WeiqianState; seat: number; explain: Explain }) {
  const held = state.sticks[seat] ?? {};
  return (
    <span class="held">
      {state.animals
        .filter(({ id }) => held[id])
        .map((animal) => (
          <button
            key={animal.id}
            title={local(animal.name)}
            onClick={() => explain({ kind: "stick", animal: animal.id })}
          >
            <AnimalPicture animal={animal} />
            <span class="unseen">{local(animal.name)} </span>
            {held[animal.id]}
          </button>
        ))}
    </span>
  );
}

function SeatCard({ table, scene, throws, explain, seat }: SeatsProps & { seat: Seat }) {
  const { state } = table;
  const columns = state.columns[seat.seat] ?? 0;
  const threshold = state.threshold ?? Math.max(1, columns);
  const opening = state.opening[seat.seat];
  const last = throws.find((thrown) => thrown.seat === seat.seat && !thrown.takenBack);
  const due = state.next?.seat === seat.seat;
  const style = { "--share": Math.min(1, (columns / threshold) * markShare), "--mark": markShare };
  return (
    <li
      class={classes("seat", due && "due", seat.left && "out", columns > threshold && "past")}
      data-seat={seat.seat}
      aria-current={due}
      style={style}
    >
      {opening !== undefined && <Face value={opening} />}
      <SeatName table={table} seat={seat} />
      <span class="score">
        <b>{columns}</b>
        <span aria-hidden="true">/{threshold}</span>
        <span class="unseen">{weiqianWords().against(threshold)}</span>
      </span>
      <span class="meter">
        <i />
      </span>
      <LastThrow state={state} thrown={last} explain={explain} />
      <Held state={state} seat={seat.seat} explain={explain} />
      <Bubble scene={scene} seat={seat.seat} />
    </li>
  );
}

export function Seats(props: SeatsProps) {
  const { table } = props;
  const { order } = table.state;
  const place = ({ seat }: Seat): number => (order.includes(seat) ? order.indexOf(seat) : order.length + seat);
  const seats = [...table.seats].sort((a, b) => place(a) - place(b));
  return (
    <ol class={classes("seats", !sticksShown.value && "brief")} aria-label={t().table.seats}>
      {seats.map((seat) => (
        <SeatCard key={seat.seat} {...props} seat={seat} />
      ))}
    </ol>
  );
}

export function SticksButton() {
  return (
    <button
      class="beside-bowl show-sticks"
      aria-expanded={sticksShown.value}
      onClick={() => (sticksShown.value = !sticksShown.value)}
    >
      {weiqianWords().showSticks}
    </button>
  );
}
