"""From one column's cells to numbers, dates or text."""

from datetime import time, timedelta
from numbers import Real

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.tables import cells
from regcore.tables.choices import Choices
from regcore.tables.clocks import parts_of
from regcore.tables.dates import parse_dates, plain_dates
from regcore.tables.gaps import gap_words
from regcore.tables.labels import are_identifiers, are_labels, with_numbers
from regcore.tables.numbers import parse_numbers
from regcore.tables.table import Remedy, Table, counted, listed, quoted, retyped
from regcore.tables.timestamps import as_dates, dated
from regcore.tables.workbook import cell_text

_PROBE, _MOST_LABELS = 30, 1000
_DURATION = r"^(?P<hours>\d+):(?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d(?:\.\d+)?))?$"


def convert(column: pd.Series, last: bool, asked: Choices, table: Table) -> pd.Series:
    """The column in the type that was asked for, or else in the one that most of its cells have."""
    name = str(column.name)
    wanted, codes = asked.type_of(name), asked.codes_of(name)
    if codes is not None:
        table.settings.setdefault("missing", {})[name] = list(codes)
    if isinstance(column.dtype, pd.CategoricalDtype) and wanted in (None, "text") and not codes:
        return column
    if column.dtype.kind in "Om" and column.dtype != "str":
        column = _durations_in_seconds(column, table)
    if column.dtype.kind == "M" and wanted in (None, "date") and not codes:
        return column
    if column.dtype.kind not in "iuf" or wanted == "text":
        column = _Cells(column, asked, table).converted(wanted, last)
    if column.dtype.kind in "iuf":
        column = _without_codes(column, asked, table)
        if wanted == "date" and (found := as_dates(column, told=True)):
            table._note(f"{quoted(name)} was read as dates: its numbers are {found[1]}.")
            column = found[0]
        elif wanted is None:
            column = dated(column, name, table)
    if codes and column.dtype.kind == "M":
        days = pd.to_datetime([str(code) for code in codes], format="%Y-%m-%d", errors="coerce")
        column = column.mask(column.dt.tz_localize(None).dt.normalize().isin(days))
    told = asked.types.get(name)
    if told in ("number", "date") and column.dtype.kind not in ("M" if told == "date" else "iuf"):
        raise InputError(f"No cell of {quoted(name)} can be read as a {told}. Choose another type.")
    return column


class _Cells:
    """A column of text, or of whatever a workbook holds. Each distinct text is examined once."""

    def __init__(self, column: pd.Series, asked: Choices, table: Table) -> None:
        self.name, self.asked, self.table = str(column.name), asked, table
        self.stored = None  # numbers that a workbook holds as numbers, whatever the decimal mark
        if column.dtype != "str":
            column = column.astype(object)
            real = column.map(lambda cell: isinstance(cell, Real) and not isinstance(cell, bool))
            self.stored = column.where(real).astype(float)
            column = column.map(cell_text, na_action="ignore").astype("str")
        self.column = column.fillna("").str.strip()
        spread = self.column.iloc[:: max(1, len(column) // 1000)].unique()
        self.probe = pd.Series(spread[:: max(1, len(spread) // _PROBE)])

    def converted(self, wanted: str | None, last: bool) -> pd.Series:
        # A few cells spare most long columns any closer look.
        kinds = set(map(cells.kind_of, self.probe))
        if wanted == "text" or not (wanted or kinds & {"number", "date"} or "text" not in kinds):
            return self._as_text()
        if (
            not wanted
            and len(self.probe) > 2
            and are_identifiers(self.probe, self.name, self.table)
        ):
            return self._as_text()
        plain = wanted != "number" and "date" in kinds and not self.asked.codes_of(self.name)
        if plain and (dates := plain_dates(self.column)) is not None:
            return dates
        self.codes, distinct = pd.factorize(self.column)
        texts = pd.Series(distinct)
        if (wide := texts.str.contains("[０-９]")).any():
            texts[wide] = texts[wide].str.translate(cells.NARROW)
        declared = texts.isin([str(code) for code in self.asked.codes_of(self.name) or ()])
        gap = (texts.str.fullmatch(cells.GAP) | declared).to_numpy()
        texts = texts.mask(declared | texts.isin(cells.PLAIN_GAPS), "")

        def enough(readable: np.ndarray) -> bool:
            """Most filled cells, or most of the distinct ones, can be read; any, if it is asked."""
            by_cell = readable[self.codes].sum() > 0.6 * (~gap)[self.codes].sum()
            return bool(
                readable.any() if wanted else by_cell or readable.sum() > 0.7 * (~gap).sum()
            )

        values = None
        if wanted == "date" or (not wanted and "date" in kinds):
            values = parse_dates(texts, self.name, enough, self.asked, self.table)
        if values is None:
            notes = Table(settings=self.table.settings)  # they hold only if it becomes numbers
            values = self._numbers(texts, gap, wanted, notes)
            lost = values.isna() & ~gap
            if not enough(values.notna().to_numpy()):
                self.table._adopt(notes.doubts if values.isna().all() else [])
                return self._as_text()
            if not wanted and are_labels(
                texts[~gap], int((~gap)[self.codes].sum()), lost, self.name, last, self.table
            ):
                if lost.any() or len(texts) > _MOST_LABELS:
                    return self._as_text()
                return with_numbers(self._as_text(), dict(zip(distinct, values, strict=True)))
            self.table._adopt(notes.notes)
        self._note_losses(texts, values, gap, sure=self.name in self.asked.types)
        converted = values.iloc[self.codes].set_axis(self.column.index).rename(self.name)
        if self.stored is not None and converted.dtype.kind == "f":
            return converted.where(self.stored.isna(), self.stored)
        if converted.dtype.kind == "f" and texts.str.fullmatch(r"[-+]?[0-9]{1,20}").all():
            exact = pd.to_numeric(texts).to_numpy()  # a float would round a 64-bit counter
            if exact.dtype.kind in "iu":
                return pd.Series(exact[self.codes], converted.index, name=self.name)
        return converted

    def _numbers(
        self, texts: pd.Series, gap: np.ndarray, wanted: str | None, notes: Table
    ) -> pd.Series:
        typed = np.ones(len(texts), bool)
        if self.stored is not None:
            typed[self.codes[self.stored.notna().to_numpy()]] = False
        values = parse_numbers(texts[typed & ~gap], self.name, self.asked, notes)
        values = values.reindex(texts.index)
        values[~typed & ~gap] = texts[~typed & ~gap].astype(float)
        if wanted == "number" and values.isna().all():
            parts = parts_of(texts, _DURATION).replace("", np.nan).astype(float)
            values = 3600 * parts["hours"] + 60 * parts["minutes"] + parts["seconds"].fillna(0)
            notes._note(f"{quoted(self.name)} was read as hours and minutes, and is in seconds.")
        return values.mask(np.isinf(values))

    def _as_text(self) -> pd.Series:
        words = gap_words(self.column, self.name, self.asked, self.table)
        if words:
            self.table.settings.setdefault("missing", {}).setdefault(self.name, words)
        return self.column.mask(self.column.isin(["", *words]))

    def _note_losses(
        self, texts: pd.Series, values: pd.Series, gap: np.ndarray, sure: bool
    ) -> None:
        lost = values.isna().to_numpy() & (texts != "").to_numpy()
        if not lost.any():
            return
        text = (
            f"{quoted(self.name)} has gaps for {counted(int(lost[self.codes].sum()), 'cell')} with "
            f"no usable value ({listed([quoted(text, 20) for text in texts[lost]], 5)})."
        )
        if sure or not (lost & ~gap).any():
            self.table._note(text)
        else:
            kind = "date" if values.dtype.kind == "M" else "number"
            as_gaps = Remedy("They are gaps", {"types": {self.name: kind}})
            self.table._doubt(text, retyped(self.name, "text"), as_gaps, column=self.name)


def _durations_in_seconds(column: pd.Series, table: Table) -> pd.Series:
    """A workbook gives a duration under a day as a time of day, if it is formatted as one."""
    if not any(isinstance(cell, timedelta) for cell in column):
        return column
    table._note(f"The durations in {quoted(column.name)} were read as numbers of seconds.")

    def seconds(cell: object) -> object:
        span = pd.Timedelta(cell.isoformat()) if isinstance(cell, time) else cell
        return span.total_seconds() if isinstance(span, timedelta) else cell

    return column.astype(object).map(seconds, na_action="ignore").infer_objects()


def _without_codes(numbers: pd.Series, asked: Choices, table: Table) -> pd.Series:
    name = quoted(numbers.name)
    if numbers.dtype.kind == "f" and (infinite := np.isinf(numbers.to_numpy())).any():
        table._note(f"{name} has gaps for {counted(int(infinite.sum()), 'infinite value')}.")
        numbers = numbers.mask(infinite)
    if codes := asked.codes_of(str(numbers.name)):
        texts = pd.Series(codes, dtype=object).astype("str").str.strip()
        spelt = texts.str.replace("−", "-").str.replace(",", ".")
        table._note(f"In {name}, these mark gaps: {listed([quoted(text) for text in texts])}.")
        # pandas' parsers may differ in the last digit.
        for code in pd.to_numeric(spelt, errors="coerce").dropna():
            numbers = numbers.mask(np.isclose(numbers, code, rtol=1e-15, atol=0))
    return numbers
