"""Axes and figures for data with a number to predict, in the visitor's units."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pages.kit.data.dataset import Dataset
from pages.kit.display import figures as fig
from pages.kit.display import plots
from pages.kit.display.charts import chart, showing, steady_axis, steady_range, thinned
from regcore.base.validation import Array

MAX_DRAWN_ROWS = 300


def axes(data: Dataset, include: Sequence[float] = ()) -> tuple[fig.Figure, fig.Figure]:
    """Steady x and y axes for one input, which show the heights `include` but no lifted point."""
    level = data.truth.level if data.truth else 0.0
    x, y = data.train.X[:, 0], data.train.y
    y = y if data.lifted is None else np.delete(y, data.lifted)
    if data.truth:
        x = np.r_[x, -3.0, 3.0]
    else:
        x, y = np.r_[x, data.test.cells[:, 0]], np.r_[y, data.test.y]
    low, high = steady_range(f"y{data.target}", np.r_[y, include] - level, pad=0.15)
    return steady_axis(data.features[0], x, pad=0.03), fig.axis(
        data.target, (low + level, high + level)
    )


def grid(data: Dataset, x_axis: fig.Figure, size: int = 160) -> tuple[Array, Array]:
    """Places across the axis: to draw at, and as rows for `predict`."""
    x = np.linspace(x_axis["range"][0], x_axis["range"][1], size)
    return x, data.units.scaled(x[:, None])


def drawn_rows(data: Dataset, limit: int = MAX_DRAWN_ROWS) -> Array:
    """About `limit` training rows, always with the extreme and the added ones among them."""
    rows = thinned(len(data.y), limit)
    if len(rows) == len(data.y):
        return rows
    added = np.flatnonzero(data.train.rows == 0)
    return np.unique(np.r_[rows, data.y.argmin(), data.y.argmax(), added])


def show_agreement(data: Dataset, predicted: Mapping[Any, Array]) -> None:
    """The main picture for data with several inputs."""
    chart("fit", agreement(data, predicted), "Predicted against actual values", height=None)
    showing(MAX_DRAWN_ROWS, len(data.y_test), "held-out rows")


def truth(data: Dataset, x: Array) -> list[fig.Trace]:
    """The true curve at these places, if it is known."""
    return [fig.line(x, data.truth.truth(x[:, None]), fig.TRUTH)] if data.truth else []


def agreement(data: Dataset, predicted: Mapping[Any, Array]) -> fig.Figure:
    """Each `Who`'s predictions for the held-out rows, given in the fit's units, against actual."""
    shown = thinned(len(data.y_test), MAX_DRAWN_ROWS)
    return plots.agreement(
        data.test.y[shown],
        {who: data.units.y(values[shown]) for who, values in predicted.items()},
        f"actual {data.target}, held-out rows",
        f"predicted {data.target}",
        np.r_[data.train.y, data.test.y],
    )
