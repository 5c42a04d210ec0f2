import pandas as pd

from regcore.tables.writing import spreadsheet_csv


def test_text_cannot_become_a_formula():
    frame = pd.DataFrame({"=1+1": ["@cmd", "plain"], "y": [-1.5, 2]})
    lines = spreadsheet_csv(frame).decode("utf-8-sig").splitlines()
    assert lines == ["'=1+1,y", "'@cmd,-1.5", "plain,2.0"]


def test_a_signed_number_is_no_formula():
    frame = pd.DataFrame({"class": ["-1", "+1", "-2.5e3", "-1+A1", "+1 mg"]})
    assert spreadsheet_csv(frame).decode().split("\n")[1:6] == [
        "-1",
        "+1",
        "-2.5e3",
        "'-1+A1",
        "'+1 mg",
    ]


def test_cells_are_those_that_pandas_writes():
    frame = pd.DataFrame(
        {
            'a, "b"': [0.1 + 0.2, -3.0, None, float("inf")],
            "words": ["x,y", 'say "hi"', None, "two\nlines"],
            "whole": pd.array([1, None, -3, 4], "Int64"),
            "nullable": pd.array([1.5, None, 2, 4], "Float64"),
            "day": pd.date_range("2024-01-01", periods=4),
            "zoned": pd.date_range("2024-01-01", periods=4, freq="h", tz="Europe/Berlin"),
            "kind": pd.Categorical(["a", "b", None, "a"]),
            "mixed": [1, -2.5, "x", None],
            "flag": [True, False, True, False],
        }
    )
    for part in (frame, frame[["words"]], frame[:0]):
        expected = part.to_csv(index=False, lineterminator="\n")
        assert spreadsheet_csv(part).decode("utf-8-sig") == expected
