"""Holds the JSON that a page shows to the schema, or to the OpenAPI document."""
import functools
import json
import re

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

from harness import schema
from harness.basics import ROOT

API = json.loads((ROOT / "protocol/openapi.json").read_text())
DEFINITIONS = schema.PUBLISHED["definitions"] | API["components"]["schemas"]
SENT = {kind: validator.schema for kind, validator in schema.REQUESTS.items()}
RECEIVED = {kind: validator.schema for kind, validator in schema.SERVER_MESSAGES.items()} | {
    kind: schema.strict(hook["post"]["requestBody"]["content"]["application/json"]["schema"], DEFINITIONS)
    for kind, hook in API["webhooks"].items()}
DOTS = r"(?:\.\.\.|…)"


def parse(text):
    """The value at the start of the text, less whatever has dots for it or in it."""
    text = re.sub(rf"[\[{{]{DOTS}[\]}}]", '"..."', text)
    text = re.sub(rf",\s*{DOTS}(?=\s*[,\]}}])", "", text)
    return without_dots(json.JSONDecoder().raw_decode(text.strip())[0])


def without_dots(value):
    def is_whole(part):
        return not (isinstance(part, str) and re.search(f"{DOTS}$", part))

    if isinstance(value, dict):
        return {key: without_dots(part) for key, part in value.items() if is_whole(part)}
    return [without_dots(part) for part in value if is_whole(part)] if isinstance(value, list) else value


def lenient(shape):
    """For a value that is shown only in part."""
    if isinstance(shape, list):
        return [lenient(part) for part in shape]
    if not isinstance(shape, dict):
        return shape
    return {"anyOf" if key == "oneOf" else key: lenient(part) for key, part in shape.items()
            if key not in ("required", "minItems")}


@functools.cache
def shape_named(name):
    return schema.strict(DEFINITIONS[name], DEFINITIONS)


def fault_in(text, directions=(SENT, RECEIVED), name=None, abridged=False):
    try:
        value = parse(text)
    except ValueError as error:
        return f"it is not JSON: {error}"
    kind = value.get("type") if isinstance(value, dict) else None
    shapes = [shape_named(name)] if name in DEFINITIONS else [each[kind] for each in directions if kind in each]
    if not shapes:
        return f"the schema has no {name or kind}; a note `schema: NAME` says what a block shows"
    if abridged or re.search(DOTS, text):
        shapes = lenient(shapes)
    errors = [best_match(Draft7Validator(shape).iter_errors(value)) for shape in shapes]
    return None if None in errors else f"{errors[0].json_path}: {errors[0].message[:200]}"


def misfits(block):
    """In a conversation, `>` begins a request and `<` what the server sends, which may lack some fields."""
    if block.language == "json":
        faults = [fault_in(block.text, name=next(iter(block.noted("schema")), None))]
    else:
        faults = [fault_in(text, [SENT]) if mark == ">" else fault_in(text, [RECEIVED], abridged=True)
                  for mark, text in re.findall(r"^([<>]) (\{.*(?:\n +.*)*)", block.text, re.M)]
    return filter(None, faults)
