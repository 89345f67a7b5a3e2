"""Generated from protocol/openapi.json by `npm run generate`. Do not edit."""
from typing import Literal, NotRequired, TypeAlias, TypedDict

from .. import messages


class BusyPlayer(TypedDict):
    """Somebody who has a seat already."""
    player: messages.PlayerId
    table: messages.TableId


class Problem(TypedDict):
    """A refusal, as RFC 9457 has it, with the protocol's `code`."""
    type: str
    title: str
    status: int
    # Names the field or the cause. Its wording may change.
    detail: str
    code: messages.ErrorCode
    # One of the code's causes, under a name that never changes.
    reason: NotRequired[str]
    # What is at fault, such as `players[1].name`.
    field: NotRequired[str]
    retry_in_ms: NotRequired[int]
    busy: NotRequired[list[BusyPlayer]]


class GameList(TypedDict):
    """What the server offers."""
    games: list[messages.CatalogEntry]


class PlayerTotals(TypedDict):
    """Of ranked games."""
    games: int
    wins: int
    losses: int
    win_rate: float


class PlayerProfile(TypedDict):
    """A player."""
    id: messages.PlayerId
    name: str
    username: str | None
    # Shown only to a key.
    external_id: NotRequired[str | None]
    # By game.
    stats: dict[str, PlayerTotals]


class KnownInvitee(TypedDict):
    """A player whom the server knows."""
    id: messages.PlayerId


class ExternalInvitee(TypedDict):
    """A member of your site, who is made with this name if new."""
    external_id: str
    name: str


# Somebody to keep a seat for.
Invitee: TypeAlias = KnownInvitee | ExternalInvitee


# Anything of yours, in up to 2,048 bytes of JSON. It comes back in the result, and players never see it.
Metadata: TypeAlias = dict[str, object]


class TableOrder(TypedDict):
    """A private table with no code."""
    game: NotRequired[messages.Game | None]
    # In order of seat.
    players: list[Invitee]
    # They sit after the players.
    bots: NotRequired[int | None]
    # An id from the game's `rulesets`.
    ruleset: NotRequired[str | None]
    options: NotRequired[messages.Options | None]
    # Whether it counts in the totals. By default it does not.
    ranked: NotRequired[bool | None]
    idle_timeout_ms: NotRequired[messages.ClockChoice | None]
    # How long the table waits for its players: two minutes by default.
    start_within_ms: NotRequired[int | None]
    metadata: NotRequired[Metadata | None]


class SeatedPlayer(TypedDict):
    """Who has a reserved seat."""
    id: messages.PlayerId
    name: str


class OpenedTable(TypedDict):
    """A new table."""
    table: messages.TableId
    # In order of seat.
    players: list[SeatedPlayer]


class ResultStanding(TypedDict):
    """How a game went for one seat."""
    seat: messages.SeatNumber
    # Null for a bot.
    player: messages.PlayerId | None
    external_id: str | None
    # As it is now; `(deleted)` for a player who was.
    name: str
    bot: bool
    score: int
    # Null for a leaver, and with no result.
    rank: int | None
    # False for one who forfeited; otherwise null with no result.
    won: bool | None
    left: messages.LeaveReason | None


class GameResult(TypedDict):
    """How a game among two or more people, or a table made through this API, ended."""
    table: messages.TableId
    game: messages.Game
    mode: messages.Mode
    ranked: bool
    ended_at: messages.Instant
    reason: messages.Ending
    # Null outside a tournament, as is `round`.
    tournament: str | None
    round: int | None
    metadata: Metadata | None
    # In order of seat.
    standings: list[ResultStanding]


class TournamentOrder(TypedDict):
    """A tournament's settings."""
    # 1 to 80 characters.
    name: str
    game: NotRequired[messages.Game | None]
    # An id from the game's `rulesets`.
    ruleset: NotRequired[str | None]
    options: NotRequired[messages.Options | None]
    # `knockout` by default.
    format: NotRequired[Literal["knockout", "swiss", None]]
    # By `code`, the default; or only through this API.
    entry: NotRequired[Literal["code", "backend", None]]
    # By default the game's largest online table.
    table_size: NotRequired[int | None]
    # In a knockout, how many go on from each table: 1 by default.
    advance: NotRequired[int | None]
    # Of a Swiss tournament: 3 by default.
    rounds: NotRequired[int | None]
    # The time for each move: the server's by default.
    idle_timeout_ms: NotRequired[int | None]
    # What becomes of somebody who does not move: `forfeit`, the default; or `auto`, in a game whose `takes_skill`
    # is false.
    idle: NotRequired[Literal["forfeit", "auto", None]]
    # From a round's last result to the next round: 60,000 if left out. Null waits for the organiser.
    break_ms: NotRequired[int | None]


class EstimateOrder(TypedDict):
    """A tournament's settings, and how many are expected."""
    # 1 to 80 characters.
    name: NotRequired[str]
    game: NotRequired[messages.Game | None]
    # An id from the game's `rulesets`.
    ruleset: NotRequired[str | None]
    options: NotRequired[messages.Options | None]
    # `knockout` by default.
    format: NotRequired[Literal["knockout", "swiss", None]]
    # By `code`, the default; or only through this API.
    entry: NotRequired[Literal["code", "backend", None]]
    # By default the game's largest online table.
    table_size: NotRequired[int | None]
    # In a knockout, how many go on from each table: 1 by default.
    advance: NotRequired[int | None]
    # Of a Swiss tournament: 3 by default.
    rounds: NotRequired[int | None]
    # The time for each move: the server's by default.
    idle_timeout_ms: NotRequired[int | None]
    # What becomes of somebody who does not move: `forfeit`, the default; or `auto`, in a game whose `takes_skill`
    # is false.
    idle: NotRequired[Literal["forfeit", "auto", None]]
    # From a round's last result to the next round: 60,000 if left out. Null waits for the organiser.
    break_ms: NotRequired[int | None]
    entrants: int


class TournamentEstimate(TypedDict):
    """How a tournament goes if everybody stays."""
    entrants: int
    # 0 if they are too few.
    rounds: int
    # How many in each round.
    tables: list[int]
    # A usual game at the first round's tables.
    game_ms: int
    # With each round's slowest table, and the breaks.
    duration_ms: int


class CreatedTournament(TypedDict):
    """A new tournament."""
    tournament: messages.TournamentId
    code: str


class TournamentSettings(TypedDict):
    """As it was created, with the defaults filled in."""
    name: str
    game: messages.Game
    ruleset: str
    options: messages.Options
    format: messages.TournamentFormat
    entry: Literal["code", "backend"]
    table_size: int
    # The fewest that the game seats.
    min_table_size: int
    advance: int
    rounds: int
    idle_timeout_ms: int
    idle: Literal["forfeit", "auto"]
    break_ms: int | None


class SeatOutcome(TypedDict):
    """How a tournament's game went for one seat."""
    score: int
    # Equal scores share one. Those who left are below those who stayed.
    rank: int
    # As `rank`, with equals parted.
    place: int
    left: messages.LeaveReason | None
    # Whether they went on from this table of a knockout, or won its final.
    advanced: bool


class DrawnTable(TypedDict):
    """A table of the draw."""
    table: messages.TableId
    # In order of seat.
    players: list[messages.PlayerId]
    # In order of seat; null until its game is over.
    results: list[SeatOutcome] | None


class DrawnRound(TypedDict):
    """One round. Its players and its byes are the list that it was drawn from."""
    tables: list[DrawnTable]
    byes: list[messages.PlayerId]


class Tournament(TypedDict):
    """A tournament and its draw."""
    tournament: messages.TournamentId
    name: str
    status: messages.TournamentStatus
    # Shown only to a key.
    code: NotRequired[str]
    settings: TournamentSettings
    round: int
    commitment: messages.Hash
    # Shown once it is `over` or `cancelled`.
    secret: messages.Hash | None
    # In the order in which they came, without those who were removed.
    entrants: list[messages.PlayerId]
    # Those of the entrants who have left since the start.
    withdrawn: list[messages.PlayerId]
    # One for each round so far.
    draw: list[DrawnRound]


class TournamentSummary(TypedDict):
    """How a tournament stands."""
    tournament: messages.TournamentId
    name: str
    status: messages.TournamentStatus
    # Null if only the organiser enters people, unless a key asks.
    code: str | None
    game: messages.Game
    format: messages.TournamentFormat
    # The SHA-256 of the secret behind the draw.
    commitment: messages.Hash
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
    watch: messages.TableId | None
    # Once it is `over`, the names of those ranked first: ten at most.
    champions: list[str]
    created_at: messages.Instant


class TournamentPage(TypedDict):
    """Part of the list."""
    entries: list[TournamentSummary]
    # The `cursor` of the next page; null on the last.
    next: str | None


class TournamentSeat(TypedDict):
    """Who has a seat at a tournament's table."""
    player: messages.PlayerId
    name: str
    # Null until the table has opened. In a cluster it may be a second old.
    score: int | None
    # Whether the table waits for them.
    awaited: bool
    left: bool
    advanced: bool


class TournamentTable(TypedDict):
    """A table of a round."""
    table: messages.TableId
    # Its place in the draw, from 1.
    number: int
    playing: bool
    # In order of seat.
    players: list[TournamentSeat]


class TournamentTablePage(TypedDict):
    """Part of a round."""
    entries: list[TournamentTable]
    # The `cursor` of the next page; null on the last.
    next: str | None


class TournamentProgress(TypedDict):
    """How a tournament stands, with its newest entrants and its tables."""
    tournament: messages.TournamentId
    name: str
    status: messages.TournamentStatus
    # Null if only the organiser enters people, unless a key asks.
    code: str | None
    game: messages.Game
    format: messages.TournamentFormat
    # The SHA-256 of the secret behind the draw.
    commitment: messages.Hash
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
    watch: messages.TableId | None
    # Once it is `over`, the names of those ranked first: ten at most.
    champions: list[str]
    created_at: messages.Instant
    # The names of the last 60 to come, newest first.
    latest: list[str]
    # Since the round was drawn, while it is played.
    round_elapsed_ms: int | None
    # How many tables this round has.
    tables_drawn: int
    # How many entrants sit this round out.
    byes_drawn: int
    # 24 at most, with those that still play first.
    tables: list[TournamentTable]


class Entrant(TypedDict):
    """Somebody who has entered."""
    player: messages.PlayerId
    # As it is now; `(deleted)` for a player who was.
    name: str
    # Shown only to a key.
    external_id: str | None
    status: messages.EntrantStatus
    # Theirs, while its game goes on.
    table: messages.TableId | None


class EntrantPage(TypedDict):
    """Part of the field."""
    entries: list[Entrant]
    # The `cursor` of the next page; null on the last.
    next: str | None


class EntrantOrder(TypedDict):
    """Whom to enter."""
    players: list[Invitee]


class AddedEntrants(TypedDict):
    """Who was entered."""
    # In the order given.
    players: list[SeatedPlayer]


class EntrantName(TypedDict):
    """What to call somebody."""
    name: str


class RoundOrder(TypedDict):
    """Which round to begin."""
    # With it, a repeat does nothing, and cannot begin two.
    round: NotRequired[int | None]


class StartedRound(TypedDict):
    """A round that has been drawn."""
    tournament: messages.TournamentId
    round: int


class TournamentStanding(TypedDict):
    """One entrant's place."""
    # Equals share one.
    rank: int
    player: messages.PlayerId
    name: str
    # Shown only to a key.
    external_id: NotRequired[str | None]
    # Swiss points; in a knockout, the score of their last game.
    score: float
    # Swiss only. It parts equal points: the sum of their game scores less each table's mean.
    tiebreak: NotRequired[float]
    # The last that they were drawn in.
    round: int
    status: messages.EntrantStatus


class StandingsPage(TypedDict):
    """Part of the standings."""
    entries: list[TournamentStanding]
    # The `cursor` of the next page; null on the last.
    next: str | None


class TournamentResult(TypedDict):
    """The `data` of the webhook `tournament.finished`."""
    tournament: messages.TournamentId
    name: str
    status: messages.TournamentStatus
    standings: list[TournamentStanding]


class ResultPage(TypedDict):
    """Part of the feed."""
    # Fewer than `limit` only when there are no more yet.
    entries: list[GameResult]
    # The `cursor` for what follows. It is never null, so it can be polled.
    next: str
