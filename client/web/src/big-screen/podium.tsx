import { useLayoutEffect } from "preact/hooks";
import type { TournamentProgress, TournamentStanding } from "@weiqian/sdk/backend";
import { tournamentWords } from "../i18n/tournament";
import { effects, playEffect } from "../sound/effects";
import { classes, Icon, Portrait } from "../ui";
import { Leaders } from "./leaders";

const longestLargeName = 14;
const petals = Array.from({ length: 24 }, (_, petal) => <i style={{ "--petal": petal, "--lag": (petal * 7) % 11 }} />);

export function Podium({ progress, leaders }: { progress: TournamentProgress; leaders: TournamentStanding[] }) {
  const words = tournamentWords();
  const { champions, format } = progress;
  useLayoutEffect(() => playEffect(effects.fanfare), []);
  return (
    <>
      <div class="confetti" aria-hidden="true">
        {petals}
      </div>
      <section class="podium">
        <Portrait animal="lion" />
        <h2>
          <Icon name="crown" />
          {champions.length > 0 ? words.champions(champions.length) : words.ended}
        </h2>
        <p class={classes("champion", champions.join("").length > longestLargeName && "lengthy")}>
          {champions.map((name) => (
            <bdi>{name}</bdi>
          ))}
        </p>
      </section>
      <section class="panel side">
        <h2>{words.standings}</h2>
        <Leaders leaders={leaders} swiss={format === "swiss"} />
      </section>
    </>
  );
}
