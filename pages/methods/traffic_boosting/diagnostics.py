"""The tab with the paper's two tests of a trace."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import Problem
from regcore.base.validation import Array
from regcore.data.windows import carried_forward
from regcore.traffic.diagnostics import surrogate_test, variance_time

_SIGNIFICANT = 0.05
_LONG_MEMORY = 0.6  # about two standard deviations above 0.5, for 1,000 values


def show(problem: Problem) -> None:
    """The variance-time plot and the surrogate test, on the whole series."""
    values = carried_forward(problem.values)
    left, right = st.columns(2, gap="medium")
    with left:
        _self_similarity(values, problem.hurst)
    with right:
        _nonlinearity(values)


def _self_similarity(values: Array, hurst: float | None) -> None:
    found = variance_time(values)
    sizes = found.sizes
    traces = [
        fig.line(sizes, 1 / sizes, "baseline", "No memory, H = 0.5"),
        fig.line(sizes, found.fitted, "method", f"Fitted, H = {found.hurst:.2f}"),
        fig.dots(sizes, found.variances, "data", "This series"),
    ]
    if hurst is not None:
        traces.append(fig.line(sizes, sizes ** (2 * hurst - 2), "truth", f"Truth, H = {hurst:g}"))
    lowest = min(0.5 / sizes[-1], 0.8 * found.variances.min())
    ticks = "D2" if lowest > 1e-3 else None
    figure = fig.figure(
        traces,
        fig.axis("values averaged", (0.9, 1.1 * sizes[-1]), log=True, dtick="D2"),
        fig.axis("share of the variance left", (lowest, 1.5), log=True, dtick=ticks),
    )
    kit.chart("variance", figure, "The variance-time plot", title="Does averaging calm it?")
    reading = "bursts outlast averaging" if found.hurst > _LONG_MEMORY else "no sign of long memory"
    kit.verdict(f"The slope gives H = {found.hurst:.2f}: {reading}.")
    kit.caption(
        "This estimate reads low when H is high. A trend, a slow cycle or a shift in level also "
        "looks like a high H."
    )


def _nonlinearity(values: Array) -> None:
    found = kit.remember_at_rest(surrogate_test, values)
    top = 1.1 * max(found.observed, found.of_surrogates.max(), 0.01)
    name = f"{len(found.of_surrogates)} linear look-alikes"
    figure = fig.figure(
        [fig.histogram(found.of_surrogates, np.linspace(0, top, 31), "baseline", name)],
        fig.axis("asymmetry of rises and falls", (-0.01 * top, top)),
        fig.axis("look-alikes", rangemode="tozero"),
        shapes=[fig.rule("data", "This series", x=found.observed)],
    )
    kit.chart("surrogates", figure, "The surrogate test", title="Could it be linear?")
    reading = (
        "Rises and falls differ more than a linear series would allow"
        if found.p_value <= _SIGNIFICANT
        else "There is no sign of nonlinearity"
    )
    kit.verdict(f"{reading} (p-value {found.p_value:g}).")
    kit.caption(
        "Each look-alike, or surrogate, reorders the values and keeps their spectrum. The test "
        "sees only one kind of nonlinearity, and raises too many alarms on skewed series."
    )
