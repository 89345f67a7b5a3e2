import { api, bodyOf, type Schemas } from "../api/client";
import { gameName } from "../api/games";
import { t } from "../shared";
import { wordFor } from "../ui/format";
import { patiently, type Cell } from "./sheet";
import { recordWords } from "./words";

type Result = Schemas["GameResult"];

/** By id. */
async function tournamentNames(results: Result[]): Promise<Map<string | null, string>> {
  const names = new Map<string | null, string>();
  for (const { tournament } of results) {
    if (tournament === null || names.has(tournament)) continue;
    const load = () => bodyOf(api.GET("/api/v1/tournaments/{tournament}", { params: { path: { tournament } } }));
    names.set(tournament, (await patiently(load)).settings.name);
  }
  return names;
}

/** The headings, and then a row for each player of each game. */
export async function resultRows(results: Result[]): Promise<Cell[][]> {
  const words = recordWords().results;
  const tournaments = await tournamentNames(results);
  const rows = results.flatMap(({ ended_at, game, mode, tournament, round, reason, standings }, index) =>
    standings.map(({ name, score, rank, won, bot, left }): Cell[] => [
      index + 1,
      new Date(ended_at),
      gameName(game),
      tournament ? words.ofTournament : (wordFor(t().modes, mode) ?? mode),
      tournaments.get(tournament) ?? null,
      round,
      name,
      score,
      rank,
      won ? words.won : null,
      bot ? words.bot : left && (wordFor(words.leavings, left) ?? words.leavings.quit),
      // Any other ending is one of the game's own, such as a sweep.
      wordFor(words.endings, reason) ?? words.endings.finished,
    ]),
  );
  return [words.headings, ...rows];
}
