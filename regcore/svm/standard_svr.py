"""Standard SVR, the baseline, by whichever solver suits the data."""

import warnings
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVR

from regcore.base.progress import CallbackMixin, Report, reporting, with_callbacks
from regcore.base.validation import Array
from regcore.svm.features import kernel_features
from regcore.svm.interior_point import minimize_hinge

# libsvm cannot be interrupted, so its steps times the rows are capped: a few seconds' work.
_LIBSVM_WORK = 1_000_000_000
_LIBSVM_COST, _EXACT_ROWS = 1000, 1000
_NEGLIGIBLE = 1e-5  # of the largest multiplier


class StandardSVR(CallbackMixin, RegressorMixin, BaseEstimator):
    """Minimises ``|w|^2 / 2 + C sum max(0, |y_i - f(x_i)| - epsilon)``, on checked arrays.

    libsvm can take minutes at large C. Where few features reproduce the kernel, the interior-point
    routine finds the same fit in a time that does not depend on C. `support_` and `dual_coef_` are
    as in `LagrangianSVR`, and `libsvm_` is scikit-learn's model if that was used.
    """

    def __init__(
        self, *, C: float = 1.0, epsilon: float = 0.1, kernel: str = "rbf", gamma: float = 1.0
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.gamma = gamma

    @with_callbacks
    def fit(self, X: Array, y: Array) -> Self:
        self.libsvm_: SVR | None = None
        with reporting(self, None) as report:
            report()  # libsvm never does, so this is the last chance to give way
            if self.uses_libsvm(X):
                self._by_libsvm(X, y)
            else:
                self._by_interior_point(X, y, report)
        return self

    def uses_libsvm(self, X: Array) -> bool:
        costly_and_small = self.C > _LIBSVM_COST and len(X) <= _EXACT_ROWS
        return self.kernel == "rbf" and X.shape[1] > 1 and not costly_and_small

    def predict(self, X: Array) -> Array:
        if self.libsvm_:
            return self.libsvm_.predict(X)
        return self._features.evaluate(X, self._weights) + self.intercept_

    @property
    def coef_(self) -> Array:
        if self.kernel != "linear":
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._weights

    def _by_libsvm(self, X: Array, y: Array) -> None:
        steps = _LIBSVM_WORK // len(X)
        model = SVR(C=self.C, epsilon=self.epsilon, gamma=self.gamma, max_iter=steps)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self.libsvm_ = model.fit(X, y)
        self.support_, self.dual_coef_ = model.support_, model.dual_coef_[0]
        self.converged_, self.intercept_ = not model.fit_status_, float(model.intercept_[0])

    def _by_interior_point(self, X: Array, y: Array, report: Report) -> None:
        self._features, features = kernel_features(X, kernel=self.kernel, gamma=self.gamma)
        rank, middle = self._features.rank, (y.min() + y.max()) / 2
        z, multipliers, self.converged_ = np.zeros(rank + 1), np.zeros(len(y)), True
        if np.ptp(y) > 2 * self.epsilon:
            F = np.column_stack([features, np.ones(len(X))])
            penalty = np.diag(np.append(np.ones(rank), 0.0))
            edges = np.r_[y - middle, middle - y] - self.epsilon
            solution = minimize_hinge(penalty, np.vstack([F, -F]), edges, self.C, report=report)
            z, self.converged_ = solution.z, bool(solution.history.gap[-1] <= 1e-6)
            multipliers = np.subtract(*solution.multipliers.reshape(2, -1))
            multipliers[np.abs(multipliers) < _NEGLIGIBLE * np.abs(multipliers).max()] = 0.0
        self.support_ = np.flatnonzero(multipliers)
        self.dual_coef_ = multipliers[self.support_]
        self._weights, self.intercept_ = z[:-1], float(z[-1] + middle)
