"""From a table's rows, in any order and with gaps, to an evenly spaced series."""

import math
import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from regcore.base.errors import InputError
from regcore.base.validation import Array, check_choice, check_magnitude, check_number, refusing
from regcore.data.clock import Clock, on_a_clock
from regcore.tables.table import counted, listed, quoted
from regcore.tables.timestamps import from_epoch

MAX_STEPS, MAX_SEASONAL_STEPS = 5000, 250_000
RESAMPLINGS = {"hour": "h", "day": "D", "week": "W-MON", "month": "MS"}  # as pandas spells them
SUMMARIES = {"mean": "mean", "sum": "sum", "max": "maximum"}
_OFF_GRID = 0.1  # of a step
_WAY, _AMOUNT = "(rx|tx|in|out|sent|recv|received?|transmit)", "(bytes|packets|pkts)"
_COUNTER = re.compile(rf"(?i)octets|counter|cumul|_total$|{_WAY}.?{_AMOUNT}|{_AMOUNT}.?{_WAY}")
_MOST_LABELS = 1000


@dataclass(frozen=True)
class Series:
    """Values at even steps. Gaps are NaN, but never the first or last. `notes` tell each repair."""

    values: Array
    clock: Clock = field(default_factory=Clock)
    notes: tuple[str, ...] = ()
    from_counter: bool = False


def regular_series(
    frame: pd.DataFrame,
    value: str,
    time: str | None = None,
    *,
    counter: bool | str = "auto",
    every: str | None = None,
    how: str = "mean",
    max_steps: int = MAX_STEPS,
) -> Series:
    """Put a column of a table on evenly spaced times, as `forecast` and `lag_windows` need.

    Rows are sorted and moved to the nearest step, and those that share one are averaged. Weekdays
    and hours that never have a row, such as weekends, are not steps.

    Parameters
    ----------
    frame : DataFrame
    value : str
        The column of numbers.
    time : str or None, default=None
        A column of dates or numbers. With None, a row's time is its whole-number index plus 1.
    counter : bool or "auto", default="auto"
        Whether the column is a running total, of which the increase at each step is wanted.
        "auto" takes it for one if it wraps round at 2**32, or is named like one and seldom falls.
    every : {"hour", "day", "week", "month"} or None, default=None
        A longer step to resample a dated series to.
    how : {"mean", "sum", "max"}, default="mean"
        What stands for each longer step. A sum needs all of its values, and the others half.
    max_steps : int, default=5000
        Only this many of the last steps are kept.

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
    check_choice("counter", counter, ("auto", True, False))
    check_choice("every", every, (None, *RESAMPLINGS))
    check_choice("how", how, SUMMARIES)
    check_number("max_steps", max_steps, at_least=2, at_most=10_000_000, integer=True)
    series = _gridded(
        frame, value, time, max(max_steps, MAX_SEASONAL_STEPS) if every else max_steps
    )
    if _looks_like_a_counter(series.values, str(value)) if counter == "auto" else counter:
        series = _increases(series, value)
    return _with_gaps_told(_resampled(series, every, how, max_steps) if every else series)


def series_labels(frame: pd.DataFrame, value: str | None, time: str | None) -> list[str]:
    """The columns that tell apart several series in one table, such as an interface's name."""
    if not time:
        return []
    known = frame[frame[time].notna()]
    repeats, found = int(known.duplicated(time).sum()), list[str]()
    if repeats < max(2, len(known) / 5):
        return []
    counts, n_times = known.drop(columns=time).nunique(), known[time].nunique()
    numbers = set(known.select_dtypes("number"))
    for name in sorted(counts.index, key=lambda name: (name in numbers, counts[name])):
        if name == value or not 1 < counts[name] <= min(_MOST_LABELS, len(known) / 3):
            continue
        # Each value of a numbered label has most of the times, which a measurement's do not.
        if name in numbers and known.groupby(name)[time].nunique().median() < 0.7 * n_times:
            continue
        if (left := int(known.duplicated([time, *found, name]).sum())) < 0.9 * repeats:
            repeats, found = left, [*found, name]
        if repeats < len(known) / 20:
            break
    return found


def _gridded(frame: pd.DataFrame, value: str, time: str | None, max_steps: int) -> Series:
    numbers = 1 + (
        frame.index.to_numpy() if frame.index.dtype.kind in "iu" else np.arange(len(frame))
    )
    times = from_epoch(frame[time]) if time else pd.Series(numbers)
    with refusing("The series must be a column of numbers, and its times dates or numbers."):
        values = frame[value].to_numpy(float, na_value=np.nan)
        dated = times.dtype.kind == "M"
        timed = times.notna() if dated else np.isfinite(times.to_numpy(float, na_value=np.nan))
    timed = np.asarray(timed)
    usable = np.isfinite(values) & timed
    if times[usable].nunique() < 2:
        raise InputError(
            f"{quoted(value)} has numbers at fewer than two different times. Choose other columns."
        )
    clock, exact = on_a_clock(times[timed])
    values, exact = values[usable], exact[usable[timed]]
    check_magnitude(values)

    notes = []
    if len(left_out := numbers[~usable]):
        count, rows = counted(len(left_out), "row"), listed(left_out.tolist())
        notes.append(f"Left out {count} with no value or no time: row {rows}.")
    if (np.diff(exact) < 0).any():
        notes.append(f"The rows were sorted by {quoted(time)}.")
    if clock.open:
        notes.append(f"No row falls {clock.closed}, so those times are not steps.")
    places = np.floor(exact + 0.5)
    recent = places > places.max() - max_steps
    if not recent.all():
        notes.append(
            f"Only the last {max_steps:,} steps are used, which leaves out "
            f"{counted(int((~recent).sum()), 'earlier row')}."
        )
    if moved := int((np.abs(exact - places)[recent] > _OFF_GRID).sum()):
        notes.append(
            f"The times are uneven: {counted(moved, 'row')} went to the nearest step of "
            f"{clock.interval}."
        )
    first = int(places[recent].min())
    slots = (places[recent] - first).astype(int)
    counts, totals = np.bincount(slots), np.bincount(slots, values[recent])
    if shared := int(counts[counts > 1].sum()):
        notes.append(f"{shared:,} rows share their time with another, and were averaged.")
        if labels := series_labels(frame, value, time):
            notes.append(f"They differ in {quoted(labels[0])}: keep the rows of one of its values.")
    means = np.divide(totals, counts, out=np.full(len(counts), np.nan), where=counts > 0)
    return Series(means, clock.later(first), tuple(notes))


def _with_gaps_told(series: Series) -> Series:
    if not len(gaps := np.flatnonzero(np.isnan(series.values))):
        return series
    examples = ", ".join(series.clock.written(gaps[:3]))
    more = f" and {len(gaps) - 3:,} more" if len(gaps) > 3 else ""
    note = (
        f"Gaps: {len(gaps):,} of {len(series.values):,} steps of {series.clock.interval} have no "
        f"value ({examples}{more}). As inputs they repeat an earlier value; they are never trained "
        "on or scored as targets."
    )
    return replace(series, notes=(*series.notes, note))


def _looks_like_a_counter(values: Array, name: str) -> bool:
    changes = np.diff(values)
    changes = changes[np.isfinite(changes)]
    rises, falls = changes[changes > 0], changes[changes < 0]
    if len(rises) < 5 or np.nanmin(values) < 0:
        return False
    if _COUNTER.search(name) and len(falls) <= 0.02 * len(changes):
        return True
    if not (len(falls) and 2**31 < np.nanmax(values) < 2**32) or np.any(changes % 1):
        return False
    # At a wrap it falls by most of its range, which a noisy level does not. On a busy link it falls
    # by less, but then its increases are much steadier than it is.
    is_steadier = np.abs(np.diff(changes % 2**32)).mean() < np.abs(changes).mean() / 2
    return bool(np.mean(falls < -(2**31)) > 0.7 or is_steadier)


def _increases(series: Series, name: str) -> Series:
    changes, top = np.diff(series.values), np.nanmax(series.values)
    size = 2.0**32 if top < 2**32 else 2.0**64
    # A fall is a wrap if the increase that it implies is an ordinary one, and else a restart.
    wrapped = (changes < 0) & (changes + size <= 2 * np.max(changes, where=changes > 0, initial=0))
    changes = np.where(wrapped, changes + size, changes)
    restarts = changes < 0
    falls = {"wrap": int(wrapped.sum()), "restart": int(restarts.sum())}
    met = " and ".join(counted(count, kind) for kind, count in falls.items() if count)
    note = f"{quoted(name)} was taken for a counter, so the series is its increase at each step"
    note += f", through {met}." if met else "."
    if wrapped.any() and np.nanmax(changes) > 0.9 * size:
        note += (
            " Some increases nearly fill it, and any that overfilled it read far too low: poll "
            "more often, or export a 64-bit counter."
        )
    changes = np.where(restarts, np.nan, changes)
    if len(known := np.flatnonzero(np.isfinite(changes))) < 2:
        raise InputError(f"{quoted(name)} hardly ever rises, so it cannot be read as a counter.")
    clock = series.clock.later(1 + int(known[0]))
    return Series(changes[known[0] : known[-1] + 1], clock, (*series.notes, note), True)


def _resampled(series: Series, every: str, how: str, max_steps: int) -> Series:
    if every not in series.clock.longer_steps:
        raise InputError(
            f"Resampling by the {every} needs dates less than that far apart, and the step here is "
            f"{series.clock.interval}. Choose a longer step, or none."
        )
    # Empty steps on both sides show whether the first and the last period are whole.
    n = len(series.values)
    spare = min(n, math.ceil(series.clock.steps_in(every)) + 2)
    padded = np.pad(series.values, spare, constant_values=np.nan)
    index = series.clock.index(np.arange(-spare, n + spare))
    periods = pd.Series(padded, index).resample(RESAMPLINGS[every], closed="left", label="left")
    measured = periods.count()
    enough = measured >= np.maximum(periods.size() * (1 if how == "sum" else 0.5), 1)
    summaries = periods.agg(how)[enough]
    if len(summaries) < 2:
        raise InputError(f"Fewer than two {every}s have enough values. Choose a shorter step.")
    notes = [f"Each step is the {SUMMARIES[how]} of one {every}."]
    if thin := int(((measured > 0) & ~enough).sum()):
        notes.append(f"Left out {counted(thin, every)} with too few values for that.")
    frame = pd.DataFrame({"time": summaries.index, "value": summaries.to_numpy()})
    longer = _gridded(frame, "value", "time", max_steps)
    return replace(
        series,
        values=longer.values,
        clock=longer.clock,
        notes=(*series.notes, *notes, *longer.notes),
    )
