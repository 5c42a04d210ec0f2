"""A lesson as a TOML file. docs/lesson_format.md is the contract, and its files must last."""

import json
import re
import textwrap
import tomllib
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any
from unicodedata import normalize

from pages.kit.data.course_data import LessonData
from pages.kit.server.scene import UPLOAD
from pages.kit.teaching.checks import Check
from pages.kit.teaching.lesson import NOT_OF_A_SCENE, Lesson, Link
from regcore import InputError
from regcore.tables.table import listed, quoted

FORMAT = 1
MAX_BYTES = 64_000
MAX_GUESSES = 6
LONGEST = {"title": 80, "question": 600, "guesses": 80, "explanation": 1200}  # characters
_FIELDS = (
    *("format", "page", "title", "question", "guesses", "answer", "explanation", "checks"),
    *("pin", "loses", "before", "after", "data"),
)
# Notepad adds .txt to a name, and Explorer then hides that.
_NAME = re.compile(r"([^.].*?)\.toml(?:\.txt)?", re.IGNORECASE)
_SLIPS = {
    "[“”„]": 'Put text between straight quotes, "like this".',
    r"\\": "Write a backslash twice, and name a data file without its folder.",
    r"= *-?(\d+,|\.)\d": "Write a number with a decimal point, like 0.5.",
    "= *(True|False|TRUE|FALSE)": "Write true and false in small letters.",
}
# What is left of \beta, \frac, \tau, \theta, \times and \rho, which TOML reads without complaint.
_LATEX = re.compile("[\b\f][a-z]|\t(au|heta|imes)|\rho")
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table",
}


class Fault(InputError):
    """What is wrong with one field of a lesson."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field, self.problem = field, problem


def lesson_files(folder: Path) -> list[Path]:
    """In the order of the numbers that their names start with, and then by name."""
    files = (path for path in folder.glob("*") if _NAME.fullmatch(path.name))
    return sorted(files, key=_place)


def _place(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.name)
    return float(number[0] if number else "inf"), path.name


def key_of(name: str) -> str:
    """A file's name without its number and its ending, so that renumbering breaks no link."""
    stem = found[1] if (found := _NAME.fullmatch(name)) else name
    return re.sub(r"^\d+[-_ ](?=.)", "", normalize("NFC", stem))


def read_lesson(name: str, contents: bytes) -> Lesson:
    """The lesson in a file of this name. Raises a `Fault` at the first field that is wrong."""
    if len(contents) > MAX_BYTES:
        raise Fault("file", f"A lesson has at most {MAX_BYTES:,} bytes.")
    try:
        text = contents.decode("utf-8-sig")
        fields = tomllib.loads(text)
    except UnicodeDecodeError as error:
        remedy = "In your editor's Save As, choose the encoding UTF-8."
        raise Fault("file", f"It is not saved as UTF-8. {remedy}") from error
    except (ValueError, RecursionError) as error:
        raise Fault("file", f"It is not valid TOML. {error}.{_about_line(text, error)}") from error
    return lesson_from(key_of(name), fields)


def _about_line(text: str, error: Exception) -> str:
    if not (found := re.search(r"at line (\d+)", str(error))):
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip()
    remedies = [remedy for slip, remedy in _SLIPS.items() if re.search(slip, line)]
    return " ".join(["", *remedies, f"The line is: {line[:100]}"])


def lesson_from(key: str, fields: Mapping[str, Any]) -> Lesson:
    if (version := _field(fields, "format", int)) != FORMAT:
        raise Fault("format", f"This release reads format {FORMAT}, not {version}. Upgrade it.")
    _refuse_others(fields, _FIELDS)
    title, question = (_words(name, _field(fields, name, str)) for name in ("title", "question"))
    guesses = [_words("guesses", guess) for guess in _items(fields, "guesses", str)]
    if not 2 <= len(set(guesses)) == len(guesses) <= MAX_GUESSES:
        raise Fault("guesses", f"Give 2 to {MAX_GUESSES}, all different.")
    if (answer := " ".join(_field(fields, "answer", str).split())) not in guesses:
        raise Fault("answer", "It must be one of the guesses, word for word.")
    explanation = _words("explanation", _field(fields, "explanation", str))
    texts = _items(fields, "checks", str)
    try:
        checks = [Check.read(text) for text in texts]
    except InputError as error:
        raise Fault("checks", str(error)) from error
    return Lesson(
        key=key,
        page=_field(fields, "page", str),
        title=title,
        question=question,
        guesses=guesses,
        answer=guesses.index(answer),
        before=_scene(fields, "before"),
        settings=_scene(fields, "after"),
        explanation=explanation,
        checks=checks,
        pin_before=_field(fields, "pin", bool, False),
        loses=_field(fields, "loses", bool, False),
        data=_data(_field(fields, "data", dict)) if "data" in fields else None,
    )


def _field(fields: Mapping[str, Any], path: str, kind: type, default: Any = None) -> Any:
    value = fields.get(path.rpartition(".")[2], default)
    if type(value) is not kind:
        problem = "It is missing. Give" if value is None else "It must be"
        raise Fault(path, f"{problem} {_KINDS[kind]}.")
    return value


def _items(fields: Mapping[str, Any], path: str, kind: type) -> list[Any]:
    items = _field(fields, path, list, [])
    if any(type(item) is not kind for item in items):
        raise Fault(path, f"Each item must be {_KINDS[kind]}.")
    return items


def _refuse_others(fields: Mapping[str, Any], known: tuple[str, ...], within: str = "") -> None:
    for name in fields:
        if name not in known:
            raise Fault(within + name, f"There is no such field. These exist: {listed(known, 20)}.")


def _words(name: str, text: str) -> str:
    if _LATEX.search(text):
        raise Fault(name, "LaTeX is not typeset. Type the symbol itself, such as β.")
    words = " ".join(text.split())
    if not 0 < len(words) <= LONGEST[name]:
        raise Fault(name, f"Write 1 to {LONGEST[name]:,} characters, not {len(words):,}.")
    return words


def _scene(fields: Mapping[str, Any], name: str) -> Link:
    scene: dict[str, Any] = {}
    for key, value in _field(fields, name, dict, {}).items():
        if key == "pin" and type(value) is bool:
            raise Fault(f"{name}.{key}", "Move this line above the first heading in brackets.")
        if key in NOT_OF_A_SCENE:
            raise Fault(f"{name}.{key}", "This link parameter is no part of a lesson's scene.")
        if key == "points" and type(value) is not str:
            raise Fault(f"{name}.{key}", "Give the edits as a link spells them, in quotes.")
        if isinstance(value, int | float):
            scene[key] = f"{value:.15g}"
        elif all(type(each) is str for each in (value if type(value) is list else [value])):
            scene[key] = value
        else:
            raise Fault(f"{name}.{key}", "Give a number, text, or a list of text.")
    if scene.get("data") == UPLOAD:
        raise Fault(f"{name}.data", "A student has no upload of yours. Name the file in [data].")
    if "data" in scene and "data" in fields:
        raise Fault(f"{name}.data", "The lesson already names a file in [data]. Keep one of them.")
    return scene


def _data(fields: Mapping[str, Any]) -> LessonData:
    _refuse_others(fields, ("file", "reading", "roles", "left_out"), "data.")
    file = _field(fields, "data.file", str)
    if not re.fullmatch(r"[^/\\:\0]+\.\w+", file):
        raise Fault("data.file", f"{quoted(file)} must be the bare name of a file in this folder.")
    reading, roles = (_field(fields, f"data.{name}", dict, {}) for name in ("reading", "roles"))
    return LessonData(file, reading, roles, tuple(_items(fields, "data.left_out", int)))


def write_lesson(lesson: Lesson) -> str:
    """The text that `read_lesson` reads back as this lesson."""
    checks = "".join(f"    {_toml(check.text)},\n" for check in lesson.checks)
    switches = {"pin": lesson.pin_before, "loses": lesson.loses}
    lines = [
        f"format = {FORMAT}",
        f"page = {_toml(lesson.page)}",
        f"title = {_toml(lesson.title)}",
        f"question = {_paragraph(lesson.question)}",
        f"guesses = {_toml(lesson.guesses)}",
        f"answer = {_toml(lesson.guesses[lesson.answer])}",
        f"explanation = {_paragraph(lesson.explanation)}",
        f"checks = [\n{checks}]",
        *(f"{name} = true" for name, on in switches.items() if on),
    ]
    tables = {
        "before": {key: _plain(value) for key, value in lesson.before.items()},
        "after": {key: _plain(value) for key, value in lesson.settings.items()},
        "data": {k: v for k, v in asdict(lesson.data).items() if v} if lesson.data else {},
    }
    for name, table in tables.items():
        lines += [f"\n[{name}]", *_pairs(table)] if table else []
    return "\n".join(lines) + "\n"


def _plain(value: Any) -> Any:
    """A number where that is spelt the same, so that it needs no quotes."""
    if isinstance(value, str) and re.fullmatch(r"-?(0|[1-9]\d{0,8})(\.\d{0,5}[1-9])?", value):
        number = json.loads(value)
        return number if f"{number:.15g}" == value else value
    return value


def _pairs(table: Mapping[str, Any]) -> list[str]:
    bare = re.compile(r"[\w-]+", re.ASCII).fullmatch
    return [f"{key if bare(key) else _toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    # TOML spells these as JSON does, but for the one control character that JSON lets through.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _paragraph(text: str) -> str:
    lines = textwrap.wrap(_toml(text)[1:-1], 100, break_long_words=False, break_on_hyphens=False)
    return "\n".join(['"""', *lines, '"""'])
