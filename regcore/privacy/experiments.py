"""Simulated private fits, measured against least squares. Nothing here is private."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regcore.base.errors import InputError
from regcore.base.validation import LARGEST, Array
from regcore.privacy.bounds import Bounds
from regcore.privacy.mechanisms import Mechanism
from regcore.privacy.repair import Draws

BAND = (0.1, 0.5, 0.9)


@dataclass(frozen=True)
class Spread:
    """Means and covariance of rows [X y], from which any line's error on them follows.

    A fit is (intercept, slopes) in the data's units, along the last axis.
    """

    mean: Array
    covariance: Array

    @classmethod
    def of(cls, Z: Array) -> Self:
        if max(Z.max(), -Z.min()) > LARGEST:
            raise InputError(f"Some values lie beyond ±{LARGEST:g}. Use larger units.")
        # Going through the first row makes a constant column centre to exactly zero.
        centred = np.subtract(Z, Z[0], order="F")
        centred -= (offset := centred.mean(axis=0))
        return cls(Z[0] + offset, centred.T @ centred / len(Z))

    def least_squares(self) -> Array:
        sd = np.sqrt(np.diag(self.covariance)[:-1])
        sd[sd == 0] = 1
        correlation = self.covariance[:-1, :-1] / np.outer(sd, sd)
        slopes = np.linalg.lstsq(correlation, self.covariance[:-1, -1] / sd, rcond=1e-12)[0] / sd
        return np.r_[self.mean[-1] - slopes @ self.mean[:-1], slopes]

    def flat(self) -> Array:
        """The fit that always predicts the mean."""
        return np.r_[self.mean[-1], np.zeros(len(self.mean) - 1)]

    def error(self, fits: Array) -> Array:
        """Root mean square of each fit's predictions less y."""
        return self._rms(fits, -1.0)

    def size(self, fits: Array) -> Array:
        """Root mean square of each fit's predictions."""
        return self._rms(fits, 0.0)

    def along(self, fits: Array, k: int, x: Array) -> Array:
        """Each fit's height at values `x` of input k, with the other inputs at their means."""
        at_mean = fits[..., 0] + fits[..., 1:] @ self.mean[:-1]
        return at_mean[..., None] + fits[..., k + 1, None] * (x - self.mean[k])

    def _rms(self, fits: Array, y_weight: float) -> Array:
        weights = np.insert(fits[..., 1:], fits.shape[-1] - 1, y_weight, axis=-1)
        variance = np.maximum(np.vecdot(weights @ self.covariance, weights), 0)
        return np.sqrt(variance + (fits[..., 0] + weights @ self.mean) ** 2)


@dataclass(frozen=True)
class Simulation:
    """A table, summed once, to which any number of private fits can be drawn."""

    bounds: Bounds
    rows: Array  # clipped and scaled
    gram: Array
    spread: Spread  # of the rows as they were, so that clipping counts as an error
    ordinary: Array
    seed: int

    @classmethod
    def of(cls, Z: Array, bounds: Bounds, seed: int = 0) -> Self:
        rows, spread = bounds.scaled(Z), Spread.of(Z)
        return cls(bounds, rows, rows.T @ rows, spread, spread.least_squares(), seed)

    def draw(self, mechanism: Mechanism, epsilon: ArrayLike, n_draws: int) -> Draws:
        """The seed is the same every time, so that fits move smoothly with the settings."""
        rng = np.random.default_rng(self.seed)
        return mechanism.draw(self.rows, self.gram, epsilon, n_draws, rng)

    def fits(self, mechanism: Mechanism, epsilon: ArrayLike, n_draws: int) -> Array:
        """(intercept, slopes) in the data's units, of shape (..., n_draws, d)."""
        return self.bounds.in_units(self.draw(mechanism, epsilon, n_draws).weights)

    def gap(self, fits: Array) -> Array:
        """RMS distance from the least-squares predictions. Its square is the excess MSE."""
        return self.spread.size(fits - self.ordinary)

    def gap_band(self, mechanism: Mechanism, epsilon: ArrayLike, n_draws: int) -> Array:
        """The `BAND` quantiles of the gap, along the first axis."""
        return np.quantile(self.gap(self.fits(mechanism, epsilon, n_draws)), BAND, axis=-1)

    def gap_by_share(
        self, diff_lr: Mechanism, epsilon: float, shares: Array, n_draws: int
    ) -> Array:
        """`gap_band` for each budget share."""
        each = (replace(diff_lr, budget_share=share) for share in shares)
        return np.column_stack([self.gap_band(one, epsilon, n_draws) for one in each])

    def gap_of_averages(self, epsilon: float, counts: Array, n_draws: int) -> Array:
        """`gap_band` for the average of each number of separate Tight fits."""
        fits = self.fits(Mechanism("tight"), epsilon, n_draws * counts.max())
        sums = fits.reshape(counts.max(), n_draws, -1).cumsum(axis=0)
        return np.quantile(self.gap(sums[counts - 1] / counts[:, None, None]), BAND, axis=-1)

    def partial_targets(self, Z: Array, k: int) -> Array:
        """y, less what least squares puts down to the inputs other than k."""
        others = np.where(np.arange(Z.shape[1] - 1) == k, 0, self.ordinary[1:])
        return Z[:, -1] - (Z[:, :-1] - self.spread.mean[:-1]) @ others


@dataclass(frozen=True)
class Folds:
    """Cross-validation of a mechanism's settings."""

    parts: Sequence[tuple[Simulation, Spread]]  # of the rows fitted, and of the others
    n_rows: int

    @classmethod
    def of(cls, Z: Array, folds: Sequence[tuple[Array, Array]], bounds: Bounds, seed: int) -> Self:
        """From `Design.folds`. Each has noise of its own, and none has that of `seed` itself."""
        parts = [
            (Simulation.of(Z[train], bounds, seed + 1 + k), Spread.of(Z[test]))
            for k, (train, test) in enumerate(folds)
        ]
        return cls(parts, len(Z))

    def added_errors(self, mechanism: Mechanism, epsilon: float, n_draws: int) -> Array:
        """On each fold, the median draw's error less that of least squares.

        A fold has fewer rows than the table, so its budget is raised to keep the noise per row.
        """
        added = []
        for simulation, left_out in self.parts:
            budget = epsilon * self.n_rows / len(simulation.rows)
            private = np.median(left_out.error(simulation.fits(mechanism, budget, n_draws)))
            added.append(private - left_out.error(simulation.ordinary))
        return np.array(added)


def held_out_split(n_rows: int, limit: int) -> tuple[Array, Array]:
    """A public table's shuffled rows: four fifths to fit and one to test, up to `limit` each."""
    order, n_test = np.random.default_rng(0).permutation(n_rows), max(1, n_rows // 5)
    return order[n_test:][:limit], order[:n_test][:limit]


def observed_range(Z: Array) -> Bounds:
    """Bounds read from the data, which no release may use. A constant column is given room."""
    low, high = Z.min(axis=0), Z.max(axis=0)
    room = np.where(low == high, np.maximum(np.abs(low), 1) / 2, 0)
    return Bounds(low - room, high + room)
