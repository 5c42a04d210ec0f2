"""How far off predictions are, and whether two methods differ by more than noise."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import special

from regcore.base.validation import Array

TIE = 0.01  # of the smaller error
RARE = 0.25  # of the largest class's rows


def rms(misses: Array) -> Any:
    """The root mean square along the last axis. scikit-learn's checks would slow every frame."""
    return np.sqrt(np.mean(np.square(misses), axis=-1))


def losses(y: Array, predicted: Array, *, classes: bool = False) -> Array:
    """Each row's squared error; or for classes, 1 if it is misclassified."""
    return (y != predicted).astype(float) if classes else np.square(y - predicted)


def error(y: Array, predicted: Array, *, classes: bool = False, balanced: bool = False) -> float:
    """The RMS error, or the share misclassified. If `balanced`, that is 1 less the mean recall."""
    each = losses(y, predicted, classes=classes)
    mean = float((each * balancing(y) if balanced else each).mean())
    return mean if classes else mean**0.5


def has_rare_class(sizes: Collection[int]) -> bool:
    """Whether plain accuracy would hide a failure on the smallest class."""
    return bool(min(sizes) < RARE * max(sizes))


def balancing(y: Array) -> Array:
    """Weights for the rows, whose mean is 1, that give each class the same total."""
    _, places, sizes = np.unique(y, return_inverse=True, return_counts=True)
    return len(y) / (len(sizes) * sizes[places])


def confusion(actual: Array, predicted: Array, n_classes: int) -> Array:
    """Counts, with a row for each actual class and a column for each predicted one.

    Classes count from 0. As with `rms`, scikit-learn's checks would slow every frame.
    """
    counts = np.bincount(actual * n_classes + predicted, minlength=n_classes**2)
    return counts.reshape(n_classes, n_classes)


def recalls(counts: Array) -> Array:
    """The share of each class that a `confusion` matrix shows was found; NaN if it has no rows."""
    sizes = counts.sum(axis=1)
    return counts.diagonal() / np.where(sizes > 0, sizes, np.nan)


@dataclass(frozen=True)
class Gap:
    """By how much one method's error exceeds another's, and the 95% margin of that."""

    mean: float
    margin: float

    @classmethod
    def between(
        cls, one: Array, other: Array, *, test_to_train: float = 0.0, rounding: float = 0.0
    ) -> Self:
        """From both methods' errors on the same folds, or their losses on the same rows.

        Folds share training rows, so their differences vary less than independent ones would.
        After Nadeau and Bengio, the variance of the mean is raised from s²/k to
        s² (1/k + `test_to_train`). The margin is never under `TIE`, nor under `rounding`.
        """
        differences, k = one - other, len(one)
        if k < 2:
            return cls(float(differences.mean()), np.inf)
        spread = differences.std(ddof=1) * np.sqrt(1 / k + test_to_train)
        least = max(TIE * min(one.mean(), other.mean()), rounding)
        margin = max(special.stdtrit(k - 1, 0.975) * spread, least)
        return cls(float(differences.mean()), float(margin))

    @property
    def tie(self) -> bool:
        return abs(self.mean) <= self.margin
