"""Tensor ridge, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.tensor_ridge.lessons import BACKGROUND, LESSONS


def _grids(random: np.random.Generator) -> pd.DataFrame:
    cells = random.normal(size=(120, 25))
    weights = np.outer([0, 1, 2, 1, 0], [1, 1, 0, -1, -1]).ravel()
    names = [f"r{row}c{column}" for row in range(1, 6) for column in range(1, 6)]
    return pd.DataFrame(cells, columns=names).assign(y=random.normal(cells @ weights, 0.5))


METHOD = kit.Method(
    stem="tensor_ridge",
    title="Tensor ridge",
    section="Sparse models",
    question="Can a model of images find its own rank?",
    sentence="Learns a weight for every pixel from few samples, by building the weights from a few "
    "simple patterns. RoTRR also chooses how many.",
    step=6,
    idea="Low rank as a penalty",
    template=kit.Template.table("A 5 × 5 grid on each line, row by row, then its target.", _grids),
    suits=lambda table: len(table.measured) >= 17,
    lessons=LESSONS,
    background=BACKGROUND,
)
