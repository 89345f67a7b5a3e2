import { isRunning } from "@weiqian/sdk/internal";
import { api, bodyOf, type Schemas } from "../api/client";
import { gameName, withGames } from "../api/games";
import { Button, dateAndTime } from "../shared";
import { wordFor } from "../ui/format";
import { LiveList } from "../ui/live-view";
import { Page } from "../ui/page";
import { Badge, Row } from "../ui/parts";
import { tournamentWords } from "./words";

type Summary = Schemas["TournamentSummary"];

export function StatusBadge({ of }: { of: Summary }) {
  return <Badge tone={isRunning(of) ? "good" : undefined}>{wordFor(tournamentWords().statuses, of.status)}</Badge>;
}

export function TournamentsPage() {
  const words = tournamentWords();
  const load = (cursor?: string) =>
    withGames(bodyOf(api.GET("/api/v1/tournaments", { params: { query: { cursor } } })));
  return (
    <Page title={words.title}>
      <Button look="primary" label={words.create} href="#tournaments/new" />
      <LiveList name="tournaments" load={load} empty={words.none}>
        {(summary) => (
          <Row
            key={summary.tournament}
            href={`#tournaments/${summary.tournament}`}
            title={summary.name}
            badges={<StatusBadge of={summary} />}
            details={[gameName(summary.game), words.people(summary.entrants), dateAndTime(summary.created_at)]}
          />
        )}
      </LiveList>
    </Page>
  );
}
