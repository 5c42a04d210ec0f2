"""Explain and predict, on the methods' pages and on Compare."""

import contextlib
import io
import re

import joblib
import numpy as np
import pandas as pd
import pytest

from regcore import InputError, read_table
from regcore.compare.scoring import score_step

SIDE = "=<b>side"
NEW = f"flat,area,noise,{SIDE}\nN1,50,0,west\nN2,900,0,west\nN3,50,0,east\n"


def flats(n=90):
    rng = np.random.default_rng(1)
    area, side = rng.uniform(30, 120, n).round(1), rng.choice(["<i>north", "south", "west"], n)
    rent = 9 * area + 300 * (side == "west") + rng.normal(0, 20, n)
    rent[16] += 400
    names = [f"<u>F{k + 1}" for k in range(n)]
    columns = {"flat": names, "area": area, "noise": rng.normal(size=n), SIDE: side}
    return pd.DataFrame(columns | {"rent": rent.round()})


def scored(page, *keys):
    job = page.app.session_state["visit"].memory["compare.comparison"]["job"]
    job.results |= {step: score_step(job.shared, step) for step in job.steps if step[0] in keys}
    return page.run()


def run_script(page, folder):
    for name, contents in page.files.items():
        (folder / name).write_bytes(contents)
    (folder / "new.csv").write_text(NEW)
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as output:
        exec(page.download(f"{page.stem}_script.py").decode(), {})
    return output.getvalue()


@pytest.mark.parametrize("stem", ["ridge_lasso", "lagrangian_svr", "compare"])
def test_the_page_and_its_script_give_one_answer(visit, stem, tmp_path):
    page = visit(stem, kernel="linear").upload(flats().to_csv(index=False))
    if stem == "compare":
        scored(page, "mean", "ridge")
    assert "importances" not in page.charts
    assert f"rely on “area”, “{SIDE}”. The others" in page.set(tab="answer").text
    effect = page.set(effect=SIDE).charts["effect"]
    north, south, west = effect["data"][1]["y"]
    assert west - south == pytest.approx(300, rel=0.25) and abs(north - south) < 60
    assert "<b>side" not in page.markup + str(page.charts) and "<i>n" not in str(page.charts)

    worst = [int(n) for n in re.findall(r"row (\d+) \(flat", page.set(answer="rows").text)]
    assert worst[0] == 17 and page.table("held_out.csv")["flat"][0] == "<u>F17"
    assert "row 17 (flat &lt;u&gt;F17)" in page.charts["actual"]["data"][-1]["hovertext"][0]

    new = page.set(answer="new").new_rows(NEW).table("new_predictions.csv")
    assert new["90% low"][0] < 750 < new["90% high"][0] < 900
    assert new["outside training"].tolist() == [False, True, True]
    assert "2 rows of 3 (row 2, 3)" in page.text and "effect" not in page.query
    shown = page.download("new_predictions.csv")

    page.set(answer="script") if stem == "compare" else page.set(tab="downloads")
    printed = run_script(page, tmp_path)
    assert f"Inputs that matter: {['area', SIDE]}" in printed
    assert f"Worst misses: {worst}" in printed
    assert (tmp_path / "new_predictions.csv").read_bytes() == shown
    saved = joblib.load(tmp_path / f"{stem}_model.joblib")
    again = saved.predict_table(read_table(tmp_path / "new.csv").frame)
    np.testing.assert_allclose(again["90% high"], new["90% high"])


def test_only_a_table_has_the_tab(visit):
    page = visit("ridge_lasso")
    assert "answer" not in dict(page.tabs["tabs"])
    assert "The predictions rely on" in page.set(data="penguins").set(tab="answer").text


def test_boosted_trees_win_on_tiers_and_can_be_used(visit):
    weight = np.random.default_rng(0).uniform(0, 30, 120).round(1)
    price = np.select([weight < 10, weight < 20], [5, 40], 12) + np.sin(weight)
    page = visit("compare").upload(pd.DataFrame({"kg": weight, "y": price}).to_csv(index=False))
    scored(page, "ridge", "boosted_trees").set(tab="answer", answer="new").new_rows("kg\n5\n15\n")
    assert "Boosted trees is refitted to all 120 rows" in page.text
    np.testing.assert_allclose(page.table("new_predictions.csv")["predicted y"], [5, 40], atol=3)
    assert "Ridge is refitted" in page.set(method="ridge").text


def test_classes_get_probabilities(visit):
    frame = flats().assign(rent=lambda t: np.where(t["rent"] > 750, "<b>dear", "cheap"))
    page = scored(visit("compare").upload(frame.to_csv(index=False)), "logistic")
    assert "rely on “area”" in page.set(tab="answer").text
    assert {"actual", "calibration"} <= page.set(answer="rows").charts.keys()
    assert "<b>dear" not in page.markup + str(page.charts)
    new = page.set(answer="new").new_rows(NEW).table("new_predictions.csv")
    assert new["predicted rent"].tolist()[1:] == ["<b>dear", "cheap"]
    np.testing.assert_allclose(new.filter(like="probability of").sum(axis=1), 1)


def test_compare_ranks_many_classes_by_the_balanced_error_if_one_is_rare(visit):
    kind = np.repeat(["cat", "dog", "fox"], [60, 50, 10])
    size = np.repeat([0, 9, 18], [60, 50, 10]) + np.sin(np.arange(120))
    page = visit("compare").upload(pd.DataFrame({"size": size, "kind": kind}).to_csv(index=False))
    scored(page, "majority", "logistic")
    errors = page.table("comparison.csv").groupby("method")["balanced error (%)"].mean()
    assert errors.tolist() == pytest.approx([0, 200 / 3])
    assert "Always answering “cat” scores 50.0% and 33.3%" in page.text
    assert np.diag(page.charts["confusion-best"]["data"][0]["text"]).tolist() == ["60", "50", "10"]
    new = page.set(tab="answer", answer="new").new_rows("size\n18\n").table("new_predictions.csv")
    assert new["predicted kind"][0] == "fox" and new["probability of fox"][0] > 0.8


def test_a_series_winner_gives_the_next_value(visit):
    wave = 10 * np.sin(np.arange(121) / 3)
    page = visit("compare").upload("level\n" + "\n".join(map(str, wave[:-1])))
    scored(page, "autoregression").set(tab="answer", answer="new")
    (step,) = page.app.dataframe[0].value.to_dict("records")
    assert step["row"] == "121" and step["predicted level"] == pytest.approx(wave[-1], abs=1e-3)


def test_new_rows_of_other_columns_cost_a_script_nothing_else(visit, tmp_path, capsys):
    page = visit("ridge_lasso").upload(flats().to_csv(index=False)).set(tab="downloads")
    for name, contents in page.files.items():
        (tmp_path / name).write_bytes(contents)
    (tmp_path / "new_rows.csv").write_text("a,b\n1,2\n")
    with contextlib.chdir(tmp_path), pytest.raises(InputError, match="no column called"):
        exec(page.download("ridge_lasso_script.py"), {})
    assert "Held-out error | " in capsys.readouterr().out
    assert (tmp_path / "ridge_lasso_model.joblib").exists()
