"""The twin SVM, which fits one plane to each class, with or without Universum points."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from regcore.base.progress import CallbackMixin, Report, reporting, with_callbacks
from regcore.base.validation import Array, check_number
from regcore.svm.interior_point import HingeSolution, minimize_hinge
from regcore.svm.twin_base import TwinClassifier, per_class

NO_PLANE = (
    "A class's plane has collapsed: its normal is zero, as happens under large weights when one "
    "class's mean lies among the other's points. Distances to it do not exist, so the planes' "
    "values are compared instead. Lower C or the Universum's weight, or try the RBF kernel."
)
_USUAL_RIDGE = {"linear": 1e-4, "rbf": 1e-2}
# A gap of 1e-10 in the objective leaves up to its square root in the plane.
_FLAT = 1e-5


class TwinSVC(CallbackMixin, TwinClassifier):
    """Twin SVM (TSVM), or with Universum rows its Universum form (UTSVM).

    Each class gets a plane f(x) = w.x + b = 0 that passes near it, with the other class beyond
    f = 1 and Universum points, which belong to neither, short of f = tau. It minimises

        sum_own f² / 2 + C sum_other max(0, 1 − f) + C_universum sum_Universum max(0, f − tau)
        + alpha (|w|² + b²) / 2.

    A row goes to the class with the smaller distance |f| / |w|.

    Parameters
    ----------
    C : float or pair of floats, default=1.0
        The weight of the other class. Positive; a pair follows `classes_`.
    alpha : float, pair of floats or None, default=None
        The ridge. None means 1e-4, or 0.01 for the RBF kernel, which suit standardised inputs.
    C_universum : float, default=1.0
    tau : float, default=0.5
        From 0 to 1. Qi's epsilon is 1 − tau.
    kernel, gamma, max_rank, universum_label, universum, class_weight, random_state
        As in `ProjectionTwinSVC`.
    tol : float, default=1e-10
        The relative duality gap at which the interior-point solver stops.
    max_iter : int, default=100
        For each plane.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    estimators_ : list
        With more than two classes, a fit to each pair, whose earlier class is +1. They vote, and
        they have the arrays below; `collapsed_` gains a row for each.
    coef_ : ndarray of shape (2, n_features)
        Each class's w. With the RBF kernel it is in the space of `features_`.
    intercept_ : ndarray of shape (2,)
    collapsed_ : ndarray of shape (2,)
        Whether a class's w is zero. That comes with a `DegenerateFitWarning`, and rows then go
        to the class with the smaller |f|.
    features_ : object
        The kernel's feature map, with its ``rank`` and whether it is ``approximate``.
    history_ : pair of objects
        For each plane, arrays ``z`` (w, then b), ``objective`` and ``gap``, with a row per step.
    n_iter_, converged_ : int, bool
        The steps of the slower plane, and whether both reached `tol`.

    References
    ----------
    Jayadeva, Khemchandani and Chandra (2007), IEEE Trans. Pattern Anal. Mach. Intell. 29, 905.
    Qi, Tian and Shi (2012), Neural Networks 36, 112.

    Examples
    --------
    Two classes on crossing lines, which no single line separates:

    >>> X = [[-2, -2], [1, 1], [3, 3], [-2, 2], [1, -1], [3, -3]]
    >>> TwinSVC(C=0.1).fit(X, [0, 0, 0, 1, 1, 1]).predict([[-5, -5], [-5, 5], [5, 5]])
    array([0, 1, 0])
    """

    def __init__(
        self,
        *,
        C: float | tuple[float, float] = 1.0,
        alpha: float | tuple[float, float] | None = None,
        C_universum: float = 1.0,
        tau: float = 0.5,
        kernel: str = "linear",
        gamma: float | str = "scale",
        max_rank: int = 1000,
        universum_label: Any = None,
        universum: str | None = None,
        class_weight: Any = None,
        tol: float = 1e-10,
        max_iter: int = 100,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.alpha = alpha
        self.C_universum = C_universum
        self.tau = tau
        self.kernel = kernel
        self.gamma = gamma
        self.max_rank = max_rank
        self.universum_label = universum_label
        self.universum = universum
        self.class_weight = class_weight
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of labels, the Universum's among them."""
        costs = per_class("C", self.C)
        check_number("tol", self.tol, above=0)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)
        with np.errstate(over="ignore", invalid="ignore"), reporting(self, None) as report:
            rows, places = self._checked(X, y)
            if len(self.classes_) > 2:
                return self._of_pairs(rows, places, report)
            features, groups = self._grouped(rows, places)
            ridges = per_class(
                "alpha", _USUAL_RIDGE[self.kernel] if self.alpha is None else self.alpha
            )
            *classes, universum = (np.c_[features[each], np.ones(len(each))] for each in groups)
            owns = [each * np.sqrt(w) for each, w in zip(classes, self._weights, strict=True)]
            pushes = costs * self._weights[::-1]
            planes = [
                self._plane(owns[k], classes[1 - k], universum, pushes[k], ridges[k], report)
                for k in (0, 1)
            ]
        z = np.stack([plane.z for plane in planes])
        values = features @ z[:, :-1].T + z[:, -1]
        self.collapsed_ = np.ptp(values, axis=0) <= _FLAT * np.abs(values).max(axis=0)
        z[self.collapsed_] = np.outer(values[0, self.collapsed_], np.eye(z.shape[1])[-1])
        self.coef_, self.intercept_ = z[:, :-1], z[:, -1]
        self.history_ = tuple(plane.history for plane in planes)
        self.n_iter_ = max(plane.n_iter for plane in planes)
        self.converged_ = all(plane.converged for plane in planes)
        if not self.converged_:
            message = f"TwinSVC stopped short of tol after {self.n_iter_} steps."
            warnings.warn(f"{message} Raise max_iter, or standardise X.", ConvergenceWarning, 3)
        self._warn_if_collapsed(NO_PLANE)
        return self

    def _of_pairs(self, rows: Array, places: Array, report: Report) -> Self:
        for pair in self._pairs(rows, places):
            self.estimators_.append(pair)
            report()  # every pair must vote, so a request to stop early is not followed
        self.collapsed_ = np.array([pair.collapsed_ for pair in self.estimators_])
        self.n_iter_ = max(pair.n_iter_ for pair in self.estimators_)
        self.converged_ = all(pair.converged_ for pair in self.estimators_)
        return self

    def _plane(
        self, own: Array, other: Array, universum: Array, C: float, ridge: float, report: Report
    ) -> HingeSolution:
        counts = [len(other), len(universum)]
        return minimize_hinge(
            own.T @ own + ridge * np.eye(own.shape[1]),
            np.vstack([other, -universum]),
            np.repeat([1.0, -self.tau], counts),
            np.repeat([C, self.C_universum], counts),
            tol=self.tol,
            max_iter=self.max_iter,
            report=report,
        )

    def _offsets(self, projections: Array) -> Array:
        lengths = np.hypot.reduce(self.coef_, axis=-1, initial=0.0)
        return (projections / lengths if lengths.all() else projections)[..., None]
