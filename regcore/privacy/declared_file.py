"""Reading a private file in a format that its owner declares.

`read_table` guesses formats and column types from the rows, and skips some, so one row can change
how all the others are read. Here each line that is not empty is one row, whatever it holds.
"""

import csv
import io
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.tables.table import MAX_COLUMNS, MAX_ROWS, check_bytes, check_size

_PLAIN_NUMBER = {
    mark: re.compile(rf" *[-+]?(\d+([{mark}]\d*)?|[{mark}]\d+)([eE][-+]?\d+)? *") for mark in ".,"
}
_LONGEST_LINE = 1_000_000


def numbered(place: int) -> str:
    """A name for a column that owes nothing to the file's contents."""
    return f"column {place + 1}"


@dataclass(frozen=True)
class DeclaredFile:
    """Delimited text. With `header`, its first line names the columns."""

    data: bytes = field(repr=False)
    separator: str = ","
    decimal: str = "."
    encoding: str = "utf-8"
    header: bool = True

    def starts_with_numbers(self) -> bool:
        """Whether the first line has a number in it, as a person's row does."""
        cells = self._first_cells()
        return any(plain.fullmatch(cell) for plain in _PLAIN_NUMBER.values() for cell in cells)

    def names(self) -> list[str]:
        """The columns' names, for their owner's eyes only: the first line may be anybody's row."""
        cells = self._first_cells()
        if self.header and not any(cells[1:]):
            raise InputError("The first line names only one column. If it is a title, remove it.")
        names = [(self.header and cell) or numbered(k) for k, cell in enumerate(cells)]
        if len(set(names)) < len(names):
            return [f"{k}: {name}" for k, name in enumerate(names, start=1)]
        return names

    def n_rows(self) -> int:
        """How many rows there are, which a release does not hide."""
        n_rows = sum(1 for _ in islice(self._rows(), MAX_ROWS + 1))
        if not n_rows:
            raise InputError("The file has no rows below its first line.")
        check_size(n_rows, 1)
        return n_rows

    def columns(self, names: Sequence[str]) -> Array:
        """The named columns, with NaN for every cell that is not a plain number."""
        places, n_rows = list(map(self.names().index, names)), self.n_rows()
        check_size(n_rows, len(places))
        values = np.empty((n_rows, len(places)))
        for row, line in zip(values, self._rows(), strict=True):
            cells = self._cells(line)
            row[:] = self._values([cells[k] if k < len(cells) else "" for k in places])
        return values

    def _first_cells(self) -> list[str]:
        check_bytes(len(self.data))
        line = next(self._lines(), "")
        cells = [" ".join(cell.split()) for cell in self._cells(line)]
        if "\0" in line or not 2 <= len(cells) <= MAX_COLUMNS:
            raise InputError(
                f"The first line must have between 2 and {MAX_COLUMNS:,} columns. Check the "
                "separator and the encoding, and remove any title above the table."
            )
        return cells

    def _rows(self) -> Iterator[str]:
        return islice(self._lines(), int(self.header), None)

    def _lines(self) -> Iterator[str]:
        """The start of each line. Refusing a long one would tell something of that row."""
        encoding = self.encoding
        if encoding == "utf-16" and not self.data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            encoding = "utf-16-le"  # a stream would insist on the mark
        stream = io.TextIOWrapper(io.BytesIO(self.data), encoding, "replace")
        while line := stream.readline(_LONGEST_LINE):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = stream.readline(_LONGEST_LINE)
            # Even a row of gaps has its separators, so an empty line is nobody's.
            if line := line.removesuffix("\n").removeprefix("\ufeff"):
                yield line

    def _cells(self, line: str) -> list[str]:
        # A reader of its own, so that an unclosed quotation mark cannot swallow later rows.
        try:
            return next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        except csv.Error:
            return []

    def _values(self, cells: list[str]) -> list[float]:
        plain = _PLAIN_NUMBER[self.decimal].fullmatch
        return [float(c.replace(",", ".")) if plain(c) else np.nan for c in cells]
