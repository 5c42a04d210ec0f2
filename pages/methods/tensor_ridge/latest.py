"""Keeping what was derived from a large upload, which would take too long to hash on each run."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import ref

from pages import kit

T = TypeVar("T")


def latest(name: str, source: object, choices: Hashable, compute: Callable[[], T]) -> T:
    """The last result under this name, if it came from this very `source` and these `choices`."""
    kept: dict[str, Any] = kit.page_memory("latest", {})
    if (last := kept.get(name)) and last[0]() is source and last[1] == choices:
        return last[2]
    result = compute()
    kept[name] = ref(source), choices, result
    return result
