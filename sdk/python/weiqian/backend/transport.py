import asyncio
import itertools
import json
import secrets
import time
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, cast
from urllib.parse import quote, urlencode, urlsplit

from ..errors import Refusal, Unreachable
from ..messages import Reason
from ..transport.retries import wait_s
from .schemas import BusyPlayer, Problem

_ANSWER_S = 10
_NOT_NOW = (429, 502, 503, 504)  # From a proxy, or a server in a flood, these come with no problem document.


class ApiRefusal(Refusal):
    """The API's refusal, with its HTTP status. With `already_playing`, `busy` lists those who sit at other tables."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem["code"], problem["detail"], reason=cast(Reason | None, problem.get("reason")),
                         field=problem.get("field"), retry_in_ms=problem.get("retry_in_ms"))
        self.status = problem["status"]
        self.busy: list[BusyPlayer] = problem.get("busy", [])


class Transport:
    """Carries the API's requests, and sends each again until it has an answer. A POST acts once, by its key."""

    def __init__(self, url: str, key: str | None, patience_s: float) -> None:
        self._url, self._address, self._key, self._patience_s = url, urlsplit(url), key, patience_s
        if self._address.scheme not in ("http", "https") or not self._address.hostname:
            raise ValueError(f"{url} is not an address such as http://127.0.0.1:8080")

    async def call(self, method: str, path: str, query: Mapping[str, object] | None = None, *, body: object = None,
                   idempotency_key: str | None = None) -> Any:
        target, headers = self._target(path, query or {}), self._headers(method, idempotency_key)
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        give_up_at, may_have_acted = time.monotonic() + self._patience_s, False
        for failures in itertools.count():
            try:
                return await asyncio.to_thread(self._exchange, method, target, headers, content)
            except (ApiRefusal, Unreachable) as error:
                refusal = error if isinstance(error, ApiRefusal) else None
                if method == "DELETE" and may_have_acted and refusal and refusal.status in (404, 409):
                    return None
                pause_s = wait_s(failures, refusal)
                if (refusal and not refusal.transient) or time.monotonic() + pause_s > give_up_at:
                    raise
                may_have_acted |= not (refusal and refusal.code == "rate_limited")
            await asyncio.sleep(pause_s)

    def _target(self, path: str, query: Mapping[str, object]) -> str:
        given = {name: value.astimezone().isoformat(timespec="milliseconds") if isinstance(value, datetime) else value
                 for name, value in query.items() if value is not None}
        return f"{self._address.path.rstrip('/')}/api/v1{path}?{urlencode(given, quote_via=quote)}".rstrip("?")

    def _headers(self, method: str, idempotency_key: str | None) -> dict[str, str]:
        headers = {} if self._key is None else {"Authorization": f"Bearer {self._key.strip()}"}
        if method == "POST":
            headers["Content-Type"] = "application/json"
            headers["Idempotency-Key"] = quote(idempotency_key or secrets.token_hex(16), safe="!'()*")
        return headers

    def _exchange(self, method: str, target: str, headers: dict[str, str], content: bytes | None) -> object:
        # Not urllib, which would follow a redirect and take the key along.
        connect = HTTPSConnection if self._address.scheme == "https" else HTTPConnection
        with closing(connect(self._address.netloc, timeout=_ANSWER_S)) as connection:
            try:
                connection.request(method, target, content, headers)
                response = connection.getresponse()
                text = response.read()
            except (OSError, HTTPException) as error:
                raise Unreachable(self._url, error) from error
        kind = response.headers.get_content_type()
        if kind == "application/problem+json":
            raise ApiRefusal(json.loads(text))
        if response.status in _NOT_NOW:
            raise Unreachable(self._url, f"HTTP status {response.status}")
        if response.status in (202, 204):
            return None
        if response.status < 300 and kind == "application/json":
            return json.loads(text)
        raise ValueError(f"{self._url} gave HTTP status {response.status}, and no answer of a Weiqian server's API")
