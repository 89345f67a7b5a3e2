import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Throw, WeiqianState } from "@weiqian/sdk";
import { classes, Commentary, local, named, useRules, waitingText, type BoardProps } from "@weiqian/web";
import { Bowl } from "./pieces/bowl";
import { Explanation, type Explain, type Topic } from "./teaching/explanations";
import { Flights } from "./pieces/flights";
import { reasonLine, throwLine } from "./narration";
import { Seats, SticksButton } from "./seats";
import { Stick } from "./pieces/sticks";
import { throwsUpTo } from "./throws";
import { weiqianWords } from "./words";

function Rack({ state, explain }: { state: WeiqianState; explain: Explain }) {
  const words = weiqianWords();
  return (
    <ul class="rack" aria-label={words.pool}>
      {state.animals.map((animal) => {
        const left = state.pool[animal.id] ?? 0;
        const label = words.sticksLeft(local(animal.name), animal.columns, left);
        const atStake = state.chance?.animal === animal.id;
        const look = classes(left === 0 && "gone", left > 1 && "several", atStake && "at-stake");
        return (
          <li class={look} data-animal={animal.id} title={label}>
            <button onClick={() => explain({ kind: "stick", animal: animal.id })}>
              <Stick animal={animal} />
              <span class="left" aria-hidden="true">
                ×{left}
              </span>
              <span class="unseen">{label}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

interface WeiqianBoardProps extends BoardProps<WeiqianState> {
  onThrow?: () => void;
  /** What a player must not miss while an explanation covers the table. */
  reminder?: ComponentChildren;
}

export function WeiqianBoard({ table, scene, onThrow, reminder }: WeiqianBoardProps) {
  const words = weiqianWords();
  const { state } = table;
  const rules = useRules(table);
  const topic = useSignal<Topic | null>(null);
  const explain: Explain = (about) => (topic.value = about);
  const explainThrow = (thrown: Throw) => explain({ kind: "throw", thrown });
  const throws = throwsUpTo(state, scene.log);
  const landed = scene.moving ? null : state.last;
  const sticksLeft = Object.values(state.pool).reduce((sum, count) => sum + count, 0);
  const opening = !state.last && !scene.moving && state.opening.length > 0;
  const unthrown = table.status === "waiting" ? waitingText(table) : words.opening;
  const otherwise = state.last ? throwLine(table, state.last).text : unthrown;
  return (
    <div
      class={classes("weiqian", table.seats.length > 4 && "crowded", opening && "unopened")}
      style={{ "--rows": Math.ceil(table.seats.length / 2), "--crowded-rows": Math.ceil(table.seats.length / 3) }}
    >
      <Rack state={state} explain={explain} />
      <p class="facts">
        {sticksLeft > 0 && (
          <button class={`phase phase-${state.phase}`} onClick={() => explain({ kind: "phase" })}>
            {named(words.phases, state.phase)}
          </button>
        )}
        <span>{words.onTable(sticksLeft)}</span>
        {state.threshold !== null && <span>{words.toWin(state.threshold)}</span>}
      </p>
      <div class="centre">
        <button class="beside-bowl" onClick={() => explain({ kind: "log" })}>
          {words.log.open}
        </button>
        <SticksButton />
        <Bowl table={table} scene={scene} opening={opening} onThrow={onThrow} explain={explainThrow} />
        <div class="telling">
          {landed && (
            <button class="reason" onClick={() => explainThrow(landed)}>
              {reasonLine(state, rules, landed)}
            </button>
          )}
          <Commentary scene={scene} otherwise={otherwise} />
        </div>
      </div>
      <Seats table={table} scene={scene} throws={throws} explain={explain} />
      <Explanation topic={topic} table={table} rules={rules} throws={throws}>
        {reminder}
      </Explanation>
      <Flights state={state} scene={scene} />
    </div>
  );
}
