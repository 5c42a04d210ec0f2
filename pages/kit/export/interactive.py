"""A scene with a frame for every stop of its sliders, which then needs no server."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from math import prod
from typing import Any

from pages.kit.display.charts import thinned
from pages.kit.export.offline_page import Pieces, offline_page
from pages.kit.server.bridge import as_json
from pages.kit.server.frames import play
from pages.kit.server.run import Frame, Run
from pages.kit.server.scene import SHARED, Scene
from pages.kit.server.visit import Visit
from pages.kit.teaching.draft import previewed
from pages.kit.teaching.lesson import NO_GUESS, Lesson
from pages.kit.teaching.lessons import reveal, served, start
from regcore import InputError
from regcore.tables.table import listed, quoted

_MOST_STOPS = {1: 130, 2: 9}  # of each slider, by how many move
_PLACES = ("lesson", "controls", "picture", "numbers", "below")
_FIXED = "fixed"


@dataclass(frozen=True)
class _Drawn:
    run: Run
    shown: dict[str, Any]
    places: dict[str, str]

    @property
    def results(self) -> str:
        """The charts and the numbers, without the sentences."""
        charts = [shown for shown in self.shown.values() if not isinstance(shown, str)]
        return as_json([charts, self.run.record.written])

    @property
    def handles(self) -> list[str]:
        """The sliders whose values its charts mark."""
        charts = (shown for shown in self.shown.values() if not isinstance(shown, str))
        shapes = (each for chart in charts for each in chart["figure"]["layout"].get("shapes", ()))
        return [shape["slider"] for shape in shapes if "slider" in shape]

    def has_chart_in(self, place: str) -> bool:
        charts = (name for name, shown in self.shown.items() if not isinstance(shown, str))
        return any(self.places[name] == place for name in charts)


class InteractiveFile:
    """Run through `sweep`, then take `html`. Use it in a thread that has no Streamlit session.

    With no `sliders`, or for "" among them, it takes the likeliest that changes the picture.
    """

    def __init__(self, visit: Visit, stem: str, scene: Scene, sliders: Sequence[str] = ()) -> None:
        self._visit, self._stem = visit, stem
        self._scene = scene.trial({"beside": "", "present": False})
        self._question: _Drawn | None = None
        opening = self._draw(self._scene)
        if opening.run.confidential:
            raise InputError(opening.run.confidential)
        if not opening.has_chart_in("picture"):
            raise InputError("This scene shows no picture yet. Choose data that it can fit.")
        refused = opening.run.refused
        self.method, self.lesson = opening.run.method, self._open_lesson(opening)
        if self.lesson:
            opening = self._ask_and_answer(self.lesson, opening)
        if not opening.has_chart_in("view"):
            opening = self._draw(self._scene, tab="fit")
        self._opening = opening
        self.data_file: str = opening.run.upload.name if opening.run.upload else ""
        self.ignored = self._scene.linked | refused  # link parameters that no control took
        usual = self._usual_slider() if "" in sliders or not sliders else []
        keys = self._checked(list(dict.fromkeys([*usual, *filter(None, sliders)])))
        self._sliders = [self._with_stops(opening.run.sliders[key], len(keys)) for key in keys]
        self.n_frames = prod(len(slider["stops"]) for slider in self._sliders)
        self._pieces, self._places = Pieces(), dict(opening.places)
        self._frames: list[Any] = []

    @property
    def name(self) -> str:
        """A lecturer's lessons are told apart, as several may be on one page."""
        if self.lesson and self.lesson not in self.method.lessons:
            return f"{self._stem}-{self.lesson.file_stem}.html"
        return f"{self._stem}.html"

    def sweep(self) -> Iterator[float]:
        """Draw the frames, the last slider moving fastest. Yields the share that is done."""
        keys = [slider["key"] for slider in self._sliders]
        for values in product(*(slider["stops"] for slider in self._sliders)):
            drawn = self._draw(self._scene.trial(dict(zip(keys, values, strict=True))))
            self._places |= drawn.places
            self._frames.append(self._kept(drawn, keys))
            yield len(self._frames) / self.n_frames

    def html(self) -> str:
        run = self._opening.run
        scene = {"sliders": self._sliders, "places": self._places, "frames": self._frames}
        lesson = None
        if self.lesson and self._question:
            guesses = [*map(str, range(len(self.lesson.guesses))), NO_GUESS]
            frames = [self._kept(self._question, [])]
            lesson = {
                "title": self.lesson.title,
                "guesses": list(self.lesson.guesses),
                "outcomes": [self.lesson.outcome(guess) for guess in guesses],
                "question": {"sliders": [], "places": self._question.places, "frames": frames},
            }
        data = f"{self.data_file}, which is inside this file" if self.data_file else run.data_label
        about = {"sentence": self.method.sentence, "data": data, "scene": scene, "lesson": lesson}
        return offline_page(self.method, about, self._pieces)

    def _draw(self, scene: Scene, **changes: Any) -> _Drawn:
        """As a rerun would, so that slow views are computed and no curve leaves its axes."""
        scene.requested.update(changes)
        frame = Frame(patient=True, whole=True)
        run = play(Run(self._visit, self._stem, scene, frame=frame))
        shown = {
            name: each if isinstance(each, str) else {**each, "edit": None}
            for name, each in frame.shown.items()
            if "source" not in frame.regions[name] or _place(frame.regions[name]) != "controls"
        }
        return _Drawn(run, shown, {name: _place(frame.regions[name]) for name in shown})

    def _open_lesson(self, opening: _Drawn) -> Lesson | None:
        key = self._scene.values.get((SHARED, "lesson"))
        lessons = [*served(opening.run.method.lessons), *previewed()]
        return next((each for each in lessons if each.key == key), None)

    def _ask_and_answer(self, lesson: Lesson, opening: _Drawn) -> _Drawn:
        """The file opens on the question, even if the visitor has answered it."""
        answered = (SHARED, "guess") in self._scene.values
        asking = self._scene
        if answered:
            start(asking := Scene(), lesson)
        self._question = self._draw(asking) if answered else opening
        if not self._question.has_chart_in("view"):
            self._question = self._draw(asking, tab="fit")
        if answered:
            return opening
        if lesson.pin_before:
            asking.pinned, asking.pinning = {}, True
            self._draw(asking)
        reveal(asking, lesson, NO_GUESS)
        return self._draw(asking)

    def _checked(self, keys: list[str]) -> list[str]:
        movable = self._movable()
        if len(keys) > len(_MOST_STOPS):
            raise InputError("Choose one slider, or two.")
        for key in keys:
            if key not in movable:
                names = listed(movable, 20)
                raise InputError(f"No slider {quoted(key)} can move here. These can: {names}.")
            if not self._changes_something(key):
                label = self._opening.run.sliders[key]["label"]
                raise InputError(f"{quoted(label)} changes nothing by itself. Choose another.")
        return keys

    def _usual_slider(self) -> list[str]:
        """The one that the lesson moves, or that a chart marks, or a parameter of the method."""
        before, after = (self.lesson.before, self.lesson.settings) if self.lesson else ({}, {})
        moved = [key for key in {**before, **after} if before.get(key) != after.get(key)]
        own = [each.key for model in self.method.models for each in model.parameters]
        declared, movable = self._opening.run.parameters, self._movable()
        likely = (
            key
            for key in dict.fromkeys([*moved, *self._opening.handles, *own, *declared, *movable])
            if key in movable
        )
        return [*filter(None, [next(filter(self._changes_something, likely), None)])]

    def _movable(self) -> list[str]:
        return [key for key, slider in self._opening.run.sliders.items() if not slider["disabled"]]

    def _changes_something(self, key: str) -> bool:
        stops, usual = self._opening.run.sliders[key]["stops"], self._opening.results
        tried = (stops[len(stops) // 3], stops[0], stops[-1])
        return any(self._draw(self._scene.trial({key: v})).results != usual for v in tried)

    @staticmethod
    def _with_stops(slider: dict[str, Any], n_sliders: int) -> dict[str, Any]:
        usual = slider["stops"]
        kept = [usual[k] for k in thinned(len(usual), _MOST_STOPS[n_sliders])]
        stops = sorted({*kept, slider["value"]})
        scale = {**slider["scale"], "stops": stops, "zero": False}
        return {**slider, "stops": stops, "scale": scale}

    def _kept(self, drawn: _Drawn, moving: Sequence[str]) -> Any:
        """With the sliders' values as the page took them, as one's range may follow the other."""
        sliders = [drawn.run.sliders.get(key, {}) for key in moving]
        labels = [slider.get("label") for slider in sliders]
        fixed = "".join(
            f"<div><dt>{escape(label)}</dt><dd>{escape(value)}</dd></div>"
            for label, value in drawn.run.record.settings.items()
            if label not in labels and value
        )
        shown = drawn.shown | {_FIXED: f"<dl>{fixed}</dl>"}
        return self._pieces.kept({"shown": shown, "values": [s.get("value") for s in sliders]})


def _place(regions: Sequence[str]) -> str:
    inside = [name for name in regions if name in ("view", "paired")]
    return (inside or [name for name in reversed(regions) if name in _PLACES] or ["below"])[0]
