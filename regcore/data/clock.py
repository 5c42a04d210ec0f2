"""The evenly spaced times of a series, and finding them from a column of times."""

import calendar
from dataclasses import dataclass, replace
from datetime import tzinfo

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regcore.base.validation import Array
from regcore.tables.table import counted, listed

_MICROSECONDS = {"day": 86_400e6, "hour": 3_600e6, "minute": 60e6, "second": 1e6}
_DAY = _MICROSECONDS["day"]
_SPANS = {"hour": _DAY / 24, "day": _DAY, "week": 7 * _DAY, "month": 30.4375 * _DAY}
_SPANS["year"] = 12 * _SPANS["month"]
_FIRST_MONDAY = 4 * _DAY


@dataclass(frozen=True)
class Clock:
    """Evenly spaced times. `unit` is "us" or "M" for dates, and empty for plain numbers.

    If only some steps of each week count, `open` lists them, from `start` on a Monday, and the
    series begins `skipped` of those later. With a `zone`, `start` is in UTC.
    """

    start: float = 1.0
    step: float = 1.0
    unit: str = ""
    zone: tzinfo | None = None
    open: tuple[int, ...] = ()
    skipped: int = 0

    def at(self, positions: ArrayLike) -> Array:
        """The local times of these places in the series, which may lie past its end."""
        steps = np.asarray(positions)
        if self.open:
            weeks, place = np.divmod(steps + self.skipped, len(self.open))
            steps = weeks * round(_SPANS["week"] / self.step) + place % 1
            steps = steps + np.take(self.open, place.astype(int))
        ticks = self.start + self.step * steps
        if not self.unit:
            return ticks
        times = ticks.round().astype(np.int64).astype(f"M8[{self.unit}]").astype("M8[us]")
        return self._zoned(times).tz_localize(None).to_numpy() if self.zone else times

    def index(self, positions: ArrayLike) -> pd.Index:
        """Those times for a table: dates with their zone, or else numbers, whole if they can be."""
        times = replace(self, zone=None).at(positions)
        if not self.unit and np.all((times % 1 == 0) & (np.abs(times) < 2**53)):
            times = times.astype(np.int64)
        return self._zoned(times) if self.zone else pd.Index(times)

    def written(self, positions: ArrayLike) -> list[str]:
        """Those times as text, no finer than they need be."""
        times = self.at(positions)
        if not self.unit:
            return [f"{time:.12g}" for time in times]
        return pd.DatetimeIndex(times).astype(str).tolist()

    def later(self, steps: int) -> "Clock":
        if self.open:
            return replace(self, skipped=self.skipped + steps)
        return replace(self, start=self.start + steps * self.step)

    def steps_in(self, span: str) -> float:
        """How many steps make an "hour", "day", "week", "month" or "year"; 0 without dates."""
        if self.unit != "us":
            return _SPANS[span] / _SPANS["month"] / self.step if self.unit else 0.0
        if not self.open or span == "hour":
            return _SPANS[span] / self.step
        weeks = 1 / len(self._weekdays) if span == "day" else _SPANS[span] / _SPANS["week"]
        return len(self.open) * weeks

    @property
    def longer_steps(self) -> list[str]:
        return [span for span in ("hour", "day", "week", "month") if self.steps_in(span) > 1.5]

    @property
    def cycles(self) -> dict[int, str]:
        """The lengths in steps that the calendar suggests, and their names."""
        lengths = {span: round(self.steps_in(span)) for span in ("day", "week", "year")}
        if self.unit == "us" and self.step <= _DAY:  # a year of whole weeks keeps its weekdays
            lengths["year"] = 52 * lengths["week"]
        return {length: span for span, length in lengths.items() if length > 1}

    @property
    def interval(self) -> str:
        """The step in words."""
        if self.unit != "us":
            return counted(round(self.step), "month") if self.unit else f"{self.step:.6g}"
        name = next((name for name, size in _MICROSECONDS.items() if self.step >= size), "second")
        count = self.step / _MICROSECONDS[name]
        return f"{count:.6g} {name}{'s' * (count != 1)}"

    @property
    def closed(self) -> str:
        """The times that are not `open`, in words."""
        days = [calendar.day_name[day] for day in range(7) if day not in self._weekdays]
        parts = [f"on a {listed(days).replace(', ', ' or ')}"] if days else []
        if len(self.open) < len(self._weekdays) * round(_DAY / self.step):
            parts.append("at some times of the day")
        return " or ".join(parts)

    @property
    def _weekdays(self) -> set[int]:
        return set((np.array(self.open) // round(_DAY / self.step)).tolist())

    def _zoned(self, times: Array) -> pd.DatetimeIndex:
        return pd.DatetimeIndex(times, tz="UTC").tz_convert(self.zone)


def on_a_clock(times: pd.Series) -> tuple[Clock, Array]:
    """The clock that these times keep, and each one's place on it. Two of them must differ."""
    ticks, unit, zone = _ticks(times)
    distinct = np.unique(ticks)
    clock = Clock(*_start_and_step(distinct, unit), unit, zone)
    places = (ticks - clock.start) / clock.step
    if unit == "us" and _DAY % clock.step == 0 and clock.step >= _MICROSECONDS["minute"]:
        return _without_closed_times(clock, places)
    return clock, places


def _ticks(times: pd.Series) -> tuple[Array, str, tzinfo | None]:
    """Times as numbers, their unit and their zone. Months differ in length, so they are counted."""
    if times.dtype.kind != "M":
        return times.to_numpy(float), "", None
    local = times.dt.tz_localize(None).to_numpy("M8[us]")
    known = pd.DatetimeIndex(np.unique(local))
    apart = np.diff(known.to_numpy())
    if (apart >= np.timedelta64(26, "D")).all() and known.day.max() - known.day.min() <= 4:
        return local.astype("M8[M]").astype(np.int64).astype(float), "M", None
    # Days follow the wall clock. Shorter steps run evenly through a change to summer time.
    zone = times.dt.tz if (apart < np.timedelta64(23, "h")).any() else None
    dates = times.dt.tz_convert(None).to_numpy("M8[us]") if zone else local
    return dates.astype(np.int64).astype(float), "us", zone


def _start_and_step(ticks: Array, unit: str) -> tuple[float, float]:
    """The grid of sorted, distinct times."""
    distances = np.diff(ticks)
    # A low quantile, because gaps only ever lengthen a distance.
    step = float(np.quantile(distances, 0.25, method="lower"))
    exact = np.abs(distances / step - np.round(distances / step)) < 1e-9
    if unit == "M" or np.mean(exact) > 0.8:
        return ticks[0], step
    # Rounded or jittered times: a step that is slightly off would drift into false gaps.
    step = float(distances[np.round(distances / step) == 1].mean())
    step = float(np.ptp(ticks) / np.round(distances / step).sum())
    sizes = [size for size in _MICROSECONDS.values() if unit and size < 1.02 * step]
    for neat in (size * round(step / size) for size in sizes):
        late = (ticks - ticks[0] + neat / 2) % neat - neat / 2
        lag = np.median(late)
        if abs(neat / step - 1) < 0.02 and np.mean(np.abs(late - lag) < neat / 4) > 0.9:
            on_the_dot = neat * round((ticks[0] + lag) / neat)
            is_near = abs(on_the_dot - ticks[0] - lag) < neat / 10
            return on_the_dot if is_near else ticks[0] + lag, neat
    return ticks[0], step


def _without_closed_times(clock: Clock, places: Array) -> tuple[Clock, Array]:
    """Leave out the weekdays and the times of day that come round again and again with no row."""
    per_day, steps = round(_DAY / clock.step), np.floor(places + 0.5).astype(np.int64)
    local = clock.at(np.array([0])).astype(np.int64)[0]
    since_monday = int((local - _FIRST_MONDAY) % _SPANS["week"] // clock.step)
    seen = np.unique(steps) + since_monday
    days, n_steps = np.arange(seen[0] // per_day, seen[-1] // per_day + 1), seen[-1] - seen[0] + 1
    if len(seen) > 0.9 * n_steps or len(days) < 4:
        return clock, places
    used, turns = np.isin(range(7), seen // per_day % 7), np.bincount(days % 7, minlength=7)
    weekdays = used | (turns < 2)
    if used[:5].all() and not used[5:].any() and turns[5:].all():  # one weekend is enough
        weekdays = used
    is_open = np.outer(weekdays, np.isin(range(per_day), seen % per_day)).ravel()
    weeks, slots = np.divmod(steps + since_monday, len(is_open))
    counted_steps = weeks * is_open.sum() + np.cumsum(is_open)[slots] - 1
    if is_open.all() or len(seen) < 0.8 * (np.ptp(counted_steps) + 1):
        return clock, places
    monday = clock.start - since_monday * clock.step
    open_steps = tuple(np.flatnonzero(is_open).tolist())
    return replace(clock, start=monday, open=open_steps), counted_steps + places - steps
