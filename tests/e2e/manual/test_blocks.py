"""The commands, code, settings and messages that the pages show are right."""
import pytest

from harness.basics import ROOT
from manual import blocks, session
from manual.pages import Page, page_names, read_page


def faults(page, folder):
    return list(blocks.faults(page)) or list(session.faults(page, folder))


@pytest.mark.parametrize("name", page_names())
def test_the_blocks_of_a_page(name, tmp_path):
    found = faults(read_page(ROOT / name), tmp_path)
    assert not found, "\n".join([name, *found])


def fenced(language, text, *notes):
    return "".join(f"<!-- {note} -->\n" for note in notes) + f"```{language}\n{text}\n```\n"


@pytest.mark.parametrize("text, fault", [
    (fenced("sh", "weiqian-server --idle-timeot 2m"), "did you mean --idle-timeout"),
    (fenced("sh", "weiqian-server\ncurl http://127.0.0.1:8080/api/v1/game"), "404"),
    (fenced("sh", "false && true\ntrue"), "line 1: exit status 1"),
    (fenced("console", "$ weiqian-server admin bands\nNobody is banned."), "exit status 2"),
    (fenced("sh", "echo ACDE", "replace: ACDE $HOME", "prints: ACDE"), "did not print"),
    (fenced("sh", "test -w examples"), "exit status 1"),
    (fenced("sh", "npm install left-pad"), "must not be run"),
    (fenced("sh", "make", "not run:"), "say why"),
    (fenced("sh", "true", "skip: it is slow"), "not one of the notes"),
    ("<!-- not run: it is slow -->\nWords.", "not followed by a block"),
    (fenced("", "make"), "name the block's language"),
    (fenced("js", "connect();"), "nothing checks"),
    (fenced("js", "client.shut();", "from: examples/sdk/dice.mjs"), "does not have"),
    (fenced("toml", 'idle-timeout = "soon"'), "soon"),
    (fenced("toml", 'format = 1\nid = "bare"'), "exit status 1"),
    (fenced("json", '{"type": "roll", "trun": 1}'), "trun"),
    (fenced("json", '{"type": "join"}'), "'code' is a required property"),
    (fenced("json", '{"for": "luck", "points": 1}', "schema: PaymentPart"), "luck"),
    (fenced("text", '> {"type":"ping"}\n< {"type":"rolled",\n   "dice":[7,...],...}'), "maximum of 6"),
    ('Send `{"type":"helo"}`.', "no helo"),
], ids=lambda value: value[:40])
def test_a_planted_fault_is_found(tmp_path, text, fault):
    (tmp_path / "page.md").write_text(text)
    assert fault in "".join(faults(Page(tmp_path / "page.md"), tmp_path))
