"""Draws CPU per throw and memory per player as an SVG bar chart."""
from .contenders import CONTENDERS, OURS, PEERS
from .figures import Column, Runs, cpu, kilobytes
from .markdown import show

LABEL_WIDTH, PANEL_WIDTH, LONGEST_BAR, ROW_HEIGHT, TOP = 170, 300, 230, 28, 40


def panel(left: int, title: str, contenders: list[str], column: Column) -> list[str]:
    values = [column(contender) or 0 for contender in contenders]
    shapes = [f'<text x="{left}" y="24" font-weight="bold">{title}</text>']
    for row, (contender, value) in enumerate(zip(contenders, values)):
        y, width = TOP + row * ROW_HEIGHT, round(LONGEST_BAR * value / max(values))
        colour = "#b3362b" if contender in OURS else "#8b949e"
        shapes += [f'<rect x="{left}" y="{y}" width="{width}" height="18" fill="{colour}"/>',
                   f'<text x="{left + width + 6}" y="{y + 14}">{show(value)}</text>']
    return shapes


def chart(peak: Runs, memory: Runs) -> str:
    contenders = sorted(set(peak) & {*OURS, *PEERS}, key=lambda contender: cpu(peak)(contender) or 0)
    width, height = LABEL_WIDTH + 2 * PANEL_WIDTH, TOP + len(contenders) * ROW_HEIGHT + 6
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        *(f'<text x="{LABEL_WIDTH - 10}" y="{TOP + row * ROW_HEIGHT + 14}" text-anchor="end">'
          f'{CONTENDERS[contender].title}</text>' for row, contender in enumerate(contenders)),
        *panel(LABEL_WIDTH, "Server CPU per throw, µs", contenders, cpu(peak)),
        *panel(LABEL_WIDTH + PANEL_WIDTH, "Memory per player at 8,000, KB", contenders, kilobytes(memory)),
        "</svg>\n"])
