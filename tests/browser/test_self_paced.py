from scripts.browser import draws, settle, slider, spot, trace, visit, wait_for_redraw


def test_a_deep_link_opens_and_a_drag_admits_rows_before_release(page, server):
    visit(page, f"{server}/self_paced?share=60&tab=rows")
    assert len(trace(page, "Kept")["x"]) == 90
    before = draws(page)
    page.mouse.move(*spot(slider(page, "Rows to keep"), 0.2))
    page.mouse.down()
    page.mouse.move(*spot(slider(page, "Rows to keep"), 1), steps=4)
    wait_for_redraw(page, before)
    settle(page)
    assert len(trace(page, "Kept")["x"]) == 150
    page.mouse.up()
    settle(page)
    assert "share=100" in page.url
