"""The frame of a method page: its title, its three columns and its tabs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

import streamlit as st

from pages.kit.controls.widgets import parse_switch
from pages.kit.data.uploads import NoFileYet
from pages.kit.display.readout import notice
from pages.kit.page.menu import method_of
from pages.kit.page.tabs import Draw, Tabs, show_tabs
from pages.kit.server import bridge
from pages.kit.server.run import RUN, Region, Run, in_frame
from pages.kit.server.scene import Scene
from pages.kit.server.visit import Visit, session_visit
from pages.kit.teaching.lessons import Banner, Lesson, lesson_cards, start
from regcore import InputError


@dataclass(frozen=True)
class Stage:
    """The three columns that fit on the first screen, and the tabs below them."""

    controls: Region
    picture: Region
    numbers: Region
    lessons: Sequence[Lesson]

    @contextmanager
    def fitting(self, draw_points: Callable[[], None]) -> Iterator[None]:
        """If the fit is refused, still draw the points, so that the last edit can be undone."""
        try:
            yield
        except InputError as error:
            with self.picture:
                draw_points()
            raise _Unfitted(str(error)) from error

    def tabs(self, own: Tabs, *, tune: Draw, maths: Draw, downloads: Draw) -> None:
        """End the page with its own tabs, then the four that every method has."""
        usual = {
            "tune": ("Good settings", tune),
            "lessons": ("Lessons", lambda: lesson_cards(self.lessons)),
            "maths": ("Mathematics", maths),
            "downloads": ("Downloads", downloads),
        }
        show_tabs({**own, **usual})


class _Unfitted(InputError):
    """A refusal to show beside the picture, not in its place."""


@contextmanager
def method_page(stem: str, sentence: str, lessons: Sequence[Lesson] = ()) -> Iterator[Stage]:
    """Run a page's body. An `InputError` ends it and its message is shown."""
    with _live_page(stem, method_of(stem).title, sentence, lessons) as run:
        run.presenting = run.resolve("present", False, parse_switch)
        banner, above = Banner.of(lessons), run.below
        stage = Stage(run.below, run.below, run.below, lessons)
        if not run.frame:
            above = st.container(key="rl-lesson")
            with st.container(key="rl-stage"):
                controls, picture, numbers = st.columns(3, gap="medium")
            stage = Stage(controls, picture, numbers, lessons)
            run.below = st.container(key="rl-below")
        with _showing_refusals(stage):
            yield stage
        if banner:
            with above:
                banner.show()


@contextmanager
def plain_page(stem: str, title: str, sentence: str, *, buttons: bool = False) -> Iterator[Visit]:
    """A page that lays itself out. `buttons` adds Copy link and Reset."""
    with _live_page(stem, title, sentence, None, buttons) as run:
        try:
            yield run.visit
        except (InputError, NoFileYet) as refusal:
            notice(str(refusal), "problem" if isinstance(refusal, InputError) else "info")


@contextmanager
def _live_page(
    stem: str, title: str, sentence: str, lessons: Sequence[Lesson] | None, buttons: bool = True
) -> Iterator[Run]:
    """The heading, and the exchange with the browser. Only a method page has `lessons`."""
    if in_frame():
        yield RUN.get()
        return

    visit = session_visit()
    scene, arriving = visit.scenes.setdefault(stem, Scene()), visit.page != stem
    if arriving:
        visit.page = stem
        visit.remembered.shrink()
        _follow_address(scene, lessons or ())
        # Only a browser, known by its time zone, can say when the tabs come into sight.
        scene.tabs_in_sight = st.context.timezone is None
    run = Run(visit, stem, scene, dragging=_receive(stem, scene, lessons or ()), arriving=arriving)
    RUN.set(run)
    with st.container(horizontal=True, key="rl-heading"):
        st.html(f"<h1>{escape(title)}</h1><p>{escape(sentence)}</p>")
        run.status = st.container(key="rl-progress", width="content")
        actions = st.container(width="content")
    yield run

    offered = {
        "teach": bool(lessons),
        "pin": lessons is not None,
        "present": lessons is not None,
        "copy": buttons and not run.presenting,
        "again": buttons,
    }
    # The browser holds back its next change until this echo, so it must come after the pictures.
    props = {
        "echo": scene.last_message,
        "query": run.finish(),
        "partial": run.points_link is None,
        "loads": scene.loads,
        "page": stem,
        "token": visit.token,
        "buttons": [name for name, shown in offered.items() if shown],
        "pinned": bool(scene.pinned),
        "pinnable": run.pinnable,
        "presenting": run.presenting,
        "lessonInTab": run.needs_tabs,
    }
    with actions:
        state = bridge.mount("link", stem, props, width="content", on_message_change=lambda: None)
    if scene.last_message is None:
        # After a server restart the browser repeats its last message; the link already has it.
        scene.last_message = (state.get("message") or {}).get("id", "")


@contextmanager
def _showing_refusals(stage: Stage) -> Iterator[Stage]:
    try:
        yield stage
    except NoFileYet as prompt:
        with stage.picture:
            notice(str(prompt))
    except InputError as error:
        with stage.numbers if isinstance(error, _Unfitted) else stage.picture:
            notice(str(error), "problem")


def _follow_address(scene: Scene, lessons: Sequence[Lesson]) -> None:
    """Load the scene that the address names, if that is another than the visitor left here."""
    parameters = st.query_params.to_dict()
    if not parameters or parameters == scene.link:
        return
    scene.load(parameters)
    # A lesson alone, by its key or its number, is short for the scene that it starts from.
    viewing = {key: parameters.pop(key) for key in ["present"] if key in parameters}
    for number, lesson in enumerate(lessons, start=1):
        if parameters in ({"lesson": lesson.key}, {"lesson": str(number)}):
            start(scene, lesson)
            scene.linked.update(viewing)


def _receive(stem: str, scene: Scene, lessons: Sequence[Lesson]) -> bool:
    """Take in the browser's newest changes. Returns whether a drag is under way."""
    message = st.session_state.get(bridge.element_key("link", stem), {}).get("message")
    if not message or message["id"] == scene.last_message:
        return False
    scene.last_message = message["id"]
    scene.tabs_in_sight = message.get("tabs", scene.tabs_in_sight)
    changes = dict(message["changes"])
    if changes.pop("reset", False):
        scene.reset()
    if changes.pop("teach", False) and lessons:
        start(scene, lessons[0])
    if "pin" in changes:
        scene.pinned, scene.pinning = {}, bool(changes.pop("pin"))
    scene.requested.update(changes)
    return bool(message["dragging"])
