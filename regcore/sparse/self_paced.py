"""Self-paced sparse regression for one or many targets (SPM_RS)."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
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
from regcore.data.scaling import Units
from regcore.sparse.pacing import Stage, distances_from_median, paced, unheard_inputs
from regcore.sparse.row_sparse import Solution, newton, reweighted, row_norms
from regcore.sparse.svr_head import SvrHead

_NEGLIGIBLE = 1e-3


class SelfPacedRegressor(CallbackMixin, MultiOutputMixin, RegressorMixin, BaseEstimator):
    """Selects the features that all targets share, learning from the easy rows first.

    With a weight 0 <= v_i <= 1 for each row, it lowers

        J = sum_i v_i |y_i - x_i W - b|² + alpha sum_j |w_j| - age sum_i v_i

    in turns over v and W, while the age rises so as to admit more rows. Rows never admitted have
    no say in W. It helps when some targets are wrong, and costs accuracy when none are. The
    penalty and the losses depend on units, so standardise X and y first, or set `standardize`.

    Parameters
    ----------
    alpha_ratio : float, default=0.1
        Each stage's alpha, as a share of the least that would select nothing on its rows.
    final_share : float, default=0.9
        The share of rows that the last stage admits. Keep it at or under the share that is
        sound. At 1, with hard weights, the fit is the multi-task lasso.
    head : {"svr", "linear"}, default="svr"
        What predicts: an RBF SVR per target on the selected features, or W itself.
    n_stages : int, default=6
        Their shares rise evenly from one half to `final_share`. At most 10,000.
    weighting : {"hard", "soft"}, default="hard"
        A row's weight is 1 if its loss is under the age, or else falls as 1 - loss / age.
    start : {"median", "fit"}, default="median"
        The first ranking of rows: by distance from the median target, or by a fit to them all.
    solver : {"newton", "reweighted"}, default="newton"
        "reweighted" is the paper's. It is slower and gives no exact zeros, so a feature counts as
        selected if its effect is over a thousandth of the largest.
    svr_rows : {"all", "admitted"}, default="all"
        The rows that train the SVR. The paper uses all.
    C, epsilon : float, default=10.0 and 0.1
        As in `sklearn.svm.SVR`, which warns if 10,000 steps a row are not enough.
    gamma_factor : float, default=1.0
        The SVR's gamma, as a multiple of 1 / (the summed variance of the selected features).
    standardize : bool, default=False
        Standardise X, and y on a scale that a few wild values cannot spoil, as the app does.
        Predictions are in y's own units, and the attributes below in the standardised ones.
    tol : float, default=1e-4
        The relative duality gap at which "newton" stops. "reweighted" stops once a step changes
        the objective by a hundredth of this.
    max_iter : int, default=1000
        The cap on the solver's steps in each stage.

    Attributes
    ----------
    selector_coef_ : ndarray of shape (n_targets, n_features)
    selector_intercept_ : ndarray of shape (n_targets,)
    weights_, losses_ : ndarray of shape (n_samples,)
        Each row's weight in the last stage, and its squared error under the final W.
    history_ : list of Stage
        Each has ``losses``, ``age``, ``weights``, ``alpha``, ``coef``, ``intercept``,
        ``objective``, ``n_iter`` and ``converged``.
    n_iter_, converged_ : int, bool
        Solver steps over all stages, counting at least one for each; whether all reached `tol`.

    References
    ----------
    Gan, Zhong, Yu, Lei and Zhao, on multiple regression analysis based on self-paced learning
    (in Chinese). The schedule, the first ranking and soft weights are not specified there.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(50, 6))
    >>> y = 2 * X[:, 1] - X[:, 4]
    >>> y[:5] += 30
    >>> fit = SelfPacedRegressor(final_share=0.9).fit(X, y)
    >>> fit.get_support(indices=True), np.flatnonzero(fit.weights_ == 0)
    (array([1, 4]), array([0, 1, 2, 3, 4]))
    """

    def __init__(
        self,
        *,
        alpha_ratio: float = 0.1,
        final_share: float = 0.9,
        head: str = "svr",
        n_stages: int = 6,
        weighting: str = "hard",
        start: str = "median",
        solver: str = "newton",
        svr_rows: str = "all",
        C: float = 10.0,
        epsilon: float = 0.1,
        gamma_factor: float = 1.0,
        standardize: bool = False,
        tol: float = 1e-4,
        max_iter: int = 1000,
    ) -> None:
        self.alpha_ratio = alpha_ratio
        self.final_share = final_share
        self.head = head
        self.n_stages = n_stages
        self.weighting = weighting
        self.start = start
        self.solver = solver
        self.svr_rows = svr_rows
        self.C = C
        self.epsilon = epsilon
        self.gamma_factor = gamma_factor
        self.standardize = standardize
        self.tol = tol
        self.max_iter = max_iter

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of shape (n_samples[, n_targets])."""
        self._check_parameters()
        rows, targets = validated(self, X, y, multi_output=True, y_numeric=True)
        Y = targets.reshape(len(rows), -1)
        check_magnitude(rows, "X", axis=None)
        check_magnitude(Y, "y", axis=None)
        self._flat, self._units = targets.ndim == 1, Units.unchanged(rows.shape[1])
        if self.standardize:
            self._units = Units.robust(rows, Y)
            rows, Y = self._units.scaled(rows), self._units.scaled_y(Y)
        shares = np.linspace(self.final_share, min(0.5, self.final_share), self.n_stages)[::-1]
        soft, losses = self.weighting == "soft", self._first_losses(rows, Y)
        self.history_: list[Stage] = []
        with reporting(self, self.n_stages) as report:
            for stage in paced(rows, Y, losses, shares, self.alpha_ratio, soft, self._solve):
                self.history_.append(stage)
                if report():
                    break
        self.converged_ = all(stage.converged for stage in self.history_)
        if not self.converged_:
            warnings.warn(
                "The sparse fit did not converge. Standardise the columns, or raise alpha_ratio, "
                "tol or max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )

        last = self.history_[-1]
        self.selector_coef_, self.selector_intercept_ = last.coef, last.intercept
        self.weights_, self.losses_ = last.weights, last.losses_of(rows, Y)
        self.n_iter_ = sum(max(stage.n_iter, 1) for stage in self.history_)
        self._support: Array = np.count_nonzero(last.coef, axis=0) > 0
        if self.solver == "reweighted":
            effect = row_norms(last.coef.T * rows[last.weights > 0].std(axis=0)[:, None])
            self._support = effect > _NEGLIGIBLE * effect.max()
        self._warn_if_flat(rows, Y)
        self._svr = None
        if self.head == "svr":
            used = last.weights > 0 if self.svr_rows == "admitted" else slice(None)
            self._svr = SvrHead(
                rows[used], Y[used], self._support, self.C, self.epsilon, self.gamma_factor
            )
        return self

    @finite_answer
    def predict(self, X: ArrayLike) -> Array:
        """Predictions, shaped like the y that was fitted."""
        check_is_fitted(self, "selector_coef_")
        rows = self._units.scaled(validated(self, X, reset=False))
        predicted = self._units.y((self._svr or self.history_[-1]).predict(rows))
        return predicted[:, 0] if self._flat else predicted

    def get_support(self, indices: bool = False) -> Array:
        """The selected features, as a mask or as `indices`."""
        check_is_fitted(self, "selector_coef_")
        return np.flatnonzero(self._support) if indices else self._support.copy()

    def _check_parameters(self) -> None:
        check_number("alpha_ratio", self.alpha_ratio, at_least=1e-30)
        check_number("final_share", self.final_share, above=0, at_most=1)
        check_choice("head", self.head, ("svr", "linear"))
        check_choice("weighting", self.weighting, ("hard", "soft"))
        check_choice("standardize", self.standardize, (True, False))
        check_choice("start", self.start, ("median", "fit"))
        check_choice("solver", self.solver, ("newton", "reweighted"))
        check_choice("svr_rows", self.svr_rows, ("all", "admitted"))
        check_number("epsilon", self.epsilon, at_least=0)
        for name in ("C", "gamma_factor", "tol"):
            check_number(name, getattr(self, name), above=0)
        check_number("n_stages", self.n_stages, at_least=1, at_most=10_000, integer=True)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)

    def _warn_if_flat(self, X: Array, Y: Array) -> None:
        if not (np.ptp(X, axis=0).any() and np.ptp(Y, axis=0).any()):
            return  # flat is right
        if len(unheard := unheard_inputs(X, self.weights_)):
            message = (
                f"Column {unheard[0]} of X varies only in rows that the last stage left out, so "
                'the fit is flat along it. If they are sound, use start="fit" or raise final_share.'
            )
        elif not self._support.any() and self.alpha_ratio < 1:
            message = (
                "The fit is flat, as X or y does not vary among the admitted rows. "
                'Use start="fit", or raise final_share.'
            )
        else:
            return
        warnings.warn(message, DegenerateFitWarning, stacklevel=4)

    def _first_losses(self, X: Array, Y: Array) -> Array:
        if self.start == "median":
            return distances_from_median(Y)
        stages = paced(X, Y, np.zeros(len(X)), np.ones(1), self.alpha_ratio, False, self._solve)
        return next(stages).losses_of(X, Y)

    def _solve(self, G: Array, Q: Array, alpha: float, start: Array | None) -> Solution:
        if self.solver == "reweighted":
            return reweighted(G, Q, alpha, self.tol, self.max_iter)
        return newton(G, Q, alpha, self.tol, self.max_iter, start)
