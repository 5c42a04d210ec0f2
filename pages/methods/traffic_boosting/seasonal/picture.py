"""The main picture, of the forecast from one origin, and its errors by horizon from all."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display.readout import rivals_are_shown
from pages.methods.traffic_boosting.picture import under_an_overview
from pages.methods.traffic_boosting.problem import ACTUAL, outline
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from regcore.base.validation import Array
from regcore.traffic.seasonal.rolling import Rolling

OUTSIDE = kit.Who("outside", "Outside the interval", "alert")
_POINTS, _MARKS = 500, 150


def show(outlook: Outlook, trial: Rolling) -> None:
    """One origin's forecasts, after as long a stretch of what it knew."""
    pairs, values, level = trial.pairs, outlook.values, outlook.level / 100
    origins = np.unique(pairs.origin)
    origin = origins[round(outlook.along / 100 * (len(origins) - 1))]
    rows = np.flatnonzero(pairs.origin == origin)
    length = int(pairs.step.max())
    stretch = np.arange(max(0, origin - max(length // 2, 24)), origin + length + 1)
    seen = stretch[stretch < len(values)]
    seen, thin = seen[outline(values[seen], _POINTS)], rows[kit.thinned(len(rows), _POINTS)]

    times, outside = outlook.times(pairs.target[thin]), trial.outside(level)
    low, high = (end[thin] for end in trial.interval(level))
    traces = [
        fig.line(outlook.times(seen), values[seen], ACTUAL, width=1.5),
        *(
            fig.line(times, trial.forecasts[who.key][thin], who, width=1.8)
            for who in _drawn(outlook, trial)
        ),
        fig.line(times, trial.forecasts[METHOD.key][thin], METHOD, width=3),
    ]
    if length < 4:  # a line of one point would not show
        traces = [fig.marked(trace) for trace in traces]
    traces += [
        interval_band(times, low, high, outlook.level),
        _marks(outlook, pairs.target[rows[outside[rows]]], OUTSIDE, 8),
    ]
    # Each test value is judged by the last forecast that was made of it.
    latest = len(outside) - 1 - np.unique(pairs.target[::-1], return_index=True)[1]
    missed = _marks(outlook, pairs.target[latest[outside[latest]]], "alert", 4)
    whole = kit.steady_range(f"whole{outlook.name}", values)
    reached = np.r_[values[outlook.n_training :], values[seen], low, high]
    y_axis = kit.steady_axis(outlook.name, reached, key=f"tested{outlook.name}")
    figure = under_an_overview(
        outlook, outlook.n_training, stretch, traces, y_axis, whole, [missed]
    )
    alt = "The series, and a forecast from one origin in its test part"
    kit.chart("forecast", figure, alt, height=None, ghost=METHOD)


def show_errors(outlook: Outlook, trial: Rolling) -> None:
    """The mean absolute error at each horizon."""
    steps, shown = steps_ahead(trial), (*_drawn(outlook, trial), METHOD)
    traces = [curve(steps, trial.by_horizon(trial.misses(who.key)), who) for who in shown]
    y_axis = kit.axis_for(
        "mean absolute error", traces, key=f"by horizon{outlook.name}", include=(0.0,)
    )
    unnamed = [trace | {"name": ""} for trace in traces]  # the picture's legend serves both
    figure = fig.figure(unnamed, steps_axis(outlook, trial), y_axis)
    kit.chart("misses", figure, "The mean absolute error at each horizon")


def interval_band(times: Array, low: Array, high: Array, level: int) -> fig.Trace:
    name = f"{level}% interval"
    if len(times) > 1:
        return fig.band(times, low, high, "method", name)
    return fig.line(np.repeat(times, 2), np.r_[low, high], "method", name, opacity=0.25, width=12)


def steps_ahead(trial: Rolling) -> Array:
    return trial.by_horizon(trial.pairs.step[trial.scored])


def steps_axis(outlook: Outlook, trial: Rolling) -> fig.Figure:
    clock, last = outlook.series.clock, trial.pairs.step.max()
    title = f"steps of {clock.interval} ahead" if clock.unit else "steps ahead"
    return fig.axis(title, (0.5, last + 0.5), dtick=1 if last < 8 else None)


def curve(steps: Array, heights: Array, who: kit.Who) -> fig.Trace:
    line = fig.line(steps, heights, who, width=3 if who.role == "method" else 2)
    return fig.marked(line) if len(steps) < 4 else line


def _drawn(outlook: Outlook, trial: Rolling) -> list[kit.Who]:
    return outlook.baselines(trial)[: None if rivals_are_shown() else 1]


def _marks(outlook: Outlook, places: Array, who: kit.Who | fig.Role, size: int) -> fig.Trace:
    places = places[kit.thinned(len(places), _MARKS)]
    return fig.dots(outlook.times(places), outlook.values[places], who, size=size, symbol="x")
