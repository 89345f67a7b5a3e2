"""Puts JSON Schema definitions into words."""
import json
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .markdown import codes, table

Shape = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
ENDINGS = ("Request", "Message", "Event")


def read(path: str | Path) -> Shape:
    return dict(json.loads((ROOT / path).read_text()))


def message_type(shape: Shape) -> str | None:
    kind: str | None = shape.get("properties", {}).get("type", {}).get("const")
    return kind


def title(name: str, shape: Shape) -> str:
    """Such as "`roll` request", or "Seat". A request and its reply may have the same type."""
    kind = message_type(shape)
    return next((f"`{kind}` {ending.lower()}" for ending in ENDINGS if kind and name.endswith(ending)), name)


def anchor(heading: str) -> str:
    return heading.lower().replace("`", "").replace(" ", "-")


def branches(shape: Shape) -> list[Shape]:
    """Without those that only leave room for later releases."""
    found = shape.get("anyOf", []) + shape.get("oneOf", []) + shape.get("allOf", [])
    return [branch for branch in found if "/Later" not in branch.get("$ref", "")]


def has_section(shape: Shape) -> bool:
    """Objects do, and choices among them. Anything plainer is spelt out where it is used."""
    return "properties" in shape or any("$ref" in branch for branch in branches(shape))


class Shapes:
    """`files` has the definitions of each document that a `$ref` may name, and the page that shows them."""

    def __init__(self, files: dict[str, tuple[dict[str, Shape], str]], home: str = "") -> None:
        self.files, self.home = files, home

    def follow(self, reference: str) -> tuple[str, Shape, "Shapes"]:
        file, name = reference.partition("#")[0] or self.home, reference.rpartition("/")[2]
        return name, self.files[file][0][name], Shapes(self.files, file)

    def kind(self, shape: Shape) -> str:
        if "$ref" in shape:
            name, target, there = self.follow(shape["$ref"])
            page, heading = self.files[there.home][1], title(name, target)
            if name in ("ErrorCode", "Reason"):
                return f"[{name}]({page}#refusals)"
            return f"[{heading}]({page}#{anchor(heading)})" if has_section(target) else there.kind(target)
        if "const" in shape:
            return f"`{shape['const']}`"
        if "enum" in shape:
            return codes(value for value in shape["enum"] if value is not None)
        if choices := branches(shape):
            return " or ".join(map(self.kind, choices))
        kinds = shape["type"] if isinstance(shape["type"], list) else [shape["type"]]
        return " or ".join(self.plain_kind(kind, shape) for kind in kinds)

    def plain_kind(self, kind: str, shape: Shape) -> str:
        if kind == "array":
            item = self.kind(shape["items"])
            return f"list of ({item})" if " or " in item or " to " in item else f"list of {item}"
        if kind == "object" and isinstance(shape.get("additionalProperties"), dict):
            return f"object of {self.kind(shape['additionalProperties'])}"
        if kind == "integer" and "minimum" in shape and "maximum" in shape:
            return f"integer from {shape['minimum']:,} to {shape['maximum']:,}"
        return kind

    def meaning(self, shape: Shape) -> str:
        """Its own description, or else that of the plain value that it refers to."""
        if "description" in shape:
            return str(shape["description"]) + (f" By default {shape['default']}." if "default" in shape else "")
        if "$ref" in shape:
            _, target, there = self.follow(shape["$ref"])
            return "" if has_section(target) else there.meaning(target)
        parts = [shape["items"]] if "items" in shape else branches(shape)
        return next(filter(None, map(self.meaning, parts)), "")

    def field(self, name: str, shape: Shape, required: bool) -> list[str]:
        kind = self.kind(shape)
        if required:
            return [f"`{name}`", kind, self.meaning(shape)]
        return [f"`{name}`?", kind.removesuffix(" or null"), self.meaning(shape)]

    def section(self, name: str, shape: Shape, leave_out: Collection[str] = ()) -> list[str]:
        rows = [self.field(key, part, key in shape.get("required", []))
                for key, part in shape.get("properties", {}).items() if key not in leave_out]
        choices = "" if "properties" in shape else f"One of: {', '.join(map(self.kind, branches(shape)))}."
        return [f"### {title(name, shape)}", shape["description"], choices, table(["field", "type", "meaning"], rows)]
