"""Predictions for the samples of a second file: a table or an array file."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data.preview import show_reading
from pages.kit.export.new_rows import NEW_ROWS
from pages.methods.tensor_ridge.origin import Origin
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from pages.methods.tensor_ridge.upload import ARRAYS
from regcore import InputError
from regcore.base.validation import Array, check_magnitude
from regcore.tables import columns
from regcore.tables.matching import matching_rows, with_predictions
from regcore.tables.table import counted
from regcore.tables.writing import spreadsheet_csv
from regcore.tensors import experiments
from regcore.tensors.array_files import ArrayFile
from regcore.tensors.shapes import spelt

_NEW_ARRAYS = replace(ARRAYS, slot="new arrays")
_PREVIEWED_ROWS = 20


def show(problem: Problem, fits: Fits) -> None:
    """A picker for the second file, its first predictions, and a button for them all."""
    shape, origin = problem.split.shape, problem.origin or Origin()
    cells = "the same cells' columns" if origin.cells else f"{np.prod(shape):,} number columns"
    kit.caption(f"Bring an array file with samples of {spelt(shape)}, or a table with {cells}.")
    upload = kit.file_slot("New rows", NEW_ROWS, _NEW_ARRAYS)
    is_table = upload and not isinstance(upload.content, ArrayFile)
    if upload:
        try:
            if is_table:
                frame, rows, samples = _from_table(upload.frame, origin, shape)
            else:
                frame, rows, samples = _from_arrays(upload.content, origin, shape)
        except InputError as error:
            kit.notice(str(error), "problem")
        else:
            _offer(problem, fits, frame, rows, samples)
    show_reading(upload if is_table else None, [NEW_ROWS])


def _offer(
    problem: Problem, fits: Fits, frame: pd.DataFrame, rows: pd.DataFrame, samples: Array
) -> None:
    def table(source: pd.DataFrame, count: int) -> pd.DataFrame:
        found = {
            f"{who}: {problem.target}": problem.named(
                experiments.predicted(samples[:count], fit.weights, fit.intercepts, labelled)
            )
            for who, fit in ((METHOD, fits.ours), (RIDGE, fits.ridge))
        }
        return with_predictions(source, rows.head(count), found)

    labelled, first = problem.split.labelled, frame.loc[rows.index[:_PREVIEWED_ROWS]]
    st.dataframe(table(first, len(first)), hide_index=True, height=220, alt="The first predictions")
    if gaps := len(frame) - len(rows):
        kit.caption(f"No prediction for {counted(gaps, 'sample')} with a gap in a cell.")
    kit.download_file(
        "new_predictions.csv",
        f"Predictions for {counted(len(frame), 'sample')}",
        lambda: spreadsheet_csv(table(frame, len(rows))),
    )


def _from_table(
    frame: pd.DataFrame, origin: Origin, shape: tuple[int, ...]
) -> tuple[pd.DataFrame, pd.DataFrame, Array]:
    """What to write beside the predictions, its rows that have no gap, and their samples."""
    cells, size = list(origin.cells) or columns.numeric_columns(frame), int(np.prod(shape))
    if len(cells) > size:
        cells = columns.measured_columns(frame)
    if len(cells) != size:
        raise InputError(
            f"A sample of {spelt(shape)} needs {size:,} number columns, and the second file has "
            f"{len(cells):,}. Keep only the cells and any identifiers."
        )
    rows = matching_rows(frame, cells)
    beside = frame.drop(columns=cells, errors="ignore")
    if "row" not in beside:
        beside.insert(0, "row", frame.index + 1)
    return beside, rows, origin.shaped(rows.to_numpy(float), shape)


def _from_arrays(
    file: ArrayFile, origin: Origin, shape: tuple[int, ...]
) -> tuple[pd.DataFrame, pd.DataFrame, Array]:
    blocks = file.blocks or {name: vector[None] for name, vector in file.vectors.items()}
    block = blocks.get(origin.array, next(iter(blocks.values())))
    if block.dtype.kind not in "biuf":
        raise InputError("The second file holds only text. Bring an array of numbers.")
    if not origin.folded:
        origin = replace(origin, by_column=file.from_matlab)
    samples = origin.shaped(block, shape)
    complete = np.isfinite(samples).reshape(len(samples), -1).all(axis=1)
    if not complete.any():
        raise InputError("Every sample in the second file has a gap. Fill them in.")
    samples = samples[complete].astype(float, copy=False)
    check_magnitude(samples, "the second file", axis=None)
    frame = pd.DataFrame({"row": np.arange(1, complete.size + 1)})
    return frame, frame[complete], samples
