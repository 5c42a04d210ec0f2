import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from pages.methods.traffic_boosting import tuning
from pages.methods.traffic_boosting.declaration import COMMITTEES
from pages.methods.traffic_boosting.problem import outline
from regcore import prepare
from regcore.traffic.processes import logistic_map
from tests.correcting import leave_out

PAGE = "traffic_boosting"
PAPER = {"forecaster": "paper"}  # an upload with a cycle would open on the other
TABS = ["rounds", "diagnostics", "ahead", "tune", "lessons", "maths", "downloads"]
DATA = ["noise", "chaos", "video_frames", "sunspots", "co2"]


def every_tab(page):
    for tab in TABS:
        assert page.set(tab=tab, ahead=2).frame()
        assert " nan" not in page.text.lower()


def against_ar(page):
    return page.results["mse.boosted"] / page.results["mse.ar"]


def hourly_counts(change_from=204):
    hour = np.arange(204)
    counts = np.random.default_rng(0).poisson(500 + 200 * np.sin(hour * np.pi / 12))
    table = pd.DataFrame({"when": pd.date_range("2024-03-01", periods=204, freq="h")})
    table["<b>cars</b>"] = counts + 90 * (hour >= change_from)
    return table.drop([20, 21, 101, 150]).sample(frac=1, random_state=0).to_csv(index=False)


@pytest.mark.parametrize("data", DATA)
def test_every_tab_of_every_data_set(visit, data):
    page = visit(PAGE, data=data, rounds=3, rivals=1)
    assert all(page.trace(key, "forecast") for key in ("actual", "persistence", "ar", "boosted"))
    every_tab(page)
    assert "rl-problem" not in page.markup


def test_error_against_h_lies_on_the_optimum_for_ar(visit):
    page = visit(PAGE, tab="hurst", learner="steps")
    best, linear, steps = (page.trace(key, "isnr") for key in ("best", "ar", "boosted"))
    assert linear["y"] == pytest.approx(np.interp(linear["x"], best["x"], best["y"]), abs=0.04)
    assert all(np.greater(steps["y"], linear["y"]))
    assert page.frame(hurst=0.6)


def test_what_the_lessons_say_of_bursts_and_of_a_trend(visit):
    page = visit(PAGE, data="video_frames", tab="rounds")
    series, heavy = (page.trace(key, "weights") for key in ("training", "heaviest"))
    assert sorted(heavy["y"][-2:]) == sorted(series["y"])[-2:]
    assert against_ar(page.set(adaptive=False, rate=0)) < 0.9

    page.set(data="co2", along=25, adaptive=True)
    ours, actual = (np.array(page.trace(k, "forecast")["y"], float) for k in ("boosted", "actual"))
    assert np.nanmax(ours - actual) < 0  # one week was not measured
    assert "outside the range" in page.text
    page.set(learner="linear")
    assert page.results["isnr.boosted"] < page.results["isnr.persistence"]


def test_good_settings_moves_the_sliders_and_sees_only_the_training_part(visit, monkeypatch):
    def checking(values, *more, real=tuning.rolling_errors):
        np.testing.assert_array_equal(values, logistic_map(0.02, 1000, 0)[:499])
        return real(values, *more)

    monkeypatch.setattr(tuning, "rolling_errors", checking)
    page = visit(PAGE, data="chaos", learner="steps", bins=2, horizon=2, tab="tune")
    before = page.results["mse.boosted"]
    assert page.click("find").sliders["bins"]["value"] >= 16
    assert page.results["mse.boosted"] < before / 3
    assert {"validation-window", "validation-rounds", "validation-bins"} <= set(page.charts)


def test_a_short_series_is_tuned_in_fewer_folds_or_refused(visit):
    lines = ["v", *map(str, np.random.default_rng(0).normal(size=40))]
    page = visit(PAGE, tab="tune", learner="linear", window=2).upload("\n".join(lines))
    assert "in 1 fold." in page.text and "Best:" in page.click("find").text
    assert "A search needs 12 values" in page.set(window=2).upload("\n".join(lines[:15])).text


def test_the_ghost_is_there_wherever_the_stretch_moves(visit):
    page = visit(PAGE, learner="linear", along=100)
    last = page.trace("boosted", "forecast")["y"]
    page.set(along=0, pin=True).set(along=100, window=2)
    assert page.trace("pinned", "forecast")["y"][-len(last) :] == last


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"data": "chaos", "learner": "steps", "weights": "autocorrelation", "horizon": 3},
        {"data": "co2", "learner": "linear", "adaptive": 0, "rate": 0.5, "train": 0.8},
        {"data": "sunspots", "pca": 1, "window": 3, "seed": 2},
        {"data": "upload", **PAPER},
    ],
)
def test_the_script_prints_the_cards(visit, link):
    page = visit(PAGE, tab="downloads", **link)
    if link.get("data") == "upload":
        page.upload(hourly_counts().replace("<b>cars</b>", "=it's {odd}").replace(",", ";"))
    assert len(page.check_script()) == (10 if link.get("data") == "upload" else 8)


@pytest.mark.parametrize("learner", ["linear", "net", "steps"])
@pytest.mark.parametrize("pca", [0, 1])
def test_the_coefficients_rebuild_a_forecast(visit, learner, pca):
    page = visit(PAGE, data="sunspots", learner=learner, pca=pca, rounds=1, tab="downloads")
    forecasts, table = page.table("residuals.csv"), page.table("coefficients.csv")
    known = {f"lag {k}": forecasts["sunspot number"][20 - k] for k in range(1, 15)}
    known["constant"] = 1
    for (model, part), terms in table.dropna().groupby(["model", "part"], sort=False):
        total = sum(known[term] * value for term, value in terms[["term", "value"]].values)
        known[part] = expit(total) - 0.5 if part.startswith("unit") else total
        known[model] = total
    if learner == "steps":
        ends = table[table["part"].str.startswith("range")]
        place = np.interp(known[ends["term"].iloc[0]], ends["value"], [0, 8])
        known["round 1"] = known[f"step {min(int(place), 7) + 1}"]
    assert [known["round 1"], known["AR"]] == pytest.approx(forecasts.iloc[20, 2:4].tolist())


def test_forecasts_are_downloaded_by_their_time(visit):
    page = visit(PAGE, tab="downloads", learner="linear", horizon=2, **PAPER).upload(
        hourly_counts()
    )
    tested = page.table("residuals.csv").set_index("when")
    residuals = tested["<b>cars</b>"] - tested["Boosted lines"]
    np.testing.assert_allclose(tested["Boosted lines: residual"], residuals)
    assert page.table("past_the_end.csv")["when"][0] == "2024-03-09 12:00:00"

    second = page.new_rows(hourly_counts()).table("new_predictions.csv").set_index("when")
    np.testing.assert_allclose(second["Boosted lines"][tested.index], tested["Boosted lines"])
    assert second.index[-1] == "2024-03-09 13:00:00"
    assert second[["<b>cars</b>", "Boosted lines"]].tail(2).count().tolist() == [0, 2]
    daily = "when,v\n" + "".join(f"2024-01-{day},500\n" for day in range(13, 25))
    assert "steps are 1 day apart, and the model's 1 hour" in page.new_rows(daily).text
    assert "needs the 7 values before it" in page.new_rows("v\n1\n2\n").text


def test_a_row_that_is_left_out_is_a_gap(visit):
    text = "id,v\n" + "".join(f"r{k},{k * k % 17}\n" for k in range(1, 61))
    page = visit(PAGE, tab="downloads", learner="linear", **PAPER).upload(text)
    leave_out(page, "5, 59")
    table = page.run().table("residuals.csv")
    assert table[["row", "id"]].tail(2).values.tolist() == [[58, "r58"], [60, "r60"]]
    page.check_script()


@pytest.mark.parametrize("link", [{}, {"learner": "steps", "data": "chaos"}])
def test_every_slider_changes_the_picture_at_both_ends(visit, link):
    page = visit(PAGE, adaptive=0, rounds=6, tab="lessons", **link)
    for key, slider in page.sliders.items():
        ends = [page.frame({key: slider["scale"][end]}) for end in ("low", "high")]
        low, high = (end[f"main-{PAGE}-forecast"]["figure"]["data"] for end in ends)
        assert low != high, key


def test_pca_and_weights_per_lag_change_the_forecast_and_exclude_each_other(visit):
    page = visit(PAGE, learner="steps")
    shared = page.charts["forecast"]
    assert "Autoregression (14)" in page.set(pca=True).text
    assert "Autoregression (7)" in page.set(weights="autocorrelation").text
    assert page.charts["forecast"] != shared


def test_weights_start_equal(visit):
    assert "every example weighs the same" in visit(PAGE, round=1, tab="rounds").text


@settings(max_examples=12)
@given(
    st.fixed_dictionaries(
        {
            "data": st.sampled_from(["noise", "chaos", "sunspots"]),
            "tab": st.sampled_from(TABS),
            "learner": st.sampled_from(["net", "linear", "steps"]),
            "window": st.sampled_from([1, 24]),
            "horizon": st.sampled_from([1, 10]),
            "rounds": st.sampled_from([1, 3]),
            "train": st.sampled_from([0.2, 0.9]),
            "pca": st.sampled_from([0, 1]),
            "noise": st.sampled_from([0, "nan"]),
            "level": st.sampled_from([50, 99]),
        }
    )
)
def test_any_link_gives_numbers_or_a_sentence(visit, link):
    page = visit(PAGE, ahead=2, **link)
    assert "isnr.boosted" in page.results or "rl-problem" in page.markup
    assert " nan" not in page.text.lower()


def test_shuffled_hourly_counts_with_gaps(visit):
    page = visit(PAGE, tab="rounds", **PAPER).upload(hourly_counts())
    assert "sorted by “when”" in page.text and "4 of 204 steps of 1 hour" in page.text
    assert page.trace("actual", "forecast")["x"][0].startswith("2024-03-05T06:00")
    assert "<b>cars" not in str(page.charts) and "cars" not in page.query
    fitted, error = page.trace("training", "errors"), page.results["mse.boosted"]

    page.upload(hourly_counts(change_from=102)).set(tab="rounds", **PAPER)
    assert page.trace("training", "errors") == fitted
    assert page.results["mse.boosted"] != error

    forecast = page.set(tab="ahead").trace("boosted", "ahead")
    assert forecast["x"][1].startswith("2024-03-09T12:00") and 400 < forecast["y"][1] < 750
    assert "too few errors" in page.set(level=99, train=0.9).text


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("v\n" + "5\n" * 80, "Both forecasts are exact"),
        ("v\n" + "0\n" * 79 + "1\n", "tie"),
        ("v\n" + "1\n2\n4\n" * 12, "won at these settings, with 99% less"),
        ("v\n1\n2\n3\n", "longer series"),
        ("a\nx\ny\n", "no column of numbers"),
        ("t,v\n" + "1,2\n" * 30 + "1,n/a\n", "Left out 1 row"),
    ],
    ids=["constant", "spike", "cycle", "short", "text", "one time"],
)
def test_degenerate_tables_get_a_sentence(visit, text, sentence):
    page = visit(PAGE, rounds=2, pca=1, window=3, **PAPER).upload(text)
    assert sentence in page.text
    every_tab(page)


def test_a_short_series_is_forecast_as_far_as_it_can_be_tested(visit):
    text = "v\n" + "\n".join(map(str, np.random.default_rng(0).normal(size=30)))
    page = visit(PAGE, tab="ahead", learner="linear").upload(text)
    assert "too short to test more than 2 steps" in page.text


def test_an_upload_is_cross_validated_or_the_page_says_why_not(visit):
    page = visit(PAGE, learner="linear", window=20, horizon=3, tab="downloads", **PAPER)
    assert "validated.boosted" not in page.results
    five = page.upload(hourly_counts()).check_script()["validated.boosted"]
    assert page.set(folds="10").results["validated.boosted"] != five
    assert "no entry for components" in page.set(pca=True).text
    assert not any(key.startswith("validated") for key in page.check_script())
    page.set(pca=False, window=1, horizon=1).upload("v\n" + "1\n2\n4\n" * 4)
    assert "the series is too short" in page.text and "mse.boosted" in page.results


def test_unused_columns_are_named_and_a_drag_never_reads_the_table(visit, monkeypatch):
    text = "site,rain,v\n" + "".join(f"a,{k % 3},{k * k % 17}\n" for k in range(100))
    page = visit(PAGE, learner="linear", **PAPER).upload(text)
    assert page.text.count("Not used: “site”, “rain”") == 1
    monkeypatch.setattr("regcore.data.series.on_a_clock", None)
    assert "Not used" in str(page.frame(window=20, horizon=4))


def test_compare_hands_over_the_column_of_times():
    frame = pd.DataFrame({"t": range(30), "v": np.arange(30) % 7})
    for time, shown in (("t", "t"), (True, "")):
        design = prepare(frame, "v", task="series", time=time)
        opened = COMMITTEES["steps"].controls(design, {"window": 3, "learner": "steps"})
        assert opened == {"learner": "steps", "window": 3, "y": "v", "time": shown} | PAPER


def test_thinning_keeps_the_peaks():
    values = np.sin(np.arange(4999.0))
    values[[1234, 4998]], values[100:200] = (9, -9), np.nan
    shown = outline(values)
    assert len(shown) <= 500 and {1234, 4998} <= set(shown)
