"""The page's controls, top to bottom."""

from typing import Any

import pandas as pd
import streamlit as st

from pages import kit
from pages.methods.traffic_boosting.problem import STRETCH, Problem
from regcore.data.series import Series, guess_time, regular_series, time_columns
from regcore.tables import columns
from regcore.traffic import BoostedRegressor
from regcore.traffic.forecasts import Recipe
from regcore.traffic.processes import fractional_noise, logistic_map

SOURCES: list[kit.Generated | kit.Sample] = [
    kit.Generated(
        "noise",
        "Self-similar traffic",
        "Exact fractional Gaussian noise, the paper's model of traffic, in standard deviations "
        "from its mean. Its best forecast is known, and is linear; on one sample another can "
        "edge ahead by luck.",
    ),
    kit.Generated(
        "chaos",
        "A chaotic rule",
        "The logistic map x → 3.9 x (1 − x), measured with noise. It is not traffic: it shows "
        "what a nonlinear learner can do when there is something nonlinear to learn.",
    ),
    kit.Sample(
        "video_frames",
        "Video traffic",
        "The size of each frame, in sending order, of the first 30 seconds of Big Buck Bunny "
        "(© 2008 Blender Foundation, www.bigbuckbunny.org, CC BY 3.0).",
    ),
    kit.Sample(
        "sunspots",
        "Sunspots",
        "Yearly sunspot numbers, 1700 to 2008, from the US National Geophysical Data Center.",
    ),
    kit.Sample(
        "co2", "CO₂ at Mauna Loa", "Weekly means, 1958 to 2001, by Keeling and Whorf (2004)."
    ),
]
_LENGTH = 1000
_ROW_ORDER = ""
_LEARNERS = {"net": "Net", "linear": "Line", "steps": "Steps"}
_LAG_WEIGHTS = {
    "shared": "Shared by all lags",
    "autocorrelation": "Per lag, by autocorrelation",
    "kl": "Per lag, by KL divergence",
}


def choose_problem() -> Problem:
    """Draw the controls and return what they describe."""
    source = kit.data_source(
        SOURCES, wanted="It needs a column of numbers, and may have one of dates or times."
    )
    hurst, noise, table, value, time = None, 0.0, source.frame, "", None
    if source.key == "noise":
        hurst = kit.slider(
            "hurst",
            "H, self-similarity",
            0.5,
            0.95,
            0.8,
            step=0.01,
            help="The Hurst exponent. 0.5 has no memory; near 1, bursts last at every time scale.",
        )
    elif source.key == "chaos":
        noise = kit.slider("noise", "Measurement noise (sd)", 0.0, 0.3, 0.02, step=0.005)
    elif source.uploaded:
        value, time = _columns(table)
    else:
        time, value = table.columns
        table = table.astype({time: "M8[us]"}) if source.key == "co2" else table

    learner = kit.choice("learner", "Weak learner", _LEARNERS, buttons=True)
    window = kit.slider("window", "p, window", 1, 24, 7, help="Past values that a forecast sees.")
    horizon = kit.slider("horizon", "q, horizon", 1, 10, 1, help="How many steps ahead it looks.")
    n_rounds = kit.slider("rounds", "Rounds, at most", 1, 20, 20, help="1 is no boosting.")
    rate, seed = _rate_and_seed(source, learner, n_rounds)
    along_place = st.container()
    with st.expander("More options"):
        options, pca = _options(learner)
        share = kit.slider("train", "Share used for training", 0.2, 0.9, 0.5, step=0.05)

    if hurst is not None:
        series, value = Series(fractional_noise(hurst, _LENGTH, seed)), "traffic (sd)"
    elif source.generated:
        series, value = Series(logistic_map(noise, _LENGTH, seed)), "x (no unit)"
    else:
        series = regular_series(table, value, time)
    n_training = round(share * len(series.values))
    with along_place:
        first_shown = n_training + _way_along(len(series.values) - n_training)
    booster = BoostedRegressor(
        learner=learner, n_estimators=n_rounds, learning_rate=rate, random_state=seed, **options
    )
    return Problem(
        series=series,
        name=value,
        time_column=time,
        generated=source.generated,
        n_training=n_training,
        first_shown=first_shown,
        recipe=Recipe(booster, window, horizon, pca),
        hurst=hurst,
        seed=seed,
    )


def _way_along(n_tested: int) -> int:
    """How many test values the enlarged stretch skips."""
    spare = max(n_tested - STRETCH, 0)
    idle = "" if spare else "All of the test part is in view."
    along = kit.slider("along", "Move along the test part (%)", 0, 100, 0, disabled=idle)
    return round(spare * along / 100)


def _columns(table: pd.DataFrame) -> tuple[str, str | None]:
    """The column to forecast, and the one that orders it."""
    clock = guess_time(table)
    guess = columns.guess_target(table.drop(columns=clock) if clock else table)
    value = kit.choice("y", "Series", columns.numeric_columns(table), guess, per_data=True)
    others = {name: name for name in time_columns(table) if name != value}
    time = kit.choice(
        "time",
        "Ordered by",
        {_ROW_ORDER: "The order of the rows"} | others,
        clock if clock in others else _ROW_ORDER,
        per_data=True,
    )
    return value, time or None


def _rate_and_seed(source: kit.Data, learner: str, n_rounds: int) -> tuple[float | str, int]:
    idle = "With one round, nothing is reweighted." if n_rounds == 1 else ""
    above, seed = st.container(), 0
    with st.container(horizontal=True, vertical_alignment="center"):
        adaptive = kit.toggle("adaptive", "Adaptive Rate", True, disabled=idle)
        if source.generated or learner == "net":
            seed = kit.new_sample("New sample" if source.generated else "New nets")
    with above:
        rate = kit.slider(
            "rate",
            "Rate of reweighting",
            0.0,
            2.0,
            1.0,
            step=0.05,
            help="1 is classical boosting. At 0 every example keeps the same weight.",
            disabled=idle or ("Switch off Adaptive Rate to set it yourself." if adaptive else ""),
        )
    return "adaptive" if adaptive else rate, seed


def _options(learner: str) -> tuple[dict[str, Any], bool]:
    """The learner's own parameters, and whether to use PCA."""
    options: dict[str, Any] = {}
    if learner == "net":
        options["decay"] = kit.slider(
            "decay", "Weight decay", 0.001, 10.0, 1.0, log=True, help="Keeps each net smooth."
        )
        options["net_steps"] = kit.slider("net_steps", "Training steps for each net", 1, 30, 8)
    elif learner == "steps":
        options["n_bins"] = kit.slider("bins", "Steps in a staircase", 2, 32, 8)
        options["lag_weights"] = kit.choice(
            "weights", "Example weights", _LAG_WEIGHTS, help="Per lag is the paper's BMR."
        )
    per_lag = options.get("lag_weights", "shared") != "shared"
    pca = kit.toggle(
        "pca",
        "Compress 2p values by PCA",
        help="The learners get p principal components of twice the window. AR gets all 2p values.",
        disabled="Components have no lags. Share the example weights first." if per_lag else "",
    )
    return options, pca and not per_lag
