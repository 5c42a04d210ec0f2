"""What one visitor may take of a server that others share."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial
from weakref import WeakValueDictionary

import numpy as np
import psutil
import pytest

from pages import kit
from pages.kit.data import fitting
from pages.kit.server import budget, work
from pages.kit.server import visit as visits
from pages.kit.server.run import RUN, Run
from pages.kit.server.scene import Scene
from pages.kit.server.visit import Visit


def table(n_rows):
    return "x,y\n" + "".join(f"{k},{2 * k + k % 3}\n" for k in range(n_rows))


def in_a_run(act, visit=None, **options):
    def run():
        RUN.set(Run(visit or Visit(), "page", Scene(), **options))
        return act()

    return Context().run(run)


def test_a_file_past_the_servers_budget_is_refused_and_costs_nobody_their_data(visit, monkeypatch):
    present = WeakValueDictionary()  # without earlier tests' visitors
    for module in (visits, budget):
        monkeypatch.setattr(module, "BY_TOKEN", present)
    monkeypatch.setattr(budget, "MAX_BYTES", 400_000)
    first, second = (visit("total_least_squares", data="upload") for _ in range(2))
    first.upload(table(3000), "first.csv")
    second.upload(table(20), "small.csv").upload(table(3000), "large.csv")
    assert "large.csv was not read" in second.text and "other visitors' files" in second.text
    assert "Using small.csv" in second.text and "Using first.csv" in first.run().text
    assert "Using again.csv" in first.upload(table(3001), "again.csv").text
    first.app.session_state["visit"].end()
    assert "Using large.csv" in second.upload(table(3000), "large.csv").text


def test_a_visitors_reruns_compute_one_at_a_time(monkeypatch):
    monkeypatch.setattr(work, "_QUIET_SECONDS", 60)
    visit, running, together = Visit(), [], []

    def compute(k):
        running.append(k)
        time.sleep(0.05)
        together.append(len(running))
        running.remove(k)

    with ThreadPoolExecutor(4) as reruns:
        list(reruns.map(lambda k: in_a_run(partial(kit.remember, compute, k), visit), range(4)))
    assert together == [1] * 4


def test_a_costly_libsvm_fit_on_a_page_is_the_same_from_its_own_process(visit, monkeypatch):
    X = np.random.default_rng(0).normal(size=(2000, 2))
    rows = "a,b,y\n" + "".join(f"{a},{b},{a + b}\n" for a, b in X)
    sent, real = [], fitting.in_own_process
    monkeypatch.setattr(fitting, "in_own_process", lambda *given: sent.append(1) or real(*given))
    page = visit("lagrangian_svr", data="upload").upload(rows)
    assert not sent
    there = page.set(c_svr=200).results["error.standard"]
    assert len(sent) == 1
    monkeypatch.setattr(fitting, "_QUICK_ROWS", 10**6)
    here = visit("lagrangian_svr", data="upload", c_svr=200).upload(rows)
    assert here.results["error.standard"] == there and len(sent) == 1


def test_that_process_ends_when_its_run_is_overtaken(monkeypatch):
    others, started = set(psutil.Process().children()), set()

    def overtake(bar, done):
        started.update(set(psutil.Process().children()) - others)
        if started:
            raise work.Stopped

    monkeypatch.setattr(work.Progress, "update", overtake)
    with pytest.raises(work.Stopped):
        in_a_run(lambda: work.in_own_process(partial(time.sleep, 3600), "Sleeping"))
    assert started and not any(process.is_running() for process in started)
