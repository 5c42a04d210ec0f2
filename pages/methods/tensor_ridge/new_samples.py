"""Predictions for the samples of a second file: a table or an array file."""

from dataclasses import replace
from functools import partial
from math import prod

import numpy as np
import pandas as pd

from pages import kit
from pages.kit.data.uploads import Upload
from pages.kit.export.new_rows import NEW_ROWS, PREVIEWED_ROWS
from pages.methods.tensor_ridge.problem import Fits, Origin, Problem
from pages.methods.tensor_ridge.upload import ARRAYS, one_of
from regcore import InputError
from regcore.base.validation import Array, check_magnitude
from regcore.data.new_rows import matching_columns, with_predictions
from regcore.data.roles import Columns
from regcore.tables.table import counted, quoted
from regcore.tensors.array_files import ArrayFile
from regcore.tensors.shapes import as_tensors, spelt


def show(problem: Problem, fits: Fits) -> None:
    shape, origin = problem.split.shape, problem.upload.origin if problem.upload else Origin()
    cells = "the same cells' columns" if origin.cells else f"{prod(shape):,} number columns"
    hint = f"Bring an array file with samples of {spelt(shape)}, or a table with {cells}."
    arrays = replace(ARRAYS, slot="new arrays")
    kit.second_file(hint, partial(_answers, problem, fits, origin), NEW_ROWS, arrays)


def _answers(problem: Problem, fits: Fits, origin: Origin, upload: Upload) -> kit.Answers:
    if isinstance(upload.content, ArrayFile):
        samples = _from_arrays(upload.content, origin, problem.split.shape)
        frame = pd.DataFrame({"row": 1 + np.arange(len(samples))})
    else:
        frame, samples = _from_table(upload.columns, origin, problem.split.shape)
    n_filled = 0
    if origin.cells:
        samples, n_filled = _filled(samples, problem.split.X)
    usable = np.flatnonzero(np.isfinite(samples).reshape(len(samples), -1).all(axis=1))
    if not len(usable):
        raise InputError("Every sample in the second file has a gap. Fill them in.")
    complete = samples[usable].astype(float, copy=False)
    check_magnitude(complete, "the second file", axis=None)

    def answered(source: pd.DataFrame, count: int | None = None) -> pd.DataFrame:
        found = {
            f"{who.heading}: {problem.target}": problem.predicted(fit, complete[:count])
            for who, fit in fits.both.items()
        }
        return with_predictions(source, frame.index[usable[:count]], found)

    gaps = len(frame) - len(usable)
    kit.caption(
        f"No prediction for {counted(gaps, 'sample')} with a gap." if gaps else "",
        f"In {counted(n_filled, 'sample')}, gaps take the training samples' median."
        if n_filled
        else "",
    )
    preview = answered(frame.iloc[usable[:PREVIEWED_ROWS]], PREVIEWED_ROWS)
    return kit.Answers(preview, lambda: answered(frame), counted(len(frame), "sample"))


def _filled(samples: Array, training: Array) -> tuple[Array, int]:
    """With gaps filled as a table's are, but in a sample of nothing else; and how many had any."""
    gaps, cells = ~np.isfinite(samples), tuple(range(1, samples.ndim))
    gaps &= ~gaps.all(axis=cells, keepdims=True)
    return np.where(gaps, np.median(training, axis=0), samples), int(gaps.any(axis=cells).sum())


def _from_table(
    columns: Columns, origin: Origin, shape: tuple[int, ...]
) -> tuple[pd.DataFrame, Array]:
    """What to write beside the predictions, and the samples."""
    size = prod(shape)
    cells = origin.cells or (columns.measured if len(columns.numeric) > size else columns.numeric)
    if len(cells) != size:
        raise InputError(
            f"A sample of {spelt(shape)} needs {size:,} number columns, and the second file has "
            f"{len(cells):,}. Keep only the cells and any identifiers."
        )
    rows = matching_columns(columns.frame, cells).to_numpy(float, na_value=np.nan)
    beside = columns.frame.drop(columns=list(cells), errors="ignore")
    if "row" not in beside:
        beside.insert(0, "row", columns.row_numbers)
    return beside, as_tensors(rows, shape, by_column=origin.by_column)


def _from_arrays(file: ArrayFile, origin: Origin, shape: tuple[int, ...]) -> Array:
    """Its samples may be stacked, flattened, or one alone."""
    blocks = file.blocks or {name: vector[None] for name, vector in file.vectors.items()}
    size = prod(shape)
    # In the file that was trained on, the other array is the one to predict.
    likely = sorted(blocks, key=lambda n: (blocks[n].size % size > 0, n == origin.array))
    name = one_of("new_x", "Array to predict", {name: name for name in likely})
    block = blocks[name]
    kit.caption(f"These are predictions for the array {quoted(name)}." if len(blocks) > 1 else "")
    if block.dtype.kind not in "biuf":
        raise InputError("The second file holds only text. Bring an array of numbers.")
    by_column = origin.by_column if origin.folded else file.from_matlab
    for axis in (origin.axis, 0, block.ndim - 1):
        samples = np.moveaxis(block, min(axis, block.ndim - 1), 0)
        if samples.shape[1:] == shape:
            return samples
        if samples.shape[1:] in ((size,), (size + origin.with_target,)):
            return as_tensors(samples[:, :size], shape, by_column=by_column)
    if block.shape == shape:
        return block[None]
    raise InputError(
        f"The second file's array is {spelt(block.shape)}. Bring samples of {spelt(shape)}, "
        f"or rows of {size:,} values."
    )
