"""Results that all visitors share, so that a class which opens one link computes it once."""

import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pages.kit.server.cache import Cache

T = TypeVar("T")

MAX_SHARED_BYTES, _RESULTS_PER_KIND = 200_000_000, 40
_ABSENT: Any = object()


class SharedCache(Cache):
    """It never exceeds its limit, and whoever asks for a result in the making waits for it."""

    def __init__(self, max_bytes: int) -> None:
        super().__init__(max_bytes)
        self._making: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()

    def get_or_compute(
        self,
        kind: Hashable,
        key: Hashable,
        compute: Callable[[], T],
        holding: Callable[[threading.Semaphore], AbstractContextManager[None]],
    ) -> T:
        """`holding` waits for a lock and holds it. If one caller gives up, the next computes."""
        with self._lock:
            making = self._making.setdefault((kind, key), threading.Semaphore())
        with holding(making):
            if (result := self.get(kind, key, _ABSENT)) is _ABSENT:
                result = compute()
                self.put(kind, key, result, _RESULTS_PER_KIND)
                self.shrink()
        return result
