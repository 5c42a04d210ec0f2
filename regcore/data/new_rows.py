"""Lining a second table up with the columns of a fit, and results with the rows of a table."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regcore.base.errors import InputError
from regcore.base.validation import check_magnitude
from regcore.data.encoding import BLANK
from regcore.data.roles import Columns, as_text
from regcore.tables.choices import folded
from regcore.tables.table import listed, quoted


def matching_columns(
    frame: pd.DataFrame, inputs: Sequence[str], text: Collection[str] = ()
) -> pd.DataFrame:
    """The columns `inputs`, whatever their order or case. All but those in `text` hold numbers."""
    frame = Columns(frame).frame
    found = {name: _namesake(name, frame.columns) for name in inputs}
    if missing := [quoted(name) for name in inputs if found[name] is None]:
        raise InputError(
            f"The new rows have no column called {listed(missing)}. "
            f"They have {listed([quoted(name) for name in frame.columns])}."
        )
    matched = frame[list(found.values())].set_axis(list(found), axis=1)
    numbers = matched[[name for name in inputs if name not in text]]
    wordy = [name for name in numbers.select_dtypes(exclude="number") if numbers[name].count()]
    if wordy:
        raise InputError(
            f"In the new rows, there are no numbers under {listed([quoted(n) for n in wordy])}."
        )
    values = numbers.to_numpy(float, na_value=np.nan)
    check_magnitude(np.where(np.isinf(values), np.nan, values))
    return matched


def as_levels(column: pd.Series, levels: Sequence[str]) -> pd.Series:
    """A category's values as training spelt them, where they are the same number (1.0 and 01)."""
    values = pd.Series(levels, pd.to_numeric(pd.Index(levels), errors="coerce"))
    worded, spelt = values[values.index.isna()], values[values.index.notna()]
    if not column.count():
        return column
    if column.dtype.kind not in "iuf":
        text = as_text(column)
        unknown = pd.to_numeric(text.mask(text.isin(levels)), errors="coerce")
        respelt = unknown.map(spelt[~spelt.index.duplicated(keep=False)])
        return text.where(respelt.isna().to_numpy(), respelt.to_numpy(object))
    clash = spelt[spelt.index.duplicated(keep=False) & spelt.index.isin(column)]
    if len(clash) or (column.isna().any() and set(worded) - {BLANK}):
        lost = f"{listed([*map(quoted, clash)])} look alike" if len(clash) else "words became gaps"
        raise InputError(
            f"In the new rows, {quoted(column.name)} was read as numbers, so {lost}. In training "
            "it held text. Read them with read_table(path, like=the_training_table)."
        )
    return column.map(spelt[~spelt.index.duplicated()]).astype(object).fillna(column)


def with_predictions(
    frame: pd.DataFrame, index: pd.Index, predictions: Mapping[str, ArrayLike]
) -> pd.DataFrame:
    """`frame` with the predictions for the rows `index` in front, under names that it lacks."""
    columns = {}
    for name, values in predictions.items():
        while name in frame.columns:
            name += " (new)"
        columns[name] = values
    return pd.concat([pd.DataFrame(columns, index=index).reindex(frame.index), frame], axis=1)


def with_identifiers(results: pd.DataFrame, source: Columns) -> pd.DataFrame:
    """`results`, whose first column numbers rows of `source` from 1, with their names beside it."""
    names = [name for name in source.identifiers if name not in results.columns[1:]]
    rows = results.iloc[:, 0].astype("Int64").fillna(0).to_numpy(int) - 1
    identifiers = source.frame[names].convert_dtypes().reindex(rows).set_axis(results.index)
    return pd.concat([results.iloc[:, :1], identifiers, results.iloc[:, 1:]], axis=1)


def _namesake(name: str, columns: pd.Index) -> str | None:
    if name in columns:
        return name
    alike = [other for other in columns if folded(other) == folded(name)]
    if len(alike) > 1:
        raise InputError(
            f"In the new rows, {listed([quoted(other) for other in alike])} could each be "
            f"{quoted(name)}. Give one of them exactly that name."
        )
    return alike[0] if alike else None
