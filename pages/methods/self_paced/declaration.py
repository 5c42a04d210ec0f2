"""Self-paced regression, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.self_paced.lessons import BACKGROUND, LESSONS


def _batches(random: np.random.Generator) -> pd.DataFrame:
    names = ["heat", "pressure", "time", "stirring", "moisture", "acidity"]
    frame = pd.DataFrame(random.uniform(1, 9, (60, 6)), columns=names)
    target = random.normal(20 + 3 * frame["heat"] - 2 * frame["moisture"], 1)
    target[7::12] += 25
    frame.insert(0, "batch", [f"B{number:02}" for number in range(1, 61)])
    return frame.assign(target=target)


METHOD = kit.Method(
    stem="self_paced",
    title="Self-paced regression",
    section="Sparse models",
    question="Which columns matter, and which rows look wrong?",
    sentence="Finds the columns that matter by learning from easy rows first, and leaving the "
    "worst out.",
    step=5,
    idea="Sparsity, and outliers",
    template=kit.Template.table(
        "A name, six inputs and a target, which is wrong five times.", _batches
    ),
    suits=lambda table: len(table.measured) >= 3 and len(table.frame) >= 20,
    lessons=LESSONS,
    background=BACKGROUND,
)
