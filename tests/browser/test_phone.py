"""A small screen, worked by a finger."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.browser import MAIN_CHART, arrive, settle, spot, swipe, trace, visit

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
pytestmark = pytest.mark.parametrize("page", [PHONE], ids=["phone"], indirect=True)


def assert_legible(words):
    """All are within the window, and none lies over another."""
    boxes = words.evaluate_all("all => all.map((word) => word.getBoundingClientRect().toJSON())")
    assert boxes and all(box["left"] >= 0 and box["right"] <= 390 for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 2, (a, b)


def test_a_swipe_scrolls_and_only_a_tapped_point_is_dragged(page, server):
    visit(page, f"{server}/total_least_squares?data=three_points")
    point, before = page.locator(f"{MAIN_CHART} .point").nth(2), trace(page, "total")["y"]
    with swipe(page, spot(point), np.add(spot(point), (0, -100))):
        assert page.locator(".stMain").evaluate("main => main.scrollTop") > 50
    assert trace(page, "total")["y"] == before and "points=" not in page.url

    page.touchscreen.tap(*spot(point))
    end = np.add(spot(point), (0, -80))
    with swipe(page, spot(point), end):
        assert spot(point) == pytest.approx(end, abs=3)
    assert trace(page, "total")["y"] != before and "points=m" in page.url


def test_the_menu_closes_once_a_page_is_chosen(page, server):
    arrive(page, f"{server}/your_data")
    menu = page.get_by_test_id("stSidebar")
    title = "Total least squares"
    for _ in range(2):  # the second time, that page is already open
        page.get_by_test_id("stExpandSidebarButton").tap()
        menu.get_by_role("link", name=title).tap()
        page.get_by_role("heading", name=title).wait_for()
        settle(page)
        expect(menu.get_by_role("link", name=title)).not_to_be_in_viewport()


def test_long_class_names_can_be_told_apart(page, server):
    visit(page, f"{server}/twin_svm?data=upload")
    rows = [f"{k % 7},{k % 3},{k % 5},Treatment group {'AB'[k % 2]}\n" for k in range(60)]
    text = "x,y,z,class\n" + "".join(rows)
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    names = page.locator(f"{MAIN_CHART} .ytick text")
    names.first.wait_for()
    settle(page)
    assert len(set(names.all_text_contents())) == 3
    assert_legible(page.locator(f"{MAIN_CHART} .rl-plot text"))


def test_the_chart_of_a_comparison_is_legible(page, server):
    visit(page, f"{server}/compare")
    page.get_by_role("button", name="Compare these").tap()
    page.locator(".rl-chart[data-draws]").wait_for()
    page.locator("[class*='st-key-compare-stop'] button").first.tap()
    page.get_by_role("button", name="Continue").wait_for()
    settle(page)
    assert_legible(page.locator(".rl-chart .rl-plot text"))


def test_the_report_has_the_picture_that_its_tab_hides(page, server):
    visit(page, f"{server}/total_least_squares?tab=downloads")
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML report").tap()
    assert "data:image/svg+xml" in download.value.path().read_text("utf-8")
