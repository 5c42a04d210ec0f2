"""A script that reproduces the numbers on screen from the visitor's file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd
import streamlit as st
from sklearn.base import BaseEstimator

from pages.kit.display.readout import caption
from pages.kit.export.buttons import download_file
from pages.kit.server.run import RUN
from regcore.tables.writing import spreadsheet_csv

_PRINT_ANY_TEXT = [
    'if hasattr(sys.stdout, "reconfigure"):  # so that Greek letters print on Windows too',
    '    sys.stdout.reconfigure(encoding="utf-8")',
    "",
]


@dataclass(frozen=True)
class DataFile:
    """Data that a script needs and the visitor does not have: generated, or edited on the page."""

    name: str
    build: Callable[[], bytes]

    @classmethod
    def table(cls, build: Callable[[], pd.DataFrame], name: str = "data.csv") -> "DataFile":
        """Keep its column names simple: one that looks like a formula would gain an apostrophe."""
        return cls(name, lambda: spreadsheet_csv(build()))


@dataclass(frozen=True)
class Script:
    """The page's part of the script. Write anything from a user's file into it with `!r`.

    Before `lines`, `PATH` names the data file: `data`, or else the upload or the sample. If that is
    a table, `frame` holds it as the page read it. `regcore` lists the public names that are used.
    """

    regcore: Sequence[str]
    lines: Sequence[str]
    imports: Sequence[str] = ("import numpy as np",)
    data: DataFile | None = None

    def text(self) -> str:
        run, file = RUN.get(), self.file()
        is_table = self.data.name.endswith(".csv") if self.data else run.table is not None
        upload = None if self.data else run.upload
        reading = [f"PATH = {file.name if file else run.upload.name!r}"]
        if is_table:
            overrides = upload.overrides if upload else {}
            keywords = "".join(f", {k}={v!r}" for k, v in overrides.items() if v is not None)
            reading.append(f"frame = read_table(PATH{keywords}).frame")
        if is_table and upload and upload.left_out:
            rows = f"[row - 1 for row in {list(upload.left_out)}]"
            reading.append(f"frame = frame.drop(index={rows})  # the rows that you left out")
        names = sorted({*self.regcore, *["read_table"] * is_table})
        head = ['"""Reproduces the numbers shown in Regression Lab."""', ""]
        ours = f"from regcore import {', '.join(names)}"
        imports = ["import sys", "", *self.imports, "", ours, ""]
        return "\n".join([*head, *imports, *_PRINT_ANY_TEXT, *reading, *self.lines, ""])

    def file(self) -> DataFile | None:
        """The file to offer with the script; None if it reads the visitor's own."""
        run = RUN.get()
        if self.data:
            return self.data
        if upload := run.upload:
            pasted = not PurePath(upload.name).suffix
            return DataFile("pasted.txt", lambda: upload.data) if pasted else None
        return DataFile.table(lambda: run.table, f"{run.data_set}.csv")


def printed(quantity: str, who: str, expression: str) -> str:
    """A script's line that prints what the card `quantity` shows for `who`, in the same unit."""
    return f"print({f'{quantity} | {who}:'!r}, {expression})"


def changed_settings(estimator: BaseEstimator, *always: str) -> list[str]:
    """`name=value` for each parameter that differs from the library's default or is in `always`."""
    defaults = type(estimator)().get_params()
    return [
        f"{name}={value!r}"
        for name, value in estimator.get_params().items()
        if name in always or value != defaults[name]
    ]


def show_script(script: Script) -> None:
    """The script, and buttons for it and for its data."""
    text, file = script.text(), script.file()
    with st.container(horizontal=True):
        download_file(f"{RUN.get().page}_script.py", "Python script", text.encode)
        if file:
            download_file(file.name, "Its data", file.build)
    data = file.name if file else RUN.get().upload.name
    caption(f"Run it in the folder that holds {data}, with Regression Lab installed.")
    st.code(text, language="python", wrap_lines=True)
