// Generated from protocol/openapi.json by `npm run generate`. Do not edit.

import type * as messages from "../messages.generated.js";

export type ApiValue =
  | Problem
  | BusyPlayer
  | GameList
  | PlayerTotals
  | PlayerProfile
  | Invitee
  | KnownInvitee
  | ExternalInvitee
  | Metadata
  | TableOrder
  | SeatedPlayer
  | OpenedTable
  | ResultStanding
  | GameResult
  | TournamentOrder
  | EstimateOrder
  | TournamentEstimate
  | CreatedTournament
  | TournamentSettings
  | SeatOutcome
  | DrawnTable
  | DrawnRound
  | Tournament
  | TournamentSummary
  | TournamentPage
  | TournamentSeat
  | TournamentTable
  | TournamentTablePage
  | TournamentProgress
  | Entrant
  | EntrantPage
  | EntrantOrder
  | AddedEntrants
  | EntrantName
  | RoundOrder
  | StartedRound
  | TournamentStanding
  | StandingsPage
  | TournamentResult
  | ResultPage;
/**
 * Somebody to keep a seat for.
 */
export type Invitee = KnownInvitee | ExternalInvitee;

/**
 * A refusal, as RFC 9457 has it, with the protocol's `code`.
 */
export interface Problem {
  type: string;
  title: string;
  status: number;
  /**
   * Names the field or the cause. Its wording may change.
   */
  detail: string;
  code: messages.ErrorCode;
  /**
   * One of the code's causes, under a name that never changes.
   */
  reason?: string;
  /**
   * What is at fault, such as `players[1].name`.
   */
  field?: string;
  retry_in_ms?: number;
  busy?: BusyPlayer[];
}
/**
 * Somebody who has a seat already.
 */
export interface BusyPlayer {
  player: messages.PlayerId;
  table: messages.TableId;
}
/**
 * What the server offers.
 */
export interface GameList {
  games: messages.CatalogEntry[];
}
/**
 * Of ranked games.
 */
export interface PlayerTotals {
  games: number;
  wins: number;
  losses: number;
  win_rate: number;
}
/**
 * A player.
 */
export interface PlayerProfile {
  id: messages.PlayerId;
  name: string;
  username: string | null;
  /**
   * Shown only to a key.
   */
  external_id?: string | null;
  /**
   * By game.
   */
  stats: {
    [k: string]: PlayerTotals;
  };
}
/**
 * A player whom the server knows.
 */
export interface KnownInvitee {
  id: messages.PlayerId;
}
/**
 * A member of your site, who is made with this name if new.
 */
export interface ExternalInvitee {
  external_id: string;
  name: string;
}
/**
 * Anything of yours, in up to 2,048 bytes of JSON. It comes back in the result, and players never see it.
 */
export interface Metadata {
  [k: string]: unknown;
}
/**
 * A private table with no code.
 */
export interface TableOrder {
  game?: messages.Game | null;
  /**
   * In order of seat.
   *
   * @minItems 1
   */
  players: Invitee[];
  /**
   * They sit after the players.
   */
  bots?: number | null;
  /**
   * An id from the game's `rulesets`.
   */
  ruleset?: string | null;
  options?: messages.Options | null;
  /**
   * Whether it counts in the totals. By default it does not.
   */
  ranked?: boolean | null;
  idle_timeout_ms?: messages.ClockChoice | null;
  /**
   * How long the table waits for its players: two minutes by default.
   */
  start_within_ms?: number | null;
  metadata?: Metadata | null;
}
/**
 * Who has a reserved seat.
 */
export interface SeatedPlayer {
  id: messages.PlayerId;
  name: string;
}
/**
 * A new table.
 */
export interface OpenedTable {
  table: messages.TableId;
  /**
   * In order of seat.
   */
  players: SeatedPlayer[];
}
/**
 * How a game went for one seat.
 */
export interface ResultStanding {
  seat: messages.SeatNumber;
  /**
   * Null for a bot.
   */
  player: messages.PlayerId | null;
  external_id: string | null;
  /**
   * As it is now; `(deleted)` for a player who was.
   */
  name: string;
  bot: boolean;
  score: number;
  /**
   * Null for a leaver, and with no result.
   */
  rank: number | null;
  /**
   * False for one who forfeited; otherwise null with no result.
   */
  won: boolean | null;
  left: messages.LeaveReason | null;
}
/**
 * How a game among two or more people, or a table made through this API, ended.
 */
export interface GameResult {
  table: messages.TableId;
  game: messages.Game;
  mode: messages.Mode;
  ranked: boolean;
  ended_at: messages.Instant;
  reason: messages.Ending;
  /**
   * Null outside a tournament, as is `round`.
   */
  tournament: string | null;
  round: number | null;
  metadata: Metadata | null;
  /**
   * In order of seat.
   */
  standings: ResultStanding[];
}
/**
 * A tournament's settings.
 */
export interface TournamentOrder {
  /**
   * 1 to 80 characters.
   */
  name: string;
  game?: messages.Game | null;
  /**
   * An id from the game's `rulesets`.
   */
  ruleset?: string | null;
  options?: messages.Options | null;
  /**
   * `knockout` by default.
   */
  format?: "knockout" | "swiss" | null;
  /**
   * By `code`, the default; or only through this API.
   */
  entry?: "code" | "backend" | null;
  /**
   * By default the game's largest online table.
   */
  table_size?: number | null;
  /**
   * In a knockout, how many go on from each table: 1 by default.
   */
  advance?: number | null;
  /**
   * Of a Swiss tournament: 3 by default.
   */
  rounds?: number | null;
  /**
   * The time for each move: the server's by default.
   */
  idle_timeout_ms?: number | null;
  /**
   * What becomes of somebody who does not move: `forfeit`, the default; or `auto`, in a game whose `takes_skill` is false.
   */
  idle?: "forfeit" | "auto" | null;
  /**
   * From a round's last result to the next round: 60,000 if left out. Null waits for the organiser.
   */
  break_ms?: number | null;
}
/**
 * A tournament's settings, and how many are expected.
 */
export interface EstimateOrder {
  /**
   * 1 to 80 characters.
   */
  name?: string;
  game?: messages.Game | null;
  /**
   * An id from the game's `rulesets`.
   */
  ruleset?: string | null;
  options?: messages.Options | null;
  /**
   * `knockout` by default.
   */
  format?: "knockout" | "swiss" | null;
  /**
   * By `code`, the default; or only through this API.
   */
  entry?: "code" | "backend" | null;
  /**
   * By default the game's largest online table.
   */
  table_size?: number | null;
  /**
   * In a knockout, how many go on from each table: 1 by default.
   */
  advance?: number | null;
  /**
   * Of a Swiss tournament: 3 by default.
   */
  rounds?: number | null;
  /**
   * The time for each move: the server's by default.
   */
  idle_timeout_ms?: number | null;
  /**
   * What becomes of somebody who does not move: `forfeit`, the default; or `auto`, in a game whose `takes_skill` is false.
   */
  idle?: "forfeit" | "auto" | null;
  /**
   * From a round's last result to the next round: 60,000 if left out. Null waits for the organiser.
   */
  break_ms?: number | null;
  entrants: number;
}
/**
 * How a tournament goes if everybody stays.
 */
export interface TournamentEstimate {
  entrants: number;
  /**
   * 0 if they are too few.
   */
  rounds: number;
  /**
   * How many in each round.
   */
  tables: number[];
  /**
   * A usual game at the first round's tables.
   */
  game_ms: number;
  /**
   * With each round's slowest table, and the breaks.
   */
  duration_ms: number;
}
/**
 * A new tournament.
 */
export interface CreatedTournament {
  tournament: messages.TournamentId;
  code: string;
}
/**
 * As it was created, with the defaults filled in.
 */
export interface TournamentSettings {
  name: string;
  game: messages.Game;
  ruleset: string;
  options: messages.Options;
  format: messages.TournamentFormat;
  entry: "code" | "backend";
  table_size: number;
  /**
   * The fewest that the game seats.
   */
  min_table_size: number;
  advance: number;
  rounds: number;
  idle_timeout_ms: number;
  idle: "forfeit" | "auto";
  break_ms: number | null;
}
/**
 * How a tournament's game went for one seat.
 */
export interface SeatOutcome {
  score: number;
  /**
   * Equal scores share one. Those who left are below those who stayed.
   */
  rank: number;
  /**
   * As `rank`, with equals parted.
   */
  place: number;
  left: messages.LeaveReason | null;
  /**
   * Whether they went on from this table of a knockout, or won its final.
   */
  advanced: boolean;
}
/**
 * A table of the draw.
 */
export interface DrawnTable {
  table: messages.TableId;
  /**
   * In order of seat.
   */
  players: messages.PlayerId[];
  /**
   * In order of seat; null until its game is over.
   */
  results: SeatOutcome[] | null;
}
/**
 * One round. Its players and its byes are the list that it was drawn from.
 */
export interface DrawnRound {
  tables: DrawnTable[];
  byes: messages.PlayerId[];
}
/**
 * A tournament and its draw.
 */
export interface Tournament {
  tournament: messages.TournamentId;
  name: string;
  status: messages.TournamentStatus;
  /**
   * Shown only to a key.
   */
  code?: string;
  settings: TournamentSettings;
  round: number;
  commitment: messages.Hash;
  /**
   * Shown once it is `over` or `cancelled`.
   */
  secret: messages.Hash | null;
  /**
   * In the order in which they came, without those who were removed.
   */
  entrants: messages.PlayerId[];
  /**
   * Those of the entrants who have left since the start.
   */
  withdrawn: messages.PlayerId[];
  /**
   * One for each round so far.
   */
  draw: DrawnRound[];
}
/**
 * How a tournament stands.
 */
export interface TournamentSummary {
  tournament: messages.TournamentId;
  name: string;
  status: messages.TournamentStatus;
  /**
   * Null if only the organiser enters people, unless a key asks.
   */
  code: string | null;
  game: messages.Game;
  format: messages.TournamentFormat;
  /**
   * The SHA-256 of the secret behind the draw.
   */
  commitment: messages.Hash;
  /**
   * The latest to have been drawn, from 1; 0 before the start.
   */
  round: number;
  /**
   * How many there are to be in all, as far as can be told now.
   */
  rounds: number;
  /**
   * Whether `round` is a knockout's final.
   */
  final: boolean;
  /**
   * How many have come.
   */
  entrants: number;
  /**
   * How many of them may still play.
   */
  remaining: number;
  tables_playing: number;
  /**
   * Null unless a break is being timed.
   */
  next_round_in_ms: number | null;
  /**
   * The final, or else a table that is still playing.
   */
  watch: messages.TableId | null;
  /**
   * Once it is `over`, the names of those ranked first: ten at most.
   */
  champions: string[];
  created_at: messages.Instant;
}
/**
 * Part of the list.
 */
export interface TournamentPage {
  entries: TournamentSummary[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * Who has a seat at a tournament's table.
 */
export interface TournamentSeat {
  player: messages.PlayerId;
  name: string;
  /**
   * Null until the table has opened. In a cluster it may be a second old.
   */
  score: number | null;
  /**
   * Whether the table waits for them.
   */
  awaited: boolean;
  left: boolean;
  advanced: boolean;
}
/**
 * A table of a round.
 */
export interface TournamentTable {
  table: messages.TableId;
  /**
   * Its place in the draw, from 1.
   */
  number: number;
  playing: boolean;
  /**
   * In order of seat.
   */
  players: TournamentSeat[];
}
/**
 * Part of a round.
 */
export interface TournamentTablePage {
  entries: TournamentTable[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * How a tournament stands, with its newest entrants and its tables.
 */
export interface TournamentProgress {
  tournament: messages.TournamentId;
  name: string;
  status: messages.TournamentStatus;
  /**
   * Null if only the organiser enters people, unless a key asks.
   */
  code: string | null;
  game: messages.Game;
  format: messages.TournamentFormat;
  /**
   * The SHA-256 of the secret behind the draw.
   */
  commitment: messages.Hash;
  /**
   * The latest to have been drawn, from 1; 0 before the start.
   */
  round: number;
  /**
   * How many there are to be in all, as far as can be told now.
   */
  rounds: number;
  /**
   * Whether `round` is a knockout's final.
   */
  final: boolean;
  /**
   * How many have come.
   */
  entrants: number;
  /**
   * How many of them may still play.
   */
  remaining: number;
  tables_playing: number;
  /**
   * Null unless a break is being timed.
   */
  next_round_in_ms: number | null;
  /**
   * The final, or else a table that is still playing.
   */
  watch: messages.TableId | null;
  /**
   * Once it is `over`, the names of those ranked first: ten at most.
   */
  champions: string[];
  created_at: messages.Instant;
  /**
   * The names of the last 60 to come, newest first.
   */
  latest: string[];
  /**
   * Since the round was drawn, while it is played.
   */
  round_elapsed_ms: number | null;
  /**
   * How many tables this round has.
   */
  tables_drawn: number;
  /**
   * How many entrants sit this round out.
   */
  byes_drawn: number;
  /**
   * 24 at most, with those that still play first.
   */
  tables: TournamentTable[];
}
/**
 * Somebody who has entered.
 */
export interface Entrant {
  player: messages.PlayerId;
  /**
   * As it is now; `(deleted)` for a player who was.
   */
  name: string;
  /**
   * Shown only to a key.
   */
  external_id: string | null;
  status: messages.EntrantStatus;
  /**
   * Theirs, while its game goes on.
   */
  table: messages.TableId | null;
}
/**
 * Part of the field.
 */
export interface EntrantPage {
  entries: Entrant[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * Whom to enter.
 */
export interface EntrantOrder {
  /**
   * @minItems 1
   */
  players: Invitee[];
}
/**
 * Who was entered.
 */
export interface AddedEntrants {
  /**
   * In the order given.
   */
  players: SeatedPlayer[];
}
/**
 * What to call somebody.
 */
export interface EntrantName {
  name: string;
}
/**
 * Which round to begin.
 */
export interface RoundOrder {
  /**
   * With it, a repeat does nothing, and cannot begin two.
   */
  round?: number | null;
}
/**
 * A round that has been drawn.
 */
export interface StartedRound {
  tournament: messages.TournamentId;
  round: number;
}
/**
 * One entrant's place.
 */
export interface TournamentStanding {
  /**
   * Equals share one.
   */
  rank: number;
  player: messages.PlayerId;
  name: string;
  /**
   * Shown only to a key.
   */
  external_id?: string | null;
  /**
   * Swiss points; in a knockout, the score of their last game.
   */
  score: number;
  /**
   * Swiss only. It parts equal points: the sum of their game scores less each table's mean.
   */
  tiebreak?: number;
  /**
   * The last that they were drawn in.
   */
  round: number;
  status: messages.EntrantStatus;
}
/**
 * Part of the standings.
 */
export interface StandingsPage {
  entries: TournamentStanding[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * The `data` of the webhook `tournament.finished`.
 */
export interface TournamentResult {
  tournament: messages.TournamentId;
  name: string;
  status: messages.TournamentStatus;
  standings: TournamentStanding[];
}
/**
 * Part of the feed.
 */
export interface ResultPage {
  /**
   * Fewer than `limit` only when there are no more yet.
   */
  entries: GameResult[];
  /**
   * The `cursor` for what follows. It is never null, so it can be polled.
   */
  next: string;
}
