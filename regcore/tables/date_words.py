"""The parts of a written time: its day, its clock and its zone."""

import re
from typing import ClassVar

from dateutil.parser import parserinfo

_BEFORE_CLOCK, _AFTER_CLOCK = "(?:[上下]午|午[前後]|오[전후]) ?", r" ?[AaPp]\.?[Mm]\.?"
CLOCK = (
    rf"(?:(?:{_BEFORE_CLOCK})?\d{{1,2}}:\d\d(?::\d\d(?:[.,]\d+)?)?(?:{_AFTER_CLOCK})?"
    rf"|\d{{1,2}}{_AFTER_CLOCK})"
)
AFTERNOON, MORNING = "[Pp下後후]", "[Aa上前전]"
# In C's and JavaScript's spellings, the year or the zone's full name comes last.
STAMP = (
    rf"^(?P<day>.*?)(?:(?P<clock>[ _,:@T日]+{CLOCK}|T\d{{2,6}})(?P<zone> ?[A-Z]{{1,5}})?"
    r"(?P<offset> ?[-+]\d\d?(?::?\d\d)?)?(?P<year> \d{4})?(?: \(.*\))?)?$"
)

# A day's shape has a letter for each part: Y for four digits, n for one or two, 8 for eight, b for
# a month's name, and w for "week". Quarters are rewritten as months.
FORMATS = {
    "Ynn": "%Y %m %d",
    "8": "%Y%m%d",
    "nbY": "%d %b %Y",
    "bnY": "%b %d %Y",
    "Ybn": "%Y %b %d",
    "bnn": "%b %d %y",
    "Yn": "%Y %m",
    "nY": "%m %Y",
    "Yb": "%Y %b",
    "bY": "%b %Y",
    "bn": "%b %y",
    "Ywnn": "%G w %V %u",
}
FORMATS_BY_ORDER = {
    "nnY": {"dmy": "%d %m %Y", "mdy": "%m %d %Y"},
    "nnn": {"dmy": "%d %m %y", "mdy": "%m %d %y", "ymd": "%y %m %d"},
    "nbn": {"dmy": "%d %b %y", "mdy": "%d %b %y", "ymd": "%y %b %d"},
}

_STAMP = re.compile(STAMP)
_PART = re.compile(r"\d+|[^\W\d_]+|\S")
_NUMERIC_DAY = re.compile(r"\d+([-/.]) ?\d+\1 ?\d|(?:1[5-9]|2[01])\d\d[-/]\d|\d[-/][12]\d{3}")
_UNIT_WORDS = {"年", "年第", "月", "日", "년", "월", "일", "m"}
_PERIOD_WORDS = {"q": "q", "季度": "q", "w": "w"}


class _Words(parserinfo):
    """dateutil's names of months, with the German, French and Spanish ones."""

    MONTHS: ClassVar = [
        (*english, *others.split())
        for english, others in zip(
            parserinfo.MONTHS,
            (
                *("januar janv janvier ene enero", "februar févr février febrero"),
                *("mär mrz märz mars marzo", "avr avril abr abril", "mai mayo", "juni juin junio"),
                *("juli juil juillet julio", "août ago agosto", "septembre septiembre"),
                *("okt oktober octobre octubre", "novembre noviembre"),
                "dez dezember déc décembre dic diciembre",
            ),
            strict=True,
        )
    ]


_WORDS = _Words()


def split_day(text: str) -> tuple[str, str]:
    """The shape of a day, and its parts as that shape's format has them. Empty if it is none."""
    shape, parts, worded = "", [], False
    for part in _PART.findall(text.lower()):
        if part.isdecimal():
            letter = {1: "n", 2: "n", 4: "Y", 8: "8"}.get(len(part), "?")
        elif month := _WORDS.month(part):
            letter, part = "b", parserinfo.MONTHS[month - 1][0]
        elif part in _PERIOD_WORDS:
            letter = part = _PERIOD_WORDS[part]
        elif part in _UNIT_WORDS or _WORDS.jump(part) or _WORDS.weekday(part) is not None:
            worded |= part in _UNIT_WORDS
            continue
        else:
            return "", ""
        shape += letter
        parts.append(part)
    if sorted(shape) == ["Y", "n", "q"]:
        return "Yn", f"{parts[shape.index('Y')]} {3 * int(parts[shape.index('n')]) - 2}"
    if shape == "Ywn":
        return "Ywnn", " ".join([*parts, "1"])
    known = shape in FORMATS or shape in FORMATS_BY_ORDER
    bare = set(shape) <= {"Y", "n"} and not worded and not _NUMERIC_DAY.search(text)
    return (shape, " ".join(parts)) if known and not bare else ("", "")


def is_date(cell: str) -> bool:
    """Whether the cell is shaped like a day, with or without a clock."""
    found = _STAMP.match(cell)
    return bool(found and split_day(found["day"] + (found["year"] or ""))[0])
