"""What each block of a page needs to count as checked. docs/maintainers/testing.md describes the notes."""
import functools
import re

from harness.basics import ROOT
from . import messages
from .pages import repository_files

NOTES = ("not run", "from", "given", "replace", "prints", "save", "schema")
RUN = ("sh", "console", "toml")
SHOWN = ("text", "mermaid")
# The sandbox would make these fail, but they should not even be tried.
FORBIDDEN = re.compile(r"(?:^|[\s(])(sudo|sudoedit|docker|apt|apt-get|systemctl|ssh|scp|git push|scripts/setup|"
                       r"(?:npm|pip3?) (?:install|ci|publish))(?=\s|$)")


def is_run(block):
    return block.language in RUN and not block.noted("not run") and not block.noted("from")


@functools.cache
def text_of_tests():
    names = [name for name in repository_files() if name.startswith("tests/") and "/manual/" not in name]
    return "".join((ROOT / name).read_text(errors="replace") for name in names)


def is_tested(source):
    """The product is. An example is if a test names it, or the project that it is a part of."""
    top, *rest = source.split("/")
    if top != "examples":
        return True
    in_project = len(rest) > 1 and rest[0] != "sdk"
    return (f"examples/{rest[0]}" if in_project else rest[-1]) in text_of_tests()


def fault_of_excerpt(text, source):
    """Each line of it must be in the file, in order. Indentation may differ, and lines may be passed over."""
    if source not in repository_files():
        return f"there is no {source}"
    if not is_tested(source):
        return f"no test runs {source}"
    remaining = (line.strip() for line in (ROOT / source).read_text().splitlines())
    for line in filter(None, map(str.strip, text.splitlines())):
        if line not in remaining:
            return f"{source} does not have, at this point: {line}"
    return None


def faults_of(block):
    yield from (f"`{kind}` is not one of the notes: {', '.join(NOTES)}" for kind, _ in block.notes if kind not in NOTES)
    shell = block.noted("given") + ([block.text] if is_run(block) and block.language != "toml" else [])
    if word := FORBIDDEN.search(re.sub(r"(^|\s)#.*", "", "\n".join(shell))):
        yield f"`{word[1]}` must not be run: give the block a note `not run: REASON`"
    if not block.language:
        yield "name the block's language, or `text`"
    elif reasons := block.noted("not run"):
        yield from ("say why it is not run" for reason in reasons if len(reason.split()) < 2)
    elif sources := block.noted("from"):
        yield from filter(None, (fault_of_excerpt(block.text, source) for source in sources))
    elif block.language in ("json", *SHOWN):
        yield from messages.misfits(block)
    elif not is_run(block):
        yield "nothing checks this block: give it a note `from: FILE`, or `not run: REASON`"


def faults(page):
    """All that can be found without running the page."""
    yield from (f"line {line}: a note is not followed by a block" for line in page.stray_notes)
    for block in page.blocks:
        yield from (f"line {block.line}: {fault}" for fault in faults_of(block))
    for line, span in page.spans:
        if span.startswith('{"type"') and (fault := messages.fault_in(span)):
            yield f"line {line}: {fault}"
