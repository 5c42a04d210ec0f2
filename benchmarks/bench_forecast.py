"""Seasonal forecasts of five real series against statsmodels' MSTL, and the page under a drag."""

import os
import warnings
from pathlib import Path
from typing import NamedTuple

import numpy as np
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from statsmodels.tsa.seasonal import MSTL

import regcore
from regcore.base.validation import Array

N_ORIGINS = 5


class Case(NamedTuple):
    file: str
    periods: tuple[int, ...]  # the true ones, which only MSTL is told
    horizon: int  # a day, or a year


CASES = {
    "backbone": Case("uk_backbone_hourly.csv", (24, 168), 24),
    "taxi": Case("nyc_taxi.csv", (48, 336), 48),
    "tweets": Case("tweets_5min.csv", (288, 2016), 288),
    "pedestrians": Case("pedestrians_hourly.csv", (24, 168), 24),
    "retail": Case("retail_monthly.csv", (12,), 12),
}


def values_of(case: Case) -> Array:
    frame = regcore.read_table(Path(os.environ["REGLAB_DATA"], "traffic", case.file)).frame
    return frame.iloc[:, 1].dropna().to_numpy(float)


def mstl_forecasts(past: Array, case: Case) -> dict[str, Array]:
    """Each cycle repeats, and what is left is smoothed exponentially, with each kind of trend."""
    # As in R's stl, the long smoothers are evaluated at every few points and interpolated.
    jump = max(1, min(case.periods) // 10)
    parts = MSTL(past, periods=case.periods, stl_kwargs={"trend_jump": jump, "low_pass_jump": jump})
    seasonal = parts.fit().seasonal.reshape(len(past), -1)
    repeated = sum(
        np.resize(cycle[-period:], case.horizon)
        for cycle, period in zip(seasonal.T, case.periods, strict=False)
    )
    scale, found = past.std(), {}
    adjusted = (past - seasonal.sum(axis=1)) / scale
    for name, trend in (("no", None), ("a damped", "add"), ("a linear", "add")):
        model = ExponentialSmoothing(adjusted, trend=trend, damped_trend=name == "a damped")
        with warnings.catch_warnings(action="ignore"):
            found[name] = repeated + scale * model.fit().forecast(case.horizon)
    return found
