from scripts.browser import MAIN_CHART, settle, slider, spot, trace, visit


def test_a_placed_universum_pulls_the_boundary_during_a_drag(page, server):
    visit(page, f"{server}/twin_svm?data=clouds&universum=own")
    assert trace(page, "Universum twin")["x"] == trace(page, "Plain twin")["x"]

    page.get_by_role("button", name="Add Universum").click()
    page.mouse.click(*spot(page.locator(f"{MAIN_CHART} .rl-plot"), 0.3, 0.15))
    settle(page)
    assert "points=a2_" in page.url
    baseline, before = (trace(page, name)["x"] for name in ("Plain twin", "Universum twin"))
    assert before != baseline

    page.mouse.move(*spot(slider(page, "Universum weight")))
    page.mouse.down()
    page.mouse.move(*spot(slider(page, "Universum weight"), 0.95), steps=4)
    settle(page)
    assert trace(page, "Universum twin")["x"] != before
    assert trace(page, "Plain twin")["x"] == baseline
    page.mouse.up()
