"""Standard support-vector machines on explicit features, solved to rounding error.

The intercept is never penalised. Library solvers stop too early to tell whether two problems have
the same solution or only a similar one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regcore.base.numerics import exact_mean
from regcore.base.validation import Array
from regcore.svm.interior_point import HingeSolution, minimize_hinge

# `minimize_hinge`, with any options bound
Solver = Callable[[Array, Array, Array, Array | float], HingeSolution]
_LEVEL = 1e-8  # a slope this small, beside the largest cost, is rounding


@dataclass(frozen=True)
class Machine:
    """The function ``features @ weights + intercept``, and how it was found.

    Every intercept in `intercept_range` is optimal. The range has a length only when no
    multiplier lies strictly between 0 and C. `path` has a row (weights, intercept) per step.
    """

    weights: Array
    intercept: float
    intercept_range: tuple[float, float]
    path: Array
    solution: HingeSolution

    def values(self, features: Array) -> Array:
        """The function at each row of `features`."""
        return features @ self.weights + self.intercept

    def at_step(self, step: int) -> Self:
        """The function after `step` steps, or the final one if there were no more."""
        if step >= self.solution.n_iter:
            return self
        return replace(self, weights=self.path[step, :-1], intercept=float(self.path[step, -1]))

    def scaled(self, factor: float) -> Self:
        """The function times a positive number."""
        low, high = self.intercept_range
        return replace(
            self,
            weights=factor * self.weights,
            intercept=factor * self.intercept,
            intercept_range=(factor * low, factor * high),
            path=factor * self.path,
        )

    def nearest(self, intercept: float) -> Self:
        """The equally good solution whose intercept is nearest to the given one."""
        return replace(self, intercept=float(np.clip(intercept, *self.intercept_range)))


def classify(
    features: Array,
    labels: Array,
    C: Array | float,
    margin: Array | float = 1.0,
    solver: Solver = minimize_hinge,
) -> Machine:
    """Minimise ``|w|^2 / 2 + C sum max(0, margin - label f)``. Both of ±1 must be among `labels`.

    Each row may have a C of its own. Like libsvm, it takes the middle of the optimal intercepts.
    """
    centre, design, penalty = _centred(features)
    targets = labels * margin
    level = targets.mean()
    solution = solver(penalty, labels[:, None] * design, labels * (targets - level), C)
    path = _uncentred(solution, centre, level)
    # The loss is piecewise linear in b. Its slope starts at minus the positives' costs, and rises
    # by a row's cost at its kink.
    kinks, costs = targets - features @ path[-1, :-1], np.broadcast_to(C / np.max(C), len(labels))
    order = np.argsort(kinks)
    slopes = np.cumsum(costs[order]) - costs[labels > 0].sum()
    low, high = kinks[order[np.searchsorted(slopes, [-_LEVEL, _LEVEL])]]
    return Machine(path[-1, :-1], float((low + high) / 2), (low, high), path, solution)


def regress(
    features: Array, y: Array, C: Array | float, epsilon: float, solver: Solver = minimize_hinge
) -> Machine:
    """Standard SVR, with a slack for being above the tube and another for being below it."""
    sides = np.repeat([1.0, -1.0], len(y))
    return classify(
        np.vstack([features] * 2), sides, np.resize(C, len(sides)), np.r_[y, -y] - epsilon, solver
    )


def regress_with_one_slack(
    features: Array, y: Array, C: float, epsilon: float, solver: Solver = minimize_hinge
) -> Machine:
    """SVR in which a point's two constraints share one slack. The intercept is the solver's own."""
    centre, design, penalty = _centred(features)
    heights = y - y.mean()
    levels = np.stack([heights, -heights]) - epsilon
    solution = solver(penalty, np.stack([design, -design]), levels, C)
    path = _uncentred(solution, centre, y.mean())
    intercept = float(path[-1, -1])
    return Machine(path[-1, :-1], intercept, (intercept, intercept), path, solution)


def net_multipliers(machine: Machine) -> Array:
    """With two constraints on each point: the first's multiplier less the second's."""
    return np.subtract(*machine.solution.multipliers.reshape(2, -1))


def svr_objective(
    machine: Machine, features: Array, y: Array, C: Array | float, epsilon: float
) -> float:
    """What standard SVR would charge for any function."""
    outside = np.maximum(0, np.abs(y - machine.values(features)) - epsilon)
    return float(machine.weights @ machine.weights / 2 + np.sum(C * outside))


def _centred(features: Array) -> tuple[Array, Array, Array]:
    """The mean, the centred features with a column of ones, and a penalty that spares it."""
    centre = exact_mean(features)
    design = np.column_stack([features - centre, np.ones(len(features))])
    return centre, design, np.diag(np.append(np.ones(len(centre)), 0.0))


def _uncentred(solution: HingeSolution, centre: Array, level: float) -> Array:
    path = solution.history.z.copy()
    path[:, -1] += level - path[:, :-1] @ centre
    return path
