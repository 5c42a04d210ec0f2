import re
from pathlib import Path

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import ElasticNet
from sklearn.model_selection import KFold, cross_val_score

from pages.methods.ridge_lasso import linear
from regcore.data.design import design_of

PAGE = "ridge_lasso"
TABS = ["contours", "tune", "lessons", "maths", "downloads"]


def drawn(name, n=30):
    return linear.Plane(np.array(linear.TRUE_SLOPES[name])).draw(n, 0)


def flats():
    rng = np.random.default_rng(1)
    area, side = rng.uniform(30, 120, 60), rng.choice(["<b>north", "west"], 60)
    rent = 9 * area + 200 * (side == "west") + rng.normal(0, 5, 60)
    return pd.DataFrame({"id": range(60), "area": area, "side": side, "rent": rent})


@pytest.mark.parametrize("mix", [0.0, 0.4, 1.0])
def test_the_path_minimises_the_formula_on_the_page(mix):
    X, y = drawn("sparse")
    for k in (20, 35, 50):
        w, b = cp.Variable(20), cp.Variable()
        penalty = mix * cp.norm1(w) + (1 - mix) / 2 * cp.sum_squares(w)
        misfit = cp.sum_squares(y - X @ w - b) / (2 * len(y))
        cp.Problem(cp.Minimize(misfit + linear.LAMBDAS[k] * penalty)).solve(cp.CLARABEL)
        np.testing.assert_allclose(linear.path(X, y, mix)[:, k], w.value, atol=0.02)


def test_the_validation_curve_is_scikit_learns():
    X, y = drawn("sparse", 60)
    ours = linear.errors_along(design_of(X, y, [*"abcdefghijklmnopqrst"]), 0.5, scale=False)
    model = ElasticNet(linear.LAMBDAS[30], l1_ratio=0.5)
    folds, scoring = KFold(5, shuffle=True, random_state=0), "neg_root_mean_squared_error"
    theirs = -cross_val_score(model, X, y, cv=folds, scoring=scoring)
    np.testing.assert_allclose(ours[:, 1, 30], theirs, rtol=1e-3)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
def test_the_ellipse_touches_the_penalty_at_the_fit_and_never_enters_it(mix):
    X, y = drawn("two")
    ours = ElasticNet(0.5, l1_ratio=mix, tol=1e-10).fit(X, y).coef_
    best = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    budget = linear.penalty(ours, mix)
    costs = [linear.penalty(point, mix) for point in linear.equal_error(X, best, ours).T]
    assert budget * (1 - 1e-9) <= min(costs) < 1.02 * budget
    edge = [linear.penalty(point, mix) for point in linear.equal_penalty(ours, mix).T]
    np.testing.assert_allclose(edge, budget)


@pytest.mark.parametrize("data", ["sparse", "dense", "two", "concrete", "penguins"])
def test_every_tab_draws_and_the_script_gives_the_numbers(visit, data):
    page = visit(PAGE, data=data, mix=0.5)
    for tab in TABS:
        assert page.set(tab=tab).frame({"lambda": 100})
        assert "rl-problem" not in page.markup and "rl-caution" not in page.markup
    assert {"error.penalised", "error.ordinary", "used.penalised"} <= page.check_script().keys()


def test_good_settings_beat_the_ends_of_the_slider(visit):
    page = visit(PAGE, tab="tune", n=60).click("find")
    tuned = page.results["distance.penalised"]
    assert all(
        tuned < page.set({"lambda": end}).results["distance.penalised"] for end in (1e-3, 99)
    )


def test_an_upload_gives_slopes_and_predictions_in_its_own_terms(visit):
    page = visit(PAGE, tab="downloads").upload(flats().to_csv(index=False))
    # λ starts where cross-validation puts it.
    assert page.results["validated.penalised"] < 1.05 * page.results["validated.ordinary"]
    assert "Not used: “id” (taken for an identifier)" in page.text
    assert "<b>north" not in page.markup + str(page.charts)
    slopes = page.table("coefficients.csv").set_index("term")["Ridge or lasso"]
    assert slopes["slope of area"] == pytest.approx(9, abs=0.1)
    assert page.table("predictions.csv")["side"].tolist() == flats()["side"].tolist()

    new = page.new_rows("Side,AREA\nwest,50\neast,50\nwest,\n").table("new_predictions.csv")
    assert new["predicted rent"][0] == pytest.approx(650, abs=6)
    assert new["note"].fillna("").tolist() == ["", "side is new", "area filled in"]
    assert new["90% low"][0] < 650 < new["90% high"][0]
    assert page.set(tab="answer", answer="new").table("new_predictions.csv").equals(new)


def test_the_page_is_small_and_others_name_it_only_to_build_on_it():
    root = Path(linear.__file__).parents[3]
    own = Path(linear.__file__).parent.rglob("*.py")
    assert sum(len(path.read_text("utf-8").splitlines()) for path in own) <= 300
    sources = [*root.glob("pages/**/*.py"), *root.glob("regcore/**/*.py")]
    texts = {p: re.sub(r"builds_on=\(.*?\)", "", p.read_text("utf-8")) for p in sources}
    naming = {p for p, text in texts.items() if PAGE in text and p.parent.name != PAGE}
    assert naming == {root / "pages" / f"{PAGE}.py"}


def test_names_cover_no_path_and_no_other_name_and_pointing_names_the_rest(visit):
    chart = visit(PAGE, data="dense", mix=0).charts["fit"]
    *_, dots, names = chart["data"]
    assert sorted(dots["hovertext"]) == sorted(f"x{k + 1}" for k in range(20))
    line = np.ptp(chart["layout"]["yaxis"]["range"]) / 18
    x, y = (np.array(chart["data"][0][axis], float) for axis in "xy")
    starts = y[x == np.nanmin(x)]
    up = np.char.startswith(names["textposition"], "top")
    middles = np.array(names["y"]) + np.where(up, line, -line) / 2
    assert len(starts) == 20 and len(middles) >= 5 and np.diff(np.sort(middles)).min() >= line
    assert np.abs(middles[:, None] - starts).min() > 0.45 * line
