import type { TournamentStanding } from "@weiqian/sdk/backend";
import { pointsText } from "../i18n/tournament";

/** The top of the standings. As many show as there is room for. */
export function Leaders({ leaders, swiss }: { leaders: TournamentStanding[]; swiss: boolean }) {
  return (
    <ol class="leaders">
      {leaders.map(({ rank, player, name, score }) => (
        <li key={player}>
          <span class={`rank rank-${rank}`}>{rank}</span>
          <bdi>{name}</bdi>
          {swiss && <b>{pointsText(score)}</b>}
        </li>
      ))}
    </ol>
  );
}
