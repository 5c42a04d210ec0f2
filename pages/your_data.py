"""Your data: bring a table, correct how it was read, and see which methods suit it."""

import streamlit as st

from pages import kit
from pages.kit.data.preview import show_refused
from pages.kit.data.uploads import TABLE, Upload, refused, submit
from pages.kit.export.buttons import template_button
from pages.methods import METHODS
from pages.tools.your_data.table import show_table
from regcore.tables.table import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS

with kit.plain_page(
    "your_data",
    "Your data",
    "Bring a table as it is. It stays in the server's memory, for this visit only.",
) as visit:
    from_file, from_clipboard = st.columns(2, gap="medium")
    with from_clipboard, st.form("paste", clear_on_submit=True, border=False):
        pasted = st.text_area("Or paste cells from a spreadsheet", height=68)
        if st.form_submit_button("Read these cells"):
            submit(visit, Upload(TABLE, "the pasted text", pasted.encode()))
    with from_file, st.container(key="rl-drop"):
        upload = kit.file_slot("A CSV or text file, a workbook, or ARFF", TABLE)
        kit.caption(
            f"Up to {MAX_BYTES // 10**6} MB, {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells. Pictures and arrays go straight to their method's page."
        )
    with st.container():
        if failed := refused([TABLE]):
            show_refused(failed)
    with st.container():
        if upload:
            show_table(upload)

    st.subheader("Templates", anchor=False)
    kit.caption("Small made-up files, each laid out as its method likes. Put your data in one.")
    with st.container(key="rl-templates"):
        for method in METHODS:
            with st.container(gap="xxsmall"):
                template_button(method.template_file, method.title)
                kit.caption(method.template)
