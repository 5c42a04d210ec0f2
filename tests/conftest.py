import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

from pages.kit.server import shared_cache, worker_pool
from tests.visitor import Visitor

threadpool_limits(1)  # after the imports, which load the BLAS libraries
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of the papers' data sets, which cannot ship with the project."""
    folder = os.environ.get("REGLAB_DATA", "")
    if not folder or not Path(folder).is_dir():
        pytest.skip("the reference data sets are absent: set REGLAB_DATA to their folder")
    return Path(folder)


@pytest.fixture(scope="session")
def visit():
    return Visitor


@pytest.fixture(autouse=True)
def never_a_crowd(monkeypatch):
    """Earlier tests' visits linger, and would send fits to a process that no patch reaches."""
    monkeypatch.setattr(worker_pool, "_CROWD", float("inf"))


@pytest.fixture(autouse=True)
def nothing_left_by_earlier_tests():
    shared_cache.RESULTS.clear()
    shared_cache.FRAMES.clear()
