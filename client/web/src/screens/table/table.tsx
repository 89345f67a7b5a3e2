import { isPlaying } from "@weiqian/sdk/internal";
import { TableContext, useTableSession, type TableSession } from "../../app/table/table-session";
import { gameName } from "../../games/registry";
import { t } from "../../i18n/language";
import { Icon, Page } from "../../ui";
import { LeaveButton } from "./leaving";
import { Lobby } from "./lobby";
import { GameOver } from "./result";
import { Forfeited } from "./unseated";
import { WatchLinkButton } from "./watch-link";

function TableView() {
  const { pacer, emotes, view, log } = useTableSession();
  const table = pacer.shown.value;
  if (table.result && !pacer.lingering.value) return <GameOver table={table} />;
  if (table.seating === "open" && !table.result) return <Lobby table={table} />;
  if (!table.result && table.you.length > 0 && !isPlaying(table)) return <Forfeited table={table} />;
  const { recent, moving, fresh } = pacer;
  const scene = {
    recent: recent.value,
    log: Object.values(log.events.value),
    moving: moving.value,
    fresh: fresh.value,
    emotes: emotes.value,
  };
  return <view.Play table={table} scene={scene} />;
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
      title={table.you.length === 0 ? t().table.watching : gameName(table.game)}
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
