"""Running a lesson's scene unseen, to learn what a student would get."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html import unescape
from typing import Any, TypeVar

from pages.kit.server.frames import play
from pages.kit.server.run import Frame, Run
from pages.kit.server.scene import Scene
from pages.kit.server.visit import Visit
from pages.kit.teaching.lesson import Lesson, Link
from pages.kit.teaching.lesson_file import Fault
from regcore import InputError
from regcore.tables.table import listed, quoted

T = TypeVar("T")


@dataclass
class Trial(Run):
    """A link falls back on a control's default without a word. A lesson's author must be told."""

    refusal: str = ""  # what the page showed in place of its picture

    @classmethod
    def of(cls, visit: Visit, link: Link) -> "Trial":
        frame = Frame(patient=True)
        trial = cls(visit, visit.page, Scene(linked=dict(link)), frame=frame)
        with ThreadPoolExecutor(1) as outside_the_session:
            outside_the_session.submit(play, trial).result()
        told = (html for name, html in frame.shown.items() if name.startswith("refusal-"))
        trial.refusal = unescape(re.sub("<[^>]*>", "", "".join(told)))
        return trial

    def resolve(
        self,
        key: str,
        default: T,
        parse: Callable[[Any], T],
        per_data: bool = False,
        refit: Callable[[T], T] | None = None,
    ) -> T:
        asked = self.scene.linked.get(key)
        taken = super().resolve(key, default, parse, per_data, refit)
        if isinstance(asked, list) and taken != asked:  # a link may name columns that are not there
            self.refused[key] = asked
        return taken

    def check_scene(self, name: str, lesson: Lesson) -> None:
        """Raise a `Fault` unless the page took all of the scene `name`, and drew it."""
        if "data" in self.refused and lesson.data:
            raise Fault("data.file", "This page does not take that sort of file.")
        if self.refused:
            raise Fault(
                f"{name}.{next(iter(self.refused))}", "The control does not allow this value."
            )
        if self.refusal:
            of_the_file = self.refusal.startswith("data.")  # it names its own field
            raise InputError(self.refusal) if of_the_file else Fault(name, self.refusal)
        if unused := list(self.scene.linked):
            raise Fault(f"{name}.{unused[0]}", "This scene has no such control.")

    def check_explanation(self, lesson: Lesson) -> None:
        """Raise a `Fault` unless this scene would show the lesson's explanation."""
        record = self.record
        checked = [key for check in lesson.checks for key in check.keys]
        wanted = ("explanation", lesson.quoted, record.written), ("checks", checked, record.results)
        for name, keys, known in wanted:
            if absent := [key for key in keys if key not in known]:
                there = listed(list(known), 30)
                raise Fault(name, f"The scene after has no {quoted(absent[0])}. It has {there}.")
        for check in lesson.checks:
            if not check.holds(record.results):
                values = listed([f"{key} is {record.results[key]:.4g}" for key in check.keys])
                raise Fault("checks", f"{check.text} is false in the scene after: {values}.")
