"""Theorem 1's figures."""

from typing import Any

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.svm.class_data import ClassData
from pages.svm.class_picture import Plane, class_dots
from regcore.base.validation import Array
from regcore.svm.theorems import LabelRegression, wall

MAX_DOTS = 400
_WALL: dict[str, Any] = {"dash": "dot", "width": 2}
_GOLDEN = 0.6180339887


def boundaries(plane: Plane, svr: Array, svc: Array, result: LabelRegression | None) -> fig.Figure:
    """Two boundaries, from scores on the plane's grid; with `result`, the margins and walls too."""
    guides = []
    if result:
        far = wall(result.epsilon)
        guides = [
            plane.boundary(np.array([svc - 1, svc + 1]), "faint", "Margin", width=1.5),
            plane.boundary(np.array([svc - far, svc + far]), "alert", "Wall", **_WALL),
        ]
    lines = [
        plane.boundary(svr, "method", "Regression", width=5),
        plane.boundary(svc, "baseline", "SVC"),
    ]
    return plane.figure([*lines, *guides, *plane.dots()])


def scores(data: ClassData, svr: Array, svc: Array, reach: Array) -> fig.Figure:
    """One side's score against the other's, for inputs that cannot be drawn."""
    shown = kit.thinned(len(data.y), MAX_DOTS)
    both, labels = np.column_stack([svc, svr])[shown], data.y[shown]
    span = kit.steady_range("score", reach, include=(-1.0, 1.0))
    traces = [
        fig.line(span, span, "baseline", "Equal scores"),
        *(class_dots(both[labels == 1 - 2 * k], k, data.classes[k]) for k in (0, 1)),
    ]
    return fig.figure(
        traces, fig.axis("score by the SVC", span), fig.axis("score by the regression", span)
    )


def over_margins(figure: fig.Figure, data: ClassData, result: LabelRegression) -> fig.Figure:
    """Put a strip under `figure`, on which the wall moves across the points' margins."""
    margins, far = result.margins, wall(result.epsilon)
    shown = np.union1d(kit.thinned(len(margins), MAX_DOTS // 2), margins.argmax())
    low, high = kit.steady_range("margin", margins, pad=0.15, include=(0.0, 2.0))
    spots, beyond = (
        np.column_stack([margins[shown], shown * _GOLDEN % 1]),
        result.beyond_wall[shown],
    )
    across, edge = (-0.2, 1.2), min(far, high)
    drawn = data.drawable
    strip = [
        fig.band([edge, high], [across[0]] * 2, [across[1]] * 2, "alert"),
        fig.line([1, 1], across, "faint", "" if drawn else "Margin", width=1.5),
        fig.line([far, far], across, "alert", "" if drawn else "Wall", **_WALL),
        fig.dots(spots[:, 0], np.where(beyond, np.nan, spots[:, 1]), size=5),
        fig.dots(spots[:, 0], np.where(beyond, spots[:, 1], np.nan), "alert", size=7, symbol="x"),
    ]
    layout = figure["layout"]
    title = "each point's margin: its label × the SVC's score"
    return {
        "data": figure["data"] + [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in strip],
        "layout": layout
        | {
            "yaxis": layout["yaxis"] | {"domain": [0.33, 1]},
            "xaxis2": fig.axis(title, (low, high), anchor="y2"),
            "yaxis2": fig.axis("", across, domain=[0, 0.13], anchor="x2", visible=False),
        },
    }
