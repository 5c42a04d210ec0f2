"""The Downloads tab, in the data's own units."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.tensor_ridge import new_samples
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Fits, Problem
from pages.methods.tensor_ridge.script import script
from regcore.tensors import experiments


def show(problem: Problem, fits: Fits) -> None:
    """The weights, their factors, every sample's prediction, and predictions for new ones."""
    kit.take_away(
        [
            kit.Download("weights", "Weights", lambda: _weight_table(problem, fits)),
            kit.Download("factors", "Factors", lambda: _factor_table(problem, fits)),
            kit.Download("predictions", "Predictions", lambda: _prediction_table(problem, fits)),
        ],
        script(problem, fits),
        about="All come from the fit to the training samples, in the data's own units. A score is "
        "the intercept plus the sum of each cell times its weight. A term is its strength times "
        "the outer product of its unit vectors, one for each axis. "
        + "A residual is the target less its prediction. " * (not problem.classes)
        + "Rows and positions count from 1.",
        new_rows=lambda: new_samples.show(problem, fits),
    )


def _weight_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each intercept and each cell."""
    shape, names = problem.split.shape, problem.modelled or (problem.target,)
    places = np.indices(shape).reshape(len(shape), -1) + 1
    table: dict[str, object] = {
        "target": np.repeat(names, places.shape[1] + 1),
        "kind": ["intercept", *["weight"] * places.shape[1]] * len(names),
    }
    for axis, place in enumerate(places.tolist(), start=1):
        table[f"axis {axis}"] = pd.array([None, *place] * len(names), "Int64")
    for name, fit in ((METHOD, fits.ours), (RIDGE, fits.ridge)):
        table[name] = np.column_stack([fit.intercepts, fit.weights.reshape(len(names), -1)]).ravel()
    return pd.DataFrame(table)


def _factor_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each entry of each surviving term's vectors."""
    found = fits.model.cp_tensor_
    tensors = found if isinstance(found, list) else [found]
    rows = [
        (name, term + 1, strength, axis, position, value)
        for name, tensor in zip(problem.modelled or (problem.target,), tensors, strict=True)
        for term, strength in enumerate(tensor.weights)
        for axis, factor in enumerate(tensor.factors, start=1)
        for position, value in enumerate(factor[:, term], start=1)
        if strength
    ]
    return pd.DataFrame(rows, columns=["target", "term", "strength", "axis", "position", "value"])


def _prediction_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each training and each held-out sample."""
    split = problem.split
    actual = np.concatenate([split.y, split.y_test])
    table = pd.DataFrame(
        {
            "row": np.concatenate([split.rows, split.test_rows]),
            "part": np.repeat(["training", "held out"], [len(split.y), len(split.y_test)]),
            "actual": problem.named(actual),
        }
    )
    for who, fit in ((METHOD, fits.ours), (RIDGE, fits.ridge)):
        fitted = experiments.predicted(split.X, fit.weights, fit.intercepts, split.labelled)
        found = np.concatenate([fitted, fit.predictions])
        table[who] = problem.named(found)
        if split.labelled:
            table[f"{who}: right"] = found == actual
        else:
            table[f"{who}: residual"] = actual - found
    return table.sort_values("row")
