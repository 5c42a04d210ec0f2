"""The Round by round view: where the weights go, and what that does to the errors."""

import numpy as np

from pages import kit
from pages.kit import figures as fig
from pages.methods.traffic_boosting.problem import Problem, outline
from pages.methods.traffic_boosting.results import why_it_stopped
from regcore.base.validation import Array
from regcore.traffic.experiments import heaviest
from regcore.traffic.forecasts import Backtest

_HEAVY_SHARE = 0.05
_TRAINING, _TEST = kit.Who("training", "Training", "data"), kit.Who("test", "Test", "method")
_HEAVIEST = kit.Who("heaviest", "Heaviest examples", "method")


def show(problem: Problem, trial: Backtest) -> None:
    """Step through the rounds that were tried."""
    history = trial.fitted.booster.history_
    current = kit.stepper("round", len(history), label="Round", first=1)
    weights = history.weights[current - 1]
    heavy = heaviest(weights, _HEAVY_SHARE)
    attention = _weights(problem, trial, weights, heavy)
    errors, losses = _errors(trial, current), _losses(trial, current)
    alt = "Each training example's weight, above the series"
    kit.charts(
        kit.Chart("weights", attention, alt, f"What round {current} attends to"),
        kit.Chart("errors", errors, "Training and test error by round", "The committee's error"),
        kit.Chart("losses", losses, "Each round's weighted loss", "Each member's loss, e"),
    )
    focus = f"In round {current} every example weighs the same."
    if len(heavy):
        focus = (
            f"In round {current}, {len(heavy):,} of the {len(weights):,} examples carry "
            f"{weights[heavy].sum():.0%} of the weight: those that earlier rounds missed most."
        )
    kit.verdict(focus, why_it_stopped(trial))
    kit.caption(
        "The test curve is only for looking at. Choosing the number of rounds from it would fit "
        "the test part, and flatter the scores. Good settings chooses it from the training part."
    )


def _weights(problem: Problem, trial: Backtest, weights: Array, heavy: Array) -> fig.Figure:
    train, relative = trial.train, (weights * len(weights)).round(3)
    tall, shown = outline(relative), outline(problem.values[: train.at[-1] + 1])
    spikes = fig.line(problem.times(train.at[tall]), relative[tall], "method", width=1.2)
    traces = [
        fig.line(problem.times(shown), problem.values[shown], _TRAINING, "Training part", width=1),
        fig.dots(problem.times(train.at[heavy]), train.y[heavy], _HEAVIEST, size=8),
        spikes | {"yaxis": "y2", "fill": "tozeroy", "fillcolor": "@method/0.25"},
    ]
    y = kit.steady_axis(problem.name, problem.values[shown], domain=[0, 0.56], zeroline=False)
    top = 1.05 * len(weights) * trial.fitted.booster.history_.weights.max()
    above = fig.axis("weight ÷ mean", (0, top), domain=[0.62, 1])
    return fig.figure(traces, problem.time_axis(0, train.at[-1] + 1), y, yaxis2=above)


def _errors(trial: Backtest, current: int) -> fig.Figure:
    history = trial.fitted.booster.history_
    kept = np.flatnonzero(history.vote) + 1
    train, test = trial.mse_by_round(trial.train), trial.mse_by_round(trial.test)
    baseline = trial.scores("ar").mse
    traces = [
        fig.marked(fig.line(kept, test, _TEST, width=2.5)),
        fig.marked(fig.line(kept, train, _TRAINING, width=1.5), "square-open"),
    ]
    span = kit.steady_range("errors", np.r_[train, test, baseline], pad=0.15)
    limit = fig.rule("baseline", "Autoregression, test", y=baseline)
    y_axis = fig.axis("mean squared error", (max(span[0], 0), span[1]))
    return _by_round(traces, y_axis, limit, current, len(history))


def _losses(trial: Backtest, current: int) -> fig.Figure:
    history = trial.fitted.booster.history_
    rounds, kept = np.arange(1, len(history) + 1), history.vote > 0
    traces = [fig.marked(fig.line(rounds[kept], history.loss[kept], "method", "Kept"))]
    if not kept.all():
        lost = fig.dots(rounds[~kept], history.loss[~kept], "alert", "Dropped", symbol="x")
        traces.append(lost)
    y_axis = fig.axis("weighted loss", (0, max(0.6, history.loss.max() + 0.05)))
    return _by_round(traces, y_axis, fig.rule("alert", "Stop", y=0.5), current, len(history))


def _by_round(
    traces: list[fig.Trace], y: fig.Figure, limit: fig.Figure, current: int, last: int
) -> fig.Figure:
    x = fig.axis("round", (0.4, last + 0.6), dtick=1 + last // 7)
    return fig.figure(traces, x, y, shapes=[limit, fig.handle("round", current)])
