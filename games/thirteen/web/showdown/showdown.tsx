import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Showdown, ShownHand } from "@weiqian/sdk";
import { classes, effects, nameAt, named, playEffect, prefersStillness, SeatName, signed } from "@weiqian/web";
import { cardName, CardRow } from "../cards";
import { Debts } from "./debts";
import { rowsAsShown } from "./layout";
import type { ThirteenTable } from "../model";
import { rowIds } from "../ranking";
import { earnedBonus, extrasOf, gained, partsOf, payersOf, stepCount, toCome, wonAndPaid } from "./tally";
import { thirteenWords } from "../words";

const firstStepMs = 200;
const stepMs = 900;

/** How many steps of the last showdown are in view. Only one that happens before the viewer's eyes takes its time. */
export function useTurning(showdown: Showdown | null): number {
  const hand = showdown?.hand ?? 0;
  const before = useRef(hand);
  const turned = useMemo(() => {
    const watched = hand === before.current + 1 && !document.hidden && !prefersStillness();
    before.current = hand;
    return signal(watched ? 0 : stepCount);
  }, [hand]);
  useLayoutEffect(() => {
    const shot = showdown && partsOf(showdown).some(({ item }) => item === "shot" || item === "home_run");
    const turn = () => ++turned.value === stepCount && shot && playEffect(effects.gong);
    const timers = Array.from({ length: stepCount - turned.value }, (_, step) =>
      setTimeout(turn, firstStepMs + step * stepMs),
    );
    return () => timers.forEach((timer) => clearTimeout(timer));
  }, [turned]);
  return turned.value;
}

function Points({ points }: { points: number }) {
  return <b class={classes("points", points > 0 && "gain", points < 0 && "loss")}>{signed(points)}</b>;
}

/** Both figures, for a seat that won from one player and paid another. */
function WonAndPaid({ showdown, seat, item }: { showdown: Showdown; seat: number; item: string }) {
  return <>{wonAndPaid(showdown, seat, item).map((points) => [" ", <Points points={points} />])}</>;
}

interface ShownProps {
  table: ThirteenTable;
  showdown: Showdown;
  hand: ShownHand;
  turned: number;
}

function Shown({ table, showdown, hand, turned }: ShownProps) {
  const words = thirteenWords();
  const seat = table.seats[hand.seat];
  const multiplier = showdown.multipliers?.[hand.seat];
  const stake = hand.seat === showdown.banker ? words.banker : multiplier && `×${multiplier}`;
  const fault = hand.forfeit ? words.forfeit : hand.foul && words.foul;
  const forNaturals = gained(showdown, hand.seat, "natural");
  const rows = rowsAsShown(hand);
  const extras = extrasOf(showdown, hand.seat);
  const feat = ["home_run", "shot"].find((item) => payersOf(showdown, hand.seat, item).length > 0);
  return (
    <li>
      <p>
        {seat && <SeatName table={table} seat={seat} />}
        {stake && <span class="tag staked">{stake}</span>}
        {fault && turned > 0 && <span class="tag warm">{fault}</span>}
        {feat && turned === stepCount && <span class="tag warm feat">{named(words.feats, feat)}</span>}
        {turned === stepCount && (hand.natural || forNaturals !== 0) && (
          <span class="part for-naturals">
            {hand.natural ? <span class="tag warm">{named(words.naturals, hand.natural)}</span> : words.toNatural}
            <WonAndPaid showdown={showdown} seat={hand.seat} item="natural" />
          </span>
        )}
        <span class="sum">
          {words.inAll} <Points points={hand.points - toCome(showdown, hand.seat, turned)} />
        </span>
      </p>
      {rowIds.map((row, step) => (
        <div class={classes(step < turned ? "part" : "face-down", earnedBonus(showdown, hand.seat, row) && "bonus")}>
          <span class="unseen">{words.rows[row]}</span>
          <CardRow cards={rows[row]} horse={hand.horse} />
          {!hand.natural && (
            <span class="kind">
              {named(words.kinds, hand.kinds[row])} <Points points={gained(showdown, hand.seat, row)} />
            </span>
          )}
        </div>
      ))}
      {extras.length > 0 && (
        <p class={classes("extras", turned === stepCount ? "part" : "face-down")}>
          {extras.map((item) => (
            <span>
              {named(words.extras, item)}
              <WonAndPaid showdown={showdown} seat={hand.seat} item={item} />
            </span>
          ))}
        </p>
      )}
    </li>
  );
}

/** The bonuses, shots and horse of a showdown, in words. */
function highlights(table: ThirteenTable, showdown: Showdown): string[] {
  const words = thirteenWords();
  return showdown.seats.flatMap(({ seat, kinds, horse }) => {
    const who = nameAt(table, seat);
    const shot = payersOf(showdown, seat, "shot").map((payer) => nameAt(table, payer));
    const lines = rowIds
      .filter((row) => earnedBonus(showdown, seat, row))
      .map((row) => words.earnsBonus(who, words.rows[row], named(words.kinds, kinds[row])));
    if (payersOf(showdown, seat, "home_run").length > 0) lines.push(words.homeRun(who));
    else if (shot.length > 0) lines.push(words.shoots(who, shot));
    if (horse) lines.push(words.holdsHorse(who, cardName(horse)));
    return lines;
  });
}

/** Every seat's rows, each with what it won or paid, and their sum. */
export function ShowdownPanel({ table, turned = stepCount }: { table: ThirteenTable; turned?: number }) {
  const words = thirteenWords();
  const { showdown } = table.state;
  if (!showdown) return null;
  const { hand, banker = null, seats } = showdown;
  return (
    <details key={hand} class="panel showdown" open>
      <summary>
        {words.showdown(hand)} {banker !== null && <small>{words.bankerIs(nameAt(table, banker))}</small>}
      </summary>
      <div class="row-names" aria-hidden="true">
        {rowIds.map((row) => (
          <span>{words.rows[row]}</span>
        ))}
      </div>
      <ol>
        {seats.map((shown) => (
          <Shown table={table} showdown={showdown} hand={shown} turned={turned} />
        ))}
      </ol>
      <div class="highlights" aria-live="polite">
        {turned === stepCount && highlights(table, showdown).map((line) => <p class="part">{line}</p>)}
      </div>
      {turned === stepCount && <Debts table={table} showdown={showdown} />}
    </details>
  );
}
