from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from regcore import InputError, lag_windows, read_table
from regcore.data.roles import Columns
from regcore.data.series import MAX_STEPS, regular_series
from regcore.data.windows import split_by_time
from regcore.traffic import BoostedRegressor
from regcore.traffic.forecasts import Outlook, Recipe, backtest, outlooks, scores
from regcore.traffic.processes import fractional_noise, logistic_map

NOISE = fractional_noise(0.8, 400, 0)
NETS = BoostedRegressor(learner="net", random_state=0)
AR = BoostedRegressor(n_estimators=1)


def test_windows_leave_out_gaps():
    X, y = lag_windows([1, 2, 3, np.nan, 5, 6, 7], window=2)
    assert (X.tolist(), y.tolist()) == ([[1, 2], [5, 6]], [3, 7])


@pytest.mark.parametrize("series", [[1, 2, 3], np.ones((20, 2)), ["a"] * 20, [np.nan] * 20, []])
def test_unusable_series_are_refused(series):
    with pytest.raises(InputError):
        lag_windows(series)


@pytest.mark.parametrize("horizon", [1, 5])
def test_training_targets_end_where_the_first_test_forecast_is_made(horizon):
    train, test = split_by_time(np.arange(1000.0), 500, 7, horizon)
    assert train.y.max() == test.X[0, -1] == 500 - horizon
    assert np.array_equal(test.y, np.arange(500, 1000)) and np.array_equal(test.at, test.y)


def test_gaps_are_filled_from_the_past_and_are_never_targets():
    values = np.arange(60.0)
    values[[10, *range(40, 46)]] = np.nan
    train, test = split_by_time(values, 30, 4, 1)
    assert train.X[train.at == 12].tolist() == [[8, 9, 9, 11]] and 10 not in train.at
    assert sorted(set(range(30, 60)) - set(test.at)) == list(range(40, 48))


@pytest.mark.parametrize(
    "recipe",
    [
        Recipe(NETS, horizon=3),
        Recipe(NETS, pca=True),
        Recipe(BoostedRegressor()),
        Recipe(BoostedRegressor(learner="steps", lag_weights="autocorrelation")),
        Recipe(BoostedRegressor(learner="steps", lag_weights="kl")),
    ],
)
def test_changing_the_test_part_changes_nothing_fitted(recipe):
    values = np.where(np.isin(np.arange(400), [50, 199]), np.nan, NOISE)
    one = backtest(values, 200, recipe)
    other = backtest(np.r_[values[:200], 9 + 5 * values[200:][::-1]], 200, recipe)
    assert np.array_equal(other.fitted.staged(one.test.X), one.fitted.staged(one.test.X))
    assert np.array_equal(other.fitted.autoregression.predict(one.test.X), one.forecasts["ar"])
    assert other.forecasts["mean"][0] == one.forecasts["mean"][0]


def test_pca_compresses_twice_the_window_and_ar_sees_as_much():
    trial = backtest(NOISE, 200, Recipe(AR, window=3, pca=True))
    X, y = lag_windows(NOISE[:200], window=6)
    rivals = {"boosted": make_pipeline(PCA(3), LinearRegression()), "ar": LinearRegression()}
    for who, model in rivals.items():
        assert trial.forecasts[who] == pytest.approx(model.fit(X, y).predict(trial.test.X))


def test_the_scores_are_scikit_learns():
    actual, forecast = NOISE[1:], NOISE[:-1]
    found = scores(actual, forecast)
    assert found.mse == pytest.approx(metrics.mean_squared_error(actual, forecast))
    assert found.isnr == pytest.approx(1 - metrics.r2_score(actual, forecast))
    assert found.largest == metrics.max_error(actual, forecast)


def test_a_gap_is_clear_on_chaos_and_seldom_between_equally_good_forecasts():
    trial = backtest(logistic_map(0.02, 600, 0), 300, Recipe(NETS))
    assert trial.gap.mean < 0 and not trial.gap.tie
    pairs = trial.test.y + np.random.default_rng(0).normal(size=(500, 2, 300))
    ties = [replace(trial, forecasts={"boosted": a, "ar": b}).gap.tie for a, b in pairs]
    assert np.mean(ties) == pytest.approx(0.95, abs=0.03)


def test_one_long_spell_of_errors_is_no_clear_gap():
    trial = backtest(NOISE, 200, Recipe(AR))
    spell = trial.test.y + (np.arange(200) < 20)
    assert replace(trial, forecasts={"boosted": spell, "ar": trial.test.y}).gap.tie


def test_an_exact_cycle_is_continued_past_its_end():
    wave = 100 + np.sin(np.arange(105) / 3)
    found = [step["boosted"].value for step in outlooks(wave[:100], 50, Recipe(AR), 5)]
    assert found == pytest.approx(wave[100:], abs=1e-8)


def test_intervals_hold_the_future_as_often_as_they_say():
    held = []
    for seed in range(150):
        values = fractional_noise(0.8, 302, seed)
        for step, actual in zip(
            outlooks(values[:300], 150, Recipe(AR), 2), values[300:], strict=True
        ):
            held.append(abs(step["boosted"].value - actual) <= step["boosted"].margin(0.8))
    assert np.mean(held) == pytest.approx(0.8, abs=0.06)


def test_too_few_errors_give_no_interval():
    outlook = Outlook(0.0, np.arange(9.0, 0, -1))
    assert outlook.margin(0.9) == 9 and outlook.margin(0.5) == 5 and np.isnan(outlook.margin(0.95))


def test_star_wars_frames(reference_data):
    trace = reference_data / "traffic" / "Verbose_StarWarsIV.dat"
    frames = np.loadtxt(trace, usecols=3, skiprows=9000, max_rows=1000)
    short, long = (backtest(frames, 500, Recipe(NETS, window)) for window in (7, 12))
    assert [t.scores("ar").isnr for t in (short, long)] == pytest.approx([0.65, 0.46], abs=0.005)
    assert [t.scores("boosted").isnr for t in (short, long)] == pytest.approx(
        [0.52, 0.37], abs=0.05
    )


def test_shuffled_hourly_counts_with_gaps():
    hours = pd.date_range("2024-03-01", periods=204, freq="h")
    table = pd.DataFrame({"when": hours, "count": np.arange(204)}).drop([20, 21, 101, 150])
    frame = read_table(table.sample(frac=1, random_state=0).to_csv(index=False).encode()).frame
    series = regular_series(frame, "count", Columns(frame).time)
    assert np.flatnonzero(series.values != np.arange(204)).tolist() == [20, 21, 101, 150]
    assert np.array_equal(series.clock.at(np.arange(204)), hours)
    assert "sorted" in series.notes[0]
    assert "4 of 204 steps of 1 hour have no value (2024-03-01 20:00" in series.notes[1]


@pytest.mark.parametrize(
    ("times", "interval"),
    [
        (pd.date_range("2001-01-01", periods=300, freq="MS"), "1 month"),
        (pd.date_range("2001-01-31", periods=300, freq="QE"), "3 months"),
        (pd.date_range("1700-01-01", periods=300, freq="YS"), "12 months"),
        (pd.date_range("2001-01-01", periods=300, freq="28D"), "28 days"),
        (pd.date_range("2001-01-01", periods=300, freq="40ms"), "0.04 seconds"),
        (np.round(np.arange(300) / 30, 3), "0.0333"),
        (1.7e9 + 60 * np.arange(300), "1 minute"),
    ],
)
def test_even_times_have_no_false_gaps(times, interval):
    series = regular_series(pd.DataFrame({"t": times, "v": NOISE[:300]}), "v", "t")
    assert np.array_equal(series.values, NOISE[:300]) and not series.notes
    assert series.clock.interval.startswith(interval)


def test_repeated_uneven_and_empty_rows_are_reported():
    times = [*range(20), 3, 7.2, np.nan, 20]
    frame = pd.DataFrame({"t": times, "v": [*range(20), 5, 9, 1, np.nan]})
    series = regular_series(frame, "v", "t")
    assert series.values[[3, 7]].tolist() == [4, 8] and len(series.values) == 20
    for words in ("row 23, 24", "1 row went to the nearest", "4 rows share"):
        assert words in " ".join(series.notes)


def test_only_the_end_of_a_long_series_is_used():
    series = regular_series(pd.DataFrame({"v": np.arange(1.0, 6001)}), "v")
    assert len(series.values) == MAX_STEPS and series.clock.at(0) == series.values[0] == 1001
    assert "1,000 earlier rows" in series.notes[0]


def test_a_repeating_hour_of_day_is_not_taken_for_the_time():
    assert Columns(pd.DataFrame({"hour": np.arange(96) % 24, "v": NOISE[:96]})).time is None
    assert Columns(pd.DataFrame({"v": NOISE[:96], "Time (s)": np.arange(96)})).time == "Time (s)"
