"""The Multipliers view: what a residual costs, and how hard it pulls."""

from dataclasses import replace

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves
from pages.kit.export.tabular import Function
from pages.methods.lagrangian_svr.declaration import C_STANDARD, EPSILON, C
from regcore.base.validation import Array
from regcore.svm.loss_comparison import losses, multiplier_laws

_MAX_POINTS = 200
_SHAPES = ("a ramp with no ceiling", "a step, capped at C")


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """Each model's multipliers against its residuals, and the two losses."""
    epsilon, scale = EPSILON.value, data.units.y_scale
    residuals = [data.y - fit.estimator.predict(data.X) for fit in fits]
    x = _residual_axis(data, np.array(residuals))
    reach = max(x["range"][1] / scale, np.abs(residuals).max())
    corners, *laws = multiplier_laws(C.value, C_STANDARD.value, epsilon, reach)

    panels, hardest = [], []
    for k, (model, errors) in enumerate(zip((fit.model for fit in fits), residuals, strict=True)):
        pulls = np.asarray(Function.of(data, fits[k]).multipliers)
        rows = np.union1d(curves.drawn_rows(data, _MAX_POINTS), [np.abs(errors).argmax()])
        traces = [
            fig.line(scale * corners, laws[k], model.role, opacity=0.5, width=2),
            fig.dots(scale * errors[rows], pulls[rows], model.role, size=6),
        ]
        hardest.append(top := np.abs(pulls).max())
        figure = fig.figure(traces, x, kit.steady_axis("multiplier β", [-top, top], key=model.key))
        key, title = f"multipliers-{model.role}", f"{model.name}: {_SHAPES[k]}"
        panels.append(kit.Chart(key, figure, "Multiplier against residual", title))
    kit.charts(*panels, _losses("losses", data, fits, x))
    ours, theirs = map(kit.significant, hardest)
    kit.verdict(
        "A point's multiplier is the slope of its cost: how hard it pulls on the fit. Inside the "
        f"tube it is zero. The hardest pull is {ours} in Lagrangian SVR, where it grows with the "
        f"residual, and {theirs} in standard SVR, where it cannot pass C."
    )


def show_costs(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """The two losses, with the method's residuals on its own."""
    residuals = (data.y - fits[0].estimator.predict(data.X))[curves.drawn_rows(data, _MAX_POINTS)]
    chart = _losses("costs", data, fits, _residual_axis(data, residuals))
    costs = C.value * losses(residuals, EPSILON.value)[0]
    chart.figure["data"].append(fig.dots(data.units.y_scale * residuals, costs, size=6))
    kit.charts(replace(chart, title=""))


def _residual_axis(data: kit.Dataset, residuals: Array) -> fig.Figure:
    furthest = data.units.y_scale * max(np.abs(residuals).max(), 1.5 * EPSILON.value, 1e-3)
    return kit.steady_axis(f"residual of {data.target}", [-furthest, furthest])


def _losses(key: str, data: kit.Dataset, fits: list[kit.Fit], x: fig.Figure) -> kit.Chart:
    grid = np.linspace(x["range"][0], x["range"][1], 161)
    both = zip(fits, losses(grid / data.units.y_scale, EPSILON.value), strict=True)
    traces = [fig.line(grid, fit.settings["C"] * loss, fit.model) for fit, loss in both]
    y = kit.axis_for("cost, C × loss", traces, include=(0.0,))
    return kit.Chart(key, fig.figure(traces, x, y), "The two losses", "What one point costs")
