"""Theorems 2 and 3: another route to a regression curve, beside the standard SVR."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.svm_duality import curve_figures
from pages.methods.svm_duality.problem import (
    CurveProblem,
    Model,
    Side,
    show_small_print,
    small,
    watched_solver,
)
from regcore import InputError
from regcore.base.validation import Array
from regcore.svm.features import FeatureMap
from regcore.svm.machines import Machine, regress, regress_with_one_slack
from regcore.svm.shifting import tube_holds_everything
from regcore.svm.theorems import AGREEMENT, CopyClassification, difference, slacks

_CLAIMS = {
    "2": "Claim: one slack per point gives the same regression as two",
    "3": "Claim: the boundary between two shifted copies is the regression",
}


@dataclass(frozen=True)
class CurveView:
    """Both sides of Theorem 2 or 3, solved. Only Theorem 3 has `copies`."""

    problem: CurveProblem
    feature_map: FeatureMap
    features: Array
    curve: Machine
    svr: Machine
    copies: CopyClassification | None

    @classmethod
    def of(cls, problem: CurveProblem) -> Self:
        data = problem.data
        if not len(data.y):
            raise InputError("No point is left. Add one, or undo the last edit.")
        route = problem.mode if problem.theorem == "3" else "one slack"
        solved = kit.remember(_solve, data.X, data.y, problem.model, route, problem.shift)
        return cls(problem, *solved)

    @property
    def sides(self) -> list[Side]:
        ours, theirs = ("Classifier", "SVR") if self.copies else ("One slack", "Two slacks")
        # Of equally good intercepts, show the one that the other side chose.
        svr = self.svr.nearest(self.curve.intercept)
        return [("method", ours, self.curve), ("baseline", theirs, svr)]

    @property
    def difference(self) -> float:
        return difference(self.curve, self.svr, self.features)

    def values(self, machine: Machine, X: Array) -> Array:
        return self.feature_map.evaluate(X, machine.weights) + machine.intercept

    def length(self, value: float) -> str:
        """A height or a width, in the units of the target."""
        return kit.significant(self.problem.data.units.y_scale * value * (value > AGREEMENT / 10))

    @staticmethod
    def show_points(problem: CurveProblem) -> None:
        """The points alone, when there is no fit."""
        figure = curve_figures.points_alone(problem.data)
        kit.chart("fit", figure, "The points", height=None, points=problem.data.points)

    def show_picture(self) -> None:
        """The two curves, with the copies if there are any."""
        data, claim = self.problem.data, _CLAIMS[self.problem.theorem]
        points = data.points and data.points.take(curve_figures.drawn_rows(data))
        alt = "The data and the curves from both sides of the theorem"
        # With several inputs the fit is the diagonal, and it is the points that move.
        figure, moving = self.figure(), self.sides[0][1] if data.n_inputs == 1 else "Actual"
        ghost = [trace for trace in figure["data"] if trace["name"] == moving]
        kit.chart("fit", figure, alt, title=claim, height=None, points=points, ghost=ghost)

    def figure(self, step: int | None = None) -> fig.Figure:
        """Both sides, at a step of the solver or solved."""
        sides = [(r, name, m if step is None else m.at_step(step)) for r, name, m in self.sides]
        fit = self.copies.classifier if self.copies and step is None else None
        epsilon = self.problem.model.epsilon if step is None else None
        draw = curve_figures.curves if self.problem.data.n_inputs == 1 else curve_figures.agreement
        return draw(self.problem.data, sides, self.values, epsilon, fit)

    def show_numbers(self) -> None:
        """The difference, each side's parameters and its error, and what they mean."""
        data = self.problem.data
        errors = [
            float(np.sqrt(np.mean((data.y_test - self.values(machine, data.X_test)) ** 2)))
            for _, _, machine in self.sides
        ]
        lines = [
            (role, name, self.length(error))
            for (role, name, _), error in zip(self.sides, errors, strict=True)
        ]
        held_out = "new points" if data.curve else "held-out rows"
        kit.numbers(
            *(self._copy_cards(self.copies) if self.copies else self._slack_cards()),
            kit.Quantity("Error", lines, f"RMS, {len(data.y_test):,} {held_out}"),
        )
        kit.verdict(self._verdict(*errors))
        n_drawn = len(curve_figures.drawn_rows(data))
        shown = f"Showing {n_drawn} of {len(data.y):,} points." * (n_drawn < len(data.y))
        show_small_print(self.sides, self.feature_map, data.remark, shown)

    def _difference_line(self, name: str, value: float) -> tuple[fig.Role, str, str]:
        return "method", name, small(value * self.problem.data.units.y_scale)

    def _slack_cards(self) -> list[kit.Quantity]:
        above, below = (
            slack > AGREEMENT
            for slack in slacks(
                self.svr, self.features, self.problem.data.y, self.problem.model.epsilon
            )
        )
        objectives = [
            (role, name, kit.significant(machine.solution.objective, 7))
            for role, name, machine in self.sides
        ]
        return [
            kit.Quantity(
                "Largest difference", [self._difference_line("Between the curves", self.difference)]
            ),
            kit.Quantity("Minimum", objectives, "of each objective"),
            kit.Quantity(
                "Points outside the tube",
                [("alert", "Above", f"{above.sum():,}"), ("alert", "Below", f"{below.sum():,}")],
            ),
        ]

    def _copy_cards(self, copies: CopyClassification) -> list[kit.Quantity]:
        fit, model = copies.classifier, self.problem.model
        differences = [self._difference_line("From the SVR asked for", self.difference)]
        if copies.mode == "free":
            gap = difference(self.curve, copies.equivalent, self.features)
            differences.append(self._difference_line("From SVR at its own ε, C", gap))
        return [
            kit.Quantity("Largest difference", differences),
            kit.Quantity(
                "Tube ε",
                [
                    ("method", "Classifier, in effect", self.length(fit.effective_epsilon)),
                    ("baseline", "SVR", self.length(model.epsilon)),
                ],
                f"with shift h = {self.length(fit.shift)}",
            ),
            kit.Quantity(
                "Cost C",
                [
                    ("method", "Classifier, in effect", kit.significant(fit.effective_C)),
                    ("baseline", "SVR", kit.significant(model.C)),
                    ("data", "Weight on height, w₂", kit.significant(-fit.steepness)),
                ],
            ),
        ]

    def _verdict(self, error: float, svr_error: float) -> str:
        agree, copies = self.difference <= AGREEMENT, self.copies
        outcome = f"The two sides {'agree' if agree else 'differ'}."
        flat = tube_holds_everything(self.problem.data.y, self.problem.model.epsilon)
        if flat and self.problem.mode != "free":
            undefined = " The inverse map is undefined, so w₂ is fixed." * (
                self.problem.mode == "mapped"
            )
            return f"{outcome} The tube holds every point, so the fit is flat.{undefined} Lower ε."
        if not copies:
            return f"{outcome} No point can be both above and below the tube, so one slack serves."
        if copies.mode == "pinned":
            return f"{outcome} But that is with w₂ held at −1. Choose Free to let it go."
        if copies.mode == "mapped":
            cost = kit.significant(copies.classifier.cost)
            return (
                f"{outcome} An ordinary classifier finds the SVR, given this shift and a cost of "
                f"{cost}. Both were computed from the SVR itself."
            )
        if agree:
            return f"{outcome} Here the classifier's own ε and C happen to give the same curve."
        change = error / svr_error - 1 if svr_error > AGREEMENT else np.inf
        versus = f"{abs(change):.0%} {'more' if change > 0 else 'less'} error"
        versus = "more error" if change > 10 else versus
        versus = "about the same error" if abs(change) < 0.01 else versus
        return f"{outcome} Left free, the classifier solves another SVR, with {versus}."


def _solve(
    X: Array, y: Array, model: Model, route: str, shift: float
) -> tuple[FeatureMap, Array, Machine, Machine, CopyClassification | None]:
    feature_map, features = model.features(X)
    problem = (features, y, model.C, model.epsilon)
    with watched_solver() as solver:
        if route == "one slack":
            one, two = regress_with_one_slack(*problem, solver), regress(*problem, solver)
            return feature_map, features, one, two, None
        copies = CopyClassification.solve(*problem, route, shift, solver)
    return feature_map, features, copies.classifier.boundary, copies.svr, copies
