"""The solvers tab: the Lagrangian iteration and finite Newton, step by step."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
import streamlit as st
from sklearn.exceptions import ConvergenceWarning

from pages import kit
from pages.kit import figures as fig
from pages.methods.lagrangian_svr.picture import drawn_rows
from pages.svm.regression_data import RegressionData
from pages.svm.regression_figures import agreement_figure, curve_axes, curve_grid
from regcore.base.validation import Array
from regcore.svm.loss_comparison import Settings

_MAX_ROWS, _MAX_STEPS, _MAX_DRAWN_STEPS, _MAX_PLACES = 200, 2000, 250, 120
_GAPS = (1e-16, 1e6)


@dataclass(frozen=True)
class _Replay:
    role: fig.Role
    name: str
    gap: Array
    predictions: Array  # a row for each step
    converged: bool

    @property
    def last(self) -> int:
        return len(self.gap) - 1


def show(data: RegressionData, settings: Settings) -> None:
    """Replay both solvers on the same problem."""
    choose, step_through = st.columns([1, 2], gap="medium", vertical_alignment="bottom")
    with choose:
        why = "The Lagrangian iteration's step size a, times C. Below 2 it is sure to converge."
        size = kit.slider("ac", "aC, step size", 0.5, 2.5, 1.9, step=0.01, help=why)
    rows = drawn_rows(data, _MAX_ROWS)
    test = kit.thinned(len(data.y_test), _MAX_PLACES)
    small = replace(data, X_test=data.X_test[test], y_test=data.y_test[test])
    places = small.X_test
    if data.points:
        x_axis, y_axis = curve_axes(data)
        grid, places = curve_grid(data, x_axis, _MAX_PLACES)
    settings = replace(settings, C_standard=1.0)
    replays = kit.remember(_replay, settings, size, data.X[rows], data.y[rows], places)
    with step_through:
        step = kit.stepper("step", max(replay.last for replay in replays))

    now = [(r.role, r.name, r.predictions[min(step, r.last)]) for r in replays]
    if data.points:
        points = fig.dots(data.units.x(data.X[rows])[:, 0], data.units.y(data.y[rows]), "faint")
        lines = [fig.line(grid, data.units.y(values), role, name) for role, name, values in now]
        figure = fig.figure([points, *lines], x_axis, y_axis)
    else:
        figure = agreement_figure(small, now)
    left, right, counts = st.columns([2, 2, 1.1], gap="medium")
    with left:
        kit.chart("step", figure, "Both solvers' fits at this step", title="The fit at this step")
    with right:
        alt = "The duality gap of both solvers, by step"
        kit.chart("gap", _gaps(replays, step), alt, title="How far from proven optimal")
    with counts:
        taken = [(r.role, r.name, f"{r.last:,}{'+' * (not r.converged)}") for r in replays]
        kit.numbers(kit.Quantity("Steps", taken, "to converge"))
        kit.verdict(_outcome(replays[0], replays[1], size))
    sample = f" Shown on {len(rows):,} of the {len(data.y):,} training rows."
    kit.caption(
        "The duality gap bounds how far the objective is above its minimum; the fit often looks "
        "settled long before it closes. The main picture uses Newton's method."
        + sample
        * (len(rows) < len(data.y))
    )


def _replay(settings: Settings, size: float, X: Array, y: Array, places: Array) -> list[_Replay]:
    solvers: list[tuple[fig.Role, str, str]] = [
        ("method", "Finite Newton", "newton"),
        ("rival", "Lagrangian iteration", "lagrangian"),
    ]
    replays = []
    for role, name, solver in solvers:
        model = settings.lagrangian(solver=solver, step=size, max_iter=_MAX_STEPS)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.fit(X, y)
        predictions = np.array(list(model.staged_predict(places)))
        replays.append(_Replay(role, name, model.history_.gap, predictions, model.converged_))
    return replays


def _gaps(replays: list[_Replay], step: int) -> fig.Figure:
    traces = []
    for replay in replays:
        # Step 0 has no place on a log axis, so the axis counts iterates from 1.
        count = np.unique(np.geomspace(1, len(replay.gap), _MAX_DRAWN_STEPS).round()).astype(int)
        gap, here = replay.gap.clip(*_GAPS), min(step, replay.last)
        traces.append(fig.line(count, gap[count - 1], replay.role, replay.name))
        traces.append(fig.dots([here + 1], [gap[here]], replay.role, size=13))
    return fig.figure(
        traces,
        fig.axis("step + 1", (0.9, 1.2 * _MAX_STEPS), log=True, dtick=1),
        fig.axis("duality gap ÷ objective", (_GAPS[0] / 5, _GAPS[1] * 5), log=True),
        shapes=[fig.rule("faint", "Close enough", y=1e-6)],
    )


def _outcome(newton: _Replay, iteration: _Replay, size: float) -> str:
    def steps(replay: _Replay) -> str:
        return f"{replay.last:,} step{'s' * (replay.last != 1)}"

    first = (
        f"Newton's method {'was exact' if newton.converged else 'stalled'} after {steps(newton)}."
    )
    if iteration.converged:
        return (
            f"{first} The Lagrangian iteration needed {steps(iteration)} to close the gap to 10⁻⁶."
        )
    cause = (
        "Its steps overshoot: aC must be below 2."
        if size >= 2
        else "It crawls if aC is nearly 2, or if C is large and few points leave the tube."
    )
    return f"{first} The Lagrangian iteration had not converged after {steps(iteration)}. {cause}"
