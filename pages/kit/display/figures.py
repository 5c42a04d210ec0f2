"""Builders of Plotly figures as plain dicts, which cost a fraction of `go.Figure`.

A colour is a role, such as "@method", or "@method/0.2" for a translucent one. The browser looks
roles up in the theme. Each role also has its own dash, so that colour is never the only cue.
Where a builder takes a role and a name, a `Who` gives both, and keys the trace by its `meta`.
Names and axis titles given to these builders are plain text; pass any other text from a user's
file through `plain`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Figure = dict[str, Any]
Trace = dict[str, Any]
Role = Literal["data", "truth", "baseline", "method", "rival", "rival2", "rival3", "alert", "faint"]

_DASHES: dict[Role, str] = {
    "truth": "dot",
    "baseline": "dash",
    "rival": "dashdot",
    "rival2": "longdash",
    "rival3": "longdashdot",
}
DIVERGING = [[0, "@baseline"], [0.5, "@paper"], [1, "@method"]]
SEQUENTIAL = [[0, "@paper"], [1, "@method"]]


@dataclass(frozen=True)
class Who:
    """Whose curve or number it is. Code knows it by `key`, and readers by `name` and `role`."""

    key: str
    name: str
    role: Role
    in_files: str = field(default="", kw_only=True)  # another name that programs know it by

    @property
    def heading(self) -> str:
        """Its name in downloaded tables, which may never change."""
        return self.in_files or self.name


TRUTH = Who("truth", "Truth", "truth")


def plain(text: str) -> str:
    """Text that Plotly will show as it is, instead of reading it as markup."""
    return escape(text, quote=False)


def figure(
    traces: list[Trace], x: Figure, y: Figure, *, equal: bool = False, **layout: Any
) -> Figure:
    """A 2-D figure on two `axis` dicts; `equal` gives them one scale."""
    y = {**y, "scaleanchor": "x"} if equal else y
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y, **layout}}


def canvas(traces: list[Trace], width: float, height: float, **layout: Any) -> Figure:
    """A figure on hidden axes that start from its top left corner."""
    hidden = {"visible": False, "automargin": False, "constrain": "domain"}
    x = hidden | {"range": (0, width)}
    y = hidden | {"range": (height, 0), "constraintoward": "top"}
    return figure(traces, x, y, margin=dict.fromkeys("lrtb", 2), meta="canvas", **layout)


def axis(
    title: str, span: tuple[float, float] | None = None, *, log: bool = False, **more: Any
) -> Figure:
    """An axis; `span` is in data units even on a log scale."""
    settings: Figure = {"title": {"text": plain(title)}}
    if log:
        settings |= {"type": "log", "minorloglabels": "complete"}
        if span is None or (span[0] > 1e-4 and span[1] < 1e6):
            settings["tickformat"] = ",~g"
        elif span[1] > 1e3 * span[0]:
            settings["minorloglabels"] = "none"
        # Between one and three decades, Plotly would label every digit, and the labels collide.
        if span and 6 * span[0] < span[1] < 1e7 * span[0]:
            settings["dtick"] = 1 if span[1] > 300 * span[0] else "D2"
    if span is not None:
        settings["range"] = np.log10(span) if log else span
    return settings | more


def ticked_axis(
    title: str, labels: Sequence[str], *, downward: bool = False, **more: Any
) -> Figure:
    """An axis whose places 0, 1, ... have names. They are Plotly's markup, so see `plain`."""
    span = (len(labels) - 0.5, -0.5) if downward else (-0.5, len(labels) - 0.5)
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(labels), "zeroline": False}
    return axis(title, span) | ticks | more


def line(
    x: ArrayLike,
    y: ArrayLike,
    who: Who | Role,
    name: str = "",
    *,
    opacity: float = 1.0,
    **style: Any,
) -> Trace:
    """A curve; `style` goes to Plotly's `line`. A trace with a name is in the legend."""
    role = _role(who)
    width = 3.5 if role == "method" else 2.5
    look = {"color": f"@{role}/{opacity}", "width": width, "dash": _DASHES.get(role, "solid")}
    return _trace(x, y, who, name, mode="lines", line=look | style, hoverinfo="skip")


def marked(curve: Trace, symbol: str = "circle", size: float = 6) -> Trace:
    """A `line` with a marker at each of its points."""
    marker = {"color": curve["line"]["color"], "symbol": symbol, "size": size}
    return curve | {"mode": "lines+markers", "marker": marker, "hoverinfo": "x+y"}


def dots(
    x: ArrayLike, y: ArrayLike, who: Who | Role = "data", name: str = "", **style: Any
) -> Trace:
    """Markers, smaller the more there are; `style` goes to Plotly's `marker`."""
    size = 11 if np.size(x) <= 20 else 8 if np.size(x) <= 150 else 5.5
    look = {"color": f"@{_role(who)}/0.85", "size": size}
    return _trace(x, y, who, name, mode="markers", marker=look | style, hoverinfo="x+y")


def paths(x: ArrayLike, y: ArrayLike, who: Who | Role, name: str = "", **style: Any) -> Trace:
    """Many thin curves as one trace; x and y broadcast to (curves, points on each)."""
    xs, ys = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    gap = np.full((len(xs), 1), np.nan)
    flat = (np.hstack([values, gap]).ravel() for values in (xs, ys))
    return line(next(flat), next(flat), who, name, **{"width": 1.2, "dash": "solid", **style})


def filled(outline: Trace, colour: str) -> Trace:
    """A closed `line`, shaded in a colour such as "method/0.2"."""
    return outline | {"fill": "toself", "fillcolor": f"@{colour}"}


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, who: Who | Role, name: str = "") -> Trace:
    """The shaded area between two curves."""
    outline = np.concatenate([x, np.flip(x)]), np.concatenate([low, np.flip(high)])
    return filled(_trace(*outline, who, name, mode="none", hoverinfo="skip"), f"{_role(who)}/0.15")


def bars(x: ArrayLike, y: ArrayLike, who: Who | Role, name: str = "", **more: Any) -> Trace:
    """Bars; those of the baseline are hatched."""
    role = _role(who)
    look = {"color": f"@{role}/0.85", "pattern": {"shape": "/" if role == "baseline" else ""}}
    return _trace(x, y, who, name, **{"type": "bar", "marker": look, "hoverinfo": "x+y", **more})


def histogram(values: ArrayLike, edges: ArrayLike, who: Who | Role, name: str = "") -> Trace:
    """An outlined histogram, which stays readable where several overlap."""
    counts, edges = np.histogram(np.asarray(values, float), edges)
    outline = line(np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0], who, name, width=2)
    return outline | {"fill": "tozeroy", "fillcolor": f"@{_role(who)}/0.18"}


def heatmap(
    z: ArrayLike, span: tuple[float, float], *, diverging: bool = False, **more: Any
) -> Trace:
    """A matrix as colours on the fixed scale `span`, with no colour bar unless `showscale`."""
    scale = {"colorscale": DIVERGING if diverging else SEQUENTIAL, "zmin": span[0], "zmax": span[1]}
    return {"type": "heatmap", "z": z, **scale, "showscale": False, "hoverinfo": "z", **more}


def words(x: ArrayLike, y: ArrayLike, texts: Sequence[str], **more: Any) -> Trace:
    """Texts at points. They are Plotly's markup, so see `plain`."""
    look = {"mode": "text", "text": list(texts), "hoverinfo": "skip"}
    return {"type": "scatter", "x": x, "y": y, **look, **more}


def on_axes(number: int, traces: Sequence[Trace]) -> list[Trace]:
    """The traces, moved to another pair of axes."""
    return [trace | {"xaxis": f"x{number}", "yaxis": f"y{number}"} for trace in traces]


def rule(
    who: Who | Role, name: str = "", *, x: float | None = None, y: float | None = None
) -> Figure:
    """A line right across the plot, for the layout's `shapes`; in the legend if it has a name."""
    at = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "y domain"}
    if x is None:
        at = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "x domain"}
    look = {"color": f"@{_role(who)}", "width": 2, "dash": _DASHES.get(_role(who), "solid")}
    return {"type": "line", "line": look, "name": _name(who, name), **at}


def handle(key: str, value: float, name: str = "") -> Figure:
    """An upright `rule` at a slider's value. Dragging it moves the slider with this key."""
    return rule("data", name, x=value) | {"slider": key}


def annotation(text: str, x: float, y: float, **more: Any) -> Figure:
    """For the layout's `annotations`, at shares of the plot's width and height. It is markup."""
    place = {"x": x, "y": y, "xref": "paper", "yref": "paper"}
    return {"text": text, "showarrow": False, **place, **more}


def _role(who: Who | Role) -> Role:
    return who.role if isinstance(who, Who) else who


def _name(who: Who | Role, name: str) -> str:
    return name or (who.name if isinstance(who, Who) else "")


def _trace(x: ArrayLike, y: ArrayLike, who: Who | Role, name: str, **settings: Any) -> Trace:
    if not np.size(x):  # a trace that empties would make the chart redraw in full
        x = y = [np.nan]
    key = {"meta": who.key} if isinstance(who, Who) else {}
    return {"type": "scatter", "x": x, "y": y, "name": _name(who, name), **key, **settings}
