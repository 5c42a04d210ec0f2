"""The Eigenvalues tab: what the noise does to the loss's curvature, and how it is repaired."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.problem import Problem
from regcore.base.validation import Array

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
_NOISY = kit.Who("noisy", "After noise", "alert")
_REPAIRED = kit.Who("repaired", "After repair", "method")


def show(problem: Problem, fits: Array) -> None:
    """Each eigenvalue before the noise, after it, and after the repair."""
    simulation, chosen = problem.simulation, problem.chosen
    draws = simulation.draw(chosen, problem.epsilon, len(fits))
    exact = chosen.exact_eigenvalues(simulation.gram, len(problem.Z))
    n_shown = min(30, _MARKERS // len(exact))
    noisy, repaired = _stretched(draws.noisy[:n_shown]), _stretched(draws.repaired[:n_shown])
    rank, jitter = np.arange(1, len(exact) + 1), np.linspace(0.06, 0.34, n_shown)[:, None]
    levels = rank[:, None] + [-0.42, 0.42], _stretched(exact)[:, None]
    traces = [
        fig.paths(*levels, "baseline", "Before noise", width=3),
        fig.dots((rank - jitter).ravel(), noisy.ravel(), _NOISY, symbol="x", size=7),
        fig.dots((rank + jitter).ravel(), repaired.ravel(), _REPAIRED, size=7),
    ]
    for trace in traces:
        trace["hoverinfo"] = "skip"  # the heights are stretched, so they would mislead
    span = kit.steady_range(f"eigenvalues{chosen.name}", np.r_[noisy, repaired], include=(-1, 5.5))
    x = fig.axis("eigenvalue, smallest first", (0.5, len(exact) + 0.5), dtick=1, showgrid=False)
    ticks = [f"{tick:g}".replace("-", "−") for tick in _TICKS]
    y = fig.axis(
        "size per row (stretched near 0)", span, tickvals=_stretched(_TICKS), ticktext=ticks
    )
    figure = fig.figure(traces, x, y, shapes=[fig.rule("faint", y=0)])
    kit.chart("eigenvalues", figure, "Eigenvalues before noise, after noise and after repair")
    least = {_NOISY: draws.noisy[:, 0], _REPAIRED: draws.repaired[:, 0]}
    shares = {who: 100 * np.mean(values <= 0) for who, values in least.items()}
    remark = f"of {len(fits)} draws"
    kit.numbers(kit.Card("broken", "An eigenvalue of 0 or less", shares, remark, "{:.0f}%".format))
    kit.caption(
        "An eigenvalue is the squared error's curvature in one direction. The fit divides by it, "
        "so one near zero magnifies the noise, and below zero there is no minimum. "
        f"{_REPAIRS[chosen.name]} {n_shown} draws are shown."
    )


def _stretched(values: Array) -> Array:
    return np.arcsinh(values / _LINEAR_WITHIN)
