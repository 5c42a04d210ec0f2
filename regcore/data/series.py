"""From a table's rows, in any order and with gaps, to an evenly spaced series."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_magnitude, refusing
from regcore.tables.table import counted, listed, quoted

MAX_STEPS = 5000
_OFF_GRID = 0.1  # of a step
_MICROSECONDS = {"day": 86_400e6, "hour": 3_600e6, "minute": 60e6, "second": 1e6}


@dataclass(frozen=True)
class Clock:
    """Evenly spaced times. `unit` is "us" or "M" for dates, and empty for plain numbers."""

    start: float = 1.0
    step: float = 1.0
    unit: str = ""

    def at(self, positions: Array) -> Array:
        """The times of these places in the series, which may lie past its end."""
        ticks = self.start + self.step * np.asarray(positions)
        if not self.unit:
            return ticks
        return ticks.round().astype(np.int64).astype(f"M8[{self.unit}]").astype("M8[us]")

    def written(self, positions: Array) -> list[str]:
        """Those times as text, no finer than they need be."""
        times = self.at(positions)
        if not self.unit:
            return [f"{time:.12g}" for time in times]
        return pd.DatetimeIndex(times).astype(str).tolist()

    @property
    def interval(self) -> str:
        """The step in words."""
        if self.unit != "us":
            return counted(round(self.step), "month") if self.unit else f"{self.step:.6g}"
        name = next((name for name, size in _MICROSECONDS.items() if self.step >= size), "second")
        count = self.step / _MICROSECONDS[name]
        return f"{count:.6g} {name}{'s' * (count != 1)}"


@dataclass(frozen=True)
class Series:
    """Values at even steps. Gaps are NaN, but never the first or last. `notes` tell each repair."""

    values: Array
    clock: Clock = Clock()
    notes: tuple[str, ...] = ()


def regular_series(frame: pd.DataFrame, value: str, time: str | None = None) -> Series:
    """Put a column of a table on evenly spaced times, as `lag_windows` needs.

    Rows are sorted and moved to the nearest step, and those that share one are averaged. Only the
    last 5,000 steps are kept.

    Parameters
    ----------
    frame : DataFrame
    value : str
        The column of numbers.
    time : str or None, default=None
        A column of dates or numbers. With None, a row's time is its whole-number index plus 1.

    Returns
    -------
    series : Series
        ``values``, with NaN at each step that has no row, and ``notes``, which tell each repair.

    Examples
    --------
    >>> frame = pd.DataFrame({"day": [4, 1, 2, 5], "load": [7.0, 3.0, 5.0, 6.0]})
    >>> regular_series(frame, "load", "day").values
    array([ 3.,  5., nan,  7.,  6.])
    """
    for name in filter(None, (value, time)):
        if name not in frame:
            raise InputError(f"The table has no column called {quoted(name)}.")
    numbers = 1 + (
        frame.index.to_numpy() if frame.index.dtype.kind in "iu" else np.arange(len(frame))
    )
    with refusing("The series must be a column of numbers, and its times dates or numbers."):
        values = frame[value].to_numpy(float, na_value=np.nan)
        ticks, unit = _ticks(frame[time]) if time else (numbers.astype(float), "")
    usable = np.isfinite(values) & np.isfinite(ticks)
    if len(np.unique(ticks[usable])) < 2:
        raise InputError(
            f"{quoted(value)} has numbers at fewer than two different times. Choose other columns."
        )
    notes = []
    if len(left_out := numbers[~usable]):
        count, rows = counted(len(left_out), "row"), listed(left_out.tolist())
        notes.append(f"Left out {count} with no value or no time: row {rows}.")
    step = _step(np.unique(ticks[np.isfinite(ticks)]), whole=unit == "M")
    ticks, values = ticks[usable], values[usable]
    check_magnitude(values)
    if (np.diff(ticks) < 0).any():
        notes.append(f"The rows were sorted by {quoted(time)}.")

    exact = (ticks - ticks.min()) / step
    places = np.floor(exact + 0.5)
    recent = places > places.max() - MAX_STEPS
    if not recent.all():
        notes.append(
            f"Only the last {MAX_STEPS:,} steps are used, which leaves out "
            f"{counted(int((~recent).sum()), 'earlier row')}."
        )
    first = places[recent].min()
    clock = Clock(ticks.min() + first * step, step, unit)
    if moved := int((np.abs(exact - places)[recent] > _OFF_GRID).sum()):
        notes.append(
            f"The times are uneven: {counted(moved, 'row')} went to the nearest step of "
            f"{clock.interval}."
        )
    slots = (places[recent] - first).astype(int)
    counts, totals = np.bincount(slots), np.bincount(slots, values[recent])
    if shared := int(counts[counts > 1].sum()):
        notes.append(f"{shared:,} rows share their time with another, and were averaged.")
    if len(gaps := np.flatnonzero(counts == 0)):
        notes.append(
            f"Gaps: {len(gaps):,} of {len(counts):,} steps of {clock.interval} have no value "
            f"({listed(clock.written(gaps), 3)}). As inputs they repeat the last value before "
            "them; they are never trained on or scored as targets."
        )
    means = np.divide(totals, counts, out=np.full(len(counts), np.nan), where=counts > 0)
    return Series(means, clock, tuple(notes))


def _ticks(column: pd.Series) -> tuple[Array, str]:
    """Times as numbers, and their unit. Months differ in length, so they are counted as such."""
    if column.dtype.kind != "M":
        return column.to_numpy(float, na_value=np.nan), ""
    dates = column.to_numpy("M8[us]")
    known = pd.DatetimeIndex(np.unique(dates[~np.isnat(dates)]))
    apart = np.diff(known.to_numpy()) >= np.timedelta64(26, "D")
    unit = "M" if apart.all() and known.day.max() - known.day.min() <= 4 else "us"
    ticks = dates.astype(f"M8[{unit}]").astype(np.int64)
    return np.where(np.isnat(dates), np.nan, ticks), unit


def _step(ticks: Array, whole: bool) -> float:
    """The usual distance between sorted, distinct times."""
    distances = np.diff(ticks)
    # A low quantile, because gaps only ever lengthen a distance.
    step = float(np.quantile(distances, 0.25, method="lower"))
    counts = np.round(distances / step)
    if whole or np.mean(np.abs(distances / step - counts) < 1e-9) > 0.8:
        return step
    # Rounded or jittered times: a step that is slightly off would drift into false gaps.
    return float(np.ptp(ticks) / counts.sum())
