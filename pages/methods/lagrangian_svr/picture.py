"""The main picture: both fits with their tubes, or predicted against actual."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves
from pages.methods.lagrangian_svr.declaration import EPSILON, LAGRANGIAN
from regcore.base.validation import Array

_MAX_POINTS, _MAX_HELD_OUT = 400, 150


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    if not data.points:
        curves.show_agreement(data, {fit.model: fit.held_out for fit in fits})
        return
    shown = curves.drawn_rows(data, _MAX_POINTS)
    figure = _tubes(data, fits, shown)
    alt = "The points, and both fits with their tubes and support vectors"
    kit.chart("fit", figure, alt, height=None, points=data.points.take(shown), ghost=LAGRANGIAN)
    kit.showing(len(shown), len(data.y), "training points")


def _tubes(data: kit.Dataset, fits: list[kit.Fit], shown: Array) -> fig.Figure:
    x_axis, y_axis = curves.axes(data)
    grid, rows = curves.grid(data, x_axis)
    x, y, half = data.train.X[:, 0], data.train.y, EPSILON.value * data.units.y_scale
    under, over, size = [], [], 8 if len(shown) <= 60 else 5
    for fit in fits:
        role, middle = fit.model.role, data.units.y(fit.estimator.predict(rows))
        if role == "method":
            under.append(fig.band(grid, middle - half, middle + half, role))
            symbol, ring = "circle-open", size + 5
        else:
            under.append(fig.paths(grid, [middle - half, middle + half], role, dash="dash"))
            symbol, ring = "x-thin-open", size + 3
        support = np.intersect1d(shown, fit.estimator.support_)
        over += [
            fig.line(grid, middle, fit.model),
            fig.dots(x[support], y[support], role, "its support vectors", symbol=symbol, size=ring),
        ]
    if data.truth:
        over.append(fig.line(grid, data.truth.truth(rows), kit.TRUTH))
    else:
        test = data.test.take(kit.thinned(len(data.y_test), _MAX_HELD_OUT))
        under.append(
            fig.dots(test.X[:, 0], test.y, "faint", "Held out", symbol="square", size=size)
        )
    traces = [*under, fig.dots(x[shown], y[shown], size=size), *over]
    return fig.figure(traces, x_axis, y_axis, annotations=_off_the_top(data, y_axis["range"][1]))


def _off_the_top(data: kit.Dataset, top: float) -> list[fig.Figure]:
    """A pointer to the lifted point, so that the axis need not shrink the fits to show it."""
    if data.lifted is None or data.y[data.lifted] <= top:
        return []
    text = f"▲ lifted point, y = {kit.significant(data.y[data.lifted])}"
    look = {"xref": "x", "xanchor": "left", "yanchor": "top", "xshift": -8}
    return [fig.annotation(text, data.X[data.lifted, 0], 1, **look)]
