"""A lesson, Pin, Present and the report, as a lecturer would use them."""

from scripts.browser import MAIN_CHART, settle, slider, trace, visit

PAGE = "total_least_squares"
GHOSTS = "plot => plot.data.filter((trace) => trace.meta === 'pinned').map((trace) => trace.y)"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")
    settle(page)


def test_a_lesson_pin_and_present_by_keyboard(page, server):
    visit(page, f"{server}/{PAGE}")
    press(page, "Lessons")
    press(page, "It stays near 1")
    assert page.get_by_text("You guessed “It stays near 1”").is_visible()
    press(page, "Close")

    before = trace(page, "total")["y"]
    press(page, "Pin")
    slider(page, "True slope").press("Home")
    page.wait_for_url("**slope=-3**")
    settle(page)
    assert before in page.locator(f"{MAIN_CHART} .rl-plot").evaluate(GHOSTS)
    assert before != trace(page, "total")["y"]

    usual = page.locator(MAIN_CHART).bounding_box()
    press(page, "Present")
    assert page.locator(MAIN_CHART).bounding_box()["height"] > usual["height"]
    assert page.get_by_role("tab", name="Residuals").is_visible()
    assert page.locator("[data-result='slope.total']").is_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Copy link").wait_for()


def test_the_report_stands_alone_with_its_picture_and_numbers(page, server, tmp_path):
    visit(page, f"{server}/{PAGE}?data=penguins&tab=downloads")
    slope = page.locator("[data-result='slope.total'] dd").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML report").click()
    download.value.save_as(tmp_path / "report.html")
    page.goto("about:blank")
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    page.set_content((tmp_path / "report.html").read_text("utf-8"))
    assert page.locator("img").first.evaluate("image => image.naturalWidth") > 300
    assert slope in page.inner_text("body") and not page.locator("script").count()
    assert all(url.startswith("data:") for url in asked)
