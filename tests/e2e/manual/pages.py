"""Reads a Markdown page: its anchors, its links, and its blocks with the notes before them."""
import functools
import re
import subprocess
from dataclasses import dataclass

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

from harness.basics import ROOT

PARSER = MarkdownIt().enable("table").use(anchors_plugin, max_level=6)
NOTE = re.compile(r"<!-- ([a-z ]+): ?(.*?) ?-->")


@functools.cache
def repository_files():
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], cwd=ROOT)
    return [name for name in listed.decode().split("\0") if (ROOT / name).is_file()]


def page_names():
    return [name for name in repository_files() if name.endswith(".md")]


@dataclass
class Block:
    line: int
    language: str
    text: str
    notes: list  # Of (kind, text), as in `<!-- not run: needs Docker -->`.

    def noted(self, kind):
        return [text for each, text in self.notes if each == kind]


class Page:
    """`links` and `spans`, which are the bits of code within its sentences, are lists of (line, text)."""

    def __init__(self, path):
        self.path = path
        self.anchors, self.links, self.spans, self.blocks, self.stray_notes = set(), [], [], [], []
        notes, line = [], 1
        for token in PARSER.parse(path.read_text()):
            line = token.map[0] + 1 if token.map else line
            if token.type in ("fence", "code_block"):
                self.blocks.append(Block(line, token.info.strip(), token.content, notes))
                notes = []
            elif token.type == "html_block":
                notes += NOTE.findall(token.content)
            elif notes:
                self.stray_notes.append(line)
                notes = []
            for part in [token, *(token.children or [])]:
                self._read(part, line)
        self.stray_notes += [line] if notes else []

    def _read(self, token, line):
        if token.type == "heading_open":
            self.anchors.add(token.attrs["id"])
        elif token.type in ("link_open", "image"):
            self.links.append((line, token.attrs.get("href", token.attrs.get("src"))))
        elif token.type in ("html_block", "html_inline") and not token.content.startswith("<!--"):
            self.links += [(line, target) for target in re.findall(r'\b(?:href|src)="(.*?)"', token.content)]
            self.anchors.update(re.findall(r'\b(?:id|name)="(.*?)"', token.content))
        elif token.type == "code_inline":
            self.spans.append((line, token.content))


read_page = functools.cache(Page)
