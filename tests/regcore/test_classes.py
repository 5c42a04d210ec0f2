"""Any number of classes, and rare ones, from the solvers to a comparison."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from regcore import (
    InputError,
    ProjectionTwinSVC,
    ShiftedSVR,
    TensorRidgeClassifier,
    TwinSVC,
    compare_methods,
    prepare,
)
from regcore.compare.lineup import LINEUP, LOGISTIC
from regcore.compare.scoring import score_step
from regcore.compare.study import Study
from regcore.svm.machines import classify
from regcore.tensors.splits import Pool

TWINS = pytest.mark.parametrize("twin", [ProjectionTwinSVC, TwinSVC])


def frauds(n=300, n_rare=15):
    X, rare = np.random.default_rng(0).normal(size=(n, 4)), np.arange(n) < n_rare
    frame = pd.DataFrame(X + 0.9 * rare[:, None], columns=[*"abcd"])
    return frame.assign(label=np.where(rare, "fraud", "ok"))


@TWINS
def test_three_classes_vote_as_scikit_learns_one_against_one_does(twin):
    X, y = load_iris(return_X_y=True)
    ours = twin().fit(X, np.array(["x", "y", "z"])[y])
    theirs = OneVsOneClassifier(twin()).fit(X, y).predict(X)
    assert (ours.predict(X) == np.array(["x", "y", "z"])[theirs]).all()
    assert np.mean(theirs == y) > 0.95 and len(ours.estimators_) == 3
    with pytest.raises(InputError, match="estimators_"):
        ours.project(X)


@TWINS
def test_a_class_weight_of_three_is_each_of_its_rows_three_times(twin):
    design = prepare(frauds(60), "label")
    X, y = design.X, design.y
    again = np.repeat(np.arange(60), np.where(y > 0, 3, 1))
    weighted, repeated = twin(class_weight={1: 3, -1: 1}).fit(X, y), twin().fit(X[again], y[again])
    assert_allclose(weighted.decision_function(X), repeated.decision_function(X), atol=1e-4)


def test_weighted_tensor_ridge_with_free_terms_is_scikit_learns_weighted_ridge():
    design, both = prepare(frauds(), "label"), {"alpha": 5.0, "class_weight": "balanced"}
    ours = TensorRidgeClassifier(beta=0, sample_shape=(2, 2), **both).fit(design.X, design.y)
    theirs = RidgeClassifier(**both).fit(design.X, design.y)
    assert_allclose(ours.decision_function(design.X), theirs.decision_function(design.X), atol=1e-4)


def test_costs_by_row_are_libsvms_sample_weights_on_both_sides_of_theorem_1():
    design = prepare(frauds(60), "label")
    X, y, exact = design.X, design.y, {"kernel": "linear", "tol": 1e-9}
    factors = np.where(y > 0, 2.7, 0.6)
    svc = SVC(**exact).fit(X, y, factors).decision_function(X)
    assert_allclose(classify(X, y, factors).values(X), svc, atol=1e-4)
    ours, theirs = (each(**exact).fit(X, y, factors).predict(X) for each in (ShiftedSVR, SVR))
    assert_allclose(ours, theirs, atol=1e-4)
    with pytest.raises(InputError, match="pinned"):
        ShiftedSVR(mode="free").fit(X, y, factors)


def test_a_rare_class_is_weighted_and_judged_as_scikit_learn_would():
    frame = frauds()
    design = prepare(frame, "label")
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    asked = model, design.X, design.y
    theirs = cross_val_score(*asked, cv=design.folds(), scoring="balanced_accuracy")
    ours = compare_methods(frame, "label", methods={"logistic": {"C": 1.0}, "majority": None})
    assert ours.error.tolist() == pytest.approx([1 - theirs.mean(), 0.5])

    study = Study.of(design, [replace(LOGISTIC, grid=[{"C": 1.0}])])
    counts = np.sum([score_step(study, ("logistic", k)).confusion for k in range(5)], axis=0)
    predicted = cross_val_predict(*asked, cv=design.folds())
    assert (counts == confusion_matrix(design.y, predicted, labels=[1, -1])).all()

    plain = compare_methods(frame, "label", methods=["majority"], balanced=False)
    assert plain.error[0] == pytest.approx(0.05)
    assert not prepare(frauds(n_rare=100), "label").balanced


@pytest.mark.parametrize("n_classes", [2, 3])
def test_every_classifier_of_a_comparison_finds_a_rare_class(n_classes):
    y = np.r_[np.zeros(20, int), np.resize(np.arange(1, n_classes), 380)]
    X = np.random.default_rng(0).normal(size=(400, 16)) + 2.5 * np.eye(16)[y]
    design = prepare(pd.DataFrame(X).add_prefix("p").assign(y=y), "y", task="classes")
    study, split = Study.of(design, LINEUP), design.split(np.arange(400) % 4 < 2)
    assert set(study.absent) == ({"label_svr"} if n_classes > 2 else set())
    for key, entry in study.contenders.items():
        settings = entry.candidates[0]
        assert settings.get("class_weight") == (None if key == "majority" else "balanced")
        model = entry.build(**settings).fit(split.X, split.y)
        assert (split.test.confusion(model.predict(split.X_test))[0, 0] > 0) == (key != "majority")


def test_a_capped_sample_never_loses_a_class():
    design = prepare(frauds(20_000, n_rare=6), "label")
    assert design.take(design.at_most(1000)).class_sizes == {"fraud": 6, "ok": 994}


@pytest.mark.parametrize("n_rare", [100, 1000])
def test_a_capped_test_of_tensors_holds_each_class_in_its_share(n_rare):
    y = (np.arange(10_000) < n_rare).astype(int)
    pool = Pool.of(np.zeros((10_000, 2, 2)), y, np.arange(10_000), labelled=True)
    split = pool.split(0, pool.most_shots)
    left = np.bincount(y) - np.bincount(split.y)
    assert np.bincount(split.y_test) == pytest.approx(left * pool.most_rows / left.sum(), abs=3)


def test_one_part_of_a_split_implies_the_other():
    design = prepare(frauds(20, 10), "label")
    assert design.split(np.arange(20) % 2 == 0).test.rows.tolist() == [*range(2, 21, 2)]
    assert design.split(test=[0, 19]).train.rows.tolist() == [*range(2, 20)]
    with pytest.raises(InputError, match="No row is held out"):
        design.split(np.arange(20)).error(None)


def test_a_constant_pixel_keeps_its_place_in_the_grid_but_a_constant_column_does_not():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 17))).add_prefix("pixel ")
    frame = frame.rename(columns={"pixel 16": "y"}).assign(**{"pixel 5": 0.0})
    assert "tensor_ridge" in Study.of(prepare(frame, "y"), LINEUP).contenders
    assert prepare(frame.rename(columns={"pixel 5": "site"}), "y").unused == {"site": "constant"}
