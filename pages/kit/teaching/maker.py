"""Make a lesson: the form, in the Lessons tab, beside the controls that set its scenes."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import button
from pages.kit.display.readout import caption, notice
from pages.kit.export.buttons import download_file
from pages.kit.server.output import region
from pages.kit.server.run import RUN, Record
from pages.kit.server.visit import release_file
from pages.kit.teaching.draft import PREVIEW, SCENES, Draft, file_named, lines_of, true_checks
from pages.kit.teaching.lesson import Lesson
from pages.kit.teaching.lesson_file import LONGEST, Fault, read_lesson, write_lesson
from pages.kit.teaching.lessons import go_to, start
from regcore import InputError

_CHECKS = "Students get the explanation only while these hold, so check all that it claims."


def show_maker(draft: Draft, views: Mapping[str, str]) -> None:
    """`views` are the labels of the tabs that a scene may open, by key."""
    with region("maker"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html("<h2>Make a lesson</h2>")
            with st.popover("Open a lesson's file"):
                opened = _pick_file()
            button("maker-leave", "Back to the lessons", on_click=lambda: _leave(draft))
        _open(draft, opened)
        _set_scenes(draft, views)
        _write_question(draft)
        _write_explanation(draft)
        _finish(draft)


def _leave(draft: Draft) -> None:
    draft.is_open = False


def _pick_file() -> Any:
    """The file that has just been chosen. The picker is then replaced by an empty one."""
    memory = RUN.get().visit.memory
    key = f"lesson-picker-{memory.get('lessons opened', 0)}"
    if file := st.session_state.get(key):
        memory["lessons opened"] = memory.get("lessons opened", 0) + 1
        release_file(file.file_id)
    key = f"lesson-picker-{memory.get('lessons opened', 0)}"
    st.file_uploader("It replaces what is in the form", ["toml"], key=key)
    return file


def _open(draft: Draft, file: Any) -> None:
    problem = ""
    if file:
        try:
            lesson = read_lesson(file.name, file.getvalue())
            if lesson.page != RUN.get().page:
                raise Fault("page", f"Open it on its own page, {lesson.page}.")
            draft.take(lesson, file.name)
        except Fault as fault:
            problem = f"{file.name} was not opened. {fault}"
    notice(problem, "problem")


def _set_scenes(draft: Draft, views: Mapping[str, str]) -> None:
    problem, tabs = "", {"": "Fit", **views}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"{RUN.get().page}.maker-view"
        label = "Set the controls, and choose a tab"
        tab = st.selectbox(label, list(tabs), format_func=tabs.__getitem__, key=key)
        for name in SCENES:
            if button(f"maker-{name}", f"Use as the scene {name}"):
                try:
                    draft.set_scene(name, tab)
                except InputError as error:
                    problem = str(error)
    notice(problem, "problem")
    for name in SCENES:
        with st.container(horizontal=True, vertical_alignment="center", key=f"rl-scene-{name}"):
            caption(f"{name.capitalize()}: {_described(draft, name)}")
            with suppress(Fault, KeyError):  # it is not set, or its file is not here
                link = {**draft.link(name), "tab": "lessons"}
                act = {"on_click": go_to, "args": (RUN.get().scene, link)}
                button(f"maker-show-{name}", f"Show the scene {name}", type="tertiary", **act)


def _described(draft: Draft, name: str) -> str:
    if name not in draft.scenes:
        return "not set."
    data, scene = draft.data[name], draft.scenes[name]
    parts = [
        "edited points" if key == "points" else f"{key} = {_joined(value)}"
        for key, value in scene.items()
    ]
    return "; ".join([*([data.file] if data else []), *parts]) or "the page's defaults."


def _joined(value: str | list[str]) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def _write_question(draft: Draft) -> None:
    left, right = st.columns([3, 2])
    with left:
        st.text_input("Title", max_chars=LONGEST["title"], **_bound(draft, "title"))
        st.text_area("Question", height=80, **_bound(draft, "question"))
    with right:
        st.text_area("Guesses, one to a line", height=80, **_bound(draft, "guesses"))
        guesses = list(dict.fromkeys(lines_of(draft.guesses)))
        draft.answer = draft.answer if draft.answer in guesses else None
        st.selectbox("The right guess", guesses, None, **_bound(draft, "answer"))


def _write_explanation(draft: Draft) -> None:
    before, after = (_record(draft, name) for name in SCENES)
    numbers = {
        f"{{{key}}}": f"{label}: {after.written[key]}" for key, label in after.labels.items()
    }

    def insert(number: str) -> None:
        draft.explanation = f"{draft.explanation.rstrip()} {number}".lstrip()

    def add(check: str) -> None:
        draft.checks = "\n".join(dict.fromkeys([*lines_of(draft.checks), check]))

    left, right = st.columns([3, 2])
    with left:
        st.text_area("Explanation", height=80, **_bound(draft, "explanation"))
        _menu("number", "Insert a live number", numbers, insert)
    with right:
        st.text_area("Checks, one to a line", height=80, help=_CHECKS, **_bound(draft, "checks"))
        _menu("check", "Add a check", true_checks(before, after), add)


def _record(draft: Draft, name: str) -> Record:
    try:
        return draft.tried(name).record if name in draft.scenes else Record()
    except Fault:  # the form's last line says so
        return Record()


def _finish(draft: Draft) -> None:
    lesson = None
    try:
        lesson = draft.lesson()
        beside = f", with {lesson.data.file}," if lesson.data else ""
        remark = f"Put the file{beside} in your course's folder. In a preview, Share exports it."
    except InputError as fault:
        remark = f"Still to do: {fault}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Keep the first fit as a ghost", **_bound(draft, "pin"))
        if lesson:
            _offer(draft, lesson)
        else:
            _offer_to_read_again(draft)
    caption(remark)


def _offer(draft: Draft, lesson: Lesson) -> None:
    scene = RUN.get().scene
    shown = replace(lesson, key=PREVIEW, before=draft.link("before"), settings=draft.link("after"))

    def preview() -> None:
        draft.previewed = shown
        start(scene, shown)

    button("maker-preview", "Preview", type="primary", on_click=preview)
    key = "_".join(re.findall(r"\w+", lesson.title.lower())) or "lesson"
    name = draft.file_name or f"{key}.toml"
    download_file(name, "Download the lesson", lambda: write_lesson(lesson).encode())


def _offer_to_read_again(draft: Draft) -> None:
    data, uploads = draft.data.get("after"), RUN.get().visit.uploads
    upload = file_named(data.file) if data else None
    differs = data and upload and data.key != data.of(upload).key
    if data and upload and differs and button("maker-reread", "Read my file as the lesson does"):
        uploads[upload.kind.slot] = data.read(upload.kind, upload.data)
        st.rerun()


def _bound(draft: Draft, name: str) -> dict[str, Any]:
    """Arguments that make a widget show this field of the draft, and change it."""
    key = f"{RUN.get().page}.maker-{name}"
    if st.session_state.get(key, ...) != getattr(draft, name):
        st.session_state[key] = getattr(draft, name)
    return {"key": key, "on_change": lambda: setattr(draft, name, st.session_state[key])}


def _menu(name: str, label: str, options: Mapping[str, str], act: Callable[[str], None]) -> None:
    """A list that acts on a choice, and is then empty again."""
    key = f"{RUN.get().page}.maker-{name}"

    def chosen() -> None:
        if choice := st.session_state[key]:
            act(choice)
        st.session_state[key] = None

    st.selectbox(
        label,
        list(options),
        None,
        format_func=lambda option: options[option].replace(" | ", ", "),
        key=key,
        on_change=chosen,
        placeholder=label if options else f"{label}: set the scenes first",
        label_visibility="collapsed",
        disabled=not options,
    )
