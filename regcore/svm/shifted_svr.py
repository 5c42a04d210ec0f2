"""Support-vector regression, solved as the classification of two shifted copies."""

import warnings
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import DegenerateFitWarning, InputError
from regcore.base.progress import CallbackMixin, reporting, with_callbacks
from regcore.base.validation import (
    Array,
    check_choice,
    check_magnitude,
    check_number,
    finite_answer,
    refusing,
    validated,
)
from regcore.svm.features import FeatureMap, kernel_features
from regcore.svm.interior_point import minimize_hinge
from regcore.svm.machines import Machine, Solver, regress
from regcore.svm.shifting import (
    MODES,
    ShiftedFit,
    about_wide_tube,
    classify_free,
    classify_pinned,
    inverse_map,
    tube_holds_everything,
)


@dataclass(frozen=True)
class Workings:
    """How a `ShiftedSVR` came to its curve.

    `mode` is the one that ran: pinned, if the inverse map was asked for and is undefined. `svr` is
    the machine that the mapped mode solved first.
    """

    feature_map: FeatureMap
    mode: str
    classifier: ShiftedFit
    svr: Machine | None = None


class ShiftedSVR(CallbackMixin, RegressorMixin, BaseEstimator):
    """Regression by classifying a copy of the data moved up against a copy moved down.

    The classifier is a support-vector machine ``w1.phi(x) + w2 t + b``, where t is a copy's
    height, and its boundary is the regression curve. That curve is always a standard SVR, with
    the parameters `effective_C_` and `effective_epsilon_`.

    Parameters
    ----------
    C : float, default=1.0
        The cost of a unit of slack.
    epsilon : float, default=0.1
        Half-width of the tube that is asked for, in the units of y.
    kernel : {"rbf", "linear"}, default="rbf"
    gamma : float or "scale", default="scale"
        The RBF kernel is ``exp(-gamma |x - x'|^2)``. "scale" is as in scikit-learn.
    shift : float, default=None
        How far each copy is moved. None means ``epsilon + 1``; a number replaces that, and
        `epsilon` is then unused. The mapped mode computes its own.
    mode : {"pinned", "free", "mapped"}, default="pinned"
        "pinned" holds w2 at -1, which gives SVR(C, epsilon). "free" is an ordinary classifier,
        which chooses w2 and so gives another SVR, one that depends on the units of y. "mapped" is
        an ordinary classifier too, with the shift and cost that give SVR(C, epsilon); it solves
        that SVR first to find them.
    max_rank : int, default=1000
        The most RBF features to use. A step takes time in proportion to rows times rank squared.
    tol : float, default=1e-10
        The relative duality gap at which the interior-point solver stops.
    max_iter : int, default=100
    random_state : int, RandomState instance or None, default=0
        Picks landmarks when there are more than two inputs and more than `max_rank` rows.

    Attributes
    ----------
    effective_C_, effective_epsilon_ : float
        The parameters of the standard SVR that has the same curve.
    shift_, classifier_C_, w2_ : float
        The classifier's shift, its cost, and its weight on the height.
    coef_ : ndarray of shape (n_features,)
        Only with the linear kernel.
    intercept_ : float
    approximate_ : bool
        Whether `max_rank` made the kernel inexact.
    history_ : HingeHistory
        The classifier's ``objective`` and relative ``gap``, from the start to the last step.
    n_iter_, converged_ : int, bool

    Examples
    --------
    >>> X, y = [[0], [1], [2], [3]], [0.0, 1.3, 1.7, 3.0]
    >>> pinned = ShiftedSVR(kernel="linear", C=10).fit(X, y)
    >>> pinned.coef_.round(3), round(pinned.effective_epsilon_, 3)
    (array([0.933]), 0.1)
    >>> free = ShiftedSVR(kernel="linear", C=10, mode="free").fit(X, y)
    >>> free.coef_.round(3), round(free.effective_epsilon_, 3)
    (array([0.85]), 0.225)
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        shift: float | None = None,
        mode: str = "pinned",
        max_rank: int = 1000,
        tol: float = 1e-10,
        max_iter: int = 100,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.gamma = gamma
        self.shift = shift
        self.mode = mode
        self.max_rank = max_rank
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike, cost_factors: ArrayLike | None = None) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of shape (n_samples,).

        In the pinned mode, `cost_factors` may multiply C by a number for each row.
        """
        self._check_parameters()
        rows, targets = validated(self, X, y, y_numeric=True)
        for name, values in (("X", rows), ("y", targets)):
            check_magnitude(values, name, axis=None, smallest=0)
        factors = self._factors(cost_factors, len(rows))
        self._features, features = kernel_features(
            rows,
            kernel=self.kernel,
            gamma=self.gamma,
            max_rank=self.max_rank,
            random_state=self.random_state,
        )
        with reporting(self, None) as report:
            solver = partial(minimize_hinge, tol=self.tol, max_iter=self.max_iter, report=report)
            self._workings = self._classify(features, targets, solver, factors)

        fit, svr = self._workings.classifier, self._workings.svr
        self._weights, self.intercept_ = fit.boundary.weights, fit.boundary.intercept
        self.effective_C_, self.effective_epsilon_ = fit.effective_C, fit.effective_epsilon
        self.shift_, self.classifier_C_, self.w2_ = fit.shift, fit.cost, -fit.steepness
        self.approximate_ = self._features.approximate
        self.history_, self.n_iter_ = fit.boundary.solution.history, fit.boundary.solution.n_iter
        self.converged_ = all(each.solution.converged for each in (fit.boundary, svr) if each)
        if not self.converged_:
            warnings.warn(
                "The solver stopped before it reached tol. Standardise the data or raise max_iter.",
                ConvergenceWarning,
                stacklevel=3,
            )
        if tube_holds_everything(targets, self.effective_epsilon_):
            undefined = " The inverse map is undefined, so the pinned classifier was used."
            message = about_wide_tube(targets, self.effective_epsilon_)
            if self.mode == "mapped":
                message += undefined
            if np.ptp(targets) or self.mode == "mapped":
                warnings.warn(message, DegenerateFitWarning, stacklevel=3)
        return self

    @finite_answer
    def predict(self, X: ArrayLike) -> Array:
        """The height of the classifier's boundary at each row of X."""
        check_is_fitted(self)
        rows = validated(self, X, reset=False)
        return self._features.evaluate(rows, self._weights) + self.intercept_

    @property
    def coef_(self) -> Array:
        """The slopes of the boundary."""
        check_is_fitted(self)
        if self._features.kind != "linear":
            raise AttributeError("coef_ exists only with the linear kernel.")
        return self._weights

    def _check_parameters(self) -> None:
        check_choice("mode", self.mode, MODES)
        check_number("C", self.C, above=0)
        check_number("epsilon", self.epsilon, at_least=0)
        check_number("tol", self.tol, above=0, below=1)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)
        if self.shift is not None:
            check_number("shift", self.shift, above=0)

    def _factors(self, given: ArrayLike | None, n_rows: int) -> Array | float:
        if given is None:
            return 1.0
        with refusing():
            factors = np.asarray(given, float)
        usable = factors.shape == (n_rows,) and np.isfinite(factors).all() and factors.min() > 0
        if self.mode != "pinned" or not usable:
            raise InputError(
                'cost_factors needs mode="pinned", and a positive number for each row.'
            )
        return factors

    def _classify(
        self, features: Array, y: Array, solver: Solver, factors: Array | float
    ) -> Workings:
        C, epsilon = float(self.C), float(self.epsilon)
        shift = epsilon + 1 if self.shift is None or self.mode == "mapped" else float(self.shift)
        if self.mode == "free":
            return Workings(self._features, "free", classify_free(features, y, C, shift, solver))
        if self.mode == "pinned" or tube_holds_everything(y, epsilon):
            fit = classify_pinned(features, y, C, shift, solver, factors)
            return Workings(self._features, "pinned", fit)
        svr = regress(features, y, C, epsilon, solver)
        fit = classify_free(features, y, *inverse_map(svr, C, epsilon), solver)
        return Workings(self._features, "mapped", fit, svr)


def workings(model: ShiftedSVR) -> Workings:
    """Those of a fitted model, for checking the theorems. They are not part of its public face."""
    return model._workings
