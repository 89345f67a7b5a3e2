"""A client of the HTTP API. It validates nothing, so that the time is the server's."""
import http.client
import statistics
import time

from .server import PATIENCE_S, BenchError


class ApiClient:
    """One connection."""

    def __init__(self, port: int, key: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
        self._key = key

    def send(self, method: str, path: str, body: str | None = None,
             headers: dict[str, str] | None = None) -> http.client.HTTPResponse:
        self._connection.request(method, f"/api/v1{path}", body,
                                 {"Authorization": f"Bearer {self._key}", **(headers or {})})
        response = self._connection.getresponse()
        if response.status >= 300:
            raise BenchError(f"{method} {path} was refused: {response.read()!r}")
        return response

    def median_ms(self, path: str, repeats: int) -> float:
        times = []
        for _ in range(repeats):
            began = time.monotonic()
            self.send("GET", path).read()
            times.append(1000 * (time.monotonic() - began))
        return statistics.median(times)

    def close(self) -> None:
        self._connection.close()
