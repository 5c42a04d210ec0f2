"""Which row holds the names, and which rows under it are still no data."""

import re
from dataclasses import dataclass
from itertools import pairwise

from regcore.base.errors import InputError
from regcore.tables.cells import CURRENCY
from regcore.tables.rows import Row
from regcore.tables.table import Remedy, Table, counted, quoted
from regcore.tables.units import UNIT

_UNIT_CELL = re.compile(
    rf"[(\[].*[)\]]|(?:{UNIT}|1)(?:[ /*·.]{UNIT}|\^?-?\d|[²³⁻¹])*|{CURRENCY}|-"
    r"|(?i:units?|counts?|a\.u\.)"
)
_TOP, _MOST_ROWS = 30, 4


def mark_names(rows: list[Row], number_columns: list[int]) -> None:
    """Count as words the values that can only be names: years, dates, or pandas' 0, 1, 2."""
    for at, (row, below) in enumerate(pairwise(rows[:_TOP])):
        over = [k for k in number_columns if k < len(row.cells)]
        above = rows[at - 1] if at else None
        if above and above.count("text") >= row.length:
            continue
        if 2 * row.count("date", among=over) > len(over):
            row.kinds = ["text" if kind == "date" else kind for kind in row.kinds]
        elif (_is_years(row) and not _is_years(below)) or (not at and _counts_columns(row, below)):
            row.kinds = ["text" if cell else "gap" for cell in row.cells]


@dataclass
class Header:
    """The top rows of a table, whose columns `values` hold numbers or dates."""

    rows: list[Row]
    values: list[int]
    width: int
    spaced: bool
    table: Table
    undecided: tuple[int, int] | None = None  # the line that was used, and its rival

    def find(self, first: int) -> int | None:
        """The place of the header, given that of the first row that is clearly data."""
        rows, values, width = self.rows, self.values, self.width
        if not values:
            return first - 1
        wide = [
            k for k in range(first) if 2 * len(rows[k].filled) > width or rows[k].length >= width
        ]
        named = [k for k in wide if rows[k].count("text", among=values)]
        worded = [k for k in named if not rows[k].count("number", "date")]
        if not worded:
            if named:
                return self._partly_numbers(named[-1])
            above = rows[first - 1]
            near = (
                first and len(above.filled) > 1 and (above.count("text") or above.length >= width)
            )
            return first - 1 if near else None
        header = worded[-1]
        for upper in reversed(worded[-_MOST_ROWS:-1]):
            earlier, self.undecided = self.undecided, None
            if not self._continues(upper, header):
                self.undecided = self.undecided or earlier
                break
            header = upper
        if self.undecided:
            used, other = self.undecided
            self.table._doubt(
                "Rows {} and {} both look like column names. ".format(*sorted(self.undecided))
                + f"Row {used} was used.",
                *(Remedy(f"Use row {line}", {"header_row": line}) for line in (other, used)),
            )
        # A row that names only some columns is a title over groups of them.
        unnamed = [k for k in values if k and not any(rows[header].cells[k : k + 1])]
        if named[-1] > worded[-1] and unnamed and len(rows[named[-1]].filled) >= width:
            return self._partly_numbers(named[-1])
        return header

    def names_from(self, header: int) -> tuple[list[str], int]:
        """The names, and the place of the first row of data."""
        rows, first = self.rows, header + 1
        while first < min(len(rows), header + _MOST_ROWS) and self._is_subheading(first):
            first += 1
        names = self._fitted(rows[header], rows[first:])
        for row in rows[header + 1 : first]:
            text = quoted(", ".join(row.filled))
            if self._is_units(row):
                self.table._note(f"Skipped the row of units, {text}.")
                continue
            self.table._note(f"Row {row.line}, {text}, belongs to the header.")
            if names and row.length == 1:
                names[0] = row.cells[0]
            elif _repeats(names) and row.length == len(names):
                names = [
                    " ".join(dict.fromkeys(pair)) for pair in zip(names, row.cells, strict=False)
                ]
        return names, first

    def _continues(self, above: int, at: int) -> bool:
        """Whether the names are in the row `above` this one, although both hold only words."""
        upper, *between, lower = self.rows[above : at + 1]
        adjacent = lower.line - upper.line == at - above and all(map(self._is_units, between))
        if not adjacent or self.width == 1:
            return False
        if self._is_units(upper) and self._is_units(lower):
            return True
        if len(upper.filled) + (not upper.cells[0]) < len(lower.filled):
            return False
        if self._is_units(lower) or self._is_like_data(at) or self._names_the_index(at + 1):
            return True
        alike = upper.length == lower.length
        if alike and _repeats(lower.filled):
            return True
        # Two words may be a setting and its value, and words between blanks may be a title.
        higher = alike and self.width > 2 and not self.spaced and not _repeats(upper.filled)
        higher = higher and len(upper.filled) >= len(lower.filled)
        self.undecided = (upper.line, lower.line) if higher else (lower.line, upper.line)
        return higher

    def _partly_numbers(self, at: int) -> int:
        row = self.rows[at]
        if 2 * row.count("number", among=self.values) >= len(self.values):
            self.table._doubt(
                f"Row {row.line} was taken for the header, although it holds numbers.",
                Remedy("It is data", {"header_row": 0}),
                Remedy("It is the header", {"header_row": row.line}),
            )
        return at

    def _is_subheading(self, at: int) -> bool:
        row = self.rows[at]
        if self._is_units(row) or self._names_the_index(at):
            return True
        worded = row.count("text", among=self.values) > 1 and not row.count("number", "date")
        labelled = len(row.filled) > row.count("text", among=self.values)
        return worded and not labelled

    def _is_units(self, row: Row) -> bool:
        under = [row.cells[k] for k in self.values if k < len(row.cells) and row.cells[k]]
        units = sum(bool(_UNIT_CELL.fullmatch(cell)) for cell in under)
        worded = row.count("text", among=self.values) or set(row.filled) == {"-"}
        return bool(worded) and not row.count("number", "date") and 2 * units >= len(under)

    def _names_the_index(self, at: int) -> bool:
        """Under a header of several rows, pandas gives the first column's name a row of its own."""
        if not 1 < at < len(self.rows) or 0 not in self.values or self.width == 1:
            return False
        row, above = self.rows[at], self.rows[at - 2 : at]
        stacked = all(each.count("text") > 1 and not each.count("number") for each in above)
        return stacked and row.length == 1 and row.kinds[0] == "text"

    def _is_like_data(self, at: int) -> bool:
        """Whether a label in this row comes again below, or does but for its digits."""

        def labels(row: Row) -> set[tuple[int, str]]:
            cells = enumerate(row.cells)
            return {(k, re.sub(r"\d+", "0", cell)) for k, cell in cells if cell and k not in values}

        values, row = set(self.values), self.rows[at]
        below = (other for other in self.rows[at + 1 :] if other.count("number", "date"))
        return any(labels(row) & labels(other) for other in below)

    def _fitted(self, header: Row, data: list[Row]) -> list[str]:
        names, width = header.cells[: header.length], self.width
        if self.spaced and len(names) == width + 1 and names[0].endswith(":"):
            return names[1:]
        if self.spaced and len(names) > width:
            self.table._doubt(
                f"The header has {len(names)} words for {width} columns, so they are numbered. "
                "Put two spaces between names, or none inside them.",
                Remedy("Keep them numbered", {"header_row": 0}),
            )
            return []
        if len(header.cells) == width - 1 > 0 and self._labels_rows(data):
            self.table._note("The header is one name short, so the first column labels the rows.")
            return ["", *names]
        if len(header.cells) < width:
            raise InputError(
                f"The header in line {header.line} has {counted(len(names), 'name')}, but rows "
                f"have {width} values. Add the missing names, or set the separator or the header "
                "row. Decimal commas need another separator, such as a semicolon."
            )
        return names

    def _labels_rows(self, data: list[Row]) -> bool:
        labels = [row.cells[0] for row in data]
        if labels == [str(k + 1) for k in range(len(labels))]:
            return True
        # Between commas, whole numbers may be the halves of numbers with decimal commas.
        whole = not any("." in cell for row in data for cell in row.cells)
        halves = whole and self.table.settings.get("separator") == ","
        numbered = all(map(str.isdecimal, labels)) and not _repeats(labels) and not halves
        return numbered or all(row.kinds[0] in ("text", "date") for row in data)


def _repeats(cells: list[str]) -> bool:
    return len(set(cells)) < len(cells)


def _is_years(row: Row) -> bool:
    first = next((k for k, kind in enumerate(row.kinds) if kind == "number"), 0)
    if not first:
        return False
    cells = row.cells[first : row.length]
    years = [int(cell) for cell in cells if re.fullmatch(r"(1[89]|20)\d\d", cell)]
    steps = {abs(later - earlier) for earlier, later in pairwise(years)}
    steady = steps in ({1}, {5}, {10}) or (len(years) > 3 and years == sorted(set(years)))
    return len(years) == len(cells) and steady


def _counts_columns(row: Row, below: Row) -> bool:
    counted_cells = row.cells[1:] if not row.cells[0] else row.cells
    if counted_cells != [str(k) for k in range(len(counted_cells))]:
        return False
    return not row.cells[0] or (len(row.cells) > 2 and all("." in cell for cell in below.cells))
