from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

from regcore import prepare
from regcore.tensors import experiments
from regcore.tensors.datasets import sample

PAGE = "tensor_ridge"
TABS = ["sweeps", "path", "rivals", "tune", "lessons", "maths", "downloads"]

RNG = np.random.default_rng(0)
WEIGHTS = np.outer([1, 2, 0], [0, 1, -1, 3]) * 500.0
X = RNG.normal(7, 0.01, (120, 3, 4))
Y = np.tensordot(X, WEIGHTS) + RNG.normal(0, 0.5, 120)


def quiet(visit, **link):
    return visit(PAGE, **{"tab": "downloads", **link})


def table(samples=X, **more):
    cells = pd.DataFrame(samples.reshape(len(samples), -1)).add_prefix("p")
    return cells.assign(**more).to_csv(index_label="id")


def saved(write, *args, **arrays):
    file = BytesIO()
    write(file, *args, **arrays)
    return file.getvalue()


def drawn(page):
    return np.array(page.charts["weights"]["data"][2]["z"], float)


def every_tab(page):
    for tab in TABS:
        assert page.set(tab=tab).frame()
        assert " nan" not in page.text.lower() and "rl-problem" not in page.markup


@pytest.mark.parametrize(
    "link", [{"data": "cube", "rank": 3}, {"data": "digits", "rank": 2, "shots": 3}]
)
def test_every_tab(visit, link):
    every_tab(quiet(visit, **link))


def test_every_other_data_set(visit):
    page = quiet(visit)
    for data in ("cube", "random", "disc", "shuffled", "fashion", "serology"):
        assert np.nanmax(drawn(page.set(data=data))) > 0
        assert "rl-problem" not in page.markup
        assert len(page.check_script()) >= 3


def test_the_three_weights_share_a_scale_and_deleted_columns_are_empty(visit):
    page = visit(PAGE, tab="path")
    truth, ridge, ours, _, _, factors = page.charts["weights"]["data"][:6]
    assert truth["zmax"] == ridge["zmax"] == ours["zmax"]
    assert np.any(factors["z"], axis=0).tolist() == [True] * 2 + [False] * 4
    ranks = page.trace("tensor", "ranks")["y"]
    assert (ranks[0], ranks[-1]) == (6, 0) and 2 in ranks


@pytest.mark.parametrize("data", ["cross", "digits"])
def test_every_slider_changes_the_picture_from_end_to_end(visit, data):
    page = quiet(visit, data=data)
    for key, slider in page.sliders.items():
        low, high = (page.frame({key: slider["scale"][end]}) for end in ("low", "high"))
        assert low[f"main-{PAGE}-weights"] != high[f"main-{PAGE}-weights"], key
    assert page.set(beta=0).results["rank.tensor"] == 6


def test_pin_adds_a_panel_that_outlasts_a_change_of_shape(visit):
    page = quiet(visit).upload(table(y=Y))
    before = drawn(page)
    panels = page.set(pin=True).set(height=2, width=6, rank=1).charts["weights"]["data"]
    assert_allclose(panels[3]["z"], before, atol=1)
    assert drawn(page).shape == (2, 6) and "<b>Pinned: rank 1</b>" in panels[-1]["text"]
    assert "Pinned" not in str(page.set(y="p0").charts["weights"])


def test_good_settings_move_the_sliders_and_see_only_training_samples(visit, monkeypatch):
    page = quiet(visit).upload(table(y=Y)).set(beta=1000)
    training = set(page.table("predictions.csv").query("part == 'training'")["row"])
    seen, judged = set(), experiments.judged

    def noting(model, split):
        if len(split.y) < len(training):
            seen.update(split.rows, split.test_rows)
        return judged(model, split)

    monkeypatch.setattr(experiments, "judged", noting)
    assert page.results["rank.tensor"] == 0
    page.set(tab="tune").click("find")
    assert seen == training and page.sliders["beta"]["value"] < 1000
    assert page.results["error.tensor"] < 1 and "map" in page.charts
    assert "map" not in page.set(seed=1).charts
    assert "Raise Examples per class" in page.set(data="digits").text


def test_a_rare_class_is_always_trained_on():
    split = sample("digits").split(0, 6)
    y = np.where(np.arange(60) == 7, 10, split.y)
    folds = replace(split, y=y).folds()
    assert all(len(np.unique(fold.y)) == 11 for fold in folds)
    validated = np.concatenate([fold.test_rows for fold in folds])
    assert sorted(validated) == sorted(np.delete(split.rows, 7))


def test_a_messy_table_keeps_its_row_numbers_through_every_download(visit):
    frame = pd.DataFrame(X.reshape(120, -1), columns=[f"=c'{k} \\" for k in range(12)])
    frame.iloc[9, 3] = np.nan
    frame.insert(6, "note", "ok")
    frame.insert(0, "name", [f"s{row}" for row in range(1, 121)])
    page = quiet(visit).upload(frame.assign(**{'y "µm"': Y}).to_csv(index=False, sep=";"))
    uploads = page.app.session_state["visit"].uploads
    uploads["table"] = replace(uploads["table"], left_out=(1, 2))
    assert "median: 1 gap in" in page.run().text and page.check_script()
    known = page.table("predictions.csv")
    assert known["name"].tolist() == [f"s{row}" for row in known["row"]] and len(known) == 118
    assert_allclose(known["RoTRR"] + known["RoTRR: residual"], Y[known["row"] - 1])

    new = page.new_rows(frame.iloc[:, ::-1].to_csv(index=False)).table("new_predictions.csv")
    assert_allclose(new.iloc[known["row"] - 1, 0], known["RoTRR"])
    assert new["name"].equals(frame["name"])


def test_new_samples_of_a_sample_come_in_any_layout(visit):
    page, images = quiet(visit, data="digits"), sample("digits").X[:30]
    known = page.table("predictions.csv")["RoTRR"][:30].tolist()
    for name, data in {
        "stack.npy": saved(np.save, images),
        "last.npz": saved(np.savez, np.moveaxis(images, 0, -1)),
        "flat.mat": saved(savemat, {"fea": images.reshape(30, -1, order="F")}),
        "flat.csv": table(images).encode(),
        "one.npy": saved(np.save, images[0]),
    }.items():
        page.app.file_uploader[0].upload(name, data)
        found = page.run().table("new_predictions.csv")["RoTRR: class"].tolist()
        assert found == known[: 1 if name == "one.npy" else 30], name
    assert "needs 64 number columns" in page.new_rows(table()).text
    page.app.file_uploader[0].upload("wrong.npy", saved(np.save, X))
    assert "Bring samples of 8 × 8" in page.run().text


def test_a_table_gives_weights_in_its_own_units_and_lists_its_gaps(visit):
    page = quiet(visit).upload(table(y=np.where(np.arange(120) == 4, np.nan, Y)))
    page.set({"lambda": 0.01})
    assert_allclose(drawn(page), WEIGHTS, atol=40)
    assert page.results["rank.tensor"] == 1 and "row 5" in page.text
    assert "lambda" not in page.query and page.check_script()
    every_tab(page)


def test_seven_columns_are_not_two_by_three(visit):
    page = quiet(visit).upload(table(X.reshape(120, -1)[:, :7], y=Y))
    assert "vectors" in page.set(tab="rivals").text
    assert "2 × 3 needs 6 values, and each row has 7" in page.set(height=2, width=3).text


def test_two_text_labels_stay_text(visit):
    page = quiet(visit).upload(table(label=np.where(np.median(Y) < Y, "<b>x</b>", "$a$")))
    assert page.results["accuracy.tensor"] > 85
    assert "<b>x</b>" not in str(page.charts["weights"]) and page.check_script()
    every_tab(page)
    assert "only one class" in page.set(tab="maths").upload(table(label="cat")).text


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.npz", saved(np.savez, images=X, other=np.arange(7), y=Y)),
        ("a.npy", saved(np.save, np.column_stack([X.reshape(120, -1), Y]))),
        ("last.mat", saved(savemat, {"X": np.moveaxis(X, 0, -1), "y": Y})),
        ("flat.mat", saved(savemat, {"fea": X.reshape(120, -1, order="F"), "gnd": Y})),
    ],
    ids=["npz", "npy", "samples last", "by column"],
)
def test_array_files(visit, name, data):
    page = quiet(visit).upload(data, name).set({"lambda": 0.01})
    assert_allclose(drawn(page), WEIGHTS, atol=40)
    assert page.frame(beta=2) and page.check_script()
    page.upload(data, f"second {name}", picker=-1)
    new, known = page.table("new_predictions.csv"), page.table("predictions.csv")
    assert_allclose(new.iloc[:, 0], known["RoTRR"])


def test_a_lone_array_takes_its_targets_from_a_second_file(visit):
    page = quiet(visit).upload(saved(np.save, X), "X.npy")
    assert "second file" in page.text
    assert "There are 9 targets" in page.upload(saved(np.save, Y[:9]), "y.npy", picker=1).text
    page.upload(pd.DataFrame({"y": Y}).to_csv(index=False), "y.csv", picker=1)
    assert_allclose(drawn(page.set({"lambda": 0.01})), WEIGHTS, atol=40)
    assert page.check_script()
    page.upload(pd.DataFrame({"y": -Y}).to_csv(index=False), "y.csv", picker=1)
    assert_allclose(drawn(page), -WEIGHTS, atol=40)


def test_awkward_uploads(visit):
    page = quiet(visit).upload(saved(np.save, np.array([{}, {}])), "objects.npy")
    assert "never opened" in page.text
    assert "all zero" in page.upload(table(np.ones((12, 2, 2)), y=Y[:12])).text
    every_tab(page)
    many = RNG.normal(size=(9000, 2, 2, 2, 2))
    page.set(tab="maths").upload(saved(np.savez, X=many, y=many[:, 0, 0, 0, 0]), "many.npz")
    assert "3,800 of the 9,000" in page.text and "2 × 2 × 2 × 2" in page.text
    assert page.set(tab="downloads").check_script()


def test_the_downloads_rebuild_the_predictions(visit):
    page, pool = quiet(visit, data="fashion"), sample("fashion")
    weights = page.table("weights.csv")["RoTRR"].to_numpy().reshape(10, -1)
    predicted = page.table("predictions.csv")
    scores = pool.X[predicted["row"] - 1].reshape(-1, 144) @ weights[:, 1:].T + weights[:, 0]
    assert predicted["RoTRR"].tolist() == [pool.classes[k] for k in scores.argmax(axis=1)]
    terms = page.table("factors.csv").query("target == 'Bag'").groupby("term")
    rebuilt = sum(
        term["strength"].iloc[0] * np.outer(*term["value"].to_numpy().reshape(2, 12))
        for _, term in terms
    )
    assert_allclose(rebuilt.ravel(), weights[0, 1:], atol=1e-12)


def parts(page):
    return page.table("predictions.csv").set_index("row").groupby("part")["actual"]


def test_a_large_table_holds_out_its_rare_class_however_few_examples_train(visit):
    labels = np.where(np.arange(10_000) % 100, "common", "rare")
    page = quiet(visit).upload(table(RNG.normal(size=(10_000, 2, 2)), label=labels))
    for shots, trained in (1000, [1000, 80]), (5, [5, 5]):
        counts = parts(page.set(shots=shots)).value_counts()
        assert counts["held out"].tolist() == [1980, 20] and counts["training"].tolist() == trained
        assert page.check_script()


def test_a_table_and_an_array_file_are_split_by_the_one_rule(visit):
    expected = prepare(pd.DataFrame({"x": Y, "y": Y}), "y").split(seed=2).test.rows.tolist()
    for name, data in {"a.csv": table(y=Y), "a.npz": saved(np.savez, X=X, y=Y)}.items():
        page = quiet(visit).upload(data, name).set(seed=2)
        assert parts(page).get_group("held out").index.tolist() == expected


def test_groups_stay_together_in_tuning_and_unused_columns_are_named(visit, monkeypatch):
    page = quiet(visit).upload(table(patient=[f"p{k // 4}" for k in range(120)], site="a", y=Y))
    assert "Not used" in page.text and "site" in page.text
    assert "no cross-validated error" in page.text and page.check_script()
    folds, judged = [], experiments.judged
    monkeypatch.setattr(experiments, "judged", lambda m, s: folds.append(s) or judged(m, s))
    page.set(tab="tune").click("find")
    assert len(folds) > 100
    assert not any(set((f.rows - 1) // 4) & set((f.test_rows - 1) // 4) for f in folds)


def test_many_classes_folded_by_column_are_cross_validated_as_the_script_does(visit):
    pool = sample("digits")
    chosen = np.flatnonzero(pool.y < 3)[:90]
    page = quiet(visit).upload(table(pool.X[chosen], label=pool.y[chosen]))
    page.set({"class": "2"}, height=4, width=16, by_column=True, rank=2)
    assert {"validated.tensor", "validated.ridge", "rank.tensor"} <= page.check_script().keys()
    every_tab(page.set(order=" listed", shots=3))
