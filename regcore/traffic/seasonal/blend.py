"""The seasonal forecaster: a blend of the booster and the simple forecasts, with its intervals."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import isotonic_regression

from regcore.base.errors import InputError
from regcore.base.validation import Array
from regcore.data.windows import carried_forward, floor_of
from regcore.traffic.seasonal.inputs import Inputs, Pairs, Scale, cycle_filled
from regcore.traffic.seasonal.members import Autoregression, Committee

FEWEST_VALUES, N_FOLDS = 12, 4
BOOSTER, PROFILE, LAST, AR = "booster", "profile", "persistence", "ar"
NAIVES = "naive", "naive_long"  # by the shorter cycle and by the longer
_SHARES, _BANDS, _LONGEST_AR = 10, 8, 300
_RECENT_CYCLES, _RECENT_VALUES = 12, 2000
_EXAMPLES = 1500, 6000


class Blend:
    """Fitted to `training` alone, to look up to `horizon` steps ahead.

    The members forecast each of `N_FOLDS` stretches after a fit to the others. Those errors set
    the members' `weights`, and the intervals. `report` is told the share of the work done.
    """

    def __init__(
        self,
        training: Array,
        periods: tuple[int, ...],
        horizon: int,
        report: Callable[[float], None] = lambda done: None,
    ) -> None:
        check_length(training, periods)
        self.periods, self.floor = periods, floor_of(training)
        self.scale = Scale.suiting(training, periods[0] if periods else 1)
        pairs = _examples(training, periods, horizon)
        self.reach = int(pairs.step.max())  # the furthest step that could be tried
        X, members = self._simple(training, pairs)
        base, actual = self.scale.to(members[PROFILE]), self.scale.to(training[pairs.target])
        age = (len(training) - pairs.target) / (len(training) - pairs.target.min())
        importance = np.exp(-1.5 * age)
        filled = cycle_filled(training, periods[0] if periods else 1)
        order = max(1, min(max(periods[0] + 1 if periods else 0, 7), _LONGEST_AR, len(filled) // 6))
        measured = order + np.flatnonzero(np.isfinite(training[order:]))

        def fitted(rows: Array, places: Array) -> tuple[Committee, Autoregression]:
            n_targets = len(np.unique(pairs.target[rows]))
            committee = Committee.fit(X[rows], (actual - base)[rows], importance[rows], n_targets)
            return committee, Autoregression.fit(filled, places, order)

        members |= {BOOSTER: np.empty(len(base)), AR: np.empty(len(base))}
        for k, stretch in enumerate(np.array_split(np.unique(pairs.target), N_FOLDS)):
            held = (pairs.target >= stretch[0]) & (pairs.target <= stretch[-1])
            places = measured[(measured < stretch[0]) | (measured > stretch[-1])]
            committee, linear = fitted(~held, places)
            members[BOOSTER][held] = self.scale.back(base[held] + committee.predict(X[held]))
            members[AR][held] = linear.predict(filled, pairs.where(held))
            report((k + 1) / (N_FOLDS + 1))
        self.committee, self.autoregression = fitted(np.ones(len(base), bool), measured)

        members = {key: np.maximum(each, self.floor) for key, each in members.items()}
        misses = np.array(list(members.values())) - training[pairs.target]
        # A forecast is wanted for every step alike, but the near steps were drawn more often.
        counts = importance * _evenness(pairs.step, self.reach)
        counts /= counts.sum()
        self.weights = dict(zip(members, _shares(misses, counts).tolist(), strict=True))
        self.fold_errors = dict(zip(members, (np.abs(misses) @ counts).tolist(), strict=True))
        blended = self._blended(members)
        self.fold_error = float(np.abs(blended - training[pairs.target]) @ counts)
        self._calibrate(pairs, actual - self.scale.to(blended), counts)

    def predict(self, values: Array, pairs: Pairs) -> tuple[Array, dict[str, Array]]:
        """The blend and each member. None sees a value that lies after its pair's origin."""
        X, members = self._simple(values, pairs)
        boosted = self.scale.to(members[PROFILE]) + self.committee.predict(X)
        filled = cycle_filled(values, self.periods[0] if self.periods else 1)
        members[BOOSTER] = self.scale.back(boosted)
        members[AR] = self.autoregression.predict(filled, pairs)
        members = {key: np.maximum(each, self.floor) for key, each in members.items()}
        return self._blended(members), members

    def interval(self, forecasts: Array, steps: Array, level: float) -> tuple[Array, Array]:
        """The ends between which a share `level` of the values should fall."""
        # The next error is one more draw, which may lie beyond all those that were seen.
        tail = max((1 - level) / 2 - level / 2 / self._n_independent, 0)
        low, high = np.interp([tail, 1 - tail], self._ranks, self._errors)
        size = np.interp(np.log(steps), *self._growth) * np.sqrt(np.maximum(steps / self.reach, 1))
        centre = self.scale.to(forecasts)
        ends = self.scale.back(centre + low * size), self.scale.back(centre + high * size)
        return np.clip(ends[0], self.floor, forecasts), np.maximum(ends[1], forecasts)

    def _blended(self, members: dict[str, Array]) -> Array:
        return np.sum([weight * members[key] for key, weight in self.weights.items()], axis=0)

    def _simple(self, values: Array, pairs: Pairs) -> tuple[Array, dict[str, Array]]:
        """The booster's inputs, and the members that need no fit."""
        inputs = Inputs(self.scale.to(values), self.periods, self.reach)
        base = inputs.profile(pairs)
        members = {PROFILE: self.scale.back(base)} | simple_forecasts(values, self.periods, pairs)
        return inputs.columns(pairs, self.scale.to(members[PROFILE])), members

    def _calibrate(self, pairs: Pairs, errors: Array, counts: Array) -> None:
        """The errors' size at each horizon, which may only grow, and their shape at all."""
        along = np.log(pairs.step)
        bands = np.unique(np.floor(_BANDS * along / np.log(self.reach + 1)), return_inverse=True)[1]
        mass = np.bincount(bands, counts)
        sizes = np.bincount(bands, counts * np.abs(errors)) / mass
        growing = isotonic_regression(sizes, weights=np.bincount(bands)).x
        self._growth = np.bincount(bands, counts * along) / mass, growing + 1e-15
        relative = errors / np.interp(along, *self._growth)
        order = np.argsort(relative)
        self._errors, self._ranks = relative[order], np.cumsum(counts[order]) - counts[order] / 2
        self._n_independent = len(np.unique(pairs.target)) / np.sqrt(self.reach)


def simple_forecasts(values: Array, periods: tuple[int, ...], pairs: Pairs) -> dict[str, Array]:
    """The last value, and seasonal naive by each cycle. Until it has come round, a shorter does."""
    naive = carried_forward(values)[pairs.origin]
    found = {LAST: naive}
    for key, period in zip(NAIVES, periods, strict=False):
        places = pairs.same_phase(period)
        lagged = cycle_filled(values, period)[np.maximum(places, 0)]
        naive = found[key] = np.where(places < 0, naive, lagged)
    return found


def check_length(training: Array, periods: tuple[int, ...]) -> None:
    n_known, longest = int(np.isfinite(training).sum()), max(periods, default=0)
    if n_known < FEWEST_VALUES:
        raise InputError(
            f"A forecast needs {FEWEST_VALUES} values to learn from, and there are {n_known}. "
            "Use a longer series."
        )
    if np.isfinite(training[longest:]).sum() < FEWEST_VALUES // 2:
        raise InputError(
            f"The {len(training):,} steps to learn from hold too little beyond one cycle of "
            f"{longest:,}. Use a longer series, or a shorter cycle."
        )


def _examples(training: Array, periods: tuple[int, ...], horizon: int) -> Pairs:
    """Recent measured values as targets, each seen from several distances."""
    longest = max(periods, default=1)
    # A profile is poor until its cycle has come round, and better after a second turn.
    starts = 2 * longest, longest, min(periods, default=1), 1
    enough = max(FEWEST_VALUES // 2, int(np.isfinite(training).sum()) // 3)
    first = next(start for start in starts if np.isfinite(training[start:]).sum() >= enough)
    targets = first + np.flatnonzero(np.isfinite(training[first:]))
    targets = targets[-max(_RECENT_CYCLES * longest, _RECENT_VALUES) :]
    count = int(np.clip(3 * len(targets), *_EXAMPLES))
    targets = targets[np.arange(count) * len(targets) // count]
    # Golden-ratio steps spread the distances evenly, with no random numbers. Half are spread on a
    # log scale, as the first few steps differ most from one another.
    spread = np.arange(count) * 0.6180339887498949 % 1
    furthest = np.minimum(horizon, np.maximum(targets - first // 2, 1))
    steps = np.where(np.arange(count) % 2, 1 + spread * furthest, (furthest + 1) ** spread)
    steps = np.minimum(steps.astype(int), furthest)
    return Pairs(targets - steps, steps)


def _evenness(steps: Array, reach: int) -> Array:
    """Weights that undo the uneven spread of `_examples`."""
    return 1 / (1 / reach + np.log1p(1 / steps) / np.log1p(reach))


def _shares(misses: Array, counts: Array) -> Array:
    """Hand out equal shares, each to the member that then lowers the mean absolute error most."""
    shares, total = np.zeros(len(misses)), np.zeros(misses.shape[1])
    for _ in range(_SHARES):
        best = np.argmin(np.abs(total + misses) @ counts)
        shares[best] += 1
        total += misses[best]
    return shares / _SHARES
