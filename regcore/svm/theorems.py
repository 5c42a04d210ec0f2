"""The three theorems that link classification and regression, each with both sides solved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from regcore.base.validation import Array
from regcore.svm.interior_point import minimize_hinge
from regcore.svm.machines import Machine, Solver, regress
from regcore.svm.shifted_svr import ShiftedSVR, workings
from regcore.svm.shifting import ShiftedFit, classify_free

# Smaller differences, on targets of order 1, are within the solver's tolerance.
AGREEMENT = 1e-4


def difference(one: Machine, other: Machine, features: Array) -> float:
    """The largest difference at any row, leaving aside a choice between optimal intercepts."""
    other = other.nearest(one.intercept)
    return float(np.abs(one.values(features) - other.values(features)).max())


def threshold(largest_margin: float) -> float:
    """Theorem 1's a: the least epsilon whose `far_edge` is beyond every margin."""
    return max(0.0, (largest_margin - 1) / (largest_margin + 1))


def far_edge(epsilon: float) -> float:
    """The margin at which the far edge of the tube lies, once the near edge is put at 1."""
    return (1 + epsilon) / (1 - epsilon)


@dataclass(frozen=True)
class LabelRegression:
    """Theorem 1: an SVC, and the SVR of its labels divided by 1 - epsilon."""

    svc: Machine
    svr: Machine
    margins: Array
    epsilon: float
    difference: float

    @classmethod
    def beside(
        cls, svc: Machine, features: Array, labels: Array, C: Array | float, epsilon: float
    ) -> Self:
        """Solve the regression that corresponds to `svc`, a solved SVC(C)."""
        svr = regress(features, labels, (1 - epsilon) * C, epsilon)
        return cls.of(svc, svr, features, labels, epsilon)

    @classmethod
    def of(cls, svc: Machine, svr: Machine, features: Array, labels: Array, epsilon: float) -> Self:
        """From a solved SVC(C) and a solved SVR((1 - epsilon) C, epsilon)."""
        svr = svr.scaled(1 / (1 - epsilon))
        margins = labels * svc.values(features)
        return cls(
            svc, svr.nearest(svc.intercept), margins, epsilon, difference(svc, svr, features)
        )

    @property
    def threshold(self) -> float:
        """The a of these data at this C."""
        return threshold(float(self.margins.max()))

    @property
    def past_far_edge(self) -> Array:
        """The rows that the SVC classifies too well for the regression's liking."""
        return self.margins > far_edge(self.epsilon) + AGREEMENT / 100


@dataclass(frozen=True)
class CopyClassification:
    """Theorem 3: a classifier of the shifted copies, and the SVR that was asked for.

    `equivalent` is the SVR at the classifier's effective C and epsilon. `mode` is the one that
    ran.
    """

    mode: str
    classifier: ShiftedFit
    svr: Machine
    equivalent: Machine

    @classmethod
    def of(
        cls, model: ShiftedSVR, features: Array, y: Array, solver: Solver = minimize_hinge
    ) -> Self:
        """Solve the SVRs to hold against a fitted `model`, on its training rows' features."""
        found = workings(model)
        svr = equivalent = found.svr or regress(features, y, model.C, model.epsilon, solver)
        if found.mode == "free":
            equivalent = regress(features, y, model.effective_C_, model.effective_epsilon_, solver)
        return cls(found.mode, found.classifier, svr, equivalent)


def differences_by_epsilon(
    svc: Machine, features: Array, labels: Array, C: Array | float, epsilons: Iterable[float]
) -> Iterator[float]:
    """Theorem 1's difference, measured at each epsilon."""
    for epsilon in epsilons:
        yield LabelRegression.beside(svc, features, labels, C, epsilon).difference


def tubes_by_shift(
    features: Array, y: Array, cost: float, shifts: Iterable[float]
) -> Iterator[tuple[float, float]]:
    """The effective epsilon and C of a free classifier at each shift."""
    for shift in shifts:
        fit = classify_free(features, y, cost, shift)
        yield fit.effective_epsilon, fit.effective_C


def slacks(machine: Machine, features: Array, y: Array, epsilon: float) -> tuple[Array, Array]:
    """How far each point is above the tube, and how far below it."""
    residuals = y - machine.values(features)
    return np.maximum(0, residuals - epsilon), np.maximum(0, -residuals - epsilon)
