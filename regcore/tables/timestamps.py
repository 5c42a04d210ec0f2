"""Times that are not written as dates: counts since 1970, 20240131, or a day and a clock apart."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.tables.choices import Choices
from regcore.tables.clocks import parse_clocks
from regcore.tables.date_words import CLOCK
from regcore.tables.table import Remedy, Table, quoted, retyped

_TIME_NAME = re.compile(
    r"(?i:(?<![a-z])(date|time|stamp|clock|epoch|unix|month|day|period|datum|zeit|ts|dt|t)(?![a-z])"
    r"|date_?time|time_?stamp|yyyy|_at$)|[a-z](Date|Time)|日期|时间"
)
_HOUR_NAME = re.compile(r"(?i)hour|hr|hh_?mm|time|stunde|uhrzeit|heure|hora")
_DIGIT_FORMATS = {4: "%Y", 6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M"}
_DIGIT_FORMATS[14] = "%Y%m%d%H%M%S"
_CALENDAR = "digits of the calendar"
_EPOCH_UNITS = {"s": "seconds", "ms": "milliseconds", "us": "microseconds", "ns": "nanoseconds"}
_EPOCH_RANGE, _SERIAL_RANGE = (6e8, 2.6e9), (20_000, 60_000)  # 1989 to 2052, and 1954 to 2064


def names_a_time(name: str) -> bool:
    return bool(_TIME_NAME.search(name))


def as_dates(numbers: pd.Series, *, told: bool) -> tuple[pd.Series, str] | None:
    """The dates that all these numbers can stand for, and how. Years and serials must be `told`."""
    low, high = numbers.min(), numbers.max()
    if not low >= (0 if told else 180_001) or high > 1e9 * _EPOCH_RANGE[1]:
        return None
    digits = str(int(low))
    form = _DIGIT_FORMATS.get(len(digits))
    if form and "1800" <= digits[:4] <= str(int(high))[:4] <= "2100" and not (numbers % 1).any():
        texts = numbers.astype("Int64").astype("str")
        dates = pd.to_datetime(texts, format=form, errors="coerce")
        if dates.count() == numbers.count() and len(str(int(high))) == len(digits):
            return dates.dt.as_unit("us"), _CALENDAR
    if told and high < 100_000:
        dates = pd.to_datetime(numbers, unit="D", origin="1899-12-30").dt.round("ms")
        return dates.dt.as_unit("us"), "a spreadsheet's count of days"
    for power, (unit, words) in enumerate(_EPOCH_UNITS.items()):
        if (told or low >= _EPOCH_RANGE[0] * 1000**power) and high < _EPOCH_RANGE[1] * 1000**power:
            dates = pd.to_datetime(numbers, unit=unit, utc=True).dt.round("us")
            return dates.dt.as_unit("us"), f"{words} since 1970, in UTC"
    return None


def from_epoch(column: pd.Series) -> pd.Series:
    """The dates of counts since 1970 that are named or spaced like times. Else the same column."""
    if column.dtype.kind not in "iuf" or not column.min() >= _EPOCH_RANGE[0]:
        return column
    named = names_a_time(str(column.name))
    found = as_dates(column, told=False) if named or _is_sorted(column) else None
    return found[0] if found and found[1] != _CALENDAR and (named or _is_even(found[0])) else column


def _is_sorted(numbers: pd.Series) -> bool:
    return numbers.is_monotonic_increasing or numbers.is_monotonic_decreasing


def _is_even(dates: pd.Series) -> bool:
    steps = dates.diff().abs().dt.total_seconds().to_numpy()[1:]
    return bool(len(steps) > 2 and steps.min() > 0 and np.median(steps) < 1.15 * steps.min())


def dated(numbers: pd.Series, name: str, table: Table) -> pd.Series:
    """Dates for numbers like 20240131. Counts since 1970 measure time, so they stay numbers."""
    if numbers.array[0] < _SERIAL_RANGE[0]:
        return numbers
    named = names_a_time(name)
    as_date, as_number = retyped(name, "date"), retyped(name, "number")
    if named and numbers.min() >= _SERIAL_RANGE[0] and numbers.max() < _SERIAL_RANGE[1]:
        text = f"{quoted(name)} was read as numbers, but may be a spreadsheet's count of days."
        table._doubt(text, as_date, as_number, column=name)
        return numbers
    if not (named or _is_sorted(numbers)) or not (found := as_dates(numbers, told=False)):
        return numbers
    dates, how = found
    text = f"{quoted(name)} was read as dates: its numbers are {how}."
    if how == _CALENDAR and named:
        table._note(text)
        return dates
    if how == _CALENDAR and _is_even(dates):
        table._doubt(f"{text} Their even steps suggest it.", as_number, as_date, column=name)
        return dates
    if named:
        table._note(f"{quoted(name)} holds {how}. They stay numbers, and give a series its dates.")
    elif len(dates) > 3 and dates.nunique() > 2:
        text = f"{quoted(name)} was read as numbers, but they may be {how}."
        table._doubt(text, as_date, as_number, column=name)
    return numbers


def join_clocks(columns: dict[str, pd.Series], asked: Choices, table: Table) -> None:
    """Add each column of clock times to its column of days, which takes the place of both."""
    pairs = asked.pairs_among(list(columns))
    if pairs is None:
        pairs = _guess_pairs(columns, table)
    for day, clock in pairs.items():
        if day not in columns or columns[day].dtype.kind != "M":
            raise InputError(f"{quoted(day)} holds no dates, so no time can be joined to it.")
        clocks = _as_clocks(columns[clock]) if clock in columns and clock != day else None
        if clocks is None or not clocks.count():
            raise InputError(f"{quoted(clock)} holds no times of day to join to {quoted(day)}.")
        joined = columns[day].dt.normalize() + clocks
        text = f"The times of day in {quoted(clock)} were joined to the dates in {quoted(day)}."
        if lost := columns[day].count() - joined.count():
            apart = Remedy("Keep them apart", {"join": {day: ""}})
            table._doubt(f"{text} Dates with no time became gaps: {lost:,}.", apart, column=day)
        else:
            table._note(text)
        columns[day] = joined
        del columns[clock]
    if pairs:
        table.settings["join"] = dict(pairs)


def _guess_pairs(columns: dict[str, pd.Series], table: Table) -> dict[str, str]:
    pairs: dict[str, str] = {}
    neighbours = list(pairwise(columns))
    for day, clock in [*neighbours, *((after, before) for before, after in neighbours)]:
        days, clocks = columns[day], columns[clock]
        if days.dtype.kind != "M" or day in pairs or clock in pairs.values():
            continue
        named = bool(_HOUR_NAME.match(clock))
        written = clocks.dtype == "str" and _are_clocks(clocks)
        if not (named or written) or (days.dropna() != days.dropna().dt.normalize()).any():
            continue
        # Beside dates that never repeat, 7:30 could as well be how long something took.
        repeats = days.dropna().duplicated().any()
        if written and (repeats or named):
            pairs[day] = clock
        elif (written or (named and repeats)) and _as_clocks(clocks).count() == clocks.count():
            table._doubt(
                f"{quoted(clock)} may hold the times of day of {quoted(day)}.",
                Remedy("Join them", {"join": pairs | {day: clock}}),
                Remedy("Keep them apart", {"join": pairs | {day: ""}}),
                column=day,
            )
    return pairs


def _are_clocks(texts: pd.Series) -> bool:
    spread = texts.dropna().iloc[:: max(1, len(texts) // 1000)]
    return bool(spread.str.fullmatch(rf"{CLOCK}|[012]?\d(?:\.[0-5]\d\.|h)[0-5]\d").mean() > 0.9)


def _as_clocks(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        return column - column.dt.normalize()
    if column.dtype.kind not in "iuf":
        return parse_clocks(column.astype("str"))
    if column.min() >= 0 and column.max() <= 24:
        return pd.to_timedelta(column, unit="h").dt.round("ms").dt.as_unit("us")
    digits = column.where(column.between(0, 240_000) & (column % 1 == 0)).astype("Int64")
    return parse_clocks(digits.astype("str").str.zfill(4 if digits.dropna().le(2400).all() else 6))
