"""Private regression, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.private_regression.lessons import BACKGROUND, LESSONS


def _people(random: np.random.Generator) -> pd.DataFrame:
    age = random.integers(20, 81, 2000)
    pressure = random.normal(100 + 0.6 * age, 10).clip(80, 180).astype(int)
    return pd.DataFrame({"age": age, "blood pressure": pressure})


METHOD = kit.Method(
    stem="private_regression",
    title="Private regression",
    section="Lines",
    question="How much accuracy does it cost to hide every single row?",
    sentence="Fits a line with just enough noise to hide what any one person's row says.",
    step=7,
    idea="Noise on purpose, and what it buys",
    template=kit.Template.table("One line of plain numbers for each person.", _people),
    suits=lambda table: len(table.measured) >= 2 and len(table.frame) >= 1000,
    not_compared="It gives up accuracy on purpose, needs bounds chosen without looking at the "
    "rows, and tuning it would spend the privacy that it buys.",
    lessons=LESSONS,
    background=BACKGROUND,
)
