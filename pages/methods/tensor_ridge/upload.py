"""Turning a visitor's table or array file into samples and targets."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.kit.data import pickers
from pages.kit.server.identity import serial_number
from pages.methods.tensor_ridge.problem import Origin, Uploaded
from regcore import InputError, read_table
from regcore.base.validation import Array
from regcore.data.design import CLASSES, NUMBER, Design, design_of
from regcore.data.roles import Columns
from regcore.tables.table import listed, quoted
from regcore.tensors import matching
from regcore.tensors.array_files import ArrayFile, is_array_file, read_arrays
from regcore.tensors.shapes import as_tensors, spelt, squarest
from regcore.tensors.splits import Pool

_TARGET_NAME = re.compile(r"(?i)(y|gnd|targets?|labels?|class(es)?)([\W_].*)?")
_LAST_COLUMN, _SECOND_FILE = "the last column", "a second file"
_TASKS = {"number": "A number", "class": "A class"}


def _read_targets(data: bytes) -> dict[str, Array]:
    if not is_array_file(data):
        return {str(name): _values(column) for name, column in read_table(data).frame.items()}
    if vectors := read_arrays(data).vectors:
        return vectors
    raise InputError("It holds no vector. Save one target for each sample.")


ARRAYS = kit.FileKind("arrays", ("npy", "npz", "mat"), read_arrays)
_TARGETS = kit.FileKind("targets", (*ARRAYS.extensions, "csv", "txt"), _read_targets)


def choose_samples(source: kit.Data) -> Uploaded:
    """Draw the controls that find them, and note what was assumed or left out."""
    with kit.folded("Samples and target", expanded=True):
        is_table = isinstance(source.content, Columns)
        pool = _from_table(source) if is_table else _from_arrays(source.content)
    kit.note(f"Each sample is {spelt(pool.X.shape[1:])}.")
    if pool.origin.folded:
        kit.note("If the first picture looks scrambled, check that shape.")
    return pool


def _from_table(source: kit.Data) -> Uploaded:
    columns, names = source.columns, source.columns.names
    guess = next(filter(_TARGET_NAME.fullmatch, reversed(names)), names[-1])
    target = kit.choice("y", "Target (y)", names, guess, per_data=True)
    cells = [name for name in columns.numeric if name != target]
    if not cells:
        raise InputError(
            "Besides the target, the table has no column of numbers. "
            "Check the separator and the decimal mark in Your data."
        )
    guess = next((name for name in columns.measured if name != target), cells[0])
    with kit.side_by_side():
        first = kit.choice("first", "First cell", cells, guess, per_data=True)
        last = kit.choice("last", "Last cell", cells, cells[-1], per_data=True)
    low, high = sorted((cells.index(first), cells.index(last)))
    cells = cells[low : high + 1]
    origin = _folding(Origin(tuple(cells)), len(cells))
    y = kit.derived(lambda table, name: _values(table.frame[name]), columns, target)
    task = CLASSES if _holds_classes(y, (serial_number(columns), target)) else NUMBER
    design = pickers.design_of(source, target, cells, task=task, categories=False)
    return kit.derived(_table_samples, design, origin)


def _table_samples(design: Design, origin: Origin) -> Uploaded:
    X = as_tensors(design.X, origin.folded, by_column=origin.by_column)
    y = design.named(design.y) if design.classes else design.y
    pool = Pool.of(X, y, design.rows, labelled=bool(design.classes))
    return Uploaded(**vars(pool), design=design, origin=origin)


def _from_arrays(file: ArrayFile) -> Uploaded:
    if file.skipped:
        kit.note(f"Not plain arrays, so not read: {listed([*map(quoted, file.skipped)])}.")
    if not (blocks := file.blocks):
        raise InputError(
            "The file holds only vectors. Upload the samples first, as one array with an axis "
            "that counts them."
        )
    lengths = {len(vector) for vector in file.vectors.values()}
    # An array without targets, such as X_new, may well be the largest.
    likely = sorted(blocks, key=lambda name: lengths.isdisjoint(blocks[name].shape))
    array = one_of("x", "Samples (X)", {name: name for name in likely})
    X, vectors, arrived = blocks[array], file.vectors, 0.0
    suited = sorted(
        vectors, key=lambda key: (len(vectors[key]) not in X.shape, not _TARGET_NAME.fullmatch(key))
    )
    options = [*suited, *([_LAST_COLUMN] if X.ndim == 2 else []), _SECOND_FILE]
    target = kit.choice("y", "Target (y)", options, per_data=True)
    if target == _LAST_COLUMN:
        X, y, origin = X[:, :-1], X[:, -1], Origin(array=array, with_target=True)
    else:
        if target == _SECOND_FILE:
            target, vectors, arrived = _second_file()
        y = vectors[target]
        axes = {str(axis): f"Axis {axis + 1}" for axis in matching.sample_axes(X, len(y))}
        origin = Origin(array=array, axis=int(one_of("axis", "The samples lie along", axes)))
        X = np.moveaxis(X, origin.axis, 0)
    if X.ndim == 2:
        origin = _folding(replace(origin, by_column=file.from_matlab), X.shape[1])
    chosen = serial_number(file), origin, target, arrived
    labelled = _holds_classes(y, chosen)
    pool = kit.remember_as(
        "samples", (chosen, labelled), lambda: _array_samples(X, y, target, labelled, origin)
    )
    kit.note(*pool.design.notes)
    if pool.classes:
        pickers.counts_alike(pool.design.class_sizes.values())
    return pool


def _array_samples(X: Array, y: Array, target: str, labelled: bool, origin: Origin) -> Uploaded:
    X = as_tensors(X, origin.folded, by_column=origin.by_column)
    X, y, rows, gaps = matching.complete_samples(X, y, 1 + np.arange(len(X)))
    pool = Pool.of(X, y, rows, labelled=labelled)
    y = 1 - 2 * pool.y if len(pool.classes) == 2 else pool.y
    # It only divides the rows, so it needs no copy of their cells.
    design = design_of(np.empty((len(y), 0)), y, [], target, rows=rows, classes=pool.classes)
    return Uploaded(**vars(pool), design=replace(design, notes=(gaps,)), origin=origin)


def _second_file() -> tuple[str, dict[str, Array], float]:
    """The target's name, the file's vectors, and when it arrived."""
    if not (upload := kit.file_slot("The targets", _TARGETS)):
        raise InputError("Now choose a second file, with one target for each sample.")
    vectors = {"y" if name == "array" else name: y for name, y in upload.content.items()}
    names = {name: name for name in vectors}
    return one_of("y2", "Target in that file", names, usual=-1), vectors, upload.arrived


def one_of(key: str, label: str, options: dict[str, str], usual: int = 0) -> str:
    """A choice that is drawn only if there is one to make."""
    default = list(options)[usual]
    return kit.choice(key, label, options, default, per_data=True) if len(options) > 1 else default


def _folding(origin: Origin, n_cells: int) -> Origin:
    guesses = zip(("height", "width", "layers"), (*squarest(n_cells), 1), strict=True)
    sizes = []
    for place, (key, guess) in zip(st.columns(3), guesses, strict=True):
        with place:
            sizes.append(kit.number(key, key.capitalize(), guess, low=1, high=1e6))
    why = "MATLAB and R flatten an image column by column; NumPy does it row by row."
    label = "Stored column by column"
    by_column = kit.toggle("by_column", label, origin.by_column, help=why, per_data=True)
    if None in sizes:
        raise InputError("Correct the height, width or layers.")
    shape = [int(size) if size % 1 == 0 else size for size in sizes]
    return replace(origin, folded=tuple(shape[:2] if shape[2] == 1 else shape), by_column=by_column)


def _holds_classes(y: Array, known_by: object) -> bool:
    """Draw the choice between a number and a class."""
    few = kit.remember_as("few values", known_by, lambda: matching.looks_like_classes(y))
    text = "" if matching.holds_numbers(y) else "The target is text, so it names classes."
    usual = "class" if few else "number"
    task = kit.choice("task", "Predict", _TASKS, usual, buttons=True, disabled=text, per_data=True)
    return task == "class" or bool(text)


def _values(column: pd.Series) -> Array:
    if column.dtype.kind in "iuf":
        return column.to_numpy(float, na_value=np.nan)
    return column.astype("string").to_numpy(object, na_value="")
