"""The Downloads tab: both sides' parameters and predictions, in the visitor's units."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.label_view import LabelView
from pages.methods.svm_duality.script import curve_script, label_script
from pages.svm import tables
from regcore.base.validation import Array
from regcore.svm.machines import net_multipliers


def show(view: LabelView | CurveView) -> None:
    """The tables, predictions for new rows, and a script."""
    if isinstance(view, LabelView):
        _show_labels(view)
    else:
        _show_curves(view)


def _show_labels(view: LabelView) -> None:
    data, model, result = view.problem.data, view.problem.model, view.result
    scale = 1 - model.epsilon
    both = _functions(
        view, net_multipliers(result.svr) / scale, data.y * result.svc.solution.multipliers
    )
    parameters = [
        ("C", scale * model.C, model.C),
        ("ε", model.epsilon, np.nan),
        ("threshold a", result.threshold, np.nan),
    ]

    def describe(X: Array, labels: Array) -> tables.Columns:
        results = {}
        for f in both:
            scores = f.predict(X)
            results[f"{f.name}: class"] = data.named(scores)
            results |= {f"{f.name}: score": scores, f"{f.name}: residual": labels - scores}
        return results

    predictions = partial(tables.class_predictions, data, describe)
    kit.take_away(
        [*_fitted(view, both, parameters), kit.Download("predictions", "Predictions", predictions)],
        label_script(view),
        about=f"{_about(view)} That is a row's score, and a positive one means {data.classes[0]}. "
        "A residual is the label, ±1, less the score. The regression is divided by 1 − ε.",
        new_rows=tables.class_new_rows(data, {f.name: f.predict for f in both}),
    )


def _show_curves(view: CurveView) -> None:
    data, model = view.problem.data, view.problem.model
    unit, fit = data.units.y_scale, view.copies.classifier if view.copies else None
    ours = net_multipliers(view.curve) / (fit.steepness if fit else 1.0)
    both = _functions(view, ours, net_multipliers(view.svr))
    C, epsilon = (fit.effective_C, fit.effective_epsilon) if fit else (model.C, model.epsilon)
    parameters = [("C", C, model.C), ("ε", unit * epsilon, unit * model.epsilon)]
    if fit:
        parameters += [
            ("shift h", unit * fit.shift, np.nan),
            ("classifier's own C", fit.cost, np.nan),
            ("w₂", -fit.steepness, np.nan),
        ]
    predictions = partial(tables.regression_predictions, data, both)
    kit.take_away(
        [*_fitted(view, both, parameters), kit.Download("predictions", "Predictions", predictions)],
        curve_script(view),
        about=f"{_about(view)} A residual is the target less its prediction. C and w₂ apply to "
        "the data as fitted; the rest is in the data's own units.",
        new_rows=tables.regression_new_rows(data, both),
    )


def _functions(view: LabelView | CurveView, *multipliers: Array) -> list[tables.Function]:
    linear = view.problem.model.kernel == "linear"
    return [
        tables.Function(
            name, partial(view.values, side), side.intercept, side.weights if linear else None, beta
        )
        for (_, name, side), beta in zip(view.sides, multipliers, strict=True)
    ]


def _fitted(
    view: LabelView | CurveView,
    both: Sequence[tables.Function],
    parameters: Sequence[tuple[str, float, float]],
) -> list[kit.Download]:
    table = pd.DataFrame(parameters, columns=["parameter", *(f.name for f in both)])
    return [
        kit.Download("parameters", "Parameters", lambda: table, shown=True),
        *tables.coefficient_downloads(view.problem.data, both, view.problem.model.gamma),
    ]


def _about(view: LabelView | CurveView) -> str:
    return tables.about_coefficients(view.problem.model.kernel, view.feature_map.approximate)
