"""What a table holds, column by column."""

import numpy as np
import pandas as pd

from regcore.data.roles import Columns

_BINS = 16


def describe_columns(table: Columns) -> pd.DataFrame:
    """One row per column: its role, type, gaps, range or commonest values, and a histogram."""
    return pd.DataFrame(
        [(name, table.roles[name], *_described(column)) for name, column in table.frame.items()],
        columns=["column", "role", "type", "gaps", "values", "distribution"],
    )


def _described(column: pd.Series) -> tuple[str, int, str, list[int]]:
    known = column.dropna()
    gaps = len(column) - len(known)
    if known.empty:
        return "empty", gaps, "", []
    if column.dtype.kind not in "iufM":
        counts = known.value_counts()
        examples = ", ".join(str(value)[:20] for value in counts.index[:3])
        return "text", gaps, f"{len(counts):,} distinct: {examples}", counts.iloc[:_BINS].tolist()
    low, high = known.min(), known.max()
    share = (known - low) / (high - low) if high > low else np.zeros(len(known))
    histogram = np.histogram(share, _BINS, (0, 1))[0].tolist()
    if column.dtype.kind == "M":
        return "date", gaps, f"{low:%Y-%m-%d} to {high:%Y-%m-%d}", histogram
    return "number", gaps, f"{low:.10g} to {high:.10g}", histogram
