"""The view with the paper's two tests of a trace."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import Problem
from regcore.data.windows import carried_forward
from regcore.traffic.diagnostics import SurrogateTest, VarianceTime, surrogate_test, variance_time
from regcore.traffic.forecasts import Backtest

_SIGNIFICANT = 0.05
_LONG_MEMORY = 0.6  # about two standard deviations above 0.5, for 1,000 values


def show(problem: Problem, trial: Backtest) -> None:
    """The variance-time plot and the surrogate test, on the whole series."""
    values = carried_forward(problem.values)
    memory, asymmetry = variance_time(values), kit.remember_at_rest(surrogate_test, values)
    kit.charts(_self_similarity(memory, problem.hurst), _nonlinearity(asymmetry))
    lasting = memory.hurst > _LONG_MEMORY
    reading = "bursts outlast averaging" if lasting else "no sign of long memory"
    finding = (
        "Rises and falls differ more than a linear series would allow"
        if asymmetry.p_value <= _SIGNIFICANT
        else "There is no sign of nonlinearity"
    )
    kit.verdict(
        f"The slope gives H = {memory.hurst:.2f}: {reading}.",
        f"{finding} (p-value {asymmetry.p_value:g}).",
    )
    kit.caption(
        "The estimate of H reads low when H is high. A trend, a slow cycle or a shift in level "
        "also looks like a high H. Each look-alike, or surrogate, reorders the values and keeps "
        "their spectrum. That test sees only one kind of nonlinearity, and raises too many alarms "
        "on skewed series."
    )


def _self_similarity(found: VarianceTime, hurst: float | None) -> kit.Chart:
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
    return kit.Chart("variance", figure, "The variance-time plot", "Does averaging calm it?")


def _nonlinearity(found: SurrogateTest) -> kit.Chart:
    top = 1.1 * max(found.observed, found.of_surrogates.max(), 0.01)
    name = f"{len(found.of_surrogates)} linear look-alikes"
    figure = fig.figure(
        [fig.histogram(found.of_surrogates, np.linspace(0, top, 31), "baseline", name)],
        fig.axis("asymmetry of rises and falls", (-0.01 * top, top)),
        fig.axis("look-alikes", rangemode="tozero"),
        shapes=[fig.rule("data", "This series", x=found.observed)],
    )
    return kit.Chart("surrogates", figure, "The surrogate test", "Could it be linear?")
