import { api, bodyOf, type Schemas } from "../api/client";
import { dateAndTime } from "../shared";
import { ago } from "../ui/format";
import { Search } from "../ui/inputs";
import { LiveList } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Row, Tabs } from "../ui/parts";
import { peopleWords } from "./words";

type Person = Schemas["Person"];

export function Presence({ of: { ban, online } }: { of: Person }) {
  const words = peopleWords();
  if (ban) return <Badge tone="bad">{words.banned}</Badge>;
  return online ? <Badge tone="good">{words.online}</Badge> : null;
}

/** Many people share a name, so each row has what tells them apart. */
function personRow(person: Person) {
  const words = peopleWords();
  const { id, name, username, kind, table, seen_at, online } = person;
  const details = [
    username ? words.usernameIs(username) : words.kinds[kind],
    table && words.atTable(table.code),
    !online && words.seen(ago(seen_at)),
  ];
  return <Row key={id} href={`#people/${id}`} title={name} badges={<Presence of={person} />} details={details} />;
}

export const banDetails = (ban: Person["ban"]) => [
  ban?.at && dateAndTime(ban.at),
  ban?.by && peopleWords().bannedBy(ban.by),
  ban?.note,
];

export function PeoplePage({ tab }: { tab: "" | "banned" }) {
  const words = peopleWords();
  const find = (q: string) => (cursor?: string) =>
    bodyOf(api.GET("/api/v1/admin/players", { params: { query: { q: q || undefined, cursor } } }));
  const bans = (cursor?: string) => bodyOf(api.GET("/api/v1/admin/bans", { params: { query: { cursor } } }));
  return (
    <Page title={words.title}>
      <Tabs under="people" label={words.title} tabs={words.tabs} shown={tab} />
      {tab === "banned" ? (
        <LiveList name="bans" load={bans} empty={words.noBans}>
          {({ id, name, ban }) => <Row key={id} href={`#people/${id}`} title={name} details={banDetails(ban)} />}
        </LiveList>
      ) : (
        <Search label={words.find}>
          {(query) => (
            <LiveList key={query} name="people" load={find(query)} empty={query ? words.notFound : words.nobody}>
              {personRow}
            </LiveList>
          )}
        </Search>
      )}
    </Page>
  );
}
