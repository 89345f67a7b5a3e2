import { api, type Schemas } from "../api/client";
import { playersLink } from "../api/players-site";
import { toldApart } from "../shared";
import { Ask } from "../ui/actions";
import { listOf } from "../ui/format";
import { Badge, Card, OutsideLink, Row } from "../ui/parts";
import { tournamentWords } from "./words";

const namesOf = (seats: Schemas["TournamentSeat"][]): string => listOf(seats.map(({ name }) => name));

function TableRow({ table, number, playing, players, knockout }: Schemas["TournamentTable"] & { knockout: boolean }) {
  const words = tournamentWords();
  const awaited = namesOf(players.filter(({ awaited }) => awaited));
  const advanced = namesOf(players.filter(({ advanced }) => advanced));
  const end = () => api.POST("/api/v1/tables/{table}/end", { params: { path: { table } } });
  return (
    <Row
      title={words.table(number)}
      badges={playing ? <Badge tone="warning">{words.stillPlaying}</Badge> : <Badge>{words.tableDone}</Badge>}
      text={playing ? awaited && words.awaiting(awaited) : advanced && words.wentOn(advanced)}
      details={[namesOf(players)]}
    >
      {playing && (
        <>
          <OutsideLink label={words.watch} href={playersLink(`view/${table}`)} />
          <Ask danger label={words.endTable} question={words.endTableQuestion(number)} send={end}>
            <p>{words.endTableMeans(namesOf(players))}</p>
            {knockout && <p>{words.tiesByLot}</p>}
          </Ask>
        </>
      )}
    </Row>
  );
}

/** The server puts those that still play first, so the slow ones come to the top as a round goes on. */
export function RoundTables(of: Schemas["TournamentProgress"]) {
  const { tables, tables_drawn, tables_playing, byes_drawn } = of;
  const knockout = of.format === "knockout";
  const words = tournamentWords();
  const seated = tables.flatMap(({ players }) => players);
  return (
    <Card title={words.tables} about={words.tablesAbout(tables_drawn - tables_playing, tables_drawn)}>
      <ul class="rows">
        {tables.map((table) => (
          <TableRow key={table.table} {...table} knockout={knockout} players={toldApart(table.players, seated)} />
        ))}
      </ul>
      {tables_drawn > tables.length && <p class="aside">{words.firstTables(tables.length)}</p>}
      {byes_drawn > 0 && <p class="aside">{words.byes(byes_drawn, knockout)}</p>}
    </Card>
  );
}
