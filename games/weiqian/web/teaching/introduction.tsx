import { signal, useSignal } from "@preact/signals";
import { Button, local, named, Stored, useRules } from "@weiqian/web";
import type { WeiqianTable } from "../model";
import { weiqianWords } from "../words";

const stored = new Stored<boolean>("localStorage", "introduced.weiqian");
const introduced = signal(stored.read() === true);

function dismiss(): void {
  introduced.value = true;
  stored.write(true);
}

function Steps({ table, threshold }: { table: WeiqianTable; threshold: number }) {
  const words = weiqianWords().introduction;
  const step = useSignal(0);
  const least = useRules(table)?.animals?.slice(-1)[0];
  const steps = [
    words.throwing + (least ? words.example(local(least.shows), local(least.name)) : ""),
    words.winning(threshold),
    words.asking(named(weiqianWords().phases, table.state.phase)),
  ];
  const last = step.value === steps.length - 1;
  return (
    <section class="introduction" aria-label={words.title}>
      <p aria-live="polite">{steps[step.value]}</p>
      <span class="aside">
        {words.title} {step.value + 1}/{steps.length}
      </span>
      {!last && <Button look="link" label={words.skip} onClick={dismiss} />}
      <Button key="on" label={last ? words.done : words.next} onClick={last ? dismiss : () => step.value++} />
    </section>
  );
}

/** Three short cards for a first game. They stand above the table and hold nothing up, since a clock may be running. */
export function Introduction({ table }: { table: WeiqianTable }) {
  const { threshold } = table.state;
  return (
    !introduced.value && table.you.length > 0 && threshold !== null && <Steps table={table} threshold={threshold} />
  );
}
