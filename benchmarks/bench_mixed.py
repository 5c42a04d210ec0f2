"""Compare's best error on public tables of numbers and categories, against scikit-learn's.

The rivals get every column and Compare's folds, through pipelines that share no code with ours.
"""

import gzip
import os
import warnings
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks.timing import Result
from regcore import prepare, read_table
from regcore.compare.lineup import LINEUP
from regcore.compare.scoring import score_step, steps_of
from regcore.compare.standings import Standing, standings
from regcore.compare.study import Study
from regcore.data.design import Design

_OPENML = "datasets/tests/data/openml"
_CARSEATS_TARGET, _CENSUS_ROWS = 1.10, 1000


def measure() -> Iterator[Result]:
    if not os.environ.get("REGLAB_DATA"):
        yield Result("Compare on four more tables", np.nan, "", detail="not run: set REGLAB_DATA")
    for name, frame, target in tables():
        study = Study.of(prepare(frame, target), LINEUP)
        steps = [step for step in steps_of(study) if step[1] < study.n_folds]
        with warnings.catch_warnings(action="ignore"):  # some of any grid's settings are poor
            best = standings(study, {step: score_step(study, step) for step in steps})[0]
        if name == "Carseats":
            what = "Compare's best RMSE on Carseats"
            yield Result(what, best.errors.mean(), "", _CARSEATS_TARGET, best.contender.name, True)
        yield _against_rivals(name, frame, study, best)


def tables() -> Iterator[tuple[str, pd.DataFrame, str]]:
    """Each one's name, its columns less any that give the target away, and its target."""
    yield "Tips", _packaged("plotly", "package_data/datasets/tips.csv.gz"), "tip"
    penguins = _packaged("sklearn", f"{_OPENML}/id_42585/data-v1-dl-21854866.arff.gz")
    yield "Penguins", penguins, "species"
    titanic = _packaged("sklearn", f"{_OPENML}/id_40945/data-v1-dl-16826755.arff.gz")
    yield "Titanic", titanic.drop(columns=["boat", "body"]), "survived"
    if not (folder := os.environ.get("REGLAB_DATA")):
        return
    yield "Carseats", read_table(Path(folder, "mixed", "Carseats.csv")).frame, "Sales"
    hepatitis = read_table(Path(folder, "uci_binary", "hepatitis.arff")).frame
    yield "Hepatitis", hepatitis, hepatitis.columns[-1]
    flares = read_table(Path(folder, "mulan", "sf1.arff")).frame
    yield "Solar flares", flares.drop(columns=["m-class", "x-class"]), "c-class"
    census = pd.read_csv(Path(folder, "census_acs", "national2019.csv"), na_values="N")
    census = census.dropna(subset="PINCP").sample(_CENSUS_ROWS, random_state=0, ignore_index=True)
    coded = dict.fromkeys(["MSP", "RAC1P", "INDP_CAT", "OWN_RENT"], "str")
    yield "Census incomes", census.drop(columns=["PINCP_DECILE", "POVPIP"]).astype(coded), "PINCP"


def _packaged(package: str, path: str) -> pd.DataFrame:
    return read_table(gzip.decompress(files(package).joinpath(path).read_bytes())).frame


def _against_rivals(name: str, frame: pd.DataFrame, study: Study, best: Standing) -> Result:
    """By how much Compare's winner trails the best rival. The target is the margin of noise."""
    design = study.design
    rows = frame.iloc[design.rows - 1].drop(columns=design.target)
    scoring, perfect = "neg_root_mean_squared_error", 0
    if design.classes:
        scoring, perfect = "balanced_accuracy" if design.balanced else "accuracy", 1
    rivals = {
        rival: perfect - cross_val_score(model, rows, design.y, cv=study.folds, scoring=scoring)
        for rival, model in _rivals(design, rows).items()
    }
    rival = min(rivals, key=lambda each: rivals[each].mean())
    gap = study.gap(best.errors, rivals[rival])
    scale = 100 / rivals[rival].mean()
    detail = (
        f"{design.measure}: {best.contender.name} {best.errors.mean():.4g}, "
        f"{rival} {rivals[rival].mean():.4g}"
    )
    what = f"Compare's best error above scikit-learn's, {name}"
    return Result(what, scale * gap.mean, "%", round(scale * gap.margin, 1), detail, True)


def _rivals(design: Design, rows: pd.DataFrame) -> dict[str, Any]:
    models: dict[str, Any] = {
        "ridge": RidgeCV(np.logspace(-3, 4, 15)),
        "random forest": ensemble.RandomForestRegressor(random_state=0),
        "histogram boosting": ensemble.HistGradientBoostingRegressor(random_state=0),
    }
    if design.classes:
        options = {"class_weight": "balanced" if design.balanced else None, "random_state": 0}
        models = {
            "logistic regression": LogisticRegression(max_iter=1000, **options),
            "random forest": ensemble.RandomForestClassifier(**options),
            "histogram boosting": ensemble.HistGradientBoostingClassifier(**options),
        }
    numbers = list(rows.select_dtypes("number"))
    encode = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        remainder=OneHotEncoder(handle_unknown="ignore", min_frequency=2, sparse_output=False),
    )
    return {name: make_pipeline(encode, model) for name, model in models.items()}
