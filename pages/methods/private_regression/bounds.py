"""The boxes in which bounds are typed, for a simulation or a release."""

from collections.abc import Sequence
from typing import Any

from pages import kit
from regcore import InputError
from regcore.privacy.bounds import NARROWEST
from regcore.tables.table import quoted


def typed_bounds(
    boxes: Sequence[Any], prefix: str, name: str, tag: object, hints: Sequence[str] = ("", "")
) -> list[float | None]:
    """A column's lowest and highest value, each None until it is typed in its box."""
    ends = []
    words = (f"{kit.code(name)} from", f"{kit.code(name)} to")
    for box, end, word, hint in zip(boxes, ("low", "high"), words, hints, strict=True):
        with box:
            ends.append(kit.number(f"{prefix}{end}_{tag}", word, None, help=hint))
    return ends


def check_order(names: Sequence[str], low: Sequence[float], high: Sequence[float]) -> None:
    """Refuse bounds that are the wrong way round, naming the column."""
    for name, start, end in zip(names, low, high, strict=True):
        if end - start < NARROWEST:
            raise InputError(f"The lower bound of {quoted(name)} must be below its upper bound.")
