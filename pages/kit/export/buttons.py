"""Download buttons, whose files are built on the click, outside the page's run."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from regcore.data.new_rows import with_identifiers
from regcore.tables.writing import spreadsheet_csv


def download_table(name: str, label: str, build: Callable[[], pd.DataFrame]) -> None:
    """A button for `<name>.csv`.

    If the first column is "row" and numbers rows of the data from 1, the data's own identifiers
    are put beside it.
    """
    source = RUN.get().table

    def contents() -> bytes:
        table = build()
        numbered = source is not None and list(table.columns[:1]) == ["row"]
        return spreadsheet_csv(with_identifiers(table, source) if numbered else table)

    download_file(f"{name}.csv", label, contents)


@at_rest
def download_file(name: str, label: str, build: Callable[[], bytes]) -> None:
    """A button for any file."""
    key = f"{RUN.get().page}.download-{name}"
    st.download_button(label, build, name, key=key, icon=":material/download:", on_click="ignore")


def template_button(file: Path, label: str = "Download a template") -> None:
    """A method's example file, named for its folder."""
    download_file(f"{file.parent.name}_{file.name}", label, file.read_bytes)


def packed(**arrays: Any) -> bytes:
    """The contents of an .npz file."""
    np.savez_compressed(file := BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()
