"""Values that stand for no value: words such as NA, and codes such as −999."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from regcore.tables.cells import PLAIN_GAPS
from regcore.tables.choices import Choices
from regcore.tables.table import Remedy, Table, listed, quoted

# Minus one, one digit over and over, a round negative number, or the end of a machine's range.
_CODE = re.compile(
    r"-[19]|-?99+(\.9+)?|-([78])\2\2+|-[1-9]00+|-3276[78]|32767|65535|-?[\d.]+e\+[23]\d"
)


def gap_words(column: pd.Series, name: str, asked: Choices, table: Table) -> list[str]:
    """The words that mark a gap in a column of text."""
    if (codes := asked.codes_of(name)) is not None:
        return [code if isinstance(code, str) else f"{code:.15g}" for code in codes]
    found, earlier = column[column.isin(PLAIN_GAPS[1:])].unique().tolist(), asked.earlier(name)
    if earlier is not None:
        return [word for word in found if not earlier.eq(word).any()]
    if "NA" not in found:
        return found
    others = column[~column.isin(PLAIN_GAPS)].drop_duplicates()
    coded = others.str.fullmatch("[A-Z]{2,5}") & ~others.isin(
        ["YES", "NO", "TRUE", "FALSE", "MALE"]
    )
    if others.empty or not (coded.any() or column.eq("NA").mean() > 0.2):
        return found
    # Among EU and APAC it is North America.
    rest, is_label = [word for word in found if word != "NA"], coded.mean() >= 0.5
    as_gap = Remedy("It marks a gap", {"missing": {name: found}})
    as_label = Remedy("It is a label", {"missing": {name: rest}})
    table._doubt(
        f"In {quoted(name)}, “NA” was read as {'a label' if is_label else 'a gap'}, "
        f"beside {listed([quoted(other) for other in others.iloc[:3]])}.",
        *((as_gap, as_label) if is_label else (as_label, as_gap)),
        column=name,
    )
    return rest if is_label else found


def doubt_codes(columns: Mapping[str, pd.Series], asked: Choices, table: Table) -> None:
    """Ask about each extreme value that looks like a code and lies apart from the rest."""
    suspects = defaultdict(list)
    for name, column in columns.items():
        if column.dtype.kind in "iuf" and len(column) > 4 and asked.codes_of(name) is None:
            values = column.to_numpy()
            for end in (np.fmin.reduce(values), np.fmax.reduce(values)):
                if _CODE.fullmatch(code := f"{end:.15g}") and _lies_apart(values, float(end)):
                    suspects[code].append(name)
    for code, names in suspects.items():
        table._doubt(
            f"{code} in {listed([quoted(name) for name in names])} was read as a measurement, but "
            "it lies far from the rest and may be a code for a missing value.",
            Remedy(f"{code} is a gap", {"missing": {name: [code] for name in names}}),
            Remedy("It is a measurement", {"missing": {name: [] for name in names}}),
            column=names[0] if len(names) == 1 else "",
        )


def _lies_apart(values: np.ndarray, end: float) -> bool:
    rest = values[(values != end) & ~np.isnan(values)]
    if len(rest) < 3:
        return False
    low, high = float(rest.min()), float(rest.max())
    distance = max(low - end, end - high)
    lone_negative = end < 0 <= low and len(np.unique(rest)) > 4 and distance > 2 * _step(rest)
    return bool(lone_negative or (distance > high - low and end != -1))


def _step(values: np.ndarray) -> float:
    return float(np.median(np.diff(np.unique(values))))
