"""The Round by round tab: where the weights go, and what that does to the errors."""

import numpy as np
import streamlit as st

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import Problem, outline
from pages.methods.traffic_boosting.results import why_it_stopped
from regcore.base.validation import Array
from regcore.traffic.experiments import heaviest
from regcore.traffic.forecasts import Backtest

_HEAVY_SHARE, _HEIGHT = 0.05, 380


def show(problem: Problem, trial: Backtest) -> None:
    """Step through the rounds that were tried."""
    history = trial.fitted.booster.history_
    current = kit.stepper("round", len(history), label="Round", first=1)
    weights = history.weights[current - 1]
    heavy = heaviest(weights, _HEAVY_SHARE)
    left, middle, right = st.columns([2, 1, 1], gap="medium")
    with left:
        kit.chart(
            "weights",
            _weights(problem, trial, weights, heavy),
            "Each training example's weight, above the series",
            title=f"What round {current} attends to",
            height=_HEIGHT,
        )
    with middle:
        figure, alt = _errors(trial, current), "Training and test error by round"
        kit.chart("errors", figure, alt, title="The committee's error", height=_HEIGHT)
    with right:
        figure, alt = _losses(trial, current), "Each round's weighted loss"
        kit.chart("losses", figure, alt, title="Each member's loss, e", height=_HEIGHT)

    focus = f"In round {current} every example weighs the same."
    if len(heavy):
        focus = (
            f"In round {current}, {len(heavy):,} of the {len(weights):,} examples carry "
            f"{weights[heavy].sum():.0%} of the weight: those that earlier rounds missed most."
        )
    kit.verdict(f"{focus} {why_it_stopped(trial)}")
    kit.caption(
        "The test curve is only for looking at. Choosing the number of rounds from it would fit "
        "the test part, and flatter the scores. Good settings chooses it from the training part."
    )


def _weights(problem: Problem, trial: Backtest, weights: Array, heavy: Array) -> fig.Figure:
    train, relative = trial.train, (weights * len(weights)).round(3)
    tall, shown = outline(relative), outline(problem.values[: train.at[-1] + 1])
    spikes = fig.line(problem.times(train.at[tall]), relative[tall], "method", width=1.2)
    marks = fig.dots(
        problem.times(train.at[heavy]), train.y[heavy], "method", "Heaviest examples", size=8
    )
    top = 1.05 * len(weights) * trial.fitted.booster.history_.weights.max()
    return fig.figure(
        [
            fig.line(problem.times(shown), problem.values[shown], "data", "Training part", width=1),
            marks,
            spikes | {"yaxis": "y2", "fill": "tozeroy", "fillcolor": "@method/0.25"},
        ],
        problem.time_axis(0, train.at[-1] + 1),
        fig.axis(
            problem.name,
            kit.steady_range(f"trained{problem.name}", problem.values[shown]),
            domain=[0, 0.56],
            zeroline=False,
        ),
        yaxis2=fig.axis("weight ÷ mean", (0, top), domain=[0.62, 1]),
    )


def _errors(trial: Backtest, current: int) -> fig.Figure:
    history = trial.fitted.booster.history_
    kept = np.flatnonzero(history.vote) + 1
    train, test = trial.mse_by_round(trial.train), trial.mse_by_round(trial.test)
    baseline = trial.scores("ar").mse
    traces = [
        _marked(fig.line(kept, test, "method", "Test", width=2.5), "circle"),
        _marked(fig.line(kept, train, "data", "Training", width=1.5), "square-open"),
    ]
    span = kit.steady_range("errors", np.r_[train, test, baseline], pad=0.15)
    shapes = [fig.rule("baseline", "AR, test", y=baseline), _cursor(current)]
    y_axis = fig.axis("mean squared error", (max(span[0], 0), span[1]))
    return fig.figure(traces, _round_axis(len(history)), y_axis, shapes=shapes)


def _losses(trial: Backtest, current: int) -> fig.Figure:
    history = trial.fitted.booster.history_
    rounds, kept = np.arange(1, len(history) + 1), history.vote > 0
    traces = [_marked(fig.line(rounds[kept], history.loss[kept], "method", "Kept"), "circle")]
    if not kept.all():
        lost = fig.dots(rounds[~kept], history.loss[~kept], "alert", "Dropped", symbol="x")
        traces.append(lost)
    y_axis = fig.axis("weighted loss", (0, max(0.6, history.loss.max() + 0.05)))
    shapes = [fig.rule("alert", "Stop", y=0.5), _cursor(current)]
    return fig.figure(traces, _round_axis(len(history)), y_axis, shapes=shapes)


def _marked(line: fig.Trace, symbol: str) -> fig.Trace:
    marker = {"color": line["line"]["color"], "symbol": symbol, "size": 7}
    return line | {"mode": "lines+markers", "marker": marker, "hoverinfo": "x+y"}


def _cursor(current: int) -> fig.Figure:
    return fig.rule("faint", x=current) | {"layer": "below"}


def _round_axis(n_rounds: int) -> fig.Figure:
    return fig.axis("round", (0.4, n_rounds + 0.6), dtick=1 + n_rounds // 7)
