import type { Game } from "@weiqian/sdk";
import { api, bodyOf } from "../api/client";
import { loadGames, withGames } from "../api/games";
import { Choice, toast, useKept } from "../shared";
import { Form } from "../ui/actions";
import { Pick, TextField } from "../ui/inputs";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card } from "../ui/parts";
import { commonWords } from "../ui/words";
import { resultRows } from "./result-rows";
import { allEntries, localDay, pageSize, saveSheet } from "./sheet";
import { recordWords } from "./words";

function dayBefore(days: number): string {
  const day = new Date();
  day.setDate(day.getDate() - days);
  return localDay(day);
}

/** The API would take a bare date as UTC, and so cut a Chinese day at eight in the morning. */
function midnight(day: string, daysLater = 0): string {
  const instant = new Date(`${day}T00:00`);
  instant.setDate(instant.getDate() + daysLater);
  return instant.toISOString().replace(".000", "");
}

export function ResultsPage() {
  const words = recordWords().results;
  const span = useKept<keyof typeof words.spans>("span", "today");
  const [from, to] = [useKept("from", dayBefore(7)), useKept("to", dayBefore(0))];
  const game = useKept<Game | "">("game", "");
  async function download(): Promise<void> {
    const days = { today: [dayBefore(0), dayBefore(0)], chosen: [from.value, to.value], all: [] }[span.value];
    const [first, last] = days;
    const query = { since: first && midnight(first), until: last && midnight(last, 1), game: game.value || undefined };
    const load = (cursor?: string) =>
      bodyOf(api.GET("/api/v1/results", { params: { query: { ...query, limit: pageSize, cursor } } }));
    const results = await withGames(allEntries(load));
    if (results.length === 0) return toast(words.none);
    saveSheet(`${[words.file, ...new Set(days)].join(" ")}.csv`, await resultRows(results));
  }
  const anyGame = { id: "", name: { en: words.allGames, zh: words.allGames } };
  return (
    <Page title={words.title} parent="more">
      <Card about={words.about}>
        <Form submit={commonWords().download} send={download}>
          <Pick
            label={words.span}
            value={span.value}
            options={words.spans}
            onChange={(chosen) => (span.value = chosen)}
          />
          {span.value === "chosen" && (
            <div class="names">
              <TextField label={words.from} text={from} type="date" min="2000-01-01" max={to.value} />
              <TextField label={words.to} text={to} type="date" max="2999-12-31" />
            </div>
          )}
          <LiveView steady load={loadGames}>
            {(games) => (
              <Choice
                label={words.game}
                value={game.value}
                options={[anyGame, ...games]}
                onChange={(id) => (game.value = id as Game)}
              />
            )}
          </LiveView>
        </Form>
      </Card>
      <p class="aside">{words.tournaments}</p>
    </Page>
  );
}
