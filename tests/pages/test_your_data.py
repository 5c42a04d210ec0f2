import json
from dataclasses import replace

import numpy as np
import pandas as pd

from pages.kit.data.uploads import Upload
from tests.correcting import in_your_data, upload_of


def paste(page, cells):
    page.app.text_area[0].input(cells)
    page.app.button[0].click()
    return page.run()


def test_pasted_cells_are_described_and_reach_a_method(visit):
    page = paste(visit("your_data"), "day\tx\ty\tkind\n31.01.2024\t1\t2,5\ta\n01.02.2024\t2\t5\t\n")
    types = [page.app.selectbox(f"your_data.type-{name}").value for name in ("day", "x", "kind")]
    assert types == ["date", "number", "text"]
    assert "y 2.5 to 5" in page.text and "kind 1 distinct: a; 1 gap" in page.text
    assert "total_least_squares" in [link.proto.page for link in page.app.get("page_link")]
    assert "tensor_ridge" not in [link.proto.page for link in page.app.get("page_link")]
    assert round(page.go("total_least_squares", data="upload").results["slope.total"], 9) == 2.5


def test_an_empty_paste_loses_nothing(visit):
    page = paste(paste(visit("your_data"), "x,y\n1,2\n2,4"), "")
    assert "is empty" in page.text and len(page.app.dataframe[0].value) == 2


def test_the_description_follows_the_rows_in_use(visit):
    page = paste(visit("your_data"), "x,y\n1,2\n2,4\n900,6")
    page.app.text_input(f"{page.stem}.rows-table").input("3")
    assert "x 1 to 2 " in page.run().text


def test_a_refused_file_can_be_forgotten(visit):
    page = paste(visit("your_data"), "x,y")
    next(button for button in page.app.button if button.label == "Forget this file").click()
    assert "was not read" not in page.run().text


def choose(page, what, name, value):
    box = page.app.multiselect if isinstance(value, list) else page.app.selectbox
    box(f"your_data.{what}-{name}").set_value(value)
    return page.run()


def press(page, label):
    next(button for button in page.app.button if button.label == label).click()
    return page.run()


def plots(n=40):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"soil": np.resize(["1.10", "1.1", "2"], n), "rain": rng.uniform(5, 9, n)})
    frame["leak"] = rng.normal(size=n)
    frame["crop"] = frame["rain"] + 5 * (frame["soil"] == "1.1") + frame["leak"]
    frame.loc[[3, 8], "rain"] = -999
    return frame.to_csv(index=False)


def test_roles_and_codes_hold_on_a_page_in_its_script_and_through_json(visit):
    page = visit("ridge_lasso", tab="downloads").upload(plots()).set(x=["rain", "leak", "soil"])
    assert "-999 in “rain”" in page.text
    with in_your_data(page):
        choose(
            choose(press(page, "-999 is a gap"), "role", "soil", "category"),
            "role",
            "leak",
            "unused",
        )
    assert "2 gaps in “rain”" in page.text and "“leak” (" in page.text and "-999" not in page.text
    assert {"1.10", "1.1"} <= {
        name.split()[-1] for name in page.table("coefficients.csv").iloc[:, 0]
    }
    assert page.check_script()

    held = upload_of(page).without([2])
    saved = json.loads(json.dumps([held.overrides, held.left_out, held.roles]))
    again = Upload(held.kind, held.name, held.data, arrived=held.arrived).read(**saved[0])
    again = replace(again, left_out=saved[1], roles=saved[2])
    assert again.frame.equals(held.frame) and again.stamp == held.stamp
    assert again.columns.roles == held.columns.roles


def test_an_impossible_role_springs_back_and_corrections_can_be_undone(visit):
    page = visit("your_data").upload("site,v\na,1\nb,0\na,3\nb,4\n")
    assert "can be read as a number" in choose(page, "role", "site", "number").text
    assert page.app.selectbox("your_data.role-site").value == "category"
    assert upload_of(choose(page, "missing-value codes", "v", ["0"])).frame["v"].count() == 3
    assert upload_of(press(page, "Undo my corrections")).frame["v"].count() == 4


def test_a_date_is_joined_to_a_time_and_parted_again(visit):
    page = visit("your_data").upload("day,v,at\n2024-05-01,1.5,7\n2024-05-02,2.5,19\n")
    days = upload_of(choose(page, "time of day", "day", "at")).frame["day"]
    assert days.tolist() == [pd.Timestamp(2024, 5, 1, 7), pd.Timestamp(2024, 5, 2, 19)]
    assert "at" in upload_of(choose(page, "time of day", "day", " none")).frame


def test_a_ragged_file_dropped_on_home_can_be_mended_in_one_click(visit):
    page = visit("home").upload("x,y\n1,2\n3,4\n5,6,7\n8,9\n1,3")
    assert "line 4" in page.text and "5,6,7" in page.app.code[0].value
    page.go("your_data")
    assert upload_of(press(page, "Skip 1 such line")).frame["x"].tolist() == [1, 3, 8, 1]


def test_a_wide_table_is_paged_and_searched_with_its_doubts_first(visit):
    frame = pd.DataFrame(np.random.default_rng(0).random((8, 3000)).round(2)).add_prefix("gene")
    frame.loc[2, "gene2500"] = -9999
    page = visit("your_data").upload(frame.to_csv(index=False))

    def shown():
        return [box.key.split("-")[1] for box in page.app.selectbox if ".role-" in box.key]

    assert len(shown()) == 12 and shown()[0] == "gene2500"
    next(box for box in page.app.text_input if "find" in box.key).input("GENE2999")
    assert page.run() and shown() == ["gene2999"]


def test_new_rows_are_read_with_the_first_files_types(visit):
    sizes = np.resize(["1", "2", "many", "none of them"], 40)
    first = pd.DataFrame({"size": sizes, "x": np.arange(40), "y": 9.5 * (sizes == "many")})
    page = visit("lagrangian_svr", tab="downloads").upload(first.to_csv(index=False))
    page.new_rows("id,size,x\n007,1,3\n008,2,4\n009,1,5\n010,2,5\n011,many,6\n")
    lines = page.download("new_predictions.csv").decode().splitlines()
    assert lines[1].endswith(",007,1,3") and lines[-1].endswith(",011,many,6")
