"""What a table holds, column by column."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regcore.data.roles import Columns

_BINS = 16


def describe_columns(table: Columns, names: Sequence[str]) -> pd.DataFrame:
    """A row for each of these columns: its gaps, its range or commonest values, and a histogram."""
    described = [_described(table.frame[name]) for name in names]
    return pd.DataFrame(described, pd.Index(names), ["gaps", "values", "distribution"])


def _described(column: pd.Series) -> tuple[int, str, list[int]]:
    known = column.dropna()
    gaps = len(column) - len(known)
    if known.empty:
        return gaps, "", []
    if column.dtype.kind not in "iufM":
        counts = known.value_counts()
        examples = ", ".join(str(value)[:20] for value in counts.index[:3])
        return gaps, f"{len(counts):,} distinct: {examples}", counts.iloc[:_BINS].tolist()
    low, high = known.min(), known.max()
    share = (known - low) / (high - low) if high > low else np.zeros(len(known))
    histogram = np.histogram(share, _BINS, (0, 1))[0].tolist()
    if column.dtype.kind == "M":
        form = "%Y-%m-%d" if (known == known.dt.normalize()).all() else "%Y-%m-%d %H:%M"
        zone = f" ({low.tz})" if low.tz else ""
        return gaps, f"{low:{form}} to {high:{form}}{zone}", histogram
    return gaps, f"{low:.10g} to {high:.10g}", histogram
