"""The page's controls, top to bottom."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from pages import kit
from pages.methods.total_least_squares.errors import AssumedErrors, choose_errors
from pages.methods.total_least_squares.problem import Problem
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements
from regcore.tables import columns

SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated("line", "A line with noise"),
    kit.Generated(
        "plane",
        "The paper's example 2: a plane",
        "z = 1.5 + x + 2y, with x and y uniform on [0, 1]. The paper's own table is lost, so this "
        "redraws it, reading its “variances” 0.03 and 0.005 as standard deviations.",
    ),
    kit.Sample(
        "pearson_york",
        "Pearson's points, York's errors",
        "The standard test of a line fit: points by Pearson (1901), weights by York (1966).",
    ),
    kit.Sample("three_points", "The paper's example 1: three points", "The paper finds y = 6 − x."),
    kit.Sample(
        "penguins",
        "Palmer penguins",
        "344 penguins measured by Kristen Gorman and the Palmer Station LTER (CC0).",
    ),
    kit.Sample(
        "stack_loss",
        "Stack loss: a plane",
        "21 days at a plant that oxidises ammonia, from Brownlee (1965).",
    ),
]
# (inputs, target) with which a sample opens
_SAMPLE_COLUMNS = {
    "penguins": (["flipper length (mm)"], "bill length (mm)"),
    "stack_loss": (["air flow (plant units)", "water temperature (°C)"], "ammonia lost (‰)"),
}
_MAX_INPUTS = 50
_GUESSED_INPUTS = 8


@dataclass(frozen=True)
class _Options:
    through_origin: bool
    absolute_sd: bool
    corrections: bool
    conventional: bool
    shift: tuple[float, float]


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(
        SOURCES,
        wanted="It needs two or more columns of numbers, and may have columns of uncertainties.",
    )
    truth, seed = None, 0
    if source.generated:
        truth, n_points, seed = _generator(source.key)
        names = ["x", "y", "z"][: len(truth.coef) + 1]
        frame = pd.DataFrame(truth.draw(n_points, seed)[0], columns=names)
    else:
        frame, names = source.frame, _columns(source)
    errors = choose_errors(source, frame, names, truth)
    options = _options(source, errors, len(names) == 2)

    rows = columns.numeric_rows(frame, [*names, *errors.columns])
    Z, (sd, corr) = rows.values[:, : len(names)], errors.arrays(rows.values[:, len(names) :])
    data = Measurements(Z, sd, corr, not options.through_origin)
    row_numbers, points, shift = rows.row_numbers, None, np.zeros(len(names))
    if len(names) == 2:
        shift = np.array(options.shift)
        points = kit.editable_points(Z, offset=options.shift, context=repr(names + errors.columns))
        data = data.edited(points.xy, points.ids)
        row_numbers = np.where(points.ids >= 0, row_numbers[np.maximum(points.ids, 0)], 0)
    edited = source.uploaded and points and points.n_edits
    return Problem(
        data=data,
        names=names,
        row_numbers=row_numbers,
        points=points,
        errors=errors,
        absolute_sd=options.absolute_sd,
        truth=truth,
        seed=seed,
        shift=shift,
        remark=rows.describe_gaps() + " The fit includes your edits to the points." * bool(edited),
        corrections=options.corrections,
        conventional=options.conventional,
    )


def _generator(key: str) -> tuple[NoisyRelation, int, int]:
    line = key == "line"
    n_points = kit.slider("n", "Points", 3, 500, 50 if line else 10, log=True, per_data=True)
    slope = kit.slider("slope", "True slope", -3.0, 3.0, 1.0, step=0.05) if line else 0.0
    top, step = (2.0, 0.02) if line else (0.3, 0.005)
    x_sd = kit.slider(
        "x_sd",
        "σx, noise in x" if line else "Noise in x and y",
        0.0,
        top,
        0.5 if line else 0.03,
        step=step,
        help="The standard deviation of the error added to each input. "
        + ("The true x values have standard deviation 1." if line else "They run from 0 to 1."),
        per_data=True,
    )
    y_label = "σy, noise in y" if line else "Noise in z"
    y_sd = kit.slider("y_sd", y_label, 0.0, top, 0.5 if line else 0.005, step=step, per_data=True)
    seed = kit.new_sample()
    if line:
        return NoisyRelation((slope,), 0.0, x_sd, y_sd), n_points, seed
    return NoisyRelation((1.0, 2.0), 1.5, x_sd, y_sd, uniform=True), n_points, seed


def _columns(source: kit.Data) -> list[str]:
    if source.key in ("three_points", "pearson_york"):
        return ["x", "y"]
    inputs, target = kit.inputs_and_target(
        source.frame, _SAMPLE_COLUMNS.get(source.key), guessed=_GUESSED_INPUTS, limit=_MAX_INPUTS
    )
    return [*inputs, target]


def _options(source: kit.Data, errors: AssumedErrors, is_line: bool) -> _Options:
    with st.expander("More options"):
        through_origin = kit.toggle("origin", "Fit through the origin", per_data=True)
        absolute_sd = kit.toggle(
            "absolute",
            "Trust the stated uncertainties",
            help="Off: standard errors are scaled by the scatter actually seen. "
            "On: they follow from the stated uncertainties alone.",
            disabled="" if errors.stated else "State the uncertainties first.",
            per_data=True,
        )
        corrections = kit.toggle("residuals", "Draw the residuals", True)
        conventional = kit.toggle(
            "conventional",
            "Add conventional TLS",
            source.key in ("three_points", "plane"),
            help="The paper's foil, which treats the constant 1 as one more noisy column.",
            disabled="It differs only when there is an intercept." if through_origin else "",
            per_data=True,
        )
        shift = (0.0, 0.0)
        if is_line and source.key in ("line", "three_points"):
            why = "Moves every point. A sound method's slope does not change."
            shift = (
                kit.slider("shift_x", "Shift in x", 0.0, 100.0, 0.0, help=why, per_data=True),
                kit.slider(
                    "shift_y", "Shift in y", -10.0, 10.0, 0.0, step=0.1, help=why, per_data=True
                ),
            )
    return _Options(
        through_origin,
        absolute_sd and errors.stated,
        corrections,
        conventional and not through_origin,
        shift,
    )
