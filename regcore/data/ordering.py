"""Whether rows are split by time or by group, when a table has both."""

import numpy as np
import pandas as pd

from regcore.data.design import N_FOLDS
from regcore.data.roles import Columns
from regcore.tables.table import quoted

_MOST_LOST = 0.25  # of a fold's training rows


def groups_recur(columns: Columns, time: str | bool, group: str) -> bool:
    """Whether a split by time could keep groups on one side only by losing much of its past."""
    frame = columns.frame
    known = frame[group].notna()
    if isinstance(time, str):
        known &= frame[time].notna()
    codes = pd.factorize(frame[group][known])[0]
    if isinstance(time, str):
        codes = codes[frame[time][known].argsort(kind="stable").to_numpy()]
    later = np.array_split(np.arange(len(codes) // 2, len(codes)), N_FOLDS)
    return any(
        np.isin(codes[: test[0]], codes[test]).sum() > _MOST_LOST * test[0]
        for test in later
        if len(test)
    )


def about_order(time: str | bool, group: str | bool, clock: str | None, whole: bool) -> list[str]:
    """What the scores are of. `clock` is the table's time, and `whole` if groups are kept so."""
    if not isinstance(group, str):
        return []
    one = quoted(group)
    if time and whole:
        return [f"No fit trains on earlier rows of a {one} that it is tested on."]
    if time:
        return [f"Rows go by time, so those of one {one} may be on both sides of a split."]
    if not clock:
        return []
    return [
        f"Rows go by {one} and not by time, so the scores are for a new {one}. To forecast for "
        f"the same ones, put the rows in order of {quoted(clock)}."
    ]
