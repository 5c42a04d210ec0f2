"""Testing the seasonal forecaster from rolling origins, beside the forecasts that it must beat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.clock import Clock
from regcore.data.scores import Gap, rms
from regcore.traffic.seasonal.blend import AR, LAST, NAIVES, Blend
from regcore.traffic.seasonal.inputs import Pairs
from regcore.traffic.seasonal.wall_clock import wall_pairs, wall_values

BLEND = "seasonal"
_PAIRS, _FEWEST_ORIGINS, _STRETCHES, _MOST_BANDS = 3000, 12, 10, 48


@dataclass(frozen=True)
class Rolling:
    """Forecasts of the test part, origin by origin. `actual` is NaN in a gap."""

    blend: Blend
    pairs: Pairs
    actual: Array
    forecasts: dict[str, Array]  # by the blend and by each of its members

    @property
    def baselines(self) -> list[str]:
        return [key for key in (*NAIVES, LAST, AR) if key in self.forecasts]

    @property
    def best_baseline(self) -> str:
        return min(self.baselines, key=self.mae)

    @property
    def naive(self) -> str:
        """The better seasonal naive forecast; without a cycle, the last value."""
        return min((key for key in NAIVES if key in self.forecasts), key=self.mae, default=LAST)

    @cached_property
    def scored(self) -> Array:
        return np.isfinite(self.actual)

    @property
    def rounding(self) -> float:
        """An error too small to tell from none."""
        return float(1e-5 * np.nanmax(np.abs(self.actual)))

    def misses(self, who: str) -> Array:
        return np.abs(self.actual - self.forecasts[who])[self.scored]

    def mae(self, who: str) -> float:
        return float(self.misses(who).mean())

    def rmse(self, who: str) -> float:
        return float(rms(self.misses(who)))

    def gap(self, rival: str) -> Gap:
        """By how much the blend's MAE exceeds a rival's, judged by ten stretches of time."""
        targets = self.pairs.target[self.scored]
        stretches = (targets - targets.min()) * _STRETCHES // (np.ptp(targets) + 1)
        counts = np.bincount(stretches)
        # Sums, not means, as the stretches at the ends are forecast from fewer origins.
        ours, theirs = (
            np.bincount(stretches, self.misses(who))[counts > 0] / counts[counts > 0].mean()
            for who in (BLEND, rival)
        )
        return Gap.between(ours, theirs)

    def by_horizon(self, each: Array) -> Array:
        """The mean of a value for each scored forecast, in a few dozen bands of steps ahead."""
        steps = self.pairs.step[self.scored]
        bands = (steps - 1) // -(-steps.max() // _MOST_BANDS)
        counts = np.bincount(bands)
        return np.bincount(bands, each)[counts > 0] / counts[counts > 0]

    def interval(self, level: float) -> tuple[Array, Array]:
        return self.blend.interval(self.forecasts[BLEND], self.pairs.step, level)

    def outside(self, level: float) -> Array:
        """Which forecasts' intervals missed."""
        low, high = self.interval(level)
        return (self.actual < low) | (self.actual > high)


def roll(
    values: Array,
    clock: Clock,
    n_training: int,
    periods: tuple[int, ...],
    horizon: int,
    report: Callable[[float], None] = lambda done: None,
) -> Rolling:
    """Fit to the first `n_training` values. Each origin then sees the values up to itself."""
    n_tested = len(values) - n_training
    if not np.isfinite(values[n_training:]).any():
        raise InputError("No value is left to test on. Lower the share used for training.")
    blend = Blend(wall_values(values[:n_training], clock), periods, horizon, report)
    steps = np.arange(1, min(horizon, n_tested) + 1)
    room = n_tested - min(horizon, (n_tested + 1) // 2)
    # Enough origins for every test value to be forecast.
    count = max(_PAIRS // len(steps), _FEWEST_ORIGINS, room // len(steps) + 2)
    origins = n_training - 1 + np.unique(np.linspace(0, room, min(count, room + 1)).round())
    pairs = Pairs(np.repeat(origins.astype(int), len(steps)), np.tile(steps, len(origins)))
    pairs = pairs.where(pairs.target < len(values))
    blended, members = blend.predict(wall_values(values, clock), wall_pairs(pairs, clock))
    return Rolling(blend, pairs, values[pairs.target], {BLEND: blended} | members)
