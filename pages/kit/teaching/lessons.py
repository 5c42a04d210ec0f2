"""Lessons: a question, the learner's guess, and an explanation from the numbers on screen.

The link holds the open lesson as `lesson`, and `guess` once the learner has committed to one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import streamlit as st

from pages.kit.controls.widgets import button
from pages.kit.display.readout import stressed
from pages.kit.server.output import at_rest, region
from pages.kit.server.run import RUN
from pages.kit.server.scene import Scene
from pages.kit.teaching.lesson import NO_GUESS, Lesson

_EARLIER = "Before you moved the controls: "
_MOVED = "With the controls as they are now, the effect that this lesson describes does not show."


def start(scene: Scene, lesson: Lesson) -> None:
    """Go to the scene over which the lesson asks its question."""
    scene.load({**scene.viewing, **lesson.before, "lesson": lesson.key})


def reveal(scene: Scene, lesson: Lesson, guess: str) -> None:
    """Go to the scene that answers it."""
    ghost = scene.pinned
    scene.load({**scene.viewing, **lesson.settings, "lesson": lesson.key, "guess": guess})
    scene.pinned = ghost if lesson.pin_before else {}


def follow_link(lessons: Sequence[Lesson], scene: Scene, parameters: dict[str, str]) -> None:
    """Load a link's scene. A lesson's key or number is short for its first scene."""
    scene.load(parameters)
    for number, lesson in enumerate(lessons, start=1):
        if parameters.get("lesson") in (lesson.key, str(number)):
            spelt_out = "guess" in parameters or parameters.keys() & lesson.before.keys()
            scene.load({**({} if spelt_out else lesson.before), **parameters, "lesson": lesson.key})


@at_rest
def lesson_cards(lessons: Sequence[Lesson]) -> None:
    """The Lessons tab: a card for each."""
    run = RUN.get()
    with st.container(horizontal=True, key="rl-cards"):
        for number, lesson in enumerate(lessons, start=1):
            with st.container(border=True, height="stretch", vertical_alignment="distribute"):
                st.html(f"<b>{number}. {escape(lesson.title)}</b><br>{escape(lesson.question)}")
                _button(f"Start lesson {number}", f"start-{lesson.key}", start, run.scene, lesson)


@dataclass(frozen=True)
class Banner:
    """The open lesson, which stands above the picture."""

    lessons: Sequence[Lesson]
    lesson: Lesson
    guess: str  # empty until the learner has made one

    @classmethod
    def of(cls, lessons: Sequence[Lesson]) -> "Banner | None":
        """The banner that the scene asks for. Call this before the page's body."""
        run, keys = RUN.get(), ["", *(lesson.key for lesson in lessons)]
        key = run.one_of("lesson", keys)
        lesson = lessons[keys.index(key) - 1] if key else None
        allowed = ["", NO_GUESS, *map(str, range(len(lesson.guesses)))] if lesson else [""]
        guess = run.one_of("guess", allowed)
        if not lesson:
            return None
        if lesson.pin_before and not guess:
            _pin(run.scene)
        return cls(lessons, lesson, guess)

    def show(self) -> None:
        """Call this after the page's body, whose numbers it reads."""
        with region("banner"):
            self._heading()
            self._text()
            self._buttons()

    @at_rest
    def _heading(self) -> None:
        number, title = self.lessons.index(self.lesson) + 1, escape(self.lesson.title)
        st.html(f"<h2>Lesson {number} of {len(self.lessons)}: {title}</h2>")

    @at_rest
    def _buttons(self) -> None:
        scene, lesson = RUN.get().scene, self.lesson
        later = self.lessons[self.lessons.index(lesson) + 1 :]
        with st.container(horizontal=True):
            if not self.guess:
                for k, guess in enumerate(self.lesson.guesses):
                    _button(guess, f"guess-{k}", reveal, scene, lesson, str(k))
                _button("Just show me", "no-guess", reveal, scene, lesson, NO_GUESS, quiet=True)
            else:
                if later:
                    _button("Next lesson", "next-lesson", start, scene, later[0])
                _button("Set it up again", "again", reveal, scene, lesson, self.guess, quiet=True)
            closed = {"lesson": "", "guess": ""}
            _button("Close", "close", lambda: scene.requested.update(closed), quiet=True)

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
def _pin(scene: Scene) -> None:
    scene.pinned, scene.pinning = {}, True


def _button(label: str, key: str, act: Callable[..., Any], *args: Any, quiet: bool = False) -> None:
    look = "tertiary" if quiet else "secondary"
    button(f"lesson-{key}", label, type=look, on_click=act, args=args)
