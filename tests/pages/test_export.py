"""`reglab export`, and the scenes that it refuses."""

import base64
import gzip
import json
import re
import shutil
from contextvars import Context
from pathlib import Path
from urllib.parse import unquote

import pytest

from pages.kit.export import interactive
from pages.kit.teaching.course import COURSE
from pages.methods import BY_STEM, METHODS
from pages.tools.export import command
from pages.tools.export.files import file_of
from pages.tools.export.site import write_site


def apart(work, *given):
    """Outside this thread's context, where a page's run would otherwise linger."""
    return Context().run(work, *given)


def contents(html):
    packed = re.search(r"data-name='contents'>(.*?)<", html)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


@pytest.mark.parametrize("method", METHODS, ids=lambda method: method.stem)
def test_every_page_has_a_slider_to_export_with_all_its_stops(visit, method):
    def first_frame():
        file = file_of(f"http://127.0.0.1:8501/lab/{method.stem}?seed=0")
        next(file.sweep())
        return contents(file.html())["scene"]

    scene = apart(first_frame)
    (slider,) = scene["sliders"]
    assert slider["stops"] == visit(method.stem).sliders[slider["key"]]["stops"]
    assert {"picture", "numbers"} <= set(scene["places"].values())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["compare"], "not a method's page"),
        (["ridge_lasso?lesson=mine"], "needs its folder, as --course"),
        (["ridge_lasso?data=upload"], "holds nothing of your file"),
        (["private_regression?view=release"], "never exported"),
        (["ridge_lasso", "--slider", "beta"], "These can: mix, n, lambda"),
        (["linear_decoder", "--slider", "next_rho"], "changes nothing"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, capsys, arguments, cause):
    assert apart(command.main, [*arguments, "-o", str(tmp_path / "scene.html")]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_view_without_a_chart_gives_way_to_the_fit_and_a_stray_key_is_named(tmp_path, capsys):
    link, path = "ridge_lasso?tab=downloads&lamda=2&lambda=abc", tmp_path / "scene.html"
    assert apart(command.main, [link, "--slider", "mix", "-o", str(path)]) == 0
    assert "paired" in contents(path.read_text("utf-8"))["scene"]["places"].values()
    assert re.findall(r"no use for (\S+),", capsys.readouterr().err) == ["lamda=2", "lambda=abc"]


def test_a_site_has_a_file_for_each_lesson_and_an_index_that_links_them(tmp_path):
    lessons = BY_STEM["ridge_lasso"].lessons[:2]
    written = apart(lambda: list(write_site(tmp_path / "site", lessons, n_jobs=1)))
    linked = re.findall(r"href='(.*?)'", (tmp_path / "site" / "index.html").read_text("utf-8"))
    assert written == [*linked, "index.html"]
    for name, lesson in zip(linked, lessons, strict=True):
        held = contents((tmp_path / "site" / name).read_text("utf-8"))
        assert held["lesson"]["guesses"] == list(lesson.guesses) and held["scene"]["sliders"]


def test_a_course_is_exported_with_its_data_and_without_its_faulty_lesson(
    tmp_path, capsys, monkeypatch, request
):
    request.addfinalizer(COURSE.close)
    monkeypatch.setitem(interactive._MOST_STOPS, 1, 2)
    released, course = Path(__file__).parents[1] / "released" / "lessons", tmp_path / "A & B"
    course.mkdir()
    shutil.copy(released / "harvest.csv", course)
    shutil.copy(released / "2-harvest.toml", course / "1-Zoë's #1 & more.toml")
    (course / "2-empty.toml").touch()
    site, one, ours = tmp_path / "site", tmp_path / "one.html", ["--course", str(course)]
    assert apart(command.main, ["--site", str(site), "--jobs", "1", *ours]) == 1
    said, index = capsys.readouterr(), (site / "index.html").read_text("utf-8")
    assert "2-empty.toml: format" in said.err and "drawn from harvest.csv" in said.out
    (linked,) = re.findall(r"href='([^#]*?)'>Our harvest", index)
    assert "<h1>A &amp; B</h1>" in index and len(list(site.iterdir())) == 2
    link = "ridge_lasso?lesson=Zoë's+%231+%26+more"
    assert apart(command.main, [link, "-o", str(one), *ours]) == 0
    held = contents(one.read_text("utf-8"))
    assert held == contents((site / unquote(linked)).read_text("utf-8"))
    assert held["lesson"]["title"] == "Our harvest" and held["data"].startswith("harvest.csv")
