"""The simulation's controls, top to bottom."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit.data.pickers import number_design
from pages.kit.server.output import Region, region
from pages.methods.private_regression.bounds import check_order, typed_bounds
from pages.methods.private_regression.declaration import (
    EPSILON,
    MAX_INPUTS,
    MECHANISM,
    RIDGE,
    RIDGED,
    SHARE,
    USUAL_ROWS,
)
from pages.methods.private_regression.problem import Problem, Rows
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.design import design_of
from regcore.privacy import datasets
from regcore.privacy.bounds import Bounds
from regcore.privacy.experiments import Simulation, held_out_split, observed_range
from regcore.privacy.mechanisms import Mechanism

_FEWEST_ROWS, _MAX_ROWS, _MAX_CELLS, _FRESH_ROWS = 50, 100_000, 1_000_000, 5000


def choose_problem() -> Problem:
    source = kit.data_source()
    name, epsilon = MECHANISM.draw(), EPSILON.draw()
    share = SHARE.draw(disabled="" if name == "diff_lr" else "Only the split budget has shares.")
    n_place = region("rows")
    seed = kit.new_sample("New sample" if source.generated else "New noise")
    rows = _generated(source.key, n_place, seed) if source.generated else _table(source, n_place)
    with kit.folded():
        inputs = rows.design.inputs
        along = kit.choice("along", "Draw along", inputs, per_data=True) if inputs[1:] else ""
        ridge = RIDGE.draw(disabled="" if name in RIDGED else "This one sets its own repair.")
        why = "Noise must hide the most extreme row that the bounds allow."
        width = kit.slider(
            "width", "Width of the bounds, times", 1.0, 4.0, 1.0, step=0.05, help=why
        )
    Z = rows.Z.take(rows.fitted, axis=0)
    simulation = Simulation.of(Z, rows.bounds.widened(width), seed)
    chosen = Mechanism(name, share, ridge)
    return Problem(source, rows, Z, simulation, chosen, epsilon, inputs.index(along or inputs[0]))


def _choose_n(place: Region, most: int, usual: int) -> int:
    why = "The noise stays the same size while the sums grow with the rows."
    least = min(_FEWEST_ROWS, most)
    with place:
        return kit.slider("n", "n, rows", least, most, usual, log=True, help=why, per_data=True)


def _generated(key: str, n_place: Region, seed: int) -> Rows:
    population = datasets.POPULATIONS[key]
    Z = population.draw(_FRESH_ROWS + _choose_n(n_place, _MAX_ROWS, USUAL_ROWS[key]), seed)
    (*inputs, target), every = population.names, np.arange(len(Z))
    design = design_of(Z[:, :-1], Z[:, -1], inputs, target, rows=every + 1)
    return Rows(design, Z, every[_FRESH_ROWS:], every[:_FRESH_ROWS], population.bounds)


def _table(source: kit.Data, n_place: Region) -> Rows:
    with kit.folded("Columns", expanded=source.uploaded):
        design = number_design(source, categories=False, fill=False, guessed=9, limit=MAX_INPUTS)
    names, Z = [*design.inputs, design.target], np.column_stack([design.X, design.y])
    if source.sample:
        fitted, held_out = held_out_split(len(Z), _MAX_ROWS)
        n_rows = _choose_n(n_place, len(fitted), len(fitted))
        return Rows(design, Z, fitted[:n_rows], held_out, datasets.rand_bounds(names))

    if len(Z) < 3:
        raise InputError("A simulation needs 3 complete rows or more, as it holds some out.")
    train, test = kit.derived(lambda rows: rows.folds()[-1], design)
    most = min(len(train), _MAX_ROWS, _MAX_CELLS // len(names))
    fitted = design.at_most(_choose_n(n_place, most, most), train)
    held_out = design.at_most(most, test)
    kit.note(f"The simulation fits {len(fitted):,} rows and holds out {len(held_out):,}.")
    if most < len(train):
        kit.note(
            f"It fits at most {most:,} of the {len(Z):,} rows. A release uses them all, and so is "
            "more accurate."
        )
    return Rows(design, Z, fitted, held_out, _choose_bounds(names, Z))


def _choose_bounds(names: list[str], Z: Array) -> Bounds:
    seen = observed_range(Z)
    ends = np.column_stack([seen.low, seen.high])
    with kit.folded("Bounds"):
        hints = [[f"If empty, {end:.10g}." for end in pair] for pair in ends]
        boxes = [
            typed_bounds(st.columns(2), "try_", name, name, hint)
            for name, hint in zip(names, hints, strict=True)
        ]
    typed = np.array(boxes, float)
    low, high = np.where(np.isnan(typed), ends, typed).T
    check_order(names, low, high)
    if np.isnan(typed).any():
        kit.note(
            "Bounds that you have not typed are the data's own extremes. That is too hopeful: a "
            "release may not look at them."
        )
    return Bounds(low, high)
