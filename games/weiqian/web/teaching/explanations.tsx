// What a tap on a throw, a stick, the phase or the log opens.

import { useSignal, type Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { RulesMessage, Throw } from "@weiqian/sdk";
import { autofocus, Button, classes, Dialog, local, nameAt, named, Prose } from "@weiqian/web";
import { AnimalEntry } from "./book";
import { DiceRow } from "../pieces/dice";
import type { WeiqianTable } from "../model";
import { reasonLine, throwLine } from "../narration";
import { reasonFor } from "./reason";
import { turnsPast, type LoggedThrow } from "../throws";
import { weiqianWords } from "../words";

export type Topic =
  | { kind: "throw"; thrown: Throw; inLog?: boolean }
  | { kind: "stick"; animal: string }
  | { kind: "phase" }
  | { kind: "log" };
export type Explain = (topic: Topic) => void;

interface Sources {
  table: WeiqianTable;
  rules: RulesMessage | undefined;
}

function Section({ rules, id }: Pick<Sources, "rules"> & { id: string }) {
  const section = rules?.sections.find((section) => section.id === id);
  return section && <Prose game="weiqian" section={section} />;
}

function Entry({ rules, id }: Pick<Sources, "rules"> & { id: Throw["animal"] }) {
  const animal = rules?.animals?.find((animal) => animal.id === id);
  return (
    rules &&
    animal && (
      <ul class="entries">
        <AnimalEntry rules={rules} animal={animal} />
      </ul>
    )
  );
}

function AboutThrow({ table, rules, thrown }: Sources & { thrown: Throw }) {
  const words = weiqianWords().explain;
  const { outcome, second } = thrown;
  const reason = rules && reasonFor(rules, thrown);
  const ofChances = outcome === "chance" || (second && ["catch", "miss"].includes(outcome));
  const section = ofChances ? "phases" : outcome === "miss" ? "throws" : "specials";
  return (
    <>
      <DiceRow dice={thrown.dice} scoring={thrown.scoring} />
      <p class="because">{reasonLine(table.state, rules, thrown)}</p>
      {reason?.gone.map(({ animal, pattern }) => (
        <p>{words.gone(local(pattern.name), local(animal.name), animal.columns)}</p>
      ))}
      <p>{throwLine(table, thrown).text}</p>
      {outcome === "catch" && !second ? (
        <Entry rules={rules} id={thrown.animal} />
      ) : (
        <Section rules={rules} id={section} />
      )}
    </>
  );
}

function AboutStick({ table, rules, id }: Sources & { id: string }) {
  const words = weiqianWords().explain;
  const chances = rules?.chances?.filter(({ animal }) => animal === id) ?? [];
  return (
    <>
      <Entry rules={rules} id={id} />
      <p class="because">{words.left(table.state.pool[id] ?? 0)}</p>
      {chances.map(({ shows }) => (
        <p>{words.chanceBy(local(shows))}</p>
      ))}
    </>
  );
}

function AboutPhase({ table: { state }, rules }: Sources) {
  const words = weiqianWords().explain;
  const hasPhases = !rules || !!rules.chances?.length;
  return (
    <>
      <p class="because">{named(words.phases, hasPhases ? state.phase : "only")}</p>
      <Section rules={rules} id="phases" />
    </>
  );
}

function Log({ table, rules, throws, explain }: Sources & { throws: LoggedThrow[]; explain: Explain }) {
  const words = weiqianWords().log;
  // A player who leaves may take a turn's number with them.
  const unseen = turnsPast(table.state) - throws.length > table.seats.filter(({ left }) => left).length;
  return (
    <>
      {unseen && <p class="aside">{words.unseen}</p>}
      {throws.length === 0 && <p>{words.empty}</p>}
      <ol class="throw-log">
        {throws.map((thrown) => (
          <li key={thrown.turn} class={classes(thrown.takenBack && "taken-back")}>
            <button onClick={() => explain({ kind: "throw", thrown, inLog: true })}>
              <span class="turn">{thrown.turn}</span>
              <bdi>{nameAt(table, thrown.seat)}</bdi>
              <DiceRow dice={thrown.dice} scoring={thrown.scoring} />
              <span class="why">
                {reasonLine(table.state, rules, thrown)}
                {thrown.takenBack && words.takenBack}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

interface ExplanationProps extends Sources {
  topic: Signal<Topic | null>;
  throws: LoggedThrow[];
  /** Stands first, such as a reminder that the reader's clock is running. */
  children?: ComponentChildren;
}

function Explaining({ topic, about, throws, children, ...sources }: ExplanationProps & { about: Topic }) {
  const words = weiqianWords();
  const { table } = sources;
  // Turning to another page removes the button that had the focus.
  const turned = useSignal(false);
  const explain: Explain = (next) => {
    turned.value = true;
    topic.value = next;
  };
  const open = useSignal(true);
  useLayoutEffect(() => void (open.value || (topic.value = null)), [open.value]);
  const page = (title: string, body: ComponentChildren) => (
    <Dialog open={open} title={title}>
      {children}
      <div key={about.kind} ref={turned.value ? autofocus : undefined} class="explanation" tabIndex={0}>
        {body}
      </div>
      {about.kind === "throw" && about.inLog && (
        <Button look="link" label={words.log.back} onClick={() => explain({ kind: "log" })} />
      )}
    </Dialog>
  );
  switch (about.kind) {
    case "throw":
      return page(words.explain.throwOf(nameAt(table, about.thrown.seat)), <AboutThrow {...sources} {...about} />);
    case "stick": {
      const animal = table.state.animals.find(({ id }) => id === about.animal);
      return page(animal ? local(animal.name) : "", <AboutStick {...sources} id={about.animal} />);
    }
    case "phase":
      return page(named(words.phases, table.state.phase), <AboutPhase {...sources} />);
    case "log":
      return page(words.log.title, <Log {...sources} throws={throws} explain={explain} />);
  }
}

export function Explanation(props: ExplanationProps) {
  return props.topic.value && <Explaining {...props} about={props.topic.value} />;
}
