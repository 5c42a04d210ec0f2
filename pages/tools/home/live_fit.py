"""A fit to drag, which shows what the app is before anything is read."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from regcore import InputError
from regcore.lines.datasets import NoisyRelation
from regcore.lines.experiments import Measurements

_POINTS = NoisyRelation((1.0,), 0.0, 0.8, 0.8).draw(12, seed=0)[0]
_REACH = np.array([-12.0, 12.0])


def show() -> None:
    """Two lines through a dozen points."""
    points = kit.editable_points(_POINTS)
    data = Measurements(points.xy, np.ones((1, 2)), np.zeros((1, 1)))
    try:
        traces, refusal = _lines(data), ""
    except InputError as error:
        traces, refusal = [], str(error)
    figure = fig.figure(
        [*traces, fig.dots(data.X[:, 0], data.y, size=14)],
        fig.axis("x", (-3.2, 3.2)),
        fig.axis("y", (-3.0, 3.0)),
        equal=True,
        margin={"l": 40, "r": 4, "t": 6, "b": 40},
    )
    alt = "Twelve points and two fitted lines"
    kit.chart("fit", figure, alt, title="Drag any point", height=None, points=points)
    kit.notice(refusal)


def _lines(data: Measurements) -> list[fig.Trace]:
    total, ordinary = data.total(), data.ordinary()
    moved = np.stack([data.Z, data.Z + total.corrections_], axis=1)
    return [
        fig.paths(moved[..., 0], moved[..., 1], "method", opacity=0.55),
        fig.line(_REACH, total.coef_ * _REACH + total.intercept_, "method", "Total least squares"),
        fig.line(
            _REACH, ordinary.coef_ * _REACH + ordinary.intercept_, "baseline", "Least squares"
        ),
    ]
