"""Results of the pipeline's stages, found by small keys instead of by hashing the pictures."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from pages import kit
from pages.kit.server.cache import Cache
from pages.kit.server.run import RUN

T = TypeVar("T")

MAX_SHARED_BYTES, MAX_OWN_BYTES = 200_000_000, 100_000_000
_SHARED_PER_STAGE, _POLL_SECONDS = 40, 0.1

# Built-in data are the same for everybody, so a class that opens one link need not train 30 times.
SHARED = Cache(MAX_SHARED_BYTES)
# Whoever computes a shared result holds its gate, so that the others wait for it.
_gates: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
_finding_gate = threading.Lock()
# More trainings at once would finish no sooner, and would crowd out everybody's reruns.
_turns = threading.Semaphore(2)


@dataclass(frozen=True)
class Memo:
    """Keeps the last few results of each stage for this visit and, if `public`, for all."""

    public: bool

    def __call__(self, stage: str, key: Hashable, compute: Callable[[], T], keep: int = 6) -> T:
        """`key` must name everything that the result depends on."""
        own = _own()
        if (result := own.get(stage, key)) is None:
            result = _shared(stage, key, compute) if self.public else compute()
            own.put(stage, key, result, keep)
        return result

    def at_rest(self, stage: str, key: Hashable, compute: Callable[[], T]) -> T:
        """The same, but during a drag give the last result, and catch up on release."""
        last = _own().newest(stage) if RUN.get().dragging else None
        return self(stage, key, compute) if last is None else last


@contextmanager
def turn() -> Iterator[None]:
    """Wait for a turn at heavy work. Turns must not be nested."""
    with _holding(_turns, "Waiting while the server trains for others"):
        yield


def _shared(stage: str, key: Hashable, compute: Callable[[], T]) -> T:
    with _finding_gate:
        gate = _gates.setdefault((stage, key), threading.Semaphore())
    with _holding(gate, "Sharing the work with another visitor"):
        if (result := SHARED.get(stage, key)) is None:
            result = compute()
            SHARED.put(stage, key, result, _SHARED_PER_STAGE)
            SHARED.shrink()
    return result


@contextmanager
def _holding(gate: threading.Semaphore, label: str) -> Iterator[None]:
    """Waiting shows a bar, which is also what ends the run if its visitor moves on."""
    held = False
    try:
        with kit.progress(label) as bar:
            while not (held := gate.acquire(timeout=_POLL_SECONDS)):
                bar.update(0)
        yield
    finally:
        if held:
            gate.release()


def _own() -> Cache:
    return kit.page_memory("stages", Cache(MAX_OWN_BYTES))
