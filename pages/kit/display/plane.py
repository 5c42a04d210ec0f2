"""Drawing two classes in the plane, in the user's units, with light decision boundaries.

plane = Plane.of(data)
traces = [plane.boundary(model.decision_function(plane.grid), SVC), *plane.dots()]
kit.chart("fit", plane.figure(traces), "...", height=None, points=plane.points)
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from contourpy import contour_generator

from pages.kit.controls.points import Points
from pages.kit.data.dataset import Dataset
from pages.kit.display import figures as fig
from pages.kit.display.charts import showing, steady_range, thinned
from regcore.base.validation import Array

# Class A, class B, and points of neither
CLASS_ROLES: tuple[fig.Role, ...] = ("rival2", "rival", "data")
_SYMBOLS = ("circle", "triangle-up", "x-thin-open")
_MAX_DOTS = 600


@dataclass(frozen=True)
class Plane:
    """The axes of data with two inputs, and a grid on which to evaluate models."""

    data: Dataset
    points: Points  # those that are drawn
    spans: tuple[tuple[float, float], tuple[float, float]]
    steps: int

    @classmethod
    def of(cls, data: Dataset, steps: int = 48, max_dots: int = _MAX_DOTS) -> Self:
        """`data` must have `points`, from `classes.editable`."""
        assert data.points
        points = data.points.take(thinned(len(data.points.ids), max_dots))
        x, y = (steady_range(f"{k}{data.features[k]}", points.xy[:, k]) for k in (0, 1))
        return cls(data, points, (x, y), steps)

    @cached_property
    def ticks(self) -> list[Array]:
        return [np.linspace(*span, self.steps) for span in self.spans]

    @cached_property
    def grid(self) -> Array:
        """The grid's nodes in the models' units, shaped (steps², 2)."""
        return self.data.units.scaled(np.stack(np.meshgrid(*self.ticks), axis=-1).reshape(-1, 2))

    def mention_thinning(self) -> None:
        assert self.data.points
        showing(len(self.points.ids), len(self.data.points.ids))

    def dots(self, *, named: bool = True, **style: Any) -> list[fig.Trace]:
        """A trace for each group of points, the classes on top."""
        return [
            class_dots(self.points.xy[self.points.groups == k], k, name if named else "", **style)
            for k, name in reversed(list(enumerate(self.points.group_names)))
        ]

    def zeros(self, values: Array) -> Array:
        """Rows x and y of the curves on which `values`, given on the grid, are zero."""
        return zero_contours(
            self.ticks[0], self.ticks[1], np.reshape(values, (-1, self.steps, self.steps))
        )

    def boundary(
        self, values: Array, who: fig.Who | fig.Role, name: str = "", **style: Any
    ) -> fig.Trace:
        """Where `values`, given on the grid, are zero. Several rows of them make one trace."""
        x, y = self.zeros(values)
        return fig.line(x, y, who, name, **style)

    def region(self, values: Array, role: fig.Role) -> fig.Trace:
        """Shades where `values`, given on the grid, are positive."""
        # A border of zeros closes every curve that would run off the grid.
        x, y = (np.pad(ticks, 1, "edge") for ticks in self.ticks)
        bordered = np.pad(values.reshape(self.steps, self.steps), 1)
        return shading(zero_contours(x, y, bordered[None]), role)

    def figure(self, traces: list[fig.Trace], **layout: Any) -> fig.Figure:
        x, y = (fig.axis(self.data.features[k], self.spans[k], zeroline=False) for k in (0, 1))
        return fig.figure(traces, x, y, **layout)


def zero_contours(x: Array, y: Array, grids: Array) -> Array:
    """Rows x and y of where each of `grids` turns positive, with a gap after each curve."""
    curves = (line for z in grids for line in contour_generator(x, y, z).lines(0))
    gap = np.full((1, 2), np.nan)
    return np.vstack([*(np.r_[curve, gap] for curve in curves), gap[:0]]).T


def shading(outline: Array, role: fig.Role) -> fig.Trace:
    """Fills closed curves, given as rows x and y."""
    return fig.filled(fig.line(outline[0], outline[1], role) | {"mode": "none"}, f"{role}/0.1")


def group(k: int, name: str = "") -> fig.Who:
    """Class A (0), class B (1) or neither (2), under a key that holds none of the user's text."""
    return fig.Who(("a", "b", "neither")[k], name, CLASS_ROLES[k])


def class_dots(xy: Array, k: int, name: str = "", **style: Any) -> fig.Trace:
    """Markers of `group` k."""
    size = (8, 9, 6)[k] * (0.7 if len(xy) > 150 else 1)
    look: dict[str, Any] = {"symbol": _SYMBOLS[k], "size": size}
    if k == 2:
        # A few placed points lie on the boundary, which would hide thin ones.
        look |= {"line": {"width": 1.4}} if len(xy) > 20 else {"line": {"width": 2.4}, "size": 10}
    return fig.dots(xy[:, 0], xy[:, 1], group(k, name), **look | style)
