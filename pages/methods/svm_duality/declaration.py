"""Classification as regression, declared."""

import numpy as np
import pandas as pd

from pages import kit
from pages.methods.svm_duality.lessons import BACKGROUND, LESSONS


def _doses(random: np.random.Generator) -> pd.DataFrame:
    dose, group = np.linspace(0.5, 30, 60), np.resize(["control", "treated"], 60)
    response = random.normal(6 * np.tanh(dose / 12) + 2 * (group == "treated"), 0.6)
    return pd.DataFrame({"dose (mg)": dose, "response": response, "group": group})


METHOD = kit.Method(
    stem="svm_duality",
    title="Classification as regression",
    section="Support vectors",
    question="Are classifying and regressing the same problem?",
    sentence="Three theorems link support-vector classifying and regressing. Both sides are "
    "solved here.",
    step=3,
    idea="Margins, and classifying by regression",
    template=kit.Template.table("Two numbers to regress, and a group to classify.", _doses),
    suits=lambda table: len(table.measured) >= 2 and len(table.frame) >= 10,
    lessons=LESSONS,
    background=BACKGROUND,
)
