"""The Good settings tab: validation curves, and the paper's map of the score over λ and β."""

from dataclasses import replace

import joblib
import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.problem import METHOD, RIDGE, Problem
from regcore import InputError
from regcore.base.validation import Array
from regcore.tensors import experiments
from regcore.tensors.experiments import Settings
from regcore.tensors.splits import FOLDS, Split

_ALPHAS = [0.1, 1.0, 10.0, 100.0, 1000.0]
_BETAS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0]
_MOST_BETAS = 9


def show(problem: Problem) -> None:
    """Cross-validate λ and β within the training samples."""
    training, fixed = problem.split.training, problem.settings_without("alpha", "beta")
    if not training.can_fold:
        raise InputError(
            f"Validation needs {FOLDS} training examples of a class, so that some can be set "
            "aside. Raise Examples per class. The paper, with one, reports its best test result."
        )
    low, high = problem.beta_range
    betas = [beta for beta in _BETAS if low <= beta <= high]
    betas = betas[:: 1 if len(betas) <= _MOST_BETAS else 2]
    question = joblib.hash((training, fixed))
    tried: dict[tuple[str, float, float], float] = kit.page_memory("map", {})

    def scores(at: dict[str, float]) -> list[float]:
        settings = replace(fixed, alpha=at["lambda"], beta=at["beta"])
        found = experiments.fold_scores(training, settings)
        if any(key[0] != question for key in tried):
            tried.clear()
        tried[question, settings.alpha, settings.beta] = float(np.mean(found))
        return found

    measure = problem.measure[0].upper() + problem.measure[1:]
    kit.find_settings(
        [
            kit.Knob("lambda", "λ, shrinkage", _ALPHAS, problem.settings.alpha),
            kit.Knob("beta", "β, price of a term", betas, problem.settings.beta),
        ],
        scores,
        measure=measure,
        how=f"Each is cross-validated in {FOLDS} folds of {len(training.y):,} training samples.",
        depends_on=question,
        higher_is_better=bool(problem.classes),
    )
    ours = np.array([[tried.get((question, a, b), np.nan) for b in betas] for a in _ALPHAS])
    if np.isfinite(ours).all():
        ridge = kit.remember(_ridge_scores, training, fixed)
        _map(problem, np.column_stack([ridge, ours]), betas, measure)


def _ridge_scores(training: Split, settings: Settings) -> list[float]:
    folds = training.folds()
    return [
        float(np.mean([experiments.ridge(fold, each.model(fold).alpha).score for fold in folds]))
        for each in (replace(settings, alpha=alpha) for alpha in _ALPHAS)
    ]


def _map(problem: Problem, scores: Array, betas: list[float], measure: str) -> None:
    """A heatmap, with ordinary ridge as its first column and the current setting marked."""
    merit = scores if problem.classes else -np.log(np.maximum(scores, 1e-300))
    # Colour is spent on the better cells, and stays pale enough to read the figures.
    palest = float(np.quantile(merit, 0.3))
    span = (palest, palest + 1.6 * (merit.max() - palest or 1))
    text = [[problem.written(score) for score in row] for row in scores]
    traces = [fig.heatmap(merit, span, xgap=2, ygap=2, hoverinfo="skip")]
    down, across = np.indices(scores.shape).reshape(2, -1)
    labels = {"x": across, "y": down, "text": np.ravel(text).tolist(), "hoverinfo": "skip"}
    traces.append({"type": "scatter", "mode": "text", **labels})
    if problem.settings.beta:
        column = 1 + np.abs(np.log(np.divide(betas, problem.settings.beta))).argmin()
        row = np.abs(np.log(np.divide(_ALPHAS, problem.settings.alpha))).argmin()
        corners = (
            column + 0.48 * np.array([-1, 1, 1, -1, -1]),
            row + 0.46 * np.array([-1, -1, 1, 1, -1]),
        )
        traces.append(fig.line(*corners, "data", "Nearest to the sliders"))
    x = _ticks("β, price of a term", [f"Plain {RIDGE.lower()}", *(f"{b:g}" for b in betas)])
    y = _ticks("λ, shrinkage", [f"{alpha:g}" for alpha in _ALPHAS])
    title = f"{measure} at every setting: stronger colour is better"
    kit.chart("map", fig.figure(traces, x, y), "The score for each λ and β", title=title)
    kit.caption(
        f"On the same folds, plain ridge's best is {text[merit[:, 0].argmax()][0]}. The paper "
        f"reports each method's best cell as its result, which favours {METHOD}: it has more cells."
    )


def _ticks(title: str, labels: list[str]) -> fig.Figure:
    ticks: fig.Figure = {"tickvals": list(range(len(labels))), "ticktext": labels}
    return fig.axis(title, (-0.5, len(labels) - 0.5), showgrid=False, zeroline=False, **ticks)
