from datetime import datetime
from typing import cast
from urllib.parse import quote

from ..messages import Game, HistoryMessage, LeaderboardMessage, ReplayMessage, TableMessage
from .schemas import (AddedEntrants, CreatedTournament, Entrant, EntrantName, EntrantOrder, EntrantPage, EstimateOrder,
                      GameList, OpenedTable, PlayerProfile, ResultPage, RoundOrder, StandingsPage, StartedRound,
                      TableOrder, Tournament, TournamentEstimate, TournamentOrder, TournamentPage, TournamentProgress,
                      TournamentTablePage)
from .transport import Transport


def _player(player: str) -> str:
    return f"/players/{quote(player, safe='')}"


def _table(table: str) -> str:
    return f"/tables/{quote(table, safe='')}"


def _tournament(tournament: str) -> str:
    return f"/tournaments/{quote(tournament, safe='')}"


def _entrant(tournament: str, player: str) -> str:
    return f"{_tournament(tournament)}/entrants/{quote(player, safe='')}"


class Api:
    """The HTTP API, with a method for each operation of /openapi.json.

    `url` is such as http://127.0.0.1:8080. Without a `key`, only the public routes answer. A server that cannot be
    reached, or that puts a request off, is tried for `patience_s`. A `player` is an id, `@username` or `external:ID`,
    and a `tournament` is an id or a code.
    """

    def __init__(self, url: str, *, key: str | None = None, patience_s: float = 30) -> None:
        self._call = Transport(url, key, patience_s).call

    async def list_games(self) -> GameList:
        return cast(GameList, await self._call("GET", "/games"))

    async def get_leaderboard(self, *, game: Game | None = None, limit: int | None = None, cursor: str | None = None,
                              ) -> LeaderboardMessage:
        query = {"game": game, "limit": limit, "cursor": cursor}
        return cast(LeaderboardMessage, await self._call("GET", "/leaderboard", query))

    async def get_player(self, player: str) -> PlayerProfile:
        return cast(PlayerProfile, await self._call("GET", _player(player)))

    async def get_history(self, player: str, *, game: Game | None = None, limit: int | None = None,
                          cursor: str | None = None) -> HistoryMessage:
        query = {"game": game, "limit": limit, "cursor": cursor}
        return cast(HistoryMessage, await self._call("GET", f"{_player(player)}/history", query))

    async def sign_player_out(self, player: str) -> None:
        """Revokes their tokens and closes their connection."""
        await self._call("POST", f"{_player(player)}/sign-out")

    async def delete_player(self, player: str) -> None:
        await self._call("DELETE", _player(player))

    async def create_table(self, order: TableOrder, *, idempotency_key: str | None = None) -> OpenedTable:
        """Opens a table with reserved seats. With a key of your own, a repeat after your crash opens no second one."""
        return cast(OpenedTable, await self._call("POST", "/tables", body=order, idempotency_key=idempotency_key))

    async def get_table(self, table: str) -> TableMessage:
        return cast(TableMessage, await self._call("GET", _table(table)))

    async def get_replay(self, table: str) -> ReplayMessage:
        return cast(ReplayMessage, await self._call("GET", f"{_table(table)}/replay"))

    async def end_table(self, table: str) -> None:
        """Ends it with no result."""
        await self._call("DELETE", _table(table))

    async def adjudicate_table(self, table: str) -> None:
        """Ends a tournament's table with the scores as they stand."""
        await self._call("POST", f"{_table(table)}/end")

    async def list_results(self, *, cursor: str | None = None, limit: int | None = None, game: Game | None = None,
                           since: datetime | str | None = None, until: datetime | str | None = None) -> ResultPage:
        """A page of the feed. Its `next` is never None: poll with it, and you miss no result and see none twice."""
        query = {"cursor": cursor, "limit": limit, "game": game, "since": since, "until": until}
        return cast(ResultPage, await self._call("GET", "/results", query))

    async def create_tournament(self, order: TournamentOrder, *, idempotency_key: str | None = None,
                                ) -> CreatedTournament:
        created = await self._call("POST", "/tournaments", body=order, idempotency_key=idempotency_key)
        return cast(CreatedTournament, created)

    async def estimate_tournament(self, order: EstimateOrder) -> TournamentEstimate:
        """How long one that is not created yet would take."""
        return cast(TournamentEstimate, await self._call("POST", "/tournament-estimates", body=order))

    async def list_tournaments(self, *, limit: int | None = None, cursor: str | None = None) -> TournamentPage:
        return cast(TournamentPage, await self._call("GET", "/tournaments", {"limit": limit, "cursor": cursor}))

    async def get_tournament(self, tournament: str) -> Tournament:
        """Its settings, and every round's draw and results."""
        return cast(Tournament, await self._call("GET", _tournament(tournament)))

    async def get_tournament_progress(self, tournament: str) -> TournamentProgress:
        return cast(TournamentProgress, await self._call("GET", f"{_tournament(tournament)}/progress"))

    async def get_tournament_estimate(self, tournament: str, *, entrants: int | None = None) -> TournamentEstimate:
        query = {"entrants": entrants}
        return cast(TournamentEstimate, await self._call("GET", f"{_tournament(tournament)}/estimate", query))

    async def get_standings(self, tournament: str, *, limit: int | None = None, cursor: str | None = None,
                            ) -> StandingsPage:
        query = {"limit": limit, "cursor": cursor}
        return cast(StandingsPage, await self._call("GET", f"{_tournament(tournament)}/standings", query))

    async def list_tournament_tables(self, tournament: str, *, round: int | None = None, limit: int | None = None,
                                     cursor: str | None = None) -> TournamentTablePage:
        query = {"round": round, "limit": limit, "cursor": cursor}
        return cast(TournamentTablePage, await self._call("GET", f"{_tournament(tournament)}/tables", query))

    async def list_entrants(self, tournament: str, *, limit: int | None = None, cursor: str | None = None,
                            ) -> EntrantPage:
        query = {"limit": limit, "cursor": cursor}
        return cast(EntrantPage, await self._call("GET", f"{_tournament(tournament)}/entrants", query))

    async def add_entrants(self, tournament: str, order: EntrantOrder) -> AddedEntrants:
        return cast(AddedEntrants, await self._call("POST", f"{_tournament(tournament)}/entrants", body=order))

    async def rename_entrant(self, tournament: str, player: str, name: EntrantName) -> Entrant:
        """Changes the player's name everywhere."""
        return cast(Entrant, await self._call("POST", f"{_entrant(tournament, player)}/rename", body=name))

    async def remove_entrant(self, tournament: str, player: str) -> None:
        await self._call("DELETE", _entrant(tournament, player))

    async def start_round(self, tournament: str, order: RoundOrder | None = None) -> StartedRound:
        """Closes entry, or begins the next round. With `round`, a repeat after your crash cannot begin two."""
        return cast(StartedRound, await self._call("POST", f"{_tournament(tournament)}/start", body=order or {}))

    async def cancel_tournament(self, tournament: str) -> None:
        await self._call("DELETE", _tournament(tournament))
