"""The Python SDK, built as a wheel and installed outside the checkout."""
import importlib
import shutil
import sys

import pytest

from harness.basics import ROOT
from harness.players import run


@pytest.fixture(scope="session")
def python(tmp_path_factory):
    """The interpreter of a virtual environment that has the wheel."""
    folder = tmp_path_factory.mktemp("python")
    shutil.copytree(ROOT / "sdk/python", folder / "source", ignore=shutil.ignore_patterns("build", "*.egg-info"))
    run(sys.executable, "-m", "pip", "wheel", "--no-index", "--no-deps", "--no-build-isolation", "./source", cwd=folder)
    shutil.rmtree(folder / "source")
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "venv")
    run(folder / "venv/bin/python", "-m", "pip", "install", "--no-index", *folder.glob("*.whl"))
    return folder / "venv/bin/python"


@pytest.fixture(scope="session")
def sdk(python):
    sys.path.insert(0, str(next(python.parents[1].glob("lib/*/site-packages"))))
    return importlib.import_module("weiqian")


@pytest.fixture(scope="session")
def backend(sdk):
    return importlib.import_module("weiqian.backend")
