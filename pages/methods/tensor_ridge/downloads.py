"""The Downloads tab, in the data's own units."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.metrics import recall_score, root_mean_squared_error

from pages import kit
from pages.kit.export.tabular import HELD_OUT, TRAINING
from pages.methods.tensor_ridge import new_samples
from pages.methods.tensor_ridge.declaration import RIDGE
from pages.methods.tensor_ridge.problem import Fits, Problem, hold_out


def show(problem: Problem, fits: Fits) -> None:
    """The weights, their factors, every sample's prediction, and predictions for new ones."""
    residuals = "" if problem.classes else " A residual is the target less its prediction."
    kit.take_away(
        [
            kit.Download("weights", "Weights", lambda: _weight_table(problem, fits)),
            kit.Download("factors", "Factors", lambda: _factor_table(problem, fits)),
            kit.Download("predictions", "Predictions", lambda: _prediction_table(problem, fits)),
        ],
        _script(problem, fits),
        about="All come from the fit to the training samples, in the data's own units. A score is "
        "the intercept plus the sum of each cell times its weight. A term is its strength times "
        f"the outer product of its unit vectors, one for each axis.{residuals} Rows and positions "
        "count from 1.",
        new_rows=lambda: new_samples.show(problem, fits),
    )


def _weight_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each intercept and each cell."""
    shape, names = problem.split.shape, problem.modelled
    places = np.indices(shape).reshape(len(shape), -1) + 1
    table: dict[str, object] = {
        "target": np.repeat(names, places.shape[1] + 1),
        "kind": ["intercept", *["weight"] * places.shape[1]] * len(names),
    }
    for axis, place in enumerate(places.tolist(), start=1):
        table[f"axis {axis}"] = pd.array([None, *place] * len(names), "Int64")
    for who, fit in fits.both.items():
        table[who.heading] = np.c_[fit.intercepts, fit.weights.reshape(len(names), -1)].ravel()
    return pd.DataFrame(table)


def _factor_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each entry of each surviving term's vectors."""
    found = fits.model.cp_tensor_
    tensors = found if isinstance(found, list) else [found]
    rows = [
        (name, term + 1, strength, axis, position, value)
        for name, tensor in zip(problem.modelled, tensors, strict=True)
        for term, strength in enumerate(tensor.weights)
        for axis, factor in enumerate(tensor.factors, start=1)
        for position, value in enumerate(factor[:, term], start=1)
        if strength
    ]
    return pd.DataFrame(rows, columns=["target", "term", "strength", "axis", "position", "value"])


def _prediction_table(problem: Problem, fits: Fits) -> pd.DataFrame:
    """A row for each training and each held-out sample."""
    split = problem.split
    X, actual = np.r_[split.X, split.X_test], problem.named(np.r_[split.y, split.y_test])
    part = np.repeat([TRAINING, HELD_OUT], [len(split.y), len(split.y_test)])
    table = {"row": np.r_[split.rows, split.test_rows], "part": part, "actual": actual}
    for who, fit in fits.both.items():
        table[who.heading] = found = problem.predicted(fit, X)
        if split.labelled:
            table[f"{who.heading}: right"] = found == actual
        else:
            table[f"{who.heading}: residual"] = actual - found
    return pd.DataFrame(table).sort_values("row")


def _script(problem: Problem, fits: Fits) -> kit.Script:
    """A table is read from its own file. Other samples travel in a snapshot."""
    split, upload, classes = problem.split, problem.upload, problem.classes
    results = {"rank.tensor": f"tensor.rank_[{problem.shown}]" if classes else "tensor.rank_"}
    for key, found in ("tensor", "tensor.predict(X_test)"), ("ridge", "ridge.predict(flat_test)"):
        recall = f"recall_score(y_test, {found}, labels=np.unique(y_test), average='macro')"
        miss = f"np.linalg.norm({key}.coef_.ravel() - truth.ravel()) / np.linalg.norm(truth)"
        results |= {f"accuracy.{key}": f"100 * {recall}", f"weights.{key}": f"100 * {miss}"}
        results[f"error.{key}"] = f"root_mean_squared_error(y_test, {found})"
    given = {
        "tensor": fits.model,
        "ridge": (RidgeClassifier if classes else Ridge)(fits.ridge_alpha, **RIDGE.settings()),
    }
    metric = recall_score if classes else root_mean_squared_error
    fitting = [
        "flat, flat_test = X.reshape(len(X), -1), X_test.reshape(len(X_test), -1)",
        "tensor.fit(X, y)  # alpha and beta are λ and β in the data's own units",
        "ridge.fit(flat, y)" if classes else "ridge.fit(flat, y)  # leave-one-out chose its alpha",
    ]
    if upload and upload.origin.cells:
        shape = f"{(-1, *split.shape)}, order={'F' if upload.origin.by_column else 'C'!r}"
        targets = (
            "map(design.named, [split.y, split.y_test])" if classes else "split.y, split.y_test"
        )
        caps = f"shots={problem.size}, max_rows={upload.most_rows}"
        lines = [
            f"split = hold_out(design, seed={problem.seed}, {caps})",
            f"X, X_test = (rows.reshape({shape}) for rows in [split.X, split.X_test])",
            f"y, y_test = {targets}",
        ]
        return kit.Script(
            results, lines + fitting, given, upload.design.arguments, [hold_out, metric]
        )
    arrays = {"X": split.X, "y": split.y, "X_test": split.X_test, "y_test": split.y_test}
    arrays |= {"truth": problem.truth.weights} if problem.truth else {}
    arrays |= {"classes": np.array(classes)} if classes else {}
    lines = [f"{', '.join(arrays)} = np.load(PATH).values()", *fitting]
    file = kit.DataFile("data.npz", lambda: kit.packed(**arrays))
    return kit.Script(results, lines, given, uses=[metric], data=file)
