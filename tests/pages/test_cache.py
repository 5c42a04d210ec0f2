from dataclasses import dataclass

import numpy as np

from pages.kit.server.cache import Cache, bytes_of


def megabyte():
    return np.zeros(10**6, np.uint8)


def held(cache, kind):
    return [key for key in range(9) if cache.get(kind, key) is not None]


def test_the_least_recently_used_go_first():
    cache = Cache(3 * 10**6)
    for key in range(3):
        cache.put("fit", key, megabyte(), keep=9)
    cache.get("fit", 0)
    cache.put("fit", 3, megabyte(), keep=9)
    assert held(cache, "fit") == [0, 2, 3]


def test_each_kind_keeps_only_so_many():
    cache = Cache(10**9)
    for key in range(5):
        cache.put("fit", key, key, keep=2)
        cache.put("sweep", key, key, keep=3)
    assert held(cache, "fit") == [3, 4] and held(cache, "sweep") == [2, 3, 4]


def test_an_oversized_result_stays_until_the_visitor_moves_on():
    cache = Cache(1000)
    for key in range(2):
        cache.put("fit", key, megabyte(), keep=9)
    assert held(cache, "fit") == [1]
    cache.shrink()
    assert held(cache, "fit") == []


def test_an_oversized_result_does_not_crowd_out_small_ones():
    cache = Cache(10**5)
    cache.put("pictures", 0, megabyte(), keep=9)
    for key in range(5):
        cache.put("fit", key, np.zeros(5000, np.uint8), keep=9)
    assert held(cache, "fit") == [2, 3, 4]


def test_a_view_counts_for_the_array_that_it_keeps_alive_and_only_once():
    @dataclass
    class Result:
        parts: list

    Result.__module__ = "regcore"
    whole = megabyte()
    assert 10**6 < bytes_of(Result([whole[:5], {"rest": whole[5:]}])) < 1.01 * 10**6
