"""A messy file, from upload through Compare and a method's page to the downloaded script."""

import os
import re
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from scripts.browser import ROOT, settle, trace

ODD_NAME = 'Dehnung "ε" <b>[‰]'
NUMBER = r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]?\d+)?"
# Each result's key, the label under which a script prints it, and what it shows
RESULTS = """() => [...document.querySelectorAll("[data-result]")].map((line) => [
    line.dataset.result,
    [...line.closest("section").querySelector("p").childNodes]
        .filter((part) => part.nodeName !== "SMALL").map((part) => part.textContent).join("").trim()
        + " | " + line.querySelector("dt").textContent,
    line.querySelector("dd").textContent,
])"""


def write_messy_file(path):
    """Returns the complete rows."""
    rng = np.random.default_rng(0)
    force = rng.uniform(1, 9, 40).round(2)
    strain = (0.5 + 1.7 * force + rng.normal(0, 0.8, 40)).round(2)
    rows = [
        f"P{k};{x};{y}".replace(".", ",")
        for k, (x, y) in enumerate(zip(force, strain, strict=True))
    ]
    rows[6] = "P6;;3,1"
    header = 'Probe;Kraft (kN);"' + ODD_NAME.replace('"', '""') + '"'
    path.write_text("\r\n".join(["Zugversuch vom 3. März", "", header, *rows]), "utf-8", newline="")
    return np.delete(force, 6)[:, None], np.delete(strain, 6)


def download(page, button, folder):
    with page.expect_download() as arriving:
        page.get_by_role("button", name=button).click()
    path = folder / arriving.value.suggested_filename
    arriving.value.save_as(path)
    return path


def test_a_messy_file_reaches_the_same_numbers_in_a_script(page, server, tmp_path):
    file = tmp_path / "Messung 1.csv"
    X, y = write_messy_file(file)
    page.goto(f"{server}/your_data")
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("Using Messung 1.csv").wait_for()

    page.get_by_role("link", name="Compare").first.click()
    page.get_by_role("button", name="Compare these").click()
    page.get_by_role("button", name="Total least squares").wait_for()
    page.locator("[class*='st-key-compare-stop'] button").first.click()
    page.get_by_role("button", name="Continue").wait_for()
    scores = pd.read_csv(download(page, "Scores as CSV", tmp_path))
    folds = KFold(5, shuffle=True, random_state=0)
    plain = cross_val_score(
        LinearRegression(), X, y, cv=folds, scoring="neg_root_mean_squared_error"
    )
    np.testing.assert_allclose(scores["RMS error"][scores.method == "Least squares"], -plain)
    assert set(scores.target) == {ODD_NAME}

    page.get_by_role("button", name="Total least squares").click()
    page.get_by_role("heading", name="Total least squares").wait_for()
    page.get_by_role("tab", name="Downloads").click()
    script = download(page, "Python script", tmp_path)
    settle(page)
    assert page.url == f"{server}/total_least_squares?data=upload&tab=downloads"
    results = page.evaluate(RESULTS)
    assert trace(page, "total")["name"] == "Deming"

    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    output = subprocess.check_output(
        [sys.executable, script.name], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    keys, written = {label: key for key, label, _ in results}, {k: text for k, _, text in results}
    lines = (line.rsplit(": ", 1) for line in output.splitlines() if " | " in line)
    printed = {keys[label]: values for label, values in lines}
    assert {"slope.total", "intercept.total", "validated.total"} <= set(printed)
    for key, values in printed.items():
        on_screen = re.findall(NUMBER, written[key].replace("−", "-"))
        for ours, shown in zip(re.findall(NUMBER, values), on_screen, strict=True):
            rounded = Decimal(shown.replace(",", ""))
            last_place = 10.0 ** rounded.as_tuple().exponent
            assert float(ours) == pytest.approx(float(rounded), abs=0.501 * last_place), key
    slope = LinearRegression().fit(X, y).coef_[0]
    assert float(printed["slope.ordinary"].split()[0]) == pytest.approx(slope)
    assert float(printed["validated.ordinary"]) == pytest.approx(-plain.mean())
