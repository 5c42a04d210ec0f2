"""The Past the end view: the forecast itself, and when it reaches a capacity."""

import numpy as np
import pandas as pd

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import ACTUAL, outline
from pages.methods.traffic_boosting.seasonal.picture import interval_band
from pages.methods.traffic_boosting.seasonal.problem import METHOD, Outlook
from pages.methods.traffic_boosting.seasonal.results import shares_in_words, shortfall
from regcore import forecast
from regcore.base.validation import Array
from regcore.data.clock import Clock
from regcore.tables.table import counted
from regcore.traffic.seasonal.forecasting import Continuation, continued
from regcore.traffic.seasonal.rolling import Rolling

_POINTS = 700


def show(outlook: Outlook, trial: Rolling) -> None:
    """By a refit to the whole series."""
    why = "In the series' units. The page says when the forecast first passes it."
    with kit.side_by_side():
        capacity = kit.number("capacity", "Capacity (optional)", None, help=why)
        kit.download_table("ahead", "These forecasts", lambda: table(outlook))
    values, end = outlook.values, len(outlook.values) - 1
    clock, periods = outlook.series.clock, outlook.cycles(end + 1)
    found = kit.remember_at_rest(_continued, values, clock, periods, outlook.horizon)
    ours, (low, high) = found.forecasts, found.interval(outlook.level / 100)
    past = np.arange(max(0, end - max(2 * len(ours), 48)), end + 1)
    past, steps = past[outline(values[past], _POINTS)], outline(high, _POINTS)
    times, naive = outlook.times(end + 1 + steps), outlook.baselines(trial)[0]
    traces = [fig.line(outlook.times(past), values[past], ACTUAL, width=1.5)]
    # The whole series may show other cycles than its training part did.
    if found.blend.periods == trial.blend.periods:
        traces.append(fig.line(times, found.members[naive.key][steps], naive, width=1.8))
    line = fig.line(times, ours[steps], METHOD, width=3)
    traces.append(fig.marked(line) if len(ours) < 4 else line)
    traces.append(interval_band(times, low[steps], high[steps], outlook.level))
    limits = () if capacity is None else (capacity,)
    y_axis = kit.axis_for(outlook.name, traces, key=f"ahead{outlook.name}", include=limits)
    figure = fig.figure(
        traces,
        outlook.time_axis(int(past[0]), end + len(ours) + 0.5),
        y_axis | {"zeroline": False},
        shapes=[fig.rule("alert", "Capacity", y=limit) for limit in limits],
    )
    kit.chart("ahead", figure, "The end of the series and its forecast continuation")

    def told(step: int) -> str:
        middle, least, most = (kit.significant(each[step], 4) for each in (ours, low, high))
        return f"{middle} ({least} to {most}) at {outlook.when(end + 1 + step)}"

    peak = int(np.argmax(ours))
    kit.verdict(
        "" if capacity is None else _crossings(outlook, ours, high, capacity),
        "" if capacity is None else shortfall(outlook, trial),
        f"The next value is forecast as {told(0)}.",
        f"The highest is {told(peak)}." if peak else "",
    )
    guessed = (
        f"Beyond {counted(found.blend.reach, 'step')} nothing could be tried, and the interval is "
        "widened as for a random walk."
    )
    kit.caption(
        f"Refitted to the whole series. Cycles: {outlook.cycles_in_words(found.blend.periods)}.",
        shares_in_words(outlook, found.blend),
        "The interval applies to one step at a time, while the future behaves like the past.",
        guessed if found.blend.reach < 0.9 * len(ours) else "",
    )


def table(outlook: Outlook) -> pd.DataFrame:
    """It is built on a click, outside the page's run, where nothing is remembered."""
    found = forecast(
        outlook.series, outlook.horizon, period=outlook.period, level=outlook.level / 100
    )
    ends = {end: f"{outlook.level}% {end}" for end in ("low", "high")}
    return outlook.timed(found.rename(columns=ends), len(outlook.values) + np.arange(len(found)))


def _crossings(outlook: Outlook, ours: Array, high: Array, capacity: float) -> str:
    def first(heights: Array) -> str:
        return outlook.when(len(outlook.values) + int(np.argmax(heights > capacity)))

    if high.max() <= capacity:
        return f"Even the top of the interval stays within the capacity for {outlook.reach}."
    band = f"The top of the interval first passes the capacity at {first(high)}"
    if ours.max() <= capacity:
        return f"{band}; the forecast itself stays within it."
    return f"{band}, and the forecast itself at {first(ours)}."


def _continued(values: Array, clock: Clock, periods: tuple[int, ...], horizon: int) -> Continuation:
    with kit.progress("Forecasting") as bar:
        return continued(values, clock, periods, horizon, bar.update)
