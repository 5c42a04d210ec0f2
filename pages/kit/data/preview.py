"""An uploaded table's first rows, the reader's notes, and a way to override each guess."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from pages.kit.data.leaving_out import tickable_rows, typed_rows
from pages.kit.data.uploads import TABLE, FileKind, Upload, refused, submit
from pages.kit.display.readout import notice
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from regcore import Table
from regcore.tables.separators import SEPARATOR_NAMES
from regcore.tables.table import counted

_NOTES = 30
_ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def show_reading(upload: Upload | None, kinds: Sequence[FileKind]) -> None:
    """The doubts about an uploaded table, its preview, and a second chance for a refused one."""
    if upload and isinstance(upload.content, Table):
        for doubt in upload.content.doubts[:3]:
            notice(doubt, "caution")
        show_preview(upload)
    if (failed := refused(kinds)) and failed.kind.read is TABLE.read:
        show_preview(failed)


@at_rest
def show_preview(upload: Upload) -> None:
    """What was read from `upload`, or only the overrides if nothing could be."""
    table: Table = upload.content or Table()
    n_rows, n_columns = table.frame.shape
    size = f"{counted(n_rows, 'row')}, {counted(n_columns, 'column')}"
    title = (
        f"How your file was read: {size}" if upload.content else "Read the refused file another way"
    )
    with st.expander(title, expanded=True, icon=":material/table:"):
        if upload.content:
            rows, notes = st.columns([3, 2])
            with rows:
                tickable_rows(upload)
                typed_rows(upload)
            items = [f"<li>{escape(note)}</li>" for note in table.notes[:_NOTES]]
            if len(table.notes) > _NOTES:
                items.append(f"<li>And {counted(len(table.notes) - _NOTES, 'more note')}.</li>")
            notes.html(f"<ul class='rl-notes'>{''.join(items)}</ul>")
        _overrides(upload, table)
        if upload.content and upload.problem:
            notice(f"{upload.problem} The earlier reading is still in use.", "problem")
        if not upload.content:
            forget = partial(setattr, RUN.get().visit, "refused", None)
            st.button("Forget this file", icon=":material/close:", on_click=forget)


def _overrides(upload: Upload, table: Table) -> None:
    pickers: dict[str, tuple[str, dict[Any, str]]] = {
        "sheet": ("Sheet", {name: name for name in table.sheets}),
        "encoding": ("Encoding", _ENCODINGS),
        "separator": ("Separator", SEPARATOR_NAMES),
        "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
        "header_row": ("Header row", {0: "none"} | {row: str(row) for row in range(1, 101)}),
        "date_order": ("Date order", {"dmy": "day first", "mdy": "month first"}),
    }

    visit = RUN.get().visit

    def override(keyword: str, key: str) -> None:
        submit(visit, upload, **{**upload.tried, keyword: st.session_state[key]})

    with st.container(horizontal=True):
        for keyword, (label, options) in pickers.items():
            if not options or (upload.content and keyword not in table.settings):
                continue
            key, chosen = f"read-{keyword}-{upload.arrived}", upload.tried.get(keyword)
            guess = options.get(table.settings.get(keyword))
            st.selectbox(
                label,
                list(options),
                None if chosen is None else list(options).index(chosen),
                options.__getitem__,
                key=key,
                placeholder=f"{guess} (guessed)" if guess else "guessed",
                on_change=override,
                args=(keyword, key),
                width=230 if keyword in ("encoding", "separator") else 190,
            )
