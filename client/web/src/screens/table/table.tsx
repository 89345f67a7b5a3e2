import { isPlaying, type Table } from "@weiqian/sdk/internal";
import { session } from "../../app/session";
import { TableContext, useTableSession, type TableSession } from "../../app/table/table-session";
import { gameName } from "../../games/registry";
import { t } from "../../i18n/language";
import { tournamentWords } from "../../i18n/tournament";
import { Icon, Page } from "../../ui";
import { LeaveButton } from "./leaving";
import { Lobby } from "./lobby";
import { GameOver } from "./result";
import { sceneAt } from "./scene";
import { Forfeited } from "./unseated";
import { WatchLinkButton } from "./watch-link";

function TableView() {
  const tableSession = useTableSession();
  const { pacer, view } = tableSession;
  const table = pacer.shown.value;
  if (table.result && !pacer.lingering.value) return <GameOver table={table} />;
  if (table.seating === "open" && !table.result) return <Lobby table={table} />;
  if (!table.result && table.you.length > 0 && !isPlaying(table)) return <Forfeited table={table} />;
  return <view.Play table={table} scene={sceneAt(tableSession)} />;
}

function titleOf({ you, game, tournament, round }: Table): string {
  const news = tournament && session.entries.of(tournament);
  if (you.length === 0) return t().table.watching;
  if (round === undefined) return gameName(game);
  return news && news.final && news.round === round ? tournamentWords().final : tournamentWords().round(round);
}

export function TableScreen({ tableSession }: { tableSession: TableSession }) {
  const { table, clock, view } = tableSession;
  const rulesLink = (
    <a class="icon-button" href={`#rules/${table.game}`} aria-label={t().rules.title} title={t().rules.title}>
      <Icon name="book" />
    </a>
  );
  return (
    <Page
      title={titleOf(table)}
      class="at-table"
      lead={rulesLink}
      action={
        <>
          {table.seating === "closed" && !table.result && <WatchLinkButton table={table.table} />}
          <LeaveButton table={table} />
        </>
      }
      alert={clock.running && view.isMyTurn?.(tableSession) && t().table.yourTurn}
    >
      <TableContext.Provider value={tableSession}>
        <TableView />
      </TableContext.Provider>
    </Page>
  );
}
