"""The Downloads and Good settings tabs, which the three support-vector pages share."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

LSVR, DUALITY, TWIN = "lagrangian_svr", "svm_duality", "twin_svm"
i = np.arange(48)
ODD = 'a"b'
MESSY = pd.DataFrame(
    {
        "name": [f"p{k}" for k in i],
        ODD: np.where(i == 7, np.nan, 500_000 + 3000.0 * i),
        "=1+1": np.sin(i) + 0.7 * (i % 3),
        "part": 200 + 40 * np.sin(i) + i + 5 * np.cos(3 * i),
        "kind": np.array(["it's", "<b>", "other"])[i % 3],
    }
)
NUMBERS = {"y": "part", "x": [ODD, "=1+1"]}
CLASSES = {"label": "kind", "class_a": "it's", "class_b": "<b>", "x": [ODD, "=1+1"]}
UPLOADS = [
    pytest.param(LSVR, {}, NUMBERS, id="lagrangian"),
    pytest.param(DUALITY, {"theorem": 1}, CLASSES, id="theorem 1"),
    pytest.param(DUALITY, {"theorem": 3, "mode": "free"}, NUMBERS, id="theorem 3"),
    pytest.param(TWIN, {}, CLASSES, id="twin"),
]


def uploaded(visit, stem, link, columns, frame=MESSY, tab="downloads"):
    page = visit(stem, tab=tab, **link)
    return page.upload(frame.to_csv(index=False, sep=";", decimal=","), "it's.csv").set(columns)


@pytest.mark.parametrize(
    ("stem", "link"),
    [
        (LSVR, {"outlier": 3, "level": 5, "centre": 0, "points": "r3~a0_1_2"}),
        (LSVR, {"data": "penguins", "c": 1000, "points": "a0_200_9000"}),
        (LSVR, {"data": "concrete", "kernel": "linear", "seed": 3}),
        (DUALITY, {"data": "moons", "kernel": "rbf"}),
        (DUALITY, {"data": "breast_cancer"}),
        (DUALITY, {"theorem": 2, "data": "forty", "c": 1000}),
        (DUALITY, {"theorem": 3, "data": "penguins", "mode": "mapped"}),
        (DUALITY, {"theorem": 3, "data": "concrete", "mode": "free", "shift": 0.5}),
        (TWIN, {"data": "moons", "axes": 2, "unit": 1, "tau": 0.3, "points": "r1~a2_1_1"}),
        (TWIN, {"data": "penguins", "universum": "others", "seed": 2}),
        (TWIN, {"data": "penguins", "universum": "cluster", "aside": 2}),
        (TWIN, {"data": "penguins", "universum": "own", "tied": 1, "c": 4}),
        (TWIN, {"data": "breast_cancer", "universum": "noise", "cu": 16}),
    ],
    ids=str,
)
def test_the_script_prints_the_numbers_on_screen(visit, stem, link):
    assert len(visit(stem, tab="downloads", **link).check_script()) >= 2


@pytest.mark.parametrize(("stem", "link", "columns"), UPLOADS)
def test_a_messy_upload_gives_a_script_and_named_rows(visit, stem, link, columns):
    page = uploaded(visit, stem, link, columns)
    uploads = page.app.session_state["visit"].uploads
    uploads["table"] = replace(uploads["table"], left_out=(1, 2, 20))
    assert len(page.run().check_script()) >= 2 and "data.csv" not in page.downloads
    rows = page.table("predictions.csv")
    assert rows["name"].tolist() == [f"p{row - 1}" for row in rows["row"]]
    assert rows["row"].is_monotonic_increasing and not rows["row"].isin([1, 2, 20]).any()
    assert 8 in set(rows["row"])  # its gap is filled for the fit, and stays a gap here
    np.testing.assert_allclose(rows[ODD], MESSY[ODD][rows["row"] - 1])


@pytest.mark.parametrize(
    "labels", [(True, False), ("yes", "no"), (0.5, 2.0), ("2024-01-05", "2024-02-06")], ids=str
)
@pytest.mark.parametrize("stem", [DUALITY, TWIN])
def test_the_script_finds_classes_of_any_type_among_gaps(visit, stem, labels):
    kind = pd.Series(np.array(labels, object)[i % 2]).mask(i == 4)
    frame = MESSY.assign(kind=kind.astype(float) if labels[0] == 0.5 else kind)
    page = uploaded(visit, stem, {}, {"label": "kind", "x": [ODD, "=1+1"]}, frame)
    assert len(page.check_script()) >= 2 and len(page.table("predictions.csv")) == 47


@pytest.mark.parametrize(
    ("stem", "link", "columns", "names"),
    [
        (LSVR, {}, NUMBERS, ["Lagrangian SVR", "Standard SVR"]),
        (DUALITY, {"theorem": 1}, CLASSES, ["Regression", "SVC"]),
        (DUALITY, {"theorem": 2}, NUMBERS, ["One slack", "Two slacks"]),
        (DUALITY, {"theorem": 3, "mode": "free"}, NUMBERS, ["Classifier", "SVR"]),
    ],
    ids=["lagrangian", "theorem 1", "theorem 2", "theorem 3"],
)
def test_multipliers_give_back_the_predictions(visit, stem, link, columns, names):
    page = uploaded(visit, stem, {"kernel": "rbf", **link}, columns)
    inputs, score = [ODD, "'=1+1"], "prediction" if columns is NUMBERS else "score"
    terms, centres, rows = (
        page.table(f"{name}.csv") for name in ("coefficients", "multipliers", "predictions")
    )
    rows = rows.dropna(subset=[ODD])
    page.new_rows(MESSY.loc[rows["row"] - 1, ["=1+1", ODD]].to_csv(index=False))
    assert ("90% low" in page.table("new_predictions.csv")) == (columns is NUMBERS)
    for name in names:
        intercept, *widths = terms[name]
        offsets = (rows[inputs].to_numpy()[:, None] - centres[inputs].to_numpy()) / widths
        rebuilt = intercept + np.exp(-(offsets**2).sum(axis=2)) @ centres[f"{name}: multiplier"]
        np.testing.assert_allclose(rebuilt, rows[f"{name}: {score}"], atol=1e-3)
        if columns is NUMBERS:
            residuals = rows["part (data)"] - rows[f"{name}: prediction"]
            np.testing.assert_allclose(residuals, rows[f"{name}: residual"], atol=1e-9)


@pytest.mark.parametrize(("stem", "link", "columns"), UPLOADS)
def test_good_settings_move_the_sliders_and_never_see_held_out_rows(visit, stem, link, columns):
    link, key = {**link, "kernel": "linear"}, "c1" if link.get("theorem") == 1 else "c"
    rows = uploaded(visit, stem, link, columns).table("predictions.csv")
    spoilt = MESSY.copy()
    spoilt.loc[rows["row"][rows["part"] == "held out"] - 1, ["=1+1", "part"]] += 99
    curves = []
    for frame in (MESSY, spoilt):
        page = uploaded(visit, stem, link, columns, frame, "tune").set({key: 0.123}).click("find")
        curves.append(page.charts[f"validation-{key}"]["data"])
        assert [page.sliders[key]["value"]] == curves[-1][-1]["x"]
    assert curves[0] == curves[1]
