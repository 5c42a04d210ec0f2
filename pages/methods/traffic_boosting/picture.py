"""The main picture: the whole series, and below it a stretch of the test part with forecasts."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import ACTUAL, STRETCH, Problem, outline
from regcore.base.validation import Array
from regcore.traffic.forecasts import Backtest

_OVERVIEW_POINTS = 300
_WIDTHS = {"method": 3.5, "baseline": 2.2, "rival": 1.2, "truth": 2}


def show(problem: Problem, trial: Backtest) -> None:
    """Draw both panels."""
    stretch = np.arange(problem.first_shown, len(problem.values))[:STRETCH]
    values, times = problem.values, problem.times(stretch)
    curves = []
    for who, forecasts in problem.forecasts(trial).items():
        if who.role in _WIDTHS:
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
    shown, share = outline(values, _OVERVIEW_POINTS), problem.n_training / len(values)
    overview = fig.line(problem.times(shown), values[shown], "data", width=1)
    figure = fig.figure(
        [*curves, actual, *fig.on_axes(2, [overview])],
        problem.time_axis(stretch[0] - 0.7, stretch[-1] + 0.7),
        fig.axis(problem.name, near, domain=[0, 0.69], zeroline=False),
        xaxis2=problem.time_axis(0, len(values) - 1, anchor="y2", title={"text": ""}),
        yaxis2=fig.axis("all", whole, domain=[0.78, 0.96], anchor="x2", zeroline=False, nticks=4),
        shapes=[
            _shade(problem.times(np.array([0, problem.n_training])), "@faint/0.25"),
            _shade(times[[0, -1]], "@method/0.25"),
        ],
        annotations=[
            fig.annotation(part, across, 0.96, xanchor="center", yanchor="bottom")
            for part, across in (("Training", share / 2), ("Test", (1 + share) / 2))
        ],
    )
    # The ghost covers the whole test part, so that it is there wherever the stretch moves.
    ghost = fig.line(problem.times(trial.test.at), trial.forecasts["boosted"], "method")
    alt = "The series, and forecasts of its test part"
    kit.chart("forecast", figure, alt, height=None, ghost=[ghost])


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
