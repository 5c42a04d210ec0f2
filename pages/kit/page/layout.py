"""The frame of a page: its heading, a method's three columns, and how a refusal is shown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import parse_switch
from pages.kit.data.uploads import NoFileYet
from pages.kit.display.readout import notice, show_notes
from pages.kit.page.method import Method
from pages.kit.server import exchange
from pages.kit.server.output import Region, at_rest, columns, region
from pages.kit.server.run import RUN
from pages.kit.server.visit import Visit
from pages.kit.teaching.lessons import Banner, follow_link, start
from regcore import InputError


@dataclass(frozen=True)
class Stage:
    """The three columns that fit on the first screen."""

    controls: Region
    picture: Region
    numbers: Region


class Unfitted(InputError):
    """A refusal to show beside the picture, not in its place."""


@contextmanager
def method_page(method: Method) -> Iterator[Stage]:
    """Run a page's body. An `InputError` ends it and its message is shown."""
    lessons = method.lessons
    run = exchange.begin(
        method.stem, partial(follow_link, lessons), lambda scene: start(scene, lessons[0])
    )
    run.method, run.presenting = method, run.resolve("present", False, parse_switch)
    buttons = ["teach", "pin", "present", *([] if run.presenting else ["copy"]), "again"]
    with _heading(method.title, method.sentence, buttons):
        banner, above = Banner.of(lessons), region("lesson")
        with region("stage"):
            stage = run.stage = Stage(*columns("controls", "picture", "numbers"))
        run.below = region("below")
        try:
            yield stage
        except (InputError, NoFileYet) as refusal:
            with stage.numbers if isinstance(refusal, Unfitted) else stage.picture:
                show_refusal(refusal)
        with stage.numbers:
            show_notes()
        if banner:
            with above:
                banner.show()


@contextmanager
def plain_page(stem: str, title: str, sentence: str, *, buttons: bool = False) -> Iterator[Visit]:
    """A page that lays itself out. `buttons` adds Copy link and Reset."""
    run = exchange.begin(stem)
    with _heading(title, sentence, ["copy", "again"] if buttons else []):
        try:
            yield run.visit
        except (InputError, NoFileYet) as refusal:
            show_refusal(refusal)


def show_refusal(refusal: InputError | NoFileYet) -> None:
    with Region("refusal"):
        notice(str(refusal), "problem" if isinstance(refusal, InputError) else "info")


@contextmanager
def _heading(title: str, sentence: str, buttons: Sequence[str]) -> Iterator[None]:
    place_of_buttons = Region("buttons", _draw_heading(title, sentence))
    yield
    with place_of_buttons:
        exchange.finish(buttons)


@at_rest
def _draw_heading(title: str, sentence: str) -> Any:
    with st.container(horizontal=True, key="rl-heading"):
        st.html(f"<h1>{escape(title)}</h1><p>{escape(sentence)}</p>")
        RUN.get().status = st.container(key="rl-progress", width="content")
        return st.container(width="content")
