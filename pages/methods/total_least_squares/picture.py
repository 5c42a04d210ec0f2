"""The main picture: a line, a plane, or fitted against measured values."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.total_least_squares.declaration import CORRECTIONS
from pages.methods.total_least_squares.problem import Fit, Problem
from regcore import TotalLeastSquares
from regcore.base.validation import Array
from regcore.lines.experiments import error_ellipses

_MAX_RESIDUALS, _MAX_ELLIPSES = 500, 100
_MAX_EQUAL_ASPECT = 8


def show(problem: Problem, sloped: dict[kit.Who, Fit], total: TotalLeastSquares | None) -> None:
    """Draw the points, and the fits if there are any."""
    shown = kit.thinned(len(problem.data.Z))
    if problem.n_inputs == 1:
        figure, alt = _line(problem, sloped, total, shown), "The points and the fitted lines"
    elif problem.n_inputs == 2:
        figure, alt = _plane(problem, sloped, shown), "The points and the fitted planes, in 3-D"
    else:
        data, target = problem.data.rows(shown), problem.names[-1]
        fitted = {who: data.X @ fit.coef_ + fit.intercept_ for who, fit in sloped.items()}
        figure = plots.agreement(data.y, fitted, f"measured {target}", f"fitted {target}")
        figure["data"] = [
            problem.named(trace, shown) if trace["mode"] == "markers" else trace
            for trace in figure["data"]
        ]
        alt = "Fitted against measured values"
    kit.chart("fit", figure, alt, height=None, points=problem.points and problem.points.take(shown))
    kit.caption(*problem.errors.described)
    kit.showing(len(shown), len(problem.data.Z))


def line_axes(problem: Problem) -> tuple[fig.Figure, fig.Figure, bool, Array]:
    """The x and y axes, whether they share a scale, and x values that run past both ends."""
    Z, shift = problem.data.Z - problem.shift, problem.shift
    include = (-3.0, 3.0) if problem.truth else ()
    spans = []
    for k, name in enumerate(problem.names):
        values = Z[:, k]
        if problem.errors.stated and len(Z) <= _MAX_ELLIPSES:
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


def _line(
    problem: Problem, sloped: dict[kit.Who, Fit], total: TotalLeastSquares | None, shown: Array
) -> fig.Figure:
    data = problem.data.rows(shown)
    x_axis, y_axis, equal, x = line_axes(problem)
    X, ends = x[:, None], x[[0, -1], None]
    under, lines, shapes = [], [], []
    if total and total.status_ == "vertical":
        shapes = [fig.rule(problem.method, x=total.offset_ / total.normal_[0])]
    elif total and np.isfinite(total.coef_se_).all():
        under.append(fig.band(x, *total.confidence_band(X), "method", "95% band"))
    for who, fit in sloped.items():
        lines.append(fig.line(ends[:, 0], ends @ fit.coef_ + fit.intercept_, who))
        if CORRECTIONS.value and len(shown) <= _MAX_RESIDUALS:
            moved = np.stack([data.Z, data.Z + fit.corrections_[shown]], axis=1)
            under.append(fig.paths(moved[..., 0], moved[..., 1], who.role, opacity=0.55))
    if problem.truth:
        lines.append(fig.line(ends[:, 0], problem.true_values(ends), kit.TRUTH))
    if problem.errors.stated and len(shown) <= _MAX_ELLIPSES:
        rings = error_ellipses(data)
        under.append(fig.paths(rings[..., 0], rings[..., 1], "data", "1 sd", opacity=0.45))
    traces = [*under, *lines, problem.named(fig.dots(data.Z[:, 0], data.y), shown)]
    note = [] if equal else [fig.annotation("The axes have different scales", 1, 0)]
    return fig.figure(traces, x_axis, y_axis, equal=equal, shapes=shapes, annotations=note)


def _plane(problem: Problem, sloped: dict[kit.Who, Fit], shown: Array) -> fig.Figure:
    Z = problem.data.Z[shown]
    spans = [kit.steady_range(f"{k}{name}", Z[:, k]) for k, name in enumerate(problem.names)]
    corners = np.column_stack(
        [np.take(spans[0], [0, 1, 1, 0, 0]), np.take(spans[1], [0, 0, 1, 1, 0])]
    )

    def lifted(trace: fig.Trace, z: Array) -> fig.Trace:
        return trace | {"type": "scatter3d", "z": z, "hoverinfo": "skip"}

    dots = lifted(fig.dots(Z[:, 0], Z[:, 1], size=5 if len(Z) < 100 else 3), Z[:, 2])
    traces = [problem.named(dots, shown)]
    heights = [Z[:, 2]]
    for who, fit in sloped.items():
        z = corners @ fit.coef_ + fit.intercept_
        traces.append(lifted(fig.line(corners[:, 0], corners[:, 1], who, width=5), z))
        if who.role == "method":
            heights.append(z)
            mesh = {"x": corners[:4, 0], "y": corners[:4, 1], "z": z[:4], "hoverinfo": "skip"}
            faces = {"i": [0, 0], "j": [1, 2], "k": [2, 3], "color": "@method", "opacity": 0.18}
            traces.append({"type": "mesh3d", **mesh, **faces})
        if CORRECTIONS.value and len(Z) <= _MAX_RESIDUALS:
            moved = np.stack([Z, Z + fit.corrections_[shown], Z * np.nan], axis=1)
            x, y, z = moved.reshape(-1, 3).T
            traces.append(lifted(fig.line(x, y, who.role, width=3, dash="solid"), z))
    if problem.truth:
        outline = fig.line(corners[:, 0], corners[:, 1], kit.TRUTH, width=5)
        traces.append(lifted(outline, problem.true_values(corners)))
    spans[2] = kit.steady_range(f"plane{problem.names}", np.concatenate(heights), pad=0.1)
    scene = {
        f"{letter}axis": fig.axis(name, span)
        for letter, name, span in zip("xyz", problem.names, spans, strict=True)
    }
    camera = {"eye": {"x": 1.15, "y": -1.75, "z": 0.55}, "center": {"z": -0.12}}
    hint = fig.annotation("Drag to turn. The axes have different scales.", 1, 0)
    layout = {"scene": scene | {"aspectmode": "cube", "camera": camera}, "annotations": [hint]}
    return {"data": traces, "layout": layout | {"margin": {"l": 0, "r": 0, "t": 0, "b": 0}}}
