"""The main picture: the whole series, and below it a stretch of the test part with forecasts."""

from collections.abc import Sequence

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display.readout import rivals_are_shown
from pages.methods.traffic_boosting.choosing import Chosen
from pages.methods.traffic_boosting.problem import (
    ACTUAL,
    STRETCH,
    Problem,
    outline,
)
from regcore.base.validation import Array
from regcore.traffic.forecasts import Backtest

_OVERVIEW_POINTS = 300
_ONE_LINE = [
    {"dtickrange": [None, 43_200_000], "value": "%H:%M"},
    {"dtickrange": [43_200_001, 1_300_000_000], "value": "%b %-d"},
]
_WIDTHS = {"method": 3.5, "baseline": 2.2, "rival": 1.2, "truth": 2}


def show(problem: Problem, trial: Backtest) -> None:
    """Draw both panels."""
    stretch = np.arange(problem.first_shown, len(problem.values))[:STRETCH]
    values, times = problem.values, problem.times(stretch)
    curves = []
    for who, forecasts in problem.forecasts(trial).items():
        if who.role in _WIDTHS and (who.role != "rival" or rivals_are_shown()):
            placed = np.full(len(values), np.nan)
            placed[trial.test.at] = forecasts
            opacity, width = 0.75 if who.role == "rival" else 1.0, _WIDTHS[who.role]
            curves.append(fig.line(times, placed[stretch], who, opacity=opacity, width=width))
    actual = fig.dots(times, values[stretch], ACTUAL, size=7)
    actual |= {"mode": "lines+markers", "line": {"color": "@data/0.35", "width": 1}}

    usual = (-2.5, 2.5) if problem.hurst is not None else ()
    whole = kit.steady_range(f"whole{problem.name}", values, include=usual)
    drawn = [trace["y"] for trace in (*curves, actual)]
    near = kit.steady_range(f"near{problem.name}{stretch[0]}", np.array(drawn), include=usual)
    figure = under_an_overview(
        problem,
        problem.n_training,
        stretch,
        [*curves, actual],
        fig.axis(problem.name, near),
        whole,
    )
    # The ghost covers the whole test part, so that it is there wherever the stretch moves.
    ghost = fig.line(problem.times(trial.test.at), trial.forecasts["boosted"], "method")
    alt = "The series, and forecasts of its test part"
    kit.chart("forecast", figure, alt, height=None, ghost=[ghost])


def under_an_overview(
    chosen: Chosen,
    n_training: int,
    stretch: Array,
    traces: list[fig.Trace],
    y_axis: fig.Figure,
    whole: tuple[float, float],
    marks: Sequence[fig.Trace] = (),
) -> fig.Figure:
    """`traces` on a `stretch`, under the whole series with its `marks`."""
    values = chosen.values
    shown, share = outline(values, _OVERVIEW_POINTS), n_training / len(values)
    overview = fig.line(chosen.times(shown), values[shown], "data", width=1)
    # Plotly's own dates take a second line, for which there is no room.
    ticks = {"tickformatstops": _ONE_LINE} if chosen.series.clock.unit else {}
    return fig.figure(
        [*traces, *fig.on_axes(2, [overview, *marks])],
        chosen.time_axis(stretch[0] - 0.7, stretch[-1] + 0.7),
        y_axis | {"domain": [0, 0.69], "zeroline": False},
        xaxis2=chosen.time_axis(0, len(values) - 1, anchor="y2", title={"text": ""}, **ticks),
        yaxis2=fig.axis("all", whole, domain=[0.78, 0.96], anchor="x2", zeroline=False, nticks=3),
        shapes=[
            _shade(chosen.times(np.array([0, n_training])), "@faint/0.25"),
            _shade(chosen.times(stretch[[0, -1]]), "@method/0.25"),
        ],
        annotations=[
            fig.annotation(part, across, 1, xanchor="center", yanchor="top", yshift=7)
            for part, across in (("Training", share / 2), ("Test", (1 + share) / 2))
        ],
    )


def show_errors(problem: Problem, trial: Backtest) -> None:
    """What the method and its baseline missed by, on the same stretch."""
    stretch = np.arange(problem.first_shown, len(problem.values))[:STRETCH]
    shown, traces = np.isin(trial.test.at, stretch), []
    for who in (problem.method, problem.baseline):
        misses = (trial.test.y - trial.forecasts[who.key])[shown]
        traces.append(fig.line(problem.times(trial.test.at[shown]), misses, who.role, width=2))
    y = kit.axis_for("actual − forecast", traces, key=f"misses{stretch[0]}", include=(0.0,))
    figure = fig.figure(traces, problem.time_axis(stretch[0] - 0.7, stretch[-1] + 0.7), y)
    kit.chart("misses", figure, "The errors of both forecasts")


def _shade(ends: Array, colour: str) -> fig.Figure:
    place = {"xref": "x2", "x0": ends[0], "x1": ends[1], "yref": "y2 domain", "y0": 0, "y1": 1}
    return {"type": "rect", "fillcolor": colour, "line": {"width": 0}, "layer": "below", **place}
