from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import TransformedTargetRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from pages.methods import METHODS
from regcore import InputError, LagrangianSVR
from regcore.compare.lineup import absentees, contenders
from regcore.compare.scoring import Failure, FoldScore, score_step
from regcore.compare.standings import margin_of, score_table, standings
from regcore.compare.study import CLASSES, NUMBER, ROW_ORDER, SERIES, Question, study_of

NUMBERS = Question(NUMBER, "y", ("a", "b"))
LABELS = Question(CLASSES, "kind", ("a", "b"), ("up", "down"))
FORECAST = Question(SERIES, "y", time=ROW_ORDER)


def table(n=60):
    rng = np.random.default_rng(0)
    a, b, noise = rng.normal(size=(3, n))
    y = np.sin(2 * a) + b + 0.5 * noise
    kind = np.where(y > 0, "up", "down")
    return pd.DataFrame({"a": 100 * a, "b": b + 7, "y": 50 * y, "kind": kind})


def grid_of_cells(n=40):
    cells = pd.DataFrame(np.random.default_rng(0).normal(size=(n, 16))).add_prefix("c")
    return cells.assign(y=cells.c0 + cells.c5), Question(NUMBER, "y", tuple(cells))


def contender(study, key):
    return next(entry for entry in contenders(study) if entry.key == key)


def errors(study, key):
    return [score_step(study, (key, fold)).error for fold in range(5)]


def nested(model, entry, prefix, frame, target, splitter, scoring):
    grid = [{prefix + name: [value] for name, value in each.items()} for each in entry.grid]
    search = GridSearchCV(model, grid, cv=splitter(3), scoring=scoring)
    return cross_val_score(search, frame[["a", "b"]], target, cv=splitter(5), scoring=scoring)


@pytest.mark.parametrize(("key", "model"), [("lsvr", LagrangianSVR()), ("ridge", Ridge())])
def test_errors_match_scikit_learns_nested_search(key, model):
    frame = table()
    study = study_of(frame, NUMBERS)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
    scaled = TransformedTargetRegressor(pipeline, transformer=StandardScaler())
    theirs = nested(
        scaled,
        contender(study, key),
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
    entry = contender(study, "logistic")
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
    np.testing.assert_allclose(errors(study, "logistic"), 100 * (1 - theirs), atol=1e-9)


@pytest.mark.parametrize(
    ("frame", "question", "keys"),
    [
        (table(30), NUMBERS, ["ridge", "tls", "svr", "paced", "shifted"]),
        (table(30), LABELS, ["svc", "projection", "planes", "labels"]),
        (table(70), FORECAST, ["ar", "linear", "steps"]),
        (*grid_of_cells(), ["tensor"]),
    ],
    ids=["numbers", "classes", "series", "cells"],
)
def test_test_rows_have_no_say_in_scaling_or_tuning(frame, question, keys):
    study = study_of(frame, question)
    test = study.folds[1][1]
    X, y = study.X.copy(), study.y.copy()
    X[test] = 50 * X[test] + 1000
    y[test] *= -1
    spoilt = replace(study, X=X, y=y)
    vars(spoilt)["folds"] = study.folds
    for key in keys:
        before, after = (score_step(each, (key, 1)) for each in (study, spoilt))
        assert np.isfinite(before.inner_errors).all(), key
        assert before.inner_errors == after.inner_errors, key
        assert before.error != after.error or question.task == CLASSES, key


def test_timed_rows_are_sorted_and_tested_only_on_their_past():
    frame = table().assign(t=np.arange(60.0))
    frame.loc[[3, 8], ["t", "b"]] = [[np.nan, 1], [8, np.nan]]
    question = Question(NUMBER, "y", ("t", "b"), time="t")
    study = study_of(frame.sample(frac=1, random_state=0), question)
    assert (np.diff(study.X[:, 0]) > 0).all()
    assert all(train.max() < test.min() for train, test in study.folds)
    assert isinstance(study.splitter(3, 40), TimeSeriesSplit)
    assert study.at_most(np.arange(40), 3).tolist() == [37, 38, 39]
    assert "row 9." in study.remarks[0]
    assert study.remarks[1] == "Left out 1 row with no time."


def test_a_series_without_a_clock_is_noticed():
    frame = table(200)
    assert not study_of(frame.sort_values("b"), NUMBERS).neighbours_are_alike
    assert study_of(frame.assign(y=frame.y.cumsum()), NUMBERS).neighbours_are_alike


def test_the_last_value_is_the_one_before_the_target():
    study = study_of(pd.DataFrame({"y": 3.0 * np.arange(80)}), FORECAST)
    assert errors(study, "last") == [3] * 5


def test_a_large_table_is_capped_for_training_but_not_for_testing():
    study = study_of(table(120_000), LABELS)
    assert "100,000 of the 120,000" in study.remarks[0]
    rows = study.at_most(study.folds[0][0], 2000)
    assert study.y[rows].mean() == pytest.approx(study.y.mean(), abs=2e-3)
    assert not np.intersect1d(rows, study.folds[0][1]).size
    score = score_step(study, ("trees", 0))
    assert (score.n_train, score.n_test) == (contender(study, "trees").max_rows, 20_000)


@pytest.mark.parametrize(
    ("frame", "question"),
    [(table(), NUMBERS), (table(), LABELS), (table(), FORECAST), grid_of_cells()],
)
def test_each_method_takes_part_or_has_a_reason(frame, question):
    study = study_of(frame, question)
    present = [*{entry.method for entry in contenders(study)} - {""}]
    assert sorted([*present, *absentees(study)]) == sorted(method.stem for method in METHODS)


@pytest.mark.parametrize(
    ("frame", "question", "words"),
    [
        (table(14), NUMBERS, "at least 15 complete rows"),
        (table().assign(y=2.0), NUMBERS, "one value"),
        (table().assign(y=1e200 * table().y), NUMBERS, "too extreme"),
        (table().assign(kind=["up"] * 57 + ["down"] * 3), LABELS, "has 3"),
        (table(40), FORECAST, "at least 60 steps"),
    ],
)
def test_an_unanswerable_question_is_refused(frame, question, words):
    with pytest.raises(InputError, match=words):
        study_of(frame, question)


def test_the_margin_is_nadeau_and_bengios():
    differences = np.array([0.3, -0.1, 0.4, 0.2, 0.5])
    plain = stats.ttest_1samp(differences, 0).confidence_interval()
    # With 5 folds the variance grows by (1/5 + 1/4) / (1/5) = 1.5².
    assert margin_of(differences, 1 / 4) == pytest.approx(1.5 * (plain.high - plain.low) / 2)


def test_standings_pair_the_folds_and_survive_failures():
    study = study_of(table(), NUMBERS)
    hard = np.array([10, 50, 20, 40, 30])
    given = {"ols": hard, "blind": hard + 1, "ridge": hard + np.array([3, -2, 2, -1, 4])}
    inner = {"ridge": (9, 7, 5, 4, 1, 4, 5, 6, np.inf)}
    results = {
        (key, fold): FoldScore(error, {}, inner.get(key, (0,)), 48, 12, 0.1, 0.2)
        for key, values in given.items()
        for fold, error in enumerate(values)
    }
    results |= {("tls", 0): results["ols", 0], ("tls", 1): Failure("No."), ("svr", 0): None}
    ranked = standings(study, results)
    assert [(s.contender.key, s.complete, s.within_noise) for s in ranked[:4]] == [
        ("ols", True, True),
        ("blind", True, False),
        ("ridge", True, True),
        ("tls", False, False),
    ]
    assert ranked[2].settings == {"alpha": 1.0}
    sheet = score_table(study, ranked)
    assert sheet["RMS error"].count() == 16
    assert [cause[:11] for cause in sheet.failure.dropna()] == ["No.", "Its process"]


def test_a_fit_that_is_refused_gives_its_reason():
    study = study_of(table().assign(a=1.0), NUMBERS)
    assert "vertical" in score_step(study, ("tls", 0)).cause
    assert isinstance(score_step(study, ("ridge", 0)), FoldScore)
