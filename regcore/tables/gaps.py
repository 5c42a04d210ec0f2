"""Values that stand for no value: words such as NA, and codes such as −999."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np
import pandas as pd

from regcore.tables.cells import PLAIN_GAPS
from regcore.tables.choices import Choices
from regcore.tables.table import Remedy, Table, listed, quoted

# One digit over and over, a round negative number, or the end of a machine's range.
_CODE = re.compile(
    r"-9|-?99+(\.9+)?|-([78])\2\2+|-[1-9]00+|-3276[78]|32767|65535|-?[\d.]+e\+[23]\d"
)


def gap_words(texts: pd.Series, name: str, asked: Choices, table: Table) -> list[str]:
    """Which of a text column's distinct `texts` are gaps."""
    if (codes := asked.codes_of(name)) is not None:
        return [code if isinstance(code, str) else f"{code:.15g}" for code in codes]
    found, earlier = texts[texts.isin(PLAIN_GAPS[1:])].tolist(), asked.earlier(name)
    if earlier is not None:
        return [word for word in found if not earlier.eq(word).any()]
    others = texts[~texts.isin(PLAIN_GAPS)]
    # Among EU and APAC it is North America, but among YES and NO it is a gap.
    if "NA" in found and len(others) and others.str.fullmatch("[A-Z]{2,5}").all():
        rest = [word for word in found if word != "NA"]
        as_gap = Remedy("It marks a gap", {"missing": {name: found}})
        as_label = Remedy("It is a label", {"missing": {name: rest}})
        answers = others.isin(["YES", "TRUE", "MALE"]).any()
        table._doubt(
            f"In {quoted(name)}, “NA” was read as {'a gap' if answers else 'a label'}, "
            f"beside {listed([quoted(other) for other in others[:3]])}.",
            *((as_label, as_gap) if answers else (as_gap, as_label)),
            column=name,
        )
        return found if answers else rest
    return found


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
    rest = values[(values != end) & ~np.isnan(values)].astype(float)
    if len(rest) < 3:
        return False
    distance, low, high = np.abs(rest - end).min(), rest.min(), rest.max()
    lone_negative = end < 0 <= low and len(np.unique(rest)) > 4 and distance > 2 * _step(rest)
    return bool(distance > high - low or lone_negative)


def _step(values: np.ndarray) -> float:
    return float(np.median(np.diff(np.unique(values))))
