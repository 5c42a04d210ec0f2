import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from regcore import InputError, prepare
from regcore.data.scores import Gap


def mixed(n=80):
    rng = np.random.default_rng(0)
    area, side = rng.uniform(30, 120, n), rng.choice(["north", "south", "west"], n)
    frame = pd.DataFrame({"id": np.arange(n), "side": side, "area": area, "age": rng.random(n)})
    frame["y"] = 9 * area + 200 * (side == "west") + rng.normal(0, 20, n)
    frame.loc[[4, 11], "age"] = np.nan
    return frame


def test_a_split_is_scikit_learns_own_pipeline_fitted_to_the_training_rows():
    frame = mixed()
    split = prepare(frame, "y").split()
    train, test = (frame.loc[part.rows - 1] for part in (split.train, split.test))
    encoder = make_column_transformer(
        (SimpleImputer(strategy="median"), ["area", "age"]), (OneHotEncoder(), ["side"])
    )
    theirs = TransformedTargetRegressor(
        make_pipeline(encoder, StandardScaler(), Ridge(5)), transformer=StandardScaler()
    ).fit(train, train.y)
    ours = Ridge(5).fit(split.X, split.y)
    assert_allclose(split.predict(ours), theirs.predict(test))
    assert_allclose(split.predict(ours, frame.iloc[:, ::-1]), theirs.predict(frame))
    assert split.error(ours) == pytest.approx(
        np.sqrt(np.mean((theirs.predict(test) - test.y) ** 2))
    )


def test_held_out_rows_have_no_say_in_the_encoding():
    frame = mixed()
    before = prepare(frame, "y").split()
    frame.loc[before.test.rows - 1, ["side", "age", "y"]] = ["east", 1e6, -1e6]
    after = prepare(frame, "y").split()
    assert_array_equal(after.X, before.X)
    assert_array_equal(after.y, before.y)
    assert after.train.features == before.train.features


def test_everything_that_is_filled_or_left_out_is_named():
    frame = mixed()
    frame.loc[2, "y"], frame.loc[6, "area"] = np.nan, np.inf
    design = prepare(frame, "y")
    assert design.notes == (
        "Left out 1 row with a gap in the target: row 3.",
        "Gaps take the training rows' median: 1 gap in “area”, 2 gaps in “age”.",
        "Not used: “id” (taken for an identifier).",
    )
    assert np.isfinite(design.X).all() and len(design.y) == 79
    strict = prepare(frame, "y", ["age", "area"], fill=False)
    assert "3 rows with a gap in an input: row 5, 7, 12" in strict.notes[1]
    assert strict.unused == {"id": "taken for an identifier", "side": "not chosen"}
    assert "no inputs: row 5, 12" in prepare(frame, "y", ["age"]).notes[1]


def test_many_levels_do_not_explode_and_a_gap_in_a_category_is_a_level():
    frame = mixed(6000).assign(town=lambda f: "t" + (f.id % 2000).astype(str))
    frame.loc[:99, "town"] = None
    design = prepare(frame, "y", ["town"])
    assert design.X.shape == (6000, 20) and (design.X.sum(axis=1) == 1).all()
    assert {"town = (blank)", "town = (other)"} <= set(design.features)
    assert "all but the 19 commonest" in design.notes[0]


def test_new_rows_are_matched_whatever_their_order_case_or_type():
    frame = mixed().assign(code=lambda f: f.id % 3)
    design = prepare(frame, "y", ["area", "code", "side"], roles={"code": "category"})
    new = pd.DataFrame({"SIDE": ["west", "east"], "Code": [2.0, np.nan], " area": [50, None]})
    middle = frame.area.median()
    assert_allclose(design.transform(new), [[50, 0, 0, 1, 0, 0, 1], [middle, *[0] * 6]])
    with pytest.raises(InputError, match="no column called “area”"):
        design.transform(new.iloc[:, :2])
    with pytest.raises(InputError, match="no numbers under “area”"):
        design.transform(new.assign(**{" area": "big"}))


def test_timed_rows_are_sorted_and_tested_only_on_their_past():
    frame = mixed().assign(day=pd.date_range("2024-01-01", periods=80))
    frame.loc[3, "day"] = pd.NaT
    design = prepare(frame.sample(frac=1, random_state=0), "y")
    assert (np.diff(design.rows) > 0).all() and "a gap in “day”: row 4" in design.notes[0]
    assert all(train.max() < test.min() for train, test in design.folds())
    assert design.at_most(3).tolist() == [76, 77, 78]
    assert not prepare(frame, "y", time=False).ordered


@pytest.mark.parametrize("target", ["y", "side"])
def test_a_subjects_rows_stay_in_one_fold(target):
    frame = mixed().assign(subject=lambda f: f.id // 4)
    design = prepare(frame, target)
    assert "subject" not in design.inputs
    for train, test in design.folds():
        assert not set(frame.subject[train]) & set(frame.subject[test])


def test_a_rare_class_is_in_every_fold_and_in_a_capped_sample():
    frame = mixed(10_000).assign(fraud=lambda f: np.where(f.id % 100, "no", "yes"))
    design = prepare(frame, "fraud")
    assert [np.sum(design.named(design.y[test]) == "yes") for _, test in design.folds()] == [20] * 5
    assert design.split(max_rows=1000).train.class_sizes == {"no": 990, "yes": 10}


def test_classes_keep_their_names_and_others_are_set_aside_by_name():
    frame = mixed()
    every, two = prepare(frame, "side"), prepare(frame, "side", classes=["west", "north"])
    assert every.named(every.y).tolist() == frame.side.tolist()
    assert (two.y == 1).sum() == (frame.side == "west").sum()
    assert len(two.others) == (frame.side == "south").sum() and "“south”" in two.notes[0]


def test_several_targets_are_scaled_apart():
    frame = mixed().assign(z=lambda f: 1e-6 * f.area + 5)
    split = prepare(frame, ["y", "z"]).split()
    assert_allclose(split.y.std(axis=0), 1)
    predicted = split.predict(LinearRegression().fit(split.X, split.y))
    assert_allclose(predicted[:, 1], split.test.y[:, 1])


def test_a_series_is_predicted_from_its_own_past():
    design = prepare(pd.DataFrame({"v": np.arange(9.0)}), "v", task="series", window=2, horizon=3)
    assert design.features == ["lag 4", "lag 3"] and design.ordered
    assert (design.X[0].tolist(), design.y[0], design.rows[0]) == ([0, 1], 4, 5)


@pytest.mark.parametrize(
    ("frame", "arguments", "words"),
    [
        (mixed(), {"target": "price"}, "no column called “price”"),
        (mixed(), {"target": "y", "inputs": ["y"]}, "both the target and an input"),
        (mixed(), {"target": "side", "task": "number"}, "holds no numbers"),
        (mixed(), {"target": "side", "classes": ["north", "up"]}, "no class called “up”"),
        (mixed(), {"target": "y", "time": "side"}, "must be dates or numbers"),
        (mixed().assign(side="a"), {"target": "side"}, "only one class"),
        (mixed(200), {"target": "y", "task": "classes"}, "at most 100"),
        (mixed()[["y"]], {"target": "y"}, "No column is left"),
        (mixed().assign(area=lambda f: 1e200 * f.area), {"target": "y"}, "too extreme"),
        (mixed()[:0], {"target": "y"}, "No column is left"),
    ],
)
def test_a_question_that_cannot_be_put_is_refused(frame, arguments, words):
    with pytest.raises(InputError, match=words):
        prepare(frame, **arguments)


def test_a_gap_on_rows_is_the_paired_t_interval_and_on_folds_nadeau_and_bengios():
    one, other = np.array([1.3, 0.9, 1.4, 1.2, 1.5]), np.ones(5)
    plain = stats.ttest_rel(one, other).confidence_interval()
    assert Gap.between(one, other).margin == pytest.approx((plain.high - plain.low) / 2)
    # With 5 folds the variance grows by (1/5 + 1/4) / (1/5) = 1.5².
    folds = Gap.between(one, other, test_to_train=1 / 4)
    assert folds.margin == pytest.approx(1.5 * (plain.high - plain.low) / 2) and folds.tie


def test_a_gap_under_one_per_cent_is_a_tie_however_steady():
    errors = np.array([10.0, 12, 11])
    assert Gap.between(errors + 0.1, errors).tie and not Gap.between(errors + 0.2, errors).tie
