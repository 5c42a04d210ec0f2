"""A fit on standardised columns that answers in the data's own units."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from regcore.base.validation import Array, check_magnitude
from regcore.data.scaling import Units, of_bulk
from regcore.sparse.self_paced import SelfPacedRegressor

_REMOTE_INPUT = 20  # sds of the bulk


@dataclass(frozen=True)
class Standardised:
    """Training rows, and the units that they set."""

    X: Array
    Y: Array
    units: Units

    @classmethod
    def of(cls, X: Array, Y: Array) -> Self:
        check_magnitude(Y)
        units = Units.robust(X, Y)
        return cls(units.scaled(X), units.scaled_y(Y), units)

    def fit(self, model: SelfPacedRegressor) -> "ScaledFit":
        return ScaledFit(model.fit(self.X, self.Y), self.units)

    def strengths(self, coef: Array) -> Array:
        """|w_j| on these scales, of slopes in the data's units."""
        return np.linalg.norm(coef * self.units.x_scale / self.units.y_scale[:, None], axis=0)


@dataclass(frozen=True)
class ScaledFit:
    """`model` sees standardised columns; everything else here is in the data's units."""

    model: SelfPacedRegressor
    units: Units

    @cached_property
    def coef(self) -> Array:
        return self.model.selector_coef_ * self.units.y_scale[:, None] / self.units.x_scale

    @property
    def intercept(self) -> Array:
        return self.units.y(self.model.selector_intercept_) - self.coef @ self.units.x_mean

    def predict(self, X: Array) -> Array:
        return self.units.y(self.model.predict(self.units.scaled(X)))

    def linear(self, X: Array) -> Array:
        """What the sparse linear model expects, whichever head predicts."""
        return self.units.y(self.model.history_[-1].predict(self.units.scaled(X)))


def remote_inputs(X: Array) -> Array:
    """(row, column) of inputs far from the rest, which can bend the fit to suit their row."""
    indicator, (centre, sd) = np.isin(X, (0, 1)).all(axis=0), of_bulk(X)
    return np.argwhere((np.abs(X - centre) > _REMOTE_INPUT * sd) & ~indicator)
