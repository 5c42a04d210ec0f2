"""What a fit's residuals say about it: its scatter, its precision and each point's influence."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

from regcore.base.progress import Report, never_stop
from regcore.base.validation import Array
from regcore.lines.orthogonal import exact_relations, triangle
from regcore.lines.proportional import levels, reweighted
from regcore.lines.standard_errors import Precision, slope_covariance
from regcore.lines.uncertainties import Uncertainties
from regcore.lines.york import YorkProblem

JACKKNIFE_GROUPS = 200
_REFIT_TOL, _REFIT_STEPS, _KNOTS = 1e-9, 100, 200
_INFLUENCE = pd.Index(["standardised residual", "leverage", "Cook's distance"])


@dataclass(frozen=True)
class Residuals:
    """The points Z = [X y], seen from `centre`, and how far each is from a fit."""

    Z: Array
    centre: Array
    errors: Uncertainties
    residual: Array
    weight: Array  # the inverse of the residual's variance
    corrections: Array

    @classmethod
    def of(
        cls, Z: Array, centre: Array, errors: Uncertainties, residual: Array, normal: Array
    ) -> Self:
        """From the residuals normal.z - offset, which a vertical fit has too."""
        towards = np.column_stack(
            [
                errors.x_var * normal[:-1] + errors.xy_cov * normal[-1],
                errors.xy_cov @ normal[:-1] + errors.y_var * normal[-1],
            ]
        )
        variance = towards @ normal
        weight = np.divide(1, variance, out=np.zeros_like(variance), where=variance > 0)
        corrections = (-(weight * residual) * towards.T).T
        return cls(Z, centre, errors, residual, np.broadcast_to(weight, len(Z)), corrections)

    @property
    def chi2(self) -> float:
        return float((self.weight * self.residual) @ self.residual)

    @property
    def adjusted(self) -> Array:
        return self.Z + self.corrections

    def precision(
        self, coef: Array, fit_intercept: bool, factor: float, order: int, dof: float
    ) -> Precision:
        """By formula, if the true error variances are `factor` times the stated ones."""
        # At the weighted mean of the corrected points, height and slopes are uncorrelated.
        mean, inputs = self._centred_inputs(fit_intercept)
        of_height = factor / self.weight.sum() * fit_intercept
        of_slopes = slope_covariance(inputs, coef, self.errors, factor, order)
        return Precision(self.centre[:-1] + mean, block_diag(of_height, of_slopes), dof)

    def influence(self, factor: float, fit_intercept: bool, unique: bool) -> pd.DataFrame:
        """NaN where there is no scatter to judge by, or a point alone decides a parameter."""
        table = np.full((3, len(self.Z)), np.nan)
        if unique:
            root, inputs = np.sqrt(self.weight), self._centred_inputs(fit_intercept)[1]
            leverage = _leverage(inputs * root[:, None])
            leverage += self.weight / self.weight.sum() * fit_intercept
            spare = np.where(leverage < 1 - 1e-10, 1 - leverage, np.nan)
            # Rounding is all that an exact fit's residuals hold.
            size = np.abs(root * (self.Z[:, -1] + self.centre[-1])).mean()
            sigma = np.sqrt(factor) if np.sqrt(factor) > 1e-14 * size else np.nan
            standardised = self.residual * root / (sigma * np.sqrt(spare))
            cook = standardised**2 * leverage / spare / (inputs.shape[1] + fit_intercept)
            table[:] = standardised, leverage, cook
        return pd.DataFrame(table.T, columns=_INFLUENCE.copy(), copy=False)

    def _centred_inputs(self, fit_intercept: bool) -> tuple[Array, Array]:
        inputs = self.Z[:, :-1] + self.corrections[:, :-1]
        mean = self.weight @ inputs / self.weight.sum() * fit_intercept
        return mean, inputs - mean


@dataclass(frozen=True)
class ReadingError:
    """The sd that a fit expects of a new measurement of y."""

    heights: Array
    sds: Array  # at those heights, or per unit of level
    proportional: Uncertainties | None

    @classmethod
    def of(cls, found: Residuals, factor: float, proportional: Uncertainties | None) -> Self:
        typical = proportional and proportional.typical()
        variances = (typical or found.errors).y_var
        some = np.arange(0, len(variances), 1 + len(variances) // _KNOTS)
        some = some[np.argsort(found.Z[some, -1])]
        return cls(found.Z[some, -1] + found.centre[-1], np.sqrt(factor * variances[some]), typical)

    def at(self, x: Array, y: Array) -> Array:
        size = np.abs(levels(np.c_[x, y], self.proportional)) if self.proportional else 1.0
        return size * np.interp(y, self.heights, self.sds)


def _leverage(inputs: Array) -> Array:
    lengths = np.linalg.norm(inputs, axis=0)
    inputs = inputs / np.where(lengths > 0, lengths, 1)
    return np.einsum("ij,ij->i", inputs @ np.linalg.pinv(inputs.T @ inputs, hermitian=True), inputs)


def jackknifed(
    problem: YorkProblem,
    proportional: Uncertainties | None,
    centre: Array,
    coef: Array,
    report: Report,
) -> Precision:
    """From refits that each leave out a point or a group, and start at the slopes `coef`.

    `proportional` holds the errors per unit of level, if the weights must be found afresh. The
    covariance is NaN unless every refit succeeds.
    """
    X, y, intercept = problem.X, problem.y, problem.fit_intercept
    count = min(len(y), JACKKNIFE_GROUPS)
    groups = np.random.default_rng(0).permutation(len(y)) % count
    refits = np.full((count, len(coef) + 1), np.nan)
    for group in range(count):
        kept = groups != group
        if len(exact_relations(triangle(X[kept] - X[kept][0] * intercept))):
            break
        rest = YorkProblem(X[kept], y[kept], problem.errors.rows(kept), intercept)
        limits = coef, _REFIT_TOL, _REFIT_STEPS, never_stop
        if proportional:
            history, settled = reweighted(rest, proportional.rows(kept), centre, *limits)
        else:
            history, settled = rest.descend(*limits)
        if report() or not settled:
            break
        refits[group] = history.intercept[-1], *history.coef[-1]
    spread = refits - refits.mean(axis=0)
    dof = min(count - 1, len(y) - len(coef) - intercept)
    return Precision(centre[:-1], spread.T @ spread * (count - 1) / count, dof)
