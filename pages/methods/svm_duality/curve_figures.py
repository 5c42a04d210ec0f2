"""The main figures of Theorems 2 and 3, in the visitor's units.

Tubes are drawn if `epsilon` is given, and the copies and margins if `fit` is.
"""

from collections.abc import Callable, Sequence

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.svm_duality.controls import SHIFTS
from pages.methods.svm_duality.problem import Side
from pages.svm.regression_data import RegressionData
from pages.svm.regression_figures import curve_axes, curve_grid
from regcore.base.validation import Array
from regcore.svm.machines import Machine
from regcore.svm.shifting import ShiftedFit

Values = Callable[[Machine, Array], Array]
_MAX_DOTS = 300
COPIES: tuple[tuple[fig.Role, str, str], ...] = (
    ("rival2", "Lower copy", "triangle-down"),
    ("rival", "Upper copy", "triangle-up"),
)


def drawn_rows(data: RegressionData) -> Array:
    """The training rows that are drawn."""
    return kit.thinned(len(data.y), _MAX_DOTS if data.n_inputs == 1 else _MAX_DOTS // 2)


def points_alone(data: RegressionData) -> fig.Figure:
    """The points of data with one input."""
    return fig.figure(
        [fig.dots(data.units.x(data.X)[:, 0], data.units.y(data.y))], *curve_axes(data)
    )


def curves(
    data: RegressionData,
    sides: Sequence[Side],
    values: Values,
    epsilon: float | None,
    fit: ShiftedFit | None,
) -> fig.Figure:
    """Both curves over one input."""
    units, shown = data.units, drawn_rows(data)
    x_axis, y_axis = curve_axes(data)
    x, rows = curve_grid(data, x_axis, 120)
    at, y = units.x(data.X[shown])[:, 0], data.y[shown]
    ours, theirs = (values(machine, rows) for _, _, machine in sides)
    traces = [
        fig.line(x, units.y(ours), "method", sides[0][1], width=5),
        fig.line(x, units.y(theirs), "baseline", sides[1][1]),
    ]
    if data.curve:
        traces.append(fig.line(x, data.curve.truth(rows), "truth", "Truth"))
    guides = []
    if epsilon is not None:
        guides = _guides(data, x, ours, epsilon, fit)
        edges = units.y(theirs + np.array([[-epsilon], [epsilon]]))
        guides.append(fig.paths(x, edges, "baseline", dash="dash"))
    if fit:
        y_axis = fig.axis(data.source.target, _span_of_copies(data, fit))
        guides += _copies(data, at, y, fit)
    elif epsilon is not None:
        fitted = values(sides[0][2], data.X[shown])
        ends = np.column_stack([y, np.clip(y, fitted - epsilon, fitted + epsilon)])
        guides.append(fig.paths(at[:, None], units.y(ends), "alert", "Slack"))
    dots = fig.dots(at, units.y(y), size=6 if fit or len(y) > 150 else 8)
    return fig.figure([*guides, dots, *traces], x_axis, y_axis)


def agreement(
    data: RegressionData,
    sides: Sequence[Side],
    values: Values,
    epsilon: float | None,
    fit: ShiftedFit | None,
) -> fig.Figure:
    """Actual against predicted, on which the first side's curve is the diagonal."""
    units, shown, target = data.units, drawn_rows(data), data.source.target
    ours, theirs = (values(machine, data.X[shown]) for _, _, machine in sides)
    span = kit.steady_range(f"predicted{target}", units.y(data.y))
    ends, at = (np.array(span) - units.y_mean) / units.y_scale, units.y(ours)
    guides = [] if epsilon is None else _guides(data, np.array(span), ends, epsilon, fit)
    traces = [
        *guides,
        *(_copies(data, at, data.y[shown], fit) if fit else []),
        fig.dots(at, units.y(data.y[shown]), "data", "Actual", size=5),
        fig.line(span, span, "method", sides[0][1], width=5),
        fig.dots(at, units.y(theirs), "baseline", sides[1][1], symbol="diamond-open", size=5),
    ]
    return fig.figure(
        traces,
        fig.axis(
            f"predicted by {'the classifier' if sides[0][1] == 'Classifier' else 'one slack'}", span
        ),
        fig.axis(target, _span_of_copies(data, fit) if fit else span),
    )


def _guides(
    data: RegressionData, x: Array, curve: Array, epsilon: float, fit: ShiftedFit | None
) -> list[fig.Trace]:
    """The tube round `curve`, and the classifier's margins."""
    height, tube = data.units.y, fit.effective_epsilon if fit else epsilon
    guides = [fig.band(x, height(curve - tube), height(curve + tube), "method", "Tube")]
    if fit:
        margins = curve + np.array([[-1], [1]]) / fit.steepness
        guides.append(fig.paths(x, height(margins), "method", "Margins"))
    return guides


def _copies(data: RegressionData, at: Array, y: Array, fit: ShiftedFit) -> list[fig.Trace]:
    return [
        fig.dots(at, data.units.y(y + sign * fit.shift), role, name, symbol=symbol, size=7)
        for sign, (role, name, symbol) in zip((-1, 1), COPIES, strict=True)
    ]


def _span_of_copies(data: RegressionData, fit: ShiftedFit) -> tuple[float, float]:
    # The inverse map's shift grows without limit as the last point enters the tube.
    reach = min(fit.shift, 2 * SHIFTS[1])
    heights = data.units.y(np.array([data.y.min() - reach, data.y.max() + reach]))
    return kit.steady_range(f"copies{data.source.target}", heights, pad=0.1)
