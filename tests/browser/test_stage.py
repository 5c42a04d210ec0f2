"""What the hand and the keyboard do on a method's one screen."""

import re

import pytest

from scripts.browser import MAIN_CHART, draws, settle, slider, spot, trace, visit

PAGE = "total_least_squares"


def stop(page, work):
    page.get_by_text(work).wait_for()
    page.get_by_role("button", name="Stop", exact=True).click()
    page.get_by_role("progressbar").wait_for(state="detached")
    settle(page)


def test_the_page_works_after_its_training_is_stopped(page, server):
    visit(page, f"{server}/linear_decoder?next_hidden=400&next_size=96&next_steps=3000")
    page.get_by_role("button", name="Train").filter(visible=True).click()
    stop(page, "Learning the filters")
    assert slider(page, "Hidden units").is_enabled()
    page.get_by_role("button", name="Run it again").click()
    stop(page, "Learning the filters")
    page.get_by_role("button", name="Reset").click()
    page.wait_for_url("**/linear_decoder")
    slider(page, "Candidate classes").press("End")
    settle(page)
    assert trace(page, "Candidate cut")["x"] == [9.5, 9.5]


def test_the_page_works_after_a_search_is_stopped(page, server):
    visit(page, f"{server}/lagrangian_svr?n=1000&tab=tune")
    link = page.url
    page.get_by_role("button", name="Find good settings").click()
    stop(page, "Trying settings")
    assert page.url == link
    before = draws(page)
    slider(page, "C, cost: Lagrangian").press("Home")
    page.wait_for_url("**c=0.01**")
    settle(page)
    assert draws(page) > before
    assert page.get_by_role("button", name="Find good settings").is_enabled()


@pytest.mark.parametrize(
    ("stem", "label", "key"),
    [("ridge_lasso", "λ, penalty", "lambda"), ("private_regression", "privacy budget", "epsilon")],
)
def test_the_handle_on_a_curve_moves_its_slider(page, server, stem, label, key):
    def value():
        return float(slider(page, label).get_attribute("aria-valuenow"))

    visit(page, f"{server}/{stem}")
    handle, before = page.locator(".st-key-rl-paired .rl-handle"), value()
    x, y = spot(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 90, y, steps=3)
    settle(page)
    assert value() > before and key not in page.url
    assert spot(handle)[0] == pytest.approx(x + 90, abs=10)
    page.mouse.up()
    page.wait_for_url(f"**?{key}={value():g}")


def test_the_formulas_follow_a_drag(page, server):
    visit(page, f"{server}/{PAGE}?tab=maths")
    formulas = page.locator(".st-key-rl-view .katex-display .katex-html").filter(visible=True)
    formulas.first.wait_for()
    seen = [formulas.all_text_contents()]
    for place in (0.9, 0.2):
        page.mouse.move(*spot(slider(page, "True slope")))
        page.mouse.down()
        page.mouse.move(*spot(slider(page, "True slope"), place), steps=3)
        settle(page)
        during = formulas.all_text_contents()
        assert during not in seen and len(during) == len(seen[0])
        page.mouse.up()
        settle(page)
        assert formulas.all_text_contents() == during
        seen.append(during)


def test_the_tabs_by_keyboard(page, server):
    visit(page, f"{server}/{PAGE}")
    page.get_by_role("tab", selected=True).focus()
    for keys, name in (
        (["ArrowRight", "Enter"], "Residuals"),
        (["End", "ArrowLeft", "Space"], "Mathematics"),
        (["Home", "ArrowLeft", "ArrowRight", "Enter"], "Fit"),
    ):
        for key in keys:
            page.keyboard.press(key)
        settle(page)
        assert page.locator("[role=tab][aria-selected=true]:focus").inner_text() == name
        assert page.get_by_role("tabpanel").get_attribute("aria-label") == name
    for key in ("ArrowRight", "Shift+Tab"):
        page.keyboard.press(key)
    assert not page.locator("[role=tab]:focus").count()


def test_escape_closes_a_list_before_it_ends_present(page, server):
    page.goto(f"{server}/private_regression?present=1")
    page.get_by_role("button", name="Stop presenting").wait_for()
    settle(page)
    page.get_by_role("combobox").first.click()
    page.get_by_role("listbox").wait_for()
    page.keyboard.press("Escape")
    settle(page)
    assert "present=1" in page.url and not page.get_by_role("listbox").count()
    page.keyboard.press("Escape")
    page.wait_for_url("**/private_regression")


def test_an_answered_lesson_keeps_its_ghost_when_reloaded(page, server):
    visit(page, f"{server}/{PAGE}?lesson=wrong_ratio")
    asked = trace(page, "total")["y"]
    page.get_by_role("button", name="Just show me").click()
    page.wait_for_url(re.compile("guess="))
    settle(page)
    ghost = trace(page, "pinned")
    page.reload()
    page.locator(f"{MAIN_CHART}[data-draws]").wait_for()
    settle(page)
    assert trace(page, "pinned") == ghost and trace(page, "total")["y"] != asked


_GEOMETRY = """(plot) => [...plot.querySelectorAll(".scatterlayer .trace")].map((trace) => {
  const { x, y, width, height } = trace.getBBox();
  const lines = [...trace.querySelectorAll(".js-line")];
  const length = lines.reduce((sum, line) => sum + line.getTotalLength(), 0);
  return [x, y, width, height, length, 10 * trace.querySelectorAll(".point").length];
}).flat()"""


@pytest.mark.parametrize(
    ("stem", "label"), [("lagrangian_svr", "ε, tube"), ("private_regression", "ε, privacy")]
)
def test_a_drag_puts_curves_and_dots_where_plotly_would(page, server, stem, label):
    visit(page, f"{server}/{stem}")
    plot, track = page.locator(f"{MAIN_CHART} .rl-plot"), slider(page, label)
    before = plot.evaluate(_GEOMETRY)
    page.mouse.move(*spot(track, 0.9))
    page.mouse.down()
    settle(page)
    page.mouse.move(*spot(track, 0.6))
    settle(page)
    during = plot.evaluate(_GEOMETRY)
    unseen = "(plot) => plot.data.some(({ y }, k) => y !== plot._fullData[k].y)"
    assert plot.evaluate(unseen), "Plotly itself drew the drag"
    page.mouse.up()
    settle(page)
    assert during == pytest.approx(plot.evaluate(_GEOMETRY), abs=1, rel=0.01)
    assert during != pytest.approx(before, abs=1, rel=0.01)
