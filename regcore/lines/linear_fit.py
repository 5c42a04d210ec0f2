"""What the two total least squares estimators share."""

import warnings

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.base.progress import CallbackMixin
from regcore.base.validation import (
    Array,
    check_choice,
    check_magnitude,
    check_number,
    finite_answer,
    validated,
)
from regcore.lines.solution import EXPLANATIONS, History, Status


class LinearFit(CallbackMixin, RegressorMixin, BaseEstimator):
    """A fitted y = intercept + coef.x that may have turned out vertical or not unique."""

    solver: str
    tol: float
    max_iter: int
    coef_: Array
    intercept_: float

    @finite_answer
    def predict(self, X: ArrayLike) -> Array:
        """The fitted relation's y at each row of X."""
        return self._checked_rows(X) @ self.coef_ + self.intercept_

    def _checked_rows(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        rows = validated(self, X, reset=False)
        if self.status_ == "vertical":
            raise InputError(EXPLANATIONS["vertical"])
        return rows

    def _checked_points(self, X: ArrayLike, y: ArrayLike, fit_intercept: bool) -> Array:
        """Z = [X y], stored column by column."""
        check_choice("solver", self.solver, ("svd", "iterative"))
        check_number("tol", self.tol, above=0, at_most=1)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)
        inputs, target = validated(self, X, y, y_numeric=True)
        m, n = inputs.shape
        if m < n + fit_intercept:
            raise InputError(
                f"{m} sample{'s' * (m != 1)} cannot determine {n + fit_intercept} parameters. "
                "Add points, or use fewer inputs."
            )
        Z = np.empty((m, n + 1), order="F")
        Z[:, :-1], Z[:, -1] = inputs, target
        check_magnitude(Z)
        return Z

    def _record(self, status: Status, history: History, settled: bool, at_minimum: bool) -> None:
        self.status_, self.history_ = status, history
        self.n_iter_ = max(1, len(history) - 1)
        self.converged_ = settled and at_minimum
        self.coef_, self.intercept_ = history.coef[-1], float(history.intercept[-1])
        if status != "ok":
            warnings.warn(EXPLANATIONS[status], DegenerateFitWarning, stacklevel=4)
        elif not self.converged_:
            cause = "settled on a fit that is not the best" if settled else "had not settled"
            message = f"After {self.n_iter_} steps the iteration {cause}."
            warnings.warn(message, ConvergenceWarning, stacklevel=4)


def closed_form(normal: Array, objective: float) -> History:
    """The one-step history of the plane normal.z = 0. A vertical one has NaN slopes."""
    coef = -normal[:-1] / normal[-1] if normal[-1] else np.full(len(normal) - 1, np.nan)
    return History(coef[None], np.zeros(1), np.array([objective]))


def reaches(objective: float, minimum: float, R: Array) -> bool:
    """Whether an iterated objective agrees with the SVD's, up to rounding on the data's scale."""
    return bool(objective <= minimum * (1 + 1e-8) + 1e-22 * (R**2).sum())
