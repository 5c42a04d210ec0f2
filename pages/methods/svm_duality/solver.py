"""The solver tab: both sides, step by step."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.svm_duality.curve_view import CurveView
from pages.methods.svm_duality.label_view import LabelView

_GAPS = (1e-13, 1e3)


def show(view: LabelView | CurveView) -> None:
    """Step through the two interior-point runs."""
    last = max(machine.solution.n_iter for _, _, machine in view.sides)
    step = kit.stepper("step", last, first=1)
    traces = []
    for role, name, machine in view.sides:
        gaps = np.clip(machine.solution.history.gap, *_GAPS)
        now = min(step, len(gaps) - 1)
        traces += [
            fig.line(np.arange(len(gaps)), gaps, role, name),
            fig.dots([now], [gaps[now]], role, size=13 if role == "method" else 9),
        ]
    axes = (
        fig.axis("step", (-0.3, last + 0.3)),
        fig.axis("relative duality gap", _GAPS, log=True, dtick=3),
    )
    fits, progress = st.columns(2, gap="large")
    with fits:
        kit.chart("step", view.figure(step), "Both sides at this step", title="At this step")
    with progress:
        kit.chart(
            "gap", fig.figure(traces, *axes), "Gap by step", title="Distance from the optimum"
        )
    steps = " and ".join(f"{machine.solution.n_iter}" for _, _, machine in view.sides)
    kit.verdict(
        f"One interior-point routine solved the two sides separately, in {steps} steps. "
        "The gap estimates how far an objective still is from its minimum."
    )
