import io

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from regcore import InputError, read_table
from regcore.tables import parsing, text

CLEAN = {"x": [1.5, 2.5, 3.5], "y": [2, 4, 7]}


def read(lines, encoding="utf-8", **overrides):
    return read_table(lines.replace(" / ", "\n").encode(encoding), **overrides)


def columns(table):
    return table.frame.to_dict("list")


def noted(table, words):
    return any(words in note for note in table.notes)


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        ("x,y / 1.5,2 / 2.5,4 / 3.5,7", "commas"),
        ("x;y / 1,5;2 / 2,5;4 / 3,5;7", "semicolons"),
        ("x;y / 1,5;2 / 2,5;4 / 3,5;7", "mark is a comma"),
        ('x,y / "1,5",2 / "2,5",4 / "3,5",7', "mark is a comma"),
        ("x, y / 1.5, 2 / 2.5, 4 / 3.5, 7", "commas"),
        ("x|y / 1.5|2 / 2.5|4 / 3.5|7", "bars"),
        ("x y / 1,5 2 / 2,5 4 / 3,5 7", "spaces"),
        ("  x    y /  1.5   2 /  2.5   4 /  3.5   7", "spaces"),
        ("x\t\ty / 1.5\t2 / 2.5\t\t\t4 / 3.5\t7", "runs"),
        ("x,y\r1.5,2\r2.5,4\r3.5,7\r", "commas"),
        ("x,y / 1.5,2, / 2.5,4, / 3.5,7,", "commas"),
        ("x,y / 1.5,2 / 2.5,4,,, / 3.5,7", "commas"),
        (",x,y,, / ,1.5,2,, / ,2.5,4,, / ,3.5,7,,", "commas"),
        ("# run 4, day 2 / x,y / 1.5,2 / # pause / 2.5,4 / 3.5,7", "comment"),
        ("# x y / 1.5 2 / 2.5 4 / 3.5 7", "names come from row 1"),
        ("sep=; / x;y / 1.5;2 / 2.5;4 / 3.5;7", "names the separator"),
        ("My results /  / x,y / 1.5,2 / 2.5,4 / 3.5,7", "above the table"),
        ("My results, / , / x,y / 1.5,2 / 2.5,4 / 3.5,7", "above the table"),
        ("Operator,Kim / Run,7 /  / x,y / 1.5,2 / 2.5,4 / 3.5,7", "above the table"),
        ("x,y / mm,kg / 1.5,2 / 2.5,4 / 3.5,7", "units"),
        ("x,y / [furlong], / 1.5,2 / 2.5,4 / 3.5,7", "units"),
        ("x,y / 1.5,2 /  / 2.5,4 / 3.5,7", "empty"),
        ("x,y / -,- / 1.5,2 / 2.5,4 / 3.5,7", "units"),
        ("x,y / １．５,2 / 2.5,4 / 3.5,7", "commas"),
        ("x,y / 1.5,2 / , / 2.5,4 / 3.5,7", "empty"),
        ("x,y / 1.5,2 / 2.5,4 / 3.5,7 / TOTAL,13", "TOTAL"),
        ("x,y / 1.5,2 / 2.5,4 / 3.5,7 /  / Source: our lab, room 4, 2024", "below the table"),
        ("x,y / 1.5 kg,2 / 2.5 kg,4 / 3.5kg,7", "1.5 kg"),
    ],
)
def test_untidy_files_read_as_the_clean_one(lines, note):
    table = read(lines)
    assert columns(table) == CLEAN
    assert noted(table, note)


@pytest.mark.parametrize("cell", ["1.234,5", "1 234,5", "1\u00a0234,5", "1,234.5", "1'234.5"])
def test_grouped_thousands(cell):
    assert columns(read(f"x;y / {cell};1 / 7;2"))["x"] == [1234.5, 7]


def test_a_point_that_may_group_thousands_is_a_doubt_with_an_override():
    lines = "x;y / 1.234;2 / 2.500;3"
    assert columns(read(lines))["x"] == [1.234, 2.5]
    assert "may group thousands" in read(lines).doubts[0]
    assert columns(read(lines, decimal=","))["x"] == [1234, 2500]


def test_another_column_settles_the_decimal_mark():
    table = read("x;y / 1.234;2,5 / 2.500;3")
    assert columns(table) == {"x": [1234, 2500], "y": [2.5, 3]} and not table.doubts


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("T °C,d µm", "cp1252"),
        ("T °C,d µm", "utf-8-sig"),
        ("T °C\td µm", "utf-16"),
        ("温度,产量", "gbk"),
        ("λ (nm),ε", "utf-8"),
    ],
)
def test_names_survive_their_encoding(header, encoding):
    separator = "\t" if "\t" in header else ","
    rows = " / ".join(f"{k}.5{separator}{k}" for k in range(5))
    assert list(read(f"{header} / {rows}", encoding).frame) == header.split(separator)


def test_an_encoding_can_be_named():
    assert list(read_table("длина,вес\n1,2".encode("cp1251"), encoding="cp1251").frame) == [
        "длина",
        "вес",
    ]


def test_a_trailing_separator_shifts_nothing():
    assert columns(read("x,y,z / 1,10,5, / 2,20,6,")) == {"x": [1, 2], "y": [10, 20], "z": [5, 6]}


def test_ragged_rows_are_reported_by_line():
    with pytest.raises(InputError, match="line 4"):
        read("x,y / 1,2 / 3,4 / 5,6,7 / 8,9 / 1,3")
    assert "line 3" in read("x,y,z / 1,2,3 / 4,5 / 6,7,8").doubts[0]
    with pytest.raises(InputError, match="Decimal commas"):
        read("x,y / 1,5,2,5 / 2,5,4,5")


def test_a_file_without_a_header_keeps_its_first_row():
    assert columns(read("1.5,2 / 2.5,4 / 3.5,7")) == {
        "column 1": CLEAN["x"],
        "column 2": CLEAN["y"],
    }


def test_the_header_row_can_be_named():
    assert columns(read("400,500 / 1,2 / 3,4", header_row=1)) == {"400": [1, 3], "500": [2, 4]}
    assert len(read("a,b / c,d", header_row=0).frame) == 2


def test_years_can_be_names():
    assert list(read("land,2019,2020 / A,1.5,2 / B,3,4").frame) == ["land", "2019", "2020"]


@pytest.mark.parametrize("lines", ["net mass / 1.5 / 2.5", "mass / 1,5 / 2,5", "1.5 / 2.5"])
def test_one_column(lines):
    assert read(lines).frame.to_numpy().tolist() == [[1.5], [2.5]]


def test_aligned_names_may_hold_spaces():
    assert list(read("body mass   wing length / 1.5   2 / 2.5   4").frame) == [
        "body mass",
        "wing length",
    ]


@pytest.mark.parametrize("gap", ["n/a", "?", "#DIV/0!", "<0.05", "inf", "failed"])
@pytest.mark.parametrize("at", [0, 1, 3])
def test_a_gap_leaves_the_column_numeric(gap, at):
    cells = ["1", "2", "3", "4"]
    cells[at] = gap
    table = read("x,y / " + " / ".join(f"{cell},5" for cell in cells))
    assert list(table.frame["x"].isna()) == [k == at for k in range(4)]
    assert table.frame["x"].dtype == float and noted(table, "gaps")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("−3.2", -3.2),
        ("(3.2)", -3.2),
        ("3.2-", -3.2),
        ("12 %", 12),
        ('"$1,200"', 1200),
        ("1.5D+02", 150),
    ],
)
def test_dressed_numbers(cell, value):
    table = read(f"x,y / {cell},1 / 5,2")
    assert columns(table)["x"] == [value, 5] and noted(table, "was read as")


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_CHARACTERS", 500)
    monkeypatch.setattr(parsing, "CHUNK_CELLS", 1)


def test_what_comes_late_in_a_long_file_is_handled_as_early_rows_are(small_blocks):
    rows = "1,5;007\n" * 1000
    frame = read(f"x;code\n{rows}# pause\n;\nfailed;A7\n2,5;B7\n3,5;C7\nSource: us").frame
    assert frame["x"].sum() == 1506 and len(frame) == 1003
    with pytest.raises(InputError, match="line 1002"):
        read(f"x;code\n{rows}1;2;3\n4;5")
    assert "line 1002;" in read(f"x;code\n{rows}1\n4;5").doubts[0]
    assert len(read(f"x;code\n{rows}" + ";\n" * 1000).frame) == 1000


@pytest.mark.parametrize("n_rows", range(196, 202))
def test_a_long_row_is_refused_wherever_a_chunk_begins(small_blocks, n_rows):
    with pytest.raises(InputError, match=f"line {n_rows + 2}"):
        read("x,y\n" + "1,2\n" * n_rows + "1,2,,4\n" + "1,2\n" * 30)


def test_no_block_ends_inside_a_cell(small_blocks):
    frame = read("y,note\n" + '5,"a\n# b\nc"\n' * 300).frame
    assert frame["note"].tolist() == ["a\n# b\nc"] * 300


@pytest.mark.parametrize(
    ("word", "encoding"), [("Zürich", "utf-8"), ("Zürich", "cp1252"), ("温度", "gbk")]
)
def test_the_only_accent_may_be_in_the_last_row(word, encoding):
    table = read("x,place\n" + "1.25,somewhere far away\n" * 60_000 + f"2,{word}", encoding)
    found = table.frame["place"].iloc[-1]
    assert found == word or encoding == "gbk"  # two characters do not settle that one
    assert encoding == "utf-8" or f"Line 60,002 has “{found}”" in table.doubts[0]


def test_a_row_of_gaps_keeps_its_place():
    assert read("x,y / 1,2 / NA,NA / 3,4").frame["y"].isna().tolist() == [False, True, False]


def test_mixed_units_are_not_added_up():
    table = read("x,y / 5 kg,1 / 9 lb,2")
    assert columns(table)["x"] == ["5 kg", "9 lb"] and "mixes the units" in table.doubts[0]


@pytest.mark.parametrize(
    "date",
    [
        "2024-01-31",
        "31.01.2024",
        "1/31/2024",
        "31/01/24",
        "2024/1/31",
        "31 Jan 2024",
        "1/31/2024 12:00 AM",
    ],
)
def test_dates(date):
    table = read(f"day;y / {date};1,5")
    assert columns(table)["day"] == [pd.Timestamp(2024, 1, 31)] and not table.doubts


def test_an_unclear_date_order_is_a_doubt_with_an_override():
    lines = "day,y / 01/02/2024,1 / 01/03/2024,2"
    assert "month first" in read(lines).doubts[0]
    assert list(read(lines, date_order="dmy").frame["day"].dt.month) == [2, 3]


def test_awkward_names_are_kept():
    table = read('x,x,<b>x</b>,$a$,[l](u),a"b,=1+1 / 1,2,3,4,5,6,7')
    assert list(table.frame) == ["x", "x (2)", "<b>x</b>", "$a$", "[l](u)", 'a"b', "=1+1"]


def test_hash_labels_and_quoted_lines_are_not_comments():
    assert columns(read("id,y / #1,5 / #2,6"))["id"] == ["#1", "#2"]
    assert columns(read('y,note / 5,"a / # b" / 6,c'))["note"] == ["a\n# b", "c"]


def test_arff():
    table = read(
        "% x / @RELATION r / @attribute 'a b' numeric / @attribute c {0,1} / @data / 1.5,0 / ?,1"
    )
    assert list(table.frame["c"].cat.categories) == ["0", "1"]
    np.testing.assert_array_equal(table.frame["a b"], [1.5, np.nan])


def picture(form):
    file = io.BytesIO()
    Image.effect_mandelbrot((40, 40), (-2, -1, 1, 1), 50).save(file, form)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "no rows"),
        (b",,\n,,\n", "no data"),
        (picture("PNG"), "picture"),
        (picture("JPEG"), "picture"),
        (b"PK\x03\x04 broken", "not a workbook"),
        (b'x,y\n1,2\n3,"4\n5,6\n', "line 3 is never closed"),
    ],
    ids=range(7),
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data)


def test_every_reference_table_opens_and_other_files_are_refused(reference_data):
    for path in [*reference_data.glob("*/*.npz"), *reference_data.glob("*/*.mat")]:
        with pytest.raises(InputError, match=r"not a (text table or a )?workbook"):
            read_table(path)
    shapes = {
        path.name: read_table(path).frame.shape
        for path in reference_data.glob("*/*")
        if path.suffix in (".csv", ".arff", ".dat", ".data")
    }
    expected = {
        "Norris.dat": (36, 2),
        "NoInt2.dat": (3, 2),
        "Longley.dat": (16, 7),
        "Wampler1.dat": (21, 2),
        "Verbose_StarWarsIV.dat": (89_998, 4),
        "national2018.csv": (27_111, 24),
        "atp1d.arff": (337, 417),
        "hepatitis.arff": (155, 20),
        "bupa.data": (345, 7),
    }
    assert {name: shapes[name] for name in expected} == expected
