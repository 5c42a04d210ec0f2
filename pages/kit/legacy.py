"""LEGACY: what the pages that are not yet declared still use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import pandas as pd
import streamlit as st
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

from pages.kit.controls.widgets import choice, choices
from pages.kit.data.preview import show_reading
from pages.kit.data.uploads import file_slot
from pages.kit.display.readout import caption, notice
from pages.kit.export.buttons import download_file
from pages.kit.export.new_rows import NEW_ROWS
from pages.kit.export.script import _PRINT_ANY_TEXT, DataFile
from pages.kit.server.run import RUN
from regcore import InputError
from regcore.tables import columns
from regcore.tables.matching import matching_rows, with_predictions
from regcore.tables.table import counted, listed, quoted
from regcore.tables.writing import spreadsheet_csv

_PREVIEWED_ROWS = 20


@dataclass(frozen=True)
class OldScript:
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
        return DataFile.table(lambda: run.table.frame, f"{run.data_set}.csv")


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


def inputs_and_target(
    frame: pd.DataFrame,
    usual: tuple[Sequence[str], str] | None = None,
    *,
    guessed: int = 50,
    limit: int = 500,
) -> tuple[list[str], str]:
    """Pick a number column to predict and others to predict it from. `usual` replaces the guess."""
    numeric = columns.numeric_columns(frame)
    if len(numeric) < 2:
        raise InputError(
            f"A fit needs two columns of numbers, and this table has {len(numeric)}. "
            "Check the separator and the decimal mark below."
        )
    usual_inputs, usual_target = usual or ([], columns.guess_target(frame))
    target = choice("y", "Target (y)", numeric, usual_target, per_data=True)
    return pick_inputs(frame, target, usual_inputs, guessed=guessed, limit=limit), target


def pick_inputs(
    frame: pd.DataFrame,
    target: str,
    usual: Sequence[str] = (),
    *,
    guessed: int = 50,
    limit: int = 500,
) -> list[str]:
    """Pick at most `limit` number columns besides `target`, starting with `guessed` of them."""
    others = [name for name in columns.numeric_columns(frame) if name != target]
    guess = [name for name in usual if name != target] or columns.guess_inputs(frame, target)
    inputs = choices("x", "Inputs (x)", others, guess[:guessed], per_data=True)
    if not 1 <= len(inputs) <= limit:
        raise InputError(f"Choose between 1 and {limit} columns of numbers as inputs.")
    return inputs


@dataclass(frozen=True)
class NewRows:
    """`predict` takes the columns `inputs`, in the visitor's units, and names its results.

    It never sees a gap in a number column; those in `text` are passed as they are. It also runs
    on the click, outside the page's run, so it must not use the kit.
    """

    inputs: Sequence[str]
    predict: Callable[[pd.DataFrame], Mapping[str, ArrayLike]]
    text: Sequence[str] = ()

    def __call__(self) -> None:
        predict_new_rows(self)


def predict_new_rows(model: NewRows) -> None:
    """A picker for the second file, its first predictions, and a button for them all."""
    caption(f"Bring a second file with {listed([quoted(name) for name in model.inputs])}.")
    upload = file_slot("New rows", NEW_ROWS)
    if upload:
        frame = upload.frame
        try:
            rows = matching_rows(frame, model.inputs, model.text)
            first = rows.head(_PREVIEWED_ROWS)
            preview = with_predictions(frame.loc[first.index], first, model.predict(first))
        except InputError as error:
            notice(str(error), "problem")
        else:
            st.dataframe(preview, hide_index=True, height=220, alt="The first predictions")
            if gaps := len(frame) - len(rows):
                caption(f"No prediction for {counted(gaps, 'row')} with a gap in an input.")
            download_file(
                "new_predictions.csv",
                f"Predictions for {counted(len(frame), 'row')}",
                lambda: spreadsheet_csv(with_predictions(frame, rows, model.predict(rows))),
            )
    show_reading(upload, [NEW_ROWS])
