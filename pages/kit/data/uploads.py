"""The visitor's files. Each is read once and then lives in that visitor's session alone."""

import hashlib
import json
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from pages.kit.display.readout import caption, notice
from pages.kit.server.budget import COPIES, check_room, room_for
from pages.kit.server.cache import bytes_of
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from pages.kit.server.visit import Visit, release_file
from regcore import InputError, Table, read_table
from regcore.data.roles import Columns
from regcore.tables.choices import TYPES, type_of
from regcore.tables.table import Refusal, Remedy, counted

_TYPES = {"number": ["number"], "uncertainty": ["number"], "time": ["number", "date"]}
WORK, WORK_MARK = "saved work", ".reglab"  # where a picked one waits, and a part of its name


class NoFileYet(Exception):
    """Ends a page that has nothing to show until a file arrives."""


@dataclass(frozen=True)
class FileKind:
    """A sort of file. A visitor has one of each `slot`, which every page that takes it sees."""

    slot: str
    extensions: Sequence[str]
    read: Callable[..., Any]  # from bytes; raises InputError
    saved: bool = True  # in the file that Save work gives

    def __post_init__(self) -> None:
        KINDS[self.slot] = self

    @property
    def is_second_table(self) -> bool:
        """Such a table is read with the types of the one that the page fits."""
        return self.read is read_table and self.slot != TABLE.slot


KINDS: dict[str, FileKind] = {}  # by slot

TABLE = FileKind(
    "table",
    (
        *("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "arff", "md", "libsvm", "svm"),
        *("dat", "data", "tab", "asc", "prn", "xy", "log", "out"),  # as instruments name text
    ),
    read_table,
)


@dataclass(frozen=True)
class Upload:
    """A file and what was read from it; `content` is None while it cannot be read."""

    kind: FileKind
    name: str
    data: bytes
    content: Any = None
    problem: str = ""
    overrides: dict[str, Any] = field(default_factory=dict)  # those that gave `content`
    tried: dict[str, Any] = field(default_factory=dict)  # the latest, which may have failed
    arrived: float = field(default_factory=time.time)
    left_out: tuple[int, ...] = ()  # a table's rows, counted from 1, that no fit may use
    row_problem: str = ""  # why `left_out` is not what the visitor asked for
    roles: dict[str, str] = field(default_factory=dict)  # those that the visitor has set
    remedies: tuple[Remedy, ...] = ()  # for `problem`
    like: Table | pd.DataFrame | None = None  # the first table, if this is a second

    def __post_init__(self) -> None:
        object.__setattr__(self, "left_out", tuple(self.left_out))  # JSON gives a list

    @cached_property
    def frame(self) -> pd.DataFrame:
        """A table's rows in use. They keep their index, so a row's number is its index plus 1."""
        whole = self.content.frame
        return whole.drop(index=[row - 1 for row in self.left_out]) if self.left_out else whole

    @cached_property
    def columns(self) -> Columns:
        """Those rows, examined once for every page."""
        return Columns(self.frame, self.roles)

    @cached_property
    def n_bytes(self) -> int:
        """Roughly the memory that it takes, with the copies that a page makes to fit it."""
        return len(self.data) + COPIES * bytes_of(self.content)

    @cached_property
    def reading_stamp(self) -> str:
        """Differs for another file, and for the same one read another way."""
        return f"{self.arrived}/{_digest(self.overrides)}"

    @cached_property
    def stamp(self) -> str:
        """Also differs for other rows left out, and for other roles."""
        return f"{self.reading_stamp}/{_digest([self.left_out, self.roles])}/"

    def read(self, **overrides: Any) -> "Upload":
        """Read with these keywords. A failure keeps the earlier content and adds its cause."""
        overrides = {name: value for name, value in overrides.items() if value is not None}
        like = {} if self.like is None else {"like": self.like}
        try:
            content = self.kind.read(self.data, **overrides, **like)
        except InputError as error:
            remedies = error.remedies if isinstance(error, Refusal) else ()
            roles = _possible(self.roles, self.content)
            return replace(
                self, problem=str(error), remedies=remedies, tried=overrides, roles=roles
            )
        new = replace(self, content=content, problem="", overrides=overrides, tried=overrides)
        new = replace(new, remedies=(), roles=_possible(self.roles, content))
        if self.left_out and _numbering(content) != _numbering(self.content):
            why = "Read this way, the rows have other numbers, so all were brought back."
            return replace(new, left_out=(), row_problem=why)
        return replace(new, row_problem="")

    def without(self, rows: Iterable[int]) -> "Upload":
        """The same table with these rows left out, and no others."""
        left_out = tuple(sorted(set(rows)))
        if len(left_out) >= len(self.content.frame):
            raise InputError("That would leave no rows.")
        return replace(self, left_out=left_out, row_problem="")


def _digest(choices: Any) -> str:
    return hashlib.sha256(json.dumps(choices, sort_keys=True).encode()).hexdigest()[:16]


def _possible(roles: dict[str, str], table: Table | None) -> dict[str, str]:
    """The roles that still have a column, and one whose type allows them."""
    return {
        name: role
        for name, role in roles.items()
        if table and name in table.frame and type_of(table.frame[name]) in _TYPES.get(role, TYPES)
    }


def _numbering(table: Table) -> tuple[Any, ...]:
    return table.settings.get("sheet"), len(table.frame)


def keep(visit: Visit, upload: Upload) -> None:
    """Store an upload. One that could not be read is set aside, and replaces nothing."""
    if upload.content is None:
        visit.refused = upload
    else:
        visit.uploads[upload.kind.slot], visit.refused = upload, None


def submit(visit: Visit, upload: Upload, **overrides: Any) -> None:
    """Have the file read when its slot is next drawn, where the wait can be shown."""
    visit.memory.setdefault("unread", {})[upload.kind.slot] = (upload, overrides)


@at_rest
def _read_submitted(visit: Visit, kind: FileKind) -> None:
    unread, slot = visit.memory.setdefault("unread", {}), kind.slot
    like, held = _first_table() if kind.is_second_table else None, visit.uploads.get(slot)
    if held and held.like is not like and slot not in unread:
        submit(visit, held, **held.overrides)
    if not (job := unread.get(slot)):
        return
    upload, overrides = replace(job[0], like=like), job[1]
    waiting = st.spinner(f"Reading {len(upload.data) / 1e6:,.1f} MB…", show_time=True)
    # A click starts another run beside this one, which must wait for the file, not read it too.
    with waiting, visit.memory.setdefault("reading", threading.Lock()):
        if unread.get(slot) is not job:
            return
        try:
            keep(visit, _read_within_budget(visit, upload, overrides))
        except InputError as error:
            notice(f"{upload.name} was not read. {error}", "problem")
        finally:
            if unread.get(slot) is job:
                del unread[slot]


def _read_within_budget(visit: Visit, upload: Upload, overrides: dict[str, Any]) -> Upload:
    slot = upload.kind.slot
    with room_for(visit, slot, COPIES * len(upload.data)):
        upload = upload.read(**overrides)
    # Only now is it known what a compressed file holds.
    check_room(visit, slot, upload.n_bytes)
    return upload


def _first_table() -> Table | pd.DataFrame | None:
    run = RUN.get()
    if run.table is None:
        return None
    return run.upload.content if run.upload else run.table.frame


def refused(kinds: Sequence[FileKind]) -> Upload | None:
    """The last file, if it was of these kinds and could not be read."""
    upload = RUN.get().visit.refused
    return upload if upload and upload.kind.slot in [kind.slot for kind in kinds] else None


def file_slot(label: str, *kinds: FileKind) -> Upload | None:
    """A file picker, and the newest readable file of these kinds."""
    run = RUN.get()
    _picker(run.visit, label, kinds)
    with st.container():
        for kind in kinds:
            _read_submitted(run.visit, kind)
        held = (run.visit.uploads.get(kind.slot) for kind in kinds)
        newest = max(filter(None, held), key=lambda upload: upload.arrived, default=None)
        if failed := refused(kinds):
            name = failed.name if PurePath(failed.name).suffix else failed.name.capitalize()
            notice(f"{name} was not read. {failed.problem}", "problem")
        if newest and newest.left_out:
            rows = f"{len(newest.left_out):,} of its {counted(len(newest.content.frame), 'row')}"
            notice(f"Using {newest.name}, with {rows} left out.")
        elif newest:
            caption(f"Using {newest.name}")
    return newest


@at_rest
def _picker(visit: Visit, label: str, kinds: Sequence[FileKind]) -> None:
    # A new, empty widget after each file, as the visit now holds it for every page.
    key = f"picker-{kinds[0].slot}-{visit.files_taken}"

    def take() -> None:
        if file := st.session_state[key]:
            ending = PurePath(file.name).suffix.lower().lstrip(".")
            kind = next((kind for kind in kinds if ending in kind.extensions), kinds[0])
            if ending == "zip" and (ending not in kind.extensions or WORK_MARK in file.name):
                visit.memory[WORK] = file.name, file.getvalue()
            else:
                submit(visit, Upload(kind, file.name, file.getvalue()))
            visit.files_taken += 1
            release_file(file.file_id)

    endings = [ending for kind in kinds for ending in kind.extensions]
    where = f"Takes {', '.join(endings)}. It stays in the server's memory, for this visit only."
    if TABLE in kinds and "zip" not in endings:
        endings, where = [*endings, "zip"], f"{where} A zip from Save work opens here too."
    st.file_uploader(label, endings, key=key, on_change=take, help=where)
