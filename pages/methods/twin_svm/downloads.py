"""The Downloads tab, in the data's own units."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.twin_svm.problem import BASELINE, METHOD, Fits, Problem
from pages.methods.twin_svm.script import script
from pages.svm import tables
from pages.svm.class_data import ClassData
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
    data, model, kernel = problem.data, fits[METHOD].model, problem.settings.kernel

    def describe(X: Array, labels: Array) -> tables.Columns:
        scores = {name: fit.model.decision_function(X) for name, fit in fits.items()}
        other_class = labels[:, None] != [1, -1]
        residuals = other_class - model.project(X)[:, ::-1, 0]
        return {
            **{f"{name}: class": data.named(score) for name, score in scores.items()},
            **{f"{name}: score": scores[name] for name in (METHOD, BASELINE)},
            **{f"residual on axis 1 of {c}": residuals[:, k] for k, c in enumerate(data.classes)},
        }

    kit.take_away(
        [
            kit.Download("axes", "Axes", lambda: _axes(data, model), shown=kernel == "linear"),
            kit.Download(
                "predictions", "Predictions", lambda: tables.class_predictions(data, describe)
            ),
            kit.Download(
                "universum", "Universum", lambda: pd.DataFrame(data.others, columns=data.inputs)
            ),
        ],
        script(problem),
        about=f"A row's position on one of {METHOD}'s axes is the constant plus "
        f"{_POSITIONS[kernel]}. It goes to the class whose positions have the smaller sum of "
        f"squares; a positive score means {data.classes[0]}. A residual is the row's target on an "
        "axis (0 on its own class's, 1 on the other's) less its position.",
        new_rows=tables.class_new_rows(
            data, {name: fits[name].model.decision_function for name in (METHOD, BASELINE)}
        ),
    )


def _axes(data: ClassData, model: ProjectionTwinSVC) -> pd.DataFrame:
    features, columns = model.features_, {}
    for name, axes, constants in zip(
        data.classes, model.coef_[::-1], model.intercept_[::-1], strict=True
    ):
        for k, (axis, constant) in enumerate(zip(axes, constants, strict=True), start=1):
            length = (np.linalg.norm(axis) or 1.0) if model.unit_axes else 1.0
            if isinstance(features, RbfFeatures):
                entries = np.r_[np.nan, constant, features.landmark_weights(axis)]
            else:
                entries = data.units.linear(axis, constant)
            columns[f"{name}, axis {k}"] = entries / length
    if not isinstance(features, RbfFeatures):
        return pd.DataFrame({"term": ["constant", *data.inputs], **columns})
    widths = data.units.x_scale / np.sqrt(features.gamma)
    places = np.vstack([widths, np.nan * widths, data.units.x(features.landmarks)])
    terms = pd.DataFrame(
        {"term": ["kernel width", "constant", *["centre"] * features.rank], **columns}
    )
    return pd.concat([terms, pd.DataFrame(places, columns=data.inputs)], axis=1)
