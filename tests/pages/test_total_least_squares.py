import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict

PAGE = "total_least_squares"
TABS = ["residuals", "iteration", "repeats", "tune", "lessons", "maths", "downloads"]
DATA = ["line", "plane", "pearson_york", "three_points", "penguins", "stack_loss"]
BOTH = ["total", "ordinary"]


def table(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def every_tab(page):
    offered = dict(page.tabs["tabs"]) if page.tabs else ()
    for tab in [*TABS, *(tab for tab in ("read_back", "instruments") if tab in offered)]:
        page.set(tab=tab).frame()
        assert " nan" not in page.text.lower()


@pytest.mark.parametrize("data", DATA)
def test_every_tab_of_every_data_set(visit, data):
    page = visit(PAGE, data=data)
    assert page.charts["fit"]["data"]
    every_tab(page)
    assert "rl-problem" not in page.markup


def test_the_papers_first_example(visit):
    page = visit(PAGE, data="three_points", tab="residuals")
    assert [page.results[f"slope.{who}"] for who in BOTH] == pytest.approx([-1, -0.5])
    keys = "intercept.conventional", "sigma0.paper", "sigma0.corrected"
    assert [page.written[key] for key in keys] == ["6.741", "2.646", "3.873"]


def test_the_papers_second_example_is_a_plane(visit):
    page = visit(PAGE, data="plane", n=500, tab="residuals")
    assert "mesh3d" in [trace["type"] for trace in page.charts["fit"]["data"]]
    assert page.results["slope2.total"] == pytest.approx(2, abs=0.05)
    assert page.results["sigma0.conventional"] == pytest.approx(0.0227, abs=0.002)


def test_pearson_york_opens_on_the_published_fit(visit):
    page = visit(PAGE, data="pearson_york")
    assert (page.written["slope.total"], page.written["chi2.total"]) == ("−0.481 ± 0.071", "1.48")
    assert page.trace("total")["name"] == "York" and "Not used" not in page.text


def test_residuals_are_perpendicular_on_equal_axes(visit):
    page = visit(PAGE)
    figure, line = page.charts["fit"], page.trace("total")
    assert figure["layout"]["yaxis"]["scaleanchor"] == "x"
    ours, theirs = (
        np.diff(np.array([trace["x"], trace["y"]], float).reshape(2, -1, 3)[..., :2])[..., 0]
        for trace in figure["data"][1:3]
    )
    along = np.diff([line["x"], line["y"]]).T
    assert np.abs(along @ ours).max() < 1e-5 * np.linalg.norm(along)  # charts carry seven digits
    assert not theirs[0].any() and theirs[1].all()


def test_every_slider_changes_the_picture_at_both_ends(visit):
    page = visit(PAGE)
    for key, slider in page.sliders.items():
        ends = [
            page.set({key: slider["scale"][end]}).charts["fit"]["data"] for end in ("low", "high")
        ]
        assert ends[0] != ends[1], key
        page.set(reset=True)


@settings(max_examples=25)
@given(
    st.fixed_dictionaries(
        {
            "data": st.sampled_from(DATA),
            "tab": st.sampled_from(TABS[:3] + TABS[4:]),
            "n": st.sampled_from([3, 4, 30]),
            "slope": st.sampled_from([-3, 0, 1]),
            "x_sd": st.sampled_from([0, 0.3]),
            "y_sd": st.sampled_from([0, 0.3]),
            "errors": st.sampled_from(["ratio", "typed", "columns"]),
            "corr": st.sampled_from([0, 0.99]),
            "origin": st.sampled_from([0, 1]),
            "conventional": st.sampled_from([0, 1]),
            "solver": st.sampled_from(["printed", "moved", "conventional"]),
            "points": st.sampled_from(
                ["", "r0", "r0~r1~r2", "a0_1_1~m0_1_1", "m0_1_1~m1_1_2~m2_1_5"]
            ),
        }
    )
)
def test_any_link_gives_numbers_or_a_sentence(visit, link):
    page = visit(PAGE, **link)
    assert page.results or "rl-notice" in page.markup
    assert " nan" not in page.text.lower()


@pytest.mark.parametrize(
    ("columns", "sentence"),
    [
        ({"x": [2, 2, 2, 2], "y": [1, 2, 3, 5]}, "It is the line x = 2."),
        ({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1]}, "exactly as good"),
        ({"a": [1, 2], "b": [5, 3], "y": [1, 4]}, "cannot determine 3 parameters"),
        ({"x": [1, 2], "y": [5, 3]}, "only as many points"),
        ({"x": [1, 2, 3], "y": [5, 5, 5]}, "Slope"),
        ({"a": [1, 2, 4, 5], "b": [1, 2, 4, 5], "y": [1, 4, 2, 7]}, "repeats other inputs"),
        ({"name": ["a", "b"], "y": [1, 2]}, "no column to predict from"),
    ],
)
def test_degenerate_tables_get_a_sentence(visit, columns, sentence):
    page = visit(PAGE).upload(table(**columns))
    assert sentence in page.text
    every_tab(page)


def test_survey_coordinates_show_millimetres(visit):
    t = np.linspace(0, 50, 20)
    wobble = 0.001 * np.sin(7 * t)
    page = visit(PAGE, tab="residuals").upload(table(east=5e5 + t, north=4e6 + 0.5 * t + wobble))
    assert "0.5000" in page.written["slope.total"] and "Fitted value at 500,025" in page.text
    assert page.results["centre.total"] == pytest.approx(4_000_012.5, abs=5e-4)
    assert page.results["sigma0.paper"] == pytest.approx(0.0006, abs=0.0002)


def test_uncertainties_that_are_too_small_are_pointed_out(visit):
    x = np.arange(12)
    page = visit(PAGE).upload(table(x=x, sx=[0.02] * 12, y=x + 0.7 * np.sin(5 * x), sy=[0.05] * 12))
    assert page.results["chi2.total"] > 50
    assert "too small" in page.text and "from the scatter" in page.text
    assert "from the stated sds" in page.set(absolute=True).text


def test_typed_uncertainties_give_deming_once_all_are_typed(visit):
    page = visit(PAGE, data="three_points", errors="typed").set({"sd:x": 0})
    assert "Type each uncertainty" in page.text and page.results["slope.total"] == pytest.approx(-1)
    assert page.set({"sd:y": 0.5}).results["slope.total"] == pytest.approx(-0.5)
    assert page.trace("total")["name"] == "Deming"


def test_many_inputs_and_gaps(visit):
    X = np.random.default_rng(0).normal(size=(40, 4))
    y = [*(X[:-1] @ [1, 2, 3, 4]), "n/a"]
    page = visit(PAGE).upload(table(**dict(zip("abcd", X.T, strict=True)), y=y))
    assert [page.results[f"slopes.x{k}"] for k in "1234"] == pytest.approx([1, 2, 3, 4])
    assert "Left out 1 row" in page.text and "row 40" in page.text
    every_tab(page)


YORK = "name;x;x_err;y;y_err\n" + "\n".join(
    f"p{i};{i},5;0,{1 + i % 3};{2 * i + i % 4},25;0,{2 + i % 5}" for i in range(12)
)


@pytest.mark.parametrize(
    "link",
    [{"data": data} for data in DATA if data != "three_points"]
    + [
        {"ratio": 3, "origin": 1, "points": "m3_1.5_2~a0_-1_2"},
        {"data": "pearson_york", "absolute": 1, "points": "r0~a0_3_4"},
        {
            "data": "penguins",
            "y": "body mass (g)",
            "x": "bill length (mm),bill depth (mm),flipper length (mm)",
        },
    ],
    ids=str,
)
def test_the_script_prints_the_numbers_on_screen(visit, link):
    given = visit(PAGE, tab="downloads", **link).check_script()
    assert len(given) >= 6 and {"forecast.total", "forecast.ordinary"} <= given.keys()


def test_the_script_reads_an_upload_as_the_page_did(visit):
    page = visit(PAGE, tab="downloads").upload(YORK, 'a"b.csv')
    assert "chi2.total" in page.check_script()
    assert page.table("residuals.csv")["name"].tolist() == [f"p{i}" for i in range(12)]


def measured(n=40):
    random = np.random.default_rng(0)
    x, sd = random.normal(size=n), random.uniform(0.1, 0.3, (2, n))
    columns = {"x": random.normal(x, sd[0]), "x_sd": sd[0], "y": random.normal(3 + 2 * x, sd[1])}
    return pd.DataFrame(columns).assign(y_sd=sd[1], site=random.choice(["north", "south"], n))


def test_an_uncertainty_column_in_use_is_not_called_unused_and_its_gap_costs_the_row(visit):
    frame = measured()
    frame.loc[4, "y_sd"] = frame.loc[8, "x"] = np.nan
    page = visit(PAGE, tab="downloads").upload(frame.to_csv(index=False))
    assert "a gap in “y_sd”: row 5." in page.text and "a gap in an input: row 9." in page.text
    assert "Not used: “site” (this method takes no categories)." in page.text
    assert set(page.table("residuals.csv")["row"]) == set(range(1, 41)) - {5, 9}
    assert "forecast.total" in page.check_script()
    assert "“x_sd”, “y_sd” (taken for an uncertainty)" in page.set(errors="ratio").text
    assert "row 5" not in page.text and len(page.table("residuals.csv")) == 39


@pytest.mark.parametrize(
    ("n_rows", "controls", "card"),
    [
        (40, {"errors": "ratio", "ratio": 3}, "validated"),
        (40, {"errors": "typed", "sd:x": 0.2, "sd:y": 0.3, "corr": 0.5}, "validated"),
        (40, {}, "forecast"),
        (40, {"errors": "ratio", "origin": True}, "forecast"),
        (40, {"errors": "ratio", "edit:1": "m0_1_1"}, "forecast"),
        (40, {"order": "x", "edit:1": "a0_1_1"}, "forecast"),
        (40, {"order": " by person", "edit:1": "r0", "edit:2": "a0_1_1"}, "forecast"),
        (8, {"errors": "ratio"}, "forecast"),
        (5200, {"sd_from:x": " ", "sd:x": 0}, "forecast"),
    ],
    ids=str,
)
def test_an_upload_has_one_cross_validated_error_which_its_script_gives(
    visit, n_rows, controls, card
):
    frame = measured(n_rows).assign(person=[f"p{k % 13}" for k in range(n_rows)])
    page = visit(PAGE, tab="downloads").upload(frame.to_csv(index=False))
    page.set({"order": " shuffled"} | controls)
    errors = {key for key in page.results if key.startswith(("validated", "forecast"))}
    assert errors == {f"{card}.{who}" for who in BOTH}
    given = page.check_script()
    assert all(given[key] == pytest.approx(page.results[key]) for key in errors)


def test_the_pages_own_forecast_error_uses_the_chosen_folds(visit):
    frame = measured()
    page = visit(PAGE).upload(frame.to_csv(index=False)).set(folds="10")
    folds = KFold(10, shuffle=True, random_state=0)
    misses = frame.y - cross_val_predict(LinearRegression(), frame[["x"]], frame.y, cv=folds)
    assert page.results["forecast.ordinary"] == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_a_dragged_point_never_shows_the_forecast_error_of_other_data(visit):
    page = visit(PAGE, data="penguins").upload(measured()[["x", "y"]].to_csv(index=False))
    assert np.isnan(page.set({"edit:1": "m0_1_1"}, dragging=True).results["forecast.total"])
    assert page.set({"edit:1": "m0_1_1"}).results["forecast.total"] < 2


def test_good_settings_move_the_ratio_towards_least_squares(visit):
    page = visit(PAGE, tab="tune", n=200, x_sd=1, y_sd=1).click("find")
    assert page.sliders["ratio"]["value"] >= 5 and "validation-ratio" in page.charts
    assert "validation-ratio" not in page.set(n=100).charts
