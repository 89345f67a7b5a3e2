// One table, for somebody who has no name here: the console's "Watch" leads to it.

import { TableContext, useTableSession } from "../app/table/table-session";
import { causeOf } from "../app/toasts";
import { t } from "../i18n/language";
import { Company } from "../screens/table/lobby";
import { sceneAt } from "../screens/table/scene";
import { Standings } from "../screens/table/standings";
import { Notice, Page, Waiting } from "../ui";
import type { Snapshots } from "./snapshots";

function TableView() {
  const tableSession = useTableSession();
  const { table, view } = tableSession;
  if (table.result) {
    return (
      <div class="panel medium result">
        <Standings table={table} />
      </div>
    );
  }
  if (table.seating === "open") return <Company table={table} />;
  return <view.Play table={table} scene={sceneAt(tableSession)} />;
}

export function OnlookerScreen({ snapshots }: { snapshots: Snapshots }) {
  const trouble = snapshots.trouble.value;
  const tableSession = snapshots.isGone ? null : snapshots.tableSession.value;
  return (
    <Page title={trouble && tableSession ? t().link.reconnecting : t().table.watching} class="at-table" lead={null}>
      {tableSession && (
        <TableContext.Provider value={tableSession}>
          <TableView />
        </TableContext.Provider>
      )}
      {!tableSession && (trouble ? <Notice animal="rabbit" alert={causeOf(trouble)} /> : <Waiting />)}
    </Page>
  );
}
