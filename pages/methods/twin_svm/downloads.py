"""The Downloads tab, in the data's own units."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from pages import kit
from pages.kit.export import tabular
from pages.methods.twin_svm.declaration import ULSPTSVM, WITH_UNIVERSUM
from pages.methods.twin_svm.fitting import Fits, Problem
from regcore import ProjectionTwinSVC
from regcore.base.validation import Array
from regcore.svm.features import RbfFeatures

_POSITIONS = {
    "linear": "each input times its entry",
    "rbf": "the sum, over the centres, of each entry times exp(−d²), where d is the distance from "
    "the centre, with each input counted in kernel widths",
}


def show(problem: Problem, fits: Fits) -> None:
    """The axes, every row's predictions, the Universum, and a script."""
    if problem.votes:
        _show_votes(problem, fits)
        return
    data, model = problem.data, fits[ULSPTSVM].estimator
    scores = [
        tabular.Function(m.heading, fit.estimator.decision_function) for m, fit in fits.items()
    ]

    def residuals(X: Array, labels: Array) -> dict[str, Array]:
        misses = (labels[:, None] != [1, -1]) - model.project(X)[:, ::-1, 0]
        return {f"residual on axis 1 of {c}": misses[:, k] for k, c in enumerate(data.classes)}

    axes = kit.Download(
        "axes", "Axes", lambda: _axes(data, data.classes, model), shown=model.kernel == "linear"
    )
    points = pd.DataFrame(data.others, columns=data.features)
    universum = kit.Download("universum", "Universum", lambda: points)
    kit.take_away(
        [axes, tabular.predictions(data, scores, residuals), universum],
        _script(problem, fits),
        about="A row's position on one of the Universum twin's axes is the constant plus "
        f"{_POSITIONS[model.kernel]}. It goes to the class whose positions have the smaller sum of "
        f"squares; a positive score means {data.classes[0]}. A residual is the row's target on an "
        "axis (0 on its own class's, 1 on the other's) less its position.",
        new_rows=tabular.predicting(data, scores[:2]),
    )


def _show_votes(problem: Problem, fits: Fits) -> None:
    data, model = problem.whole, fits.whole[ULSPTSVM].estimator
    classes = [tabular.Function(m.heading, fit.estimator.predict) for m, fit in fits.whole.items()]
    axes = kit.Download("axes", "Axes", lambda: _axes_of_pairs(data, model))
    kit.take_away(
        [axes, tabular.predictions(data, classes)],
        tabular.script(
            data, {m.key: fit.estimator for m, fit in fits.whole.items()}, _scored(fits)
        ),
        about="Each pair of classes has its own axes, and votes for the class on whose axes a "
        "row's positions have the smaller sum of squares. A position is the constant plus "
        f"{_POSITIONS[model.kernel]}.",
        new_rows=tabular.predicting(data, classes[:2]),
    )


def _scored(fits: Fits) -> dict[str, str]:
    """Each model's results, as a script computes them."""
    results = {}
    for key in (model.key for model in fits):
        results[f"accuracy.{key}"] = f"100 * np.mean({key}.predict(split.X_test) == split.y_test)"
        results[f"balanced.{key}"] = f"100 * (1 - split.error({key}))"
    return results


def midpoints(X: np.ndarray, y: np.ndarray, seed: int) -> np.ndarray:
    """Midpoints of random pairs, one row from each class: half as many as there are rows."""
    random, count = np.random.default_rng([seed, 1]), (len(y) + 1) // 2
    a, b = (np.resize(random.permutation(np.flatnonzero(y == k)), count) for k in (1, -1))
    return (X[a] + X[b]) / 2


def _script(problem: Problem, fits: Fits) -> kit.Script:
    """A table's midpoints are made again. Any other Universum travels with the rows."""
    data, points, uses = problem.data, "split.encoded(design.others)", []
    if again := problem.kind == "averaged" and data.design and not data.edited:
        points, uses = f"midpoints(split.X, split.y, seed={data.seed})", [midpoints]
    rows = {m.key: "X_all, y_all" if m in WITH_UNIVERSUM else "split.X, split.y" for m in fits}
    lines = [
        f"universum = {points}",
        "X_all, y_all = np.vstack([split.X, universum]), np.r_[split.y, [0] * len(universum)]",
        *(f"{key}.fit({arrays})" for key, arrays in rows.items()),
    ]
    script = tabular.script(data, {}, _scored(fits), lines=lines, uses=uses, snapshot=not again)
    return replace(script, given={model.key: fit.estimator for model, fit in fits.items()})


def _axes_of_pairs(data: kit.Dataset, model: ProjectionTwinSVC) -> pd.DataFrame:
    tables = []
    for (a, b), twins in zip(combinations(data.classes, 2), model.estimators_, strict=True):
        tables.append(_axes(data, ("first class", "second class"), twins))
        tables[-1].insert(0, "pair", f"{a} against {b}", allow_duplicates=True)
    return pd.concat(tables, ignore_index=True)


def _axes(data: kit.Dataset, classes: Sequence[str], model: ProjectionTwinSVC) -> pd.DataFrame:
    features, columns = model.features_, {}
    for name, axes, constants in zip(
        classes, model.coef_[::-1], model.intercept_[::-1], strict=True
    ):
        for k, (axis, constant) in enumerate(zip(axes, constants, strict=True), start=1):
            length = (np.linalg.norm(axis) or 1.0) if model.unit_axes else 1.0
            if isinstance(features, RbfFeatures):
                entries = np.r_[np.nan, constant, features.landmark_weights(axis)]
            else:
                entries = data.units.linear(axis, constant)
            columns[f"{name}, axis {k}"] = entries / length
    if not isinstance(features, RbfFeatures):
        return pd.DataFrame({"term": ["constant", *data.features], **columns})
    widths = data.units.x_scale / np.sqrt(features.gamma)
    places = np.vstack([widths, np.nan * widths, data.units.x(features.landmarks)])
    terms = pd.DataFrame(
        {"term": ["kernel width", "constant", *["centre"] * features.rank], **columns}
    )
    return pd.concat([terms, pd.DataFrame(places, columns=data.features)], axis=1)
