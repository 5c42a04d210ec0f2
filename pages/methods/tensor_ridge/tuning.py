"""The Good settings view: validation curves, and the paper's map of the score over λ and β."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.declaration import BETA, LAMBDA, RANK, TENSOR
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore import InputError
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.splits import FOLDS, Split


def show(problem: Problem, fits: Fits) -> None:
    """Cross-validate λ and β within the training samples."""
    training, fixed = problem.split.training, problem.settings_without("alpha", "beta")
    if not training.can_fold:
        raise InputError(
            f"Validation needs {FOLDS} training examples of a class, so that some can be set "
            "aside. Raise Examples per class. The paper, with one, reports its best test result."
        )
    folds = cache(lambda: problem.upload.folds(training) if problem.upload else training.folds())
    measure = problem.measure[0].upper() + problem.measure[1:]
    search = kit.find_settings(
        [LAMBDA, BETA.drawn],
        lambda at: experiments.fold_scores(folds(), replace(fixed, **TENSOR.settings(**at))),
        measure=measure,
        how=f"Each is cross-validated in {FOLDS} folds of {len(training.y):,} training samples.",
        depends_on=(training, fixed),
        higher_is_better=training.labelled,
    )
    if search and np.isfinite(search.mean).all():
        ridge = kit.remember_as("ridge", (training, fixed), lambda: _ridge_scores(folds(), fixed))
        _map(problem, np.column_stack([ridge, search.mean]), search.grid[BETA.key], measure)


def show_errors(problem: Problem, fits: Fits) -> None:
    """The training and held-out score along each slider."""
    split = problem.split
    seen = replace(split, X_test=split.X, y_test=split.y)

    def settings(key: str, value: float) -> experiments.Settings:
        return replace(problem.settings, **TENSOR.settings(**{key: value}))

    def scores(key: str, value: float) -> list[float]:
        model = experiments.fitted(settings(key, value).model(split.training), split.training)
        return [experiments.judged(model, part).score for part in (seen, split)]

    kit.errors_along(
        [BETA, LAMBDA, RANK],
        scores,
        measure=problem.measure,
        depends_on=lambda key: (split, settings(key, 0)),
    )


def _ridge_scores(folds: list[Split], settings: experiments.Settings) -> list[float]:
    def score(fold: Split, alpha: float) -> float:
        in_units = replace(settings, alpha=alpha).model(fold).alpha
        return experiments.ridge(fold, in_units, settings.class_weight).score

    return [float(np.mean([score(fold, alpha) for fold in folds])) for alpha in LAMBDA.grid]


def _map(problem: Problem, scores: Array, betas: Sequence[float], measure: str) -> None:
    """A heatmap, with ordinary ridge as its first column and the current setting marked."""
    merit = scores if problem.classes else -np.log(np.maximum(scores, 1e-300))
    # Colour is spent on the better cells, and stays pale enough to read the figures.
    palest = float(np.quantile(merit, 0.3))
    span = (palest, palest + 1.6 * (merit.max() - palest or 1))
    down, across = np.indices(scores.shape).reshape(2, -1)
    traces = [
        fig.heatmap(merit, span, xgap=2, ygap=2, hoverinfo="skip"),
        fig.words(across, down, [problem.written(score) for score in scores.ravel()]),
    ]
    if BETA.value:
        column = 1 + np.abs(np.log(np.divide(betas, BETA.value))).argmin()
        row = np.abs(np.log(np.divide(LAMBDA.grid, LAMBDA.value))).argmin()
        square = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        corners = column + 0.48 * square[0], row + 0.46 * square[1]
        traces.append(fig.line(*corners, "data", "Nearest to the sliders"))
    x = fig.ticked_axis(BETA.label, ["Plain ridge", *(f"{b:g}" for b in betas)], showgrid=False)
    y = fig.ticked_axis(LAMBDA.label, [f"{alpha:g}" for alpha in LAMBDA.grid], showgrid=False)
    title = f"{measure} at every setting: stronger colour is better"
    kit.chart("map", fig.figure(traces, x, y), "The score for each λ and β", title=title)
    best = problem.written(scores[merit[:, 0].argmax(), 0])
    kit.caption(
        f"On the same folds, plain ridge's best is {best}. The paper reports each method's best "
        f"cell as its result, which favours {TENSOR.name}: it has more cells."
    )
