"""The frame of a page: its heading, a method's stage, and how a refusal is shown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import button, parse_switch
from pages.kit.data.saved_work import open_chosen_work, save_button
from pages.kit.data.uploads import NoFileYet
from pages.kit.display.readout import notice, show_notes
from pages.kit.page.method import Method
from pages.kit.server import exchange
from pages.kit.server.assets import PAGES
from pages.kit.server.output import Region, at_rest, region
from pages.kit.server.run import RUN
from pages.kit.server.visit import Visit
from pages.kit.server.work import Stopped
from pages.kit.teaching.banner import Banner
from pages.kit.teaching.claims import claim_notice
from pages.kit.teaching.lessons import follow_link, teach
from regcore import InputError

REFUSALS = (InputError, NoFileYet, Stopped)


@dataclass(frozen=True)
class Stage:
    """The parts of a method's one screen, in reading order. web/stage.css places them."""

    lesson: Region
    controls: Region
    tabs: Region
    picture: Region
    views: Region
    below: Region
    numbers: Region


class Unfitted(InputError):
    """A refusal to show beside the picture, not in its place."""


@contextmanager
def method_page(method: Method) -> Iterator[Stage]:
    """Run a page's body. An `InputError` ends it and its message is shown."""
    lessons = method.lessons
    run = exchange.begin(method.stem, partial(follow_link, lessons), partial(teach, lessons))
    run.method, run.presenting = method, run.resolve("present", False, parse_switch)
    buttons = ["teach", "pin", "present", "share", "again"]
    buttons += [] if run.presenting else ["glossary", "copy"]
    with _heading(method.title, method.sentence, buttons):
        banner = Banner.of(lessons)
        with region("stage"):
            stage = run.stage = Stage(*(region(part.name) for part in fields(Stage)))
        run.below = stage.below
        with claim_notice(stage.numbers):
            try:
                yield stage
            except REFUSALS as refusal:
                with stage.numbers if isinstance(refusal, Unfitted) else stage.picture:
                    show_refusal(refusal)
        with stage.numbers:
            show_notes()
        if banner:
            with stage.lesson:
                banner.show()


@contextmanager
def plain_page(stem: str, title: str, sentence: str, *, buttons: bool = False) -> Iterator[Visit]:
    """A page that lays itself out. `buttons` adds Copy link and Reset."""
    run = exchange.begin(stem)
    with _heading(title, sentence, ["glossary", *(["copy", "again"] if buttons else [])]):
        try:
            yield run.visit
        except REFUSALS as refusal:
            show_refusal(refusal)


def show_refusal(refusal: Exception, name: str = "refusal") -> None:
    with Region(name):
        notice(str(refusal), "problem" if isinstance(refusal, InputError) else "info")
        if isinstance(refusal, Stopped):
            button(f"resume-{name}", "Run it again")


@contextmanager
def _heading(title: str, sentence: str, buttons: Sequence[str]) -> Iterator[None]:
    place_of_buttons = Region("buttons", _draw_heading(title, sentence))
    open_chosen_work()
    yield
    with place_of_buttons:
        save_button()
        exchange.finish(buttons)


@at_rest
def _draw_heading(title: str, sentence: str) -> Any:
    with st.container(horizontal=True, key="rl-heading"):
        st.html(f"<h1>{escape(title)}</h1>")
        with st.container(horizontal=True, key="rl-about"):
            st.html(f"<p>{escape(sentence)}</p>", width="content")
            if method := RUN.get().method:
                _say_what_to_learn_first(method)
        RUN.get().status = st.container(key="rl-progress", width="content")
        return st.container(horizontal=True, width="content", key="rl-buttons")


def _say_what_to_learn_first(method: Method) -> None:
    with st.container(horizontal=True, width="content", key="rl-first"):
        words = "Learn first:" if method.builds_on else "Start here: it builds on no other page."
        st.html(f"<p>{words}</p>", width="content")
        for stem in method.builds_on:
            st.page_link(PAGES / f"{stem}.py")
