"""Leaving rows of an uploaded table out of every fit, and bringing them back."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from pages.kit.data.uploads import Upload
from pages.kit.display.readout import caption, notice
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.scene import UPLOAD
from regcore import InputError
from regcore.tables.row_ranges import parse_ranges, spell_ranges

_ROWS, _COLUMNS = 500, 40
_TICK = " leave out"  # no column starts with a space, as the reader trims names


def tickable_rows(upload: Upload) -> None:
    """The table's first rows. Those that are ticked are left out.

    The ticks are cells, not Streamlit's selection of rows, which Escape would clear.
    """
    whole = upload.content.frame
    head = whole.iloc[:_ROWS, :_COLUMNS]
    ticked = {row for row in upload.left_out if row <= _ROWS}
    # The editor holds changes to the ticks that it started with. Only a change made elsewhere
    # starts a new one, since that loses the place to which it was scrolled.
    prefix = _key(f"ticks-{upload.reading_stamp}")
    editor: dict[str, Any] = page_memory(f"ticks-{upload.kind.slot}", {"number": 0, "start": set()})

    def key() -> str:
        return f"{prefix}-{editor['number']}"

    def shown() -> set[int]:
        edits = st.session_state.get(key(), {}).get("edited_rows", {})
        changed = {int(at) + 1: cells.get(_TICK) for at, cells in edits.items()}
        return (editor["start"] - set(changed)) | {row for row, tick in changed.items() if tick}

    def with_ticks(held: Upload) -> list[int]:
        return [*shown(), *(row for row in held.left_out if row > _ROWS)]

    if shown() != ticked:
        editor.update(number=editor["number"] + 1, start=ticked)
    rows = head.set_axis(head.index + 1).copy()
    rows.insert(0, _TICK, rows.index.isin(editor["start"]))
    formats = {name: _format_of(column) for name, column in head.items()}
    st.data_editor(
        rows,
        height=283 if len(head) > 7 else "content",
        column_config=formats | {_TICK: st.column_config.CheckboxColumn("Leave out", pinned=True)},
        disabled=["_index", *head.columns],
        hide_index=False,
        placeholder="",
        key=key(),
        on_change=_changing(upload, with_ticks),
        alt="The table's first rows. Tick a row to leave it out",
    )
    sizes = zip(head.shape, whole.shape, ("rows", "columns"), strict=True)
    cut = " and ".join(f"{shown} {what}" for shown, total, what in sizes if shown < total)
    caption(f"These are the first {cut}." if cut else "")


def typed_rows(upload: Upload) -> None:
    """A box for row numbers, which reaches any row, and a button that brings them all back."""
    key, n_rows = _key(f"rows-{upload.kind.slot}"), len(upload.content.frame)
    # What could not be understood stays in the box, to be corrected.
    now, typed = spell_ranges(upload.left_out), st.session_state.get(key)
    if typed != now and (typed is None or not upload.row_problem):
        st.session_state[key] = now
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Rows left out",
            key=key,
            placeholder="none; type 3, 10-12",
            help="Rows are numbered as in this preview, from the first row of data. "
            "They stay out on every page.",
            on_change=_changing(upload, lambda _: parse_ranges(st.session_state[key], n_rows)),
        )
        st.button(
            "Bring all back",
            key=_key(f"all-back-{upload.kind.slot}"),
            icon=":material/undo:",
            disabled=not upload.left_out,
            on_click=_changing(upload, lambda _: ()),
        )
    if upload.row_problem:
        notice(upload.row_problem, "caution")


def mention_waiting_edits(upload: Upload) -> None:
    """An edit names a point by its place, so it holds only for the rows that it was made on."""
    logs = RUN.get().scene.edits.items()
    edited = [stamp for (data_set, stamp), log in logs if data_set == UPLOAD and log]
    if any(stamp.startswith(f"{upload.arrived}/") for stamp in edited) and not any(
        stamp.startswith(upload.stamp) for stamp in edited
    ):
        notice(
            "Your edits to the points are set aside, as the rows in use have changed. "
            "They return when those rows do."
        )


def _key(name: str) -> str:
    return f"{RUN.get().page}.{name}"


def _format_of(column: pd.Series) -> Any:
    """Streamlit would show 0.00002 as 0, and a time of 00:00:00 with every date."""
    if column.dtype.kind == "f":
        return st.column_config.NumberColumn(format="%.12g")
    if isinstance(column.dtype, pd.DatetimeTZDtype):
        return {}
    if column.dtype.kind == "M" and (column.dropna().dt.normalize() == column.dropna()).all():
        return st.column_config.DatetimeColumn(format="YYYY-MM-DD")
    return {}


def _changing(upload: Upload, rows: Callable[[Upload], Iterable[int]]) -> Callable[[], None]:
    uploads, slot = RUN.get().visit.uploads, upload.kind.slot

    def change() -> None:
        held = uploads[slot]
        if held.content is not upload.content:
            return  # the numbers were meant for an earlier table
        try:
            uploads[slot] = held.without(rows(held))
        except InputError as error:
            uploads[slot] = replace(held, row_problem=f"{error} Nothing was changed.")

    return change
