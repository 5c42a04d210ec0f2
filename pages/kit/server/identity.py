"""Telling large objects apart without reading them, and without keeping them alive."""

import itertools
import weakref

_numbers: dict[int, int] = {}
_next = itertools.count()


def serial_number(thing: object) -> int:
    """Unlike `id`, it is never given to a later object."""
    if id(thing) not in _numbers:
        weakref.finalize(thing, _numbers.pop, id(thing), None)
    return _numbers.setdefault(id(thing), next(_next))
