import re

import numpy as np
import pandas as pd
import pytest

from regcore.base.samples import sample_frame
from scripts.browser import (
    MAIN_CHART,
    draws,
    serve,
    settle,
    slider,
    spot,
    swipe,
    trace,
    visit,
    wait_for_redraw,
)

PAGE = "total_least_squares"


def slope(page):
    line = trace(page, "total")
    return np.diff(line["y"])[0] / np.diff(line["x"])[0]


def dots(page):
    return page.locator(f"{MAIN_CHART} .scatterlayer .point")


def upload(page, text):
    page.get_by_role("radio", name="Your file").click()
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Using data.csv").wait_for()
    settle(page)


def test_from_a_cold_deep_link_to_downloaded_residuals(page):
    with serve() as cold:
        visit(page, f"{cold}/{PAGE}?data=three_points&ratio=1")
        assert page.get_by_role("link", name="Regression Lab").is_visible()
        assert slope(page) == pytest.approx(-1)

        before = draws(page)
        page.mouse.move(*spot(slider(page, "Assumed")))
        page.mouse.down()
        page.mouse.move(*spot(slider(page, "Assumed"), 1), steps=4)
        settle(page)
        assert draws(page) > before and slope(page) == pytest.approx(-0.5, abs=0.01)
        page.mouse.up()
        settle(page)

        x, y = spot(dots(page).nth(2))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - 250, steps=4)
        settle(page)
        assert slope(page) > 0
        assert spot(dots(page).nth(2)) == pytest.approx((x, y - 250), abs=2)
        page.mouse.up()

        penguins = sample_frame("penguins")[["bill depth (mm)", "bill length (mm)"]]
        upload(page, penguins.to_csv(sep=";", decimal=",", index=False))
        points = penguins.dropna().to_numpy()
        major_axis = np.linalg.eigh(np.cov(points.T))[1][:, -1]
        expected = major_axis[1] / major_axis[0]
        shown = page.locator("[data-result='slope.total'] dd").inner_text().split(" ± ")[0]
        assert float(shown.replace("−", "-")) == pytest.approx(expected, abs=0.05)
        assert page.get_by_text("Read 342 rows and 2 columns.").is_visible()

        page.get_by_role("tab", name="Downloads").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Residuals").click()
        residuals = pd.read_csv(download.value.path())["residual"]
        np.testing.assert_allclose(residuals, (points - points.mean(0)) @ [-expected, 1], atol=1e-8)


def test_a_slider_by_keyboard_and_by_typing(page, server):
    visit(page, f"{server}/{PAGE}?x_sd=0&y_sd=0")
    slider(page, "True slope").press("ArrowRight")
    settle(page)
    assert slope(page) == pytest.approx(1.05)
    box = page.get_by_role("textbox", name="True slope")
    for text, value in (("-2,125", -2.125), ("words", -2.125), ("99", 3)):
        box.fill(text)
        box.press("Enter")
        settle(page)
        assert slope(page) == pytest.approx(value)
        assert float(slider(page, "True slope").get_attribute("aria-valuenow")) == value
    slider(page, "Assumed").press("End")
    assert slider(page, "Assumed").get_attribute("aria-valuetext") == "100"


@pytest.mark.parametrize("page", [{"has_touch": True}], indirect=True)
def test_a_finger_drags_a_slider_and_a_point(page, server):
    visit(page, f"{server}/{PAGE}?data=three_points")
    with swipe(page, spot(slider(page, "Assumed")), spot(slider(page, "Assumed"), 0.95)):
        assert slope(page) > -0.52
    x, y = spot(dots(page).nth(2))
    page.touchscreen.tap(x, y)
    with swipe(page, (x, y), (x, y - 250)):
        assert slope(page) > 0


def test_points_are_added_removed_and_undone_in_place(page, server):
    visit(page, f"{server}/{PAGE}?data=three_points")
    page.locator(f"{MAIN_CHART} .main-svg").first.evaluate("(svg) => (window.first = svg)")
    page.get_by_role("button", name="Add point").click()
    page.mouse.click(*spot(page.locator(MAIN_CHART), 0.8, 0.2))
    settle(page)
    assert dots(page).count() == 4
    page.get_by_role("button", name="Remove").click()
    for left in (3, 2, 1):
        page.mouse.click(*spot(dots(page).first))
        settle(page)
        assert dots(page).count() == left
    assert "cannot determine" in page.get_by_role("alert").inner_text()
    for _ in range(4):
        page.get_by_role("button", name="Undo").click()
    settle(page)
    assert slope(page) == pytest.approx(-1) and "points=" not in page.url
    assert page.evaluate("window.first.isConnected")

    for key in ("PageDown", "Shift+ArrowUp"):
        page.get_by_role("application").press(key)
    settle(page)
    assert slope(page) != pytest.approx(-1) and "points=m0_" in page.url


def test_copy_link_page_switch_reload_and_reset(page, server):
    visit(page, f"{server}/{PAGE}")
    entries = page.evaluate("history.length")
    slider(page, "True slope").press("Home")
    page.get_by_role("tab", name="Mathematics").click()
    settle(page)
    page.get_by_role("button", name="Copy link").click()
    link = f"{server}/{PAGE}?slope=-3&tab=maths"
    assert page.evaluate("navigator.clipboard.readText()") == page.url == link
    assert page.evaluate("history.length") == entries

    steep = slope(page)
    page.get_by_role("link", name="Regression Lab").click()
    page.get_by_role("link", name="Total least squares", exact=True).click()
    page.wait_for_url(link)
    settle(page)
    assert slope(page) == steep
    visit(page, link)
    assert slope(page) == steep and page.get_by_text("What is ours.").is_visible()

    page.get_by_role("button", name="Reset").click()
    page.wait_for_url(f"{server}/{PAGE}")
    settle(page)
    assert slider(page, "True slope").get_attribute("aria-valuenow") == "1"
    assert page.get_by_role("tab", name="Fit", exact=True).get_attribute("aria-selected") == "true"


def test_the_stepper_plays_pauses_and_goes_back(page, server):
    visit(page, f"{server}/{PAGE}?data=three_points&tab=iteration&shift_y=-5")
    chart = "[class*='st-key-rl-chart-'][class*='-step'] .rl-chart"
    page.get_by_role("button", name="Play").click()
    page.locator(chart).get_by_text(re.compile(r"^Step [2-9]$")).wait_for()
    page.get_by_role("button", name="Pause").click()
    settle(page)
    paused, before = int(slider(page, "Step").get_attribute("aria-valuenow")), draws(page, chart)
    page.get_by_role("button", name="Back").click()
    wait_for_redraw(page, before, chart)
    assert trace(page, "iteration", chart)["name"] == f"Step {paused - 1}"
    slider(page, "Step").press("Home")
    settle(page)
    assert trace(page, "iteration", chart)["name"] == "Step 0"


def test_charts_follow_the_theme(page, server):
    visit(page, f"{server}/{PAGE}")
    light, before = trace(page, "total")["line"]["color"], draws(page)
    page.emulate_media(color_scheme="dark")
    wait_for_redraw(page, before)
    assert trace(page, "total")["line"]["color"] != light


def test_column_names_stay_text(page, server):
    visit(page, f"{server}/{PAGE}")
    names = ["<b>x</b> $a$ &amp;", "[l](u) `*y*` :smile:"]
    upload(page, f"{names[0]},{names[1]}\n1,2\n2,5\n3,5\n")
    page.get_by_role("radio", name="Typed").click()
    page.locator(".stTextInput label code").nth(1).wait_for()
    settle(page)
    titles = page.locator(f"{MAIN_CHART} .xtitle, {MAIN_CHART} .ytitle").all_text_contents()
    assert titles == page.locator(".stTextInput label code").all_inner_texts() == names
