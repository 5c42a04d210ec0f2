from urllib.parse import parse_qsl

import pytest

from pages.methods import METHODS

LESSONS = {method.stem: method.lessons for method in METHODS}
EVERY_LESSON = [
    pytest.param(stem, lesson, id=f"{stem}-{lesson.key}")
    for stem, lessons in LESSONS.items()
    for lesson in lessons
]
TLS = "total_least_squares"


@pytest.mark.parametrize("stem", LESSONS)
def test_a_page_has_three_to_five_lessons_and_loses_in_one(stem):
    lessons = LESSONS[stem]
    assert 3 <= len({lesson.key for lesson in lessons}) == len(lessons) <= 5
    assert any(lesson.loses for lesson in lessons)
    assert all(lesson.page == stem and lesson.checks for lesson in lessons)


@pytest.mark.parametrize(("stem", "lesson"), EVERY_LESSON)
def test_a_lesson_shows_the_effect_that_it_describes(visit, stem, lesson):
    page = visit(stem, **lesson.before, lesson=lesson.key)
    assert lesson.question in page.text and not page.unused_link
    page.click(f"lesson-guess-{lesson.answer}")
    assert f"Right: “{lesson.guesses[lesson.answer]}”" in page.text
    assert not [check.text for check in lesson.checks if not check.holds(page.results)]
    assert not page.unused_link and "{" in lesson.explanation and "{" not in page.text


def test_a_wrong_guess_is_corrected_and_the_numbers_follow_a_drag(visit):
    page = visit(TLS).set(teach=True).click("lesson-guess-0")
    assert "You guessed “It stays near 1”; the answer is “It falls" in page.text
    assert f"its slope is {page.written['slope.ordinary']}" in page.text
    dragged = [shown for shown in page.frame(n=400).values() if "You guessed" in str(shown)]
    assert dragged and page.written["slope.ordinary"] not in dragged[0]


def test_an_explanation_that_is_no_longer_true_is_dated_or_withheld(visit):
    page = visit(TLS, lesson="flattening").click("lesson-no-guess")
    slope = page.written["slope.ordinary"]
    assert "Before you moved the controls" in page.set(x_sd=0).text
    assert f"its slope is {slope}" in page.text and page.written["slope.ordinary"] != slope
    newcomer = visit(TLS, **dict(parse_qsl(page.query)))
    assert "does not show" in newcomer.text and "spreads the points" not in newcomer.text
    assert "spreads the points" in page.click("lesson-again").text
    assert "Before you moved" not in page.text
    assert "Lesson 2 of" in page.click("lesson-next-lesson").text
    assert "lesson" not in page.click("lesson-close").query


def test_pin_keeps_a_ghost_and_its_numbers_until_it_is_pressed_again(visit):
    def ghosts():
        return [trace["y"] for trace in page.charts["fit"]["data"] if trace.get("meta") == "pinned"]

    page = visit(TLS)
    before, slope = page.trace("total")["y"], page.written["slope.total"]
    page.set(pin=True).set(slope=-2)
    assert before in ghosts() and before != page.trace("total")["y"]
    assert page.written["slope.pinned"] == slope
    page.set(data="penguins")
    assert not ghosts()
    page.set(data="line", pin=False)
    assert not ghosts() and "Pinned" not in page.text


def test_presenting_keeps_the_view_and_outlasts_reset_and_lessons(visit):
    page = visit(TLS, n=20, tab="iteration")
    charts, numbers = page.charts.keys(), page.written
    assert page.set(present=True).tabs["open"] == "iteration"
    assert (page.charts.keys(), page.written) == (charts, numbers)
    assert page.set(reset=True).query == "present=1"
    assert "present=1" in page.set(teach=True).click("lesson-guess-1").query


def test_a_lessons_number_is_short_for_its_scene_at_the_projector_too(visit):
    lesson = LESSONS[TLS][1]
    spelt_out = visit(TLS, **lesson.before, lesson=lesson.key, present=1)
    assert visit(TLS, lesson=2, present=1).query == spelt_out.query
