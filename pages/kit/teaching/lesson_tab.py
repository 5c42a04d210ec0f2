"""The Lessons tab: a card for each, the course's first."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from pages.kit.server.output import at_rest
from pages.kit.server.run import RUN
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.teaching.banner import lesson_button, own_scene
from pages.kit.teaching.course import COURSE
from pages.kit.teaching.lesson import NOT_OF_A_SCENE, Lesson
from pages.kit.teaching.lessons import served, start


@at_rest
def show_lessons(own: Sequence[Lesson]) -> None:
    run = RUN.get()
    with st.container(horizontal=True, key="rl-cards"):
        for number, lesson in enumerate(COURSE.lessons, start=1):
            if lesson.page == run.page:
                _card(lesson, f"{COURSE.title}, {number}", f"Start the course's lesson {number}")
        for number, lesson in enumerate(served(own), start=1):
            if lesson not in COURSE.lessons:
                _card(lesson, str(number), f"Start lesson {number}")


def _card(lesson: Lesson, number: str, label: str) -> None:
    with st.container(border=True, height="stretch", vertical_alignment="distribute"):
        st.html(f"<b>{escape(f'{number}. {lesson.title}')}</b><br>{escape(lesson.question)}")
        lesson_button(label, f"start-{lesson.key}", _start, RUN.get().scene, lesson, own_scene())


def _start(scene: Scene, lesson: Lesson, left: dict[str, str]) -> None:
    if scene.link.get("data") == UPLOAD:
        left.clear()
        left.update({k: v for k, v in scene.link.items() if k not in (*NOT_OF_A_SCENE, "tab")})
    start(scene, lesson)
