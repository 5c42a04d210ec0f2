"""The Training tab: the filters emerging, replayed checkpoint by checkpoint."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.linear_decoder import sprites
from pages.methods.linear_decoder.pipeline import Pipeline

_HEIGHT = 380


def show(pipeline: Pipeline) -> None:
    history, rho = pipeline.decoder.history_, pipeline.problem.training.rho
    at = kit.stepper("step", len(history) - 1, label="Checkpoint")
    now = history[at]
    sheet, cost, activity = st.columns(3, gap="medium")
    with sheet:
        image = sprites.placed(pipeline.filter_sheet(at), 0, 1, 1, 1, xanchor="left", yanchor="top")
        blank = sprites.hidden_axis(0, 1)
        kit.chart(
            "filters",
            fig.figure([], blank, blank, images=[image], margin=dict.fromkeys("lrtb", 2)),
            "The filters at this point of training",
            title=f"Filters after {now.step:,} steps",
            height=_HEIGHT,
        )
    with cost:
        _cost_chart(pipeline, at)
    with activity:
        units = np.arange(1, len(now.activation) + 1)
        top = 1.1 * max(rho, *(point.activation.max() for point in history))
        traces = [
            fig.dots(units, np.sort(now.activation), "method", "A hidden unit", size=6),
            fig.line([0, units[-1] + 1], [rho, rho], "truth", "ρ, the target"),
        ]
        x = fig.axis("Units, from least to most active", (0, units[-1] + 1))
        kit.chart(
            "activity",
            fig.figure(traces, x, fig.axis("Mean activation (0 to 1)", (0, top))),
            "Each hidden unit's mean activation against the target",
            title="How often each unit is on",
            height=_HEIGHT,
        )
    kit.caption(
        "The decoder sees no labels. It learns to rebuild small patches of the training pictures "
        "with few units on at once, and each unit's weights are one filter. Grey is zero; every "
        "filter is scaled by its own largest weight, so an unused one looks like noise."
    )


def _cost_chart(pipeline: Pipeline, at: int) -> None:
    history = pipeline.decoder.history_
    steps = np.array([point.step for point in history])
    total, error = np.array([(point.objective, point.error) for point in history]).T
    traces = [
        fig.line(steps, total, "method", "Whole cost J"),
        fig.line(steps, error, "baseline", "Rebuilding error"),
        fig.dots([steps[at]], [total[at]], "method", size=13),
    ]
    last = max(steps[-1], 1)
    x = fig.axis("Training step", (-0.03 * last, 1.03 * last))
    kit.chart(
        "cost",
        fig.figure(traces, x, fig.axis("Cost per patch", (0, 1.08 * total.max() or 1))),
        "The decoder's cost during training",
        title=f"Cost: {kit.significant(total[at])}",
        height=_HEIGHT,
    )
