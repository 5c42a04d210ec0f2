"""Finding the cycles of a series from its values. Timestamps only suggest where to look."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import fft, special
from scipy.ndimage import binary_opening, median_filter, uniform_filter1d
from scipy.signal import find_peaks

from regcore.base.validation import Array

MAX_CYCLES = 2
# A length that the values themselves put forward is the best of many, so it needs more evidence.
_CHANCE_IF_SUGGESTED, _CHANCE_IF_FOUND = 1e-2, 1e-5
_CHANCE_TO_ADD, _CHANCE_TO_DROP, _FEWEST_TURNS = 0.03, 0.1, 6  # for `_chance_of_echo`
_LEAST_SHARE = 0.005  # of the variance
_OUTAGE = 12  # zeros in a row
_SEARCHES, _CANDIDATES, _HARMONICS = 3, 4, 4


@dataclass(frozen=True)
class _Fold:
    """What is gained by averaging the values that lie a whole number of `period`s apart."""

    period: int
    strength: float  # the variance explained, less what chance would explain
    pattern: Array  # those averages, along the series
    rest: Array  # what is left of the departures from the moving mean; NaN in gaps


def find_cycles(values: Array, hints: Sequence[int] = ()) -> tuple[int, ...]:
    """The lengths of at most two cycles, in steps, the shorter first. Each must be seen twice."""
    periods = _searched(values, hints)
    if len(periods) == 1:
        # A link that was down reads zero, which says nothing of its week.
        outages = binary_opening(values == 0, np.ones(min(periods[0], _OUTAGE)))
        if 0 < outages.mean() < 0.2:
            again = _searched(np.where(outages, np.nan, values), hints)
            return again if again[:1] == periods else periods
    return periods


def _searched(values: Array, hints: Sequence[int]) -> tuple[int, ...]:
    left = _standardised(values)
    found: dict[int, float] = {}  # each length, and its strength
    for _ in range(_SEARCHES):
        shorter = max(found, default=1)
        if np.nanstd(left) < 1e-6 or not (fold := _next_cycle(left, shorter, hints)):
            break
        left = left - fold.pattern
        if (period := _repeat_within(fold)) >= 1.5 * shorter:
            found = {p: size for p, size in found.items() if not _is_harmonic(p, period)}
            found[period] = fold.strength
    periods, strengths = list(found), list(found.values())
    faint_first = len(found) > MAX_CYCLES and strengths[0] < strengths[1] / 4
    return _with_longer_checked(values, tuple(periods[faint_first:][:MAX_CYCLES]), hints)


def autocorrelation(values: Array) -> Array:
    """At every lag, with gaps counted as the mean."""
    centred = np.nan_to_num(values - np.nanmean(values))
    size = fft.next_fast_len(2 * len(values))
    sums = fft.irfft(np.abs(fft.rfft(centred, size)) ** 2, size)[: len(values)]
    return sums / (sums[0] or 1.0)


def without_trend(values: Array) -> Array:
    """Less the least-squares line."""
    places, known = np.arange(len(values)), np.isfinite(values)
    return values - np.polyval(np.polyfit(places[known], values[known], 1), places)


def _with_longer_checked(
    values: Array, periods: tuple[int, ...], hints: Sequence[int]
) -> tuple[int, ...]:
    """To the F-test, one outage can hide a week, and one jump in level can pass for a cycle."""
    if not periods:
        return periods
    shorter, *longer = periods
    suggested = [p for p in hints or [7 * shorter] if p > shorter and p % shorter == 0]
    for period in longer:
        if period in suggested or not _chance_of_echo(values, period, shorter) > _CHANCE_TO_DROP:
            return periods
    for period in suggested:
        if 2 * period <= len(values) and _chance_of_echo(values, period, shorter) < _CHANCE_TO_ADD:
            return shorter, period
    return (shorter,)


def _chance_of_echo(values: Array, period: int, shorter: int) -> float:
    """A t-test of whether a week ago is a better guess than six or eight days ago; NaN if too few.

    Each value's vote is bounded, so that a few wild days cannot decide.
    """
    places = np.arange(period + shorter, len(values))
    lags = np.array([[period], [period - shorter], [period + shorter]])
    misses = np.abs(values[places] - values[places - lags])
    known = np.isfinite(misses).all(axis=0)
    own, others = misses[0, known], misses[1:, known]
    votes = ((others - own) / np.where(others + own > 0, others + own, 1)).sum(axis=0)
    turns = places[known] // shorter
    sums = np.bincount(turns, votes)[np.unique(turns)]
    if len(sums) < _FEWEST_TURNS or not sums.std():
        return np.nan
    t = np.sqrt(len(sums)) * sums.mean() / sums.std(ddof=1)
    return float(special.stdtr(len(sums) - 1, -t))


def _standardised(values: Array) -> Array:
    """Without its trend, and with bursts cut down, as a few would outweigh any cycle."""
    level = without_trend(values)
    low, high = np.nanquantile(level, [0.05, 0.95])
    if np.nanstd(level) <= 1e-9 * np.nanmax(np.abs(values)):
        return np.zeros(len(values))
    reach = (high - low) / 4
    level = np.clip(level, low - reach, high + reach) if reach > 0.01 * np.nanstd(level) else level
    return level / np.nanstd(level)


def _next_cycle(left: Array, shorter: int, hints: Sequence[int]) -> _Fold | None:
    allowed = range(max(2, round(1.5 * shorter)), len(left) // 2 + 1)
    multiples = [k * shorter for k in range(2, 8)] if shorter > 1 else []
    folds: dict[int, _Fold] = {}

    def strength(period: int) -> float:
        if period not in folds:
            folds[period] = _fold(left, period)
        return folds[period].strength

    def sharpened(period: int) -> int:
        """Climb to the best length nearby, but take a round one that is about as good."""
        stride = max(1, period // 100)
        while stride:
            near = [p for p in (period, period - stride, period + stride) if p in allowed]
            best = max(near, key=strength)
            period, stride = best, stride // 2 if best == period else stride
        whole = [*hints, round(period / shorter) * shorter]
        near = [p for p in whole if p in allowed and abs(p - period) <= 1 + 0.05 * period]
        # The fewer the turns, the more a neighbour can gain by luck.
        luck = (0.05 + 0.5 * period / len(left)) * np.nanvar(folds[period].rest)
        enough = 0.95 * strength(period) - luck
        return next((p for p in near if strength(p) >= enough), period)

    proposed = {p for p in (*hints, *multiples, *_peaks(left, allowed)) if p in allowed}
    best = max(map(strength, proposed), default=0.0)
    promising = [p for p in proposed if strength(p) >= max(0.05 * best, _LEAST_SHARE)]
    suggested = {*hints, 7 * shorter} if shorter > 1 else set(hints)
    real = [
        folds[period]
        for period in sorted(set(map(sharpened, promising)))
        if _chance(folds[period])
        < (_CHANCE_IF_SUGGESTED if period in suggested else _CHANCE_IF_FOUND)
    ]
    # Any multiple of a cycle explains as much as the cycle does, so the shortest is taken.
    for fold in real:
        longer = [other for other in real if 1 < other.period / fold.period <= _HARMONICS]
        if not any(
            fold.strength < 0.4 * other.strength
            or (other.period in suggested and _is_harmonic(fold.period, other.period))
            for other in longer
        ):
            return fold
    return None


def _is_harmonic(period: int, longer: int) -> bool:
    """Two rush hours make half a day look like a cycle, but the day contains it."""
    return longer % period == 0 and longer <= _HARMONICS * period


def _repeat_within(fold: _Fold) -> int:
    """A cycle of 23.5 steps folds best at 47, where its pattern comes twice."""
    once = fold.pattern[: fold.period] - fold.pattern[: fold.period].mean()
    parts = (round(fold.period / k) for k in range(_HARMONICS, 1, -1))
    alike = (p for p in parts if p > 1 and once @ np.roll(once, p) > 0.85 * once @ once)
    return next(alike, fold.period)


def _peaks(left: Array, allowed: range) -> list[int]:
    """The lags at which the autocorrelation stands out most, and the periodogram's sharpest."""
    lags, shape = find_peaks(autocorrelation(left)[: allowed.stop + 1], prominence=0.0)
    usable = lags >= allowed.start
    by_lag = lags[usable][np.argsort(-shape["prominences"][usable])[:_CANDIDATES]]
    power = np.abs(fft.rfft(np.nan_to_num(left - np.nanmean(left)))) ** 2
    excess = power - 10 * median_filter(power, 15, mode="mirror")
    turns = [k for k in np.argsort(-excess)[:_CANDIDATES] if k > 1 and excess[k] > 0]
    return [*by_lag.tolist(), *(round(len(left) / k) for k in turns)]


def _fold(values: Array, period: int) -> _Fold:
    known = np.isfinite(values)
    # The mean of one period round each value, or of the first or last whole period at the ends.
    total, count = (uniform_filter1d(v, period) for v in (np.nan_to_num(values), 1.0 * known))
    centres = np.clip(np.arange(len(values)), period // 2, len(values) - 1 - (period - 1) // 2)
    departures = values - (total / np.maximum(count, 1e-9))[centres]
    phases = np.arange(len(values)) % period
    counts = np.bincount(phases[known], minlength=period)
    pattern = (np.bincount(phases[known], departures[known], period) / np.maximum(counts, 1))[
        phases
    ]
    rest, n, used = departures - pattern, counts.sum(), np.count_nonzero(counts)
    noise = np.sum(rest[known] ** 2) / (n - used) if n > used else np.inf
    return _Fold(period, float(np.var(departures[known]) - noise), pattern, rest)


def _chance(fold: _Fold) -> float:
    """An F-test of the pattern, in which related neighbours count as fewer values."""
    known, period = np.isfinite(fold.rest), fold.period
    between, within = period - 1, known.sum() - period
    noise = np.sum(fold.rest[known] ** 2) / max(within, 1)
    if within < 2 or fold.strength < _LEAST_SHARE:
        return 1.0
    if noise < 1e-12:
        return 0.0
    # Satterthwaite's degrees of freedom, less the part that sampling error adds to each square.
    squares = autocorrelation(fold.rest)[1 : period // 2 + 1] ** 2
    related = max(1.0, (1 + 2 * squares.sum()) / (1 + period / known.sum()))
    ratio = known.sum() * np.var(fold.pattern[known]) / between / noise
    return float(special.fdtrc(max(between / related, 1), max(within / related, 1), ratio))
