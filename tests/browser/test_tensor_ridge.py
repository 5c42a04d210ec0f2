import io

import numpy as np
from PIL import Image

from scripts.browser import MAIN_CHART, draws, settle, slider, spot, visit, wait_for_redraw


def test_columns_die_during_a_drag_from_a_deep_link(page, server):
    visit(page, f"{server}/tensor_ridge?beta=3&tab=lessons")
    chart = page.locator(MAIN_CHART)
    assert "5 of 6 survive" in chart.text_content()

    before = draws(page)
    page.mouse.move(*spot(slider(page, "β"), 0.99))
    page.mouse.down()
    wait_for_redraw(page, before)
    chart.get_by_text("0 of 6 survive").wait_for()
    page.mouse.up()
    settle(page)
    assert "beta=3&" not in page.url and page.get_by_text("deletes every term").is_visible()


def test_a_drag_paints_the_weights_as_plotly_would(page, server):
    def picture():
        settle(page)
        shot = Image.open(io.BytesIO(page.locator(f"{MAIN_CHART} .rl-frame").screenshot()))
        return np.asarray(shot.convert("RGB").reduce(6), float)  # cells' edges may differ a pixel

    visit(page, f"{server}/tensor_ridge?beta=3")
    before = picture()
    page.mouse.move(*spot(slider(page, "β"), 0.6))
    page.mouse.down()
    settle(page)
    page.mouse.move(*spot(slider(page, "β"), 0.85))
    during, words = picture(), page.locator(MAIN_CHART).text_content()
    unseen = "(plot) => plot.data[2].z !== plot._fullData[2].z"
    assert page.locator(f"{MAIN_CHART} .rl-plot").evaluate(unseen), "Plotly itself drew the drag"
    page.mouse.up()
    after = picture()
    assert words == page.locator(MAIN_CHART).text_content()
    assert np.abs(during - after).mean() < 0.15 * np.abs(before - after).mean()
