"""A recorded picture as a figure: curves with bands, or rows of dots with whiskers."""

import textwrap

import numpy as np

from pages.kit import figures as fig
from regcore.base.validation import Array
from regcore.claims.model import Picture, Series

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star")
_ROUND_TICKS = [digit * 10.0**power for power in range(-2, 2) for digit in (1, 2, 3, 5)]


def drawn(picture: Picture) -> tuple[fig.Figure, int]:
    """The figure, and its height in pixels."""
    if any(isinstance(x, str) for x in picture.x):
        row = max(44, 13 * len(picture.series))
        return _rows(picture), max(300, 130 + row * len(picture.x))
    return _curves(picture), 350


def _curves(picture: Picture) -> fig.Figure:
    traces = []
    for k, series in enumerate(picture.series):
        x, y, low, high = _known(np.array(picture.x), series)
        if np.any(low < high):
            traces.append(fig.band(x, low, high, series.role))
        marked = {"mode": "lines+markers", "marker": _marker(k, series), "hoverinfo": "x+y"}
        traces.append(fig.line(x, y, series.role, series.name) | marked)
    ticks = {"tickvals": list(picture.x)} if picture.log_x and len(picture.x) <= 8 else {}
    return fig.figure(
        traces,
        fig.axis(picture.x_title, log=picture.log_x) | ticks,
        _value_axis(picture),
        shapes=_level(picture, "y"),
    )


def _rows(picture: Picture) -> fig.Figure:
    traces, rows, count = [], np.arange(len(picture.x)), len(picture.series)
    for k, series in enumerate(picture.series):
        place, value, low, high = _known(rows + 0.7 * ((k + 0.5) / count - 0.5), series)
        traces.append(fig.paths(np.c_[low, high], place[:, None], series.role, width=2.5))
        dots = fig.dots(value, place, series.role, series.name, **_marker(k, series))
        traces.append(dots | {"hoverinfo": "x"})
    names = ["<br>".join(map(fig.plain, textwrap.wrap(str(name), 18))) for name in picture.x]
    by_name = fig.axis(
        "", (len(rows) - 0.5, -0.5), tickvals=rows, ticktext=names, zeroline=False, showgrid=False
    )
    stripe = {"type": "rect", "xref": "x domain", "x0": 0, "x1": 1, "layer": "below"}
    shapes = [
        stripe | {"y0": row - 0.5, "y1": row + 0.5, "fillcolor": "@ink/0.05", "line": {"width": 0}}
        for row in range(0, len(rows), 2)
    ]
    shapes += _level(picture, "x")
    return fig.figure(traces, _value_axis(picture), by_name, shapes=shapes)


def _known(places: Array, series: Series) -> Array:
    """Rows of place, value, low and high, where the series has an estimate."""
    pairs = zip(places, series.y, strict=False)
    return np.reshape([(at, y.value, *y.interval) for at, y in pairs if y], (-1, 4)).T


def _value_axis(picture: Picture) -> fig.Figure:
    """Plotly's own range would end where a whisker does, as if it were cut off."""
    ends = [end for series in picture.series for y in series.y if y for end in y.interval]
    ends += [] if picture.level is None else [picture.level]
    positive = [end for end in ends if end > 0]
    if picture.log_y and positive:
        low, high = np.exp(_padded(np.log(positive)))
        # Plotly would label every tenth of a short range, and the labels would collide.
        ticks = {"tickvals": _ROUND_TICKS} if low > 0.01 and 4 * low < high < 100 else {}
        return fig.axis(picture.y_title, (low, high), log=True) | ticks
    return fig.axis(picture.y_title, _padded(np.array(ends)) if ends else None, zeroline=False)


def _padded(values: Array) -> tuple[float, float]:
    margin = 0.06 * np.ptp(values) or 1.0
    return values.min() - margin, values.max() + margin


def _marker(k: int, series: Series) -> fig.Figure:
    return {"symbol": _SYMBOLS[k % len(_SYMBOLS)], "size": 9, "color": f"@{series.role}"}


def _level(picture: Picture, axis: str) -> list[fig.Figure]:
    if picture.level is None:
        return []
    return [fig.rule("data", picture.level_name, **{axis: picture.level}) | {"layer": "below"}]
