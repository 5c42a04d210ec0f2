"""The page's controls, top to bottom."""

from dataclasses import replace
from functools import partial

import numpy as np

from pages import kit
from pages.kit.controls.points import context_of
from pages.kit.data import pickers
from pages.methods.total_least_squares import naming
from pages.methods.total_least_squares.declaration import (
    ABSOLUTE,
    CORRECTIONS,
    ORIGIN,
    STANDARD_ERRORS,
)
from pages.methods.total_least_squares.errors import (
    check_columns,
    check_points,
    choose_errors,
    errors_at,
)
from pages.methods.total_least_squares.from_compare import take_compares_errors
from pages.methods.total_least_squares.problem import Problem
from regcore.base.validation import Array
from regcore.compare.lineup import MOST_TLS_INPUTS
from regcore.data.design import NUMBER, Design, design_of
from regcore.data.pairing import has_third_ratio
from regcore.data.roles import Columns
from regcore.lines.agreement import compared_columns
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements


def choose_problem() -> Problem:
    source, truth, seed, points = kit.data_source(), None, 0, None
    if source.generated:
        design, truth, seed = _generated(source.key == "line")
    names = [*design.inputs, design.target] if truth else _columns(source)
    take_compares_errors()
    errors = choose_errors(source, names, truth)
    with kit.folded():
        ORIGIN.draw()
        ABSOLUTE.draw(disabled="" if errors.stated else "State the uncertainties first.")
        STANDARD_ERRORS.draw()
        CORRECTIONS.draw()
        conventional = _add_conventional(source)
        shift = _shift() if source.key in ("line", "three_points") else np.zeros(len(names))
        if not truth:
            takes = {"task": NUMBER, "categories": False, "fill": False, "needed": errors.columns}
            design = pickers.design_of(source, names[-1], names[:-1], **takes)

    frame = None if truth else source.frame
    check_columns(errors, frame, design.rows)
    stated = errors_at(frame, design, *errors.arguments)
    check_points(errors, stated, design.rows)
    data = Measurements.of(design.X, design.y, **stated, fit_intercept=not ORIGIN.value)
    data = replace(data, proportional=errors.proportional)
    if len(names) == 2:
        context = context_of(design, *errors.columns)
        points = kit.editable_points(data.Z, offset=(shift[0], shift[1]), context=context)
        data = data.edited(points.xy, points.ids)
        if source.uploaded and points.n_edits:
            kit.note(*naming.edits(source.columns, design, points))
    return Problem(source, design, data, errors, points, shift, conventional, truth, seed)


def _generated(line: bool) -> tuple[Design, NoisyRelation, int]:
    n_points = kit.slider("n", "Points", 3, 500, 50 if line else 10, log=True, per_data=True)
    slope = kit.slider("slope", "True slope", -3.0, 3.0, 1.0, step=0.05) if line else 0.0
    top, step = (2.0, 0.02) if line else (0.3, 0.005)
    noise = partial(kit.slider, low=0.0, high=top, step=step, per_data=True)
    why = "The standard deviation of the error added to each input."
    if line:
        why += " The true x values have standard deviation 1."
        x_sd = noise("x_sd", "σx, noise in x", default=0.5, help=why)
        truth = NoisyRelation((slope,), 0.0, x_sd, noise("y_sd", "σy, noise in y", default=0.5))
    else:
        x_sd = noise("x_sd", "Noise in x and y", default=0.03, help=f"{why} They run from 0 to 1.")
        y_sd = noise("y_sd", "Noise in z", default=0.005)
        truth = NoisyRelation((1.0, 2.0), 1.5, x_sd, y_sd, uniform=True)
    seed = kit.new_sample()
    Z, (*inputs, target) = truth.draw(n_points, seed)[0], list("xy" if line else "xyz")
    design = design_of(Z[:, :-1], Z[:, -1], inputs, target, rows=np.arange(n_points) + 1)
    return replace(design, fill=False), truth, seed


def _columns(source: kit.Data) -> list[str]:
    if source.key in ("three_points", "pearson_york"):
        return ["x", "y"]
    usual = source.sample.target if source.sample else _usual_target(source.columns)
    target = kit.choice("y", "Target (y)", source.columns.numeric, usual, per_data=True)
    if source.uploaded and (likely := kit.derived(_likely_variables, source.columns)):
        source = replace(source, sample=kit.Sample(source.key, "", "", inputs=likely))
    inputs = pickers.pick_inputs(source, target, categories=False, guessed=8, limit=MOST_TLS_INPUTS)
    return [*inputs, target]


def _likely_variables(columns: Columns) -> tuple[str, ...]:
    """The variables from the first that has an uncertainty to the last; of an isochron, two.

    A sheet with no uncertainties may show its two instruments by a column of their differences.
    """
    stated = [name for name in columns.measured if name in columns.pairing.stated]
    if len(stated) < 2:
        return compared_columns(columns.frame, columns.measured)
    if columns.pairing.correlation or has_third_ratio(columns.frame, stated):
        return tuple(stated[:2])
    first, last = (columns.measured.index(stated[end]) for end in (0, -1))
    return tuple(columns.measured[first : last + 1])


def _usual_target(columns: Columns) -> str:
    likely = kit.derived(_likely_variables, columns)
    return likely[-1] if likely and columns.target not in likely else columns.target


def _add_conventional(source: kit.Data) -> bool:
    wanted = kit.toggle(
        "conventional",
        "Add conventional TLS",
        source.key in ("three_points", "plane"),
        help="Total least squares as it is often done. It treats the constant 1 as one more noisy "
        "column.",
        disabled="It differs only when there is an intercept." if ORIGIN.value else "",
        per_data=True,
    )
    return wanted and not ORIGIN.value


def _shift() -> Array:
    why = "Moves every point. A sound method's slope does not change."
    x = kit.slider("shift_x", "Shift in x", 0.0, 100.0, 0.0, help=why, per_data=True)
    y = kit.slider("shift_y", "Shift in y", -10.0, 10.0, 0.0, step=0.1, help=why, per_data=True)
    return np.array([x, y])
