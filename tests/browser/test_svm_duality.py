import numpy as np

from scripts.browser import draws, settle, slider, spot, trace, visit, wait_for_redraw


def gap(page):
    lines = [trace(page, name) for name in ("SVM classifier", "Regression")]
    return np.abs(np.subtract(*(line["x"][:2] for line in lines))).max()


def test_dragging_epsilon_past_the_threshold_locks_the_boundaries_before_release(page, server):
    visit(page, f"{server}/svm_duality?data=loops&eps1=0.2")
    assert gap(page) > 0.05

    track, before = slider(page, "ε, tube"), draws(page)
    page.mouse.move(*spot(track, 0.2))
    page.mouse.down()
    page.mouse.move(*spot(track, 0.8), steps=4)
    wait_for_redraw(page, before)
    page.get_by_text("The two fits agree").wait_for()
    settle(page)
    assert gap(page) < 1e-4
    page.mouse.up()
    settle(page)

    page.get_by_role("combobox", name="Claim to test").click()
    page.get_by_role("option", name="A regression is a classifier").click()
    page.get_by_role("radio", name="Free").click()
    page.get_by_text("solves another SVR").wait_for()
