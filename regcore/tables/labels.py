"""Cells that look like numbers but name something, and so must stay as they were typed."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from numbers import Real

import numpy as np
import pandas as pd

from regcore.tables.cells import kind_of
from regcore.tables.table import Table, quoted, retyped
from regcore.tables.text import Blocks
from regcore.tables.timestamps import names_a_time
from regcore.tables.units import UNIT

_FEW = 10
_IDENTIFIER = re.compile(r"(?i:(^|[\W_])(id|code|zip|postcode|sku|key|nr|no)\.?$)|[a-z]I[dD]$")
_CLASS = re.compile(r"(?i)(^|[\W_])(class|label|group|category|outcome|treatment)($|[\W_])")
# Loggers and calendars pad these with zeros. A unit in brackets says as much.
_QUANTITY = re.compile(
    r"(?i)(?<![a-z])(year|yr|yy|month|mon?|mm|week|day|dd|doy|hour|hr|hh|min|minute|sec|second|ss"
    r"|jahr|monat|stunde|mois|jour|heure|mes|hora|age|count)s?(?![a-z])"
    rf"|[(\[](?-i:{UNIT})[)\]]$"
)
_PLAIN_WHOLE = r"-?(?:0|[1-9]\d{0,14})"


class Label(str):
    """Text as typed, such as +1 or 10 mg, that still serves as its number.

    Scripts from version 0.1 pick a class by ``== 1``, convert to float, and subtract predictions.
    """

    number: float
    __hash__ = str.__hash__

    def __float__(self) -> float:
        return self.number

    def __eq__(self, other: object) -> bool:
        return self.number == other if isinstance(other, Real) else super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __sub__(self, other: float) -> float:
        return self.number - other

    def __rsub__(self, other: float) -> float:
        return other - self.number


def with_numbers(text: pd.Series, numbers: Mapping[str, float]) -> pd.Series:
    """The same column, each of its cells a `Label`."""
    codes, distinct = pd.factorize(text)
    labels = [Label(cell) for cell in distinct]
    for label in labels:
        label.number = float(numbers.get(label, np.nan))
    return pd.Series(np.array([*labels, np.nan], object)[codes], text.index, object, text.name)


def _is_plain(cell: str) -> bool:
    return bool(re.fullmatch(_PLAIN_WHOLE, cell))


def may_be_labels(name: str, sample: Sequence[str]) -> bool:
    """Whether these numbers, from the top of a column, must be examined as text."""
    if _IDENTIFIER.search(name) and not all(map(_is_plain, sample)):
        return True
    signed = any(cell.startswith("+") for cell in sample) and len(set(sample)) <= _FEW
    return signed or any(len(cell) > 15 and cell.isdecimal() for cell in sample)


def zero_padded_columns(blocks: Blocks, delimiter: str) -> set[int]:
    """The columns in which some cell starts like 007. pandas would read it as 7."""
    found: set[int] = set()
    for block in blocks:
        text = np.frombuffer(b"\n\n" + block + b"\n", np.uint8)
        ends = text == ord("\n")
        breaks = ends | (text == ord(delimiter))
        opens = breaks[1:-2]
        if b'"' in block or b" " in block:
            opens = opens | (breaks[:-3] & ((text[1:-2] == ord('"')) | (text[1:-2] == ord(" "))))
        is_digit = text[3:] - np.uint8(ord("0")) < 10
        hits = np.flatnonzero(opens & (text[2:-1] == ord("0")) & is_digit) + 2
        if not len(hits):
            continue
        at = np.flatnonzero(breaks)
        if b'"' in block:
            at = at[np.searchsorted(np.flatnonzero(text == ord('"')), at) % 2 == 0]
        before, lines = np.searchsorted(at, hits) - 1, np.flatnonzero(ends[at])
        found.update(
            np.unique(before - lines[np.searchsorted(lines, before, "right") - 1]).tolist()
        )
    return found


def are_identifiers(sample: pd.Series, name: str, table: Table) -> bool:
    """Whether the name says so, and as numbers these cells would be spelt another way."""
    if not _IDENTIFIER.search(name):
        return False
    changed = [
        cell for cell in sample if kind_of(cell) in ("number", "text") and not _is_plain(cell)
    ]
    if changed:
        table._note(f"{quoted(name)} was kept as typed, such as {quoted(changed[0])}.")
    return bool(changed)


def _counts_up(texts: pd.Series) -> bool:
    """A 64-bit counter mostly rises, and by more than the one of a serial number."""
    numbers = [int(text) for text in texts.head(1000) if text.isdecimal() and len(text) <= 20]
    rises = sum(later > earlier + 1 for earlier, later in pairwise(numbers))
    return len(numbers) > 5 and rises >= 0.9 * (len(numbers) - 1) and max(numbers) < 2**64


def are_labels(
    texts: pd.Series, n_cells: int, lost: pd.Series, name: str, last: bool, table: Table
) -> bool:
    """Whether a column of these distinct `texts` stays text. As numbers, `lost` would be gaps."""
    if are_identifiers((dressed := texts[~texts.str.fullmatch(_PLAIN_WHOLE)]).head(), name, table):
        return True
    padded = dressed[dressed.str.fullmatch(r"0\d+|\d{16,}")]
    if len(padded) and (names_a_time(name) or _counts_up(texts)):
        padded = padded[padded.str.startswith("0")]
    if not _CLASS.search(name) and (_QUANTITY.search(name) or texts.str.match(r"-0\d").any()):
        padded = padded[padded.str.len() > 15]
    few = len(texts) <= min(_FEW, n_cells / 4) or len(texts) == 2 < n_cells - 1
    # Among the inputs, 10 mg and 20 mg are a dose.
    signs = len(texts) == 2 and set(texts) <= {"+1", "-1", "0"}
    likely_classes = few and (signs or last or bool(_CLASS.search(name)))
    marked = ranges = dressed[:0]
    if few:
        marked = dressed[dressed.str.contains(r"^\+\d+$|[^\d.)-]$") & ~lost[dressed.index]]
        ranges = dressed[dressed.str.contains(r"\d") & lost[dressed.index]]
    # Many different words among whole numbers are codes, such as those of tickets.
    codes = padded if len(padded) or lost.sum() < max(_FEW, len(texts) / 10) else texts[lost]
    if len(codes) and not dressed[~lost[dressed.index]].str.contains(r"\d[.,]\d").any():
        example = codes.iloc[0]
    elif likely_classes and len(marked):
        example = marked.iloc[0]
    elif len(ranges):
        example = ranges.iloc[0]
    else:
        return False
    text = (
        f"{quoted(name)} was kept as text, since values such as {quoted(example)} look like labels."
    )
    if len(texts) == 2:
        table._note(text)
    else:
        table._doubt(text, retyped(name, "number"), retyped(name, "text"), column=name)
    return True
