"""Softmax on learnt features names candidate classes; the nearest picture among them decides."""

from collections.abc import Collection
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from regcore.base.errors import InputError
from regcore.base.progress import CallbackMixin, reporting, with_callbacks
from regcore.base.validation import Array, check_choice, check_number, class_weights
from regcore.images.decoder import LinearDecoder
from regcore.images.descriptors import block_columns, describe
from regcore.images.experiments import raw_pixels
from regcore.images.pictures import as_pictures
from regcore.images.stages import METRICS, Neighbours, Softmax, decisions, joined, paper_candidates


class TwoStageImageClassifier(CallbackMixin, ClassifierMixin, BaseEstimator):
    """Classifies pictures by learnt filters first, and by colour and texture second.

    A softmax on the features of a `LinearDecoder` keeps the likeliest classes. Among their
    training pictures, the nearest in 352 hand-made features gives the answer. X has shape
    (n, height, width, 3) and is uint8; the defaults suit about 48 × 48 pixels.

    The defaults are the paper's method, which is often not the best: try ``joint=True``.

    Parameters
    ----------
    n_candidates : int or None, default=None
        Classes kept for the second stage; None is half of them, rounded up. 1 is softmax alone,
        and the number of classes or more is the nearest neighbour alone.
    metric : {"euclidean", "sqrt", "cityblock", "cosine", "mahalanobis"}, default="euclidean"
        "sqrt" is Euclidean on square roots. "mahalanobis" uses Ledoit and Wolf's covariance.
    descriptors : collection of str, default=("hsv", "coherence", "direction")
        The hand-made features: HSV histogram, LAB colour coherence, Tamura directionality.
    joint : bool, default=False
        Replace the two stages by one softmax on both feature sets. This is not in the paper.
    raw_pixels : bool, default=False
        Give the softmax thumbnails of 12 × 12 pixels in place of the learnt features, as a control.
    mu : float, default=0.1
        The softmax's weight decay, on standardised features and the mean cross-entropy.
    class_weight : "balanced", dict or None, default=None
        "balanced" makes each class count alike in the softmax. Use it if a class is rare.
    decoder : LinearDecoder or None, default=None
        It is cloned and then fitted. None is ``LinearDecoder()``.
    random_state : int, RandomState or None, default=None
        Unless None, it replaces the decoder's.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
    decoder_ : LinearDecoder
    filters_, history_, n_iter_, converged_
        Those of ``decoder_``.
    n_candidates_ : int

    Examples
    --------
    >>> from regcore.images.datasets import shapes
    >>> album = shapes(per_class=20, side=32, tinted=True)
    >>> X, y = album.pictures, album.labels
    >>> model = TwoStageImageClassifier(joint=True, random_state=0).fit(X[::2], y[::2])
    >>> model.score(X[1::2], y[1::2]) > 0.7
    True
    """

    def __init__(
        self,
        *,
        n_candidates: int | None = None,
        metric: str = "euclidean",
        descriptors: Collection[str] = ("hsv", "coherence", "direction"),
        joint: bool = False,
        raw_pixels: bool = False,
        mu: float = 0.1,
        class_weight: Any = None,
        decoder: LinearDecoder | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_candidates = n_candidates
        self.metric = metric
        self.descriptors = descriptors
        self.joint = joint
        self.raw_pixels = raw_pixels
        self.mu = mu
        self.class_weight = class_weight
        self.decoder = decoder
        self.random_state = random_state

    @with_callbacks
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit to the pictures X and their labels y."""
        decoder = self._checked_decoder()
        self._columns = block_columns(self.descriptors)
        pictures = as_pictures(X)
        self.classes_, labels = _coded(y, len(pictures))
        k = len(self.classes_)
        weights = class_weights(self.class_weight, self.classes_, self.classes_[labels])
        weighted = None if self.class_weight is None else dict(enumerate(weights))
        self.n_candidates_ = min(self.n_candidates or paper_candidates(k), k)

        with reporting(self, decoder.max_iter) as report:
            self.decoder_ = decoder._train(pictures, report)
            features, described = self._features(pictures)
            self._softmax = Softmax.fit(features, labels, self.mu, (), weighted)
            self._neighbours = (
                None if self.joint else Neighbours.fit(described, labels, self.metric)
            )
        self.filters_, self.history_ = decoder.filters_, decoder.history_
        self.n_iter_, self.converged_ = decoder.n_iter_, decoder.converged_
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The class of each picture."""
        check_is_fitted(self, "filters_")
        features, described = self._features(X)
        proba = self._softmax.proba(features)
        if self._neighbours is None:
            return self.classes_[proba.argmax(axis=1)]
        distances, _ = self._neighbours.nearest(described)
        return self.classes_[decisions(proba, distances)[:, self.n_candidates_ - 1]]

    def softmax_proba(self, X: ArrayLike) -> Array:
        """The softmax's probabilities. The second stage may pick another class than their best."""
        check_is_fitted(self, "filters_")
        return self._softmax.proba(self._features(X)[0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array, tags.input_tags.three_d_array = False, True
        return tags

    def _checked_decoder(self) -> LinearDecoder:
        if self.n_candidates is not None:
            check_number("n_candidates", self.n_candidates, at_least=1, integer=True)
        check_choice("metric", self.metric, METRICS)
        check_choice("joint", self.joint, (True, False))
        check_choice("raw_pixels", self.raw_pixels, (True, False))
        check_number("mu", self.mu, above=0, at_most=1e12)
        if not isinstance(self.decoder, LinearDecoder | None):
            raise InputError(f"decoder must be a LinearDecoder or None; got {self.decoder!r}.")
        decoder = LinearDecoder() if self.decoder is None else clone(self.decoder)
        if self.random_state is not None:
            decoder.set_params(random_state=self.random_state)
        decoder._check_parameters()
        return decoder

    def _features(self, X: ArrayLike) -> tuple[Array, Array]:
        """What the softmax sees, and what the nearest neighbour sees."""
        pictures = as_pictures(X, self.decoder_.picture_shape_)
        extract = raw_pixels if self.raw_pixels else self.decoder_.transform
        pooled = np.asarray(extract(pictures))
        described = describe(pictures)[:, self._columns]
        return joined(pooled, described) if self.joint else pooled, described


def _coded(y: ArrayLike, n_pictures: int) -> tuple[Array, Array]:
    try:
        y = column_or_1d(y, warn=True)
        with np.errstate(invalid="ignore"):  # It casts floats to whole numbers to tell their kind.
            check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
    except (ValueError, TypeError) as error:
        raise InputError(f"y must hold one class label for each picture. {error}") from error
    if len(labels) != n_pictures:
        raise InputError(
            f"There are {n_pictures} pictures but {len(labels)} labels. Give one each."
        )
    if len(classes) < 2:
        raise InputError("All the pictures are of one class. Add pictures of another.")
    return classes, labels
