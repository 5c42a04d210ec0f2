"""The table that a release is made from: a public one for practice, or the visitor's own.

Their file has a slot of its own, and never meets the guessing reader, a preview or a chart.
Until the button is pressed, only its first line is read, and its lines are counted.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.server.run import RUN
from pages.methods.private_regression.declaration import USUAL_ROWS
from regcore.base.validation import Array
from regcore.privacy.datasets import POPULATIONS
from regcore.privacy.declared_file import DeclaredFile

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", " ": "spaces", "|": "bar"}
_DECIMALS = {".": "point", ",": "comma"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "gb18030": "Simplified Chinese",
}
_FIRST_LINES = {"names": "Column names", "row": "A person's row"}


@dataclass(frozen=True)
class _Unread:
    data: bytes = field(repr=False)
    stamp: str = field(default_factory=secrets.token_hex)
    row_counts: dict[tuple[str, bool], int] = field(default_factory=dict)

    def n_rows(self, file: DeclaredFile) -> int:
        """Counted once, as every box that is filled in reruns the page."""
        if (way := (file.encoding, file.header)) not in self.row_counts:
            self.row_counts[way] = file.n_rows()
        return self.row_counts[way]


_PRIVATE_FILE = kit.FileKind("private", ("csv", "tsv", "txt"), _Unread, saved=False)


@dataclass(frozen=True)
class Source:
    """A table's public facts, and the way to its rows."""

    label: str
    stamp: str  # differs for another table, and for the same one read another way
    names: list[str]
    tags: list[str]  # by which each column's boxes are known
    n_rows: int
    read: Callable[[list[str]], Array]
    practice: bool
    confirmed: bool = True


def choose_source() -> Source:
    """Draw the controls that choose the table and declare its format."""
    data = kit.data_source(
        wanted="It must be delimited text, with one line for each person. None of its rows will "
        "be shown.",
        files=(_PRIVATE_FILE,),
    )
    if data.uploaded:
        return _declared(data.content)
    if data.sample:
        frame = data.frame
    else:
        population = POPULATIONS[data.key]
        frame = pd.DataFrame(population.draw(USUAL_ROWS[data.key], 0), columns=population.names)
    return Source(
        label=RUN.get().data_label,
        stamp=data.key,
        names=list(frame),
        tags=list(map(str, range(frame.shape[1]))),
        n_rows=len(frame),
        read=lambda names: frame[names].to_numpy(),
        practice=True,
    )


def file_stamp() -> str | None:
    """How the stamp of a `Source` starts if it is the visitor's present file."""
    upload = RUN.get().visit.uploads.get(_PRIVATE_FILE.slot)
    return upload.content.stamp if upload else None


def _declared(unread: _Unread) -> Source:
    left, right = st.columns(2)
    with left:
        separator = kit.choice("separator", "Separator", _SEPARATORS, per_data=True)
        encoding = kit.choice("encoding", "Encoding", _ENCODINGS, per_data=True)
    with right:
        # The wrong mark silently turns a column into gaps, and only commas between cells imply one.
        marks = _DECIMALS if separator == "," else {"": "Choose…", **_DECIMALS}
        declared = kit.choice(
            f"decimal {_SEPARATORS[separator]}", "Decimal mark", marks, per_data=True
        )
        decimal = declared or "."
        numbers = DeclaredFile(unread.data, separator, decimal, encoding).starts_with_numbers()
        first_line = kit.choice(
            f"first_line {unread.stamp}",
            "First line",
            _FIRST_LINES,
            "row" if numbers else "names",
            per_data=True,
        )
    file = DeclaredFile(unread.data, separator, decimal, encoding, first_line == "names")
    if not declared:
        kit.notice("Choose the decimal mark. With the wrong one, numbers count as gaps.", "caution")
    if numbers and not file.header:
        kit.caption("A cell of the first line is a number, so it is taken for a row and not shown.")
    stamp = f"{unread.stamp} {_SEPARATORS[separator]} {_DECIMALS[decimal]} {encoding} {first_line}"
    confirmed = kit.toggle(
        f"confirmed {stamp}",
        "This format is right",
        help="The rows are not used to guess the format, as that would give something of them "
        "away. A number written another way counts as a gap, without a warning.",
        disabled="" if declared else "Choose the decimal mark first.",
        per_data=True,
    )
    names = file.names()
    return Source(
        label=RUN.get().upload.name,
        stamp=stamp,
        names=names,
        # Bounds follow a named column into the next file, but not a numbered one.
        tags=names if file.header else [f"{name} {unread.stamp}" for name in names],
        n_rows=unread.n_rows(file),
        read=file.columns,
        practice=False,
        confirmed=confirmed and bool(declared),
    )
