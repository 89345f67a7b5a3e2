import { isRunning, takesEntries } from "@weiqian/sdk/internal";
import { api, bodyOf, type Schemas } from "../api/client";
import { gameName, rulesetName, withGames } from "../api/games";
import { withPlayersSite } from "../api/players-site";
import { count, sentences } from "../shared";
import { Ask } from "../ui/actions";
import { duration, listOf, wordFor } from "../ui/format";
import { LiveView } from "../ui/live-view";
import { Page } from "../ui/page";
import { Card, Facts, Note, Tabs } from "../ui/parts";
import { Entrants, Standings } from "./entrants";
import { Estimate } from "./estimate";
import { BigScreen, Invitation } from "./invitation";
import { StatusBadge } from "./list";
import { planWords } from "./plan-words";
import { RoundTables } from "./round";
import { tournamentWords } from "./words";

type Progress = Schemas["TournamentProgress"];
type Settings = Schemas["TournamentSettings"];

function phaseOf({ status, tables_playing, round_elapsed_ms, next_round_in_ms }: Progress): string | null {
  const words = tournamentWords();
  if (status === "open") return words.waitsToStart;
  if (status !== "playing") return null;
  if (tables_playing > 0) return words.playedFor(duration(round_elapsed_ms ?? 0));
  return next_round_in_ms === null ? words.nextWaits : words.nextIn(duration(next_round_in_ms));
}

/** It names its round, so that two colleagues who tap at once begin one round and not two. */
function StartRound({ tournament, name, format, entrants, round: last }: Progress) {
  const words = tournamentWords();
  const round = last + 1;
  const start = () =>
    api.POST("/api/v1/tournaments/{tournament}/start", { params: { path: { tournament } }, body: { round } });
  return round === 1 ? (
    <Ask look="primary" label={words.start} question={words.startQuestion(name)} send={start}>
      <p>{sentences(words.startMeans(entrants), format === "knockout" && words.entryCloses)}</p>
    </Ask>
  ) : (
    <Ask look="primary" label={words.startRound(round)} question={words.startRoundQuestion(round)} send={start}>
      <p>{words.startRoundMeans}</p>
    </Ask>
  );
}

function Forecast({ of: { tournament, entrants }, settings }: { of: Progress; settings: Settings }) {
  const params = { path: { tournament }, query: { entrants } };
  return (
    <div class="forecast">
      <LiveView
        key={entrants}
        steady
        load={() => bodyOf(api.GET("/api/v1/tournaments/{tournament}/estimate", { params }))}
      >
        {(estimate) => <Estimate of={estimate} timedBreaks={settings.break_ms !== null} />}
      </LiveView>
    </div>
  );
}

function Summary({ of, settings }: { of: Progress; settings: Settings }) {
  const words = tournamentWords();
  const playing = of.status === "playing";
  const isShort = of.status === "open" && of.entrants < settings.min_table_size;
  const phase = isShort ? words.needsEntrants(settings.min_table_size) : phaseOf(of);
  return (
    <Card>
      <h2>
        <bdi>{of.name}</bdi> <StatusBadge of={of} />
      </h2>
      {playing && <b>{of.final ? words.final : words.round(of.round, of.rounds)}</b>}
      {of.champions.length > 0 && <Note tone="good" title={words.champion(listOf(of.champions))} />}
      <Facts
        class="tallies"
        facts={[
          [words.entered, count(of.entrants)],
          [words.remaining, playing && count(of.remaining)],
          [words.tablesPlaying, playing && count(of.tables_playing)],
        ]}
      />
      {of.status === "open" && !isShort && <Forecast of={of} settings={settings} />}
      {phase && <p>{phase}</p>}
      {isRunning(of) && !isShort && of.tables_playing === 0 && <StartRound key={of.round} {...of} />}
    </Card>
  );
}

function SettingsCard({ settings }: { settings: Settings }) {
  const words = planWords();
  const { game, ruleset, format, break_ms } = settings;
  return (
    <Card title={words.settings}>
      <Facts
        facts={[
          [words.game, gameName(game)],
          [words.ruleset, rulesetName(game, ruleset)],
          [words.format, wordFor(words.formats, format)],
          [words.tableSize, settings.table_size],
          format === "knockout" ? [words.advance, settings.advance] : [words.rounds, settings.rounds],
          [words.idle, words.idles[settings.idle]],
          [words.clock, duration(settings.idle_timeout_ms)],
          [words.rest, break_ms === null ? words.untilYouSay : break_ms === 0 ? words.noRest : duration(break_ms)],
        ]}
      />
    </Card>
  );
}

function Course({ of, settings }: { of: Progress; settings: Settings }) {
  const words = tournamentWords();
  const { tournament, name, status, code } = of;
  const callOff = () => api.DELETE("/api/v1/tournaments/{tournament}", { params: { path: { tournament } } });
  return (
    <>
      {status === "playing" && <RoundTables {...of} />}
      {takesEntries(of) && settings.entry === "code" && code && <Invitation code={code} />}
      {status !== "cancelled" && <BigScreen tournament={tournament} />}
      <SettingsCard settings={settings} />
      {isRunning(of) && (
        <Ask danger label={words.callOff} question={words.callOffQuestion(name)} send={callOff}>
          <p>{words.callOffMeans}</p>
        </Ask>
      )}
    </>
  );
}

export function TournamentPage({ tournament, tab }: { tournament: string; tab: string }) {
  const words = tournamentWords();
  const params = { path: { tournament } };
  const loadSettings = () =>
    withPlayersSite(withGames(bodyOf(api.GET("/api/v1/tournaments/{tournament}", { params }))));
  const loadProgress = () => bodyOf(api.GET("/api/v1/tournaments/{tournament}/progress", { params }));
  return (
    <Page title={words.one} parent="tournaments">
      <LiveView steady load={loadSettings}>
        {({ settings }) => (
          <LiveView load={loadProgress}>
            {(progress) => (
              <>
                <Summary of={progress} settings={settings} />
                <Tabs under={`tournaments/${tournament}`} label={words.one} tabs={words.tabs} shown={tab} />
                {tab === "" && <Course of={progress} settings={settings} />}
                {tab === "entrants" && <Entrants of={progress} />}
                {tab === "standings" && <Standings of={progress} />}
              </>
            )}
          </LiveView>
        )}
      </LiveView>
    </Page>
  );
}
