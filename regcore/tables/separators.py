"""Splitting text into cells, and guessing what separates them."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from regcore.base.errors import InputError
from regcore.tables.cells import is_value
from regcore.tables.rows import SAMPLE_ROWS, Row, usual_width
from regcore.tables.table import MAX_COLUMNS, check_size

SPACES, ALIGNED, ONE_COLUMN = " ", "aligned", "none"
SEPARATOR_NAMES = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "vertical bars",
    ALIGNED: "runs of spaces or tabs",
    SPACES: "spaces",
    ",": "commas",
    ONE_COLUMN: "nothing (one column)",
}
_BLANKS = (ALIGNED, SPACES)
_UNUSED = "\x1f"


def delimiter_of(separator: str) -> str:
    """The one character between the cells of `normalised` lines."""
    return {ONE_COLUMN: _UNUSED, ALIGNED: "\t"}.get(separator, separator)


def normalised(lines: bytes, separator: str) -> bytes:
    """The same lines with each run of blanks that separates cells cut to one character."""
    if separator not in (SPACES, ALIGNED):
        return lines
    # On arrays, as a regular expression takes several times as long as parsing the numbers.
    text = np.frombuffer(b"\n" + lines + b"\n", np.uint8).copy()
    blank = (text == ord(" ")) | (text == ord("\t"))
    repeated = np.r_[False, blank[1:] & blank[:-1]]
    starts_run = blank if separator == SPACES else np.r_[repeated[1:], False]
    text += starts_run * (np.uint8(ord(delimiter_of(separator))) - text)
    text = text.compress(~repeated)
    ends = np.flatnonzero(text == ord("\n"))
    edges = np.r_[ends[:-1] + 1, ends[1:] - 1]
    edges = edges[np.isin(text[edges], (ord(" "), ord("\t")))]
    return (np.delete(text, edges) if len(edges) else text)[1:-1].tobytes()


def split_rows(
    lines: Iterable[str], delimiter: str, first_line: int = 1, other_than: int | None = None
) -> Iterator[Row]:
    """The rows that are not empty or, given `other_than`, that have another number of cells."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for record in reader:
            if len(record) != other_than:
                cells = [cell.strip() for cell in record]
                if other_than or any(cells):
                    yield Row(line, cells)
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"Line {line} has an enormous cell or a quotation mark that is never closed."
        ) from error


def sample_rows(head: str, separator: str) -> list[Row]:
    """The first rows: fewer of them if they are long, as each cell will be examined."""
    rows, n_cells = [], 0
    lines = io.StringIO(normalised(head.encode(), separator).decode())
    for row in islice(split_rows(lines, delimiter_of(separator)), SAMPLE_ROWS):
        rows.append(row)
        n_cells += len(row.cells)
        if len(row.cells) > MAX_COLUMNS or (n_cells > 10_000 and len(rows) >= 12):
            break
    return rows


def guess_separator(head: str) -> str:
    """The separator that yields the most numbers and dates in rows of a steady width."""
    found: dict[str, list[Row]] = {}
    refusal = None
    for separator in SEPARATOR_NAMES:
        if separator == ONE_COLUMN or (separator not in _BLANKS and separator not in head):
            continue
        try:
            rows = sample_rows(head, separator)
        except InputError as error:
            refusal = error
            continue
        if rows and separator != SPACES:
            check_size(0, len(rows[-1].cells))
        if rows and usual_width(rows) > 1 and not _one_column(rows, separator):
            found[separator] = rows
    scores = {separator: _score(rows) for separator, rows in found.items()}
    marks = {key: score for key, score in scores.items() if key not in _BLANKS}
    # Numbers that stand two spaces apart are not one cell, even between tabs.
    if "\t" in marks and ALIGNED in scores:
        tabs, runs = marks["\t"], scores[ALIGNED]
        if runs.values > tabs.values + 1 and runs.steadiness >= tabs.steadiness:
            del marks["\t"]
    # Blanks also occur inside cells, so they must do better than any real separator.
    for blank in set(_BLANKS) & set(scores):
        if not scores[blank].values or any(
            _prevails(mark, score, found[blank], scores[blank]) for mark, score in marks.items()
        ):
            del scores[blank]
    if SPACES in scores:
        rivals = [
            key for key in scores if key not in (SPACES, ",") and scores[key].steadiness > 0.5
        ]
        if ALIGNED in rivals:
            spaces_lose = scores[SPACES].steadiness <= scores[ALIGNED].steadiness
        else:
            spaces_lose = any(scores[key].values for key in rivals)
        if spaces_lose:
            del scores[SPACES]
    if refusal and not scores:
        raise refusal
    return max(scores, key=scores.__getitem__, default=ONE_COLUMN)


class _Score(NamedTuple):
    values: float  # numbers and dates in a row
    steadiness: float  # the share of rows that have the usual width


def _score(rows: list[Row]) -> _Score:
    width = usual_width(rows)
    regular = [row for row in rows if len(row.cells) == width]
    values = sum(row.count("number", "date") for row in regular)
    return _Score(values / len(rows), len(regular) / len(rows))


def _prevails(mark: str, score: _Score, by_blanks: list[Row], blanks: _Score) -> bool:
    """Whether a real separator explains the lines at least as well as blanks do."""
    if score.steadiness <= 0.5:
        return False
    if mark == "\t":  # a blank too, so that one file may have both
        mostly_values = 2 * blanks.values > usual_width(by_blanks)
        if not score.values and mostly_values:
            return score.steadiness > blanks.steadiness
    if mark != ",":
        return score.steadiness >= blanks.steadiness
    # Commas may be decimal ones, unless blanks leave them in the middle of words.
    last = by_blanks[len(by_blanks) // 2]
    pairs = zip(last.cells, last.kinds, strict=True)
    stranded = any("," in cell and kind == "text" for cell, kind in pairs)
    return score.steadiness > blanks.steadiness or (
        score.steadiness == blanks.steadiness and stranded
    )


def _one_column(rows: list[Row], separator: str) -> bool:
    """Whether one name stands right above lines such as 1,5 that are each a single value."""
    if separator not in (",", SPACES) or len(rows) < 2 or len(rows[0].cells) > 1:
        return False
    whole = all(is_value(separator.join(row.cells)) for row in rows[1:])
    return whole and rows[1].line == rows[0].line + 1
