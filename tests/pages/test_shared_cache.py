import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context

import numpy as np
import pytest

from pages import kit
from pages.kit.server import work
from pages.kit.server.run import RUN, Frame, Run, TooSlowForFrame
from pages.kit.server.scene import Scene
from pages.kit.server.shared_cache import SharedCache
from pages.kit.server.visit import Visit


@pytest.fixture(autouse=True)
def cache(monkeypatch):
    monkeypatch.setattr(work, "SLOW_RESULTS", cache := SharedCache(10**6))
    monkeypatch.setattr(work, "RESULTS", cache)
    return cache


def new_visitor_asks(compute, data_set="sample", n_files=0, **options):
    def ask():
        visit = Visit(files_taken=n_files)
        RUN.set(Run(visit, "page", Scene(), frame=Frame(patient=True), data_set=data_set))
        return kit.remember_as("fit", 1, compute, **options)

    return Context().run(ask)


@pytest.mark.parametrize("options", [{}, {"shared": True, "n_files": 1}])
def test_a_result_is_shared_within_its_data_set(options):
    first = new_visitor_asks(object, **options)
    assert new_visitor_asks(object, **options) is first
    assert new_visitor_asks(object, "another", **options) is not first


@pytest.mark.parametrize(("data_set", "shared"), [("upload", True), ("", True), ("sample", False)])
def test_nothing_is_shared_that_could_come_from_a_file(cache, data_set, shared):
    first, second = (new_visitor_asks(object, data_set, 1, shared=shared) for _ in range(2))
    assert first is not second and not len(cache)


def test_the_least_recently_used_result_makes_room(cache):
    for key in "abc":
        cache.put(key, np.zeros(50_000))
        cache.get("a")
    assert [cache.get(key) is not None for key in "abc"] == [True, False, True]


def test_an_oversized_result_is_given_but_not_kept(cache):
    assert len(new_visitor_asks(lambda: np.zeros(10**6), shared=True)) == 10**6
    assert not len(cache)


def test_visitors_who_ask_at_once_share_one_computation_even_if_its_owner_leaves():
    began, together = [], threading.Barrier(4)

    def compute():
        with kit.heavy_work():
            began.append(True)
            time.sleep(0.15)
            if len(began) == 1:
                raise TooSlowForFrame
            return "filters"

    def ask(_):
        together.wait()
        with suppress(TooSlowForFrame):
            return new_visitor_asks(compute, shared=True)

    with ThreadPoolExecutor(4) as visitors:
        assert Counter(visitors.map(ask, range(4))) == {"filters": 3, None: 1}
    assert len(began) == 2
