"""Gives each test a Lab, and runs `async def` tests inside it."""
import asyncio
import inspect

import pytest

from harness.databases.postgres import Postgres
from harness.databases.replicated import Replicated
from harness.lab import Lab


def pytest_addoption(parser):
    parser.addoption("--cluster", action="store_true", help="make each lab.server() three nodes")


def pytest_generate_tests(metafunc):
    if "each_lab" in metafunc.fixturenames:
        setups = ["cluster"] if metafunc.config.getoption("cluster") else ["sqlite", "postgres"]
        metafunc.parametrize("each_lab", setups, indirect=True)


def pytest_collection_modifyitems(config, items):
    for item in items:
        if (mark := item.get_closest_marker("own_setup")) and not mark.args:
            raise pytest.UsageError(f"{item.nodeid}: give own_setup the reason why it cannot run on three nodes")
    if config.getoption("cluster"):
        items[:] = [item for item in items if "lab" in item.fixturenames and not item.get_closest_marker("own_setup")]


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as instance:
        yield instance


@pytest.fixture
def lab(request, tmp_path, postgres):
    """Its servers use SQLite."""
    return Lab(tmp_path, postgres, on_cluster=request.config.getoption("cluster"))


@pytest.fixture
def postgres_lab(lab):
    lab.on_postgres = True
    return lab


@pytest.fixture
def replicated_lab(postgres_lab):
    """It has a primary and a standby of its own, which a test may spoil."""
    with Replicated() as postgres_lab.postgres:
        yield postgres_lab


@pytest.fixture
def each_lab(request, lab):
    """Runs the test on both databases."""
    lab.on_postgres = request.param != "sqlite"
    return lab


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None

    async def run():
        async with pyfuncitem.funcargs["lab"], asyncio.timeout(300):
            names = inspect.signature(pyfuncitem.obj).parameters
            await pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names})

    asyncio.run(run())
    assert pyfuncitem.funcargs["lab"].served or pyfuncitem.get_closest_marker("own_setup"), (
        "it never calls lab.server(), so --cluster would only repeat it: mark it own_setup, with the reason")
    return True
