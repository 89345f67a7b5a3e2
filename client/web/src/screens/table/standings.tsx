import type { Placing, Result, Table } from "@weiqian/sdk";
import { champions, outcomeText } from "../../app/table/narration";
import { endingName, scoreText, viewOf } from "../../games/registry";
import { t } from "../../i18n/language";
import { autofocus, classes, Icon, Portrait } from "../../ui";
import { SeatName } from "./scene";

function headline(table: Table, result: Result): string {
  const mine = table.mode === "local" ? undefined : result.standings.find(({ seat }) => table.you.includes(seat));
  const crowned = champions(result);
  const sharesCrown = mine !== undefined && crowned.length > 1 && crowned.includes(mine.seat);
  // In a tournament, winning by the game's own measure is not what takes a player on.
  return mine?.won && !sharesCrown && !table.tournament ? t().result.youWon : outcomeText(table, result);
}

/** How the game ended, unless it simply ran its course, and what it took to win. */
function howItEnded(table: Table, { reason, leader }: Result): string {
  // "The others left" is true only for the one who stayed.
  if (reason === "last_seat" && !table.you.some((seat) => seat === leader)) return t().result.oneLeft;
  const rule = !table.tournament && viewOf(table.game).winningRule?.(table, reason);
  if (reason === "finished" && rule) return rule;
  return [endingName(table.game, reason), rule].filter(Boolean).join(" · ");
}

function Place({ table, placing, best, crowned }: { table: Table; placing: Placing; best: number; crowned: boolean }) {
  const words = t().result;
  const { seat, rank, score, won } = placing;
  const holder = table.seats[seat];
  return (
    <li
      class={classes(table.mode !== "local" && table.you.includes(seat) && "mine")}
      style={{ "--share": Math.max(0, score) / best }}
    >
      <span class={classes("rank", (crowned || rank > 1) && `rank-${rank}`)}>{rank}</span>
      {holder && <SeatName table={table} seat={holder} />}
      {crowned && (
        <span class="leader" role="img" aria-label={words.leader}>
          <Icon name="crown" />
        </span>
      )}
      <b>{scoreText(table.game, score)}</b>
      {!table.tournament && <span class={classes("stamp", won && "won")}>{won ? words.won : words.lost}</span>}
    </li>
  );
}

export function Standings({ table }: { table: Table }) {
  const { result } = table;
  if (!result) return null;
  const placings = [...result.standings].sort((a, b) => a.rank - b.rank);
  const crowned = champions(result);
  const best = Math.max(1, ...placings.map(({ score }) => score));
  return (
    <>
      <Portrait animal={crowned.length === 0 ? "musk_deer" : "lion"} />
      <h2 ref={table.you.length > 0 && !table.tournament ? autofocus : undefined} class="centred" tabIndex={-1}>
        {headline(table, result)}
      </h2>
      {placings.length > 0 && (
        <>
          <p class="aside centred">{howItEnded(table, result)}</p>
          <ol class="standings" aria-label={t().result.standings}>
            {placings.map((placing) => (
              <Place table={table} placing={placing} best={best} crowned={crowned.includes(placing.seat)} />
            ))}
          </ol>
        </>
      )}
    </>
  );
}
