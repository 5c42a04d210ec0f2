"""Version 0.1 read 01, +1, 10 mg and Unix times as numbers, and its scripts count on that."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from regcore import read_table

SCRIPTS = Path(__file__).parent / "scripts"


def printed(text, path, frame, capsys):
    frame.to_csv(path, index=False)
    exec(text, {})
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [(("+1", "-1"), (1, -1)), (("01", "02"), (1, 2)), (("10 mg", "20 mg"), (10.0, 20.0))],
)
def test_a_script_still_picks_its_classes_by_number(typed, numbers, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    script = (SCRIPTS / "twin_svm/script.txt").read_text("utf-8")
    frame = pd.read_csv(SCRIPTS / "twin_svm/classes.csv")
    expected = printed(script, "classes.csv", frame, capsys)
    script = script.replace("'no'", repr(numbers[0])).replace("'yes'", repr(numbers[1]))
    frame["kind"] = np.where(frame["kind"] == "no", *typed)
    assert printed(script, "classes.csv", frame, capsys) == expected
    assert read_table("classes.csv").frame["kind"].tolist() == frame["kind"].tolist()


@pytest.mark.parametrize("column", ["load", "stretch"])
@pytest.mark.parametrize("form", ["{:02d}", "{:05.1f}", "{} mg", "{:+d}"])
def test_a_script_fits_alike_on_any_spelling(column, form, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    script = (SCRIPTS / "total_least_squares/script.txt").read_text("utf-8")
    frame = pd.DataFrame({"load": np.arange(24), "stretch": np.arange(24) ** 2 // 20})
    frame[column] = np.repeat([1, 7], 12)
    expected = printed(script, "loads.csv", frame, capsys)
    frame[column] = frame[column].map(form.format)
    assert printed(script, "loads.csv", frame, capsys) == expected


@pytest.mark.parametrize(
    ("name", "form", "numbers"),
    [
        ("month", "{:02d}", [*range(1, 13)] * 2),
        ("Hour of day", "{:02d}", range(24)),
        ("depth (mm)", "{:04d}", range(0, 168, 7)),
        ("tilt", "{:03d}", range(-12, 12)),
        ("ifHCInOctets", "{}", [9 * 10**17 + 1001 * k * k for k in range(24)]),
        ("dose", "{} mg", [10, 20] * 12),
        ("time", "{}", range(1_709_251_200, 1_709_337_600, 3600)),
    ],
)
def test_measurements_are_still_numbers(name, form, numbers):
    rows = "".join(f"{form.format(number)},{k}.5\n" for k, number in enumerate(numbers))
    column = read_table(f"{name},y\n{rows}".encode()).frame[name]
    assert column.dtype.kind in "if" and column.tolist() == list(numbers)
