"""Solving both sides of the chosen theorem, and what is said of every such pair."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, Generic, TypeVar

import numpy as np

from pages import kit
from pages.kit.data.classes import require_both
from pages.methods.svm_duality import declaration
from pages.methods.svm_duality.declaration import (
    CLASSIFIER,
    LABEL_C,
    MODE,
    REGRESSION,
    SHIFT,
    SVR,
    THEOREM,
)
from regcore import InputError
from regcore.base.validation import Array
from regcore.compare.contender import Settings
from regcore.compare.lineup import SHIFTED_RANK
from regcore.data.scores import balancing
from regcore.svm.features import FeatureMap, kernel_features
from regcore.svm.interior_point import minimize_hinge
from regcore.svm.machines import Machine, Solver, classify, regress, regress_with_one_slack
from regcore.svm.shifted_svr import workings
from regcore.svm.theorems import CopyClassification, LabelRegression

_USUAL_STEPS = 30
Details = TypeVar("Details")


@dataclass(frozen=True)
class Sides(Generic[Details]):
    """The method's machine and the standard one, on the same features.

    Of equally good intercepts, they have the nearest pair. Theorem 2 has no further `details`.
    """

    models: tuple[kit.Model, kit.Model]
    ours: Machine
    theirs: Machine
    feature_map: FeatureMap
    features: Array
    details: Details

    def machines(self, step: int | None = None) -> dict[kit.Model, Machine]:
        """Both, at a step of the solver or solved."""
        both = zip(self.models, (self.ours, self.theirs), strict=True)
        return {model: each if step is None else each.at_step(step) for model, each in both}

    def predict(self, machine: Machine, X: Array) -> Array:
        return self.feature_map.evaluate(X, machine.weights) + machine.intercept

    def fits(self, data: kit.Dataset) -> list[kit.Fit]:
        """Both, with their predictions for the held-out rows."""
        both = self.machines().items()
        return [kit.Fit(model, {}, each, self.predict(each, data.X_test)) for model, each in both]


CurveSides = Sides[CopyClassification | None]


def solve(data: kit.Dataset) -> Sides[Any]:
    if data.classes:
        require_both(data)
        return kit.remember(_first, data.X, data.y, REGRESSION.settings())
    if not len(data.y):
        raise InputError("No point is left. Add one, or undo the last edit.")
    if THEOREM.value == "2":
        return kit.remember(_second, data.X, data.y, **SVR.settings())
    return kit.remember(_third, data.X, data.y, classifier_settings())


def label_costs(data: kit.Dataset) -> Array | float:
    """The classifier's C, for each row if the classes are weighted."""
    return LABEL_C.value * balancing(data.y) if data.train.balanced else LABEL_C.value


def classifier_settings() -> Settings:
    """Only the free mode takes the slider's shift."""
    free = MODE.is_drawn and MODE.value == "free"
    return CLASSIFIER.settings() | ({"shift": SHIFT.value} if free else {})


def show_doubts(sides: Sides[Any]) -> None:
    doubt = "The solver stopped short, so the difference is unreliable. Lower C."
    converged = sides.ours.solution.converged and sides.theirs.solution.converged
    kit.notice("" if converged else doubt, "caution")
    if sides.feature_map.approximate:
        kit.note(
            f"The kernel is approximated with {sides.feature_map.rank} features. Both sides use "
            "the same ones, so the theorem applies as it stands."
        )


def small(difference: float) -> str:
    """A difference that may be mere rounding."""
    if 0 < difference < 1e-4:
        return f"{difference:.0e}".replace("e-0", "e-").replace("-", "−")
    return kit.significant(difference, 2)


def _first(X: Array, labels: Array, settings: Settings) -> Sides[LabelRegression]:
    factors = balancing(labels) if settings.get("class_weight") else np.ones(len(labels))
    found = workings(
        kit.fitted(REGRESSION.estimator(settings).model, X, labels, cost_factors=factors)
    )
    features = found.feature_map.transform(X)
    with _watched_solver() as solver:
        svc = classify(features, labels, settings["C"] * factors, solver=solver)
    both = LabelRegression.of(svc, found.classifier.boundary, features, labels, settings["epsilon"])
    return Sides((REGRESSION, declaration.SVC), both.svr, svc, found.feature_map, features, both)


def _second(X: Array, y: Array, C: float, epsilon: float, **kernel: Any) -> Sides[None]:
    feature_map, features = kernel_features(X, max_rank=SHIFTED_RANK, **kernel)
    with _watched_solver() as solver:
        one = regress_with_one_slack(features, y, C, epsilon, solver)
        two = regress(features, y, C, epsilon, solver).nearest(one.intercept)
    models = declaration.ONE_SLACK, declaration.TWO_SLACKS
    return Sides(models, one, two, feature_map, features, None)


def _third(X: Array, y: Array, settings: Settings) -> Sides[CopyClassification]:
    model = kit.fitted(CLASSIFIER.estimator(settings), X, y)
    feature_map = workings(model).feature_map
    features = feature_map.transform(X)
    with _watched_solver() as solver:
        both = CopyClassification.of(model, features, y, solver)
    curve, svr = both.classifier.boundary, both.svr.nearest(model.intercept_)
    return Sides((CLASSIFIER, SVR), curve, svr, feature_map, features, both)


@contextmanager
def _watched_solver() -> Iterator[Solver]:
    """A solver that shows its progress, and gives way to a newer request."""
    with kit.progress("Solving both sides") as bar:
        steps = count(1)

        def report() -> bool:
            bar.update(next(steps) / _USUAL_STEPS)
            return False

        yield partial(minimize_hinge, report=report)
