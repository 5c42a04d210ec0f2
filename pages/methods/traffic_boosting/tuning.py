"""The Good settings tab: the window, the rounds and the learners' flexibility, in time order."""

from dataclasses import replace
from functools import cache

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.declaration import BINS, DECAY, RATE, ROUNDS, WINDOW
from pages.methods.traffic_boosting.problem import Problem
from regcore import InputError
from regcore.base.validation import Array
from regcore.tables.table import counted
from regcore.traffic.forecasts import Backtest, Recipe, backtest, rolling_errors

_MAX_VALUES = {"net": 1000, "steps": 5000, "linear": 5000}
_MAX_FOLDS, _VALUES_PER_FOLD = 3, 12


def show(problem: Problem, trial: Backtest) -> None:
    """Validate within the training part, always forecasting later values from earlier ones."""
    # As in the test, the last values before the split are not yet known at its first forecast.
    known = problem.values[: problem.n_training - problem.horizon + 1]
    values = known[-_MAX_VALUES[problem.settings["learner"]] :]
    n_folds = min(_MAX_FOLDS, int(np.isfinite(values).sum()) // _VALUES_PER_FOLD)
    if not n_folds:
        raise InputError(
            f"A search needs {_VALUES_PER_FOLD} values in the training part. Use a longer series, "
            "or raise the share used for training."
        )
    sliders = [slider for slider in (WINDOW, ROUNDS, DECAY, BINS) if slider.is_drawn]

    def recipe(tried: dict[str, float]) -> Recipe:
        moved = {slider.name: tried[slider.key] for slider in sliders}
        return replace(problem, settings=problem.settings | moved).recipe

    @cache
    def by_round(**tried: float) -> Array:
        return rolling_errors(values, recipe(tried), n_folds)

    def errors(tried: dict[str, float]) -> Array:
        # A shorter run is the start of a longer one, so one fit serves every number of rounds.
        return by_round(**tried | {ROUNDS.key: ROUNDS.high})[:, int(tried[ROUNDS.key]) - 1]

    used = f"the last {len(values):,} values of " if len(values) < len(known) else ""
    kit.find_settings(
        sliders,
        errors,
        measure="Mean squared error",
        how=f"Each forecasts the later half of {used}the training part from earlier values, in "
        f"{counted(n_folds, 'fold')}. The test part plays no role.",
        depends_on=(values, recipe({slider.key: 0 for slider in sliders})),
    )


def show_errors(problem: Problem, trial: Backtest) -> None:
    """The error on the training and the test part along each slider."""

    def recipe(key: str, value: float) -> Recipe:
        name = next(each.name for each in problem.method.parameters if each.key == key)
        return replace(problem, settings=problem.settings | {name: value}).recipe

    def errors(key: str, value: float) -> list[float]:
        run = backtest(problem.values, problem.n_training, recipe(key, value))
        return [run.mse_by_round(part)[-1] for part in (run.train, run.test)]

    kit.errors_along(
        [WINDOW, ROUNDS, RATE, DECAY, BINS],
        errors,
        measure="mean squared error",
        depends_on=lambda key: (problem.values, problem.n_training, recipe(key, 0)),
    )
