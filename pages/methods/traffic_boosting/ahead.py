"""The Past the end view: forecasts of values that are not in the data, with an interval."""

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import ACTUAL, Problem
from regcore.base.validation import Array
from regcore.data.windows import floor_of
from regcore.traffic.forecasts import Backtest, Outlook, Recipe, outlooks

USUAL_STEPS, USUAL_LEVEL = 10, 90
_CONTEXT = 60


def show(problem: Problem, trial: Backtest) -> None:
    """The next values by boosting and by AR."""
    n_steps = kit.slider("ahead", "Steps past the end", 1, 24, USUAL_STEPS)
    level = kit.slider("level", "Interval (%)", 50, 99, USUAL_LEVEL)
    n_steps, found = kit.remember_at_rest(
        _outlooks, problem.values, problem.n_training, problem.recipe, n_steps
    )
    ours, margin = _reach(problem, found, "boosted", level)
    theirs, their_margin = _reach(problem, found, "ar", level)
    end = len(problem.values) - 1
    past, future = np.arange(max(0, end - _CONTEXT), end + 1), end + 1 + np.arange(len(found))
    joined = problem.times(np.r_[end, future])

    def from_the_end(forecasts: Array) -> Array:
        return np.r_[problem.values[-1], forecasts]

    known = np.isfinite(from_the_end(margin))
    low, high = (from_the_end(end)[known] for end in _ends(problem, ours, margin))
    traces = [
        fig.band(joined[known], low, high, "method", f"{level}% interval"),
        fig.marked(fig.line(problem.times(past), problem.values[past], ACTUAL, width=1.5), size=5),
        fig.line(joined, from_the_end(ours), problem.method),
        fig.line(joined, from_the_end(theirs), problem.baseline),
    ]
    y_axis = kit.axis_for(problem.name, traces, key=f"ahead{problem.name}", zeroline=False)
    figure = fig.figure(traces, problem.time_axis(int(past[0]), end + n_steps + 0.5), y_axis)
    kit.chart("ahead", figure, "The end of the series and its forecast continuation")

    when = problem.when(end + 1)
    if known.all():
        kit.verdict(
            f"For the next step ({when}), {problem.method.name.lower()} forecast "
            f"{_written(problem, ours[0], margin[0])}, and autoregression "
            f"{_written(problem, theirs[0], their_margin[0])}."
        )
    else:
        kit.verdict(
            f"The test part has too few errors for a {level}% interval. Lower the percentage, "
            "or the share used for training."
        )
    too_short = f"The series is too short to test more than {len(found)} steps ahead."
    kit.caption(
        too_short if len(found) < n_steps else "",
        f"Each step has its own model. Its interval holds {level}% of the errors made that far "
        "ahead in the test part; the model is then refitted to the whole series. The interval "
        "applies to one step at a time, and only while the future behaves like the test part.",
    )
    kit.download_table("ahead", "These forecasts", lambda: table(problem, found, level))


def table(problem: Problem, found: list[dict[str, Outlook]], level: int) -> pd.DataFrame:
    """Both forecasts of each step past the end, with their `level`% intervals."""
    columns = {}
    for who in (problem.method, problem.baseline):
        middle, margin = _reach(problem, found, who.key, level)
        columns[who.name] = middle
        for name, end in zip(("low", "high"), _ends(problem, middle, margin), strict=True):
            columns[f"{who.name}: {level}% {name}"] = end
    return problem.timed(pd.DataFrame(columns), len(problem.values) + np.arange(len(found)))


def _reach(
    problem: Problem, found: list[dict[str, Outlook]], who: str, level: int
) -> tuple[Array, Array]:
    """The forecasts, and their margins."""
    middle, margin = np.array([(s[who].value, s[who].margin(level / 100)) for s in found]).T
    return np.maximum(middle, floor_of(problem.values)), margin


def _ends(problem: Problem, middle: Array, margin: Array) -> tuple[Array, Array]:
    return np.maximum(middle - margin, floor_of(problem.values)), middle + margin


def _written(problem: Problem, middle: float, margin: float) -> str:
    if middle - margin < floor_of(problem.values):
        return f"{kit.significant(middle)} (0 to {kit.significant(middle + margin)})"
    return kit.estimate(middle, margin)


def _outlooks(
    values: Array, n_training: int, recipe: Recipe, n_steps: int
) -> tuple[int, list[dict[str, Outlook]]]:
    """The steps asked for, which a drag leaves as they were, and the outlook for each."""
    each = outlooks(values, n_training, recipe, n_steps)
    return n_steps, list(kit.track(each, n_steps, "Forecasting"))
