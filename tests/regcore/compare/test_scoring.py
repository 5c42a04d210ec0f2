from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    StratifiedKFold,
    cross_val_score,
)
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from regcore import InputError, LagrangianSVR, prepare
from regcore.compare.lineup import LINEUP
from regcore.compare.scoring import Failure, FoldScore, best_settings, score_step
from regcore.compare.standings import score_table, standings
from regcore.compare.study import Study

NUMBERS = {"target": "y", "inputs": ["a", "b"]}
LABELS = {"target": "kind", "inputs": ["a", "b"], "classes": ["up", "down"]}
FORECAST = {"target": "y", "task": "series"}


def study_of(frame, question):
    return Study.of(prepare(frame, **question), LINEUP)


def table(n=60):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, n))
    y = np.sin(2 * a) + b + 0.5 * noise
    kind = np.where(y > 0, "up", "down")
    return pd.DataFrame({"a": 100 * a, "b": b + 7, "y": 50 * y, "kind": kind})


def grid_of_cells(n=40):
    cells = pd.DataFrame(np.random.default_rng(0).normal(size=(n, 16))).add_prefix("c")
    return cells.assign(y=cells.c0 + cells.c5), {"target": "y"}


def errors(study, key):
    return [score_step(study, (key, fold)).error for fold in range(5)]


def nested(model, entry, prefix, frame, target, splitter, scoring):
    grid = [{prefix + name: [value] for name, value in each.items()} for each in entry.grid]
    search = GridSearchCV(model, grid, cv=splitter(3), scoring=scoring)
    return cross_val_score(search, frame[["a", "b"]], target, cv=splitter(5), scoring=scoring)


@pytest.mark.parametrize(
    ("key", "model"), [("lagrangian_svr", LagrangianSVR()), ("ridge", Ridge())]
)
def test_errors_match_scikit_learns_nested_search(key, model):
    frame = table()
    study = study_of(frame, NUMBERS)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
    scaled = TransformedTargetRegressor(pipeline, transformer=StandardScaler())
    theirs = nested(
        scaled,
        study.contenders[key],
        "regressor__model__",
        frame,
        frame.y,
        lambda k: KFold(k, shuffle=True, random_state=0),
        "neg_root_mean_squared_error",
    )
    np.testing.assert_allclose(errors(study, key), -theirs, rtol=1e-8)


def test_misclassification_matches_scikit_learns_nested_search():
    frame = table(75)
    study = study_of(frame, LABELS)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", LogisticRegression())])
    entry = study.contenders["logistic"]
    if "model__alpha" in pipeline.get_params():  # from scikit-learn 1.10
        entry = replace(entry, grid=[{"alpha": 1 / each["C"]} for each in entry.grid])
    theirs = nested(
        pipeline,
        entry,
        "model__",
        frame,
        frame.kind,
        lambda k: StratifiedKFold(k, shuffle=True, random_state=0),
        "accuracy",
    )
    np.testing.assert_allclose(errors(study, "logistic"), 1 - theirs, atol=1e-9)


@pytest.mark.parametrize(
    ("frame", "question", "keys"),
    [
        (
            table(30),
            NUMBERS,
            ["ridge", "total_least_squares", "standard_svr", "self_paced", "shifted_svr"],
        ),
        (table(30), LABELS, ["standard_svm", "projection_twin_svm", "twin_svm", "label_svr"]),
        (table(70), FORECAST, ["autoregression", "boosted_lines", "boosted_steps"]),
        (*grid_of_cells(), ["tensor_ridge"]),
    ],
    ids=["numbers", "classes", "series", "cells"],
)
def test_test_rows_have_no_say_in_scaling_or_tuning(frame, question, keys):
    study = study_of(frame, question)
    test = study.folds[1][1]
    X, y = study.design.cells.copy(), study.design.y.copy()
    X[test] = 50 * X[test] + 1000
    y[test] *= -1
    spoilt = replace(study, design=replace(study.design, cells=X, y=y), scored={})
    vars(spoilt)["folds"] = study.folds
    for key in keys:
        before, after = (score_step(each, (key, 1)) for each in (study, spoilt))
        assert np.isfinite(before.inner_errors).all(), key
        assert before.inner_errors == after.inner_errors, key
        assert before.error != after.error or study.design.classes, key


def test_a_series_without_a_clock_is_noticed():
    frame = table(200)
    assert not study_of(frame.sort_values("b"), NUMBERS).neighbours_are_alike
    assert study_of(frame.assign(y=frame.y.cumsum()), NUMBERS).neighbours_are_alike


def test_the_last_value_is_the_one_before_the_target():
    study = study_of(pd.DataFrame({"y": 3.0 * np.arange(80)}), FORECAST)
    assert errors(study, "last_value") == [3] * 5


def test_a_large_table_is_capped_for_training_but_not_for_testing():
    study = study_of(table(120_000), LABELS)
    assert "100,000 of the 120,000" in study.remark
    rows = study.design.at_most(2000, study.folds[0][0])
    assert study.design.y[rows].mean() == pytest.approx(study.design.y.mean(), abs=2e-3)
    assert not np.intersect1d(rows, study.folds[0][1]).size
    score = score_step(study, ("boosted_trees", 0))
    assert (score.n_train, score.n_test) == (study.contenders["boosted_trees"].max_rows, 20_000)


@pytest.mark.parametrize(
    ("frame", "question", "words"),
    [
        (table(14), NUMBERS, "at least 15 usable rows"),
        (table().assign(y=2.0), NUMBERS, "one value"),
        (table().assign(y=1e200 * table().y), NUMBERS, "too extreme"),
        (table().assign(kind=["up"] * 57 + ["down"] * 3), LABELS, "has 3"),
        (table(40), FORECAST, "at least 60 steps"),
    ],
)
def test_an_unanswerable_question_is_refused(frame, question, words):
    with pytest.raises(InputError, match=words):
        study_of(frame, question)


def test_standings_pair_the_folds_and_survive_failures():
    study = study_of(table(), NUMBERS)
    hard = np.array([10, 50, 20, 40, 30])
    given = {"least_squares": hard, "mean": hard + 1, "ridge": hard + np.array([3, -2, 2, -1, 4])}
    inner = {"ridge": (9, 7, 5, 4, 1, 4, 5, 6, np.inf)}
    results = {
        (key, fold): FoldScore(error, {}, inner.get(key, (0,)), 48, 12, 0.1, 0.2)
        for key, values in given.items()
        for fold, error in enumerate(values)
    }
    results |= {
        ("total_least_squares", 0): results["least_squares", 0],
        ("total_least_squares", 1): Failure("No."),
        ("standard_svr", 0): None,
    }
    ranked = standings(study, results)
    assert [(s.contender.key, s.complete, s.within_noise) for s in ranked[:4]] == [
        ("least_squares", True, True),
        ("mean", True, False),
        ("ridge", True, True),
        ("total_least_squares", False, False),
    ]
    assert best_settings(ranked[2].contender, ranked[2].scores.values()) == {"alpha": 1.0}
    sheet = score_table(study, ranked)
    assert sheet["RMS error"].count() == 16
    assert [cause[:11] for cause in sheet.failure.dropna()] == ["No.", "Its process"]


def test_a_fit_that_is_refused_gives_its_reason():
    study = study_of(table().assign(a=1.0), NUMBERS)
    assert "vertical" in score_step(study, ("total_least_squares", 0)).cause
    assert isinstance(score_step(study, ("ridge", 0)), FoldScore)
