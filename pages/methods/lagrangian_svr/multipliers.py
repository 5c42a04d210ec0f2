"""The Multipliers view: what a residual costs, and how hard it pulls."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import curves
from pages.kit.export.tabular import Function
from pages.methods.lagrangian_svr.declaration import C_STANDARD, EPSILON, C
from regcore.svm.loss_comparison import losses, multiplier_laws

_MAX_POINTS = 200
_SHAPES = ("a ramp with no ceiling", "a step, capped at C")


def show(data: kit.Dataset, fits: list[kit.Fit]) -> None:
    """Each model's multipliers against its residuals, and the two losses."""
    epsilon, scale = EPSILON.value, data.units.y_scale
    residuals = [data.y - fit.estimator.predict(data.X) for fit in fits]
    furthest = max(np.abs(residuals).max(), 1.5 * epsilon, 1e-3)
    x = kit.steady_axis(f"residual of {data.target}", [-scale * furthest, scale * furthest])
    reach = max(x["range"][1] / scale, furthest)
    corners, *laws = multiplier_laws(C.value, C_STANDARD.value, epsilon, reach)
    grid = np.linspace(-reach, reach, 161)

    panels, costs, hardest = [], [], []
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
        costs.append(
            fig.line(scale * grid, fits[k].settings["C"] * losses(grid, epsilon)[k], model)
        )
    figure = fig.figure(costs, x, fig.axis("C × loss", rangemode="tozero"))
    kit.charts(*panels, kit.Chart("losses", figure, "The two losses", "What one point costs"))
    ours, theirs = map(kit.significant, hardest)
    kit.verdict(
        "A point's multiplier is the slope of its cost: how hard it pulls on the fit. Inside the "
        f"tube it is zero. The hardest pull is {ours} in Lagrangian SVR, where it grows with the "
        f"residual, and {theirs} in standard SVR, where it cannot pass C."
    )
