"""The real tables that several pages offer."""

import pandas as pd
from sklearn.datasets import load_breast_cancer

from pages.kit.data.source import Sample


def _breast_cancer() -> pd.DataFrame:
    data = load_breast_cancer(as_frame=True)
    return data.data.assign(diagnosis=data.target_names[data.target])


PENGUINS = Sample(
    "penguins",
    "Palmer penguins",
    "344 penguins of three species, measured by Kristen Gorman and the Palmer Station LTER (CC0).",
)
CONCRETE = Sample(
    "concrete",
    "Concrete strength",
    "1,030 laboratory tests of concrete mixtures, by I-Cheng Yeh (1998; CC BY 4.0).",
)
SUNSPOTS = Sample(
    "sunspots",
    "Sunspots",
    "Yearly sunspot numbers, 1700 to 2008, from the US National Geophysical Data Center.",
)
CANCER = Sample(
    "breast_cancer",
    "Breast cancer, 30 inputs",
    "Cell nuclei of 569 breast masses: the Wisconsin diagnostic data of Wolberg, Street and "
    "Mangasarian, as scikit-learn ships them.",
    load=_breast_cancer,
    # The usual guess would take its "error" columns for uncertainties.
    inputs=tuple(map(str, load_breast_cancer().feature_names)),
)
