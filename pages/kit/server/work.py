"""Slow work: remembered for the visit, shown with progress, dropped for a newer request."""

import operator
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any, ParamSpec, TypeVar

import numpy as np

from pages.kit.server.identity import digest, serial_number
from pages.kit.server.jobs import only_step
from pages.kit.server.run import RUN, TooSlowForFrame
from pages.kit.server.scene import SHARED, UPLOAD
from pages.kit.server.scheduler import SCHEDULER
from pages.kit.server.shared_cache import RESULTS, SLOW_RESULTS
from pages.kit.server.worker_pool import on_either_core
from regcore import InputError
from regcore.base.progress import FitCallback
from regcore.base.validation import Array

P = ParamSpec("P")
T = TypeVar("T")

RESULTS_PER_FUNCTION = 4
_QUIET_SECONDS, _REFRESH_SECONDS = 0.3, 0.1
_LONGEST_FRAME_SECONDS, _LONGEST_PAUSE_SECONDS = 0.7, 0.3
_ABSENT: Any = object()

# More at once would finish no sooner, and would crowd out everybody's reruns.
_HEAVY_WORK = threading.Semaphore(2)


def remember(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `function`, unless that was recently done with the same arguments.

    Every byte of the arguments is hashed. Visitors who have brought no file share their results.
    The function must depend on its arguments alone, and its result must not be changed afterwards.
    """
    return _recalled(partial(function, *args, **kwargs))


def remember_aside(function: Callable[..., T], /, *args: Any) -> T:
    """As `remember`, but a crowded server may make the call on a second core (see worker_pool.py).

    For fits of a tenth of a second or so that report their progress, and whose result pickles.
    """
    return _recalled(partial(function, *args), make=on_either_core)


def remember_at_rest(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """As `remember`, but return the last result while the hand moves, and catch up as it rests."""
    return _recalled(partial(function, *args, **kwargs), at_rest=True)


def derived(function: Callable[..., T], source: object, /, *args: Any, **kwargs: Any) -> T:
    """As `remember`, with a large first argument that is known by identity and never hashed."""
    call = partial(function, source, *args, **kwargs)
    return _recalled(call, arguments=(serial_number(source), args, kwargs))


def remember_as(
    name: str,
    depends_on: Any,
    compute: Callable[[], T],
    *,
    at_rest: bool = False,
    shared: bool = False,
) -> T:
    """As `remember`, for any callable. `depends_on` must hold all that its result depends on.

    A `shared` result is kept longer, and for visitors with files too, while the data set is a
    built-in one. Never ask for that if it also depends on a second file.
    """
    call = partial(compute)
    return _recalled(call, name=name, arguments=depends_on, at_rest=at_rest, shared=shared)


class Stopped(Exception):
    """The visitor has pressed Stop. It is no `InputError`, which a search would pass over."""


class Progress(FitCallback):
    """A bar that appears once the work has taken a while. It is also a scikit-learn callback."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._due = time.monotonic() + _QUIET_SECONDS
        self._place: Any = None
        self._bar: Any = None

    def update(self, done: float) -> None:
        """Show the share done. Streamlit ends the run here if a newer one is waiting."""
        if frame := RUN.get().frame:
            late = not frame.patient and time.monotonic() - frame.began > _LONGEST_FRAME_SECONDS
            if late or (frame.ahead and SCHEDULER.is_busy):
                raise TooSlowForFrame
        elif time.monotonic() >= self._due:
            if RUN.get().stopped:
                raise Stopped("Stopped. Change a setting, or run it again.")
            SCHEDULER.give_way(_LONGEST_PAUSE_SECONDS)
            self._due = time.monotonic() + _REFRESH_SECONDS
            if not self._place:
                self._appear()
            self._bar.progress(min(done, 1.0), self._label)

    def close(self) -> None:
        if self._place:
            self._place.empty()

    def _appear(self) -> None:
        # Drawn outside the page's flow, so that no chart moves or is remounted.
        run = RUN.get()
        run.n_bars += 1
        self._place, key = run.status.empty(), f"rl-working-{run.n_bars}"
        row = self._place.container(horizontal=True, vertical_alignment="center", key=key)
        self._bar = row.empty()
        row.button("Stop", key=f"stop-{key}", on_click=setattr, args=(run.scene, "stopping", True))

    def on_fit_task_end(self, estimator: Any, context: Any) -> None:
        if context.parent is not None:
            steps = context.task_id + 1
            self.update(steps / (context.parent.max_subtasks or steps + 10))


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """Use as `with progress("Training") as bar: model.set_callbacks(bar).fit(X, y)`."""
    bar = Progress(label)
    try:
        yield bar
    finally:
        bar.close()


def track(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Pass on the items of a slow generator, showing progress."""
    with progress(label) as bar:
        for done, item in enumerate(items, start=1):
            bar.update(done / total)
            yield item


def gathered(items: Iterable[Any], total: int, label: str) -> Array:
    """The items of a slow generator as an array, with progress meanwhile."""
    return np.array(list(track(items, total, label)))


def heavy_work() -> AbstractContextManager[None]:
    """Wait until the server has room for work of several seconds. It must not be nested."""
    return _holding(_HEAVY_WORK, "Waiting while the server works for others")


@contextmanager
def _holding(lock: Any, label: str) -> Iterator[None]:
    """Waiting shows a bar, which is also what ends the run if its visitor moves on."""
    held = False
    try:
        with progress(label) as bar:
            while not (held := lock.acquire(timeout=_REFRESH_SECONDS)):
                bar.update(0)
        yield
    finally:
        if held:
            lock.release()


def in_own_process(call: Callable[[], T], label: str) -> T:
    """For seconds of work that cannot report progress. It ends when its run is overtaken or left.

    The call must be picklable, and importable from `regcore` or a library.
    """
    if (frame := RUN.get().frame) and not frame.patient:
        raise TooSlowForFrame
    job, began = only_step(call), time.monotonic()
    with heavy_work(), progress(label) as bar:
        job.start()
        try:
            while job.active:
                seconds = time.monotonic() - began
                bar.update(seconds / (seconds + 5))  # its length is unknown
                time.sleep(_REFRESH_SECONDS)
        finally:
            job.stop()
    if job.results[call] is None:
        raise InputError("The fit ended early, most likely for lack of memory. Use fewer rows.")
    return job.results[call]


def swept(label: str, total: int, trials: Callable[..., Iterable[Any]], /, *args: Any) -> Array:
    """What `trials(*args)` yields, `gathered` and remembered. It waits for the hand to rest."""
    return remember_as(
        _name_of(trials), args, lambda: gathered(trials(*args), total, label), at_rest=True
    )


def _recalled(
    call: partial[T],
    *,
    name: str = "",
    arguments: Any = _ABSENT,
    at_rest: bool = False,
    shared: bool = False,
    make: Callable[[partial[T]], T] = operator.call,
) -> T:
    run = RUN.get()
    cache, kind = run.visit.remembered, (run.page, name or _name_of(call.func))
    key = digest((call.args, call.keywords) if arguments is _ABSENT else arguments)
    if (result := cache.get(kind, key, _ABSENT)) is _ABSENT:
        hurried = at_rest and run.dragging and not run.paused
        if hurried and (last := cache.newest(kind, _ABSENT)) is not _ABSENT:
            if run.frame:
                run.frame.behind = True
            return last
        with _one_at_a_time():
            # A page that has chosen no data set may be working on an upload.
            if run.data_set not in (UPLOAD, SHARED) and (shared or run.visit.has_brought_nothing):
                holding = partial(_holding, label="Waiting for the same work, begun earlier")
                store, at = SLOW_RESULTS if shared else RESULTS, (kind, run.data_set, key)
                result = store.get_or_compute(at, partial(make, call), holding)
            else:
                result = make(call)
        cache.put(kind, key, result, RESULTS_PER_FUNCTION)
    return result


def _one_at_a_time() -> AbstractContextManager[None]:
    """Streamlit starts a rerun before the one that it overtakes has ended, so fits pile up."""
    run = RUN.get()
    return nullcontext() if run.frame else _holding(run.visit.computing, "Ending the last fit")


def _name_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__qualname__}"
