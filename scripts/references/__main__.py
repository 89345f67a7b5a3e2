"""Writes the manual's generated pages. Usage: python3 -m scripts.references SERVER_PROGRAM FOLDER"""
import sys
from pathlib import Path

from . import messages, metrics, routes, settings


def main(server: str, folder: str) -> None:
    pages = {"operators/settings.md": settings.page(server), "operators/metrics.md": metrics.page(server),
             "developers/messages.md": messages.page(), "developers/routes.md": routes.page()}
    for name, text in pages.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


if len(sys.argv) != 3:
    sys.exit(__doc__)
main(*sys.argv[1:])
