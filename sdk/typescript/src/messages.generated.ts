// Generated from protocol/schema.strict.json by `npm run generate`. Do not edit.

/**
 * Every WebSocket message of this server, in both directions, for code generators. A later release adds fields, messages and values: have your decoder skip them, and validate against schema.json instead.
 */
export type Protocol = ClientMessage | ServerMessage;
/**
 * Any request.
 */
export type ClientMessage =
  | HelloRequest
  | RegisterRequest
  | LoginRequest
  | LogoutRequest
  | RenameRequest
  | ChangePasswordRequest
  | DeleteAccountRequest
  | QueueRequest
  | CancelRequest
  | CreateRequest
  | JoinRequest
  | StartRequest
  | KickRequest
  | SetClockRequest
  | ReadyRequest
  | RematchRequest
  | WatchRequest
  | UnwatchRequest
  | ResumeRequest
  | OverviewRequest
  | HintRequest
  | AutoRequest
  | EmoteRequest
  | LeaveRequest
  | EnterTournamentRequest
  | LeaveTournamentRequest
  | PingRequest
  | StatsRequest
  | LeaderboardRequest
  | HistoryRequest
  | ReplayRequest
  | RulesRequest
  | RollRequest
  | UndoRequest
  | KeepRequest
  | StakeRequest
  | ArrangeRequest;
/**
 * Chosen by the client, and echoed as `re` in the one reply. A string holds up to 64 bytes.
 */
export type RequestId = string | number;
/**
 * A game; the first where a request names none.
 */
export type Game = "weiqian" | "thirteen";
/**
 * How a table came about: by the queue (`online`, which is ranked), for friends (`private`), for several people at one device (`local`), or against bots (`solo`).
 */
export type Mode = "online" | "private" | "local" | "solo";
/**
 * Who wins equal rows. `banker` needs banker scoring.
 */
export type Ties = "push" | "suit" | "banker";
/**
 * Whether each seat meets every other, or the banker alone.
 */
export type Scoring = "all" | "banker";
/**
 * Milliseconds for each move, from the server's idle timeout up to an hour; or 0 for no clock.
 */
export type ClockChoice = number;
/**
 * A seat, counted from 0.
 */
export type SeatNumber = number;
/**
 * One die's face.
 */
export type Die = number;
/**
 * A throw of six dice.
 *
 * @minItems 6
 * @maxItems 6
 */
export type Dice = Die[];
/**
 * A rank of `23456789TJQKA` and then a suit of `cdhs`, such as `As` or `Td`.
 */
export type Card = string;
/**
 * Thirteen cards.
 *
 * @minItems 13
 * @maxItems 13
 */
export type Hand = Card[];
/**
 * A table's id. It cannot be guessed, and whoever has it may watch.
 */
export type TableId = string;
/**
 * A seat's random share in the game's luck: up to 64 of `A-Za-z0-9_-`. Empty for a bot or a silent seat.
 */
export type Entropy = string;
/**
 * One of the fixed things that a seat can say.
 */
export type Emote = "hello" | "good_luck" | "well_played" | "wow" | "oops" | "hurry" | "thanks" | "happy_new_year";
/**
 * A tournament's id. It cannot be guessed, and whoever has it may follow the tournament.
 */
export type TournamentId = string;
/**
 * A player's public id.
 */
export type PlayerId = string;
/**
 * How many entries a page holds.
 */
export type PageLimit = number;
/**
 * Three cards.
 *
 * @minItems 3
 * @maxItems 3
 */
export type FrontRow = Card[];
/**
 * Five cards.
 *
 * @minItems 5
 * @maxItems 5
 */
export type FullRow = Card[];
/**
 * Anything that a server sends.
 */
export type ServerMessage =
  | OkMessage
  | ErrorMessage
  | WelcomeMessage
  | RegisteredMessage
  | RenamedMessage
  | QueuedMessage
  | NoMatchMessage
  | TableMessage
  | ResumedMessage
  | OverviewMessage
  | RematchOfferedMessage
  | RematchWithdrawnMessage
  | TournamentMessage
  | RecordedMessage
  | MovedMessage
  | NoticeMessage
  | NoticeWithdrawnMessage
  | PongMessage
  | StatsMessage
  | LeaderboardMessage
  | HistoryMessage
  | ReplayMessage
  | RulesMessage
  | HintMessage
  | TableEvent;
/**
 * Why a request was refused.
 */
export type ErrorCode =
  | "bad_json"
  | "bad_request"
  | "unknown_type"
  | "not_signed_in"
  | "bad_token"
  | "bad_login"
  | "banned"
  | "username_taken"
  | "no_such_player"
  | "already_playing"
  | "not_at_table"
  | "no_such_table"
  | "table_full"
  | "stale_turn"
  | "not_your_turn"
  | "not_allowed"
  | "cooldown"
  | "rate_limited"
  | "unavailable"
  | "no_such_tournament";
/**
 * Which cause of an error code it was. Word it if you know it, and else the code.
 */
export type Reason =
  | "not_json"
  | "number_too_large"
  | "too_deep"
  | "not_an_object"
  | "missing_field"
  | "invalid_field"
  | "name_blank"
  | "name_too_long"
  | "name_has_control"
  | "names_alike"
  | "password_too_short"
  | "password_too_long"
  | "unknown_game"
  | "unknown_ruleset"
  | "mode_not_offered"
  | "wrong_seat_count"
  | "clock_out_of_range"
  | "name_forbidden"
  | "wrong_login"
  | "wrong_password"
  | "username_in_use"
  | "username_alike"
  | "already_seated"
  | "in_queue"
  | "in_tournament"
  | "no_seat"
  | "other_table"
  | "left_game"
  | "nothing_to_rematch"
  | "unknown_code"
  | "unknown_table"
  | "table_closed"
  | "no_replay"
  | "seats_taken"
  | "too_many_spectators"
  | "already_signed_in"
  | "already_registered"
  | "no_account"
  | "not_in_queue"
  | "sandbox_only"
  | "seating_closed"
  | "not_host"
  | "no_such_seat"
  | "own_seat"
  | "rematch_closed"
  | "too_few_seats"
  | "already_ready"
  | "already_started"
  | "not_started"
  | "game_over"
  | "game_not_over"
  | "ranked_game"
  | "stalled"
  | "not_watching"
  | "not_a_move"
  | "no_hints"
  | "no_guests"
  | "external_player"
  | "door_closed"
  | "entry_closed"
  | "invitation_only"
  | "tournament_full"
  | "not_entered"
  | "too_many_messages"
  | "too_many_emotes"
  | "too_many_renames"
  | "too_many_guests"
  | "too_many_logins"
  | "too_many_codes"
  | "over_quota"
  | "database_away"
  | "storage_full"
  | "storage_failed"
  | "server_busy"
  | "server_full"
  | "table_moving"
  | "replay_unreadable"
  | "jwks_away"
  | "not_your_throw"
  | "not_your_takeback"
  | "takeback_due"
  | "no_takeback"
  | "card_not_held"
  | "card_repeated"
  | "ties_need_banker"
  | "no_banker"
  | "not_staking"
  | "not_arranging"
  | "banker_does_not_stake"
  | "already_staked"
  | "already_arranged";
/**
 * A snapshot as of `seq`, enough by itself to draw the table.
 */
export type TableMessage = WeiqianTableMessage | ThirteenTableMessage;
/**
 * 32 bytes in lower-case hex.
 */
export type Hash = string;
/**
 * Whether players can still join.
 */
export type Seating = "open" | "closed";
/**
 * How far a table's game has come.
 */
export type Status = "waiting" | "playing" | "over";
/**
 * Milliseconds left, or null when no clock runs.
 */
export type Timeout = number | null;
/**
 * The milliseconds that this table gives for each move, or null when it has no clock.
 */
export type IdleTimeout = number | null;
/**
 * While a rematch's seating is open, those of the last game who have not come yet.
 */
export type Expected = ExpectedPlayer[];
/**
 * In the `split` phase a lesser throw can earn a second one.
 */
export type Phase = "main" | "split";
/**
 * `catch` takes one stick, `chance` earns a second throw, `sweep` takes the pool, `grand_slam` every stick.
 */
export type Outcome = "catch" | "miss" | "chance" | "sweep" | "grand_slam";
/**
 * How a game ended. `last_seat`: all others left. `abandoned` and `expired` give no result. `adjudicated` is a tournament's table that was ended as it stood.
 */
export type Ending = "finished" | "last_seat" | "abandoned" | "expired" | "adjudicated" | "sweep" | "grand_slam";
/**
 * What a Thirteen table waits for.
 */
export type Stage = "waiting" | "staking" | "arranging" | "over";
/**
 * What a row holds, weakest first.
 */
export type RowKind =
  | "high_card"
  | "pair"
  | "two_pair"
  | "three_of_a_kind"
  | "straight"
  | "flush"
  | "full_house"
  | "four_of_a_kind"
  | "straight_flush";
/**
 * A hand that wins however it is set. The ruleset says which count, and in what order.
 */
export type Natural =
  | "suited_dragon"
  | "dragon"
  | "twelve_royals"
  | "three_straight_flushes"
  | "three_quads"
  | "all_high"
  | "all_low"
  | "one_colour"
  | "four_triples"
  | "five_pairs_triple"
  | "six_pairs"
  | "three_flushes"
  | "three_straights";
/**
 * What a payment is for.
 */
export type PaidFor = "front" | "middle" | "back" | "natural";
/**
 * What a part of a payment is for. `base` is the row's stake or the natural's pay.
 */
export type PartFor = "base" | "bonus" | "majority" | "shot" | "home_run" | "horse";
/**
 * Where A-2-3-4-5 stands among straights.
 */
export type Wheel = "lowest" | "second_highest";
/**
 * How far a tournament has come.
 */
export type TournamentStatus = "open" | "playing" | "over" | "cancelled";
/**
 * How a tournament finds its champion.
 */
export type TournamentFormat = "knockout" | "swiss";
/**
 * `waiting` for the start or the next round; `playing` at a table; sitting this round out with a `bye`; `through` to a knockout's next round, or `out` of it; `absent` from a Swiss tournament after missing a round, until they come back; `finished` with the tournament; `withdrawn` by themselves, or `removed` by the organiser.
 */
export type EntrantStatus =
  "waiting" | "playing" | "bye" | "through" | "out" | "absent" | "finished" | "withdrawn" | "removed";
/**
 * UTC, in RFC 3339. For display only.
 */
export type Instant = string;
/**
 * Why a seat left: by choice, by running out of time, freed by the host while seating was open, or by never coming to a reserved seat.
 */
export type LeaveReason = "quit" | "idle" | "kicked" | "no_show";
/**
 * A finished game, with all that is needed to check it offline.
 */
export type ReplayMessage = WeiqianReplayMessage | ThirteenReplayMessage;
/**
 * Something that happened at a table. `seq` rises by one with each, alike for every viewer.
 */
export type TableEvent =
  | SeatsEvent
  | StartedEvent
  | LeftEvent
  | EmotedEvent
  | GameOverEvent
  | RolledEvent
  | UndoneEvent
  | StakingEvent
  | StakedEvent
  | DealtEvent
  | ArrangedEvent
  | ShowdownEvent;
/**
 * A game's own state, as this viewer may see it.
 */
export type GameState = WeiqianState | ThirteenState;
/**
 * Where a rule comes from. Each game has its own values, which its rule book explains.
 */
export type Standing = "attested" | "kin" | "filled" | "house" | "common" | "chosen";
/**
 * The most points expected; the best chance to win all three rows; the least chance to lose all three; the strongest front; the strongest back.
 */
export type Aim = "points" | "all_rows" | "safety" | "front" | "back";

/**
 * Signs in: `name` makes a guest, `token` returns as that player, and `jwt` is a member of the operator's site. A `jwt` counts before a `token`, and a `token` before a `name`. Reply: `welcome`.
 */
export interface HelloRequest {
  type: "hello";
  id?: RequestId | null;
  /**
   * 1 to 24 characters, once trimmed and in NFC.
   */
  name?: string | null;
  /**
   * From an earlier `welcome`. The player's older connection is closed.
   */
  token?: string | null;
  /**
   * A JSON Web Token that the operator's site has signed.
   */
  jwt?: string | null;
}
/**
 * Turns this guest into an account. Reply: `registered`.
 */
export interface RegisterRequest {
  type: "register";
  id?: RequestId | null;
  username: string;
  /**
   * 8 to 256 bytes.
   */
  password: string;
}
/**
 * Signs in to an account with a new token, also on a signed-in connection that is not playing. Of more than 32 tokens, the one unused for longest is revoked. Reply: `welcome`.
 */
export interface LoginRequest {
  type: "login";
  id?: RequestId | null;
  username: string;
  password: string;
}
/**
 * Revokes this connection's token, or with `everywhere` all of the player's.
 */
export interface LogoutRequest {
  type: "logout";
  id?: RequestId | null;
  everywhere?: boolean | null;
}
/**
 * Changes your name at your seat, on the leaderboard and in old games, and keeps your record and username. Refused for an entrant in a tournament. Reply: `renamed`.
 */
export interface RenameRequest {
  type: "rename";
  id?: RequestId | null;
  name: string;
}
/**
 * Sets an account's password, and revokes every token but this connection's. A `login` with the old password that is under way fails, or is closed.
 */
export interface ChangePasswordRequest {
  type: "change_password";
  id?: RequestId | null;
  password: string;
  /**
   * 8 to 256 bytes.
   */
  new_password: string;
}
/**
 * Erases this player, guest or account. An account gives its password. Refused while playing.
 */
export interface DeleteAccountRequest {
  type: "delete_account";
  id?: RequestId | null;
  password?: string | null;
}
/**
 * Waits for a ranked table. Reply: `queued`; later comes `table` or `no_match`.
 */
export interface QueueRequest {
  type: "queue";
  id?: RequestId | null;
  game?: Game | null;
  /**
   * The table size wanted; by default the game's largest online table.
   */
  seats?: number | null;
}
/**
 * Leaves the queue. Refused as `already_playing` once you are seated, and as `not_allowed` if you are not in it.
 */
export interface CancelRequest {
  type: "cancel";
  id?: RequestId | null;
}
/**
 * Opens a solo, local or private table. The mode `online` is refused: use `queue`. Reply: `table`.
 */
export interface CreateRequest {
  type: "create";
  id?: RequestId | null;
  game?: Game | null;
  mode: Mode;
  /**
   * At a solo table, by default the catalog's `default_bots`; at a private table, by default 0.
   */
  bots?: number | null;
  /**
   * The seats of a local table.
   */
  names?: string[] | null;
  /**
   * An id from `welcome.server.rulesets`.
   */
  ruleset?: string | null;
  options?: Options | null;
  /**
   * For a private table.
   */
  idle_timeout_ms?: ClockChoice | null;
  script?: Script | null;
}
/**
 * A table's options. A server refuses a key that the game does not take.
 */
export interface Options {
  /**
   * Thirteen.
   */
  ties?: Ties | null;
  /**
   * Thirteen.
   */
  scoring?: Scoring | null;
  /**
   * Thirteen: a card, or `none`. A table without a horse leaves this out.
   */
  horse?: string | null;
}
/**
 * For a sandbox: luck that is fixed beforehand, in the game's own fields.
 */
export interface Script {
  /**
   * Weiqian: the order of play. With it, no opening dice are thrown.
   */
  order?: SeatNumber[] | null;
  /**
   * Weiqian: used in order, whoever makes them.
   */
  throws?: Dice[] | null;
  /**
   * Thirteen: by hand, and then by seat.
   */
  deals?: Hand[][] | null;
}
/**
 * Takes a seat at a private table. Joining your own table gives its snapshot. Reply: `table`, or `moved` in a cluster.
 */
export interface JoinRequest {
  type: "join";
  id?: RequestId | null;
  /**
   * Six characters. Case, spaces and dashes don't matter.
   */
  code: string;
}
/**
 * The host closes seating, after adding `bots` more bots.
 */
export interface StartRequest {
  type: "start";
  id?: RequestId | null;
  table?: TableId | null;
  bots?: number | null;
}
/**
 * The host frees a person's or a bot's seat while seating is open. The person may join again.
 */
export interface KickRequest {
  type: "kick";
  id?: RequestId | null;
  table?: TableId | null;
  seat: SeatNumber;
  /**
   * The name that you saw there. Later seats move up, so without it a repeat frees another.
   */
  name?: string | null;
}
/**
 * The host chooses the time for each move, while seating is open.
 */
export interface SetClockRequest {
  type: "set_clock";
  id?: RequestId | null;
  table?: TableId | null;
  idle_timeout_ms: ClockChoice;
}
/**
 * Says that you are ready, once per game. Play begins when seating is closed and all are ready, or `limits.ready_timeout_ms` after it closed.
 */
export interface ReadyRequest {
  type: "ready";
  id?: RequestId | null;
  table?: TableId | null;
  entropy?: Entropy | null;
}
/**
 * Asks for a new, unranked table with the same company; without `table`, that of your last game. Reply: `table`, or `moved` in a cluster.
 */
export interface RematchRequest {
  type: "rematch";
  id?: RequestId | null;
  table?: TableId | null;
}
/**
 * Follows a table as a spectator: one at a time, and not while seated. Send it again after a reconnect. Reply: as for `resume`.
 */
export interface WatchRequest {
  type: "watch";
  id?: RequestId | null;
  table: TableId;
  /**
   * That of the snapshot that you hold.
   */
  epoch?: number | null;
  /**
   * The last `seq` that you hold.
   */
  after?: number | null;
}
/**
 * Stops watching. Taking a seat does that too.
 */
export interface UnwatchRequest {
  type: "unwatch";
  id?: RequestId | null;
  table?: TableId | null;
}
/**
 * Returns to your table after `hello`. Reply: `resumed` and the events missed, or `table`, or `moved`.
 */
export interface ResumeRequest {
  type: "resume";
  id?: RequestId | null;
  table: TableId;
  /**
   * That of the snapshot that you hold.
   */
  epoch?: number | null;
  /**
   * The last `seq` that you hold.
   */
  after?: number | null;
}
/**
 * Asks for the table that you sit at or watch, in a form that fits any game. Reply: `overview`, in order with the table's events.
 */
export interface OverviewRequest {
  type: "overview";
  id?: RequestId | null;
  table?: TableId | null;
}
/**
 * Asks what a bot would do, in a game that has hints. Refused at a ranked table and in a tournament. Reply: `hint`.
 */
export interface HintRequest {
  type: "hint";
  id?: RequestId | null;
  table?: TableId | null;
}
/**
 * Has the server move for you at the bots' pace, or stop doing so. It leaves a take-back to you. Refused in a ranked game of skill, where it would be a hint, and for a `stalled` seat.
 */
export interface AutoRequest {
  type: "auto";
  id?: RequestId | null;
  table?: TableId | null;
  on: boolean;
}
/**
 * Says one of the fixed things to the table. By default you may send three at once, and then one every 2 s.
 */
export interface EmoteRequest {
  type: "emote";
  id?: RequestId | null;
  table?: TableId | null;
  emote: Emote;
}
/**
 * Leaves your table: free while seating is open, and then a forfeit. A solo or local game ends as `abandoned`, with no `left`.
 */
export interface LeaveRequest {
  type: "leave";
  id?: RequestId | null;
  table?: TableId | null;
}
/**
 * Enters a tournament by its `code`. An entrant may send it at any time, to hear how it stands and to come back after missing a round. With `tournament` in place of `code` it does only that, also after the end. Reply: `tournament`.
 */
export interface EnterTournamentRequest {
  type: "enter_tournament";
  id?: RequestId | null;
  /**
   * Eight characters. Case, spaces and dashes don't matter.
   */
  code?: string | null;
  tournament?: TournamentId | null;
}
/**
 * Withdraws from your tournament, which forfeits a game of it that you are in.
 */
export interface LeaveTournamentRequest {
  type: "leave_tournament";
  id?: RequestId | null;
}
/**
 * Tests the link. Reply: `pong`.
 */
export interface PingRequest {
  type: "ping";
  id?: RequestId | null;
}
/**
 * A player's ranked totals; your own by default. Reply: `stats`.
 */
export interface StatsRequest {
  type: "stats";
  id?: RequestId | null;
  player?: PlayerId | null;
  game?: Game | null;
}
/**
 * The best accounts. Reply: `leaderboard`.
 */
export interface LeaderboardRequest {
  type: "leaderboard";
  id?: RequestId | null;
  game?: Game | null;
  limit?: PageLimit | null;
  /**
   * The `next` of the page before.
   */
  cursor?: string | null;
}
/**
 * Your games, newest first; of every game unless one is named. Reply: `history`.
 */
export interface HistoryRequest {
  type: "history";
  id?: RequestId | null;
  game?: Game | null;
  limit?: PageLimit | null;
  /**
   * The `next` of the page before.
   */
  cursor?: string | null;
}
/**
 * The whole of a game that is over. Reply: `replay`.
 */
export interface ReplayRequest {
  type: "replay";
  id?: RequestId | null;
  table: TableId;
}
/**
 * A rule book; with `table`, that of a live table. Reply: `rules`.
 */
export interface RulesRequest {
  type: "rules";
  id?: RequestId | null;
  game?: Game | null;
  ruleset?: string | null;
  table?: TableId | null;
}
/**
 * Weiqian: throws the dice. With `turn`, a repeat gets `stale_turn` and cannot throw twice.
 */
export interface RollRequest {
  type: "roll";
  id?: RequestId | null;
  table?: TableId | null;
  turn?: number | null;
}
/**
 * Solo Weiqian: takes back a sweep or grand slam. `turn` is that throw's.
 */
export interface UndoRequest {
  type: "undo";
  id?: RequestId | null;
  table?: TableId | null;
  turn?: number | null;
}
/**
 * Solo Weiqian: lets a sweep or grand slam stand. `turn` is that throw's.
 */
export interface KeepRequest {
  type: "keep";
  id?: RequestId | null;
  table?: TableId | null;
  turn?: number | null;
}
/**
 * Thirteen with banker scoring: names your multiplier.
 */
export interface StakeRequest {
  type: "stake";
  id?: RequestId | null;
  table?: TableId | null;
  multiplier: number;
  /**
   * With it, a repeat that comes too late gets `stale_turn`.
   */
  hand?: number | null;
}
/**
 * Thirteen: sets your hand, for good. A card is a rank of `23456789TJQKA` and a suit of `cdhs`, such as `Td`. Rows in the wrong order are accepted, and scored as a foul.
 */
export interface ArrangeRequest {
  type: "arrange";
  id?: RequestId | null;
  table?: TableId | null;
  front: FrontRow;
  middle: FullRow;
  back: FullRow;
  /**
   * With it, a repeat that comes too late gets `stale_turn`.
   */
  hand?: number | null;
}
/**
 * Answers a request that has an `id` and no reply of its own, after the events that it caused.
 */
export interface OkMessage {
  type: "ok";
  re: RequestId;
}
/**
 * A refusal. Nothing has changed, and the connection stays open.
 */
export interface ErrorMessage {
  type: "error";
  re?: RequestId;
  code: ErrorCode;
  /**
   * English for a log. It names the field or the cause, and its wording may change.
   */
  message: string;
  reason?: Reason;
  /**
   * The request's one field that is at fault, such as `names[1]`.
   */
  field?: string;
  /**
   * A table to turn to: one that you sit at, or one that you cannot join but may watch.
   */
  table?: TableId;
  /**
   * The same request may work after this long.
   */
  retry_in_ms?: number | null;
}
/**
 * You are signed in.
 */
export interface WelcomeMessage {
  type: "welcome";
  re?: RequestId;
  player: Player;
  /**
   * Keep it secret, and say `hello` with it next time.
   */
  token: string;
  /**
   * Where you sit. Its events flow after `resume`.
   */
  table: TableId | null;
  /**
   * The one that you are entered in, until it ends. Since 1.1.0.
   */
  tournament?: TournamentId | null;
  server: ServerInfo;
}
/**
 * An account, which has a `username`; a member of the operator's site, who has an `external_id`; or a guest.
 */
export interface Player {
  id: PlayerId;
  name: string;
  /**
   * Null for a guest.
   */
  username: string | null;
  /**
   * The `sub` of your JWT. Other players never see it.
   */
  external_id?: string;
}
/**
 * What this server offers.
 */
export interface ServerInfo {
  version: string;
  games: Game[];
  rulesets: OfferedRuleset[];
  /**
   * Each game, the default first. A server of release 1.0.0 has none.
   */
  catalog?: CatalogEntry[];
  emotes: Emote[];
  /**
   * Whether `create` takes a `script`.
   */
  sandbox: boolean;
  limits: Limits;
}
/**
 * A ruleset that `create` takes.
 */
export interface OfferedRuleset {
  game: Game;
  id: string;
  name: Text;
}
/**
 * Words for people, in English and Chinese.
 */
export interface Text {
  en: string;
  zh: string;
}
/**
 * All that a client needs to offer a game.
 */
export interface CatalogEntry {
  id: Game;
  name: Text;
  /**
   * The types of its own requests.
   */
  moves: string[];
  modes: CatalogModes;
  /**
   * At a solo table that names no `bots`.
   */
  default_bots: number;
  /**
   * If so, ranked tables refuse `hint` and `auto`.
   */
  takes_skill: boolean;
  /**
   * A game may refuse values that don't go together.
   */
  options: CatalogOption[];
  /**
   * The default first.
   */
  rulesets: Named[];
}
/**
 * A game's table sizes by mode. A mode that it is not played in is absent.
 */
export interface CatalogModes {
  online?: SeatRange;
  private?: SeatRange;
  local?: SeatRange;
  solo?: SeatRange;
}
/**
 * How many seats a table may have, bots included.
 */
export interface SeatRange {
  min_seats: number;
  max_seats: number;
}
/**
 * A key of `options` in `create`, and the values that it takes.
 */
export interface CatalogOption {
  id: string;
  name: Text;
  default: string;
  values: Named[];
}
/**
 * An id for requests, and its name for people.
 */
export interface Named {
  id: string;
  name: Text;
}
/**
 * What this server allows, and how long it waits.
 */
export interface Limits {
  /**
   * The largest message that it takes.
   */
  message_bytes: number;
  /**
   * The longest name.
   */
  name_chars: number;
  /**
   * Null when lifted.
   */
  messages_per_second: number | null;
  /**
   * The longest wait in the queue.
   */
  queue_window_ms: number;
  /**
   * The time for a move, unless a host chooses more.
   */
  idle_timeout_ms: number;
  /**
   * The time to get ready once seating has closed.
   */
  ready_timeout_ms: number;
  /**
   * The pause before a bot's move.
   */
  bot_delay_ms: number;
  /**
   * How long an online or private table lasts when nothing happens.
   */
  table_life_ms: number;
  /**
   * How long a solo or local game is kept.
   */
  solo_life_ms?: number;
}
/**
 * You are now an account.
 */
export interface RegisteredMessage {
  type: "registered";
  re?: RequestId;
  player: Player;
}
/**
 * You have a new name. It also comes unasked, when the operator or a tournament's organiser changes it.
 */
export interface RenamedMessage {
  type: "renamed";
  re?: RequestId;
  player: Player;
}
/**
 * You wait in the queue. It comes again when `waiting` changes, once a second at most.
 */
export interface QueuedMessage {
  type: "queued";
  re?: RequestId;
  game: Game;
  /**
   * How many are in the queue.
   */
  waiting: number;
  /**
   * The longest wait left.
   */
  starts_in_ms: number;
}
/**
 * Nobody else came, and you are no longer in the queue.
 */
export interface NoMatchMessage {
  type: "no_match";
  game: Game;
}
/**
 * A snapshot as of `seq`, enough by itself to draw the table.
 */
export interface WeiqianTableMessage {
  type: "table";
  re?: RequestId;
  table: TableId;
  /**
   * Changes when the table is rebuilt from storage; `seq` then starts afresh.
   */
  epoch: number;
  /**
   * The last event that it takes in.
   */
  seq: number;
  game: "weiqian";
  mode: Mode;
  ruleset: Ruleset;
  options: Options;
  ranked: boolean;
  scripted: boolean;
  /**
   * Null without one, and until the game is over, since it can hold cards.
   */
  script: Script | null;
  /**
   * Of a private table, shown to its players alone.
   */
  code?: string | null;
  /**
   * The SHA-256 of the secret that `game_over` reveals.
   */
  commitment: Hash;
  /**
   * This connection's seats; empty for a spectator.
   */
  you: SeatNumber[];
  seating: Seating;
  seats: Seat[];
  status: Status;
  /**
   * As in `started`; null before it.
   */
  entropy: Entropy[] | null;
  /**
   * The seat that a rematch puts first.
   */
  opener: SeatNumber | null;
  /**
   * The time left to get ready or to move; null when no clock runs.
   */
  timeout_ms: Timeout;
  idle_timeout_ms?: IdleTimeout;
  expected?: Expected;
  /**
   * Present at a tournament's table, as is `round`.
   */
  tournament?: TournamentId;
  round?: number;
  state: WeiqianState;
  /**
   * Null until the game is over.
   */
  result: Result | null;
}
/**
 * The rules that a table plays by. `hash` is the SHA-256 of their source, which a replay includes.
 */
export interface Ruleset {
  id: string;
  hash: Hash;
  name: Text;
  source?: string | null;
}
/**
 * Who sits in a seat. A bot's `player` is null.
 */
export interface Seat {
  seat: SeatNumber;
  name: string;
  player: PlayerId | null;
  /**
   * Null for a guest, a bot and a local seat.
   */
  username?: string | null;
  /**
   * Present if the player was deleted. `name` is then `(deleted)`.
   */
  deleted?: boolean;
  bot: boolean;
  /**
   * Whether its player hears the table; true for a bot. Ignore it once the game is over, when it is no longer kept up to date.
   */
  connected: boolean;
  /**
   * Whether it has forfeited.
   */
  left: boolean;
  ready: boolean;
  /**
   * Whether the server moves for it.
   */
  auto: boolean;
  /**
   * Whether it may send `start`, `kick` and `set_clock`.
   */
  host: boolean;
  /**
   * It was slow five times in a ranked game, and stays on `auto` to the end. Since 1.1.0.
   */
  stalled?: boolean;
}
/**
 * Somebody whom a rematch waits for.
 */
export interface ExpectedPlayer {
  player: PlayerId;
  name: string;
}
/**
 * Everything on a Weiqian table.
 */
export interface WeiqianState {
  /**
   * Greatest first.
   */
  animals: Animal[];
  /**
   * What is on the table, zeros included.
   */
  pool: Sticks;
  /**
   * By seat, zeros left out.
   */
  sticks: Sticks[];
  /**
   * By seat: what its sticks are worth, which is its score.
   */
  columns: number[];
  /**
   * A seat wins with more columns than this. Null with one seat.
   */
  threshold: number | null;
  phase: Phase;
  /**
   * Each seat's opening die. Empty before `started`.
   */
  opening: Die[];
  /**
   * The seats still playing, in their order. Empty before `started`.
   */
  order: SeatNumber[];
  /**
   * Null when no throw is due.
   */
  next: Next | null;
  /**
   * Set while a second throw is due.
   */
  chance: Chance | null;
  /**
   * Whether the game waits for `undo` or `keep`.
   */
  takeback: boolean;
  last: Throw | null;
}
/**
 * A kind of stick: how many there are, and the columns that each is worth.
 */
export interface Animal {
  id: string;
  name: Text;
  sticks: number;
  columns: number;
}
/**
 * A count of sticks for each animal's id.
 */
export interface Sticks {
  [k: string]: number;
}
/**
 * The throw that is due. A `turn` is never used twice within an epoch. `timeout_ms` is null where nobody is timed.
 */
export interface Next {
  seat: SeatNumber;
  turn: number;
  timeout_ms: Timeout;
}
/**
 * A second throw that a seat has earned, and the animal at stake.
 */
export interface Chance {
  seat: SeatNumber;
  animal: string;
}
/**
 * A throw and what came of it.
 */
export interface Throw {
  turn: number;
  seat: SeatNumber;
  dice: Dice;
  outcome: Outcome;
  /**
   * The one caught, or the one that a second throw is for.
   */
  animal?: string | null;
  /**
   * Indexes of the dice that counted.
   */
  scoring: number[];
  /**
   * Whether this was a second throw.
   */
  second: boolean;
}
/**
 * How the game ended, as in `game_over`.
 */
export interface Result {
  reason: Ending;
  /**
   * Empty with no result.
   */
  standings: Placing[];
  /**
   * The first seat of `standings`, whether or not it won.
   */
  leader: SeatNumber | null;
  /**
   * Its SHA-256 is the table's `commitment`.
   */
  secret: Hash;
}
/**
 * How a seat finished. Equal scores share a rank.
 */
export interface Placing {
  seat: SeatNumber;
  score: number;
  rank: number;
  /**
   * Several seats may have won, or none.
   */
  won: boolean;
}
/**
 * A snapshot as of `seq`, enough by itself to draw the table.
 */
export interface ThirteenTableMessage {
  type: "table";
  re?: RequestId;
  table: TableId;
  /**
   * Changes when the table is rebuilt from storage; `seq` then starts afresh.
   */
  epoch: number;
  /**
   * The last event that it takes in.
   */
  seq: number;
  game: "thirteen";
  mode: Mode;
  ruleset: Ruleset;
  options: Options;
  ranked: boolean;
  scripted: boolean;
  /**
   * Null without one, and until the game is over, since it can hold cards.
   */
  script: Script | null;
  /**
   * Of a private table, shown to its players alone.
   */
  code?: string | null;
  /**
   * The SHA-256 of the secret that `game_over` reveals.
   */
  commitment: Hash;
  /**
   * This connection's seats; empty for a spectator.
   */
  you: SeatNumber[];
  seating: Seating;
  seats: Seat[];
  status: Status;
  /**
   * As in `started`; null before it.
   */
  entropy: Entropy[] | null;
  /**
   * The seat that a rematch puts first.
   */
  opener: SeatNumber | null;
  /**
   * The time left to get ready or to move; null when no clock runs.
   */
  timeout_ms: Timeout;
  idle_timeout_ms?: IdleTimeout;
  expected?: Expected;
  /**
   * Present at a tournament's table, as is `round`.
   */
  tournament?: TournamentId;
  round?: number;
  state: ThirteenState;
  /**
   * Null until the game is over.
   */
  result: Result | null;
}
/**
 * What this viewer may see of a Thirteen table.
 */
export interface ThirteenState {
  /**
   * The hand in play; 0 before the first.
   */
  hand: number;
  /**
   * How many the game has.
   */
  hands: number;
  stage: Stage;
  banker: SeatNumber | null;
  /**
   * By seat.
   */
  multipliers: (number | null)[];
  /**
   * By seat: whether it has set this hand.
   */
  arranged: boolean[];
  /**
   * Each seat's total.
   */
  points: number[];
  /**
   * Your own, as dealt.
   */
  cards: Hand | null;
  /**
   * Your own, once set.
   */
  rows: Rows | null;
  timeout_ms: Timeout;
  /**
   * The last one.
   */
  showdown: Showdown | null;
  /**
   * Enough to warn of a foul. Absent at a table that plays as `standard` does.
   */
  judging?: Judging | null;
  /**
   * If the table has one.
   */
  horse?: Card | null;
}
/**
 * A hand as it was set.
 */
export interface Rows {
  front: FrontRow;
  middle: FullRow;
  back: FullRow;
}
/**
 * A hand with all cards shown.
 */
export interface Showdown {
  hand: number;
  seats: ShownHand[];
  payments: Payment[];
  /**
   * That hand's, with banker scoring.
   */
  banker?: SeatNumber | null;
  /**
   * That hand's, with banker scoring. By seat: null for the banker and for one not dealt in.
   */
  multipliers?: (number | null)[] | null;
}
/**
 * A seat's cards at a showdown, and its points for that hand.
 */
export interface ShownHand {
  seat: SeatNumber;
  front: FrontRow;
  middle: FullRow;
  back: FullRow;
  kinds: RowKinds;
  /**
   * Whether its rows are out of order.
   */
  foul: boolean;
  natural: Natural | null;
  /**
   * Whether it left after the deal. It then counts as a foul.
   */
  forfeit: boolean;
  /**
   * If this seat held it.
   */
  horse?: Card | null;
  points: number;
}
/**
 * What each row of a hand holds.
 */
export interface RowKinds {
  front: RowKind;
  middle: RowKind;
  back: RowKind;
}
/**
 * Points that one seat pays another.
 */
export interface Payment {
  from: SeatNumber;
  to: SeatNumber;
  row: PaidFor;
  points: number;
  /**
   * They add up to `points`. Absent if all of it is `base`.
   */
  parts?: PaymentPart[] | null;
}
/**
 * Some of a payment's points.
 */
export interface PaymentPart {
  for: PartFor;
  points: number;
}
/**
 * What a client needs of a ruleset while a hand is being set.
 */
export interface Judging {
  wheel: Wheel;
  /**
   * Front, middle and back.
   */
  stakes: number[];
  /**
   * Highest first.
   */
  naturals: Natural[];
}
/**
 * The events that you missed follow, up to `seq`. `timeout_ms` is the time really left; those events keep their own.
 */
export interface ResumedMessage {
  type: "resumed";
  re?: RequestId;
  table: TableId;
  seq: number;
  timeout_ms: Timeout;
}
/**
 * A table as of event `seq`, for a client that does not know its game. It is not an event.
 */
export interface OverviewMessage {
  type: "overview";
  re?: RequestId;
  table: TableId;
  seq: number;
  timeout_ms: Timeout;
  /**
   * Who must move.
   */
  awaited: SeatNumber[];
  /**
   * By seat.
   */
  scores: number[];
  /**
   * The position as you may see it, a line at a time. Empty before the start.
   */
  summary: Text[];
  /**
   * Empty unless you must move. One whose moment has passed is refused. Thirteen offers one way to set a hand: back row first.
   */
  choices: Choice[];
}
/**
 * A move that you may make: show `label`, and send `request` as it is.
 */
export interface Choice {
  label: Text;
  request: ClientMessage;
}
/**
 * `name` hosts a rematch of `table`. It comes again after `welcome`, and after a `resume` of `table`.
 */
export interface RematchOfferedMessage {
  type: "rematch_offered";
  table: TableId;
  name: string;
}
/**
 * The offered rematch of `table` has begun, is full or has ended, or you have queued or sat down elsewhere. If that changes, the offer comes again. It is not sent to somebody who took the offer up.
 */
export interface RematchWithdrawnMessage {
  type: "rematch_withdrawn";
  table: TableId;
}
/**
 * How your tournament stands. It follows a `welcome` that names one, and comes again when it changes, once a second at most.
 */
export interface TournamentMessage {
  type: "tournament";
  re?: RequestId;
  tournament: TournamentId;
  name: string;
  status: TournamentStatus;
  /**
   * Null if only the organiser enters people, unless a key asks.
   */
  code: string | null;
  game: Game;
  format: TournamentFormat;
  /**
   * The SHA-256 of the secret behind the draw.
   */
  commitment: Hash;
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
  watch: TableId | null;
  /**
   * Once it is `over`, the names of those ranked first: ten at most.
   */
  champions: string[];
  you: OwnEntry;
}
/**
 * Where you stand in a tournament.
 */
export interface OwnEntry {
  status: EntrantStatus;
  /**
   * Yours, while its game goes on. If you have not been sent it, `resume` it. If your seat is played for you, since you were in another game, that works as `watch`.
   */
  table: TableId | null;
  /**
   * Your place so far, which may change until the round is over. Null before you have one, as while you are still in a knockout.
   */
  rank: number | null;
  /**
   * Swiss points; in a knockout, the score of your last game.
   */
  score: number;
  /**
   * The last round at whose table you did not show up.
   */
  missed: number | null;
}
/**
 * Your result is in the database: `stats` and `history` include it. It also comes for a game that began but is not kept.
 */
export interface RecordedMessage {
  type: "recorded";
  table: TableId;
}
/**
 * The table is on another node: connect there, say `hello`, and `resume`. If it answered your `join`, `rematch` or `watch`, send that again. Never follow from wss to ws.
 */
export interface MovedMessage {
  type: "moved";
  re?: RequestId;
  url: string;
  table: TableId;
}
/**
 * Plain text from the operator.
 */
export interface NoticeMessage {
  type: "notice";
  text: string;
  /**
   * If true, keep it in sight, in place of any other. It follows each `welcome` for as long as it is up, so forget it at a `welcome`.
   */
  pinned?: boolean;
}
/**
 * The pinned notice has been taken down.
 */
export interface NoticeWithdrawnMessage {
  type: "notice_withdrawn";
}
/**
 * Answers `ping`.
 */
export interface PongMessage {
  type: "pong";
  re?: RequestId;
}
/**
 * A player's totals in ranked games.
 */
export interface StatsMessage {
  type: "stats";
  re?: RequestId;
  player: PlayerId;
  game: Game;
  games: number;
  wins: number;
  losses: number;
  win_rate: number;
}
/**
 * A page of the accounts with ten or more ranked games played to the end.
 */
export interface LeaderboardMessage {
  type: "leaderboard";
  re?: RequestId;
  game: Game;
  entries: LeaderboardEntry[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * An account's place. A forfeit is a loss, and a game that somebody else left counts as it would have ended, so these can differ from `stats`. A win as the last seat that is not played out does not count.
 */
export interface LeaderboardEntry {
  /**
   * Equal ratings share one, also across pages: 1, 2, 2, 4.
   */
  rank: number;
  player: PlayerId;
  name: string;
  username?: string | null;
  games: number;
  wins: number;
  win_rate: number;
  /**
   * The 95% Wilson lower bound of `wins` / `games`: the least that the true win rate is likely to be.
   */
  rating: number;
}
/**
 * A page of your games.
 */
export interface HistoryMessage {
  type: "history";
  re?: RequestId;
  entries: HistoryEntry[];
  /**
   * The `cursor` of the next page; null on the last.
   */
  next: string | null;
}
/**
 * One of your games.
 */
export interface HistoryEntry {
  table: TableId;
  game: Game;
  mode: Mode;
  ranked: boolean;
  ended_at: Instant;
  /**
   * The ending; or why you left, if you forfeited.
   */
  reason: Ending | LeaveReason;
  /**
   * How many there were.
   */
  seats: number;
  seat: SeatNumber;
  score: number;
  /**
   * Null for a leaver, and with no result.
   */
  rank: number | null;
  /**
   * Null with no result.
   */
  won: boolean | null;
  /**
   * Empty while a game that you left goes on, and for a game with no other player once its replay is pruned.
   */
  opponents?: Opponent[];
  /**
   * Null outside a tournament, and while a game that you left goes on.
   */
  tournament?: TournamentId | null;
  round?: number | null;
  /**
   * Whether a replay is stored.
   */
  replay: boolean;
}
/**
 * Who had another seat, under their present name. A bot's `player` is null.
 */
export interface Opponent {
  seat: SeatNumber;
  name: string;
  player: PlayerId | null;
  username: string | null;
  bot: boolean;
  deleted: boolean;
}
/**
 * A finished game, with all that is needed to check it offline.
 */
export interface WeiqianReplayMessage {
  type: "replay";
  re?: RequestId;
  /**
   * 1.
   */
  format: number;
  table: TableId;
  game: "weiqian";
  /**
   * The version of the game's logic.
   */
  engine: number;
  mode: Mode;
  ranked: boolean;
  ended_at: Instant;
  ruleset: Ruleset;
  options: Options;
  script: Script | null;
  opener: SeatNumber | null;
  commitment: Hash;
  secret: Hash;
  entropy: Entropy[] | null;
  seats: ReplaySeat[];
  state: WeiqianState;
  /**
   * The game's own, with no `seats` or `emoted`. They are numbered from 1, and have null timeouts.
   */
  events: TableEvent[];
  /**
   * The lines of the stored record.
   */
  moves: string[];
  result: Result;
}
/**
 * Who sat in a seat. A bot's `player` is null.
 */
export interface ReplaySeat {
  seat: SeatNumber;
  name: string;
  player: PlayerId | null;
  /**
   * Null for a guest, a bot and a local seat.
   */
  username?: string | null;
  /**
   * Present if the player was deleted. `name` is then `(deleted)`.
   */
  deleted?: boolean;
  bot: boolean;
}
/**
 * A change among the seats. `state` comes when their number changed.
 */
export interface SeatsEvent {
  type: "seats";
  table: TableId;
  seq: number;
  seats: Seat[];
  seating: Seating;
  /**
   * The seat that a rematch puts first.
   */
  opener: SeatNumber | null;
  timeout_ms: Timeout;
  idle_timeout_ms?: IdleTimeout;
  expected?: Expected;
  state?: GameState | null;
}
/**
 * Play begins: `status` becomes `playing`. A game may add fields of its own.
 */
export interface StartedEvent {
  type: "started";
  table: TableId;
  seq: number;
  /**
   * By seat. Check that it holds your own.
   */
  entropy: Entropy[];
  /**
   * The seat that a rematch puts first.
   */
  opener: SeatNumber | null;
  /**
   * Weiqian: each seat's opening die.
   */
  opening?: Die[] | null;
  /**
   * Weiqian: the seats in their order of play.
   */
  order?: SeatNumber[] | null;
  /**
   * Weiqian.
   */
  next?: Next | null;
}
/**
 * A seat has left, and this is the last event that it gets. A game may add fields of its own, but not while seating is open: then `seats` and a new snapshot follow, since seats are numbered anew.
 */
export interface LeftEvent {
  type: "left";
  table: TableId;
  seq: number;
  seat: SeatNumber;
  reason: LeaveReason;
  /**
   * Weiqian, once seating has closed: the sticks that go back to the pool.
   */
  returned?: Sticks | null;
  /**
   * Weiqian, once seating has closed.
   */
  threshold?: number | null;
  /**
   * Weiqian, once seating has closed.
   */
  phase?: Phase | null;
  /**
   * Weiqian, once seating has closed.
   */
  next?: Next | null;
}
/**
 * A seat said something.
 */
export interface EmotedEvent {
  type: "emoted";
  table: TableId;
  seq: number;
  seat: SeatNumber;
  emote: Emote;
}
/**
 * The end. Every table sends exactly one.
 */
export interface GameOverEvent {
  type: "game_over";
  table: TableId;
  seq: number;
  reason: Ending;
  /**
   * Empty with no result.
   */
  standings: Placing[];
  /**
   * The first seat of `standings`, whether or not it won.
   */
  leader: SeatNumber | null;
  /**
   * Its SHA-256 is the table's `commitment`.
   */
  secret: Hash;
}
/**
 * Weiqian: a throw. `columns`, the thrower's, and `phase` are as after it.
 */
export interface RolledEvent {
  type: "rolled";
  table: TableId;
  seq: number;
  turn: number;
  seat: SeatNumber;
  dice: Dice;
  outcome: Outcome;
  /**
   * The one caught, or the one that a second throw is for.
   */
  animal?: string | null;
  /**
   * Indexes of the dice that counted.
   */
  scoring: number[];
  /**
   * Whether this was a second throw.
   */
  second: boolean;
  columns: number;
  phase: Phase;
  /**
   * True if the game now waits for `undo` or `keep`.
   */
  takeback?: boolean | null;
  next: Next | null;
}
/**
 * Weiqian: the state before the throw that was taken back, with a new turn.
 */
export interface UndoneEvent {
  type: "undone";
  table: TableId;
  seq: number;
  state: WeiqianState;
}
/**
 * Thirteen: a hand begins under banker scoring, and the other seats name multipliers.
 */
export interface StakingEvent {
  type: "staking";
  table: TableId;
  seq: number;
  hand: number;
  banker: SeatNumber;
  timeout_ms: Timeout;
}
/**
 * Thirteen: a seat named its multiplier.
 */
export interface StakedEvent {
  type: "staked";
  table: TableId;
  seq: number;
  seat: SeatNumber;
  multiplier: number;
}
/**
 * Thirteen: a deal. `cards` goes to their holder alone.
 */
export interface DealtEvent {
  type: "dealt";
  table: TableId;
  seq: number;
  hand: number;
  timeout_ms: Timeout;
  cards?: Hand | null;
}
/**
 * Thirteen: a seat has set its hand. `rows` goes to their holder alone.
 */
export interface ArrangedEvent {
  type: "arranged";
  table: TableId;
  seq: number;
  seat: SeatNumber;
  rows?: Rows | null;
}
/**
 * Thirteen: all hands are shown and paid.
 */
export interface ShowdownEvent {
  type: "showdown";
  table: TableId;
  seq: number;
  hand: number;
  seats: ShownHand[];
  payments: Payment[];
}
/**
 * A finished game, with all that is needed to check it offline.
 */
export interface ThirteenReplayMessage {
  type: "replay";
  re?: RequestId;
  /**
   * 1.
   */
  format: number;
  table: TableId;
  game: "thirteen";
  /**
   * The version of the game's logic.
   */
  engine: number;
  mode: Mode;
  ranked: boolean;
  ended_at: Instant;
  ruleset: Ruleset;
  options: Options;
  script: Script | null;
  opener: SeatNumber | null;
  commitment: Hash;
  secret: Hash;
  entropy: Entropy[] | null;
  seats: ReplaySeat[];
  state: ThirteenState;
  /**
   * The game's own, with no `seats` or `emoted`. They are numbered from 1, and have null timeouts.
   */
  events: TableEvent[];
  /**
   * The lines of the stored record.
   */
  moves: string[];
  result: Result;
}
/**
 * A rule book. A game may add fields of its own.
 */
export interface RulesMessage {
  type: "rules";
  re?: RequestId;
  game: Game;
  ruleset: Ruleset;
  sections: RuleSection[];
  /**
   * Weiqian: what all `odds` are out of.
   */
  outcomes?: number | null;
  /**
   * Weiqian.
   */
  animals?: AnimalRule[] | null;
  /**
   * Weiqian.
   */
  chances?: ChanceRule[] | null;
  /**
   * Weiqian.
   */
  specials?: SpecialRule[] | null;
  /**
   * Weiqian: what a second throw must show, if there are chances.
   */
  second_throw?: SecondThrowRule | null;
  /**
   * Weiqian.
   */
  odds?: Odds | null;
  /**
   * Weiqian.
   */
  thresholds?: ThresholdRule[] | null;
  /**
   * Thirteen.
   */
  rows?: RowRule[] | null;
  /**
   * Thirteen.
   */
  kinds?: KindRule[] | null;
  /**
   * Thirteen.
   */
  naturals?: NaturalRule[] | null;
}
/**
 * A chapter of the rule book.
 */
export interface RuleSection {
  /**
   * The same in every ruleset, where a game gives one. Weiqian's are `play`, `throws`, `phases`, `specials`, `order` and `sources`, less those that a ruleset has no use for.
   */
  id?: string | null;
  title: Text;
  rules: Rule[];
}
/**
 * One rule, and where it comes from.
 */
export interface Rule {
  text: Text;
  standing: Standing;
  /**
   * If given, the rule holds only at a table with these.
   */
  options?: Options | null;
}
/**
 * The throw that catches an animal.
 */
export interface AnimalRule {
  id: string;
  name: Text;
  sticks: number;
  columns: number;
  shows: Text;
  patterns?: Pattern[] | null;
  example: Dice | null;
  standing: Standing;
  odds: number;
}
/**
 * One way to meet a rule: for each group, at least `count` dice of one of its `faces`, no face serving twice.
 */
export interface Pattern {
  name: Text;
  groups: DiceGroup[];
}
/**
 * At least `count` dice of one of these `faces`.
 */
export interface DiceGroup {
  count: number;
  faces: Die[];
}
/**
 * The throw that earns a chance at an animal. `odds` are with only that animal left.
 */
export interface ChanceRule {
  animal: string;
  /**
   * True if it comes before any catch, and is a grand slam when the second throw repeats it.
   */
  slam?: boolean | null;
  shows: Text;
  patterns?: Pattern[] | null;
  example: Dice | null;
  standing: Standing;
  odds: number;
}
/**
 * A throw that ends the game.
 */
export interface SpecialRule {
  outcome: Outcome;
  shows: Text;
  patterns: Pattern[];
  example: Dice;
  standing: Standing;
  odds: number;
}
/**
 * What a second throw must show.
 */
export interface SecondThrowRule {
  shows: Text;
  patterns: Pattern[];
}
/**
 * How many of all `outcomes` end each way.
 */
export interface Odds {
  miss: number;
  sweep: number;
  grand_slam: number;
  second_throw: number;
}
/**
 * The columns to pass with so many seats playing.
 */
export interface ThresholdRule {
  seats: number;
  more_than: number;
  standing: Standing;
}
/**
 * A row's size, and the points that it is played for.
 */
export interface RowRule {
  id: string;
  name: Text;
  cards: number;
  stake: number;
  bonuses?: BonusRule[] | null;
}
/**
 * What a row that wins with this kind pays, in place of its stake.
 */
export interface BonusRule {
  kind: RowKind;
  pays: number;
}
/**
 * A kind of row. `hands` is out of 2,598,960.
 */
export interface KindRule {
  id: RowKind;
  name: Text;
  example: Card[];
  hands: number;
}
/**
 * A natural and what it pays.
 */
export interface NaturalRule {
  id: Natural;
  name: Text;
  shows: Text;
  example: Hand;
  pays: number;
}
/**
 * Thirteen: how the bot would set your hand.
 */
export interface HintMessage {
  type: "hint";
  re?: RequestId;
  /**
   * That one, and then others that are good for something else.
   */
  settings?: Suggestion[] | null;
  front: FrontRow;
  middle: FullRow;
  back: FullRow;
}
/**
 * One way to set a hand.
 */
export interface Suggestion {
  front: FrontRow;
  middle: FullRow;
  back: FullRow;
  good_for: Aim;
}
