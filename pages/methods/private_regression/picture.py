"""The main picture: a fan of private lines round the ordinary fit."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.declaration import ORDINARY
from pages.methods.private_regression.problem import Problem
from regcore.base.validation import Array
from regcore.privacy.datasets import POPULATIONS

_LINES, _POINTS, _OUTLINE_POINTS = 50, 300, 25


def show(problem: Problem, fits: Array) -> None:
    """Lines along one input, with any others held at their means."""
    simulation, design, k = problem.simulation, problem.rows.design, problem.drawn_input
    source, bounds = problem.source, simulation.bounds
    # Only an upload's rows are not in random order.
    Z = problem.Z[kit.thinned(len(problem.Z), _POINTS)] if source.uploaded else problem.Z[:_POINTS]
    x, y = Z[:, k], simulation.partial_targets(Z, k)
    (x_low, y_low), (x_high, y_high) = bounds.low[[k, -1]], bounds.high[[k, -1]]
    x_span, y_span = _span(x_low, x_high, x, 0.03), _span(y_low, y_high, y, 0.1)
    ends = np.array(x_span)

    def heights(fit: Array) -> Array:
        return simulation.spread.along(fit, k, ends)

    box = [x_low, x_high, x_high, x_low, x_low], [y_low, y_low, y_high, y_high, y_low]
    fan = kit.Who("fan", f"{problem.label}, {_LINES} draws", "method")
    traces = [
        fig.line(*box, "faint", "Bounds", width=1.5),
        fig.dots(x, y, color="@data/0.4", size=5),
        fig.paths(ends, heights(fits[:_LINES]), fan, opacity=0.45),
        fig.line(ends, heights(simulation.ordinary), ORDINARY, width=3.5),
    ]
    if source.generated:
        traces.append(fig.line(ends, heights(POPULATIONS[source.key].truth), kit.TRUTH))
    title = f"{design.target}, other inputs at their means" if design.inputs[1:] else design.target
    figure = fig.figure(traces, fig.axis(design.inputs[k], x_span), fig.axis(title, y_span))
    alt = "Private lines fanned round the least-squares line"
    kit.chart("fit", figure, alt, height=None, ghost=[_outline(problem, fits[:_LINES], ends)])
    kit.caption(
        f"A simulation, not private: it shows {len(Z):,} of the {len(problem.Z):,} fitted rows, "
        "and its noise can be reproduced."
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
