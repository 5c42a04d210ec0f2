import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.kit.server.scheduler import Scheduler


def run_in_turn(scheduler, work):
    with scheduler.taken():
        return work()


def test_threads_go_one_at_a_time_in_order_of_arrival():
    scheduler, order = Scheduler(seconds=60), []
    with ThreadPoolExecutor(4) as pool, scheduler.taken():
        for k in range(4):
            pool.submit(run_in_turn, scheduler, lambda k=k: order.append(k))
            while len(scheduler._line) < k + 2:
                time.sleep(0.001)
        assert order == []
    assert order == [0, 1, 2, 3]


def test_slow_work_holds_nobody_up():
    scheduler = Scheduler(seconds=0.01)
    with ThreadPoolExecutor(1) as pool, scheduler.taken():
        assert pool.submit(run_in_turn, scheduler, lambda: "served").result(30) == "served"


def test_a_lent_turn_comes_back():
    scheduler, ran = Scheduler(seconds=60), threading.Event()
    with ThreadPoolExecutor(1) as pool, scheduler.taken():
        with scheduler.lent():
            assert pool.submit(run_in_turn, scheduler, lambda: "served").result(30) == "served"
        pool.submit(run_in_turn, scheduler, ran.set)
        assert not ran.wait(0.05)
    assert ran.is_set()


def test_slow_work_gives_way_to_those_in_line():
    scheduler = Scheduler(seconds=60)
    with ThreadPoolExecutor(1) as pool, scheduler.taken():
        served = []
        pool.submit(run_in_turn, scheduler, lambda: served.append(time.sleep(0.05)))
        while len(scheduler._line) < 2:
            time.sleep(0.001)
        scheduler.give_way(30)
        assert served


def test_a_failure_passes_the_turn_on():
    scheduler = Scheduler(seconds=60)
    with pytest.raises(ZeroDivisionError):
        run_in_turn(scheduler, lambda: 1 / 0)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(run_in_turn, scheduler, lambda: "served").result(30) == "served"


def test_a_rerun_goes_before_frames_that_are_waiting():
    scheduler, order = Scheduler(seconds=60), []

    def run(name):
        with scheduler.taken(yielding=name.startswith("frame")):
            order.append(name)

    with ThreadPoolExecutor(4) as threads, scheduler.taken():
        for waiting, name in enumerate(["frame 1", "rerun 1", "frame 2", "rerun 2"], start=2):
            threads.submit(run, name)
            while len(scheduler._line) < waiting:
                time.sleep(0.005)
    assert order == ["rerun 1", "rerun 2", "frame 1", "frame 2"]
