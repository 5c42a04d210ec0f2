"""Headers, summaries, labels, codes and units, as exports have them."""

import io
from datetime import timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from regcore import InputError, prepare, read_table
from regcore.data.roles import Columns
from regcore.tables.choices import merged
from tests.regcore.tables.test_read_table import CLEAN, columns, noted, read


def column(cells, name="a", **keywords):
    rows = " / ".join(f"{cell};{k}.5" for k, cell in enumerate(cells))
    return read(f"{name};v / {rows}", **keywords)


def values(table):
    return table.frame.iloc[:, 0].astype(object).where(pd.notna, None).tolist()


@pytest.mark.parametrize(
    "lines",
    [
        *(f"x;y / {units} / 1,5;2 / 2,5;4 / 3,5;7" for units in ("µA;kT", "rpm;Nm", "keV;cps")),
        "x,y / -, / m,kg / 1.5,2 / 2.5,4 / 3.5,7",
        "x,y / 1.5,2 / x,y / 2.5,4 / 3.5,7 / x,y",
        "x  y / 1.5  2 / x  y / 2.5  4 / 3.5  7",
        "| x | y | / |:--|--:| / | 1.5 | 2 | / | 2.5 | 4 | / | 3.5 | 7 |",
        "x    y / ---  --- / 1.5  2 / 2.5  4 / 3.5  7",
        "x,y / 1.5,2 / 2.5,4 / 3.5,7 / Mean,4.3 / s.d.,2.5 / n,3",
        "Field,y / Symbol,QQQ / x, / 1.5,2 / 2.5,4 / 3.5,7",
    ],
)
def test_what_is_no_data_is_skipped(lines):
    assert columns(read(lines)) == CLEAN


@pytest.mark.parametrize("word", ["k.A.", "<LOD", "n.b.", "#NV", "broke"])
@pytest.mark.parametrize("at", [0, 2])
def test_a_word_in_the_first_row_is_a_gap(word, at):
    first = ["1", "0,5", "7"]
    first[at] = word
    table = read(f"Trial;; / n;F;L / ;kN;cm / {';'.join(first)} / 2;1,5;8 / 3;2,5;9 / 4;3;9")
    assert list(table.frame) == ["n", "F", "L"] and len(table.frame) == 4
    assert np.flatnonzero(table.frame.isna()).tolist() == [at]


@pytest.mark.parametrize(
    ("lines", "names", "n_rows"),
    [
        ("land,code,1990,1995, / A,a,1.5,2, / B,b,3,4,", ["land", "code", "1990", "1995"], 2),
        ("name,start,end / A,2019,2020 / B,2001,2008", ["name", "start", "end"], 2),
        ("land,3/1/21,3/2/21 / A,1,2 / B,3,4", ["land", "3/1/21", "3/2/21"], 2),
        (",0,1 / 0,1.5,2 / 1,2.5,3", ["column 1", "0", "1"], 2),
        (
            "P,Hi,Hi / T,XX,YY / Day,, / 2024-01-02,1,2" + " / 2024-01-03,3,4" * 3,
            ["Day", "Hi XX", "Hi YY"],
            4,
        ),
        ("90 8 / 90 1 2 3 / 80 4 5 6 / 70 7 8 9", [f"column {k}" for k in (1, 2, 3, 4)], 3),
        ("bed,n / Bed 1 lot 4 east,3 / Bed 2 lot 5 east,6", ["bed", "n"], 2),
        ("Bed 1 lot 4 east,3 / Bed 2 lot 5 east,6", ["column 1", "column 2"], 2),
        ('1.5  4\t"a b" / 2.5  6\t"c d e"', ["column 1", "column 2", "column 3"], 2),
        ("site,x,y / North,lost,lost / South,3,1 / East,4,2", ["site", "x", "y"], 3),
        ("state,x / good,1 / poor,5 / average,3", ["state", "x"], 3),
        ("x,state / 1,good / 2,poor / 5,fair / 4,new / 3,average", ["x", "state"], 5),
        ("s,x / a,1 / b,2 / c,3 / d,6 / Average,3", ["s", "x"], 4),
    ],
)
def test_names_and_rows(lines, names, n_rows):
    frame = read(lines).frame
    assert list(frame) == names and len(frame) == n_rows


@pytest.mark.parametrize(
    "lines", [",x,y / 7,1.5,2 / 0,2.5,4 / 3,3.5,7", "x y / 7 1.5 2 / 1 2.5 4 / 3 3.5 7"]
)
def test_a_shuffled_row_index_is_no_input(lines):
    frame = read(lines).frame
    assert frame[["x", "y"]].to_dict("list") == CLEAN and Columns(frame).inputs("y") == ["x"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.10 K", "700", "2M"], [1100, 700, 2e6]),
        (["300 K", "295", "301 K"], [300, 295, 301]),
        (["850 kb/s", "1.2 Mb/s"], [850, 1200]),
        (["1 h", "90 min"], [60, 90]),
        (["2 cm²", "5 mm²"], [200, 5]),
        (["4.5", "5.4 p", ":", "7 be", "8*"], [4.5, 5.4, None, 7, 8]),
    ],
)
def test_units_multipliers_and_flags(cells, expected):
    table = column(cells)
    assert values(table) == expected and noted(table, "“a”")


@pytest.mark.parametrize("code", ["-99.99", "-200", "-999", "9999"])
def test_a_missing_code_is_a_doubt_that_names_it(code):
    cells = ["12.5", "480", code, "13", "95", "310", "47"]
    (doubt,) = column(cells).doubts
    as_gap, as_value = (column(cells, **remedy.keywords) for remedy in doubt.remedies)
    assert code in doubt and values(as_gap)[2] is None and values(as_value)[2] == float(code)


def test_an_extreme_among_its_like_is_no_code():
    assert not column([-200, -150, -20, 40, 99, 75]).doubts


@pytest.mark.parametrize(
    "labels",
    [["01", "02"], ["+1", "-1"], ["5 mg", "50 mg"], ["NA", "SA", "EMEA"], ["1", "2", "3+"]],
)
def test_labels_come_back_as_typed(labels):
    table = column(labels * 6, "class")
    assert values(table) == labels * 6
    assert prepare(table.frame, "class").classes == tuple(sorted(labels))


@pytest.mark.parametrize("cells", [["1.10", "1.1"], ["1E5", "2E3"], ["9" * 20, "8" * 20]])
def test_identifiers_come_back_as_typed(cells):
    assert values(column(cells, "part id")) == cells


def test_a_leading_zero_is_found_far_down_and_above_a_footnote():
    assert (
        read("n,area / " + '"a,b",12345 / ' * 900 + 'c,"02134"').frame["area"].iloc[-1] == "02134"
    )
    assert values(read("plot,v / 007,1 / 008,2 / Source: the estate's own survey")) == [
        "007",
        "008",
    ]


def test_a_second_file_is_read_like_the_first():
    first = read(
        "size;rate;day;t / one;5 kb/s;13/01/2024;1,5 / 2;1 Mb/s;14/01/2024;-9", missing={"t": [-9]}
    )
    rows = "1,2 Mb/s,01/02/2024,-9 / " * 4
    frame = read(f"Size,rate,day,t / {rows}one,3 Mb/s,01/02/2024,4", like=first).frame
    assert frame.iloc[-1].tolist() == ["one", 3000, pd.Timestamp(2024, 2, 1), 4]
    assert frame["Size"][0] == "1" and frame["t"].count() == 1


@pytest.mark.parametrize(
    "lines",
    [
        "x;y / 1.234;2 / 2.500;3",
        "1,2 / 3,4",
        "1,2,lost / 2,3,4 / 5,6,7",
        "a,b,c / d,e,f / 1,2,3 / 4,5,6",
        "x,y,z / 1,2,3 / 4,5 / 6,7,8",
        "x,y / 1,2 / lost,3 / 4,5 / 6,7",
        "x,y / 5 kg,1 / 9 lb,2",
        "x,y / 5 p,1 / 9,2 / 4 e,2",
        "x,y / 1,1 / 2,2 / 3B,2 / 4,1",
        "x,y / NA,1 / EU,2",
        "x,y / NA,1 / Europe,2",
        "x,y / 007,1 / 012,2 / 113,3",
        "d,y / 01/02/2024,1 / 01/03/2024,2",
        "d,y / 13/01/2024,1 / 01/13/2024,2",
        "d,y / 31.12.55,1 / 30.06.56,2",
        "s,y / a,1 / b,2 / c,3 / d,6 / Mean,30",
        "s,y / a,1 / b,2 / c,3 / d,6 / e,12",
    ],
)
def test_each_remedy_answers_its_doubt(lines):
    (doubt,) = read(lines).doubts
    assert doubt.remedies
    for remedy in doubt.remedies:
        assert doubt not in read(lines, **remedy.keywords).doubts


def test_a_choice_for_a_lost_column_is_refused_with_a_remedy():
    keywords = {"types": {"gone": "text", "x": "text"}}
    with pytest.raises(InputError, match="“gone”") as refusal:
        read("x,y / 1.50,2", **keywords)
    keywords = merged(keywords, refusal.value.remedies[0].keywords)
    assert values(read("x,y / 1.50,2", **keywords)) == ["1.50"]


@pytest.mark.parametrize(
    "keywords",
    [
        {"types": {"x": "float"}},
        {"types": ["x"]},
        {"missing": {"x": -999}},
        {"join": {"x": 1}},
        {"last_year": {"x": 24}},
        {"skip_lines": 2},
        {"summary_rows": -1},
        {"like": "first.csv"},
    ],
)
def test_a_wrong_keyword_is_refused(keywords):
    with pytest.raises(InputError):
        read("x,y / 1,2 / 3,4", **keywords)


def test_libsvm():
    frame = read("+1 1:0.5 3:2 / -1 2:-4 # late / +1 3:1 / -1").frame
    assert frame.to_dict("list") == {
        "x1": [0.5, 0, 0, 0],
        "x2": [0, -4, 0, 0],
        "x3": [2, 0, 1, 0],
        "label": ["+1", "-1", "+1", "-1"],
    }
    with pytest.raises(InputError, match="too many columns"):
        read("1 1:1 2000000000:1")


def test_a_workbooks_durations_merged_cells_and_hidden_sheet():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["batch", "took"], ["A", timedelta(hours=26)], [None, timedelta(seconds=90)]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    hidden = book.create_sheet("Lookup")
    hidden.sheet_state = "hidden"
    for k in range(30):
        hidden.append([k, k, k])
    book.save(file)
    table = read_table(file.getvalue())
    assert columns(table) == {"batch": ["A", "A"], "took": [93_600, 90]} and noted(table, "seconds")
    assert len(read_table(file.getvalue(), sheet="Lookup").frame) == 30


def test_codes_that_are_mostly_digits_stay_text():
    tickets = [f"PC {k}" if k % 4 == 0 else str(5000 + k) for k in range(60)]
    assert values(column(tickets, "ticket")) == tickets
    arff = read("@relation r / @attribute t STRING / @data / 17 / 18 / 19 / A4")
    assert values(arff) == ["17", "18", "19", "A4"]


@pytest.mark.parametrize("first", ["{}", "S{}"])
def test_any_statistic_under_a_true_mean_is_a_summary(first):
    rows = " / ".join(f"{first.format(k)},{k},{2 * k}" for k in range(1, 8))
    table = read(f"run,x,y / {rows} / Average,4,8 / %RSD,54,54 / Range,6,12")
    assert table.frame["x"].tolist() == [1, 2, 3, 4, 5, 6, 7]
    assert "%RSD" in table.doubts[0]
    assert len(read("size,x / a,1 / b,2 / c,3 / d,4 / average,9 / e,5").frame) == 6


def test_minus_one_is_doubted_only_among_quantities_far_above_it():
    assert "-1" in column([310, 420, -1, 515, 380, 290, 610]).doubts[0]
    assert not column([-1, 1, 1, 1, -1, 1]).doubts and not column(range(-1, 9)).doubts


def test_a_flag_may_be_in_brackets():
    assert values(column(["1.5", "2.5 (p)", "3.5[e]", "4.5"])) == [1.5, 2.5, 3.5, 4.5]


def test_runs_of_spaces_separate_beside_a_tab():
    frame = read_table(b"x   y\tz\n1.5   2\t3\n2.5   4\t6\n3.5   6\t9").frame
    assert frame.to_dict("list") == {"x": [1.5, 2.5, 3.5], "y": [2, 4, 6], "z": [3, 6, 9]}


def test_no_doubt_names_a_header_row_that_was_not_used():
    table = read("Stamp,Record,Air,RH / TS,RN,Deg C,% / ,,Avg,Smp / 1,1,4.5,80 / 2,2,4.7,81")
    assert list(table.frame) == ["Stamp", "Record", "Air", "RH"] and not table.doubts


def test_tickets_that_are_mostly_digits_stay_text():
    worded = [f"{line} {2000 + k}" for k, line in enumerate(["PC", "A/5.", "C.A.", "STON/O2."] * 6)]
    tickets = [str(113_000 + 977 * k) for k in range(70)] + worded
    assert values(column(tickets, "ticket")) == tickets


@pytest.mark.parametrize("sign", [" ± ", "+/-"])
def test_a_value_and_its_uncertainty_in_one_cell(sign):
    rows = f"7;1;0,44{sign}0,02\n9;2;-0,5{sign}0,03\n4;3;0,61\n5;4;0,7{sign}0,1"
    data = f"Proben-Nr;x;y (mm)\n{rows}".encode()
    frame = read_table(data).frame
    assert frame["y (mm)"].tolist() == [0.44, -0.5, 0.61, 0.7]
    np.testing.assert_array_equal(frame["u(y (mm))"], [0.02, 0.03, np.nan, 0.1])
    assert [*Columns(frame).roles.values()] == ["identifier", "number", "number", "uncertainty"]
    assert read_table(data, types={"y (mm)": "text"}).frame["y (mm)"][0] == f"0,44{sign}0,02"


@pytest.mark.parametrize("steps", [range(8), [5, 90, 12, 700, 3, 41, 8, 66]])
def test_long_numbers_that_are_no_counter_stay_as_typed(steps):
    cells = [str(4 * 10**17 + step) for step in steps]
    assert [*map(str, values(column(cells)))] == cells and column(cells).frame[
        "a"
    ].dtype.kind == "O"
