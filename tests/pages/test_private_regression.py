import re

import numpy as np
import pytest

from regcore.privacy.datasets import POPULATIONS
from regcore.privacy.experiments import Folds
from tests.correcting import leave_out

PAGE = "private_regression"
TABS = [
    "epsilon",
    "share",
    "eigenvalues",
    "promise",
    "again",
    "tune",
    "lessons",
    "maths",
    "downloads",
]
MECHANISMS = ["diff_lr", "functional", "tight", "two_step", "adassp"]


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def every_tab(page):
    for tab in TABS:
        assert page.set(tab=tab).frame(epsilon=2)
        assert not re.search(r"\b(nan|inf)\b", page.text.lower())
        assert "rl-problem" not in page.markup


def staff():
    """Odd names, and a gap in row 4."""
    rng = np.random.default_rng(0)
    age = rng.uniform(20, 60, 400).round(1)
    pay = [*(3 * age + rng.normal(0, 5, 400)).round(2)]
    pay[3] = "n/a"
    columns = {"name": [f"p{k + 1}" for k in range(400)], "=it's {age}": age, "<b>pay</b>\\": pay}
    return table(**columns)


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"data": "five", "mechanism": "two_step", "n": 2000},
        {"data": "rand_health", "mechanism": "adassp", "n": 3500},
        {"mechanism": "functional", "n": 50, "epsilon": 0.01, "ridge": 0, "width": 4},
    ],
)
def test_every_tab(visit, link):
    page = visit(PAGE, **link)
    assert "A simulation, not private" in page.text
    every_tab(page)


def test_the_fan_has_fifty_lines_and_closes_on_least_squares(visit):
    page = visit(PAGE, epsilon=10, n=50_000)
    fan, ordinary, truth = (page.trace(key)["y"] for key in ("fan", "ordinary", "truth"))
    assert 0 < np.abs(np.array(fan, float).reshape(50, 3)[:, :2] - ordinary).max() < 0.05
    assert ordinary == pytest.approx(truth, abs=0.3)


def test_every_slider_changes_the_picture_at_both_ends(visit):
    page = visit(PAGE, tab="lessons")
    assert set(page.sliders) == {"epsilon", "share", "n", "ridge", "width"}
    for key, slider in page.sliders.items():
        low, high = (page.frame({key: slider["scale"][end]}) for end in ("low", "high"))
        assert low[f"main-{PAGE}-fit"] != high[f"main-{PAGE}-fit"], key
    sliders = page.set(mechanism="tight").sliders
    assert sliders["share"]["disabled"] and sliders["ridge"]["disabled"]


def test_the_curve_passes_through_the_numbers_and_marks_epsilon(visit):
    page = visit(PAGE, epsilon=10, tab="epsilon")
    figure = page.charts["error"]
    assert figure["layout"]["shapes"][0]["x0"] == 10
    for name in MECHANISMS:
        assert page.trace(name, "error")["y"][-1] == pytest.approx(
            page.results[f"distance.{name}"], rel=0.01
        )


def test_the_audit_notices_the_cheat(visit):
    page = visit(PAGE, tab="promise", mechanism="tight")
    assert "The promise is kept" in page.text
    assert "The promise is broken" in page.set(cut=2).text
    assert "misses this cheat" in page.set(cut=1.1).text


def test_what_the_lessons_say_before_the_guess(visit):
    page = visit(PAGE, data="five", epsilon=1)
    rival = page.results["distance.functional"]
    assert page.results["distance.diff_lr"] == pytest.approx(rival, rel=0.05)
    page.set(data="line", epsilon=0.03)
    slopes = page.set(tab="downloads").table("not_private_coefficients.csv").iloc[1]
    assert abs(slopes["50% point"]) < slopes["Least squares"] / 4


@pytest.mark.parametrize(
    "link",
    [
        {"seed": 3, "n": 500, "share": 0.4, "ridge": 1, "width": 1.5},
        {"data": "rand_health", "mechanism": "two_step", "n": 3000, "epsilon": 2},
        {"data": "upload", "mechanism": "adassp", "epsilon": 5},
    ],
)
def test_the_script_prints_every_card(visit, link):
    page = visit(PAGE, tab="downloads", **link)
    if link.get("data") == "upload":
        leave_out(page.upload(staff()), "2, 7").set({"try_low_=it's {age}": 25})
    assert page.check_script().keys() == page.results.keys()


def test_the_downloads_agree_with_each_other_and_say_that_they_are_not_private(visit):
    page = leave_out(visit(PAGE, tab="downloads", epsilon=5).upload(staff()), "2, 7")
    assert all(name.startswith("not_private") for name in page.downloads if ".csv" in name)
    assert "None of this is private" in page.mounted("report")[""]["html"]
    rows, ours = page.table("not_private_residuals.csv"), "Diff-LR, first draw"
    assert rows[["row", "name"]].head(4).values.tolist() == [[k, f"p{k}"] for k in (1, 3, 5, 6)]
    np.testing.assert_allclose(rows[ours] + rows[f"{ours}: residual"], rows.iloc[:, 3])
    misses = rows[rows["part"] == "held out"]["Least squares: residual"]
    shown = page.results["error.ordinary"]
    assert np.sqrt(np.mean(misses**2)) == pytest.approx(shown, rel=1e-3)

    intercept, slope = page.table("not_private_coefficients.csv")[ours]
    assert page.table("not_private_draws.csv").iloc[0].tolist() == [intercept, slope]
    new = page.new_rows("=it's {age}\n10\n50\n").table("new_predictions.csv")
    np.testing.assert_allclose(new[f"{ours} (not private)"], intercept + slope * np.r_[10, 50])


def test_good_settings_help_and_never_see_the_held_out_rows(visit, monkeypatch):
    def checking(Z, *more, real=Folds.of):
        np.testing.assert_array_equal(Z, POPULATIONS["line"].draw(7000, 0)[5000:])
        return real(Z, *more)

    monkeypatch.setattr(Folds, "of", checking)
    page = visit(PAGE, tab="tune", share=0.1)
    before = page.results["distance.diff_lr"]
    assert "would spend privacy" in page.text
    assert page.click("find").results["distance.diff_lr"] < before / 3
    assert {"validation-share", "validation-ridge"} <= set(page.charts)
    assert "switches to Split budget" in page.set(mechanism="tight").text
    assert "mechanism" not in page.click("find").query
    assert "validation-share" not in page.set(mechanism="functional").click("find").charts


def test_pin_keeps_the_fan(visit):
    page = visit(PAGE)
    starts = page.trace("fan")["y"][::3]
    page.set(pin=True)
    distance = page.results["distance.diff_lr"]
    outline = page.set(epsilon=10).trace("pinned")["y"]
    assert page.results["distance.pinned"] == distance
    assert [outline[0], outline[-1]] == pytest.approx([min(starts), max(starts)])
    assert np.ptp(page.trace("fan")["y"][::3]) < np.ptp(starts) / 10


def test_a_rival_is_named_only_if_it_is_clearly_closer(visit):
    assert "Two-step comes 6.6 times as close" in visit(PAGE).text
    assert "No other mechanism" in visit(PAGE, mechanism="two_step", epsilon=1).text


def test_categories_and_gaps_are_left_out_and_named(visit):
    x = [*range(60)]
    page = visit(PAGE).upload(table(ward=[*"ab"] * 30, x=["n/a", *x[1:]], z=x[::-1], y=x))
    assert "“ward” (this method takes no categories)" in page.text
    assert "1 row with a gap in an input: row 1" in page.text
    assert "3 complete rows" in page.upload(table(x=[1, 2], y=[3, 5])).text


@pytest.mark.parametrize("order", ["year", " by ward"])
def test_an_upload_is_held_out_by_time_or_by_group(visit, order):
    year, ward = np.arange(200)[::-1], np.arange(200) % 20
    page = visit(PAGE, tab="downloads").upload(table(year=year, ward=ward, y=year % 7))
    parts = page.set(order=order, n=100).table("not_private_residuals.csv")["part"]
    fitted, held_out = parts == "fitted", parts == "held out"
    assert fitted.sum() == 100 and page.check_script().keys() == page.results.keys()
    if order == "year":
        assert year[fitted].max() < year[held_out].min()
    else:
        assert not set(ward[fitted]) & set(ward[held_out])
    assert "in 10 folds" in page.set(tab="tune", folds="10").text
    assert "Best:" in page.click("find").text


def test_fifty_rows_with_large_targets_are_said_to_be_noise(visit):
    x = np.arange(50)
    page = visit(PAGE, epsilon=0.1).upload(table(x=x, y=[*(2e5 + 100 * x[:-1]), "n/a"]))
    assert "Noise dominates" in page.text and "row 50" in page.text
    assert "the data's own extremes" in page.text
    page.set(try_low_x=0, try_high_x=60, try_low_y=1e5, try_high_y=3e5)
    assert "own extremes" not in page.text and page.query == "data=upload&epsilon=0.1"
    assert page.charts["fit"]["data"][0]["y"][1:3] == [1e5, 3e5]
    assert "must be below" in page.set(try_low_x=70).text


@pytest.mark.parametrize(
    "columns",
    [
        {"x": [2, 2, 2, 2], "y": [5, 5, 5, 5]},
        {"a": [1, 2, 4], "<b>b</b>": [1, 2, 4], "c": [0, 1e-9, 0], "y": [1e30, 4, 2]},
    ],
)
def test_degenerate_tables_still_simulate(visit, columns):
    page = visit(PAGE).upload(table(**columns))
    every_tab(page)
    assert "Best:" in page.set(tab="tune").click("find").text
