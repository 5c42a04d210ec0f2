"""The role of each column of a table, and the guesses that follow from the roles."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import check_choice
from regcore.data import names
from regcore.data.pairing import Pairing, paired
from regcore.tables.table import listed, quoted
from regcore.tables.timestamps import from_epoch, names_a_time

ROLES = ("number", "category", "time", "identifier", "group", "uncertainty", "unused")
MAX_CLASSES, FEWEST_GROUPS = 100, 10
_NEARLY_ALL, _FEW_CLASSES, _FEW_GRADES = 0.9, 20, 10


class Columns:
    """A table, examined. Each fact is worked out once, so the frame must not change afterwards."""

    def __init__(self, frame: pd.DataFrame, roles: Mapping[str, str] | None = None) -> None:
        if not isinstance(frame, pd.DataFrame):
            raise InputError("The table must be a DataFrame, such as read_table(path).frame.")
        if not all(isinstance(name, str) for name in frame.columns):
            frame = frame.rename(columns=str)
        if len(twice := frame.columns[frame.columns.duplicated()]):
            raise InputError(f"Two columns are called {quoted(twice[0])}. Rename one.")
        if not isinstance(roles or {}, Mapping):
            raise InputError('roles must be a dict, such as {"age": "category"}.')
        self.frame, self.names = frame.infer_objects(), list(frame.columns)
        self.given = {str(name): role for name, role in (roles or {}).items()}
        self.require(*self.given)
        for name, role in self.given.items():
            check_choice(f"The role of {quoted(name)}", role, ROLES)
        self._kinds = {name: dtype.kind for name, dtype in self.frame.dtypes.items()}
        self._classes: dict[str, pd.Categorical] = {}

    def require(self, *wanted: str) -> None:
        if missing := [name for name in wanted if name not in self.frame.columns]:
            raise InputError(
                f"The table has no column called {quoted(missing[0])}. "
                f"It has {listed([quoted(name) for name in self.names])}."
            )

    @cached_property
    def row_numbers(self) -> np.ndarray:
        """From 1. Rows that were dropped from a numbered table leave their numbers unused."""
        index = self.frame.index
        counts_rows = index.dtype.kind in "iu" and index.name is None
        return 1 + (index.to_numpy() if counts_rows else np.arange(len(index)))

    @cached_property
    def n_known(self) -> dict[str, int]:
        return self.frame.count().to_dict()

    @cached_property
    def n_distinct(self) -> dict[str, int]:
        return self.frame.nunique().to_dict()

    @cached_property
    def numeric(self) -> list[str]:
        """The columns that hold at least one number, whatever their role."""
        return [name for name in self.names if self._kinds[name] in "iuf" and self.n_known[name]]

    @cached_property
    def text(self) -> list[str]:
        return [n for n in self.names if self._kinds[n] not in "iufcmM" and self.n_known[n]]

    @cached_property
    def dates(self) -> list[str]:
        return [name for name in self.names if self._kinds[name] == "M" and self.n_known[name]]

    @cached_property
    def roles(self) -> dict[str, str]:
        """Each column's role: as given, or else guessed from its name and its values."""
        guessed = dict.fromkeys(self.names, "unused") | dict.fromkeys(self.dates, "time")
        for name in self.text:
            mostly_distinct = 2 * self.n_distinct[name] > len(self.frame)
            guessed[name] = "identifier" if mostly_distinct else "category"
        guessed |= self._numeric_roles()
        for name in self.repeated:
            if names.SUBJECT.fullmatch(name) or names.IDENTIFIER.fullmatch(name):
                guessed[name] = "group"
        if len(self.numeric) > 1 and not self.dates:
            free = [n for n in self.numeric if guessed[n] != "uncertainty" and n not in self.given]
            guessed |= dict.fromkeys(self._times_among(free)[:1], "time")
        return guessed | self.given

    def _times_among(self, numeric: list[str]) -> list[str]:
        """The columns of numbers that may tell the time, the likeliest first."""
        large = self.frame[numeric].min() > 1e8
        epochs = [n for n in large.index[large] if from_epoch(self.frame[n]).dtype.kind == "M"]
        named = filter(names.TIME.fullmatch, numeric)
        distinct = [n for n in named if self.n_distinct[n] > _NEARLY_ALL * self.n_known[n]]
        return [*filter(names_a_time, epochs), *distinct, *epochs]

    def with_role(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    @cached_property
    def measured(self) -> list[str]:
        """The columns of numbers that measure something. A time in numbers is one of them."""
        numeric = set(self.numeric)
        return [name for name in self.with_role("number", "time") if name in numeric]

    @cached_property
    def repeated(self) -> list[str]:
        """The columns that could say which rows belong together, such as a patient's visits."""
        floats = self.frame.select_dtypes("floating")
        fractional = {name for name, column in floats.items() if (column % 1 > 0).any()}
        return [
            name
            for name in [*self.text, *self.numeric]
            if name not in fractional
            and FEWEST_GROUPS <= self.n_distinct[name] <= _NEARLY_ALL * self.n_known[name]
        ]

    @cached_property
    def time(self) -> str | None:
        return self._first("time")

    @cached_property
    def group(self) -> str | None:
        return self._first("group")

    def _first(self, role: str) -> str | None:
        """A column that was given this role comes before any that was guessed to have it."""
        return min(self.with_role(role), key=lambda name: name not in self.given, default=None)

    @cached_property
    def identifiers(self) -> list[str]:
        """The columns by which a reader knows a row, to be shown beside its results."""
        numeric = set(self.numeric)
        return [
            name
            for name in self.names
            if names.IDENTIFIER.fullmatch(name)
            or self.roles[name] in ("identifier", "group")
            or (name not in numeric and self.n_distinct[name] >= _NEARLY_ALL * len(self.frame))
        ]

    @cached_property
    def target(self) -> str:
        """The number to predict: the column called y or the like, or else the last measured one."""
        candidates = [n for n in self.measured if n != self.time] or self.measured or self.numeric
        if not candidates:
            raise InputError(
                "The table has no column of numbers. Check the separator and the decimal mark."
            )
        stated = [name for name in candidates if name in self.pairing.stated]
        last = stated[-1] if stated and len(self.pairing.stated) > 1 else candidates[-1]
        return next(filter(names.TARGET.fullmatch, candidates), last)

    def inputs(self, *targets: str, categories: bool = True) -> list[str]:
        """The columns to predict from: measured ones and categories, unless they say nothing."""
        usable = [*self.measured, *(self.with_role("category") if categories else ())]
        usable = [name for name in usable if name not in targets]
        return [name for name in usable if not self._poverty(name)] or usable

    def why_unused(self, name: str, *, categories: bool = True) -> str:
        """Why a fit that does not use this column leaves it out, as a short phrase."""
        role = self.roles[name]
        if role == "category" and not categories:
            return "this method takes no categories"
        if role in ("identifier", "group", "uncertainty"):
            return f"taken for {'a' if role == 'group' else 'an'} {role}"
        if name in self.dates:
            return "dates are not inputs"
        return self._poverty(name) or "not chosen"

    @cached_property
    def class_columns(self) -> list[str]:
        """The columns that could hold classes, the likeliest first."""
        counts, most = self.n_distinct, min(MAX_CLASSES, max(2, len(self.frame) // 2))

        def likelihood(name: str) -> tuple[bool, ...]:
            named, is_text = bool(names.CLASS.fullmatch(name)), self._kinds[name] not in "iufM"
            last, pair = name == self.names[-1], counts[name] == 2
            # A number with many values, such as an age, never outranks a few words.
            few = pair or counts[name] <= (_FEW_CLASSES if is_text else _FEW_GRADES if last else 0)
            return named, counts[name] > 1, few, last, is_text, pair

        return sorted((n for n in self.names if 1 <= counts[n] <= most), key=likelihood)[::-1]

    @cached_property
    def labels(self) -> list[str]:
        """Those of them that clearly do: text with a few values, or any column with two."""
        likely = filter(self.holds_classes, self.class_columns)
        return [name for name in likely if 2 <= self.n_distinct[name] <= _FEW_CLASSES]

    def holds_classes(self, name: str) -> bool:
        """Whether the column is more likely to hold classes than a quantity."""
        return self.n_distinct[name] == 2 or name in self.text

    def classes(self, name: str) -> pd.Categorical:
        """Each row's value as text. The categories are in order of size, the largest first."""
        if name not in self._classes:
            text = as_text(self.frame[name])
            by_size = text.value_counts().sort_index().sort_values(ascending=False, kind="stable")
            self._classes[name] = pd.Categorical(text, list(by_size.index))
        return self._classes[name]

    @cached_property
    def pairing(self) -> Pairing:
        """Which columns hold uncertainties, of which variables, and how they state them."""
        numbering = set(self._numbering)
        return paired(self.frame, [n for n in self.numeric if n not in numbering], self.given)

    @cached_property
    def _numbering(self) -> list[str]:
        """The columns of numbers that only name or count the rows."""
        free = (n for n in self.numeric if self.given.get(n, "identifier") == "identifier")
        return [n for n in free if names.IDENTIFIER.fullmatch(n) or self._is_row_index(n)]

    def _is_row_index(self, name: str) -> bool:
        """pandas and R write theirs with no name. With no header at all, it must count by ones."""
        if not names.ROW_INDEX.fullmatch(name):
            return False
        column = self.frame[name]
        if "column 2" in self.names:
            return bool((column.diff().iloc[1:] == 1).all())
        return bool(column.is_unique and (column % 1 == 0).all())

    def _numeric_roles(self) -> dict[str, str]:
        """Names mark identifiers and uncertainties, as long as two other columns remain."""
        marked = {"identifier": self._numbering, "uncertainty": self.pairing.columns}
        roles = dict.fromkeys(self.numeric, "number")
        for role, found in marked.items():
            trial = roles | {name: role for name in found if roles[name] == "number"}
            if list(trial.values()).count("number") >= 2:
                roles = trial
        return roles

    def _poverty(self, name: str) -> str:
        if not self.n_known[name]:
            return "empty"
        if self.n_distinct[name] == 1 and self.n_known[name] == len(self.frame):
            return "constant"
        return "mostly gaps" if 2 * self.n_known[name] < len(self.frame) else ""


def as_text(column: pd.Series) -> pd.Series:
    """Values as names, with gaps kept. 1 and 1.0 are one name, as files differ in that."""
    codes, values = pd.factorize(column)
    spelt = np.array([*map(name_of, values), None], object)
    return pd.Series(spelt[codes], column.index, "str")


def name_of(value: object) -> str:
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)
