import math
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.kit.data.course_data import LessonData
from pages.kit.teaching.checks import Check
from pages.kit.teaching.lesson_file import Fault, lesson_files, read_lesson, write_lesson
from regcore import InputError

RELEASED = Path(__file__).parents[1] / "released" / "lessons"
NOISY = (RELEASED / "1-noisy_x.toml").read_text("utf-8")


def test_the_first_format_keeps_its_meaning():
    noisy, harvest = (read_lesson(p.name, p.read_bytes()) for p in lesson_files(RELEASED))
    assert (noisy.key, noisy.answer, noisy.pin_before, noisy.loses) == ("noisy_x", 1, True, False)
    assert noisy.question == "What happens to the slope that least squares finds?"
    assert noisy.settings == {"n": "200", "x_sd": "1", "y_sd": "1"}
    assert noisy.quoted == ["slope.ordinary", "slope.total"]
    assert harvest.before == {"y": "crop", "x": ["rain", "sun"]}
    assert harvest.data == LessonData("harvest.csv", {"decimal": ","}, {"wind": "number"}, (3,))


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("a.x < b.x", True),
        ("a.x<0.5*b.x", False),
        ("a.x <= 0.5 * b.x", True),
        ("3 * a.x - 2 = b.x", True),
        ("-1 * a.x > -2.5", True),
        ("1e1 >= b.x + 6.5", False),
        ("a.x < absent.x", False),
        ("a.x < none.x", False),
    ],
)
def test_a_check_compares_scaled_and_shifted_results(text, holds):
    assert Check.read(text).holds({"a.x": 2, "b.x": 4, "none.x": math.nan}) is holds


@pytest.mark.parametrize("text", ["1 < 2", "0 < a.x < 1", "abs(a.x) < 1", "a.x + b.x > 1", "a.x"])
def test_anything_else_is_no_check(text):
    with pytest.raises(InputError, match="not one comparison"):
        Check.read(text)


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("format = 1", "format = 2", "format"),
        ("format = 1", "format = ", "file"),
        ("title =", "titel =", "titel"),
        ("page =", "# page =", "page"),
        ('answer = "It *falls*"', 'answer = "It rises"', "answer"),
        ('"It stays", ', "", "guesses"),
        ('"It stays"', "3", "guesses"),
        ("pin = true", 'pin = "yes"', "pin"),
        ("truth = 1", "truth == 1", "checks"),
        ("x_sd = 0", "x_sd = 2026-01-01", "before.x_sd"),
        ("y_sd = 1", "guess = 1", "after.guess"),
        ("y_sd = 1", '[data]\nfile = "../other.csv"', "data.file"),
    ],
)
def test_a_fault_names_its_field(old, new, field):
    with pytest.raises(Fault, match=f"^{re.escape(field)}: "):
        read_lesson("a.toml", NOISY.replace(old, new).encode())


@pytest.mark.parametrize(
    ("line", "remedy"),
    [("a = “Hi”", "straight quotes"), (r'a = "C:\Users"', "backslash"), ("a = 0,3", "point")],
)
def test_a_slip_of_syntax_is_shown_with_its_remedy(line, remedy):
    with pytest.raises(Fault, match=f"{remedy}.* The line is: {re.escape(line)}$"):
        read_lesson("a.toml", f"{NOISY}\n{line}\r\n".encode())


@pytest.mark.parametrize("symbol", ["beta", "tau", "rho", "frac12"])
def test_latex_that_toml_would_mangle_is_refused(symbol):
    with pytest.raises(Fault, match="title: LaTeX"):
        read_lesson("a.toml", NOISY.replace('title = "', f'title = "\\{symbol} ').encode())


@settings(max_examples=60, deadline=None)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from('"\\ 0.1-\x7f'), max_size=200))
def test_any_text_survives_writing_and_reading(text):
    lesson = replace(
        read_lesson("a.toml", NOISY.encode()),
        question=" ".join(f"Why {text}".replace("\b", "").split()),
        before={"y": text, "x": [text], "class_a": "1.50"},
        data=LessonData("a b.csv", {"types": {text: "text"}}, left_out=(2,)),
    )
    assert read_lesson("a.toml", write_lesson(lesson).encode()) == lesson


def test_files_are_ordered_by_their_numbers(tmp_path):
    for name in ("10-c", "2-b", "a"):
        (tmp_path / f"{name}.toml").touch()
    assert [path.stem for path in lesson_files(tmp_path)] == ["2-b", "10-c", "a"]
