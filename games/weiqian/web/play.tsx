import { useLayoutEffect, useRef } from "preact/hooks";
import { isPlaying, type Next, type WeiqianState } from "@weiqian/sdk/internal";
import {
  ActionBar,
  autofocus,
  Button,
  effects,
  nameAt,
  playEffect,
  Seconds,
  t,
  urgentSeconds,
  useTableSession,
  useTapGuard,
  type BoardProps,
  type TableSession,
} from "@weiqian/web";
import { WeiqianBoard } from "./board";
import { Introduction } from "./teaching/introduction";
import type { WeiqianTable } from "./model";
import { weiqianWords } from "./words";

function myThrow(tableSession: TableSession): Next | null {
  const table = tableSession.actionable as WeiqianTable;
  const { next } = table.state;
  const answered = !tableSession.clock.running && tableSession.pacer.moving.value !== null;
  return next && table.you.includes(next.seat) && !answered ? next : null;
}

export const isMyThrow = (tableSession: TableSession): boolean => myThrow(tableSession) !== null;

type Guard = ReturnType<typeof useTapGuard>;

const barGap = 6;

function TakeBack({ turn }: { turn: number | undefined }) {
  const words = weiqianWords();
  const tableSession = useTableSession();
  // The action bar grows upwards by this much. On a short screen the page makes way, so that no seat is covered.
  const question = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scrollBy(0, question.current!.offsetHeight + barGap), []);
  return (
    <div ref={question} class="take-back">
      <p ref={autofocus} class="prompt" role="alert" tabIndex={-1}>
        {words.takeBackPrompt}
      </p>
      <Button label={words.takeBack} onClick={() => tableSession.act({ type: "undo", turn })} />
      <Button look="primary" label={words.keep} onClick={() => tableSession.act({ type: "keep", turn })} />
    </div>
  );
}

function Controls({ guard, throwDice }: { guard: Guard; throwDice: () => void }) {
  const words = weiqianWords();
  const tableSession = useTableSession();
  const table = tableSession.actionable as WeiqianTable;
  const { next, chance, takeback, last } = table.state;
  const mine = myThrow(tableSession);
  const seconds = tableSession.clock.seconds.value;
  const urgent = seconds !== null && seconds <= urgentSeconds;
  const prompt = mine && !table.seats[mine.seat]?.auto && `${mine.turn} ${urgent}`;
  useLayoutEffect(() => {
    if (prompt && seconds !== null) playEffect(effects.turn);
  }, [prompt]);

  const name = next ? nameAt(table, next.seat) : "";
  const verb = chance ? words.throwAgain : words.throw;
  const still = takeback ? words.undecided : table.status === "waiting" ? t().table.gettingReady : t().endings.finished;
  const idle = next ? words.turnOf(name) : still;
  // The throw keeps its place under a take-back's buttons, so a tap that was meant for it answers nothing.
  return (
    <>
      {takeback && table.you.length > 0 && <TakeBack key={last?.turn} turn={last?.turn} />}
      <button class="button primary throw" {...guard.attributes} onClick={throwDice}>
        <span>{!mine ? idle : table.mode === "local" ? words.throwAs(name, verb) : verb}</span>
        <Seconds clock={tableSession.clock} />
      </button>
      <span class="unseen" role="status">
        {prompt && (
          <span key={prompt}>
            {urgent ? t().table.hurry : table.mode === "local" ? words.turnOf(name) : t().table.yourTurn}
          </span>
        )}
      </span>
    </>
  );
}

function Reminder() {
  const tableSession = useTableSession();
  return (
    tableSession.clock.seconds.value !== null &&
    isMyThrow(tableSession) && (
      <p class="reminder">
        {t().table.yourTurn} <Seconds clock={tableSession.clock} />
      </p>
    )
  );
}

export function WeiqianPlay({ table, scene }: BoardProps<WeiqianState>) {
  const tableSession = useTableSession();
  const turn = myThrow(tableSession)?.turn;
  // The button, the bowl and the space bar share one guard. On a shared device the next throw is somebody else's.
  const guard = useTapGuard(turn ?? null, { routine: table.mode !== "local" });
  const throwDice = useRef(() => {});
  throwDice.current = () => void guard.tap(() => tableSession.act({ type: "roll", turn }));
  useLayoutEffect(() => {
    // The space bar throws unless a control has the focus and its own use for it.
    const throwOnSpace = (event: KeyboardEvent): void => {
      const free = !(event.target as Element).closest("a, button, input, summary, [role=dialog]");
      if (event.key !== " " || !free || !isPlaying(tableSession.table)) return;
      event.preventDefault();
      if (!event.repeat) throwDice.current();
    };
    addEventListener("keydown", throwOnSpace);
    return () => removeEventListener("keydown", throwOnSpace);
  }, [tableSession]);
  const onThrow = table.you.length > 0 ? throwDice.current : undefined;
  return (
    <>
      <Introduction table={table} />
      <WeiqianBoard table={table} scene={scene} onThrow={onThrow} reminder={<Reminder />} />
      <ActionBar>
        <Controls guard={guard} throwDice={throwDice.current} />
      </ActionBar>
    </>
  );
}
