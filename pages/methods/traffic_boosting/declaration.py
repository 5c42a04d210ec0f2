"""Traffic prediction, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.traffic_boosting.lessons import BACKGROUND, LESSONS


def _counts(random: np.random.Generator) -> pd.DataFrame:
    times = pd.date_range("2024-03-04", periods=14 * 24, freq="h")
    usual = 120 - 80 * np.cos(2 * np.pi * (times.hour - 3) / 24)
    return pd.DataFrame({"time": times, "count": random.poisson(usual)})


METHOD = kit.Method(
    stem="traffic_boosting",
    title="Traffic prediction",
    section="Series and images",
    question="Does boosting forecast bursty traffic better than a linear model?",
    sentence="Forecasts a bursty series with a committee, each member trained on what the "
    "others missed.",
    step=8,
    idea="Time order, and boosting",
    template=kit.Template.table("A date and time, and the count for that hour.", _counts),
    suits=lambda table: (
        len(table.frame) >= 100
        and bool(table.measured and (table.dates or len(table.measured) <= 2))
    ),
    lessons=LESSONS,
    background=BACKGROUND,
)
