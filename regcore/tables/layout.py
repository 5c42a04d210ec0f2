"""Finding the table among titles, units and footnotes, from a sample of its rows."""

from collections import Counter
from dataclasses import dataclass, field

from regcore.base.errors import InputError
from regcore.tables.header import Header, mark_names
from regcore.tables.rows import Row, usual_width
from regcore.tables.table import Remedy, Table, counted, quoted


@dataclass
class Layout:
    """Where the data start, and what the columns are called."""

    names: list[str]
    first_line: int
    value_columns: list[int]  # those that hold numbers or dates
    word_columns: set[int] = field(default_factory=set)  # those with any words or dates
    label_columns: set[int] = field(default_factory=set)  # numbers, to be read as typed


def find_layout(
    rows: list[Row], header_row: int | None, table: Table, spaced: bool = False
) -> Layout:
    """Locate the header and the first row of data. `spaced` means that blanks separate cells."""
    width = usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    kinds = [Counter(row.kinds[k] for row in regular[len(regular) // 2 :]) for k in range(width)]
    values = [k for k, n in enumerate(kinds) if n["number"] + n["date"] > n["text"]]
    if header_row != 0:
        mark_names(rows, [k for k in values if not kinds[k]["date"]])
    first = _first_data_row(rows, values, width, spaced)
    width = max(row.length for row in regular)
    search = Header(rows, values, width, spaced, table)
    header: int | None = None
    if header_row:
        header = next((k for k, row in enumerate(rows) if row.line == header_row), None)
        if header is None:
            raise InputError(f"Row {header_row} is empty or too far down to be the header.")
    elif header_row is None:
        header = search.find(first)
    elif not values:
        first = 0
    elif first and rows[first - 1].count("number", "date") and len(rows[first - 1].cells) >= width:
        first -= 1  # the row that would have been taken for the header

    table.settings["header_row"] = 0 if header is None else rows[header].line
    if above := rows[: first if header is None else header]:
        text = " ".join(above[0].filled)
        table._note(f"Skipped {counted(len(above), 'row')} above the table, from {quoted(text)}.")
    names: list[str] = []
    if header is not None:
        table._note(f"Column names come from row {rows[header].line}.")
        names, first = search.names_from(header)
    elif header_row is None:
        line = rows[first].line
        table._doubt(
            "No header row was found, so the columns are numbered.",
            Remedy(f"Row {line} is the header", {"header_row": line}),
            Remedy("There is none", {"header_row": 0}),
        )
    else:
        table._note("There is no header row, so the columns are numbered.")
    if first >= len(rows):
        raise InputError("The file has a header but no rows of data below it.")
    return Layout(names + [""] * (width - len(names)), rows[first].line, values)


def count_footnotes(tail: list[Row], layout: Layout, spaced: bool, table: Table) -> int:
    """How many of the last rows are remarks rather than data."""
    width, values = len(layout.names), layout.value_columns

    def is_remark(row: Row) -> bool:
        if spaced and len(row.cells) != width:
            return row.count("text") > row.count("number", "date") and row.kinds[0] == "text"
        if not values or row.count("number", "date", among=values) or row.kinds[0] != "text":
            return False
        lone = len(row.filled) == 1 and (
            0 in values or ":" in row.cells[0] or len(row.cells[0]) > 30
        )
        return len(row.cells) != width or (lone and (width > 1 or " " in row.cells[0]))

    count = 0
    while count < len(tail) - 1 and is_remark(tail[-1 - count]):
        count += 1
    if count:
        text = " ".join(tail[-count].filled)
        table._note(f"Skipped {counted(count, 'row')} below the table, from {quoted(text)}.")
    return count


def _first_data_row(rows: list[Row], value_columns: list[int], n_cells: int, spaced: bool) -> int:
    def is_data(row: Row) -> bool:
        values = row.count("number", "date", among=value_columns)
        complete = len(row.cells) == n_cells or (not spaced and values == len(value_columns))
        return complete and values > 0 and not row.count("text", among=value_columns)

    def is_heading(row: Row) -> bool:
        return len(row.filled) > 1 and row.count("text") == len(row.filled)

    if not value_columns:
        widest = max(len(row.filled) for row in rows)
        return 1 + next(k for k, row in enumerate(rows) if 2 * len(row.filled) > widest)
    data = [k for k, row in enumerate(rows) if is_data(row)]
    for k in data:
        # "Operator,7" in a preamble can pass for data, but then the real header follows it.
        opens_table = k and is_heading(rows[k - 1]) and len(rows[k - 1].cells) == n_cells
        following = rows[k + 1 : min(k + 4, len(rows) - 1)]
        later = [row for row in following if is_heading(row) and row.cells != rows[k - 1].cells]
        if (opens_table and not spaced) or not later:
            return k
    return data[0] if data else min(1, len(rows) - 1)
