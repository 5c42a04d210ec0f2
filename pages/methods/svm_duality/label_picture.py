"""Theorem 1's picture: a classifier beside the regression of its labels."""

from typing import Any

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.controls.kernel import KERNEL
from pages.kit.display.plane import Plane, class_dots
from pages.methods.svm_duality.declaration import REGRESSION, SVC
from pages.methods.svm_duality.sides import Sides
from regcore.svm.theorems import LabelRegression, far_edge

_CLAIM = "Claim: once ε is large enough, regressing the labels ±1 gives the classifier"
_MAX_DOTS, _GOLDEN = 400, 0.6180339887
_FAR_EDGE: dict[str, Any] = {"dash": "dot", "width": 2}


def show(data: kit.Dataset, sides: Sides[LabelRegression]) -> None:
    """The two boundaries, over a strip of the classifier's margins."""
    above = figure(data, sides)
    ghost = REGRESSION if data.points else above["data"][1:]  # the boundary, or the scores
    points = _plane(data).points if data.points else None
    alt = "The classifier and the regression, and each point's margin beside the tube's far edge"
    whole = _over_margins(above, data, sides.details)
    kit.chart("fit", whole, alt, title=_CLAIM, height=None, points=points, ghost=ghost)
    kit.showing(_MAX_DOTS, len(data.y))


def show_points(data: kit.Dataset) -> None:
    plane = Plane.of(data)
    kit.chart("fit", plane.figure(plane.dots()), "The points", height=None, points=plane.points)


def figure(data: kit.Dataset, sides: Sides[LabelRegression], step: int | None = None) -> fig.Figure:
    """Both sides at a step of the solver; or solved, with the margins and the tube's far edges."""
    if not data.points:
        return _scores(data, sides, step)
    plane = _plane(data)
    svr, svc = (sides.predict(machine, plane.grid) for machine in sides.machines(step).values())
    lines = [plane.boundary(svr, REGRESSION, width=5), plane.boundary(svc, SVC)]
    if step is None:
        far = far_edge(sides.details.epsilon)
        lines += [
            plane.boundary(np.array([svc - 1, svc + 1]), "faint", "Margin", width=1.5),
            plane.boundary(
                np.array([svc - far, svc + far]), "alert", "Tube's far edge", **_FAR_EDGE
            ),
        ]
    return plane.figure([*lines, *plane.dots()])


def _plane(data: kit.Dataset) -> Plane:
    return Plane.of(data, 2 if KERNEL.value == "linear" else 48, _MAX_DOTS)


def _scores(data: kit.Dataset, sides: Sides[LabelRegression], step: int | None) -> fig.Figure:
    """One side's score against the other's, for inputs that cannot be drawn."""
    shown = kit.thinned(len(data.y), _MAX_DOTS)
    svr, svc = (machine.values(sides.features[shown]) for machine in sides.machines(step).values())
    both, labels = np.column_stack([svc, svr]), data.y[shown]
    x = kit.steady_axis("score by the SVM", sides.theirs.values(sides.features), include=(-1, 1))
    traces = [
        fig.line(x["range"], x["range"], "baseline", "Equal scores"),
        *(class_dots(both[labels == 1 - 2 * k], k, data.classes[k]) for k in (0, 1)),
    ]
    return fig.figure(traces, x, fig.axis("score by the regression", x["range"]))


def _over_margins(above: fig.Figure, data: kit.Dataset, result: LabelRegression) -> fig.Figure:
    """Put a strip under a figure, on which the tube's far edge crosses the points' margins."""
    margins, far = result.margins, far_edge(result.epsilon)
    shown = np.union1d(kit.thinned(len(margins), _MAX_DOTS // 2), margins.argmax())
    title = "each point's margin: its label × the SVM's score"
    x = kit.steady_axis(title, margins, pad=0.15, include=(0.0, 2.0), anchor="y2")
    heights, beyond = shown * _GOLDEN % 1, result.past_far_edge[shown]
    across, high = (-0.2, 1.2), x["range"][1]
    strip = [
        fig.band([min(far, high), high], [across[0]] * 2, [across[1]] * 2, "alert"),
        fig.line([1, 1], across, "faint", "" if data.points else "Margin", width=1.5),
        fig.line(
            [far, far], across, "alert", "" if data.points else "Tube's far edge", **_FAR_EDGE
        ),
        fig.dots(margins[shown], np.where(beyond, np.nan, heights), size=5),
        fig.dots(margins[shown], np.where(beyond, heights, np.nan), "alert", size=7, symbol="x"),
    ]
    axes = {
        "yaxis": above["layout"]["yaxis"] | {"domain": [0.33, 1]},
        "xaxis2": x,
        "yaxis2": fig.axis("", across, domain=[0, 0.13], anchor="x2", visible=False),
    }
    return {"data": above["data"] + fig.on_axes(2, strip), "layout": above["layout"] | axes}
