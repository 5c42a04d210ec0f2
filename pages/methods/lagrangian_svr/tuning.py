"""The Good settings tab: each model's own C, and the kernel that they share."""

from dataclasses import replace
from functools import cache

import numpy as np

from pages import kit
from pages.svm.regression_data import RegressionData
from pages.svm.tuning import Validation, gamma_knobs
from regcore.base.validation import Array
from regcore.svm.loss_comparison import C_GRID, Settings

_MAX_ROWS, _MAX_ROWS_AT_FULL_RANK = 2000, 800


def show(data: RegressionData, settings: Settings) -> None:
    """Score the mean of both models' errors, so that the shared γ favours neither."""
    low_rank = data.n_inputs == 1 or settings.kernel == "linear"
    validation = Validation.of(data, _MAX_ROWS if low_rank else _MAX_ROWS_AT_FULL_RANK)

    @cache
    def both_errors(C: float, gamma: float) -> Array:
        trial = replace(settings.with_cost(C), gamma=gamma)
        return np.transpose(
            [list(map(f.error, trial.predictions(f.X, f.y, f.X_check))) for f in validation.folds]
        )

    def errors(chosen: dict[str, float]) -> Array:
        gamma = chosen.get("gamma", settings.gamma)
        return (both_errors(chosen["c"], gamma)[0] + both_errors(chosen["c_svr"], gamma)[1]) / 2

    kit.find_settings(
        [
            kit.Knob("c", "Lagrangian C", C_GRID.tolist(), settings.C),
            kit.Knob("c_svr", "Standard C", C_GRID.tolist(), settings.C_standard),
            *gamma_knobs(settings.kernel, settings.gamma, data.n_inputs),
        ],
        errors,
        measure="RMS error, mean of both models",
        how=f"{validation.how} Both models are tuned, so that the comparison stays fair.",
        depends_on=(validation, settings.epsilon, settings.center_y),
    )
