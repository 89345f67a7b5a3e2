import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Game, RulesMessage } from "@weiqian/sdk";
import { rulesOf } from "../../app/table/rule-books";
import { session } from "../../app/session";
import { t } from "../../i18n/language";
import { BackLink, Loading, Page } from "../../ui";
import { GameTabs } from "../game-tabs";
import { Seconds } from "../table/scene";
import { RuleBook } from "./book";

/** The rule book is the server's own, so it tells of the ruleset really in play. */
export function RulesScreen({ game }: { game: Game }) {
  const { connection, table: live, tableSession } = session;
  const table = live?.game === game ? live : undefined;
  const myTurn = tableSession.value?.view.isMyTurn?.(tableSession.value);
  // After a reload the table may come later than the first book, which stays up so that the reader keeps their place.
  const shown = useRef<ComponentChildren>(null);
  const show = (rules: RulesMessage) =>
    (shown.current = <RuleBook rules={rules} table={table?.ruleset.hash === rules.ruleset.hash ? table : undefined} />);
  return (
    <Page title={t().rules.title}>
      <GameTabs page="rules" current={game} />
      <Loading
        key={table?.table}
        meanwhile={shown.current}
        load={() => (table ? rulesOf(table) : connection.request({ type: "rules", game }))}
      >
        {show}
      </Loading>
      {tableSession.value && (
        <div class="action-bar">
          <BackLink class="button primary throw">
            <span>{myTurn ? t().table.yourTurn : t().rules.backToTable}</span>
            <Seconds clock={tableSession.value.clock} />
          </BackLink>
        </div>
      )}
    </Page>
  );
}
