"""Seasonal naive on the folds of a comparison, whose windows may not reach the cycle."""

import numpy as np

from regcore.base.validation import Array
from regcore.compare.study import Study
from regcore.data.scores import rms
from regcore.traffic.seasonal.blend import NAIVES, simple_forecasts
from regcore.traffic.seasonal.cycles import find_cycles
from regcore.traffic.seasonal.inputs import Pairs


def naive_errors(study: Study) -> dict[int, Array]:
    """For each cycle of the series, by its length, the RMS error on each fold."""
    design = study.design
    places = design.rows - design.rows[0]
    values = np.full(places[-1] + 1, np.nan)
    values[places] = design.y
    periods, horizon = find_cycles(values), design.arguments["horizon"]
    pairs = Pairs(np.maximum(places - horizon, 0), np.full(len(places), horizon))
    forecasts = simple_forecasts(values, periods, pairs)
    return {
        period: np.array([rms((design.y - forecasts[key])[test]) for _, test in study.folds])
        for key, period in zip(NAIVES, periods, strict=False)
    }
