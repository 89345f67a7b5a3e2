"""Sets figures out as Markdown tables."""
from .contenders import CONTENDERS
from .figures import Column, Runs


def show(value: float | None) -> str:
    if value is None:
        return ""
    if isinstance(value, int) or abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.{1 if abs(value) >= 10 else 2}f}"


def markdown(rows: list[list[str]], labels: int = 1) -> str:
    """The first row is the heading, and the columns after the `labels` are numbers. Empty columns are left out."""
    kept = [column for column in range(len(rows[0])) if any(row[column] for row in rows[1:])]
    rule = ["---"] * labels + ["--:"] * (len(rows[0]) - labels)
    return "".join(f"| {' | '.join(row[column] for column in kept)} |\n" for row in [rows[0], rule, *rows[1:]])


def table(corner: str, titles: dict[str, str], columns: dict[str, Column]) -> str:
    return markdown([[corner, *columns],
                     *([title, *(show(column(row)) for column in columns.values())] for row, title in titles.items())])


def by_contender(runs: Runs, columns: dict[str, Column]) -> str:
    return table("server", {contender: CONTENDERS[contender].title for contender in runs}, columns)
