import pandas as pd
import pytest

from scripts.browser import draws, settle, slider, spot, trace, visit, wait_for_redraw


def test_a_deep_link_a_drag_and_downloads(page, server):
    visit(page, f"{server}/traffic_boosting?data=sunspots&window=3&tab=downloads")
    assert trace(page, "Autoregression (3)")["x"][0] == 1854
    before, drawn = trace(page, "Boosted nets")["y"], draws(page)

    page.mouse.move(*spot(slider(page, "q, horizon")))
    page.mouse.down()
    wait_for_redraw(page, drawn)
    assert trace(page, "Boosted nets")["y"] != before
    page.mouse.up()
    settle(page)
    assert "horizon=" in page.url

    tables = {}
    for name in ("Test forecasts", "Rounds"):
        with page.expect_download() as saved:
            page.get_by_role("button", name=name).last.click()
        tables[name] = pd.read_csv(saved.value.path())
    forecasts, shown = tables["Test forecasts"], trace(page, "Boosted nets")["y"]
    assert forecasts["Boosted nets"][: len(shown)].tolist() == pytest.approx(shown)
    error = ((forecasts["Boosted nets"] - forecasts["sunspot number"]) ** 2).mean()
    assert tables["Rounds"]["test MSE"].dropna().iloc[-1] == pytest.approx(error)
