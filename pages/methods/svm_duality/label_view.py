"""Theorem 1: a classifier beside the regression of its labels."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.svm_duality import label_figures
from pages.methods.svm_duality.problem import (
    LabelProblem,
    Model,
    Side,
    show_small_print,
    small,
    watched_solver,
)
from pages.svm.class_picture import Plane
from regcore.base.validation import Array
from regcore.svm.features import FeatureMap
from regcore.svm.machines import Machine, classify
from regcore.svm.theorems import AGREEMENT, LabelRegression, differences_by_epsilon, threshold

_CLAIM = "Claim: once ε is large enough, regressing the labels ±1 gives the classifier"
_WIDEST_TUBE = 0.99


@dataclass(frozen=True)
class LabelView:
    """Both sides of Theorem 1, solved."""

    problem: LabelProblem
    feature_map: FeatureMap
    features: Array
    result: LabelRegression

    @classmethod
    def of(cls, problem: LabelProblem) -> Self:
        problem.data.require_both_classes()
        return cls(problem, *kit.remember(_solve, problem.data.X, problem.data.y, problem.model))

    @property
    def sides(self) -> list[Side]:
        return [("method", "Regression", self.result.svr), ("baseline", "SVC", self.result.svc)]

    def values(self, machine: Machine, X: Array) -> Array:
        return self.feature_map.evaluate(X, machine.weights) + machine.intercept

    @staticmethod
    def show_points(problem: LabelProblem) -> None:
        """The points alone, when there is no fit."""
        plane = Plane.of(problem.data)
        kit.chart("fit", plane.figure(plane.dots()), "The points", height=None, points=plane.points)

    def show_picture(self) -> None:
        """The two boundaries, over a strip of the classifier's margins."""
        data, plane = self.problem.data, self._plane()
        above = self.figure()
        figure = label_figures.over_margins(above, data, self.result)
        ghost = above["data"][:1] if plane else above["data"][1:]  # the boundary, or the scores
        points = plane.points if plane else None
        alt = "The classifier and the regression, and each point's margin beside the wall"
        kit.chart("fit", figure, alt, title=_CLAIM, height=None, points=points, ghost=ghost)

    def figure(self, step: int | None = None) -> fig.Figure:
        """Both sides, at a step of the solver or solved."""
        data = self.problem.data
        svr, svc = (m if step is None else m.at_step(step) for _, _, m in self.sides)
        if plane := self._plane():
            on_grid = self.values(svr, plane.grid), self.values(svc, plane.grid)
            return label_figures.boundaries(plane, *on_grid, self.result if step is None else None)
        reach = self.result.svc.values(self.features)
        return label_figures.scores(
            data, svr.values(self.features), svc.values(self.features), reach
        )

    def show_numbers(self) -> None:
        """The difference, the threshold and the accuracy, and what they mean."""
        data, result = self.problem.data, self.result
        accuracies = [
            (role, name, np.mean((self.values(machine, data.X_test) > 0) == (data.y_test > 0)))
            for role, name, machine in self.sides
        ]
        kit.numbers(
            kit.Quantity(
                "Largest difference",
                [("method", "Regression from SVC", small(result.difference))],
                "in score",
            ),
            kit.Quantity(
                "Threshold",
                [
                    ("alert", "a, the least ε that works", f"{result.threshold:.3f}"),
                    ("data", "M, the largest margin", kit.significant(result.margins.max())),
                ],
                "a = (M − 1) / (M + 1)",
            ),
            kit.Quantity(
                "Accuracy",
                [(role, name, f"{share:.1%}") for role, name, share in accuracies],
                data.held_out,
            ),
        )
        kit.verdict(self._verdict())
        thinned = len(data.y) > label_figures.MAX_DOTS
        shown = f"Showing {label_figures.MAX_DOTS} of {len(data.y):,} points." * thinned
        standardised = "Inputs are standardised on the training rows." * data.standardised
        show_small_print(self.sides, self.feature_map, data.remark, standardised, shown)

    def show_threshold(self) -> None:
        """The measured difference at every epsilon, against the computed threshold."""
        model, result = self.problem.model, self.result
        epsilons, differences, a = kit.remember_at_rest(
            _sweep, self.features, self.problem.data.y, model.C
        )
        span = kit.steady_range("difference", differences, include=(0.0, 0.01))
        traces = [
            fig.line(epsilons, differences, "method", "Measured") | {"mode": "lines+markers"},
            fig.line([a, a], span, "alert", f"Computed threshold, a = {a:.3f}", dash="dot"),
            fig.dots([model.epsilon], [result.difference], "data", "Your ε", size=14),
        ]
        traces[0]["marker"] = {"color": "@method", "size": 6}
        axes = fig.axis("ε, half-width of the tube", (-0.01, 1)), fig.axis(_MEASURE, span)
        picture, words = st.columns([2, 1], gap="large")
        with picture:
            kit.chart("threshold", fig.figure(traces, *axes), "The difference against ε")
        words.markdown(_ABOUT_THRESHOLD)

    def _plane(self) -> Plane | None:
        data = self.problem.data
        steps = 2 if self.problem.model.kernel == "linear" else 48
        return Plane.of(data, steps, label_figures.MAX_DOTS) if data.drawable else None

    def _verdict(self) -> str:
        result = self.result
        if np.ptp(result.svc.values(self.features)) < AGREEMENT:
            return (
                "The classifier gives every point the same score, so it has no boundary. "
                "The classes overlap too much for this kernel and C."
            )
        outcome = "agree" if result.difference <= AGREEMENT else "differ"
        if result.epsilon >= result.threshold:
            return f"ε has reached a, so no point is beyond the wall. The two sides {outcome}."
        n = max(1, int(result.beyond_wall.sum()))
        advice = f"Raise ε past {result.threshold:.3f} and they lock together."
        if result.threshold > _WIDEST_TUBE:
            advice = "The threshold is past the end of the slider; a smaller C may lower it."
        return (
            f"The two sides {outcome}. {n:,} point{' is' if n == 1 else 's are'} beyond the wall, "
            f"where the regression is charged for being too sure. {advice}"
        )


_MEASURE = "largest difference in score"
_ABOUT_THRESHOLD = r"""
Each dot is a separate regression, compared with the classifier at every training point.

The theorem says only that some threshold $a$ exists. The dotted line is not read off the curve: it
is computed from the classifier alone, as $(M-1)/(M+1)$.

$M$ belongs to the point that is classified *best*. The classifier ignores that point, but drag it
further out and the threshold rises.
"""


def _solve(X: Array, labels: Array, model: Model) -> tuple[FeatureMap, Array, LabelRegression]:
    feature_map, features = model.features(X)
    with watched_solver() as solver:
        svc = classify(features, labels, model.C, solver=solver)
        result = LabelRegression.beside(svc, features, labels, model.C, model.epsilon, solver)
    return feature_map, features, result


def _sweep(features: Array, labels: Array, C: float) -> tuple[Array, Array, float]:
    svc = classify(features, labels, C)
    a = threshold(float(np.max(labels * svc.values(features))))
    epsilons = np.unique(np.r_[np.linspace(0, _WIDEST_TUBE, 21), min(a, _WIDEST_TUBE)])
    found = differences_by_epsilon(svc, features, labels, C, epsilons)
    return epsilons, np.array(list(kit.track(found, len(epsilons), "Trying each ε"))), a
