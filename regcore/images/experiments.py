"""The comparisons that the page draws: the split, what stage two changes, and the rivals."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from regcore.base.validation import Array
from regcore.data.scores import Gap, balancing, losses
from regcore.images.pictures import resized
from regcore.images.stages import Neighbours, Softmax, decisions, ranking

TEST_SHARE, THUMBNAIL_SIDE = 0.3, 12
NETWORK_UNITS, NETWORK_EPOCHS = 400, 60
_NEIGHBOUR_COUNTS = (1, 3, 5, 9)


def split(labels: Array, seed: int) -> tuple[Array, Array]:
    """Training and test rows, 70% and 30% of each class as in the paper, in random order."""
    rows = np.arange(len(labels))
    train, test = train_test_split(rows, test_size=TEST_SHARE, stratify=labels, random_state=seed)
    return train, test


def raw_pixels(pictures: Array) -> Array:
    """Thumbnails of 12 × 12 pixels as features, for a softmax that has no filters."""
    return resized(pictures, THUMBNAIL_SIDE).reshape(len(pictures), -1) / np.float32(255)


@dataclass(frozen=True)
class Outcome:
    """Both stages' answers on the test pictures; `answers` has a column per candidate count."""

    truth: Array
    proba: Array
    answers: Array

    @classmethod
    def of(cls, truth: Array, proba: Array, distances: Array) -> "Outcome":
        return cls(truth, proba, decisions(proba, distances))

    @property
    def accuracy(self) -> Array:
        """With 1, 2, ..., k candidates."""
        return (self.answers == self.truth[:, None]).mean(axis=0)

    @property
    def coverage(self) -> Array:
        """How often the true class is among 1, 2, ..., k candidates."""
        return (ranking(self.proba) == self.truth[:, None]).mean(axis=0).cumsum()

    def changes(self, n_candidates: int) -> tuple[Array, Array]:
        """The test pictures that stage two repaired, and those that it spoiled."""
        before, after = (self.answers[:, column] == self.truth for column in (0, n_candidates - 1))
        return np.flatnonzero(after & ~before), np.flatnonzero(before & ~after)

    def gap(self, n_candidates: int) -> Gap:
        """By how much the two stages' share of mistakes exceeds that of softmax alone."""
        both = self.answers[:, n_candidates - 1], self.answers[:, 0]
        return Gap.between(*(losses(self.truth, answers, classes=True) for answers in both))


def folds(labels: Array) -> list[tuple[Array, Array]]:
    """Up to three validation folds of training pictures, which are in random order already."""
    return list(StratifiedKFold(min(3, np.bincount(labels).min())).split(labels, labels))


def fold_accuracies(
    features: Array,
    described: Array,
    labels: Array,
    parts: list[tuple[Array, Array]],
    mu: float,
    metric: str,
    class_weight: str | None = None,
) -> Iterator[Array]:
    """For each fold, the accuracy with 1, 2, ..., k candidates. Class weights make it balanced."""
    for kept, out in parts:
        proba = Softmax.fit(features[kept], labels[kept], mu, (), class_weight).proba(features[out])
        distances, _ = Neighbours.fit(described[kept], labels[kept], metric).nearest(described[out])
        right = decisions(proba, distances) == labels[out, None]
        yield np.average(right, axis=0, weights=balancing(labels[out]) if class_weight else None)


def network_answers(train: Array, labels: Array, test: Array, seed: int) -> Iterator[Array]:
    """The answers of the paper's back-propagation rival, after each epoch."""
    scaler = StandardScaler().fit(train)
    train, test = scaler.transform(train), scaler.transform(test)
    network = MLPClassifier(
        (NETWORK_UNITS,),
        "logistic",
        alpha=0.01,
        batch_size=min(64, len(train)),
        random_state=np.random.RandomState(seed),  # a number would repeat one shuffle every epoch
    )
    for _ in range(NETWORK_EPOCHS):
        yield network.partial_fit(train, labels, classes=np.unique(labels)).predict(test)


def knn_answers(train: Array, labels: Array, test: Array) -> tuple[Array, int]:
    """The answers of K nearest neighbours, and its K, cross-validated on the training rows."""
    folds = StratifiedKFold(min(5, np.bincount(labels).min()))
    counts = [count for count in _NEIGHBOUR_COUNTS if count <= len(train) // 2]
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": counts}, cv=folds)
    return search.fit(train, labels).predict(test), search.best_params_["n_neighbors"]
