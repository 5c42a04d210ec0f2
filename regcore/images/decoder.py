"""Convolution filters learnt without labels by a sparse autoencoder with a linear output."""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from regcore.base.errors import InputError
from regcore.base.progress import CallbackMixin, Report, reporting, with_callbacks
from regcore.base.validation import Array, check_choice, check_number, random_source
from regcore.images.autoencoder import Autoencoder
from regcore.images.convolution import pooled_maps
from regcore.images.patches import random_patches, zca
from regcore.images.pictures import as_pictures

_CHECKPOINTS, _WATCHED_PATCHES, _JUDGED_PATCHES = 24, 2000, 10_000
_FLAT = 1e-4  # a gradient this small is settled, whatever it began as


class Checkpoint(NamedTuple):
    """The filters after `step` steps, the terms of their cost, and their mean activations."""

    step: int
    filters: Array
    error: float
    decay: float
    sparsity: float
    activation: Array

    @property
    def objective(self) -> float:
        return self.error + self.decay + self.sparsity


class LinearDecoder(
    CallbackMixin, ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator
):
    """Learns filters from patches of pictures, then convolves and mean-pools with them.

    A patch x is encoded as ``a = sigmoid(x W1 + b1)`` and decoded as ``a W2 + b2``. With r the
    mean of a over the patches, Adam minimises::

        mean |a W2 + b2 - x|² / 2 + alpha (|W1|² + |W2|²) / 2 + beta sum_j KL(rho, r_j)

    X has shape (n, height, width, 3) and is uint8. Grey pictures, an alpha channel and floats in
    [0, 1] are converted.

    Parameters
    ----------
    n_hidden : int, default=64
        Hidden units, each of which becomes a filter. The paper has 400.
    patch_size : int, default=6
        Side of a patch and of a filter, in pixels. The paper has 8, on pictures of 96.
    pool_size : int or None, default=None
        Side of a pooling cell; None is a third of the maps' shorter side. The paper has 19.
        Rows and columns that do not fill a cell are dropped.
    rho : float, default=0.035
        The mean activation wanted of each unit, between 0 and 1.
    beta : float, default=5.0
        Weight of the sparsity penalty.
    alpha : float, default=0.003
        Weight decay, the paper's lambda.
    whiten : bool, default=True
        Decorrelate the patches by ZCA. Without it the filters are blobs of colour, not edges.
    epsilon : float, default=0.1
        Added to each variance before whitening, for pixels in [0, 1].
    n_patches : int, default=10000
    max_iter : int, default=1000
        Steps of Adam, all of which are taken. 0 leaves the filters random, as a control.
    learning_rate : float, default=0.02
        It falls to zero over the second half of the steps. Use 0.005 at the paper's size.
    tol : float, default=0.25
        A `ConvergenceWarning` is given if the gradient's norm ends above this share of its first
        value. The filters are useful long before the cost is at its minimum.
    random_state : int, RandomState or None, default=None

    Attributes
    ----------
    filters_, biases_ : ndarray of shape (n_hidden, patch_size, patch_size, 3), (n_hidden,)
        The encoder with the whitening folded in, so that it acts on pixels in [0, 1].
    pool_size_ : int
    picture_shape_ : tuple of int
    history_ : list of Checkpoint
        Up to 25 records of ``step``, ``filters``, ``activation`` and the ``objective`` with its
        terms ``error``, ``decay`` and ``sparsity``, measured on 2,000 of the patches.
    n_iter_, converged_ : int, bool

    Examples
    --------
    >>> from regcore.images.datasets import shapes
    >>> pictures = shapes(per_class=2, side=48).pictures
    >>> decoder = LinearDecoder(n_hidden=16, random_state=0).fit(pictures)
    >>> decoder.filters_.shape, decoder.transform(pictures).shape
    ((16, 6, 6, 3), (16, 144))
    """

    def __init__(
        self,
        *,
        n_hidden: int = 64,
        patch_size: int = 6,
        pool_size: int | None = None,
        rho: float = 0.035,
        beta: float = 5.0,
        alpha: float = 0.003,
        whiten: bool = True,
        epsilon: float = 0.1,
        n_patches: int = 10_000,
        max_iter: int = 1000,
        learning_rate: float = 0.02,
        tol: float = 0.25,
        random_state: Any = None,
    ) -> None:
        self.n_hidden = n_hidden
        self.patch_size = patch_size
        self.pool_size = pool_size
        self.rho = rho
        self.beta = beta
        self.alpha = alpha
        self.whiten = whiten
        self.epsilon = epsilon
        self.n_patches = n_patches
        self.max_iter = max_iter
        self.learning_rate = learning_rate
        self.tol = tol
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Learn the filters from the pictures X. `y` is ignored."""
        pictures = as_pictures(X)
        self._check_parameters()
        with reporting(self, self.max_iter) as report:
            return self._train(pictures, report)

    def transform(self, X: ArrayLike) -> Array:
        """Pooled activations in float32, ordered by cell row, then cell column, then filter."""
        check_is_fitted(self, "filters_")
        pictures = as_pictures(X, self.picture_shape_)
        cells = pooled_maps(pictures, self.filters_, self.biases_, self.pool_size_)
        row = np.dtype((np.float32, (self._n_features_out,)))
        return np.fromiter(map(np.ravel, cells), row, len(pictures))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = False, True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _check_parameters(self) -> None:
        check_number("n_hidden", self.n_hidden, at_least=1, at_most=100_000, integer=True)
        check_number("patch_size", self.patch_size, at_least=1, integer=True)
        check_number("n_patches", self.n_patches, at_least=1, at_most=10_000_000, integer=True)
        if self.pool_size is not None:
            check_number("pool_size", self.pool_size, at_least=1, integer=True)
        check_number("max_iter", self.max_iter, at_least=0, at_most=1_000_000, integer=True)
        check_number("rho", self.rho, above=0, below=1)
        check_number("beta", self.beta, at_least=0, at_most=1e6)
        check_number("alpha", self.alpha, at_least=0, at_most=1e6)
        check_choice("whiten", self.whiten, (True, False))
        check_number("epsilon", self.epsilon, at_least=1e-8)
        check_number("learning_rate", self.learning_rate, above=0, at_most=1)
        check_number("tol", self.tol, at_least=0)

    def _lay_out(self, shape: tuple[int, ...]) -> None:
        sides = [length - self.patch_size + 1 for length in shape[:2]]
        pool = self.pool_size or max(1, min(sides) // 3)
        if min(sides) < pool:
            raise InputError(
                f"Pictures of {shape[0]} × {shape[1]} pixels are too small for patches of "
                f"{self.patch_size} and pooling cells of {pool}, which need "
                f"{self.patch_size + pool - 1}. Enlarge them, or lower patch_size or pool_size."
            )
        self.picture_shape_, self.pool_size_ = shape, pool
        self._n_features_out = self.n_hidden * (sides[0] // pool) * (sides[1] // pool)

    def _train(self, pictures: Array, report: Report) -> Self:
        self._lay_out(pictures.shape[1:])
        random = random_source(self.random_state)
        patches = random_patches(pictures, self.patch_size, self.n_patches, random)
        mean = patches.mean(axis=0, dtype=np.float64).astype(np.float32)
        patches -= mean
        whitening = zca(patches, self.epsilon) if self.whiten else np.eye(len(mean), dtype="f4")
        patches = patches @ whitening

        network = Autoencoder(
            len(mean), self.n_hidden, *map(float, (self.rho, self.beta, self.alpha))
        )
        theta = network.start(random)
        W1, _, b1, _ = network.parts(theta)

        def checkpoint(step: int) -> Checkpoint:
            filters = (W1.T @ whitening).reshape(-1, self.patch_size, self.patch_size, 3)
            return Checkpoint(step, filters, *network.cost(theta, patches[:_WATCHED_PATCHES]))

        def slope() -> float:
            return float(np.linalg.norm(network.gradient(theta, patches[:_JUDGED_PATCHES])))

        first_slope = slope()
        # The filters take shape early, so checkpoints start close together.
        due = set(np.ceil(self.max_iter * np.linspace(0, 1, _CHECKPOINTS + 1) ** 3).astype(int))
        self.history_, stopped = [checkpoint(0)], False
        for step in network.descend(
            theta, patches, self.max_iter, float(self.learning_rate), random
        ):
            if step in due:
                self.history_.append(checkpoint(step))
            if stopped := report():
                if step not in due:
                    self.history_.append(checkpoint(step))
                break

        self.n_iter_, self.filters_ = self.history_[-1][:2]
        self.biases_ = b1 - self.filters_.reshape(self.n_hidden, -1) @ mean
        self._judge(first_slope, slope(), stopped)
        return self

    def _judge(self, first_slope: float, last_slope: float, stopped: bool) -> None:
        """By the gradient, since the falling rate levels the cost even far from a minimum."""
        self.converged_ = last_slope <= self.tol * first_slope + _FLAT
        if self.n_iter_ and not (self.converged_ or stopped):
            warnings.warn(
                f"After {self.n_iter_} steps the decoder's gradient is still {last_slope:.2g}, "
                f"from {first_slope:.2g} at the start. Raise max_iter.",
                ConvergenceWarning,
                stacklevel=2,
            )
