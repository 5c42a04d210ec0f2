"""The papers' methods as cards, and every method as a step of a course."""

from html import escape

import streamlit as st

from pages import kit
from pages.kit.server.assets import WEB_URL
from pages.kit.teaching.course import COURSE
from pages.kit.teaching.lesson import as_label
from pages.methods import BY_STEM, METHODS


@kit.at_rest
def show_cards() -> None:
    """Each method's own main picture, and the question that it answers."""
    with st.container(horizontal=True, key="rl-gallery"):
        for method in (method for method in METHODS if method.from_paper):
            with st.container(height="stretch", gap=None):
                pictures = "".join(
                    f"<img src='{WEB_URL}/cards/{method.stem}-{theme}.webp' alt=''>"
                    for theme in ("light", "dark")
                )
                st.html(f"<div class='rl-thumbnail'>{pictures}</div>")
                st.page_link(method.script, label=f"**{method.title}**")
                st.html(f"<p class='rl-caption'>{escape(method.question)}</p>")


@kit.at_rest
def show_own_course() -> None:
    """The lecturer's lessons, if there is a course, and what is wrong with any that are missing."""
    if COURSE.lessons:
        _show_lessons()
    if COURSE.faults:
        with kit.folded(f"Lessons that did not load: {len(COURSE.faults)}"):
            for fault in COURSE.faults:
                kit.notice(fault, "caution")


def _show_lessons() -> None:
    st.html(
        f"<h2 class='rl-subheading'>Your course: {escape(COURSE.title)}</h2><p class='rl-caption'>"
        "In each lesson, guess what will happen, watch it, and read why."
    )
    with st.container(horizontal=True, key="rl-course"):
        for step, lesson in enumerate(COURSE.lessons, start=1):
            method = BY_STEM[lesson.page]
            st.page_link(
                method.script,
                label=rf"**{step}\. {as_label(lesson.title)}** · {method.title}",
                width="stretch",
                query_params={"lesson": lesson.key},
            )


@kit.at_rest
def show_our_course() -> None:
    """Each method's first lesson, in an order to teach them in. A lecturer's course replaces it."""
    if COURSE.lessons:
        return
    st.html(
        "<h2 class='rl-subheading'>A course, in order</h2><p class='rl-caption'>Each step opens a "
        "few lessons: guess what will happen, watch it, and read why. You need only least squares."
    )
    with st.container(horizontal=True, key="rl-course"):
        for step, method in enumerate(METHODS, start=1):
            st.page_link(
                method.script,
                label=rf"**{step}\. {method.title}.** {method.idea}",
                width="stretch",
                query_params={"lesson": "1"},
            )
