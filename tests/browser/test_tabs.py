"""The open tab computes only while it is in sight."""

import pytest

from scripts.browser import MAIN_CHART, scroll, settle, slider, visit

PAGE = "total_least_squares"
IN_TAB = ".st-key-rl-tabs .rl-plot"


def n_points(page, plot):
    return page.locator(plot).first.locator(".point").count()


def test_a_tab_waits_until_it_is_seen_and_is_never_out_of_date(page, server):
    visit(page, f"{server}/{PAGE}?n=12")
    assert not page.locator(IN_TAB).count()
    scroll(page, 400)
    twelve = n_points(page, IN_TAB)
    assert twelve >= 12

    scroll(page, 0)
    box = page.get_by_role("textbox", name="Points")
    box.fill("24")
    box.press("Enter")
    settle(page)
    assert n_points(page, MAIN_CHART) == 24 and not page.locator(IN_TAB).count()
    scroll(page, 400)
    assert n_points(page, IN_TAB) == 2 * twelve
    assert page.url.endswith("?n=24")


@pytest.mark.parametrize("page", [{"viewport": {"width": 1366, "height": 1600}}], indirect=True)
def test_a_tab_on_the_first_screen_needs_no_scrolling_and_stays_in_place(page, server):
    visit(page, f"{server}/{PAGE}")
    first = page.locator(IN_TAB).first.element_handle()
    slider(page, "True slope").press("End")
    page.wait_for_url("**slope=3")
    settle(page)
    assert first.evaluate("(plot) => plot.isConnected")


def test_a_file_in_a_tab_outlasts_a_time_out_of_sight(page, server):
    visit(page, f"{server}/{PAGE}?tab=downloads")
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"x\n1\n2\n3"}
    page.locator(".st-key-rl-tabs input[type=file]").set_input_files(file)
    predictions = page.get_by_role("button", name="Predictions for 3 rows")
    predictions.wait_for()
    scroll(page, 0)
    slider(page, "True slope").press("End")
    predictions.wait_for(state="detached")
    scroll(page, 400)
    assert predictions.is_visible()


def test_the_keyboard_reaches_a_tab_that_was_out_of_sight(page, server):
    visit(page, f"{server}/{PAGE}")
    page.get_by_role("tab", name="Residuals").press("Tab")
    settle(page)
    page.keyboard.press("Tab")
    assert page.get_by_role("tabpanel").get_by_role("button").and_(page.locator(":focus")).count()


def test_a_tab_still_arrives_if_streamlit_stops_telling_its_state(page, server):
    page.add_init_script(
        """const set = Element.prototype.setAttribute;
        Element.prototype.setAttribute = function (name, value) {
          if (!/^data-test-(script|connection)-state$/.test(name)) set.call(this, name, value);
        };"""
    )
    page.goto(f"{server}/total_least_squares")
    page.locator(".rl-waiting-tab").scroll_into_view_if_needed()
    page.locator("[data-result='sigma0.paper']").wait_for()
    assert not page.locator("[data-test-script-state]").count()
