import numpy as np

from scripts.browser import MAIN_CHART, settle, visit
from tests.browser.test_screen import CHARTS, cut_off, scrolls
from tests.browser.test_total_least_squares import PAGE, upload


def test_a_point_is_named_each_view_fits_and_the_report_has_the_difference_plot(page, server):
    x = np.linspace(5, 50, 30)
    y = x + np.sin(7 * x) + 9 * (np.arange(30) == 6)
    visit(page, f"{server}/{PAGE}")
    upload(page, "\n".join(["sample,old,new", *(f"<b>{k},{x[k]},{y[k]}" for k in range(30))]))
    page.locator(f"{MAIN_CHART} .scatterlayer .point").nth(6).hover(force=True)
    assert page.locator(f"{MAIN_CHART} .rl-ring").get_attribute("data-name") == "row 7 (<b>6)"
    assert len({tab.bounding_box()["y"] for tab in page.get_by_role("tab").all()}) == 1
    for key in ("residuals", "read_back", "instruments"):
        page.locator(f"[role=tab][value={key}]").click()
        settle(page)
        assert not cut_off(page, CHARTS) + cut_off(page, ".st-key-rl-view .rl-numbers", 1)
        assert not scrolls(page)
    page.locator("[role=tab][value=downloads]").click()
    settle(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="HTML report").click()
    assert "<h2>Differences (Bland-Altman)</h2><img" in saved.value.path().read_text("utf-8")
