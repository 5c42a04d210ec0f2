"""The main picture: both fits with their tubes, or predicted against actual."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.lagrangian_svr.fits import LAGRANGIAN, Fits
from pages.svm.regression_data import RegressionData
from pages.svm.regression_figures import agreement_figure, curve_axes, curve_grid, drawn_test_rows
from regcore.base.validation import Array

_MAX_POINTS, _MAX_HELD_OUT = 400, 150


def show(data: RegressionData, fits: Fits | None) -> None:
    """Draw the points, and the fits if there are any."""
    if data.points is None:
        predictions = [(fit.role, fit.name, fit.held_out) for fit in fits.both] if fits else []
        figure = agreement_figure(data, predictions)
        kit.chart("fit", figure, "Predicted against actual values", height=None)
        n_shown, n_rows, kind = len(drawn_test_rows(data)), len(data.y_test), "held-out rows"
    else:
        shown = drawn_rows(data, _MAX_POINTS)
        alt = "The points, and both fits with their tubes and support vectors"
        figure = _tubes(data, fits, shown)
        curve = [trace for trace in figure["data"] if trace["name"] == LAGRANGIAN]
        kit.chart("fit", figure, alt, height=None, points=data.points.take(shown), ghost=curve)
        n_shown, n_rows, kind = len(shown), len(data.y), "training points"
    if n_shown < n_rows:
        kit.caption(f"Showing {n_shown:,} of {n_rows:,} {kind}. The results use them all.")


def drawn_rows(data: RegressionData, limit: int) -> Array:
    """About `limit` training rows, always with the extreme and the added ones among them."""
    rows = kit.thinned(len(data.y), limit)
    if len(rows) == len(data.y):
        return rows
    added = np.flatnonzero(data.row_numbers == 0)
    return np.unique(np.r_[rows, data.y.argmin(), data.y.argmax(), added])


def _tubes(data: RegressionData, fits: Fits | None, shown: Array) -> fig.Figure:
    x_axis, y_axis = curve_axes(data)
    grid, rows = curve_grid(data, x_axis)
    x, y = data.units.x(data.X)[:, 0], data.units.y(data.y)
    under: list[fig.Trace] = []
    over: list[fig.Trace] = []
    size = 8 if len(shown) <= 60 else 5
    if fits:
        half = fits.settings.epsilon * data.units.y_scale
        for fit in fits.both:
            middle = data.units.y(fit.model.predict(rows))
            edges = middle - half, middle + half
            if fit.role == "method":
                under.append(fig.band(grid, *edges, fit.role))
                symbol, ring = "circle-open", size + 5
            else:
                under.append(fig.paths(grid, edges, fit.role, dash="dash"))
                symbol, ring = "x-thin-open", size + 3
            support = shown[fit.multipliers[shown] != 0]
            at = x[support], y[support]
            over.append(fig.line(grid, middle, fit.role, fit.name))
            over.append(fig.dots(*at, fit.role, "its support vectors", symbol=symbol, size=ring))
    if data.curve:
        over.append(fig.line(grid, data.curve.truth(rows), "truth", "Truth"))
    else:
        test = kit.thinned(len(data.y_test), _MAX_HELD_OUT)
        at = data.units.x(data.X_test[test])[:, 0], data.units.y(data.y_test[test])
        under.append(fig.dots(*at, "faint", "Held out", symbol="square", size=size))
    points = fig.dots(x[shown], y[shown], size=size)
    notes = _off_the_top(data, y_axis["range"][1])
    return fig.figure([*under, points, *over], x_axis, y_axis, annotations=notes)


def _off_the_top(data: RegressionData, top: float) -> list[dict[str, object]]:
    """A pointer to the lifted point, so that the axis need not shrink the fits to show it."""
    if data.raised is None or data.y[data.raised] <= top:
        return []
    text = f"▲ lifted point, y = {kit.significant(data.y[data.raised])}"
    place = {"x": data.X[data.raised, 0], "y": 1, "yref": "paper", "yanchor": "top"}
    return [{"text": text, **place, "xanchor": "left", "xshift": -8, "showarrow": False}]
