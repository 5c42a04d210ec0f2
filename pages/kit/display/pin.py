"""Pin: keeping one fit as a ghost while the controls move on."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from pages.kit.display.figures import Figure, Trace
from pages.kit.server.run import RUN

T = TypeVar("T")

PINNED = "Pinned"
_GHOST = "@method/0.3"


def pinned(name: Hashable, value: T) -> T | None:
    """What `value` was when Pin was pressed, on this data set; None if nothing is pinned."""
    run = RUN.get()
    run.pinnable = True
    at = (run.data_set, run.file_stamp, name)
    if run.scene.pinning:
        run.scene.pinned[at] = value
    return run.scene.pinned.get(at)


def with_ghost(key: str, figure: Figure, traces: Sequence[Trace] | None) -> Figure:
    """The figure over faded copies of `traces` as they were pinned, if its axes mean the same."""
    if traces is None:
        traces = [trace for trace in figure["data"] if trace.get("name") and _is_method(trace)]
    if not traces:
        return figure
    axes = figure["layout"].get("scene", figure["layout"])
    titles = [axes.get(f"{letter}axis", {}).get("title") for letter in "xyz"]
    kept = pinned((key, repr(titles)), list(traces)) or []
    ghosts = [_faded(trace, "" if k else PINNED) for k, trace in enumerate(kept)]
    return {**figure, "data": [*ghosts, *figure["data"]]}


def _is_method(trace: Trace) -> bool:
    colours = (trace.get(part, {}).get("color") for part in ("line", "marker"))
    return any(isinstance(colour, str) and colour.startswith("@method") for colour in colours)


def _faded(trace: Trace, name: str) -> Trace:
    ghost = {**trace, "name": name, "meta": "pinned", "hoverinfo": "skip"}
    if "line" in trace:
        width = 1.7 * trace["line"].get("width", 2)
        ghost["line"] = {**trace["line"], "color": _GHOST, "width": width}
    if "marker" in trace:
        ghost["marker"] = {**trace["marker"], "color": _GHOST}
    if "fillcolor" in trace:
        ghost["fillcolor"] = "@method/0.07"
    return ghost
