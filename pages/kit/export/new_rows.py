"""Predictions for the rows of a second file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd
import streamlit as st
from numpy.typing import ArrayLike

from pages.kit.data.preview import show_reading
from pages.kit.data.uploads import TABLE, file_slot
from pages.kit.display.readout import caption, notice
from pages.kit.export.buttons import download_file
from regcore import InputError
from regcore.tables.matching import matching_rows, with_predictions
from regcore.tables.table import counted, listed, quoted
from regcore.tables.writing import spreadsheet_csv

NEW_ROWS = replace(TABLE, slot="new rows")
_PREVIEWED_ROWS = 20


@dataclass(frozen=True)
class NewRows:
    """`predict` takes the columns `inputs`, in the visitor's units, and names its results.

    It never sees a gap in a number column; those in `text` are passed as they are. It also runs
    on the click, outside the page's run, so it must not use the kit.
    """

    inputs: Sequence[str]
    predict: Callable[[pd.DataFrame], Mapping[str, ArrayLike]]
    text: Sequence[str] = ()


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
