"""All that is shown about the visitor's table, top to bottom."""

import streamlit as st

from pages import kit
from pages.kit.data import preview
from pages.kit.data.correcting import undo_button
from pages.kit.data.leaving_out import tickable_rows, typed_rows
from pages.kit.data.uploads import Upload
from pages.kit.server.assets import PAGES
from pages.kit.server.run import RUN
from pages.methods import METHODS
from pages.tools.your_data.columns import show_columns


def show_table(upload: Upload) -> None:
    _show_ways_on(upload)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(preview.size_of(upload.content), anchor=False, width="content")
        undo_button(upload)
    with st.container():
        preview.show_problem(upload)
        names = set(upload.columns.names)
        preview.show_doubts(upload, [d for d in upload.content.doubts if d.column not in names])
    show_columns(upload)

    rows, reading = st.columns([3, 2], gap="medium")
    with rows:
        st.subheader("Rows", anchor=False)
        tickable_rows(upload)
        typed_rows(upload)
    with reading:
        st.subheader("How it was read", anchor=False)
        preview.show_notes(upload.content)
        preview.show_overrides(upload)


def _show_ways_on(upload: Upload) -> None:
    suited = [method for method in METHODS if method.suits(upload.columns)]
    own = {"data": "upload"}
    with st.container(horizontal=True, vertical_alignment="center", key="rl-suited"):
        if came_from := RUN.get().visit.memory.get(preview.CAME_FROM):
            stem, title = came_from
            st.page_link(
                PAGES / f"{stem}.py", label=f"Back to {title}", icon=":material/arrow_back:"
            )
        if not suited:
            kit.notice("No method suits it. Each needs at least a few rows of numbers.")
            return
        st.html("<b>Methods that suit it</b>", width="content")
        for method in suited:
            st.page_link(method.script, label=method.title, help=method.question, query_params=own)
        st.page_link(PAGES / "compare.py", label="Compare them", query_params=own)
