"""Results as CSV that a spreadsheet opens safely."""

import re

import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SIGNED_NUMBER = re.compile(r"[-+][0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?")


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs; text that would run as a formula gets an apostrophe."""
    safe = frame.set_axis([_as_text(name) for name in frame.columns], axis=1)
    for position, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "iufbM":
            safe.isetitem(position, frame.iloc[:, position].astype(object).map(_as_text))
    return safe.to_csv(index=False).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return (
        f"'{cell}"
        if isinstance(cell, str)
        and cell.lstrip(" ").startswith(_FORMULA_STARTS)
        and not _SIGNED_NUMBER.fullmatch(cell)
        else cell
    )
