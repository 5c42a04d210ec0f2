"""Your data: bring a table, check how it was read, and see which methods suit it."""

import streamlit as st

from pages import kit
from pages.kit.data.preview import show_reading
from pages.kit.data.uploads import TABLE, Upload, submit
from pages.kit.export.buttons import template_button
from pages.methods import METHODS
from regcore.data.summary import describe_columns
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
    show_reading(upload, [TABLE])

    if upload:
        description = kit.derived(describe_columns, upload.columns)
        columns, methods = st.columns([3, 2], gap="medium")
        columns.subheader("Columns", anchor=False)
        columns.dataframe(
            description,
            hide_index=True,
            column_config={"distribution": st.column_config.BarChartColumn(y_min=0, color="blue")},
            alt="Each column's type, role, gaps and distribution",
        )
        with methods, st.container(key="rl-suited"):
            st.subheader("Methods that suit it", anchor=False)
            suited = [method for method in METHODS if method.suits(upload.columns)]
            for method in suited:
                label = f"**{method.title}**: {method.question}"
                st.page_link(
                    method.script,
                    label=label,
                    icon=":material/arrow_forward:",
                    query_params={"data": "upload"},
                )
            if not suited:
                kit.notice("None does. Every method needs at least a few rows of numbers.")

    st.subheader("Templates", anchor=False)
    kit.caption("Small made-up files, each laid out as its method likes. Put your data in one.")
    with st.container(key="rl-templates"):
        for method in METHODS:
            with st.container(gap="xxsmall"):
                template_button(method.template_file, method.title)
                kit.caption(method.template)
