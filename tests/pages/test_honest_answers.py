"""Tables whose right answer is known, on the pages that once misread them."""

import io

import numpy as np
import pandas as pd
import pytest

from pages.kit import Who
from pages.kit.data.judging import outcome
from regcore import compare_methods, prepare, read_table
from regcore.compare.scoring import score_step
from regcore.data.scores import Gap


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def opened(visit, stem, frame, **link):
    return visit(stem, **link).upload(frame.to_csv(index=False))


def counts(page, key):
    cells = page.charts[f"confusion-{key}"]["data"][0]["text"]
    return np.array([[int(cell or 0) for cell in row] for row in cells])


def flowers(n=90):
    k = np.arange(n) % 3
    frame = pd.DataFrame(normal(n, 2) + np.c_[5 * k, 0 * k], columns=["length", "width"])
    return frame.assign(kind=np.array(["iris", "<b>lily", "rose"])[k])


def frauds(n=400):
    rare = np.arange(n) % 20 == 0
    frame = pd.DataFrame(normal(n, 3) + 1.2 * rare[:, None], columns=[*"abc"])
    return frame.assign(label=np.where(rare, "fraud", "ok"))


def plant(n=100):
    frame = pd.DataFrame(50 + 2 * normal(n, 8), columns=["temp", "ph", "load", *"uvwxz"])
    slopes = np.array([[3, 1, 0], [0, -2, 2], [1, 2, -3]])
    targets = frame.iloc[:, :3].to_numpy() @ slopes + 0.3 * normal(n, 3, seed=1)
    return frame.join(pd.DataFrame(targets, columns=["yield", "purity", "cost"]))


def test_a_district_is_an_input_of_compare(visit):
    area, district = 100 + 30 * normal(60), np.resize(["Centre", "North", "Harbour"], 60)
    price = 2000 * area + 90_000 * (district == "Centre") + 10_000 * normal(60, seed=1)
    frame = pd.DataFrame({"id": range(60), "district": district, "area": area, "price": price})
    page = opened(visit, "your_data", frame).go("compare")
    job = page.app.session_state["visit"].memory["compare.comparison"]["job"]
    assert np.mean([score_step(job.shared, ("ridge", k)).error for k in range(5)]) < 12_000
    assert job.shared.design.unused == {"id": "taken for an identifier"}


def test_carseats_is_predicted_to_within_its_noise(reference_data):
    frame = read_table(reference_data / "mixed" / "Carseats.csv").frame
    assert compare_methods(frame, "Sales", methods=["ridge"]).error[0] <= 1.10


def test_the_class_may_be_the_first_column(visit):
    frame = pd.DataFrame(
        {"diagnosis": ["benign", "malignant"] * 40, "age": 40 + np.arange(80) % 23}
    )
    frame.insert(1, "size", normal(80) + 4 * (frame.diagnosis == "benign"))
    page = opened(visit, "twin_svm", frame)
    assert "benign" in page.text and "80 rows are shuffled" in page.text
    assert page.results["validated.ulsptsvm"] < 10


def test_twins_predict_every_class_but_a_stray_label_which_is_named(visit):
    frame = pd.concat([flowers(), flowers(1).assign(kind="typo")])
    page = opened(visit, "twin_svm", frame, tab="confusion")
    assert counts(page, "ulsptsvm").sum(axis=1).tolist() == [6, 6, 6]
    assert counts(page, "ulsptsvm").trace() / 18 == pytest.approx(
        page.results["accuracy.ulsptsvm"] / 100
    )
    assert page.results["accuracy.majority"] == pytest.approx(100 / 3)
    assert "Left out 1 row of other classes: “typo”" in page.text
    assert "<b>lily" not in page.markup + str(page.charts["confusion-ulsptsvm"])
    for tab in ("maps", "axes", "solver", "errors", "maths", "answer", "fit"):
        assert page.set(tab=tab, pair_a="rose").frame(c=2) and "rl-problem" not in page.markup
    assert page.set(tab="downloads").check_script()["validated.ulsptsvm"] < 10
    assert set(page.table("predictions.csv")["ULSPTSVM: class"]) == set(flowers().kind)
    assert page.table("axes.csv").pair.nunique() == 3
    assert "recall.class2" not in page.set(class_a="iris", class_b="rose").results


def test_the_binary_theorem_says_that_it_takes_two_classes(visit):
    page = opened(visit, "svm_duality", flowers())
    assert "is about two classes only" in page.text and "Left out 30 rows" in page.text


@pytest.mark.parametrize(("stem", "key"), [("twin_svm", "ulsptsvm"), ("svm_duality", "svc")])
def test_a_rare_class_is_found_and_tuned_for_beside_the_majority_baseline(visit, stem, key):
    page = opened(visit, stem, frauds(), tab="tune").set(tied=True).click("find")
    assert "Balanced accuracy of" in page.text and page.results["recall.class0"] >= 50
    assert (page.results["accuracy.majority"], page.results["balanced.majority"]) == (95, 50)
    assert page.set(tab="downloads").check_script()[f"balanced.{key}"] > 70
    assert "balanced.majority" not in page.set(balanced=False).results


@pytest.mark.parametrize("every", [100, 10])
def test_ten_thousand_tensors_hold_out_some_of_a_rare_class(visit, every):
    rare = np.arange(10_000) % every == 0
    cells = pd.DataFrame(normal(10_000, 4).round(2) + rare[:, None]).add_prefix("p")
    page = opened(visit, "tensor_ridge", cells.assign(label=1 * rare)).set(tab="confusion")
    assert counts(page, "tensor").sum(axis=1).tolist() == [2000 - 2000 // every, 2000 // every]
    # The classes' means are 2 sds apart, so the best possible is 84%.
    assert 72 < page.results["accuracy.tensor"] < 92 and page.results["accuracy.majority"] == 50
    assert page.set(tab="downloads").check_script()


def test_a_gap_in_a_cell_does_not_cost_a_tensor_its_row(visit):
    cells = pd.DataFrame(normal(40, 4)).add_prefix("p").assign(y=lambda f: f.p0 + f.p1)
    page = opened(
        visit, "tensor_ridge", cells.assign(p2=cells.p2.mask(cells.p2 > 1)), tab="downloads"
    )
    assert len(page.table("predictions.csv")) == 40 and "Gaps take" in page.text
    assert page.check_script()["error.tensor"] < 0.3


def test_the_array_to_predict_is_named_and_can_be_picked(visit):
    X, new, file = normal(40, 3, 3), normal(50, 3, 3, seed=1), io.BytesIO()
    np.savez(file, X=X, y=X[:, 0, 0], X_new=new)
    page = visit("tensor_ridge", tab="downloads").upload(file.getvalue(), "a.npz")
    page.upload(file.getvalue(), "a.npz", picker=-1)
    assert "the array “X_new”" in page.text
    assert page.table("new_predictions.csv")["Ridge: y"].to_numpy() == pytest.approx(
        new[:, 0, 0], abs=0.05
    )
    assert len(page.set(new_x="X").table("new_predictions.csv")) == 40


@pytest.mark.parametrize("stem", ["twin_svm", "tensor_ridge", "lagrangian_svr"])
def test_dated_rows_are_held_out_by_the_same_rule_as_in_a_comparison(visit, stem):
    frame = pd.DataFrame(normal(200, 4)).add_prefix("p").assign(y=lambda f: 1 * (f.p0 > 0))
    frame.insert(0, "date", pd.date_range("2024-01-01", periods=200)[::-1])
    rows = opened(visit, stem, frame, tab="downloads").table("predictions.csv")
    design = prepare(frame, "y")
    latest = sorted(design.rows[design.folds()[-1][1]])
    assert rows.row[rows.part == "held out"].tolist() == latest == [*range(1, 21)]


def test_a_verdict_says_when_neither_fit_beats_the_mean(visit):
    page = opened(visit, "lagrangian_svr", pd.DataFrame(normal(60, 4), columns=[*"abcy"]))
    assert "Neither fit beats ignoring the inputs" in page.text


def test_good_settings_keeps_the_true_columns_and_the_script_names_them_and_the_rows(visit):
    frame = plant()
    frame.loc[[6, 22, 57], "cost"] += 80
    page = opened(visit, "self_paced", frame, tab="tune")
    page.set(y=["yield", "purity", "cost"], stages=3).click("find")
    assert page.set(tab="downloads").check_script()["kept.paced"] == 3
    columns, rows = (set(line.split("[")[1][:-1].split(", ")) for line in page.printed[:2])
    assert (columns, rows) == ({"'temp'", "'ph'", "'load'"}, {"7", "23", "58"})


def test_wrong_held_out_rows_do_not_hide_the_columns_that_matter(visit):
    frame = pd.DataFrame(normal(60, 6), columns=[*"abcdef"])
    frame = frame.assign(t1=frame.a + 2 * frame.c, t2=frame.c - frame.a) + 0.1 * normal(
        60, 8, seed=1
    )
    frame.loc[[3, 14, 25, 36, 47], ["t1", "t2"]] = -999
    page = opened(visit, "self_paced", frame).set(y=["t1", "t2"])
    assert "Columns that matter: c, a." in page.text


def test_wild_inputs_do_not_hide_each_other_and_far_ones_that_are_right_stay(visit):
    frame, wild = plant().drop(columns=["purity", "cost"]), [4, 30, 50, 70, 90]
    frame.loc[wild, "temp"] *= 10
    page = opened(visit, "self_paced", frame, tab="downloads")
    rows = page.table("residuals.csv")
    assert rows.row[rows["looks wrong"]].tolist() == [5, 31, 51, 71, 91]
    assert "extreme temp" in page.text and page.check_script()["kept.paced"] == 2
    frame.loc[wild, "yield"] += 3 * 0.9 * frame.temp[wild]
    assert "Both fits leave out" not in page.upload(frame.to_csv(index=False), "right.csv").text


def test_patients_who_return_stay_whole_on_the_page_and_in_repeated_splits(visit):
    patient, turn = np.divmod(np.arange(180), 6)
    frame = pd.DataFrame(normal(30, 4)[patient], columns=[*"abcd"]).assign(
        patient=[f"P{k}" for k in patient],
        date=pd.Timestamp(2024, 1, 1) + pd.to_timedelta(40 * turn + patient, "D"),
        state=np.where(patient % 2, "ill", "well"),
    )
    page = opened(visit, "twin_svm", frame).set(kernel="rbf").set(gamma=4, tab="repeats")
    assert "keeping those of each patient together" in page.text
    assert "scores are for a new “patient”" in page.text and "groups kept whole" in page.text
    # The state is unrelated to the inputs, so only recognising a patient could tell it.
    labels = page.charts["paired"]["layout"]["yaxis"]["ticktext"]
    assert all(float(label.split(": ")[1].rstrip("%")) < 70 for label in labels)
    page.set(order="date", tab="fit")
    assert "may be on both sides" in page.text and page.results["validated.ulsptsvm"] < 10


def test_a_far_larger_error_is_never_called_a_tie():
    wild, tame = Who("wild", "Wild", "method"), Who("tame", "Tame", "baseline")

    def said(one, other, rounding=0.0):
        gap = Gap.between(one, other, rounding=rounding)
        assert gap.tie
        return outcome({wild: one.mean(), tame: other.mean()}, gap, "error")

    uneven, even = np.array([30.0, 2000, 40, 400, 26]), np.full(5, 25.0)
    assert said(uneven, even).startswith("Wild has far more error than Tame")
    assert " tie" in said(1e-18 * uneven, 1e-18 * even, 1e-9)
    assert " tie" in said(even + normal(5), even)
