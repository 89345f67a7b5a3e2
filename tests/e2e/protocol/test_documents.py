"""The schema, the AsyncAPI document, the code and the client guide agree with each other."""
import hashlib
import json
import re
import subprocess

import pytest
from jsonschema import Draft7Validator

from harness import schema
from harness.basics import ROOT
from verify import DECK, Stream

DEFINITIONS = schema.PUBLISHED["definitions"]
EMOTED = {"type": "emoted", "table": "t_1", "seq": 1, "seat": 0, "emote": "wow"}


def published_accepts(message):
    return Draft7Validator({"$ref": "#/definitions/ServerMessage", "definitions": DEFINITIONS}).is_valid(message)


def check_asyncapi(path):
    checker = ROOT / "tests/e2e/protocol/check-asyncapi.mjs"
    return subprocess.run(["node", checker, path], capture_output=True, text=True)


def test_the_schema_is_valid_and_describes_everything():
    Draft7Validator.check_schema(schema.PUBLISHED)
    assert [name for name, definition in DEFINITIONS.items() if not definition.get("description")] == []
    assert set(DEFINITIONS["LaterMessage"]["properties"]["type"]["not"]["enum"]) == set(schema.SERVER_MESSAGES)


@pytest.mark.parametrize("addition", [{"volume": 11}, {"emote": "dance"}, {"type": "danced"}])
def test_later_additions_pass_the_published_schema_but_not_the_strict_reading(addition):
    schema.check_received(json.dumps(EMOTED))
    assert published_accepts(EMOTED | addition)
    with pytest.raises(AssertionError):
        schema.check_received(json.dumps(EMOTED | addition))


def test_the_strict_schema_refuses_what_this_release_does_not_send():
    strict = json.loads((ROOT / "protocol/schema.strict.json").read_text())
    Draft7Validator.check_schema(strict)
    accepts = Draft7Validator(strict).is_valid
    assert accepts(EMOTED) and accepts({"type": "roll", "turn": 3})
    for message in [EMOTED | {"emote": "dance"}, EMOTED | {"type": "danced"}, {"type": "roll", "trun": 3}]:
        assert not accepts(message)


@pytest.mark.parametrize("fault", [{"seat": "0"}, {"seq": None}, {"emote": 1}, {"type": "rolled"}])
def test_the_published_schema_refuses_a_broken_message(fault):
    assert not published_accepts(EMOTED | fault)


def test_the_official_parser_finds_every_message_named_and_correlated_in_the_asyncapi_document():
    done = check_asyncapi(ROOT / "protocol/asyncapi.json")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert sorted(each["name"] for each in found["messages"]) == sorted([*schema.REQUESTS, *schema.SERVER_MESSAGES])
    for message in found["messages"]:
        fields = DEFINITIONS[message["schema"]]["properties"]
        assert fields["type"] == {"const": message["name"]}
        assert message.get("correlation") == next((f"$message.payload#/{key}" for key in ("id", "re") if key in fields),
                                                  None)
    assert found["objects"] > 100 and found["anonymousObjects"] == [], "give each object a definition of its own"


def test_the_official_parser_refuses_the_document_without_its_schema(tmp_path):
    (tmp_path / "asyncapi.json").write_text((ROOT / "protocol/asyncapi.json").read_text())
    done = check_asyncapi(tmp_path / "asyncapi.json")
    assert done.returncode == 1 and "schema.json" in done.stderr


def test_the_schema_lists_each_reason_under_the_code_that_it_comes_with():
    headers = [ROOT / "protocol/reasons.hpp", *ROOT.glob("games/*/*/reasons.hpp")]
    declared = {pair for header in headers for pair in re.findall(r'ErrorCode::(\w+), "(\w+)"', header.read_text())}
    parts = [ROOT / "protocol/core.schema.json", *ROOT.glob("games/*/wire/schema.json")]
    assert declared == {(code, reason) for part in parts
                        for code, refusal in json.loads(part.read_text()).get("refusals", {}).items()
                        for reason in refusal.get("reasons", {})}


def test_the_vectors_in_the_guide():
    section = (ROOT / "docs/developers/client-guide.md").read_text().split("### Test vectors")[1]
    vectors = dict(re.findall(r"^\| (.*) \| `(.*)` \|$", section, re.M))
    secret, entropy = bytes.fromhex(vectors.pop("secret")), json.loads(vectors.pop("entropy"))
    stream = Stream(secret, entropy)
    opening, order = stream.opening(len(entropy))
    throws = [stream.dice(6) for _ in range(10)]
    assert vectors == {
        "commitment": hashlib.sha256(secret).hexdigest(),
        "key": stream.key.hex(),
        "block 0": stream.block(0).hex(),
        "block 1": stream.block(1).hex(),
        "Weiqian opening": str(opening),
        "Weiqian order": str(order),
        "Weiqian order, had seat 0 forfeited first": str([seat for seat in order if seat != 0]),
        "Weiqian throws 1 and 2": str(throws[:2]),
        "Weiqian throw 10, which skips a byte": str(throws[9]),
        "Thirteen, seat 0's first hand": " ".join(Stream(secret, entropy).shuffled(DECK)[:13]),
    }


@pytest.mark.parametrize("bot", ["bot.py", "bot.mjs"])
def test_the_example_bots_stay_under_sixty_lines(bot):
    assert len((ROOT / "examples" / bot).read_text().splitlines()) < 60
