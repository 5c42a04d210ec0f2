"""The Good settings tab: the error ratio that forecasts best."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.methods.total_least_squares.problem import Problem
from regcore.base.validation import Array
from regcore.lines.experiments import fold_forecast_errors

_RATIOS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100]
_MAX_ROWS = 5000


def show(problem: Problem) -> None:
    """Cross-validate the assumed ratio, and say what that can and cannot tell."""
    data = problem.data.at_most(_MAX_ROWS).with_equal_errors()

    def errors(settings: dict[str, float]) -> Array:
        sd = np.array([[*[1.0] * problem.n_inputs, settings["ratio"]]])
        return fold_forecast_errors(replace(data, sd=sd))

    now = np.nan if problem.stated else float(problem.data.sd[0, -1])
    kit.find_settings(
        [kit.Knob("ratio", "Assumed error ratio", _RATIOS, now)],
        errors,
        measure="Forecast error (RMS)",
        how=f"Each is cross-validated on {len(data.Z):,} points, in up to five folds.",
        depends_on=data,
        also={"errors": "ratio"},
    )
    kit.notice(
        "This finds the ratio that forecasts best, which is usually a large one: least squares. "
        "It does not find the true slope. For that the ratio must come from how the data were "
        "measured, as the points alone cannot tell it."
    )
