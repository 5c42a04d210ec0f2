"""The picture of Theorems 2 and 3: another route to a curve, beside the standard SVR."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves
from pages.methods.svm_duality.declaration import EPSILON, SHIFT, THEOREM
from pages.methods.svm_duality.sides import CurveSides
from regcore.base.validation import Array
from regcore.svm.shifting import ShiftedFit

COPIES = {
    kit.Who("lower", "Lower copy", "rival2"): "triangle-down",
    kit.Who("upper", "Upper copy", "rival"): "triangle-up",
}
_ACTUAL = kit.Who("actual", "Actual", "data")
_CLAIMS = {
    "2": "Claim: one slack per point gives the same regression as two",
    "3": "Claim: the boundary between two shifted copies is the regression",
}


def show(data: kit.Dataset, sides: CurveSides) -> None:
    shown, title = drawn_rows(data), _CLAIMS[THEOREM.value]
    points = data.points and data.points.take(shown)
    alt = "The data and both fitted curves"
    # With several inputs the fit is the diagonal, and it is the points that move.
    ghost = sides.models[0] if data.points else _ACTUAL
    kit.chart("fit", figure(data, sides), alt, title=title, height=None, points=points, ghost=ghost)
    kit.showing(len(shown), len(data.y))


def show_points(data: kit.Dataset) -> None:
    dots = fig.figure([fig.dots(data.train.X[:, 0], data.train.y)], *curves.axes(data))
    kit.chart("fit", dots, "The points", height=None, points=data.points)


def drawn_rows(data: kit.Dataset) -> Array:
    return curves.drawn_rows(data, 300 if data.points else 150)


def figure(data: kit.Dataset, sides: CurveSides, step: int | None = None) -> fig.Figure:
    """Both sides at a step of the solver; or solved, with the tubes and any copies."""
    fit = sides.details.classifier if sides.details and step is None else None
    drawn = (_curves if data.points else _agreement)(data, sides, step, fit)
    if fit:
        # The inverse map's shift grows without limit as the last point enters the tube.
        reach = min(fit.shift, 2 * SHIFT.high)
        heights = data.units.y(np.array([data.y.min() - reach, data.y.max() + reach]))
        y_axis = kit.steady_axis(data.target, heights, key=f"copies{data.target}", pad=0.1)
        drawn["layout"]["yaxis"] = y_axis
    return drawn


def _curves(
    data: kit.Dataset, sides: CurveSides, step: int | None, fit: ShiftedFit | None
) -> fig.Figure:
    height, shown, epsilon = data.units.y, drawn_rows(data), EPSILON.value
    x_axis, y_axis = curves.axes(data)
    x, rows = curves.grid(data, x_axis, 120)
    at, y = data.train.X[shown, 0], data.y[shown]
    ours, theirs = (sides.predict(machine, rows) for machine in sides.machines(step).values())
    traces = []
    if step is None:
        edges = height(theirs + np.array([[-epsilon], [epsilon]]))
        traces = [*_guides(data, x, ours, fit), fig.paths(x, edges, "baseline", dash="dash")]
    if fit:
        traces += _copies(data, at, y, fit)
    elif step is None:
        fitted = sides.ours.values(sides.features[shown])
        ends = np.column_stack([y, np.clip(y, fitted - epsilon, fitted + epsilon)])
        traces.append(fig.paths(at[:, None], height(ends), "alert", "Slack"))
    traces += [
        fig.dots(at, height(y), size=6 if fit or len(y) > 150 else 8),
        fig.line(x, height(ours), sides.models[0], width=5),
        fig.line(x, height(theirs), sides.models[1]),
    ]
    if data.truth:
        traces.append(fig.line(x, data.truth.truth(rows), kit.TRUTH))
    return fig.figure(traces, x_axis, y_axis)


def _agreement(
    data: kit.Dataset, sides: CurveSides, step: int | None, fit: ShiftedFit | None
) -> fig.Figure:
    """Actual against predicted, on which the first side's curve is the diagonal."""
    units, shown = data.units, drawn_rows(data)
    ours, theirs = (units.y(m.values(sides.features[shown])) for m in sides.machines(step).values())
    span = kit.steady_range(f"predicted{data.target}", data.train.y)
    ends = np.array(span)
    traces = [
        *(_guides(data, ends, units.scaled_y(ends), fit) if step is None else []),
        *(_copies(data, ours, data.y[shown], fit) if fit else []),
        fig.dots(ours, data.train.y[shown], _ACTUAL, size=5),
        fig.line(span, span, sides.models[0], width=5),
        fig.dots(ours, theirs, sides.models[1], symbol="diamond-open", size=5),
    ]
    title = f"predicted by {'the classifier' if sides.details else 'one slack'}"
    return fig.figure(traces, fig.axis(title, span), fig.axis(data.target, span))


def _guides(data: kit.Dataset, x: Array, curve: Array, fit: ShiftedFit | None) -> list[fig.Trace]:
    """The tube round `curve`, and the classifier's margins."""
    height, tube = data.units.y, fit.effective_epsilon if fit else EPSILON.value
    guides = [fig.band(x, height(curve - tube), height(curve + tube), "method", "Tube")]
    if fit:
        margins = curve + np.array([[-1], [1]]) / fit.steepness
        guides.append(fig.paths(x, height(margins), "method", "Margins"))
    return guides


def _copies(data: kit.Dataset, at: Array, y: Array, fit: ShiftedFit) -> list[fig.Trace]:
    return [
        fig.dots(at, data.units.y(y + sign * fit.shift), who, symbol=COPIES[who], size=7)
        for sign, who in zip((-1, 1), COPIES, strict=True)
    ]
