"""Rows at the foot of a table that sum up the others."""

import re

import numpy as np
import pandas as pd

from regcore.tables.cells import is_value
from regcore.tables.choices import Choices
from regcore.tables.table import Remedy, Table, counted, listed, quoted
from regcore.tables.workbook import cell_text

# By the pandas method that computes each.
_STATISTICS = {
    "sum": r"(grand |sub-?)?totals?|sum|summe|gesamt|totale|合计|总计",
    "mean": r"average|avg|mean|mittel(wert)?|moyenne|平均值?",
    "median": "median",
    "std": r"s\.?d\.?|st(an)?d(ard)?\.? ?(dev(iation)?\.?)?|stdev|stabw|standardabweichung|标准差",
    "sem": r"s\.?e\.?m?\.?|st(an)?d(ard)?\.? ?err(or)?",
    "var": "var(iance)?",
    "min": r"min(imum)?\.?",
    "max": r"max(imum)?\.?",
    "count": "n|count|anzahl",
}


def without_summaries(frame: pd.DataFrame, asked: Choices, table: Table) -> pd.DataFrame:
    """Drop Total, Mean and such rows at the end, unless those are ordinary values of a column."""
    if (count := asked.summary_rows) is not None:
        table.settings["summary_rows"] = count
        if count:
            table._note(f"As asked, skipped the last {counted(count, 'row')}.")
        return frame.iloc[: max(0, len(frame) - count)]
    found = _summary_block(frame, _labelled_rows(frame, asked))
    if not found:
        return frame
    body, (name, label, _) = frame.iloc[: -len(found)], found[0]
    labels = listed([quoted(label.strip()) for _, label, _ in found])
    skip = Remedy("Skip as a summary", {"summary_rows": len(found)})
    keep = Remedy("Keep as data", {"summary_rows": 0})
    if (body[name] == label).any():
        if found[0][2] == "sum":
            text = f"Several rows are labelled {labels} and were kept. They may sum up other rows."
            table._doubt(text, Remedy("Skip the last", skip.keywords), keep)
        return frame
    known = all(statistic for _, _, statistic in found)
    computed = (
        known
        and len(body) > 3
        and all(
            _agrees(body, frame.iloc[len(body) + k], statistic)
            for k, (_, _, statistic) in enumerate(found)
        )
    )
    text = f"Skipped {counted(len(found), 'summary row')} at the end: {labels}."
    if (known and _holds_values(body[name])) or computed:
        table._note(text)
    elif found[0][2] == "sum" or not known or (len(found) > 1 and len(body) > 3):
        table._doubt(text, keep, skip)
    else:
        if len(body) > 3:
            table._doubt(f"The last row, {labels}, was kept. It may sum up the others.", skip, keep)
        return frame
    table.settings["summary_rows"] = len(found)
    return body


def check_last_row(frame: pd.DataFrame, table: Table) -> None:
    """Ask about a total that has no label."""
    numbers = frame.select_dtypes("number")
    if len(frame) > 4 and numbers.shape[1]:
        last = numbers.iloc[-1].to_numpy(float)
        sums = np.isclose(numbers.sum().to_numpy(float), 2 * last, rtol=1e-6, atol=0)
        if (sums & (np.abs(last) > 1)).any() and (sums | np.isnan(last)).all():
            skipped = table.settings.get("summary_rows", 0)
            table._doubt(
                "The last row is the sum of the others, and was kept.",
                Remedy("Skip as a summary", {"summary_rows": skipped + 1}),
                Remedy("Keep as data", {"summary_rows": skipped}),
            )


def _labelled_rows(frame: pd.DataFrame, asked: Choices) -> list[tuple[str, str, str]]:
    """The column, label and statistic (if any) of each of the last rows that starts with words."""
    found: list[tuple[str, str, str]] = []
    while len(found) < min(len(frame) - 1, len(_STATISTICS)):
        row = frame.iloc[-1 - len(found)].dropna()
        if row.empty or not isinstance(label := row.iloc[0], str):
            break
        name, word = row.index[0], label.strip(" :")
        named = (key for key, words in _STATISTICS.items() if re.fullmatch(words, word, re.I))
        earlier = asked.earlier(name)
        if is_value(word) or (earlier is not None and earlier.eq(label).any()):
            break
        if any(label == other for _, other, _ in found):
            break
        found.insert(0, (name, label, next(named, "")))
    return found


def _summary_block(
    frame: pd.DataFrame, rows: list[tuple[str, str, str]]
) -> list[tuple[str, str, str]]:
    """The last rows that name a statistic. Under a true mean or total, so does any, as %RSD."""
    for k, (name, label, statistic) in enumerate(rows):
        if all(named for _, _, named in rows[k:]):
            return rows[k:]
        body = frame.iloc[: k - len(rows)]
        opens = statistic in ("mean", "sum") and len(body) > 3 and not body[name].eq(label).any()
        if opens and (_holds_values(body[name]) or _agrees(body, frame.iloc[len(body)], statistic)):
            return rows[k:]
    return []


def _holds_values(column: pd.Series) -> bool:
    """Whether a word would be out of place under these cells."""
    above = column.dropna().tail(20)
    return above.empty or 2 * sum(is_value(cell_text(cell)) for cell in above) > len(above)


def _agrees(body: pd.DataFrame, row: pd.Series, statistic: str) -> bool:
    """Whether most of the row's numbers are that statistic of their columns, allowing rounding."""
    numbers = body.select_dtypes("number")
    given = row[numbers.columns].astype(float).dropna()
    if given.empty:
        return False
    return bool(np.isclose(given, getattr(numbers[given.index], statistic)(), 0.01).mean() > 0.5)
