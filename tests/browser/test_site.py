"""The front page, and what holds for every page."""

from pages.kit.server.assets import FLAT_PLOTLY, WHOLE_PLOTLY
from pages.kit.server.flat_plotly import flat_part
from pages.methods import METHODS
from scripts.browser import MAIN_CHART, arrive, settle, spot, trace, visit


def test_no_page_asks_another_host_for_anything(page, server):
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    for stem in ("", "your_data", "compare", "claims"):
        arrive(page, f"{server}/{stem}")
    for method in METHODS:
        visit(page, f"{server}/{method.stem}?tab=maths")
        page.locator(".katex").first.wait_for()
        assert not page.locator(".katex-error, .stException").count(), method.stem
    assert any("plotly" in url for url in asked) and any(".woff" in url for url in asked)
    assert not [url for url in asked if not url.startswith((f"{server}/", "blob:", "data:"))]


def test_the_front_page_has_a_live_fit_pictures_and_a_course(page, server):
    arrive(page, server)
    before = trace(page, "Total least squares")["y"]
    x, y = spot(page.locator(f"{MAIN_CHART} .point").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y - 80, steps=3)
    settle(page)
    assert trace(page, "Total least squares")["y"] != before
    page.mouse.up()
    loaded = page.locator(".rl-thumbnail img").evaluate_all("all => all.map(i => i.naturalWidth)")
    assert len(loaded) == 2 * sum(method.from_paper for method in METHODS) and all(loaded)
    page.get_by_role("link", name=". Lagrangian SVR").click()
    page.get_by_role("heading", name="Lesson 1 of").wait_for()
    assert "/lagrangian_svr?" in page.url


def test_a_file_dropped_on_the_front_page_is_previewed_and_home_stays_reachable(page, server):
    arrive(page, server)
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"x;y\n1,5;2\n2,5;4\n3;7"}
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url("**/your_data")
    page.get_by_text("The decimal mark is a comma.").wait_for()
    page.get_by_role("link", name="Regression Lab").click()
    page.get_by_role("heading", name="A course, in order").wait_for()
    settle(page)
    assert page.url.rstrip("/") == server


def test_only_a_chart_in_3d_loads_the_whole_of_plotly(page, server):
    answers = []
    page.on("response", answers.append)
    visit(page, f"{server}/total_least_squares")
    assert not [answer.url for answer in answers if WHOLE_PLOTLY in answer.url]
    for data, drawn in (("a plane", ".gl-container canvas"), ("A line", ".scatterlayer .point")):
        page.get_by_role("combobox").first.click()
        page.get_by_role("option", name=data).click()
        page.locator(f"{MAIN_CHART} {drawn}").first.wait_for()
        settle(page)
        with page.expect_download():
            page.locator(MAIN_CHART).get_by_role("button", name="Save as PNG").click()
    assert sum(WHOLE_PLOTLY in answer.url for answer in answers) == 1
    assert not [answer.url for answer in answers if answer.status >= 400]


def test_charts_draw_with_a_plotly_that_cannot_be_cut(page, server):
    module = flat_part("/* laid out in another way */ window.Plotly = {};")
    page.route(
        f"**/{FLAT_PLOTLY}", lambda to: to.fulfill(body=module, content_type="text/javascript")
    )
    with page.expect_request(f"**/{WHOLE_PLOTLY}"):
        visit(page, f"{server}/total_least_squares")
    assert page.locator(f"{MAIN_CHART} .point").count() > 10
