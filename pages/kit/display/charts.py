"""Plotly charts that are updated in place, and axes that hold still."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pages.kit.controls.points import Points
from pages.kit.display import figures as fig
from pages.kit.display.figures import Figure, Trace, Who
from pages.kit.display.pin import with_ghost
from pages.kit.display.readout import caption
from pages.kit.server.output import region, send_chart
from pages.kit.server.run import RUN
from regcore.base.validation import Array

MAX_DRAWN_POINTS = 1000


def chart(
    key: str,
    figure: Figure,
    alt: str,
    *,
    title: str = "",
    height: int | None = 360,
    wide: bool = False,
    points: Points | None = None,
    ghost: Sequence[Trace] | Who | None = None,
) -> None:
    """Draw a figure. `alt` describes it for screen readers; `height=None` marks the main picture.

    With `points`, the visitor can drag, add and remove them on the figure's first pair of axes.
    `ghost` lists the traces that Pin keeps, or says whose. By default they are a main picture's
    named "method" traces.
    """
    run = RUN.get()
    if isinstance(ghost, Who):
        ghost = [trace for trace in figure["data"] if trace.get("meta") == ghost.key]
    if height is None or ghost:
        figure = with_ghost(key, figure, ghost)
    edit = points and {
        "ids": points.ids,
        "x": points.xy[:, 0],
        "y": points.xy[:, 1],
        "offset": points.offset,
        "groups": points.group_names,
        "undoable": points.n_edits > 0,
    }
    name = f"{'wide-' if wide else '' if height else 'main-'}{run.page}-{key}"
    props = {"name": name, "figure": figure, "alt": alt, "title": title, "edit": edit}
    send_chart(name, props, "content" if run.stage else height or "content")


@dataclass(frozen=True)
class Chart:
    """One of a view's charts."""

    key: str
    figure: Figure
    alt: str
    title: str = ""
    wide: bool = False  # twice as wide as its one neighbour


def charts(*row: Chart | None, height: int = 360) -> None:
    """A view's charts, side by side. Its numbers and sentences follow below them."""
    shown = [each for each in row if each]
    with region(f"charts-{shown[0].key}", horizontal=True):
        for each in shown:
            chart(each.key, each.figure, each.alt, title=each.title, height=height, wide=each.wide)


def steady_axis(
    title: str,
    values: Any,
    *,
    key: str = "",
    pad: float = 0.08,
    include: tuple[float, ...] = (),
    **more: Any,
) -> Figure:
    """An axis on a `steady_range`. Give a `key` if another axis has its title but other values."""
    return fig.axis(title, steady_range(key or title, values, pad=pad, include=include), **more)


def axis_for(title: str, traces: Sequence[Trace], **options: Any) -> Figure:
    """A `steady_axis` that holds the heights of these traces."""
    return steady_axis(title, np.concatenate([trace["y"] for trace in traces]), **options)


def steady_range(
    key: str, values: Array, *, pad: float = 0.08, include: tuple[float, ...] = ()
) -> tuple[float, float]:
    """An axis range round `values` and `include` that holds still.

    It changes only once the values leave it or shrink to less than half of it, and never while
    the hand moves. If a drag has taken many of them out of sight, it follows at the next pause.
    """
    run = RUN.get()
    finite = np.append(np.asarray(values, float), include)
    finite = finite[np.isfinite(finite)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
    at = (run.data_set, run.file_stamp, key)
    held = run.scene.ranges.get(at)
    suits = held and held[0] < low and high < held[1] and 2 * (high - low) > held[1] - held[0]
    lost = held and not suits and np.sum((finite < held[0]) | (finite > held[1])) > finite.size / 5
    run.outgrown |= bool(lost)
    if not held or not (run.dragging or suits) or (lost and run.paused):
        margin = pad * (high - low) or max(1.0, 1e-6 * abs(high))
        held = run.scene.ranges[at] = (low - margin, high + margin)
    run.ranges[at] = held
    return held


def thinned(n_rows: int, limit: int = MAX_DRAWN_POINTS) -> Array:
    """The rows to draw: all, or `limit` evenly spread ones. A page that thins must say so."""
    return np.linspace(0, n_rows - 1, min(n_rows, limit)).round().astype(int)


def showing(n_shown: int, n_rows: int, what: str = "points") -> None:
    """Say so, if a picture is `thinned`."""
    sentence = f"Showing {n_shown:,} of {n_rows:,} {what}. The results use them all."
    caption(sentence if n_shown < n_rows else "")
