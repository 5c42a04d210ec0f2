import numpy as np
import pandas as pd
import pytest

from scripts.browser import draws, settle, slider, spot, trace, visit, wait_for_redraw


def spread(page):
    return np.nanstd(np.array(trace(page, "Tight noise, 50 draws")["y"][::3], float))


def test_the_budget_stays_in_sight_while_presenting_a_release(page, server):
    page.goto(f"{server}/private_regression?view=release&present=1")
    page.get_by_role("button", name="Stop presenting").wait_for()
    settle(page)
    assert page.get_by_text("Budget spent").is_visible()


def test_the_fan_closes_during_a_drag(page, server):
    visit(page, f"{server}/private_regression?mechanism=tight&epsilon=0.1")
    wide, before = spread(page), draws(page)
    page.mouse.move(*spot(slider(page, "privacy budget"), 0.9))
    page.mouse.down()
    page.mouse.move(*spot(slider(page, "privacy budget"), 0.95), steps=2)
    wait_for_redraw(page, before)
    assert spread(page) < wide / 10
    page.mouse.up()


def fill_in_a_release(page, server, n_rows):
    """Returns the box for ε, which holds 1, and the middle of the button."""
    visit(page, f"{server}/private_regression")
    page.get_by_role("radio", name="Real release").click()
    page.get_by_text("Budget spent").wait_for()
    page.get_by_role("radio", name="Your file").click()
    text = "x,y\n" + "".join(f"{k % 10},{2 * (k % 10)}\n" for k in range(n_rows))
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("This format is right").click()
    settle(page)
    page.get_by_role("combobox", name="Inputs").click()
    page.get_by_role("option", name="x", exact=True).click()
    page.keyboard.press("Escape")
    page.get_by_role("textbox", name="from").first.click()
    for typed in ("0", "10", "dose", "0", "20", "effect", "1"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    button = page.get_by_role("button", name="Release, and spend ε = 1")
    button.hover()
    settle(page)
    assert button.is_enabled()
    return page.get_by_role("textbox", name="ε to spend"), spot(button, 0.2)


def spent(page):
    settle(page)
    return page.locator(".rl-numbers dd").first.inner_text()


def test_only_the_epsilon_on_the_button_is_spent(page, server):
    box, button = fill_in_a_release(page, server, 50_000)
    for typed in ("50", "0,5"):
        box.select_text()
        page.keyboard.type(typed)
        page.mouse.click(*button)
        assert spent(page) in ("ε = 0", "ε = 0.5") and box.input_value() in (typed, "")
    if spent(page) == "ε = 0":  # unless the button had caught up before the click
        page.wait_for_timeout(1000)  # or this would be a double click
        page.get_by_role("button", name="Release, and spend ε = 0.5").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download release 1").click()
    assert spent(page) == "ε = 0.5"
    saved = pd.read_csv(download.value.path()).set_index("column")
    assert saved["coefficient"]["dose"] == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("n_rows", [500, 300_000])
def test_clicks_during_and_after_a_release_spend_once(page, server, n_rows):
    box, button = fill_in_a_release(page, server, n_rows)
    for pause in (0, 30, 60, 100, 300, 500, 900):
        page.wait_for_timeout(pause)
        page.mouse.click(*button)
    page.get_by_role("button", name="Download release 1").wait_for()
    page.mouse.click(*button)
    assert spent(page) == "ε = 1" and box.input_value() == ""
