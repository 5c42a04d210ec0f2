"""Turning a visitor's table or array file into samples and targets."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.methods.tensor_ridge.latest import latest
from pages.methods.tensor_ridge.origin import LAST_COLUMN, SECOND_FILE, Origin
from regcore import InputError, read_table
from regcore.base.validation import Array
from regcore.tables import columns
from regcore.tables.table import listed, quoted
from regcore.tensors import matching
from regcore.tensors.array_files import ArrayFile, is_array_file, read_arrays
from regcore.tensors.shapes import as_tensors, spelt, squarest
from regcore.tensors.splits import Pool

_TARGET_NAME = re.compile(r"(?i)(y|gnd|targets?|labels?|class(es)?)([\W_].*)?")


def _read_targets(data: bytes) -> dict[str, Array]:
    if not is_array_file(data):
        return {str(name): _values(column) for name, column in read_table(data).frame.items()}
    if vectors := read_arrays(data).vectors:
        return vectors
    raise InputError("It holds no vector. Save one target for each sample.")


ARRAYS = kit.FileKind("arrays", ("npy", "npz", "mat"), read_arrays)
_TARGETS = kit.FileKind("targets", (*ARRAYS.extensions, "csv", "txt"), _read_targets)


def choose_samples(source: kit.Data) -> tuple[Pool, Origin, str]:
    """The samples, where they came from, and remarks on what was assumed or left out."""
    content, remark = getattr(source.content, "frame", source.content), ""
    with st.expander("Samples and target", expanded=True):
        if isinstance(content, ArrayFile):
            origin, X, y = _from_arrays(content)
            if content.skipped:
                skipped = listed([quoted(name) for name in content.skipped])
                remark = f"Not plain arrays, so not read: {skipped}."
        else:
            origin = _from_table(content)
            X, y = latest("columns", content, origin, lambda: _columns(content, origin))
        if X.ndim == 2:
            origin = _folding(origin, X.shape[1], not origin.cells and content.from_matlab)
            X = as_tensors(X, origin.folded, by_column=origin.by_column)
            remark = f"If the first picture looks scrambled, check that shape. {remark}"
        numeric = matching.holds_numbers(y)
        few = latest("few values", content, origin, lambda: matching.looks_like_classes(y))
        task = kit.choice(
            "task",
            "Predict",
            {"number": "A number", "class": "A class"},
            "class" if few else "number",
            buttons=True,
            disabled="" if numeric else "The target is text, so it names classes.",
            per_data=True,
        )

    def gather() -> tuple[Pool, str]:
        numbers = 1 + (content.index.to_numpy() if origin.cells else np.arange(len(X)))
        samples, targets, rows, gaps = matching.complete_samples(X, y, numbers)
        return Pool.of(samples, targets, rows, labelled=task == "class" or not numeric), gaps

    pool, gaps = latest("pool", content, (origin, task), gather)
    return pool, origin, f"Each sample is {spelt(X.shape[1:])}. {remark} {gaps}"


def _from_table(frame: pd.DataFrame) -> Origin:
    numeric = latest("numeric", frame, None, lambda: columns.numeric_columns(frame))
    names = [str(name) for name in frame]
    guess = next(filter(_TARGET_NAME.fullmatch, reversed(names)), names[-1])
    target = kit.choice("y", "Target (y)", names, guess, per_data=True)
    cells = [name for name in numeric if name != target]
    if not cells:
        raise InputError(
            "Besides the target, the table has no column of numbers. "
            "Check the separator and the decimal mark below."
        )
    first_guess = next(iter(columns.measured_columns(frame[cells[:3]])))
    with st.container(horizontal=True):
        first = kit.choice("first", "First cell", cells, first_guess, per_data=True)
        last = kit.choice("last", "Last cell", cells, cells[-1], per_data=True)
    low, high = sorted((cells.index(first), cells.index(last)))
    return Origin(target, tuple(cells[low : high + 1]))


def _columns(frame: pd.DataFrame, origin: Origin) -> tuple[Array, Array]:
    X = frame[list(origin.cells)].to_numpy(float, na_value=np.nan)
    return np.ascontiguousarray(X), _values(frame[origin.target])


def _from_arrays(file: ArrayFile) -> tuple[Origin, Array, Array]:
    blocks, vectors = file.blocks, file.vectors
    if not blocks:
        raise InputError(
            "The file holds only vectors. Upload the samples first, as one array with an axis "
            "that counts them."
        )
    name = next(iter(blocks))
    if len(blocks) > 1:
        name = kit.choice("x", "Samples (X)", list(blocks), per_data=True)
    block = blocks[name]
    suited = sorted(
        vectors,
        key=lambda key: (len(vectors[key]) not in block.shape, not _TARGET_NAME.fullmatch(key)),
    )
    options = [*suited, *[LAST_COLUMN] * (block.ndim == 2), SECOND_FILE]
    target = kit.choice("y", "Target (y)", options, per_data=True)
    origin = Origin(target, array=name)
    if target == LAST_COLUMN:
        return origin, block[:, :-1], block[:, -1]
    if target == SECOND_FILE:
        origin, y = _second_file(origin)
    else:
        y = vectors[target]
    axes = {str(axis): f"Axis {axis + 1}" for axis in matching.sample_axes(block, len(y))}
    axis = next(iter(axes))
    if len(axes) > 1:
        axis = kit.choice("axis", "The samples lie along", axes, per_data=True)
    return replace(origin, axis=int(axis)), np.moveaxis(block, int(axis), 0), y


def _second_file(origin: Origin) -> tuple[Origin, Array]:
    upload = kit.file_slot("The targets", _TARGETS)
    if upload is None:
        raise InputError("Now choose a second file, with one target for each sample.")
    names = list(upload.content)
    name = names[-1]
    if len(names) > 1:
        name = kit.choice("y2", "Target in that file", names, name, per_data=True)
    return replace(origin, second=(upload.name, name, upload.arrived)), upload.content[name]


def _folding(origin: Origin, n_cells: int, by_column: bool) -> Origin:
    guesses = zip(("height", "width", "layers"), (*squarest(n_cells), 1), strict=True)
    sizes = []
    for place, (key, guess) in zip(st.columns(3), guesses, strict=True):
        with place:
            sizes.append(kit.number(key, key.capitalize(), guess, low=1, high=1e6))
    by_column = kit.toggle(
        "by_column",
        "Stored column by column",
        by_column,
        help="MATLAB and R flatten an image column by column; NumPy does it row by row.",
        per_data=True,
    )
    shape = [int(size) if size % 1 == 0 else size for size in sizes if size is not None]
    if len(shape) < len(sizes):
        raise InputError("Correct the height, width or layers.")
    return replace(origin, folded=tuple(shape[:2] if shape[2] == 1 else shape), by_column=by_column)


def _values(column: pd.Series) -> Array:
    if column.dtype.kind in "iuf":
        return column.to_numpy(float, na_value=np.nan)
    return column.astype("string").to_numpy(object, na_value="")
