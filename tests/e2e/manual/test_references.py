"""The generated pages are what their sources give now."""
import subprocess
import sys

from harness.basics import ROOT, program


def test_the_generated_pages_are_current(tmp_path):
    subprocess.run([sys.executable, "-B", "-m", "scripts.references", program("weiqian-server"), tmp_path], cwd=ROOT,
                   check=True)
    written = {page.relative_to(tmp_path): page.read_text() for page in tmp_path.glob("*/*.md")}
    assert len(written) == 4
    for name, text in written.items():
        assert (ROOT / "docs" / name).read_text() == text, f"docs/{name} is stale: run scripts/generate"
