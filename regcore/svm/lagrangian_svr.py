"""Support vector regression with squared slacks and a penalised intercept."""

import warnings
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import DegenerateFitWarning
from regcore.base.progress import CallbackMixin, reporting, with_callbacks
from regcore.base.validation import (
    Array,
    check_choice,
    check_magnitude,
    check_number,
    finite_answer,
    validated,
)
from regcore.svm.features import KERNELS, RbfFeatures, gamma_for, kernel_features, rbf, rbf_sum
from regcore.svm.shifting import about_wide_tube
from regcore.svm.squared_tube import FeatureForm, Form, History, KernelForm, soft
from regcore.svm.squared_tube_solvers import Step, finite_newton, lagrangian_iteration

# Beyond this, the squared gradient could leave the range of a float.
_LARGEST = 1e40


class LagrangianSVR(CallbackMixin, RegressorMixin, BaseEstimator):
    """Support vector regression whose dual has no equality constraint and no upper bound.

    Minimises ``(|w|^2 + b^2) / 2 + C/2 sum max(0, |y_i - f(x_i)| - epsilon)^2``. Squaring the loss
    suits light-tailed noise, and lets one outlier pull the fit without limit. Standardise the
    inputs first, and tune `C` apart from a standard SVR's: the same value smooths differently.

    Parameters
    ----------
    C : float, default=1.0
        The cost of errors outside the tube. Larger values smooth less.
    epsilon : float, default=0.1
        The tube's half-width, in the units of y.
    kernel : {"rbf", "linear"}, default="rbf"
    gamma : float or "scale", default="scale"
        The RBF kernel is ``exp(-gamma |x - x'|^2)``. "scale" is ``1 / (n_features * X.var())``.
    solver : {"newton", "lagrangian"}, default="newton"
        Finite Newton reaches the optimum in a few steps. The Lagrangian iteration is the one that
        the method is named after; it takes hundreds or thousands.
    center_y : bool, default=True
        Subtract y's mean first. If False the penalty on b pulls the fit towards zero.
    step : float, default=1.9
        The Lagrangian iteration's step size times C. Convergence is certain below 2.
    max_rank : int, default=1000
        The most RBF features to use. No square matrix has more rows than this, plus one.
    tol : float, default=1e-6
        The duality gap, relative to the objective, that counts as converged. The Lagrangian
        iteration stops there; Newton's method goes on to rounding error.
    max_iter : int, default=10000
    random_state : int, RandomState or None, default=0
        Chooses the landmarks, if there are more than two inputs and more than `max_rank` rows.

    Attributes
    ----------
    support_ : ndarray of shape (n_support,)
        The training rows that lie outside the tube.
    dual_coef_ : ndarray of shape (n_support,)
        Their multipliers: C times the signed distance from the tube.
    coef_ : ndarray of shape (n_features,)
        The slopes, for the linear kernel only.
    intercept_ : float
        b, plus y's mean if that was subtracted.
    rank_ : int
        The number of features, or of rows if the whole kernel matrix was used.
    approximate_ : bool
        Whether `max_rank` features were too few to reproduce the kernel matrix to 1e-7.
    history_ : History
        Arrays ``objective``, ``gap`` and ``coef`` (the solver's own), with one row per step.
    n_iter_, converged_ : int, bool

    References
    ----------
    Mangasarian and Musicant (2001), Lagrangian support vector machines, JMLR 1, 161.

    Examples
    --------
    >>> X = np.linspace(-3, 3, 61)[:, None]
    >>> fit = LagrangianSVR(C=100, epsilon=0.05, gamma=1).fit(X, np.sinc(X[:, 0]))
    >>> fit.predict([[0.0]]).round(1)
    array([0.9])
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        solver: str = "newton",
        center_y: bool = True,
        step: float = 1.9,
        max_rank: int = 1000,
        tol: float = 1e-6,
        max_iter: int = 10_000,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.gamma = gamma
        self.solver = solver
        self.center_y = center_y
        self.step = step
        self.max_rank = max_rank
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of shape (n_samples,)."""
        self._check_parameters()
        inputs, target = validated(self, X, y, y_numeric=True)
        for name, values in (("X", inputs), ("y", target)):
            check_magnitude(values, name, axis=None, largest=_LARGEST, smallest=0)
        self._centre = float(target.mean()) if self.center_y else 0.0
        form = self._form(inputs, target - self._centre)
        self.history_ = History(*map(np.array, zip(*self._solve(form), strict=True)))
        self.n_iter_ = max(1, len(self.history_) - 1)
        self.converged_ = bool(self.history_.gap[-1] <= self.tol)
        if not self.converged_:
            warnings.warn(self._why_unconverged(), ConvergenceWarning, stacklevel=3)

        coef = self.history_.coef[-1]
        excess = soft(form.y - form.values(coef), self.epsilon)
        self.support_ = np.flatnonzero(excess)
        self.dual_coef_ = self.C * excess[self.support_]
        if np.ptp(target) and not len(self.support_):
            warnings.warn(about_wide_tube(target, self.epsilon), DegenerateFitWarning, stacklevel=3)
        self._weights, intercept = self._expansion(coef)
        self.intercept_ = float(intercept)
        return self

    @property
    def coef_(self) -> Array:
        """The slopes, for the linear kernel only."""
        check_is_fitted(self)
        if self._centres is not None:
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._weights

    def predict(self, X: ArrayLike) -> Array:
        """The fitted function at each row of X."""
        check_is_fitted(self)
        return self._evaluate(X, self._weights) + self.intercept_

    def staged_predict(self, X: ArrayLike) -> Iterator[Array]:
        """The predictions at each step of `history_`."""
        check_is_fitted(self)
        weights, intercepts = self._expansion(self.history_.coef.T)
        yield from (self._evaluate(X, weights) + intercepts).T

    def _check_parameters(self) -> None:
        check_choice("kernel", self.kernel, KERNELS)
        check_choice("solver", self.solver, ("newton", "lagrangian"))
        check_choice("center_y", self.center_y, (True, False))
        check_number("C", self.C, at_least=1e-20, at_most=1e20)
        check_number("epsilon", self.epsilon, at_least=0, at_most=_LARGEST)
        check_number("step", self.step, above=0, at_most=100)
        check_number("tol", self.tol, above=0)
        check_number("max_rank", self.max_rank, at_least=1, integer=True)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)

    def _form(self, X: Array, y: Array) -> Form:
        """Choose between features and the kernel matrix, and keep what prediction needs."""
        self._centres: Array | None = None
        self._features: RbfFeatures | None = None
        self._gamma = gamma_for(X, self.gamma) if self.kernel == "rbf" else 0.0
        # With many inputs the rank is full, and the kernel form solves only for support vectors.
        if self.kernel == "rbf" and X.shape[1] > 2 and len(X) <= self.max_rank:
            self._centres, self.rank_, self.approximate_ = X.copy(), len(X), False
            return KernelForm(rbf(X, X, self._gamma) + 1, y, self.C, self.epsilon)
        mapping, features = kernel_features(
            X,
            kernel=self.kernel,
            gamma=self._gamma,
            max_rank=self.max_rank,
            random_state=self.random_state,
        )
        self.rank_, self.approximate_ = mapping.rank, mapping.approximate
        if isinstance(mapping, RbfFeatures):
            self._centres, self._features = mapping.landmarks, mapping
        return FeatureForm(features, y, self.C, self.epsilon)

    def _solve(self, form: Form) -> list[Step]:
        newton = self.solver == "newton"
        solver = finite_newton(form) if newton else lagrangian_iteration(form, self.step, self.tol)
        with reporting(self, None if newton else self.max_iter) as report:
            steps = [next(solver)]
            for step in solver:
                steps.append(step)
                if report() or len(steps) > self.max_iter:
                    break
        return steps

    def _expansion(self, coef: Array) -> tuple[Array, Array]:
        """Weights on the inputs or the centres' kernels, and the intercept, for each column."""
        if self._features:
            return self._features.landmark_weights(coef[:-1]), coef[-1] + self._centre
        if self._centres is None:
            return coef[:-1], coef[-1] + self._centre
        return coef, coef.sum(axis=0) + self._centre

    @finite_answer
    def _evaluate(self, X: ArrayLike, weights: Array) -> Array:
        rows = validated(self, X, reset=False)
        if self._centres is None:
            return rows @ weights
        return rbf_sum(rows, self._centres, weights, self._gamma)

    def _why_unconverged(self) -> str:
        if self.solver == "lagrangian":
            remedy = "Use a step below 2" if self.step >= 2 else "Raise max_iter"
            remedy += ', or use solver="newton".'
        elif self.n_iter_ == self.max_iter:
            remedy = "Raise max_iter."
        else:
            remedy = "Unless a callback stopped it, standardise the data or lower C."
        gap = self.history_.gap[-1]
        return f"After {self.n_iter_} steps the relative duality gap was {gap:.1e}. {remedy}"
