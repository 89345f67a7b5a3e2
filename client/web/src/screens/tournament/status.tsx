// What an entrant's phone says is happening.

import { useLayoutEffect } from "preact/hooks";
import { isEntered, type TournamentMessage } from "@weiqian/sdk/internal";
import { session } from "../../app/session";
import { fenced } from "../../app/table/narration";
import { count, t } from "../../i18n/language";
import { minutesAndSeconds, pointsText, stageName, tournamentWords } from "../../i18n/tournament";
import { Button, Icon, Portrait } from "../../ui";
import { LastGame } from "./last-game";

interface Situation {
  animal: string;
  headline: string;
  detail?: string;
}

function endOf({ entrants, you: { rank } }: TournamentMessage): Situation {
  const words = tournamentWords();
  if (rank === 1) return { animal: "lion", headline: words.youAreChampion };
  return { animal: "red_deer", headline: rank === null ? words.ended : words.finalPlace(rank, entrants) };
}

function situationOf(news: TournamentMessage): Situation {
  const words = tournamentWords();
  const { status, format, you } = news;
  if (you.status === "removed") return { animal: "dog", headline: words.removed };
  if (status === "cancelled") return { animal: "musk_deer", headline: words.cancelled };
  if (status === "over") return endOf(news);
  switch (you.status) {
    case "withdrawn":
      return { animal: "musk_deer", headline: words.withdrawn };
    case "playing": {
      // The table's own result comes a moment before the tournament has counted it.
      const counting = you.table === session.table?.table && session.table.result;
      if (!counting && session.entries.hasForfeited(news))
        return { animal: "musk_deer", headline: words.forfeited, detail: words.forfeitedMeans };
      return { animal: "tiger", headline: counting ? words.counting : words.atTable };
    }
    case "bye":
      return { animal: "rabbit", headline: words.bye, detail: format === "swiss" ? words.byeScores : words.byeGoesOn };
    case "through":
      return { animal: "tiger", headline: words.through, detail: words.keepOpen };
    case "out":
      return { animal: "musk_deer", headline: words.out, detail: words.outMeans };
    case "absent":
      return { animal: "dog", headline: words.absent, detail: words.absentMeans };
    case "finished":
      return { animal: "red_deer", headline: words.finished, detail: words.finishedMeans };
    default: {
      // In a knockout, somebody waits only until their table has opened.
      if (status === "playing" && format === "knockout") return { animal: "lion", headline: words.seating };
      const headline = status === "open" ? words.entered(fenced(session.player.value?.name ?? "")) : words.waiting;
      return { animal: "lion", headline, detail: words.keepOpen };
    }
  }
}

function Facts({ news }: { news: TournamentMessage }) {
  const words = tournamentWords();
  const { status, format, entrants, remaining, tables_playing, next_round_in_ms, you } = news;
  const seconds = session.entries.clock.seconds.value;
  const playing = status === "playing";
  const scored = playing && format === "swiss" && you.rank !== null;
  const facts = {
    entrants: !scored && count(entrants),
    remaining: playing && format === "knockout" && count(remaining),
    rank: scored && `${you.rank}/${entrants}`,
    score: scored && pointsText(you.score),
    tables: tables_playing > 0 && count(tables_playing),
    next: next_round_in_ms !== null && minutesAndSeconds(seconds ?? 0),
  };
  return (
    <>
      <dl class="tally">
        {(Object.keys(facts) as (keyof typeof facts)[])
          .filter((fact) => facts[fact])
          .map((fact) => (
            <div key={fact} class={`tally-${fact}`}>
              <dt>{words.facts[fact]}</dt>
              <dd>{facts[fact]}</dd>
            </div>
          ))}
      </dl>
      {playing && tables_playing === 0 && next_round_in_ms === null && <p>{words.organiserStarts}</p>}
    </>
  );
}

function Champions({ names }: { names: string[] }) {
  const words = tournamentWords();
  return (
    <p class="crowned">
      <Icon name="crown" />
      <span>{words.champions(names.length)}</span>
      <b>{names.map(fenced).join(words.comma)}</b>
    </p>
  );
}

/** The one thing that the entrant may want to do now, if any. */
function NextStep({ news }: { news: TournamentMessage }) {
  const words = tournamentWords();
  const { tournament, status, code, final, watch, you } = news;
  if (you.status === "withdrawn" && status === "open" && code)
    return <Button look="primary" label={words.enterAgain} href={`#enter/${code}`} />;
  if (status === "over") return <Button look="primary" label={words.over} href={`#standings/${tournament}`} />;
  if (!isEntered(news)) return null;
  if (you.status === "absent")
    return <Button look="primary" label={words.comeBack} onClick={() => session.entries.ask(tournament)} />;
  const here = session.table?.table;
  if (session.entries.hasForfeited(news))
    return you.table !== here && <Button label={t().unseated.watch} href={`#watch/${you.table}`} />;
  if (you.table)
    return you.table !== here && <Button look="primary" label={words.toTable} href={`#table/${you.table}`} />;
  if (!watch || watch === here) return null;
  return (
    <Button
      look={final ? "primary" : undefined}
      label={final ? words.watchFinal : words.watch}
      href={`#watch/${watch}`}
    />
  );
}

export function EntryStatus({ news, brief }: { news: TournamentMessage; brief?: boolean }) {
  const { animal, headline, detail } = situationOf(news);
  const running = isEntered(news);
  const { missed } = news.you;
  const costlyMiss = missed !== null && (missed === news.round || news.format === "knockout");
  const looksBack = !brief && news.format === "swiss" && news.status === "playing" && !news.you.table && running;
  return (
    <div class={`panel centred entry ${brief ? "medium" : "narrow"}`}>
      {!brief && <Portrait key={animal} animal={animal} />}
      {running && <p class="stage">{stageName(news)}</p>}
      <div aria-live="polite">
        <h2>{headline}</h2>
      </div>
      {looksBack ? <LastGame news={news} /> : costlyMiss && <p>{tournamentWords().missed(missed)}</p>}
      {detail && <p class="aside">{detail}</p>}
      {running && <Facts news={news} />}
      {news.champions.length > 0 && <Champions names={news.champions} />}
      <NextStep news={news} />
    </div>
  );
}

/** Beside the result of a tournament's table. A spectator who is no entrant sees nothing of it. */
export function EntryAtTable({ tournament }: { tournament: string }) {
  const news = session.entries.of(tournament);
  const status = session.status.value;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!news && status === "online") session.entries.ask(tournament).catch(() => undefined);
  }, [status]);
  return news && <EntryStatus news={news} brief />;
}
