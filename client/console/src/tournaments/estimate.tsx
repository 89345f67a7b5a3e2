import type { Schemas } from "../api/client";
import { sentences } from "../shared";
import { planWords } from "./plan-words";

export function Estimate({ of, timedBreaks }: { of: Schemas["TournamentEstimate"]; timedBreaks: boolean }) {
  const words = planWords();
  const { entrants, rounds, tables, duration_ms } = of;
  if (rounds === 0) return <p class="estimate">{words.tooFew}</p>;
  return (
    <div class="estimate">
      <b>{words.estimate(entrants, rounds, Math.ceil(duration_ms / 60_000))}</b>
      {rounds > 1 && (
        <p class="aside">{sentences(words.tablesByRound(tables.join(" → ")), !timedBreaks && words.plusBreaks)}</p>
      )}
    </div>
  );
}
