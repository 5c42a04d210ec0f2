"""Results as CSV that a spreadsheet opens safely."""

import codecs

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_FORMULA = r" *[-=+@\t\r]"
_SIGNED_NUMBER = r"[-+][0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?"


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs; text that would run as a formula gets an apostrophe."""
    header = ",".join(_cells(pd.Series(frame.columns, dtype=object)).to_pylist())
    # Arrow writes floats several times as fast as pandas, but its own CSV would quote every word.
    rows = pc.binary_join_element_wise(*(_cells(column) for _, column in frame.items()), ",")
    lines = [header, *(row or '""' for row in rows.to_pylist()), ""]
    return codecs.BOM_UTF8 + "\n".join(lines).encode()


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind == "f":
        numbers = pa.array(column, from_pandas=True)
        text = numbers.cast(pa.string())
        whole = pc.ascii_is_decimal(pc.ascii_ltrim(text, "-"))
        return pc.binary_join_element_wise(text, pc.if_else(whole, ".0", ""), "").fill_null("")
    cells = column.astype("str").fillna("")
    if column.dtype.kind not in "iubM":
        runs = cells.str.match(_FORMULA) & ~cells.str.fullmatch(_SIGNED_NUMBER)
        cells = cells.mask(runs, "'" + cells)
        cells = cells.mask(cells.str.contains('[,"\r\n]'), '"' + cells.str.replace('"', '""') + '"')
    return pa.array(cells).cast(pa.string())
