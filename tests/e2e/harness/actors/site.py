"""The operator's site: it issues JWTs, publishes their keys, and receives webhooks."""
import asyncio
import base64
import json
import secrets
import subprocess
import time
from pathlib import Path

from harness.basics import reserve_port, until

ISSUER, AUDIENCE = "https://club.example.org", "weiqian"


class Site:
    """`answers` holds the statuses of its next responses, and `usual` that of the rest. None never answers."""

    def __init__(self, lab):
        self.port, self.answers, self.usual = reserve_port(), [], 200
        self.requests = []  # Each is a dict of path, headers, body and status.
        self.published = []
        self.shared_key = dict(alg="HS256", secret=secrets.token_urlsafe(32))
        self.webhook_secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
        self._lab, self._listener, self._tools = lab, None, None

    async def start(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        self._lab.closing.append(self)
        return self

    def close(self):
        self._listener.close()

    async def _serve(self, reader, writer):
        try:
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            body = (await reader.readexactly(int(headers.get("content-length", 0)))).decode()
            status = self.answers.pop(0) if self.answers else self.usual
            self.requests.append(dict(path=first.split()[1], headers=headers, body=body, status=status))
            if status is None:
                await reader.read()
                return
            keys = json.dumps(dict(keys=[key["public"] for key in self.published]))
            writer.write(f"HTTP/1.1 {status} \r\nLocation: /elsewhere\r\nConnection: close\r\n"
                         f"Content-Length: {len(keys)}\r\n\r\n{keys}".encode())
        except (asyncio.IncompleteReadError, asyncio.CancelledError, ConnectionError):
            pass  # The server was killed, or the test is over.
        finally:
            writer.close()

    def _file(self, name, secret):
        path = self._lab.folder / f"{name}{self.port}"
        path.write_text(secret + "\n")
        return path

    def secret_settings(self):
        return dict(jwt_secret_file=self._file("jwt", self.shared_key["secret"]), jwt_issuer=ISSUER,
                    jwt_audience=AUDIENCE)

    def jwks_settings(self):
        return dict(jwks_url=f"http://127.0.0.1:{self.port}/jwks", jwt_issuer=ISSUER, jwt_audience=AUDIENCE)

    def webhook_settings(self, query=""):
        return dict(webhook_url=f"http://127.0.0.1:{self.port}/webhook{query}",
                    webhook_secret_file=self._file("webhook", self.webhook_secret))

    def _use(self, tool, **fields):
        self._tools = self._tools or self._lab.spawn("node", Path(__file__).with_name("site_tools.mjs"),
                                                     stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        print(json.dumps(dict(fields, tool=tool)), file=self._tools.stdin, flush=True)
        answer = json.loads(self._tools.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def new_key(self, alg, kid):
        return self._use("key", alg=alg, kid=kid)

    def jwt(self, key=None, header=None, **claims):
        """A claim of None is left out."""
        claims = dict(sub="member-1", name="Mei", iss=ISSUER, aud=AUDIENCE, exp=int(time.time()) + 3600) | claims
        return self._use("sign", key=key or self.shared_key, header=header,
                         claims={name: value for name, value in claims.items() if value is not None})

    def verified(self, request):
        """The body of a webhook, once its signature has been checked."""
        return self._use("verify", secret=self.webhook_secret, body=request["body"], headers=request["headers"])

    def accepted(self, subject="table"):
        """The tables, or else the tournaments, whose webhooks it has accepted, each as often as it has."""
        kind = "game.finished" if subject == "table" else "tournament.finished"
        bodies = [json.loads(each["body"]) for each in self.requests if each["status"] == 200]
        return [body["data"][subject] for body in bodies if body["type"] == kind]

    async def accepts(self, *tables):
        await until(lambda: set(tables) <= set(self.accepted()), "the webhooks")
