"""Theorem 1's numbers, and the view that measures its threshold."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.svm_duality.declaration import LABEL_EPSILON
from pages.methods.svm_duality.sides import Sides, label_costs, show_doubts, small
from regcore.base.validation import Array
from regcore.svm.theorems import AGREEMENT, LabelRegression, differences_by_epsilon

_FROM_SVC = kit.Who("regression", "Regression from SVM", "method")
_THRESHOLD = kit.Who("a", "a, the least ε that works", "alert")
_MARGIN = kit.Who("margin", "M, the largest margin", "data")
_MEASURED = kit.Who("measured", "Measured", "method")
_ABOUT_THRESHOLD = r"""
Each dot is a separate regression, compared with the classifier at every training point.

The theorem says only that some threshold $a$ exists. The dotted line is not read off the curve: it
is computed from the classifier alone, as $(M-1)/(M+1)$.

$M$ belongs to the point that is classified *best*. The classifier ignores that point, but drag it
further out and the threshold rises.
"""


def show(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    """The difference, the threshold and the accuracy, and what they mean."""
    result, a = sides.details, sides.details.threshold
    gap = {_FROM_SVC: result.difference}
    limits = {_THRESHOLD: kit.Shown(a, _written(a, result.epsilon)), _MARGIN: result.margins.max()}
    kit.numbers(
        kit.Card("difference", "Largest difference", gap, "in score", small),
        kit.Card("threshold", "Threshold", limits, "a = (M − 1) / (M + 1)"),
        *kit.held_out_cards(data, sides.fits(data)),
    )
    kit.verdict(_verdict(result, sides.features))
    show_doubts(sides)
    kit.cross_validate(data.design, {model: model.settings() for model in sides.models}, data.seed)


def show_threshold(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    """The measured difference at every epsilon, against the computed threshold."""
    result, a = sides.details, sides.details.threshold

    def sweep() -> tuple[Array, Array, float]:
        widest = LABEL_EPSILON.high
        epsilons = np.unique(np.r_[np.linspace(0, widest, 21), min(a, widest)])
        found = differences_by_epsilon(
            result.svc, sides.features, data.y, label_costs(data), epsilons
        )
        return epsilons, kit.gathered(found, len(epsilons), "Trying each ε"), a

    problem = sides.features, data.y, label_costs(data)
    epsilons, differences, at = kit.remember_as("threshold", problem, sweep, at_rest=True)
    y = kit.steady_axis("largest difference in score", differences, include=(0.0, 0.01))
    computed = f"Computed threshold, a = {_written(at, result.epsilon)}"
    traces = [
        fig.marked(fig.line(epsilons, differences, _MEASURED)),
        fig.line([at, at], y["range"], "alert", computed, dash="dot"),
        fig.dots([result.epsilon], [result.difference], "data", "Your ε", size=14),
    ]
    x = fig.axis("ε, half-width of the tube", (-0.01, 1))
    kit.chart(
        "threshold",
        fig.figure(traces, x, y, shapes=[fig.handle(LABEL_EPSILON.key, result.epsilon)]),
        "The difference against ε",
    )
    kit.prose(_ABOUT_THRESHOLD)


def _written(a: float, epsilon: float) -> str:
    """The threshold, to as many decimals as show on which side of it ε lies."""
    enough = (n for n in range(3, 10) if (round(a, n) > epsilon) == (a > epsilon))
    return f"{a:.{next(enough, 3)}f}"


def _verdict(result: LabelRegression, features: Array) -> str:
    if np.ptp(result.svc.values(features)) < AGREEMENT:
        return (
            "The classifier gives every point the same score, so it has no boundary. "
            "The classes overlap too much for this kernel and C."
        )
    outcome = "agree" if result.difference <= AGREEMENT else "differ"
    if result.epsilon >= result.threshold:
        return f"ε has reached a, so no point is past the tube's far edge. The two fits {outcome}."
    if outcome == "agree":
        return "ε is short of a, but by too little to matter. The two fits agree."
    n = max(1, int(result.past_far_edge.sum()))
    advice = f"Raise ε past {_written(result.threshold, result.epsilon)} and they become one."
    if result.threshold > LABEL_EPSILON.high:
        advice = "The threshold is past the end of the slider; a smaller C may lower it."
    return (
        f"The two fits differ. {n:,} point{' is' if n == 1 else 's are'} past the tube's far "
        f"edge, where the regression counts an error and the classifier does not. {advice}"
    )
