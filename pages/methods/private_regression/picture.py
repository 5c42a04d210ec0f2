"""The main picture: a fan of private lines round the ordinary fit."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.problem import ORDINARY, Problem
from regcore.base.validation import Array

_LINES, _POINTS, _OUTLINE_POINTS = 50, 300, 25


def show(problem: Problem, fits: Array) -> None:
    """Lines along one input, with any others held at their means."""
    simulation, k = problem.simulation, problem.drawn_input
    bounds, Z = simulation.bounds, problem.Z[:_POINTS]  # the rows are in random order
    x, y = Z[:, k], simulation.partial_targets(Z, k)
    (x_low, y_low), (x_high, y_high) = bounds.low[[k, -1]], bounds.high[[k, -1]]
    x_span, y_span = _span(x_low, x_high, x, 0.03), _span(y_low, y_high, y, 0.1)
    ends = np.array(x_span)

    def heights(fit: Array) -> Array:
        return simulation.spread.along(fit, k, ends)

    box = [x_low, x_high, x_high, x_low, x_low], [y_low, y_low, y_high, y_high, y_low]
    name = f"{problem.label}, {_LINES} draws"
    traces = [
        fig.line(*box, "faint", "Bounds", width=1.5),
        fig.dots(x, y, color="@data/0.4", size=5),
        fig.paths(ends, heights(fits[:_LINES]), "method", name, opacity=0.45),
        fig.line(ends, heights(simulation.ordinary), "baseline", ORDINARY, width=3.5),
    ]
    if problem.truth is not None:
        traces.append(fig.line(ends, heights(problem.truth), "truth", "Truth"))
    several = len(problem.names) > 2
    y_axis = fig.axis(problem.names[-1] + ", other inputs at their means" * several, y_span)
    figure = fig.figure(traces, fig.axis(problem.names[k], x_span), y_axis)
    alt = "Private lines fanned round the least-squares line"
    kit.chart("fit", figure, alt, height=None, ghost=[_outline(problem, fits[:_LINES], ends)])
    kit.caption(
        f"A simulation, not private: it shows {len(Z):,} of the {len(problem.Z):,} fitted rows, "
        "and its noise is seeded."
    )


def _outline(problem: Problem, fits: Array, ends: Array) -> fig.Trace:
    """The area that the fan covers. A ghost of every line would be taken for the fan itself."""
    x = np.linspace(ends[0], ends[1], _OUTLINE_POINTS)
    heights = problem.simulation.spread.along(fits, problem.drawn_input, x)
    band = fig.band(x, heights.min(axis=0), heights.max(axis=0), "method")
    return band | {"mode": "lines", "line": {"width": 1.5}}


def _span(low: float, high: float, values: Array, pad: float) -> tuple[float, float]:
    """The bounds with a margin, which holds still; wider only if rows lie beyond it."""
    margin = pad * (high - low)
    return min(low - margin, values.min()), max(high + margin, values.max())
