"""Make a lesson: the form, in the Lessons tab, beside the controls that set its scenes."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import button
from pages.kit.display.readout import caption, notice
from pages.kit.server.output import mount, region
from pages.kit.server.run import RUN, Record
from pages.kit.server.visit import release_file
from pages.kit.teaching.draft import PREVIEW, SCENES, Draft, file_named, lines_of, true_checks
from pages.kit.teaching.lesson_file import LONGEST, Fault, read_lesson, write_lesson
from pages.kit.teaching.lessons import start
from regcore import InputError
from regcore.tables.table import listed, quoted

_CHECKS = "Students get the explanation only while these hold, so check all that it claims."


def show_maker(draft: Draft, views: Mapping[str, str]) -> None:
    """`views` are the labels of the tabs that a scene may open, by key."""
    with region("maker"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html("<h2>Make a lesson</h2>")
            opened = _pick_file()
            button("maker-leave", "Back to the lessons", on_click=lambda: _leave(draft))
        _open(draft, opened)
        _set_scenes(draft, views)
        _write_question(draft)
        tools = _write_explanation(draft)
        _finish(draft)
        with tools:
            _mount_tools(draft)


def _leave(draft: Draft) -> None:
    draft.is_open = False


def _pick_file() -> Any:
    """The file that has just been chosen. The picker is then replaced by a closed one."""
    memory = RUN.get().visit.memory
    key = f"lesson-picker-{memory.get('lessons opened', 0)}"
    if file := st.session_state.get(key):
        memory["lessons opened"] = memory.get("lessons opened", 0) + 1
        release_file(file.file_id)
    key = f"lesson-picker-{memory.get('lessons opened', 0)}"
    with st.popover("Open a lesson's file", key=f"{key}-opener"):
        label = "It replaces what is in the form"
        st.file_uploader(label, ["toml", "txt"], key=key, max_upload_size=1)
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
        draft.tab = draft.tab if draft.tab in tabs else ""
        label = "Set the page's controls, and the tab that students will see"
        st.selectbox(label, list(tabs), format_func=tabs.__getitem__, **_bound(draft, "tab"))
        for name in SCENES:
            if button(f"maker-{name}", f"Use as the scene {name}"):
                try:
                    draft.set_scene(name)
                except InputError as error:
                    problem = str(error)
    notice(problem, "problem")
    for name in SCENES:
        with st.container(horizontal=True, vertical_alignment="center", key=f"rl-scene-{name}"):
            caption(f"{name.capitalize()}: {_described(draft, name)}")
            with suppress(Fault, KeyError):  # it is not set, or its file is not here
                act = {"on_click": draft.show, "args": (RUN.get().scene, draft.link(name))}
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
    return value if isinstance(value, str) else listed([quoted(each) for each in value], 4)


def _write_question(draft: Draft) -> None:
    left, right = st.columns([3, 2])
    with left:
        st.text_input("Title", max_chars=LONGEST["title"], **_bound(draft, "title"))
        st.text_area("Question", height=80, **_bound(draft, "question"))
    with right:
        st.text_area("Guesses, one to a line", height=80, **_bound(draft, "guesses"))
        guesses = list(dict.fromkeys(lines_of(draft.guesses)))
        draft.answer = draft.answer if draft.answer in guesses else None
        hint = "Choose one" if guesses else "Type the guesses, then click here"
        st.selectbox("The right guess", guesses, None, placeholder=hint, **_bound(draft, "answer"))


def _write_explanation(draft: Draft) -> Any:
    """Returns the place for the lists that write in these two boxes."""
    left, right = st.columns([3, 2])
    with left:
        st.text_area("Explanation", height=80, **_bound(draft, "explanation"))
    with right:
        st.text_area("Checks, one to a line", height=80, help=_CHECKS, **_bound(draft, "checks"))
    return st.container()


def _mount_tools(draft: Draft) -> None:
    before, after = (_record(draft, name) for name in SCENES)
    numbers = {
        f"{{{key}}}": f"{label}: {after.written[key]}" for key, label in after.labels.items()
    }
    lists = {"explanation": numbers, "checks": true_checks(before, after)}
    props = {
        name: [[text, words.replace(" | ", ", ")] for text, words in items.items()]
        for name, items in lists.items()
    }
    mount("maker", RUN.get().page, {**props, "download": draft.download})


def _record(draft: Draft, name: str) -> Record:
    try:
        return draft.tried(name).record if name in draft.scenes else Record()
    except Fault:  # the form's last line says so
        return Record()


def _finish(draft: Draft) -> None:
    """The buttons act within the run, as the press that ends some typing arrives with it."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Keep the first fit as a ghost", **_bound(draft, "pin"))
        preview = button("maker-preview", "Preview", type="primary")
        download = button("maker-download", "Download the lesson", icon=":material/download:")
        _offer_to_read_again(draft)
    try:
        lesson = draft.lesson()
    except InputError as fault:
        if preview or download:
            notice(_in_the_forms_words(fault), "problem")
        else:
            caption(_in_the_forms_words(fault))
        return
    if preview:
        before, after = (draft.link(name) for name in SCENES)
        draft.previewed = replace(lesson, key=PREVIEW, before=before, settings=after)
        start(RUN.get().scene, draft.previewed)
        st.rerun()
    if download:
        name = draft.file_name or f"{lesson.file_stem}.toml"
        draft.download = {"id": secrets.token_hex(4), "name": name, "text": write_lesson(lesson)}
    beside = f", with {lesson.data.file}," if lesson.data else ""
    caption(
        "Both scenes are the same, so nothing will move."
        if lesson.before == lesson.settings
        else "",
        f"Put the file{beside} in your course's folder. In a preview, Share exports it.",
    )


def _in_the_forms_words(fault: InputError) -> str:
    if not isinstance(fault, Fault):
        return str(fault)
    part, _, key = fault.field.partition(".")
    if part in SCENES:
        return f"The scene {part}{f', at {key}' if key else ''}: {fault.problem}"
    return fault.problem if part == "data" else f"{part.capitalize()}: {fault.problem}"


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
