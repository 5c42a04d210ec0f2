"""Data with a number to predict: a generated curve, a sample or the visitor's file.

A page calls `choose_columns`, draws its main controls, then calls `choose_seed` and `choose_data`.
Generated data are of order 1 and are fitted as they are.
"""

from dataclasses import replace

import numpy as np
from sklearn.model_selection import train_test_split

from pages.kit.controls.grouping import folded
from pages.kit.controls.points import context_of, editable_points
from pages.kit.controls.widgets import choice, new_sample, slider
from pages.kit.data import samples
from pages.kit.data.dataset import Dataset, held_out
from pages.kit.data.pickers import number_design
from pages.kit.data.source import Data, Generated
from regcore import InputError
from regcore.base.validation import Array
from regcore.data.design import Design, Split, design_of
from regcore.data.scaling import Units
from regcore.svm.curves import NoisyCurve, forty_points

CURVES = [Generated("sinc", "A wave"), Generated("line", "A line"), Generated("step", "A step")]
FORTY_POINTS = Generated("forty", "Forty fixed points")
CONCRETE = replace(samples.CONCRETE, label="Concrete strength: 8 inputs")
PENGUINS = replace(
    samples.PENGUINS,
    label="Palmer penguins: 1 input",
    inputs=("flipper length (mm)",),
    target="body mass (g)",
)
WANTED = "It needs a column of numbers to predict, and one or more columns to predict from."
NOISES = {
    "normal": "Normal",
    "uniform": "Uniform (light tails)",
    "heavy": "Student's t (heavy tails)",
    "outliers": "Normal, with 5% outliers",
}
FRESH_POINTS, _FEWEST_ROWS, _LIFTED_AT = 500, 4, -1.5


def choose_columns(source: Data) -> Design | None:
    """Draw a table's column pickers. Generated data have none."""
    if source.generated:
        return None
    with folded("Columns", expanded=source.uploaded):
        return number_design(source)


def choose_seed(source: Data, design: Design | None) -> int:
    """Draw the button for a new sample or a new split, if there can be one."""
    if source.key == FORTY_POINTS.key or (design and design.ordered):
        return 0
    return new_sample("New sample" if source.generated else "New split")


def choose_data(
    source: Data,
    design: Design | None,
    seed: int,
    *,
    n_points: tuple[int, int, int] = (20, 2000, 200),
    max_rows: int = 20_000,
    outlier: float = 0.0,
    level: float = 0.0,
) -> Dataset:
    """Split a table, or draw the controls of a generated curve (`n`, `noise`, `sd`).

    `n_points` is the (least, most, default) size of a generated sample. `outlier` lifts one of its
    points and `level` lifts them all. At most `max_rows` of a table are used for training.
    """
    if design:
        return table_data(source, design, seed, max_rows)
    if source.key == FORTY_POINTS.key:
        curve = NoisyCurve("tilted")
        (X, y), test = forty_points(), forty_points(between=True)
    else:
        n = slider("n", "Points", *n_points, log=True)
        noise = choice("noise", "Kind of noise", NOISES)
        sd = slider("sd", "σ, size of the noise", 0.0, 0.5, 0.15, step=0.01)
        curve = NoisyCurve(source.key, noise, sd)
        (X, y), test = curve.draw(n, seed), curve.draw(FRESH_POINTS, seed, stream=1)
    lifted = int(np.abs(X[:, 0] - _LIFTED_AT).argmin())
    y = y + outlier * (np.arange(len(y)) == lifted)
    data = generated(source, seed, (X, y), (test[0], test[1] + level), replace(curve, level=level))
    data = _editable(data, offset=(0.0, level))
    assert data.points
    places = np.flatnonzero(data.points.ids == lifted)
    return replace(data, lifted=int(places[0]) if outlier and len(places) else None)


def generated(
    source: Data, seed: int, train: tuple[Array, Array], test: tuple[Array, Array], truth: object
) -> Dataset:
    """The dataset of generated (X, y) pairs, whose inputs are called x, or x1, x2 and so on."""
    n_inputs = train[0].shape[1]
    inputs = ["x"] if n_inputs == 1 else [f"x{k + 1}" for k in range(n_inputs)]
    numbered = design_of(*train, inputs, rows=np.arange(len(train[1])) + 1)
    split = Split(numbered, design_of(*test, inputs), Units.unchanged(n_inputs))
    return Dataset(source, split, seed, truth=truth)


def table_data(
    source: Data, design: Design, seed: int, max_rows: int, *, editable: bool = True
) -> Dataset:
    """A table's rows. With one input, its training points can be edited."""
    if len(design.y) < _FEWEST_ROWS:
        raise InputError(
            f"A fit with held-out rows needs at least {_FEWEST_ROWS} usable rows, and these "
            f"columns have {len(design.y)}. Add rows, or choose other columns."
        )
    data = held_out(source, design, seed, max_rows, _sample_split)
    if not editable or len(design.inputs) > 1 or design.levels:
        return data
    return _editable(data, context=context_of(design, seed))


def _editable(data: Dataset, offset: tuple[float, float] = (0, 0), context: str = "") -> Dataset:
    xy = np.column_stack([data.train.X, data.train.y])
    points = editable_points(xy, offset=offset, context=context)
    return data.with_points(points, points.xy[:, :1], points.xy[:, 1])


def _sample_split(design: Design, seed: int) -> tuple[Array, Array]:
    train, test = train_test_split(np.arange(len(design.y)), test_size=0.25, random_state=seed)
    return np.sort(train), np.sort(test)
