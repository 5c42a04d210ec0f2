"""From a series to rows of inputs and targets, and their split by time."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from regcore.base.errors import InputError
from regcore.base.validation import Array, as_floats, check_number

_FEWEST_WINDOWS = 5


def lag_windows(series: ArrayLike, *, window: int = 7, horizon: int = 1) -> tuple[Array, Array]:
    """Turn an evenly spaced series into a regression problem, in time order.

    Parameters
    ----------
    series : array-like of shape (n_values,)
        Mark a missing value with NaN. Rows that would hold one are left out.
    window : int, default=7
        How many successive values a row holds, oldest first.
    horizon : int, default=1
        How many steps the target lies after the row's newest value. When splitting the rows by
        time, drop the last ``horizon - 1`` training rows: their targets are not yet known when
        the first test forecast is made.

    Returns
    -------
    X : ndarray of shape (n_rows, window)
    y : ndarray of shape (n_rows,)

    Examples
    --------
    >>> lag_windows([1, 2, 3, 4, 5], window=2, horizon=2)
    (array([[1., 2.],
           [2., 3.]]), array([4., 5.]))
    """
    check_number("window", window, at_least=1, integer=True)
    check_number("horizon", horizon, at_least=1, integer=True)
    values = as_floats(series, "The series must hold numbers only. Mark gaps with NaN.")
    if values.ndim != 1:
        raise InputError(f"The series has shape {values.shape}. Pass a single column, as 1-D.")
    if len(values) >= window + horizon:
        X, y = sliding_window_view(values[:-horizon], window), values[window + horizon - 1 :]
        complete = np.isfinite(X).all(axis=1) & np.isfinite(y)
        if complete.any():
            return X[complete], y[complete]
    raise InputError(
        f"These {len(values):,} values hold no complete window of {window} with a target "
        f"{horizon} further on. Use a longer series, or a shorter window or horizon."
    )


@dataclass(frozen=True)
class Windows:
    """Rows of inputs, their targets, and the targets' places in the series."""

    X: Array
    y: Array
    at: Array

    def where(self, chosen: Array) -> "Windows":
        return Windows(self.X[chosen], self.y[chosen], self.at[chosen])


def carried_forward(values: Array) -> Array:
    """Fill each gap with the last value before it. Interpolating would look into the future."""
    return values[np.maximum.accumulate(np.isfinite(values) * np.arange(len(values)))]


def floor_of(values: Array) -> float:
    """What no forecast should go below: 0 if no value has, as with counts."""
    return 0.0 if np.nanmin(values) >= 0 else -np.inf


def usable_windows(values: Array, window: int, horizon: int) -> Windows:
    """The windows that are at least half measured and have a measured target, gaps filled.

    The first value must be measured.
    """
    measured = np.isfinite(values)
    X, y = lag_windows(carried_forward(values), window=window, horizon=horizon)
    seen, target_seen = lag_windows(measured, window=window, horizon=horizon)
    every = Windows(X, y, np.arange(len(values) - len(y), len(values)))
    return every.where((seen.mean(axis=1) >= 0.5) & (target_seen == 1))


def split_by_time(
    values: Array, n_training: int, window: int, horizon: int
) -> tuple[Windows, Windows]:
    """Training and test windows. No training target lies after the first test forecast's origin."""
    every = usable_windows(values, window, horizon)
    train, test = every.where(every.at <= n_training - horizon), every.where(every.at >= n_training)
    if min(len(train.y), len(test.y)) < _FEWEST_WINDOWS:
        raise InputError(
            f"A window of {window} and a horizon of {horizon} leave {len(train.y):,} examples to "
            f"train on and {len(test.y):,} to test on; each part needs {_FEWEST_WINDOWS}. "
            "Shorten the window or the horizon, or use a longer series with fewer gaps."
        )
    return train, test
