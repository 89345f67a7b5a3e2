import type { TournamentProgress, TournamentStanding, TournamentTable } from "@weiqian/sdk/backend";
import { onLoopback } from "../app/browser/routes";
import type { Countdown } from "../app/countdown";
import { scoreText } from "../games/registry";
import { count } from "../i18n/language";
import { minutesAndSeconds, tournamentWords } from "../i18n/tournament";
import { classes, Icon } from "../ui";
import { Code, EntryQrCode } from "./arrivals";
import { Leaders } from "./leaders";
import { NamesWall } from "./names-wall";

/** More tables, or more lines on them, could not be read from the back. */
const mostCards = 6;
const linesInTwoRows = 4;

const namesThrough = (leaders: TournamentStanding[]): string[] =>
  leaders.filter(({ status }) => status === "through" || status === "bye").map(({ name }) => name);

function Card({ table, game, lines }: { table: TournamentTable; game: TournamentProgress["game"]; lines: number }) {
  const words = tournamentWords().screen;
  const ranked = [...table.players].sort(
    (a, b) => +b.advanced - +a.advanced || +a.left - +b.left || (b.score ?? 0) - (a.score ?? 0),
  );
  return (
    <li class={classes(table.playing && "playing")}>
      <h3>
        {words.table(table.number)} {!table.playing && <small>{words.done}</small>}
      </h3>
      <ol>
        {ranked.slice(0, lines).map(({ player, name, score, left, advanced }) => (
          <li key={player} class={classes(advanced && "advanced", left && "gone")}>
            {advanced && <Icon name="check" />}
            <bdi>{name}</bdi>
            <b>{score !== null && scoreText(game, score)}</b>
          </li>
        ))}
      </ol>
    </li>
  );
}

function Cards({ progress: { tables, game } }: { progress: TournamentProgress }) {
  const shown = tables.slice(0, mostCards).sort((a, b) => a.number - b.number);
  const roomy = shown.length <= 4 && shown.every(({ players }) => players.length <= linesInTwoRows);
  const columns = Math.min(roomy || shown.length === 4 ? 2 : 3, shown.length);
  const lines = shown.length > columns ? linesInTwoRows : Infinity;
  return (
    <ul class={classes("cards", roomy && "roomy")} style={{ "--columns": columns }}>
      {shown.map((table) => (
        <Card key={table.table} table={table} game={game} lines={lines} />
      ))}
    </ul>
  );
}

/** A bowl for each table, lit while it plays. */
function Bowls({ progress: { tables_drawn, tables_playing } }: { progress: TournamentProgress }) {
  const columns = Math.ceil(Math.sqrt(2 * tables_drawn));
  return (
    <div class="bowls" aria-hidden="true" style={{ "--columns": columns }}>
      {Array.from({ length: tables_drawn }, (_, table) => (
        <i class={classes(table >= tables_drawn - tables_playing && "playing")} />
      ))}
    </div>
  );
}

function Headline({ progress, clock }: { progress: TournamentProgress; clock: Countdown }) {
  const words = tournamentWords();
  const { tables_playing, tables_drawn } = progress;
  const seconds = clock.seconds.value;
  if (tables_playing > 0) return <h2>{words.screen.tablesPlaying(tables_playing, tables_drawn)}</h2>;
  if (seconds === null) return <h2>{words.screen.roundOver}</h2>;
  return (
    <h2>
      {words.facts.next} <b role="timer">{minutesAndSeconds(seconds)}</b>
    </h2>
  );
}

function Side({ progress, leaders }: { progress: TournamentProgress; leaders: TournamentStanding[] }) {
  const words = tournamentWords();
  const { format, code, round, rounds, remaining } = progress;
  if (format === "swiss") {
    return (
      <section class="panel side">
        <h2>{words.standings}</h2>
        <Leaders leaders={leaders} swiss />
        {code && round < rounds && !onLoopback && (
          <div class="latecomers">
            <EntryQrCode code={code} />
            <p>{words.screen.late}</p>
            <Code code={code} />
          </div>
        )}
      </section>
    );
  }
  const through = namesThrough(leaders);
  return (
    <section class="panel side">
      <p class="remaining">
        {words.facts.remaining} <b>{count(remaining)}</b>
      </p>
      {through.length > 0 && <h2>{words.screen.through}</h2>}
      <ul class="leaders">
        {through.map((name) => (
          <li>
            <Icon name="check" />
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

interface RoundProps {
  progress: TournamentProgress;
  leaders: TournamentStanding[];
  clock: Countdown;
}

/** A round of several tables, and the break after it. A large one shows names once few of its tables are left. */
export function Round({ progress, leaders, clock }: RoundProps) {
  const { tables_drawn, tables_playing } = progress;
  const named = tables_drawn <= mostCards || (tables_playing > 0 && tables_playing <= mostCards);
  // More go on from a large round than the side has room for.
  if (!named && tables_playing === 0 && progress.format === "knockout") {
    return (
      <section class="round">
        <Headline progress={progress} clock={clock} />
        <h3>{tournamentWords().screen.goOn(progress.remaining)}</h3>
        <NamesWall names={namesThrough(leaders)} />
      </section>
    );
  }
  return (
    <>
      <section class="round">
        <Headline progress={progress} clock={clock} />
        {named ? <Cards progress={progress} /> : <Bowls progress={progress} />}
      </section>
      <Side progress={progress} leaders={leaders} />
    </>
  );
}
