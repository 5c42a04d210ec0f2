"""The numbers beside the picture, and the sentence that reads them out."""

import numpy as np

from pages import kit
from pages.methods.private_regression.problem import (
    DISTANCE,
    ERROR,
    LABELS,
    MEAN,
    ORDINARY,
    Problem,
    n_draws,
)
from regcore.base.validation import Array
from regcore.privacy.experiments import Simulation
from regcore.privacy.mechanisms import Mechanism

_TIE, _MOSTLY = 1.1, 0.8


def show(problem: Problem, fits: Array) -> None:
    """Held-out error against the baselines, and every mechanism's distance from least squares."""
    simulation, held_out = problem.simulation, problem.held_out
    private = float(np.median(held_out.error(fits)))
    ordinary = float(held_out.error(simulation.ordinary))
    flat = float(held_out.error(simulation.spread.flat()))
    gaps = {name: _median_gap(problem, name, fits) for name in LABELS}
    kit.numbers(
        kit.Quantity(
            ERROR,
            [
                ("method", problem.label, kit.significant(private, 4)),
                ("baseline", ORDINARY, kit.significant(ordinary, 4)),
                ("faint", MEAN, kit.significant(flat, 4)),
            ],
            "RMS, median draw",
        ),
        kit.Quantity(
            DISTANCE,
            [(problem.role(n), LABELS[n], kit.significant(gap)) for n, gap in gaps.items()],
            "RMS",
        ),
    )
    signal = float(simulation.gap(simulation.spread.flat()))
    kit.verdict(f"{_about_price(problem, private, ordinary)} {_about_rivals(problem, gaps)}")
    if gaps[problem.chosen.name] >= _MOSTLY * signal:
        kit.notice(
            "Noise dominates: the fit is little or no better than predicting the mean. "
            "It needs more rows, a larger ε or better bounds.",
            "caution",
        )
    if problem.remark:
        kit.caption(problem.remark)


def _median_gap(problem: Problem, name: str, chosen_fits: Array) -> float:
    if name == problem.chosen.name:
        return float(np.median(problem.simulation.gap(chosen_fits)))
    if name == "two_step" and problem.large:
        return kit.remember_at_rest(
            _drawn_gap, problem.simulation, Mechanism(name), problem.epsilon
        )
    return _drawn_gap(problem.simulation, problem.mechanism(name), problem.epsilon)


def _drawn_gap(simulation: Simulation, mechanism: Mechanism, epsilon: float) -> float:
    return float(simulation.gap_band(mechanism, epsilon, n_draws(mechanism))[1])


def _about_price(problem: Problem, private: float, ordinary: float) -> str:
    start = f"At ε = {problem.epsilon:g}, {problem.label}"
    if private > 2 * ordinary:
        return f"{start} raises the error to {kit.significant(private)}."
    if private <= 1.001 * ordinary:
        return f"{start} adds under 0.1% to the error."
    return f"{start} adds {private / ordinary - 1:.1%} to the error."


def _about_rivals(problem: Problem, gaps: dict[str, float]) -> str:
    ours = gaps[problem.chosen.name]
    # AdaSSP promises less, so it is shown but not ranked.
    rivals = {n: gap for n, gap in gaps.items() if n not in (problem.chosen.name, "adassp")}
    best = min(rivals, key=rivals.__getitem__)
    if problem.chosen.name == "adassp":
        return "Its promise is weaker than the others': it has a slack of δ = one in a million."
    if ours > _TIE * rivals[best] > 0:
        times = kit.significant(ours / rivals[best], 2)
        return f"With the same privacy, {LABELS[best]} comes {times} times as close."
    return "No other mechanism with the same privacy comes clearly closer."
