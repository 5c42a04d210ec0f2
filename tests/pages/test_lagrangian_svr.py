import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from pages.methods.lagrangian_svr import noise

PAGE = "lagrangian_svr"
OURS, THEIRS = "Lagrangian SVR", "Standard SVR"
TABS = ["multipliers", "solvers", "noise", "tune", "lessons", "maths", "downloads"]


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def every_tab(page):
    for tab in TABS:
        assert page.set(tab=tab).frame()
        assert " nan" not in page.text.lower()


@pytest.fixture
def few_trials(monkeypatch):
    monkeypatch.setattr(noise, "_N_SEEDS", 2)


@pytest.mark.parametrize(
    "link",
    [
        {"data": "sinc"},
        {"data": "line", "kernel": "linear"},
        {"data": "concrete"},
        {"data": "penguins"},
    ],
    ids=lambda link: link["data"],
)
def test_every_tab_of_every_kind_of_data(visit, few_trials, link):
    page = visit(PAGE, **link)
    every_tab(page)
    assert "rl-problem" not in page.markup and "rl-caution" not in page.markup


def test_every_slider_changes_the_picture_at_both_ends(visit):
    page = visit(PAGE, outlier=1, level=1, tab="lessons")
    start = page.frame()
    for key, slider in page.sliders.items():
        for end in ("low", "high"):
            frame = page.frame({key: slider["scale"][end]})
            assert frame[f"main-{PAGE}-fit"] != start[f"main-{PAGE}-fit"], key
            assert not re.search("rl-problem|rl-caution|–", str(frame)), (key, end)


def test_marked_support_vectors_lie_outside_the_drawn_tube(visit):
    traces = visit(PAGE).charts["fit"]["data"]
    points, line, marks = traces[2:5]
    distance = np.abs(points["y"] - np.interp(points["x"], line["x"], line["y"]))
    marked = np.isin(points["x"], marks["x"])
    assert distance[marked].min() > 0.099 and distance[~marked].max() < 0.101


def test_each_c_moves_only_its_own_model(visit):
    page = visit(PAGE)
    before = [page.trace(key)["y"] for key in ("lagrangian", "standard")]
    page.set(c=0.1)
    assert page.trace("lagrangian")["y"] != before[0] and page.trace("standard")["y"] == before[1]


def test_the_lessons_further_advice_holds(visit):
    page = visit(PAGE, outlier=5, tab="lessons")
    ours, theirs = page.results["pull.lagrangian"], page.results["pull.standard"]
    page.set(outlier=10)
    assert page.results["pull.lagrangian"] == pytest.approx(2 * ours, rel=0.15)
    assert page.results["pull.standard"] == pytest.approx(theirs, abs=1e-4)

    page.set(outlier=0, c=1, level=100, centre=False)
    assert np.max(page.trace("lagrangian")["y"] - np.array(page.trace("truth")["y"])) < 0
    assert page.set(centre=True).results["distance.lagrangian"] < 0.07
    assert "aC must be below 2" in page.set(tab="solvers").set(ac=2.05).text


def test_pin_keeps_the_curve_alone_or_the_held_out_predictions(visit):
    for link in ({}, {"data": "concrete", "kernel": "linear"}):
        page = visit(PAGE, tab="lessons", **link)
        before, n_traces = page.trace("lagrangian")["y"], len(page.charts["fit"]["data"])
        page.set(pin=True).set(c=0.01)
        assert page.trace("pinned")["y"] == before != page.trace("lagrangian")["y"]
        assert len(page.charts["fit"]["data"]) == n_traces + 1


def test_the_replay_starts_flat_and_ends_with_the_solvers_agreed(visit):
    page = visit(PAGE, tab="solvers")
    newton, iteration = (trace["y"] for trace in page.charts["step"]["data"][1:])
    np.testing.assert_allclose(newton, iteration, atol=1e-3)
    assert not np.ptp(page.set(step=0).trace("newton", "step")["y"])


def test_the_replay_of_many_rows_ends_on_the_main_pictures_curve(visit):
    page = visit(PAGE, n=2000, outlier=10, c=1, tab="solvers")
    main = page.trace("lagrangian")
    for solver in ("newton", "lagrangian"):
        end = page.trace(solver, "step")
        np.testing.assert_allclose(end["y"], np.interp(end["x"], main["x"], main["y"]), atol=3e-3)


def test_columns_of_very_different_sizes_are_standardised(visit):
    i = np.arange(30)
    X, y = np.c_[500_000 + 3000 * i, np.sin(i)], np.sin(i) + np.cos(3 * i)
    page = visit(PAGE, tab="downloads").upload(table(a=X[:, 0], b=X[:, 1], y=y))
    rows = page.table("predictions.csv")
    np.testing.assert_allclose(rows[["a", "b"]], X[rows["row"].to_numpy(int) - 1])
    assert r2_score(rows["y"], rows[f"{OURS}: prediction"]) > 0.3
    assert r2_score(rows["y"], rows[f"{THEIRS}: prediction"]) > 0.1


def test_epsilon_starts_on_the_scale_of_y_and_a_full_tube_is_explained(visit):
    x = np.arange(20)
    page = visit(PAGE, tab="downloads").upload(table(x=x, y=0.001 * x))
    assert page.results["r2.lagrangian"] > 0.8 and "The tube is ±0.000" in page.text
    assert "holds every point" in page.set(eps=2).text
    page.set(eps=0, kernel="linear", c=1e4)
    np.testing.assert_allclose(
        page.table("coefficients.csv")[[OURS, THEIRS]].T, [[0, 0.001]] * 2, atol=1e-6
    )


def test_held_out_rows_change_nothing_fitted(visit):
    x, y = np.arange(40.0), np.sin(np.arange(40) / 5)
    page = visit(PAGE, tab="downloads").upload(table(x=x, y=y))
    before = page.table("predictions.csv").query("part == 'training'")
    held_out = ~np.isin(np.arange(1, 41), before["row"])
    page.upload(table(x=x + 99 * held_out, y=y + 99 * held_out))
    after = page.table("predictions.csv").query("part == 'training'")
    pd.testing.assert_frame_equal(after, before)


def test_a_large_upload_is_sampled_and_labelled_approximate(visit, monkeypatch):
    monkeypatch.setattr("pages.methods.lagrangian_svr.controls._MOST_ROWS_AT_FULL_RANK", 1100)
    X = np.random.default_rng(0).normal(size=(6, 1600))
    page = visit(PAGE).upload(table(**dict(zip("abcdef", X, strict=True)), y=X[0] * X[1]))
    assert "approximate here: it uses 1,000 landmark" in page.text
    assert "a random sample of the 1,600" in page.text and page.results["r2.lagrangian"] > 0.8
    assert "r2.standard" in page.set(tab="downloads").check_script()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x,y\n1,2\n2,3\n3,5", "at least 4 usable rows"),
        ("x,y\n1,2\n2,2\n3,2\n4,2\n5,2", "nothing to learn"),
        ("x,y\n1,1\n1,2\n1,3\n1,4\n1,n/a", "Left out 1 row"),
        ("<b>x</b>,row,part,y\n1,2,5,3\n2,1,4,5\n3,7,4,4\n4,2,1,9", "trains on 3 rows"),
    ],
)
def test_awkward_tables_get_a_fit_or_a_sentence(visit, text, said):
    page = visit(PAGE).upload(text)
    assert said in page.text
    every_tab(page)


def test_removing_every_point_can_be_undone(visit, few_trials):
    page = visit(PAGE, n=20, points="~".join(f"r{k}" for k in range(19)))
    every_tab(page)
    assert "no points left" in page.set({"edit:a": "r19"}).text and page.charts["fit"]
    assert page.set({"edit:b": "u"}).results["support.lagrangian"] == 0
