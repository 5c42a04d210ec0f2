"""The Downloads tab: both sides in the visitor's units, and a script that fits them again."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn import svm
from sklearn.utils.class_weight import compute_sample_weight

from pages import kit
from pages.kit.controls.kernel import GAMMA, KERNEL
from pages.kit.export import tabular
from pages.methods.svm_duality.declaration import CLASSIFIER, EPSILON, LABEL_C, SVR, C
from pages.methods.svm_duality.sides import CurveSides, Sides, classifier_settings
from regcore.base.validation import Array
from regcore.svm.machines import net_multipliers
from regcore.svm.theorems import LabelRegression

_TOLERANCE, _LIBSVM_COST = 1e-6, 100


def show_labels(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    """Theorem 1. The script leaves scikit-learn's SVC out if the page's kernel is not exact."""
    epsilon, approximate = sides.details.epsilon, sides.feature_map.approximate
    ours = net_multipliers(sides.ours) / (1 - epsilon)
    both = _functions(sides, ours, data.y * sides.theirs.solution.multipliers)
    parameters = [
        ("C", (1 - epsilon) * LABEL_C.value, LABEL_C.value),
        ("ε", epsilon, np.nan),
        ("threshold a", sides.details.threshold, np.nan),
    ]
    predictions = tabular.predictions(
        data, both, lambda X, y: {f"{f.name}: residual": y - f.predict(X) for f in both}
    )
    regression, svc = sides.models
    estimators, results = {regression.key: regression.estimator().model}, {}
    lines = ["# By default ShiftedSVR solves standard SVR. Its C is the SVC's times 1 - epsilon."]
    uses = [compute_sample_weight] if data.train.balanced else []
    if uses:
        weights = 'compute_sample_weight("balanced", split.y)'
        lines.append(f"regression.fit(split.X, split.y, {weights})  # each class counts alike")
    if not approximate:
        estimators[svc.key] = svc.estimator().set_params(tol=_TOLERANCE)
        lines.append("M = np.max(split.y * svc.decision_function(split.X))")
        results = {"threshold.a": "max(0, (M - 1) / (M + 1))", "threshold.margin": "M"}
    kit.take_away(
        [*_fitted(data, both, parameters), predictions],
        tabular.script(data, estimators, results, lines=lines, uses=uses),
        about=f"{tabular.about_coefficients(both, approximate)} That is a row's score, and a "
        f"positive one means {data.classes[0]}. A residual is the label, ±1, less the score. The "
        "regression is divided by 1 − ε.",
        new_rows=tabular.predicting(data, both),
    )


def show_curves(data: kit.Dataset, sides: CurveSides) -> None:
    """Theorems 2 and 3. The script's SVR is scikit-learn's, if that is quick and the same."""
    unit, approximate = data.units.y_scale, sides.feature_map.approximate
    fit = sides.details.classifier if sides.details else None
    ours = net_multipliers(sides.ours) / (fit.steepness if fit else 1.0)
    both = _functions(sides, ours, net_multipliers(sides.theirs))
    cost, tube = (fit.effective_C, fit.effective_epsilon) if fit else (C.value, EPSILON.value)
    parameters = [("C", cost, C.value), ("ε", unit * tube, unit * EPSILON.value)]
    if fit:
        own = {"shift h": unit * fit.shift, "classifier's own C": fit.cost, "w₂": -fit.steepness}
        parameters += [(name, value, np.nan) for name, value in own.items()]
    standard = svm.SVR(**SVR.settings(), tol=_TOLERANCE)
    if approximate or C.value > _LIBSVM_COST:
        standard = CLASSIFIER.estimator(SVR.settings())
    first, second = (model.key for model in sides.models)
    estimators = {first: CLASSIFIER.estimator(classifier_settings()), second: standard}
    results = {
        "tube.classifier": "unit * classifier.effective_epsilon_",
        "cost.classifier": "classifier.effective_C_",
    }
    comment = "# In its default, pinned mode, ShiftedSVR solves standard SVR, as one slack does."
    kit.take_away(
        [*_fitted(data, both, parameters), tabular.predictions(data, both)],
        tabular.script(data, estimators, results, lines=[comment]),
        about=f"{tabular.about_coefficients(both, approximate)} A residual is the target less its "
        "prediction. C and w₂ apply to the data as fitted; the rest is in the data's own units.",
        new_rows=tabular.predicting(data, both),
    )


def _functions(sides: Sides[Any], *multipliers: Array) -> list[tabular.Function]:
    functions = []
    for (model, machine), beta in zip(sides.machines().items(), multipliers, strict=True):
        slopes = machine.weights if KERNEL.value == "linear" else None
        predict = partial(sides.predict, machine)
        functions.append(tabular.Function(model.heading, predict, machine.intercept, slopes, beta))
    return functions


def _fitted(
    data: kit.Dataset, both: list[tabular.Function], parameters: list[tuple[str, float, float]]
) -> list[kit.Download]:
    table = pd.DataFrame(parameters, columns=["parameter", *(f.name for f in both)])
    settings = kit.Download("parameters", "Parameters", lambda: table, shown=True)
    return [settings, *tabular.coefficients(data, both, GAMMA.value)]
