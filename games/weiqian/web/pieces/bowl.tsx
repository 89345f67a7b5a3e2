import type { Throw, WeiqianState } from "@weiqian/sdk";
import { classes, nameAt, ShortName, type BoardProps } from "@weiqian/web";
import { Face, ThrownDice } from "./dice";
import type { WeiqianTable } from "../model";
import { callOf } from "../narration";
import { AnimalPicture } from "./sticks";
import { weiqianWords } from "../words";

function OpeningThrow({ table }: { table: WeiqianTable }) {
  const { state } = table;
  return (
    <span class="opening">
      {state.order.map((seat, index) => (
        <span style={{ "--index": index }}>
          <Face value={state.opening[seat] ?? 1} />
          <ShortName name={nameAt(table, seat)} />
        </span>
      ))}
    </span>
  );
}

/** The name of what was thrown, hung on the bowl's rim. */
function Call({ state, thrown, onClick }: { state: WeiqianState; thrown: Throw; onClick: () => void }) {
  const animal = state.animals.find(({ id }) => id === thrown.animal);
  return (
    <span key={thrown.turn} class={`call call-${thrown.outcome}`} onClick={(tap) => (tap.stopPropagation(), onClick())}>
      {animal && thrown.outcome !== "miss" && <AnimalPicture animal={animal} />}
      {callOf(state, thrown)}
    </span>
  );
}

interface BowlProps extends BoardProps<WeiqianState> {
  /** Whether the dice in the bowl are still those thrown for order. */
  opening: boolean;
  onThrow?: () => void;
  explain: (thrown: Throw) => void;
}

export function Bowl({ table, scene, opening, onThrow, explain }: BowlProps) {
  const words = weiqianWords();
  const { state } = table;
  const landed = scene.moving ? null : state.last;
  const thrown = scene.moving?.type === "rolled" ? scene.moving : landed;
  const openingDice = state.order.map((seat) => `${nameAt(table, seat)} ${state.opening[seat] ?? ""}`);
  const label = thrown
    ? words.diceShow(thrown.dice.join(" "))
    : opening
      ? `${words.opening}: ${openingDice.join(", ")}`
      : words.emptyBowl;
  // Tapping the bowl is a second way to throw, and its call to ask why; keyboards and screen readers have buttons.
  const onClick = onThrow ?? (() => landed && explain(landed));
  return (
    <div class={classes("bowl", state.takeback && "astonished")} role="img" aria-label={label} onClick={onClick}>
      {thrown && (
        <ThrownDice
          dice={thrown.dice}
          turn={thrown.turn}
          scoring={landed?.scoring ?? []}
          animated={scene.fresh?.type === "rolled" && scene.fresh.turn === thrown.turn}
        />
      )}
      {opening && <OpeningThrow table={table} />}
      {opening && <span class="call">{words.opening}</span>}
      {landed && <Call state={state} thrown={landed} onClick={() => explain(landed)} />}
    </div>
  );
}
