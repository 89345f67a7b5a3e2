import type { TournamentStanding } from "@weiqian/sdk/backend";
import { pointsText, tiebreakText, tournamentWords } from "../i18n/tournament";

/** The top of the standings. As many show as there is room for. */
export function Leaders({ leaders, swiss }: { leaders: TournamentStanding[]; swiss: boolean }) {
  const isParted = ({ rank, score }: TournamentStanding) =>
    leaders.some((other) => other.score === score && other.rank !== rank);
  return (
    <ol class="leaders">
      {leaders.map((leader) => (
        <li key={leader.player}>
          <span class={`rank rank-${leader.rank}`}>{leader.rank}</span>
          <bdi>{leader.name}</bdi>
          {swiss && isParted(leader) && (
            <small>
              {tournamentWords().tiebreak}
              <br />
              {tiebreakText(leader.tiebreak ?? 0)}
            </small>
          )}
          {swiss && <b>{pointsText(leader.score)}</b>}
        </li>
      ))}
    </ol>
  );
}
