"""The open lesson, which stands above the picture: its question, and then its explanation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import button
from pages.kit.display.readout import stressed
from pages.kit.server.assets import PAGES
from pages.kit.server.output import at_rest, mount, region
from pages.kit.server.run import RUN, page_memory
from pages.kit.server.scene import UPLOAD, Scene
from pages.kit.teaching.course import COURSE
from pages.kit.teaching.draft import PREVIEW, draft, previewed
from pages.kit.teaching.lesson import NO_GUESS, Lesson, as_label
from pages.kit.teaching.lesson_file import FORMAT
from pages.kit.teaching.lessons import reveal, served, start
from regcore.tables.table import quoted

_EARLIER = "Before you moved the controls: "
_MOVED = "With the controls as they are now, the effect that this lesson describes does not show."


@dataclass(frozen=True)
class Banner:
    series: Sequence[Lesson]  # the course, or the page's own lessons
    lesson: Lesson
    guess: str  # empty until the learner has made one

    @classmethod
    def of(cls, own: Sequence[Lesson]) -> "Banner | None":
        """The banner that the scene asks for. Call this before the page's body."""
        run, lessons = RUN.get(), {lesson.key: lesson for lesson in (*served(own), *previewed())}
        lesson = lessons.get(run.one_of("lesson", ["", *lessons]))
        allowed = ["", NO_GUESS, *map(str, range(len(lesson.guesses)))] if lesson else [""]
        guess = run.one_of("guess", allowed)
        if "lesson" in run.refused:
            _say_missing(run.refused["lesson"])
        if not lesson:
            return None
        if lesson.pin_before and not guess:
            _pin(run.scene)
        if lesson.key == PREVIEW:
            return cls([lesson], lesson, guess)
        in_course = lesson in COURSE.lessons
        return cls(COURSE.lessons if in_course else served(own)[: len(own)], lesson, guess)

    def show(self) -> None:
        """Call this after the page's body, whose numbers it reads."""
        with region("banner"):
            self._heading()
            self._text()
            self._buttons()

    @at_rest
    def _heading(self) -> None:
        place = f"Lesson {self.series.index(self.lesson) + 1} of {len(self.series)}"
        place = "Preview" if self.lesson.key == PREVIEW else place
        st.html(f"<h2>{place}: {escape(self.lesson.title)}</h2>")

    @at_rest
    def _buttons(self) -> None:
        scene, lesson = RUN.get().scene, self.lesson
        with st.container(horizontal=True):
            if not self.guess:
                for k, guess in enumerate(lesson.guesses):
                    lesson_button(as_label(guess), f"guess-{k}", reveal, scene, lesson, str(k))
                _quiet_button("Just show me", "no-guess", reveal, scene, lesson, NO_GUESS)
            else:
                self._next_button()
                _quiet_button("Set it up again", "again", reveal, scene, lesson, self.guess)
            if RUN.get().presenting:
                _ask_the_room(lesson)
            if lesson.key == PREVIEW:
                _quiet_button("Edit", "edit", draft().show, scene, lesson.settings)
            elif left := own_scene():
                _quiet_button("Back to my data", "back", _go_back, scene, left)
            _quiet_button("Close", "close", lambda: scene.requested.update(lesson="", guess=""))

    def _next_button(self) -> None:
        run, later = RUN.get(), self.series[self.series.index(self.lesson) + 1 :]
        if later and later[0].page == run.page:
            lesson_button("Next lesson", "next-lesson", start, run.scene, later[0])
        elif later and button("lesson-next-lesson", "Next lesson"):
            link = {"lesson": later[0].key, **run.scene.viewing}
            st.switch_page(PAGES / f"{later[0].page}.py", query_params=link)

    def _text(self) -> None:
        pieces = [self.lesson.question]
        if self.guess:
            scene, explained = RUN.get().scene, self.lesson.explain(RUN.get().record)
            if explained:
                scene.explained = scene.explained or tuple(explained)
            elif earlier := scene.explained:
                explained = [_EARLIER + earlier[0], *earlier[1:]]
            pieces = ["", f"{self.lesson.outcome(self.guess)} ", *(explained or [_MOVED])]
        stressed(pieces)


@at_rest
def _say_missing(key: str) -> None:
    problem = f"This page has no lesson {quoted(key)}. Those that it has are in its Lessons tab."
    if key == PREVIEW:
        problem = "This link is to a lesson's preview, which only its author could see."
    st.toast(as_label(problem), duration="infinite")


def _ask_the_room(lesson: Lesson) -> None:
    """The browser takes the lesson to whichever process holds the votes."""
    uploaded = lesson.settings.get("data") == UPLOAD
    fields = {
        **{name: getattr(lesson, name) for name in ("page", "title", "question", "guesses")},
        "format": FORMAT,
        "answer": lesson.guesses[lesson.answer],
        "explanation": lesson.explanation,
        "pin": lesson.pin_before,
        **({} if uploaded else {"before": lesson.before, "after": lesson.settings}),
    }
    props = {
        "key": lesson.key,
        "lesson": fields,
        "shares": "nothing" if uploaded else "scene" if lesson.key == PREVIEW else "lesson",
        "token": RUN.get().visit.token,
        "loopback": st.get_option("server.address") in ("127.0.0.1", "localhost", "::1"),
    }
    with st.container(width="content", key="rl-ask"):
        mount("room", lesson.page, props)


def own_scene() -> dict[str, str]:
    """The link of the fit to the visitor's file, if they have left that for a lesson."""
    return page_memory("own scene", {})


def _go_back(scene: Scene, left: dict[str, str]) -> None:
    scene.load({**scene.viewing, **left})
    left.clear()


@at_rest
def _pin(scene: Scene) -> None:
    scene.pinned, scene.pinning = {}, True


def lesson_button(label: str, key: str, act: Callable[..., Any], *args: Any) -> None:
    button(f"lesson-{key}", label, on_click=act, args=args)


def _quiet_button(label: str, key: str, act: Callable[..., Any], *args: Any) -> None:
    button(f"lesson-{key}", label, type="tertiary", on_click=act, args=args)
