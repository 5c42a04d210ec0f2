"""The least-squares projection twin SVM, with Universum points and recursive axes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from regcore.base.errors import InputError
from regcore.base.numerics import ROUNDING
from regcore.base.validation import Array, check_choice, check_number
from regcore.svm.twin_base import TOO_LARGE, TwinClassifier, per_class

NO_AXIS = (
    "The two classes have the same mean, so there is no axis to project on and the predictions "
    "mean nothing. Try the RBF kernel, or other inputs."
)
_USED_UP = 1e-10
_BLOCK_ENTRIES = 32_768


@dataclass(frozen=True)
class Moments:
    """All that the method needs of a group of points. The scatter is a sum, not a mean."""

    count: float
    mean: Array
    scatter: Array

    @classmethod
    def of(cls, X: Array, rows: Array) -> Self:
        """One pass over the given rows, in blocks that stay in the processor's cache."""
        d = X.shape[1]
        total, products = np.zeros(d), np.zeros((d, d))
        if not len(rows):
            return cls(0, total, products)
        step = max(512, _BLOCK_ENTRIES // d)
        # Sums about a point near the mean do not cancel, however far away the origin is.
        near_mean, ones = X[rows[:: 1 + len(rows) // 64]].mean(axis=0), np.ones(step)
        for start in range(0, len(rows), step):
            block = X[rows[start : start + step]]
            block -= near_mean
            total += ones[: len(block)] @ block
            products += block.T @ block
        shift = total / len(rows)
        return cls(len(rows), near_mean + shift, products - np.outer(total, shift))

    def times(self, weight: float) -> Self:
        """As if each point counted this many times."""
        return type(self)(weight * self.count, self.mean, weight * self.scatter)

    def about(self, centre: Array) -> tuple[Array, Array]:
        """The sums of (x − centre)(x − centre)' and of x − centre."""
        away = self.mean - centre
        return self.scatter + self.count * np.outer(away, away), self.count * away


def orthogonal_axes(matrix: Array, right: Array, n_axes: int) -> Array:
    """Successive minimisers of w'(matrix)w / 2 − right.w, each orthogonal to those before.

    That is what projecting the data off the earlier axes and solving again gives, but one
    Cholesky factor serves them all. It stops early once the axes span `right`.
    """
    # Rounding can swallow the ridge; a nudge of the same size keeps the matrix positive definite.
    nudge = np.diag(8 * len(right) * ROUNDING * matrix.diagonal())
    factor, failed = lapack.dpotrf(matrix + nudge, lower=True)
    if failed or not np.isfinite(factor).all():
        raise InputError(TOO_LARGE)
    size = np.abs(right).max()
    right = right / size
    whitened = lapack.dtrtrs(factor, right, lower=True)[0]
    axes, units, whitened_units = np.zeros((3, n_axes, len(right)))
    for k in range(n_axes):
        if np.abs(_off(units, right)).max() <= _USED_UP:
            return size * axes[:k]
        free = _off(whitened_units, whitened)
        axes[k] = _off(units, lapack.dtrtrs(factor, free, lower=True, trans=1)[0])
        units[k] = _unit(axes[k])
        constraint = lapack.dtrtrs(factor, units[k], lower=True)[0]
        whitened_units[k] = _unit(_off(whitened_units, constraint))
    return size * axes


def _off(units: Array, vector: Array) -> Array:
    """`vector` less its parts along orthonormal rows; a second pass removes the first's errors."""
    for _ in range(2):
        vector = vector - (units @ vector) @ units
    return vector


def _unit(vector: Array) -> Array:
    length = np.hypot.reduce(vector, axis=-1, keepdims=True, initial=0.0)
    return vector / np.where(length > 0, length, 1.0)


class ProjectionTwinSVC(TwinClassifier):
    """Least-squares projection twin SVM with Universum (ULSPTSVM).

    Each class gets an axis w on which it is tight, the other class is 1 away, and Universum
    points, which belong to neither, lie between. With p(x) = w.(x − the class's mean), w minimises

        sum_own p² + C sum_other (p − 1)² + C_universum sum_Universum (p − tau)² + alpha |w|².

    A row goes to the class with the smaller |p|. Without a Universum this is LSPTSVM.

    Parameters
    ----------
    C, alpha : float or pair of floats, default=1.0
        The weight of the other class, and the ridge. Positive; a pair follows `classes_`.
        The sums grow with the sample and with the units, so standardise the inputs.
    C_universum : float, default=1.0
    tau : float, default=0.5
        The Universum's target, from 0 to 1.
    n_axes : int, default=1
        Axes for each class, each orthogonal to the earlier ones: the recursive form.
    unit_axes : bool, default=False
        Measure distances along axes of length 1. With as many of those as there are features,
        this is the nearest-mean classifier.
    kernel : {"linear", "rbf"}, default="linear"
    gamma : float or "scale", default="scale"
        Of the RBF kernel, as in `sklearn.svm.SVC`.
    max_rank : int, default=1000
        The most RBF features to use.
    universum_label : label, default=None
        The value in y that marks Universum rows. `score` skips them.
    universum : {"midpoints", "noise"} or None, default=None
        Adds Universum rows made from each pair of classes, half as many as they have: midpoints
        of random pairs of rows, or normal noise with their mean and spread.
    class_weight : "balanced", dict or None, default=None
        Multiplies each class's sums, as in scikit-learn. Use "balanced" if a class is rare.
    random_state : int, RandomState or None, default=0
        Picks the RBF landmarks of large data, and the rows that `universum` makes.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    estimators_ : list
        With more than two classes, a fit to each pair, whose earlier class is +1. They vote, and
        they have the arrays below; `collapsed_` gains a row for each.
    coef_ : ndarray of shape (2, n_axes_, n_features)
        Each class's axes. With the RBF kernel they are in the space of `features_`.
    intercept_ : ndarray of shape (2, n_axes_)
    n_axes_ : int
        Fewer than `n_axes` if nothing was left to fit.
    collapsed_ : ndarray of shape (2,)
        Whether a class's axis is zero, which comes with a `DegenerateFitWarning`.
    features_ : object
        The kernel's feature map, with its ``rank`` and whether it is ``approximate``.

    References
    ----------
    Lu, Tong and Zhu (2016), Least squares projection twin support vector machine with
    Universum, doi:10.3969/j.issn.1000-1565.2016.01.015.

    Examples
    --------
    >>> X, y = [[0, 0], [1, 1], [4, 0], [5, 1], [2, 0]], ["cat", "cat", "dog", "dog", "neither"]
    >>> fit = ProjectionTwinSVC(universum_label="neither").fit(X, y)
    >>> fit.predict([[1, 0], [4, 1]]).tolist(), fit.score(X, y)
    (['cat', 'dog'], 1.0)
    """

    def __init__(
        self,
        *,
        C: float | tuple[float, float] = 1.0,
        alpha: float | tuple[float, float] = 1.0,
        C_universum: float = 1.0,
        tau: float = 0.5,
        n_axes: int = 1,
        unit_axes: bool = False,
        kernel: str = "linear",
        gamma: float | str = "scale",
        max_rank: int = 1000,
        universum_label: Any = None,
        universum: str | None = None,
        class_weight: Any = None,
        random_state: Any = 0,
    ) -> None:
        self.C = C
        self.alpha = alpha
        self.C_universum = C_universum
        self.tau = tau
        self.n_axes = n_axes
        self.unit_axes = unit_axes
        self.kernel = kernel
        self.gamma = gamma
        self.max_rank = max_rank
        self.universum_label = universum_label
        self.universum = universum
        self.class_weight = class_weight
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, n_features) and y of labels, the Universum's among them."""
        costs, ridges = per_class("C", self.C), per_class("alpha", self.alpha)
        check_number("n_axes", self.n_axes, at_least=1, integer=True)
        check_choice("unit_axes", self.unit_axes, (False, True))
        with np.errstate(over="ignore", invalid="ignore"):
            rows, places = self._checked(X, y)
            if len(self.classes_) > 2:
                self.estimators_ = list(self._pairs(rows, places))
                self.collapsed_ = np.array([pair.collapsed_ for pair in self.estimators_])
                return self
            features, groups = self._grouped(rows, places)
            *classes, universum = (Moments.of(features, members) for members in groups)
            classes = [each.times(w) for each, w in zip(classes, self._weights, strict=True)]
            found = [
                self._axes(classes[k], classes[1 - k], universum, costs[k], ridges[k])
                for k in (0, 1)
            ]
        # Distances are comparable only over equally many axes.
        self.n_axes_ = min(map(len, found))
        self.coef_ = np.stack([axes[: self.n_axes_] for axes in found])
        self.intercept_ = -np.stack([self.coef_[k] @ classes[k].mean for k in (0, 1)])
        self.collapsed_ = np.array([not axes.any() for axes in found])
        self._warn_if_collapsed(NO_AXIS)
        return self

    def _axes(
        self, own: Moments, other: Moments, universum: Moments, C: float, ridge: float
    ) -> Array:
        d = len(own.mean)
        other_squares, other_sum = other.about(own.mean)
        universum_squares, universum_sum = universum.about(own.mean)
        matrix = own.scatter + C * other_squares + self.C_universum * universum_squares
        right = C * other_sum + self.C_universum * self.tau * universum_sum
        if not np.isfinite(matrix).all():
            raise InputError(TOO_LARGE)
        pull = C * other.count + self.C_universum * self.tau * universum.count
        reach = np.abs(own.mean) + np.sqrt(np.abs(own.scatter.diagonal()) / own.count)
        if (np.abs(right) <= 16 * ROUNDING * pull * reach).all():
            return np.zeros((1, d))
        return orthogonal_axes(matrix + ridge * np.eye(d), right, min(self.n_axes, d))

    def _offsets(self, projections: Array) -> Array:
        if not self.unit_axes:
            return projections
        lengths = np.hypot.reduce(self.coef_, axis=-1, initial=0.0)
        return projections / np.where(lengths > 0, lengths, 1.0)
