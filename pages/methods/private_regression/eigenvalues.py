"""The Eigenvalues tab: what the noise does to the loss's curvature, and how it is repaired."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.problem import Problem, n_draws
from regcore.base.validation import Array
from regcore.privacy.repair import Draws

_MARKERS, _LINEAR_WITHIN = 120, 0.01
_TICKS = np.array([-1e4, -1000, -100, -10, -1, -0.1, 0, 0.1, 1, 10, 100, 1000, 1e4])
_RIDGE = "A ridge lifts every eigenvalue of XᵀX, and any that is still not positive is dropped."
_FLOOR = (
    "Eigenvalues of the inputs' covariance that noise could account for are raised to a floor. "
    "The others are left alone."
)
_REPAIRS = {
    "diff_lr": _RIDGE,
    "functional": _RIDGE,
    "tight": _FLOOR,
    "two_step": _FLOOR,
    "adassp": "A ridge lifts every eigenvalue of XᵀX, but only if the smallest needs it.",
}


def show(problem: Problem) -> None:
    """Each eigenvalue before the noise, after it, and after the repair."""
    simulation, chosen = problem.simulation, problem.chosen
    draws = simulation.draw(chosen, problem.epsilon, n_draws(chosen))
    exact = chosen.exact_eigenvalues(simulation.gram, len(problem.Z))
    n_shown = min(30, _MARKERS // len(exact))
    noisy, repaired = _stretched(draws.noisy[:n_shown]), _stretched(draws.repaired[:n_shown])
    rank, jitter = np.arange(1, len(exact) + 1), np.linspace(0.06, 0.34, n_shown)[:, None]
    levels = rank[:, None] + [-0.42, 0.42], _stretched(exact)[:, None]
    traces = [
        fig.paths(*levels, "baseline", "Before noise", width=3),
        fig.dots(
            (rank - jitter).ravel(), noisy.ravel(), "alert", "After noise", symbol="x", size=7
        ),
        fig.dots((rank + jitter).ravel(), repaired.ravel(), "method", "After repair", size=7),
    ]
    for trace in traces:
        trace["hoverinfo"] = "skip"  # the heights are stretched, so they would mislead
    span = kit.steady_range(f"eigenvalues{chosen.name}", np.r_[noisy, repaired], include=(-1, 5.5))
    x = fig.axis("eigenvalue, smallest first", (0.5, len(exact) + 0.5), dtick=1, showgrid=False)
    ticks: fig.Figure = {
        "tickvals": _stretched(_TICKS),
        "ticktext": [f"{t:g}".replace("-", "−") for t in _TICKS],
    }
    y = fig.axis("size per row (stretched near 0)", span, **ticks)
    figure = fig.figure(traces, x, y, shapes=[fig.rule("faint", y=0)])
    left, right = st.columns([3, 1], gap="medium")
    with left:
        kit.chart("eigenvalues", figure, "Eigenvalues before noise, after noise and after repair")
    with right:
        _read_out(problem, draws, n_shown)


def _read_out(problem: Problem, draws: Draws, n_shown: int) -> None:
    broken, dropped = (np.mean(values[:, 0] <= 0) for values in (draws.noisy, draws.repaired))
    kit.numbers(
        kit.Quantity(
            "An eigenvalue of 0 or less",
            [
                ("alert", "After noise", f"{broken:.0%}"),
                ("method", "After repair", f"{dropped:.0%}"),
            ],
            f"of {len(draws.noisy)} draws",
        )
    )
    kit.caption(
        "An eigenvalue is the loss's curvature in one direction. The fit divides by it, so one "
        "near zero magnifies the noise, and below zero the loss has no minimum. "
        f"{_REPAIRS[problem.chosen.name]} {n_shown} draws are shown."
    )


def _stretched(values: Array) -> Array:
    return np.arcsinh(values / _LINEAR_WITHIN)
