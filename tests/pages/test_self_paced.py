import numpy as np
import pandas as pd
import pytest

from regcore import compare_methods
from regcore.sparse import experiments
from regcore.sparse.datasets import demo
from tests.correcting import leave_out

PAGE = "self_paced"
TABS = ["columns", "rows", "rivals", "solvers", "tune", "lessons", "maths", "downloads"]


def every_tab(page, tabs=TABS):
    for tab in tabs:
        assert page.set(tab=tab).frame()
        assert " nan" not in page.text.lower() and "rl-problem" not in page.markup


def shops(n=60):
    """Sales follow price and region. The tenth and twentieth are mistyped."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "shop": [f"S{i + 1}" for i in range(n)],
            "<b>price</b>": rng.uniform(1000, 2000, n),
            "region": rng.choice(["north", "south"], n),
            "noise": rng.normal(size=n),
        }
    )
    frame["sales"] = 900 - 0.2 * frame["<b>price</b>"] + 60 * (frame["region"] == "north")
    frame["sales"] += rng.normal(size=n)
    frame.loc[[9, 19], "sales"] *= [10, 0.1]
    return frame


@pytest.mark.parametrize("data", ["scattered", "concrete_slump", "tecator"])
def test_every_tab_of_each_kind_of_data(visit, data):
    every_tab(visit(PAGE, data=data, stages=2))


def test_the_opening_scene_and_its_replay(visit):
    page = visit(PAGE)
    assert page.results["acc.paced"] >= 0.93 and page.results["acc.plain"] < 0.8
    assert page.results["kept.paced"] == 5
    assert page.written["left_out.outliers"] == "30 of 30"
    for stage, count in ((1, 75), (6, 120)):
        page.set(stage=stage)
        admitted, out = (page.trace(key, "stage")["y"] for key in ("admitted", "left_out"))
        assert len(admitted) == count
        assert max(admitted) < page.trace("age", "stage")["y"][0] < min(out)


def test_the_remedies_that_the_lessons_name_work(visit):
    page = visit(PAGE, share=70)
    assert page.results["error.paced"] < 0.65
    assert page.set(share=100).written["error.paced"] == page.written["error.plain"]
    assert page.set(share=80, head="svr", svr_rows="admitted").results["error.paced"] < 1


def test_good_settings_mends_a_wrong_guess_from_training_rows_alone(visit, monkeypatch):
    seen = set()

    def noting(splits, settings, real=experiments.validation):
        seen.update(value for split in splits for value in split.test_Y[:, 0])
        assert {len(split.train.Y) + len(split.test_Y) for split in splits} == {150}
        return real(splits, settings)

    monkeypatch.setattr(experiments, "validation", noting)
    page = visit(PAGE, tab="tune", share=100, alpha=0.5, stages=3).click("find")
    assert page.sliders["share"]["value"] == 80 and page.sliders["alpha"]["value"] < 0.3
    assert page.results["error.paced"] < 0.6 and "validation-share" in page.charts
    assert seen == set(demo().Y[:, 0])


def test_pinned_strengths_follow_their_columns(visit):
    def stems(key):
        found = page.trace(key, "stage")
        return dict(zip(np.round(found["x"][::3]), found["y"][1::3], strict=True))

    page = visit(PAGE).upload(shops().to_csv(index=False)).set(pin=True)
    before = stems("paced")
    page.set(ignore=["shop", "<b>price</b>"])
    assert stems("pinned_strengths") == {2: before[3]}
    assert any(trace["name"] == "Pinned" for trace in page.charts["stage"]["data"])


@pytest.mark.parametrize(
    "link",
    [
        {},
        {"data": "cluster", "head": "svr", "svr_rows": "admitted", "start": "fit", "c": 2},
        {"data": "concrete_slump", "outliers": 20, "weights": "soft"},
        {"data": "tecator", "stages": 2, "alpha": 0.03},
    ],
)
def test_the_script_prints_the_cards(visit, link):
    assert len(visit(PAGE, tab="downloads", **link).check_script()) == 6


@pytest.mark.parametrize("n_rows", [60, 1200])
def test_the_script_reads_a_messy_file(visit, n_rows):
    frame = shops(n_rows).rename(columns={"noise": "it's {odd}", "sales": '=sales "net"'})
    frame.loc[3, "it's {odd}"], frame.loc[5, "region"] = np.nan, None
    page = visit(PAGE, tab="downloads").upload(frame.to_csv(index=False, sep=";", decimal=","))
    given = page.check_script()
    assert len(given) == 6 and {"validated.paced", "validated.plain"} <= given.keys()
    assert page.printed[:2] == [
        "Columns kept: ['<b>price</b>', 'region']",
        "Rows that look wrong: [10, 20]",
    ]
    page.set(y=['=sales "net"', "<b>price</b>"], order=" listed", folds="10")
    assert {"error.paced", "acc.plain"} <= page.check_script().keys()
    assert "validated.paced" not in page.results


@pytest.mark.parametrize("n_rows", [60, 1200])
def test_one_target_has_one_rmse_and_it_is_compares(visit, n_rows):
    frame, settings = shops(n_rows), {"self_paced": {"head": "linear"}}
    page = visit(PAGE, tab="downloads").upload(frame.to_csv(index=False))
    expected = compare_methods(frame, "sales", methods=settings)["error"][0]
    errors = [page.results["validated.paced"], page.results["validated.plain"]]
    assert errors[0] == pytest.approx(expected) != errors[1]
    assert page.table("scores.csv")["RMSE"].tolist() == pytest.approx(errors)
    assert "error.paced" not in page.results and "acc.paced" in page.results
    if n_rows < 1000:
        assert "rivals-rmse" not in page.set(tab="rivals").charts


def test_rows_in_time_order_keep_their_numbers_and_names(visit):
    frame = shops().assign(day=pd.date_range("2020-01-01", periods=60)[::-1])
    page = visit(PAGE, tab="downloads").upload(frame.to_csv(index=False)).set(ignore=["shop"])
    assert "10 (S10), 20 (S20)." in page.text and "stay in order of day" in page.text
    table = page.table("residuals.csv")
    assert table["row"].is_monotonic_increasing
    np.testing.assert_allclose(table["measured sales"], frame["sales"])


def test_every_slider_changes_the_frame_at_both_ends(visit):
    page = visit(PAGE, head="svr", tab="maths")
    resting = page.frame()
    for key, props in page.sliders.items():
        for end in (props["scale"]["low"], props["scale"]["high"]):
            assert (frame := page.frame({key: end})) and frame != resting, (key, end)


def test_an_empty_model_is_explained(visit):
    page = visit(PAGE, alpha=1, stages=1)
    assert "the penalty drops every column" in page.text
    every_tab(page)


def test_an_upload_is_answered_by_name(visit):
    frame = shops()
    frame.loc[2, "sales"] = frame.loc[3, "noise"] = np.nan
    page = visit(PAGE, tab="columns").upload(frame.to_csv(index=False))
    assert "Columns that matter: <b>price</b>, region." in page.text
    assert "Rows that look wrong: 10 (S10), 20 (S20)." in page.text
    assert "Gaps take the training rows' median" in page.text and "an identifier" in page.text
    assert "Left out 1 row" in page.text and "<b>price" not in page.markup
    slopes = next(t.value for t in page.app.dataframe if "term" in t.value).set_index("term")
    assert slopes.loc["<b>price</b>", "sales"] == pytest.approx(-0.2, rel=0.15)
    every_tab(page.set(stages=2))
    assert "price" not in page.set(y=["sales", "<b>price</b>"]).query


def test_a_large_upload_is_sampled_but_every_row_is_checked(visit):
    frame = shops(8000)
    page = visit(PAGE).upload(frame.to_csv(index=False))
    assert "a random 5,000 of the 8,000 rows" in page.text
    assert "10 (S10), 20 (S20)." in page.text


def test_a_mistyped_input_is_pointed_out(visit):
    frame = shops()
    frame.loc[4, "<b>price</b>"] *= 100
    page = visit(PAGE).upload(frame.to_csv(index=False))
    assert "1 row with an extreme <b>price</b>" in page.text and "wrong: 5 (S5)" in page.text


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (shops().head(5), "at least 15 usable rows"),
        (shops()[["sales"]], "No column is left"),
        (shops()[["shop", "region"]], "no column of numbers"),
    ],
)
def test_unusable_tables_get_a_sentence(visit, frame, words):
    assert words in visit(PAGE).upload(frame.to_csv(index=False)).text


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_constant_target_gets_a_sentence_in_every_tab(visit):
    page = visit(PAGE, stages=1).upload(shops(20).assign(y=0.1).to_csv(index=False))
    assert "do not vary" in page.text
    every_tab(page)


def test_downloads_keep_row_numbers_and_units_when_rows_are_left_out(visit):
    page = visit(PAGE, tab="downloads").upload(shops().to_csv(index=False)).set(alpha=0.01)
    leave_out(page, "1-2")
    table = page.run().table("residuals.csv")
    assert table.loc[table["looks wrong"], ["row", "shop"]].values.tolist() == [
        [10, "S10"],
        [20, "S20"],
    ]
    residuals = table["measured sales"] - table["predicted sales"]
    np.testing.assert_allclose(table["residual of sales"], residuals)
    assert residuals[~table["looks wrong"]].abs().max() < 5
    page.check_script()

    page.new_rows("region,noise,<b>price</b>\nnorth,0,1500\nsouth,0,1500\nwest,0,1500\nnorth,,1500")
    north, south, unknown, gap = page.table("new_predictions.csv")["predicted sales"]
    assert [north, south, gap] == pytest.approx([660, 600, 660], abs=2)
    assert south - 1 <= unknown <= north + 1


def test_unrelated_columns_are_not_said_to_matter(visit):
    rows = np.random.default_rng(0).normal(size=(150, 5))
    noise = "\n".join(["a,b,c,d,y", *(",".join(map(str, row)) for row in rows)])
    assert "No column clearly matters" in visit(PAGE).upload(noise).text


def test_one_huge_typo_does_not_hide_a_smaller_one(visit):
    frame = shops(100)
    frame.loc[9, "sales"], frame.loc[29, "sales"] = 1e9, frame.loc[29, "sales"] + 30
    page = visit(PAGE).upload(frame.to_csv(index=False)).set(alpha=0.02)
    assert "Rows that look wrong: 10 (S10), 20 (S20), 30 (S30)." in page.text


def test_the_template_is_shuffled_and_answered(visit):
    page = visit(PAGE, data="upload")
    page.upload(page.download(f"{PAGE}_template.csv"))
    assert "Columns that matter: heat, moisture." in page.text and "are shuffled" in page.text


def test_on_clean_data_the_verdict_agrees_with_the_lesson(visit):
    assert "Plain lasso won" in visit(PAGE, outliers=0).text
