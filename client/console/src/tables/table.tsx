import { useSignal } from "@preact/signals";
import { api, bodyOf, type Schemas } from "../api/client";
import { gameName, games, withGames } from "../api/games";
import { playersLink, withPlayersSite } from "../api/players-site";
import { replaceRouteLater, seatName, Stepper, toast } from "../shared";
import { tournamentWords } from "../tournaments/words";
import { Ask } from "../ui/actions";
import { ago, duration, listOf } from "../ui/format";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Card, Facts, Note, OutsideLink, Row } from "../ui/parts";
import { kindOf, nameOf, peopleAt, TableBadge } from "./tables";
import { tableWords } from "./words";

type Table = Schemas["LiveTable"];

const accepted = 202;

function Start({ table }: { table: Table }) {
  const words = tableWords();
  const range = games.value.find(({ id }) => id === table.game)?.modes.private;
  // Only a table with a code has seats to fill.
  const room = (seats = 0) => (table.code ? Math.max(0, seats - table.seats.length) : 0);
  const [least, most] = [room(range?.min_seats), room(range?.max_seats)];
  const chosen = useSignal(0);
  const bots = Math.min(most, Math.max(least, chosen.value));
  async function start(): Promise<void> {
    const { response } = await api.POST("/api/v1/admin/tables/{table}/start", {
      params: { path: { table: table.id } },
      body: { bots },
    });
    if (response.status === accepted) toast(words.ordered);
  }
  return (
    <Ask look="primary" label={words.start} question={words.startQuestion(nameOf(table))} send={start}>
      <p>{words.startMeans}</p>
      {most > 0 && (
        <Stepper label={words.bots} value={bots} least={least} most={most} onChange={(bots) => (chosen.value = bots)} />
      )}
    </Ask>
  );
}

/** A tournament's table ends with the scores as they stand, so that its round has a result. */
function End({ table }: { table: Table }) {
  const words = tableWords();
  const byScores = table.tournament !== null && table.stuck?.cause !== "unplayable";
  async function end(): Promise<void> {
    const moveOn = replaceRouteLater();
    const route = byScores ? "/api/v1/tables/{table}/end" : "/api/v1/admin/tables/{table}/end";
    const { response } = await api.POST(route, { params: { path: { table: table.id } } });
    toast(response.status === accepted ? words.ordered : words.ended);
    moveOn("tables");
  }
  return (
    <Ask danger label={words.end} question={words.endQuestion(nameOf(table))} send={end}>
      <p>{(byScores ? tournamentWords().endTableMeans : words.endMeans)(peopleAt(table))}</p>
    </Ask>
  );
}

function WhyStuck({ table: { seats }, stuck }: { table: Table; stuck: Schemas["Stuck"] }) {
  const words = tableWords();
  const awaited = seats.filter(({ seat }) => stuck.waiting_for.includes(seat)).map(({ name }) => name);
  const title = stuck.since ? words.stuckSince(duration(Date.now() - Date.parse(stuck.since))) : words.stuck;
  return (
    <Note tone="bad" title={title}>
      <p>{words.causes[stuck.cause](listOf(awaited))}</p>
    </Note>
  );
}

function Seats({ seats, stuck }: Table) {
  const words = tableWords();
  const rows = seats.map(({ seat, player, name, bot, left, connected }) => (
    <Row
      key={seat}
      href={player ? `#people/${player}` : undefined}
      title={seatName({ name, bot })}
      badges={stuck?.waiting_for.includes(seat) && <Badge tone="warning">{words.awaited}</Badge>}
      details={[bot ? words.bot : left ? words.left : connected === false && words.away]}
    />
  ));
  return (
    <Card title={words.seats}>
      <ul class="rows">{rows}</ul>
    </Card>
  );
}

function Summary({ table }: { table: Table }) {
  const words = tableWords();
  const { id, status, stuck, tournament, idle_ms } = table;
  return (
    <Card>
      <h2>
        <bdi>{nameOf(table)}</bdi> <TableBadge of={table} />
      </h2>
      {stuck && <WhyStuck table={table} stuck={stuck} />}
      <Facts
        facts={[
          [words.game, gameName(table.game)],
          [words.kind, tournament ? <a href={`#tournaments/${tournament}`}>{words.seeTournament}</a> : kindOf(table)],
          [words.opened, ago(table.opened_at)],
          [words.lastMove, idle_ms !== null && ago(new Date(Date.now() - idle_ms).toISOString())],
          [words.server, table.node],
        ]}
      />
      <div class="buttons">
        {status === "waiting" && <Start table={table} />}
        {status !== "set_aside" && <OutsideLink label={words.watch} href={playersLink(`view/${id}`)} />}
        <End table={table} />
      </div>
    </Card>
  );
}

export function TablePage({ table }: { table: string }) {
  const load = () =>
    withPlayersSite(withGames(bodyOf(api.GET("/api/v1/admin/tables/{table}", { params: { path: { table } } }))));
  return (
    <Page title={tableWords().one} parent="tables">
      <LiveView load={load}>
        {(found) => (
          <>
            <Summary table={found} />
            <Seats {...found} />
          </>
        )}
      </LiveView>
    </Page>
  );
}
