"""The two stages: a softmax that ranks the classes, and a nearest neighbour that picks one.

Labels here are codes from 0 to k - 1, each of which occurs among the training pictures.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.covariance import ledoit_wolf
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import StandardScaler

from regcore.base.logistic import logistic_regression
from regcore.base.validation import Array

METRICS = ("euclidean", "sqrt", "cityblock", "cosine", "mahalanobis")
_ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Softmax:
    """Minimises mean cross-entropy + mu |weights|² / 2 on standardised features."""

    scaler: StandardScaler
    model: LogisticRegression

    @classmethod
    def fit(
        cls,
        features: Array,
        labels: Array,
        mu: float,
        callbacks: Sequence[Any] = (),
        class_weight: Any = None,
    ) -> Self:
        scaler = StandardScaler().fit(features)
        # For two classes scikit-learn keeps one row of weights, the difference of softmax's two.
        C = (2 if labels.max() == 1 else 1) / (len(labels) * mu)
        model = logistic_regression(C, class_weight).set_callbacks(*callbacks)
        return cls(scaler, model.fit(scaler.transform(features), labels).set_callbacks())

    def proba(self, features: Array) -> Array:
        """In float64, so that unlikely classes keep their order instead of tying at zero."""
        scores = self.model.decision_function(self.scaler.transform(features)).astype(np.float64)
        return softmax(
            np.column_stack([0 * scores, scores]) if scores.ndim == 1 else scores, axis=1
        )

    def unscaled(self) -> tuple[Array, Array]:
        """Each class's weights and intercept, for features that have not been standardised."""
        weights = self.model.coef_ / self.scaler.scale_
        intercepts = self.model.intercept_ - weights @ self.scaler.mean_
        if len(weights) == 1:
            return np.vstack([0 * weights, weights]), np.append(0, intercepts)
        return weights, intercepts


@dataclass(frozen=True)
class Neighbours:
    """The training pictures' hand-made features, under one of the `METRICS`."""

    known: Array
    labels: Array
    metric: str
    whitening: Array | None

    @classmethod
    def fit(cls, described: Array, labels: Array, metric: str) -> Self:
        whitening = None
        if metric == "mahalanobis":
            # Histograms have empty bins and sum to 1, so their plain covariance has no inverse.
            variances, axes = np.linalg.eigh(ledoit_wolf(described)[0])
            whitening = axes / np.sqrt(variances.clip(1e-12))
        return cls(described, labels, metric, whitening)

    def nearest(self, described: Array) -> tuple[Array, Array]:
        """For each row and class: the least distance, and the training row that is at it."""
        known, asked = self._embedded(self.known), self._embedded(described)
        metric = self.metric if self.metric in ("cityblock", "cosine") else "euclidean"
        members = [np.flatnonzero(self.labels == label) for label in range(self.labels.max() + 1)]
        distances, rows = [], []
        for start in range(0, len(asked), _ROWS_AT_ONCE):
            table = pairwise_distances(asked[start : start + _ROWS_AT_ONCE], known, metric=metric)
            rows.append(np.column_stack([own[table[:, own].argmin(axis=1)] for own in members]))
            distances.append(np.take_along_axis(table, rows[-1], axis=1))
        return np.vstack(distances), np.vstack(rows)

    def _embedded(self, described: Array) -> Array:
        if self.whitening is not None:
            return described @ self.whitening
        return np.sqrt(described) if self.metric == "sqrt" else described


def paper_candidates(n_classes: int) -> int:
    """Half of the classes, rounded up."""
    return (n_classes + 1) // 2


def ranking(proba: Array) -> Array:
    """The classes from likeliest to least likely."""
    return np.argsort(-proba, axis=-1, kind="stable")


def decisions(proba: Array, distances: Array) -> Array:
    """Each row's class with 1, 2, ..., k candidates. A tie goes to the likelier class."""
    order = ranking(proba)
    least = np.minimum.accumulate(np.take_along_axis(distances, order, axis=1), axis=1)
    takes_over = np.diff(least, axis=1, prepend=np.inf) < 0
    winner = np.maximum.accumulate(takes_over * np.arange(order.shape[1]), axis=1)
    return np.take_along_axis(order, winner, axis=1)


def joined(features: Array, described: Array) -> Array:
    """Both feature sets, for a single softmax. Square roots tame the histograms' big bins."""
    return np.hstack([features, np.sqrt(described)], dtype=np.float32)
