"""The frame of a method page: its title, its three columns and its tabs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import escape

import streamlit as st

from pages.kit import bridge
from pages.kit.controls import parse_switch, synced_widget
from pages.kit.lessons import Banner, Lesson, start
from pages.kit.menu import method_of
from pages.kit.readout import notice
from pages.kit.run import RUN, EndOfPage, Region, Run, in_frame
from pages.kit.scene import Scene
from pages.kit.uploads import NoFileYet
from pages.kit.visit import Visit, session_visit
from regcore import InputError


@dataclass(frozen=True)
class Stage:
    """The three columns that fit on the first screen."""

    controls: Region
    picture: Region
    numbers: Region

    @contextmanager
    def fitting(self, draw_points: Callable[[], None]) -> Iterator[None]:
        """If the fit is refused, still draw the points, so that the last edit can be undone."""
        try:
            yield
        except InputError as error:
            with self.picture:
                draw_points()
            raise _Unfitted(str(error)) from error


class _Unfitted(InputError):
    """A refusal to show beside the picture, not in its place."""


@contextmanager
def method_page(stem: str, sentence: str, lessons: Sequence[Lesson] = ()) -> Iterator[Stage]:
    """Run a page's body. An `InputError` ends it and its message is shown."""
    with _live_page(stem, method_of(stem).title, sentence, lessons) as run:
        run.presenting = run.resolve("present", False, parse_switch)
        banner, above = Banner.of(lessons), run.below
        stage = Stage(run.below, run.below, run.below)
        if not run.frame:
            above = st.container(key="rl-lesson")
            with st.container(key="rl-stage"):
                stage = Stage(*st.columns(3, gap="medium"))
            run.below = st.container(key="rl-below")
        with suppress(EndOfPage), _showing_refusals(stage):
            yield stage
        if banner:
            with above:
                banner.show()


@contextmanager
def plain_page(stem: str, title: str, sentence: str, *, buttons: bool = False) -> Iterator[Visit]:
    """A page that lays itself out. `buttons` adds Copy link and Reset."""
    with _live_page(stem, title, sentence, None, buttons) as run, suppress(EndOfPage):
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
def open_tab(tabs: Mapping[str, str]) -> Iterator[str]:
    """Draw tabs from {link key: label} and enter the open one, whose key is given.

    This must be the last thing on the page: the page ends here if the tabs are out of sight.
    """
    run, keys = RUN.get(), list(tabs)
    run.record.in_tabs = True
    if not run.needs_tabs and (run.presenting or (run.frame and not run.frame.with_tabs)):
        raise EndOfPage
    chosen = run.resolve("tab", keys[0], lambda raw: keys[keys.index(raw)])
    panel = run.below
    if not run.frame:
        by_label = {label: key for key, label in tabs.items()}
        with st.container(key="rl-tabs"):
            panels = st.tabs(list(by_label), **synced_widget("tab", tabs[chosen], by_label.get))
        panel = panels[keys.index(chosen)]
    with panel:
        try:
            yield chosen
        except InputError as error:
            notice(str(error), "problem")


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
    changes = dict(message["changes"])
    if changes.pop("reset", False):
        scene.reset()
    if changes.pop("teach", False) and lessons:
        start(scene, lessons[0])
    if "pin" in changes:
        scene.pinned, scene.pinning = {}, bool(changes.pop("pin"))
    scene.requested.update(changes)
    return bool(message["dragging"])
