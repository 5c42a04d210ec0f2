"""A messy mixed table, from its upload to predictions with intervals, saved and opened again."""

import numpy as np
import pandas as pd

from scripts.browser import serve, settle, visit

HEADER = "Objekt;Fläche (m²);Lage;Miete (€)"
CHART = "[class*='st-key-rl-chart-'][class*='-actual'] .rl-plot"


def write_flats(path):
    rng = np.random.default_rng(0)
    area, place = rng.uniform(30, 120, 80).round(1), rng.choice(["Nord", "Süd", "<b>Mitte"], 80)
    rent = (9 * area + 400 * (place == "Süd") + rng.normal(0, 20, 80)).round(2)
    rent[11] += 900
    cells = [[f"W-{k + 1:03}", area[k], place[k], rent[k]] for k in range(80)]
    cells[3][1], cells[20][2], cells[30][3] = "n/a", "", ""
    rows = [";".join(map(str, row)).replace(".", ",") for row in cells]
    path.write_text("\r\n".join(["Mietspiegel, Stand März", "", HEADER, *rows]), "cp1252")


def test_a_messy_table_gets_predictions_with_intervals_and_reopens_after_a_restart(page, tmp_path):
    with serve() as address:
        found = predict(page, address, tmp_path)
        numbers = page.locator(".st-key-rl-numbers").inner_text()
        with page.expect_download() as arriving:
            page.get_by_role("button", name="Save work").click()
        arriving.value.save_as(saved := tmp_path / arriving.value.suggested_filename)
        page.goto("about:blank")
    with serve(port=int(address.rsplit(":", 1)[1])):
        visit(page, f"{address}/ridge_lasso?data=upload")
        page.locator("input[type=file]").set_input_files(saved)
        page.get_by_text("Opened Mieten.reglab.zip, with Mieten.csv, neu.csv").wait_for()
        assert predictions(page).equals(found)
        settle(page)
        assert page.locator(".st-key-rl-numbers").inner_text() == numbers


def predictions(page):
    page.get_by_text("Outside the training rows: 2 rows of 3").wait_for()
    settle(page)
    with page.expect_download() as arriving:
        page.get_by_role("button", name="Predictions for 3 rows").click()
    return pd.read_csv(arriving.value.path()).set_index("Objekt")


def predict(page, server, tmp_path):
    write_flats(flats := tmp_path / "Mieten.csv")
    new = tmp_path / "neu.csv"
    new.write_text("Objekt;Lage;Fläche (m²)\nN-1;Süd;70,5\nN-2;Nord;480,5\nN-3;West;70,5", "utf-8")
    visit(page, f"{server}/ridge_lasso?data=upload&lambda=0.001")
    page.locator("input[type=file]").set_input_files(flats)
    page.get_by_role("tab", name="Explain and predict").click()
    page.get_by_text("The predictions rely on “Fläche (m²)”, “Lage”.").wait_for()

    page.get_by_role("radio", name="Held-out rows").click()
    worst = page.locator(f"{CHART} .point").first
    worst.wait_for()
    settle(page)
    worst.hover(force=True)
    page.locator(f"{CHART} .hovertext", has_text="row 12 (Objekt W-012)").wait_for()

    page.get_by_role("radio", name="New rows").click()
    page.locator(".st-key-rl-view input[type=file]").set_input_files(new)
    found = predictions(page)
    low, high = found.loc["N-1", ["90% low", "90% high"]]
    assert low < 9 * 70.5 + 400 < high < low + 300
    assert found["note"]["N-2"].startswith("Fläche (m²) is above its training range")
    assert found["note"]["N-3"] == "Lage is new"
    return found
