"""The Good settings tab: the window, the rounds and the learners' flexibility, in time order."""

from dataclasses import replace
from functools import cache

import numpy as np
from sklearn.base import clone

from pages import kit
from pages.methods.traffic_boosting.problem import Problem
from regcore import InputError
from regcore.base.validation import Array
from regcore.tables.table import counted
from regcore.traffic.forecasts import Recipe, rolling_errors

_WINDOWS, _ROUNDS = [1, 2, 4, 7, 12, 24], [1, 2, 5, 10, 20]
# By learner: the slider's key, the estimator's parameter, the label and the values to try
_FLEXIBILITY: dict[str, tuple[str, str, str, list[float]]] = {
    "net": ("decay", "decay", "Weight decay", [3.0, 1.0, 0.1]),
    "steps": ("bins", "n_bins", "Steps in a staircase", [4, 8, 16, 32]),
}
_MAX_VALUES = {"net": 1000, "steps": 5000, "linear": 5000}
_MAX_FOLDS, _VALUES_PER_FOLD = 3, 12


def show(problem: Problem) -> None:
    """Validate within the training part, always forecasting later values from earlier ones."""
    recipe, booster = problem.recipe, problem.recipe.booster
    # As in the test, the last values before the split are not yet known at its first forecast.
    known = problem.values[: problem.n_training - recipe.horizon + 1]
    values = known[-_MAX_VALUES[booster.learner] :]
    n_folds = min(_MAX_FOLDS, int(np.isfinite(values).sum()) // _VALUES_PER_FOLD)
    if not n_folds:
        raise InputError(
            f"A search needs {_VALUES_PER_FOLD} values in the training part. Use a longer series, "
            "or raise the share used for training."
        )
    knobs = [
        kit.Knob("window", "p, window", _WINDOWS, recipe.window, log=False),
        kit.Knob("rounds", "Rounds", _ROUNDS, booster.n_estimators, log=False),
    ]
    key, parameter, label, tried = _FLEXIBILITY.get(booster.learner, ("", "", "", []))
    if key:
        knobs.append(kit.Knob(key, label, tried, getattr(booster, parameter)))

    def variant(window: int, flexibility: float | None) -> Recipe:
        own = {parameter: flexibility} if key else {}
        longest = clone(booster).set_params(n_estimators=_ROUNDS[-1], **own)
        return replace(recipe, booster=longest, window=window)

    @cache
    def by_round(window: int, flexibility: float | None) -> Array:
        return rolling_errors(values, variant(window, flexibility), n_folds)

    def errors(settings: dict[str, float]) -> Array:
        # A shorter run is the start of a longer one, so one fit serves every number of rounds.
        return by_round(int(settings["window"]), settings.get(key))[:, int(settings["rounds"]) - 1]

    used = f"the last {len(values):,} values of " * (len(values) < len(known))
    kit.find_settings(
        knobs,
        errors,
        measure="Mean squared error",
        how=f"Each forecasts the later half of {used}the training part from earlier values, in "
        f"{counted(n_folds, 'fold')}. The test part plays no role.",
        depends_on=(values, variant(1, None)),
    )
