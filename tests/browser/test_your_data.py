from playwright.sync_api import expect

from scripts.browser import arrive, settle


def test_a_doubt_is_answered_and_a_ticked_row_survives_escape(page, server):
    arrive(page, f"{server}/total_least_squares?data=upload")
    rows = b"x,y\n1,50\n2,4\n3,-999\n4,8\n5,10\n6,12\n7,14"
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": rows}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("link", name="Correct it in Your data").click()
    page.get_by_role("button", name="-999 is a gap").click()
    page.get_by_text("1 gap").wait_for()

    grid, box = page.get_by_test_id("data-grid-canvas"), page.get_by_label("Rows left out").last
    grid.scroll_into_view_if_needed()
    settle(page)
    corner = grid.bounding_box()
    page.mouse.click(corner["x"] + 94, corner["y"] + 52, delay=100)
    expect(box).to_have_value("1")
    page.keyboard.press("Escape")
    settle(page)
    expect(box).to_have_value("1")

    page.get_by_role("link", name="Back to Total least squares").click()
    expect(page.locator("[data-result='slope.total'] dd")).to_contain_text("2")
    page.get_by_text("with 1 of its 7 rows left out").wait_for()
