"""A client of the protocol, for what the generator does not do."""
import json
import re
import socket
from typing import Any

from .server import PATIENCE_S, BenchError

Message = dict[str, Any]
HANDSHAKE = (b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")


def request(kind: str, /, **fields: object) -> Message:
    return {"type": kind, **fields}


class Link:
    """A WebSocket that is cheap enough to flood with: it never masks, and looks for words without reading frames."""

    def __init__(self, port: int, source: str = "127.0.0.1") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE_S, source_address=(source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(HANDSHAKE)
        self._heard = b""
        self.wait_for(rb"^HTTP/1.1 101")

    def send(self, *messages: Message) -> None:
        for text in (json.dumps(message, ensure_ascii=False).encode() for message in messages):
            length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2, "big")
            self.socket.sendall(b"\x81" + length + bytes(4) + text)

    def wait_for(self, pattern: bytes) -> str:
        """Skips all up to the end of its next match. Returns the pattern's group, or else the whole match."""
        while not (found := re.search(pattern, self._heard)):
            if refusal := re.search(rb'\{"type":"error"[^}]*\}', self._heard):
                raise BenchError(f"a request was refused: {refusal[0]!r}")
            if not (more := self.socket.recv(1 << 20)):
                raise BenchError(f"the server closed a connection before it sent {pattern!r}")
            self._heard = self._heard[-1000:] + more
        self._heard = self._heard[found.end():]
        return found[found.lastindex or 0].decode()

    def close(self) -> None:
        self.socket.close()
