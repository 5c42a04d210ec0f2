"""What takes the stage, and what a link brings back of it."""

from html import escape
from unittest import mock
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest

from pages.kit.page import sweeps, tabs
from pages.methods import METHODS
from tests.glossary import unexplained

STEMS = [method.stem for method in METHODS]
WITHOUT_ERRORS = {"linear_decoder", "private_regression"}
TLS = "total_least_squares"
QUICK = {
    "lagrangian_svr": {"n": 20},
    "linear_decoder": {"hidden": 16, "steps": 30, "size": 32},
    "self_paced": {"stages": 2},
    "tensor_ridge": {"n": 50, "rank": 2},
    "traffic_boosting": {"learner": "linear", "rounds": 2, "ahead": 2},
}


@pytest.fixture(autouse=True)
def few_stops(monkeypatch):
    monkeypatch.setattr(sweeps, "_STOPS", 3)


def link_of(page):
    return dict(parse_qsl(page.query, keep_blank_values=True))


def ghosts(page):
    return [trace["y"] for trace in page.charts["fit"]["data"] if trace.get("meta") == "pinned"]


def test_a_link_brings_back_the_pinned_fit_and_its_numbers(visit):
    page = visit(TLS, n=20)
    line, slope = page.trace("total")["y"], page.written["slope.total"]
    page.set(pin=True).set(slope=-2, n=40)
    again = visit(TLS, **link_of(page))
    assert line in ghosts(again) and ghosts(again) == ghosts(page)
    assert again.written["slope.pinned"] == slope != again.written["slope.total"]
    assert again.written == page.written and again.query == page.query
    assert "pin" not in link_of(again.set(pin=False))


def test_an_uploads_pin_stays_out_of_the_link(visit):
    i = np.arange(30)
    table = pd.DataFrame({"dose": i, "effect": 2 * i + np.sin(i)}).to_csv(index=False)
    page = visit(TLS).set(pin=True)
    assert "pin" in link_of(page)
    page.upload(table).set(pin=True)
    assert ghosts(page) and link_of(page) == {"data": "upload"}
    assert "pin" not in link_of(page.set(data="line"))


@pytest.mark.parametrize(
    ("stem", "link"),
    [
        *(pytest.param(stem, QUICK.get(stem, {}), id=stem) for stem in STEMS),
        *(pytest.param("svm_duality", {"theorem": k}, id=f"theorem {k}") for k in (2, 3)),
    ],
)
def test_each_view_stands_beside_another_with_no_key_in_common(visit, stem, link):
    page = visit(stem, **link)
    views = page.tabs["views"]
    assert page.tabs["open"] == "fit"
    for view, other in zip(views, views[1:] + views[:1], strict=True):
        page.set(tab=view, beside=other)  # a repeated key would end in a traceback
        assert (page.tabs["open"], page.tabs["beside"]) == (view, other)
        assert link_of(page).items() >= {"tab": view, "beside": other}.items()
    assert not page.set(tab=other).tabs["beside"]

    def all_at_once(key, place, show, fill=tabs._fill):
        fill(key, "" if key == "fit" else f"open-{key}", show)

    with mock.patch.object(tabs, "_fill", all_at_once):  # which tries every other pair
        assert "rl-problem" not in page.run().markup
    assert not unexplained(page)


def test_two_views_show_the_charts_that_each_shows_alone(visit):
    page = visit(TLS, tab="residuals")
    first, second = page.charts, page.set(tab="iteration").charts
    assert first.keys() & second.keys() == {"fit"}
    assert visit(TLS, tab="residuals", beside="iteration").charts == first | second


@pytest.mark.parametrize("stem", STEMS)
def test_error_curves_wait_to_be_opened_and_follow_each_slider(visit, stem):
    with (
        mock.patch.object(sweeps, "gathered", wraps=sweeps.gathered) as refits,
        mock.patch.object(sweeps, "choice", wraps=sweeps.choice) as offer,
    ):
        page = visit(stem, **QUICK.get(stem, {}))
        assert not refits.called
        assert ("errors" in page.tabs["views"]) == (stem not in WITHOUT_ERRORS)
        if stem in WITHOUT_ERRORS:
            return
        page.set(tab="errors")
        assert refits.call_count == 1
        keys = list(offer.call_args.args[2]) if offer.called else [None]
        for key in keys:
            if key:
                page.set(curve=key)
            for part in ("training", "held_out"):
                errors = np.array(page.trace(part, "along")["y"], float)
                assert np.isfinite(errors).all() and errors.any(), (key, part)
        assert refits.call_count == len(keys)


@pytest.mark.parametrize(
    ("stem", "key", "result"),
    [("lagrangian_svr", "gamma", "error.lagrangian"), ("ridge_lasso", "mix", "error.penalised")],
)
def test_the_held_out_curve_passes_through_the_pages_own_number(visit, stem, key, result):
    page = visit(stem, tab="errors", curve=key)
    curve = page.trace("held_out", "along")
    for k in range(3):
        page.set({key: curve["x"][k]})
        assert page.results[result] == pytest.approx(curve["y"][k], rel=1e-4)


def test_a_frame_carries_the_newer_formula(visit):
    def formulas(frame):
        return [shown for shown in frame.values() if "data-tex" in str(shown)]

    page = visit("ridge_lasso", tab="maths")
    before, during = formulas(page.frame()), formulas(page.frame({"lambda": 0.5}))
    assert before != during
    released = [formula.value.strip("$\n") for formula in page.set({"lambda": 0.5}).app.latex]
    assert during == [f"<div data-tex='{escape(tex)}'></div>" for tex in released]


@pytest.mark.parametrize("more", [{"seed": "3"}, {"utm_source": "x"}], ids=["seed", "tracker"])
def test_a_lessons_number_opens_it_whatever_else_the_link_holds(visit, more):
    page = visit("ridge_lasso", lesson=2, **more)
    assert "Lesson 2 of" in page.text
    assert link_of(page).items() >= {"lesson": "zeros", "lambda": "0.3", "mix": "0"}.items()
    assert link_of(page).get("seed") == more.get("seed")


@pytest.mark.parametrize(
    ("stem", "rival"), [("twin_svm", "accuracy.tsvm"), ("private_regression", "distance.adassp")]
)
def test_other_rivals_are_a_click_away_except_in_a_lesson(visit, stem, rival):
    def folded(page):
        return f"data-folded data-result='{rival}'" in page.markup

    page = visit(stem)
    assert folded(page) and "rl-method' data-folded" not in page.markup
    assert "data-folded" not in page.set(rivals=True).markup and page.query == "rivals=1"
    assert not folded(visit(stem, lesson=1))


def test_following_a_lessons_advice_keeps_its_explanation(visit):
    page = visit(TLS, lesson="wrong_ratio").click("lesson-no-guess")
    steep = page.written["slope.total"]
    kept = "Before you moved the controls: It corrects for noise in x"
    assert "Move Assumed σy / σx to 10" in page.text and kept not in page.text
    assert any(kept in str(shown) for shown in page.frame(ratio=10).values())
    page.set(ratio=10)
    assert kept in page.text and f"reaches {steep} where" in page.text
    assert page.results["slope.total"] == pytest.approx(page.results["slope.truth"], abs=0.15)
