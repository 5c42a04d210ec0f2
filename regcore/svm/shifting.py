"""Regression by classifying two copies of the data, one moved up and one down.

The classifier is ``g(x, t) = w1.phi(x) + w2 t + b0``, positive on the lower copy. With
``s = -w2``, its boundary is the curve ``t = (w1.phi(x) + b0) / s``.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.optimize import brentq

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.svm.interior_point import minimize_hinge
from regcore.svm.machines import Machine, Solver, classify

MODES = ("pinned", "free", "mapped")
_SEARCH_STOPS = (0.0, 1.0, 2.0, 4.0, 7.0, 12.0)  # of |log s|


@dataclass(frozen=True)
class ShiftedFit:
    """A classifier of the copies: its boundary, its shift h, its own C, and s."""

    boundary: Machine
    shift: float
    cost: float
    steepness: float

    @property
    def effective_C(self) -> float:
        """The C of the standard SVR that has the same curve."""
        return self.cost / self.steepness

    @property
    def effective_epsilon(self) -> float:
        """That SVR's epsilon."""
        return abs(self.shift - 1 / self.steepness)

    @property
    def multipliers(self) -> Array:
        """Of the lower copy (row 0) and the upper copy (row 1)."""
        return self.boundary.solution.multipliers.reshape(2, -1)


def classify_pinned(
    features: Array,
    y: Array,
    cost: float,
    shift: float,
    solver: Solver = minimize_hinge,
    factors: Array | float = 1.0,
) -> ShiftedFit:
    """Classify the copies with w2 held at -1, as the theorem does. `factors` scale rows' costs."""
    both, heights, labels = _copies(features, y, shift)
    costs = cost * np.resize(factors, len(labels))
    return ShiftedFit(classify(both, labels, costs, 1 + labels * heights, solver), shift, cost, 1.0)


def classify_free(
    features: Array, y: Array, cost: float, shift: float, solver: Solver = minimize_hinge
) -> ShiftedFit:
    """Classify the copies with an ordinary SVC, whose kernel is ``k(x, x') + t t'``."""
    both, heights, labels = _copies(features, y, shift)
    found = classify(np.column_stack([both, heights]), labels, cost, solver=solver)
    # A positive shift makes s positive at the optimum. The path starts at 0, with no boundary.
    s = -found.path[:, -2:-1]
    path = np.delete(found.path, -2, axis=1) / np.where(s == 0, 1.0, s)
    steepness = float(s[-1, 0]) or 1.0
    low, high = sorted(end / steepness for end in found.intercept_range)
    boundary = Machine(path[-1, :-1], (low + high) / 2, (low, high), path, found.solution)
    return ShiftedFit(boundary, shift, cost, steepness)


def tube_holds_everything(y: Array, epsilon: float) -> bool:
    """Whether SVR is flat and has no support vectors, so that the inverse map is undefined."""
    return bool(np.ptp(y) <= 2 * epsilon)


def about_wide_tube(y: Array, epsilon: float) -> str:
    """The warning for that."""
    return (
        f"The tube holds every point, so the fit is flat: y spans {np.ptp(y):.3g}, and epsilon is "
        f"{epsilon:.3g}. Standardise y, or lower epsilon."
    )


def inverse_map(svr: Machine, C: float, epsilon: float) -> tuple[float, float]:
    """The (cost, shift) at which a free classifier reproduces `svr`, a solved SVR(C, epsilon)."""
    above, below = svr.solution.multipliers.reshape(2, -1)
    # h - epsilon = (1 + y'beta) / |beta|_1 - epsilon, rewritten by duality so that nothing cancels.
    charge = svr.solution.objective + svr.weights @ svr.weights / 2
    margin = float((1 + charge) / (above + below).sum())
    return C / margin, epsilon + margin


def search_inverse_map(
    features: Array, y: Array, C: float, epsilon: float
) -> tuple[float, float, int]:
    """The inverse map from classifiers alone, and the number of them that it took."""

    @cache
    def excess(log_s: float) -> float:
        s = np.exp(log_s)
        return np.log(classify_free(features, y, s * C, epsilon + 1 / s).steepness) - log_s

    for near, far in pairwise(np.copysign(_SEARCH_STOPS, excess(0.0)).tolist()):
        if excess(near) * excess(far) <= 0:
            s = float(np.exp(brentq(excess, near, far, xtol=1e-6)))
            return s * C, epsilon + 1 / s, excess.cache_info().misses
    raise InputError("No shift makes a free classifier match this SVR. Narrow the tube.")


def _copies(features: Array, y: Array, shift: float) -> tuple[Array, Array, Array]:
    return np.vstack([features] * 2), np.r_[y - shift, y + shift], np.repeat([1.0, -1.0], len(y))
