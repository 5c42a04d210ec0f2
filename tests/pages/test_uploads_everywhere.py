"""What every page that takes a table owes to it."""

from functools import cached_property

import numpy as np
import pandas as pd
import pytest

from pages.methods import METHODS
from regcore.data.roles import Columns

STEMS = [method.stem for method in METHODS if method.template_file.suffix == ".csv"]


def mixed(n=120):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(n, 4)), columns=["a", "b", "c", "d"])
    frame.insert(0, "remark", [f"text {k}" for k in range(n)])
    frame["site"], frame["class"] = np.resize(["N", "S", "W"], n), np.where(frame.a > 0, "p", "q")
    return frame.assign(y=frame.a + frame.b + rng.normal(size=n))


@pytest.mark.parametrize("stem", [*STEMS, "compare"])
def test_a_text_column_is_used_or_named(visit, stem):
    page = visit(stem).upload(mixed().to_csv(index=False))
    if stem == "tensor_ridge":
        page.set(y="y")
    assert "“remark” (" in page.text or "“remark”, " in page.text
    chosen = [box.value for box in page.app.multiselect if box.key.endswith(".x")]
    if stem == "self_paced":
        assert "“site”" not in page.text
    else:
        assert "“site”" in page.text or any("site" in inputs for inputs in chosen)


def test_a_table_is_examined_once_for_all_pages_reruns_and_drags(visit, monkeypatch):
    examined, roles = [], Columns.roles.func

    def counting(table):
        examined.append(len(table.frame))
        return roles(table)

    monkeypatch.setattr(Columns, "roles", counted := cached_property(counting))
    counted.__set_name__(Columns, "roles")
    page = visit("your_data").upload(mixed().to_csv(index=False))
    for stem in STEMS:
        assert page.go(stem, data="upload").run().frame()
    page.go("compare", data="upload").run()
    assert examined.count(120) == 1


@pytest.mark.parametrize("stem", ["ridge_lasso", "lagrangian_svr", "twin_svm", "tensor_ridge"])
def test_dated_rows_are_held_out_from_the_end(visit, stem):
    frame = mixed().assign(day=pd.date_range("2024-01-01", periods=120)[::-1])
    page = visit(stem, tab="downloads").upload(frame.to_csv(index=False))
    if stem == "tensor_ridge":
        page.set(y="y")
    rows = page.table("predictions.csv")
    assert rows["row"][rows["part"] == "held out"].tolist() == list(range(1, 13))


def test_a_drag_leaves_cross_validation_for_the_release(visit):
    page = visit("lagrangian_svr").upload(mixed().to_csv(index=False))
    before, frame = page.results["validated.lagrangian"], str(page.frame(c=0.1))
    assert "error.lagrangian" in frame and "validated" not in frame
    assert page.set(c=0.1).results["validated.lagrangian"] != before
