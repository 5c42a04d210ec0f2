"""Builders of Plotly figures as plain dicts, which cost a fraction of `go.Figure`.

A colour is a role, such as "@method", or "@method/0.2" for a translucent one. The browser looks
roles up in the theme. Each role also has its own dash, so that colour is never the only cue.
Names and axis titles given to these builders are plain text; pass any other text from a user's
file through `plain`.
"""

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


def plain(text: str) -> str:
    """Text that Plotly will show as it is, instead of reading it as markup."""
    return escape(text, quote=False)


def figure(
    traces: list[Trace], x: Figure, y: Figure, *, equal: bool = False, **layout: Any
) -> Figure:
    """A 2-D figure on two `axis` dicts; `equal` gives them one scale."""
    y = {**y, "scaleanchor": "x"} if equal else y
    return {"data": traces, "layout": {"xaxis": x, "yaxis": y, **layout}}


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
    if span is not None:
        settings["range"] = np.log10(span) if log else span
    return settings | more


def line(
    x: ArrayLike, y: ArrayLike, role: Role, name: str = "", *, opacity: float = 1.0, **style: Any
) -> Trace:
    """A curve; `style` goes to Plotly's `line`. A trace with a name is in the legend."""
    width = 3.5 if role == "method" else 2.5
    look = {"color": f"@{role}/{opacity}", "width": width, "dash": _DASHES.get(role, "solid")}
    return _trace(x, y, name, mode="lines", line=look | style, hoverinfo="skip")


def dots(x: ArrayLike, y: ArrayLike, role: Role = "data", name: str = "", **style: Any) -> Trace:
    """Markers, smaller the more there are; `style` goes to Plotly's `marker`."""
    size = 11 if np.size(x) <= 20 else 8 if np.size(x) <= 150 else 5.5
    look = {"color": f"@{role}/0.85", "size": size}
    return _trace(x, y, name, mode="markers", marker=look | style, hoverinfo="x+y")


def paths(x: ArrayLike, y: ArrayLike, role: Role, name: str = "", **style: Any) -> Trace:
    """Many thin curves as one trace; x and y broadcast to (curves, points on each)."""
    xs, ys = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    gap = np.full((len(xs), 1), np.nan)
    flat = (np.hstack([values, gap]).ravel() for values in (xs, ys))
    return line(next(flat), next(flat), role, name, **{"width": 1.2, "dash": "solid", **style})


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, role: Role, name: str = "") -> Trace:
    """The shaded area between two curves."""
    outline = np.concatenate([x, np.flip(x)]), np.concatenate([low, np.flip(high)])
    return _trace(
        *outline, name, mode="none", fill="toself", fillcolor=f"@{role}/0.15", hoverinfo="skip"
    )


def bars(x: ArrayLike, y: ArrayLike, role: Role, name: str = "", **more: Any) -> Trace:
    """Bars; those of the baseline are hatched."""
    look = {"color": f"@{role}/0.85", "pattern": {"shape": "/" if role == "baseline" else ""}}
    return _trace(x, y, name, **{"type": "bar", "marker": look, "hoverinfo": "x+y", **more})


def histogram(values: ArrayLike, edges: ArrayLike, role: Role, name: str = "") -> Trace:
    """An outlined histogram, which stays readable where several overlap."""
    counts, edges = np.histogram(np.asarray(values, float), edges)
    outline = line(np.repeat(edges, 2), np.r_[0, np.repeat(counts, 2), 0], role, name, width=2)
    return outline | {"fill": "tozeroy", "fillcolor": f"@{role}/0.18"}


def heatmap(
    z: ArrayLike, span: tuple[float, float], *, diverging: bool = False, **more: Any
) -> Trace:
    """A matrix as colours on the fixed scale `span`, with no colour bar unless `showscale`."""
    scale = {"colorscale": DIVERGING if diverging else SEQUENTIAL, "zmin": span[0], "zmax": span[1]}
    return {"type": "heatmap", "z": z, **scale, "showscale": False, "hoverinfo": "z", **more}


def rule(role: Role, name: str = "", *, x: float | None = None, y: float | None = None) -> Figure:
    """A line right across the plot, for the layout's `shapes`; in the legend if it has a name."""
    at = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "y domain"}
    if x is None:
        at = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "x domain"}
    look = {"color": f"@{role}", "width": 2, "dash": _DASHES.get(role, "solid")}
    return {"type": "line", "line": look, "name": name, **at}


def _trace(x: ArrayLike, y: ArrayLike, name: str, **settings: Any) -> Trace:
    return {"type": "scatter", "x": x, "y": y, "name": name, **settings}
