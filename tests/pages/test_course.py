import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from pages.kit.data.course_data import COURSE_FILES
from pages.kit.server.link_lists import joined, parted
from pages.kit.teaching.course import COURSE
from regcore import _cli

RELEASED = Path(__file__).parents[1] / "released" / "lessons"
HARVEST = (RELEASED / "2-harvest.toml").read_text("utf-8")
RIDGE = "ridge_lasso"


@pytest.fixture(autouse=True)
def no_course_afterwards():
    yield
    COURSE.close()


def test_a_course_leads_from_the_front_page_through_its_lessons(visit):
    COURSE.open(RELEASED)
    assert not COURSE.faults
    links = [link.proto for link in visit("home").app.get("page_link")]
    assert [link.query_string for link in links[:2]] == ["lesson=noisy_x", "lesson=harvest"]
    assert not any(link.query_string for link in links[2:])
    page = visit("total_least_squares").set(teach=True)
    assert "Lesson 1 of 2: Noise <b>in</b> x" in page.text
    assert "{Braces} stay." in page.click("lesson-guess-1").text
    assert "Lesson 2 of 2: Our harvest" in page.click("lesson-next-lesson").text
    assert "Lesson 1 of 3" in visit(RIDGE, lesson=1).text


def test_a_link_gives_every_student_the_courses_data_as_its_author_saw_them(visit):
    COURSE.open(RELEASED)
    first = visit(RIDGE, lesson="harvest").click("lesson-guess-1")
    assert "It uses 0 , and least squares 2 ." in first.text and "leaves out 1 row" in first.text
    second = visit(RIDGE, **dict(parse_qsl(first.query)))
    assert second.results == first.results and "It uses 0" in second.text
    assert not second.app.expander[0].proto.expanded
    assert second.download("harvest.csv") == (RELEASED / "harvest.csv").read_bytes()
    lines = (RELEASED / "harvest.csv").read_text("utf-8").splitlines()
    author = visit(RIDGE).upload("\n".join(lines[:3] + lines[4:]))
    assert author.set({"lambda": 50}, x=["rain", "sun"]).results == first.results
    assert author.app.expander[0].proto.expanded


def test_each_fault_names_its_file_and_field_and_the_rest_still_load(tmp_path):
    faults = [
        ('"ridge_lasso"', '"home"', "page"),
        ("lambda = 50", "lambda = 5000", "after.lambda"),
        ("lambda = 50", "lamda = 50", "after.lamda"),
        ('"sun"]', '"snow"]', "before.x"),
        ("{used.ordinary}", "{used.other}", "explanation"),
        ("ordinary = 2", "ordinary = 3", "checks"),
        ("harvest.csv", "absent.csv", "data.file"),
        ("harvest.csv", "harvest.png", "data.file"),
        ("decimal =", "decimals =", "data.reading"),
        ("wind =", "gust =", "data.roles"),
        ("[3]", "[31]", "data.left_out"),
    ]
    for name in ("harvest.csv", "harvest.png"):
        shutil.copy(RELEASED / "harvest.csv", tmp_path / name)
    for k, (old, new, _) in enumerate(faults):
        (tmp_path / f"{k}-bad{k}.toml").write_text(HARVEST.replace(old, new), "utf-8")
    for name in ("20-good.toml", "21-good.toml"):
        (tmp_path / name).write_text(HARVEST, "utf-8")
    COURSE.open(tmp_path)
    expected = [[f"{k}-bad{k}.toml", field] for k, (_, _, field) in enumerate(faults)]
    assert [f.split(": ")[:2] for f in COURSE.faults] == [*expected, ["21-good.toml", "file"]]
    assert [lesson.key for lesson in COURSE.lessons] == ["good"] and len(COURSE_FILES) == 1


def test_a_refused_value_is_named_with_what_the_control_takes(tmp_path):
    shutil.copy(RELEASED / "harvest.csv", tmp_path)
    changes = [("= 50", "= 5000"), ('"crop"', '"corp"'), ('["rain", "sun"]', '"rain,snow"')]
    for k, change in enumerate(changes):
        (tmp_path / f"{k}.toml").write_text(HARVEST.replace(*change), "utf-8")
    COURSE.open(tmp_path)
    assert [fault.partition("does not allow ")[2] for fault in COURSE.faults] == [
        "“5000”. It takes numbers from 0.001 to 100.",
        "“corp”. It takes “rain”, “sun”, “wind”, “crop”.",
        "“snow”. The file's columns are “rain”, “sun”, “wind”, “crop”.",
    ]


def test_a_folder_from_windows_or_a_mac_loads_if_it_is_in_utf_8(tmp_path):
    shutil.copy(RELEASED / "harvest.csv", tmp_path / "März.csv")
    text = HARVEST.replace("harvest.csv", "März.csv").replace("\n", "\r\n")
    good = {"1-a.TOML": "utf-8-sig", "2-o\u0308.toml.txt": "utf-8"}
    bad = {"3-c.toml": "cp1252", "4-d.toml": "utf-16"}
    for name, encoding in (good | bad | {"._1-a.toml": "cp1252"}).items():
        (tmp_path / name).write_bytes(text.encode(encoding))
    COURSE.open(tmp_path)
    assert [lesson.key for lesson in COURSE.lessons] == ["a", "ö"]
    for name, fault in zip(bad, COURSE.faults, strict=True):
        assert fault.startswith(name) and "choose the encoding UTF-8" in fault


def test_a_link_to_a_lesson_that_is_not_there_says_so(visit):
    (toast,) = visit(RIDGE, lesson="gone").app.toast
    assert "no lesson “gone”" in toast.value and not visit(RIDGE, lesson=1).app.toast


def test_lessons_do_not_abandon_a_visitors_own_data(visit):
    page = visit(RIDGE).upload((RELEASED / "harvest.csv").read_bytes())
    mine = page.set({"lambda": 0.7}, x=["sun"]).results
    assert page.set(teach=True).tabs["open"] == "lessons" and page.results == mine
    assert page.click("lesson-start-zeros").results != mine
    assert page.click("lesson-guess-0").click("lesson-back").results == mine


@pytest.mark.parametrize("names", [["a", "b"], ["a,b"], ["a", 'Pipe, 2"', "a,b"], ['"b"']])
def test_a_link_keeps_any_names_and_plain_commas_still_part_them(names):
    assert parted(joined(names)) == names
    assert parted("a,,b c") == ["a", "b c"] and joined(["a", "b c"]) == "a,b c"


def test_a_column_whose_name_holds_a_comma_survives_lessons_and_links(visit, tmp_path):
    table = (RELEASED / "harvest.csv").read_text("utf-8")
    (tmp_path / "harvest.csv").write_text(table.replace("rain", '"Rain, mm"'), "utf-8")
    text = HARVEST.replace('["rain", "sun"]', '"Rain, mm"', 1).replace('"rain"', '"Rain, mm"')
    (tmp_path / "a.toml").write_text(text, "utf-8")
    COURSE.open(tmp_path)
    page = visit(RIDGE, lesson="a")
    assert not COURSE.faults and page.results["used.ordinary"] == 1
    link = dict(parse_qsl(page.set(lesson="", x=["sun", "Rain, mm"]).query))
    assert link["x"] == 'sun,"Rain, mm"' and visit(RIDGE, **link).results == page.results


def test_the_command_refuses_a_folder_that_is_not_there(tmp_path, capsys):
    with pytest.raises(SystemExit):
        _cli._without_course(["--course", str(tmp_path / "absent")])
    assert "there is no folder" in capsys.readouterr().err
