"""Results that all visitors share, so that a class which opens one link computes it once."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from pages.kit.server.cache import bytes_of

T = TypeVar("T")

_ABSENT: Any = object()
_BYTES_OF_AN_ENTRY = 500  # its key and its place, so that tiny results are bounded too


class SharedCache:
    """It never exceeds its limit. The least recently used results go first."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes, self._bytes = max_bytes, 0
        self._items: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._making: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._items)

    def get(self, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            if key not in self._items:
                return default
            self._items.move_to_end(key)
            return self._items[key][0]

    def put(self, key: Hashable, result: Any) -> None:
        size = bytes_of(result) + _BYTES_OF_AN_ENTRY
        with self._lock:
            if size <= self._max_bytes and key not in self._items:
                self._items[key] = result, size
                self._bytes += size
            while self._bytes > self._max_bytes:
                self._bytes -= self._items.popitem(last=False)[1][1]

    def clear(self) -> None:
        with self._lock:
            self._items.clear()
            self._bytes = 0

    def get_or_compute(
        self,
        key: Hashable,
        compute: Callable[[], T],
        holding: Callable[[threading.Semaphore], AbstractContextManager[None]],
    ) -> T:
        """Whoever asks for a result in the making waits, by `holding` its lock.

        If its maker gives up, the next in line computes it.
        """
        with self._lock:
            making = self._making.setdefault(key, threading.Semaphore())
        with holding(making):
            if (result := self.get(key, _ABSENT)) is _ABSENT:
                self.put(key, result := compute())
        return result


# Apart, so that a drag's many small results cannot push out one that took a minute.
SLOW_RESULTS = SharedCache(200_000_000)
RESULTS = SharedCache(100_000_000)
FRAMES = SharedCache(100_000_000)
