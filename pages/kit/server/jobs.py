"""Work that cannot be interrupted, done in a process of its own that can be ended at any moment."""

import operator
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import joblib
import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

import regcore
from pages.kit.server.run import RUN

MAX_WORKERS = max(1, joblib.cpu_count() // 2)
_NICENESS, _CHECK_SECONDS, _REFRESH_SECONDS = 5, 0.1, 0.5
_LIBRARY_HOME = Path(regcore.__file__).parents[1]  # a worker must find this very copy of regcore
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# Every visitor's active job, oldest first. The first MAX_WORKERS of them run.
_line: list["Job"] = []


class Job:
    """Fills `results` with `function(shared, step)` for each step; None if it kills two workers.

    `function` must be importable from `regcore` or a library, as the worker loads no page.
    """

    def __init__(
        self,
        function: Callable[[Any, Any], Any],
        shared: Any,
        steps: Sequence[Hashable],
        *,
        queued: bool = True,
    ) -> None:
        self.function, self.shared, self.steps = function, shared, steps
        self.results: dict[Any, Any] = {}  # replaced, never changed, so that pages can read it
        self.process: subprocess.Popen[bytes] | None = None
        self._line = _line if queued else []
        self._fatal: set[Hashable] = set()  # steps during which a worker has died
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def remaining(self) -> list[Any]:
        return [step for step in self.steps if step not in self.results]

    @property
    def active(self) -> bool:
        return self in self._line

    @property
    def place(self) -> int:
        """Its place among those that wait for a worker, from 1; 0 if it is not waiting."""
        waiting = self._line[MAX_WORKERS:]
        return waiting.index(self) + 1 if self in waiting else 0

    def start(self, wanted: Callable[[], bool] = lambda: True) -> None:
        """Begin or continue, and go on for as long as `wanted()`."""
        self.stop()
        self._stopping.clear()
        self._line.append(self)
        self._thread = threading.Thread(target=self._supervise, args=[wanted], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """End the process, and keep the results so far."""
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _supervise(self, wanted: Callable[[], bool]) -> None:
        def goes_on() -> bool:
            return not self._stopping.wait(_CHECK_SECONDS) and wanted()

        try:
            while self.remaining and goes_on():
                if not self.place:
                    self._work(goes_on)
        finally:
            self._line.remove(self)

    def _work(self, goes_on: Callable[[], bool]) -> None:
        process = self.process = launch("regcore.compare.worker", _LIBRARY_HOME, background=True)
        talk = threading.Thread(target=self._talk, args=[process], daemon=True)
        talk.start()
        try:
            while (wanted := goes_on()) and talk.is_alive():
                pass
        finally:
            process.kill()
            talk.join()
            # Closing the pipe flushes it, which fails if the worker never read its work.
            with suppress(OSError), process:
                pass
            process.wait()
        if wanted and self.remaining:
            # A step gets a second chance: its worker may have been ended for other reasons.
            if (step := self.remaining[0]) in self._fatal:
                self.results = self.results | {step: None}
            self._fatal.add(step)

    def _talk(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        steps = self.remaining
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            pickle.dump((self.function, self.shared, steps), process.stdin)
            process.stdin.flush()
            for step in steps:
                self.results = self.results | {step: pickle.load(process.stdout)}


def only_step(call: Callable[[], Any]) -> Job:
    """A job that makes one call, without waiting in line."""
    return Job(operator.call, operator.call, [call], queued=False)


def while_on_this_page() -> Callable[[], bool]:
    """A test, for any thread, of whether the visitor is still connected and on the same page."""
    run, context, server = RUN.get(), get_script_run_ctx(), Runtime.instance()
    assert context
    visit, page, session = weakref.ref(run.visit), run.page, context.session_id
    return lambda: getattr(visit(), "page", None) == page and server.is_active_session(session)


def follow(job: Job, drawn: int, doing: Callable[[Any], str]) -> None:
    """An active job's progress bar. Reruns the page once there are more than `drawn` results."""
    first = True

    @st.fragment(run_every=_REFRESH_SECONDS)
    def bar() -> None:
        nonlocal first
        left, place = job.remaining, job.place
        done = len(job.steps) - len(left)
        if not first and (done != drawn or not job.active):
            st.rerun()
        first = False
        waiting = f"Waiting while the server works for others. You are number {place} in line."
        st.progress(done / len(job.steps), waiting if place else doing(left[0]) if left else "Done")

    bar()


def launch(module: str, folder: Path, *, background: bool = False) -> subprocess.Popen[bytes]:
    """Run a module that is found from `folder`, with pipes to its input and output."""
    # A fresh interpreter: a fork would copy the server's locks, and Windows has none.
    flags = 0
    if sys.platform == "win32" and background:
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    process = subprocess.Popen(
        [sys.executable, "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
        env=os.environ | _ONE_THREAD,
        creationflags=flags,
    )
    if sys.platform != "win32" and background:
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
    return process
