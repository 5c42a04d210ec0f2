"""How a table was read: in a line on a method's page, and in full with each guess's remedy."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from pages.kit.data.leaving_out import tickable_rows, typed_rows
from pages.kit.data.uploads import TABLE, FileKind, Upload, refused, submit
from pages.kit.display.readout import caption, notice
from pages.kit.server.assets import PAGES
from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from regcore import Table
from regcore.tables.choices import merged
from regcore.tables.dates import ORDER_NAMES
from regcore.tables.separators import SEPARATOR_NAMES
from regcore.tables.table import Doubt, Remedy, counted

CAME_FROM = "page that showed the table"
_DOUBTS, _LINES = 5, 12
_NOTES = 200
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


@at_rest
def show_reading(upload: Upload | None, kinds: Sequence[FileKind]) -> None:
    """A line on the visitor's table, with a link to Your data. A second one is corrected here."""
    table = upload if upload and isinstance(upload.content, Table) else None
    failed = refused([kind for kind in kinds if kind.read is TABLE.read])
    if any(kind.slot == TABLE.slot for kind in kinds):
        if table or failed:
            _show_line(table, failed)
        return
    if table:
        show_problem(table)
        show_doubts(table, table.content.doubts)
        with st.expander(f"How it was read: {size_of(table.content)}", icon=":material/table:"):
            tickable_rows(table)
            typed_rows(table)
            show_notes(table.content)
            show_overrides(table)
    if failed:
        show_refused(failed)


def _show_line(upload: Upload | None, failed: Upload | None) -> None:
    run = RUN.get()
    run.visit.memory[CAME_FROM] = run.page, run.method.title if run.method else run.page.title()
    # Only one is shown, and a doubt about gaps may cost rows.
    doubts = sorted(upload.content.doubts if upload else [], key=lambda doubt: not _on_gaps(doubt))
    with st.container(horizontal=True, vertical_alignment="center", key="rl-reading"):
        if upload:
            more = f" And {counted(len(doubts) - 1, 'more doubt')}." if len(doubts) > 1 else ""
            doubt = f" <mark>{escape(doubts[0])}{more}</mark>" if doubts else ""
            st.html(f"<p class='rl-caption'>Read {size_of(upload.content)}.{doubt}</p>")
        label = "Correct it" if failed or doubts else "See or change its columns and rows"
        st.page_link(PAGES / "your_data.py", label=f"{label} in Your data", icon=":material/table:")


def _on_gaps(doubt: Doubt) -> bool:
    return any("missing" in remedy.keywords for remedy in doubt.remedies)


def size_of(table: Table) -> str:
    n_rows, n_columns = table.frame.shape
    return f"{counted(n_rows, 'row')} and {counted(n_columns, 'column')}"


def show_doubts(upload: Upload, doubts: Sequence[Doubt], place: str = "") -> None:
    """Each with a button for each answer. An answered doubt makes room for the next."""
    for number, doubt in enumerate(doubts[:_DOUBTS]):
        key = f"doubt-{upload.kind.slot}-{place}-{number}"
        with st.container(horizontal=True, vertical_alignment="center", key=f"rl-{key}"):
            notice(doubt, "caution")
            _offer(upload, upload.overrides, doubt.remedies, key)
    if len(doubts) > _DOUBTS:
        caption(f"And {counted(len(doubts) - _DOUBTS, 'more doubt')}.")


def show_problem(upload: Upload) -> None:
    """Why the visitor's last correction was not made."""
    if upload.problem:
        key = f"doubt-{upload.kind.slot}-problem"
        with st.container(horizontal=True, vertical_alignment="center", key=f"rl-{key}"):
            notice(f"{upload.problem} The earlier reading is still in use.", "problem")
            _offer(upload, upload.tried, upload.remedies, key)


def show_refused(upload: Upload) -> None:
    """The start of a file that could not be read, and the ways to try again."""
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            caption(f"Read {upload.name} another way:")
            _offer(upload, upload.tried, upload.remedies, f"refused-{upload.kind.slot}")
            forget = partial(setattr, RUN.get().visit, "refused", None)
            st.button("Forget this file", icon=":material/close:", on_click=forget)
        if b"\0" not in (start := upload.data[:20_000]):
            lines = start.decode(errors="replace").splitlines()[:_LINES]
            st.code("\n".join(line[:200] for line in lines), language=None, line_numbers=True)
        show_overrides(upload)


def show_notes(table: Table) -> None:
    items = [f"<li>{escape(note)}</li>" for note in table.notes[:_NOTES]]
    if len(table.notes) > _NOTES:
        items.append(f"<li>And {counted(len(table.notes) - _NOTES, 'more note')}.</li>")
    st.html(f"<ul class='rl-notes' tabindex='0'>{''.join(items)}</ul>")


def show_overrides(upload: Upload) -> None:
    """A picker for each guess about the whole file."""
    table: Table = upload.content or Table()
    pickers: dict[str, tuple[str, dict[Any, str]]] = {
        "sheet": ("Sheet", {name: name for name in table.sheets}),
        "encoding": ("Encoding", _ENCODINGS),
        "separator": ("Separator", SEPARATOR_NAMES),
        "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
        "header_row": ("Header row", {0: "none"} | {row: str(row) for row in range(1, 101)}),
        "date_order": ("Date order", ORDER_NAMES),
        "summary_rows": (
            "Summary rows at the end",
            {0: "none"} | {n: str(n) for n in range(1, 21)},
        ),
    }
    visit, used = RUN.get().visit, {"summary_rows": 0} | table.settings

    def override(keyword: str, key: str) -> None:
        submit(visit, upload, **{**upload.tried, keyword: st.session_state[key]})

    with st.container(horizontal=True):
        for keyword, (label, options) in pickers.items():
            if not options or (upload.content and keyword not in used):
                continue
            key, chosen = f"read-{keyword}-{upload.arrived}", upload.tried.get(keyword)
            st.session_state[key] = chosen  # a remedy may have changed it
            options = options if chosen in (None, *options) else options | {chosen: str(chosen)}
            guess = options.get(used.get(keyword)) if upload.content else None
            st.selectbox(
                label,
                list(options),
                None,
                options.__getitem__,
                key=key,
                placeholder=f"{guess} (guessed)" if guess else "guessed",
                on_change=override,
                args=(keyword, key),
                width=230 if keyword in ("encoding", "separator") else 190,
            )


def _offer(upload: Upload, keywords: dict[str, Any], remedies: Sequence[Remedy], key: str) -> None:
    run = RUN.get()
    for number, remedy in enumerate(remedies):
        take = partial(submit, run.visit, upload, **merged(keywords, remedy.keywords))
        st.button(remedy.label, key=f"{run.page}.{key}-{number}", on_click=take)
