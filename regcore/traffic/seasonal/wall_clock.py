"""People keep their hours through a change to summer time, so cycles follow the wall clock."""

import numpy as np

from regcore.base.validation import Array
from regcore.data.clock import Clock
from regcore.traffic.seasonal.inputs import Pairs


def wall_places(clock: Clock, n_steps: int) -> Array:
    """Where each step lies by the wall clock, which skips an hour in spring and repeats one."""
    places = np.arange(n_steps)
    if not clock.zone or clock.open:
        return places
    local = clock.at(places).astype(np.int64)
    return places + np.trunc(np.round((local - local[0]) / clock.step - places, 3)).astype(int)


def wall_values(values: Array, clock: Clock) -> Array:
    """A skipped hour is a gap, and a repeated one keeps its first values."""
    latest = np.maximum.accumulate(wall_places(clock, len(values)))
    places, first = np.unique(latest, return_index=True)
    moved = np.full(places[-1] + 1, np.nan)
    moved[places] = values[first]
    return moved


def wall_pairs(pairs: Pairs, clock: Clock) -> Pairs:
    """The same forecasts, as places in `wall_values`."""
    places = wall_places(clock, int(pairs.target.max()) + 1)
    origins = np.maximum.accumulate(places)[pairs.origin]
    return Pairs(origins, np.maximum(places[pairs.target] - origins, 1))
