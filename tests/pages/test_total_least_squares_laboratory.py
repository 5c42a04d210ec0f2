"""A laboratory's files on the total least squares page."""

import html
import json

import numpy as np
import odrpack
import pandas as pd
import pytest
from pytest import approx

PAGE = "total_least_squares"


def fitted(page):
    keys = "intercept.total", "intercept.total.error", "slope.total", "slope.total.error"
    return [page.results[key] for key in keys]


def report(page):
    return html.unescape(page.mounted("report")[""]["html"])


def measured(n=20):
    random = np.random.default_rng(0)
    true, (sx, sy) = np.linspace(2, 20, n), random.uniform(0.1, 0.4, (2, n))
    return random.normal(true, sx), sx, random.normal(1 + 2 * true, sy), sy


def csv(header, *columns):
    return pd.DataFrame(dict(enumerate(columns))).to_csv(index=False, header=header)


def by_odrpack(x, sx, y, sy):
    weights = {"weight_x": sx**-2, "weight_y": sy**-2}
    found = odrpack.odr_fit(lambda x, b: b[0] + b[1] * x, x, y, [1.0, 2.0], **weights, sstol=1e-14)
    return [found.beta[1], found.res_var]


def test_creatinine_gives_mcrs_three_fits_and_biases(visit, reference_data):
    page = visit(PAGE, data="upload", tab="instruments")
    page.upload((reference_data / "lines" / "creatinine.csv").read_bytes())
    page.set(se="jackknife", levels="2, 3")
    assert fitted(page) == approx([-0.0589, 0.0344, 1.0545, 0.0249], abs=5e-5)
    assert page.written["bias.level1"] == "0.050 (0.002 to 0.099)"
    robust = [page.results[f"passing_bablok.{term}"] for term in ("intercept", "slope")]
    assert robust == approx([-0.1172, 1.0880], abs=5e-5)
    bias = page.set(tab="downloads").table("bias.csv")
    assert bias.iloc[0, :4].tolist() == approx([2, 0.0502, 0.0017, 0.0986], abs=5e-5)
    slope = page.table("agreement.csv").set_index("quantity").loc["Passing-Bablok slope"]
    assert slope.tolist() == approx([1.088, 1.000, 1.173], abs=5e-4)

    page.set(proportional=True)
    assert fitted(page) == approx([-0.1255, 0.0459, 1.1120, 0.0417], abs=5e-5)
    assert page.table("bias.csv").iloc[1, :4].tolist() == approx(
        [3, 0.2104, 0.0455, 0.3753], abs=5e-5
    )
    assert "slope.total.error" in page.check_script()
    for figure in ("0.21037", "0.3752", "1.08800"):
        assert figure in report(page) and figure in "".join(page.printed)


def test_reos1_gives_isoplotrs_fit(visit, reference_data):
    page = visit(PAGE, tab="residuals").upload(
        (reference_data / "lines" / "ReOs1.csv").read_bytes()
    )
    page.set(absolute=True, se="first")
    assert fitted(page) == approx([0.5275331, 0.007626513, 0.002560204, 1.306473e-5], rel=1e-6)
    found = [page.results[key] for key in ("covariance.value", "chi2.total", "chi2.p")]
    assert found == approx([-9.254276e-8, 1.005043, 0.419809], rel=1e-6, abs=0)
    assert "chi2.p" in page.set(tab="downloads").check_script()
    assert "-9.25427" in report(page) and "-9.25427" in "".join(page.printed)
    assert "bias.csv" not in page.downloads


@pytest.mark.parametrize(
    ("header", "state", "words"),
    [
        (["a", "a 2σ", "b", "b 2σ"], lambda v, s: 2 * s, "“b” ± “b 2σ” (2σ, absolute)"),
        (["a", "2s%", "b", "2s%"], lambda v, s: 200 * s / v, "(2σ, per cent)"),
        (["a", "var a", "b", "var b"], lambda v, s: s**2, "(variance, σ²)"),
        (["a", "w_a", "b", "w_b"], lambda v, s: s**-2, "(weight, 1/σ²)"),
        (["U (V)", "dU (mV)", "I", "dI"], lambda v, s: s, "names another unit"),
        (["a", "2s ppm", "b", "2s ppm"], lambda v, s: 2e6 * s / v, "× 1e-06 (2σ, as a fraction)"),
        (False, lambda v, s: s, "paired by where they stand"),
    ],
)
def test_stated_uncertainties_give_odrpacks_fit_and_are_named(visit, header, state, words):
    x, sx, y, sy = measured()
    page = visit(PAGE, tab="downloads").upload(csv(header, x, state(x, sx), y, state(y, sy)))
    found = page.check_script()
    assert [found["slope.total"], found["chi2.total"]] == approx(by_odrpack(x, sx, y, sy), rel=1e-6)
    assert words in page.text and words in report(page)


def test_a_convention_can_be_changed_and_a_per_cent_typed(visit):
    x, sx, y, sy = measured()
    page = visit(PAGE, tab="downloads").upload(csv(["x", "sx", "y"], x, 1.96 * sx, y))
    assert "no uncertainty for “y”" in page.text
    found = page.set({"stated_as:sx": "95", "sd:y": 2, "sd_as:y": "percent"}).check_script()
    assert [found["slope.total"], found["chi2.total"]] == approx(by_odrpack(x, sx, y, y / 50))
    page.upload(csv(["x", "sx", "y", "sy"], x, sx * np.sign(np.arange(20) - 0.5), y, sy))
    assert "“sx” has a negative uncertainty in row 1." in page.text


def test_a_column_on_another_scale_takes_a_multiplier(visit):
    x, sx, y, sy = measured()
    page = visit(PAGE, tab="downloads").upload(csv(["x", "sx", "y", "sy"], x, sx, y, 1000 * sy))
    assert "“sy” exceeds the whole range of “y”" in page.text
    found = page.set({"factor:sy": 0.001}).check_script()
    assert [found["slope.total"], found["chi2.total"]] == approx(by_odrpack(x, sx, y, sy), rel=1e-6)
    assert "“sy” × 0.001" in report(page) and "exceeds" not in page.text


def test_a_covariance_gives_the_fit_of_its_correlation(visit):
    (x, sx, y, sy), rho = measured(), np.linspace(0.1, 0.9, 20)
    page = visit(PAGE, tab="downloads")
    expected = fitted(page.upload(csv(["x", "sx", "y", "sy", "rho"], x, sx, y, sy, rho)))
    page.upload(csv(["x", "y", "var x", "var y", "cov"], x, y, sx**2, sy**2, rho * sx * sy))
    assert fitted(page) == approx(expected) and "their covariance in “cov”" in page.text
    page.check_script()


def test_a_point_that_cannot_be_weighted_is_named(visit):
    (x, sx, y, sy), fifth = measured(), np.arange(20) == 4
    header = ["x", "sx", "y", "sy", "rho"]
    page = visit(PAGE).upload(csv(header, x, sx, y, sy, 0.9 + 0.11 * fifth))
    assert "correlation of ±1 or beyond in row 5." in page.text
    page.upload(csv(header[:4], x, sx * ~fifth, y, sy * ~fifth))
    assert "Every uncertainty is 0 in row 5," in page.text
    page.upload(csv(["x", "y"], x * ~fifth, y * ~fifth)).set(proportional=True)
    assert "Remove row 5," in page.text
    assert "slope.total" in page.set({"edit:1": "r4"}).results
    assert "Assumed: errors in proportion to the value" in page.text


def test_a_sheet_with_differences_opens_on_its_two_instruments(visit):
    x, sx, *_ = measured()
    y, page = 1.05 * x + np.cos(x), visit(PAGE)
    expected = fitted(page.upload(csv(["old", "new"], x, y)))
    for name, gap in (("Difference", x - y), ("Bias %", 100 * (y - x) / x)):
        page.upload(csv(["age", "old", "new", "mean", name], sx, x, y, (x + y) / 2, gap.round(1)))
        assert fitted(page) == approx(expected)


def test_a_small_number_is_shown_beside_a_large_one(visit):
    x, _, y, _ = measured()
    page = visit(PAGE, tab="downloads").upload(csv(["x", "y"], 1e3 * x, 1e6 + y))
    shown = page.app.dataframe[0]
    form = json.loads(shown.proto.columns)["TLS"]["type_config"]["format"]
    assert [float(form % v) for v in shown.value["TLS"]] == approx(fitted(page)[::2], rel=1e-6)


def test_an_isochron_opens_on_its_two_ratios(visit):
    x, sx, y, sy = measured()
    page = visit(PAGE).upload(csv(["ppm", "a", "±", "b", "±", "Th"], x**2, x, sx, y, sy, y**2))
    slope = page.results["slope.total"]
    assert slope == approx(by_odrpack(x, sx, y, sy)[0])
    page.upload(csv(["a", "erra", "b", "errb", "c", "errc"], x, sx, y, sy, x / y, sx / 9))
    assert page.results["slope.total"] == approx(slope)


def test_a_plane_may_mix_columns_and_typed_values(visit):
    (x, sx, y, sy), heat = measured(), np.cos(np.arange(20))
    page = visit(PAGE, tab="downloads")
    page.upload(csv(["x", "sx", "heat", "y", "sy"], x, sx, heat, y + 3 * heat, sy))
    assert page.set({"sd:heat": 0.05}).check_script()["slope2.total"] == approx(3, abs=0.5)


def test_settings_go_with_their_file(visit):
    x, _, y, _ = measured()
    page = visit(PAGE).upload(csv(["x", "y"], x, y)).set(origin=True, ratio=5)
    assert "intercept.total" not in page.run().results
    page.upload(csv(["x", "y"], x, y + 50))
    assert page.results["intercept.total"] > 50 and page.sliders["ratio"]["value"] == 1


def test_compares_errors_give_way_to_typed_ones(visit):
    x, _, y, _ = measured()
    page = visit(PAGE).upload(csv(["x", "y"], x, y))
    assert (
        "“x” ± 4 " in page.set(offered={"x": 3.0, "y": 1.0}).set(offered={"x": 4.0, "y": 1.0}).text
    )
    slope = page.set({"sd:x": 0.2, "corr": 0.5}).results["slope.total"]
    assert page.set(offered={"x": 5.0, "y": 1.0}).results["slope.total"] == slope
    assert "uncertainties were kept" in page.text


def test_an_outlier_is_named_on_hover_and_in_the_report_even_once_removed(visit):
    x, _, y, _ = measured()
    y[6] += 9
    page = visit(PAGE, tab="downloads")
    page.upload(csv(["sample", "x", "y"], [f"<i>{k}" for k in range(20)], x, y))
    assert page.charts["fit"]["data"][-1]["hovertext"][6] == "row 7 (&lt;i&gt;6)"
    assert "chance explains: row 7 (<i>6)." in page.text
    assert "Look at the outliers" in page.set({"errors": "typed", "sd:x": 0.2, "sd:y": 0.2}).text
    assert page.table("influence.csv").iloc[0, :2].tolist() == [7, "<i>6"]
    page.set({"edit:1": "r6", "edit:2": "m0_2_5"}).check_script()
    assert "You removed row 7 (<i>6). You moved row 1 (<i>0)." in report(page)
    assert "row 8 (<i>7)" in "".join(page.printed)


def test_a_fan_suggests_proportional_errors_and_x_is_read_back(visit):
    random, true = np.random.default_rng(0), np.geomspace(1, 100, 60)
    page = visit(PAGE, data="upload", tab="read_back").upload(
        csv(["a", "b"], *true * random.normal(1, 0.05, (2, 60)))
    )
    assert "fan out" in page.text
    page.set(proportional=True, measured="2,5; 500 much")
    assert "fan out" not in page.text and page.trace("total")["name"] == "Weighted Deming"
    assert [page.results[f"read_back.y{k}"] for k in "12"] == approx([2.5, 500], rel=0.03)
    assert "beyond the fitted points" in page.text and "“much” is left out" in page.text
    for tab in ("residuals", "iteration", "errors", "maths", "instruments", "downloads"):
        assert "rl-problem" not in page.set(tab=tab).markup and page.frame(ratio=2)
    found = page.table("read_back.csv")
    assert ((found["95% high"] - found["95% low"]) / found["x"]).tolist() == approx(
        [0.2, 0.2], rel=0.3
    )
    page.check_script()
    assert f"{found['95% low'][0]:.3f}"[:-1] in "".join(page.printed) and "read back" in report(
        page
    )
