import operator
import os
import pickle
import select
import sys
import threading
import time
from functools import partial

import threadpoolctl

from pages.kit.server import jobs
from pages.kit.server.jobs import Job


def job_of(*steps):
    return Job(operator.call, operator.call, steps)


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


FOREVER = partial(time.sleep, 3600)


def test_stop_ends_the_process_and_keeps_what_finished():
    steps = [partial(os.getpid), threadpoolctl.threadpool_info, partial(os.write, 1, b"noise")]
    job = job_of(*steps, FOREVER)
    job.start()
    until(lambda: len(job.results) == 3)
    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, job.process.pid) >= min(19, os.nice(0) + 1)
    job.stop()
    assert job.process.returncode is not None
    assert not job.active
    assert job.remaining == [FOREVER]
    assert job.results[steps[0]] != os.getpid()
    assert {pool["num_threads"] for pool in job.results[steps[1]]} == {1}


def test_a_step_whose_worker_is_killed_is_done_again():
    first, slow = partial(abs, -1), partial(select.select, [], [], [], 1)
    job = job_of(first, slow)
    job.start()
    until(lambda: first in job.results)
    killed = job.process
    killed.kill()
    until(lambda: not job.active)
    assert job.results == {first: 1, slow: ([], [], [])} and job.process is not killed


def test_a_crash_loses_one_step_only():
    crash, after = partial(os._exit, 3), partial(abs, -2)
    job = job_of(crash, after)
    job.start()
    until(lambda: not job.active)
    assert job.results == {crash: None, after: 2}


def test_jobs_wait_in_line_and_end_when_unwanted(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WORKERS", 1)
    gone, (first, second, third) = threading.Event(), (job_of(FOREVER) for _ in range(3))
    first.start(lambda: not gone.is_set())
    second.start()
    third.start()
    until(lambda: first.process)
    assert [(job.place, job.process) for job in (second, third)] == [(1, None), (2, None)]
    gone.set()
    until(lambda: second.process)
    assert first.process.returncode is not None
    assert (first.results, third.place) == ({}, 1)
    third.stop()
    second.stop()
    assert third.process is None


def test_the_worker_ends_with_the_server():
    with jobs.launch("regcore.compare.worker", jobs._LIBRARY_HOME) as process:
        pickle.dump((operator.call, time.sleep, [0, 3600]), process.stdin)
        process.stdin.flush()
        assert pickle.load(process.stdout) is None
        process.stdin.close()  # as the system does when the server is killed
        assert process.wait(60) == 0
