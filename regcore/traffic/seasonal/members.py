"""The two members of the blend that are fitted: boosted robust lines, and an autoregression."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from regcore.base.validation import Array
from regcore.traffic.learners import Line
from regcore.traffic.rounds import boost, weighted_median
from regcore.traffic.seasonal.inputs import Pairs

ROUNDS, _REWEIGHTINGS, _PENALTY = 3, 4, 20.0
_MOST_ROWS = 4000


@dataclass(frozen=True)
class Committee:
    """The paper's boosting, of lines that are penalised and pay little heed to bursts."""

    lines: list[Line]
    votes: Array

    @classmethod
    def fit(cls, X: Array, y: Array, importance: Array, n_targets: int) -> Self:
        """Rows may share a target, so the penalty goes by the number of distinct ones."""
        spread = X.std(axis=0)
        spread = np.where(spread > 1e-9, spread, np.inf)
        Z = np.column_stack([X / spread, np.ones(len(y))])
        penalty = _PENALTY / n_targets * np.eye(Z.shape[1])

        def ridge(weights: Array, penalty: Array) -> Array:
            weighted = Z.T * (weights / weights.sum())
            return np.linalg.solve(weighted @ Z + penalty, weighted @ y)

        # Reweighting by Huber's rule moves least squares towards least absolute error.
        misses, size = np.abs(y), np.mean(np.abs(y)) + 1e-12
        for _ in range(_REWEIGHTINGS):
            heed = importance / np.maximum(misses, 0.3 * misses.mean() + 1e-12)
            # Where the fit is close, there is little noise to guard against.
            eased = penalty * max(min(1.0, misses.mean() / size) ** 2, 1e-8)
            misses = np.abs(y - Z @ ridge(heed, eased))

        def train(X: Array, y: Array, weights: Array) -> Line:
            solution = ridge(weights * heed, eased)
            return Line(solution[:-1] / spread, solution[-1])

        lines, history, _ = boost(train, X, y, ROUNDS, "adaptive")
        kept = np.flatnonzero(history.vote)
        return cls([lines[k] for k in kept], history.vote[kept])  # type: ignore[misc]

    def predict(self, X: Array) -> Array:
        return weighted_median(np.column_stack([h.predict(X) for h in self.lines]), self.votes)


@dataclass(frozen=True)
class Autoregression:
    """Least squares on the last values, fed its own forecasts to look further ahead."""

    coef: Array  # the newest lag first, and the intercept last
    centre: float
    span: float
    length: int  # of the stretch that it was fitted to

    @classmethod
    def fit(cls, filled: Array, targets: Array, order: int) -> Self:
        """`targets` are the places to fit, each at least `order`."""
        targets = targets[-_MOST_ROWS:]
        centre, span = float(filled[targets].mean()), float(np.ptp(filled[targets])) or 1.0
        scaled = (filled - centre) / span
        X = _lags(scaled, targets - 1, order)
        gram = X.T @ X + 1e-10 * len(targets) * np.eye(order + 1)
        return cls(np.linalg.solve(gram, X.T @ scaled[targets]), centre, span, len(targets))

    @property
    def order(self) -> int:
        return len(self.coef) - 1

    def predict(self, filled: Array, pairs: Pairs) -> Array:
        weights = np.empty((pairs.step.max(), self.order + 1))
        weights[0] = self.coef
        for row, later in pairwise(weights):
            # An explosive fit would overflow, long after it has become useless.
            later[:] = row[0] * self.coef if abs(row[0]) < 1e6 else 0
            later[:-2] += row[1:-1]
            later[-1] += row[-1]
        lags = _lags((filled - self.centre) / self.span, pairs.origin, self.order)
        # Nor may it run away from the last value many times faster than the past ever moved.
        leeway = 3 * (1 + pairs.step / self.length) * np.maximum(1, np.abs(lags[:, 0]))
        change = np.einsum("ij,ij->i", lags, weights[pairs.step - 1]) - lags[:, 0]
        return self.centre + self.span * (lags[:, 0] + np.clip(change, -leeway, leeway))


def _lags(values: Array, origins: Array, order: int) -> Array:
    lags = values[np.maximum(origins[:, None] - np.arange(order), 0)]
    return np.column_stack([lags, np.ones(len(origins))])
