"""The numbers beside the picture, and the sentence that reads them out."""

import numpy as np

from pages import kit
from pages.methods.traffic_boosting.problem import Problem
from regcore.traffic.forecasts import Backtest, Scores, scores

_TIE, _OUT_OF_RANGE = 0.02, 0.25


def show(problem: Problem, trial: Backtest) -> None:
    """The paper's three scores on the test part, and what they mean."""
    found = [(role, who, scores(trial.test.y, f)) for role, who, f in problem.forecasts(trial)]
    first: list[tuple[kit.figures.Role, str, Scores]] = [
        found[0],
        ("rival2", problem.single, trial.scores("single")),
        found[1],
    ]
    kit.numbers(
        kit.Quantity(
            "ISNR",
            [(role, who, kit.significant(score.isnr)) for role, who, score in found],
            "squared error ÷ variance",
        ),
        kit.Quantity(
            "Mean squared error",
            [(role, who, kit.significant(score.mse)) for role, who, score in first],
            f"{len(trial.test.y):,} test values",
        ),
        kit.Quantity(
            "Largest error",
            [(role, who, kit.significant(score.largest)) for role, who, score in found[:2]],
        ),
    )
    kit.verdict(f"{_comparison(problem, trial)} {why_it_stopped(trial)}")


def warn_of_trend(problem: Problem, trial: Backtest) -> None:
    """A warning if the series outgrows its training."""
    if problem.recipe.booster.learner != "linear" and trial.share_out_of_range > _OUT_OF_RANGE:
        kit.notice(
            f"{trial.share_out_of_range:.0%} of the test values lie outside the range seen in "
            "training, where nets and steps level off. The Line learner can follow a trend.",
            "caution",
        )


def why_it_stopped(trial: Backtest) -> str:
    """The stopping rule that ended the run."""
    booster = trial.fitted.booster
    tried = len(booster.history_)
    if booster.stop_reason_ == "perfect":
        return f"Round {tried} fitted the training part exactly, so it stands alone."
    if booster.stop_reason_ == "rounds":
        return f"All {tried} rounds ran." if tried > 1 else "One round is no boosting."
    if tried == 1:
        return "The first round's loss was already 0.5 or more, so nothing was boosted."
    return f"Boosting stopped itself at round {tried}, whose loss reached 0.5."


def _comparison(problem: Problem, trial: Backtest) -> str:
    ours, theirs, last = (trial.scores(who).mse for who in ("boosted", "ar", "persistence"))
    floor = 1e-20 * np.abs(trial.test.y).max() ** 2
    if max(ours, theirs) <= floor:
        return "Both forecasts are exact."
    if theirs <= floor:
        return "The linear forecast is exact, and boosting is not."
    ratio, name = ours / theirs, problem.method
    if abs(ratio - 1) < _TIE:
        sentence = f"{name} tie with the linear forecast"
    elif ratio < 1:
        sentence = (
            f"{name} beat the linear forecast, with {min(1 - ratio, 0.99):.0%} less squared error"
        )
    else:
        excess = f"{ratio - 1:.0%} more" if ratio < 2 else f"{kit.significant(ratio, 2)} times the"
        sentence = f"{name} lose to the linear forecast, with {excess} squared error"
    if abs(ratio - 1) >= _TIE and not trial.gap_is_clear:
        sentence += ", which could be chance"
    return sentence + ("; the last value beats both." if last < min(ours, theirs) else ".")
