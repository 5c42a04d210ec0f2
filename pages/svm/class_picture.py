"""Drawing two classes in the plane, in the user's units, with light decision boundaries.

plane = Plane.of(data)
traces = [plane.boundary(model.decision_function(plane.grid), "method", "SVC"), *plane.dots()]
kit.chart("fit", plane.figure(traces), "...", height=None, points=plane.points)
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display.plane import zero_contours
from pages.svm.class_data import ClassData
from regcore.base.validation import Array

# Class A, class B, and points of neither
CLASS_ROLES: tuple[fig.Role, ...] = ("rival2", "rival", "data")
CLASS_SYMBOLS = ("circle", "triangle-up", "x-thin-open")
_MAX_DOTS = 600


@dataclass(frozen=True)
class Plane:
    """The axes of data with two inputs, and a grid on which to evaluate models."""

    data: ClassData
    points: kit.Points  # those that are drawn
    spans: tuple[tuple[float, float], tuple[float, float]]
    steps: int

    @classmethod
    def of(cls, data: ClassData, steps: int = 48, max_dots: int = _MAX_DOTS) -> Self:
        """`data` must come from `editable`."""
        assert data.points
        points = data.points.take(kit.thinned(len(data.points.ids), max_dots))
        x, y = (kit.steady_range(f"{k}{data.inputs[k]}", points.xy[:, k]) for k in (0, 1))
        return cls(data, points, (x, y), steps)

    @cached_property
    def ticks(self) -> list[Array]:
        return [np.linspace(*span, self.steps) for span in self.spans]

    @cached_property
    def grid(self) -> Array:
        """The grid's nodes in the models' units, shaped (steps², 2)."""
        return self.data.units.scaled(np.stack(np.meshgrid(*self.ticks), axis=-1).reshape(-1, 2))

    @property
    def thinning(self) -> str:
        """A sentence if only some of the points are drawn."""
        assert self.data.points
        shown, total = len(self.points.ids), len(self.data.points.ids)
        return f"Showing {shown:,} of {total:,} points. The fit uses them all." * (shown < total)

    def dots(self, *, named: bool = True, **style: Any) -> list[fig.Trace]:
        """A trace for each group of points, the classes on top."""
        return [
            class_dots(self.points.xy[self.points.groups == k], k, name * named, **style)
            for k, name in reversed(list(enumerate(self.points.group_names)))
        ]

    def zeros(self, values: Array) -> Array:
        """Rows x and y of the curves on which `values`, given on the grid, are zero."""
        rows = np.reshape(values, (-1, self.steps, self.steps))
        curves = zero_contours(self.ticks[0], self.ticks[1], rows).T
        return _never_empty(curves).T

    def boundary(self, values: Array, role: fig.Role, name: str = "", **style: Any) -> fig.Trace:
        """Where `values`, given on the grid, are zero. Several rows of them make one trace."""
        x, y = self.zeros(values)
        return fig.line(x, y, role, name, **style)

    def region(self, values: Array, role: fig.Role) -> fig.Trace:
        """Shades where `values`, given on the grid, are positive."""
        square = values.reshape(self.steps, self.steps)
        outline = zero_contours(
            np.pad(self.ticks[0], 1, "edge"),
            np.pad(self.ticks[1], 1, "edge"),
            np.pad(square, 1)[None],
        ).T
        return shading(_never_empty(outline).T, role)

    def figure(self, traces: list[fig.Trace], **layout: Any) -> fig.Figure:
        x, y = (fig.axis(self.data.inputs[k], self.spans[k], zeroline=False) for k in (0, 1))
        return fig.figure(traces, x, y, **layout)


def shading(outline: Array, role: fig.Role) -> fig.Trace:
    """Fills closed curves, given as rows x and y."""
    look = {"mode": "none", "fill": "toself", "fillcolor": f"@{role}/0.1"}
    return fig.line(outline[0], outline[1], role) | look


def class_dots(xy: Array, group: int, name: str = "", **style: Any) -> fig.Trace:
    """Markers of class A (group 0), class B (1) or neither (2)."""
    look: dict[str, Any] = {
        "symbol": CLASS_SYMBOLS[group],
        "size": (8, 9, 6)[group] * (0.7 if len(xy) > 150 else 1),
    }
    if group == 2:
        # A few placed points lie on the boundary, which would hide thin ones.
        look |= {"line": {"width": 1.4}} if len(xy) > 20 else {"line": {"width": 2.4}, "size": 10}
    x, y = _never_empty(xy).T
    return fig.dots(x, y, CLASS_ROLES[group], name, **look | style)


def _never_empty(xy: Array) -> Array:
    """An empty trace would make the chart redraw in full."""
    return xy if len(xy) else np.full((1, 2), np.nan)
