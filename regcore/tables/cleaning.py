"""From a grid of cells under a header to typed columns: the steps that all formats share."""

from collections.abc import Sequence

import pandas as pd

from regcore.base.errors import InputError
from regcore.tables.choices import Choices
from regcore.tables.clocks import parts_of
from regcore.tables.conversion import convert
from regcore.tables.gaps import doubt_codes
from regcore.tables.summaries import check_last_row, without_summaries
from regcore.tables.table import Table, counted, listed, quoted
from regcore.tables.timestamps import join_clocks

_MANY_COLUMNS = 100
_WITH_ERROR = (
    r"^\s*(?P<value>[-+−]?[\d.,]+(?:[eE][-+]?\d+)?) *(?:±|\+/?-) *"
    r"(?P<error>[\d.,]+(?:[eE][-+]?\d+)?)\s*$"
)


def clean(frame: pd.DataFrame, asked: Choices, table: Table) -> pd.DataFrame:
    """Drop what is not data, name each column and convert it."""
    header = list(frame.columns)
    frame = _without_repeated_header(frame.set_axis(range(len(header)), axis=1), header, table)
    kept = [k for k, name in enumerate(header) if name.strip() or frame[k].notna().any()]
    names = distinct_names([header[k] for k in kept], table)
    frame = _with_errors_apart(frame[kept].set_axis(names, axis=1), asked, table)
    names = list(frame.columns)
    asked.require(dict.fromkeys(names))
    frame = without_summaries(frame, asked, table)
    if frame.empty:
        raise InputError("The file has a header but no rows of data below it.")
    raw = dict(frame.reset_index(drop=True).items())
    del frame  # so that each column's text is released as soon as it is converted
    typed = {name: convert(raw.pop(name), name == names[-1], asked, table) for name in names}
    join_clocks(typed, asked, table)
    doubt_codes(typed, asked, table)
    # Copying joins the columns in one block, without which a wide frame is slow to use.
    frame = pd.DataFrame(typed, copy=len(typed) > _MANY_COLUMNS)
    counts = len(frame) - frame.count()
    if found := [f"{count:,} in {quoted(name)}" for name, count in counts[counts > 0].items()]:
        table._note(f"Cells with no value are gaps: {listed(found)}.")
    if asked.summary_rows is None:
        check_last_row(frame, table)
    return frame


def distinct_names(header: Sequence[str], table: Table) -> list[str]:
    """A name for each column: its own if it has one, and never the same twice."""
    names = [" ".join(name.split()) for name in header]
    taken, result = set(names), dict[str, None]()
    for position, name in enumerate(names, start=1):
        base = chosen = name or f"column {position}"
        copy = 1
        while chosen in result or (chosen != name and chosen in taken):
            copy += 1
            chosen = f"{base} ({copy})"
        if name and chosen != name:
            table._note(f"Another column called {quoted(name)} was renamed {quoted(chosen)}.")
        result[chosen] = None
    return list(result)


def _with_errors_apart(frame: pd.DataFrame, asked: Choices, table: Table) -> pd.DataFrame:
    """Cells such as 0.44 ± 0.02 hold two columns: a value and its uncertainty."""
    for name in [name for name, dtype in frame.dtypes.items() if dtype.kind == "O"]:
        error, top = f"u({name})", frame[name].head(200).dropna().astype("str")
        free = error not in frame and asked.type_of(name) != "text"
        if free and top.str.match(_WITH_ERROR).mean() > 0.5:
            parts = parts_of(frame[name].astype("str"), _WITH_ERROR).replace("", None)
            frame[name] = parts["value"].fillna(frame[name].astype("str"))
            frame.insert(frame.columns.get_loc(name) + 1, error, parts["error"])
            table._note(f"What follows ± in {quoted(name)} became the column {quoted(error)}.")
    return frame


def _without_repeated_header(frame: pd.DataFrame, header: list[str], table: Table) -> pd.DataFrame:
    """Printed reports repeat it on each page, and so do files that were joined end to end."""
    worded = [k for k, name in enumerate(header) if any(map(str.isalpha, name))]
    # In a lone column of words, the name may be one of them.
    lone = len(header) == 1 and pd.to_numeric(frame[0].head(), errors="coerce").isna().all()
    if lone or not worded or any(frame[k].dtype.kind != "O" for k in worded):
        return frame
    rows = frame
    for k in worded:
        rows = rows[rows[k].astype("str").str.strip() == header[k]]
        if rows.empty:
            return frame
    table._note(f"Skipped {counted(len(rows), 'row')} repeating the header.")
    return frame.drop(index=rows.index)
