"""The What ε promises tab: two tables that differ in one row, and an attempt to tell them apart."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.private_regression.problem import LABELS, Problem
from regcore.base.validation import Array
from regcore.privacy import audit
from regcore.privacy.mechanisms import ONE_LAPLACE_STEP

_AUDIT_DRAWS, _SLOPE_DRAWS, _BINS = 40_000, 5000, 33


def show(problem: Problem) -> None:
    """The outputs under each table, and the evidence that they hold."""
    name = problem.chosen.name if problem.chosen.name in ONE_LAPLACE_STEP else "tight"
    mechanism, epsilon, simulation = problem.mechanism(name), problem.epsilon, problem.simulation
    with st.container(width=320):
        cut = kit.slider(
            "cut",
            "Cheat: divide the noise by",
            1.0,
            10.0,
            1.0,
            step=0.1,
            help="Add less noise than ε calls for, and see whether the audit notices.",
        )
    found = audit.audit(mechanism, 3, epsilon * cut, _AUDIT_DRAWS, simulation.seed)
    k, bounds = problem.drawn_input, simulation.bounds
    rows = simulation.rows[:, [0, k + 1, -1]]
    slopes = audit.neighbouring_slopes(
        mechanism, rows, found.pair, epsilon * cut, _SLOPE_DRAWS, simulation.seed
    )
    slopes *= bounds.reach[-1] / bounds.reach[k]

    left, right = st.columns(2, gap="large")
    with left:
        span = kit.steady_range(f"promise{k}", np.quantile(slopes, [0.01, 0.99]), pad=0.15)
        figure = _histograms(slopes, fig.axis(f"slope of {problem.names[k]}", span), span)
        kit.chart("outputs", figure, "Slopes from two tables", title="What each table publishes")
    with right:
        reach = 1.0001 * max(epsilon, found.worst_loss)
        x = fig.axis("log of the odds that it was table A", (-1.1 * reach, 1.1 * reach))
        figure = _histograms(found.evidence, x, (-reach, reach))
        limits = [fig.rule("alert", "The promise, ±ε", x=epsilon), fig.rule("alert", x=-epsilon)]
        figure["layout"]["shapes"] = limits
        kit.chart("evidence", figure, "Evidence about one row", title="What an observer learns")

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
    stand_in = f" Tight stands in for {problem.label}." * (name != problem.chosen.name)
    kit.caption(
        f"One person is at {first} in table A and at {second} in table B: the change that "
        f"{LABELS[name]} hides least well. It fits this one input, and the observer sees its "
        f"noisy sums. Its true ε is {kit.significant(found.worst_loss)}; anything below the "
        f"promise means more noise than was needed.{stand_in}"
    )


def _histograms(values: Array, x: fig.Figure, span: tuple[float, float]) -> fig.Figure:
    edges = np.linspace(*span, _BINS + 1)
    traces = [
        fig.histogram(values[0], edges, "method", "Table A"),
        fig.histogram(values[1], edges, "rival", "Table B"),
    ]
    return fig.figure(traces, x, fig.axis("draws", rangemode="tozero"))
