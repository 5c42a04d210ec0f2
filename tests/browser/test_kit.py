from xml.etree import ElementTree

from PIL import Image

from scripts.browser import MAIN_CHART, STREAMLIT, serve, settle, slider, spot, trace, visit

PAGE = "total_least_squares"


def drag_slope_to_the_end(page):
    page.mouse.move(*spot(slider(page, "True slope")))
    page.mouse.down()
    page.mouse.move(*spot(slider(page, "True slope"), 1), steps=3)
    settle(page)


def true_slope(page):
    line = trace(page, "truth")
    return round((line["y"][1] - line["y"][0]) / (line["x"][1] - line["x"][0]), 6)


def test_numbers_follow_a_drag_and_the_link_waits_for_its_end(page, server):
    visit(page, f"{server}/{PAGE}")
    drag_slope_to_the_end(page)
    assert page.locator("[data-result='slope.truth'] dd").inner_text() == "3"
    assert "slope" not in page.url
    page.mouse.up()
    page.wait_for_url("**slope=3")
    settle(page)
    assert not page.locator(".rl-outdated").count()


def test_a_drag_still_works_where_frames_are_blocked(page, server):
    page.route("**/reglab/frame", lambda route: route.abort())
    visit(page, f"{server}/{PAGE}")
    drag_slope_to_the_end(page)
    assert true_slope(page) == 3


def test_the_scene_returns_after_a_restart_under_a_base_path(page):
    command = (*STREAMLIT, "app.py", "--server.baseUrlPath=class/lab")
    with serve(command) as address:
        visit(page, f"{address}/class/lab/{PAGE}")
        slider(page, "True slope").press("End")
        page.wait_for_url("**slope=3")
    with serve(command, port=int(address.rsplit(":", 1)[1])):
        page.locator("[data-test-connection-state=CONNECTED]").wait_for()
        settle(page)
        slider(page, "Points").press("Home")
        page.wait_for_url("**n=3&slope=3")
        settle(page)
        assert true_slope(page) == 3


def test_a_chart_is_saved_with_its_legend(page, server):
    visit(page, f"{server}/{PAGE}")
    saved = {}
    for form in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.locator(MAIN_CHART).get_by_role("button", name=f"Save as {form}").click()
        saved[form] = download.value.path()
    assert {"Total least squares", "Least squares", "Truth"} <= set(
        ElementTree.parse(saved["SVG"]).getroot().itertext()
    )
    assert Image.open(saved["PNG"]).width > 1000
