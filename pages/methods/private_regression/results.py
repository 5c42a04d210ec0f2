"""The numbers beside the picture, and the sentences that read them out."""

from functools import partial

import numpy as np

from pages import kit
from pages.methods.private_regression.declaration import DISTANCE, LABELS, MEAN, ORDINARY
from pages.methods.private_regression.problem import Problem, n_draws
from regcore.base.validation import Array
from regcore.data.scores import Gap
from regcore.privacy.experiments import Simulation, Spread
from regcore.privacy.mechanisms import Mechanism

_BATCHES, _MOSTLY = 10, 0.8
_SWAMPED = (
    "Noise dominates: the fit is little or no better than predicting the mean. "
    "It needs more rows, a larger ε or better bounds."
)


def show(problem: Problem, fits: Array) -> None:
    """Held-out error against the baselines, and every mechanism's distance from least squares."""
    simulation, ours = problem.simulation, problem.who(problem.chosen.name)
    held_out = Spread.of(problem.rows.Z.take(problem.rows.held_out, axis=0))
    lines = {ours: fits, ORDINARY: simulation.ordinary, MEAN: simulation.spread.flat()}
    errors = {who: float(np.median(held_out.error(each))) for who, each in lines.items()}
    gaps = {name: _gaps(problem, name, fits) for name in LABELS}
    medians = {problem.who(name): np.median(each) for name, each in gaps.items()}
    four_digits = partial(kit.significant, digits=4)
    kit.numbers(
        kit.Card("error", "Held-out error", errors, "RMS, median draw", four_digits),
        kit.Card("distance", DISTANCE, medians, "RMS", folded=medians.keys() - {ours}),
    )
    kit.verdict(_about_price(problem, errors[ours], errors[ORDINARY]), _about_rivals(ours, gaps))
    swamped = medians[ours] >= _MOSTLY * simulation.gap(lines[MEAN])
    kit.notice(_SWAMPED if swamped else "", "caution")


def _gaps(problem: Problem, name: str, chosen_fits: Array) -> Array:
    """Each draw's distance from least squares."""
    if name == problem.chosen.name:
        return problem.simulation.gap(chosen_fits)
    slow = problem.is_slow(name)
    mechanism = Mechanism(name) if slow else problem.mechanism(name)
    asked = problem.simulation, mechanism, problem.epsilon
    return kit.remember_as(f"gaps of {name}", asked, lambda: _drawn(*asked), at_rest=slow)


def _drawn(simulation: Simulation, mechanism: Mechanism, epsilon: float) -> Array:
    return simulation.gap(simulation.fits(mechanism, epsilon, n_draws(mechanism.name)))


def _about_price(problem: Problem, private: float, ordinary: float) -> str:
    start = f"At ε = {problem.epsilon:g}, {problem.label}"
    if private > 2 * ordinary:
        return f"{start} raises the error to {kit.significant(private)}."
    if private <= 1.001 * ordinary:
        return f"{start} adds under 0.1% to the error."
    return f"{start} adds {private / ordinary - 1:.1%} to the error."


def _about_rivals(ours: kit.Who, gaps: dict[str, Array]) -> str:
    # AdaSSP promises less, so it is shown but not ranked.
    if ours.key == "adassp":
        return "Its promise is weaker than the others': it may fail one time in a million (δ)."
    rivals = {n: np.median(each) for n, each in gaps.items() if n not in (ours.key, "adassp")}
    best = min(rivals, key=rivals.__getitem__)
    # A few wild draws would swamp a mean, so the medians of batches are compared.
    lead = Gap.between(*(np.median(gaps[n].reshape(_BATCHES, -1), 1) for n in (ours.key, best)))
    if lead.mean > lead.margin and rivals[best] > 0:
        times = kit.significant(np.median(gaps[ours.key]) / rivals[best], 2)
        return (
            f"With the same privacy, {LABELS[best]} comes {times} times as close to least squares."
        )
    return "No other mechanism with the same privacy comes clearly closer."
