"""Seasonal forecasts of five real series against statsmodels' MSTL, and the page under a drag."""

import os
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import gmean
from statsmodels.tsa.holtwinters import ExponentialSmoothing
from statsmodels.tsa.seasonal import MSTL

import regcore
from benchmarks.drag import drag_rates
from benchmarks.timing import Result, cpu_seconds
from regcore.base.validation import Array
from regcore.traffic.processes import cyclic_traffic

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


def measure() -> Iterator[Result]:
    if os.environ.get("REGLAB_DATA"):
        yield from against_mstl()
    else:
        yield Result(
            "Seasonal forecasts against MSTL", np.nan, "", None, "not run: set REGLAB_DATA"
        )
    year = np.repeat(cyclic_traffic(2, 8760, 0), 12) + np.random.default_rng(0).poisson(50, 105_120)
    seconds = cpu_seconds(lambda: regcore.forecast(year, 2016), 3)
    yield Result("forecast: a week ahead from a year of five-minute values", seconds, " s")
    sliders = ["Bursts a week", "Horizon (days)", "Share used for training"]
    yield from drag_rates("traffic_boosting?data=cycles", sliders, target=8)


def against_mstl() -> Iterator[Result]:
    """From the start of each of the last five days, or years. We get the bare values.

    On each series MSTL counts with whichever kind of trend turns out best there.
    """
    ratios, held = [], []
    for name, case in CASES.items():
        values = values_of(case)
        origins = len(values) - case.horizon * np.arange(N_ORIGINS, 0, -1)
        actual = values[origins[0] :]
        ours = pd.concat([regcore.forecast(values[:origin], case.horizon) for origin in origins])
        theirs = pd.concat([pd.DataFrame(mstl_forecasts(values[:o], case)) for o in origins])
        errors = theirs.sub(actual, axis=0).abs().mean()
        error = (ours["forecast"] - actual).abs().mean()
        ratios.append(error / errors.min())
        held.append(100 * ((ours["low"] <= actual) & (actual <= ours["high"])).mean())
        detail = (
            f"{error:.4g} against {errors.min():.4g}, with {errors.idxmin()} trend; "
            f"the 90% intervals held {held[-1]:.0f}%"
        )
        yield Result(f"forecast: MAE ÷ MSTL's, {name}", ratios[-1], "×", 1.15, detail, True)
    yield Result("forecast: MAE ÷ MSTL's, geometric mean", gmean(ratios), "×", 0.9, "", True)
    for target, is_ceiling in ((85, False), (95, True)):
        what, detail = "forecast: coverage of 90% intervals", "each series counts alike"
        yield Result(what, float(np.mean(held)), "%", target, detail, is_ceiling)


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
