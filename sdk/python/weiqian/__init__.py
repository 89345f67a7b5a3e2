"""A player on a Weiqian server. Begin with `connect`. The games are in `weiqian.games`, the types in `.messages`."""
from .client import Client, connect
from .errors import Closed, Refusal, Unreachable
from .fairness import Verdict
from .model import Move
from .table_session import TableOutcome, TableSession
from .tournament_entry import TournamentEntry

__all__ = ["Client", "Closed", "Move", "Refusal", "TableOutcome", "TableSession", "TournamentEntry", "Unreachable",
           "Verdict", "connect"]
