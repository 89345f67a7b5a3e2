"""Writes the types of the messages and of the HTTP API. With --check, fails if a committed file is out of date."""
import json
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

Shape = dict[str, Any]

PROTOCOL = Path(__file__).resolve().parents[3] / "protocol"
PACKAGE = Path(__file__).resolve().parents[1] / "weiqian"
SIMPLE = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
HEAD = '''"""Generated from protocol/schema.strict.json by `npm run generate`. Do not edit."""
from abc import ABC, abstractmethod
from typing import Literal, NotRequired, TypeAlias, TypedDict, Union, overload'''
API_HEAD = '''"""Generated from protocol/openapi.json by `npm run generate`. Do not edit."""
from typing import Literal, NotRequired, TypeAlias, TypedDict

from .. import messages'''
REQUESTS = '''class Requests(ABC):
    """Gives each request the type of its reply."""

    @abstractmethod
    async def _request(self, request: ClientMessage) -> ServerMessage: ...

{overloads}

    async def request(self, request: ClientMessage) -> ServerMessage:
        """Returns the reply, or raises a `Refusal`.

        It waits while the link is down, and sends the request again if the link went before the reply. One that could
        act twice raises the code `offline` instead.
        """
        return await self._request(request)'''


def name_of(reference: Shape) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, 116, initial_indent=indent, subsequent_indent=indent, break_long_words=False)


class Module:
    """The definitions, each after those that it uses."""

    def __init__(self, definitions: dict[str, Shape]) -> None:
        self.definitions = definitions
        self.blocks: dict[str, str] = {}
        for name in definitions:
            self.define(name)

    def define(self, name: str) -> str:
        if name not in self.blocks:
            shape = self.definitions[name]
            self.blocks[name] = self.typed_dict(name, shape) if "properties" in shape else self.alias(name, shape)
        return name

    def annotation(self, shape: Shape) -> str:
        if "$ref" in shape:
            return self.define(name_of(shape)) if shape["$ref"].startswith("#") else f"messages.{name_of(shape)}"
        if "properties" in shape:
            sys.exit(f"Give the object with the fields {list(shape['properties'])} a definition of its own.")
        if branches := shape.get("anyOf") or shape.get("oneOf") or shape.get("allOf"):
            return " | ".join(map(self.annotation, branches))
        if values := [shape["const"]] if "const" in shape else shape.get("enum"):
            return f"Literal[{', '.join(map(repr, values))}]".replace("'", '"')
        if isinstance(shape["type"], list):
            return " | ".join(self.annotation(shape | {"type": kind}) for kind in shape["type"])
        if shape["type"] == "array":
            return f"list[{self.annotation(shape['items'])}]"
        if shape["type"] == "object":
            values = shape.get("additionalProperties")
            return f"dict[str, {self.annotation(values) if isinstance(values, dict) else 'object'}]"
        return SIMPLE[shape["type"]]

    def alias(self, name: str, shape: Shape) -> str:
        annotation = self.annotation(shape)
        if len(name + annotation) > 100:
            is_union = "anyOf" in shape
            items = annotation.replace(" | ", ", ") if is_union else annotation.removeprefix("Literal[")[:-1]
            annotation = "\n".join(["Union[" if is_union else "Literal[", *wrapped(items, "    "), "]"])
        return "\n".join([*wrapped(shape["description"], "# "), f"{name}: TypeAlias = {annotation}"])

    def typed_dict(self, name: str, shape: Shape) -> str:
        fields = {key: ("{}" if key in shape.get("required", []) else "NotRequired[{}]").format(self.annotation(field))
                  for key, field in shape["properties"].items()}
        if any(map(keyword.iskeyword, fields)):
            entries = [f'    "{key}": {annotation},' for key, annotation in fields.items()]
            return "\n".join([*wrapped(shape["description"], "# "), f'{name} = TypedDict("{name}", {{', *entries, "})"])
        lines = [f"class {name}(TypedDict):", *wrapped(f'"""{shape["description"]}"""', "    ")]
        for key, annotation in fields.items():
            lines += [*wrapped(shape["properties"][key].get("description", ""), "    # "), f"    {key}: {annotation}"]
        return "\n".join(lines)


def request_overloads(operations: dict[str, Shape]) -> str:
    overloads = []
    for operation in operations.values():
        if "reply" in operation:
            replies = [name_of(reply) for reply in operation["reply"]["messages"]]
            returned = " | ".join(name for name in replies if name not in ("ErrorMessage", "MovedMessage"))
            overloads += [f"    @overload\n    async def request(self, request: {name_of(request)}) -> {returned}: ..."
                          for request in operation["messages"]]
    return "\n".join(overloads)


def write(output: str, source: str, blocks: list[str]) -> None:
    text = ("\n\n\n".join(blocks) + "\n").encode()
    if "--check" not in sys.argv:
        (PACKAGE / output).write_bytes(text)
    elif (PACKAGE / output).read_bytes() != text:
        sys.exit(f"{output} is older than protocol/{source}: run `npm run generate`.")


def main() -> None:
    strict, asyncapi, openapi = (json.loads((PROTOCOL / f"{name}.json").read_bytes())
                                 for name in ("schema.strict", "asyncapi", "openapi"))
    requests = REQUESTS.format(overloads=request_overloads(asyncapi["operations"]))
    write("messages.py", "schema.strict.json", [HEAD, *Module(strict["definitions"]).blocks.values(), requests])
    write("backend/schemas.py", "openapi.json", [API_HEAD, *Module(openapi["components"]["schemas"]).blocks.values()])


if __name__ == "__main__":
    main()
