import os
import time
from functools import partial

import pytest

from pages.kit.server import worker_pool as module
from pages.kit.server.shared_cache import RESULTS
from pages.kit.server.worker_pool import WorkerPool
from pages.methods.traffic_boosting.problem import _backtest
from regcore import BoostedRegressor
from regcore.traffic.forecasts import Recipe
from regcore.traffic.processes import fractional_noise


def ready(pool):
    deadline = time.monotonic() + 120
    while not pool.attempt(os.getpid):
        assert time.monotonic() < deadline
    return pool


@pytest.fixture(scope="module")
def pool():
    pool = WorkerPool()
    yield ready(pool)
    with pool.process:
        pass
    assert pool.process.returncode == 0, "it should end when its input closes"


@pytest.mark.parametrize(
    ("stem", "link"), [("traffic_boosting", {"rounds": 2}), ("tensor_ridge", {})]
)
def test_a_page_draws_the_same_from_either_process(visit, pool, monkeypatch, stem, link):
    alone, answers = visit(stem, **link).frame(), []

    def attempt(call, real=pool.attempt):
        answers.extend(answer := real(call))
        return answer

    monkeypatch.setattr(module._POOL, "attempt", attempt)
    monkeypatch.setattr(module, "_CROWD", 0)
    monkeypatch.setattr(module, "_CORES", 2)
    RESULTS.clear()
    assert visit(stem, **link).frame() == alone
    assert answers


def test_refused_and_slow_fits_are_left_to_the_server(pool):
    recipe = Recipe(BoostedRegressor(n_estimators=100_000, learning_rate=0), 7, 1, False)
    series, process = fractional_noise(0.8, 1000, 0), pool.process
    assert pool.attempt(partial(_backtest, series[:4], 2, recipe)) == []
    assert pool.attempt(partial(_backtest, series, 500, recipe)) == []
    assert pool.attempt(os.getpid) == [process.pid]


def test_a_process_that_dies_is_replaced(pool):
    first = pool.process.pid
    assert pool.attempt(partial(os._exit, 1)) == []
    assert ready(pool).attempt(os.getpid) == [pool.process.pid] != [first]
