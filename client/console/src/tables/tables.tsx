import { api, bodyOf, type Schemas } from "../api/client";
import { gameName, withGames } from "../api/games";
import { t } from "../shared";
import { ago, listOf, wordFor } from "../ui/format";
import { Search } from "../ui/inputs";
import { LiveList } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Row } from "../ui/parts";
import { tableWords } from "./words";

type Table = Schemas["LiveTable"];

export const peopleAt = ({ seats }: Table): string => listOf(seats.filter(({ bot }) => !bot).map(({ name }) => name));

export const kindOf = ({ tournament, mode }: Table) =>
  tournament ? tableWords().ofTournament : wordFor(t().modes, mode);

/** What staff know a table by: its code, or else its people. */
export const nameOf = (table: Table): string => table.code ?? (peopleAt(table) || tableWords().one);

export function TableBadge({ of: { stuck, status } }: { of: Table }) {
  const words = tableWords();
  if (stuck) return <Badge tone="bad">{words.stuck}</Badge>;
  return <Badge tone={status === "playing" ? "good" : undefined}>{words.statuses[status]}</Badge>;
}

export function TablesPage() {
  const words = tableWords();
  const find = (q: string) => (cursor?: string) =>
    withGames(bodyOf(api.GET("/api/v1/admin/tables", { params: { query: { q: q || undefined, cursor } } })));
  return (
    <Page title={words.title}>
      <Search label={words.find}>
        {(query) => (
          <LiveList key={query} name="tables" load={find(query)} empty={query ? words.notFound : words.none}>
            {(table) => (
              <Row
                key={table.id}
                href={`#tables/${table.id}`}
                title={nameOf(table)}
                badges={<TableBadge of={table} />}
                text={table.code ? peopleAt(table) : undefined}
                details={[gameName(table.game), kindOf(table), ago(table.opened_at)]}
              />
            )}
          </LiveList>
        )}
      </Search>
    </Page>
  );
}
