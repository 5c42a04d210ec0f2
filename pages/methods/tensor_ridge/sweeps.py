"""The sweeps tab: the solver, one sweep at a time."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.tensor_ridge.picture import terms_figure
from pages.methods.tensor_ridge.problem import Fits, Problem
from regcore.tables.table import counted


def show(problem: Problem, fits: Fits) -> None:
    """The terms after a chosen sweep, and the objective so far."""
    history, shown = fits.model.history_, problem.shown
    with st.container(width=480):
        step = kit.stepper("step", len(history) - 1, label="Sweep")
    objective, ranks = history.objective[:, shown], history.rank[:, shown].tolist()
    left, right = st.columns([3, 2], gap="medium")
    with left:
        figure = terms_figure(problem, history.terms[step, shown], fits.colour_limit(problem))
        kit.chart("step", figure, "The terms after this sweep")
    with right:
        steps, deaths = np.arange(len(history)), np.flatnonzero(np.diff(ranks)) + 1
        traces = [
            fig.line(steps, objective, "method"),
            fig.dots(deaths, objective[deaths], "alert", "A term dies", symbol="x"),
            fig.dots([step], [objective[step]], "method", "This sweep", size=14),
        ]
        y = fig.axis("objective J", log=bool(objective.min() > 0))
        kit.chart("objective", fig.figure(traces, fig.axis("sweep"), y), "The objective by sweep")
    when = f"After sweep {step}," if step else "At the start, cut from ridge's weights,"
    kit.verdict(
        f"{when} J is {kit.significant(objective[step], 5)}, with {counted(ranks[step], 'term')}."
    )
    kit.caption(
        "A sweep refits each factor in turn while the others are held still. When J stalls, the "
        "solver tries doing without the weakest term, and stops if that does not help."
    )
