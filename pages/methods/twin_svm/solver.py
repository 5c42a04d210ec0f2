"""The Solver tab: the steps that the plane twins need and the projection twins do not."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.twin_svm.maps import decision_map
from pages.methods.twin_svm.problem import METHOD, UTSVM, Fits, Problem
from pages.svm.class_picture import CLASS_ROLES, Plane
from regcore.svm.twin_experiments import accuracy, at_step

_GAPS = (1e-14, 1e4)


def show(problem: Problem, fits: Fits) -> None:
    """Replay UTSVM's interior-point solver."""
    data, model = problem.data, fits[UTSVM].model
    with st.container(width=520):
        step = kit.stepper("step", model.n_iter_, label=f"Step of {UTSVM}", first=1)
    earlier = at_step(model, step)
    columns = st.columns(1 + data.drawable)
    if data.drawable:
        plane = Plane.of(data, steps=40, max_dots=300)
        traces = [*decision_map(plane, earlier, UTSVM), *plane.dots(named=False, size=5)]
        with columns[0]:
            kit.chart("replay", plane.figure(traces), f"The planes of {UTSVM} at this step")

    traces = []
    for k, history in enumerate(model.history_[::-1]):
        gap, reached = np.clip(history.gap, *_GAPS), min(step, len(history.gap) - 1)
        traces += [
            fig.line(np.arange(len(gap)), gap, CLASS_ROLES[k], f"{data.classes[k]}'s plane"),
            fig.dots([reached], [gap[reached]], CLASS_ROLES[k]),
        ]
    x = fig.axis("step", (-0.5, model.n_iter_ + 0.5))
    y = fig.axis("relative duality gap", _GAPS, log=True)
    with columns[-1]:
        kit.chart("gap", fig.figure(traces, x, y), "The duality gap at each step")
    kit.verdict(
        f"After step {step} of {model.n_iter_}, {UTSVM} gets "
        f"{accuracy(earlier, data.X_test, data.y_test):.1%} of the {data.held_out} right. Each "
        f"step passes over all the points and solves one linear system for each class. {METHOD} "
        f"does that once, and gets {fits[METHOD].accuracy:.1%}."
    )
