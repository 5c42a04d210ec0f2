"""Running a lesson's scene unseen, to learn what a student would get."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from typing import Any, TypeVar

from pages.kit.server.frames import play
from pages.kit.server.link_lists import parted
from pages.kit.server.run import Frame, Run
from pages.kit.server.scene import Scene
from pages.kit.server.visit import Visit
from pages.kit.teaching.lesson import NOT_OF_A_SCENE, Lesson, Link
from pages.kit.teaching.lesson_file import Fault
from regcore import InputError, Table
from regcore.tables.table import listed, quoted

T = TypeVar("T")


@dataclass
class Trial(Run):
    """A link falls back on a control's default without a word. A lesson's author must be told."""

    refusal: str = ""  # what the page showed in place of its picture
    offered: dict[str, Sequence[str]] = field(default_factory=dict)  # by each choice, by its key
    about_data: dict[str, str | list[str]] = field(default_factory=dict)  # defaults too

    @classmethod
    def of(cls, visit: Visit, link: Link) -> "Trial":
        frame = Frame(patient=True, whole=True)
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
        if per_data and isinstance(taken, str | list):
            self.about_data[key] = taken
        # A link may name columns that are not there.
        if isinstance(taken, list) and asked is not None and taken != [asked]:
            with suppress(ValueError):  # then it is refused already
                names = parted(asked) if isinstance(asked, str) else asked
                if absent := [name for name in names if name not in taken]:
                    self.refused[key] = absent[0]
        return taken

    def one_of(
        self, key: str, allowed: Sequence[str], default: str | None = None, per_data: bool = False
    ) -> str:
        self.offered[key] = allowed
        return super().one_of(key, allowed, default, per_data)

    @property
    def columns(self) -> list[str]:
        """Of the scene's file, if that is a table."""
        table = self.upload and self.upload.content
        return list(table.frame.columns) if isinstance(table, Table) else []

    def _why_refused(self, key: str) -> str:
        problem = f"The control does not allow {quoted(str(self.refused[key]))}."
        if key in self.offered:
            return f"{problem} It takes {_quoted_list(self.offered[key])}."
        if key in self.about_data and self.columns:
            return f"{problem} The file's columns are {_quoted_list(self.columns)}."
        if key not in self.sliders:
            return problem
        scale = self.sliders[key]["scale"]
        if scale.get("stops"):
            return f"{problem} It takes {listed([f'{stop:g}' for stop in scale['stops']], 20)}."
        kind = "whole numbers" if scale["integer"] else "numbers"
        return f"{problem} It takes {kind} from {scale['low']:g} to {scale['high']:g}."

    def check_scene(self, name: str, lesson: Lesson) -> None:
        """Raise a `Fault` unless the page took all of the scene `name`, and drew it."""
        if "data" in self.refused and lesson.data:
            raise Fault("data.file", "This page does not take that sort of file.")
        if key := next(iter(self.refused), ""):
            raise Fault(f"{name}.{key}", self._why_refused(key))
        if self.refusal:
            of_the_file = self.refusal.startswith("data.")  # it names its own field
            raise InputError(self.refusal) if of_the_file else Fault(name, self.refusal)
        if unused := list(self.scene.linked):
            there = listed([key for key in self.owners if key not in NOT_OF_A_SCENE], 30)
            raise Fault(f"{name}.{unused[0]}", f"This scene has no such control. It has {there}.")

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


def _quoted_list(names: Sequence[str]) -> str:
    return listed([quoted(name) for name in names if name], 20)
