"""Whole figures that several methods draw."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pages.kit.display import figures as fig
from pages.kit.display.charts import steady_range
from pages.kit.display.figures import Figure, Who
from pages.kit.display.text import significant
from regcore.base.validation import Array

SYMBOLS = {"method": "circle", "baseline": "diamond-open", "rival": "square-open"}
_MAX_STEPS = 300
TRAINING, _HELD_OUT = Who("training", "Training", "data"), Who("held_out", "Held out", "method")


def agreement(
    actual: Array,
    predicted: Mapping[Any, Array],
    x_title: str,
    y_title: str,
    reach: Array | None = None,
) -> Figure:
    """Each `Who`'s predictions against the actual ones, on axes that hold `reach`, or else all."""
    values = np.concatenate([actual, *predicted.values()]) if reach is None else reach
    span = steady_range(x_title, values)
    traces = [fig.line(span, span, "faint", "Perfect agreement", width=1.5)]
    for who, heights in predicted.items():
        traces.append(fig.dots(actual, heights, who, symbol=SYMBOLS.get(who.role, "x-thin-open")))
    return fig.figure(traces, fig.axis(x_title, span), fig.axis(y_title, span))


def error_curves(x: ArrayLike, errors: Array, size: float = 6) -> list[fig.Trace]:
    """Training and held-out error along a setting, from a row of `errors` for each."""
    return [
        fig.marked(fig.line(x, errors[0], TRAINING, dash="dash"), "diamond", size),
        fig.marked(fig.line(x, errors[1], _HELD_OUT), size=size),
    ]


def validation_curve(x: Array, mean: Array, error: Array, best: float) -> list[fig.Trace]:
    """A cross-validated score along a setting, with its standard `error` and the `best` x."""
    return [
        fig.band(x, mean - error, mean + error, "method", "± 1 standard error"),
        fig.line(x, mean, "method", "Validation"),
        fig.dots([best], mean[x == best][:1], "method", "Best", symbol="star", size=17),
    ]


def by_step(
    histories: Mapping[Any, Array],
    title: str,
    step: int | None = None,
    *,
    span: tuple[float, float] | None = None,
    log: bool = True,
    steps: str = "step",
    log_steps: bool = False,
    **layout: Any,
) -> Figure:
    """Each `Who`'s progress from step 0, clipped to `span`, with `step` marked."""
    # Step 0 has no place on a log axis, so that one counts from 1.
    first, last, traces = int(log_steps), max(map(len, histories.values())) - 1, []
    for who, history in histories.items():
        values = np.clip(history, *span) if span else np.asarray(history)
        drawn = np.arange(len(values))
        if len(values) > _MAX_STEPS:
            drawn = np.unique(np.geomspace(1, len(values), _MAX_STEPS).round()).astype(int) - 1
        traces.append(fig.line(first + drawn, values[drawn], who))
        if step is not None:
            now, size = min(step, len(values) - 1), 13 if who.role == "method" else 10
            traces.append(fig.dots([first + now], [values[now]], who.role, size=size))
    x = fig.axis(steps, (-0.03 * last - 0.1, 1.03 * last + 0.1), dtick=1 if last < 8 else None)
    if log_steps:
        x = fig.axis(f"{steps} + 1", (0.9, 1.2 * last + 1), log=True, dtick=1)
    padded = (span[0] / 3, span[1] * 3) if span and log else span
    return fig.figure(traces, x, fig.axis(title, padded, log=log), **layout)


def ranking(
    values: Mapping[Who, float], title: str, written: Callable[[float], str] = significant
) -> Figure:
    """A bar for each, from the top down, with its value at its end."""
    look: Figure = {"orientation": "h", "textposition": "outside", "cliponaxis": False}
    traces = [
        fig.bars([value], [place], who.role, text=[written(value)], meta=who.key, **look)
        for place, (who, value) in enumerate(values.items())
    ]
    low, high = min(0, *values.values()), max(values.values())
    x = fig.axis(title, (1.2 * low, 1.4 * high if high > 0 else 1))
    names = [fig.plain(who.name) for who in values]
    y = fig.ticked_axis("", names, downward=True, showgrid=False, ticklabelstandoff=6)
    return fig.figure(traces, x, y, barmode="overlay")


def histograms(
    samples: Mapping[Any, Array], x: Figure, counted: str, *, bins: int = 40, **layout: Any
) -> Figure:
    """Each `Who`'s values across the range of the axis `x`."""
    edges = np.linspace(x["range"][0], x["range"][1], bins + 1)
    traces = [fig.histogram(values, edges, who) for who, values in samples.items()]
    return fig.figure(traces, x, fig.axis(counted, rangemode="tozero"), **layout)
