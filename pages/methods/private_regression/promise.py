"""The What ε promises tab: two tables that differ in one row, and an attempt to tell them apart."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.kit.display import plots
from pages.methods.private_regression.declaration import LABELS
from pages.methods.private_regression.problem import Problem
from regcore.base.validation import Array
from regcore.privacy import audit
from regcore.privacy.mechanisms import ONE_LAPLACE_STEP

_AUDIT_DRAWS, _SLOPE_DRAWS = 40_000, 5000
_A, _B = kit.Who("a", "Table A", "method"), kit.Who("b", "Table B", "rival")


def show(problem: Problem, fits: Array) -> None:
    """The outputs under each table, and the evidence that they hold."""
    name = problem.chosen.name if problem.chosen.name in ONE_LAPLACE_STEP else "tight"
    mechanism, epsilon, simulation = problem.mechanism(name), problem.epsilon, problem.simulation
    why = "Add less noise than ε calls for, and see whether the audit notices."
    cut = kit.slider("cut", "Cheat: divide the noise by", 1.0, 10.0, 1.0, step=0.1, help=why)
    found = audit.audit(mechanism, 3, epsilon * cut, _AUDIT_DRAWS, simulation.seed)
    k, bounds = problem.drawn_input, simulation.bounds
    rows = simulation.rows[:, [0, k + 1, -1]]
    slopes = audit.neighbouring_slopes(
        mechanism, rows, found.pair, epsilon * cut, _SLOPE_DRAWS, simulation.seed
    )
    slopes *= bounds.reach[-1] / bounds.reach[k]

    title = f"slope of {problem.rows.design.inputs[k]}"
    x = kit.steady_axis(title, np.quantile(slopes, [0.01, 0.99]), pad=0.15)
    outputs = plots.histograms({_A: slopes[0], _B: slopes[1]}, x, "draws", bins=33)
    # 44 bins put an edge just beyond the largest evidence, so that no bar overstates it.
    reach = 1.1001 * max(epsilon, found.worst_loss)
    x = fig.axis("log of the odds that it was table A", (-reach, reach))
    limits = [fig.rule("alert", "The promise, ±ε", x=epsilon), fig.rule("alert", x=-epsilon)]
    odds = {_A: found.evidence[0], _B: found.evidence[1]}
    evidence = plots.histograms(odds, x, "draws", bins=44, shapes=limits)
    kit.charts(
        kit.Chart("outputs", outputs, "Slopes from two tables", "What each table publishes"),
        kit.Chart("evidence", evidence, "Evidence about one row", "What an observer learns"),
    )

    outcome = "The promise is kept"
    if found.proven_loss > epsilon:
        outcome = "The promise is broken"
    elif found.worst_loss > 1.0001 * epsilon:
        outcome = "It misses this cheat: an audit can expose a breach, but never rule one out"
    kit.verdict(
        f"An observer who knows every other row names the right table {found.right_guesses:.1%} "
        f"of the time; ε = {epsilon:g} allows {audit.best_guess_rate(epsilon):.1%}. The audit "
        f"shows, with 99% confidence, that the true ε is at least {found.proven_loss:.2f}. "
        f"{outcome}."
    )
    first, second = (
        "({:z.6g}, {:z.6g})".format(*(bounds.middle[[k, -1]] + bounds.reach[[k, -1]] * row[1:]))
        for row in found.pair
    )
    kit.caption(
        f"One person is at {first} in table A and at {second} in table B: the change that "
        f"{LABELS[name]} hides least well. It fits this one input, and the observer sees its "
        f"noisy sums. Its true ε is {kit.significant(found.worst_loss)}; anything below the "
        "promise means more noise than was needed.",
        "" if name == problem.chosen.name else f"Tight noise stands in for {problem.label}.",
    )
