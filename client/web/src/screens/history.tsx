import type { HistoryEntry } from "@weiqian/sdk";
import { seatName } from "../app/table/seat-name";
import { session } from "../app/session";
import { endingName, gameName, scoreText } from "../games/registry";
import { dateAndTime, named, t } from "../i18n/language";
import { tournamentWords } from "../i18n/tournament";
import { Button, classes, Notice, Page, Paged } from "../ui";

function Opponents({ entry }: { entry: HistoryEntry }) {
  const words = t().history;
  // A node of release 1.0.0 names none.
  const { opponents = [] } = entry;
  const people = opponents.filter(({ bot }) => !bot).map(seatName);
  const bots = opponents.length - people.length;
  const names = bots > 0 ? [...people, words.bots(bots)] : people;
  return (
    <span class="opponents">
      {names.map((name, index) => (
        <>
          {index === 0 ? words.against : words.comma}
          <bdi>{name}</bdi>
        </>
      ))}
    </span>
  );
}

function Entry({ entry }: { entry: HistoryEntry }) {
  const words = t();
  const { game, won, rank, score, tournament, round } = entry;
  const points = scoreText(game, score, true);
  return (
    <li>
      <span class={classes("stamp", won && "won")}>
        {won === null ? "–" : won ? words.result.won : words.result.lost}
      </span>
      <div>
        <b>
          {gameName(game)} ·{" "}
          {tournament ? (
            <a class="in-tournament" href={`#tournament/${tournament}`}>
              {tournamentWords().inHistory(round ?? 1)}
            </a>
          ) : (
            named(words.modes, entry.mode)
          )}
        </b>
        <span>
          {rank === null ? endingName(game, entry.reason) : `${words.history.place(rank, entry.seats)} · ${points}`}
        </span>
        <Opponents entry={entry} />
        <time class="aside" dateTime={entry.ended_at}>
          {dateAndTime(entry.ended_at)}
        </time>
      </div>
      {entry.replay && <Button label={words.replay.title} href={`#replay/${entry.table}`} />}
    </li>
  );
}

export function HistoryScreen() {
  const empty = (
    <Notice animal="chick">
      <p>{t().history.empty}</p>
    </Notice>
  );
  return (
    <Page title={t().history.title}>
      <Paged load={(cursor) => session.connection.request({ type: "history", cursor })} empty={empty}>
        {(entries) => (
          <ol class="panel medium history">
            {entries.map((entry) => (
              <Entry entry={entry} />
            ))}
          </ol>
        )}
      </Paged>
    </Page>
  );
}
