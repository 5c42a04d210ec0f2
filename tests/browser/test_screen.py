"""Every view and lesson is on one screen with the sliders that move it."""

import re

import pytest

from pages.methods import METHODS
from scripts.browser import settle, slider, spot, swipe, visit

EVERY_METHOD = pytest.mark.parametrize("method", METHODS, ids=lambda method: method.stem)
LINKS = [
    *(method.stem for method in METHODS if method.stem != "ridge_lasso"),
    *("ridge_lasso?data=two", "svm_duality?theorem=2", "svm_duality?theorem=3"),
    "traffic_boosting?data=cycles",
]
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
OPEN = ".st-key-rl-view, [data-open=fit] :is(.st-key-rl-picture, .st-key-rl-paired)"
CHARTS, SLIDERS = f":is({OPEN}) .rl-chart", ".st-key-rl-controls [type=range]:enabled:visible"
TOOLS = {"tune", "lessons", "maths", "downloads"}
# What of these elements is cut off by the window or by a column that scrolls, or is covered.
_CUT_OFF = """(parts) => parts.filter((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
  return !corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.getAttribute("aria-label") ?? part.outerHTML.slice(0, 80))"""
_FIGURES = (
    "(charts) => JSON.stringify(charts.map((chart) => chart.querySelector('.rl-plot').figure))"
)


def cut_off(page, selector, most=None):
    found = page.locator(selector)
    assert found.count(), selector
    return found.evaluate_all(f"(parts) => ({_CUT_OFF})(parts.slice(0, {most or 99}))")


def scrolls(page):
    return page.locator(".stMain").evaluate("(main) => main.scrollHeight > main.clientHeight + 1")


def figures_through_a_drag(page, place):
    """The open charts before, in the middle of and after a drag of the first slider."""
    seen = [page.locator(CHARTS).evaluate_all(_FIGURES)]
    page.mouse.move(*spot(page.locator(SLIDERS).first, place))
    for act in (page.mouse.down, page.mouse.up):
        act()
        settle(page)
        seen.append(page.locator(CHARTS).evaluate_all(_FIGURES))
    return seen


@pytest.mark.parametrize("link", LINKS)
def test_every_view_is_on_screen_with_the_sliders_and_follows_a_drag(page, server, link):
    visit(page, f"{server}/{link}")
    keys = page.get_by_role("tab").evaluate_all("(tabs) => tabs.map((tab) => tab.value)")
    faults = []
    for k, key in enumerate(key for key in keys if key not in {*TOOLS, "classify"}):
        page.locator(f"[role=tab][value={key}]").click()
        settle(page)
        lost = cut_off(page, CHARTS) + cut_off(page, SLIDERS, 3)
        lost += cut_off(page, ".st-key-rl-picture .rl-chart") + ["scrolls"] * scrolls(page)
        before, during, after = figures_through_a_drag(page, (0.35, 0.55)[k % 2])
        if during == before != after:
            lost.append("waits for the release")
        faults += [f"{key}: {each}" for each in lost]
    assert not faults


@EVERY_METHOD
def test_every_lesson_is_on_screen_in_present_and_by_its_picture_on_a_phone(page, server, method):
    visit(page, f"{server}/{method.stem}?lesson=1")
    page.get_by_role("button", name="Present").click()
    faults = []
    for lesson in method.lessons:
        page.get_by_role("button", name="Just show me").click()
        page.get_by_role("button", name="Set it up again").wait_for()
        settle(page)
        lost = cut_off(page, CHARTS) + cut_off(page, SLIDERS, 3) + ["scrolls"] * scrolls(page)
        for key in re.findall(r"\{([\w.]+)\}", lesson.explanation):
            lost += cut_off(page, f"[data-result='{key}']", 1)
        page.set_viewport_size(PHONE)
        settle(page)
        page.locator(".st-key-rl-banner .rl-verdict").evaluate(
            "(text) => text.scrollIntoView(false)"
        )
        lost += [f"phone: {each}" for each in cut_off(page, CHARTS, 1)]
        lost += [f"phone: {each}" for each in cut_off(page, ".st-key-rl-banner .rl-verdict")]
        page.set_viewport_size(LAPTOP)
        faults += [f"{lesson.key}: {each}" for each in lost]
        if lesson is not method.lessons[-1]:
            page.get_by_role("button", name="Next lesson").click()
    assert not faults


@pytest.mark.parametrize("page", [{"viewport": PHONE}], indirect=True)
def test_on_a_phone_the_picture_stays_in_sight_while_the_controls_scroll(page, server):
    visit(page, f"{server}/lagrangian_svr?tab=multipliers")
    page.locator(SLIDERS).last.evaluate("(slider) => slider.scrollIntoView(false)")
    assert page.locator(".stMain").evaluate("(main) => main.scrollTop") > 100
    assert not cut_off(page, CHARTS, 1)


@pytest.mark.parametrize("page", [{"viewport": {"width": 1920, "height": 1080}}], indirect=True)
def test_a_wide_screen_shows_two_views_and_the_link_holds_both(page, server):
    visit(page, f"{server}/total_least_squares?tab=repeats")
    page.get_by_role("combobox", name="Beside it").select_option("residuals")
    page.wait_for_url("**beside=residuals&tab=repeats")
    visit(page, page.url)
    left, right = (page.locator(f".st-key-rl-{part}").bounding_box() for part in ("view", "beside"))
    assert left["x"] + left["width"] <= right["x"] and left["y"] == right["y"]
    assert not cut_off(page, ".rl-chart") and not scrolls(page)


@pytest.mark.parametrize(
    "page", [{"viewport": PHONE, "has_touch": True, "is_mobile": True}], indirect=True
)
def test_on_a_phone_a_swipe_over_a_slider_only_scrolls_and_a_tab_starts_at_its_top(page, server):
    visit(page, f"{server}/private_regression")
    slider(page, "ε, privacy").evaluate("(track) => track.scrollIntoView(false)")
    x, y = spot(slider(page, "ε, privacy"), 0.9)
    was = page.locator(".stMain").evaluate("(main) => main.scrollTop")
    with swipe(page, (x, y), (x, y - 250)):
        pass
    assert page.locator(".stMain").evaluate("(main) => main.scrollTop") > was + 100
    assert page.url.endswith("private_regression")
    page.locator("[role=tab][value=maths]").click()
    settle(page)
    assert page.locator(".st-key-rl-view .stMarkdown").first.bounding_box()["y"] > 90
