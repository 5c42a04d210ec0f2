"""The methods that need more than `fit(X, y)`, as estimators that see training rows only."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.metaestimators import available_if

from regcore.base.validation import Array
from regcore.data.scaling import standardisation
from regcore.lines import TotalLeastSquares
from regcore.svm import ShiftedSVR, twin_experiments, universum
from regcore.svm.two_classes import Labelled
from regcore.tensors import experiments as tensor_experiments
from regcore.tensors.shapes import as_tensors
from regcore.tensors.splits import Split


def assumed_errors(X: Array, y: Array, ratio: float) -> Array:
    """Error sds of the inputs and the target: each column's own sd, the target's times `ratio`."""
    sd = standardisation(np.column_stack([X, y]))[1]
    return np.append(sd[:-1], ratio * sd[-1])


class Deming(RegressorMixin, BaseEstimator):
    """Total least squares with one `sd` for each input and then the target, or `assumed_errors`."""

    def __init__(
        self,
        ratio: float = 1.0,
        sd: tuple[float, ...] | None = None,
        correlation: float = 0.0,
        fit_intercept: bool = True,
    ) -> None:
        self.ratio = ratio
        self.sd = sd
        self.correlation = correlation
        self.fit_intercept = fit_intercept

    def fit(self, X: Array, y: Array) -> Self:
        sd = assumed_errors(X, y, self.ratio) if self.sd is None else np.array(self.sd)
        model = TotalLeastSquares(fit_intercept=self.fit_intercept)
        self.model_ = model.fit(X, y, sd[None, :-1], sd[-1], self.correlation)
        return self

    def predict(self, X: Array) -> Array:
        return self.model_.predict(X)


class Folded(BaseEstimator):
    """Tensor ridge on each row folded into `shape`. Its penalties act as on standardised data."""

    def __init__(
        self,
        max_rank: int,
        alpha: float,
        beta: float,
        shape: tuple[int, ...],
        labelled: bool = False,
        by_column: bool = False,
        class_weight: Any = None,
    ) -> None:
        self.max_rank = max_rank
        self.alpha = alpha
        self.beta = beta
        self.shape = shape
        self.labelled = labelled
        self.by_column = by_column
        self.class_weight = class_weight

    def fit(self, X: Array, y: Array) -> Self:
        samples = self._folded(X)
        training = Split(samples, y, samples[:0], y[:0], y[:0], self.labelled)
        penalties = self.max_rank, self.alpha, self.beta
        settings = tensor_experiments.Settings(*penalties, True, self.class_weight)
        self.model_ = settings.model(training).fit(samples, y)
        return self

    def predict(self, X: Array) -> Array:
        return self.model_.predict(self._folded(X))

    @available_if(lambda self: self.labelled)
    def decision_function(self, X: Array) -> Array:
        return self.model_.decision_function(self._folded(X))

    def _folded(self, X: Array) -> Array:
        return as_tensors(X, self.shape, by_column=self.by_column)


class WithCluster(ClassifierMixin, BaseEstimator):
    """A twin SVM of two classes, whose Universum is a cluster at `place`; see `universum.made`."""

    def __init__(self, model: Any, place: tuple[float, float] = (0.0, 0.0)) -> None:
        self.model = model
        self.place = place

    def fit(self, X: Array, y: Array) -> Self:
        points = universum.made("cluster", Labelled.of(X, y), 0, self.place)
        self.model_ = clone(self.model).fit(*twin_experiments.with_universum(X, y, points))
        return self

    def decision_function(self, X: Array) -> Array:
        return self.model_.decision_function(X)

    def predict(self, X: Array) -> Array:
        return self.model_.predict(X)


class BySign(ClassifierMixin, BaseEstimator):
    """Classifies by the sign of a regression on the labels ±1."""

    def __init__(self, model: ShiftedSVR, class_weight: Any = None) -> None:
        self.model = model
        self.class_weight = class_weight

    def fit(self, X: Array, y: Array) -> Self:
        factors = compute_sample_weight(self.class_weight, y) if self.class_weight else None
        self.model_, self.classes_ = clone(self.model).fit(X, y, factors), np.array([-1, 1])
        return self

    def decision_function(self, X: Array) -> Array:
        return self.model_.predict(X)

    def predict(self, X: Array) -> Array:
        return np.where(self.decision_function(X) > 0, 1, -1)


class OnLatest(RegressorMixin, BaseEstimator):
    """A model that sees only the newest `window` of a row's past values."""

    def __init__(self, model: Any, window: int) -> None:
        self.model = model
        self.window = window

    def fit(self, X: Array, y: Array) -> Self:
        self.model_ = clone(self.model).fit(X[:, -self.window :], y)
        return self

    def predict(self, X: Array) -> Array:
        return self.model_.predict(X[:, -self.window :])


class LastValue(RegressorMixin, BaseEstimator):
    """Forecasts that nothing will change."""

    def fit(self, X: Array, y: Array) -> Self:
        return self

    def predict(self, X: Array) -> Array:
        return X[:, -1]
