"""The little Markdown that the pages need."""
from collections.abc import Iterable, Sequence


def document(source: str, parts: Iterable[str]) -> str:
    notice = f"<!-- Written by scripts/generate from {source}. Change that, not this. -->"
    return "\n\n".join([notice, *filter(None, parts)]) + "\n"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Empty if there is no row."""
    def line(cells: Sequence[str]) -> str:
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    lines = [line(row) for row in rows]
    return "\n".join([line(head), "|" + "---|" * len(head), *lines]) if lines else ""


def codes(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)
