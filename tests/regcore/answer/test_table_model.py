"""Intervals and probabilities are tried on fresh rows, and explanations on planted effects."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn.datasets import make_classification
from sklearn.linear_model import HuberRegressor, LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC, LinearSVC

from regcore import InputError, PrivateLinearRegression, compare_methods
from regcore.answer.uncertainty import half_width


def model_of(frame, method="least_squares", **options):
    methods = [method] if isinstance(method, str) else {"own": method}
    return compare_methods(frame, "y", methods=methods, **options)["model"][0]


def coverage(model, fresh, level=0.9):
    low, high = model.predict_table(fresh, level).iloc[:, 1:3].to_numpy().T
    return np.mean((low <= fresh["y"]) & (fresh["y"] <= high))


def skewed(rng, n):
    a, b = rng.normal(size=(2, n))
    return pd.DataFrame({"a": a, "b": b, "y": 2 * a + np.abs(b) * rng.exponential(size=n)})


def patients(rng, n_patients):
    """A patient's visits are nearly copies, which a neighbour's target gives away."""
    who = np.repeat(np.arange(n_patients), 6)
    a, own = rng.normal(size=(2, n_patients))[:, who] + 0.01 * rng.normal(size=(2, len(who)))
    return pd.DataFrame({"who": who, "a": a, "y": a + own})


def test_the_half_width_is_the_conformal_rank():
    assert half_width(-np.arange(1.0, 20)) == 18
    assert half_width(np.arange(1.0, 21)) == 19
    assert half_width(np.arange(1.0, 10)) == 9
    assert half_width(np.arange(1.0, 9)) == np.inf
    assert half_width(np.r_[np.ones(99), 2:20], np.r_[np.zeros(99), 1:19]) == 18


def test_intervals_cover_fresh_rows_whatever_the_noise():
    rng = np.random.default_rng(0)
    models, fresh = [model_of(skewed(rng, 60)) for _ in range(15)], skewed(rng, 2000)
    for level in (0.9, 0.5):
        found = np.mean([coverage(model, fresh, level) for model in models])
        assert found == pytest.approx(level + 0.01, abs=0.035)


def test_intervals_cover_new_groups_only_if_groups_are_held_out_whole():
    rng, nearest = np.random.default_rng(0), KNeighborsRegressor(3)
    tables, fresh = [patients(rng, 40) for _ in range(12)], patients(rng, 400)

    def found(group, tables):
        models = (model_of(table, nearest, inputs=["a"], group=group) for table in tables)
        return np.mean([coverage(model, fresh) for model in models])

    assert 0.87 < found("who", tables) < 0.96
    assert found(False, tables[:2]) < 0.7


def test_intervals_cover_the_future_of_rows_in_time_order():
    rng, found, tested = np.random.default_rng(0), [], []
    for _ in range(20):
        a, shocks = rng.normal(size=(2, 404))
        noise = np.convolve(shocks, np.ones(5), "valid")
        frame = pd.DataFrame({"a": a[:400], "y": a[:400] + noise})
        model = model_of(frame[:300], time=True)
        assert model.held_out_rows()["row"].min() == 151
        found.append(coverage(model, frame[300:]))
        tested.append(model.held_out.covered(0.9).mean())
    assert np.mean(found) == pytest.approx(0.9, abs=0.035)
    assert np.mean(tested) == pytest.approx(0.9, abs=0.035)


def test_where_misses_grow_with_the_prediction_both_ends_are_covered():
    rng = np.random.default_rng(0)
    a = rng.uniform(1, 6, 6000)
    frame = pd.DataFrame({"a": a, "y": a * (1 + 0.1 * rng.normal(size=6000))})
    model, fresh = model_of(frame[:1500]), frame[1500:]
    for end in (fresh[fresh["a"] < 2.5], fresh[fresh["a"] > 4.5]):
        assert coverage(model, end) == pytest.approx(0.9, abs=0.04)


def test_too_few_groups_give_an_interval_with_no_ends():
    frame = patients(np.random.default_rng(0), 6)
    assert np.isinf(model_of(frame, group="who").predict_table(frame)["90% high"]).all()


def test_held_out_rows_are_scikit_learns():
    frame = skewed(np.random.default_rng(0), 50)
    folds = KFold(5, shuffle=True, random_state=0)
    theirs = cross_val_predict(LinearRegression(), frame[["a", "b"]], frame["y"], cv=folds)
    ours = model_of(frame).held_out_rows()
    np.testing.assert_allclose(ours.sort_values("row")["predicted"], theirs)
    assert ours["residual"].abs().is_monotonic_decreasing


def test_a_weighted_classifiers_probabilities_are_the_true_ones():
    rng, grid = np.random.default_rng(0), pd.DataFrame({"a": np.linspace(-2, 2, 9)})
    a = rng.normal(size=3000)
    frame = pd.DataFrame({"a": a, "y": np.where(rng.random(3000) < expit(2 * a - 4), "bad", "ok")})
    found = model_of(frame, LinearSVC(class_weight="balanced")).predict_table(grid)
    np.testing.assert_allclose(found["probability of bad"], expit(2 * grid["a"] - 4), atol=0.06)


@pytest.mark.parametrize(
    ("method", "slopes"), [(LogisticRegression(), [2, 0, -1]), ("majority", [0, 0, 0])]
)
def test_three_classes_get_their_true_probabilities(method, slopes):
    rng, grid = np.random.default_rng(0), pd.DataFrame({"a": np.linspace(-2, 2, 9)})
    a = rng.normal(size=1500)
    chosen = (np.outer(a, slopes) + np.array([0, 0.5, 0]) + rng.gumbel(size=(1500, 3))).argmax(
        axis=1
    )
    model = model_of(pd.DataFrame({"a": a, "y": np.array([*"xyz"])[chosen]}), method)
    true = softmax(np.outer(grid["a"], slopes) + np.array([0, 0.5, 0]), axis=1)
    np.testing.assert_allclose(model.predict_table(grid).filter(like=" of "), true, atol=0.06)
    np.testing.assert_allclose(model.effect("a").sum(axis=1), 1)


def test_many_classes_with_few_rows_are_not_overconfident():
    X, y = make_classification(2200, 8, n_informative=6, n_classes=15, class_sep=2, random_state=0)
    frame = pd.DataFrame(X).rename(columns=str).assign(y=[f"c{k:02}" for k in y])
    model = model_of(frame[:200], SVC())
    chances = model.predict_table(frame[200:]).filter(like=" of ").to_numpy()
    right = np.mean(chances.argmax(axis=1) == y[200:])
    assert right - 0.15 < chances.max(axis=1).mean() < right + 0.03


@pytest.fixture(scope="module")
def houses():
    rng = np.random.default_rng(0)
    area, town = rng.uniform(50, 150, 400), rng.choice([*"ABCD"], 400)
    frame = pd.DataFrame({"area": area, "rooms": area / 25 + rng.normal(0, 0.2, 400), "town": town})
    frame["y"] = 2 * area + 50 * np.isin(town, ["A", "B"]) + rng.normal(0, 5, 400)
    frame.loc[3, "rooms"] = np.nan
    return model_of(frame)


def test_importance_is_what_shuffling_must_cost_and_a_category_is_one_column(houses):
    table = houses.importances().set_index("input")
    assert table.index.tolist() == ["area", "town", "rooms"] and table["matters"][:2].all()
    # The noise misses by 4. Two areas differ by 100 / 3, and half of all swaps of towns by 50.
    expected = [2 * 100 / 3 - 4, (50 - 4) / 2]
    np.testing.assert_allclose(table["rise"][["area", "town"]], expected, rtol=0.08)


def test_a_mistyped_target_hides_no_input():
    frame = skewed(np.random.default_rng(0), 100)
    frame.loc[5, "y"] = 1e5
    model = model_of(frame, HuberRegressor())
    assert model.importances().query("matters")["input"].tolist() == ["a"]
    assert model.held_out_rows()["row"][0] == 6


def test_an_effect_has_the_planted_shape(houses):
    along, by_town = houses.effect("area")["y"], houses.effect("town")["y"]
    np.testing.assert_allclose(np.diff(along) / np.diff(along.index), 2, atol=0.06)
    np.testing.assert_allclose(by_town - by_town["D"], [50, 50, 0, 0], atol=2)
    with pytest.raises(InputError, match="The inputs are area"):
        houses.effect("y")


def test_rows_outside_training_are_flagged_with_the_reason(houses):
    rows = [(100, 4, "A"), (400, 4, "A"), (100, 4, "E"), (60, 5.5, "A"), (None, 4, "A")]
    new = houses.predict_table(pd.DataFrame(rows, [7] * 5, ["area", "rooms", "town"]))
    assert new["outside training"].tolist() == [False, True, True, True, False]
    reasons = ["^$", "area is above its training range, 50", "town is new", "combines", "filled in"]
    assert all(new["note"].str.contains(reason).iloc[k] for k, reason in enumerate(reasons))
    assert new["predicted y"].iloc[0] == pytest.approx(250, abs=2) and set(new.index) == {7}


def test_an_estimator_with_bounds_gets_the_tables_own_units():
    age = np.random.default_rng(0).uniform(20, 80, 2000)
    private = PrivateLinearRegression(
        epsilon=10, bounds_X=(20, 80), bounds_y=(100, 160), random_state=0
    )
    model = model_of(pd.DataFrame({"age": age, "y": 80 + age}), private)
    assert model.predict(pd.DataFrame({"age": [30]})) == pytest.approx(110, abs=1)
