"""A twin's decision map: the two regions, each class's own line, and the boundary."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from pages.kit import figures as fig
from pages.kit.display.plane import CLASS_ROLES, Plane, shading
from regcore.base.validation import Array
from regcore.svm.polygons import Corner, chord, clipped
from regcore.svm.twin_base import TwinClassifier
from regcore.svm.twin_experiments import map_functions

# The columns of a corner after x and y: the classes' first axes, and the boundary's two lines
_OWN_LINES, _BOUNDARY = (2, 3), (4, 5)


def decision_map(
    plane: Plane, model: TwinClassifier, who: fig.Who, *, named: bool = True
) -> list[fig.Trace]:
    """All five traces."""
    if frame := _frame(plane, model):
        regions = [shading(_path(_wedges(frame, k)), CLASS_ROLES[k]) for k in (0, 1)]
        own = [_path([chord(frame, column)]) for column in _OWN_LINES]
        border = _path([chord(frame, column) for column in _BOUNDARY])
    else:
        decision, first_axes, functions = map_functions(model, plane.grid)
        regions = [
            plane.region(decision, CLASS_ROLES[0]),
            plane.region(np.where(decision == 0, 1e-300, -decision), CLASS_ROLES[1]),
        ]
        own, border = [plane.zeros(axis) for axis in first_axes], plane.zeros(functions)
    lines = []
    for k in (0, 1):
        owner = fig.Who(f"line-{k}", "", CLASS_ROLES[k])
        lines.append(fig.line(own[k][0], own[k][1], owner, width=1.3, dash="solid"))
    edge = fig.line(border[0], border[1], who if named else who.role, dash="solid")
    return [*regions, *lines, edge]


def boundary(plane: Plane, model: TwinClassifier, who: fig.Who) -> fig.Trace:
    """The boundary alone."""
    if frame := _frame(plane, model):
        x, y = _path([chord(frame, column) for column in _BOUNDARY])
        return fig.line(x, y, who)
    return plane.boundary(map_functions(model, plane.grid)[2], who)


def _frame(plane: Plane, model: TwinClassifier) -> list[Corner] | None:
    """The picture's corners, if the map is made of straight lines and so needs no grid."""
    if model.kernel != "linear" or model.intercept_.size > 2:
        return None
    corners = np.array(list(product(*plane.spans)))[[0, 2, 3, 1]]
    _, first_axes, functions = map_functions(model, plane.data.units.scaled(corners))
    return np.vstack([corners.T, first_axes, functions]).T.tolist()


def _wedges(frame: list[Corner], k: int) -> list[list[Corner]]:
    """Class A has the places where the boundary's two functions agree in sign. Ties go to B."""
    first, second = _BOUNDARY
    halves = {sign: clipped(frame, first, sign, strict=not k) for sign in (1, -1)}
    wedges = [clipped(half, second, -s if k else s, strict=not k) for s, half in halves.items()]
    return [wedge + wedge[:1] for wedge in wedges]


def _path(pieces: Sequence[list[Corner]]) -> Array:
    """Rows x and y, with a gap after each piece."""
    return np.array([corner[:2] for piece in pieces for corner in (*piece, [np.nan] * 2)]).T
