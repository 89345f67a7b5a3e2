"""The measurements, which docs/maintainers/performance.md describes."""
from .api_export import API_EXPORT
from .api_lookups import API_LOOKUPS
from .api_tables import API_TABLES
from .audience import SPECTATORS, TOURNAMENT
from .cluster import CLUSTER_WORK, TAKEOVER
from .comings import CHURN, RESTART
from .flood import FLOOD
from .paced import STEADY, THIRTEEN
from .replay import REPLAY
from .start import START
from .throws import MEMORY, PEAK

TRIALS = {"peak": PEAK, "memory": MEMORY, "replay": REPLAY, "start": START, "steady": STEADY, "thirteen": THIRTEEN,
          "spectators": SPECTATORS, "tournament": TOURNAMENT, "restart": RESTART, "api-tables": API_TABLES,
          "api-export": API_EXPORT, "api-lookups": API_LOOKUPS, "takeover": TAKEOVER, "cluster-work": CLUSTER_WORK,
          "flood": FLOOD, "churn": CHURN}
