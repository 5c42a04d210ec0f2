from unittest import mock

import numpy as np
import pandas as pd
import pytest

from regcore import ShiftedSVR
from regcore.svm.two_classes import plane_classes

PAGE = "svm_duality"
OWN_TABS = {1: ["threshold"], 2: ["slacks"], 3: ["tube", "hulls", "speed"]}


def every_tab(page, theorem):
    for tab in [*OWN_TABS[theorem], "solver", "tune", "lessons", "maths", "downloads"]:
        page.set(tab=tab).frame()
        assert " nan" not in page.text.lower()


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(
    ("theorem", "link"),
    [
        (1, {}),
        (1, {"data": "moons", "kernel": "rbf", "n": 20}),
        (1, {"data": "breast_cancer"}),
        (2, {}),
        (2, {"data": "concrete", "kernel": "linear"}),
        (3, {"n": 40}),
        (3, {"data": "penguins", "mode": "mapped"}),
        (3, {"data": "concrete", "mode": "free", "kernel": "linear"}),
    ],
)
def test_every_tab_of_every_kind_of_data(visit, theorem, link):
    page = visit(PAGE, theorem=theorem, **link)
    assert page.frame()[f"main-{PAGE}-fit"]["figure"] == page.charts["fit"]
    every_tab(page, theorem)
    assert "rl-problem" not in page.markup and "rl-caution" not in page.markup


@pytest.mark.parametrize(
    ("link", "ends"),
    [
        ({"tab": "lessons"}, {"eps1": (0, 0.99), "c1": (0.1, 200), "n": (5, 200)}),
        (
            {"theorem": 3, "mode": "free", "tab": "hulls"},
            {"eps": (0, 0.4), "c": (0.01, 1000), "shift": (0.05, 3), "gamma": (0.1, 10)},
        ),
    ],
)
def test_every_slider_changes_the_picture_and_works_at_both_ends(visit, link, ends):
    page = visit(PAGE, **link)
    for key, values in ends.items():
        low, high = (page.frame({key: value})[f"main-{PAGE}-fit"] for value in values)
        assert low != high


def test_just_short_of_the_threshold_the_numbers_and_the_sentence_say_the_same(visit):
    page = visit(PAGE, data="moons", eps1=0.6)
    assert page.written["threshold.a"] == "0.6002"
    assert "fits differ" in page.text
    assert "Raise ε past 0.6002" in page.text
    page = visit(PAGE, kernel="rbf", c1=0.1, eps1=0.055)
    assert float(page.written["threshold.a"]) > 0.055
    assert "too little to matter. The two fits agree" in page.text
    assert "Raise ε" not in page.text


def test_the_boundaries_lock_at_the_threshold_which_the_best_point_sets(visit):
    page = visit(PAGE, data="loops", tab="threshold")
    assert page.written["threshold.a"] == "0.625"
    measured = page.trace("measured", "threshold")
    assert np.array_equal(np.array(measured["y"]) < 1e-4, np.array(measured["x"]) > 0.6245)
    assert "fits differ" in page.set(eps1=0.62).text
    assert "fits agree" in page.set(eps1=0.63).text
    lines = [np.array([t["x"], t["y"]], float) for t in map(page.trace, ["svc", "regression"])]
    np.testing.assert_allclose(*lines, atol=1e-4)

    loops = plane_classes("loops", 20, 0).X
    best = int(np.argmax(loops @ [1.491239, 0.517405]))
    assert loops[best, 0] > 2.4
    page.set({"edit:out": f"m{best}_{loops[best, 0] + 5}_{loops[best, 1]}"}, tab="downloads")
    assert page.results["threshold.a"] == pytest.approx(0.84, abs=0.005)
    assert list(page.table("coefficients.csv")["SVC"][-2:]) == pytest.approx(
        [1.491239, 0.517405], abs=1e-5
    )


def test_one_slack_reaches_the_minimum_of_two(visit):
    page = visit(PAGE, theorem=2)
    assert page.written["minimum.one_slack"] == page.written["minimum.two_slacks"]
    assert page.results["difference.curves"] < 1e-6


def test_a_free_classifier_loses_until_the_map_is_applied(visit):
    page = visit(PAGE, theorem=3, mode="free")
    assert page.results["tube.classifier"] == pytest.approx(0.33, abs=0.005)
    assert page.results["error.classifier"] > 1.1 * page.results["error.svr"]
    assert page.results["difference.asked"] > 0.1
    assert page.results["difference.own"] < 1e-5
    for mode in "mapped", "pinned":
        assert page.set(mode=mode).results["difference.asked"] < 1e-5
        assert page.sliders["shift"]["disabled"]


def test_the_shift_follows_epsilon_until_it_is_set(visit):
    page = visit(PAGE, theorem=3, mode="free", eps=0.3, tab="lessons")
    assert page.sliders["shift"]["value"] == 1.3
    assert page.set(shift=2).set(eps=0.2).sliders["shift"]["value"] == 2


def test_distant_copies_give_the_narrowest_tube_that_holds_everything(visit):
    page = visit(PAGE, tab="downloads", theorem=3, mode="free", data="forty", kernel="linear")
    lines = [page.set(shift=h).table("coefficients.csv")["Classifier"][-2:] for h in (1.1, 3)]
    np.testing.assert_allclose(*lines, atol=1e-6)
    assert page.results["tube.classifier"] == pytest.approx(0.70, abs=0.005)
    residuals = page.table("predictions.csv").query("part == 'training'")["Classifier: residual"]
    assert [residuals.min(), residuals.max()] == pytest.approx([-0.70, 0.70], abs=0.005)


@pytest.mark.parametrize(
    ("link", "moving", "change"),
    [
        ({}, "regression", {"eps1": 0.8}),
        ({"theorem": 2}, "one_slack", {"c": 0.01}),
        ({"theorem": 3, "data": "concrete", "kernel": "linear"}, "actual", {"mode": "free"}),
    ],
)
def test_pin_keeps_what_moves_in_every_view(visit, link, moving, change):
    page = visit(PAGE, tab="lessons", **link)
    before = page.trace(moving)
    pinned = page.set(pin=True).set(change).trace("pinned")
    assert (pinned["x"], pinned["y"]) == (before["x"], before["y"])
    assert page.trace(moving) != before


def test_pin_keeps_the_scores_of_classes_that_cannot_be_drawn(visit):
    page = visit(PAGE, tab="lessons", data="breast_cancer")
    before = page.charts["fit"]["data"][1]
    pinned = page.set(pin=True).set(eps1=0.8).trace("pinned")
    assert (pinned["x"], pinned["y"]) == (before["x"], before["y"])
    assert sum(trace["y"] == before["y"] for trace in page.charts["fit"]["data"]) == 1


@pytest.mark.parametrize(("theorem", "mode"), [(1, "pinned"), (3, "free"), (3, "mapped")])
def test_the_page_fits_the_public_estimator(visit, theorem, mode):
    with mock.patch.object(ShiftedSVR, "fit", autospec=True, side_effect=ShiftedSVR.fit) as fit:
        visit(PAGE, theorem=theorem, mode=mode, tab="lessons")
    assert [call.args[0].mode for call in fit.call_args_list] == [mode]


@pytest.mark.parametrize(
    ("link", "given"),
    [
        (
            {"data": "moons", "kernel": "rbf"},
            {"accuracy.regression", "accuracy.svc", "threshold.a"},
        ),
        ({"theorem": 2, "c": 1000}, {"error.one_slack", "error.two_slacks"}),
        (
            {"theorem": 3, "data": "penguins", "mode": "free", "shift": 2, "points": "r3"},
            {"error.classifier", "error.svr", "tube.classifier", "cost.classifier"},
        ),
    ],
)
def test_the_script_gives_both_sides(visit, link, given):
    assert given <= visit(PAGE, tab="downloads", **link).check_script().keys()


def test_a_lower_cost_shrinks_the_hulls(visit):
    page = visit(PAGE, theorem=3, mode="free", data="line", kernel="linear", tab="hulls")
    widths = [np.ptp(page.set(c=C).trace("upper", "hulls")["x"]) for C in (10, 0.01)]
    assert widths[1] < 0.7 * widths[0]


def test_a_tube_that_holds_every_point_is_explained(visit):
    page = visit(PAGE, theorem=3, mode="mapped", data="line", eps=0.4, n=20)
    page.set({f"edit:{k}": f"m{k}_{k / 10}_0.1" for k in range(20)})
    assert "No shift matches it" in page.text
    every_tab(page, 3)


@pytest.mark.parametrize(
    ("link", "removed"), [({"n": 5}, range(0, 10, 2)), ({"theorem": 2, "n": 20}, range(20))]
)
def test_removing_too_many_points_can_be_undone(visit, link, removed):
    page = visit(PAGE, points="~".join(f"r{k}" for k in removed), **link)
    assert "undo the last edit" in page.text and page.charts["fit"]
    assert page.set({"edit:back": "u"}).results


def test_an_uploaded_regression_is_reported_in_its_own_units(visit):
    i = np.arange(60)
    east, cost = 500_000 + 3000.0 * i, 2000 + 40.0 * i + 300 * np.sin(i) + 5 * np.cos(3 * i)
    page = visit(PAGE, theorem=3, mode="mapped", kernel="linear", eps=0, tab="downloads")
    page.upload(csv(**{"east": east, "<b>wave": np.sin(i), "cost": np.where(i == 7, np.nan, cost)}))
    page.set(y="cost", x=["east", "<b>wave"])
    found = page.table("coefficients.csv")["Classifier"]
    assert list(found[-3:]) == pytest.approx([2000 - 500_000 / 75, 1 / 75, 300], rel=0.02)
    table = page.table("predictions.csv")
    assert sorted(table["row"]) == [row for row in range(1, 61) if row != 8]
    np.testing.assert_allclose(table["Classifier: prediction"], cost[table["row"] - 1], atol=12)
    assert 2 < page.results["error.classifier"] < 7
    assert "wave" not in page.query


def test_uploaded_classes_may_have_any_names_and_one_input(visit):
    size = np.r_[np.linspace(1000, 2000, 20), np.linspace(3000, 4000, 20)]
    page = visit(PAGE, eps1=0.9).upload(csv(size=size, animal=["cat"] * 20 + ["dog"] * 20))
    every_tab(page, 1)
    assert "fits agree" in page.text and page.results["accuracy.regression"] == 100
    table = page.table("predictions.csv")
    assert ((table["Regression: score"] > 0) == (table["class"] == "cat")).all()
    intercept, slope = page.table("coefficients.csv")["SVC"][-2:]
    np.testing.assert_allclose(intercept + slope * table["size"], table["SVC: score"], atol=1e-9)


def test_a_large_upload_is_sampled_and_a_constant_target_explained(visit):
    x = np.linspace(0, 1, 4000)
    page = visit(PAGE, theorem=2, kernel="linear").upload(csv(x=x, y=np.sin(9 * x)))
    assert "trains on 2,000 rows" in page.text and "random sample" in page.text
    page.upload(csv(x=x[:30], y=np.ones(30))).set(theorem=3, mode="free", y="y", x=["x"])
    every_tab(page, 3)
    assert "holds every point" in page.set(mode="pinned").text
