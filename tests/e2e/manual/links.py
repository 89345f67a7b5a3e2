"""Finds what a page, or a comment in the code, points to and is not there. It uses no network."""
import re
from urllib.parse import unquote, urlsplit

from .pages import read_page, repository_files


def fault_of(path, anchor):
    if not path.exists():
        return "there is no such file"
    if anchor and path.suffix == ".md" and anchor not in read_page(path.resolve()).anchors:
        return "the page has no such heading"
    return None


def broken_links(page):
    for line, target in page.links:
        url = urlsplit(target)
        path = page.path.parent / unquote(url.path) if url.path else page.path
        if not url.scheme and (fault := fault_of(path, unquote(url.fragment))):
            yield f"line {line}: {unquote(target)}: {fault}"


def missing_paths(page):
    """Paths into the repository that the page names. One with capitals, such as games/GAME, is only a pattern."""
    files = repository_files()
    tops = "|".join({name.partition("/")[0] for name in files if "/" in name})
    known = "".join(f"/{name}/\n/{name.rpartition('.')[0]}/\n" for name in files)  # A module goes without its suffix.
    reasons = [(block.line, reason) for block in page.blocks for reason in block.noted("not run")]
    for line, text in page.spans + reasons:
        for path in re.findall(rf"(?:^| )((?:{tops})/[a-z0-9_./-]*)(?=$|[ ,;])", text):
            if f"/{path.rstrip('./')}/" not in known:
                yield f"line {line}: {path}: there is no such file"


def missing_pages(text, root):
    """Pages that a source file names, by their path from the root."""
    for path, anchor in re.findall(r"(?<![\w/])(docs/[\w./-]+\.(?:md|svg|jpg|png))(?:#([\w-]+))?", text):
        if fault := fault_of(root / path, anchor):
            yield f"{path}: {fault}"
