"""A private fit that can be published: Tight, in integers, with OpenDP's noise."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.privacy.bounds import Bounds
from regcore.privacy.margins import noise_margins
from regcore.privacy.noise import check_epsilon, mirrored
from regcore.privacy.repair import centre_and_floor, eigenvalue_floor, moments

GRID = 2**10
# Half the variance of a column spread evenly over its bounds: beyond it most slopes are flattened.
_DOMINANT_FLOOR = 1 / 6


@dataclass(frozen=True)
class Release:
    """What `private_release` returns. All of it may be published."""

    coef_: Array
    intercept_: float
    epsilon: float
    noise_dominates: bool
    # A result pickled by version 0.1 has no margins, and reads these.
    coef_margin_: Any = math.nan
    intercept_margin_: float = math.nan
    unidentified_: Any = None


def private_release(
    X: ArrayLike,
    y: ArrayLike,
    *,
    epsilon: float,
    bounds_X: tuple[ArrayLike, ArrayLike],
    bounds_y: tuple[float, float],
) -> Release:
    """One ε-differentially private linear fit, for publication.

    Cells are clipped to their bounds and rounded to 1/2048 of the bounds' width. Their products
    are summed in 64-bit integers, and OpenDP adds exact integer Laplace noise, which cannot be
    seeded. No cell can cause an error or remove its row: one that is not a finite number counts
    as the middle of its bounds.

    Replacing one row changes the probability of any result by a factor of at most
    exp(`epsilon`). That holds only if the columns, the bounds and `epsilon` were chosen without
    seeing the data, and X and y were prepared row by row. The number of rows is public, and the
    running time is not protected. Budgets add up: over calls, and over a person's rows.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features)
    y : array-like of shape (n_samples,)
    epsilon : float
        The budget that this call spends.
    bounds_X, bounds_y : (low, high)
        From public knowledge. Each end of `bounds_X` is a number or one per column.

    Returns
    -------
    Release
        ``coef_`` and ``intercept_`` in the data's units; ``epsilon``; and ``noise_dominates``,
        which is true if a table of this shape is too small for the budget.

        ``coef_margin_`` and ``intercept_margin_`` are the ± for the noise: at least 95% of the
        time, least squares on the same clipped and rounded cells lies within it. They come from
        the noisy sums, and so cost no budget. They leave out sampling error. All are infinite if
        the noise hides the spread of any input; ``unidentified_`` is true for those inputs.

    Examples
    --------
    >>> age = np.linspace(20, 80, 50_000)[:, None]
    >>> pressure = 95 + 0.7 * age[:, 0]
    >>> fit = private_release(age, pressure, epsilon=1, bounds_X=(20, 80), bounds_y=(80, 180))
    >>> fit.coef_.round(1)
    array([0.7])
    >>> fit.coef_margin_.round(3)
    array([0.002])
    """
    check_epsilon(epsilon)
    X, y = _numbers(X), _numbers(y)
    if X.ndim != 2 or not X.size or y.shape not in ((len(X),), (len(X), 1)):
        raise InputError(
            "X must be a table with at least one row and column, and y must have one value per "
            f"row; got shapes {X.shape} and {y.shape}."
        )
    bounds = Bounds.stated(bounds_X, bounds_y, X.shape[1])
    rows = bounds.scaled(np.column_stack([X, y]))
    n_rows, p = rows.shape

    noisy = np.zeros((p, p))
    noisy[np.triu_indices(p)] = laplace_measurement(p, epsilon)(integer_sums(rows).tolist())
    return from_noisy_sums(mirrored(noisy) / (2 - np.eye(p)) / GRID**2, n_rows, epsilon, bounds)


def from_noisy_sums(noisy: Array, n_rows: int, epsilon: float, bounds: Bounds) -> Release:
    """All that is published. It sees no row, and so spends nothing more."""
    floor = eigenvalue_floor(len(noisy), epsilon, n_rows)
    weights = centre_and_floor(moments(noisy, n_rows), floor).weights
    fit, margins = bounds.in_units(weights), noise_margins(noisy, n_rows, epsilon, bounds, weights)
    return Release(
        coef_=fit[1:],
        intercept_=float(fit[0]),
        epsilon=float(epsilon),
        noise_dominates=bool(floor > _DOMINANT_FLOOR),
        coef_margin_=margins.values[1:],
        intercept_margin_=float(margins.values[0]),
        unidentified_=margins.unidentified,
    )


def integer_sums(rows: Array) -> Array:
    """The upper triangle of the rounded rows' sums, doubled off the diagonal."""
    p, whole = rows.shape[1], np.rint(rows * GRID).astype(np.int64)
    return ((whole.T @ whole) * (2 - np.eye(p, dtype=np.int64)))[np.triu_indices(p)]


def laplace_measurement(p: int, epsilon: float) -> Any:
    """OpenDP's mechanism for `integer_sums`, whose own accounting says at most `epsilon`."""
    import opendp.prelude as dp  # slow to load, and only a release needs it

    dp.enable_features("contrib")
    sensitivity = p**2 * GRID**2
    space = dp.vector_domain(dp.atom_domain(T="i64")), dp.l1_distance(T="i64")
    scale = sensitivity / float(epsilon)
    # OpenDP rounds against us: at this scale it would charge 0.30000000000000004 for 0.3.
    while (measurement := dp.m.make_laplace(*space, scale=scale)).map(sensitivity) > epsilon:
        scale = math.nextafter(scale, math.inf)
    return measurement


def _numbers(cells: Any) -> Array:
    """Convert each cell by itself, so that none affects how another is read."""
    if isinstance(cells, np.ndarray) and np.can_cast(cells.dtype, float):
        return np.asarray(np.ma.filled(cells.astype(float), np.nan))
    with np.errstate(all="ignore"):
        return np.vectorize(_number, otypes=[float])(np.asarray(cells, dtype=object))


def _number(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan
