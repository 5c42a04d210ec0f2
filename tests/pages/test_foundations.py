"""Least squares, logistic regression with the SVM, and boosted trees."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pages.methods import METHODS
from pages.methods.least_squares.polynomials import at_degrees, coefficient_table, polynomial
from pages.tools.compare.entries import has_page
from regcore import InputError
from regcore.svm.curves import NoisyCurve

DEGREES = {"Norris": 1, "Pontius": 2, "NoInt1": 1, "NoInt2": 1, "Filip": 10, "Longley": 1}
DEGREES |= {f"Wampler{k}": 5 for k in range(1, 6)}


def certified(folder, name):
    """The table, and its certified coefficients and standard errors."""
    path = folder / "nist_strd" / f"{name}.dat"
    found = re.findall(r"(?m)^\s*B\d+\s+(\S+)\s+(\S+)\s*$", path.read_text())
    rows = pd.DataFrame(np.loadtxt(path, skiprows=60)).add_prefix("x")
    return rows.rename(columns={"x0": "y"}), *np.array(found, float).T


def heights(trace):
    return np.array(trace["y"], float)


@pytest.mark.parametrize("name", DEGREES)
def test_the_coefficients_are_those_that_nist_certifies(reference_data, name):
    rows, values, errors = certified(reference_data, name)
    X, intercept = rows.drop(columns="y"), not name.startswith("NoInt")
    table = coefficient_table(X.to_numpy(), rows.y.to_numpy(), [*X], DEGREES[name], intercept)
    assert_allclose(table["coefficient"], values, rtol=1e-7)
    assert_allclose(table["standard error"], errors, rtol=1e-9, atol=0 if errors.all() else 1e-8)


@pytest.mark.parametrize("name", ["Filip", "Longley"])
def test_an_upload_and_its_script_give_the_certified_table(visit, reference_data, name):
    rows, values, errors = certified(reference_data, name)
    page = visit("least_squares", tab="coefficients").upload(rows.to_csv(index=False))
    page.set(y="y", x=[*rows.columns[1:]], degree=DEGREES[name])
    table = page.table("coefficient_table.csv")
    assert_allclose(table[["coefficient", "standard error"]].T, [values, errors], rtol=1e-9)
    assert "squares.ordinary" in page.set(tab="downloads").check_script()


def test_intervals_and_p_values_agree_with_scipy():
    X, y = NoisyCurve("sinc").draw(12, 0)
    slope, line = coefficient_table(X, y, ["x"]).iloc[1], stats.linregress(X[:, 0], y)
    assert slope["p-value"] == pytest.approx(line.pvalue)
    # 2.228 is the tabulated 97.5% point of t with 10 degrees of freedom.
    assert slope["95% to"] == pytest.approx(line.slope + 2.228 * line.stderr, rel=1e-3)


def test_a_term_that_others_determine_is_blank_and_a_category_is_measured_from_it():
    group, y = np.arange(12) % 3, np.random.default_rng(0).normal(size=12)
    X = np.column_stack([np.full(12, 0.1), np.eye(3)[group]])
    found = coefficient_table(X, y, ["constant", *"abc"])["coefficient"]
    a, b, c = (y[group == k].mean() for k in range(3))
    assert_allclose(found, [c, np.nan, a - c, b - c, np.nan])
    with pytest.raises(InputError, match="more rows than coefficients"):
        coefficient_table(y[:4, None], y[4:8], ["x"], degree=5)


@pytest.mark.parametrize("degree", [1, 5, 12])
def test_both_ways_of_fitting_a_polynomial_agree_with_numpy(degree):
    X, y = NoisyCurve("sinc").draw(15, 3)
    at = np.linspace(X.min(), X.max(), 30)
    expected = np.polynomial.Polynomial.fit(X[:, 0], y, degree)(at)
    assert_allclose(polynomial(degree).fit(X, y).predict(at[:, None]), expected, atol=1e-6)
    assert_allclose(at_degrees(X[:, 0], y[None], at)[degree - 1, 0], expected, atol=1e-6)


def test_the_squares_are_square_and_add_up_to_the_number_shown(visit):
    page = visit("least_squares", degree=3)
    squares, layout = page.charts["fit"]["data"][0], page.charts["fit"]["layout"]
    x, y = (np.ptp(np.array(squares[k], float).reshape(20, 6)[:, :5], axis=1) for k in "xy")
    assert_allclose(x, y * layout["yaxis"]["scaleratio"], atol=1e-3)
    assert y @ y == pytest.approx(page.results["squares.ordinary"], rel=1e-3)
    curve = heights(page.trace("held_out", "paired"))
    assert curve[2] == pytest.approx(page.results["error.ordinary"], rel=1e-3)


def test_a_line_fitted_to_a_line_has_no_bias_and_the_textbook_variance(visit):
    found = visit("least_squares", tab="repeats", n=200, sd=0.5).results
    assert found["parts.variance"] == pytest.approx(2 * 0.5**2 / 200, rel=0.4)
    assert found["parts.bias"] == 0


def test_the_threshold_starts_at_the_fits_own_answers_and_the_area_is_the_chance_of_order(visit):
    page = visit("logistic_svm", tab="threshold", data="moons")
    found = page.results
    accuracy = (found["positives.true"] + 100 - found["positives.false"]) / 2
    assert accuracy == pytest.approx(found["accuracy.logistic"])
    rows = page.set(tab="downloads").table("predictions.csv").query("part == 'held out'")
    a, b = (rows["Logistic regression: score"][rows["class"] == k].to_numpy() for k in "AB")
    assert found["area.logistic"] == pytest.approx(np.mean(a[:, None] > b))
    assert page.check_script()["support.svm"] == found["support.svm"]


def test_a_rounds_tree_is_the_mean_of_the_residuals_under_each_step(visit):
    page = visit("boosted_trees", tab="rounds", round=5, depth=1)
    residuals, tree = page.charts["missed"]["data"]
    on_left = np.interp(residuals["x"], tree["x"], tree["y"]).round(4) == round(tree["y"][0], 4)
    assert heights(residuals)[on_left].mean() == pytest.approx(tree["y"][0], abs=0.01)
    assert "error.boosted" in page.set(tab="downloads").check_script()


def test_the_later_of_two_names_is_the_positive_class_until_the_other_is_chosen(visit):
    hours = np.arange(60) / 3
    passed = np.where(hours + 4 * np.sin(7 * hours) > 8, "yes", "no")
    table = pd.DataFrame({"hours": hours, "passed": passed}).sample(frac=1, random_state=0)
    page = visit("logistic_svm", tab="downloads").upload(table.to_csv(index=False))
    slope = page.table("coefficients.csv")["Logistic regression"][1]
    assert slope > 0 and "positive for “yes”" in page.text and page.check_script()
    other = page.set(positive="no").table("coefficients.csv")["Logistic regression"][1]
    assert other == pytest.approx(-slope, rel=1e-3)


def test_the_trees_do_not_win_where_a_line_beats_them_and_ask_of_a_category_in_words(visit):
    page = visit("boosted_trees", data="line", tab="tree")
    assert "Least squares won" in page.text
    rng = np.random.default_rng(0)
    area, town = rng.uniform(0, 100, 80), rng.choice(["Hull", "Leeds", "<b>York"], 80)
    price = area + 200 * (town == "<b>York") + rng.normal(size=80)
    page.upload(pd.DataFrame({"area": area, "town": town, "price": price}).to_csv(index=False))
    assert "Least squares won" in page.text and "less cross-validated error" in page.text
    *_, root = page.charts["tree"]["layout"]["annotations"]
    assert root["text"] == "town<br>is not &lt;b&gt;York?"


def test_a_target_that_never_varies_has_no_r2_on_the_page_or_in_the_script(visit):
    table = pd.DataFrame({"dose": np.sin(range(20)), "effect": 3.5})
    page = visit("least_squares", tab="downloads").upload(table.to_csv(index=False))
    assert np.isnan(page.set(y="effect", x=["dose"]).check_script()["r2.ordinary"])


def test_the_course_starts_with_least_squares_and_trees_open_only_for_a_number():
    assert METHODS[0].stem == "least_squares"
    assert has_page("boosted_trees", "number") and not has_page("boosted_trees", "classes")
