"""A table that has been read, and the limits on what may be."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from regcore.base.errors import InputError

MAX_BYTES = 400_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 25_000_000


@dataclass(frozen=True)
class Remedy:
    """One answer to a doubt or a refusal: the keywords of `read_table` that give it."""

    label: str
    keywords: dict[str, Any]


class Doubt(str):
    """A note that a person should check, with its possible answers and the column it is about."""

    remedies: tuple[Remedy, ...] = ()
    column: str = ""


class Refusal(InputError):
    """A file that can be read once one of `remedies` is taken."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


@dataclass
class Table:
    """What `read_table` returns.

    Attributes
    ----------
    frame : DataFrame
        Number, date, category and text columns under distinct names. Gaps are NaN.
    notes : list of str
        Every guess and repair, in words.
    doubts : list of str
        Those of the notes that the file could not settle, which a person should check. Each has
        ``remedies``: its possible answers, as a ``label`` and ``keywords`` for `read_table`.
    settings : dict
        The value used for each keyword of `read_table` that applies to this file, and the
        ``units`` that were taken off its numbers.
    sheets : list of str
        The sheets of a workbook.
    """

    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)

    def _note(self, text: str) -> None:
        self._adopt([text])

    def _doubt(self, text: str, *remedies: Remedy, column: str = "") -> None:
        doubt = Doubt(text)
        doubt.remedies, doubt.column = remedies, column
        self._adopt([doubt])

    def _adopt(self, notes: Sequence[str]) -> None:
        self.notes += notes
        self.doubts += [note for note in notes if isinstance(note, Doubt)]


def retyped(name: str, kind: str) -> Remedy:
    """Reading one column as numbers, dates or text."""
    label = "Keep as text" if kind == "text" else f"Read as {kind}s"
    return Remedy(label, {"types": {name: kind}})


def check_bytes(size: int) -> None:
    """Refuse a file that is past the limit."""
    if size > MAX_BYTES:
        raise InputError(
            f"The file has {size / 1e6:,.0f} MB; the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Keep the part you need."
        )


def check_size(n_rows: int, n_columns: int) -> None:
    """Refuse a table that is past a limit."""
    for count, limit, what in (
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (n_rows * n_columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"The table has too many {what}: the limit is {limit:,}. Keep the part you need."
            )


def listed(items: Sequence[object], limit: int = 6) -> str:
    """'a, b, c and 12 more'."""
    shown = ", ".join(str(item) for item in items[:limit])
    return shown if len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def counted(count: int, noun: str) -> str:
    """'1 row' or '1,200 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: object, limit: int = 50) -> str:
    """A piece of the file, shortened and in quotation marks."""
    text = str(text)
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"
