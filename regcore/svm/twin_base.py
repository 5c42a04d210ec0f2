"""What both twin classifiers share: labels, kernel features, the nearer-class rule and voting."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import combinations
from numbers import Integral, Number
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.base.validation import (
    Array,
    check_choice,
    check_number,
    class_weights,
    finite_answer,
    random_source,
    refusing,
    validated,
)
from regcore.svm.features import KERNELS, gamma_for, kernel_features
from regcore.svm.two_classes import Labelled
from regcore.svm.universum import OF_ESTIMATORS, made

TOO_LARGE = "The numbers are too large to solve with. Standardise the data."
_KERNEL_TOLERANCE = 1e-6


class TwinClassifier(ClassifierMixin, BaseEstimator):
    """One model for each class, which puts that class near 0 and the other near or beyond 1.

    More than two classes get such twins for each pair of them, which then vote.
    """

    C_universum: float
    tau: float
    kernel: str
    gamma: float | str
    max_rank: int
    universum_label: Any
    universum: str | None
    class_weight: Any
    random_state: Any
    coef_: Array
    intercept_: Array
    collapsed_: Array
    estimators_: list[Any]

    @finite_answer
    def project(self, X: ArrayLike) -> Array:
        """Each row's value under each class's model, shaped (n_samples, *intercept_.shape)."""
        check_is_fitted(self)
        if len(self.classes_) > 2:
            raise InputError("Each pair of classes has its own models. Use those in estimators_.")
        return self._projected(validated(self, X, reset=False))

    @finite_answer
    def decision_function(self, X: ArrayLike) -> Array:
        """The distance to ``classes_[0]`` less that to ``classes_[1]``, for each row.

        With more classes, a column for each: its votes, and a fraction from its distances that
        settles a tie.
        """
        check_is_fitted(self)
        rows = validated(self, X, reset=False)
        if len(self.classes_) == 2:
            return self._difference(rows)
        votes, leads = np.zeros((2, len(rows), len(self.classes_)))
        pairs = combinations(range(len(self.classes_)), 2)
        for (first, second), twins in zip(pairs, self.estimators_, strict=True):
            lead = twins._difference(rows)
            votes[np.arange(len(rows)), np.where(lead > 0, first, second)] += 1
            leads[:, [first, second]] += np.outer(lead, [1, -1])
        return votes + np.arctan(leads) / 4

    def predict(self, X: ArrayLike) -> Array:
        """The nearer class of each row, which is never the Universum."""
        scores = self.decision_function(X)
        return self.classes_[scores.argmax(axis=1) if scores.ndim > 1 else (scores > 0).astype(int)]

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy on the rows that are not Universum."""
        predicted = self.predict(X)
        with refusing():
            labels = column_or_1d(y)
            check_consistent_length(predicted, labels, sample_weight)
        kept = ~self._is_universum(labels)
        if not kept.any():
            raise InputError("Every row is Universum, so none can be scored. Add labelled rows.")
        weights = None if sample_weight is None else np.asarray(sample_weight)[kept]
        return float(np.average(labels[kept] == predicted[kept], weights=weights))

    def _difference(self, rows: Array) -> Array:
        offsets = self._offsets(self._projected(rows))
        distances = np.sqrt(np.einsum("ijk,ijk->ij", offsets, offsets))
        return distances[:, 0] - distances[:, 1]

    def _projected(self, X: Array) -> Array:
        """`project` without its checks, which take longer than it does on a few thousand rows."""
        values = self.features_.evaluate(X, self.coef_.reshape(-1, self.coef_.shape[-1]).T)
        return values.reshape(-1, *self.intercept_.shape) + self.intercept_

    def _offsets(self, projections: Array) -> Array:
        """Signed offsets, shaped (n_samples, 2, n_axes), whose lengths are the distances."""
        raise NotImplementedError

    def _checked(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """The rows in use, and each one's place in `classes_`, which is −1 for the Universum."""
        check_number("C_universum", self.C_universum, at_least=0)
        check_number("tau", self.tau, at_least=0, at_most=1)
        check_choice("kernel", self.kernel, KERNELS)
        check_choice("universum", self.universum, (None, *OF_ESTIMATORS.values()))
        if not isinstance(self.universum_label, str | Number | np.generic | None):
            raise InputError("universum_label must be one label, a number or text, or else None.")
        rows, labels = validated(self, X, y)
        labelled = ~self._is_universum(labels)
        self.classes_, places = _classes(labels[labelled]), np.full(len(labels), -1)
        for place, label in enumerate(self.classes_):
            places[labels == label] = place
        self._weights, self.estimators_ = np.ones(len(self.classes_)), []
        if self.class_weight is not None:
            self._weights = class_weights(self.class_weight, self.classes_, labels[labelled])
        if self.C_universum == 0 and not labelled.all():
            return rows[labelled], places[labelled]
        return rows, places

    def _pairs(self, rows: Array, places: Array) -> Iterator[Self]:
        """Twins for each pair of classes, fitted with the earlier as +1 and the later as −1."""
        if any(np.ndim(self.get_params()[name]) for name in ("C", "alpha")):
            raise InputError("With more than two classes, give one number for C and one for alpha.")
        for first, second in combinations(range(len(self.classes_)), 2):
            own = self.get_params() | {"universum_label": 0}
            if isinstance(self.class_weight, Mapping):
                own["class_weight"] = {1: self._weights[first], -1: self._weights[second]}
            used = np.isin(places, (first, second, -1))
            signs = (places[used] == first).astype(int) - (places[used] == second)
            yield type(self)(**own).fit(rows[used], signs)

    def _grouped(self, rows: Array, places: Array) -> tuple[Array, list[Array]]:
        """The rows' features, and the row numbers of each of two classes and of the Universum."""
        if self.universum and self.C_universum:
            points = self._made(Labelled.of(rows[places >= 0], 2 * places[places >= 0] - 1))
            rows, places = np.vstack([rows, points]), np.r_[places, np.full(len(points), -1)]
        self.features_, features = kernel_features(
            rows,
            kernel=self.kernel,
            gamma=gamma_for(rows[places >= 0], self.gamma) if self.kernel == "rbf" else 1.0,
            tol=_KERNEL_TOLERANCE,
            max_rank=self.max_rank,
            random_state=self.random_state,
        )
        return features, [np.flatnonzero(places == place) for place in (0, 1, -1)]

    def _made(self, classes: Labelled) -> Array:
        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = random_source(seed).randint(2**31 - 1)
        kind = next(kind for kind, name in OF_ESTIMATORS.items() if name == self.universum)
        return made(kind, classes, int(seed), (0.0, 0.0))

    def _is_universum(self, labels: Array) -> Array:
        if self.universum_label is None:
            return np.zeros(len(labels), bool)
        return labels == self.universum_label

    def _warn_if_collapsed(self, explanation: str) -> None:
        if self.collapsed_.any():
            warnings.warn(explanation, DegenerateFitWarning, stacklevel=3)


def per_class(name: str, value: Any) -> tuple[float, float]:
    """A positive weight for each class, from one number or a pair."""
    pair = tuple(value) if np.array(value, object).shape == (2,) else (value, value)
    for weight in pair:
        check_number(name, weight, above=0)
    return float(pair[0]), float(pair[1])


def _classes(labels: Array) -> Array:
    with refusing("y mixes kinds of label, or has gaps. Use only numbers, or only text."):
        classes = np.unique(labels)
    if len(classes) < 2:
        found = f"one class, {classes[0]}" if len(classes) else "Universum rows"
        raise InputError(f"y holds only {found}, and two classes are needed. Add labelled rows.")
    with refusing():
        if len(classes) > 2 and type_of_target(labels) == "continuous":
            raise InputError("y is continuous, not classes. Label each row with its class.")
    return classes
