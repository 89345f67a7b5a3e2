import { checkOptions } from "../errors.js";
import type { Game, HistoryMessage, LeaderboardMessage, ReplayMessage, TableMessage } from "../messages.generated.js";
import type { AddedEntrants, CreatedTournament, Entrant, EntrantOrder, EntrantPage } from "./api.generated.js";
import type { EstimateOrder, GameList, EntrantName, OpenedTable, PlayerProfile, ResultPage } from "./api.generated.js";
import type { RoundOrder, StandingsPage, StartedRound, TableOrder, Tournament } from "./api.generated.js";
import type { TournamentEstimate, TournamentOrder, TournamentPage } from "./api.generated.js";
import type { TournamentProgress, TournamentTablePage } from "./api.generated.js";
import { Http, type ApiOptions } from "./http.js";

export interface Paging {
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string | null | undefined;
}

export interface PageQuery extends Paging {
  game?: Game;
}

export interface ResultQuery extends PageQuery {
  since?: Date | string;
  until?: Date | string;
}

/** With a key of your own, a repeat after your own crash does nothing. */
export interface Once {
  idempotencyKey?: string;
}

const paging = { limit: true, cursor: true } as const;
const byGame = { game: true, ...paging } as const;
const once = { idempotencyKey: true } as const;
const playerPath = (player: string) => `/players/${encodeURIComponent(player)}`;
const tablePath = (table: string) => `/tables/${encodeURIComponent(table)}`;
const tournamentPath = (tournament: string) => `/tournaments/${encodeURIComponent(tournament)}`;
const entrantPath = (tournament: string, player: string) =>
  `${tournamentPath(tournament)}/entrants/${encodeURIComponent(player)}`;

/**
 * A method for each operation of /openapi.json. A `player` is an id, `@username` or `external:ID`, and a `tournament`
 * is an id or a code.
 */
export class Api {
  private readonly http: Http;

  constructor(options: ApiOptions) {
    this.http = new Http(options);
  }

  listGames(): Promise<GameList> {
    return this.http.call("GET", "/games");
  }

  async getLeaderboard(query: PageQuery = {}): Promise<LeaderboardMessage> {
    checkOptions("getLeaderboard()", query, byGame);
    return this.http.call("GET", "/leaderboard", { query });
  }

  getPlayer(player: string): Promise<PlayerProfile> {
    return this.http.call("GET", playerPath(player));
  }

  async getHistory(player: string, query: PageQuery = {}): Promise<HistoryMessage> {
    checkOptions("getHistory()", query, byGame);
    return this.http.call("GET", `${playerPath(player)}/history`, { query });
  }

  /** Revokes their tokens and closes their connection. */
  signPlayerOut(player: string): Promise<void> {
    return this.http.call("POST", `${playerPath(player)}/sign-out`);
  }

  deletePlayer(player: string): Promise<void> {
    return this.http.call("DELETE", playerPath(player));
  }

  /** Opens a table with reserved seats. */
  async createTable(order: TableOrder, options: Once = {}): Promise<OpenedTable> {
    checkOptions("createTable()", options, once);
    return this.http.call("POST", "/tables", { body: order, ...options });
  }

  getTable(table: string): Promise<TableMessage> {
    return this.http.call("GET", tablePath(table));
  }

  getReplay(table: string): Promise<ReplayMessage> {
    return this.http.call("GET", `${tablePath(table)}/replay`);
  }

  /** Ends it with no result. */
  endTable(table: string): Promise<void> {
    return this.http.call("DELETE", tablePath(table));
  }

  /** Ends a tournament's table with the scores as they stand. */
  adjudicateTable(table: string): Promise<void> {
    return this.http.call("POST", `${tablePath(table)}/end`);
  }

  /** A page of the feed. Its `next` is never null: poll with it, and you miss no result and see none twice. */
  async listResults(query: ResultQuery = {}): Promise<ResultPage> {
    checkOptions("listResults()", query, { ...byGame, since: true, until: true });
    return this.http.call("GET", "/results", { query });
  }

  async createTournament(order: TournamentOrder, options: Once = {}): Promise<CreatedTournament> {
    checkOptions("createTournament()", options, once);
    return this.http.call("POST", "/tournaments", { body: order, ...options });
  }

  /** How long one that is not created yet would take. */
  estimateTournament(order: EstimateOrder): Promise<TournamentEstimate> {
    return this.http.call("POST", "/tournament-estimates", { body: order });
  }

  async listTournaments(query: Paging = {}): Promise<TournamentPage> {
    checkOptions("listTournaments()", query, paging);
    return this.http.call("GET", "/tournaments", { query });
  }

  /** Its settings, and every round's draw and results. */
  getTournament(tournament: string): Promise<Tournament> {
    return this.http.call("GET", tournamentPath(tournament));
  }

  getTournamentProgress(tournament: string): Promise<TournamentProgress> {
    return this.http.call("GET", `${tournamentPath(tournament)}/progress`);
  }

  async getTournamentEstimate(tournament: string, query: { entrants?: number } = {}): Promise<TournamentEstimate> {
    checkOptions("getTournamentEstimate()", query, { entrants: true });
    return this.http.call("GET", `${tournamentPath(tournament)}/estimate`, { query });
  }

  async getStandings(tournament: string, query: Paging = {}): Promise<StandingsPage> {
    checkOptions("getStandings()", query, paging);
    return this.http.call("GET", `${tournamentPath(tournament)}/standings`, { query });
  }

  async listTournamentTables(
    tournament: string,
    query: Paging & { round?: number } = {},
  ): Promise<TournamentTablePage> {
    checkOptions("listTournamentTables()", query, { round: true, ...paging });
    return this.http.call("GET", `${tournamentPath(tournament)}/tables`, { query });
  }

  async listEntrants(tournament: string, query: Paging = {}): Promise<EntrantPage> {
    checkOptions("listEntrants()", query, paging);
    return this.http.call("GET", `${tournamentPath(tournament)}/entrants`, { query });
  }

  addEntrants(tournament: string, order: EntrantOrder): Promise<AddedEntrants> {
    return this.http.call("POST", `${tournamentPath(tournament)}/entrants`, { body: order });
  }

  /** Changes the player's name everywhere. */
  renameEntrant(tournament: string, player: string, name: EntrantName): Promise<Entrant> {
    return this.http.call("POST", `${entrantPath(tournament, player)}/rename`, { body: name });
  }

  removeEntrant(tournament: string, player: string): Promise<void> {
    return this.http.call("DELETE", entrantPath(tournament, player));
  }

  /** Closes entry, or begins the next round. With `round`, a repeat after your own crash cannot begin two. */
  startRound(tournament: string, order: RoundOrder = {}): Promise<StartedRound> {
    return this.http.call("POST", `${tournamentPath(tournament)}/start`, { body: order });
  }

  cancelTournament(tournament: string): Promise<void> {
    return this.http.call("DELETE", tournamentPath(tournament));
  }
}
