"""One pass through a page's script: a Streamlit rerun, or a frame (see frames.py)."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import urlencode

from pages.kit.server.identity import digest, serial_number
from pages.kit.server.link_lists import joined
from pages.kit.server.scene import SHARED, UPLOAD, Scene
from pages.kit.server.snapshot import Snapshot
from pages.kit.server.visit import Visit

T = TypeVar("T")

_REFUSED: Any = object()
_NOT_PINNED = ("lesson", "guess", "present", "claim")


@dataclass
class Frame:
    """What a frame has drawn so far: charts' props and readouts' HTML, by name."""

    patient: bool = False  # nobody is waiting, so it may take its time
    whole: bool = False  # it stands in for a rerun, so `unless_dragged` work is done too
    ahead: bool = False  # nobody has asked for it yet, so it yields to anyone who asks
    shown: dict[str, Any] = field(default_factory=dict)
    regions: dict[str, tuple[str, ...]] = field(default_factory=dict)  # round each, by name
    behind: bool = False  # it shows a slow result of earlier settings
    outgrown: bool = False  # as its run's
    personal: bool = False  # it has read what the visit remembers, besides its scene
    began: float = field(default_factory=time.monotonic)


@dataclass
class Record:
    """What a run has put on screen, for lessons, the script and the report."""

    results: dict[str, float] = field(default_factory=dict)  # by key, such as "error.ridge"
    written: dict[str, str] = field(default_factory=dict)  # the same, as they are shown
    labels: dict[str, str] = field(default_factory=dict)  # and what they are called
    notes: list[str] = field(default_factory=list)  # on what was left out, yet to be shown
    validation: Any = None  # what was cross-validated, for the script
    settings: dict[str, str] = field(default_factory=dict)  # by label, outside the tabs
    readouts: list[str] = field(default_factory=list)  # as HTML, outside the tabs
    in_tabs: bool = False

    def setting(self, label: str, value: str, disabled: str = "") -> None:
        if not (self.in_tabs or disabled):
            self.settings[" ".join(label.replace("`", "").split())] = value


class TooSlowForFrame(Exception):
    """The work needs a progress bar, which only a rerun can show."""


@dataclass
class Run:
    """One pass through a page's script."""

    visit: Visit
    page: str
    scene: Scene
    dragging: bool = False
    paused: bool = False  # the hand is still down, but has stopped long enough for slow work
    arriving: bool = False  # from another page, or from outside
    frame: Frame | None = None  # None in a Streamlit rerun
    method: Any = None  # its declaration, on a method's page
    stage: Any = None  # that page's regions
    below: Any = field(default_factory=nullcontext)  # under the main picture
    parameters: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # as drawn, and values
    sliders: dict[str, dict[str, Any]] = field(default_factory=dict)  # their props, by key
    regions: tuple[str, ...] = ("page",)  # those being drawn in, the innermost last
    ranges: dict[Any, tuple[float, float]] = field(default_factory=dict)  # of this run's axes
    owners: dict[str, str] = field(default_factory=dict)  # the data set of each control drawn
    refused: dict[str, Any] = field(default_factory=dict)  # link parameters that were not allowed
    status: Any = None  # floats over the page, for progress bars
    n_bars: int = 0
    readouts: Counter[str] = field(default_factory=Counter)
    data_set: str = SHARED
    data_label: str = ""
    upload: Any = None  # the visitor's file, if it is the data set
    table: Any = None  # its examined `Columns`, if the data set is a table
    file_stamp: str = ""  # tells one upload, or one choice of its rows, from the next
    points_link: str | None = ""  # None if there are too many edits for a link
    presenting: bool = False
    stopped: bool = False  # the visitor has just pressed Stop
    pinnable: bool = False
    outgrown: bool = False  # much of a chart has left its axes
    confidential: str = ""  # why this scene may not leave as a file, if it may not
    record: Record = field(default_factory=Record)

    def resolve(
        self,
        key: str,
        default: T,
        parse: Callable[[Any], T],
        per_data: bool = False,
        refit: Callable[[T], T] | None = None,
    ) -> T:
        """A control's value. `parse` raises ValueError for one that the control does not allow.

        `refit` adapts a kept value to limits that have moved since; without it, it is parsed.
        """
        scene, at = self.scene, (self.data_set if per_data else SHARED, key)
        self.owners[key], value = at[0], default
        if at in scene.values:
            value = _attempt(refit or parse, scene.values[at], default)
        if key not in scene.linked and key not in scene.requested:
            return value
        if key in scene.linked:
            raw = scene.linked.pop(key)
            if (value := _attempt(parse, raw, _REFUSED)) is _REFUSED:
                value, self.refused[key] = default, raw
        if key in scene.requested:
            value = _attempt(parse, scene.requested.pop(key), value)
        if value == default:
            scene.values.pop(at, None)
        else:
            scene.values[at] = value
        return value

    def one_of(
        self, key: str, allowed: Sequence[str], default: str | None = None, per_data: bool = False
    ) -> str:
        """A control's value among `allowed`, by default the first."""
        usual = allowed[0] if default is None else default
        return self.resolve(key, usual, lambda raw: allowed[allowed.index(raw)], per_data)

    def kept(self) -> dict[str, str]:
        """The controls that are off their defaults, as a link spells them."""
        visible = (SHARED,) if self.data_set == UPLOAD else (SHARED, self.data_set)
        return {
            key: _spelt(value)
            for (at, key), value in self.scene.values.items()
            if at in visible and self.owners.get(key, at) == at
        }

    def finish(self) -> str:
        """Close the run, and return its link's query string."""
        scene, kept = self.scene, self.kept()
        points = {"points": self.points_link} if self.points_link else {}
        if scene.pinning:
            shown = {k: v for k, v in (kept | points).items() if k not in _NOT_PINNED}
            shareable = self.data_set != UPLOAD and self.points_link is not None
            scene.pin = urlencode(shown | {"data": self.data_set}) if shareable else ""
        pin = {"pin": scene.pin} if scene.pinned and scene.pin else {}
        scene.link = dict(sorted({**scene.linked, **kept, **points, **pin}.items()))
        scene.requested.clear()
        scene.pinning, scene.results = False, self.record.results
        return urlencode(scene.link, safe=",")

    def snapshot(self) -> Snapshot:
        """Of the finished run. What its picture does not depend on is left out of `fixed`."""
        scene, here = replace(self.scene.trial({}), ranges=dict(self.ranges)), self.data_set
        fixed = (
            sorted(scene.ranges.items(), key=repr),
            [(at, list(log.values())) for at, log in scene.edits.items() if log and at[0] == here],
            [(at, ghost) for at, ghost in scene.pinned.items() if at[0] == here],
            (scene.explained, scene.linked),
            # `kept` leaves these out, as a link must.
            [item for item in scene.values.items() if item[0][0] == here == UPLOAD],
            [serial_number(upload) for upload in self.visit.uploads.values()],
        )
        return Snapshot(self.page, scene, digest(fixed), self.kept(), set(self.sliders))


RUN: ContextVar[Run] = ContextVar("run")


def _attempt(parse: Callable[[Any], T], raw: Any, fallback: T) -> T:
    try:
        return parse(raw)
    except (ValueError, TypeError):
        return fallback


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return joined(value)
    if isinstance(value, int | float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def page_memory(name: str, start: T) -> T:
    """A mutable object kept for this visit. Frames cannot reach `st.session_state`; use this."""
    run = RUN.get()
    if run.frame:
        run.frame.personal = True
    return run.visit.memory.setdefault(f"{run.page}.{name}", start)


def just_arrived() -> bool:
    """Whether this is the first run since the visitor came to the page."""
    return RUN.get().arriving
