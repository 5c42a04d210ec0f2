"""Connections that drop, servers that restart, and visitors who leave."""

import time

from scripts.browser import APP, serve, settle, slider, trace, visit

PAGE = "total_least_squares"
CONNECTED = "[data-test-connection-state=CONNECTED]"


def bring_a_file(page, address):
    visit(page, f"{address}/{PAGE}?data=upload&tab=maths")
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,2\n2,4\n3,6\n4,8"}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Using data.csv").wait_for()
    page.locator(".katex").first.wait_for()  # or its script may be asked of a server that has gone
    settle(page)


def test_a_dropped_connection_loses_nothing(page, server):
    page.add_init_script(
        """window.sockets = [];
        window.WebSocket = class extends WebSocket {
          constructor(...given) { super(...given); sockets.push(this); }
        };"""
    )
    bring_a_file(page, server)
    page.evaluate("sockets.at(-1).close()")
    page.wait_for_function("sockets.length > 1")
    page.locator(CONNECTED).wait_for()
    slider(page, "Assumed").press("End")
    settle(page)
    assert trace(page, "total")["name"] == "Deming"
    assert page.get_by_text("Using data.csv").is_visible()


def test_after_a_restart_the_page_asks_for_the_file_again(page):
    with serve() as address:
        bring_a_file(page, address)
    with serve(port=int(address.rsplit(":", 1)[1])):
        page.get_by_text("Choose a file to begin").wait_for()
        assert page.url.endswith("?data=upload&tab=maths")
        file = {"name": "again.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,2\n2,4\n3,7"}
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_text("What is ours.").wait_for()


def test_a_visit_and_its_upload_are_released_once_the_visitor_has_gone(page):
    with serve((*APP, "--server.disconnectedSessionTTL=2")) as address:
        bring_a_file(page, address)
        with page.expect_request("**/reglab/frame") as sent:
            slider(page, "Assumed").press("End")
        settle(page)

        # The route knows a visit until it has let go of its files.
        def status():
            return page.request.post(sent.value.url, data=sent.value.post_data).status

        assert status() == 200
        page.goto("about:blank")
        give_up = time.monotonic() + 60
        while status() != 404 and time.monotonic() < give_up:
            time.sleep(0.5)
        assert status() == 404


def test_a_reload_keeps_the_file_and_its_settings_for_that_tab_alone(page, server):
    bring_a_file(page, server)
    page.get_by_role("combobox", name="Target").click()
    page.get_by_role("option", name="x", exact=True).click()
    settle(page)
    numbers = page.locator(".st-key-rl-numbers").inner_text()
    for _ in range(2):
        page.reload()
        page.get_by_text("Using data.csv").wait_for()
        settle(page)
        assert page.locator(".st-key-rl-numbers").inner_text() == numbers

    other = page.context.new_page()
    visit(other, page.url)
    assert other.get_by_text("Choose a file to begin").is_visible()

    visit(page, f"{server}/{PAGE}")
    assert page.url.endswith(PAGE) and not page.get_by_text("Using data.csv").count()
