"""Standardising, and the way back."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.preprocessing import StandardScaler

from regcore.base.validation import Array

_OUTER_SHARE, _GROSS = 0.02, 10  # of the rows; and sds of the bulk


def standardisation(values: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation, with 1 for a constant column."""
    # Measured from the first row, a constant column centres to exactly zero.
    scaler = StandardScaler().fit(values - values[0])
    return values[0] + scaler.mean_, scaler.scale_


def of_bulk(values: Array) -> tuple[Array, Array]:
    """Means and sds once the outer 2% at each end are pulled in, unless nothing else varies."""
    cut = int(np.ceil(_OUTER_SHARE * len(values))) if len(values) >= 10 else 0
    low, high = np.sort(values, axis=0)[[cut, -1 - cut]]
    return standardisation(np.where(low < high, np.clip(values, low, high), values))


@dataclass(frozen=True)
class Units:
    """The way between the table's units and those of a fit. Several targets have a scale each."""

    x_mean: Array
    x_scale: Array
    y_mean: Any = 0.0
    y_scale: Any = 1.0

    @classmethod
    def of(cls, X: Array, y: Array | None = None) -> Self:
        """The units in which these rows are standardised. Without `y`, the target is left alone."""
        if y is None:
            return cls(*standardisation(X))
        mean, scale = standardisation(y.reshape(len(y), -1))
        return cls(*standardisation(X), *((mean, scale) if y.ndim > 1 else (mean[0], scale[0])))

    @classmethod
    def robust(cls, X: Array, Y: Array) -> Self:
        """As `of`, but one misplaced decimal point cannot squash the rest of its target.

        Inputs get no such care: a long tail would then win its column a discount on a penalty.
        """
        centre, sd = of_bulk(Y)
        return cls.of(X, np.clip(Y, centre - _GROSS * sd, centre + _GROSS * sd))

    @classmethod
    def unchanged(cls, n_features: int) -> Self:
        return cls(np.zeros(n_features), np.ones(n_features))

    def scaled(self, X: Array) -> Array:
        """Features in the units of the fit."""
        return (X - self.x_mean) / self.x_scale

    def scaled_y(self, y: Array) -> Array:
        return (y - self.y_mean) / self.y_scale

    def x(self, X: Array) -> Array:
        """Features in the table's units."""
        return X * self.x_scale + self.x_mean

    def y(self, y: Array) -> Array:
        """Targets in the table's units. An error or a tube's width needs only `y_scale`."""
        return y * self.y_scale + self.y_mean

    def linear(self, slopes: Array, intercept: float) -> Array:
        """The intercept and then the slopes of a linear fit to one target, in the table's units."""
        slopes = slopes * self.y_scale / self.x_scale
        return np.r_[self.y(np.asarray(intercept)) - slopes @ self.x_mean, slopes]
