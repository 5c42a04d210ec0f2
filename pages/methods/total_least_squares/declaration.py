"""Total least squares, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.total_least_squares.lessons import BACKGROUND, LESSONS


def _measurements(random: np.random.Generator) -> pd.DataFrame:
    x, x_sd, y_sd = np.arange(1.0, 13), random.uniform(0.1, 0.4, 12), random.uniform(0.2, 0.8, 12)
    seen_x, seen_y = random.normal(x, x_sd), random.normal(1 + 2 * x, y_sd)
    return pd.DataFrame({"x": seen_x, "x_sd": x_sd, "y": seen_y, "y_sd": y_sd})


METHOD = kit.Method(
    stem="total_least_squares",
    title="Total least squares",
    section="Lines",
    question="What is the true line when x is measured with error too?",
    sentence="Finds the true line when x is measured with error too, which flattens an "
    "ordinary fit.",
    step=1,
    idea="What a fit minimises decides what it finds",
    template=kit.Template.table("x and y, each with its uncertainty (1 sd).", _measurements),
    suits=lambda table: len(table.measured) >= 2,
    lessons=LESSONS,
    background=BACKGROUND,
)
