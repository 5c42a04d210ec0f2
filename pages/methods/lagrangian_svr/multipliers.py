"""The Multipliers tab: what a residual costs, and how hard it pulls."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.lagrangian_svr.fits import MODELS, Fits
from pages.methods.lagrangian_svr.picture import drawn_rows
from pages.svm.regression_data import RegressionData
from regcore.svm.loss_comparison import losses, multiplier_laws

_MAX_POINTS = 200


def show(data: RegressionData, fits: Fits) -> None:
    """Each model's multipliers against its residuals, and the two losses."""
    settings, scale = fits.settings, data.units.y_scale
    residuals = [data.y - fit.fitted for fit in fits.both]
    furthest = max(np.abs(residuals).max(), 1.5 * settings.epsilon, 1e-3)
    span = kit.steady_range("residual", scale * np.array([-furthest, furthest]))
    reach = max(span[1] / scale, furthest)
    x_axis = fig.axis(f"residual of {data.source.target}", span)
    corners, *laws = multiplier_laws(settings, reach)
    shown = drawn_rows(data, _MAX_POINTS)
    titles = ["a ramp with no ceiling", "a step, capped at C"]

    *columns, last = st.columns(3, gap="medium")
    for column, fit, errors, law, title in zip(
        columns, fits.both, residuals, laws, titles, strict=True
    ):
        rows = np.union1d(shown, [np.abs(errors).argmax()])
        traces = [
            fig.line(scale * corners, law, fit.role, opacity=0.5, width=2),
            fig.dots(scale * errors[rows], fit.multipliers[rows], fit.role, size=6),
        ]
        top = np.abs(fit.multipliers).max()
        y_axis = fig.axis("multiplier β", kit.steady_range(f"β{fit.role}", np.array([-top, top])))
        with column:
            figure, alt = fig.figure(traces, x_axis, y_axis), "Multiplier against residual"
            kit.chart(f"multipliers-{fit.role}", figure, alt, title=f"{fit.name}: {title}")
    with last:
        grid = np.linspace(-reach, reach, 161)
        costs = losses(grid, settings.epsilon) * [[settings.C], [settings.C_standard]]
        traces = [
            fig.line(scale * grid, cost, *model) for model, cost in zip(MODELS, costs, strict=True)
        ]
        figure = fig.figure(traces, x_axis, fig.axis("C × loss", rangemode="tozero"))
        kit.chart("losses", figure, "The two losses", title="What one point costs")

    ours, theirs = (kit.significant(np.abs(fit.multipliers).max()) for fit in fits.both)
    kit.verdict(
        "A point's multiplier is the slope of its cost: how hard it pulls on the fit. Inside the "
        f"tube it is zero. The hardest pull is {ours} in Lagrangian SVR, where it grows with the "
        f"residual, and {theirs} in standard SVR, where it cannot pass C."
    )
