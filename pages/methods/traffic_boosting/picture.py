"""The main picture: the whole series, and below it a stretch of the test part with forecasts."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import STRETCH, Problem, outline
from regcore.base.validation import Array
from regcore.traffic.forecasts import Backtest

_OVERVIEW_POINTS = 300
_WIDTHS = {"method": 3.5, "baseline": 2.2, "rival": 1.2, "truth": 2}


def show(problem: Problem, trial: Backtest) -> None:
    """Draw both panels."""
    stretch = np.arange(problem.first_shown, len(problem.values))[:STRETCH]
    values, times = problem.values, problem.times(stretch)
    curves, drawn = [], [values[stretch]]
    for role, name, forecasts in problem.forecasts(trial):
        if role in _WIDTHS:
            placed = np.full(len(values), np.nan)
            placed[trial.test.at] = forecasts
            drawn.append(placed[stretch])
            opacity = 0.75 if role == "rival" else 1.0
            curves.append(
                fig.line(times, drawn[-1], role, name, opacity=opacity, width=_WIDTHS[role])
            )
    actual = fig.dots(times, values[stretch], "data", "Actual", size=7)
    actual |= {"mode": "lines+markers", "line": {"color": "@data/0.35", "width": 1}}

    usual = (-2.5, 2.5) if problem.hurst is not None else ()
    whole = kit.steady_range(f"whole{problem.name}", values, include=usual)
    near = kit.steady_range(f"near{problem.name}{stretch[0]}", np.concatenate(drawn), include=usual)
    figure = fig.figure(
        [*curves, actual, _overview(problem)],
        problem.time_axis(stretch[0] - 0.7, stretch[-1] + 0.7),
        fig.axis(problem.name, near, domain=[0, 0.69], zeroline=False),
        xaxis2=problem.time_axis(0, len(values) - 1, anchor="y2", title={"text": ""}),
        yaxis2=fig.axis(
            "whole series", whole, domain=[0.78, 0.96], anchor="x2", zeroline=False, nticks=4
        ),
        shapes=[
            _shade(problem.times(np.array([0, problem.n_training])), "@faint/0.25"),
            _shade(times[[0, -1]], "@method/0.25"),
        ],
        annotations=[
            _label("Training", problem.n_training / len(values) / 2),
            _label("Test", (1 + problem.n_training / len(values)) / 2),
        ],
    )
    # The ghost covers the whole test part, so that it is there wherever the stretch moves.
    ghost = fig.line(problem.times(trial.test.at), trial.forecasts["boosted"], "method")
    alt = "The series, and forecasts of its test part"
    kit.chart("forecast", figure, alt, height=None, ghost=[ghost])


def _overview(problem: Problem) -> fig.Trace:
    shown = outline(problem.values, _OVERVIEW_POINTS)
    line = fig.line(problem.times(shown), problem.values[shown], "data", width=1)
    return line | {"xaxis": "x2", "yaxis": "y2"}


def _shade(ends: Array, colour: str) -> fig.Figure:
    place = {"xref": "x2", "x0": ends[0], "x1": ends[1], "yref": "y2 domain", "y0": 0, "y1": 1}
    return {"type": "rect", "fillcolor": colour, "line": {"width": 0}, "layer": "below", **place}


def _label(text: str, across: float) -> fig.Figure:
    place = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom"}
    return {"text": text, "x": across, "y": 0.96, "showarrow": False, **place}
