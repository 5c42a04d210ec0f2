"""Twin SVM with Universum, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.twin_svm.lessons import BACKGROUND, LESSONS


def _fruit(random: np.random.Generator) -> pd.DataFrame:
    width = random.normal(np.repeat([7.5, 6.2, 6.9], [30, 30, 15]), 0.6)
    height = random.normal(width * np.repeat([0.92, 1.4, 1.15], [30, 30, 15]), 0.45)
    kind = np.repeat(["apple", "pear", "quince"], [30, 30, 15])
    return pd.DataFrame({"width (cm)": width, "height (cm)": height, "class": kind})


METHOD = kit.Method(
    stem="twin_svm",
    title="Twin SVM with Universum",
    section="Support vectors",
    question="Can points of neither class help to tell two apart?",
    sentence="Gives each class a line of its own, and uses points of neither class to place "
    "the boundary.",
    step=4,
    idea="Prior knowledge as extra points",
    template=kit.Template.table(
        "Two inputs and a class. A third class can be the Universum.", _fruit
    ),
    suits=lambda table: bool(table.labels and table.measured) and len(table.frame) >= 10,
    lessons=LESSONS,
    background=BACKGROUND,
)
