"""The main picture: a line, a plane, or fitted against measured values."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.total_least_squares.problem import Fits, Problem
from regcore.base.validation import Array
from regcore.lines.experiments import error_ellipses

_MAX_RESIDUALS, _MAX_ELLIPSES = 500, 100
_MAX_EQUAL_ASPECT = 8


def show(problem: Problem, fits: Fits | None) -> None:
    """Draw the points, and the fits if there are any."""
    n_points = len(problem.data.Z)
    shown = kit.thinned(n_points)
    points = problem.points and problem.points.take(shown)
    if problem.n_inputs == 1:
        figure, alt = _line(problem, fits, shown), "The points and the fitted lines"
    elif problem.n_inputs == 2:
        figure, alt = _plane(problem, fits, shown), "The points and the fitted planes, in 3-D"
    else:
        figure, alt = _agreement(problem, fits, shown), "Fitted against measured values"
    kit.chart("fit", figure, alt, height=None, points=points)
    if len(shown) < n_points:
        kit.caption(f"Showing {len(shown):,} of {n_points:,} points. The fit uses them all.")


def line_axes(problem: Problem) -> tuple[fig.Figure, fig.Figure, bool, Array]:
    """The x and y axes, whether they share a scale, and x values that run past both ends."""
    Z, shift = problem.data.Z - problem.shift, problem.shift
    include = (-3.0, 3.0) if problem.truth else ()
    spans = []
    for k, name in enumerate(problem.names):
        values = Z[:, k]
        if problem.stated and len(Z) <= _MAX_ELLIPSES:
            values = np.r_[values - problem.data.sd[:, k], values + problem.data.sd[:, k]]
        origin = () if problem.data.fit_intercept else (-shift[k],)
        pad = 0.3 if len(Z) < 6 else 0.08
        spans.append(
            kit.steady_range(f"{k}{name}", values, pad=pad, include=include + origin) + shift[k]
        )
    width, height = np.ptp(spans, axis=1)
    # Right angles look right only on equal scales, but those can flatten real data to a line.
    equal = problem.truth is not None or max(width / height, height / width) < _MAX_EQUAL_ASPECT
    reach = 4 * max(width, height) if equal else width
    x = np.mean(spans[0]) + np.r_[-reach, np.linspace(-width, width, 41), reach]
    return fig.axis(problem.names[0], spans[0]), fig.axis(problem.names[1], spans[1]), equal, x


def _line(problem: Problem, fits: Fits | None, shown: Array) -> fig.Figure:
    data = problem.data.rows(shown)
    x_axis, y_axis, equal, x = line_axes(problem)
    X, ends = x[:, None], x[[0, -1], None]
    under: list[fig.Trace] = []
    lines: list[fig.Trace] = []
    shapes = []
    if fits and fits.total.status_ == "vertical":
        shapes = [fig.rule("method", problem.method, x=fits.total.offset_ / fits.total.normal_[0])]
    elif fits and np.isfinite(fits.total.coef_se_).all():
        under.append(fig.band(x, *fits.total.confidence_band(X), "method", "95% band"))
    for role, name, fit in fits.drawable(problem) if fits else []:
        lines.append(fig.line(ends[:, 0], ends @ fit.coef_ + fit.intercept_, role, name))
        if problem.corrections and len(shown) <= _MAX_RESIDUALS:
            moved = np.stack([data.Z, data.Z + fit.corrections_[shown]], axis=1)
            under.append(fig.paths(moved[..., 0], moved[..., 1], role, opacity=0.55))
    if problem.truth:
        lines.append(fig.line(ends[:, 0], problem.true_values(ends), "truth", "Truth"))
    if problem.stated and len(shown) <= _MAX_ELLIPSES:
        rings = error_ellipses(data)
        under.append(fig.paths(rings[..., 0], rings[..., 1], "data", "1 sd", opacity=0.45))
    points = fig.dots(data.Z[:, 0], data.y)
    note = [] if equal else [_UNEQUAL]
    return fig.figure(
        [*under, *lines, points], x_axis, y_axis, equal=equal, shapes=shapes, annotations=note
    )


_UNEQUAL = {
    "text": "The axes have different scales",
    "xref": "paper",
    "yref": "paper",
    "x": 1,
    "y": 0,
    "showarrow": False,
}


def _plane(problem: Problem, fits: Fits | None, shown: Array) -> fig.Figure:
    Z = problem.data.Z[shown]
    spans = [kit.steady_range(f"{k}{name}", Z[:, k]) for k, name in enumerate(problem.names)]
    corners = np.column_stack(
        [np.take(spans[0], [0, 1, 1, 0, 0]), np.take(spans[1], [0, 0, 1, 1, 0])]
    )

    def lifted(trace: fig.Trace, z: Array) -> fig.Trace:
        return trace | {"type": "scatter3d", "z": z, "hoverinfo": "skip"}

    traces = [lifted(fig.dots(Z[:, 0], Z[:, 1], size=5 if len(Z) < 100 else 3), Z[:, 2])]
    heights = [Z[:, 2]]
    for role, name, fit in fits.drawable(problem) if fits else []:
        z = corners @ fit.coef_ + fit.intercept_
        traces.append(lifted(fig.line(corners[:, 0], corners[:, 1], role, name, width=5), z))
        if role == "method":
            heights.append(z)
            mesh = {"x": corners[:4, 0], "y": corners[:4, 1], "z": z[:4], "hoverinfo": "skip"}
            faces = {"i": [0, 0], "j": [1, 2], "k": [2, 3], "color": "@method", "opacity": 0.18}
            traces.append({"type": "mesh3d", **mesh, **faces})
        if problem.corrections and len(Z) <= _MAX_RESIDUALS:
            moved = np.stack([Z, Z + fit.corrections_[shown], Z * np.nan], axis=1).reshape(-1, 3)
            traces.append(
                lifted(fig.line(moved[:, 0], moved[:, 1], role, width=3, dash="solid"), moved[:, 2])
            )
    if problem.truth:
        outline = fig.line(corners[:, 0], corners[:, 1], "truth", "Truth", width=5)
        traces.append(lifted(outline, problem.true_values(corners)))
    spans[2] = kit.steady_range(f"plane{problem.names}", np.concatenate(heights), pad=0.1)
    scene = {
        f"{letter}axis": fig.axis(name, span)
        for letter, name, span in zip("xyz", problem.names, spans, strict=True)
    }
    camera = {"eye": {"x": 1.15, "y": -1.75, "z": 0.55}, "center": {"z": -0.12}}
    hint = _UNEQUAL | {"text": "Drag to turn. The axes have different scales."}
    layout = {"scene": scene | {"aspectmode": "cube", "camera": camera}, "annotations": [hint]}
    return {"data": traces, "layout": layout | {"margin": {"l": 0, "r": 0, "t": 0, "b": 0}}}


def _agreement(problem: Problem, fits: Fits | None, shown: Array) -> fig.Figure:
    data, target = problem.data.rows(shown), problem.names[-1]
    symbols = {"method": "circle", "baseline": "diamond-open", "rival": "square-open"}
    traces = [
        fig.dots(data.y, data.X @ fit.coef_ + fit.intercept_, role, name, symbol=symbols[role])
        for role, name, fit in (fits.drawable(problem) if fits else [])
    ]
    span = kit.steady_range(f"fitted{target}", np.concatenate([data.y, *(t["y"] for t in traces)]))
    traces.append(fig.line(span, span, "faint", "Perfect agreement", width=1.5))
    return fig.figure(
        traces, fig.axis(f"measured {target}", span), fig.axis(f"fitted {target}", span)
    )
