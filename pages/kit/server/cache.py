"""A store of recent results with a limit in bytes."""

import sys
import threading
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd


class Cache:
    """Results by kind and key. The least recently used go first, but each kind keeps its newest.

    That exception lets a page with one very large result still redraw without computing it again.
    Older results may always have an eighth of the limit, so that it does not crowd out small ones.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._items: dict[tuple[Hashable, Hashable], tuple[Any, int]] = {}
        self._lock = threading.Lock()  # a frame and a rerun may run at once

    def get(self, kind: Hashable, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            if (item := self._items.pop((kind, key), None)) is None:
                return default
            self._items[kind, key] = item
            return item[0]

    def newest(self, kind: Hashable, default: Any = None) -> Any:
        with self._lock:
            alike = (item[0] for at, item in reversed(self._items.items()) if at[0] == kind)
            return next(alike, default)

    def put(self, kind: Hashable, key: Hashable, result: Any, keep: int) -> None:
        """Store a result, and at most `keep` of its kind."""
        size = bytes_of(result)
        with self._lock:
            items = self._items
            items[kind, key] = (result, size)
            for at in [at for at in items if at[0] == kind][:-keep]:
                del items[at]
            newest = set({at[0]: at for at in items}.values())
            older = {at: size for at, (_, size) in items.items() if at not in newest}
            for at in list(older):
                if self._bytes() > self._max_bytes and 8 * sum(older.values()) > self._max_bytes:
                    del items[at], older[at]

    def shrink(self) -> None:
        """Come within the limit, whatever has to go."""
        with self._lock:
            while self._bytes() > self._max_bytes:
                del self._items[next(iter(self._items))]

    def _bytes(self) -> int:
        return sum(size for _, size in self._items.values())


def bytes_of(value: Any) -> int:
    """Roughly the memory that a result keeps alive."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        if id(part := waiting.pop()) in seen:
            continue
        seen.add(id(part))
        if isinstance(part, np.ndarray):
            if isinstance(part.base, np.ndarray):
                waiting.append(part.base)
            else:
                total += part.nbytes
        elif isinstance(part, pd.DataFrame | pd.Series):
            total += int(np.sum(part.memory_usage()))
        else:
            total += sys.getsizeof(part)
            if isinstance(part, dict):
                waiting.extend(part.values())
            elif isinstance(part, list | tuple):
                waiting.extend(part)
            elif type(part).__module__.startswith(("regcore", "pages", "sklearn", "tensorly")):
                waiting.extend(getattr(part, "__dict__", {}).values())
    return total
