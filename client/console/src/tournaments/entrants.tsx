import { isRunning } from "@weiqian/sdk/internal";
import { api, bodyOf, type Schemas } from "../api/client";
import { Rename } from "../people/rename";
import { allEntries, pageSize, saveSheet } from "../records/sheet";
import { count, nameAmong, toldApart } from "../shared";
import { Act, Ask } from "../ui/actions";
import { wordFor } from "../ui/format";
import { Search } from "../ui/inputs";
import { LiveList } from "../ui/live-view";
import { Badge, Row } from "../ui/parts";
import { tournamentWords } from "./words";

type Progress = Schemas["TournamentProgress"];
type Entrant = Schemas["Entrant"];

const limit = 50;

function EntrantRow({ of, entrant, listed }: { of: Progress; entrant: Entrant; listed: Entrant[] }) {
  const { player, status } = entrant;
  const name = nameAmong(entrant, listed);
  const words = tournamentWords();
  const { tournament } = of;
  const params = { path: { tournament, player } };
  const rename = (name: string) =>
    api.POST("/api/v1/tournaments/{tournament}/entrants/{player}/rename", { params, body: { name } });
  const remove = () => api.DELETE("/api/v1/tournaments/{tournament}/entrants/{player}", { params });
  const readmit = () =>
    api.POST("/api/v1/tournaments/{tournament}/entrants", { params, body: { players: [{ id: player }] } });
  return (
    <Row title={name} details={[wordFor(words.entrantStatuses, status)]}>
      <Rename name={entrant.name} send={rename} />
      {status === "removed" && of.status === "open" && <Act label={words.readmit} act={readmit} />}
      {status !== "removed" && isRunning(of) && (
        <Ask danger label={words.removeEntrant} question={words.removeQuestion(name)} send={remove}>
          <p>{words.removeMeans}</p>
        </Ask>
      )}
    </Row>
  );
}

export function Entrants({ of }: { of: Progress }) {
  const words = tournamentWords();
  const path = { tournament: of.tournament };
  const find = (q: string) => (cursor?: string) =>
    bodyOf(
      api.GET("/api/v1/tournaments/{tournament}/entrants", {
        params: { path, query: { q: q || undefined, limit, cursor } },
      }),
    );
  return (
    <Search label={words.findEntrant}>
      {(query) => (
        <LiveList key={query} name="entrants" load={find(query)} empty={query ? words.noSuchEntrant : words.noEntrants}>
          {(entrant, listed) => <EntrantRow key={entrant.player} of={of} entrant={entrant} listed={listed} />}
        </LiveList>
      )}
    </Search>
  );
}

export function Standings({ of }: { of: Progress }) {
  const words = tournamentWords();
  const route = "/api/v1/tournaments/{tournament}/standings";
  const path = { tournament: of.tournament };
  const byPoints = of.format === "swiss";
  const pagesOf = (limit: number) => (cursor?: string) =>
    bodyOf(api.GET(route, { params: { path, query: { limit, cursor } } }));
  async function download(): Promise<void> {
    const rows = toldApart(await allEntries(pagesOf(pageSize))).map(({ rank, name, score, round, status }) => [
      rank,
      name,
      byPoints ? score : round,
      wordFor(words.entrantStatuses, status) ?? status,
    ]);
    saveSheet(words.standingsFile(of.name), [words.standingsHeadings(byPoints), ...rows]);
  }
  if (of.round === 0) return <p class="empty">{words.noStandings}</p>;
  return (
    <>
      {isRunning(of) && <p class="aside">{words.soFar}</p>}
      <Act label={words.exportStandings} act={download} />
      <LiveList name="standings" load={pagesOf(limit)} empty={words.noEntrants}>
        {({ player, name, rank, score, round }, listed) => (
          <Row
            key={player}
            title={nameAmong({ player, name }, listed)}
            details={[byPoints ? words.points(count(score)) : words.reached(round)]}
          >
            <Badge tone={rank === 1 && of.status === "over" ? "good" : undefined}>{words.rank(rank)}</Badge>
          </Row>
        )}
      </LiveList>
    </>
  );
}
