"""Which columns of a table hold uncertainties, whose they are, and how they are stated."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
import pandas as pd

from regcore.data import names
from regcore.data.names import ErrorName

CONVENTIONS = {
    "sd": "1σ, absolute",
    "2sd": "2σ, absolute",
    "95": "95% limits, ±1.96σ",
    "percent": "1σ, per cent",
    "2percent": "2σ, per cent",
    "fraction": "1σ, as a fraction",
    "2fraction": "2σ, as a fraction",
    "variance": "variance, σ²",
    "weight": "weight, 1/σ²",
}
RELATIVE = frozenset({"percent", "2percent", "fraction", "2fraction"})
ABSOLUTE = frozenset({"sd", "2sd", "95"})
_BARE = ErrorName("", "", "", clear=True)


@dataclass(frozen=True)
class Stated:
    """The column that holds a variable's uncertainty."""

    column: str
    by_name: bool  # or else by where it stands


@dataclass(frozen=True)
class Pairing:
    """A table's uncertainties. A variable may have several; `stated` holds the first."""

    stated: dict[str, Stated] = field(default_factory=dict)  # by variable, in the table's order
    correlation: str | None = None  # or covariance, of the first two variables' errors
    columns: list[str] = field(default_factory=list)  # all that hold either
    readings: dict[str, ErrorName] = field(default_factory=dict)  # of their names
    oversized: frozenset[str] = frozenset()  # as they stand, beyond their variable's whole range

    def stated_as(self, column: str, variable: str) -> str:
        """The key in `CONVENTIONS` that a column's name suggests."""
        how, scale = self._worded_as(column, variable), self._scale(column, variable)
        if scale and scale.relative:
            return "2fraction" if how.startswith(("2", "95")) else "fraction"
        return how

    def factor(self, column: str, variable: str) -> float:
        """What a column's name says that its values are to be multiplied by."""
        scale = self._scale(column, variable)
        return scale.factor if scale else 1.0

    def _worded_as(self, column: str, variable: str) -> str:
        reading = self.readings.get(column) or next(names.error_readings(column), _BARE)
        return reading.stated_as(variable)

    def _scale(self, column: str, variable: str) -> names.Scale | None:
        """'2σ (ppm)' may well be absolute, so it takes the values to show that it is not."""
        scale, how = names.scale_of(column), self._worded_as(column, variable)
        if not scale or names.scale_of(variable):
            return None
        shown = column in self.oversized if how in ABSOLUTE else how in RELATIVE and scale.relative
        return scale if scale.certain or shown else None

    def unit_of(self, column: str) -> str:
        """The unit in an uncertainty's name. In 'u(T)' the brackets hold none."""
        way = self.readings.get(column)
        whole = way and way.head + way.subject + way.tail == column
        return "" if whole else names.unit_of(column)


def paired(frame: pd.DataFrame, numeric: list[str], given: Mapping[str, str]) -> Pairing:
    """Pair the columns `numeric` by name, or else by place. Roles that are `given` prevail."""
    forced = [name for name in numeric if given.get(name) == "uncertainty"]
    free = [name for name in numeric if given.get(name, "uncertainty") == "uncertainty"]
    unnamed = not forced and free == numeric and all(map(names.UNNAMED.fullmatch, numeric))
    if unnamed:
        return _by_values(frame, numeric)

    readings, owners = _by_name(frame, numeric, free, forced)
    subjects = set(owners.values())
    correlations = [
        name
        for name in free
        if (readings or forced) and name not in readings and name not in subjects
        if _is_correlation(frame[name]) or is_covariance(name)
    ]
    readings |= {name: _BARE for name in forced if name not in (*readings, *correlations)}
    variables = [
        name
        for name in numeric
        if name not in readings and name not in correlations
        if given.get(name, "number") in ("number", "time")
    ]
    stated: dict[str, Stated] = {}
    for column in sorted(owners, key=lambda name: name not in forced):
        stated.setdefault(owners[column], Stated(column, by_name=True))
    loose = {name: reading for name, reading in readings.items() if name not in owners}
    for column, variable in _by_place(numeric, variables, loose).items():
        if column in forced and (variable is None or variable in stated):
            variable = next((name for name in variables if name not in stated), None)
        if variable:
            stated.setdefault(variable, Stated(column, by_name=False))
    in_order = {name: stated[name] for name in variables if name in stated}
    oversized = frozenset(
        each.column
        for name, each in in_order.items()
        if frame[each.column].median() > frame[name].max() - frame[name].min() > 0
    )
    correlation = min(correlations, key=is_covariance, default=None)
    return Pairing(in_order, correlation, [*readings, *correlations], readings, oversized)


def is_covariance(column: str) -> bool:
    return bool(names.COVARIANCE.fullmatch(column))


def has_third_ratio(frame: pd.DataFrame, variables: list[str]) -> bool:
    """Whether the third variable only divides the first two, as in a table of isotope ratios."""
    if len(variables) != 3:
        return False
    a, b, c = (frame[name].astype(float) for name in variables)
    return any((ratio / c - 1).abs().median() < 0.01 for ratio in (a / b, b / a))


def _is_correlation(column: pd.Series) -> bool:
    """A few values beyond ±1 are slips, unless the name is R, which may be anything."""
    name = str(column.name)
    if not names.CORRELATION.fullmatch(name):
        return False
    return bool((column.abs() > 1).mean() <= (0 if name.lower() == "r" else 0.25))


def _by_name(
    frame: pd.DataFrame, numeric: list[str], free: list[str], forced: list[str]
) -> tuple[dict[str, ErrorName], dict[str, str]]:
    """How each uncertainty's name is read, and the variable of each that names one."""
    spelt: dict[str, list[str]] = defaultdict(list)
    for name in numeric:
        bare = names.without_unit(name)
        for key in {names.squashed(text) for text in (name, bare, bare.split(" ")[0])}:
            spelt[key.lower()].append(name)
    before = dict(zip(numeric[1:], numeric, strict=False))

    def owner(column: str, subject: str) -> str | None:
        key, neighbour = names.squashed(subject), before.get(column)
        found = [name for name in spelt.get(key.lower(), ()) if not _speaks_of(name, column, key)]
        # T is not t, unless the table has only one of them.
        found = [name for name in found if names.squashed(name).startswith(key)] or found
        found = [name for name in found if names.squashed(name) == key] or found
        if neighbour in found or (not found and re.split(r"[ _./]", neighbour or "")[0] == subject):
            return neighbour
        return next(iter(found), None)

    found: dict[str, tuple[ErrorName, str | None]] = {}
    for column in free:
        ways = list(names.error_readings(column))
        named = [(way, owner(column, way.subject)) for way in ways if way.subject]
        options = [pair for pair in named if pair[1]]
        options += [(way, None) for way, _ in named if way.subject.lower() in ("x", "y", "z")]
        options += [(way, None) for way in ways if not way.subject]
        options += [(way, None) for way, _ in named if way.clear and way.set_apart]
        if options:
            found[column] = options[0]

    def anchored(column: str) -> bool:
        way, variable = found[column]
        return bool(variable) or way.subject.lower() in ("", "x", "y", "z")

    # 'T_err' after 'Temperature' counts only if the table goes on in that way.
    following = [c for c in found if not anchored(c) and before.get(c, c) not in found]
    plausible = [c for c in found if anchored(c) or (c in following and len(following) > 1)]
    styles = Counter(found[column][0].style for column in plausible)

    def believed(column: str) -> bool:
        way, variable = found[column]
        alone = way.convincing and (way.clear or bool(variable))
        # A few negative values are slips, but many are differences.
        unsigned = way.clear or (frame[column] < 0).mean() < 0.1
        return (alone or styles[way.style] > 1) and unsigned

    kept = {*filter(believed, plausible), *forced}
    readings = {column: way for column, (way, _) in found.items() if column in kept}
    owners = {c: variable for c in readings if (variable := found[c][1]) and variable not in kept}
    return readings, owners


def _speaks_of(name: str, column: str, subject: str) -> bool:
    """Whether `name` is this column, or another uncertainty of its subject, such as 'x 2s'."""
    ways = names.error_readings(name)
    return name == column or any(names.squashed(way.subject) == subject for way in ways)


def _by_place(
    numeric: list[str], variables: list[str], loose: Mapping[str, ErrorName]
) -> dict[str, str | None]:
    """A column belongs to the variable before it; in 'a, b, ±, ±', each to one in turn."""
    places: dict[str, str | None] = {}
    passed: list[str] = []
    known = set(variables)
    for is_loose, group in groupby(numeric, loose.__contains__):
        run = list(group)
        if not is_loose:
            passed = [name for name in run if name in known]
            continue
        alike = len({loose[name].words for name in run}) == 1
        in_turn = alike and len(run) <= len(passed)
        if in_turn:
            places.update(zip(run, passed[-len(run) :], strict=True))
        else:
            places.update(dict.fromkeys(run, passed[-1] if passed else None))
    return places


def _by_values(frame: pd.DataFrame, numeric: list[str]) -> Pairing:
    """A file with no header, if its values look like x, its error, y, its error and perhaps ρ."""
    if len(numeric) not in (4, 5):
        return Pairing()
    table, correlation = frame[numeric].astype(float), next(iter(numeric[4:]), None)
    if correlation and table[correlation].abs().max() > 1:
        return Pairing()
    a, b, c, d = numeric[:4]
    for layout in ({a: b, c: d}, {a: c, b: d}):
        values, errors = table[list(layout)], table[list(layout.values())]
        typical = errors.median().to_numpy()
        small = typical < np.maximum(values.std() / 2, values.abs().median() / 20).to_numpy()
        if small.all() and (errors.min() >= 0).all() and abs(values.corr().iloc[0, 1]) > 0.5:
            stated = {name: Stated(column, by_name=False) for name, column in layout.items()}
            return Pairing(stated, correlation, [*errors.columns, *numeric[4:]])
    return Pairing()
