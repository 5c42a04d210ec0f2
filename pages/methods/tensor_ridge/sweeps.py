"""The sweeps view: the solver, one sweep at a time."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.picture import terms_figure
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.tables.table import counted


def show(problem: Problem, fits: Fits) -> None:
    """The terms after a chosen sweep, and the objective so far."""
    history, shown = fits.model.history_, problem.shown
    step = kit.stepper("step", len(history) - 1, label="Sweep")
    objective, ranks = history.objective[:, shown], history.rank[:, shown].tolist()
    terms = terms_figure(problem, history.terms[step, shown], fits.colour_limit(problem))
    deaths = np.flatnonzero(np.diff(ranks)) + 1
    traces = [
        fig.line(np.arange(len(history)), objective, "method"),
        fig.dots(deaths, objective[deaths], "alert", "A term drops out", symbol="x"),
        fig.dots([step], [objective[step]], "method", "This sweep", size=14),
    ]
    y = fig.axis("objective", log=bool(objective.min() > 0))
    kit.charts(
        kit.Chart("step", terms, "The terms after this sweep", wide=True),
        kit.Chart("objective", fig.figure(traces, fig.axis("sweep"), y), "The objective by sweep"),
    )
    when = f"After sweep {step}," if step else "At the start, cut from ridge's weights,"
    reached = kit.significant(objective[step], 5)
    kit.verdict(f"{when} the objective is {reached}, with {counted(ranks[step], 'term')}.")
    kit.caption(
        "A sweep refits each factor in turn while the others are held still. When the objective "
        "stalls, the solver tries doing without the weakest term, and stops if that does not help."
    )
