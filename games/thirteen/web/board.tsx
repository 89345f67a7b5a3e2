import type { ComponentChildren } from "preact";
import type { Seat, ThirteenState } from "@weiqian/sdk";
import { Bubble, classes, Commentary, nameAt, SeatName, signed, t, waitingText, type BoardProps } from "@weiqian/web";
import { cardName } from "./cards";
import { DealtPanel } from "./showdown/dealt";
import type { ThirteenTable } from "./model";
import { ShowdownPanel, useTurning } from "./showdown/showdown";
import { stepCount, totalsAt } from "./showdown/tally";
import { thirteenWords } from "./words";

function SeatCard({ table, scene, seat, total }: BoardProps<ThirteenState> & { seat: Seat; total: number }) {
  const { stage, banker, multipliers, arranged } = table.state;
  const done = stage === "staking" ? seat.seat === banker || multipliers[seat.seat] !== null : arranged[seat.seat];
  const due = !seat.left && !done && (stage === "staking" || stage === "arranging");
  return (
    <li class={classes("seat", due && "due", seat.left && "out")}>
      <SeatName table={table} seat={seat} />
      <span class="score">
        <b>{signed(total)}</b>
      </span>
      <span class="progress">{due ? t().table.thinking : done && thirteenWords().ready}</span>
      <Bubble scene={scene} seat={seat.seat} />
    </li>
  );
}

/** The banker and multipliers stand with their hand, not on the seats, where the last showdown would seem to be theirs. */
function HandFacts({ table }: { table: ThirteenTable }) {
  const words = thirteenWords();
  const { hand, hands, banker, multipliers, horse } = table.state;
  return (
    <p class="facts">
      <b class="phase">{words.handOf(Math.max(1, hand), hands)}</b>
      {horse && <span>{words.horseIs(cardName(horse))}</span>}
      {banker !== null && <span>{words.bankerIs(nameAt(table, banker))}</span>}
      {multipliers.map((multiplier, seat) => multiplier && <span>{`${nameAt(table, seat)} ×${multiplier}`}</span>)}
    </p>
  );
}

/** The last showdown stands beside the next hand, never over it, because that hand's clock is already running. */
export function ThirteenBoard({
  table,
  scene,
  children,
}: BoardProps<ThirteenState> & { children?: ComponentChildren }) {
  const { hand, stage, showdown } = table.state;
  const inPlay = showdown?.hand !== hand;
  const replay = inPlay && stage === "arranging" && scene.replay;
  const turned = useTurning(showdown);
  const totals = totalsAt(table.state, turned);
  // Who leads at the end would give the last rows away.
  const recent = scene.recent.filter(({ event }) => turned === stepCount || event.type !== "game_over");
  return (
    <div class="thirteen">
      <ol class="seats" aria-label={t().table.seats}>
        {table.seats.map((seat) => (
          <SeatCard key={seat.seat} table={table} scene={scene} seat={seat} total={totals[seat.seat] ?? 0} />
        ))}
      </ol>
      <div class="play">
        {!replay && <ShowdownPanel table={table} turned={turned} />}
        {inPlay && (
          <div class="hand-in-play">
            <HandFacts table={table} />
            {replay && <DealtPanel table={table} scene={scene} replay={replay} />}
            {children}
          </div>
        )}
      </div>
      <Commentary scene={{ ...scene, recent }} otherwise={table.status === "waiting" ? waitingText(table) : ""} />
    </div>
  );
}
