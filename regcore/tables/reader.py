"""`read_table`: from a file's bytes to a `Table`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import check_choice, check_number
from regcore.tables.arff import is_arff, read_arff
from regcore.tables.choices import Choices
from regcore.tables.cleaning import clean
from regcore.tables.delimited import read_delimited
from regcore.tables.libsvm import is_libsvm, read_libsvm
from regcore.tables.separators import SEPARATOR_NAMES
from regcore.tables.table import Table, check_bytes
from regcore.tables.text import blank_lines, decode
from regcore.tables.workbook import is_workbook, read_workbook


def read_table(
    path_or_bytes: str | os.PathLike[str] | bytes,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    date_order: str | None = None,
    sheet: str | None = None,
    types: Mapping[str, str] | None = None,
    missing: Mapping[str, Sequence[str | float]] | None = None,
    join: Mapping[str, str] | None = None,
    last_year: Mapping[str, int] | None = None,
    skip_lines: Sequence[int] | None = None,
    summary_rows: int | None = None,
    like: Table | pd.DataFrame | None = None,
) -> Table:
    """Read a table as people save it: CSV, TSV, aligned text, Markdown, a workbook, ARFF, LIBSVM.

    Each keyword overrides one guess. The result's `notes` say what was guessed and repaired.

    Parameters
    ----------
    path_or_bytes : path or bytes
    encoding : str, optional
        Any of Python's text encodings.
    separator : str, optional
        One character; " " for any blanks; "aligned" for tabs or two or more spaces; "none".
    decimal : {".", ","}, optional
    header_row : int, optional
        The line or sheet row that holds the names, counted from 1; 0 if there is none.
    date_order : {"dmy", "mdy", "ymd"}, optional
    sheet : str, optional
    types : dict, optional
        "number", "date" or "text" for each column that it names. Text stays exactly as typed.
    missing : dict, optional
        For each column that it names, a list of the codes that mark a gap, such as ``[-999]``.
        In a column of text they replace the usual NA, n/a and ?, so ``[]`` keeps those as labels.
    join : dict, optional
        For a column of dates, the column that holds their times of day. ``{}`` joins none.
    last_year : dict, optional
        For a column of dates, the end of the hundred years in which its two-digit years lie.
    skip_lines : list of int, optional
        Lines of a text file to pass over, counted from 1.
    summary_rows : int, optional
        How many rows at the end sum up the others, and are no data.
    like : Table or DataFrame, optional
        An earlier table. Columns that share its names get its types, units and missing codes.

    Raises
    ------
    InputError
        If the file cannot be read as a table, or is past a size limit.

    Examples
    --------
    >>> read_table(b"x;y\\n1,5;2,5\\n2,5;4,5").frame["x"].tolist()
    [1.5, 2.5]
    """
    earlier = Table(like) if isinstance(like, pd.DataFrame) else like or Table()
    asked = Choices(
        decimal,
        date_order,
        summary_rows,
        types or {},
        missing or {},
        join,
        last_year or {},
        earlier,
    )
    if not isinstance(skip_lines or (), list | tuple | range):
        raise InputError("skip_lines must be a list of line numbers, such as [4, 9].")
    for line in skip_lines or ():
        check_number("Each of skip_lines", line, at_least=1, integer=True)
    if separator is not None and (
        len(separator) != 1 or separator in '"\r\n' or not separator.isascii()
    ):
        check_choice("separator", separator, SEPARATOR_NAMES)
    if header_row is not None:
        check_number("header_row", header_row, at_least=0, integer=True)

    data, table = _load(path_or_bytes), Table()

    def read_grid() -> pd.DataFrame:
        if is_workbook(data):
            return read_workbook(data, sheet, decimal, header_row, table)
        blocks = decode(data, encoding, table)
        if skip_lines:
            blank_lines(blocks, skip_lines, table)
        if is_arff(blocks):
            return read_arff(blocks, table)
        if separator is None and is_libsvm(blocks):
            return read_libsvm(blocks, earlier, table)
        return read_delimited(blocks, separator, header_row, asked, table)

    # No name holds the text or the raw cells, so each is released once it has been used.
    table.frame = clean(read_grid(), asked, table)
    return table


def _load(source: str | os.PathLike[str] | bytes) -> bytes:
    try:
        check_bytes(len(source) if isinstance(source, bytes) else Path(source).stat().st_size)
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from error
    if not data or data.isspace():
        raise InputError("The file is empty.")
    return data
