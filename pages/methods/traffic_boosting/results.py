"""The numbers beside the picture, and the sentence that reads them out."""

from typing import Any

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.traffic_boosting.problem import LAST, MEAN, Problem
from regcore import InputError
from regcore.data.design import Design
from regcore.data.preparing import USUAL_WINDOW, prepare, prepared
from regcore.data.series import Series
from regcore.traffic.forecasts import Backtest, scores

_OUT_OF_RANGE, _EXACT = 0.25, 1e-20


def show(problem: Problem, trial: Backtest) -> None:
    """The paper's three scores on the test part, and what they mean."""
    ours, theirs = problem.method, problem.baseline
    isnr = {who: scores(trial.test.y, f).isnr for who, f in problem.forecasts(trial).items()}
    mse = {who: trial.scores(who.key).mse for who in (ours, problem.single, theirs)}
    seasonal = {
        who: scores(trial.test.y, f).mse for who, f in problem.seasonal_naives(trial).items()
    }
    best = sorted(seasonal, key=seasonal.__getitem__)[:1]
    rivals = {LAST, MEAN, problem.single, *seasonal} - set(best)
    largest = {who: trial.scores(who.key).largest for who in (ours, theirs)}
    count = f"{len(trial.test.y):,} test values"
    kit.numbers(
        kit.Card("isnr", "Relative squared error", isnr, "0 is perfect", folded=rivals),
        kit.Card("mse", "Mean squared error", mse | seasonal, count, folded=rivals),
        kit.Card("largest", "Largest error", largest),
    )
    comparison = _comparison(problem, trial)
    rounding = _EXACT * np.abs(trial.test.y).max() ** 2
    if best and seasonal[best[0]] + rounding < min(mse[ours], mse[theirs]):
        comparison = (
            f"{best[0].name} beats both, by repeating the last cycle. "
            "The Seasonal forecaster uses that cycle."
        )
    kit.verdict(comparison, why_it_stopped(trial))
    outgrown = problem.settings["learner"] != "linear" and trial.share_out_of_range > _OUT_OF_RANGE
    caution = (
        f"{trial.share_out_of_range:.0%} of the test values lie outside the range seen in "
        "training, where nets and staircases level off. The Line learner can follow a trend."
    )
    if problem.source.uploaded:
        caution += " So can the Seasonal forecaster, which needs no cycle."
    kit.notice(caution if outgrown else "", "caution")
    if problem.source.uploaded:
        _cross_validate(problem)


@kit.at_rest
def _cross_validate(problem: Problem) -> None:
    """On Compare's rows, which hold its longest window. Each model sees only the newest values."""
    if problem.pca:
        kit.caption("There is no cross-validated error, as Compare has no entry for components.")
        return
    asked = problem.arguments | {"window": max(USUAL_WINDOW, problem.recipe.window)}
    try:
        if problem.rows.are_plain:
            design = kit.derived(prepared, problem.source.columns, inputs=None, **asked)
        else:
            design = kit.derived(_of_values, problem.series, **asked)
    except InputError:
        kit.caption("There is no cross-validated error, as the series is too short.")
        return
    baseline = problem.baseline
    kit.cross_validate(design, {problem.method: problem.settings, baseline: baseline.settings()})


def _of_values(series: Series, **arguments: Any) -> Design:
    return prepare(pd.DataFrame({"value": series.values}), **arguments)


def why_it_stopped(trial: Backtest) -> str:
    """The stopping rule that ended the run."""
    booster = trial.fitted.booster
    tried = len(booster.history_)
    if booster.stop_reason_ == "perfect":
        return f"Round {tried} fitted the training part exactly, so it stands alone."
    if booster.stop_reason_ == "rounds":
        return f"All {tried} rounds ran." if tried > 1 else "One round is no boosting."
    if tried == 1:
        return "The first round's weighted loss was already 0.5 or more, so nothing was boosted."
    return f"Boosting stopped itself at round {tried}, whose weighted loss reached 0.5."


def _comparison(problem: Problem, trial: Backtest) -> str:
    errors = {who: trial.scores(who.key).mse for who in (problem.method, problem.baseline)}
    if max(errors.values()) <= _EXACT * np.abs(trial.test.y).max() ** 2:
        return "Both forecasts are exact."
    outcome, last = kit.outcome(errors, trial.gap, "squared error"), trial.scores(LAST.key).mse
    return f"{outcome} The last value beats both." if last < min(errors.values()) else outcome
