"""The rows of a delimited table, parsed by pandas, and the lines that do not fit its width."""

import io
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.tables.cells import PLAIN_GAPS
from regcore.tables.layout import Layout
from regcore.tables.rows import Row
from regcore.tables.separators import split_rows
from regcore.tables.table import Refusal, Remedy, Table, counted, listed
from regcore.tables.text import Blocks, count_lines, lines_of

CHUNK_CELLS = 500_000
_MOST_SKIPPED, _MANY_FIELDS = 10_000, 100


def parse_rows(
    body: Blocks, delimiter: str, layout: Layout, spaced: bool, table: Table
) -> pd.DataFrame:
    """The cells. Columns of plain numbers are already converted, unless they may be labels."""
    decimal = table.settings["decimal"]
    width = len(layout.names)
    try:
        frame = _parse(body, delimiter, decimal, width + 1, layout)
    except pd.errors.ParserError as error:
        if "EOF inside string" in str(error):
            (last,) = deque(split_rows(lines_of(body), delimiter, layout.first_line), maxlen=1)
            raise InputError(f"A quotation mark in line {last.line} is never closed.") from error
        n_fields = _report_ragged(body, delimiter, layout, spaced, table)
        count_lines(body, n_fields)
        try:
            frame = _parse(body, delimiter, decimal, n_fields + 1, layout)
        except pd.errors.ParserError as error:
            raise InputError(
                "The rows cannot be told apart. Look for a quotation mark that is never closed."
            ) from error
    else:
        if frame[width].notna().any() or frame[width - 1].isna().any():
            _report_ragged(body, delimiter, layout, spaced, table)
    return frame.iloc[:, :width]


class _Stream(io.RawIOBase):
    """Blocks as one file, which pandas reads a block at a time."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks, self._block = filter(None, blocks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._block.readinto(buffer)):
            self._block = io.BytesIO(next(self._blocks, b""))
            size = self._block.readinto(buffer)
        return size


def _parse(
    body: Blocks, delimiter: str, decimal: str, n_fields: int, layout: Layout
) -> pd.DataFrame:
    # Under a first line of known width, pandas refuses longer rows instead of shifting them.
    ruler = f"{delimiter.join(['0'] * n_fields)}\n".encode()
    # Skipping spaces slows pandas by half. Where they separate, their runs are already cut.
    padded = delimiter != " " and any(_is_padded(block, delimiter) for block in body)

    def chunks(**options: Any) -> Iterator[pd.DataFrame]:
        # Chunks that fit the processor's cache parse twice as fast, but may disagree on a type.
        yield from pd.read_csv(
            io.BufferedReader(_Stream([ruler, *body])),
            sep=delimiter,
            decimal="." if decimal == delimiter else decimal,
            header=None,
            skipinitialspace=padded,
            keep_default_na=False,
            low_memory=False,
            chunksize=max(200, CHUNK_CELLS // n_fields),
            **options,
        )

    # In text, NA may be a label.
    texts = layout.word_columns | layout.label_columns
    gaps = {k: [""] if k in texts else PLAIN_GAPS for k in range(n_fields)} if texts else PLAIN_GAPS
    # Naming a type slows pandas, so words are left for it to find.
    types = {k: "str" for k in layout.label_columns if k < n_fields}
    # Copying joins the columns in one block, without which each step on a wide frame is slow.
    parsed = chunks(na_values=gaps, dtype=types or None)
    parts = [part.copy() if n_fields > _MANY_FIELDS else part for part in parsed]
    kinds = np.array([[dtype.kind in "iuf" for dtype in part.dtypes] for part in parts])
    # The words may have been a footnote, under labels that look like numbers.
    worded = np.isin(np.arange(n_fields), list(layout.word_columns))
    mixed = np.flatnonzero(kinds.any(axis=0) & (worded | ~kinds.all(axis=0))).tolist()
    parts = [part.drop(columns=mixed) for part in parts] if mixed else parts
    frame = pd.concat(parts, ignore_index=True)
    del parts
    if mixed := mixed + [k for k, dtype in frame.dtypes.items() if dtype == "object"]:
        words = pd.concat(chunks(usecols=mixed, dtype="str", na_values=[""]), ignore_index=True)
        frame = pd.concat([frame.drop(columns=mixed, errors="ignore"), words], axis=1)
        frame = frame.sort_index(axis=1)
    return frame.iloc[1:].reset_index(drop=True)


def _is_padded(block: bytes, delimiter: str) -> bool:
    if b" " not in block:
        return False
    text = np.frombuffer(b"\n" + block, np.uint8)
    before = text[np.flatnonzero(text[1:] == ord(" "))]
    return bool(np.isin(before, (ord(delimiter), ord("\n"))).any())


def _report_ragged(body: Blocks, delimiter: str, layout: Layout, spaced: bool, table: Table) -> int:
    """Refuse rows that are too long, and flag short ones. Returns the most cells in a row."""
    width, misfits, short = len(layout.names), list[int](), list[int]()
    most = width
    for row in _odd_rows(body, delimiter, layout):
        most = max(most, len(row.cells))
        if any(row.cells[width:]):
            misfits.append(row.line)
        elif len(row.cells) < width and any(row.cells):
            (misfits if spaced else short).append(row.line)

    def skipping(lines: list[int]) -> Remedy:
        skipped = sorted([*table.settings.get("skip_lines", ()), *lines])
        return Remedy(f"Skip {counted(len(lines), 'such line')}", {"skip_lines": skipped})

    if misfits:
        raise Refusal(
            f"The table has {counted(width, 'column')}, but another number of values in line "
            f"{listed(misfits)}. Look there for a stray or missing separator.",
            *([skipping(misfits)] if len(misfits) <= _MOST_SKIPPED else []),
        )
    if short:
        table._doubt(
            f"Too few values in line {listed(short)}; the last columns were left empty there.",
            *([skipping(short)] if len(short) <= _MOST_SKIPPED else []),
        )
    return most


def _odd_rows(body: Blocks, delimiter: str, layout: Layout) -> Iterator[Row]:
    """The rows whose number of cells is not the table's."""
    width, first, mark = len(layout.names), layout.first_line, delimiter.encode()
    if any(b'"' in block for block in body):
        yield from split_rows(lines_of(body), delimiter, first, other_than=width)
        return
    for block in body:
        lines = block.split(b"\n")
        for at in [at for at, line in enumerate(lines) if line.count(mark) != width - 1]:
            yield Row(first + at, [cell.strip() for cell in lines[at].decode().split(delimiter)])
        first += len(lines) - 1
