"""The seasonal forecaster's public functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import Array, as_floats, check_magnitude, check_number
from regcore.data.clock import Clock
from regcore.data.series import MAX_SEASONAL_STEPS, Series, regular_series
from regcore.traffic.seasonal.blend import Blend, check_length
from regcore.traffic.seasonal.cycles import MAX_CYCLES, find_cycles
from regcore.traffic.seasonal.inputs import Pairs
from regcore.traffic.seasonal.rolling import BLEND, Rolling, roll

Period = str | int | Sequence[int] | None
MAX_HORIZON, USUAL_HORIZON = 20_000, 10


def forecast(
    values: Any, horizon: int | None = None, *, period: Period = "auto", level: float = 0.9
) -> pd.DataFrame:
    """Forecast the steps after the end of a series, following its cycles and its trend.

    Boosted lines see seasonal lags and profiles, the recent level and the place in each cycle.
    They are blended with the profile, seasonal naive, the last value and AR, in the shares that do
    best on folds of the series. The errors on those folds give the intervals.

    Parameters
    ----------
    values : array-like of shape (n_values,), pandas Series, or what `regular_series` returns
        At least 12 evenly spaced values, oldest first, with NaN in gaps. Dates, if there are any,
        suggest cycles and date the result.
    horizon : int or None, default=None
        How many steps to forecast, up to 20,000. None is the shorter cycle, or else 10.
    period : "auto", int, pair of ints or None, default="auto"
        The lengths of the cycles, in steps. "auto" finds up to two, and None uses none.
    level : float, default=0.9
        The share of values that the intervals should hold.

    Returns
    -------
    forecasts : DataFrame
        ``forecast``, ``low`` and ``high``, indexed by time, or by place for an array. None is
        below zero unless a value was. ``attrs`` holds the ``periods`` and the blend's ``weights``.

    Examples
    --------
    >>> week = [50, 52, 51, 53, 48, 20, 15]
    >>> ahead = forecast(week * 6, horizon=3)
    >>> ahead["forecast"].round().tolist(), ahead.attrs["periods"]
    ([50.0, 52.0, 51.0], (7,))
    """
    series = _as_series(values)
    periods = cycles_of(series.values, series.clock, period)
    found = continued(series.values, periods, _checked(horizon, periods, level))
    return found.table(series, level)


def rolling_forecasts(
    values: Any,
    horizon: int | None = None,
    *,
    period: Period = "auto",
    level: float = 0.9,
    train: float = 0.75,
) -> pd.DataFrame:
    """Test `forecast` on the later part of a series, from many origins, beside its baselines.

    The cycles, the models, the blend and the intervals come from the training part alone. Each
    forecast then sees the values up to its origin.

    Parameters
    ----------
    values, horizon, period, level
        As in `forecast`.
    train : float, default=0.75
        The share of the series that is used for training.

    Returns
    -------
    forecasts : DataFrame
        A row for each origin and measured step ahead, indexed by the time that is forecast:
        ``origin``, ``step``, ``actual``, ``forecast``, ``low``, ``high`` and the baselines. These
        are ``naive`` and ``naive_long`` (a cycle earlier, for each cycle), ``persistence`` (the
        last value) and ``ar``.

    Examples
    --------
    >>> tested = rolling_forecasts(np.tile([5, 9, 7, 2], 20) + np.arange(80), horizon=4)
    >>> float((tested["actual"] - tested["naive"]).abs().mean())
    4.0
    """
    series = _as_series(values)
    check_number("train", train, above=0, below=1)
    n_training = round(train * len(series.values))
    periods = cycles_of(series.values[:n_training], series.clock, period)
    tested = roll(series.values, n_training, periods, _checked(horizon, periods, level))
    return rolling_table(tested, series.clock, level)


@dataclass(frozen=True)
class Continuation:
    """The steps past the end, by a blend that was fitted to the whole series."""

    blend: Blend
    forecasts: Array
    members: dict[str, Array]

    def interval(self, level: float) -> tuple[Array, Array]:
        return self.blend.interval(self.forecasts, np.arange(1, len(self.forecasts) + 1), level)

    def table(self, series: Series, level: float) -> pd.DataFrame:
        low, high = self.interval(level)
        index = series.clock.index(len(series.values) + np.arange(len(low)))
        return _described({"forecast": self.forecasts, "low": low, "high": high}, index, self.blend)


def continued(
    values: Array,
    periods: tuple[int, ...],
    horizon: int,
    report: Callable[[float], None] = lambda done: None,
) -> Continuation:
    blend = Blend(values, periods, horizon, report)
    pairs = Pairs(np.full(horizon, len(values) - 1), np.arange(1, horizon + 1))
    return Continuation(blend, *blend.predict(values, pairs))


def rolling_table(tested: Rolling, clock: Clock, level: float) -> pd.DataFrame:
    pairs, (low, high) = tested.pairs, tested.interval(level)
    columns = {"origin": clock.index(pairs.origin), "step": pairs.step, "actual": tested.actual}
    columns |= {"forecast": tested.forecasts[BLEND], "low": low, "high": high}
    columns |= {key: tested.forecasts[key] for key in tested.baselines}
    return _described(columns, clock.index(pairs.target), tested.blend)[tested.scored]


def cycles_of(values: Array, clock: Clock, period: Any) -> tuple[int, ...]:
    """The lengths that `period` stands for, the shorter first."""
    check_length(values, ())
    if isinstance(period, str) and period == "auto":
        return find_cycles(values, list(clock.cycles))
    if period is None:
        return ()
    listed: list[Any] = (
        [period] if isinstance(period, Real | str) or not np.iterable(period) else list(period)
    )
    for length in listed:
        check_number("period, unless 'auto' or None,", length, at_least=1, integer=True)
    if len(periods := sorted({int(length) for length in listed} - {1})) > MAX_CYCLES:
        raise InputError(f"Give at most {MAX_CYCLES} cycles, such as a day's and a week's.")
    return tuple(periods)


def _described(columns: dict[str, Any], index: pd.Index, blend: Blend) -> pd.DataFrame:
    table = pd.DataFrame(columns, index)
    table.attrs = {"periods": blend.periods, "weights": blend.weights}
    return table


def _checked(horizon: int | None, periods: tuple[int, ...], level: float) -> int:
    check_number("level", level, above=0, below=1)
    if horizon is None:
        return min(min(periods, default=USUAL_HORIZON), MAX_HORIZON)
    check_number("horizon", horizon, at_least=1, at_most=MAX_HORIZON, integer=True)
    return int(horizon)


def _as_series(given: Any) -> Series:
    if isinstance(given, Series):
        return given
    values = as_floats(given, "The series must hold numbers only. Mark gaps with NaN.")
    if values.ndim != 1:
        raise InputError(f"The series has shape {values.shape}. Pass a single column, as 1-D.")
    if np.isinf(values).any():
        raise InputError("The series holds an infinite value. Correct it, or mark it with NaN.")
    check_length(values, ())
    check_magnitude(values, "the series")
    index = given.index if isinstance(given, pd.Series) else None
    if isinstance(index, pd.PeriodIndex):
        index = index.to_timestamp()
    if not isinstance(index, pd.DatetimeIndex):
        first = int(np.argmax(np.isfinite(values)))
        return Series(values[first:], Clock(start=first))
    frame = pd.DataFrame({"time": index, "value": values})
    most = max(MAX_SEASONAL_STEPS, 2 * len(values))
    series = regular_series(frame, "value", "time", counter=False, max_steps=most)
    if not np.array_equal(series.values[np.isfinite(series.values)], values[np.isfinite(values)]):
        raise InputError(
            "The dates are out of order, repeated or uneven. Pass the table through "
            "regular_series, which repairs that and tells how."
        )
    return series
