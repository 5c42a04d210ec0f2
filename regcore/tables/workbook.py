"""Excel and OpenDocument workbooks."""

import io
import zipfile
import zlib
from datetime import timedelta
from typing import Any
from xml.parsers.expat import ExpatError

import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from regcore.base.errors import InputError
from regcore.tables.layout import count_footnotes, find_layout
from regcore.tables.numbers import guess_decimal
from regcore.tables.rows import SAMPLE_ROWS, Row
from regcore.tables.table import Table, check_size, counted, listed, quoted
from regcore.tables.workbook_size import check_cells, check_xls, check_zipped

_DAMAGE = (
    *(CalamineError, ExpatError, zipfile.BadZipFile, zlib.error),
    *(ValueError, EOFError, LookupError, RuntimeError, OSError),
)
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether the bytes start as xlsx, ods or xls files do."""
    return data.startswith((_ZIP, _OLE))


def read_workbook(
    data: bytes, sheet: str | None, decimal: str | None, header_row: int | None, table: Table
) -> pd.DataFrame:
    """The cells under the header of `sheet`, or of the visible one with most numbers."""
    try:
        grid = _load_sheet(data, sheet, table)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            "This is a zip archive or an Office file, but not a workbook that can be opened. "
            "If it has a password, save it without one, or save it as CSV."
        ) from error
    rows = _rows(grid[:SAMPLE_ROWS], 1)
    if not rows:
        raise InputError(f"Sheet {quoted(table.settings['sheet'])} is empty. Choose another.")
    layout = find_layout(rows, header_row, table)
    body = grid[layout.first_line - 1 :]
    tail = _rows(body[-20:], max(0, len(body) - 20))
    if count := count_footnotes(tail, layout, False, table):
        body = body[: tail[-count].line]
    texts = [cell.strip() for row in body[:SAMPLE_ROWS] for cell in row if isinstance(cell, str)]
    table.settings["decimal"] = decimal or guess_decimal(texts, None, table)
    frame = pd.DataFrame(body, dtype=object)
    names = layout.names + [""] * (frame.shape[1] - len(layout.names))
    empty = frame == ""
    if (empty_rows := empty.all(axis=1)).any():
        table._note(f"Skipped {counted(int(empty_rows.sum()), 'empty row')}.")
    return frame.mask(empty)[~empty_rows].infer_objects().set_axis(names, axis=1)


def _load_sheet(data: bytes, name: str | None, table: Table) -> list[list[Any]]:
    (check_zipped if data.startswith(_ZIP) else check_xls)(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    table.sheets = list(book.sheet_names)
    if name is not None and name not in table.sheets:
        raise InputError(
            f"There is no sheet {quoted(name)}. The sheets are {listed(table.sheets)}."
        )

    def richness(opened: tuple[CalamineSheet, list[Any]]) -> tuple[int, int]:
        rows = _rows(opened[0].to_python(nrows=50), 1)
        return sum(row.count("number") for row in rows), len(rows)

    shown = [each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    candidates = (shown or table.sheets) if name is None else [name]
    sheet, merged = max((_with_merged_ranges(book, each) for each in candidates), key=richness)
    table.settings["sheet"] = sheet.name
    table._note(f"Read sheet {quoted(sheet.name)} of {len(table.sheets)}.")
    last_row, last_column = sheet.end or (0, 0)
    check_size(last_row + 1, last_column + 1)
    check_cells((last_row + 1) * (last_column + 1))
    grid = sheet.to_python(skip_empty_area=False)
    _fill_merged(grid, merged, table)
    return grid


def _with_merged_ranges(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[Any]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # OpenDocument
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _fill_merged(grid: list[list[Any]], ranges: list[Any], table: Table) -> None:
    """A value merged down a column belongs to each of its rows, but only the first holds it."""
    spans = [
        (range(top + 1, min(bottom + 1, len(grid))), left)
        for (top, left), (bottom, right) in ranges
        if left == right and top < min(bottom, len(grid) - 1) and left < len(grid[top])
    ]
    check_cells(sum(len(rows) for rows, _ in spans))
    for rows, column in spans:
        for row in rows:
            grid[row][column] = grid[rows.start - 1][column]
    if spans:
        table._note(
            f"Repeated the value of {counted(len(spans), 'merged cell')} in each of its rows."
        )


def cell_text(cell: object) -> str:
    """A cell as the spreadsheet shows it: whole numbers without '.0'."""
    if isinstance(cell, timedelta):
        cell = cell.total_seconds()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell).strip()


def _rows(grid: list[list[Any]], first_line: int) -> list[Row]:
    rows = (Row(line, list(map(cell_text, row))) for line, row in enumerate(grid, first_line))
    return [row for row in rows if row.filled]
