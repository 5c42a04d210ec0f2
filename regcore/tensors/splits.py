"""Samples divided into a training part and a held-out part."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import prod

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, PredefinedSplit

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_magnitude
from regcore.tensors.shapes import spelt

MAX_SAMPLE_CELLS, MAX_SIDE, MAX_CLASSES = 4096, 512, 40
_MAX_ROWS, _MAX_CELLS, _MAX_WORK = 2000, 2_000_000, 4_000_000
_TRAINING_SHARE, _LEAST_ROWS, FOLDS = 0.75, 8, 3


@dataclass(frozen=True)
class Split:
    """Training and held-out samples, with their row numbers. If `labelled`, y counts from 0."""

    X: Array
    y: Array
    X_test: Array
    y_test: Array
    test_rows: Array
    labelled: bool = False
    rows: Array = field(default_factory=lambda: np.zeros(0, int))  # of the training samples

    @property
    def shape(self) -> tuple[int, ...]:
        return self.X.shape[1:]

    @property
    def training(self) -> "Split":
        """The same, with nothing held out."""
        return replace(self, X_test=self.X[:0], y_test=self.y[:0], test_rows=self.rows[:0])

    @property
    def can_fold(self) -> bool:
        """Whether cross-validation is possible within the training part."""
        return not self.labelled or bool(np.bincount(self.y).max() >= FOLDS)

    def folds(self) -> list["Split"]:
        """Cross-validation within the training part, which is in random order already."""
        splitter = KFold(FOLDS, shuffle=True, random_state=0)
        if self.labelled:
            # Each class is dealt round the folds. One too small for that is always trained on.
            fold = np.argsort(np.argsort(self.y, kind="stable")) % FOLDS
            splitter = PredefinedSplit(np.where(np.bincount(self.y)[self.y] < FOLDS, -1, fold))
        X, y, rows = self.X, self.y, self.rows
        return [
            Split(X[kept], y[kept], X[out], y[out], rows[out], self.labelled, rows[kept])
            for kept, out in splitter.split(X)
        ]


@dataclass(frozen=True)
class Pool:
    """Real samples, with their row numbers. With `classes`, y indexes those names."""

    X: Array
    y: Array
    rows: Array
    classes: tuple[str, ...] = ()

    @classmethod
    def of(cls, X: Array, y: Array, rows: Array, *, labelled: bool) -> "Pool":
        """Check that samples from a file can be fitted and judged while a visitor waits."""
        if prod(X.shape[1:]) > MAX_SAMPLE_CELLS or max(X.shape[1:]) > MAX_SIDE:
            raise InputError(
                f"Each sample is {spelt(X.shape[1:])}. The page takes {MAX_SAMPLE_CELLS:,} cells "
                f"and {MAX_SIDE} along a side. Shrink the samples, or use TensorRidge in Python."
            )
        if len(X) < (4 if labelled else _LEAST_ROWS):
            raise InputError(f"Too few samples ({len(X)}) to hold some out. Add more.")
        check_magnitude(X, "the samples", axis=None)
        if not labelled:
            check_magnitude(y, "the target", axis=None)
            if y.min() == y.max():
                raise InputError("The target never varies, so there is nothing to predict.")
            return cls(X, y.astype(float), rows)
        names, index, counts = np.unique(y, return_inverse=True, return_counts=True)
        if len(names) == 1:
            raise InputError("The target has only one class. Choose another, or add samples.")
        if len(names) > MAX_CLASSES:
            raise InputError(
                f"The target has {len(names):,} classes, and the page takes {MAX_CLASSES}. "
                "Choose another target, or predict it as a number."
            )
        if counts.max() < 2:
            raise InputError("Every class has one sample, so none can be held out. Add more.")
        return cls(X, index, rows, _class_names(names.tolist()))

    @cached_property
    def spare_shots(self) -> int:
        """How many samples of the largest class are left once some are held out."""
        return int(_TRAINING_SHARE * np.bincount(self.y).max())

    @property
    def most_shots(self) -> int:
        """The most training samples that a class can have."""
        return max(1, min(self.spare_shots, self.most_training_rows // len(self.classes)))

    @property
    def shots_are_capped(self) -> bool:
        """Whether the limit on work, and not a lack of samples, sets `most_shots`."""
        return bool(self.classes) and self.most_shots < self.spare_shots

    @property
    def most_rows(self) -> int:
        """In either part."""
        return min(_MAX_ROWS, _MAX_CELLS // self.X[0].size)

    @property
    def most_training_rows(self) -> int:
        return min(self.most_rows, _MAX_WORK // (self.X[0].size * max(1, len(self.classes))))

    def split(self, seed: int, shots: int = 1) -> Split:
        """The paper's test: train on `shots` of each class, but on no more than three quarters."""
        order = np.random.default_rng(seed).permutation(len(self.y))
        training = np.zeros(len(order), bool)
        for label in range(len(self.classes)):
            places = np.flatnonzero(self.y[order] == label)
            training[places[: max(1, min(shots, int(_TRAINING_SHARE * len(places))))]] = True
        rest = order[~training]
        # Evenly along the classes in turn, so that each keeps its share of a capped test.
        rest = rest[np.argsort(self.y[rest], kind="stable")]
        firsts = np.unique(self.y[rest], return_index=True)[1]
        room = len(rest) if len(rest) <= self.most_rows else self.most_rows - len(firsts)
        spread = np.linspace(0, len(rest) - 1, room).round().astype(int)
        return self._parts(order[training], np.sort(rest[np.union1d(firsts, spread)]))

    def with_rows(self, training: Array, held_out: Array) -> Split:
        """The samples that have these row numbers."""
        return self._parts(*map(self._index.get_indexer, (training, held_out)))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.rows)

    def _parts(self, kept: Array, out: Array) -> Split:
        X, X_test = (self.X[places].astype(float, copy=False) for places in (kept, out))
        labelled, y = bool(self.classes), self.y
        return Split(X, y[kept], X_test, y[out], self.rows[out], labelled, self.rows[kept])


def _class_names(values: Sequence[object]) -> tuple[str, ...]:
    return tuple(
        str(int(value) if isinstance(value, float) and value.is_integer() else value)
        for value in values
    )
