"""Save work, and opening its file on another server."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pages.kit.data import work_file
from pages.kit.export.buttons import packed

FORMAT_1 = Path(__file__).with_name("stored") / "format_1.reglab.zip"
NAME = "plots.reglab.zip"


def plots():
    rng, lines = np.random.default_rng(0), ["Field trial", "", "plot;soil;block;rain;crop;sun"]
    for k in range(60):
        rain, sun, clay = rng.uniform(2, 9), rng.uniform(1, 4), k % 2
        crop = 2 * rain + 3 * clay + sun + rng.normal() + 50 * (k == 6)
        cells = f"{-99 if k == 9 else rain:.2f};{crop:.2f};{sun:.2f}".replace(".", ",")
        lines.append(f"{k:03};{['sand', 'clay'][clay]};{k % 3};{cells}")
    return "\n".join(lines)


def state(page):
    return page.app.session_state["visit"]


def worked_on(visit):
    page = visit("ridge_lasso", data="upload").upload(plots(), "plots.csv")
    upload = state(page).uploads["table"].read(missing={"rain": ["-99,00"]}).without([7])
    state(page).uploads["table"] = replace(upload, roles={"block": "category"})
    page.run().set({"y": "crop", "lambda": 0.02})
    results = {"ridge_lasso": page.results}
    page.go("total_least_squares", data="upload").set(y="crop").set(x=["sun"], ratio=4)
    results["total_least_squares"] = page.set({"edit:1": "m2_3_30", "edit:2": "r4"}).results
    results["twin_svm"] = page.go("twin_svm", seed=5, points="r1").results
    return page.download(NAME), results


@pytest.fixture(scope="module")
def saved(visit):
    return worked_on(visit)


def edited(data, change=lambda index: None, without=""):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(new := io.BytesIO(), "w") as to:
        change(index := json.loads(old.read("work.json")))
        for name in set(old.namelist()) - {without}:
            to.writestr(name, json.dumps(index) if name == "work.json" else old.read(name))
    return new.getvalue()


@pytest.mark.parametrize("door", ["your_data", "ridge_lasso"])
def test_every_page_gives_the_same_numbers_again(visit, saved, door):
    data, results = saved
    page = visit(door, data="upload").upload(data, "plots.reglab (1).zip")
    assert "Opened plots.reglab (1).zip, with plots.csv" in page.text
    for stem, expected in results.items():
        assert page.go(stem).results == pytest.approx(expected, nan_ok=True) and expected


def test_it_holds_the_file_as_it_came_and_json(saved):
    with zipfile.ZipFile(io.BytesIO(saved[0])) as archive:
        assert archive.namelist() == ["work.json", "table/plots.csv"]
        assert archive.read("table/plots.csv").decode() == plots()
        assert json.loads(archive.read("work.json"))["format"] == work_file.FORMAT


def test_a_file_of_format_1_opens_whole(visit):
    page = visit("ridge_lasso", data="upload").upload(FORMAT_1.read_bytes(), NAME)
    upload = state(page).uploads["table"]
    assert upload.left_out == (7,) and upload.columns.roles["block"] == "category"
    assert upload.frame["rain"].isna().sum() == 1 and page.sliders["lambda"]["value"] == 0.02
    assert page.results["error.penalised"] < 1.5
    page.go("total_least_squares")
    assert page.sliders["ratio"]["value"] == 4
    assert len(page.mounted("chart")["fit"]["edit"]["ids"]) == 58
    assert page.go("twin_svm").query == "points=r1&seed=5"


def flipped(data):
    at = data.index(b"table/plots.csv") + 60
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def first_file(**changes):
    return lambda data: edited(data, lambda index: index["files"][0].update(changes))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (flipped, "damaged"),
        (lambda data: edited(data, lambda index: index.update(format=2)), "newer Regression Lab"),
        (lambda data: edited(data, lambda index: index.update(pages=[1])), "damaged"),
        (lambda data: edited(data, without="work.json"), "unzip it"),
        (lambda data: edited(data, without="table/plots.csv"), "missing"),
        (first_file(rows_left_out=[61]), "damaged"),
        (first_file(reading={"colour": 1}), "damaged"),
        (first_file(reading={"decimal": "!"}), "decimal"),
        (first_file(roles={"nobody": "group"}), "no column called"),
    ],
)
def test_a_damaged_or_newer_file_replaces_nothing(visit, saved, spoil, cause):
    page = visit("total_least_squares", data="upload").upload("a,b\n1,2\n2,4\n3,7").set(ratio=2)
    before = page.results
    page.upload(spoil(saved[0]), NAME)
    assert "nothing has changed" in page.text and cause in page.text
    assert page.results == pytest.approx(before, nan_ok=True) and "Using data.csv" in page.text


def test_one_past_the_limit_is_refused_unread(visit, saved, monkeypatch):
    monkeypatch.setattr(work_file, "MAX_BYTES", 1000)
    assert "past the limit" in visit("your_data").upload(saved[0], NAME).text


def test_settings_for_an_earlier_file_are_not_saved_with_the_next(visit):
    page = visit("total_least_squares", data="upload").upload("a,b\n1,2\n2,4\n3,7").set(y="a")
    page.go("your_data").upload("a,b\n1,5\n2,4\n3,1", "next.csv")
    _, scenes = work_file.unpack(page.download("next.reglab.zip"))
    assert scenes["total_least_squares"].values == {("", "data"): "upload"}


def test_arrays_are_saved_but_never_the_file_of_a_real_release(visit):
    X = np.random.default_rng(0).normal(size=(40, 4, 4))
    page = visit("private_regression", view="release").upload("age,pay\n30,4\n41,5", "staff.csv")
    assert not page.downloads.keys() & {"staff.reglab.zip"}
    page.go("tensor_ridge", data="upload").upload(packed(X=X, y=X[:, 0, 0]), "scans.npz")
    data = page.download("scans.reglab.zip")
    assert list(work_file.unpack(data)[0]) == ["arrays"]
    again = visit("tensor_ridge", data="upload").upload(data, "scans.reglab.zip")
    assert again.results == pytest.approx(page.results, nan_ok=True) and page.results
