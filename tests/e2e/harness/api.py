"""A site's backend. Every response that it gets is checked against a strict reading of the OpenAPI document."""
import asyncio
import functools
import http.client
import json
import re
import uuid
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlencode

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from . import schema
from .basics import PATIENCE_S, ROOT, until
from .server import http_get

DOCUMENT = json.loads((ROOT / "protocol/openapi.json").read_text())
PREFIX = "/api/v1"


class Unanswered(http.client.HTTPException):
    """A proxy answered in place of a server."""


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    content: bytes

    @property
    def json(self):
        return json.loads(self.content) if self.content else None


class Contract:
    def __init__(self, document):
        self.document = document
        self._definitions = schema.PUBLISHED["definitions"] | document["components"]["schemas"]
        self._validator = functools.cache(
            lambda reference: Draft202012Validator(schema.strict({"$ref": reference}, self._definitions)))

    def validate(self, shape, value):
        error = best_match(self._validator(shape["$ref"]).iter_errors(value))
        assert error is None, f"{error.json_path}: {error.message[:300]} in {json.dumps(value)[:2000]}"

    def check(self, method, path, body, response):
        operations = [item.get(method.lower()) for template, item in self.document["paths"].items()
                      if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), PREFIX + path)]
        if not any(operations):
            if response.status >= 400 and method != "HEAD":
                self.validate({"$ref": "#/components/schemas/Problem"}, response.json)
            return
        [operation] = operations
        assert str(response.status) in operation["responses"], f"{method} {path} is not described to give {response}"
        described = operation["responses"][str(response.status)]
        shared = self.document["components"]["responses"]
        described = shared.get(described.get("$ref", "").rpartition("/")[2], described)
        assert all(name in response.headers for name in described.get("headers", {}))
        taken = operation.get("requestBody", {}).get("content", {})
        if response.status < 300 and "application/json" in taken:
            self.validate(taken["application/json"]["schema"], json.loads(body or "{}"))
        if "content" not in described:
            assert not response.content
        elif (shape := described["content"][response.headers.get_content_type()]["schema"]).get("type") != "string":
            self.validate(shape, response.json)


def member(external_id, name=None):
    return dict(external_id=external_id, name=name or external_id.title())


def ids(*clients):
    return [dict(id=client.id) for client in clients]


class Api:
    contract = Contract(DOCUMENT)

    def __init__(self, port, key=None):
        self.port, self.key = port, key

    @classmethod
    async def of(cls, server, name="site"):
        """With a new key."""
        return cls(server.port, (await server.command("admin", "key", "create", name)).strip())

    def through(self, endpoint):
        return Api(endpoint.port, self.key)

    def _exchange(self, method, target, body, headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)) as connection:
            connection.request(method, target, body, headers)
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())

    async def request(self, method, path, body=None, headers=None, **query):
        """Returns the response, even a refusal. A body that is not bytes is sent as JSON."""
        body = body if body is None or isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        headers = ({"Authorization": f"Bearer {self.key}"} if self.key else {}) | (headers or {})
        query = urlencode({name: value for name, value in query.items() if value is not None})
        target = PREFIX + path + (query and f"?{query}")
        response = await asyncio.to_thread(self._exchange, method, target, body, headers)
        if response.status in (502, 503, 504) and response.headers.get_content_type() == "text/html":
            raise Unanswered(response)
        self.contract.check(method, path, body, response)
        return response

    async def ask(self, method, path, body=None, headers=None, **query):
        response = await self.request(method, path, body, headers, **query)
        assert response.status < 300, f"{method} {path} was refused: {response.content}"
        return response.json

    async def refused(self, status, method, path, body=None, headers=None, **query):
        response = await self.request(method, path, body, headers, **query)
        assert response.status == status, f"{method} {path} should get {status}, but got {response}"
        assert response.headers.get_content_type() == "application/problem+json" and response.json["status"] == status
        return response.json

    async def insist(self, method, path, body=None, **query):
        """Asks, under one Idempotency-Key, until a server gives an answer that is not worth trying again."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        async with asyncio.timeout(3 * PATIENCE_S):
            while True:
                try:
                    if (response := await self.request(method, path, body, headers, **query)).status != 503:
                        return response
                except (OSError, http.client.HTTPException):
                    pass
                await asyncio.sleep(0.2)

    async def get(self, path, **query):
        return await self.ask("GET", path, **query)

    async def table(self, players, **fields):
        return await self.ask("POST", "/tables", dict(players=players, **fields))

    async def results(self, cursor=None, **query):
        """All that there are so far, and the cursor for what follows."""
        entries = []
        while (page := await self.get("/results", cursor=cursor, **query))["entries"]:
            entries, cursor = entries + page["entries"], page["next"]
        return entries, page["next"]

    async def result_of(self, table):
        async def found():
            return [entry for entry in (await self.results(limit=100))[0] if entry["table"] == table]
        [result] = await until(found, f"the result of {table}")
        return result


class AdminApi(Api):
    """Staff at the admin port of a server that was started with `admin_port=0`, or of the last of three nodes."""

    def __init__(self, server, key=None):
        super().__init__(int(re.findall(r"console on http://\S+:(\d+)", server.log)[-1]), key)
        self.contract = Contract(json.loads(http_get(self.port, "/openapi.json")[1]))

    @classmethod
    async def of(cls, server, name="staff"):
        return cls(server, (await server.command("admin", "key", "create", name, "--scope=admin")).strip())

    def through(self, endpoint):
        return AdminApi(endpoint, self.key)

    async def entries(self, path, **query):
        """Of all pages."""
        page = await self.get(path, **query)
        return page["entries"] + (await self.entries(path, **query | dict(cursor=page["next"])) if page["next"] else [])

    async def audited(self, *fields, **query):
        """Oldest first, but for the making of keys."""
        return [tuple(entry[field] for field in fields)
                for entry in reversed(await self.entries("/admin/audit", **query)) if entry["action"] != "key_created"]
