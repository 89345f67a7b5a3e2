import type { TournamentStanding } from "@weiqian/sdk/backend";
import { toldApart } from "../../app/namesakes";
import { getProgress, getStandings } from "../../app/public-api";
import { session } from "../../app/session";
import { pointsText, tiebreakText, tournamentWords } from "../../i18n/tournament";
import { classes, Figures, Loading, Notice, Page, Paged } from "../../ui";

const pageSize = 50;

function Places({ entries, swiss }: { entries: TournamentStanding[]; swiss: boolean }) {
  const words = tournamentWords();
  return (
    <Figures columns={[words.player, ...(swiss ? [words.points, words.tiebreak] : [words.reached])]}>
      {toldApart(entries).map(({ rank, player, name, score, round, tiebreak = 0 }) => (
        <tr key={player} class={classes(player === session.player.value?.id && "mine")}>
          <th scope="row">
            <span class="ranked">
              <span class={`rank rank-${rank}`}>{rank}</span>
              <bdi>{name}</bdi>
            </span>
          </th>
          <td>{swiss ? pointsText(score) : round}</td>
          {swiss && <td>{tiebreakText(tiebreak)}</td>}
        </tr>
      ))}
    </Figures>
  );
}

export function StandingsScreen({ tournament }: { tournament: string }) {
  const words = tournamentWords();
  const empty = (
    <Notice animal="chick">
      <p>{words.nobodyYet}</p>
    </Notice>
  );
  return (
    <Page title={words.standings}>
      <Loading load={() => getProgress(tournament)}>
        {({ name, format }) => (
          <Paged load={(cursor) => getStandings(tournament, pageSize, cursor)} empty={empty}>
            {(entries) => (
              <div class="panel medium">
                <h2 class="centred">{name}</h2>
                <Places entries={entries} swiss={format === "swiss"} />
                {format === "swiss" && <p class="aside">{words.tiebreakMeans}</p>}
              </div>
            )}
          </Paged>
        )}
      </Loading>
    </Page>
  );
}
