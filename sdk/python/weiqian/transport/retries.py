"""When to try again, and which requests may be sent twice."""
import random

from ..errors import Refusal
from ..messages import ClientMessage

_FIRST_RETRY_S, _LONGEST_RETRY_S = 0.25, 8
_TURN_HAS_PASSED = ("stale_turn", "not_your_turn", "not_allowed", "not_at_table")

# The requests that do no harm when repeated, each with the refusals which say that there is nothing left to do.
_DONE_WHEN: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["auto", "enter_tournament", "hint", "history", "leaderboard", "overview", "ping", "rename",
                     "replay", "rules", "set_clock", "stats"], ()),
    **dict.fromkeys(["roll", "undo", "keep", "stake", "arrange"], _TURN_HAS_PASSED),
    "cancel": ("not_in_queue",),
    "leave": ("not_at_table",),
    "leave_tournament": ("not_entered",),
    "ready": ("already_ready", "already_started"),
    "start": ("seating_closed",),
    "unwatch": ("not_watching",),
}


def wait_s(failures: int, refusal: Refusal | None = None) -> float:
    """The wait after so many earlier failures. The jitter spreads out the crowd that a restart sends back."""
    backoff = min(_FIRST_RETRY_S * (1 << min(failures, 10)), _LONGEST_RETRY_S) * random.uniform(0.5, 1)
    return max(backoff, (refusal.retry_in_ms or 0) / 1000 if refusal else 0)


def is_repeatable(request: ClientMessage) -> bool:
    done = _DONE_WHEN.get(request["type"])
    if done is _TURN_HAS_PASSED:  # A move that names no turn could be taken for the next one.
        return bool(request.get("turn") or request.get("hand"))
    return done is not None


def is_done(request: ClientMessage, refusal: Refusal) -> bool:
    return not {refusal.code, refusal.reason}.isdisjoint(_DONE_WHEN.get(request["type"], ()))
