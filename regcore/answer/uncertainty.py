"""Conformal intervals and calibrated probabilities, both from rows that were held out."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import optimize, special, stats
from sklearn.linear_model import PoissonRegressor

from regcore.base.errors import InputError
from regcore.base.validation import Array

LEVEL = 0.9
_FEWEST_FOR_A_TREND, _CLEARLY, _STEADYING = 50, 0.01, 1e-3
_PENALTY = 0.02  # weak, but it keeps the chances short of 0 and 1 where classes never overlap


def half_width(misses: Array, groups: Array | None = None, level: float = LEVEL) -> float:
    """How far a new row may be from its prediction; infinite if the misses are too few to say.

    Of n misses, it is the size of rank ⌈level (n + 1)⌉. Rows of a group miss together, so then
    n counts the groups, and a group's rows share its one vote.
    """
    votes, n = np.ones(len(misses)), len(misses)
    if groups is not None:
        _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        votes, n = 1 / sizes[group], len(sizes)
    needed = level * (n + 1) - 1e-9  # rounding must not raise a whole rank
    if needed > n:
        return np.inf
    return float(np.quantile(np.abs(misses), needed / n, weights=votes, method="inverted_cdf"))


@dataclass(frozen=True)
class Interval:
    """Where misses clearly grow or shrink with the prediction, as a price's do, so does its width.

    The misses are then ranked in units of their expected size, exp(`slope` × place), where the
    place runs from 0 to 1 across the held-out predictions' `span`.
    """

    span: tuple[float, float]
    slope: float = 0.0
    size: float = 1.0

    @classmethod
    def of(
        cls, predicted: Array, misses: Array, groups: Array | None = None, level: float = LEVEL
    ) -> Self:
        shape, sizes = cls((predicted.min(), predicted.max())), np.abs(misses)
        varied = len(misses) >= _FEWEST_FOR_A_TREND and np.ptp(predicted) and np.ptp(sizes)
        if varied and stats.spearmanr(predicted, sizes).pvalue < _CLEARLY:
            # A few wild misses must not set the trend.
            usual = np.minimum(sizes, np.quantile(sizes, 0.98, method="higher"))
            if usual.any():
                places = shape._places(predicted)[:, None]
                trend = PoissonRegressor(alpha=_STEADYING).fit(places, usual / usual.mean())
                shape = replace(shape, slope=float(trend.coef_[0]))
        return replace(shape, size=half_width(misses / shape.reach(predicted), groups, level))

    def reach(self, predicted: Array) -> Array:
        """The half-width at each prediction."""
        return self.size * np.exp(self.slope * self._places(predicted))

    def _places(self, predicted: Array) -> Array:
        return np.interp(predicted, self.span, (0, 1))


@dataclass(frozen=True, eq=False)
class Calibration:
    """Probabilities as softmax(`slope` × scores + `offsets`). For two classes, Platt's scaling.

    scikit-learn's temperature scaling lacks the offsets, which undo any weight that a classifier
    gave to rare classes. A slope for each pair of classes would be overconfident with many.
    """

    slope: float
    offsets: Array

    @classmethod
    def of(cls, scores: Array, is_of_class: Array) -> Self:
        """By maximum likelihood. Both have a column for each class."""
        if is_of_class.any(axis=0).sum() < 2:
            raise InputError(
                "Every held-out row is of one class, so no probability can be calibrated. If the "
                "rows are sorted by class and not by time, let them be shuffled."
            )
        scale = float(scores.std(axis=1).mean()) or 1.0

        def loss(values: Array) -> tuple[float, Array]:
            logs = special.log_softmax(values[0] * scores / scale + values[1:], axis=1)
            misses = np.exp(logs) - is_of_class
            gradient = np.r_[np.sum(misses * scores) / scale, misses.sum(axis=0)]
            penalty = _PENALTY * values @ values / 2
            return penalty - logs[is_of_class].sum(), _PENALTY * values + gradient

        start = np.zeros(1 + scores.shape[1])
        bounds = [(0, None), *[(None, None)] * scores.shape[1]]
        best = optimize.minimize(loss, start, jac=True, bounds=bounds).x
        return cls(best[0] / scale, best[1:])

    def chances(self, scores: Array) -> Array:
        return special.softmax(self.slope * scores + self.offsets, axis=1)
