"""Rank-optimised tensor ridge regression (RoTRR), for numbers and for classes."""

import warnings
from math import prod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import InputError
from regcore.base.numerics import exact_mean
from regcore.base.progress import CallbackMixin, reporting, with_callbacks
from regcore.base.validation import (
    Array,
    check_choice,
    check_magnitude,
    check_number,
    class_weights,
    finite_answer,
    refusing,
    validated,
)
from regcore.tensors.shapes import as_tensors, spelt
from regcore.tensors.solver import Penalty, solve
from regcore.tensors.terms import Terms


class _TensorModel(CallbackMixin, BaseEstimator):
    """Linear scores of tensor samples, with one low-rank weight tensor for each target."""

    coef_: Array
    intercept_: Any

    def __init__(
        self,
        *,
        max_rank: int = 6,
        alpha: float = 1.0,
        beta: float = 1.0,
        sample_shape: tuple[int, ...] | None = None,
        fit_intercept: bool = True,
        tol: float = 1e-5,
        max_iter: int = 500,
    ) -> None:
        self.max_rank = max_rank
        self.alpha = alpha
        self.beta = beta
        self.sample_shape = sample_shape
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        return tags

    def _fit_targets(self, X: Array, Y: Array, counts: Array | None = None) -> tuple[Array, Array]:
        """Returns the weights and the intercept for each row of Y. `counts` weight the samples."""
        check_number("max_rank", self.max_rank, at_least=1, integer=True)
        check_number("alpha", self.alpha, at_least=0)
        check_number("beta", self.beta, at_least=0)
        check_number("tol", self.tol, at_least=0)
        check_number("max_iter", self.max_iter, at_least=1, integer=True)
        check_choice("fit_intercept", self.fit_intercept, (True, False))
        X = as_tensors(X, self.sample_shape)
        check_magnitude(X, "X", axis=None)
        check_magnitude(Y, "y", axis=None)
        x_mean, y_mean = (exact_mean(values) * self.fit_intercept for values in (X, Y.T))
        if counts is not None and self.fit_intercept:
            x_mean, y_mean = (v[0] + np.average(v - v[0], 0, counts) for v in (X, Y.T))
        X, Y = X - x_mean, Y - y_mean[:, None]
        if counts is not None:
            X, Y = (X.T * np.sqrt(counts)).T.copy(), Y * np.sqrt(counts)
        with reporting(self, None) as report:
            self.history_, self.converged_ = solve(
                X,
                Y,
                Penalty(self.alpha, self.beta),
                self.max_rank,
                tol=self.tol,
                max_iter=self.max_iter,
                report=report,
            )
        self.n_iter_ = max(1, len(self.history_) - 1)
        if not self.converged_:
            message = (
                f"The objective was still falling after {self.n_iter_} sweeps. Raise max_iter."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=4)
        self._terms = Terms(X.shape[1:])
        weights = self._terms.total(self.history_.terms[-1])
        return weights.reshape(-1, *X.shape[1:]), y_mean - weights @ x_mean.ravel()

    @finite_answer
    def _scores(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        samples = as_tensors(validated(self, X, reset=False, allow_nd=True), self.sample_shape)
        shape = self._terms.shape
        if samples.shape[1:] != shape:
            raise InputError(
                f"The model was fitted to samples of {spelt(shape)}, and these are "
                f"{spelt(samples.shape[1:])}. Give them the same shape."
            )
        weights = self.coef_.reshape(-1, prod(shape))
        return samples.reshape(len(samples), -1) @ weights.T + self.intercept_


class TensorRidge(RegressorMixin, _TensorModel):
    """Ridge regression on images or tensors, whose weights are a few rank-1 terms.

    The weight tensor is W = Σ_r u_r1 ∘ ... ∘ u_rN, and the fit minimises::

        Σ_i (y_i - <W, X_i> - b)² + alpha |W|² + beta Σ_r sqrt(Σ_k |u_rk|²)

    The last penalty deletes whole terms, and so chooses the rank. It is not convex: the fit is
    the local minimum reached from the ridge solution, and involves no randomness.

    Parameters
    ----------
    max_rank : int, default=6
        The number of terms to start with. It is lowered to what the shape can need.
    alpha : float, default=1.0
        The ridge penalty, the paper's λ. At least 0.
    beta : float, default=1.0
        The price of each term, at least 0. A good value grows with the number of samples and
        with the noise in y, so choose it by cross-validation.
    sample_shape : tuple of int, default=None
        Fold each flat row of X into this shape, row by row, as after a scaler in a pipeline.
        By default X has shape (n_samples, d_1, ..., d_N) already.
    fit_intercept : bool, default=True
        Whether to fit b, which is not penalised.
    tol : float, default=1e-5
        The relative fall in the objective below which a sweep counts as stalled.
    max_iter : int, default=500
        The most sweeps over the modes.

    Attributes
    ----------
    coef_ : ndarray of shape (d_1, ..., d_N)
    intercept_ : float
    rank_ : int
        The number of surviving terms.
    cp_tensor_ : tensorly.cp_tensor.CPTensor
        `coef_` as unit factors and their strengths, strongest first. At rank 0 it has one term,
        of strength 0.
    history_ : History
        Arrays ``objective``, ``rank`` and ``terms``, indexed by step and then by target (here
        only one). Step 0 is the start.
    n_iter_, converged_ : int, bool

    Examples
    --------
    >>> import numpy as np
    >>> X = np.random.default_rng(0).normal(size=(60, 8, 8))
    >>> y = X[:, 2:5, 1:6].sum(axis=(1, 2))  # a rectangle of weights has rank 1
    >>> fit = TensorRidge(beta=5).fit(X, y)
    >>> fit.rank_, fit.coef_.shape, round(float(fit.coef_[3, 3]), 1)
    (1, (8, 8), 1.0)
    """

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, d_1, ..., d_N) and y of shape (n_samples,)."""
        samples, target = validated(self, X, y, allow_nd=True, y_numeric=True)
        weights, intercepts = self._fit_targets(samples, target[None])
        self.coef_, self.intercept_ = weights[0], float(intercepts[0])
        self.rank_ = int(self.history_.rank[-1, 0])
        self.cp_tensor_ = self._terms.as_cp_tensor(self.history_.terms[-1, 0])
        return self

    def predict(self, X: ArrayLike) -> Array:
        """<W, X_i> + b for each sample."""
        return self._scores(X)[:, 0]


class TensorRidgeClassifier(ClassifierMixin, _TensorModel):
    """One `TensorRidge` for each class against the rest, with targets +1 and -1.

    The largest score wins. Two classes need only one model, whose positive side is the second.

    Parameters
    ----------
    max_rank, alpha, beta, sample_shape, fit_intercept, tol, max_iter
        As for `TensorRidge`. With very few samples a class, `beta` should be well below 1.
    class_weight : "balanced", dict or None, default=None
        Multiplies each class's squared errors. Use "balanced" if a class is rare.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    coef_ : ndarray of shape (n_models, d_1, ..., d_N)
    intercept_, rank_ : ndarray of shape (n_models,)
    cp_tensor_ : list of tensorly.cp_tensor.CPTensor
    history_ : History
        Arrays ``objective``, ``rank`` and ``terms``, indexed by step and then by model.
    n_iter_, converged_ : int, bool

    Examples
    --------
    >>> from sklearn.datasets import load_digits
    >>> digits = load_digits()
    >>> X, y = digits.images / 16, digits.target
    >>> fit = TensorRidgeClassifier().fit(X[:300], y[:300])
    >>> fit.coef_.shape, fit.score(X[300:], y[300:]) > 0.75
    ((10, 8, 8), True)
    """

    def __init__(
        self,
        *,
        max_rank: int = 6,
        alpha: float = 1.0,
        beta: float = 1.0,
        sample_shape: tuple[int, ...] | None = None,
        fit_intercept: bool = True,
        tol: float = 1e-5,
        max_iter: int = 500,
        class_weight: Any = None,
    ) -> None:
        super().__init__(
            max_rank=max_rank,
            alpha=alpha,
            beta=beta,
            sample_shape=sample_shape,
            fit_intercept=fit_intercept,
            tol=tol,
            max_iter=max_iter,
        )
        self.class_weight = class_weight

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to X of shape (n_samples, d_1, ..., d_N) and labels y of shape (n_samples,)."""
        samples, labels = validated(self, X, y, allow_nd=True)
        with refusing(), warnings.catch_warnings():
            # One sample a class is this method's own setting, not a sign of a mistake.
            warnings.filterwarnings("ignore", "The number of unique classes")
            kind = type_of_target(labels)
        if kind not in ("binary", "multiclass"):
            raise InputError(f"Unknown label type: {kind}. To predict numbers, use TensorRidge.")
        self.classes_, index = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y has only one class. Add samples of another.")
        modelled = np.arange(len(self.classes_))[int(len(self.classes_) == 2) :]
        signs = np.where(index == modelled[:, None], 1.0, -1.0)
        counts = None
        if self.class_weight is not None:
            counts = class_weights(self.class_weight, self.classes_, labels)[index]
        self.coef_, self.intercept_ = self._fit_targets(samples, signs, counts)
        self.rank_ = self.history_.rank[-1]
        self.cp_tensor_ = [self._terms.as_cp_tensor(rows) for rows in self.history_.terms[-1]]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Scores of shape (n_samples, n_classes), or (n_samples,) for two classes."""
        scores = self._scores(X)
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict(self, X: ArrayLike) -> Array:
        """The class with the largest score."""
        scores = self.decision_function(X)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]
