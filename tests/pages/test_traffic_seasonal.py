import numpy as np
import pandas as pd
import pytest

from regcore import forecast
from regcore.traffic.processes import cyclic_traffic
from tests.glossary import unexplained

PAGE = "traffic_boosting"
TABS = ["ahead", "cycles", "horizons", "tune", "maths", "downloads"]
TIMES = pd.date_range("2025-05-05", periods=672, freq="h", tz="-05:00")
LOAD = pd.Series(cyclic_traffic(1, 672, 5).round(), TIMES)


def export(**more):
    return pd.DataFrame({"when": TIMES, "load": LOAD.to_numpy(), **more})


def csv(frame):
    return frame.to_csv(index=False)


@pytest.mark.parametrize(
    "link",
    [
        {"data": "cycles", "unit": "hour", "hours": 1},
        {"data": "cycles", "unit": "week", "weeks": 4, "train": 0.9, "cycles": "none"},
        {"data": "nyc_taxi", "level": 50},
        {"data": "sunspots", "forecaster": "seasonal", "along": 100},
    ],
)
def test_every_tab_and_the_script(visit, link):
    page = visit(PAGE, **link)
    assert not page.unused_link
    for tab in TABS:
        assert "rl-problem" not in page.set(tab=tab).markup and " nan" not in page.text.lower()
    assert page.check_script().keys() == page.results.keys() and page.frame(level=60)


def test_the_mathematics_lists_this_forecasters_symbols_in_plain_words(visit):
    page = visit(PAGE, data="cycles", tab="maths")
    words = " ".join(block.value for block in page.app.markdown)
    assert "$s(q)$ |" in words and "$D_i$" not in words and not unexplained(page)


def test_an_export_with_a_cycle_opens_on_it_beside_seasonal_naive(visit):
    page = visit(PAGE, tab="downloads").upload(csv(export(errors=0)))
    assert "24 steps (a day) and 168 steps (a week)" in page.text and "“errors”" in page.text
    assert "UTC-05:00" in page.charts["forecast"]["layout"]["xaxis"]["title"]["text"]
    tested = page.table("residuals.csv")
    week_before = LOAD.shift(168)[pd.to_datetime(tested["when"])].to_numpy()
    assert page.results["mae.naive_long"] == pytest.approx(
        np.abs(tested["actual"] - week_before).mean()
    )
    assert page.results["blend.coverage"] == pytest.approx(100 - 100 * tested["outside"].mean())
    assert page.results["mae.seasonal"] < 0.8 * page.results["mae.naive"]
    ahead = page.table("past_the_end.csv")
    assert ahead["when"][0] == "2025-06-02 00:00:00-05:00"
    assert ahead["forecast"].to_numpy() == pytest.approx(forecast(LOAD)["forecast"].to_numpy())
    assert "Seasonal naive (week) beats both" in page.set(forecaster="paper", horizon=6).text


def test_the_marks_are_the_values_outside_the_band(visit):
    page = visit(PAGE, data="cycles", level=50, along=50)
    band = next(trace for trace in page.charts["forecast"]["data"] if trace.get("fill"))
    low, high = np.array(band["y"][:24]), np.array(band["y"][:23:-1])
    actual = np.array(page.trace("actual", "forecast")["y"][-24:])
    outside = actual[(actual < low) | (actual > high)]
    assert len(outside) and page.trace("outside", "forecast")["y"] == pytest.approx(outside)


def test_the_first_crossing_of_a_capacity_is_dated(visit):
    page, ahead = visit(PAGE, tab="ahead").upload(csv(export())), forecast(LOAD)
    band, middle = (
        ahead.index[ahead[part] > 400][0].tz_localize(None) for part in ("high", "forecast")
    )
    assert (
        f"capacity at {band} UTC-05:00, and the forecast itself at {middle}"
        in page.set(capacity=400).text
    )
    assert "stays within the capacity for 1 day" in page.set(capacity=5000).text


def test_cycles_can_be_typed(visit):
    page = visit(PAGE, data="cycles", cycles="12")
    assert "Cycles as typed: 12 steps." in page.text and "mae.naive_long" not in page.results
    assert "cannot be read as cycles" in page.set(cycles="24,168").text


def test_two_days_are_enough_for_the_seasonal_baseline(visit):
    page = visit(PAGE).upload(csv(export()[:58]))
    assert "with the test part's help: 24 steps" in page.text and "mae.naive" in page.results


@pytest.mark.parametrize("forecaster", ["seasonal", "paper"])
def test_one_interface_of_a_counter_is_chosen_resampled_and_scripted(visit, forecaster):
    one, other = (
        export(port=k).assign(load=(k * 1e6 * LOAD).cumsum().to_numpy() % 2**32) for k in (1, 2)
    )
    page = visit(PAGE, tab="downloads", learner="linear", forecaster=forecaster)
    page.upload(csv(pd.concat([one, other])))
    assert "taken for a counter" in page.text and "averaged" not in page.text
    first = page.results["mae.seasonal" if forecaster == "seasonal" else "largest.boosted"]
    page.set(which1="2")
    assert page.results[
        "mae.seasonal" if forecaster == "seasonal" else "largest.boosted"
    ] == pytest.approx(2 * first)
    page.check_script()
    assert "the maximum of one day" in page.set(every="day", how="max", window=2).text
    page.check_script()


def test_stacked_years_are_told_apart(visit):
    rows = [
        (land, year, size + year % 7)
        for land, size in (("A", 900), ("B", 10))
        for year in range(1980, 2020)
    ]
    page = visit(PAGE, tab="ahead").upload(
        csv(pd.DataFrame(rows, columns=["Land", "Year", "Value"]))
    )
    assert "“A” of “Land”" in page.text and "at 2020" in page.text


def test_times_that_are_not_understood_raise_a_question(visit):
    text = "stamp,v\n" + "".join(f"shift {k} 08:{k:02},{100 + 2 * k}\n" for k in range(40, 0, -1))
    page = visit(PAGE, tab="ahead", learner="linear").upload(text)
    assert "“stamp” looks like a time" in page.text
    page.set(time=" reversed")
    assert "looks like" not in page.text and page.trace("boosted", "ahead")["y"][
        1
    ] == pytest.approx(182)
    page.set(tab="downloads").check_script()


def test_four_working_weeks_are_forecast_from_monday(visit):
    days = pd.DataFrame(
        {"day": pd.bdate_range("2025-09-01", periods=20), "v": np.arange(20) ** 1.1}
    )
    assert "2025-09-29" in str(
        visit(PAGE, tab="ahead", learner="linear").upload(csv(days)).charts["ahead"]
    )


def test_the_papers_interval_stops_at_zero_for_counts(visit):
    counts = "n\n" + "\n".join(map(str, np.random.default_rng(0).poisson(0.7, 200)))
    page = visit(PAGE, tab="ahead", learner="linear", ahead=2).upload(counts)
    assert min(page.charts["ahead"]["data"][0]["y"]) == 0 and "(0 to " in page.text


def test_intervals_that_held_too_few_are_flagged(visit):
    steady = np.random.default_rng(0).poisson(300 + 200 * np.sin(np.arange(672) * np.pi / 12))
    page = visit(PAGE).upload(csv(export(load=steady)))
    assert "held only" not in page.text
    page.upload(csv(export(load=np.where(np.arange(672) < 560, 1, 2) * steady)))
    assert f"interval held only {page.results['blend.coverage']:.0f}%" in page.text


def test_thirty_months_are_scored_against_last_year(visit):
    sales = np.resize([8, 8, 9, 10, 10, 10, 9, 10, 10, 11, 13, 18], 30) * (100 + np.arange(30))
    months = pd.DataFrame({"month": pd.date_range("2021", periods=30, freq="MS"), "sales": sales})
    assert "Seasonal naive (year)" in visit(PAGE).upload(csv(months)).text
