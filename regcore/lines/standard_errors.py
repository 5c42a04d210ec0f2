"""The covariance of a fitted line or plane, and the intervals that follow from it."""

from dataclasses import dataclass

import numpy as np
from scipy import special
from scipy.linalg import LinAlgError, cho_factor, cho_solve

from regcore.base.validation import Array
from regcore.lines.uncertainties import Uncertainties


@dataclass(frozen=True)
class Precision:
    """The covariance of a fit's height at `pivot` and of its slopes.

    Far from the origin the intercept's own covariance would lose the digits that a band needs.
    """

    pivot: Array
    covariance: Array
    dof: float  # infinite if the errors' sizes are known

    def reach(self, level: float) -> float:
        """How many standard errors an interval extends on either side."""
        tail = (1 + level) / 2
        return float(special.ndtri(tail) if np.isinf(self.dof) else special.stdtrit(self.dof, tail))

    def standard_error(self, rows: Array) -> Array:
        """Of the fit's height at each row of inputs."""
        away = np.column_stack([np.ones(len(rows)), rows - self.pivot])
        return np.sqrt(np.maximum(((away @ self.covariance) * away).sum(axis=1), 0))

    def of_parameters(self) -> Array:
        """The covariance of the intercept and the slopes."""
        to_origin = np.eye(len(self.covariance))
        to_origin[0, 1:] = -self.pivot
        return to_origin @ self.covariance @ to_origin.T

    def fieller(self, rise: Array, slope: float, variance: Array, level: float) -> Array:
        """For a line: the least and greatest x that agree with a measured y, as two rows.

        That y lies `rise` above the fit at the pivot, and has this `variance`. If the slope could
        be 0 the limits are infinite.
        """
        square = self.reach(level) ** 2
        (of_height, cross), (_, of_slope) = square * self.covariance
        curvature, middle = slope**2 - of_slope, slope * rise + cross
        if curvature <= 0:
            return np.outer([-np.inf, np.inf], np.ones_like(rise))
        constant = rise**2 - square * variance - of_height
        half = np.sqrt(np.maximum(middle**2 - curvature * constant, 0))
        return self.pivot + np.array([middle - half, middle + half]) / curvature


def slope_covariance(
    adjusted: Array, coef: Array, errors: Uncertainties, variance_factor: float, order: int
) -> Array:
    """Covariance of the slopes; NaN if the errors swamp the spread of the predictors.

    `adjusted` holds the corrected predictors, less their weighted mean if there is an
    intercept. The true error variances are taken as `variance_factor` times the stated ones.
    """
    weight = 1 / errors.residual_variance(coef)
    information = (adjusted.T * weight) @ adjusted
    # The corrected predictors still carry noise, which inflates the information by this much.
    pull = errors.pull(coef) * weight[:, None]
    noise = np.diag((weight[:, None] * errors.x_var).sum(axis=0)) - pull.T @ pull
    noise *= variance_factor * len(adjusted) / len(weight) if order == 2 else 0.0
    try:
        factor = cho_factor(information - noise)
    except (LinAlgError, ValueError):
        return np.full_like(information, np.nan)
    sandwich = cho_solve(factor, cho_solve(factor, information).T, check_finite=False)
    # Rounding can leave a negative variance when the matrix is all but singular.
    return sandwich * (variance_factor if (sandwich.diagonal() >= 0).all() else np.nan)
