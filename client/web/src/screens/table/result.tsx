import type { StatsMessage, Table } from "@weiqian/sdk";
import { session } from "../../app/session";
import { useTableSession } from "../../app/table/table-session";
import { percent, sentences, t } from "../../i18n/language";
import { tournamentWords } from "../../i18n/tournament";
import { Button } from "../../ui";
import { EntryAtTable } from "../tournament/status";
import { FairnessNote } from "./fairness";
import { RematchButton, RematchPrompt } from "./rematch";
import { Standings } from "./standings";

/** The way from a table: to its tournament if the player is in that, and otherwise home. */
export function HomeButton() {
  const tournament = session.entries.at(session.table);
  const label = tournament ? tournamentWords().title : t().home.title;
  return <Button label={label} onClick={() => session.leaveTable()} />;
}

function WinRate({ table, stats }: { table: Table; stats: StatsMessage | null }) {
  const words = t().result;
  if (!stats || table.tournament || (stats.games === 0 && !table.ranked)) return null;
  return (
    <p class="win-rate">
      {t().totals.winRate} <b>{percent(stats.win_rate)}</b>
      <span class="aside">{sentences(words.record(stats.wins, stats.games), !table.ranked && words.notCounted)}</span>
    </p>
  );
}

export function GameOver({ table }: { table: Table }) {
  const tableSession = useTableSession();
  const { view } = tableSession;
  const amongFriends = table.seats.some(({ host }) => host);
  // By the player's id, since one who forfeited may be here as a spectator.
  const mayRematch =
    !table.tournament &&
    !session.entries.contending &&
    table.seats.some(({ player, left }) => player === session.player.value?.id && (!left || amongFriends));
  return (
    <>
      {table.tournament && <EntryAtTable tournament={table.tournament} />}
      <div class="panel medium result">
        <Standings table={table} />
        {tableSession.departure.value === "idle" && <p class="centred">{t().unseated.timedOut}</p>}
        <WinRate table={table} stats={tableSession.stats.value} />
        <FairnessNote table={table} verdict={tableSession.verdict.value} />
      </div>
      {view.Epilogue && (
        <div class="medium">
          <view.Epilogue table={table} />
        </div>
      )}
      <div class="action-bar">
        <div class="move">
          <RematchPrompt table={table.table} />
          <HomeButton />
          {table.entropy && <Button label={t().replay.title} href={`#replay/${table.table}`} />}
          {mayRematch && <RematchButton table={table.table} />}
        </div>
      </div>
    </>
  );
}
