"""The measurement errors that a user states for a fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regcore.base.errors import InputError
from regcore.base.validation import Array, as_floats, check_magnitude


@dataclass(frozen=True)
class Uncertainties:
    """Error variances and covariances, with one row if all points share them."""

    x_var: Array  # (1 or m, n)
    y_var: Array  # (1 or m,)
    xy_cov: Array  # (1 or m, n)

    @property
    def column_sd(self) -> Array | None:
        """One sd per column of [X y], if dividing by it leaves plain orthogonal regression."""
        if len(self.x_var) > 1 or len(self.y_var) > 1 or self.xy_cov.any():
            return None
        sd = np.sqrt(np.append(self.x_var, self.y_var))
        return sd if sd.all() else None

    def residual_variance(self, coef: Array) -> Array:
        """Variance of y - coef.x at each point; its inverse is York's weight."""
        return self.y_var + self.x_var @ coef**2 - 2 * self.xy_cov @ coef

    def pull(self, coef: Array) -> Array:
        """How far each predictor is corrected per unit of weighted residual."""
        return self.x_var * coef - self.xy_cov

    def times(self, factors: Array) -> "Uncertainties":
        """With each point's sds multiplied by its factor."""
        squares = factors[:, None] ** 2
        return Uncertainties(
            self.x_var * squares, self.y_var * squares[:, 0], self.xy_cov * squares
        )

    def typical(self) -> "Uncertainties":
        """The median point's errors."""
        parts = self.x_var, self.y_var, self.xy_cov
        return Uncertainties(*(np.median(part, axis=0, keepdims=True) for part in parts))

    def rows(self, chosen: Array) -> "Uncertainties":
        parts = self.x_var, self.y_var, self.xy_cov
        return Uncertainties(*(part if len(part) == 1 else part[chosen] for part in parts))


def stated_uncertainties(
    shape: tuple[int, int],
    x_sd: ArrayLike | None,
    y_sd: ArrayLike | None,
    xy_corr: ArrayLike | None,
) -> Uncertainties:
    """Check the arguments of `TotalLeastSquares.fit`. With none given, every sd is 1."""
    if (x_sd is None) != (y_sd is None) or (x_sd is None and xy_corr is not None):
        raise InputError("Give both x_sd and y_sd, or neither. An exact variable has sd 0.")
    m, n = shape
    sx = _per_point("x_sd", 1.0 if x_sd is None else x_sd, m, n)
    sy = _per_point("y_sd", 1.0 if y_sd is None else y_sd, m, 1)
    corr = _per_point("xy_corr", 0.0 if xy_corr is None else xy_corr, m, n)
    if (sx < 0).any() or (sy < 0).any():
        raise InputError("A standard deviation is negative. Uncertainties must be 0 or more.")
    if (~sx.any(axis=1) & (sy[:, 0] == 0)).any():
        raise InputError(
            "A point has no uncertainty in any variable, so its weight would be infinite. "
            "Give it a positive uncertainty in at least one."
        )
    if ((corr**2).sum(axis=1) >= 1).any():
        raise InputError(
            "Error correlations must lie strictly between -1 and 1, and with several "
            "predictors their squares must sum to less than 1."
        )
    return Uncertainties(sx**2, sy[:, 0] ** 2, corr * sx * sy)


def _per_point(name: str, value: ArrayLike, m: int, n: int) -> Array:
    array = as_floats(value, f"{name} must hold real numbers.")
    if not np.isfinite(array).all():
        raise InputError(f"{name} holds a missing or infinite value. Remove or fill that row.")
    check_magnitude(array, name, axis=None, smallest=0)
    if array.shape in ((), (n,), (1, n)):
        return np.broadcast_to(array, (1, n))
    if array.shape == (m, n) or (n == 1 and array.shape == (m,)):
        return array.reshape(m, n)
    raise InputError(
        f"{name} has shape {array.shape}. Give one number, one per column ({n}), "
        f"or one per cell ({m} x {n})."
    )
