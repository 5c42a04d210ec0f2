import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from regcore import InputError, compare_methods, read_table


def flats(n=45):
    rng = np.random.default_rng(0)
    area, side = rng.uniform(30, 120, n), rng.choice(["north", "south", "west"], n)
    rent = 9 * area + 200 * (side == "west") + rng.normal(0, 20, n)
    return pd.DataFrame({"area": area, "side": side, "rent": rent})


def test_the_best_comes_first_and_can_predict_new_rows():
    frame = flats()
    results = compare_methods(frame, "rent")
    assert results.error.is_monotonic_increasing and results.method.iloc[-1] == "The mean"
    assert "Total least squares takes no part. It takes no categories" in results.attrs["notes"][0]

    encoder = make_column_transformer((OneHotEncoder(), ["side"]), remainder="passthrough")
    folds, model = (
        KFold(5, shuffle=True, random_state=0),
        make_pipeline(encoder, LinearRegression()),
    )
    scoring = "neg_root_mean_squared_error"
    theirs = -cross_val_score(model, frame.iloc[:, :2], frame.rent, cv=folds, scoring=scoring)
    assert results.set_index("key").error["least_squares"] == pytest.approx(theirs.mean())

    new = pd.DataFrame({"side": ["west", "north"], "area": [50, 100]})
    for winner in results.model[:3]:
        assert pickle.loads(pickle.dumps(winner)).predict(new) == pytest.approx([650, 900], abs=40)


def test_any_number_of_classes_is_scored_as_a_share_and_answered_by_name():
    frame = flats(60).assign(size=lambda f: pd.cut(f.area, 3, labels=["S", "M", "L"]))
    results = compare_methods(frame, "size", ["area"]).set_index("key")
    assert results.error.iloc[0] < 0.1 and 0.5 < results.error["majority"] < 0.75
    assert "only two classes" in " ".join(results.attrs["notes"])
    assert results.model.iloc[0].predict(pd.DataFrame({"area": [31, 119]})).tolist() == ["S", "L"]


def test_fixed_settings_give_the_error_at_those_settings():
    tuned = compare_methods(flats(), "rent", methods=["lagrangian_svr"]).iloc[0]
    own = {"lagrangian_svr": tuned.settings, "Neighbours": KNeighborsRegressor(3)}
    fixed = compare_methods(flats(), "rent", methods=own).set_index("key")
    assert fixed.error["lagrangian_svr"] == pytest.approx(tuned.error_at_settings)
    assert fixed.error["Neighbours"] > tuned.error


def test_the_result_is_the_same_in_parallel():
    one, two = (compare_methods(flats(), "rent", methods=["ridge"], n_jobs=n) for n in (1, 2))
    assert one.error[0] == two.error[0] and one.settings[0] == two.settings[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"methods": ["lasso"]}, "the methods are mean, "),
        ({"methods": ["total_least_squares"]}, "takes no categories"),
        ({"methods": []}, "at least one method"),
        ({"n_folds": 1}, "n_folds"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        compare_methods(flats(), "rent", **options)


def test_carseats_is_predicted_as_well_as_by_a_linear_model_of_all_its_columns(reference_data):
    frame = read_table(reference_data / "mixed" / "Carseats.csv").frame
    assert 1.0 < compare_methods(frame, "Sales", methods=["ridge"]).error[0] < 1.1
