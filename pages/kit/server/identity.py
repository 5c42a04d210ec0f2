"""Telling objects apart: by their contents, or large ones without reading or keeping them."""

import hashlib
import itertools
import pickle
import weakref
from types import SimpleNamespace

_numbers: dict[int, int] = {}
_next = itertools.count()


def serial_number(thing: object) -> int:
    """Unlike `id`, it is never given to a later object."""
    if id(thing) not in _numbers:
        weakref.finalize(thing, _numbers.pop, id(thing), None)
    return _numbers.setdefault(id(thing), next(_next))


def digest(contents: object) -> str:
    hashed = hashlib.sha256()
    pickler = pickle.Pickler(SimpleNamespace(write=hashed.update), protocol=5)
    pickler.fast = True  # or else two equal values would differ from one value given twice
    pickler.dump(contents)
    return hashed.hexdigest()
