"""What the caller of `read_table` has said about columns, outright or through an earlier table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any

import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import check_choice, check_number
from regcore.tables.table import Refusal, Remedy, Table, listed, quoted

TYPES = ("number", "text", "date")
BY_COLUMN = ("types", "missing", "join", "last_year")


@dataclass(frozen=True)
class Choices:
    """The keywords of `read_table` that apply once the cells have been found."""

    decimal: str | None = None
    date_order: str | None = None
    summary_rows: int | None = None
    types: Mapping[str, str] = field(default_factory=dict)
    missing: Mapping[str, Sequence[str | float]] = field(default_factory=dict)
    join: Mapping[str, str] | None = None
    last_year: Mapping[str, int] = field(default_factory=dict)
    like: Table = field(default_factory=Table)

    def __post_init__(self) -> None:
        check_choice("decimal", self.decimal, (None, ".", ","))
        check_choice("date_order", self.date_order, (None, "dmy", "mdy", "ymd"))
        if self.summary_rows is not None:
            check_number("summary_rows", self.summary_rows, at_least=0, integer=True)
        if not isinstance(self.like, Table):
            raise InputError("like must be a Table, such as read_table gives, or a DataFrame.")
        for keyword in BY_COLUMN:
            if not isinstance(getattr(self, keyword) or {}, Mapping):
                raise InputError(f"{keyword} must be a dict, whose keys are names of columns.")
        for name, kind in self.types.items():
            check_choice(f"The type of {quoted(name)}", kind, TYPES)
        for name, year in self.last_year.items():
            if year not in range(1600, 2300):
                raise InputError(f"The last year of {quoted(name)} must be from 1600 to 2299.")
        for name, codes in self.missing.items():
            if not isinstance(codes, list | tuple) or not all(
                isinstance(code, str | Real) for code in codes
            ):
                raise InputError(f"The missing codes of {quoted(name)} must be a list: [-999].")
        if not all(isinstance(clock, str) for clock in (self.join or {}).values()):
            raise InputError('join must pair names of columns, such as {"Date": "Time"}.')

    def require(self, names: Collection[str]) -> None:
        """Refuse a choice about a column that the table lacks."""
        join = self.join or {}
        strays = {
            keyword: {name: None for name in getattr(self, keyword) or {} if name not in names}
            for keyword in BY_COLUMN
        }
        lost = [name for found in strays.values() for name in found]
        for day, clock in join.items():
            if clock and clock not in names:
                strays["join"][day] = None
                lost.append(clock)
        if lost:
            raise Refusal(
                f"A choice was made for {quoted(lost[0])}, but the table has no such column. "
                f"It has {listed([quoted(name) for name in names])}.",
                Remedy("Forget that choice", {k: found for k, found in strays.items() if found}),
            )

    def earlier(self, name: str) -> pd.Series | None:
        """The column of the earlier table that has this name, in any case or spacing."""
        if not self._earlier_names:
            return None
        found = name if name in self.like.frame else self._earlier_names.get(folded(name))
        return None if found is None else self.like.frame[found]

    def type_of(self, name: str) -> str | None:
        earlier = self.earlier(name)
        inherited = type_of(earlier) if earlier is not None and earlier.count() else None
        return self.types.get(name, inherited)

    def codes_of(self, name: str) -> Sequence[str | float] | None:
        return self.missing.get(name, self._inherited("missing", name))

    def unit_of(self, name: str) -> str | None:
        return self._inherited("units", name)

    def last_year_of(self, name: str) -> int | None:
        if name not in self.last_year and self.type_of(name) == "date":
            earlier = self.earlier(name)
            if earlier is not None and earlier.dtype.kind == "M" and earlier.count():
                return (earlier.min().year + earlier.max().year) // 2 + 50
        return self.last_year.get(name)

    def pairs_among(self, names: Sequence[str]) -> dict[str, str] | None:
        """The clock column of each day column; None if that is left to be guessed."""
        if self.join is not None:
            return {day: clock for day, clock in self.join.items() if clock}
        if self.like.frame.empty:
            return None
        own = {folded(name): name for name in names}
        pairs = (map(folded, pair) for pair in self.like.settings.get("join", {}).items())
        return {own[day]: own[clock] for day, clock in pairs if day in own and clock in own}

    def _inherited(self, setting: str, name: str) -> Any:
        earlier = self.earlier(name)
        return None if earlier is None else self.like.settings.get(setting, {}).get(earlier.name)

    @cached_property
    def _earlier_names(self) -> dict[str, Any]:
        return {folded(str(name)): name for name in self.like.frame.columns}


def type_of(column: pd.Series) -> str:
    """Which of `TYPES` a column has."""
    return {"i": "number", "u": "number", "f": "number", "M": "date"}.get(column.dtype.kind, "text")


def folded(name: str) -> str:
    """A name without the case and the spaces in which two files may differ."""
    return "".join(name.casefold().split())


def merged(keywords: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords of `read_table` after these changes, column by column. None withdraws a choice."""
    result = dict(keywords)
    for keyword, change in changes.items():
        if keyword in BY_COLUMN and change is not None:
            both = {**result.get(keyword, {}), **change}
            change = {name: value for name, value in both.items() if value is not None} or None
        result[keyword] = change
    return {keyword: value for keyword, value in result.items() if value is not None}
