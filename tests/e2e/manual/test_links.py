"""Every link, anchor, picture and path in the Markdown files is there, and so is every page that the code names."""
import pytest

from harness.basics import ROOT
from manual import links
from manual.pages import Page, page_names, read_page, repository_files


def faults(page):
    return [*links.broken_links(page), *links.missing_paths(page)]


@pytest.mark.parametrize("name", page_names())
def test_all_that_a_page_points_to_is_there(name):
    assert faults(read_page(ROOT / name)) == []


def test_the_pages_that_the_code_names_are_there():
    # A released migration is never edited, nor what is kept of a release.
    exempt = ("migrations/postgresql/001", "migrations/sqlite/001", "tests/releases/", "tests/e2e/manual/test_")
    sources = [name for name in repository_files() if not name.startswith(exempt)]
    assert [f"{name}: {fault}" for name in sources
            for fault in links.missing_pages((ROOT / name).read_text(errors="replace"), ROOT)] == []


def test_every_page_of_the_manual_is_linked_to():
    pages = [read_page(ROOT / name) for name in page_names()]
    reached = {(page.path.parent / target.partition("#")[0]).resolve() for page in pages for _, target in page.links}
    assert [name for name in page_names() if name.startswith("docs/") and ROOT / name not in reached] == []


@pytest.mark.parametrize("right, wrong", [
    ("[a](other.md)", "[a](others.md)"),
    ("[a](other.md#the-ready-request)", "[a](other.md#ready)"),
    ("[a](other.md#备份与恢复)", "[a](other.md#备份)"),
    ("# Own\n[a](#own)", "```text\n# Own\n```\n[a](#own)"),
    ("| a |\n|---|\n| ![a](a.png) |", "| a |\n|---|\n| ![a](b.png) |"),
    ('<img src="a.png">', '<img src="b.png">'),
    ("See `scripts/test`.", "See `scripts/tests`."),
])
def test_a_planted_fault_is_found(tmp_path, right, wrong):
    (tmp_path / "other.md").write_text("# The `ready` request\n\n## 备份与恢复\n")
    (tmp_path / "a.png").touch()
    for text, count in [(right, 0), (wrong, 1)]:
        (tmp_path / f"{count}.md").write_text(text)
        assert len(faults(Page(tmp_path / f"{count}.md"))) == count


def test_a_page_that_a_comment_names_wrongly_is_found():
    assert list(links.missing_pages("// See docs/README.md and docs/gone.md.", ROOT)) == [
        "docs/gone.md: there is no such file"]
