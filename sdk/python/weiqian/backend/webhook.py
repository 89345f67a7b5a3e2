"""Checks a signature as https://www.standardwebhooks.com has it."""
import base64
import hmac
import json
import re
import time
from collections.abc import Iterable
from typing import Literal, Protocol, TypeAlias, TypedDict, cast

from .schemas import GameResult, TournamentResult

_TOLERANCE_S = 5 * 60


class _Posted(TypedDict):
    id: str  # The same each time that this one is sent.
    timestamp: str


class GameFinished(_Posted):
    type: Literal["game.finished"]
    data: GameResult


class TournamentFinished(_Posted):
    type: Literal["tournament.finished"]
    data: TournamentResult


Webhook: TypeAlias = GameFinished | TournamentFinished  # Later releases may post other types.


class Headers(Protocol):
    """A dict, or any framework's headers."""

    def items(self) -> Iterable[tuple[str, str]]: ...


class BadWebhook(Exception):
    """The request is not the server's, or is an old one played again."""


def _key_of(secret: str) -> bytes:
    if not (match := re.fullmatch(r"whsec_([A-Za-z0-9+/]{2,})={0,2}", secret.strip())):
        raise ValueError("a webhook secret is `whsec_` and then base64")
    return base64.b64decode(match[1] + "==")


def _header(headers: Headers, wanted: str) -> bytes:
    if not (values := [value for name, value in headers.items() if name.lower() == wanted]):
        raise BadWebhook(f"the header {wanted} is missing")
    return " ".join(values).encode(errors="replace")


def verify_webhook(secret: str, headers: Headers, body: str | bytes) -> Webhook:
    """The content of a webhook, or else raises `BadWebhook`. `body` must be as it came, not parsed."""
    key = _key_of(secret)
    if not isinstance(body, str | bytes):
        raise TypeError("give the body as it came, as text or bytes, not parsed")
    webhook_id, sent_at = _header(headers, "webhook-id"), _header(headers, "webhook-timestamp")
    signed = b".".join([webhook_id, sent_at, body.encode() if isinstance(body, str) else body])
    expected = b"v1," + base64.b64encode(hmac.digest(key, signed, "sha256"))
    if not any(hmac.compare_digest(each, expected) for each in _header(headers, "webhook-signature").split()):
        raise BadWebhook("the signature does not match the secret and the body")
    if not sent_at.isdigit() or abs(time.time() - int(sent_at)) > _TOLERANCE_S:
        raise BadWebhook("it was not signed within five minutes of this machine's clock")
    return cast(Webhook, json.loads(body) | {"id": webhook_id.decode()})
