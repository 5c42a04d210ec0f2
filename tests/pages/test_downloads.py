import os
import subprocess
import sys

import numpy as np
import pytest

PAGE = "total_least_squares"
ODD_NAMES = ["<b>x</b>", "$a$", "[l](u)", 'a"b', "=1+1", "x'); print('1", "<!--pictures-->"]


def line(x="x", y="y"):
    quoted = ",".join('"' + name.replace('"', '""') + '"' for name in ("site", x, y))
    return quoted + "".join(f"\n=s{i},{i},{2 * i + 1 + 0.01 * (i % 3)}" for i in range(12))


@pytest.mark.parametrize("name", ODD_NAMES)
def test_names_stay_text_in_the_script_the_report_and_the_tables(visit, name):
    page = visit(PAGE, tab="downloads").upload(line(name), "<i>.csv")
    assert page.check_script()
    report = page.mounted("report")[""]["html"]
    assert "<b>x" not in report and "<i>" not in report and report.count("<!--pictures-->") == 1
    assert page.written["slope.total"] in report
    residuals = page.table("residuals.csv")
    assert residuals["site"][0] == "'=s0" and residuals.columns[2].lstrip("'") == name
    assert not residuals.columns[2].startswith("=")


def test_new_rows_are_matched_by_name_and_gaps_get_no_prediction(visit):
    page = visit(PAGE, tab="downloads").upload(line("Load (N)"))
    page.new_rows("note;LOAD (n)\na;1,5\nb;n/a\nc;100")
    predicted = page.table("new_predictions.csv")
    assert predicted["note"].tolist() == ["a", "b", "c"] and "1 row with a gap" in page.text
    np.testing.assert_allclose(predicted["TLS: y"], [4, np.nan, 201], rtol=0.01)
    assert page.results["slope.total"] == pytest.approx(2, abs=0.01)


def test_new_rows_without_an_input_are_refused_by_name(visit):
    page = visit(PAGE, tab="downloads").upload(line()).new_rows("z\n1\n2")
    assert "no column called “x”" in page.text and "new_predictions.csv" not in page.downloads


def test_a_script_prints_greek_letters_where_the_console_has_none(visit, tmp_path):
    page = visit(PAGE, tab="downloads", data="pearson_york")
    for name in (f"{PAGE}_script.py", "pearson_york.csv"):
        (tmp_path / name).write_bytes(page.download(name))
    windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, f"{PAGE}_script.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=windows, encoding="utf-8")
    assert "Reduced χ² | York: 1.483" in printed
