"""What is known at an origin about a later step: the simple forecasts, and the booster's inputs.

Every array here holds, at each place, only what was measured up to that place.
"""

from dataclasses import dataclass

import numpy as np
from scipy.signal import lfilter

from regcore.base.validation import Array
from regcore.data.windows import carried_forward

_CYCLES_IN_PROFILE = (7, 5)  # of the shorter cycle and of the longer
_KNOTS = 4


@dataclass(frozen=True)
class Pairs:
    """Forecasts to make: the place of the last value known, and how many steps ahead."""

    origin: Array
    step: Array

    @property
    def target(self) -> Array:
        return self.origin + self.step

    def where(self, chosen: Array) -> "Pairs":
        return Pairs(self.origin[chosen], self.step[chosen])

    def same_phase(self, period: int, margin: int = 0) -> Array:
        """The latest place a whole number of periods before the target that is known, with
        `margin` more after it. It is negative if there is none.
        """
        return self.target + (-(self.step + margin) // period) * period


@dataclass(frozen=True)
class Scale:
    """A Box-Cox scale, on which the errors at peaks and in troughs are of a like size."""

    power: float  # 1, 1/2 or 0
    unit: float
    shift: float = 0.0

    def to(self, values: Array) -> Array:
        sizes = values / self.unit
        if self.power == 1:
            return sizes
        sizes = np.maximum(sizes, 0) + self.shift
        return 2 * np.sqrt(sizes) if self.power else np.log(sizes)

    def back(self, scaled: Array) -> Array:
        if self.power == 1:
            return scaled * self.unit
        sizes = np.maximum(scaled / 2, 0) ** 2 if self.power else np.exp(np.minimum(scaled, 50))
        return (sizes - self.shift) * self.unit

    @classmethod
    def suiting(cls, values: Array, period: int) -> "Scale":
        """The one on which changes from cycle to cycle are likeliest as Laplace errors."""
        unit = float(np.nanmean(np.abs(values))) or 1.0
        if np.nanmin(values) < 0 or np.mean(values == 0) > 0.5:
            return cls(1, unit)

        def cost(scale: Scale) -> float:
            scaled = scale.to(values)
            changes = scaled[period:] - scaled[:-period]
            if not (known := np.isfinite(changes)).any():
                return 0.0
            spread = np.mean(np.abs(changes[known] - np.median(changes[known])))
            stretch = np.log(values[period:][known] / unit + scale.shift).mean()
            return np.log(spread + 1e-12) + (1 - scale.power) * stretch

        return min((cls(power, unit, 0.05) for power in (1, 0.5, 0)), key=cost)


def cycle_filled(values: Array, period: int) -> Array:
    """Each gap takes the value of a cycle before, or else the last one."""
    if np.isfinite(values).all():
        return values
    places = _by_cycle(np.where(np.isfinite(values), np.arange(len(values)), -1), period, -1)
    source = np.maximum.accumulate(places).ravel()[: len(values)]
    return np.where(source < 0, carried_forward(values), values[source])


class Inputs:
    """The seasonal lags, profiles and recent levels of one series, on its scale."""

    def __init__(self, scaled: Array, periods: tuple[int, ...], reach: int) -> None:
        self.periods, self.reach = periods or (1,), reach
        short, long = self.periods[0], self.periods[-1]
        self.values = values = cycle_filled(scaled, short)
        sizes = _CYCLES_IN_PROFILE if len(self.periods) > 1 else _CYCLES_IN_PROFILE[1:]
        self._medians = [_median(values, *both) for both in zip(self.periods, sizes, strict=True)]
        self._means = [
            lfilter([2 / (1 + size)], [1, 2 / (1 + size) - 1], cycles - cycles[0], axis=0)
            + cycles[0]
            for size, cycles in zip(
                sizes, (_by_cycle(values, p) for p in self.periods), strict=True
            )
        ]
        self._blur = sorted({short // 48, short // 12} - {0})
        everywhere = Pairs(np.arange(len(values)) - 1, np.ones(len(values), int))
        memories = sorted({1, 3, max(short // 4, 3), max(short, 8), max(long, 24)})
        # How far the values have lately run above each profile, remembered for several spans.
        self._levels = [
            [_smoothed(departures, span) for span in memories]
            for departures in (values - self._profile(k, everywhere) for k in self._each)
        ]
        self._memories = np.array(memories)
        self._sums = np.cumsum(values)

    @property
    def _each(self) -> range:
        return range(len(self.periods))

    def profile(self, pairs: Pairs) -> Array:
        """The median of the last few cycles, moved towards the recent level."""
        level = self._levels[-1][-2][pairs.origin] * np.exp(-pairs.step / self._memories[-1] / 2)
        return self._profile(len(self.periods) - 1, pairs, self.periods[0] // 48) + level

    def columns(self, pairs: Pairs, base: Array) -> Array:
        """One row for each pair. No column changes if a constant is added to the series."""
        shapes = []
        for k, period in enumerate(self.periods):
            for table in (self.values, self._medians[k], self._means[k].ravel()):
                for blur in (0, *self._blur):
                    shapes.append(self._lagged(table, period, pairs, base, blur) - base)
        recent = [level[pairs.origin] for levels in self._levels for level in levels]
        if self.periods == (1,):
            recent += [self.values[np.maximum(pairs.origin - lag, 0)] - base for lag in range(1, 7)]
        recent.append(self.values[pairs.origin] - base)
        # The recent level matters less and less, so it has a weight at each of a few horizons.
        knots = min(_KNOTS, self.reach)
        along = np.log(np.minimum(pairs.step, self.reach)) / np.log(max(self.reach, 2))
        hats = np.maximum(1 - np.abs(along * (knots - 1) - np.arange(knots)[:, None]), 0)
        fading = (np.array(recent)[:, None] * hats).reshape(-1, len(base))
        turns = [2 * np.pi * pairs.target / period for period in self.periods if period > 1]
        calendar = [wave(turn) for turn in turns for wave in (np.sin, np.cos)]
        return np.vstack([shapes, fading, *calendar, *self._trend(pairs)]).T

    def _trend(self, pairs: Pairs) -> list[Array]:
        """The whole past's slope, and the distance at which the profile lags behind the target."""
        long = self.periods[-1]
        span = np.minimum(long, pairs.origin + 1)
        earlier = np.where(pairs.origin >= span, self._sums[pairs.origin - span], 0)
        rise = (self._sums[pairs.origin] - earlier - self._sums[span - 1]) / span
        slope = rise / np.maximum(pairs.origin + 1 - span, 1)
        behind = pairs.target - pairs.same_phase(long)
        return [slope * behind, slope * pairs.step, behind / long, pairs.step / long]

    def _profile(self, k: int, pairs: Pairs, blur: int = 0) -> Array:
        """Until a cycle has been seen, the shorter one stands in for it, or the last value."""
        fallback = self._profile(0, pairs, blur) if k else self.values[np.maximum(pairs.origin, 0)]
        return self._lagged(self._medians[k], self.periods[k], pairs, fallback, blur)

    @staticmethod
    def _lagged(table: Array, period: int, pairs: Pairs, fallback: Array, blur: int) -> Array:
        """`table` at the target's phase, averaged with `blur` neighbours on each side."""
        places = pairs.same_phase(period, blur)
        if blur:
            sums = np.r_[0, np.cumsum(table - table[0])]
            first, last = np.maximum(places - blur, 0), np.maximum(places + blur, 0) + 1
            return np.where(
                places < 0, fallback, table[0] + (sums[last] - sums[first]) / (last - first)
            )
        return np.where(places < 0, fallback, table[np.maximum(places, 0)])


def _by_cycle(values: Array, period: int, padding: float = 0) -> Array:
    return np.pad(values, (0, -len(values) % period), constant_values=padding).reshape(-1, period)


def _median(values: Array, period: int, n_cycles: int) -> Array:
    """Of each value and those up to `n_cycles` - 1 periods before it."""
    places = np.arange(len(values))
    earlier = places[:, None] - period * np.arange(n_cycles)
    ordered = np.sort(np.where(earlier < 0, np.inf, values[np.maximum(earlier, 0)]), axis=1)
    count = np.minimum(places // period + 1, n_cycles)
    return (ordered[places, (count - 1) // 2] + ordered[places, count // 2]) / 2


def _smoothed(values: Array, span: int) -> Array:
    weight = 2 / (1 + span)
    return lfilter([weight], [1, weight - 1], values)
