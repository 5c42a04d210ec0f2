"""How far Tight's noise may have moved each coefficient, judged from the noisy sums alone.

Let w be the noiseless least-squares weights followed by -1, and E the noise on the sums. The noisy
normal equations then miss by Ew, whose variance is a known quadratic in w. The values of one
coefficient that keep its miss within the noise form an interval, as in Fieller's for a ratio.
Unlike a standard error, it allows for the noise in the denominator and for the repair's shrinkage.
"""

from dataclasses import dataclass

import numpy as np

from regcore.base.validation import Array
from regcore.privacy.bounds import Bounds
from regcore.privacy.noise import tight_scales

LEVEL = 0.95
# In sds, for one Laplace variable. A sum of several has lighter tails, so this covers it too.
_QUANTILE = -np.log(1 - LEVEL) / np.sqrt(2)
# A margin built on a variance that is only noise is nearly always wrong, so more is asked of a
# variance: noise alone passes this many sds once in 200 releases.
_SURELY = -np.log(2 / 200) / np.sqrt(2)


@dataclass(frozen=True)
class Margins:
    """The ± of (intercept, slopes) in the data's units, and the inputs that make it infinite."""

    values: Array
    unidentified: Array


def noise_margins(
    noisy: Array, n_rows: int, epsilon: float, bounds: Bounds, weights: Array
) -> Margins:
    """Margins round `weights`, the scaled (intercept, slopes) that were made from `noisy`."""
    sums, variance = noisy.copy(), 2 * tight_scales(len(noisy), epsilon) ** 2
    sums[0, 0], variance[0, 0] = n_rows, 0  # the number of rows is public
    # Each row takes scaled weights to one coefficient, up to its unit and a constant.
    contrasts = np.eye(len(weights))
    contrasts[0, 1:] = -bounds.middle[:-1] / bounds.reach[:-1]

    unidentified = _without_spread(sums, variance)
    if not unidentified.any():
        ends = np.array([_interval(sums, variance, contrast) for contrast in contrasts])
        unidentified = np.isinf(ends[1:, 0])
    if not unidentified.any() and np.linalg.eigvalsh(sums[:-1, :-1])[0] <= 0:
        unidentified[:] = True
    if unidentified.any():
        # Such an input could have any slope, and be correlated with any of the others.
        return Margins(np.full(len(weights), np.inf), unidentified)
    units = bounds.reach[-1] / np.append(1, bounds.reach[:-1])
    return Margins(units * np.abs(ends.T - contrasts @ weights).max(axis=0), unidentified)


def least_spread(n_rows: int, n_inputs: int, epsilon: float) -> float:
    """The sd, as a share of its bounds' width, below which an input is usually unidentified."""
    noise_sd = np.sqrt(2) * tight_scales(n_inputs + 2, epsilon)[0, 0]
    return float(np.sqrt(_SURELY * noise_sd / n_rows) / 2)


def _without_spread(sums: Array, variance: Array) -> Array:
    """The inputs whose own variance cannot be told from zero."""
    mean = sums[0, 1:-1] / sums[0, 0]
    squares = np.diag(sums)[1:-1] - sums[0, 0] * mean**2
    noise_sd = np.sqrt(np.diag(variance)[1:-1] + 4 * mean**2 * variance[0, 1:-1])
    return squares <= _SURELY * noise_sd


def _interval(sums: Array, variance: Array, contrast: Array) -> tuple[float, float]:
    """Fieller's interval for `contrast` of the weights, with the others refitted along it."""
    inverse = np.linalg.pinv(sums[:-1, :-1], hermitian=True)
    best, a = np.append(inverse @ sums[:-1, -1], -1), np.append(inverse @ contrast, 0)
    if (size := a[:-1] @ contrast) <= 0:
        return -np.inf, np.inf
    # The weights best + t * step raise the contrast by t, and a' (their miss) is t as well.
    step = a / size

    def allowed(u: Array, v: Array) -> float:
        """The covariance of a'Eu and a'Ev, times the squared quantile."""
        shares = [np.triu(np.outer(a, w) + np.outer(w, a), 1) + np.diag(a * w) for w in (u, v)]
        return float(_QUANTILE**2 * np.sum(variance * shares[0] * shares[1]))

    if allowed(step, step) >= (_QUANTILE / _SURELY) ** 2:
        return -np.inf, np.inf
    # Solve t² <= allowed(best + t * step, best + t * step).
    square, linear = 1 - allowed(step, step), allowed(best, step)
    middle = contrast @ best[:-1] + linear / square
    half = np.sqrt(linear**2 + square * allowed(best, best)) / square
    return middle - half, middle + half
