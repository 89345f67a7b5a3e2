import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { ThirteenState } from "@weiqian/sdk";
import { ActionBar, Dialog, nameAt, Seconds, t, useTableSession, useTapGuard } from "@weiqian/web";
import type { BoardProps } from "@weiqian/web";
import { Arranger } from "./arranging/arranger";
import { ThirteenBoard } from "./board";
import { Draft, foulIn } from "./arranging/draft";
import { mustSet, mustStake, type ThirteenTable } from "./model";
import { bringIntoView } from "./scrolling";
import { thirteenWords } from "./words";

const multipliers = [1, 2, 3, 4, 5];

function Stakes({ table }: { table: ThirteenTable }) {
  const tableSession = useTableSession();
  const { hand, banker } = table.state;
  // One guard for all five, so that a finger drumming across them keeps each from being taken.
  const guard = useTapGuard(`${hand} ${banker}`);
  return (
    <>
      <p class="prompt">
        <span role="alert">{thirteenWords().nameMultiplier(nameAt(table, banker ?? 0))}</span>{" "}
        <Seconds clock={tableSession.clock} />
      </p>
      {multipliers.map((multiplier) => (
        <button
          class="button primary stake"
          {...guard.attributes}
          onClick={() => guard.tap(() => tableSession.act({ type: "stake", hand, multiplier }))}
        >
          ×{multiplier}
        </button>
      ))}
    </>
  );
}

function pickUp(draft: Draft): void {
  draft.pickUp();
  bringIntoView(".hand-in-play");
  document.querySelector<HTMLElement>(".hand button")?.focus({ preventScroll: true });
}

function SetButton({ table, draft }: { table: ThirteenTable; draft: Draft }) {
  const words = thirteenWords();
  const tableSession = useTableSession();
  const warning = useSignal(false);
  const { hand, stage } = table.state;
  const setting = mustSet(table);
  const idle = stage === "over" ? t().endings.finished : t().table.waitingForOthers;
  // On a phone the last showdown fills the screen, and the new hand lies out of sight below it.
  const unseen = setting && !draft.pickedUp.value;
  const guard = useTapGuard(unseen ? `pick up ${hand}` : setting && !draft.target ? `set ${hand}` : null);
  useLayoutEffect(() => void (warning.value = false), [draft]);
  const send = () => tableSession.act({ type: "arrange", hand, ...draft.rows.value });
  const answers = [{ label: words.setAnyway, act: send }, { label: words.rearrange }];
  const press = () => {
    if (unseen) return pickUp(draft);
    return foulIn(draft.hand, draft.rows.value, draft.judging) ? (warning.value = true) : send();
  };
  return (
    <>
      <button class="button primary throw" {...guard.attributes} onClick={() => guard.tap(press)}>
        <span>{unseen ? words.nextHand : setting ? words.set : idle}</span>
        <Seconds clock={tableSession.clock} />
      </button>
      <Dialog open={warning} title={words.foulTitle} answers={answers}>
        <p>{words.foulCost}</p>
      </Dialog>
    </>
  );
}

export function ThirteenPlay({ table, scene }: BoardProps<ThirteenState>) {
  const { state } = table;
  const draft = useMemo(() => new Draft(table), [state.hand, state.cards === null]);
  useEffect(() => {
    if (mustSet(table) && draft.pickedUp.value) return bringIntoView(".hand-in-play");
    scrollTo(0, 0);
    bringIntoView(".showdown");
  }, [draft, state.showdown?.hand]);
  return (
    <>
      <ThirteenBoard table={table} scene={scene}>
        <Arranger state={state} draft={draft} />
      </ThirteenBoard>
      <ActionBar>{mustStake(table) ? <Stakes table={table} /> : <SetButton table={table} draft={draft} />}</ActionBar>
    </>
  );
}
