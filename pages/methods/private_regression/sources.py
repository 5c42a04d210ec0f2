"""The tables on offer, and the boxes in which bounds are typed."""

from collections.abc import Sequence
from typing import Any

from pages import kit
from regcore import InputError
from regcore.privacy.bounds import NARROWEST
from regcore.tables.table import quoted

SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated(
        "line",
        "Blood pressure against age",
        "Made-up people, aged 20 to 80. Blood pressure is bounded by 80 and 180.",
    ),
    kit.Generated(
        "five",
        "Five inputs, small residuals",
        "Five made-up inputs and a target with noise of sd 0.1, all bounded by −1 and 1.",
    ),
    kit.Sample(
        "rand_health",
        "RAND health insurance",
        "20,190 records of the RAND Health Insurance Experiment (public domain). Every column "
        "starts at 0. The disease score is bounded by 60, the incentive by 8, the spending cap "
        "by 9, the other logarithms by 5 and the rest by 1.",
    ),
]
USUAL_ROWS = {"line": 2000, "five": 20_000}
MAX_INPUTS = 20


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
