"""Conformal intervals and calibrated probabilities, both from rows that were held out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import PoissonRegressor

from regcore.base.errors import InputError
from regcore.base.logistic import logistic_regression
from regcore.base.validation import Array
from regcore.data.scores import rms
from regcore.tables.table import quoted

LEVEL = 0.9
_FEWEST_FOR_A_TREND, _CLEARLY, _STEADYING = 50, 0.01, 1e-3
_COST = 100.0  # weak, but it keeps the chances short of 0 and 1 where the classes never overlap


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
    """Platt's scaling: a logistic regression of held-out rows' classes on a classifier's scores.

    It is unweighted, so it undoes any extra weight that the classifier gave to rare classes.
    """

    regression: Any
    scale: float
    classes: Sequence[str]

    @classmethod
    def of(cls, scores: Array, actual: Array, classes: Sequence[str]) -> Self:
        if len(set(actual)) < 2:
            raise InputError(
                f"Every held-out row is of the class {quoted(actual[0])}, so no probability can be "
                "calibrated. If the rows are sorted by class and not by time, let them be shuffled."
            )
        scale = float(rms(scores.ravel())) or 1.0
        return cls(logistic_regression(_COST).fit(scores / scale, actual), scale, classes)

    def chances(self, scores: Array) -> Array:
        """A column for each of `classes`. One that no held-out row has gets 0."""
        found = self.regression.predict_proba(scores / self.scale)
        table = pd.DataFrame(found, columns=self.regression.classes_)
        return table.reindex(columns=list(self.classes), fill_value=0.0).to_numpy()
