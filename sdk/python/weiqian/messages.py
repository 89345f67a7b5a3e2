"""Generated from protocol/schema.strict.json by `npm run generate`. Do not edit."""
from abc import ABC, abstractmethod
from typing import Literal, NotRequired, TypeAlias, TypedDict, Union, overload


# Chosen by the client, and echoed as `re` in the one reply. A string holds up to 64 bytes.
RequestId: TypeAlias = str | int


class HelloRequest(TypedDict):
    """Signs in: `name` makes a guest, `token` returns as that player, and `jwt` is a member of the operator's site.
    A `jwt` counts before a `token`, and a `token` before a `name`. Reply: `welcome`."""
    type: Literal["hello"]
    id: NotRequired[RequestId | None]
    # 1 to 24 characters, once trimmed and in NFC.
    name: NotRequired[str | None]
    # From an earlier `welcome`. The player's older connection is closed.
    token: NotRequired[str | None]
    # A JSON Web Token that the operator's site has signed.
    jwt: NotRequired[str | None]


class RegisterRequest(TypedDict):
    """Turns this guest into an account. Reply: `registered`."""
    type: Literal["register"]
    id: NotRequired[RequestId | None]
    username: str
    # 8 to 256 bytes.
    password: str


class LoginRequest(TypedDict):
    """Signs in to an account with a new token, also on a signed-in connection that is not playing. Of more than 32
    tokens, the one unused for longest is revoked. Reply: `welcome`."""
    type: Literal["login"]
    id: NotRequired[RequestId | None]
    username: str
    password: str


class LogoutRequest(TypedDict):
    """Revokes this connection's token, or with `everywhere` all of the player's."""
    type: Literal["logout"]
    id: NotRequired[RequestId | None]
    everywhere: NotRequired[bool | None]


class RenameRequest(TypedDict):
    """Changes your name at your seat, on the leaderboard and in old games, and keeps your record and username.
    Refused for an entrant in a tournament. Reply: `renamed`."""
    type: Literal["rename"]
    id: NotRequired[RequestId | None]
    name: str


class ChangePasswordRequest(TypedDict):
    """Sets an account's password, and revokes every token but this connection's. A `login` with the old password
    that is under way fails, or is closed."""
    type: Literal["change_password"]
    id: NotRequired[RequestId | None]
    password: str
    # 8 to 256 bytes.
    new_password: str


class DeleteAccountRequest(TypedDict):
    """Erases this player, guest or account. An account gives its password. Refused while playing."""
    type: Literal["delete_account"]
    id: NotRequired[RequestId | None]
    password: NotRequired[str | None]


# A game; the first where a request names none.
Game: TypeAlias = Literal["weiqian", "thirteen"]


class QueueRequest(TypedDict):
    """Waits for a ranked table. Reply: `queued`; later comes `table` or `no_match`."""
    type: Literal["queue"]
    id: NotRequired[RequestId | None]
    game: NotRequired[Game | None]
    # The table size wanted; by default the game's largest online table.
    seats: NotRequired[int | None]


class CancelRequest(TypedDict):
    """Leaves the queue. Refused as `already_playing` once you are seated, and as `not_allowed` if you are not in
    it."""
    type: Literal["cancel"]
    id: NotRequired[RequestId | None]


# How a table came about: by the queue (`online`, which is ranked), for friends (`private`), for several people at
# one device (`local`), or against bots (`solo`).
Mode: TypeAlias = Literal["online", "private", "local", "solo"]


# Who wins equal rows. `banker` needs banker scoring.
Ties: TypeAlias = Literal["push", "suit", "banker"]


# Whether each seat meets every other, or the banker alone.
Scoring: TypeAlias = Literal["all", "banker"]


class Options(TypedDict):
    """A table's options. A server refuses a key that the game does not take."""
    # Thirteen.
    ties: NotRequired[Ties | None]
    # Thirteen.
    scoring: NotRequired[Scoring | None]
    # Thirteen: a card, or `none`. A table without a horse leaves this out.
    horse: NotRequired[str | None]


# Milliseconds for each move, from the server's idle timeout up to an hour; or 0 for no clock.
ClockChoice: TypeAlias = int


# A seat, counted from 0.
SeatNumber: TypeAlias = int


# One die's face.
Die: TypeAlias = int


# A throw of six dice.
Dice: TypeAlias = list[Die]


# A rank of `23456789TJQKA` and then a suit of `cdhs`, such as `As` or `Td`.
Card: TypeAlias = str


# Thirteen cards.
Hand: TypeAlias = list[Card]


class Script(TypedDict):
    """For a sandbox: luck that is fixed beforehand, in the game's own fields."""
    # Weiqian: the order of play. With it, no opening dice are thrown.
    order: NotRequired[list[SeatNumber] | None]
    # Weiqian: used in order, whoever makes them.
    throws: NotRequired[list[Dice] | None]
    # Thirteen: by hand, and then by seat.
    deals: NotRequired[list[list[Hand]] | None]


class CreateRequest(TypedDict):
    """Opens a solo, local or private table. The mode `online` is refused: use `queue`. Reply: `table`."""
    type: Literal["create"]
    id: NotRequired[RequestId | None]
    game: NotRequired[Game | None]
    mode: Mode
    # At a solo table, by default the catalog's `default_bots`; at a private table, by default 0.
    bots: NotRequired[int | None]
    # The seats of a local table.
    names: NotRequired[list[str] | None]
    # An id from `welcome.server.rulesets`.
    ruleset: NotRequired[str | None]
    options: NotRequired[Options | None]
    # For a private table.
    idle_timeout_ms: NotRequired[ClockChoice | None]
    script: NotRequired[Script | None]


class JoinRequest(TypedDict):
    """Takes a seat at a private table. Joining your own table gives its snapshot. Reply: `table`, or `moved` in a
    cluster."""
    type: Literal["join"]
    id: NotRequired[RequestId | None]
    # Six characters. Case, spaces and dashes don't matter.
    code: str


# A table's id. It cannot be guessed, and whoever has it may watch.
TableId: TypeAlias = str


class StartRequest(TypedDict):
    """The host closes seating, after adding `bots` more bots."""
    type: Literal["start"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    bots: NotRequired[int | None]


class KickRequest(TypedDict):
    """The host frees a person's or a bot's seat while seating is open. The person may join again."""
    type: Literal["kick"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    seat: SeatNumber
    # The name that you saw there. Later seats move up, so without it a repeat frees another.
    name: NotRequired[str | None]


class SetClockRequest(TypedDict):
    """The host chooses the time for each move, while seating is open."""
    type: Literal["set_clock"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    idle_timeout_ms: ClockChoice


# A seat's random share in the game's luck: up to 64 of `A-Za-z0-9_-`. Empty for a bot or a silent seat.
Entropy: TypeAlias = str


class ReadyRequest(TypedDict):
    """Says that you are ready, once per game. Play begins when seating is closed and all are ready, or
    `limits.ready_timeout_ms` after it closed."""
    type: Literal["ready"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    entropy: NotRequired[Entropy | None]


class RematchRequest(TypedDict):
    """Asks for a new, unranked table with the same company; without `table`, that of your last game. Reply:
    `table`, or `moved` in a cluster."""
    type: Literal["rematch"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]


class WatchRequest(TypedDict):
    """Follows a table as a spectator: one at a time, and not while seated. Send it again after a reconnect. Reply:
    as for `resume`."""
    type: Literal["watch"]
    id: NotRequired[RequestId | None]
    table: TableId
    # That of the snapshot that you hold.
    epoch: NotRequired[int | None]
    # The last `seq` that you hold.
    after: NotRequired[int | None]


class UnwatchRequest(TypedDict):
    """Stops watching. Taking a seat does that too."""
    type: Literal["unwatch"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]


class ResumeRequest(TypedDict):
    """Returns to your table after `hello`. Reply: `resumed` and the events missed, or `table`, or `moved`."""
    type: Literal["resume"]
    id: NotRequired[RequestId | None]
    table: TableId
    # That of the snapshot that you hold.
    epoch: NotRequired[int | None]
    # The last `seq` that you hold.
    after: NotRequired[int | None]


class OverviewRequest(TypedDict):
    """Asks for the table that you sit at or watch, in a form that fits any game. Reply: `overview`, in order with
    the table's events."""
    type: Literal["overview"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]


class HintRequest(TypedDict):
    """Asks what a bot would do, in a game that has hints. Refused at a ranked table and in a tournament. Reply:
    `hint`."""
    type: Literal["hint"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]


class AutoRequest(TypedDict):
    """Has the server move for you at the bots' pace, or stop doing so. It leaves a take-back to you. Refused in a
    ranked game of skill, where it would be a hint, and for a `stalled` seat."""
    type: Literal["auto"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    on: bool


# One of the fixed things that a seat can say.
Emote: TypeAlias = Literal[
    "hello", "good_luck", "well_played", "wow", "oops", "hurry", "thanks", "happy_new_year"
]


class EmoteRequest(TypedDict):
    """Says one of the fixed things to the table. By default you may send three at once, and then one every 2 s."""
    type: Literal["emote"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    emote: Emote


class LeaveRequest(TypedDict):
    """Leaves your table: free while seating is open, and then a forfeit. A solo or local game ends as `abandoned`,
    with no `left`."""
    type: Literal["leave"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]


# A tournament's id. It cannot be guessed, and whoever has it may follow the tournament.
TournamentId: TypeAlias = str


class EnterTournamentRequest(TypedDict):
    """Enters a tournament by its `code`. An entrant may send it at any time, to hear how it stands and to come back
    after missing a round. With `tournament` in place of `code` it does only that, also after the end. Reply:
    `tournament`."""
    type: Literal["enter_tournament"]
    id: NotRequired[RequestId | None]
    # Eight characters. Case, spaces and dashes don't matter.
    code: NotRequired[str | None]
    tournament: NotRequired[TournamentId | None]


class LeaveTournamentRequest(TypedDict):
    """Withdraws from your tournament, which forfeits a game of it that you are in."""
    type: Literal["leave_tournament"]
    id: NotRequired[RequestId | None]


class PingRequest(TypedDict):
    """Tests the link. Reply: `pong`."""
    type: Literal["ping"]
    id: NotRequired[RequestId | None]


# A player's public id.
PlayerId: TypeAlias = str


class StatsRequest(TypedDict):
    """A player's ranked totals; your own by default. Reply: `stats`."""
    type: Literal["stats"]
    id: NotRequired[RequestId | None]
    player: NotRequired[PlayerId | None]
    game: NotRequired[Game | None]


# How many entries a page holds.
PageLimit: TypeAlias = int


class LeaderboardRequest(TypedDict):
    """The best accounts. Reply: `leaderboard`."""
    type: Literal["leaderboard"]
    id: NotRequired[RequestId | None]
    game: NotRequired[Game | None]
    limit: NotRequired[PageLimit | None]
    # The `next` of the page before.
    cursor: NotRequired[str | None]


class HistoryRequest(TypedDict):
    """Your games, newest first; of every game unless one is named. Reply: `history`."""
    type: Literal["history"]
    id: NotRequired[RequestId | None]
    game: NotRequired[Game | None]
    limit: NotRequired[PageLimit | None]
    # The `next` of the page before.
    cursor: NotRequired[str | None]


class ReplayRequest(TypedDict):
    """The whole of a game that is over. Reply: `replay`."""
    type: Literal["replay"]
    id: NotRequired[RequestId | None]
    table: TableId


class RulesRequest(TypedDict):
    """A rule book; with `table`, that of a live table. Reply: `rules`."""
    type: Literal["rules"]
    id: NotRequired[RequestId | None]
    game: NotRequired[Game | None]
    ruleset: NotRequired[str | None]
    table: NotRequired[TableId | None]


class RollRequest(TypedDict):
    """Weiqian: throws the dice. With `turn`, a repeat gets `stale_turn` and cannot throw twice."""
    type: Literal["roll"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    turn: NotRequired[int | None]


class UndoRequest(TypedDict):
    """Solo Weiqian: takes back a sweep or grand slam. `turn` is that throw's."""
    type: Literal["undo"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    turn: NotRequired[int | None]


class KeepRequest(TypedDict):
    """Solo Weiqian: lets a sweep or grand slam stand. `turn` is that throw's."""
    type: Literal["keep"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    turn: NotRequired[int | None]


class StakeRequest(TypedDict):
    """Thirteen with banker scoring: names your multiplier."""
    type: Literal["stake"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    multiplier: int
    # With it, a repeat that comes too late gets `stale_turn`.
    hand: NotRequired[int | None]


# Three cards.
FrontRow: TypeAlias = list[Card]


# Five cards.
FullRow: TypeAlias = list[Card]


class ArrangeRequest(TypedDict):
    """Thirteen: sets your hand, for good. A card is a rank of `23456789TJQKA` and a suit of `cdhs`, such as `Td`.
    Rows in the wrong order are accepted, and scored as a foul."""
    type: Literal["arrange"]
    id: NotRequired[RequestId | None]
    table: NotRequired[TableId | None]
    front: FrontRow
    middle: FullRow
    back: FullRow
    # With it, a repeat that comes too late gets `stale_turn`.
    hand: NotRequired[int | None]


# Any request.
ClientMessage: TypeAlias = Union[
    HelloRequest, RegisterRequest, LoginRequest, LogoutRequest, RenameRequest, ChangePasswordRequest,
    DeleteAccountRequest, QueueRequest, CancelRequest, CreateRequest, JoinRequest, StartRequest, KickRequest,
    SetClockRequest, ReadyRequest, RematchRequest, WatchRequest, UnwatchRequest, ResumeRequest, OverviewRequest,
    HintRequest, AutoRequest, EmoteRequest, LeaveRequest, EnterTournamentRequest, LeaveTournamentRequest,
    PingRequest, StatsRequest, LeaderboardRequest, HistoryRequest, ReplayRequest, RulesRequest, RollRequest,
    UndoRequest, KeepRequest, StakeRequest, ArrangeRequest
]


class OkMessage(TypedDict):
    """Answers a request that has an `id` and no reply of its own, after the events that it caused."""
    type: Literal["ok"]
    re: RequestId


# Why a request was refused.
ErrorCode: TypeAlias = Literal[
    "bad_json", "bad_request", "unknown_type", "not_signed_in", "bad_token", "bad_login", "banned",
    "username_taken", "no_such_player", "already_playing", "not_at_table", "no_such_table", "table_full",
    "stale_turn", "not_your_turn", "not_allowed", "cooldown", "rate_limited", "unavailable", "no_such_tournament"
]


# Which cause of an error code it was. Word it if you know it, and else the code.
Reason: TypeAlias = Literal[
    "not_json", "number_too_large", "too_deep", "not_an_object", "missing_field", "invalid_field", "name_blank",
    "name_too_long", "name_has_control", "names_alike", "password_too_short", "password_too_long", "unknown_game",
    "unknown_ruleset", "mode_not_offered", "wrong_seat_count", "clock_out_of_range", "name_forbidden",
    "wrong_login", "wrong_password", "username_in_use", "username_alike", "already_seated", "in_queue",
    "in_tournament", "no_seat", "other_table", "left_game", "nothing_to_rematch", "unknown_code", "unknown_table",
    "table_closed", "no_replay", "seats_taken", "too_many_spectators", "already_signed_in", "already_registered",
    "no_account", "not_in_queue", "sandbox_only", "seating_closed", "not_host", "no_such_seat", "own_seat",
    "rematch_closed", "too_few_seats", "already_ready", "already_started", "not_started", "game_over",
    "game_not_over", "ranked_game", "stalled", "not_watching", "not_a_move", "no_hints", "no_guests",
    "external_player", "door_closed", "entry_closed", "invitation_only", "tournament_full", "not_entered",
    "too_many_messages", "too_many_emotes", "too_many_renames", "too_many_guests", "too_many_logins",
    "too_many_codes", "over_quota", "database_away", "storage_full", "storage_failed", "server_busy", "server_full",
    "table_moving", "replay_unreadable", "jwks_away", "not_your_throw", "not_your_takeback", "takeback_due",
    "no_takeback", "card_not_held", "card_repeated", "ties_need_banker", "no_banker", "not_staking",
    "not_arranging", "banker_does_not_stake", "already_staked", "already_arranged"
]


class ErrorMessage(TypedDict):
    """A refusal. Nothing has changed, and the connection stays open."""
    type: Literal["error"]
    re: NotRequired[RequestId]
    code: ErrorCode
    # English for a log. It names the field or the cause, and its wording may change.
    message: str
    reason: NotRequired[Reason]
    # The request's one field that is at fault, such as `names[1]`.
    field: NotRequired[str]
    # A table to turn to: one that you sit at, or one that you cannot join but may watch.
    table: NotRequired[TableId]
    # The same request may work after this long.
    retry_in_ms: NotRequired[int | None]


class Player(TypedDict):
    """An account, which has a `username`; a member of the operator's site, who has an `external_id`; or a guest."""
    id: PlayerId
    name: str
    # Null for a guest.
    username: str | None
    # The `sub` of your JWT. Other players never see it.
    external_id: NotRequired[str]


class Text(TypedDict):
    """Words for people, in English and Chinese."""
    en: str
    zh: str


class OfferedRuleset(TypedDict):
    """A ruleset that `create` takes."""
    game: Game
    id: str
    name: Text


class SeatRange(TypedDict):
    """How many seats a table may have, bots included."""
    min_seats: int
    max_seats: int


class CatalogModes(TypedDict):
    """A game's table sizes by mode. A mode that it is not played in is absent."""
    online: NotRequired[SeatRange]
    private: NotRequired[SeatRange]
    local: NotRequired[SeatRange]
    solo: NotRequired[SeatRange]


class Named(TypedDict):
    """An id for requests, and its name for people."""
    id: str
    name: Text


class CatalogOption(TypedDict):
    """A key of `options` in `create`, and the values that it takes."""
    id: str
    name: Text
    default: str
    values: list[Named]


class CatalogEntry(TypedDict):
    """All that a client needs to offer a game."""
    id: Game
    name: Text
    # The types of its own requests.
    moves: list[str]
    modes: CatalogModes
    # At a solo table that names no `bots`.
    default_bots: int
    # If so, ranked tables refuse `hint` and `auto`.
    takes_skill: bool
    # A game may refuse values that don't go together.
    options: list[CatalogOption]
    # The default first.
    rulesets: list[Named]


class Limits(TypedDict):
    """What this server allows, and how long it waits."""
    # The largest message that it takes.
    message_bytes: int
    # The longest name.
    name_chars: int
    # Null when lifted.
    messages_per_second: float | None
    # The longest wait in the queue.
    queue_window_ms: int
    # The time for a move, unless a host chooses more.
    idle_timeout_ms: int
    # The time to get ready once seating has closed.
    ready_timeout_ms: int
    # The pause before a bot's move.
    bot_delay_ms: int
    # How long an online or private table lasts when nothing happens.
    table_life_ms: int
    # How long a solo or local game is kept.
    solo_life_ms: NotRequired[int]


class ServerInfo(TypedDict):
    """What this server offers."""
    version: str
    games: list[Game]
    rulesets: list[OfferedRuleset]
    # Each game, the default first. A server of release 1.0.0 has none.
    catalog: NotRequired[list[CatalogEntry]]
    emotes: list[Emote]
    # Whether `create` takes a `script`.
    sandbox: bool
    limits: Limits


class WelcomeMessage(TypedDict):
    """You are signed in."""
    type: Literal["welcome"]
    re: NotRequired[RequestId]
    player: Player
    # Keep it secret, and say `hello` with it next time.
    token: str
    # Where you sit. Its events flow after `resume`.
    table: TableId | None
    # The one that you are entered in, until it ends. Since 1.1.0.
    tournament: NotRequired[TournamentId | None]
    server: ServerInfo


class RegisteredMessage(TypedDict):
    """You are now an account."""
    type: Literal["registered"]
    re: NotRequired[RequestId]
    player: Player


class RenamedMessage(TypedDict):
    """You have a new name. It also comes unasked, when the operator or a tournament's organiser changes it."""
    type: Literal["renamed"]
    re: NotRequired[RequestId]
    player: Player


class QueuedMessage(TypedDict):
    """You wait in the queue. It comes again when `waiting` changes, once a second at most."""
    type: Literal["queued"]
    re: NotRequired[RequestId]
    game: Game
    # How many are in the queue.
    waiting: int
    # The longest wait left.
    starts_in_ms: int


class NoMatchMessage(TypedDict):
    """Nobody else came, and you are no longer in the queue."""
    type: Literal["no_match"]
    game: Game


# 32 bytes in lower-case hex.
Hash: TypeAlias = str


class Ruleset(TypedDict):
    """The rules that a table plays by. `hash` is the SHA-256 of their source, which a replay includes."""
    id: str
    hash: Hash
    name: Text
    source: NotRequired[str | None]


# Whether players can still join.
Seating: TypeAlias = Literal["open", "closed"]


class Seat(TypedDict):
    """Who sits in a seat. A bot's `player` is null."""
    seat: SeatNumber
    name: str
    player: PlayerId | None
    # Null for a guest, a bot and a local seat.
    username: NotRequired[str | None]
    # Present if the player was deleted. `name` is then `(deleted)`.
    deleted: NotRequired[bool]
    bot: bool
    # Whether its player hears the table; true for a bot. Ignore it once the game is over, when it is no longer kept
    # up to date.
    connected: bool
    # Whether it has forfeited.
    left: bool
    ready: bool
    # Whether the server moves for it.
    auto: bool
    # Whether it may send `start`, `kick` and `set_clock`.
    host: bool
    # It was slow five times in a ranked game, and stays on `auto` to the end. Since 1.1.0.
    stalled: NotRequired[bool]


# How far a table's game has come.
Status: TypeAlias = Literal["waiting", "playing", "over"]


# Milliseconds left, or null when no clock runs.
Timeout: TypeAlias = int | None


# The milliseconds that this table gives for each move, or null when it has no clock.
IdleTimeout: TypeAlias = int | None


class ExpectedPlayer(TypedDict):
    """Somebody whom a rematch waits for."""
    player: PlayerId
    name: str


# While a rematch's seating is open, those of the last game who have not come yet.
Expected: TypeAlias = list[ExpectedPlayer]


class Animal(TypedDict):
    """A kind of stick: how many there are, and the columns that each is worth."""
    id: str
    name: Text
    sticks: int
    columns: int


# A count of sticks for each animal's id.
Sticks: TypeAlias = dict[str, int]


# In the `split` phase a lesser throw can earn a second one.
Phase: TypeAlias = Literal["main", "split"]


class Next(TypedDict):
    """The throw that is due. A `turn` is never used twice within an epoch. `timeout_ms` is null where nobody is
    timed."""
    seat: SeatNumber
    turn: int
    timeout_ms: Timeout


class Chance(TypedDict):
    """A second throw that a seat has earned, and the animal at stake."""
    seat: SeatNumber
    animal: str


# `catch` takes one stick, `chance` earns a second throw, `sweep` takes the pool, `grand_slam` every stick.
Outcome: TypeAlias = Literal["catch", "miss", "chance", "sweep", "grand_slam"]


class Throw(TypedDict):
    """A throw and what came of it."""
    turn: int
    seat: SeatNumber
    dice: Dice
    outcome: Outcome
    # The one caught, or the one that a second throw is for.
    animal: NotRequired[str | None]
    # Indexes of the dice that counted.
    scoring: list[int]
    # Whether this was a second throw.
    second: bool


class WeiqianState(TypedDict):
    """Everything on a Weiqian table."""
    # Greatest first.
    animals: list[Animal]
    # What is on the table, zeros included.
    pool: Sticks
    # By seat, zeros left out.
    sticks: list[Sticks]
    # By seat: what its sticks are worth, which is its score.
    columns: list[int]
    # A seat wins with more columns than this. Null with one seat.
    threshold: int | None
    phase: Phase
    # Each seat's opening die. Empty before `started`.
    opening: list[Die]
    # The seats still playing, in their order. Empty before `started`.
    order: list[SeatNumber]
    # Null when no throw is due.
    next: Next | None
    # Set while a second throw is due.
    chance: Chance | None
    # Whether the game waits for `undo` or `keep`.
    takeback: bool
    last: Throw | None


# How a game ended. `last_seat`: all others left. `abandoned` and `expired` give no result. `adjudicated` is a
# tournament's table that was ended as it stood.
Ending: TypeAlias = Literal["finished", "last_seat", "abandoned", "expired", "adjudicated", "sweep", "grand_slam"]


class Placing(TypedDict):
    """How a seat finished. Equal scores share a rank."""
    seat: SeatNumber
    score: int
    rank: int
    # Several seats may have won, or none.
    won: bool


class Result(TypedDict):
    """How the game ended, as in `game_over`."""
    reason: Ending
    # Empty with no result.
    standings: list[Placing]
    # The first seat of `standings`, whether or not it won.
    leader: SeatNumber | None
    # Its SHA-256 is the table's `commitment`.
    secret: Hash


class WeiqianTableMessage(TypedDict):
    """A snapshot as of `seq`, enough by itself to draw the table."""
    type: Literal["table"]
    re: NotRequired[RequestId]
    table: TableId
    # Changes when the table is rebuilt from storage; `seq` then starts afresh.
    epoch: int
    # The last event that it takes in.
    seq: int
    game: Literal["weiqian"]
    mode: Mode
    ruleset: Ruleset
    options: Options
    ranked: bool
    scripted: bool
    # Null without one, and until the game is over, since it can hold cards.
    script: Script | None
    # Of a private table, shown to its players alone.
    code: NotRequired[str | None]
    # The SHA-256 of the secret that `game_over` reveals.
    commitment: Hash
    # This connection's seats; empty for a spectator.
    you: list[SeatNumber]
    seating: Seating
    seats: list[Seat]
    status: Status
    # As in `started`; null before it.
    entropy: list[Entropy] | None
    # The seat that a rematch puts first.
    opener: SeatNumber | None
    # The time left to get ready or to move; null when no clock runs.
    timeout_ms: Timeout
    idle_timeout_ms: NotRequired[IdleTimeout]
    expected: NotRequired[Expected]
    # Present at a tournament's table, as is `round`.
    tournament: NotRequired[TournamentId]
    round: NotRequired[int]
    state: WeiqianState
    # Null until the game is over.
    result: Result | None


# What a Thirteen table waits for.
Stage: TypeAlias = Literal["waiting", "staking", "arranging", "over"]


class Rows(TypedDict):
    """A hand as it was set."""
    front: FrontRow
    middle: FullRow
    back: FullRow


# What a row holds, weakest first.
RowKind: TypeAlias = Literal[
    "high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house", "four_of_a_kind",
    "straight_flush"
]


class RowKinds(TypedDict):
    """What each row of a hand holds."""
    front: RowKind
    middle: RowKind
    back: RowKind


# A hand that wins however it is set. The ruleset says which count, and in what order.
Natural: TypeAlias = Literal[
    "suited_dragon", "dragon", "twelve_royals", "three_straight_flushes", "three_quads", "all_high", "all_low",
    "one_colour", "four_triples", "five_pairs_triple", "six_pairs", "three_flushes", "three_straights"
]


class ShownHand(TypedDict):
    """A seat's cards at a showdown, and its points for that hand."""
    seat: SeatNumber
    front: FrontRow
    middle: FullRow
    back: FullRow
    kinds: RowKinds
    # Whether its rows are out of order.
    foul: bool
    natural: Natural | None
    # Whether it left after the deal. It then counts as a foul.
    forfeit: bool
    # If this seat held it.
    horse: NotRequired[Card | None]
    points: int


# What a payment is for.
PaidFor: TypeAlias = Literal["front", "middle", "back", "natural"]


# What a part of a payment is for. `base` is the row's stake or the natural's pay.
PartFor: TypeAlias = Literal["base", "bonus", "majority", "shot", "home_run", "horse"]


# Some of a payment's points.
PaymentPart = TypedDict("PaymentPart", {
    "for": PartFor,
    "points": int,
})


# Points that one seat pays another.
Payment = TypedDict("Payment", {
    "from": SeatNumber,
    "to": SeatNumber,
    "row": PaidFor,
    "points": int,
    "parts": NotRequired[list[PaymentPart] | None],
})


class Showdown(TypedDict):
    """A hand with all cards shown."""
    hand: int
    seats: list[ShownHand]
    payments: list[Payment]
    # That hand's, with banker scoring.
    banker: NotRequired[SeatNumber | None]
    # That hand's, with banker scoring. By seat: null for the banker and for one not dealt in.
    multipliers: NotRequired[list[int | None] | None]


# Where A-2-3-4-5 stands among straights.
Wheel: TypeAlias = Literal["lowest", "second_highest"]


class Judging(TypedDict):
    """What a client needs of a ruleset while a hand is being set."""
    wheel: Wheel
    # Front, middle and back.
    stakes: list[int]
    # Highest first.
    naturals: list[Natural]


class ThirteenState(TypedDict):
    """What this viewer may see of a Thirteen table."""
    # The hand in play; 0 before the first.
    hand: int
    # How many the game has.
    hands: int
    stage: Stage
    banker: SeatNumber | None
    # By seat.
    multipliers: list[int | None]
    # By seat: whether it has set this hand.
    arranged: list[bool]
    # Each seat's total.
    points: list[int]
    # Your own, as dealt.
    cards: Hand | None
    # Your own, once set.
    rows: Rows | None
    timeout_ms: Timeout
    # The last one.
    showdown: Showdown | None
    # Enough to warn of a foul. Absent at a table that plays as `standard` does.
    judging: NotRequired[Judging | None]
    # If the table has one.
    horse: NotRequired[Card | None]


class ThirteenTableMessage(TypedDict):
    """A snapshot as of `seq`, enough by itself to draw the table."""
    type: Literal["table"]
    re: NotRequired[RequestId]
    table: TableId
    # Changes when the table is rebuilt from storage; `seq` then starts afresh.
    epoch: int
    # The last event that it takes in.
    seq: int
    game: Literal["thirteen"]
    mode: Mode
    ruleset: Ruleset
    options: Options
    ranked: bool
    scripted: bool
    # Null without one, and until the game is over, since it can hold cards.
    script: Script | None
    # Of a private table, shown to its players alone.
    code: NotRequired[str | None]
    # The SHA-256 of the secret that `game_over` reveals.
    commitment: Hash
    # This connection's seats; empty for a spectator.
    you: list[SeatNumber]
    seating: Seating
    seats: list[Seat]
    status: Status
    # As in `started`; null before it.
    entropy: list[Entropy] | None
    # The seat that a rematch puts first.
    opener: SeatNumber | None
    # The time left to get ready or to move; null when no clock runs.
    timeout_ms: Timeout
    idle_timeout_ms: NotRequired[IdleTimeout]
    expected: NotRequired[Expected]
    # Present at a tournament's table, as is `round`.
    tournament: NotRequired[TournamentId]
    round: NotRequired[int]
    state: ThirteenState
    # Null until the game is over.
    result: Result | None


# A snapshot as of `seq`, enough by itself to draw the table.
TableMessage: TypeAlias = WeiqianTableMessage | ThirteenTableMessage


class ResumedMessage(TypedDict):
    """The events that you missed follow, up to `seq`. `timeout_ms` is the time really left; those events keep their
    own."""
    type: Literal["resumed"]
    re: NotRequired[RequestId]
    table: TableId
    seq: int
    timeout_ms: Timeout


class Choice(TypedDict):
    """A move that you may make: show `label`, and send `request` as it is."""
    label: Text
    request: ClientMessage


class OverviewMessage(TypedDict):
    """A table as of event `seq`, for a client that does not know its game. It is not an event."""
    type: Literal["overview"]
    re: NotRequired[RequestId]
    table: TableId
    seq: int
    timeout_ms: Timeout
    # Who must move.
    awaited: list[SeatNumber]
    # By seat.
    scores: list[int]
    # The position as you may see it, a line at a time. Empty before the start.
    summary: list[Text]
    # Empty unless you must move. One whose moment has passed is refused. Thirteen offers one way to set a hand:
    # back row first.
    choices: list[Choice]


class RematchOfferedMessage(TypedDict):
    """`name` hosts a rematch of `table`. It comes again after `welcome`, and after a `resume` of `table`."""
    type: Literal["rematch_offered"]
    table: TableId
    name: str


class RematchWithdrawnMessage(TypedDict):
    """The offered rematch of `table` has begun, is full or has ended, or you have queued or sat down elsewhere. If
    that changes, the offer comes again. It is not sent to somebody who took the offer up."""
    type: Literal["rematch_withdrawn"]
    table: TableId


# How far a tournament has come.
TournamentStatus: TypeAlias = Literal["open", "playing", "over", "cancelled"]


# How a tournament finds its champion.
TournamentFormat: TypeAlias = Literal["knockout", "swiss"]


# `waiting` for the start or the next round; `playing` at a table; sitting this round out with a `bye`; `through` to
# a knockout's next round, or `out` of it; `absent` from a Swiss tournament after missing a round, until they come
# back; `finished` with the tournament; `withdrawn` by themselves, or `removed` by the organiser.
EntrantStatus: TypeAlias = Literal[
    "waiting", "playing", "bye", "through", "out", "absent", "finished", "withdrawn", "removed"
]


class OwnEntry(TypedDict):
    """Where you stand in a tournament."""
    status: EntrantStatus
    # Yours, while its game goes on. If you have not been sent it, `resume` it. If your seat is played for you,
    # since you were in another game, that works as `watch`.
    table: TableId | None
    # Your place so far, which may change until the round is over. Null before you have one, as while you are still
    # in a knockout.
    rank: int | None
    # Swiss points; in a knockout, the score of your last game.
    score: float
    # The last round at whose table you did not show up.
    missed: int | None


class TournamentMessage(TypedDict):
    """How your tournament stands. It follows a `welcome` that names one, and comes again when it changes, once a
    second at most."""
    type: Literal["tournament"]
    re: NotRequired[RequestId]
    tournament: TournamentId
    name: str
    status: TournamentStatus
    # Null if only the organiser enters people, unless a key asks.
    code: str | None
    game: Game
    format: TournamentFormat
    # The SHA-256 of the secret behind the draw.
    commitment: Hash
    # The latest to have been drawn, from 1; 0 before the start.
    round: int
    # How many there are to be in all, as far as can be told now.
    rounds: int
    # Whether `round` is a knockout's final.
    final: bool
    # How many have come.
    entrants: int
    # How many of them may still play.
    remaining: int
    tables_playing: int
    # Null unless a break is being timed.
    next_round_in_ms: int | None
    # The final, or else a table that is still playing.
    watch: TableId | None
    # Once it is `over`, the names of those ranked first: ten at most.
    champions: list[str]
    you: OwnEntry


class RecordedMessage(TypedDict):
    """Your result is in the database: `stats` and `history` include it. It also comes for a game that began but is
    not kept."""
    type: Literal["recorded"]
    table: TableId


class MovedMessage(TypedDict):
    """The table is on another node: connect there, say `hello`, and `resume`. If it answered your `join`, `rematch`
    or `watch`, send that again. Never follow from wss to ws."""
    type: Literal["moved"]
    re: NotRequired[RequestId]
    url: str
    table: TableId


class NoticeMessage(TypedDict):
    """Plain text from the operator."""
    type: Literal["notice"]
    text: str
    # If true, keep it in sight, in place of any other. It follows each `welcome` for as long as it is up, so forget
    # it at a `welcome`.
    pinned: NotRequired[bool]


class NoticeWithdrawnMessage(TypedDict):
    """The pinned notice has been taken down."""
    type: Literal["notice_withdrawn"]


class PongMessage(TypedDict):
    """Answers `ping`."""
    type: Literal["pong"]
    re: NotRequired[RequestId]


class StatsMessage(TypedDict):
    """A player's totals in ranked games."""
    type: Literal["stats"]
    re: NotRequired[RequestId]
    player: PlayerId
    game: Game
    games: int
    wins: int
    losses: int
    win_rate: float


class LeaderboardEntry(TypedDict):
    """An account's place. A forfeit is a loss, and a game that somebody else left counts as it would have ended, so
    these can differ from `stats`. A win as the last seat that is not played out does not count."""
    # Equal ratings share one, also across pages: 1, 2, 2, 4.
    rank: int
    player: PlayerId
    name: str
    username: NotRequired[str | None]
    games: int
    wins: int
    win_rate: float
    # The 95% Wilson lower bound of `wins` / `games`: the least that the true win rate is likely to be.
    rating: float


class LeaderboardMessage(TypedDict):
    """A page of the accounts with ten or more ranked games played to the end."""
    type: Literal["leaderboard"]
    re: NotRequired[RequestId]
    game: Game
    entries: list[LeaderboardEntry]
    # The `cursor` of the next page; null on the last.
    next: str | None


# UTC, in RFC 3339. For display only.
Instant: TypeAlias = str


# Why a seat left: by choice, by running out of time, freed by the host while seating was open, or by never coming
# to a reserved seat.
LeaveReason: TypeAlias = Literal["quit", "idle", "kicked", "no_show"]


class Opponent(TypedDict):
    """Who had another seat, under their present name. A bot's `player` is null."""
    seat: SeatNumber
    name: str
    player: PlayerId | None
    username: str | None
    bot: bool
    deleted: bool


class HistoryEntry(TypedDict):
    """One of your games."""
    table: TableId
    game: Game
    mode: Mode
    ranked: bool
    ended_at: Instant
    # The ending; or why you left, if you forfeited.
    reason: Ending | LeaveReason
    # How many there were.
    seats: int
    seat: SeatNumber
    score: int
    # Null for a leaver, and with no result.
    rank: int | None
    # Null with no result.
    won: bool | None
    # Empty while a game that you left goes on, and for a game with no other player once its replay is pruned.
    opponents: NotRequired[list[Opponent]]
    # Null outside a tournament, and while a game that you left goes on.
    tournament: NotRequired[TournamentId | None]
    round: NotRequired[int | None]
    # Whether a replay is stored.
    replay: bool


class HistoryMessage(TypedDict):
    """A page of your games."""
    type: Literal["history"]
    re: NotRequired[RequestId]
    entries: list[HistoryEntry]
    # The `cursor` of the next page; null on the last.
    next: str | None


class ReplaySeat(TypedDict):
    """Who sat in a seat. A bot's `player` is null."""
    seat: SeatNumber
    name: str
    player: PlayerId | None
    # Null for a guest, a bot and a local seat.
    username: NotRequired[str | None]
    # Present if the player was deleted. `name` is then `(deleted)`.
    deleted: NotRequired[bool]
    bot: bool


# A game's own state, as this viewer may see it.
GameState: TypeAlias = WeiqianState | ThirteenState


class SeatsEvent(TypedDict):
    """A change among the seats. `state` comes when their number changed."""
    type: Literal["seats"]
    table: TableId
    seq: int
    seats: list[Seat]
    seating: Seating
    # The seat that a rematch puts first.
    opener: SeatNumber | None
    timeout_ms: Timeout
    idle_timeout_ms: NotRequired[IdleTimeout]
    expected: NotRequired[Expected]
    state: NotRequired[GameState | None]


class StartedEvent(TypedDict):
    """Play begins: `status` becomes `playing`. A game may add fields of its own."""
    type: Literal["started"]
    table: TableId
    seq: int
    # By seat. Check that it holds your own.
    entropy: list[Entropy]
    # The seat that a rematch puts first.
    opener: SeatNumber | None
    # Weiqian: each seat's opening die.
    opening: NotRequired[list[Die] | None]
    # Weiqian: the seats in their order of play.
    order: NotRequired[list[SeatNumber] | None]
    # Weiqian.
    next: NotRequired[Next | None]


class LeftEvent(TypedDict):
    """A seat has left, and this is the last event that it gets. A game may add fields of its own, but not while
    seating is open: then `seats` and a new snapshot follow, since seats are numbered anew."""
    type: Literal["left"]
    table: TableId
    seq: int
    seat: SeatNumber
    reason: LeaveReason
    # Weiqian, once seating has closed: the sticks that go back to the pool.
    returned: NotRequired[Sticks | None]
    # Weiqian, once seating has closed.
    threshold: NotRequired[int | None]
    # Weiqian, once seating has closed.
    phase: NotRequired[Phase | None]
    # Weiqian, once seating has closed.
    next: NotRequired[Next | None]


class EmotedEvent(TypedDict):
    """A seat said something."""
    type: Literal["emoted"]
    table: TableId
    seq: int
    seat: SeatNumber
    emote: Emote


class GameOverEvent(TypedDict):
    """The end. Every table sends exactly one."""
    type: Literal["game_over"]
    table: TableId
    seq: int
    reason: Ending
    # Empty with no result.
    standings: list[Placing]
    # The first seat of `standings`, whether or not it won.
    leader: SeatNumber | None
    # Its SHA-256 is the table's `commitment`.
    secret: Hash


class RolledEvent(TypedDict):
    """Weiqian: a throw. `columns`, the thrower's, and `phase` are as after it."""
    type: Literal["rolled"]
    table: TableId
    seq: int
    turn: int
    seat: SeatNumber
    dice: Dice
    outcome: Outcome
    # The one caught, or the one that a second throw is for.
    animal: NotRequired[str | None]
    # Indexes of the dice that counted.
    scoring: list[int]
    # Whether this was a second throw.
    second: bool
    columns: int
    phase: Phase
    # True if the game now waits for `undo` or `keep`.
    takeback: NotRequired[bool | None]
    next: Next | None


class UndoneEvent(TypedDict):
    """Weiqian: the state before the throw that was taken back, with a new turn."""
    type: Literal["undone"]
    table: TableId
    seq: int
    state: WeiqianState


class StakingEvent(TypedDict):
    """Thirteen: a hand begins under banker scoring, and the other seats name multipliers."""
    type: Literal["staking"]
    table: TableId
    seq: int
    hand: int
    banker: SeatNumber
    timeout_ms: Timeout


class StakedEvent(TypedDict):
    """Thirteen: a seat named its multiplier."""
    type: Literal["staked"]
    table: TableId
    seq: int
    seat: SeatNumber
    multiplier: int


class DealtEvent(TypedDict):
    """Thirteen: a deal. `cards` goes to their holder alone."""
    type: Literal["dealt"]
    table: TableId
    seq: int
    hand: int
    timeout_ms: Timeout
    cards: NotRequired[Hand | None]


class ArrangedEvent(TypedDict):
    """Thirteen: a seat has set its hand. `rows` goes to their holder alone."""
    type: Literal["arranged"]
    table: TableId
    seq: int
    seat: SeatNumber
    rows: NotRequired[Rows | None]


class ShowdownEvent(TypedDict):
    """Thirteen: all hands are shown and paid."""
    type: Literal["showdown"]
    table: TableId
    seq: int
    hand: int
    seats: list[ShownHand]
    payments: list[Payment]


# Something that happened at a table. `seq` rises by one with each, alike for every viewer.
TableEvent: TypeAlias = Union[
    SeatsEvent, StartedEvent, LeftEvent, EmotedEvent, GameOverEvent, RolledEvent, UndoneEvent, StakingEvent,
    StakedEvent, DealtEvent, ArrangedEvent, ShowdownEvent
]


class WeiqianReplayMessage(TypedDict):
    """A finished game, with all that is needed to check it offline."""
    type: Literal["replay"]
    re: NotRequired[RequestId]
    # 1.
    format: int
    table: TableId
    game: Literal["weiqian"]
    # The version of the game's logic.
    engine: int
    mode: Mode
    ranked: bool
    ended_at: Instant
    ruleset: Ruleset
    options: Options
    script: Script | None
    opener: SeatNumber | None
    commitment: Hash
    secret: Hash
    entropy: list[Entropy] | None
    seats: list[ReplaySeat]
    state: WeiqianState
    # The game's own, with no `seats` or `emoted`. They are numbered from 1, and have null timeouts.
    events: list[TableEvent]
    # The lines of the stored record.
    moves: list[str]
    result: Result


class ThirteenReplayMessage(TypedDict):
    """A finished game, with all that is needed to check it offline."""
    type: Literal["replay"]
    re: NotRequired[RequestId]
    # 1.
    format: int
    table: TableId
    game: Literal["thirteen"]
    # The version of the game's logic.
    engine: int
    mode: Mode
    ranked: bool
    ended_at: Instant
    ruleset: Ruleset
    options: Options
    script: Script | None
    opener: SeatNumber | None
    commitment: Hash
    secret: Hash
    entropy: list[Entropy] | None
    seats: list[ReplaySeat]
    state: ThirteenState
    # The game's own, with no `seats` or `emoted`. They are numbered from 1, and have null timeouts.
    events: list[TableEvent]
    # The lines of the stored record.
    moves: list[str]
    result: Result


# A finished game, with all that is needed to check it offline.
ReplayMessage: TypeAlias = WeiqianReplayMessage | ThirteenReplayMessage


# Where a rule comes from. Each game has its own values, which its rule book explains.
Standing: TypeAlias = Literal["attested", "kin", "filled", "house", "common", "chosen"]


class Rule(TypedDict):
    """One rule, and where it comes from."""
    text: Text
    standing: Standing
    # If given, the rule holds only at a table with these.
    options: NotRequired[Options | None]


class RuleSection(TypedDict):
    """A chapter of the rule book."""
    # The same in every ruleset, where a game gives one. Weiqian's are `play`, `throws`, `phases`, `specials`,
    # `order` and `sources`, less those that a ruleset has no use for.
    id: NotRequired[str | None]
    title: Text
    rules: list[Rule]


class DiceGroup(TypedDict):
    """At least `count` dice of one of these `faces`."""
    count: int
    faces: list[Die]


class Pattern(TypedDict):
    """One way to meet a rule: for each group, at least `count` dice of one of its `faces`, no face serving
    twice."""
    name: Text
    groups: list[DiceGroup]


class AnimalRule(TypedDict):
    """The throw that catches an animal."""
    id: str
    name: Text
    sticks: int
    columns: int
    shows: Text
    patterns: NotRequired[list[Pattern] | None]
    example: Dice | None
    standing: Standing
    odds: int


class ChanceRule(TypedDict):
    """The throw that earns a chance at an animal. `odds` are with only that animal left."""
    animal: str
    # True if it comes before any catch, and is a grand slam when the second throw repeats it.
    slam: NotRequired[bool | None]
    shows: Text
    patterns: NotRequired[list[Pattern] | None]
    example: Dice | None
    standing: Standing
    odds: int


class SpecialRule(TypedDict):
    """A throw that ends the game."""
    outcome: Outcome
    shows: Text
    patterns: list[Pattern]
    example: Dice
    standing: Standing
    odds: int


class SecondThrowRule(TypedDict):
    """What a second throw must show."""
    shows: Text
    patterns: list[Pattern]


class Odds(TypedDict):
    """How many of all `outcomes` end each way."""
    miss: int
    sweep: int
    grand_slam: int
    second_throw: int


class ThresholdRule(TypedDict):
    """The columns to pass with so many seats playing."""
    seats: int
    more_than: int
    standing: Standing


class BonusRule(TypedDict):
    """What a row that wins with this kind pays, in place of its stake."""
    kind: RowKind
    pays: int


class RowRule(TypedDict):
    """A row's size, and the points that it is played for."""
    id: str
    name: Text
    cards: int
    stake: int
    bonuses: NotRequired[list[BonusRule] | None]


class KindRule(TypedDict):
    """A kind of row. `hands` is out of 2,598,960."""
    id: RowKind
    name: Text
    example: list[Card]
    hands: int


class NaturalRule(TypedDict):
    """A natural and what it pays."""
    id: Natural
    name: Text
    shows: Text
    example: Hand
    pays: int


class RulesMessage(TypedDict):
    """A rule book. A game may add fields of its own."""
    type: Literal["rules"]
    re: NotRequired[RequestId]
    game: Game
    ruleset: Ruleset
    sections: list[RuleSection]
    # Weiqian: what all `odds` are out of.
    outcomes: NotRequired[int | None]
    # Weiqian.
    animals: NotRequired[list[AnimalRule] | None]
    # Weiqian.
    chances: NotRequired[list[ChanceRule] | None]
    # Weiqian.
    specials: NotRequired[list[SpecialRule] | None]
    # Weiqian: what a second throw must show, if there are chances.
    second_throw: NotRequired[SecondThrowRule | None]
    # Weiqian.
    odds: NotRequired[Odds | None]
    # Weiqian.
    thresholds: NotRequired[list[ThresholdRule] | None]
    # Thirteen.
    rows: NotRequired[list[RowRule] | None]
    # Thirteen.
    kinds: NotRequired[list[KindRule] | None]
    # Thirteen.
    naturals: NotRequired[list[NaturalRule] | None]


# The most points expected; the best chance to win all three rows; the least chance to lose all three; the strongest
# front; the strongest back.
Aim: TypeAlias = Literal["points", "all_rows", "safety", "front", "back"]


class Suggestion(TypedDict):
    """One way to set a hand."""
    front: FrontRow
    middle: FullRow
    back: FullRow
    good_for: Aim


class HintMessage(TypedDict):
    """Thirteen: how the bot would set your hand."""
    type: Literal["hint"]
    re: NotRequired[RequestId]
    # That one, and then others that are good for something else.
    settings: NotRequired[list[Suggestion] | None]
    front: FrontRow
    middle: FullRow
    back: FullRow


# Anything that a server sends.
ServerMessage: TypeAlias = Union[
    OkMessage, ErrorMessage, WelcomeMessage, RegisteredMessage, RenamedMessage, QueuedMessage, NoMatchMessage,
    TableMessage, ResumedMessage, OverviewMessage, RematchOfferedMessage, RematchWithdrawnMessage,
    TournamentMessage, RecordedMessage, MovedMessage, NoticeMessage, NoticeWithdrawnMessage, PongMessage,
    StatsMessage, LeaderboardMessage, HistoryMessage, ReplayMessage, RulesMessage, HintMessage, TableEvent
]


class Requests(ABC):
    """Gives each request the type of its reply."""

    @abstractmethod
    async def _request(self, request: ClientMessage) -> ServerMessage: ...

    @overload
    async def request(self, request: HelloRequest) -> WelcomeMessage: ...
    @overload
    async def request(self, request: RegisterRequest) -> RegisteredMessage: ...
    @overload
    async def request(self, request: LoginRequest) -> WelcomeMessage: ...
    @overload
    async def request(self, request: LogoutRequest) -> OkMessage: ...
    @overload
    async def request(self, request: RenameRequest) -> RenamedMessage: ...
    @overload
    async def request(self, request: ChangePasswordRequest) -> OkMessage: ...
    @overload
    async def request(self, request: DeleteAccountRequest) -> OkMessage: ...
    @overload
    async def request(self, request: QueueRequest) -> QueuedMessage: ...
    @overload
    async def request(self, request: CancelRequest) -> OkMessage: ...
    @overload
    async def request(self, request: CreateRequest) -> TableMessage: ...
    @overload
    async def request(self, request: JoinRequest) -> TableMessage: ...
    @overload
    async def request(self, request: StartRequest) -> OkMessage: ...
    @overload
    async def request(self, request: KickRequest) -> OkMessage: ...
    @overload
    async def request(self, request: SetClockRequest) -> OkMessage: ...
    @overload
    async def request(self, request: ReadyRequest) -> OkMessage: ...
    @overload
    async def request(self, request: RematchRequest) -> TableMessage: ...
    @overload
    async def request(self, request: WatchRequest) -> TableMessage | ResumedMessage: ...
    @overload
    async def request(self, request: UnwatchRequest) -> OkMessage: ...
    @overload
    async def request(self, request: ResumeRequest) -> TableMessage | ResumedMessage: ...
    @overload
    async def request(self, request: OverviewRequest) -> OverviewMessage: ...
    @overload
    async def request(self, request: HintRequest) -> HintMessage: ...
    @overload
    async def request(self, request: AutoRequest) -> OkMessage: ...
    @overload
    async def request(self, request: EmoteRequest) -> OkMessage: ...
    @overload
    async def request(self, request: LeaveRequest) -> OkMessage: ...
    @overload
    async def request(self, request: EnterTournamentRequest) -> TournamentMessage: ...
    @overload
    async def request(self, request: LeaveTournamentRequest) -> OkMessage: ...
    @overload
    async def request(self, request: PingRequest) -> PongMessage: ...
    @overload
    async def request(self, request: StatsRequest) -> StatsMessage: ...
    @overload
    async def request(self, request: LeaderboardRequest) -> LeaderboardMessage: ...
    @overload
    async def request(self, request: HistoryRequest) -> HistoryMessage: ...
    @overload
    async def request(self, request: ReplayRequest) -> ReplayMessage: ...
    @overload
    async def request(self, request: RulesRequest) -> RulesMessage: ...
    @overload
    async def request(self, request: RollRequest) -> OkMessage: ...
    @overload
    async def request(self, request: UndoRequest) -> OkMessage: ...
    @overload
    async def request(self, request: KeepRequest) -> OkMessage: ...
    @overload
    async def request(self, request: StakeRequest) -> OkMessage: ...
    @overload
    async def request(self, request: ArrangeRequest) -> OkMessage: ...

    async def request(self, request: ClientMessage) -> ServerMessage:
        """Returns the reply, or raises a `Refusal`.

        It waits while the link is down, and sends the request again if the link went before the reply. One that could
        act twice raises the code `offline` instead.
        """
        return await self._request(request)
