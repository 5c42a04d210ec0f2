"""What a cell's text can be: a gap, a number, a date or words.

The patterns are also run on whole columns by Arrow, so they use no look-around.
"""

import re
from typing import Literal

from regcore.tables.date_words import is_date
from regcore.tables.units import SUFFIX

Kind = Literal["gap", "number", "date", "text"]

GAP = (
    r"(?i:|n/?a|n\.?d\.?|[kn]\. ?[abv]\.|-?nan|null|none|missing|[?*]|\.{1,3}|:(?: [a-z]{1,2})?"
    r"|[-–—]+|#+|#n/?[av]|#[a-z][a-z/0]+[!?]|[-+−]?(?:inf|infinity|∞)|b\.?d\.?l\.?"
    r"|[<>≤≥]=? ?(?:-?[\d.,]+(?:e-?\d+)?|[a-z]{2,4}))"
)
# These are gaps even in a column of words, unless it is told or shows otherwise.
PLAIN_GAPS = ["", "NA", "N/A", "n/a", "#N/A", "?", "NaN", "nan"]

# East Asian keyboards type wide digits and signs.
NARROW = str.maketrans("０１２３４５６７８９．，－＋％／：", "0123456789.,-+%/:")

CURRENCY = "[$€£¥₹]"
GROUPING = "[ '’\u00a0\u202f\u2009]"
_DIGITS = rf"(?:\d+(?:(?:[.,]|{GROUPING})\d{{2,3}})*(?:[.,]\d*)?|[.,]\d+)(?:[eEdD][-+−]?\d+)?"
_SPACE = "[ \u00a0\u202f]?"
NUMBER = (
    rf"(?P<open>\()?(?P<sign>[-+−–])?{_SPACE}(?P<currency>{CURRENCY})?{_SPACE}(?P<late_sign>[-−])?"
    rf"(?P<digits>{_DIGITS})(?P<last_sign>-)?(?P<unit>{_SPACE}{CURRENCY}|{SUFFIX})?"
    r"(?P<close>\))?"
)

_GAP, _NUMBER = re.compile(GAP), re.compile(NUMBER)
_PLAIN, _DIGIT = (
    re.compile(r"-?[0-9]{1,30}(?:[.,][0-9]{1,29})?").fullmatch,
    re.compile(r"\d").search,
)


def kind_of(cell: str) -> Kind:
    """Classify one cell, which has no surrounding blanks."""
    if _PLAIN(cell):
        return "number"
    if len(cell) > 60:
        return "text"
    cell = cell.translate(NARROW)
    if _GAP.fullmatch(cell):
        return "gap"
    if not _DIGIT(cell):
        return "text"
    number = _NUMBER.fullmatch(cell)
    # 31.01.2024 also has the form of a number with its thousands grouped.
    if (not number or cell.count(".") > 1) and is_date(cell):
        return "date"
    return "number" if number else "text"


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a date."""
    return kind_of(cell) in ("number", "date")
